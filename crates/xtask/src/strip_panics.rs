//! Replaces each panic in a wasm module with a trap.
//!
//! A panic in wasm prints nothing and traps anyway, so the code that formats its message and the
//! data that holds its source location are removed.

use anyhow::{Result, ensure};
use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, FunctionKind, Module};

/// Substrings of the names of the standard library's functions that only panic.
const PANIC_NAME_PATTERNS: [&str; 7] = [
    "panicking",
    "unwrap_failed",
    "expect_failed",
    "slice_index_fail",
    "slice_error_fail",
    "len_mismatch_fail",
    "panic_on_ord_violation",
];

pub fn strip_panics(module: &mut Module) -> Result<()> {
    let mut stripped_count = 0;
    for function in module.funcs.iter_mut() {
        let name = function.name.as_deref().unwrap_or_default();
        let is_panic = name.starts_with("core")
            && PANIC_NAME_PATTERNS.iter().any(|pattern| name.contains(pattern));
        if let FunctionKind::Local(local) = &mut function.kind
            && is_panic
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
            stripped_count += 1;
        }
    }
    ensure!(stripped_count > 0, "the module has no function that matches PANIC_NAME_PATTERNS");
    for segment_id in Vec::from_iter(module.data.iter().map(|segment| segment.id())) {
        let segment = module.data.get_mut(segment_id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = segment.kind
        {
            erase_panic_locations(&mut segment.value, address as usize);
        }
    }
    Ok(())
}

/// Zeroes each `core::panic::Location` in `data`, and its file name. `data` is loaded at
/// `base_address`. A location is four 32-bit words: the name's address and length, a line and a column.
fn erase_panic_locations(data: &mut [u8], base_address: usize) {
    let words = Vec::from_iter(data.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
    let mut ranges = Vec::new();
    for (index, &[address, length, _, _]) in words.array_windows().enumerate() {
        let Some(start) = (address as usize).checked_sub(base_address) else { continue };
        let name_range = start..start + length as usize + 1;
        let is_file_name = data.get(name_range.clone()).is_some_and(|name| {
            name.strip_suffix(b".rs\0").is_some_and(|stem| !stem.iter().any(u8::is_ascii_control))
        });
        if is_file_name {
            ranges.extend([name_range, 4 * index..4 * (index + 4)]);
        }
    }
    for range in ranges {
        data[range].fill(0);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_locations_and_their_file_names_are_erased() {
        let encode_words = |words: [u32; 4]| words.map(u32::to_le_bytes).concat();
        let [location, string_slices] = [[1024, 7, 12, 5], [1032, 4, 1034, 2]].map(encode_words);
        let mut data = [b"main.rs\0text", &location[..], &string_slices[..]].concat();
        super::erase_panic_locations(&mut data, 1024);
        assert_eq!(data, [&[0; 8][..], b"text", &[0; 16], &string_slices].concat());
    }
}
