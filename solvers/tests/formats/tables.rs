//! CSV as people save it.

use super::*;

type Row = (Option<String>, Grid, Option<Grid>, Option<f64>);

fn table(file: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<Row> {
    let row = |it: Record| (it.id, it.puzzle.givens().clone(), it.solution, it.rating);
    records(file, options).into_iter().map(row).collect()
}

fn both() -> Vec<Row> {
    vec![
        (Some("1".into()), grid(A), Some(grid(SOLVED_A)), Some(6.6)),
        (Some("2".into()), grid(B), Some(grid(SOLVED_B)), Some(7.1)),
    ]
}

fn kaggle() -> String {
    format!(
        "id,puzzle,solution,clues,difficulty\n1,{A},{SOLVED_A},27,6.6\n2,{B},{SOLVED_B},26,7.1\n"
    )
}

fn columns(puzzle: Option<&str>, solution: Option<&str>, rating: Option<&str>) -> ReadOptions {
    let [puzzle_column, solution_column, rating_column] =
        [puzzle, solution, rating].map(|name| name.map(str::to_owned));
    ReadOptions { puzzle_column, solution_column, rating_column, ..annotated() }
}

#[test]
fn every_way_of_saving_gives_the_clean_result() {
    let clean = kaggle();
    let each_line = |change: &dyn Fn(&str) -> String| -> String {
        clean.lines().map(|line| change(line) + "\n").collect()
    };
    let semicolons = clean.replace(',', ";").replace("6.6", "6,6").replace("7.1", "7,1");
    for file in [
        clean.clone(),
        clean.to_uppercase(),
        clean.replace("puzzle,solution", "Quizzes,Solutions").replace("difficulty", "Rating"),
        clean.replace("puzzle,solution", "question,answer"),
        clean.replace("puzzle,solution", "Rätsel,Lösung"),
        clean.replace(',', "\t"),
        clean.replace(',', " , "),
        clean.replace(',', "  "),
        clean.replace("6.6", "\"6,6\""),
        clean.replace('\n', "\n,,,,\n\n# note\n"),
        clean.replace(A, &format!("=\"{A}\"")).replace(B, &format!("'{B}")),
        clean.replace(",27,", ",\"two\n\"\"lines\"\", here\","),
        clean.replace(A, &format!("\"{}\"", rows(A, "").join("\n"))),
        clean.replace("\n2,", "\nid,puzzle,solution,clues,difficulty\n2,"),
        format!("Sudoku,,,,\nExported 25/12/2024, by hand\n2024\n\n{clean}"),
        format!("# {clean}"),
        format!("sep=;\n{semicolons}"),
        each_line(&|line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        each_line(&|line| format!("\"{}\"", line.replace(',', "\",\""))),
        each_line(&|line| format!(",{line},,")),
        each_line(&|line| format!("| {} |", line.replace(',', " | "))),
    ] {
        assert_eq!(table(&file, &annotated()), both(), "{file}");
    }
    let latin = [b"R\xe4tsel\n", clean.as_bytes()].concat();
    assert_eq!(table(latin, &annotated()), both());
}

#[test]
fn without_a_header_the_rating_needs_a_flag() {
    let file = kaggle().split_once('\n').unwrap().1.to_owned();
    let unrated: Vec<Row> = both().into_iter().map(|row| (row.0, row.1, row.2, None)).collect();
    assert_eq!(table(&file, &annotated()), unrated);
    assert_eq!(table(&file, &columns(None, None, Some("5"))), both());
    assert_eq!(table(file.replace(',', " "), &columns(Some("2"), Some("3"), Some("5"))), both());
    let cause =
        "!f: the file has no header, and there is no column `ser`; the columns are `1`, `2`";
    expect_with(&file, &columns(None, None, Some("ser")), &[cause]);
}

#[test]
fn flags_name_the_columns() {
    let file = kaggle().replace("puzzle,solution,clues,difficulty", "Start,End,n,D_TO");
    let options = columns(Some("start"), Some("End"), Some("D_TO"));
    assert_eq!(table(&file, &options), both());
    let reader = Reader::from_stream("f", Cursor::new(file.clone()), &options).unwrap();
    assert_eq!(reader.rating_column(), Some("D_TO"));
    let cause = "!f:1: there is no column `ser`; the columns are `id`, `Start`, `End`, `n`, `D_TO`";
    expect_with(&file, &columns(None, None, Some("ser")), &[cause]);
}

#[test]
fn two_columns_of_puzzles_need_a_flag() {
    let file = format!("before,after\n{A},{B}\n");
    expect(&file, &["!f:1: columns 1 (`before`) and 2 (`after`) hold puzzles"]);
    expect_with(&file, &columns(Some("after"), None, None), &[B]);
    expect(format!("Puzzle,Givens\n1,{A}\n"), &[A]);
}

#[test]
fn a_bad_row_is_named_and_the_others_go_on() {
    for (row, cause) in [
        (format!("1,,{SOLVED_A},27,6.6"), "the puzzle is missing"),
        ("1,4.30021E+78,8.64371E+80,27,6.6".to_owned(), "a spreadsheet turned the grid"),
        (format!("1,{},{SOLVED_A},27,6.6", &A[1..]), "80 cells"),
        (format!("1,{:0<81},{SOLVED_A},27,6.6", "43"), "a spreadsheet seems to have rounded"),
        (format!("{A},{SOLVED_A},27,6.6"), "the row has 4 fields, where the table has 5"),
        (format!("1,{A},{SOLVED_A},\"27,6.6"), "a quote is never closed"),
        ("total".to_owned(), "the row has 1 field,"),
    ] {
        let good = format!("2,{B},{SOLVED_B},26,7.1");
        let file = format!("id,puzzle,solution,clues,difficulty\n{row}\n{good}\n{row}\n{good}\n");
        expect(file, &[&format!("f:2: {cause}"), B, &format!("f:4: {cause}"), B]);
    }
}

#[test]
fn a_bad_annotation_matters_only_when_annotations_are_wanted() {
    for (good, bad, cause) in [
        (SOLVED_B, "5.29167E+80", "in the solution, a spreadsheet turned the grid"),
        (SOLVED_B, &SOLVED_B[1..], "in the solution, 80 cells"),
        ("7.1", "07-Jan", "the rating `07-Jan` is not a number"),
        ("7.1", "inf", "the rating `inf` is not a number"),
        ("7.1", "\"7,100\"", "the comma in the rating `7,100` may mark"),
        ("7.1", "7,1", "the row has 6 fields"),
    ] {
        let file = kaggle().replace(&format!(",{good}"), &format!(",{bad}"));
        expect(&file, &[A, B]);
        expect_with(&file, &annotated(), &[A, &format!("f:3: {cause}")]);
    }
}

#[test]
fn a_bad_first_rating_does_not_hide_the_column() {
    for bad in ["about 6.6", "infinity", "#DIV/0!"] {
        let file = kaggle().replace(",6.6", &format!(",{bad}"));
        expect_with(file, &annotated(), &[&format!("f:2: the rating `{bad}` is not"), B]);
    }
}

#[test]
fn annotations_may_be_missing_or_wrong() {
    let file = format!("#,puzzle,solution,rating\n#7,{A},,NA\n#8,{B},{SOLVED_A},\n");
    let expected = [(None, grid(A), None, None), (None, grid(B), Some(grid(SOLVED_A)), None)];
    assert_eq!(table(file, &annotated()), expected);
    let labelled = format!("puzzle,solutions,difficulty\n{A},1,easy\n");
    assert_eq!(table(labelled, &annotated()), [(None, grid(A), None, None)]);
    assert_eq!(table(kaggle(), &ReadOptions::default())[0], (None, grid(A), None, None));
}

#[test]
fn a_box_column_gives_each_row_its_shape() {
    let puzzle = format!("12{}", ".".repeat(34));
    let csv = format!("puzzle,box\n{puzzle},3x2\n{puzzle},2x3\n{A},3x3\n");
    let json = format!("{{\"puzzle\":\"{puzzle}\",\"box\":\"3x2\"}}\n");
    let boxes = |file: &str| -> Vec<String> {
        records(file, &ReadOptions::default())
            .iter()
            .map(|it| it.puzzle.shape().box_size())
            .collect()
    };
    assert_eq!(boxes(&csv), ["3x2", "2x3", "3x3"]);
    assert_eq!(boxes(&json), ["3x2"]);
    let refusal = read(&csv, &with_boxes("2x3")).remove(0).unwrap_err().to_string();
    assert!(refusal.contains("boxes of 3x2, not the 2x3 asked for"), "{refusal}");
}

/// After the first row, a table whose annotations are not wanted takes the fast path.
#[test]
fn the_fast_path_reads_a_table_as_the_general_one_does() {
    let good = format!("2,{B},{SOLVED_B},26,7.1");
    for row in [
        format!("1,{A}"),
        format!("1, {A},{SOLVED_A},27,6.6"),
        format!("1,{A}5,{SOLVED_A},27,6.6"),
        format!("1,{SOLVED_A},27,6.6"),
        format!("1,{SOLVED_A},{SOLVED_A},27,6.6"),
        format!("1,{},{SOLVED_A},27,6.6", A.replacen('.', "3", 1)),
        format!("\"x,{B},y\",{A},{SOLVED_A},27,6.6"),
        format!("1,{A},{SOLVED_A},\"27,6.6"),
        A.to_owned(),
    ] {
        for (delimiter, ending) in [(",", "\n"), (";", "\r\n"), ("\t", "\r")] {
            let file = format!("id,puzzle,solution,clues,difficulty\n{good}\n{row}\n{good}\n");
            let file = file.replace(',', delimiter).replace('\n', ending);
            let options = ReadOptions::default();
            // Small reads turn the fast path off.
            let slowly = properties::Trickle(Cursor::new(file.clone().into()), 7);
            let general: Vec<_> = Reader::from_stream("f", slowly, &options).unwrap().collect();
            assert_eq!((general.len(), general), (3, read(&file, &options)), "{file}");
        }
    }
}
