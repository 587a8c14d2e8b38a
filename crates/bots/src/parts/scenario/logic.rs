//! Scenarios that combine other scenarios.

use wavebreak_params::params;

use crate::context::{Part, PartContext, ReasonCollector, Scenario};
use crate::perception::{PartRequirements, WorldModel};

params! {
    /// Always active.
    pub struct AlwaysScenario as "Always" {}
}

impl Part for AlwaysScenario {}

impl Scenario for AlwaysScenario {
    fn is_active(&self, _: &WorldModel, reasons: &mut ReasonCollector) -> bool {
        reasons.add_reason(true, format_args!("The scenario is always active."))
    }
}

/// Declares a scenario that combines the results of a list of scenarios.
macro_rules! combinations {
    ($($(#[doc = $help:literal])+ $name:ident as $schema_name:literal: |$results:ident| $combine:expr;)+) => {$(
        params! {
            $(#[doc = $help])+
            pub struct $name as $schema_name {
                /// The scenarios whose results are combined.
                scenarios as "of": Vec<Box<dyn Scenario>> = ["distance"], in 1..=8, primary;
            }
        }

        impl Part for $name {
            fn declare_requirements(&self, requirements: &mut PartRequirements) {
                self.scenarios.iter().for_each(|scenario| scenario.declare_requirements(requirements));
            }

            fn update_state(&mut self, context: &mut PartContext) {
                self.scenarios.iter_mut().for_each(|scenario| scenario.update_state(context));
            }
        }

        impl Scenario for $name {
            fn is_active(&self, world_model: &WorldModel, reasons: &mut ReasonCollector) -> bool {
                let mut $results = self.scenarios.iter().map(|scenario| scenario.is_active(world_model, reasons));
                $combine
            }
        }
    )+};
}

combinations! {
    /// Active while all of the listed scenarios are active.
    AllScenario as "All": |results| results.all(|is_active| is_active);
    /// Active while at least one of the listed scenarios is active.
    AnyScenario as "Any": |results| results.any(|is_active| is_active);
    /// Active while none of the listed scenarios is active.
    NotScenario as "Not": |results| !results.any(|is_active| is_active);
}
