//! Users and their tokens. Only hashes of passwords and tokens are stored.

use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use sha2::{Digest, Sha256};
use veglas_api::User;
use veglas_core::{DAY, Timestamp, same_user};

use crate::{
    Database, Location, now, secret,
    sql::{Columns, Parameter},
};

const SIGN_IN_SECONDS: i64 = 30 * DAY;
const SHORTEST_PASSWORD: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    User,
    Admin,
}

pub struct Accounts(Database);

/// A user's name and password hash, as they were when something was checked against them.
#[derive(Clone)]
pub(crate) struct Credentials {
    name: String,
    password_hash: String,
}

pub(crate) fn token_hash(token: &str) -> String {
    hex::encode(Sha256::digest(token))
}

fn password_hash(password: &str) -> Result<String> {
    ensure!(
        password.chars().count() >= SHORTEST_PASSWORD,
        "a password needs at least {SHORTEST_PASSWORD} characters"
    );
    Ok(Argon2::default()
        .hash_password(password.as_bytes())
        .map_err(|error| anyhow!("{error}"))?
        .to_string())
}

/// Takes as long for a user who doesn't exist, so that the time tells nothing.
pub(crate) fn verify(password: &str, known: Option<Credentials>) -> Option<Credentials> {
    let Some(known) = known else {
        return Argon2::default().hash_password(password.as_bytes()).ok().and(None);
    };
    let hash = PasswordHash::new(&known.password_hash).ok()?;
    Argon2::default().verify_password(password.as_bytes(), &hash).ok().map(|()| known)
}

fn user(mut row: Columns) -> User {
    User {
        name: row.text(0).unwrap_or_default(),
        full_name: row.text(1),
        admin: row.text(2).as_deref() == Some("admin"),
    }
}

impl Accounts {
    /// How long a running server may go on trusting a token that it has looked up.
    pub const TRUSTED_FOR: Duration = Duration::from_millis(250);

    pub fn open(location: &Location) -> Result<Self> {
        Ok(Self(Database::open(location)?))
    }

    pub fn add(
        &mut self,
        name: &str,
        full_name: Option<&str>,
        role: Role,
        password: &str,
    ) -> Result<()> {
        ensure!(
            self.insert(name, full_name, role, password, "true")?,
            "there is a user called {name} already"
        );
        Ok(())
    }

    /// Says whether it did, which it does only while there are no users.
    pub(crate) fn add_first(&mut self, name: &str, password: &str) -> Result<bool> {
        self.insert(name, None, Role::Admin, password, "NOT EXISTS (SELECT 1 FROM veglas_users)")
    }

    pub fn list(&mut self) -> Result<Vec<User>> {
        Ok(self
            .read("SELECT name, full_name, role FROM veglas_users ORDER BY name", &[])?
            .into_iter()
            .map(user)
            .collect())
    }

    /// Their tokens stop working. Their locks and change sets stay, for an administrator.
    pub fn remove(&mut self, name: &str) -> Result<()> {
        self.change(name, "DELETE FROM veglas_users WHERE name = $1 RETURNING name", None)
    }

    /// Signs the user out everywhere.
    pub fn set_password(&mut self, name: &str, password: &str) -> Result<()> {
        self.change(
            name,
            "UPDATE veglas_users SET password_hash = $2 WHERE name = $1 RETURNING name",
            Some(&password_hash(password)?),
        )
    }

    pub(crate) fn credentials(&mut self, name: &str) -> Result<Option<Credentials>> {
        let Some(name) = self.stored_name(name)? else { return Ok(None) };
        let row = self
            .read("SELECT password_hash FROM veglas_users WHERE name = $1", &[(&*name).into()])?
            .pop();
        Ok(row
            .and_then(|mut row| row.text(0))
            .map(|password_hash| Credentials { name, password_hash }))
    }

    /// Gives the new sign-in's refresh token.
    pub(crate) fn sign_in(&mut self, credentials: &Credentials) -> Result<String> {
        self.0.run("DELETE FROM veglas_tokens WHERE expires < $1", &[now().millis().into()])?;
        self.issue(credentials, None, SIGN_IN_SECONDS)
    }

    /// A token for requests, if the refresh token is good.
    pub(crate) fn refresh(&mut self, refresh_token: &str, seconds: i64) -> Result<Option<String>> {
        let sign_in = token_hash(refresh_token);
        let Some(mut row) = self.find(&sign_in, "=", SIGN_IN_SECONDS)? else { return Ok(None) };
        let credentials = Credentials {
            name: row.text(0).unwrap_or_default(),
            password_hash: row.text(4).unwrap_or_default(),
        };
        self.issue(&credentials, Some(&sign_in), seconds).map(Some)
    }

