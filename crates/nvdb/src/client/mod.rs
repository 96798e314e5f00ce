//! The client for NVDB's protocol. A host gives it a [`Transport`].
//!
//! It repeats only requests that change nothing.

mod change_sets;
mod locks;
mod read_api;
mod roads;
mod session;

use std::{
    cell::{Cell, RefCell},
    pin::Pin,
};

use veglas_core::{Shortfall, Timestamp};

pub use self::{
    change_sets::SetAction,
    session::{Realm, Session},
};
use crate::{
    Fault, Input, Problem, ReadError,
    http::{Request, Response},
};

pub type Task<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

pub trait Transport {
    /// `Err` is [`Error::Unreachable`] or [`Error::TimedOut`]. Redirects are not to be followed.
    fn send(&self, request: Request) -> Task<'_, Result<Response>>;
    fn pause(&self, millis: u32) -> Task<'_, ()>;
    fn now(&self) -> Timestamp;
    /// A new UUID.
    fn request_id(&self) -> String;
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("no answer from the server: {0}")]
    Unreachable(String),
    #[error("no answer from the server in {0} seconds")]
    TimedOut(u32),
    #[error("the server's answer is overdue")]
    Overdue,
    #[error("not signed in, or the sign-in has expired")]
    SignedOut,
    #[error("the sign-in had expired and is renewed; nothing was done, so try again")]
    SignInRenewed,
    #[error("the server answered {}{}{}", .0.status, if .0.messages.is_empty() { "" } else { ": " }, .0.messages.join("; "))]
    Refused(Fault),
    #[error("the server's answer could not be read: {0}")]
    Unreadable(#[from] ReadError),
    #[error("the server's answer is not what was asked for: {0}")]
    Unexpected(String),
    #[error("change set {0} was not registered as a dry run, so it was not started")]
    NotADryRun(String),
    #[error("stopped before it was done")]
    Stopped,
    #[error("the roads that are known don't settle where {reference} is")]
    RoadNotCovered { reference: String, shortfall: Shortfall },
}

impl Error {
    /// Whether the request may have been carried out, though it ended like this.
    pub fn leaves_outcome_unknown(&self) -> bool {
        match self {
            Self::Unreachable(_) | Self::TimedOut(_) | Self::Overdue => true,
            _ => matches!(self.status(), Some(500 | 502..=504)),
        }
    }

    pub fn status(&self) -> Option<u16> {
        match self {
            Self::Refused(fault) => Some(fault.status),
            _ => None,
        }
    }
}

pub type Result<T> = std::result::Result<T, Error>;

/// What the source sees as `X-Client`.
pub const NAME: &str = "Veglas";
/// As many as a browser opens to one host.
pub const REQUESTS_AT_ONCE: usize = 6;
const JSON: &str = "application/json";
/// NVDB allows 40 calls a second.
const PACE_MS: i64 = 27;
const TRIES: u32 = 4;
const LONGEST_PAUSE_MS: u32 = 30_000;

/// What NVDB does that another server of its protocol need not.
#[derive(Clone, Copy, Debug)]
pub struct Quirks {
    limits_rate: bool,
    /// Its read API takes requests without a token.
    has_open_read_api: bool,
    /// A look-up leaves out the location of an object that has none.
    omits_empty_locations: bool,
    /// A change set in JSON may come without the locks that block it.
    omits_blockers: bool,
    /// An empty catalogue can only be a failure.
    always_has_catalogue: bool,
}

impl Quirks {
    pub const NVDB: Self = Self::all(true);
    pub const NONE: Self = Self::all(false);

    const fn all(on: bool) -> Self {
        Self {
            limits_rate: on,
            has_open_read_api: on,
            omits_empty_locations: on,
            omits_blockers: on,
            always_has_catalogue: on,
        }
    }
}

pub struct Client {
    transport: Box<dyn Transport>,
    base: String,
    read_base: String,
    quirks: Cell<Quirks>,
    session: RefCell<Option<Session>>,
    next_call: Cell<Timestamp>,
}

