//! Pairs links with the names on the rows above or below them.
//!
//! Invariant: all the names of a block are on the same side of their links, so an irregular row
//! cannot shift a name to another link. If that side is undetermined, the block is an error.

/// A row's role in the pairing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowRole {
    Blank,
    /// A single link with no name on its row.
    UnnamedLink,
    /// Entries that are named on their own row.
    NamedEntries,
    /// A name that may be on either side of its link, or may be a title.
    Name,
    /// A name that is never below its link, such as `Ann:` or `## Ann`.
    Label,
    /// A name that is never a title: a chat message's header, or `Name: Ann`.
    Author,
    /// Text that does not separate a name from its link, such as an e-mail address.
    Metadata,
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct NameLinkPair {
    pub link_index: usize,
    pub name_index: usize,
}

/// Returns the pairs of each block, or the index of its first ambiguous name.
pub(super) fn pair_rows(roles: &[RowRole]) -> Vec<Result<Vec<NameLinkPair>, usize>> {
    let indices =
        Vec::from_iter((0..roles.len()).filter(|&index| roles[index] != RowRole::Metadata));
    // A paragraph that has both a name and an unnamed link is a block. So is each run of the others.
    let mut blocks = vec![Vec::new()];
    for paragraph in indices.split(|&index| roles[index] == RowRole::Blank) {
        if paragraph.iter().any(|&index| roles[index].is_name())
            && paragraph.iter().any(|&index| roles[index] == RowRole::UnnamedLink)
        {
            blocks.extend([paragraph.to_vec(), Vec::new()]);
        } else if let Some(block) = blocks.last_mut() {
            block.extend(paragraph);
        }
    }
    blocks.iter().map(|block| pair_block(block, roles)).collect()
}

impl RowRole {
    pub fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::Label | Self::Author)
    }
}

fn pair_block(block: &[usize], roles: &[RowRole]) -> Result<Vec<NameLinkPair>, usize> {
    let is_link = |index: &usize| roles[*index] == RowRole::UnnamedLink;
    let (mut pairs_above, mut pairs_below) = (Vec::new(), Vec::new());
    for (position, &[upper, lower]) in block.array_windows().enumerate() {
        // Text above several unnamed links is a title.
        let is_title =
            roles[upper] != RowRole::Author && block.get(position + 2).is_some_and(is_link);
        if roles[upper].is_name() && is_link(&lower) && !is_title {
            pairs_above.push(NameLinkPair { link_index: lower, name_index: upper });
        } else if is_link(&upper) && matches!(roles[lower], RowRole::Name | RowRole::Author) {
            pairs_below.push(NameLinkPair { link_index: upper, name_index: lower });
        }
    }
    let gaps = Vec::from_iter(block.split(is_link));
    let [leading, .., trailing] = gaps[..] else { return Ok(Vec::new()) };
    let link_count = gaps.len() - 1;
    // The side is that of the block's end that has a name, preferably adjacent to the link.
    let rank_end = |rows: &[usize], adjacent: Option<&usize>| {
        let is_name = |index: &usize| roles[*index].is_name();
        (adjacent.is_some_and(is_name), rows.iter().any(is_name))
    };
    let leading_rank = rank_end(leading, leading.last());
    let trailing_rank @ (ends_with_name, _) = rank_end(trailing, trailing.first());
    let is_label = |pair: &NameLinkPair| roles[pair.name_index] == RowRole::Label;
    let are_names_above = leading_rank > trailing_rank
        || leading.iter().any(|&index| roles[index] == RowRole::Author)
        || !pairs_above.is_empty() && (link_count == 1 || pairs_above.iter().all(is_label));
    // Among rows such as `Ann: LINK`, a name below a link may be a student with no link.
    let has_named_entries = block.iter().any(|&index| roles[index] == RowRole::NamedEntries);
    if are_names_above {
        Ok(pairs_above)
    } else if ends_with_name && trailing_rank > leading_rank && !has_named_entries {
        let is_signature = link_count > 1 && pairs_below.len() == 1 && pairs_above.is_empty();
        Ok(if is_signature { Vec::new() } else { pairs_below })
    } else {
        pairs_above.first().map_or(Ok(Vec::new()), |pair| Err(pair.name_index))
    }
}
