//! NVDB's sign-in routes, the check of a token, and the first administrator.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use anyhow::Result;
use serde::Deserialize;
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};
use veglas_api::User;
use veglas_core::Timestamp;
use veglas_nvdb::{
    Fault, Format,
    http::{Request, Response},
    write::Writer,
};
use veglas_words::refusal;

use crate::{
    Accounts, Location,
    accounts::{token_hash, verify},
    now, secret,
};

/// Failures that cost no pause. After them it doubles from a quarter of a second.
const FREE_FAILURES: u32 = 3;
const LONGEST_PAUSE: Duration = Duration::from_secs(8);
const STORE_PATIENCE: Duration = Duration::from_secs(15);
const MOST_WAITING: usize = 64;
const MOST_REMEMBERED: usize = 10_000;

type Failures = Arc<tokio::sync::Mutex<u32>>;

pub struct SignIn {
    accounts: Arc<tokio::sync::Mutex<Accounts>>,
    token_seconds: i64,
    set_up: Mutex<Option<String>>,
    /// By token hash: the user, when the token ends, and when it was looked up.
    trusted: Mutex<HashMap<String, (User, Timestamp, Instant)>>,
    /// By name and address, so that a guesser elsewhere can't keep the real user out.
    failures: Mutex<HashMap<(String, IpAddr), Failures>>,
    /// Each hash takes 19 MB.
    hashing: Semaphore,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Form {
    username: String,
    password: String,
    refresh_token: String,
    secret: String,
}

impl Form {
    fn of(request: &Request) -> Result<Self, Fault> {
        // The parser's own message could quote the password.
        serde_json::from_slice(&request.body)
            .map_err(|_| Fault::new(400, "the body must be a JSON object of texts"))
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The word Bearer may be left out, as a published client does.
pub fn bearer(request: &Request) -> Option<&str> {
    match request.headers.get("Authorization")?.split_whitespace().collect::<Vec<_>>()[..] {
        [scheme, token] if scheme.eq_ignore_ascii_case("Bearer") => Some(token),
        [token] if !token.eq_ignore_ascii_case("Bearer") => Some(token),
        _ => None,
    }
}

impl SignIn {
    pub fn new(location: &Location, token_seconds: u32) -> Result<Self> {
        let mut accounts = Accounts::open(location)?;
        Ok(Self {
            set_up: Mutex::new(accounts.list()?.is_empty().then(secret).transpose()?),
            accounts: Arc::new(accounts.into()),
            token_seconds: token_seconds.into(),
            trusted: Mutex::default(),
            failures: Mutex::default(),
            hashing: Semaphore::new(2),
        })
    }

    pub fn set_up_secret(&self) -> Option<String> {
        locked(&self.set_up).clone()
    }

    pub async fn user(&self, request: &Request) -> Result<Option<User>, Fault> {
        let Some(hash) = bearer(request).map(token_hash) else { return Ok(None) };
        if let Some((user, until, asked)) = locked(&self.trusted).get(&hash)
            && asked.elapsed() < Accounts::TRUSTED_FOR
            && now() < *until
        {
            return Ok(Some(user.clone()));
        }
        let (asked, key, seconds) = (Instant::now(), hash.clone(), self.token_seconds);
        let Some((user, until)) = self.ask(move |accounts| accounts.bearer(&key, seconds)).await?
        else {
            return Ok(None);
        };
        let mut trusted = locked(&self.trusted);
        if trusted.len() >= MOST_REMEMBERED {
            trusted.clear();
        }
        trusted.insert(hash, (user.clone(), until, asked));
        Ok(Some(user))
    }

    /// Attempts for one name from one address go one at a time, each after the pause it has earned.
    pub async fn authenticate(&self, request: &Request, peer: IpAddr) -> Result<Response, Fault> {
        let Form { username, password, .. } = Form::of(request)?;
        let format = request.answer_format();
        let turn = self.failures_of(&username, peer)?;
        let mut failures = turn.lock().await;
        if let Some(doublings) = failures.checked_sub(FREE_FAILURES) {
            tokio::time::sleep(
                (Duration::from_millis(250) * (1 << doublings.min(8))).min(LONGEST_PAUSE),
            )
            .await;
        }
        // Counted first, so that hanging up early doesn't spare the guesser.
        *failures += 1;
        let known = self.ask(move |accounts| accounts.credentials(&username)).await?;
        let _place = self.hashing.acquire().await;
        let Ok(Some(credentials)) = spawn_blocking(move || verify(&password, known)).await else {
            return Ok(tokens(format, None, None));
        };
        *failures = 0;
        let seconds = self.token_seconds;
        self.ask(move |accounts| {
            let refresh_token = accounts.sign_in(&credentials)?;
            Ok(tokens(format, accounts.refresh(&refresh_token, seconds)?, Some(refresh_token)))
        })
        .await
    }

    pub async fn users(&self) -> Result<Vec<User>, Fault> {
        self.ask(|accounts| accounts.list()).await
    }

    pub async fn refresh(&self, request: &Request) -> Result<Response, Fault> {
        let (token, seconds) = (Form::of(request)?.refresh_token, self.token_seconds);
        let token = self.ask(move |accounts| accounts.refresh(&token, seconds)).await?;
        Ok(tokens(request.answer_format(), token, None))
    }

    pub async fn sign_out(&self, request: &Request) -> Result<Response, Fault> {
        let hash = token_hash(bearer(request).unwrap_or_default());
        self.ask(move |accounts| accounts.sign_out(&hash)).await?;
        locked(&self.trusted).clear();
        Ok(Response::empty(204))
    }

    pub async fn set_up(&self, request: &Request) -> Result<Response, Fault> {
        let Form { username, password, secret, .. } = Form::of(request)?;
        let used = || refusal!(403, "refusal-link-used");
        if self.set_up_secret().is_none_or(|known| token_hash(&known) != token_hash(&secret)) {
            return Err(used());
        }
        let added = self
            .ask(move |accounts| Ok(accounts.add_first(&username, &password)))
            .await?
            .map_err(|error| Fault::new(400, error))?;
        *locked(&self.set_up) = None;
        if added { Ok(Response::empty(204)) } else { Err(used()) }
    }

    fn failures_of(&self, name: &str, peer: IpAddr) -> Result<Failures, Fault> {
        let mut all = locked(&self.failures);
        if all.len() >= MOST_REMEMBERED {
            // Those that are being slowed are kept, or a flood of names would wipe their count.
            all.retain(|_, failures| {
                failures.try_lock().map_or(true, |count| *count >= FREE_FAILURES)
            });
        }
        if all.len() >= MOST_REMEMBERED {
            all.clear();
        }
        // In capitals, as `same_user` compares names.
        let failures = all.entry((token_hash(&name.trim().to_uppercase()), peer)).or_default();
        if Arc::strong_count(failures) > MOST_WAITING {
            return Err(refusal!(429, "refusal-too-many-sign-ins"));
        }
        Ok(Arc::clone(failures))
    }

    async fn ask<T: Send + 'static>(
        &self,
        ask: impl FnOnce(&mut Accounts) -> Result<T> + Send + 'static,
    ) -> Result<T, Fault> {
        let answer = timeout(STORE_PATIENCE, async {
            let mut accounts = Arc::clone(&self.accounts).lock_owned().await;
            spawn_blocking(move || ask(&mut accounts)).await
        });
        let answer = answer.await.map_err(|_| refusal!(503, "refusal-store-silent"))?;
        answer.map_err(anyhow::Error::from).flatten().map_err(|error| Fault::new(503, error))
    }
}

/// NVDB answers a failure with 200 and no tokens. Its clients send either of the first two as Bearer.
fn tokens(format: Format, token: Option<String>, refresh_token: Option<String>) -> Response {
    let text = Writer::document(format, "tokens", "", |writer| {
        if let Some(token) = token {
            writer.text("idToken", &token);
            writer.text("accessToken", &token);
            writer.maybe_text("refreshToken", refresh_token.as_ref());
        }
    });
    Response::text(200, text)
}
