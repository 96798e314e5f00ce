//! Files that others made, which are not in this repository. `VEGLAS_SAMPLES` names their folder.

use crate::*;

pub const KNOWN: &str = "--objects composed/objects.json --catalogue composed/catalogue.json";

pub fn samples() -> String {
    std::env::var("VEGLAS_SAMPLES").unwrap()
}

#[test]
#[ignore = "needs VEGLAS_SAMPLES"]
fn the_samples_get_their_known_answers() {
    let (whole, closures) = ("real/change-set-1218.json", "real/closures-565.json");
    for (arguments, expected) in [
        (whole.to_owned(), json!(["blocked", [501], [502, 504, 505], 622])),
        (format!("{KNOWN} {whole}"), json!(["blocked", [501, 502, 503], [505], 1218])),
        (
            format!("{KNOWN} --rules veglas {whole}"),
            json!(["blocked", [501, 502, 503, 505], [], 1218]),
        ),
        (closures.to_owned(), json!(["uncertain", [], [], 0])),
        (format!("{KNOWN} {closures}"), json!(["blocked", [501, 502, 503], [505], 565])),
        ("composed/proposed-lock.xml".to_owned(), json!(["blocked", [501], [], 0])),
    ] {
        for locks in ["composed/locks.xml", "composed/locks.json"] {
            let report =
                &veglas(samples(), &format!("check --format json --locks {locks} {arguments}"))
                    .reports()[0];
            let conflicts = report["conflicts"].as_array().unwrap();
            let ids = |certainty| {
                conflicts
                    .iter()
                    .filter(|c| c["certainty"] == certainty)
                    .map(|c| &c["lockId"])
                    .collect::<Vec<_>>()
            };
            let found = json!([
                report["verdict"],
                ids("blocks"),
                ids("may-block"),
                report["coverage"]["located"]
            ]);
            assert_eq!(found, expected, "{arguments}");
        }
    }
}

#[test]
#[ignore = "needs VEGLAS_SAMPLES"]
fn one_page_of_a_longer_list_clears_nothing_and_version_2_is_refused() {
    let check =
        |file| veglas(samples(), &format!("check --locks documented/lock-list-page.xml {file}"));
    assert_eq!(check("documented/change-set.xml").code, 3);
    assert!(check("real/version-2-change-set.xml").err.contains("version 2"));
}

#[test]
#[ignore = "needs VEGLAS_SAMPLES"]
fn the_real_set_splits_without_loss_and_keeps_a_manholes_two_parents_together() {
    let (out, source) =
        (tempfile::tempdir().unwrap(), format!("--locks composed/locks.xml {KNOWN}"));
    veglas(
        samples(),
        &format!("split {source} --out {} real/change-set-1218.json", out.path().display()),
    );
    assert_eq!(
        veglas(samples(), &format!("check {source} {}", out.path().join("now-1.json").display()))
            .code,
        0
    );

    let objects = |path: &Path| -> Vec<String> {
        let set: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        set.as_object()
            .unwrap()
            .values()
            .filter_map(|member| member["vegobjekter"].as_array())
            .flatten()
            .map(Value::to_string)
            .collect()
    };
    let parts: Vec<_> =
        std::fs::read_dir(&out).unwrap().map(|part| objects(&part.unwrap().path())).collect();
    let part_with = |text: &str| {
        parts.iter().position(|part| part.iter().any(|object| object.contains(text))).unwrap()
    };
    assert_eq!(part_with(r#""nvdbId":914312037"#), part_with(r#"{"verdi":914312036}"#));

    let (mut together, mut whole) =
        (parts.concat(), objects(&Path::new(&samples()).join("real/change-set-1218.json")));
    together.sort();
    whole.sort();
    assert!(together == whole);
}

#[test]
#[ignore = "needs VEGLAS_SAMPLES"]
fn the_half_that_was_rejected_in_2024_is_rejected_and_works_after_the_other() {
    let whole = std::fs::read(Path::new(&samples()).join("real/change-set-1218.json")).unwrap();
    let mut rest: Value = serde_json::from_slice(&whole).unwrap();
    rest["lukk"].take();
    let folder = folder(&[("rest.json", rest), ("none.json", json!([]))]);
    let [rest, none] =
        ["rest.json", "none.json"].map(|it| folder.path().join(it).display().to_string());
    let arguments =
        format!("check --format json --locks {none} {KNOWN} real/closures-565.json {rest}");
    let [closures, rest] = &veglas(samples(), &arguments).reports()[..] else { panic!() };
    assert_eq!(closures["verdict"], "clear");
    assert_eq!(rest["rejections"][0]["related"], json!(["914312036", "914312037"]));
    assert_eq!(rest["after"], json!([{"with": "real/closures-565.json", "objects": [914312036]}]));
}
