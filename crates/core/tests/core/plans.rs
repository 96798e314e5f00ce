//! Trimming and cutting locks.

use crate::*;

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_trimmed_lock_is_clear_and_keeps_what_was_free(
        held in prop::collection::vec(scope(3), 0..5),
        wanted in scope(4),
        rules in prop::sample::select(&[Rules::Nvdb, Rules::Veglas]),
    ) {
        let evidence = evidence(rules, held);
        let is_clear = |stretch| evidence.assess(&Scope { stretches: vec![stretch], ..wanted.clone() }).verdict().is_clear();
        let kept = evidence.assess(&wanted).free().map(|free| free.scope().stretches.clone()).unwrap_or_default();
        for stretch in &kept {
            prop_assert!(is_clear(*stretch), "{stretch} is not clear");
            prop_assert!(wanted.stretches.iter().any(|asked| asked.contains(*stretch)));
        }
        // Anything free, short of a step's margin, is still there.
        for probe in [on(1, 100, 200), on(2, 5000, 6000), on(1, 60_000_000, 70_000_000)] {
            let was_asked_for = wanted.stretches.iter().any(|asked| asked.contains(probe));
            prop_assert_eq!(kept.iter().any(|free| free.contains(probe)), was_asked_for && is_clear(probe));
        }
    }
}

#[test]
fn a_wide_lock_is_cut_between_link_sequences() {
    let stretches =
        (0..2000).flat_map(|sequence| [on(sequence, 0, 1), on(sequence, 5, 6)]).collect();
    let locks = Scope { network: true, types: Vec::new(), stretches }.within_limit();
    assert_eq!(
        locks.iter().map(|lock| (lock.sequences().len(), lock.stretches.len())).collect::<Vec<_>>(),
        [(999, 1998), (999, 1998), (2, 4)]
    );
}
