//! A case's answer from each host. `None` is a refusal.

use std::{fs, process::Command};

use serde_json::{Value, json};
use veglas_app::workbench::{Action, Arrival, FileInfo, Provider, Workbench};
use veglas_core::{Rules, Stretch};
use veglas_module::Checker;
use veglas_nvdb::{Input, Kind, read_stretches};

use crate::cases::Case;

#[derive(Debug)]
pub struct Answer {
    pub is_clear: bool,
    objects_now: usize,
    free: Vec<Stretch>,
    secondary_is_free: bool,
}

impl Answer {
    pub fn offers_something(&self) -> bool {
        self.objects_now > 0 || !self.free.is_empty()
    }

    pub fn is_kinder_than(&self, other: &Self) -> bool {
        let was_free = |stretch: &Stretch| other.free.iter().any(|free| free.contains(*stretch));
        self.is_clear
            || self.objects_now > other.objects_now
            || !self.free.iter().all(was_free)
            || self.secondary_is_free && !other.secondary_is_free
    }
}

pub fn command(case: &Case) -> Option<Answer> {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_veglas"));
    command.current_dir(&folder).args(["check", "--all", "--rules", case.rules, "proposal"]);
    fs::write(folder.path().join("proposal"), case.proposal.to_string()).unwrap();
    for (option, files) in
        [("locks", &case.locks), ("objects", &case.objects), ("catalogue", &case.catalogue)]
    {
        for (nth, file) in files.iter().enumerate() {
            fs::write(folder.path().join(format!("{option}{nth}")), file.to_string()).unwrap();
            command.arg(format!("--{option}={option}{nth}"));
        }
    }
    let output = command.output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let lines = || text.lines().map(str::trim);
    let now = lines().find(|line| line.contains("objects can go now"));
    let free = lines().find_map(|line| line.strip_prefix("This much is free: "));
    match output.status.code() {
        Some(2) => None,
        Some(code @ (0 | 1 | 3 | 4)) => Some(Answer {
            is_clear: code == 0,
            objects_now: now.map_or(0, |line| line.split(' ').next().unwrap().parse().unwrap()),
            free: read_stretches(free.unwrap_or_default().trim_end_matches('.')).unwrap(),
            secondary_is_free: text.contains("A secondary lock would meet no lock"),
        }),
        code => panic!("the command ended with {code:?}"),
    }
}

/// As `createChecker` and its methods call it.
pub fn module(case: &Case) -> Option<Answer> {
    let input = |file: &Value| Input::from_text(file.to_string());
    let read = |files: &[Value], kind| -> Option<Vec<_>> {
        files.iter().map(|file| input(file).and_then(|it| it.read_as(kind)).ok()).collect()
    };
    let mut checker = Checker::new(rules(case));
    checker.set_locks(read(&case.locks, Kind::Locks)?);
    checker.add(read(&case.objects, Kind::Lookups)?);
    checker.add(read(&case.catalogue, Kind::Catalogue)?);

    let proposal = input(&case.proposal).ok()?;
    let (split, trim) =
        (json!(checker.split(&proposal, None).ok()), json!(checker.trim(&proposal).ok()));
    let now = split["now"].as_array().into_iter().flatten();
    Some(Answer {
        is_clear: json!(checker.check(&proposal).ok()?)["verdict"] == "clear",
        objects_now: now.map(|part| part["objects"].as_array().unwrap().len()).sum(),
        free: serde_json::from_value(trim["stretches"].clone()).unwrap_or_default(),
        secondary_is_free: trim["secondary"] == true,
    })
}

/// As files dropped on Preview, all under one name.
pub fn panel(case: &Case) -> Option<Answer> {
    let mut workbench = Workbench::default();
    workbench.apply(Action::SetRules(rules(case)));
    let evidence = case.locks.iter().chain(&case.objects).chain(&case.catalogue);
    for file in evidence.chain([&case.proposal]) {
        let info = FileInfo::new("låser.json", Provider::User);
        let arrival = Arrival::read(info, None, Input::from_text(file.to_string()));
        workbench.apply(Action::Receive(vec![arrival]));
    }
    let assessment = workbench.judge(workbench.chosen()?, None, None)?.assessment;
    Some(Answer {
        is_clear: assessment.verdict().is_clear(),
        objects_now: assessment.split(None).map_or(0, |split| split.objects_now()),
        free: assessment.free().map(|free| free.scope().stretches.clone()).unwrap_or_default(),
        secondary_is_free: assessment.free_as_secondary().is_some(),
    })
}

fn rules(case: &Case) -> Rules {
    serde_json::from_value(case.rules.into()).unwrap()
}
