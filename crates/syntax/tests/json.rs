//! The cursor takes as JSON just what another parser does.
#![cfg(test)]

use proptest::{prelude::*, test_runner::RngSeed};
use veglas_syntax::{Cursor, names::Key};

const TOKENS: &[&str] = &[
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    " ",
    "\n",
    r#""a""#,
    r#""a":"#,
    r#""\u00e5\n""#,
    r#""\x""#,
    "\"\t\"",
    "\"",
    "0",
    "-",
    "12",
    ".5",
    "e2",
    "null",
    "nul",
    "true",
    "x",
];

fn read(cursor: &mut Cursor) -> veglas_syntax::error::Result<()> {
    cursor.each(|cursor| match cursor.is_array() {
        true => read(cursor),
        false => cursor.every_member(
            |cursor, is_text| if is_text { cursor.text().map(drop) } else { read(cursor) },
        ),
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn well_formed_means_the_same(at in 0..40_usize, cut in 0..3_usize, put in prop::collection::vec(prop::sample::select(TOKENS), 0..3)) {
        let mut text = r#"{"a":[1,null,{"b":"c"},[]],"d":{},"e":-0.5e1}"#.to_owned();
        text.replace_range(at + 1..at + 1 + cut, &put.concat());
        let expected = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
        for walk in [read, |cursor: &mut Cursor| cursor.skip()] {
            let mut cursor = Cursor::new(&text, 0).unwrap();
            prop_assert_eq!(walk(&mut cursor).and_then(|()| cursor.finish()).is_ok(), expected, "{}", text);
        }
    }
}

#[test]
fn a_name_is_known_however_it_is_spelt() {
    for name in ["låsId", r"l\u00e5sId", "LÅSID", "laasId", "lasid", " låsId ", "la\u{30a}sId"] {
        let (text, mut keys) = (format!(r#"{{"{name}": 1, "lås_id": 2, "": 3}}"#), Vec::new());
        Cursor::new(&text, 0)
            .unwrap()
            .members(|cursor, key| cursor.skip().map(|()| keys.push(key)))
            .unwrap();
        assert_eq!(keys, [Key::LaasId, Key::Other, Key::Other], "{name}");
    }
}
