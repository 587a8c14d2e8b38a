//! Power selectors, which compute the fire power that a gun requests.

use super::Part;
use crate::perception::{Opponent, WorldModel};

pub trait PowerSelector: Part {
    /// Returns a fire power from 0.1 to 3. The gun may use less, to conserve energy.
    fn compute_power(&self, world_model: &WorldModel, target: &Opponent) -> f64;
}

dyn_clone::clone_trait_object!(PowerSelector);
