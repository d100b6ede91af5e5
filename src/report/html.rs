//! `report.html`: one file that needs no network and no script.

use maud::{DOCTYPE, Html, html};

use super::method;
use super::section::Section;
use super::tables::TextTable;
use super::whole::Report;
use crate::figures::Figure;
use crate::results::Manifest;

/// The findings of a section that are not folded away.
const SHOWN: usize = 2;

/// The report: the answer and its picture, and then a question in each section.
pub fn page(report: &Report) -> String {
    let Report { manifest, answer, sections, .. } = report;
    let headline =
        sections.iter().flat_map(|section| &section.figures).next().filter(|_| !answer.is_empty());
    let warnings = manifest.as_ref().map_or(&[][..], |manifest| &manifest.warnings);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Sudoku solver study" }
                style { (Html::from_already_escaped_const(include_str!("report.css"))) }
            }
            body { main {
                h1 { "Sudoku solver study" }
                @for sentence in answer { p.answer { (sentence) } }
                @if let Some(figure) = headline { (picture(figure)) }
                @if !warnings.is_empty() {
                    h3 { "Warnings" }
                    ul.warnings { @for warning in warnings { li { (warning) } } }
                }
                div.glossary {
                    (terms("The solvers", &report.solvers))
                    (terms("The kinds of puzzle, or suites", &report.suites))
                }
                nav aria-label="Contents" {
                    @for section in sections { a href={ "#" (section.heading) } { (section.question) } }
                    a href="#Method" { "Method and machine" }
                }
                @for section in sections { (self::section(section, headline)) }
                h2 #Method { "Method and machine" }
                @match manifest {
                    Some(manifest) => (provenance(manifest)),
                    None => p { "These results have no run.json, so their settings and machine are unknown." },
                }
            } }
        }
    };
    page.into_string() + "\n"
}

/// The question, its answer, one figure other than the `headline`, and all else folded away.
fn section(section: &Section, headline: Option<&Figure>) -> Html {
    let (shown, folded) = section.findings.split_at(section.findings.len().min(SHOWN));
    let mut figures = section
        .figures
        .iter()
        .filter(|figure| headline.is_none_or(|first| first.file != figure.file));
    html! {
        h2 id=(section.heading) { (section.question) }
        @for sentence in shown { p { (sentence) } }
        @if let Some(figure) = figures.next() { (picture(figure)) }
        @if !folded.is_empty() {
            details { summary { "More findings" } ul { @for sentence in folded { li { (sentence) } } } }
        }
        @for figure in figures { details { summary { "Figure: " (figure.title) } (picture(figure)) } }
        @for table in &section.tables { (self::table(table)) }
    }
}

/// Both drawings of a figure. The style sheet shows the one that suits the screen.
fn picture(figure: &Figure) -> Html {
    html! {
        figure role="img" aria-label=(figure.title) {
            div.wide { (Html::from_already_escaped(figure.wide.clone())) }
            div.narrow { (Html::from_already_escaped(figure.narrow.clone())) }
        }
    }
}

fn terms(title: &str, terms: &[(String, String)]) -> Html {
    html! {
        @if !terms.is_empty() {
            div { h3 { (title) } dl { @for (term, meaning) in terms { dt { (term) } dd { (meaning) } } } }
        }
    }
}

fn table(table: &TextTable) -> Html {
    let is_name = |column: usize| column < table.name_columns;
    let has = |name: &str| table.header.iter().position(|column| column == name);
    html! {
        details {
            summary { "Table: " (table.title) }
            p.key {
                (table.key)
                @if has("clock").is_some() { " The clock is “engine” for a program that timed itself, and “wall” for ours." }
            }
            div.scrolls role="region" tabindex="0" aria-label=(table.title) { table {
                thead { tr { @for (column, name) in table.header.iter().enumerate() { th.name[is_name(column)] scope="col" { (name) } } } }
                tbody { @for row in &table.rows {
                    tr { @for (column, cell) in row.iter().enumerate() { td.name[is_name(column)].puzzle[has("puzzle") == Some(column)] { (cell) } } }
                } }
            } }
        }
    }
}

fn provenance(manifest: &Manifest) -> Html {
    html! {
        @for paragraph in method::paragraphs(manifest) { p { (paragraph) } }
        dl {
            @for (name, origin) in [("Puzzles", &manifest.data), ("Boards", &manifest.boards)] {
                @if let Some(origin) = origin { dt { (name) } dd { (origin.name) ", SHA-256 " (origin.sha256) } }
            }
            @for (name, origin) in &manifest.suites { dt { (name) } dd { (origin.name) ", SHA-256 " (origin.sha256) } }
        }
        @for machine in &manifest.machines {
            dl { @for (name, fact) in method::facts(machine) { dt { (name) } dd { (fact) } } }
        }
    }
}
