//! Rearranges a finished module so that it compresses better. What it does stays the same.

use std::{collections::HashMap, env, fs, path::Path};

use anyhow::Result;
use walrus::{Module, ModuleConfig};
use wasmparser::{Parser, Payload};

// These are what compressed the panel best. Values near them are within half a kilobyte.

/// Two functions are alike as far as they share runs of this many bytes.
const RUN: usize = 5;
/// A run that this many functions have says nothing about them.
const COMMON: usize = 1000;
/// A run weighs less the more functions have it, by this power.
const RARITY: f32 = 0.3;
/// A long function shares more by chance, which this power of its length makes up for.
const LENGTH: f32 = 0.75;
/// How much a function counts for each place that it lies further back.
const FADE: f32 = 0.7;

/// Rewrites both files, which only work together.
pub fn shrink(wasm: &Path, bindings: &Path) -> Result<()> {
    let mut module = Module::from_file(wasm)?;
    super::traps::in_place_of_panics(&mut module);
    let bytes = module.emit_wasm();
    let places = places_by_likeness(&bodies(&bytes)?);
    let mut module = ModuleConfig::new()
        .generate_producers_section(false)
        .generate_name_section(env::var_os("VEGLAS_SYMBOLS").is_some())
        .function_order(move |module, functions| {
            let ids = module.funcs.iter_local().map(|(id, _)| id);
            let places: HashMap<_, _> = ids.zip(&places).collect();
            functions.sort_by_key(|function| places.get(&function.id()));
        })
        .parse(&bytes)?;
    let script = shorten_imports(&mut module, fs::read_to_string(bindings)?);
    fs::write(bindings, without_layout(&script))?;
    module.emit_wasm_file(wasm)
}

fn bodies(wasm: &[u8]) -> Result<Vec<&[u8]>> {
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        if let Payload::CodeSectionEntry(body) = payload? {
            bodies.push(body.as_bytes());
        }
    }
    Ok(bodies)
}

/// A place for each body, such that the next is always the one most like the last few. A
/// compressor spends fewer bits on a repeat the nearer it is.
fn places_by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let sharers = sharers(bodies);
    let mut runs_of = vec![Vec::new(); bodies.len()];
    for sharers in &sharers {
        sharers.iter().for_each(|&body| runs_of[body].push(sharers));
    }
    let scale: Vec<_> = bodies.iter().map(|body| (body.len() as f32).powf(-LENGTH)).collect();

    let mut places = vec![0; bodies.len()];
    let mut likeness = vec![0_f32; bodies.len()];
    let mut left: Vec<_> = (0..bodies.len()).collect();
    for place in 0..bodies.len() {
        let best = (0..left.len()).min_by(|&a, &b| likeness[left[b]].total_cmp(&likeness[left[a]]));
        let next = left.remove(best.unwrap_or_default());
        places[next] = place;
        left.iter().for_each(|&body| likeness[body] *= FADE);
        for sharers in &runs_of[next] {
            let weight = (sharers.len() as f32).powf(-RARITY);
            sharers.iter().for_each(|&body| likeness[body] += weight * scale[body]);
        }
    }
    places
}

/// For each run that tells something, the bodies that have it.
fn sharers(bodies: &[&[u8]]) -> Vec<Vec<usize>> {
    let mut by_run: HashMap<_, Vec<_>> = HashMap::new();
    for (nth, body) in bodies.iter().enumerate() {
        for run in body.windows(RUN) {
            let sharers = by_run.entry(run).or_default();
            if sharers.last() != Some(&nth) {
                sharers.push(nth);
            }
        }
    }
    let mut sharers: Vec<_> =
        by_run.into_values().filter(|sharers| (2..COMMON).contains(&sharers.len())).collect();
    // A sum of floats depends on its order, and a build must give the same bytes each time.
    sharers.sort_unstable();
    sharers
}

/// An import's name holds a hash, which doesn't compress, and stands in both files. One that the
/// script doesn't define in the expected way keeps its name.
fn shorten_imports(module: &mut Module, mut script: String) -> String {
    for (nth, import) in module.imports.iter_mut().enumerate() {
        let member = format!(" {}: ", import.name);
        if script.matches(&member).count() == 1 {
            import.name = format!("_{nth}");
            script = script.replace(&member, &format!(" {}: ", import.name));
        }
    }
    script
}

/// Drops indentation and comments that stand alone. No text in the script may span lines.
pub(crate) fn without_layout(script: &str) -> String {
    let is_code = |line: &&str| {
        !line.is_empty() && !["//", "/**", "*"].iter().any(|start| line.starts_with(start))
    };
    script.lines().map(str::trim).filter(is_code).flat_map(|line| [line, "\n"]).collect()
}