    /// Whose token it is, and until when.
    pub(crate) fn bearer(&mut self, hash: &str, seconds: i64) -> Result<Option<(User, Timestamp)>> {
        Ok(self
            .find(hash, "<>", seconds.max(SIGN_IN_SECONDS))?
            .map(|row| (Timestamp::from_millis(row.number(3).unwrap_or(0)), user(row)))
            .map(|(until, user)| (user, until)))
    }

    pub(crate) fn sign_out(&mut self, hash: &str) -> Result<()> {
        self.0.run("DELETE FROM veglas_tokens WHERE sign_in = (SELECT sign_in FROM veglas_tokens WHERE hash = $1)", &[hash.into()])?;
        Ok(())
    }

    /// Names are the same in any letter case. An earlier release folded only A to Z, so a store may
    /// have both `Øystein` and `øystein`, and each keeps the spelling that it signed in with.
    pub fn stored_name(&mut self, typed: &str) -> Result<Option<String>> {
        let alike = self.alike(typed)?.into_iter();
        Ok(alike.max_by_key(|name| name.eq_ignore_ascii_case(typed.trim())))
    }

    fn alike(&mut self, typed: &str) -> Result<Vec<String>> {
        let names = self.list()?.into_iter().map(|user| user.name);
        Ok(names.filter(|name| same_user(name, typed.trim())).collect())
    }

    /// `is_refresh` is `=` for a refresh token, and `<>` for one that is for requests.
    fn find(&mut self, hash: &str, is_refresh: &str, lifetime: i64) -> Result<Option<Columns>> {
        let sql = format!(
            "SELECT name, full_name, role, expires, password_hash FROM veglas_tokens JOIN veglas_users USING (name, password_hash) \
             WHERE hash = $1 AND sign_in {is_refresh} hash AND expires > $2 AND expires < $3"
        );
        // One that ends later than any can was given out while the clock was ahead.
        let [from, to] = [now(), now().plus_seconds(lifetime + DAY)].map(Timestamp::millis);
        Ok(self.read(&sql, &[hash.into(), from.into(), to.into()])?.pop())
    }

    fn issue(
        &mut self,
        credentials: &Credentials,
        sign_in: Option<&str>,
        seconds: i64,
    ) -> Result<String> {
        let token = secret()?;
        let hash = token_hash(&token);
        let texts = [
            hash.as_str(),
            &credentials.name,
            sign_in.unwrap_or(&hash),
            &credentials.password_hash,
        ]
        .map(Parameter::from);
        self.0.run(
            "INSERT INTO veglas_tokens VALUES ($1, $2, $3, $4, $5)",
            &[texts.as_slice(), &[now().plus_seconds(seconds).millis().into()]].concat(),
        )?;
        Ok(token)
    }

    fn insert(
        &mut self,
        name: &str,
        full_name: Option<&str>,
        role: Role,
        password: &str,
        condition: &str,
    ) -> Result<bool> {
        if self.stored_name(name)?.is_some() {
            return Ok(false);
        }
        let name = name.trim().to_lowercase();
        if !(1..=64).contains(&name.chars().count())
            || !name.chars().all(|c| c.is_alphanumeric() || ".-_@".contains(c))
        {
            bail!("a user name has from 1 to 64 letters, digits and . - _ @");
        }
        let (role, hash) =
            (if role == Role::Admin { "admin" } else { "user" }, password_hash(password)?);
        let sql = format!(
            "INSERT INTO veglas_users SELECT $1, $2, $3, $4 WHERE {condition} ON CONFLICT DO NOTHING RETURNING name"
        );
        Ok(!self
            .0
            .run(
                &sql,
                &[(&*name).into(), Parameter::Text(full_name), role.into(), (&*hash).into()],
            )?
            .is_empty())
    }

    /// Returns only when every running server has stopped trusting the user's old tokens.
    fn change(&mut self, name: &str, sql: &str, value: Option<&str>) -> Result<()> {
        let name = match &self.alike(name)?[..] {
            [] => bail!("there is no user called {name}"),
            [only] => only.clone(),
            several if several.iter().any(|it| it == name) => name.to_owned(),
            several => bail!(
                "{} are different users; spell the name as one of them",
                several.join(" and ")
            ),
        };
        let parameters: Vec<_> =
            [Some(&*name), value].into_iter().flatten().map(Parameter::from).collect();
        ensure!(!self.0.run(sql, &parameters)?.is_empty(), "there is no user called {name}");
        std::thread::sleep(Self::TRUSTED_FOR);
        Ok(())
    }

    fn read(&mut self, sql: &str, parameters: &[Parameter]) -> Result<Vec<Columns>> {
        Ok(self.0.outside_transaction(|database| database.run(sql, parameters))?)
    }
}
