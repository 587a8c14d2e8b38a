//! Bots, built from the Robocode community's techniques.
//!
//! A [`ComponentBot`] computes each turn's commands from an observation: [`perception`] updates the
//! world model, the [`chain`] selects a radar, a drive and a gun from the [`parts`], and each of
//! those controls its own component of the tank. A [`ScriptBot`] runs one script instead.
//!
//! Invariants: each module imports only the layers before it in this crate's `Cargo.toml`. No part
//! has access to the engine's `World`, so none can read hidden state.

mod bot;
pub mod chain;
pub mod context;
pub mod diagnostics;
pub mod learning;
pub mod math;
pub mod parts;
pub mod perception;
#[cfg(test)]
mod testing;
pub mod wave;

pub use bot::{BotDefinition, BotEnvironment, ComponentBot, Inspectable, ScriptBot};
