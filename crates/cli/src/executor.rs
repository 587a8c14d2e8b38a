//! Executors of the battles that the lab plans. Every lab command uses a [`BattleExecutor`].

mod battle_executor;
mod native;
mod robocode;

use clap::Args;
use wavebreak_core::InputError;

pub use self::battle_executor::BattleExecutor;
use self::native::NativeExecutor;
use self::robocode::RobocodeArgs;

/// The options that select an executor.
#[derive(Args)]
pub struct ExecutorArgs {
    #[command(flatten)]
    robocode: RobocodeArgs,
}

impl ExecutorArgs {
    pub fn uses_robocode(&self) -> bool {
        self.robocode.robots.is_some()
    }

    pub fn create_executor(&self) -> Result<Box<dyn BattleExecutor>, InputError> {
        Ok(self.robocode.create_executor()?.unwrap_or(Box::new(NativeExecutor)))
    }
}
