//! The usable rows of the puzzle file: numbered, all of one size, their solutions checked.

use sudoku_solvers::Shape;
use sudoku_solvers::formats::{ReadOptions, Record};

use super::source::{Opened, Source};
use super::warnings::Warnings;
use crate::common::units::counted;
use crate::results::Origin;

pub struct Rows {
    file: Opened,
    shape: Shape,
    /// The first row, which was read early to learn the shape.
    first: Option<(u64, Record)>,
    count: u64,
    full_grids: u64,
}

impl Rows {
    /// Opens `source` and reads as far as its first puzzle.
    pub fn open(
        source: &Source,
        options: &ReadOptions,
        warnings: &mut Warnings,
    ) -> anyhow::Result<Rows> {
        let mut rows = Rows {
            file: source.open(options)?,
            shape: Shape::CLASSIC,
            first: None,
            count: 0,
            full_grids: 0,
        };
        rows.file.warnings.drain(..).for_each(|warning| warnings.warn(warning));
        let Some(first) = rows.read(warnings)? else {
            anyhow::bail!("{} holds no usable puzzle", rows.file.name);
        };
        rows.shape = first.1.puzzle.shape();
        rows.first = Some(first);
        Ok(rows)
    }

    pub fn name(&self) -> &str {
        &self.file.name
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn has_ratings(&self) -> bool {
        self.file.rating_column.is_some()
    }

    /// The records read so far, good or bad.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The next row, with its position in the file. Its solution, if it has one, is a true one.
    pub fn next(&mut self, warnings: &mut Warnings) -> anyhow::Result<Option<(u64, Record)>> {
        while let Some((id, mut record)) =
            self.first.take().map_or_else(|| self.read(warnings), |first| Ok(Some(first)))?
        {
            let (name, line, shape) = (&self.file.name, record.line, record.puzzle.shape());
            if shape != self.shape {
                let first = self.shape;
                warnings.fault(format!("{name}:{line}: a {shape} puzzle in a study of {first}"));
                continue;
            }
            if let Some(Err(flaw)) =
                record.solution.as_ref().map(|grid| record.puzzle.check_solution(grid))
            {
                warnings.fault(format!("{name}:{line}: the data file's solution is wrong: {flaw}"));
                record.solution = None;
            }
            return Ok(Some((id, record)));
        }
        Ok(None)
    }

    /// The file's name and hash.
    pub fn finish(self) -> anyhow::Result<Origin> {
        self.file.finish()
    }

    fn read(&mut self, warnings: &mut Warnings) -> anyhow::Result<Option<(u64, Record)>> {
        for record in &mut self.file.records {
            self.count += 1;
            match record {
                Ok(record) if record.puzzle.givens().clues() == record.puzzle.shape().area() => {
                    self.full_grids += 1;
                }
                Ok(record) => return Ok(Some((self.count, record))),
                Err(error) if error.is_fatal() => return Err(error.into()),
                Err(error) => warnings.fault(&error),
            }
        }
        if self.full_grids > 0 {
            let grids = counted(std::mem::take(&mut self.full_grids) as f64, "full grid");
            warnings.warn(format!("left out {grids}: a solution is not a puzzle"));
        }
        Ok(None)
    }
}
