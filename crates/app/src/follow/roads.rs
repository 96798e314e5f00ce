//! Reads the roads that views ask for: to name places, to judge by, and to draw.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
};

use futures_util::future::join3;
use veglas_core::{Origin, RoadBatch, SequenceId, Topic};
use veglas_geo::{Contains, Rect, ground_metres, to_utm33};
use veglas_nvdb::client::Result;

use super::{Follower, Observer, signal::Signal};
use crate::{
    gather::with_lanes,
    patience::{deadline, until},
};

/// How long a verdict waits for roads. It is judged again when they come.
const VERDICT_PATIENCE_MS: u32 = 3000;
const POLL_MS: u32 = 20;
/// From corner to corner. NVDB has too many roads for a wider view.
const WIDEST_VIEW_METRES: f64 = 8000.0;
const MOST_IN_VIEW: usize = 5000;
/// A map that is panned all day begins anew at this many link sequences.
const MOST_KEPT: usize = 60_000;

#[derive(Default)]
pub(super) struct RoadWishes {
    names: Queue,
    lanes: Queue,
    /// The lanes that are on their way have been waited for once already.
    is_overdue: Cell<bool>,
    view: Cell<Option<Rect>>,
    wants_view: Signal,
    /// Views whose roads are all here.
    seen: RefCell<Vec<Rect>>,
}

#[derive(Default)]
struct Queue {
    asked: RefCell<BTreeSet<SequenceId>>,
    pending: RefCell<Vec<SequenceId>>,
    wanted: Signal,
    is_reading: Cell<bool>,
}

impl Queue {
    fn push(&self, sequences: &[SequenceId]) {
        let (mut asked, mut pending) = (self.asked.borrow_mut(), self.pending.borrow_mut());
        pending.extend(sequences.iter().filter(|id| asked.insert(**id)));
        if !pending.is_empty() {
            self.wanted.raise();
        }
    }

    fn is_busy(&self) -> bool {
        self.wanted.is_raised() || self.is_reading.get()
    }

    /// What fails can be asked for again.
    async fn serve(&self, read: impl AsyncFn(Vec<SequenceId>) -> Result<()>) {
        loop {
            self.wanted.raised().await;
            self.wanted.take();
            let pending = self.pending.take();
            self.is_reading.set(true);
            if read(pending.clone()).await.is_err() {
                self.asked.replace_with(|asked| &*asked - &BTreeSet::from_iter(pending));
            }
            self.is_reading.set(false);
        }
    }
}

impl RoadWishes {
    pub fn forget(&self) {
        self.names.asked.take();
        self.lanes.asked.take();
        self.seen.take();
    }
}

impl Follower {
    /// Asks for the roads along these link sequences, if the source has any.
    pub fn name_roads(&self, sequences: &[SequenceId]) {
        if self.snapshot().has_roads() {
            self.roads.names.push(sequences);
        }
    }

    /// Asks for them with their lanes, and waits a while for the answer.
    pub async fn search_roads(&self, sequences: &[SequenceId]) {
        let RoadWishes { lanes, is_overdue, .. } = &self.roads;
        if !self.snapshot().has_roads() {
            return;
        }
        is_overdue.update(|was| was && lanes.is_busy());
        lanes.push(sequences);
        let answered = async {
            while lanes.is_busy() && !is_overdue.get() {
                self.client.nvdb.transport().pause(POLL_MS).await;
            }
        };
        if until(deadline(&self.client, VERDICT_PATIENCE_MS), answered).await.is_none() {
            is_overdue.set(true);
        }
    }

    /// Asks for the roads in a map's view, and says whether it is small enough for that.
    pub fn view_roads(&self, view: Rect) -> bool {
        let snapshot = self.snapshot();
        let is_small =
            ground_metres(view.min(), view.max()).is_some_and(|it| it <= WIDEST_VIEW_METRES);
        if !snapshot.has_roads() {
            return true;
        }
        let is_within = |seen: &Rect| seen.contains(&view);
        let will_do = is_small || snapshot.capabilities.feed;
        if will_do && !self.roads.seen.borrow().iter().any(is_within) {
            self.roads.view.set(Some(view));
            self.roads.wants_view.raise();
        }
        will_do
    }

    pub(super) async fn follow_roads(&self, observer: &dyn Observer) {
        let names = self.roads.names.serve(async |mut sequences| {
            sequences.retain(|id| !self.snapshot().evidence.roads().is_searched(*id));
            self.client.nvdb.segments(&sequences).await.map(|batch| self.add_roads(observer, batch))
        });
        let lanes = self.roads.lanes.serve(async |sequences| {
            let known = self.snapshot().evidence.roads().clone();
            with_lanes(&self.client, &known, sequences)
                .await
                .map(|batch| self.add_roads(observer, batch))
        });
        join3(names, lanes, self.follow_view(observer)).await;
    }

    /// Only the latest view is read.
    async fn follow_view(&self, observer: &dyn Observer) {
        loop {
            self.roads.wants_view.raised().await;
            self.roads.wants_view.take();
            let Some((view, area)) =
                self.roads.view.take().and_then(|it| Some((it, to_utm33(it)?)))
            else {
                continue;
            };
            let Ok((batch, is_all)) = self.client.nvdb.segments_within(area, MOST_IN_VIEW).await
            else {
                continue;
            };
            if self.snapshot().evidence.roads().sequence_count() > MOST_KEPT
                && !self.snapshot().capabilities.feed
            {
                self.roads.forget();
                self.update(observer, |snapshot| {
                    snapshot.evidence.forget(Topic::Roads);
                    snapshot.revision += 1;
                    snapshot.objects_revision += 1;
                });
            }
            self.roads.seen.borrow_mut().extend(is_all.then_some(view));
            self.add_roads(observer, batch);
        }
    }

    fn add_roads(&self, observer: &dyn Observer, batch: RoadBatch) {
        if !batch.is_empty() {
            let origin = Origin::named(self.client.nvdb.base());
            self.update(observer, |snapshot| snapshot.evidence.add_roads(origin, batch));
        }
    }
}
