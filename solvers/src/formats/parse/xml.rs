//! OpenSudoku XML, in which each puzzle is an attribute of a `game` element.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use crate::formats::container::{Line, Lines};
use crate::formats::context::Context;
use crate::formats::error::{ReadError, Result, bail, escape_controls};
use crate::formats::limits::{MAX_DEPTH, MAX_LINE_BYTES};
use crate::formats::notation::{Notation, parse_puzzle};
use crate::formats::record::{Game, Record};
use crate::formats::select::{Schema, store_title};
use crate::formats::value::Value;

/// The attributes that may hold the puzzle, in descending order of priority.
const PUZZLE_ATTRIBUTES: [&str; 3] = ["original_values", "cells_data", "data"];

pub struct XmlParser {
    reader: quick_xml::Reader<BufReader<LineFeed>>,
    /// The names of the open elements.
    path: Vec<String>,
    /// The schema of the previous game.
    schema: Option<Schema>,
}

/// A `game` element that is being read.
struct GameElement {
    line: u64,
    depth: usize,
    /// Its attributes, and the attributes and texts of its descendants.
    fields: Vec<(String, String)>,
}

impl XmlParser {
    pub fn new(lines: Lines) -> XmlParser {
        let feed = BufReader::new(LineFeed { lines, number: 0, pending: VecDeque::new() });
        XmlParser { reader: quick_xml::Reader::from_reader(feed), path: Vec::new(), schema: None }
    }

    pub fn get_lines(&mut self) -> &mut Lines {
        &mut self.reader.get_mut().get_mut().lines
    }

    pub fn next_record(&mut self, context: &mut Context) -> Option<Result<Record>> {
        let game = self.read_game(context).transpose()?;
        Some(game.and_then(|game| {
            let record = self.build_record(game.fields, context);
            record.map(|it| Record { line: game.line, ..it }).map_err(|it| it.with_line(game.line))
        }))
    }

    /// Reads up to the end of the next `game`. The text of any other element is a title.
    fn read_game(&mut self, context: &mut Context) -> Result<Option<GameElement>> {
        let (mut game, mut buffer) = (None::<GameElement>, Vec::new());
        loop {
            buffer.clear();
            let event = self.reader.read_event_into(&mut buffer);
            let line = self.reader.get_ref().get_ref().number;
            let to_error = |cause: &dyn std::fmt::Display| {
                let cause =
                    escape_controls(&String::from_iter(cause.to_string().chars().take(200)));
                ReadError::fatal(format!("the XML is broken: {cause}")).with_line(line)
            };
            let mut fields = Vec::new();
            match event.map_err(|error| to_error(&error))? {
                ref event @ (Event::Start(ref tag) | Event::Empty(ref tag)) => {
                    let name = tag.name().0.to_owned();
                    let prefix = if name == "game" { String::new() } else { format!("{name}.") };
                    if name == "game" && game.is_none() {
                        game =
                            Some(GameElement { line, depth: self.path.len(), fields: Vec::new() });
                    }
                    fields = read_attributes(tag, &prefix).map_err(|error| to_error(&error))?;
                    self.path.extend(matches!(event, Event::Start(_)).then_some(name));
                }
                Event::Text(text) => {
                    fields.extend(self.path.last().cloned().zip(Some(text.trim().to_owned())))
                }
                Event::End(_) => drop(self.path.pop()),
                Event::Eof if self.path.is_empty() => return Ok(None),
                Event::Eof => return Err(to_error(&"it is cut short")),
                _ => {}
            }
            if self.path.len() > MAX_DEPTH {
                return Err(to_error(&format!("it nests over {MAX_DEPTH} deep")));
            }
            fields.retain(|(name, text)| {
                !text.is_empty() || PUZZLE_ATTRIBUTES.contains(&name.as_str())
            });
            match &mut game {
                Some(game) if game.fields.len() > MAX_LINE_BYTES / 1024 => {
                    return Err(to_error(&"a `game` has over 1,024 fields"));
                }
                Some(game) => game.fields.append(&mut fields),
                None => fields.iter().try_for_each(|(name, text)| {
                    store_title(Line { number: line, text: &format!("{name}: {text}") }, context)
                })?,
            }
            if game.as_ref().is_some_and(|game| game.depth == self.path.len()) {
                return Ok(game);
            }
        }
    }

    fn build_record(
        &mut self,
        mut fields: Vec<(String, String)>,
        context: &mut Context,
    ) -> Result<Record> {
        let mut take =
            |name: &str| Some(fields.remove(fields.iter().position(|it| it.0 == name)?).1);
        let (sources, _undo_history) = (PUZZLE_ATTRIBUTES.map(&mut take), take("command_stack"));
        let Some(first) = sources.iter().flatten().next() else {
            bail!("the `game` has no `data`")
        };
        let saved = sources.iter().flatten().find_map(|data| split_saved_game(data));
        let givens =
            split_saved_game(first).map_or_else(|| first.trim().to_owned(), |[givens, _]| givens);
        let (names, texts): (Vec<_>, Vec<_>) =
            [("puzzle".to_owned(), givens)].into_iter().chain(fields).unzip();
        let row = Vec::from_iter(texts.into_iter().map(Value::from_text));
        let schema = match &mut self.schema {
            Some(schema) if schema.names == names => schema,
            schema => schema.insert(Schema::new(names, &row, None, context)?),
        };
        let mut record = schema.read_record(&row, context)?;
        if let Some([_, digits]) = saved {
            let notation =
                Notation { shape: Some(record.puzzle.shape()), ..context.get_notation() };
            let (givens, position) =
                (record.puzzle.givens().clone(), parse_puzzle(&digits, true, notation)?.puzzle);
            record.game = (position != givens).then(|| Box::new(Game { givens, position }));
        }
        Ok(record)
    }
}

fn read_attributes(
    tag: &BytesStart,
    prefix: &str,
) -> Result<Vec<(String, String)>, Box<dyn std::error::Error>> {
    let mut fields = Vec::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let text = attribute.normalized_value(XmlVersion::default())?;
        fields.push((format!("{prefix}{}", attribute.key.0), text.into_owned()));
    }
    Ok(fields)
}

/// Returns the givens, and the givens with the player's entries, of a saved game.
///
/// It has `version: N`, and then `value|notes|editable|` for each cell, with up to three fields of
/// notes and colours. An editable cell holds the player's entry.
fn split_saved_game(data: &str) -> Option<[String; 2]> {
    let (_, cells) =
        data.trim().strip_prefix("version:")?.trim().split_once(char::is_whitespace)?;
    let fields = Vec::from_iter(cells.split('|').map(str::trim).filter(|field| !field.is_empty()));
    matches!(fields.len(), 243 | 324 | 405).then(|| {
        [false, true].map(|has_entries| {
            let is_shown =
                |cell: &[&str]| cell[0] != "0" && (has_entries || cell.last() != Some(&"1"));
            fields
                .chunks(fields.len() / 81)
                .map(|cell| if is_shown(cell) { cell[0] } else { "." })
                .collect()
        })
    })
}

/// Gives the XML reader one line at a time, which preserves the line numbers and the limits.
struct LineFeed {
    lines: Lines,
    /// The number of the current line, and its bytes that have not been read.
    number: u64,
    pending: VecDeque<u8>,
}

impl Read for LineFeed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(line) = self.pending.is_empty().then(|| self.lines.next()).flatten() {
            self.number = line.number;
            self.pending.extend(line.text.as_bytes());
            self.pending.push_back(b'\n');
        }
        self.pending.read(buffer)
    }
}
