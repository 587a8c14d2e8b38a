//! Builds the script interpreter: QuickJS, from the npm package `quickjs-wasi`, instrumented with a
//! fuel counter.
//!
//! QuickJS can be interrupted only between calls and jumps, and counts a built-in such as `sort` as
//! one step regardless of its duration. Every loop of the wasm therefore decrements the exported
//! global `steps`, and traps when it is negative. The count is the same in every browser.

use std::path::Path;

use anyhow::{Context, Result};
use walrus::ir::{self, BinaryOp, Instr, InstrSeq, InstrSeqId, Value, Visitor};
use walrus::{ConstExpr, GlobalId, InstrSeqBuilder, LocalFunction, LocalId, Module, ValType};

/// The exports that `www/src/runtime/script/interpreter.ts` uses.
const USED_EXPORTS: &str = "memory __stack_pointer _initialize wasm_malloc wasm_free qjs_init2 \
    qjs_set_memory_limit qjs_set_max_stack_size qjs_set_interrupt_handler qjs_eval qjs_call \
    qjs_is_exception qjs_get_exception qjs_free_value qjs_get_prop_string qjs_get_string \
    qjs_free_cstring qjs_get_array_buffer qjs_get_undefined";
/// A page is 64 kB. QuickJS reaches its own limit first, unless its heap is badly fragmented.
const MAX_MEMORY_PAGES: u64 = 400;
/// Copying or filling 2⁴ bytes is one step.
const BYTES_PER_STEP_LOG2: i32 = 4;

pub fn add_fuel_counter(input: &Path, output: &Path) -> Result<()> {
    let mut module = Module::from_file(input)?;
    let is_used = |name: &str| USED_EXPORTS.split_whitespace().any(|used| used == name);
    let unused: Vec<_> = module
        .exports
        .iter()
        .filter(|export| !is_used(&export.name))
        .map(|export| export.id())
        .collect();
    unused.into_iter().for_each(|export| module.exports.delete(export));
    walrus::passes::gc::run(&mut module);
    module.memories.iter_mut().next().context("the QuickJS module has no memory")?.maximum =
        Some(MAX_MEMORY_PAGES);

    let fuel_global =
        module.globals.add_local(ValType::I32, true, false, ConstExpr::Value(Value::I32(0)));
    module.exports.add("steps", fuel_global);
    for (_, function) in module.funcs.iter_local_mut() {
        instrument_function(function, fuel_global, module.locals.add(ValType::I32));
    }
    module.emit_wasm_file(output)
}

#[derive(Default)]
struct InstrumentationSites {
    loops: Vec<InstrSeqId>,
    /// Each `memory.copy` or `memory.fill`: its instruction sequence, and its index in that
    /// sequence.
    bulk_operations: Vec<(InstrSeqId, usize)>,
}

impl Visitor<'_> for InstrumentationSites {
    fn start_instr_seq(&mut self, sequence: &InstrSeq) {
        for (index, (instruction, _)) in sequence.instrs.iter().enumerate() {
            match instruction {
                Instr::Loop(body) => self.loops.push(body.seq),
                Instr::MemoryCopy(_) | Instr::MemoryFill(_) => {
                    self.bulk_operations.push((sequence.id(), index))
                }
                _ => {}
            }
        }
    }
}

fn instrument_function(function: &mut LocalFunction, fuel_global: GlobalId, length_local: LocalId) {
    let mut sites = InstrumentationSites::default();
    ir::dfs_in_order(&mut sites, function, function.entry_block());
    let mut insert_instructions =
        |sequence, index, emit_instructions: &dyn Fn(&mut InstrSeqBuilder)| {
            let mut sequence = function.builder_mut().instr_seq(sequence);
            let following_instructions = sequence.instrs_mut().split_off(index);
            emit_instructions(&mut sequence);
            sequence.instrs_mut().extend(following_instructions);
        };
    // Reverse order keeps the earlier indices valid. The length operand is on top of the stack.
    for (sequence, index) in sites.bulk_operations.into_iter().rev() {
        insert_instructions(sequence, index, &|code| {
            code.local_tee(length_local)
                .global_get(fuel_global)
                .local_get(length_local)
                .i32_const(BYTES_PER_STEP_LOG2);
            code.binop(BinaryOp::I32ShrU).binop(BinaryOp::I32Sub).global_set(fuel_global);
        });
    }
    for sequence in sites.loops {
        insert_instructions(sequence, 0, &|code| {
            code.global_get(fuel_global)
                .i32_const(1)
                .binop(BinaryOp::I32Sub)
                .global_set(fuel_global);
            code.global_get(fuel_global).i32_const(0).binop(BinaryOp::I32LtS);
            code.if_else(None, |trap| _ = trap.unreachable(), |_| {});
        });
    }
}
