//! The commands that a robot can issue in one turn.

/// The setter calls of one robot in one turn. Any value is safe: NaN counts as no call, and other
/// values are clamped as in Robocode.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RobotCommands {
    /// Pixels to drive, replacing the remaining distance; negative to reverse.
    pub ahead: Option<f64>,
    /// Radians clockwise, replacing the remaining turn.
    pub turn_body: Option<f64>,
    pub turn_gun: Option<f64>,
    pub turn_radar: Option<f64>,
    /// Pixels per turn. Persists for the round.
    pub max_velocity: Option<f64>,
    /// Radians per turn. Persists for the round.
    pub max_turn_rate: Option<f64>,
    /// The power of a shot to fire this turn. A rejected shot is not queued.
    pub fire: Option<f64>,
    /// Whether the gun keeps its heading while the body turns. Persists for the round.
    pub adjust_gun_for_body: Option<bool>,
    pub adjust_radar_for_gun: Option<bool>,
    pub adjust_radar_for_body: Option<bool>,
    /// Scans even if nothing moved.
    pub scan: bool,
}
