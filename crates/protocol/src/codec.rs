//! Encodes observations and commands as lists of `f64`, for robots that run outside Rust.
//!
//! | Version | Observation | Commands | Used by |
//! | --- | --- | --- | --- |
//! | 1 | [`StatusSlot`]s, then [`EventCode`] records | [`COMMAND_LAYOUT_V1`] | Recordings, the Robocode bridge |
//! | 2 (current) | As in version 1 | Every [`CommandSlot`] | Scripts |
//!
//! Invariant: version 1 never changes, because recordings store its observations and hash its
//! commands. Other languages get every code and slot from [`constants`](crate::constants).

mod commands;
mod layout;
mod observation;

pub use commands::{decode_commands, encode_commands, encode_commands_v1};
pub use layout::{BulletSlot, COMMAND_LAYOUT_V1, CommandSlot, EventCode, EventField, StatusSlot};
pub use observation::{OwnedObservation, encode_observation, is_valid_number};
