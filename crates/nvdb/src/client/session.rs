//! Signing in, and staying signed in. A password is sent once and never kept.

use serde::{Deserialize, Serialize};
use veglas_core::{MINUTE, Timestamp};

use super::{Client, Error, Result, body};
use crate::{Cursor, write::Writer};

/// NVDB's tokens usually last 15 minutes.
const REFRESH_AFTER: i64 = 10 * MINUTE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Realm {
    /// The road authority's own staff.
    #[default]
    Employee,
    /// Everyone else, such as counties and contractors.
    External,
    ServiceAccount,
}

impl Realm {
    pub const ALL: [Self; 3] = [Self::Employee, Self::External, Self::ServiceAccount];

    pub fn code(self) -> &'static str {
        match self {
            Self::Employee => "EMPLOYEE",
            Self::External => "EXTERNAL",
            Self::ServiceAccount => "SERVICE_ACCOUNT",
        }
    }
}

/// Has no `Debug`, so that it stays out of logs.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Session {
    pub token: String,
    pub refresh_token: Option<String>,
    pub realm: Realm,
    pub user_name: Option<String>,
    pub issued: Timestamp,
}

impl Session {
    /// A token from elsewhere, which can't be refreshed.
    pub fn of_token(token: &str) -> Self {
        let token = token.trim();
        Self { token: token.strip_prefix("Bearer ").unwrap_or(token).to_owned(), ..Self::default() }
    }
}

impl Client {
    pub fn session(&self) -> Option<Session> {
        self.session.borrow().clone()
    }

    pub fn set_session(&self, session: Option<Session>) {
        *self.session.borrow_mut() = session;
    }

    /// A wrong name, password or realm is [`Error::SignedOut`].
    pub async fn sign_in(&self, user_name: &str, password: &str, realm: Realm) -> Result<()> {
        let session =
            Session { realm, user_name: Some(user_name.to_owned()), ..Session::default() };
        self.obtain("authenticate", &[("username", user_name), ("password", password)], session)
            .await
    }

    pub(super) async fn fresh_token(&self) -> Option<String> {
        if self.transport.now().seconds_since(self.session()?.issued) >= REFRESH_AFTER {
            self.refresh().await;
        }
        self.session().map(|session| session.token)
    }

    /// Says whether there is a new token.
    pub(super) async fn refresh(&self) -> bool {
        let Some(session) = self.session() else { return false };
        let Some(token) = session.refresh_token.clone() else { return false };
        let refreshed = self.obtain("refresh", &[("refreshToken", &token)], session.clone()).await;
        if refreshed == Err(Error::SignedOut) {
            self.set_session(Some(Session { refresh_token: None, ..session }));
        }
        refreshed.is_ok()
    }

    /// NVDB answers a failure with 200 and `{}`.
    async fn obtain(
        &self,
        route: &str,
        members: &[(&str, &str)],
        mut session: Session,
    ) -> Result<()> {
        let json = Writer::json(|writer| {
            members.iter().for_each(|(name, value)| writer.text(name, value));
            writer.text("realm", &session.realm.code());
        });
        let request = self.request("POST", &format!("/rest/v1/oidc/{route}")).text(&json);
        let answer = body(self.exchange(request, None).await?)?;
        let mut token = None;
        Cursor::new(&answer, 0)?.named(|cursor, name| match name {
            "idToken" => cursor.set(&mut token, Cursor::text),
            "refreshToken" => cursor.set(&mut session.refresh_token, Cursor::text),
            _ => cursor.skip(),
        })?;
        self.set_session(Some(Session {
            token: token.ok_or(Error::SignedOut)?,
            issued: self.transport.now(),
            ..session
        }));
        Ok(())
    }
}
