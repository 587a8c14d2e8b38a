//! The component chain of Skotty's Xander framework, which selects the active radar, drive and gun.

mod selector;

use selector::PartSelector;
use wavebreak_params::{WithKindName, params};

use crate::context::{Drive, Part, PartContext, Radar, ReasonCollector, Scenario};
use crate::diagnostics::{
    ChainEntryStatus, DebugOutput, InspectorData, UsageFraction, disambiguate_names,
};
use crate::parts::Gun;
use crate::perception::{PartRequirements, WorldModel};

params! {
    /// A scenario, and the parts that are active while it applies.
    pub struct ChainEntry as "Link" {
        /// The scenario that activates this entry.
        scenario as "when": WithKindName<Box<dyn Scenario>> = "always", primary;
        /// The radar that this entry activates, if any.
        radar as "radar" const RADAR: Option<WithKindName<Box<dyn Radar>>> = null;
        /// The drive that this entry activates, if any.
        drive as "drive" const DRIVE: Option<WithKindName<Box<dyn Drive>>> = null, primary;
        /// The gun that this entry activates, if any.
        gun as "gun" const GUN: Option<WithKindName<Gun>> = null, primary;
    }
}

/// The parts that are active when no chain entry overrides them.
pub struct DefaultParts {
    pub radar: WithKindName<Box<dyn Radar>>,
    pub drive: WithKindName<Box<dyn Drive>>,
    pub gun: WithKindName<Gun>,
}

#[derive(Clone)]
pub(crate) struct Chain {
    /// Each scenario, with the number of turns on which it was active.
    scenarios: Vec<(WithKindName<Box<dyn Scenario>>, u32)>,
    /// Bit n is set while the scenario of entry n is active.
    active_entry_mask: u32,
    radars: PartSelector<Box<dyn Radar>>,
    drives: PartSelector<Box<dyn Drive>>,
    guns: PartSelector<Gun>,
}

impl Chain {
    pub fn new(
        mut entries: Vec<ChainEntry>,
        DefaultParts { radar, drive, gun }: DefaultParts,
    ) -> Self {
        Self {
            active_entry_mask: 0,
            radars: PartSelector::new(
                entries.iter_mut().map(|entry| entry.radar.take()).collect(),
                radar,
            ),
            drives: PartSelector::new(
                entries.iter_mut().map(|entry| entry.drive.take()).collect(),
                drive,
            ),
            guns: PartSelector::new(
                entries.iter_mut().map(|entry| entry.gun.take()).collect(),
                gun,
            ),
            scenarios: entries.into_iter().map(|entry| (entry.scenario, 0)).collect(),
        }
    }

    pub fn declare_requirements(&self, requirements: &mut PartRequirements) {
        self.scenarios.iter().for_each(|(part, _)| part.value.declare_requirements(requirements));
        self.radars.iter_parts().for_each(|part| part.declare_requirements(requirements));
        self.drives.iter_parts().for_each(|part| part.declare_requirements(requirements));
        self.guns.iter_parts().for_each(|part| part.declare_requirements(requirements));
    }

    /// Updates the state of every part, then selects the active radar, drive and gun.
    pub fn update_state(&mut self, context: &mut PartContext) {
        self.radars.iter_parts_mut().for_each(|part| part.update_state(context));
        self.drives.iter_parts_mut().for_each(|part| part.update_state(context));
        self.guns.iter_parts_mut().for_each(|part| part.update_state(context));
        if self.scenarios.is_empty() {
            return;
        }
        self.active_entry_mask = 0;
        for (entry_index, (scenario, active_turn_count)) in self.scenarios.iter_mut().enumerate() {
            scenario.value.update_state(context);
            let is_active = u32::from(
                scenario.value.is_active(context.world_model, &mut ReasonCollector(None)),
            );
            self.active_entry_mask |= is_active << entry_index;
            *active_turn_count += is_active;
        }
        self.radars.select_active_part(
            self.active_entry_mask,
            "Switched to the {} radar.",
            context,
        );
        self.drives.select_active_part(
            self.active_entry_mask,
            "Switched to the {} drive.",
            context,
        );
        self.guns.select_active_part(self.active_entry_mask, "Switched to the {} gun.", context);
    }

    pub fn get_active_entries(&self) -> [u32; 3] {
        [
            self.radars.get_active_entry_index(),
            self.drives.get_active_entry_index(),
            self.guns.get_active_entry_index(),
        ]
    }

