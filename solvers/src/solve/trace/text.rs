//! A step in words, and as a record of JSON.

use serde_json::{Value, json};

use super::{Constraint, Event, Reason, Step};
use crate::formats::Symbols;
use crate::{Cell, Digit, House, Shape};

impl Step {
    /// The step as a JSON object, in which a key that does not apply is null.
    pub fn record(self, shape: Shape, symbols: &Symbols) -> Value {
        let Step { depth, event } = self;
        let (cell, digit) = event.subject();
        let (option, options) = match event {
            Event::Choice { option, options, .. } => (Some(option), Some(options)),
            _ => (None, None),
        };
        json!({
            "event": event.kind(),
            "depth": depth,
            "cell": cell.map(Cell::index),
            "digit": digit.map(Digit::get),
            "rule": event.rule(),
            "house": event.house().map(|house| shape.house_name(house)),
            "option": option,
            "options": options,
            "text": event.in_words(shape, symbols),
        })
    }
}

impl Event {
    /// The event as a line for people, in a grid of this `shape` that is written in these `symbols`.
    pub fn in_words(self, shape: Shape, symbols: &Symbols) -> String {
        let (cell, digit) = self.subject();
        let cell = cell.map(|cell| shape.cell_name(cell)).unwrap_or_default();
        let digit = digit.map(|digit| symbols.symbol(digit)).unwrap_or_default();
        let house = self.house().map(|house| shape.house_name(house)).unwrap_or_default();
        match self {
            Event::Choice { constraint, option, options, .. } => {
                let verb = if option < options { "guess" } else { "last option" };
                let which = match constraint {
                    Constraint::Cell(_) => format!("candidate {option} of {options}"),
                    Constraint::Digit(..) => format!("place {option} of {options} in {house}"),
                };
                format!("{verb} {cell} = {digit} ({which})")
            }
            Event::Single { constraint: Constraint::Cell(_), .. } => {
                format!("place {cell} = {digit}: the cell's only candidate")
            }
            Event::Single { .. } => {
                format!("place {cell} = {digit}: the only place for {digit} in {house}")
            }
            Event::Elimination { reason, .. } => {
                let cause = match reason {
                    Reason::LockedCandidates(_) => format!("locked candidates in {house}"),
                    Reason::NakedPair(_) => format!("a naked pair in {house}"),
                    Reason::HiddenPair(_) => format!("a hidden pair in {house}"),
                    Reason::Probing => "probing it leads to a dead end".to_owned(),
                };
                format!("eliminate {digit} from {cell}: {cause}")
            }
            Event::DeadEnd(Constraint::Cell(_)) => {
                format!("dead end: {cell} has no candidate left")
            }
            Event::DeadEnd(_) => format!("dead end: {digit} has no place left in {house}"),
            Event::Undo { .. } => format!("undo {cell} = {digit}"),
            Event::Solution => "solution: the grid is full".to_owned(),
        }
    }

    fn kind(self) -> &'static str {
        match self {
            Event::Choice { option, options, .. } if option < options => "guess",
            Event::Choice { .. } => "last-option",
            Event::Single { .. } => "place",
            Event::Elimination { .. } => "eliminate",
            Event::DeadEnd(_) => "dead-end",
            Event::Undo { .. } => "undo",
            Event::Solution => "solution",
        }
    }

    /// The rule of inference behind a deduction.
    fn rule(self) -> Option<&'static str> {
        match self {
            Event::Single { constraint: Constraint::Cell(_), .. } => Some("naked-single"),
            Event::Single { .. } => Some("hidden-single"),
            Event::Elimination { reason, .. } => Some(match reason {
                Reason::LockedCandidates(_) => "locked-candidates",
                Reason::NakedPair(_) => "naked-pair",
                Reason::HiddenPair(_) => "hidden-pair",
                Reason::Probing => "probing",
            }),
            _ => None,
        }
    }

    /// The cell and the digit that it is about.
    fn subject(self) -> (Option<Cell>, Option<Digit>) {
        match self {
            Event::Choice { cell, digit, .. }
            | Event::Single { cell, digit, .. }
            | Event::Elimination { cell, digit, .. }
            | Event::Undo { cell, digit } => (Some(cell), Some(digit)),
            Event::DeadEnd(Constraint::Cell(cell)) => (Some(cell), None),
            Event::DeadEnd(Constraint::Digit(_, digit)) => (None, Some(digit)),
            Event::Solution => (None, None),
        }
    }

    /// The house in which its cause lies.
    fn house(self) -> Option<House> {
        match self {
            Event::Choice { constraint: Constraint::Digit(house, _), .. }
            | Event::Single { constraint: Constraint::Digit(house, _), .. }
            | Event::DeadEnd(Constraint::Digit(house, _))
            | Event::Elimination {
                reason:
                    Reason::LockedCandidates(house)
                    | Reason::NakedPair(house)
                    | Reason::HiddenPair(house),
                ..
            } => Some(house),
            _ => None,
        }
    }
}
