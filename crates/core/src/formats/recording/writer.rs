//! Builds a recording from the messages of `BattleServer.java` and the adapters.

use wavebreak_engine::Score;
use wavebreak_protocol::codec::StatusSlot;
use wavebreak_protocol::jvm::{BULLET_STATUS_HIT_BULLET, BULLET_STATUS_IN_FLIGHT};
use wavebreak_protocol::{RobotCommands, RobotId};

use super::{
    CollisionTarget, FORMAT_VERSION, RecordedBullet, RecordedRound, Recording, VALUES_PER_TANK,
    hash_commands,
};
use crate::setup::Setup;

impl Recording {
    /// Creates an empty recording. At `external_robot_indices`, `setup` has only placeholder bots.
    pub fn new(setup: &Setup, external_robot_indices: Vec<usize>) -> Self {
        let rounds = (0..setup.build_config().rounds).map(|_| RecordedRound::default()).collect();
        Self {
            format_version: FORMAT_VERSION,
            setup: setup.to_minimal_json(),
            external_robot_indices,
            rounds,
        }
    }

    fn get_round_mut(&mut self, round_number: f64) -> Option<&mut RecordedRound> {
        self.rounds.get_mut((round_number as usize).checked_sub(1)?)
    }

    /// Appends a turn. `numbers` contains the round, the tank count, each tank's values, and then
    /// for each bullet its id, owner, x, y, heading, power and status: [`BULLET_STATUS_IN_FLIGHT`],
    /// [`BULLET_STATUS_HIT_BULLET`], or else the index of its victim.
    pub fn add_turn(&mut self, numbers: &[f64]) -> Option<()> {
        let (&[round, tank_count], rest) = numbers.split_first_chunk()?;
        let (tank_values, bullets) =
            rest.split_at_checked(tank_count as usize * VALUES_PER_TANK)?;
        let round = self.get_round_mut(round)?;
        let turn = round.turns.len() as u32;
        // These values are only used for rendering, so four decimals are sufficient.
        let round_value = |number: f64| (number * 1e4).round() / 1e4;
        round.turns.push(tank_values.iter().copied().map(round_value).collect());
        for &[id, owner, x, y, heading, power, status] in bullets.as_chunks().0 {
            let owner = owner as RobotId;
            let is_same_bullet = |bullet: &RecordedBullet| (bullet.id, bullet.owner) == (id, owner);
            let index = round.bullets.iter().rposition(is_same_bullet).unwrap_or_else(|| {
                let (x, y, turns) = (round_value(x), round_value(y), [turn; 2]);
                round.bullets.push(RecordedBullet {
                    owner,
                    turns,
                    x,
                    y,
                    heading,
                    power,
                    collision: None,
                    id,
                });
                round.bullets.len() - 1
            });
            let bullet = &mut round.bullets[index];
            match status {
                BULLET_STATUS_IN_FLIGHT => bullet.turns[1] = turn + 1,
                BULLET_STATUS_HIT_BULLET => bullet.collision = Some(CollisionTarget::Bullet),
                victim => bullet.collision = Some(CollisionTarget::Tank(victim as RobotId)),
            }
        }
        Some(())
    }

    /// Inserts the encoded observation `numbers`, with the hash of the `commands` that it produced.
    pub fn add_observation(&mut self, numbers: Vec<f64>, commands: &RobotCommands) -> Option<()> {
        let round = *numbers.get(StatusSlot::Round as usize)?;
        let time = *numbers.get(StatusSlot::Time as usize)?;
        let observations = &mut self.get_round_mut(round)?.observations;
        // Robocode does not wait for a dead robot, so its last observation can arrive out of order.
        let index =
            observations.partition_point(|(_, stored)| stored[StatusSlot::Time as usize] <= time);
        observations.insert(index, (hash_commands(commands), numbers));
        Some(())
    }

    /// Sets the cumulative scores of the first round that has none.
    pub fn add_totals(&mut self, totals: Vec<Score>) -> Option<()> {
        self.rounds.iter_mut().find(|round| round.totals.is_empty())?.totals = totals;
        Some(())
    }
}
