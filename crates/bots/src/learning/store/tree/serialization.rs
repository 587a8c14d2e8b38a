//! Serializes a tree's splits as text. `docs/targeting.md` specifies the format.

use std::io;

use bitstream_io::{BigEndian, BitRead, BitReader, BitWrite, BitWriter};
use wavebreak_params::InputError;

use super::{MAX_DEPTH, MAX_LEAVES, Node, Split};
use crate::learning::NormalizedSegmenter;

const PREFIX: &str = "sds1:";

pub(super) fn serialize_tree(nodes: &[Node], axes: &[NormalizedSegmenter]) -> String {
    let encode_bits = || -> io::Result<Vec<u8>> {
        let mut bits = BitWriter::endian(Vec::new(), BigEndian);
        bits.write::<16, u16>(hash_axes(axes))?;
        let mut stack = vec![0];
        while let Some(node) = stack.pop() {
            let split = nodes[node as usize].split;
            bits.write_bit(split.is_some())?;
            if let Some((node_split, first_child)) = split {
                bits.write::<4, u8>(node_split.axis)?;
                bits.write::<16, u16>(node_split.threshold)?;
                stack.extend([first_child + 1, first_child]);
            }
        }
        bits.byte_align()?;
        Ok(bits.into_writer())
    };
    let mut bytes = encode_bits().expect("an axis fits in four bits");
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    format!("{PREFIX}{}", z85::encode(bytes))
}

pub(super) fn deserialize_tree(
    text: &str,
    axes: &[NormalizedSegmenter],
) -> Result<Vec<Node>, InputError> {
    const CORRUPTION_FIX: &str = "Use an unedited skeleton that the tree inspector saved.";
    let text: String = text.split_whitespace().collect();
    let Some(encoded) = text.strip_prefix(PREFIX) else {
        return Err(InputError::new_without_path(
            format!("a skeleton starts with \"{PREFIX}\"."),
            CORRUPTION_FIX,
        ));
    };
    let create_corruption_error =
        || InputError::new_without_path("the skeleton is corrupted or truncated.", CORRUPTION_FIX);
    // A final group that starts with # is the z85 library's padding, which `serialize_tree` never
    // writes.
    let has_valid_length = encoded.len() % 5 == 0 && encoded.bytes().nth_back(4) != Some(b'#');
    let bytes = has_valid_length
        .then(|| z85::decode(encoded).ok())
        .flatten()
        .ok_or_else(create_corruption_error)?;
    let mut bits = BitReader::endian(bytes.as_slice(), BigEndian);
    if bits.read::<16, u16>().map_err(|_| create_corruption_error())? != hash_axes(axes) {
        let fix = "Use the axes that the skeleton was built with, or leave the skeleton empty.";
        return Err(InputError::new_without_path("the skeleton was built with other axes.", fix));
    }
    decode_nodes(&mut bits, axes.len()).ok_or_else(create_corruption_error)
}

fn decode_nodes(bits: &mut impl BitRead, axis_count: usize) -> Option<Vec<Node>> {
    let (mut nodes, mut stack) = (vec![Node::LEAF], vec![(0, 0)]);
    while let Some((node, depth)) = stack.pop() {
        if bits.read_bit().ok()? {
            let node_split =
                Split { axis: bits.read::<4, u8>().ok()?, threshold: bits.read::<16, u16>().ok()? };
            let first_child = nodes.len() as u32;
            if usize::from(node_split.axis) >= axis_count
                || depth == MAX_DEPTH
                || first_child + 2 > 2 * MAX_LEAVES
            {
                return None;
            }
            nodes[node as usize].split = Some((node_split, first_child));
            nodes.extend([Node::LEAF; 2]);
            stack.extend([(first_child + 1, depth + 1), (first_child, depth + 1)]);
        }
    }
    Some(nodes)
}

/// Returns a hash of the kinds of `axes`, which detects a mismatched axis list.
fn hash_axes(axes: &[NormalizedSegmenter]) -> u16 {
    let kind_bytes = axes.iter().flat_map(|axis| axis.get_kind().bytes());
    kind_bytes.fold(0u16, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use wavebreak_engine::SeededRng;

    use super::*;
    use crate::testing::build_part;

    fn generate_random_tree(leaf_count: usize, rng: &mut SeededRng) -> Vec<Node> {
        let mut nodes = vec![Node::LEAF];
        while nodes.len() < 2 * leaf_count - 1 {
            let (node, first_child) =
                (rng.sample_index(nodes.len() as u32) as usize, nodes.len() as u32);
            if nodes[node].split.is_none() {
                let node_split = Split {
                    axis: rng.sample_index(16) as u8,
                    threshold: rng.sample_index(1 << 16) as u16,
                };
                nodes[node].split = Some((node_split, first_child));
                nodes.extend([Node::LEAF; 2]);
            }
        }
        nodes
    }

    fn list_splits(nodes: &[Node], node: u32) -> Vec<Option<Split>> {
        match nodes[node as usize].split {
            Some((node_split, first_child)) => [
                vec![Some(node_split)],
                list_splits(nodes, first_child),
                list_splits(nodes, first_child + 1),
            ]
            .concat(),
            None => vec![None],
        }
    }

    #[test]
    fn tree_with_1000_leaves_round_trips_in_3600_bytes() {
        let axes: Vec<NormalizedSegmenter> = build_part(json!(vec!["speed"; 16]));
        for leaf_count in [1, 2, 3, 1000] {
            let tree = generate_random_tree(leaf_count, &mut SeededRng::new(1, 0));
            let text = serialize_tree(&tree, &axes);
            assert!(text.len() <= 3600, "{}", text.len());
            assert_eq!(
                list_splits(&deserialize_tree(&text, &axes).unwrap(), 0),
                list_splits(&tree, 0)
            );
        }
    }

    #[test]
    fn invalid_input_is_rejected_without_panic() {
        let axes: Vec<NormalizedSegmenter> = build_part(json!(vec!["speed"; 16]));
        let mut rng = SeededRng::new(2, 0);
        let text = serialize_tree(&generate_random_tree(20, &mut rng), &axes);
        let get_error_cause = |text: &str, axes: &[NormalizedSegmenter]| {
            deserialize_tree(text, axes).err().unwrap().cause
        };
        assert!(get_error_cause(&text, &axes[1..]).contains("other axes"));
        assert!(get_error_cause("hello", &axes).contains("starts with"));
        for end in PREFIX.len()..text.len() {
            assert!(
                get_error_cause(&text[..end], &axes).contains("corrupted or truncated"),
                "{end}"
            );
        }
        for _ in 0..20_000 {
            let mut bytes = text.clone().into_bytes();
            bytes[rng.sample_index(text.len() as u32) as usize] = rng.sample_index(128) as u8;
            if let Ok(nodes) = deserialize_tree(&String::from_utf8(bytes).unwrap(), &axes) {
                assert_eq!(list_splits(&nodes, 0).len(), nodes.len());
            }
        }
    }
}
