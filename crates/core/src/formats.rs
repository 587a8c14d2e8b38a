//! The formats that users store: links, traces, replays and recordings.
//!
//! Invariant: a released file or link stays readable. Every serialized field therefore has an
//! explicit key, which is independent of its Rust name.

mod document;
pub mod link;
pub mod recording;
mod replay_recorder;
mod setup_text;
mod stored_battle;
pub mod trace;

pub use document::{BattleDocument, BattleDocumentParser};
pub use replay_recorder::ReplayRecorder;
