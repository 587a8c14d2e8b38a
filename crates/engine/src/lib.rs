//! The battle rules of Robocode 1.11.1, as specified in `docs/rules.md`.
//!
//! The entry point is [`World::run_turn`]. The engine contains no strategy: it takes
//! [`RobotCommands`](wavebreak_protocol::RobotCommands) and gives each robot an
//! [`Observation`](wavebreak_protocol::Observation).

mod event_order;
mod hitbox;
mod pose;
mod random;
mod score;
mod tank;
mod world;

pub use hitbox::Hitbox;
pub use pose::Pose;
pub use random::SeededRng;
pub use score::Score;
pub use tank::Tank;
pub use world::{UpdateOrder, World};
