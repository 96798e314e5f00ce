//! "Clear" needs proof: taking evidence away, or misspelling the proposal, never makes an answer
//! kinder. Every single loss is tried on every case, through each host's own path.
#![cfg(test)]

mod cases;
mod hosts;
mod losses;

use cases::Case;
use hosts::Answer;

fn holds_through(host: fn(&Case) -> Option<Answer>) {
    let (mut tried, mut faults) = (0, Vec::new());
    for case in cases::all() {
        let whole = host(&case).unwrap_or_else(|| panic!("{} is refused", case.name));
        if whole.is_clear || !whole.offers_something() {
            faults.push(format!("{}: it must be held up in part, and gives {whole:?}", case.name));
            continue;
        }
        for loss in losses::of(&case).into_iter().filter(|loss| loss.meaning().is_none()) {
            tried += 1;
            if let Some(answer) = host(&loss.case).filter(|answer| answer.is_kinder_than(&whole)) {
                faults.push(format!("{}: {loss} gives {answer:?}", case.name));
            }
        }
    }
    assert!(tried > 1000, "only {tried} losses were tried");
    assert!(faults.is_empty(), "{} of {tried} losses:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn no_loss_makes_the_command_kinder() {
    holds_through(hosts::command);
}

#[test]
fn no_loss_makes_the_module_kinder() {
    holds_through(hosts::module);
}

#[test]
fn no_loss_makes_the_panel_kinder() {
    holds_through(hosts::panel);
}
