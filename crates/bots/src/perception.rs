//! A bot's world model: the state estimated from its observations. Parts read it; only the bot
//! modifies it.
//!
//! Invariant: all data comes from observations and never from the true battle state.

mod enemy_gun;
mod enemy_wave;
mod mirror_detector;
mod opponent;
mod own_gun;
mod requirements;
mod shadow;
mod shot_statistics;
mod world_model;

pub use enemy_gun::EnemyGun;
pub use enemy_wave::{CompletedEnemyWave, EnemyWave};
pub use mirror_detector::MirrorDetector;
pub use opponent::Opponent;
pub use own_gun::{OwnBullet, OwnGun};
pub use requirements::PartRequirements;
pub use shadow::{Shadow, compute_shadows};
pub use shot_statistics::{BulletOutcome, ShotStatistics};
pub use world_model::{Collision, WorldModel};
