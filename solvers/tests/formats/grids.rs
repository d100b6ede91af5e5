//! Grids over several lines.

use sudoku_solvers::formats::Symbols;

use super::*;

fn plain(line: &str) -> String {
    rows(line, "").join("\n")
}

/// The 9×9 `line` with `bar` between its boxes and `rule` between its bands.
fn ruled(line: &str, bar: &str, rule: &str) -> String {
    let row = |row: &String| [&row[..3], &row[3..6], &row[6..]].join(bar);
    let band = |band: &[String]| band.iter().map(row).collect::<Vec<_>>().join("\n");
    rows(line, "").chunks(3).map(band).collect::<Vec<_>>().join(&format!("\n{rule}\n"))
}

#[test]
fn grids_come_in_many_styles() {
    let styles: [&dyn Fn(&str) -> String; 13] = [
        &plain,
        &|line| format!("Grid 01\n{}", plain(line).replace('.', "0")),
        &|line| format!("Game 0001\n---------\n{}", plain(line)),
        &|line| format!("#Asomeone\n#LEasy\n{}", plain(line).replace('.', "X")),
        &|line| format!("[Puzzle]\n{}\n[State]\n{}\n#", plain(line), plain(SOLVED_A)),
        &|line| format!("*-----------*\n{}\n*-----------*", ruled(line, "|", "|---+---+---|")),
        &|line| ruled(line, "!", "---!---!---"),
        &|line| ruled(line, " ", ""),
        &|line| format!("┌───┬───┐\n{}\n└───┴───┘", ruled(line, "│", "├───┼───┤")),
        &|line| rows(line, ",").join("\n").replace('.', ""),
        &|line| rows(line, ",").join(",\n").replace('.', "0"),
        &|line| format!("board = [\n[{}]]", rows(line, ", ").join("],\n[").replace('.', "0")),
        &|line| format!("3\n1\n{}", rows(line, "\t").join("\t\n").replace('.', "-1")),
    ];
    for style in styles {
        let gappy = style(A).contains("\n\n");
        for between in ["\n", "\n\n", "\n\n\n"].into_iter().skip(gappy.into()) {
            expect([style(A), style(B)].join(between), &[A, B]);
        }
    }
    expect(rows(A, "").join("\r\r\n"), &[A]);
    expect(format!("```\n{}\n```\n", plain(A)), &[A]);
    expect(rows(&A.replace('.', "0"), ".0,").join(".0\n") + ".0", &[A]);
    expect(format!("0,1,2,3,4,5,6,7,8\n{}", rows(A, ",").join("\n")), &[A]);
}

#[test]
fn an_empty_row_is_not_a_rule() {
    let gappy = format!("{}{}{}", ".".repeat(9), &A[9..72], ".".repeat(9));
    for blank in ["-", "_", "*", "x", ""] {
        for between in [",", "\t"] {
            expect(rows(&gappy, between).join("\n").replace('.', blank), &[&gappy]);
        }
    }
    expect(plain(&gappy).replace('.', "-"), &[&gappy]);
    expect(ruled(&gappy.replace('.', "-"), "|", "---+---+---"), &[&gappy]);
    expect(ruled(&A.replace('.', "-"), "|", "---|---|---"), &[A]);
}

#[test]
fn a_grid_cut_short_borrows_no_rows() {
    for count in 2..9 {
        let short = rows(A, "")[..count].join("\n");
        let cause =
            format!("f:1: the 9×9 grid is cut short: it ends on line {count} after {count}");
        expect(&short, &[&cause]);
        for between in ["\n\n", "\nGrid 02\n", "\n# next\n"] {
            expect(format!("{short}{between}{}", plain(B)), &[&cause, B]);
        }
        let cause = format!("f:1: the {} rows of 9 cells up to line", count + 9);
        expect(format!("{short}\n{}", plain(B)), &[&cause]);
    }
}

#[test]
fn uneven_bands_make_a_grid_only_where_no_other_could_own_them() {
    let (top, bottom) = (rows(A, "")[..6].join("\n"), rows(A, "")[6..].join("\n"));
    expect(format!("{top}\n\n{bottom}\n\n"), &[A]);
    expect(format!("{top}\n\n{}", ruled(B, " ", "")), &["f:1: the 9×9 grid is cut short", B]);
}

