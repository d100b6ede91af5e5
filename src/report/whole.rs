//! The whole report, before it is given any form.

use super::section::Section;
use super::{answer, glossary, sections};
use crate::analysis::Analysis;
use crate::results::Manifest;

/// What `report.html`, the terminal and the page each show in their own way.
pub struct Report {
    pub manifest: Option<Manifest>,
    /// The few sentences that come first.
    pub answer: Vec<String>,
    /// Each solver and each suite of the run, with what it is.
    pub solvers: Vec<(String, String)>,
    pub suites: Vec<(String, String)>,
    pub sections: Vec<Section>,
}

impl Report {
    pub fn of(analysis: &Analysis) -> anyhow::Result<Report> {
        Ok(Report {
            manifest: analysis.manifest.clone(),
            answer: answer::of(analysis),
            solvers: glossary::solvers(analysis),
            suites: glossary::suites(analysis),
            sections: sections::of(analysis)?,
        })
    }

    /// Whether any input was faulty, nothing was timed, or a run failed in a way that its study does not expect.
    pub fn is_flawed(&self) -> bool {
        self.manifest.as_ref().is_some_and(|manifest| !manifest.is_flawless())
    }
}
