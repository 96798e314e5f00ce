//! The index, held against a model that compares every pair.

use std::collections::{BTreeMap, BTreeSet};

use crate::*;

/// The rule table for two well-formed locks, written out the slow way.
fn model(wanted: &Scope, held: &Scope, rules: Rules) -> BTreeSet<(Stretch, Certainty)> {
    let clash = wanted.types.iter().any(|a| {
        held.types.iter().any(|b| {
            a.type_id == b.type_id && (a.mode == Ok(Mode::Normal) || b.mode == Ok(Mode::Normal))
        })
    });
    let mut found = BTreeSet::new();
    for a in &wanted.stretches {
        for b in held.stretches.iter().filter(|b| b.sequence == a.sequence) {
            let (from, to) = (a.from.max(b.from), a.to.min(b.to));
            if from > to || !(clash || wanted.network || held.network) {
                continue;
            }
            let touches = from == to && a.from != a.to && b.from != b.to;
            let certainty = match rules {
                Rules::Veglas if touches => continue,
                Rules::Nvdb if touches || !clash => Certainty::MayBlock,
                _ => Certainty::Blocks,
            };
            found.insert((Stretch { from, to, ..*a }, certainty));
        }
    }
    found
}

fn places(conflict: &Conflict, rules: Rules) -> BTreeSet<(Stretch, Certainty)> {
    conflict
        .overlaps
        .iter()
        .map(|overlap| (overlap.stretch, rules.outcome(overlap.reason).unwrap()))
        .collect()
}

/// Starts are of every size too, so that short stretches meet.
fn of_any_length() -> impl Strategy<Value = Stretch> {
    let steps = || (0..100_000_000_u32, 0..27).prop_map(|(steps, shift)| steps >> shift);
    (1..4_u64, steps(), steps())
        .prop_map(|(sequence, from, length)| on(sequence, from, (from + length).min(100_000_000)))
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_index_finds_what_comparing_every_pair_finds(
        first in prop::collection::vec(scope(20), 0..12),
        edits in prop::collection::vec((1..16u64, prop::option::weighted(0.6, scope(90)), scope(3)), 1..12),
        rules in prop::sample::select(&[Rules::Nvdb, Rules::Veglas]),
    ) {
        let mut held: BTreeMap<_, _> = (1..).map(LockId).zip(first.clone()).collect();
        let mut evidence = evidence(rules, first);
        for (id, scope, wanted) in edits {
            let id = LockId(id);
            if let Some(scope) = scope {
                evidence.amend_locks(vec![Lock::new(id, scope.clone()).into()], &[]);
                held.insert(id, scope);
            } else {
                prop_assert_eq!(evidence.locks().get(id).is_some(), held.remove(&id).is_some());
                evidence.amend_locks(Vec::new(), &[id]);
            }
            let expected = held.iter().map(|(id, held)| (*id, model(&wanted, held, rules)));
            let expected: Vec<_> = expected.filter(|(_, places)| !places.is_empty()).collect();
            let found: Vec<_> = evidence.assess(&wanted).report().conflicts.iter().map(|c| (c.lock_id, places(c, rules))).collect();
            prop_assert_eq!(found, expected);
        }
    }

    #[test]
    fn stretches_of_every_length_are_found_on_crowded_sequences(
        held in prop::collection::vec(of_any_length(), 0..300),
        wanted in prop::collection::vec(of_any_length(), 0..80),
    ) {
        let scope = |stretch: &Stretch| Scope { stretches: vec![*stretch], ..Scope::default() };
        let mut found = Vec::new();
        let evidence = evidence(Rules::Nvdb, held.iter().map(scope));
        evidence.locks().search(&wanted, |nth, lock, _, _| found.push((nth, lock.id.0 as usize - 1)));
        found.sort_unstable();
        let pairs = (0..wanted.len()).flat_map(|a| (0..held.len()).map(move |b| (a, b)));
        prop_assert_eq!(found, pairs.filter(|(a, b)| wanted[*a].meet(held[*b]).is_some()).collect::<Vec<_>>());
    }

    #[test]
    fn merged_stretches_meet_others_as_the_originals_did(
        stretches in prop::collection::vec(stretch(), 0..8),
        other in stretch(),
    ) {
        let overlaps = |stretches: &[Stretch]| {
            let contacts: Vec<_> = stretches.iter().filter_map(|s| s.meet(other)).map(|(_, contact)| contact).collect();
            (contacts.is_empty(), contacts.contains(&Contact::Overlap))
        };
        let mut merged = stretches.clone();
        merge_stretches(&mut merged);
        prop_assert_eq!(overlaps(&merged), overlaps(&stretches));
    }
}

#[test]
fn one_long_stretch_among_fifty_thousand_short_ones_is_found_with_its_neighbour() {
    let types = vec![LockedType::new(TypeId(1), Mode::Normal)];
    let scope = |stretch| Scope { network: false, types: types.clone(), stretches: vec![stretch] };
    let short = (0..50_000).map(|nth| scope(on(1, nth * 2000, nth * 2000 + 1000)));
    let mut evidence = evidence(Rules::Nvdb, short.chain([scope(on(1, 0, 100_000_000))]));
    let blockers = |evidence: &Evidence| -> Vec<_> {
        evidence
            .assess(&scope(on(1, 80_000_100, 80_000_200)))
            .report()
            .conflicts
            .iter()
            .map(|c| c.lock_id.0)
            .collect()
    };
    assert_eq!(blockers(&evidence), [40_001, 50_001]);
    evidence.amend_locks(Vec::new(), &[LockId(40_001)]);
    assert_eq!(blockers(&evidence), [50_001]);
}
