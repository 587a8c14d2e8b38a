//! The interface between a battle and its robots.
//!
//! A [`Controller`] receives an [`Observation`] and returns [`RobotCommands`]. The [`codec`] encodes
//! both for robots that run outside Rust, and [`constants`] exports its codes to TypeScript and Java.
//! [`physics`] and [`KinematicState`] hold the formulas that a robot may rely on. The engine runs
//! the same functions, so a robot's predictions are exact.
//!
//! Invariant: this crate depends on no other Wavebreak crate, and holds no battle state.

pub mod angle;
mod bullet;
mod code_enum;
pub mod codec;
mod commands;
pub mod constants;
mod controller;
mod event;
pub mod jvm;
mod motion;
mod observation;
pub mod physics;
mod rules;
pub mod script;

pub use bullet::Bullet;
pub use commands::RobotCommands;
pub use controller::Controller;
pub use event::{Event, ScannedRobotEvent};
pub use glam::DVec2;
pub use motion::{KinematicState, MovementCommand};
pub use observation::{Observation, RobotStatus};
pub use rules::{BattleRules, Battlefield, MAX_TANKS};

/// A robot's index in the battle's list of robots.
pub type RobotId = u8;
