//! Geometry, search and containers that depend on no other module of this crate.

mod argmin;
mod directions;
mod factors;
mod memory_bound;
mod paged_log;
mod per_opponent;
pub mod steering;

pub use argmin::find_min_by_cost;
pub use directions::generate_directions;
pub use factors::{
    FactorArray, MAX_BINS, compute_bin_guess_factor, compute_bin_index, compute_bin_position,
    find_peak,
};
pub use memory_bound::{MemoryBound, compute_capacity_per_opponent};
pub use paged_log::PagedLog;
pub use per_opponent::PerOpponent;
