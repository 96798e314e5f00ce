//! Turns each panic into a bare trap. A release has no hook to show a panic's message, so building
//! one only weighs on the download.

use std::collections::HashSet;

use walrus::{
    ConstExpr, Data, DataKind, FunctionId, Module,
    ir::{Instr, InstrSeq, Unreachable, Value, VisitorMut, dfs_pre_order_mut},
    passes::gc,
};

/// The standard library's ways to panic. None of them returns.
const PANICS: [&str; 11] = [
    "::panicking::panic",
    "::panicking::assert_failed",
    "::slice_error_fail",
    "::slice_index_fail",
    "::len_mismatch_fail",
    "::unwrap_failed",
    "::expect_failed",
    "::cell::panic_already",
    "::raw_vec::handle_error",
    "::raw_vec::capacity_overflow",
    "::alloc::handle_alloc_error",
];

struct Traps(HashSet<FunctionId>);

impl VisitorMut for Traps {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        let panics =
            |instr: &Instr| matches!(instr, Instr::Call(call) if self.0.contains(&call.func));
        let Some(at) = block.instrs.iter().position(|(instr, _)| panics(instr)) else { return };
        // What only prepares the message goes too.
        let prepares = |instr: &Instr| {
            use Instr::*;
            matches!(
                instr,
                Const(_)
                    | LocalGet(_)
                    | LocalSet(_)
                    | LocalTee(_)
                    | Unop(_)
                    | Binop(_)
                    | Load(_)
                    | Store(_)
            )
        };
        let kept = block.instrs[..at].iter().rposition(|(instr, _)| !prepares(instr));
        block.instrs.truncate(kept.map_or(0, |last| last + 1));
        block.instrs.push((Unreachable {}.into(), Default::default()));
    }
}

/// The module must still have its function names.
pub fn in_place_of_panics(module: &mut Module) {
    let is_panic = |name: &str| PANICS.iter().any(|panic| name.contains(panic));
    let panics = module.funcs.iter().filter(|it| {
        it.name.as_deref().is_some_and(is_panic) && module.types.results(it.ty()).is_empty()
    });
    let mut traps = Traps(panics.map(|it| it.id()).collect());
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut traps, function, function.entry_block());
    }
    gc::run(module);
    for id in module.data.iter().map(Data::id).collect::<Vec<_>>() {
        let data = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = data.kind {
            blank_locations(&mut data.value, base as usize);
        }
    }
}

/// A panic's location is four words: where its file's name is, the name's length, line and column.
/// Blanking the names also keeps the paths of this machine out of the download.
fn blank_locations(data: &mut [u8], base: usize) {
    let word =
        |at: usize| data[at..at + 4].iter().rfold(0, |sum, byte| sum << 8 | usize::from(*byte));
    let location = |at: usize| {
        let start = word(at).checked_sub(base)?;
        let name = start..start + word(at + 4);
        data.get(start..=name.end)?.ends_with(b".rs\0").then_some([at..at + 16, name])
    };
    let spans: Vec<_> =
        (0..data.len().saturating_sub(15)).step_by(4).filter_map(location).flatten().collect();
    spans.into_iter().for_each(|span| data[span].fill(0));
}
