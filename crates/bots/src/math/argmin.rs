//! The selection of the item with the lowest cost.

/// Returns the first item with the lowest cost, or `None` if `items` is empty.
pub fn find_min_by_cost<T: Copy>(
    items: impl Iterator<Item = T>,
    mut compute_cost: impl FnMut(T) -> f64,
) -> Option<T> {
    items
        .map(|item| (compute_cost(item), item))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, item)| item)
}
