//! Where the answers are written: standard output, or a buffer that becomes one SVG document.

use std::io::{self, Write};
use std::sync::Mutex;

use sudoku_solvers::draw::combine_drawings;

use crate::common::lock;

/// The maximum number of drawings and statuses in one SVG document.
pub const MAX_DRAWINGS: usize = 300;

/// Standard output, or with `--format svg` the buffered drawings.
pub enum Destination {
    Stdout,
    Svg(Mutex<DrawingBuffer>),
}

/// One drawing or status on each line.
#[derive(Default)]
pub struct DrawingBuffer {
    bytes: Vec<u8>,
    line_count: usize,
}

impl Destination {
    /// Prints the buffered drawings as one document.
    pub fn finish(&self) -> io::Result<()> {
        let Destination::Svg(buffer) = self else { return Ok(()) };
        let buffer = lock(buffer);
        buffer.check_limit()?;
        let text = String::from_utf8_lossy(&buffer.bytes);
        match &Vec::from_iter(text.lines())[..] {
            [drawing] if drawing.starts_with("<svg") => writeln!(io::stdout(), "{drawing}"),
            drawings => writeln!(io::stdout(), "{}", combine_drawings(drawings)),
        }
    }
}

impl DrawingBuffer {
    fn check_limit(&self) -> io::Result<()> {
        if self.line_count <= MAX_DRAWINGS {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "an SVG document has a limit of {MAX_DRAWINGS} drawings; select fewer or use another format"
        )))
    }
}

impl Write for &Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Destination::Svg(buffer) = self else { return io::stdout().write(bytes) };
        let mut buffer = lock(buffer);
        buffer.line_count += bytes.iter().filter(|&&byte| byte == b'\n').count();
        buffer.check_limit()?;
        buffer.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
