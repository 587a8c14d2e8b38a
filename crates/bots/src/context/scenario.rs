//! Scenarios: the conditions under which an entry of the chain is active.

use std::fmt::{Arguments, Write};

use super::Part;
use crate::perception::WorldModel;

pub trait Scenario: Part {
    /// Returns whether the scenario is active, and adds the reason for either result to `reasons`.
    fn is_active(&self, world_model: &WorldModel, reasons: &mut ReasonCollector) -> bool;
}

dyn_clone::clone_trait_object!(Scenario);

/// Collects the text of reasons for the inspector. With `None`, it formats nothing.
pub struct ReasonCollector(pub(crate) Option<String>);

impl ReasonCollector {
    /// Appends `reason`, and returns `result` unchanged.
    #[inline]
    pub fn add_reason(&mut self, result: bool, reason: Arguments) -> bool {
        if let Some(text) = &mut self.0 {
            let separator = if text.is_empty() { "" } else { " " };
            _ = write!(text, "{separator}{reason}");
        }
        result
    }

    pub fn report_no_target(&mut self) -> bool {
        self.add_reason(false, format_args!("There is no target."))
    }
}
