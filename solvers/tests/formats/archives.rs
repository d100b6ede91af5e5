//! Gzip and zip.

use zip::CompressionMethod;

use super::*;

#[test]
fn joined_gzip_files_are_read_whole() {
    expect([gzip(format!("{A}\n")), gzip(B)].concat(), &[A, B]);
    expect(gzip(gzip(gzip(A))), &["!f: it is compressed more than 2 times over"]);
}

#[test]
fn the_members_of_a_zip_are_read_in_turn_from_a_file_or_a_pipe() {
    let archive = zip(&[
        ("README.md", b"Enjoy"),
        ("__MACOSX/._a.csv", b"\0\x05"),
        ("a.csv", format!("puzzle,n\n{A},1\n12,2\n").as_bytes()),
        ("notes.txt", b"Nothing here"),
        ("more/b.txt.gz", &gzip(B)),
    ]);
    expect(&archive, &[A, "f/a.csv:3: 2 cells", "f/notes.txt: there is no puzzle", B]);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, archive).unwrap();
    let reader = Reader::open(file.path(), &annotated()).unwrap();
    assert_eq!(reader.flatten().map(|it| it.puzzle).collect::<Vec<_>>(), [grid(A), grid(B)]);
}

#[test]
fn ratings_of_two_kinds_are_not_mixed() {
    let (a, b) = (format!("puzzle,ser\n{A},1\n"), format!("puzzle,score\n{B},900\n"));
    let archive = zip(&[("a", a.as_bytes()), ("b", b.as_bytes())]);
    expect(&archive, &[A, B]);
    expect_with(&archive, &annotated(), &[A, "!f/b: the ratings in `score` are not those"]);
}

#[test]
fn a_damaged_archive_is_fatal_after_the_records_before_it() {
    let list = format!("{A}\n{B}\n");
    let packed = gzip(&list);
    expect(&packed[..packed.len() - 4], &[A, B, "!f:3: the archive is damaged or cut short"]);
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::STORE);
    let mut archive = zip_as(&[("a", list.as_bytes())], stored.large_file(true));
    expect(&archive, &[A, B]);
    expect(&archive[..archive.len() - 30], &["!f: the archive is damaged or cut short"]);
    let at = archive.windows(81).position(|window| window == B.as_bytes()).unwrap();
    archive[at] = b'0';
    expect(&archive, &[A, B, "!f/a:3: the archive is damaged or cut short (wrong checksum)"]);
}

#[test]
fn other_archives_are_refused_by_name() {
    expect(zip(&[]), &["!f: there is no puzzle"]);
    expect(zip(&[("[Content_Types].xml", b"")]), &["!f: this is a workbook or document"]);
    expect(zip(&[("in.zip", &zip(&[("a", A.as_bytes())]))]), &["!f/in.zip: this is a zip archive"]);
}

#[test]
fn the_limits_hold_inside_archives() {
    let long = vec![b'1'; 3 << 20];
    expect(gzip(&long), &["!f:1: the line is longer than the limit of 1 MiB"]);
    expect(zip(&[("a", &long)]), &["!f/a:1: the line is longer than the limit of 1 MiB"]);
}
