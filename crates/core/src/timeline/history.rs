//! Per-turn history of the simulated rounds, for the energy graph, its markers and the trails.
//!
//! The history never modifies a battle. A turn is recorded the first time that it is simulated, so
//! simulating it again changes nothing. Above `MAX_SAMPLES`, the rounds farthest from the current
//! one keep only their result.

use serde::Serialize;
use wavebreak_protocol::{DVec2, RobotId};

use crate::battle::ImpactKind;
use crate::session::BattleSession;

/// At 12 bytes per sample, this is about 400 rounds of a duel.
const MAX_SAMPLES: usize = 1_200_000;

#[derive(Default)]
pub struct BattleHistory {
    rounds: Vec<RoundHistory>,
    round_results: Vec<RoundResult>,
}

/// The history of one round, from turn 0 to the last recorded turn.
#[derive(Default)]
pub struct RoundHistory {
    /// One sample per bot per turn.
    samples: Vec<TankSample>,
    active_entries: Vec<[u32; 3]>,
    events: Vec<HistoryEvent>,
    is_complete: bool,
}

#[derive(Clone, Copy)]
struct TankSample {
    position: [f32; 2],
    /// Negative if the tank is dead.
    energy: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Incident"))]
pub struct HistoryEvent {
    pub turn: u32,
    /// The bot that was hit, died or switched parts.
    pub bot: RobotId,
    #[serde(flatten)]
    pub kind: HistoryEventKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum HistoryEventKind {
    Hit {
        #[serde(rename = "by")]
        shooter: RobotId,
        power: f64,
    },
    Death,
    /// The indices of the chain entries that control the radar, the drive and the gun from this
    /// turn on.
    Switch {
        #[serde(rename = "links")]
        entry_indices: [u32; 3],
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Outcome"))]
pub struct RoundResult {
    /// The turn that decided the round.
    pub turn: u32,
    /// `None` if the last tanks died in the same turn.
    pub winner: Option<RobotId>,
}

impl BattleHistory {
    /// Records the battle's current turn if it directly follows the last recorded turn of its
    /// round.
    pub(crate) fn record_turn(&mut self, battle: &BattleSession) {
        let (world, time) = (battle.get_world(), battle.get_time());
        let index = time.round as usize - 1;
        if self.rounds.len() == index {
            self.rounds.push(RoundHistory::default());
        }
        if self.round_results.len() == index && world.get_decided_time() == Some(time.turn) {
            let winner = world.get_tanks().iter().position(|tank| tank.state.is_alive);
            self.round_results
                .push(RoundResult { turn: time.turn, winner: winner.map(|id| id as RobotId) });
        }
        if self.rounds[index].get_turn_count() == time.turn {
            self.rounds[index].record_turn(battle);
            if world.is_round_over() {
                self.evict_rounds(index, MAX_SAMPLES);
            }
        }
    }

    /// Returns the history of the 1-based `round`.
    pub fn get_round(&self, round: u32) -> Option<&RoundHistory> {
        self.rounds.get((round as usize).checked_sub(1)?)
    }

    /// Returns the results of the rounds decided so far, in order.
    pub fn get_round_results(&self) -> &[RoundResult] {
        &self.round_results
    }

    /// Clears the rounds farthest from `retained_index` until at most `max_samples` samples remain.
    fn evict_rounds(&mut self, retained_index: usize, max_samples: usize) {
        let mut sample_count: usize = self.rounds.iter().map(|round| round.samples.len()).sum();
        while sample_count > max_samples {
            let candidates = (self.rounds.iter_mut().enumerate())
                .filter(|(index, round)| *index != retained_index && !round.samples.is_empty());
            let Some((_, round)) =
                candidates.max_by_key(|(index, _)| index.abs_diff(retained_index))
            else {
                return;
            };
            sample_count -= std::mem::take(round).samples.len();
        }
    }
}

impl RoundHistory {
    /// Returns the number of recorded turns, including turn 0.
    pub fn get_turn_count(&self) -> u32 {
        self.samples.len().checked_div(self.active_entries.len()).unwrap_or(0) as u32
    }

    /// Returns whether the round's last turn is recorded.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub fn get_events(&self) -> &[HistoryEvent] {
        &self.events
    }

    /// Iterates over a bot's energy on each turn that it was alive.
    pub fn iter_energies(&self, bot_index: usize) -> impl Iterator<Item = f32> {
        self.iter_alive_samples(bot_index).map(|sample| sample.energy)
    }

    /// Iterates over a bot's position on each turn that it was alive.
    pub fn iter_positions(&self, bot_index: usize) -> impl Iterator<Item = DVec2> {
        self.iter_alive_samples(bot_index).map(|sample| DVec2::from(sample.position.map(f64::from)))
    }

    fn iter_alive_samples(&self, bot_index: usize) -> impl Iterator<Item = &TankSample> {
        let turns = self.samples.chunks(self.active_entries.len().max(1));
        turns.map_while(move |turn| turn.get(bot_index).filter(|sample| sample.energy >= 0.0))
    }

    fn record_turn(&mut self, battle: &BattleSession) {
        let (world, turn) = (battle.get_world(), battle.get_time().turn);
        if turn == 0 {
            self.active_entries =
                battle.iter_inspectors().map(|bot| bot.get_active_entries()).collect();
        }
        for hit in battle.iter_recent_hits().filter(|hit| hit.turn == turn) {
            if let ImpactKind::Tank { victim } = hit.kind {
                let kind = HistoryEventKind::Hit { shooter: hit.owner, power: hit.power };
                self.events.push(HistoryEvent { turn, bot: victim, kind });
            }
        }
        for ((bot, inspector), previous_entries) in
            (0..).zip(battle.iter_inspectors()).zip(&mut self.active_entries)
        {
            let tank = &world.get_tank(bot).state;
            self.samples.push(TankSample {
                position: tank.motion.position.to_array().map(|pixels| pixels as f32),
                energy: if tank.is_alive { tank.energy as f32 } else { -1.0 },
            });
            let entry_indices = inspector.get_active_entries();
            if !tank.is_alive && world.is_present(bot) {
                self.events.push(HistoryEvent { turn, bot, kind: HistoryEventKind::Death });
            } else if std::mem::replace(previous_entries, entry_indices) != entry_indices
                && world.get_decided_time().is_none()
            {
                self.events.push(HistoryEvent {
                    turn,
                    bot,
                    kind: HistoryEventKind::Switch { entry_indices },
                });
            }
        }
        self.is_complete = world.is_round_over();
        if self.is_complete {
            self.samples.shrink_to_fit();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::BattleTime;
    use crate::setup::Setup;
    use crate::timeline::{self, Timeline};

    fn create_timeline() -> Timeline {
        let setup = r#"{"rounds": 4, "bots": ["walls",
            {"preset": "linear", "chain": [{"when": {"kind": "always"}, "drive": "still"}]}]}"#;
        let mut timeline = timeline::tests::create_timeline(&Setup::parse_text(setup).unwrap());
        timeline.enable_history();
        timeline
    }

    fn get_energies_and_events(timeline: &Timeline) -> (Vec<f32>, Vec<HistoryEvent>) {
        let round_history = timeline.get_round_history().unwrap();
        (
            round_history.iter_energies(0).chain(round_history.iter_energies(1)).collect(),
            round_history.get_events().to_vec(),
        )
    }

    #[test]
    fn round_history_matches_simulated_energies_and_events() {
        let mut timeline = create_timeline();
        let mut energies_by_bot = [Vec::new(), Vec::new()];
        loop {
            let world = timeline.get_battle().get_world();
            for (bot_energies, tank) in energies_by_bot.iter_mut().zip(world.get_tanks()) {
                bot_energies.extend(tank.state.is_alive.then_some(tank.state.energy as f32));
            }
            if world.is_round_over() {
                break;
            }
            timeline.advance_turns(1);
        }
        let (energies, events) = get_energies_and_events(&timeline);
        assert_eq!(energies, energies_by_bot.concat());

        let round_result = timeline.get_history().unwrap().get_round_results()[0];
        let loser = 1 - round_result.winner.unwrap();
        assert_eq!(energies_by_bot[usize::from(loser)].len() as u32, round_result.turn);
        let death =
            HistoryEvent { turn: round_result.turn, bot: loser, kind: HistoryEventKind::Death };
        assert!(events.contains(&death));
        let hits = events.iter().filter(|event| matches!(event.kind, HistoryEventKind::Hit { .. }));
        assert!(hits.clone().count() > 3);
        for hit in hits.filter(|hit| hit.turn < round_result.turn) {
            let (bot_energies, turn) = (&energies_by_bot[usize::from(hit.bot)], hit.turn as usize);
            assert!(bot_energies[turn] < bot_energies[turn - 1], "{hit:?}");
        }
    }

    #[test]
    fn prefetch_completes_round_history_without_changing_current_time() {
        let mut simulated = create_timeline();
        while !simulated.seek_to_time(BattleTime { round: 2, turn: u32::MAX }, 100) {}

        let mut prefetched = create_timeline();
        let time = BattleTime { round: 2, turn: 40 };
        while !prefetched.seek_to_time(time, 100) {}
        while !prefetched.prefetch_history(2, 100) {}
        assert_eq!(prefetched.get_battle().get_time(), time);
        assert_eq!(get_energies_and_events(&prefetched), get_energies_and_events(&simulated));
        prefetched.advance_turns(u32::MAX);
        simulated.advance_turns(u32::MAX);
        assert_eq!(prefetched.get_battle().get_results(), simulated.get_battle().get_results());
    }

    #[test]
    fn prefetch_restores_evicted_round_history() {
        let mut timeline = create_timeline();
        while !timeline.seek_to_time(BattleTime { round: 2, turn: 300 }, 100) {}
        while !timeline.prefetch_history(2, 100) {}
        let expected = get_energies_and_events(&timeline);
        timeline.advance_turns(u32::MAX);
        timeline.get_history_mut().evict_rounds(3, 0);
        assert_eq!(timeline.get_history().unwrap().get_round(2).unwrap().get_turn_count(), 0);
        assert_eq!(timeline.get_history().unwrap().get_round_results().len(), 4);

        while !timeline.seek_to_time(BattleTime { round: 2, turn: 300 }, 100) {}
        while !timeline.prefetch_history(2, 100) {}
        assert_eq!(get_energies_and_events(&timeline), expected);
    }
}
