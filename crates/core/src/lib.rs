//! The part of Wavebreak that needs no I/O, threads or clock, and so compiles to wasm unchanged.
//!
//! Data flows one way: text is parsed into a [`Setup`], a setup and a [`Platform`] create a
//! [`BattleSession`] (inside a [`Timeline`] if seeking is needed), and a session runs its [`Battle`]
//! and produces [`BattleResults`] and debug output.
//!
//! Invariant: each module imports only the layers before it in this crate's `Cargo.toml`.

mod analysis;
mod battle;
mod controllers;
pub mod escape;
pub mod formats;
mod session;
mod setup;
mod timeline;

pub use analysis::BulletProperties;
pub use battle::{Battle, BattleTime, BulletImpact, ControllerSet, ImpactKind};
pub use controllers::{InspectorFn, Platform, create_controllers};
pub use formats::{BattleDocument, BattleDocumentParser, ReplayRecorder};
pub use session::{BattleResults, BattleSession, BotResult};
pub use setup::{
    BattleConfig, BotConfig, FieldSize, ParameterDescriptor, Preset, Revision, Setup,
    count_scripts, create_placeholder_bot, minimize_bot, resolve_bot, schema,
};
pub use timeline::{
    AllocatedBytesFn, BattleHistory, HistoryEvent, HistoryEventKind, RoundHistory, RoundResult,
    Timeline,
};
pub use wavebreak_params::{InputError, parse_json5 as parse_json};
