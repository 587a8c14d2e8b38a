//! The codes that the CLI shares with the JVM that runs Robocode, in `crates/cli/java`.
//!
//! A message from the JVM is a [`MessageTag`], a 32-bit length and that many bytes: UTF-8 text or
//! `f64` values. Every number is big-endian.

use crate::code_enum::code_enum;

/// In a [`MessageTag::Turn`], the status of a bullet in flight. A bullet that hit a tank has that
/// robot's index as its status.
pub const BULLET_STATUS_IN_FLIGHT: f64 = -1.0;
/// In a [`MessageTag::Turn`], the status of a bullet that hit another bullet.
pub const BULLET_STATUS_HIT_BULLET: f64 = -2.0;

code_enum! {
    /// The first byte of a message from the JVM.
    pub enum MessageTag {
        Ready = b'H',
        Observation = b'S',
        Turn = b'T',
        Totals = b'P',
        Results = b'R',
        RobotError = b'E',
        /// The JVM must not run another battle.
        NotReusable = b'X',
        Unfinished = b'U',
    }
}
