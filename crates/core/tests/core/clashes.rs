//! Many new locks at once.

use std::sync::Arc;

use crate::*;

fn locks(first_id: u64, scopes: impl IntoIterator<Item = Scope>) -> Vec<Arc<Lock>> {
    (first_id..).zip(scopes).map(|(id, scope)| Lock::new(LockId(id), scope).into()).collect()
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_sweep_finds_a_clash_exactly_when_judging_each_pair_does(
        held in prop::collection::vec(scope(2), 0..3),
        new in prop::collection::vec(scope(3), 1..4),
    ) {
        let all = [held.as_slice(), &new].concat();
        let clash = |a: usize, b: usize| !evidence(Rules::Veglas, [all[a].clone()]).assess(&all[b]).verdict().is_clear();
        let expected = (held.len()..all.len()).any(|later| (0..later).any(|earlier| clash(earlier, later)));

        let new = locks(held.len() as u64 + 1, new);
        let found = evidence(Rules::Veglas, held).locks().first_clash(&new, &Work::default()).unwrap();
        prop_assert_eq!(found.is_some(), expected);
        if let Some(Clash { new, other, .. }) = found {
            prop_assert!(clash(new.0 as usize - 1, other.0 as usize - 1));
        }
    }
}

#[test]
fn secondary_locks_on_one_stretch_cost_the_same_each_however_many_they_are() {
    let steps = |count| {
        let types = vec![LockedType::new(TypeId(5), Mode::Secondary)];
        let scopes = vec![Scope { network: false, types, stretches: vec![on(1, 0, 900)] }; count];
        let (held, work) = (evidence(Rules::Veglas, scopes.clone()), Work::default());
        assert_eq!(held.locks().first_clash(&locks(1_000_000, scopes), &work), Ok(None));
        work.spent()
    };
    assert!(steps(30_000) <= 10 * steps(3000));
}
