//! The fingerprint of a battle: XXH64 over the exact bits of its state.

use wavebreak_engine::World;
use xxhash_rust::xxh64::Xxh64;

/// Hashes the current state of `world`, seeded with the fingerprint of the previous rounds.
pub(crate) fn hash_world(world: &World, previous_fingerprint: u64) -> u64 {
    let mut hasher = Xxh64::new(previous_fingerprint);
    // Adding zero turns -0.0 into 0.0.
    let mut hash_numbers = |numbers: &[f64]| {
        numbers.iter().for_each(|number| hasher.update(&(number + 0.0).to_le_bytes()))
    };
    hash_numbers(&[world.get_round().into(), world.get_time().into()]);
    for tank in world.get_tanks() {
        let (state, motion) = (&tank.state, &tank.state.motion);
        hash_numbers(&[motion.position.x, motion.position.y, motion.heading, motion.velocity]);
        hash_numbers(&[
            state.gun_heading,
            state.radar_heading,
            state.energy,
            state.gun_heat,
            tank.total_score.score,
        ]);
    }
    for bullet in world.get_bullets() {
        hash_numbers(&[bullet.position.x, bullet.position.y, bullet.heading, bullet.power]);
    }
    hasher.digest()
}
