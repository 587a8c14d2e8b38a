//! An append-only list whose clones share all but its last page.

use std::collections::VecDeque;
use std::rc::Rc;

use super::MemoryBound;

const PAGE_SIZE: u32 = 1024;

/// Entries are indexed from 0 in insertion order, and keep their indices when older entries are
/// evicted.
#[derive(Clone)]
pub struct PagedLog<T> {
    pages: VecDeque<Rc<Vec<T>>>,
    evicted_page_count: u32,
    total_count: u32,
}

impl<T> Default for PagedLog<T> {
    fn default() -> Self {
        Self { pages: VecDeque::new(), evicted_page_count: 0, total_count: 0 }
    }
}

impl<T: Clone> PagedLog<T> {
    /// Returns the memory bound of a log that retains `min_retained` entries.
    pub fn estimate_memory_bound(min_retained: u32) -> MemoryBound {
        let compute_bytes = |entry_count| u64::from(entry_count) * size_of::<T>() as u64;
        MemoryBound {
            fixed_bytes: compute_bytes(2 * PAGE_SIZE),
            sample_bytes: compute_bytes(min_retained),
        }
    }

    /// Returns the number of entries ever added, which is the index of the next entry.
    #[inline]
    pub fn get_total_count(&self) -> u32 {
        self.total_count
    }

    /// Appends `entry`, retaining at least the latest `min_retained` entries.
    #[inline]
    pub fn push(&mut self, entry: T, min_retained: u32) {
        if self.total_count.is_multiple_of(PAGE_SIZE) {
            if self.total_count.saturating_sub(min_retained) / PAGE_SIZE > self.evicted_page_count {
                self.pages.pop_front();
                self.evicted_page_count += 1;
            }
            self.pages.push_back(Rc::new(Vec::with_capacity(PAGE_SIZE as usize)));
        }
        if let Some(page) = self.pages.back_mut() {
            Rc::make_mut(page).push(entry);
        }
        self.total_count += 1;
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        let page =
            self.pages.get((index / PAGE_SIZE).checked_sub(self.evicted_page_count)? as usize)?;
        page.get((index % PAGE_SIZE) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn push_retains_recent_entries_and_does_not_modify_clones() {
        let mut log = PagedLog::default();
        (0..1500).for_each(|index| log.push(index, 2000));
        let checkpoint = log.clone();
        for index in 1500..10_000u32 {
            log.push(index, 2000);
            let oldest_index = index.saturating_sub(1999);
            assert_eq!(log.get(oldest_index), Some(&oldest_index));
        }
        assert!(log.pages.len() <= 4 && log.get(0).is_none());
        assert_eq!((checkpoint.get(1499), checkpoint.get(1500)), (Some(&1499), None));
    }
}
