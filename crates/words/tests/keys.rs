//! The Fluent files and the code agree: no key or variable is missing, and none is unused.
#![cfg(test)]

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use proc_macro2::{TokenStream, TokenTree};
use veglas_core::{GapReason, RejectionReason};
use veglas_words::Lang;

type Names = BTreeSet<String>;

#[derive(Default)]
struct Message {
    variables: Names,
    references: Names,
}

impl Message {
    fn add_pattern(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::Placeable { expression: Expression::Inline(inline) } => {
                    self.add(inline)
                }
                PatternElement::Placeable {
                    expression: Expression::Select { selector, variants },
                } => {
                    self.add(selector);
                    variants.iter().for_each(|variant| self.add_pattern(&variant.value));
                }
                PatternElement::TextElement { .. } => {}
            }
        }
    }

    fn add(&mut self, inline: &InlineExpression<&str>) {
        match inline {
            InlineExpression::VariableReference { id } => self.variables.insert(id.name.into()),
            InlineExpression::MessageReference { id, .. } => self.references.insert(id.name.into()),
            _ => false,
        };
    }
}

fn messages(lang: Lang) -> BTreeMap<String, Message> {
    let mut messages = BTreeMap::new();
    for entry in
        fluent_syntax::parser::parse(lang.source()).map_err(|(_, errors)| errors).unwrap().body
    {
        let Entry::Message(entry) = entry else { continue };
        let mut message = Message::default();
        message.add_pattern(&entry.value.unwrap());
        assert!(
            messages.insert(entry.id.name.to_owned(), message).is_none(),
            "{} is there twice",
            entry.id.name
        );
    }
    messages
}

/// Its own, and those of the messages that it refers to.
fn variables(all: &BTreeMap<String, Message>, key: &str) -> Names {
    let message = all.get(key).unwrap_or_else(|| panic!("{key} is missing"));
    message
        .references
        .iter()
        .flat_map(|other| variables(all, other))
        .chain(message.variables.clone())
        .collect()
}

/// Each key that `t!` or `refusal!` is called with, and the variables that it is given.
fn find_uses(tokens: TokenStream, uses: &mut Vec<(String, Names)>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (nth, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        find_uses(group.stream(), uses);
        let before: String =
            tokens[nth.saturating_sub(2)..nth].iter().map(ToString::to_string).collect();
        if before != "t!" && before != "refusal!" {
            continue;
        }
        let inside: Vec<_> = group.stream().into_iter().map(|token| token.to_string()).collect();
        let key = inside.iter().find(|token| token.starts_with('"')).unwrap();
        let given = inside.windows(3).filter(|three| three[0] == "," && three[2] == "=");
        uses.push((
            key.trim_matches('"').to_owned(),
            given.map(|three| three[1].clone()).collect(),
        ));
    }
}

fn uses() -> Vec<(String, Names)> {
    let (root, mut uses) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), Vec::new());
    let files =
        ["src", "crates"].into_iter().flat_map(|folder| walkdir::WalkDir::new(root.join(folder)));
    for file in files
        .map(Result::unwrap)
        .filter(|file| file.path().extension().is_some_and(|it| it == "rs"))
    {
        find_uses(fs::read_to_string(file.path()).unwrap().parse().unwrap(), &mut uses);
    }
    let gaps = GapReason::ALL.iter().map(|reason| format!("gap-{}", reason.name()));
    let rejections =
        RejectionReason::ALL.iter().map(|reason| format!("rejection-{}", reason.name()));
    uses.extend(
        gaps.chain(rejections)
            .flat_map(|key| [format!("{key}-remedy"), key])
            .map(|key| (key, Names::new())),
    );
    uses
}

#[test]
fn each_language_has_the_texts_that_the_code_uses_and_no_others() {
    let uses = uses();
    for lang in Lang::ALL {
        let all = messages(lang);
        for (key, given) in &uses {
            assert!(
                all.contains_key(key),
                "{key} is missing from locales/{}/veglas.ftl",
                lang.tag()
            );
            assert_eq!(
                &variables(&all, key),
                given,
                "the variables of {key} in {lang:?}, and those that the code gives"
            );
        }
        let used: BTreeSet<_> = uses
            .iter()
            .map(|(key, _)| key)
            .chain(all.values().flat_map(|it| &it.references))
            .collect();
        let unused: Vec<_> = all.keys().filter(|key| !used.contains(key)).collect();
        assert!(unused.is_empty(), "{lang:?} has texts that nothing uses: {unused:?}");
    }
}
