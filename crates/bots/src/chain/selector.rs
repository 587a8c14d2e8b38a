//! Selects the active part among the candidates for one role: radar, drive or gun.

use wavebreak_params::WithKindName;

use crate::context::PartContext;
use crate::diagnostics::{LogArgument, LogLevel, disambiguate_names};

#[derive(Clone)]
pub(super) struct PartSelector<T> {
    pub candidates: Vec<PartCandidate<T>>,
    pub active_index: usize,
}

#[derive(Clone)]
pub(super) struct PartCandidate<T> {
    pub entry_index: u32,
    pub part: WithKindName<T>,
    /// The number of turns on which the part was active. Not counted if the chain has no entries.
    pub active_turn_count: u32,
}

impl<T> PartSelector<T> {
    pub fn new(parts_by_entry: Vec<Option<WithKindName<T>>>, default: WithKindName<T>) -> Self {
        let parts = (0..).zip(parts_by_entry.into_iter().chain([Some(default)]));
        let candidates: Vec<_> = parts
            .filter_map(|(entry_index, part)| {
                Some(PartCandidate { entry_index, part: part?, active_turn_count: 0 })
            })
            .collect();
        Self { active_index: candidates.len() - 1, candidates }
    }

    /// Activates the first candidate whose entry's bit is set in `active_entry_mask`, or else the
    /// default part. Logs a change with `log_template`.
    pub fn select_active_part(
        &mut self,
        active_entry_mask: u32,
        log_template: &'static str,
        context: &mut PartContext,
    ) {
        let first_active_index = self
            .candidates
            .iter()
            .position(|candidate| active_entry_mask >> candidate.entry_index & 1 == 1);
        let selected_index = first_active_index.unwrap_or(self.candidates.len() - 1);
        self.candidates[selected_index].active_turn_count += 1;
        if std::mem::replace(&mut self.active_index, selected_index) != selected_index {
            context.write_log(
                LogLevel::Info,
                "chain",
                log_template,
                LogArgument::Name(self.candidates[selected_index].part.name.clone()),
            );
        }
    }

    pub fn get_active_entry_index(&self) -> u32 {
        self.candidates[self.active_index].entry_index
    }

    pub fn get_active_part(&self) -> &T {
        &self.candidates[self.active_index].part.value
    }

    pub fn get_active_part_mut(&mut self) -> &mut T {
        &mut self.candidates[self.active_index].part.value
    }

    pub fn iter_parts(&self) -> impl Iterator<Item = &T> {
        self.candidates.iter().map(|candidate| &candidate.part.value)
    }

    /// Iterates over all parts except the active one, each with the index of its chain entry.
    pub fn iter_inactive_parts(&self) -> impl Iterator<Item = (u32, &T)> {
        let active_entry_index = self.get_active_entry_index();
        self.candidates
            .iter()
            .map(|candidate| (candidate.entry_index, &candidate.part.value))
            .filter(move |(entry_index, _)| *entry_index != active_entry_index)
    }

    pub fn iter_parts_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.candidates.iter_mut().map(|candidate| &mut candidate.part.value)
    }

    pub fn list_part_names(&self) -> Vec<String> {
        disambiguate_names(self.candidates.iter().map(|candidate| &*candidate.part.name))
    }

    pub fn find_part_name(&self, entry_index: u32) -> Option<String> {
        self.candidates
            .iter()
            .find(|candidate| candidate.entry_index == entry_index)
            .map(|candidate| candidate.part.name.to_string())
    }
}
