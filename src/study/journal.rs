//! The file of raw runs, which is also what a resume carries on from.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use anyhow::Context;

use crate::common::files::cannot_write;
use crate::results::{Case, Measurement, Output, Reader, Table, Writer};

/// Appends each run as it ends, and first plays back those of an earlier attempt.
///
/// The order of runs follows from the settings alone, so to resume is to go through them again,
/// taking each from the file until the file ends.
pub struct Journal<'a> {
    output: &'a Output<'a>,
    table: Table,
    out: Writer,
    earlier: Option<Reader>,
}

impl<'a> Journal<'a> {
    pub fn open(output: &'a Output<'a>, table: &Table) -> anyhow::Result<Journal<'a>> {
        let path = output.claim(&table.name)?;
        let length = match path.exists() {
            true => {
                File::options().read(true).write(true).open(&path).and_then(cut_unfinished_line)
            }
            false => Ok(0),
        };
        let (out, earlier) = match length.with_context(|| cannot_write(&path))? {
            0 => (table.create(output)?, None),
            _ => (table.append(output)?, Some(table.read(output.folder)?)),
        };
        Ok(Journal { output, table: table.clone(), out, earlier })
    }

    /// The next run of the earlier attempt, if there is one. It must be of this `case`, and of the
    /// contestant and the round of `slot`, or the file does not hold these cases in this order.
    pub fn replay(
        &mut self,
        case: &Case,
        slot: &Measurement,
    ) -> anyhow::Result<Option<Measurement>> {
        let Some(earlier) = &mut self.earlier else { return Ok(None) };
        let Some(row) = earlier.next() else {
            self.earlier = None;
            return Ok(None);
        };
        let damaged = || self.output.damaged(&self.table.name);
        let run = row.map_err(|_| damaged())?.1.in_slot(slot);
        anyhow::ensure!(*earlier.cells() == self.table.cells((case, &run))?, damaged());
        Ok(Some(run))
    }

    /// Hands the run to the system in one write, after which no kill can lose it.
    pub fn append(&mut self, case: &Case, run: &Measurement) -> anyhow::Result<()> {
        self.out.write((case, run))?;
        self.out.flush()
    }

    /// Waits until the runs are on the disk. The earlier attempt may have none to spare.
    pub fn finish(mut self) -> anyhow::Result<()> {
        let has_more = self.earlier.as_mut().is_some_and(|earlier| earlier.next().is_some());
        anyhow::ensure!(!has_more, self.output.damaged(&self.table.name));
        self.out.finish()
    }
}

/// Drops a last line that a crash or a full disk cut short, and gives the length that is left.
fn cut_unfinished_line(mut file: File) -> std::io::Result<u64> {
    const BLOCK: u64 = 4096;
    let mut end = file.seek(SeekFrom::End(0))?;
    while end > 0 {
        let start = file.seek(SeekFrom::Start(end.saturating_sub(BLOCK)))?;
        let mut block = vec![0; (end - start) as usize];
        file.read_exact(&mut block)?;
        let newline = block.iter().rposition(|&byte| byte == b'\n');
        end = start + newline.map_or(0, |at| at as u64 + 1);
        if newline.is_some() {
            break;
        }
    }
    file.set_len(end).map(|()| end)
}
