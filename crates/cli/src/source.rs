//! What proposals are judged against.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use veglas_core::{Checker, Rules};
use veglas_words::Against;

use crate::{files, text::LANG};

#[derive(Args)]
#[command(next_help_heading = "Source")]
pub struct SourceArgs {
    /// A lock list, or one page of it. Repeat for more pages
    #[arg(long, value_name = "FILE", required = true)]
    locks: Vec<PathBuf>,
    /// Saved answers from the read API, for the objects that a change set names. Repeatable
    #[arg(long, value_name = "FILE")]
    objects: Vec<PathBuf>,
    /// The data catalogue's object types, with their relations
    #[arg(long, value_name = "FILE")]
    catalogue: Option<PathBuf>,
    /// Whose behaviour to predict
    #[arg(long, value_enum, default_value = "nvdb")]
    rules: RulesArg,
}

#[derive(Clone, Copy, ValueEnum)]
enum RulesArg {
    /// NVDB's: what it doesn't document may block
    Nvdb,
    /// The Veglås engine's
    Veglas,
}

pub struct Source {
    pub checker: Checker,
    pub against: Against,
}

impl SourceArgs {
    pub fn load(&self) -> Result<Source> {
        let rules = match self.rules {
            RulesArg::Nvdb => Rules::Nvdb,
            RulesArg::Veglas => Rules::Veglas,
        };
        let mut checker = Checker { rules, ..Checker::default() };
        for path in &self.locks {
            checker.locks.add_list(files::read(path, |input| input.locks())?);
        }
        for path in &self.objects {
            checker.lookups.add(files::read(path, |input| input.lookups())?);
        }
        if let Some(path) = &self.catalogue {
            checker.catalogue.extend(files::read(path, |input| input.catalogue())?);
        }
        let names: Vec<_> = self.locks.iter().map(|path| path.display().to_string()).collect();
        let mut origin = format!("in {}", names.join(", "));
        let saved =
            self.locks.iter().filter_map(|path| path.metadata().ok()?.modified().ok()).min();
        if let Some(saved) = saved {
            origin += &format!(", saved {}", LANG.ago(saved.into(), crate::now()));
        }
        Ok(Source { against: Against::new(&checker, origin), checker })
    }
}
