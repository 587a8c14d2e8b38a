//! The cache of a bot's kNN queries.

use std::cell::RefCell;
use std::rc::Rc;

use super::index::{KnnIndex, NeighborKey, Point, SearchScratch};

/// Caches a bot's latest kNN queries, so that parts with the same data share one search. Searches
/// are exact, so the cache changes no result, and checkpoints omit it.
#[derive(Default)]
pub struct KnnQueryCache(pub(super) RefCell<KnnCacheState>);

impl Clone for KnnQueryCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl KnnQueryCache {
    /// Returns the number of searches executed, which excludes cache hits.
    pub fn get_search_count(&self) -> u32 {
        self.0.borrow().search_count
    }
}

#[derive(Default)]
pub(super) struct KnnCacheState {
    /// The latest query for each combination of `axes_key` and `initial_digest`.
    entries: Vec<KnnCacheEntry>,
    scratch: SearchScratch,
    search_count: u32,
}

struct KnnCacheEntry {
    axes_key: Rc<str>,
    initial_digest: u64,
    /// The index's digest, and the query.
    query_key: Option<(u64, Point)>,
    /// The largest k that any caller has requested for this data.
    k: usize,
    neighbor_keys: Vec<NeighborKey>,
}

impl KnnCacheState {
    pub fn find_neighbors(
        &mut self,
        axes_key: &Rc<str>,
        index: &KnnIndex,
        query: Point,
        k: usize,
    ) -> &[NeighborKey] {
        let initial_digest = index.get_initial_digest();
        let is_same_index = |entry: &KnnCacheEntry| {
            entry.initial_digest == initial_digest && entry.axes_key == *axes_key
        };
        let entry_index = self.entries.iter().position(is_same_index).unwrap_or_else(|| {
            self.entries.push(KnnCacheEntry {
                axes_key: axes_key.clone(),
                initial_digest,
                query_key: None,
                k,
                neighbor_keys: Vec::new(),
            });
            self.entries.len() - 1
        });
        let (entry, query_key) =
            (&mut self.entries[entry_index], Some((index.get_digest(), query)));
        if entry.query_key != query_key || entry.k < k {
            (entry.query_key, entry.k) = (query_key, entry.k.max(k));
            index.find_nearest(&query, entry.k, &mut self.scratch, &mut entry.neighbor_keys);
            self.search_count += 1;
        }
        &entry.neighbor_keys[..k.min(entry.neighbor_keys.len())]
    }
}
