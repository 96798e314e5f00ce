//! Turns a change set from XML into JSON or back, members that we don't understand included.
//!
//! Neither format says all that the other needs, so these tables hold what NVDB's examples show.

use super::{Writer, change_set::NAMESPACE, writer::quoted};
use crate::{Cursor, Format, Problem, error::Result};

const ATTRIBUTES: &str = "id typeId tempId nvdbId versjon overskriv operasjon veglenkesekvensNvdbId nodeNvdbId posisjon fra til";
const BARE_IN_JSON: &str = "typeId nvdbId versjon veglenkesekvensNvdbId nodeNvdbId posisjon fra til låsId enum srid temakode \
    målemetode målemetodeHøyde nøyaktighet nøyaktighetHøyde synbarhet referansegeometri lengde";
/// Each parent's members that repeat with no wrapper.
const REPEATED: [(&str, &str); 3] = [
    ("stedfesting", "punkt linje sving"),
    ("assosiasjon", "nvdbId tempId"),
    ("egenskap", "verdi enum geometri struktur binaer"),
];
const WRAPPERS: [(&str, &str); 4] = [
    ("vegobjekter", "vegobjekt"),
    ("egenskaper", "egenskap"),
    ("assosiasjoner", "assosiasjon"),
    ("kjørefelt", "felt"),
];

/// An array of a few bytes an entry can stand for any amount of XML.
const MOST_BYTES: usize = 400 << 20;
/// What a member takes in memory, beside its name and its text.
const MEMBER_BYTES: usize = 120;

fn lists(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|listed| listed == name)
}

fn entry(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|(listed, _)| *listed == name).map(|(_, value)| *value)
}

/// A value in XML's shape: wrappers are there, and what repeats is repeated.
enum Node {
    Text(String),
    Members(Vec<(String, Node)>),
}

pub(super) fn convert(text: &str, to: Format) -> Result<String> {
    let root = read(&mut Cursor::new(text, 0)?, &mut { MOST_BYTES })?;
    Ok(match (to, &root) {
        (Format::Xml, Node::Members(members)) => {
            Writer::document(to, "endringssett", NAMESPACE, |writer| write_xml(writer, "", members))
        }
        _ => json("", "", &root),
    })
}

/// `room` is how many more bytes the members may take.
fn read(cursor: &mut Cursor, room: &mut usize) -> Result<Node> {
    let mut members = Vec::new();
    let (mut bare_text, is_value) = (None, cursor.name() == "verdi");
    cursor.every_member(|cursor, is_text| {
        if is_text {
            return cursor
                .set(&mut bare_text, if is_value { Cursor::exact_text } else { Cursor::text });
        }
        let (name, mut items) = (cursor.name().to_owned(), Vec::new());
        let wrapped = entry(&WRAPPERS, &name).filter(|_| cursor.is_array());
        cursor.each(|cursor| {
            // The name is copied here, and written twice in XML.
            *room = room
                .checked_sub(MEMBER_BYTES + 3 * name.len())
                .ok_or(Problem::TooLargeToConvert)?;
            read(cursor, room).map(|node| items.push((wrapped.unwrap_or(&name).to_owned(), node)))
        })?;
        match wrapped {
            Some(_) => members.push((name, Node::Members(items))),
            None => members.append(&mut items),
        }
        Ok(())
    })?;
    Ok(match bare_text {
        Some(text) if members.is_empty() => Node::Text(text),
        text => {
            members.extend(text.map(|text| ("verdi".to_owned(), Node::Text(text))));
            Node::Members(members)
        }
    })
}

/// Those that every edition of XML 1.0 takes in a name, among ASCII and Latin-1.
fn is_name_letter(c: char) -> bool {
    matches!(c, 'A'..='Z' | 'a'..='z' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ÿ')
}

fn write_xml(writer: &mut Writer, own: &str, members: &[(String, Node)]) {
    let repeated = entry(&REPEATED, own).unwrap_or_default();
    let is_attribute = |name: &str| lists(ATTRIBUTES, name) && !lists(repeated, name);
    // An attribute may stand only once, so a repeat becomes an element.
    let (mut attributes, mut elements) = (Vec::new(), Vec::new());
    for (name, node) in members {
        match node {
            Node::Text(text) if is_attribute(name) && !attributes.contains(&name) => {
                attributes.push(name);
                writer.attribute(name, text);
            }
            _ => elements.push((name, node)),
        }
    }
    for (name, node) in elements {
        // A JSON key can be anything, and must not become markup.
        let mut name =
            name.replace(|c: char| !is_name_letter(c) && !c.is_ascii_digit() && c != '-', "_");
        if !name.starts_with(is_name_letter) {
            name.insert(0, '_');
        }
        match node {
            Node::Text(text) if name == "verdi" && lists("nvdbId tempId", own) => {
                writer.content(text)
            }
            Node::Text(text) => writer.text(&name, text),
            Node::Members(members) => {
                writer.element(&name, |writer| write_xml(writer, &name, members))
            }
        }
    }
}

fn json(parent: &str, own: &str, node: &Node) -> String {
    let members = match node {
        Node::Text(_) if parent == "assosiasjon" && lists("nvdbId tempId", own) => {
            return format!("{{\"verdi\":{}}}", json(own, "verdi", node));
        }
        Node::Text(text) => {
            let is_literal = serde_json::from_str::<serde_json::Number>(text).is_ok()
                || lists("true false", text);
            let typed_as = if own == "verdi" { parent } else { own };
            return if is_literal && lists(BARE_IN_JSON, typed_as) {
                text.clone()
            } else {
                quoted(text)
            };
        }
        Node::Members(members) => members,
    };
    let array = |name: &str, nodes: &[&(String, Node)]| {
        format!(
            "[{}]",
            nodes.iter().map(|(_, node)| json(own, name, node)).collect::<Vec<_>>().join(",")
        )
    };
    let mut by_name: Vec<_> = members.iter().collect();
    if let Some(item) = entry(&WRAPPERS, own) {
        by_name.retain(|(name, _)| name == item);
        return array(item, &by_name);
    }
    by_name.sort_by_key(|(name, _)| name);
    let member = |same: &[&(String, Node)]| {
        let (name, first) = same[0];
        let repeats =
            same.len() > 1 || entry(&REPEATED, own).is_some_and(|repeated| lists(repeated, name));
        format!(
            "{}:{}",
            quoted(name),
            if repeats { array(name, same) } else { json(own, name, first) }
        )
    };
    format!("{{{}}}", by_name.chunk_by(|a, b| a.0 == b.0).map(member).collect::<Vec<_>>().join(","))
}
