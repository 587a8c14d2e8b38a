//! The typed form of a setup: the battle's rules and its bots.

use wavebreak_engine::{Hitbox, Pose};
use wavebreak_params::{InputError, params};
use wavebreak_protocol::{BattleRules, Battlefield};

use super::BotConfig;

params! {
    /// A battle: its bots and its rules.
    pub struct BattleConfig as "Terms" {
        /// The revision of the presets and defaults that this setup uses; the latest if omitted.
        revision as "revision": u32 = 1, in 1..=1000;
        /// The number of rounds. Bots keep their learned data between rounds.
        pub rounds as "rounds": u32 = 35, in 1..=10000, primary;
        /// The random seed for the start positions and all other randomness. The same seed gives
        /// the same battle.
        pub seed as "seed": u32 = 1, in 0..=4294967295u32, primary;
        /// The battlefield.
        field as "field": FieldSize = {};
        /// The gun heat lost per turn. A shot adds 1 + power / 5.
        gun_cooling_rate as "gun_cooling_rate": f64 = 0.1, in 0.01..=0.7 "heat/turn";
        /// The number of turns without significant damage after which every tank starts to lose
        /// energy.
        inactivity_time as "inactivity_time": u32 = 450, in 0..=10000 "turns";
        /// The bots, from 2 to 20.
        pub bots as "bots": Vec<BotConfig> = [], in 0..=20, primary;
    }
    then validate_start_poses;
}

params! {
    /// The size of the battlefield.
    pub struct FieldSize as "FieldSize" {
        /// The distance between the left and right walls, in pixels.
        pub width as "width": u32 = 800, in 400..=5000 "px", primary;
        /// The distance between the bottom and top walls, in pixels.
        pub height as "height": u32 = 600, in 400..=5000 "px", primary;
    }
}

impl BattleConfig {
    pub fn get_rules(&self) -> BattleRules {
        BattleRules {
            field: Battlefield { width: self.field.width.into(), height: self.field.height.into() },
            robot_count: self.bots.len() as u8,
            round_count: self.rounds,
            gun_cooling_rate: self.gun_cooling_rate,
            inactivity_time: self.inactivity_time,
        }
    }

    fn validate_start_poses(&mut self) -> Result<(), InputError> {
        let field = self.get_rules().field;
        let poses: Vec<(usize, Pose)> = self
            .bots
            .iter()
            .enumerate()
            .filter_map(|(bot_index, bot_config)| Some((bot_index, bot_config.get_start_pose()?)))
            .collect();
        for (pose_index, &(bot_index, pose)) in poses.iter().enumerate() {
            let path = format!("bots[{bot_index}].start");
            if !field.contains_tank(pose.get_position()) {
                let cause = format!(
                    "a tank at this position does not fit in a field of {} by {} px.",
                    field.width, field.height
                );
                return Err(InputError::new(
                    path,
                    cause,
                    "Keep the tank's center at least 18 px from each wall.",
                ));
            }
            let overlaps = |other: &Pose| {
                Hitbox::from_center(other.get_position())
                    .overlaps_hitbox(&Hitbox::from_center(pose.get_position()))
            };
            if let Some((other, _)) = poses[..pose_index].iter().find(|(_, other)| overlaps(other))
            {
                let cause = format!("a tank at this position overlaps that of bots[{other}].");
                return Err(InputError::new(
                    path,
                    cause,
                    "Keep the tanks' centers at least 36 px apart in x or in y.",
                ));
            }
        }
        Ok(())
    }
}