#[test]
fn a_damaged_row_is_named() {
    let mut damaged = rows(A, "");
    damaged[4].pop();
    let cause = "f:5: row 5 of the grid has 8 cells, not 9";
    expect(format!("{}\n{}", damaged.join("\n"), plain(B)), &[cause, B]);
    damaged[4].push('?');
    expect(damaged.join("\n"), &["f:1: r5c9 holds `?`"]);
    expect_with(plain(A), &with_boxes("2x3"), &["f:1: rows of 9 cells, where the box size"]);
}

#[test]
fn thousands_of_grids_may_follow_each_other() {
    let file = format!("{}\n{}\n", plain(A), ruled(B, "|", "-----------")).repeat(500);
    expect(file, &[A, B].repeat(500));
}

#[test]
fn sixteen_lines_of_sixteen_are_settled_by_content_or_by_flag() {
    let lines: Vec<String> =
        (0..16).map(|at| format!("{:.<16}", ".".repeat(at / 4 + at % 4 * 4) + "1")).collect();
    let (file, whole) = (lines.join("\n"), lines.concat());
    let each: Vec<&str> = lines.iter().map(String::as_str).collect();
    let cause = "!f:1: sixteen lines of sixteen cells may be one 16×16 puzzle or sixteen 4×4 \
                 ones";
    expect(&file, &[cause]);
    expect_with(&file, &with_boxes("4x4"), &[&whole]);
    expect_with(&file, &with_boxes("2x2"), &each);
    expect(each[..15].join("\n"), &each[..15]);
    expect(file.replacen('1', "G", 1), &[&whole.replacen('1', "G", 1)]);
    let repeats = "1.....1..3.....4";
    expect([repeats; 16].join("\n"), &[repeats; 16]);
    expect(
        format!("5{}\n{}\n{}", &repeats[1..], each[0], each[1]),
        &["f:1: r1c1", each[0], each[1]],
    );
}

#[test]
fn bars_or_a_flag_give_the_shape_of_the_boxes() {
    let tall =
        Grid::from_values("3x2".parse().unwrap(), grid(&format!("{:.<36}", "1.......1")).values());
    let tall = tall.unwrap();
    assert_eq!(records(Symbols::default().grid(&tall), &annotated())[0].puzzle, tall);
    assert_eq!(records(tall.to_string(), &with_boxes("3x2"))[0].puzzle, tall);
    expect(tall.to_string(), &["f:1: r1c1 and r2c3 both hold 1 in box 1"]);
}

#[test]
fn most_rows_may_be_empty_under_any_mark() {
    let line = format!("{:.<81}", &SOLVED_A[..9]);
    for blank in ["_", "-", "*", "?", "x"] {
        for between in ["", " ", " | "] {
            expect(rows(&line, between).join("\n").replace('.', blank), &[&line]);
            expect(rows(A, between).join("\n").replace('.', blank), &[A]);
        }
        expect(A.replace('.', blank), &[A]);
    }
}

#[test]
fn a_large_grid_from_a_spreadsheet_may_have_empty_cells() {
    let sheet = include_str!("cases/sheet-16.tsv");
    let line = records(sheet, &annotated())[0].puzzle.to_string();
    let number = |cell: char| cell.to_digit(17).map_or(cell.into(), |digit| digit.to_string());
    let sparse = line.replace(char::is_numeric, ".").replacen('.', "1", 1);
    for (sheet, line) in
        [(sheet.to_owned(), &line), (rows(&sparse, "\t").join("\n").replace('.', ""), &sparse)]
    {
        for file in [
            sheet.to_lowercase(),
            sheet.lines().map(|row| format!("{row}\t\n")).collect(),
            sheet.chars().map(number).collect(),
            sheet,
        ] {
            for delimiter in ["\t", ",", ";"] {
                expect(file.replace('\t', delimiter), &[line]);
            }
        }
    }
}
