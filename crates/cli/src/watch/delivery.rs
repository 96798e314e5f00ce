//! The ways of telling an event.

use std::{
    ffi::OsString,
    io::Write,
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;
use veglas_app::watching::Event;
use veglas_core::Timestamp;
use veglas_nvdb::http::Request;
use veglas_server::outbound::Outbound;
use wait_timeout::ChildExt;

use crate::terminal::{self, Format};

const PROGRAM_PATIENCE: Duration = Duration::from_secs(60);

/// Its JSON is public: see `docs/scripting.md`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Message {
    /// The same each time that its delivery is tried.
    pub id: String,
    pub time: Timestamp,
    pub server: String,
    pub text: String,
    #[serde(flatten)]
    pub event: Event,
}

pub fn print(message: &Message, format: Format) -> Result<()> {
    Ok(match format {
        Format::Text => terminal::print([format!("{} {}", message.time, message.text)]),
        Format::Json => terminal::print_json(message),
    }?)
}

/// The address is a secret, so no error has it.
pub fn post(message: &Message, address: &str, as_card: bool) -> Result<()> {
    let text = terminal::plain(&message.text);
    let body = if as_card {
        // Teams reads no Markdown in a TextRun.
        let block =
            json!({"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": text}]});
        let card = json!({"type": "AdaptiveCard", "version": "1.2", "body": [block]});
        json!({"type": "message", "attachments": [{"contentType": "application/vnd.microsoft.card.adaptive", "content": card}]})
    } else {
        json!(Message { text: without_markup(&text), ..message.clone() })
    };
    let request = Request::new("POST", address.into()).text(&terminal::json(&body)?);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let answer = runtime
        .block_on(Outbound::new()?.send(request))
        .map_err(|cause| anyhow!("the webhook gave no answer: {cause}"))?;
    ensure!((200..300).contains(&answer.status), "the webhook answered {}", answer.status);
    Ok(())
}

/// Slack asks for these three escapes, without which a set's name could mention a whole channel.
/// Other chat tools would make a link of `[text](address)`.
fn without_markup(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace("](", "] (")
}

pub fn run(message: &Message, program: &OsString, arguments: &[OsString]) -> Result<()> {
    let name = program.display();
    let mut child = Command::new(program)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(std::io::stderr())
        .spawn()
        .with_context(|| format!("could not run {name}"))?;
    let (input, line) = (child.stdin.take(), terminal::json(message)?);
    // A program need not read its input, and must not hold us up by not doing so.
    std::thread::spawn(move || input.map(|mut input| writeln!(input, "{line}")));
    let Some(status) = child.wait_timeout(PROGRAM_PATIENCE)? else {
        child.kill().and_then(|()| child.wait())?;
        bail!("{name} was stopped after {} seconds", PROGRAM_PATIENCE.as_secs());
    };
    ensure!(status.success(), "{name} ended with {status}");
    Ok(())
}
