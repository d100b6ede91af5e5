//! The members of a zip archive, each as a stream.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use self_cell::{MutBorrow, self_cell};
use zip::ZipArchive;
use zip::read::ZipFile;

use super::stream::{Source, convert_io_error, peek_magic};
use crate::formats::error::{ReadError, Result, escape_controls};
use crate::formats::limits::{MAX_PIPED_ZIP_BYTES, MAX_ZIP_ENTRIES};

type Archive = ZipArchive<Arc<File>>;
type Content<'a> = ZipFile<'a, Arc<File>>;

self_cell! {
    /// A stream of the `zip` crate, with the archive that it borrows.
    struct Stream { owner: MutBorrow<Archive>, #[not_covariant] dependent: Content, }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_dependent_mut(|_, content| content.read(buffer))
    }
}

/// A file, or the files in a zip archive.
pub enum Input {
    File(Source),
    Archive(Vec<Member>),
}

/// A file in a zip archive. The members share a file offset, so only one may be open at a time.
pub struct Member {
    /// The path within the archive.
    pub path: String,
    archive: Archive,
    index: usize,
}

impl Input {
    /// Opens `source`. `seekable` is the same input, if that is a regular file.
    pub fn open(source: Source, seekable: Option<File>) -> Result<Input> {
        let (magic, source) = peek_magic(source)?;
        if !matches!(&magic[..], b"PK\x03\x04" | b"PK\x05\x06") {
            return Ok(Input::File(source));
        }
        list_members(seekable.map_or_else(|| copy_to_temporary_file(source), Ok)?)
            .map(Input::Archive)
    }
}

impl Member {
    pub fn open(&self) -> Result<Source> {
        let archive = MutBorrow::new(self.archive.clone());
        match Stream::try_new(archive, |archive| archive.borrow_mut().by_index(self.index)) {
            Ok(stream) => Ok(Box::new(stream)),
            Err(error) => Err(ReadError::fatal(format!("{error}; unpack the archive first"))),
        }
    }

    /// Whether the name is that of a hidden file, documentation or metadata.
    pub fn has_auxiliary_name(&self) -> bool {
        let name = self.path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        let parts = "readme licen thumbs.db desktop.ini meta info about descri schema citation \
                     sums .md .yml .yaml .toml .htm .py .pdf .png .jpg .json .xml";
        name.starts_with('.')
            || self.path.starts_with("__MACOSX/")
            || parts.split(' ').any(|part| name.contains(part))
    }
}

/// A zip archive has its index at the end, so it cannot be read from a pipe.
fn copy_to_temporary_file(source: Source) -> Result<File> {
    let convert =
        |error| ReadError::fatal(format!("cannot copy the zip to a temporary file: {error}"));
    let mut file = tempfile::tempfile().map_err(convert)?;
    let size = io::copy(&mut source.take(MAX_PIPED_ZIP_BYTES + 1), &mut file).map_err(convert)?;
    let limit =
        format!("a piped zip may have {} GiB; name it as a file", MAX_PIPED_ZIP_BYTES >> 30);
    if size > MAX_PIPED_ZIP_BYTES { Err(ReadError::fatal(limit)) } else { Ok(file) }
}

fn list_members(file: File) -> Result<Vec<Member>> {
    let convert = |error| convert_io_error(io::Error::from(error));
    let mut archive = ZipArchive::new(Arc::new(file)).map_err(convert)?;
    let is_office_file = ["[Content_Types].xml", "mimetype"]
        .iter()
        .any(|name| archive.index_for_name(name).is_some());
    let problem = if archive.len() > MAX_ZIP_ENTRIES {
        &format!("the archive has over {MAX_ZIP_ENTRIES} entries")
    } else if archive.has_duplicate_names() {
        // The archive's index would hide all but the last of them.
        "two files in the archive have the same name; unpack and rename them"
    } else if archive.has_overlapping_entries().map_err(convert)? {
        // Entries that share bytes let a small archive expand without bound.
        "the archive is damaged or cut short (its entries overlap)"
    } else if is_office_file {
        "this is a workbook or document; save it as CSV"
    } else {
        let paths = archive.file_names_raw().map(String::from_utf8_lossy).enumerate();
        let files = paths.filter(|(_, path)| !path.ends_with(['/', '\\']));
        let members = files.map(|(index, path)| Member {
            path: escape_controls(&path),
            archive: archive.clone(),
            index,
        });
        return Ok(members.collect());
    };
    Err(ReadError::fatal(problem))
}
