//! From the bytes of a file to its lines, through zip, gzip and the text encoding.

mod lines;
mod stream;
mod zip;

pub(super) use self::lines::{Line, Lines};
pub use self::stream::decoded;
pub(super) use self::stream::{NOT_UTF_8, Source};
pub(super) use self::zip::{Input, Member};
