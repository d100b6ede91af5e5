//! One question of the report, with all that answers it.

use super::tables::TextTable;
use crate::figures::{Drawn, Figure};

pub struct Section {
    /// Its name in a word.
    pub heading: &'static str,
    pub question: String,
    /// The answer comes first. Every figure in them is computed from the run.
    pub findings: Vec<String>,
    pub figures: Vec<Figure>,
    pub tables: Vec<TextTable>,
}

impl Section {
    /// A section with those of the `findings`, `figures` and `tables` that the run has data for.
    pub fn new(
        heading: &'static str,
        question: &str,
        findings: impl IntoIterator<Item = Option<String>>,
        figures: impl IntoIterator<Item = Drawn>,
        tables: impl IntoIterator<Item = TextTable>,
    ) -> anyhow::Result<Section> {
        Ok(Section {
            heading,
            question: question.to_owned(),
            findings: findings.into_iter().flatten().collect(),
            figures: figures.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?,
            tables: tables.into_iter().filter(|table| !table.rows.is_empty()).collect(),
        })
    }
}
