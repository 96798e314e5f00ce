//! A link sequence, in the plain API's form or the enriched one's. Each link becomes a segment.

use std::collections::HashMap;

use veglas_core::{NodeId, Position, Segment, SequenceId, Stretch};

use super::segment::{Members, plain};
use crate::{Cursor, error::Result, names::Key};

/// Where links meet, and are joined to a node.
#[derive(Clone, Copy, Default)]
struct Port {
    position: Option<Position>,
    node: Option<NodeId>,
}

#[derive(Default)]
struct Link {
    /// Where it stands in the text.
    offset: usize,
    ports: [Option<u32>; 2],
    /// Only the enriched form gives these beside the ports.
    positions: [Option<Position>; 2],
    members: Members,
}

pub(super) fn read_sequence(cursor: &mut Cursor) -> Result<Vec<Segment>> {
    let (start, mut id, mut ports, mut links) = (cursor.start(), None, HashMap::new(), Vec::new());
    cursor.members(|cursor, key| match key {
        Key::Id | Key::Veglenkesekvensid => cursor.set(&mut id, Cursor::number::<SequenceId>),
        Key::Porter => cursor.each(|it| read_port(it).map(|port| ports.extend(port))),
        Key::Veglenker => cursor.each(|it| read_link(it).map(|link| links.push(link))),
        _ => cursor.skip(),
    })?;
    let id = cursor.required(start, Key::Id, id)?;

    let segment = |Link { offset, ports: numbers, positions, mut members }| {
        let [first, last]: [Port; 2] =
            numbers.map(|it| it.and_then(|it| ports.get(&it).copied()).unwrap_or_default());
        let from = cursor.required(offset, Key::Startposisjon, positions[0].or(first.position))?;
        let to = cursor.required(offset, Key::Sluttposisjon, positions[1].or(last.position))?;
        // Nothing says which way the geometry of such a link would run.
        members.geometry.take_if(|_| from > to);
        let nodes = first.node.zip(last.node).map(|(first, last)| [Some(first), Some(last)]);
        Ok(Segment { nodes, ..members.on(Stretch::between(id, from, to)) })
    };
    links.into_iter().map(segment).collect()
}

fn read_port(cursor: &mut Cursor) -> Result<Option<(u32, Port)>> {
    let (mut number, mut port) = (None, Port::default());
    cursor.named(|cursor, name| match plain(name).as_str() {
        "NUMMER" | "ID" => cursor.set(&mut number, Cursor::number),
        "POSISJON" | "RELATIVPOSISJON" => cursor.set(&mut port.position, Cursor::position),
        "NODEID" => cursor.set(&mut port.node, Cursor::number),
        "TILKOBLING" => cursor.named(|cursor, name| match plain(name).as_str() {
            "NODEID" => cursor.set(&mut port.node, Cursor::number),
            _ => cursor.skip(),
        }),
        _ => cursor.skip(),
    })?;
    Ok(number.map(|number| (number, port)))
}

fn read_link(cursor: &mut Cursor) -> Result<Link> {
    let mut link = Link { offset: cursor.start(), ..Link::default() };
    cursor.named(|cursor, name| match plain(name).as_str() {
        "STARTPORT" => cursor.set(&mut link.ports[0], Cursor::number),
        "SLUTTPORT" => cursor.set(&mut link.ports[1], Cursor::number),
        "STARTPOSISJON" => cursor.set(&mut link.positions[0], Cursor::position),
        "SLUTTPOSISJON" => cursor.set(&mut link.positions[1], Cursor::position),
        _ => link.members.read(cursor),
    })?;
    Ok(link)
}
