//! The codes and limits that the host shares with the JavaScript guest in `sdk/javascript`.
//!
//! A call is one list of `f64` in each direction. A request starts with a [`GuestOpcode`]. A response
//! follows a header of [`HEADER_LENGTH`] values, which the host writes.

use crate::code_enum::code_enum;

/// The length of the response header: the [`ExitStatus`], the steps used, the memory in bytes and
/// the line number.
pub const HEADER_LENGTH: usize = 4;
/// The maximum number of values in the response to [`GuestOpcode::Paint`].
pub const MAX_GRAPHICS_VALUES: usize = 12_000;
/// The maximum number of turns in a part's `state.history`.
pub const HISTORY_TURNS: u32 = 192;

code_enum! {
    /// The operation requested of the guest.
    pub enum GuestOpcode {
        /// Sends the [`ScriptKind`], the seed and the battle's rules, before the top-level code runs.
        Prepare = 0,
        /// Looks up the script's functions. The response is the mask of its [`ScriptHook`]s.
        FindHooks = 1,
        /// Calls a part's `onWave`, `onEnemyWave` and `onTurn`.
        Observe = 2,
        /// Calls a part's main function, or runs one turn of a whole bot.
        Act = 3,
        /// Calls `onPaint`. The response is a list of shapes.
        Paint = 4,
    }
}

code_enum! {
    /// What a script implements.
    #[derive(Default)]
    pub enum ScriptKind {
        #[default]
        Targeter = 0,
        Drive = 1,
        Scenario = 2,
        Bot = 3,
    }
}

code_enum! {
    /// An optional function of a script. Its code is its bit in the hook mask.
    pub enum ScriptHook {
        Turn = 1,
        Wave = 2,
        EnemyWave = 4,
        Paint = 8,
    }
}

code_enum! {
    /// The first value of a shape. Its color or -1, its value count and its values follow. Any other
    /// code ends the list.
    pub enum ShapeKind {
        /// x and y of each point.
        Path = 1,
        /// x, y and radius.
        Circle = 2,
        /// x and y.
        Dot = 3,
        /// x and y. The text is the next line that the call wrote.
        Label = 4,
    }
}

code_enum! {
    /// How a call ended.
    pub enum ExitStatus {
        Returned = 0,
        /// The script ran out of steps, and can be called again.
        Interrupted = 1,
        Failed = 2,
    }
}
