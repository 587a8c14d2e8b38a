//! Replaces each small `memory.copy` of constant length with a call to a function that copies by
//! vector loads and stores.
//!
//! Rust moves structs with `memory.copy`, which browsers implement as a call into their runtime.
//! That call costs more than copying a few hundred bytes.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use walrus::ir::{self, Instr, InstrSeq, LoadKind, MemArg, StoreKind, Value, VisitorMut};
use walrus::{FunctionBuilder, FunctionId, MemoryId, Module, ValType};

const VECTOR_BYTES: i32 = 16;
const LENGTH_RANGE: RangeInclusive<i32> = VECTOR_BYTES..=256;

/// Adds a copy function for each length in `LENGTH_RANGE`. wasm-opt removes the unused ones.
pub fn replace_small_copies(module: &mut Module) -> anyhow::Result<()> {
    let memory = module.get_memory_id()?;
    let functions = LENGTH_RANGE.map(|length| (length, add_copy_function(module, memory, length)));
    let mut replacer = CopyReplacer { functions_by_length: functions.collect() };
    for (_, function) in module.funcs.iter_local_mut() {
        ir::dfs_pre_order_mut(&mut replacer, function, function.entry_block());
    }
    Ok(())
}

/// Returns the offsets of vectors that cover `length` bytes. The last two may overlap.
fn list_vector_offsets(length: i32) -> Vec<i32> {
    let starts = (0..length).step_by(VECTOR_BYTES as usize);
    starts.map(|offset| offset.min(length - VECTOR_BYTES)).collect()
}

/// Adds a function `(destination, source)`. All of its loads precede its stores, so the two ranges
/// may overlap, as in `memory.copy`.
fn add_copy_function(module: &mut Module, memory: MemoryId, length: i32) -> FunctionId {
    let [destination, source] = [(); 2].map(|()| module.locals.add(ValType::I32));
    let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32; 2], &[]);
    builder.name(format!("copy_{length}_bytes"));
    let mut body = builder.func_body();
    let arguments: Vec<_> = (list_vector_offsets(length).into_iter())
        .map(|offset| MemArg { align: 1, offset: offset as u64 })
        .collect();
    for &argument in &arguments {
        body.local_get(destination).local_get(source).load(memory, LoadKind::V128, argument);
    }
    for &argument in arguments.iter().rev() {
        body.store(memory, StoreKind::V128, argument);
    }
    builder.finish(vec![destination, source], &mut module.funcs)
}

struct CopyReplacer {
    functions_by_length: BTreeMap<i32, FunctionId>,
}

impl VisitorMut for CopyReplacer {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        // Removes a `memory.copy` whose last operand is a constant, which becomes the call.
        sequence.instrs.dedup_by(|(instruction, _), (previous, _)| {
            if let Instr::MemoryCopy(_) = instruction
                && let Instr::Const(ir::Const { value: Value::I32(length) }) = previous
                && let Some(&func) = self.functions_by_length.get(length)
            {
                *previous = ir::Call { func }.into();
                return true;
            }
            false
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vectors_cover_exactly_the_copied_bytes() {
        for length in LENGTH_RANGE {
            let offsets = list_vector_offsets(length).into_iter();
            let mut covered = Vec::from_iter(offsets.flat_map(|start| start..start + VECTOR_BYTES));
            covered.sort_unstable();
            covered.dedup();
            assert_eq!(covered, Vec::from_iter(0..length));
        }
    }

    #[test]
    fn only_constant_lengths_in_range_become_calls() {
        for (length, expected) in [(15, None), (120, Some("copy_120_bytes")), (257, None)] {
            let mut module = Module::default();
            let memory = module.memories.add_local(false, false, 1, None, None);
            let mut builder = FunctionBuilder::new(&mut module.types, &[], &[]);
            let mut body = builder.func_body();
            body.i32_const(0).i32_const(512).i32_const(length).memory_copy(memory, memory);
            let function_id = builder.finish(vec![], &mut module.funcs);

            replace_small_copies(&mut module).unwrap();

            let function = module.funcs.get(function_id).kind.unwrap_local();
            let callee = match function.block(function.entry_block()).last() {
                Some((Instr::Call(call), _)) => module.funcs.get(call.func).name.as_deref(),
                _ => None,
            };
            assert_eq!(callee, expected, "length {length}");
            Module::from_buffer(&module.emit_wasm()).expect("the module is valid");
        }
    }
}
