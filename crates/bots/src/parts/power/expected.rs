//! Selects the bullet power that maximizes the expected score, after Kev Clark's BeepBoop.

use wavebreak_params::params;
use wavebreak_protocol::physics;
use wavebreak_protocol::physics::{compute_bullet_damage, get_bullet_hit_bonus};

use crate::context::{Part, PartContext, PowerSelector};
use crate::math::find_min_by_cost;
use crate::perception::{Opponent, PartRequirements, ShotStatistics, WorldModel};

const CANDIDATE_POWERS: [f64; 12] =
    [0.15, 0.25, 0.45, 0.65, 0.95, 1.25, 1.45, 1.75, 1.95, 2.25, 2.45, 2.95];
/// The survival score plus the last survivor bonus in a duel.
const WIN_POINTS: f64 = 60.0;
/// The approximate fraction of the damage that the kill bonus adds.
const KILL_BONUS_FRACTION: f64 = 0.2;

params! {
    /// Uses both hit rates to predict the rest of the round at each of 12 powers: its duration, the
    /// damage and the winner. Selects the power that increases the tank's share of the score most.
    pub struct ExpectedScorePowerSelector as "ExpectedScore" {
        /// The weight of winning the round, as a multiple of the points that the rules award for
        /// it.
        survival_weight as "survival": f64 = 1, in 0..=5, primary;
        /// The minimum bullet power while the tank has more than 30 energy.
        min_power as "floor": f64 = 0.15, in 0.1..=3;
    }
    state {
        selected_power: Option<f64>,
        /// The number of rounds in which the tank outlived the enemy.
        win_count: u32,
        last_won_round: u32,
    }
}

/// The mean effects of one tank's firing per turn.
struct FiringStatistics {
    damage: f64,
    /// The energy spent on shots, minus the energy returned by hits.
    energy_cost: f64,
    /// The variance of the energy lead.
    variance: f64,
}

impl FiringStatistics {
    fn new(shot_statistics: &ShotStatistics, power: f64, distance: f64, cooling_rate: f64) -> Self {
        let (hit_probability, shots_per_turn) = (
            shot_statistics.estimate_hit_probability(power, distance),
            cooling_rate / physics::compute_gun_heat(power),
        );
        let energy_lead_per_hit = compute_bullet_damage(power) + get_bullet_hit_bonus(power);
        Self {
            damage: shots_per_turn * hit_probability * compute_bullet_damage(power),
            energy_cost: shots_per_turn * (power - hit_probability * get_bullet_hit_bonus(power)),
            variance: shots_per_turn
                * hit_probability
                * (1.0 - hit_probability)
                * energy_lead_per_hit
                * energy_lead_per_hit,
        }
    }
}

impl ExpectedScorePowerSelector {
    fn select_power(&self, world_model: &WorldModel, enemy: &Opponent) -> f64 {
        let (distance, cooling_rate) =
            (world_model.get_distance_to(enemy), world_model.rules.gun_cooling_rate);
        let (own_energy, enemy_energy) =
            (world_model.own_status.energy, enemy.get_latest_snapshot().energy);
        let enemy_firing = FiringStatistics::new(
            &enemy.gun.shot_statistics,
            enemy.gun.power,
            distance,
            cooling_rate,
        );
        // One enemy point reduces the score share as much as `score_ratio` own points increase it.
        let estimate_points =
            |damage: f64, win_count: u32| damage + WIN_POINTS * (f64::from(win_count) + 1.0);
        let loss_count = (world_model.round - 1).saturating_sub(self.win_count);
        let score_ratio = estimate_points(enemy.own_shot_statistics.damage, self.win_count)
            / estimate_points(enemy.gun.shot_statistics.damage, loss_count);

        let compute_utility = |power: f64| {
            let own_firing =
                FiringStatistics::new(&enemy.own_shot_statistics, power, distance, cooling_rate);
            let (own_drain, enemy_drain) = (
                own_firing.energy_cost + enemy_firing.damage,
                enemy_firing.energy_cost + own_firing.damage,
            );
            let remaining_turns = (own_energy / own_drain.max(1e-3))
                .min(enemy_energy / enemy_drain.max(1e-3))
                .min(3000.0);
            let energy_lead =
                own_energy - enemy_energy + (enemy_drain - own_drain) * remaining_turns;
            let standard_deviation =
                ((own_firing.variance + enemy_firing.variance) * remaining_turns + 1.0).sqrt();
            let win_probability = 1.0 / (1.0 + libm::exp(-1.7 * energy_lead / standard_deviation));
            let estimate_score = |damage: f64, win_probability: f64| {
                damage * remaining_turns * (1.0 + KILL_BONUS_FRACTION * win_probability)
                    + self.survival_weight * WIN_POINTS * win_probability
            };
            estimate_score(own_firing.damage, win_probability)
                - score_ratio * estimate_score(enemy_firing.damage, 1.0 - win_probability)
        };
        let powers = CANDIDATE_POWERS
            .into_iter()
            .filter(|&power| power >= self.min_power.min(2.95) || own_energy <= 30.0);
        find_min_by_cost(powers, |power| -compute_utility(power)).unwrap_or(CANDIDATE_POWERS[0])
    }
}

impl Part for ExpectedScorePowerSelector {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_enemy_waves = true;
    }

    fn update_state(&mut self, context: &mut PartContext) {
        let world_model = context.world_model;
        if world_model.opponent_count == 0
            && world_model.own_status.is_alive
            && std::mem::replace(&mut self.last_won_round, world_model.round) != world_model.round
        {
            self.win_count += 1;
        }
        if world_model.time.is_multiple_of(4) {
            self.selected_power =
                world_model.get_target().map(|enemy| self.select_power(world_model, enemy));
        }
    }
}

impl PowerSelector for ExpectedScorePowerSelector {
    fn compute_power(&self, world_model: &WorldModel, target: &Opponent) -> f64 {
        self.selected_power.unwrap_or_else(|| self.select_power(world_model, target))
    }
}