impl Client {
    /// With no `read_base`, the read API is NVDB's own if `base` is, and otherwise at `base`.
    pub fn new(transport: Box<dyn Transport>, base: &str, read_base: Option<&str>) -> Self {
        let base = base.trim_end_matches('/').to_owned();
        let beside = crate::read_api_beside(&base);
        let read_base = read_base.map_or(beside, |given| given.trim_end_matches('/').to_owned());
        Self {
            transport,
            base,
            read_base,
            quirks: Cell::new(Quirks::NVDB),
            session: RefCell::default(),
            next_call: Cell::default(),
        }
    }

    pub fn base(&self) -> &str {
        &self.base
    }

    pub fn read_base(&self) -> &str {
        &self.read_base
    }

    /// Its clock and its timers are the host's.
    pub fn transport(&self) -> &dyn Transport {
        &*self.transport
    }

    pub fn set_quirks(&self, quirks: Quirks) {
        self.quirks.set(quirks);
    }

    pub fn get(&self, path: &str) -> Request {
        self.request("GET", path)
    }

    pub fn request(&self, method: &str, path: &str) -> Request {
        Request::new(method, format!("{}{path}", self.base)).header("Accept", JSON)
    }

    /// Sends it as the signed-in user, and gives the text of a successful answer.
    pub async fn send(&self, request: Request) -> Result<String> {
        let token = self.fresh_token().await;
        let again = (request.method == "GET").then(|| request.clone());
        match body(self.exchange(request, token.as_deref()).await?) {
            Err(Error::SignedOut) if self.refresh().await => match again {
                Some(request) => {
                    body(self.exchange(request, self.fresh_token().await.as_deref()).await?)
                }
                None => Err(Error::SignInRenewed),
            },
            answer => answer,
        }
    }

    async fn read<T>(
        &self,
        request: Request,
        read: fn(&Input) -> std::result::Result<T, ReadError>,
    ) -> Result<T> {
        Ok(read(&Input::from_text(self.send(request).await?)?)?)
    }

    /// One request at NVDB's pace. A GET is tried again after a 429 or a lost connection.
    pub async fn exchange(&self, request: Request, token: Option<&str>) -> Result<Response> {
        let mut request =
            request.header("X-Client", NAME).header("X-Request-ID", &self.transport.request_id());
        if let Some(token) = token {
            request.headers.set("Authorization", &format!("Bearer {token}"));
        }
        for tries in 1..if request.method == "GET" { TRIES } else { 1 } {
            let seconds = match self.paced(request.clone()).await {
                Ok(answer) if answer.status == 429 => {
                    answer.headers.get("Retry-After").and_then(|after| after.parse::<u32>().ok())
                }
                Err(_) if tries == 1 => Some(0),
                other => return other,
            };
            self.transport
                .pause(
                    seconds
                        .map_or(500 << tries, |seconds| seconds.saturating_mul(1000))
                        .min(LONGEST_PAUSE_MS),
                )
                .await;
        }
        self.paced(request).await
    }

    async fn paced(&self, request: Request) -> Result<Response> {
        if self.quirks.get().limits_rate {
            let now = self.transport.now();
            // A turn that is further off than any queue comes of a clock that has been set back.
            let latest = now.plus_millis(LONGEST_PAUSE_MS.into());
            let slot =
                Some(self.next_call.get().max(now)).filter(|it| *it <= latest).unwrap_or(now);
            self.next_call.set(slot.plus_millis(PACE_MS));
            if slot > now {
                self.transport.pause((slot.millis() - now.millis()) as u32).await;
            }
        }
        self.transport.send(request).await
    }
}

/// NVDB sends someone who isn't signed in to a web page.
fn body(answer: Response) -> Result<String> {
    match answer.status {
        200..300 => String::from_utf8(answer.body)
            .map_err(|_| ReadError::from(Problem::Encoding("UTF-8".into())).into()),
        300..=399 | 401 => Err(Error::SignedOut),
        _ => Err(Error::Refused(Fault::read(&answer))),
    }
}
