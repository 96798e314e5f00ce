//! A source that answers as a test says, on a clock that moves only when the test lets it.

use std::{
    cell::{Cell, RefCell},
    future::{pending, poll_fn},
    pin::{Pin, pin},
    rc::Rc,
    task::{Context, Poll, Waker},
};

use serde_json::Value;
use veglas_api::Client;
use veglas_core::Timestamp;
use veglas_nvdb::{
    client::{self, Task, Transport},
    http::{Query, Request, Response, decode},
};

const STEP_MS: i64 = 10;

pub enum Reply {
    Json(Value),
    Status(u16),
    Silence,
}

type Route = (&'static str, Rc<dyn Fn(&Query) -> Reply>);

#[derive(Clone, Default)]
pub struct Fake {
    routes: Rc<RefCell<Vec<Route>>>,
    pub clock: Rc<Cell<i64>>,
    /// Timers run on when the clock is set.
    elapsed: Rc<Cell<i64>>,
    asked: Rc<RefCell<Vec<String>>>,
}

impl Fake {
    /// From now on, for every path that has `part` in it. All else gets 404.
    pub fn on(&self, part: &'static str, reply: impl Fn(&Query) -> Reply + 'static) {
        self.routes.borrow_mut().push((part, Rc::new(reply)));
    }

    pub fn answer(&self, part: &'static str, body: Value) {
        self.on(part, move |_| Reply::Json(body.clone()));
    }

    pub fn count(&self, part: &str) -> usize {
        self.asked.borrow().iter().filter(|path| path.contains(part)).count()
    }

    pub fn client(&self) -> Client {
        Client::new(Box::new(self.clone()), "http://source.invalid", None)
    }

    /// Lets `work` go on for a while, and gives its outcome if it ends.
    pub fn run<T>(&self, millis: i64, mut work: Pin<&mut impl Future<Output = T>>) -> Option<T> {
        for _ in 0..millis / STEP_MS {
            if let Poll::Ready(outcome) =
                work.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            {
                return Some(outcome);
            }
            self.clock.update(|now| now + STEP_MS);
            self.elapsed.update(|now| now + STEP_MS);
        }
        None
    }

    pub fn finish<T>(&self, work: impl Future<Output = T>) -> T {
        self.run(60_000, pin!(work)).expect("it should end within a minute")
    }
}

impl Transport for Fake {
    fn send(&self, request: Request) -> Task<'_, client::Result<Response>> {
        let path = decode(request.target.split('?').next().unwrap());
        let route = self.routes.borrow().iter().rfind(|(part, _)| path.contains(part)).cloned();
        self.asked.borrow_mut().push(path);
        Box::pin(async move {
            match route.map_or(Reply::Status(404), |(_, reply)| reply(&request.query())) {
                Reply::Json(body) => Ok(Response::text(200, body.to_string())),
                Reply::Status(status) => Ok(Response::empty(status)),
                Reply::Silence => pending().await,
            }
        })
    }

    fn pause(&self, millis: u32) -> Task<'_, ()> {
        let end = self.elapsed.get() + i64::from(millis);
        Box::pin(poll_fn(move |context| {
            // Futures that run side by side are polled again only when woken.
            context.waker().wake_by_ref();
            if self.elapsed.get() >= end { Poll::Ready(()) } else { Poll::Pending }
        }))
    }

    fn now(&self) -> Timestamp {
        Timestamp::from_millis(1_800_000_000_000 + self.clock.get())
    }

    fn request_id(&self) -> String {
        "request".into()
    }
}
