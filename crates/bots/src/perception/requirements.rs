//! The perception data that a bot's parts read. Data that no part requires is not computed.

use crate::math::MemoryBound;
use crate::wave::WaveTracker;

#[derive(Clone, Copy, Debug, Default)]
pub struct PartRequirements {
    /// Tank histories of [`crate::wave::HISTORY_TURNS`] turns, with missed scans
    /// interpolated.
    pub needs_history: bool,
    /// A wave for each own shot.
    pub needs_waves: bool,
    /// Also a virtual wave on every turn without a shot.
    pub needs_virtual_waves: bool,
    /// For each wave, the interval of angles that would have hit.
    pub needs_intervals: bool,
    /// A wave for each enemy shot, and the bot's own history.
    pub needs_enemy_waves: bool,
    /// The shadows of own bullets on enemy waves.
    pub needs_shadows: bool,
    /// A wave for the enemy's next shot, predicted from its gun heat.
    pub needs_heat_waves: bool,
    /// The bot's position when each enemy wave breaks.
    pub needs_visits: bool,
    /// The bot's position when each virtual enemy wave breaks. One is created on every turn without
    /// a shot.
    pub needs_virtual_visits: bool,
    /// The search result of a surfing drive.
    pub needs_surf_search_result: bool,
    pub memory_bound: MemoryBound,
}

impl PartRequirements {
    /// Creates a tracker for the waves that these requirements ask for.
    pub fn create_wave_tracker(self) -> WaveTracker {
        let capacity =
            if self.needs_virtual_waves { 128 } else { 16 * usize::from(self.needs_waves) };
        WaveTracker::new(capacity, self.needs_intervals)
    }
}
