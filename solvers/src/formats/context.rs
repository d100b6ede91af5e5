//! The state that lasts for one file.

use super::error::{Hint, ReadError, Result};
use super::limits::MAX_TITLE_LINES;
use super::notation::Notation;
use super::options::ReadOptions;
use super::symbols::Symbols;
use crate::Shape;

pub(super) struct Context {
    pub options: ReadOptions,
    pub symbols: Symbols,
    /// The shape that the options or the file give every puzzle from here on.
    pub shape: Option<Shape>,
    /// The shape of the previous puzzle.
    pub previous_shape: Option<Shape>,
    /// The height and the width of a box, where separate lines state them.
    pub box_dimensions: [Option<usize>; 2],
    /// Whether an answer has been valid under the default boxes, which the file does not state.
    pub has_default_boxes: bool,
    /// The titles that state a rule, with their line numbers. The next puzzle must have that rule.
    pub titles: Vec<(u64, String)>,
}

impl Context {
    pub fn new(options: &ReadOptions) -> Result<Context> {
        let symbols = options.symbols.clone().unwrap_or_default();
        let shape = options.shape.or_else(|| Shape::with_side(symbols.side()?).ok());
        if let Some((shape, side)) = shape.zip(symbols.side()).filter(|it| it.0.side() != it.1) {
            let problem =
                format!("the box size makes a {shape} grid, but the symbols number {side}");
            return Err(ReadError::fatal(problem).with_hint(Hint::Mismatch));
        }
        let (options, box_dimensions) = (options.clone(), [None; 2]);
        Ok(Context {
            options,
            symbols,
            shape,
            previous_shape: None,
            box_dimensions,
            has_default_boxes: false,
            titles: Vec::new(),
        })
    }

    #[inline]
    pub fn get_notation(&self) -> Notation<'_> {
        Notation { symbols: &self.symbols, shape: self.shape, previous_shape: self.previous_shape }
    }

    pub fn push_title(&mut self, line: u64, text: String) {
        self.titles.extend((self.titles.len() < MAX_TITLE_LINES).then_some((line, text)));
    }

    /// Whether a valid line of 81 digits and dots needs no further step, as the fast paths assume.
    #[inline]
    pub fn allows_fast_path(&self) -> bool {
        self.get_notation().allows_classic()
            && self.titles.is_empty()
            && self.options.global_rules.is_empty()
    }
}
