//! An enemy wave traveling toward this bot.

use arrayvec::ArrayVec;
use wavebreak_protocol::{Battlefield, DVec2, angle};

use super::{BulletOutcome, OwnGun, Shadow, compute_shadows};
use crate::diagnostics::{DebugGeometry, DebugOutput, Layer};
use crate::wave::{TankHistory, TankSnapshot, Wave};

/// A bullet that crosses a wave casts three shadows. Excess shadows are dropped, which only
/// overestimates danger.
const MAX_SHADOWS: usize = 18;

#[derive(Clone, Debug)]
pub struct EnemyWave {
    /// `wave.shot_count` identifies this wave among the shooter's waves.
    pub wave: Wave,
    /// The shooter's state when it aimed, one turn before it fired.
    pub shooter: TankSnapshot,
    /// The shooter's body rotation between aiming and firing, in radians.
    pub shooter_turn: f64,
    /// Whether the fire time or the power is an estimate, because scans were missed or the shooter
    /// hit a wall.
    pub is_estimated: bool,
    /// Computed only if a part requires shadows.
    pub shadows: ArrayVec<Shadow, MAX_SHADOWS>,
    /// Incremented whenever `shadows` changes.
    pub shadow_version: u32,
    /// The `OwnGun::version` for which `shadows` was computed.
    own_bullet_version: Option<u32>,
}

/// An enemy wave that has completed.
#[derive(Clone, Debug)]
pub struct CompletedEnemyWave {
    pub enemy_wave: EnemyWave,
    pub outcome: BulletOutcome,
    /// The bullet's offset in radians, if the bullet was observed.
    pub offset: Option<f64>,
}

impl EnemyWave {
    pub(super) fn new(wave: Wave, shooter_history: &TankHistory, is_estimated: bool) -> Self {
        Self {
            wave,
            shooter: *shooter_history.get_nearest_snapshot(wave.fire_time.saturating_sub(1)),
            shooter_turn: shooter_history.get_nearest_snapshot(wave.fire_time).turn_rate,
            is_estimated,
            shadows: ArrayVec::new(),
            shadow_version: 0,
            own_bullet_version: None,
        }
    }

    /// Returns the offset of a shot at `point` by a gun that aims from the shooter's aim-time
    /// position, and so fires one turn later from a different position.
    pub fn compute_aim_time_offset(&self, point: DVec2) -> f64 {
        angle::to_heading(self.wave.to_local(point - self.shooter.motion.position))
    }

    /// Returns whether the wave is exact, not estimated, and its target was stationary.
    pub fn is_target_stationary(&self) -> bool {
        !self.is_estimated && self.wave.target.motion.velocity.abs() < 1.0
    }

    /// Keeps the shadows cast up to `current_time` and recomputes the future ones.
    pub(super) fn update_shadows(&mut self, gun: &OwnGun, current_time: u32, field: Battlefield) {
        if self.own_bullet_version.replace(gun.version) == Some(gun.version) {
            return;
        }
        let previous_count = self.shadows.len();
        let previous_last_shadow = self.shadows.last().copied();
        // A bullet destroyed in the last turn may not have cast that turn's shadows.
        self.shadows
            .retain(|shadow| shadow.time + u32::from(gun.has_recent_collision) <= current_time);
        for bullet in &gun.bullets {
            compute_shadows(bullet, &self.wave, current_time, field, |shadow| {
                _ = self.shadows.try_push(shadow)
            });
        }
        self.shadow_version += u32::from(
            self.shadows.len() != previous_count
                || self.shadows.last() != previous_last_shadow.as_ref(),
        );
    }

    pub(super) fn write_debug_output(&self, time: u32, out: &mut DebugOutput) {
        let wave = &self.wave;
        out.add_shape(
            Layer::EnemyWaves,
            if self.is_estimated { 0.5 } else { 1.0 },
            wave.create_ring_geometry(time),
        );
        for shadow in &self.shadows {
            let [from, to] = [shadow.interval.low, shadow.interval.high]
                .map(|offset| wave.compute_bearing() + offset);
            let arc = DebugGeometry::Arc {
                center: wave.origin.into(),
                radius: wave.compute_radius(time),
                from,
                to,
            };
            out.add_shape(Layer::Shadows, shadow.interception_probability, arc);
        }
    }
}
