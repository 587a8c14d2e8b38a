//! Targeters: the parts that compute where to aim.

use super::{Part, PartContext};
use crate::math::FactorArray;
use crate::perception::Opponent;
use crate::wave::{EscapeAngles, Wave};

pub trait Targeter: Part {
    /// Returns the aim for `request`. Called only in the last few turns before the gun is cool.
    fn compute_aim(&mut self, context: &mut PartContext, request: &AimRequest) -> AimResult;

    /// Returns the relative hit probability at each GuessFactor, or `None` if the targeter uses no
    /// factor array.
    fn compute_hit_distribution(
        &self,
        _: &PartContext,
        _: &AimRequest,
    ) -> Option<(FactorArray, EscapeAngles)> {
        None
    }

    /// Returns whether `compute_aim` is fast enough to call on each of the last turns before the
    /// gun is cool.
    fn is_inexpensive(&self) -> bool {
        false
    }

    /// Returns the command of a gun that is fixed to the body. If it is `Some`, the gun never calls
    /// `compute_aim`.
    fn get_fixed_command(&self) -> Option<FixedGunCommand> {
        None
    }
}

dyn_clone::clone_trait_object!(Targeter);

/// The input of a targeter.
pub struct AimRequest<'a> {
    /// The shot's wave, which starts at the tank's position on the next turn and has the gun's
    /// selected power.
    pub wave: &'a Wave,
    pub target: &'a Opponent,
    /// If `false`, the aim only turns the gun toward the target in advance.
    pub can_fire_next_turn: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct AimResult {
    /// The angle from the bearing to the target, in radians clockwise.
    pub offset: f64,
    /// If `false`, the gun turns but does not fire.
    pub should_fire: bool,
    pub power: f64,
    /// The maximum remaining gun turn at which the gun fires, in radians.
    pub tolerance: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct FixedGunCommand {
    /// The angle from the body's heading, in radians clockwise.
    pub angle: f64,
    pub should_fire: bool,
}

impl AimRequest<'_> {
    /// Returns a result that fires at `offset` radians, with the wave's power.
    pub fn aim_at_offset(&self, offset: f64) -> AimResult {
        AimResult {
            offset,
            should_fire: true,
            power: self.wave.power,
            tolerance: self.wave.compute_half_width() / 4.0,
        }
    }
}
