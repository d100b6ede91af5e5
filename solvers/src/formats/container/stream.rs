//! From the bytes of a file to its text, through any gzip.

use std::io::{self, Cursor, ErrorKind, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::formats::error::{ReadError, Result};
use crate::formats::limits::MAX_GZIP_LAYERS;

/// A stream of bytes.
pub type Source = Box<dyn Read + Send>;

/// The cause to report for text in which [`decoded`] has replaced a byte.
pub const NOT_UTF_8: &str =
    "the file is not in UTF-8, but perhaps in Windows-1252; save it as UTF-8";

/// The magic numbers of files that users mistake for puzzle files, each with its description.
const UNSUPPORTED_FORMATS: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive inside another archive; unpack the outer one"),
    (b"\xd0\xcf\x11\xe0", "an Excel or Word file; save it as CSV or plain text"),
    (b"{\\rt", "rich text; save it as plain text"),
    (b"%PDF", "a PDF document, not a puzzle file"),
    (b"\x89PNG", "a picture, not a puzzle file"),
    (b"\xff\xd8\xff", "a picture, not a puzzle file"),
    (b"PAR1", "a Parquet file; export it as CSV"),
    (b"\x93NUM", "a NumPy file; write it as text with `numpy.savetxt`"),
    (b"BZh", "compressed with bzip2; unpack it first"),
    (b"\xfd7zX", "compressed with xz; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"),
    (b"7z\xbc\xaf", "a 7-Zip archive; unpack it first"),
    (b"Rar!", "a RAR archive; unpack it first"),
    (b"\xff\xfe\0\0", "in UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "in UTF-32; save it as UTF-8"),
];

/// Returns the first four bytes of `source`, and a source that still starts with them.
pub(super) fn peek_magic(source: Source) -> Result<(Vec<u8>, Source)> {
    // `chain` stops at the first end of input, after which a terminal would wait for more.
    let (mut magic, mut source) = (Vec::new(), source.chain(io::empty()));
    source.by_ref().take(4).read_to_end(&mut magic).map_err(convert_io_error)?;
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(source))))
}

/// Returns the text in `source`, as UTF-8.
pub(super) fn open_text(mut source: Source) -> Result<Source> {
    for _ in 0..=MAX_GZIP_LAYERS {
        let (magic, stream) = peek_magic(source)?;
        if let Some((_, format)) = UNSUPPORTED_FORMATS.iter().find(|it| magic.starts_with(it.0)) {
            return Err(ReadError::fatal(format!("this is {format}")));
        }
        if !magic.starts_with(&[0x1f, 0x8b]) {
            return Ok(Box::new(decoded(stream)));
        }
        source = Box::new(MultiGzDecoder::new(stream));
    }
    Err(ReadError::fatal(format!("it is compressed more than {MAX_GZIP_LAYERS} times over")))
}

/// The text in `source` as valid UTF-8. It is UTF-8, unless a byte-order mark says UTF-16, and a
/// byte of any other encoding becomes U+FFFD.
pub fn decoded(source: impl Read) -> impl Read {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(UTF_8)).bom_override(true);
    decoder.build_with_buffer(source, vec![0; 64 << 10]).expect("the buffer has over four bytes")
}

/// Converts `error` to a fatal error. Only decompression gives the kinds that mean corruption.
pub(super) fn convert_io_error(error: io::Error) -> ReadError {
    let kinds = [ErrorKind::InvalidData, ErrorKind::InvalidInput, ErrorKind::UnexpectedEof];
    let cause = error.to_string().replace("Invalid checksum", "wrong checksum");
    let corruption = format!("the archive is damaged or cut short ({cause})");
    ReadError::fatal(if kinds.contains(&error.kind()) { corruption } else { cause })
}
