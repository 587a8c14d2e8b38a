//! The controllers of this crate: a [`ComponentBot`] runs a chain of parts, and a [`ScriptBot`] runs
//! one script.
//!
//! Invariant: a battle uses a bot only as a [`Controller`](wavebreak_protocol::Controller). Code that
//! displays a bot reads it through [`Inspectable`].

mod component_bot;
mod counters;
mod inspectable;
mod script_bot;
mod state;

pub use component_bot::{BotDefinition, ComponentBot};
pub use inspectable::Inspectable;
pub use script_bot::ScriptBot;
pub use state::BotEnvironment;
