//! Converts between a turn of a world and its inputs in a trace.

use wavebreak_engine::{SeededRng, UpdateOrder, World};
use wavebreak_params::InputError;
use wavebreak_protocol::{RobotCommands, RobotId};

use super::input::{CommandsEntry, RobotInput, TurnInput, validate_robot_count};
use crate::battle::Battle;

/// Simulates the next turn of `world` from the commands and the update order in `turn`.
pub fn replay_turn(world: &mut World, turn: &TurnInput) -> Result<(), InputError> {
    validate_robot_count("robots", turn.robots.len(), world.get_rules())?;
    let commands: Vec<RobotCommands> =
        turn.robots.iter().map(|robot| robot.commands.to_commands()).collect();
    run_in_recorded_order(world, &commands, turn)
}

/// Simulates the next turn of `world` from `commands` and the update order in `turn`.
pub fn run_in_recorded_order(
    world: &mut World,
    commands: &[RobotCommands],
    turn: &TurnInput,
) -> Result<(), InputError> {
    let mut update_order = ReplayedUpdateOrder { turn, mismatch: None };
    world.run_turn(commands, &mut update_order);
    update_order.mismatch.map_or(Ok(()), Err)
}

/// Converts each robot's commands to a trace entry. An inactive robot gets empty commands.
pub fn encode_commands(
    world: &World,
    commands: &[RobotCommands],
) -> impl Iterator<Item = CommandsEntry> {
    (0..).zip(commands).map(|(robot_id, commands)| {
        if world.is_robot_active(robot_id) {
            CommandsEntry::from_commands(commands)
        } else {
            CommandsEntry::default()
        }
    })
}

impl TurnInput {
    /// Returns the inputs of the next turn of `battle`, which must be in the current round.
    pub fn from_battle(battle: &Battle) -> Self {
        let (world, commands) = (battle.get_world(), battle.get_commands());
        let robots = encode_commands(world, commands).map(|commands| RobotInput { commands });
        let mut update_order = RecordingUpdateOrder {
            rng: battle.get_update_order_rng().clone(),
            turn: Self { robots: robots.collect(), ..Self::default() },
        };
        world.clone().run_turn(commands, &mut update_order);
        update_order.turn
    }
}

/// A random update order that records its result in `turn`.
struct RecordingUpdateOrder {
    rng: SeededRng,
    turn: TurnInput,
}

impl UpdateOrder for RecordingUpdateOrder {
    fn arrange_updates(
        &mut self,
        robots: &mut [RobotId],
        bullets: &mut [u32],
        get_bullet_id: impl Fn(u32) -> u32,
    ) {
        self.rng.arrange_updates(robots, bullets, &get_bullet_id);
        self.turn.robot_order = robots.iter().map(|&robot| robot.into()).collect();
        self.turn.bullet_order = bullets.iter().map(|&index| get_bullet_id(index)).collect();
    }
}

struct ReplayedUpdateOrder<'a> {
    turn: &'a TurnInput,
    mismatch: Option<InputError>,
}

impl UpdateOrder for ReplayedUpdateOrder<'_> {
    fn arrange_updates(
        &mut self,
        robots: &mut [RobotId],
        bullets: &mut [u32],
        get_bullet_id: impl Fn(u32) -> u32,
    ) {
        let robots = apply_recorded_order(robots, u32::from, &self.turn.robot_order)
            .map_err(|error| error.prepend_key("robot_order"));
        let bullets = apply_recorded_order(bullets, get_bullet_id, &self.turn.bullet_order)
            .map_err(|error| error.prepend_key("bullet_order"));
        self.mismatch = robots.and(bullets).err();
    }
}

/// Reorders `items` so that their ids match `recorded_ids`.
fn apply_recorded_order<T: Copy>(
    items: &mut [T],
    get_id: impl Fn(T) -> u32,
    recorded_ids: &[u32],
) -> Result<(), InputError> {
    let actual_ids: Vec<u32> = items.iter().map(|&item| get_id(item)).collect();
    // Uses swaps, because each instantiation of the standard sort adds kilobytes to a figure's
    // download.
    for (index, &id) in recorded_ids.iter().enumerate().take(items.len()) {
        if let Some(offset) = items[index..].iter().position(|&item| get_id(item) == id) {
            items.swap(index, index + offset);
        }
    }
    if items.iter().map(|&item| get_id(item)).eq(recorded_ids.iter().copied()) {
        return Ok(());
    }
    let cause = format!("the trace lists {recorded_ids:?}, but this turn has {actual_ids:?}.");
    Err(InputError::new_without_path(
        cause,
        "List each of those ids once. If the trace is unedited, it was recorded under other rules.",
    ))
}
