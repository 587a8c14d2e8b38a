//! Converts the objects of a battle to draw commands, with one module for each type of object.

mod builder;
mod bullets;
mod debug_shapes;
mod highlight;
mod tank;

pub(crate) use builder::SceneBuilder;
