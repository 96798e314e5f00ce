//! NVDB's parameters for filtering, sorting and paging.

use std::{ops::RangeInclusive, str::FromStr};

use veglas_core::{Date, ObjectId, RoadQuery, SequenceId};
use veglas_geo::{Rect, from_utm33};
use veglas_nvdb::{Fault, http::Query, upper_case};

use super::values::{key, number, yes_or_no};
use crate::records::GroupKey;

const LARGEST_PAGE: usize = 1000;

/// `antall` and `start`, as how many to skip and to take.
fn page(query: &Query) -> Result<(usize, usize), Fault> {
    let start = number::<u32>("start", query.get("start"))?.unwrap_or(1);
    let size = number("antall", query.get("antall"))?.unwrap_or(LARGEST_PAGE);
    Ok((start.saturating_sub(1) as usize, size.min(LARGEST_PAGE)))
}

fn rising(query: &Query) -> Result<Option<bool>, Fault> {
    yes_or_no("sorterStigende", query.get("sorterStigende"))
}

#[derive(Clone, Copy)]
pub enum LockOrder {
    Id,
    UserName,
    Time,
}

pub struct LockFilter {
    pub owner: Option<String>,
    pub task_id: Option<u64>,
    pub blocking: Option<String>,
    pub order: LockOrder,
    pub rising: bool,
    pub page: (usize, usize),
}

impl LockFilter {
    pub(super) fn parse(query: &Query) -> Result<Self, Fault> {
        Ok(Self {
            owner: query.get("eier").map(upper_case),
            task_id: number("oppdragId", query.get("oppdragId"))?,
            blocking: query.get("blokkererEndringssettId").map(key).transpose()?,
            order: match query.get("sorterPå").map(upper_case).as_deref() {
                None => LockOrder::Id,
                Some("BRUKERNAVN") => LockOrder::UserName,
                Some("TID") => LockOrder::Time,
                Some(_) => return Err(Fault::new(400, "sorterPå must be BRUKERNAVN or TID")),
            },
            rising: rising(query)?.unwrap_or(true),
            page: page(query)?,
        })
    }
}

pub struct SetFilter {
    owner_or_client: Option<String>,
    owner: Option<String>,
    client: Option<String>,
    progress: Vec<String>,
    reasons: Vec<String>,
    /// `None` when no period is asked for.
    pub positions: Option<RangeInclusive<i64>>,
    pub rising: bool,
    pub page: (usize, usize),
}

impl SetFilter {
    pub(super) fn parse(query: &Query) -> Result<Self, Fault> {
        if query.get("sorterPå").is_some_and(|order| upper_case(order) != "TID") {
            return Err(Fault::new(400, "sorterPå must be TID"));
        }
        let micros = |name| {
            number::<i64>(name, query.get(name))
                .map(|millis| millis.map(|millis| millis.saturating_mul(1000)))
        };
        let (from, to) = (micros("fraEpochMs")?, micros("tilEpochMs")?);
        let codes = |name| query.list(name).into_iter().map(upper_case).collect();
        Ok(Self {
            owner_or_client: query.get("brukernavnEllerKlient").map(upper_case),
            owner: query.get("eier").map(upper_case),
            client: query.get("klient").map(upper_case),
            progress: codes("status"),
            reasons: codes("årsak"),
            positions: from
                .or(to)
                .map(|_| from.unwrap_or(0)..=to.map_or(i64::MAX, |to| to.saturating_add(999))),
            rising: rising(query)?.unwrap_or(false),
            page: page(query)?,
        })
    }

    /// Names match in part and in any case, so that a list can follow what is being typed. `full_name` is the owner's.
    pub fn admits(&self, group: &GroupKey, full_name: &Option<String>) -> bool {
        let has = |name: &Option<String>, part: &Option<String>| {
            part.as_ref().is_none_or(|part| {
                name.as_deref().is_some_and(|name| upper_case(name).contains(part))
            })
        };
        let is_owner = |part| has(&group.owner, part) || has(full_name, part);
        (is_owner(&self.owner_or_client) || has(&group.client, &self.owner_or_client))
            && is_owner(&self.owner)
            && has(&group.client, &self.client)
            && (self.progress.is_empty() || self.progress.contains(&group.progress))
            && (self.reasons.is_empty()
                || group.reason.as_ref().is_some_and(|reason| self.reasons.contains(reason)))
    }
}

pub struct ObjectFilter {
    pub ids: Vec<ObjectId>,
    /// Only the versions that are valid on this day.
    pub date: Option<Date>,
    pub with_properties: bool,
}

impl ObjectFilter {
    pub(super) fn parse(query: &Query) -> Result<Self, Fault> {
        let ids = numbers(query, "ider")?;
        if !(1..=LARGEST_PAGE).contains(&ids.len()) {
            return Err(Fault::new(400, format!("ider must list from 1 to {LARGEST_PAGE} ids")));
        }
        Ok(Self {
            ids,
            date: query
                .get("dato")
                .map(str::parse)
                .transpose()
                .map_err(|_| Fault::new(400, "dato must be like 2026-03-02"))?,
            with_properties: query
                .list("inkluder")
                .iter()
                .any(|part| matches!(*part, "alle" | "egenskaper")),
        })
    }
}

/// Sorted, and each once.
fn numbers<T: FromStr + Ord>(query: &Query, name: &str) -> Result<Vec<T>, Fault> {
    let each = query.list(name).into_iter().filter_map(|text| number(name, Some(text)).transpose());
    let mut numbers = each.collect::<Result<Vec<_>, _>>()?;
    numbers.sort_unstable();
    numbers.dedup();
    Ok(numbers)
}

/// An empty list admits all.
pub struct SegmentFilter {
    pub ids: Vec<SequenceId>,
    pub roads: Vec<RoadQuery>,
    pub municipalities: Vec<u32>,
    /// The main road that they lie on.
    pub main: Option<SequenceId>,
    pub area: Option<Rect>,
    pub start: usize,
    pub size: usize,
}

impl SegmentFilter {
    const MOST_ROADS: usize = 20;

    pub(super) fn parse(query: &Query) -> Result<Self, Fault> {
        let roads: Option<Vec<_>> =
            query.list("vegsystemreferanse").into_iter().map(RoadQuery::parse).collect();
        let no_road = || {
            Fault::new(
                400,
                format!(
                    "vegsystemreferanse must list at most {} like EV6S1D1m200-450",
                    Self::MOST_ROADS
                ),
            )
        };
        let no_area = || Fault::new(400, "kartutsnitt must be minX,minY,maxX,maxY in UTM zone 33");
        Ok(Self {
            ids: numbers(query, "ider")?,
            roads: roads.filter(|all| all.len() <= Self::MOST_ROADS).ok_or_else(no_road)?,
            municipalities: numbers(query, "kommune")?,
            main: number("superid", query.get("superid"))?,
            area: query
                .get("kartutsnitt")
                .map(|text| area(text).ok_or_else(no_area))
                .transpose()?,
            start: number::<u32>("start", query.get("start"))?.unwrap_or(0) as usize,
            size: number("antall", query.get("antall"))?
                .unwrap_or(LARGEST_PAGE)
                .clamp(1, LARGEST_PAGE),
        })
    }
}

fn area(text: &str) -> Option<Rect> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    let [west, south, east, north] = numbers?[..] else { return None };
    from_utm33(Rect::new((west, south), (east, north)))
}
