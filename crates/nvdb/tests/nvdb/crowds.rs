//! Shapes in which everything meets everything. Work is counted in steps, and not in seconds.

use fastrand::Rng;

use crate::*;

/// What listing may take before it gives way to a survey, in a report of a few stretches.
const LISTING_STEPS: u64 = 2_100_000;

fn wide_lock(id: Value, types: usize, mode: &str, places: &[(f64, f64)]) -> Value {
    let types: Vec<_> = (1..=types).map(|id| json!({"typeId": id, "låstype": mode})).collect();
    let places: Vec<_> =
        places.iter().map(|it| json!({"id": 1, "fra": it.0, "til": it.1})).collect();
    let members = json!({"vegobjekttyper": types, "lokasjon": {"veglenkesekvens": places}});
    but(lock(id, 1, mode, 0.0, 0.0), members)
}

/// Stretches that all cover the middle of the link sequence.
fn piled(random: &mut Rng, count: usize) -> Vec<(f64, f64)> {
    (0..count).map(|_| (random.f64() * 0.4, 0.6 + random.f64() * 0.4)).collect()
}

fn apart(count: usize) -> Vec<(f64, f64)> {
    let at = |nth: f64| nth / count as f64;
    (0..count).map(|nth| (at(nth as f64), at(nth as f64 + 0.5))).collect()
}

fn registering(places: &[(f64, f64)]) -> Value {
    let object = |(nth, it): (usize, &(f64, f64))| json!({"typeId": 5, "tempId": nth.to_string(), "stedfesting": line(it.0, it.1)});
    json!({"registrer": {"vegobjekter": places.iter().enumerate().map(object).collect::<Vec<_>>()}})
}

fn one_lock_each(places: &[(f64, f64)]) -> Value {
    (1..).zip(places).map(|(id, it)| lock(id, 5, "SEKUNDÆR", it.0, it.1)).collect()
}

/// Object 1 is the parent of 2, and so on. Each is closed, on the day that `day` gives it.
fn chain(length: u64, day: impl Fn(u64) -> String) -> (Value, Value) {
    let link = |id| {
        let children = if id < length { json!({"5": [id + 1]}) } else { json!({}) };
        but(stored(id, 1, 5, if id < length { 0.1 } else { 0.9 }), json!({"barn": children}))
    };
    let closing = |id| json!({"typeId": 5, "nvdbId": id, "versjon": 1, "kaskadelukking": "JA", "lukkedato": day(id)});
    let closings: Value = (1..=length).map(closing).collect();
    ((1..=length).map(link).collect(), json!({"lukk": {"vegobjekter": closings}}))
}

/// Evidence, a proposal, and how many locks block it.
type Shape = (Vec<Value>, Value, usize);

fn shapes(random: &mut Rng, size: usize) -> Vec<Shape> {
    let wide = |id, mode, places: &[_]| wide_lock(id, 400, mode, places);
    let (pile, gaps) = (piled(random, size), apart(size));
    let (links, closings) = chain(size as u64, |_| "2026-03-02".into());
    vec![
        (vec![json!([wide(json!(1), "NORMAL", &pile)])], wide(json!(null), "NORMAL", &pile), 1),
        (vec![json!([wide(json!(1), "SEKUNDÆR", &pile)])], wide(json!(null), "SEKUNDÆR", &pile), 0),
        (vec![json!([wide(json!(1), "NORMAL", &gaps)])], registering(&pile), 1),
        (vec![one_lock_each(&pile)], registering(&piled(random, size)), size),
        (vec![one_lock_each(&pile)], registering(&gaps), size),
        (
            vec![one_lock_each(&apart(size)[size * 2 / 5..size * 3 / 5])],
            registering(&pile),
            size / 5,
        ),
        (vec![links.clone(), json!([lock(1, 5, "NORMAL", 0.8, 1.0)])], closings.clone(), 1),
        (vec![links, one_lock_each(&vec![(0.0, 1.0); size])], closings, size),
    ]
}

#[test]
fn work_and_reports_follow_the_input_and_name_every_blocking_lock() {
    let mut random = Rng::with_seed(13);
    for (size, rules) in [(300, Rules::Nvdb), (1000, Rules::Veglas), (5000, Rules::Nvdb)] {
        for (nth, (files, proposal, blocking)) in shapes(&mut random, size).into_iter().enumerate()
        {
            let empty = World(Evidence::new(rules));
            let assessment = files.into_iter().fold(empty, World::with).assess(&proposal);
            let (report, case) = (assessment.report(), format!("shape {nth} of size {size}"));
            assert_eq!(report.count(Certainty::Blocks), blocking, "{case}");
            assert!(!report.has_gap(GapReason::TooMuchWork), "{case}");
            let steps = assessment.steps();
            assert!(steps < LISTING_STEPS + 2000 * size as u64, "{case}: {steps} steps");
            let overlaps = report.conflicts.iter().flat_map(|conflict| &conflict.overlaps);
            let shown: usize = overlaps.map(|overlap| overlap.objects.len().max(1)).sum();
            assert!(shown < 60_000 + 12 * size, "{case}: {shown} findings");
        }
    }
}

#[test]
fn a_report_says_how_much_it_omits_and_still_splits_rightly() {
    let mut places = vec![(0.5, 0.6); 3000];
    let world = world().with(one_lock_each(&places));
    places.extend([(0.1, 0.2); 7]);
    let assessment = world.assess(&registering(&places));
    for conflict in &assessment.report().conflicts {
        assert_eq!(conflict.objects().len() as u64 + conflict.omitted, 3000);
    }
    assert!(!assessment.report().has_all_overlaps());
    assert_eq!(assessment.split(None).unwrap().now()[0].objects, Vec::from_iter(3000..3007));
}

#[test]
fn a_long_chain_waits_whole_for_a_lock_on_its_last_link() {
    let (links, closings) = chain(40, |_| "2026-03-02".into());
    let world = world().with(links).with(json!([lock(1, 5, "NORMAL", 0.8, 1.0)]));
    let assessment = world.assess(&closings);
    assert_eq!(assessment.split(None).unwrap().objects_now(), 0);
    let from_the_top = &assessment.report().conflicts[0].overlaps[0].chains[0];
    assert_eq!((from_the_top.omitted, from_the_top.steps.len()), (31, 8));
}

#[test]
fn past_the_budget_nothing_is_clear() {
    let (links, closings) = chain(2000, |id| format!("{}-01-01", 2030 + id));
    let assessment = world().with(links).assess(&closings);
    assert!(assessment.report().has_gap(GapReason::TooMuchWork));
    assert!(assessment.steps() < Work::BUDGET + Work::BUDGET / 100);
    assert_eq!(assessment.split(None).unwrap().objects_now(), 0);
}

#[test]
fn a_type_with_hundreds_of_parents_costs_no_more_to_trace() {
    let parents: Vec<_> = (1000..1300).map(|id| json!({"type": {"id": id}})).collect();
    let location = json!({"egenskapstype": "Stedfesting"});
    let catalogue =
        json!([{"id": 5, "relasjonstyper": {"foreldre": parents}, "stedfesting": location}]);
    let set = registering(&apart(1000));
    let [plain, rich] = [world(), world().with(catalogue)].map(|world| world.assess(&set));
    assert_eq!(plain.steps(), rich.steps());
    assert_eq!(rich.pre_lock().unwrap().types.len(), 301);
    assert_eq!(rich.footprint().as_locks(301_000).map(|locks| locks.len()), Some(301));
    assert_eq!(rich.footprint().as_locks(300_999), None);
}
