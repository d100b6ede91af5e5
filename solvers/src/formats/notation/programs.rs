//! The one-line notations of other programs: HoDoKu's positions, links, and variant strings.

use std::ops::Range;

use super::grid::Notation;
use crate::formats::error::{ReadError, Result, bail, escape_controls, quote};
use crate::formats::record::{Game, Record};
use crate::variant::{
    is_constraint_string, is_killer_string, is_sumocue_string, parse_killer_string,
    parse_sumocue_string,
};
use crate::{Digit, Grid, Puzzle, Shape};

/// Returns the range of the first string in one of these notations in the line `text`.
pub fn find_program_string(text: &str) -> Option<Range<usize>> {
    // A constraint string has `~`, or else a capital letter.
    let bytes = text.as_bytes();
    let marker = memchr::memchr2(b':', b'~', bytes).or_else(|| memchr::memchr2(b'+', b'^', bytes));
    if marker.is_none() && !bytes.iter().fold(false, |any, byte| any | byte.is_ascii_uppercase()) {
        return None;
    }
    let is_delimiter = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '|');
    let starts = text
        .match_indices(|c| is_delimiter(c) || c == '=')
        .map(|(index, found)| index + found.len());
    let find_variant = |start: usize| {
        let rest = &text[start..];
        let token = rest.split(is_delimiter).next()?;
        // A killer string may contain commas.
        let is_killer = |&(string, after): &(&str, &str)| {
            after.chars().next().is_none_or(is_delimiter) && is_killer(string)
        };
        let string = match is_constraint_string(token) || is_sumocue_string(token) {
            true => token,
            false => rest.split_at_checked(81).filter(is_killer)?.0,
        };
        Some(start..start + string.len())
    };
    [0].into_iter().chain(starts).find_map(find_variant).or_else(|| Some(find_hodoku(text)?.range))
}

/// Parses `text` if it is a string in one of these notations.
pub fn parse_program_string(text: &str, notation: Notation) -> Option<Result<Record>> {
    let puzzle = if is_constraint_string(text) {
        let result =
            notation.shape.map_or_else(|| text.parse(), |it| Puzzle::parse_with_shape(text, it));
        result.map_err(|error| ReadError::invalid(escape_controls(&error.to_string())))
    } else if is_sumocue_string(text) {
        parse_sumocue_string(text).map_err(ReadError::from)
    } else if is_killer(text) {
        parse_killer_string(text).map_err(ReadError::from)
    } else {
        let hodoku = find_hodoku(text).filter(|hodoku| hodoku.range == (0..text.len()))?;
        return Some(notation.with_stated_shape(Some(Shape::CLASSIC)).and_then(|_| hodoku.parse()));
    };
    let check_shape = |puzzle: Puzzle| {
        notation.with_stated_shape(Some(puzzle.shape())).map(|_| Record::new(0, puzzle))
    };
    Some(puzzle.and_then(check_shape))
}

pub fn is_link(text: &str) -> bool {
    ["http://", "https://", "www."].iter().any(|scheme| text.starts_with(scheme))
        && !text.contains(char::is_whitespace)
}

/// A classic line with a typing error has fewer pointers than any killer string.
fn is_killer(text: &str) -> bool {
    text.matches(['<', '>', '^', '`']).count() >= 9 && is_killer_string(text)
}

/// HoDoKu's `:technique:digits:grid:deleted candidates:…`, or just `grid:deleted candidates`. In
/// the grid, `+` precedes a digit that the player has entered.
struct Hodoku<'a> {
    range: Range<usize>,
    grid: &'a str,
    deleted: &'a str,
}

/// Finds a HoDoKu position that has entries or deleted candidates.
fn find_hodoku(text: &str) -> Option<Hodoku<'_>> {
    let is_cell = |c: char| matches!(c, '0'..='9' | '.' | '+');
    let is_grid = |run: &&str| run.len() >= 81 && run.len() - run.matches('+').count() == 81;
    let grid = text.split(|c| !is_cell(c)).find(is_grid)?;
    let (before, after) = text.split_once(grid)?;
    // The library format has two fields before the grid, and any numeric fields after it.
    let prefix = before.rmatch_indices(':').nth(2).map(|(index, _)| index);
    let prefix = prefix.filter(|&index| before.ends_with(':') && !before[index..].contains(' '));
    let is_suffix = |c: char| c.is_ascii_digit() || c == ':' || c == ' ';
    let suffix = after.split(|c| !is_suffix(c)).next().filter(|it| it.starts_with(':'));
    let suffix = suffix.unwrap_or_default().trim_end();
    let deleted = suffix.split(':').nth(1).unwrap_or_default().trim();
    let is_list = deleted.len() > 3 && deleted.split(' ').all(|word| word.len() == 3);
    let is_position = grid.contains('+') || is_list || (prefix.is_some() && !deleted.is_empty());
    let range = prefix.unwrap_or(before.len())..before.len() + grid.len() + suffix.len();
    is_position.then_some(Hodoku { range, grid, deleted })
}

impl Hodoku<'_> {
    fn parse(&self) -> Result<Record> {
        let digits: Grid = self.grid.replace('+', "").parse().map_err(ReadError::invalid)?;
        let (mut givens, shape) = (digits.clone(), Shape::CLASSIC);
        for (entry_count, (offset, _)) in self.grid.match_indices('+').enumerate() {
            let is_entry = self.grid[offset + 1..].starts_with(|c| matches!(c, '1'..='9'));
            match shape.cells().nth(offset - entry_count) {
                Some(cell) if is_entry => givens.clear(cell),
                _ => bail!("a `+` in the grid is not followed by a digit from 1 to 9"),
            }
        }
        let mut position = Puzzle::from(digits.clone());
        // HoDoKu eliminates each digit from its peers, and lists only the other eliminations.
        for (cell, digit) in digits.givens().filter(|_| !self.deleted.is_empty()) {
            let peers = shape.layout().peers_of(cell).iter();
            let empty_peers = peers.filter(|&&peer| digits.get(peer).is_none());
            empty_peers.for_each(|&peer| position.eliminate(peer, digit));
        }
        for candidate in self.deleted.split_whitespace() {
            let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] =
                candidate.as_bytes()
            else {
                bail!("{} is not a digit, a row and a column of a 9×9 grid", quote(candidate));
            };
            let [digit, row, column] = [digit, row, column].map(|byte| usize::from(byte - b'1'));
            position.eliminate(shape.cell(row, column), Digit::from_index(digit));
        }
        let game =
            (givens != digits).then(|| Box::new(Game { givens, position: position.clone() }));
        Ok(Record { game, ..Record::new(0, position) })
    }
}