    pub fn get_gun_count(&self) -> usize {
        self.guns.candidates.len()
    }

    /// Returns the index of the active gun among the chain's guns.
    pub fn get_active_gun_index(&self) -> usize {
        self.guns.active_index
    }

    pub fn get_active_radar_mut(&mut self) -> &mut dyn Radar {
        self.radars.get_active_part_mut().as_mut()
    }

    pub fn get_active_drive_mut(&mut self) -> &mut dyn Drive {
        self.drives.get_active_part_mut().as_mut()
    }

    pub fn get_active_gun_mut(&mut self) -> &mut Gun {
        self.guns.get_active_part_mut()
    }

    /// Writes shapes and panels for the active parts. Inactive guns and drives keep learning, so
    /// they write panels only.
    pub fn write_debug_output(&self, world_model: &WorldModel, out: &mut DebugOutput) {
        let write_part = |key, entry_index: u32, part: &dyn Part, out: &mut DebugOutput| {
            let write_output = |out: &mut DebugOutput| {
                out.write_nested_part(key, None, &|out| part.write_debug_output(world_model, out))
            };
            match entry_index as usize {
                index if index < self.scenarios.len() => {
                    out.write_nested_part("chain", Some(index), &write_output)
                }
                _ => write_output(out),
            }
        };
        let [radar, drive, gun] = self.get_active_entries();
        write_part("gun", gun, self.guns.get_active_part(), out);
        write_part("drive", drive, self.drives.get_active_part().as_ref(), out);
        write_part("radar", radar, self.radars.get_active_part().as_ref(), out);
        out.write_panels_only(|out| {
            for (entry_index, gun) in self.guns.iter_inactive_parts() {
                write_part("gun", entry_index, gun, out);
            }
            for (entry_index, drive) in self.drives.iter_inactive_parts() {
                write_part("drive", entry_index, drive.as_ref(), out);
            }
        });
        out.add_panel(|| {
            let entries = (0..=self.scenarios.len() as u32)
                .map(|entry_index| self.get_entry_status(entry_index, world_model));
            InspectorData::Chain { entries: entries.collect(), radar, drive, gun }
        });
    }

    fn get_entry_status(&self, entry_index: u32, world_model: &WorldModel) -> ChainEntryStatus {
        let (scenario, is_active, reason) = match self.scenarios.get(entry_index as usize) {
            Some((scenario, _)) => {
                let mut reason_collector = ReasonCollector(Some(String::new()));
                scenario.value.is_active(world_model, &mut reason_collector);
                (
                    &*scenario.name,
                    self.active_entry_mask >> entry_index & 1 == 1,
                    reason_collector.0.unwrap_or_default(),
                )
            }
            None => {
                ("default", true, "The default parts are used when no entry overrides them.".into())
            }
        };
        ChainEntryStatus {
            scenario: scenario.into(),
            is_active,
            reason,
            radar: self.radars.find_part_name(entry_index),
            drive: self.drives.find_part_name(entry_index),
            gun: self.guns.find_part_name(entry_index),
        }
    }

    pub fn list_gun_names(&self) -> Vec<String> {
        self.guns.list_part_names()
    }

    pub fn get_drive_usage(&self, turn_count: u32) -> Vec<UsageFraction> {
        let active_turn_counts = self.drives.candidates.iter().map(|candidate| {
            if self.scenarios.is_empty() { turn_count } else { candidate.active_turn_count }
        });
        compute_usage_fractions(self.drives.list_part_names(), active_turn_counts, turn_count)
    }

    pub fn get_scenario_usage(&self, turn_count: u32) -> Vec<UsageFraction> {
        let names = disambiguate_names(self.scenarios.iter().map(|(scenario, _)| &*scenario.name));
        compute_usage_fractions(
            names,
            self.scenarios.iter().map(|&(_, active_turn_count)| active_turn_count),
            turn_count,
        )
    }
}

fn compute_usage_fractions(
    names: Vec<String>,
    active_turn_counts: impl Iterator<Item = u32>,
    turn_count: u32,
) -> Vec<UsageFraction> {
    let create_usage_fraction = |(name, count)| UsageFraction {
        name,
        fraction: f64::from(count) / f64::from(turn_count.max(1)),
    };
    names.into_iter().zip(active_turn_counts).map(create_usage_fraction).collect()
}
