//! The unit of learned data.

/// One observation, in GuessFactors.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub guess_factor: f32,
    /// Half the width of the interval that the tank covered.
    pub half_width: f32,
    /// Whether the wave belongs to a real shot.
    pub is_real: bool,
}
