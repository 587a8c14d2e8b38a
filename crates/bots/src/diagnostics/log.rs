//! A bounded log. Writing an entry does no formatting and no allocation.

use std::collections::VecDeque;
use std::rc::Rc;

use wavebreak_params::choice;

use super::{LogEntry, LogLevel};

const MAX_ENTRIES: usize = 200;

choice! {
    /// The lowest level that is logged.
    pub enum Verbosity {
        /// All entries, including the result of each shot.
        Debug = "debug",
        /// Hits, and changes of the active parts.
        Info = "info",
        /// Skipped turns, undetected bullets, and disabled tactics.
        Warning = "warning",
        /// The outcome of each round.
        Stat = "stat",
        /// Only errors in parts.
        Error = "error",
    }
}

#[derive(Clone)]
pub struct Log {
    verbosity: Verbosity,
    entries: VecDeque<RawLogEntry>,
}

#[derive(Clone)]
struct RawLogEntry {
    battle_time: (u32, u32),
    level: LogLevel,
    component: &'static str,
    template: &'static str,
    argument: LogArgument,
}

/// The value that replaces `{}` in an entry's template.
#[derive(Clone)]
pub enum LogArgument {
    None,
    Number(f64),
    Name(Rc<str>),
}

impl From<()> for LogArgument {
    fn from((): ()) -> Self {
        Self::None
    }
}

impl From<f64> for LogArgument {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl Log {
    pub fn new(verbosity: Verbosity) -> Self {
        Self { verbosity, entries: VecDeque::with_capacity(MAX_ENTRIES) }
    }

    /// Appends an entry if `level` is at least the log's verbosity. `battle_time` is (round, turn).
    #[inline]
    pub fn write_entry(
        &mut self,
        battle_time: (u32, u32),
        level: LogLevel,
        component: &'static str,
        template: &'static str,
        argument: LogArgument,
    ) {
        // The enums of `level` and `verbosity` declare their variants in the same order.
        if level as u8 >= self.verbosity as u8 {
            if self.entries.len() == MAX_ENTRIES {
                self.entries.pop_front();
            }
            self.entries.push_back(RawLogEntry {
                battle_time,
                level,
                component,
                template,
                argument,
            });
        }
    }

    /// Returns the formatted entries, oldest first.
    pub fn format_entries(&self) -> Vec<LogEntry> {
        let format_entry = |RawLogEntry {
                                battle_time: (round, turn),
                                level,
                                component,
                                template,
                                argument,
                            }: &RawLogEntry| {
            let argument = match argument {
                LogArgument::None => String::new(),
                LogArgument::Number(number) => (libm::round(number * 100.0) / 100.0).to_string(),
                LogArgument::Name(name) => name.to_string(),
            };
            LogEntry {
                round: *round,
                turn: *turn,
                level: *level,
                component,
                message: template.replace("{}", &argument),
            }
        };
        self.entries.iter().map(format_entry).collect()
    }
}
