//! Road references, as they are shown and as people type them.

use std::fmt;

use super::Segment;
use crate::{Stretch, merge_stretches};

/// People type whole metres, and segments end between them.
pub const SLACK_METRES: f64 = 1.0;

/// A piece of one road, in whole metres.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference<'a> {
    /// Where the road's name alone doesn't say which road it is.
    pub municipality: Option<u32>,
    pub road: &'a str,
    pub from: u32,
    pub to: u32,
}

/// `EV6 S1D1 m200–450`, or `5001 KV1020 S1D1 m12`.
impl fmt::Display for Reference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { municipality, road, from, to } = self;
        if let Some(number) = municipality {
            write!(f, "{number:04} ")?;
        }
        if from == to { write!(f, "{road} m{from}") } else { write!(f, "{road} m{from}–{to}") }
    }
}

/// As much of a reference as someone has given: `E39`, `EV6 S1`, `5001 KV12 S1D1 m200-450`.
#[derive(Clone, Debug, PartialEq)]
pub struct RoadQuery {
    municipality: Option<u32>,
    /// In upper case, and without spaces.
    road: String,
    metres: Option<(f64, f64)>,
}

/// Why some segments don't answer a [`RoadQuery`]. A lock on them would pass for one on all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// They run only from one of these metres to the other.
    Shorter(u32, u32),
    InPieces,
    /// Roads in several municipalities have this number.
    Ambiguous,
}

impl RoadQuery {
    pub fn parse(text: &str) -> Option<Self> {
        let text = compact(text);
        let (number, road) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
        let (road, metres) =
            match road.rsplit_once('M').and_then(|(road, last)| Some((road, range(last)?))) {
                Some((road, metres)) => (road, Some(metres)),
                None => (road, None),
            };
        let digits = road.find(|c: char| c.is_ascii_digit())?;
        let road = match &road.as_bytes()[..digits] {
            // An existing road has the phase V, which people leave out.
            [b'E' | b'R' | b'F' | b'K' | b'P' | b'S'] => format!("{}V{}", &road[..1], &road[1..]),
            [b'E' | b'R' | b'F' | b'K' | b'P' | b'S', b'V' | b'A' | b'P' | b'F'] => road.into(),
            _ => return None,
        };
        let municipality = if number.is_empty() { None } else { Some(number.parse().ok()?) };
        Some(Self { municipality, road, metres })
    }

    /// The road of a segment, between two of its metres.
    pub fn along(segment: &Segment, a: f64, b: f64) -> Option<Self> {
        let (municipality, road) = (segment.needed_municipality(), compact(segment.road()?));
        Some(Self { municipality, road, metres: Some((a.min(b), a.max(b))) })
    }

    /// Whether it names a part of a road, and so has a short answer.
    pub fn names_a_section(&self) -> bool {
        self.road[1..].contains('S')
    }

    /// The part of a segment that it names. A junction or a lay-by counts whole, at its own metre.
    pub fn part_of(&self, segment: &Segment) -> Option<Stretch> {
        let road = compact(segment.road()?);
        let rest = road.strip_prefix(&self.road)?;
        let is_elsewhere = self.municipality.zip(segment.municipality).is_some_and(|(a, b)| a != b);
        if is_elsewhere || rest.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        match self.metres {
            None => Some(segment.stretch),
            Some((from, to)) if rest.is_empty() => segment.between(from, to),
            Some((from, to)) => {
                let anchor = rest.strip_prefix('M')?.split(char::is_alphabetic).next()?;
                (from..=to).contains(&read_metres(anchor)?).then_some(segment.stretch)
            }
        }
    }

    /// The stretches that it names, from the segments that were found for it. None found is no stretch.
    pub fn locate(&self, found: &[&Segment]) -> Result<Vec<Stretch>, Shortfall> {
        let mut municipalities = found.iter().filter_map(|it| it.needed_municipality());
        if municipalities.next().is_some_and(|first| municipalities.any(|other| other != first)) {
            return Err(Shortfall::Ambiguous);
        }
        let is_own = |it: &Segment| it.road().is_some_and(|road| compact(road) == self.road);
        if let Some((from, to)) = self.metres.filter(|_| !found.is_empty()) {
            let (low, high) = unbroken(found.iter().copied().filter(|it| is_own(it)))
                .ok_or(Shortfall::InPieces)?;
            if from < low - SLACK_METRES || high + SLACK_METRES < to {
                return Err(Shortfall::Shorter(low.round() as u32, high.round() as u32));
            }
        }
        // NVDB doesn't say whether it clips segments to the metres that were asked for.
        let part = |it: &&Segment| match self.metres {
            Some((from, to)) if is_own(it) => it.between(from, to),
            _ => Some(it.stretch),
        };
        let mut stretches = found.iter().filter_map(part).collect();
        merge_stretches(&mut stretches);
        Ok(stretches)
    }
}

/// As the read API takes it.
impl fmt::Display for RoadQuery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(number) = self.municipality {
            write!(f, "{number:04}")?;
        }
        f.write_str(&self.road.replace('M', "m"))?;
        match self.metres {
            Some((from, to)) if from == to => write!(f, "m{from}"),
            Some((from, to)) => write!(f, "m{from}-{to}"),
            None => Ok(()),
        }
    }
}

/// With a decimal point or a decimal comma.
pub fn read_metres(text: &str) -> Option<f64> {
    let metres: f64 = text.replace(',', ".").parse().ok()?;
    (0.0..=f64::from(u32::MAX)).contains(&metres).then_some(metres)
}

fn range(text: &str) -> Option<(f64, f64)> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    let (from, to) = (read_metres(from)?, read_metres(to)?);
    Some((from.min(to), from.max(to)))
}

fn compact(reference: &str) -> String {
    let letters = reference.chars().filter(|c| !c.is_whitespace());
    letters.map(|c| if c == '–' { '-' } else { c.to_ascii_uppercase() }).collect()
}

/// The lowest and the highest metre of the segments, if there is no hole between them.
fn unbroken<'a>(segments: impl Iterator<Item = &'a Segment>) -> Option<(f64, f64)> {
    let mut spans: Vec<_> = segments.filter_map(|it| Some(it.metering.as_ref()?.metres)).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    spans.iter().try_fold(*spans.first()?, |(low, high), &(from, to)| {
        (from <= high + SLACK_METRES).then_some((low, high.max(to)))
    })
}
