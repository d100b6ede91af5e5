//! `count`.

use std::collections::BTreeSet;

use crate::harness::{corpus, outside_data, piped, run_in};

const EMPTY_4X4: &str = "................";
const MANY: &str =
    ".....6....59.....82....8....45........3........6..3.54...325..6..................";
const UNSOLVABLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
const CLASHING: &str =
    ".........7.6.....6..........7..7...38.......523..9..7..5.7.....3.....7....7..9...";
/// Six clues that leave little symmetry, and so seconds of work for `bands`.
const SLOW: &str =
    "1.........2...................3.........4...................5.........6..........";
const ENUMERATORS: [&str; 4] = [
    "--method sequential",
    "--method sequential --order first",
    "--method parallel --cutoff 2",
    "--method parallel --cutoff 9 --cutoff-by empty-cells --order first",
];

#[test]
fn print_lists_each_solution_once_and_then_the_count() {
    for method in ENUMERATORS {
        let ran = piped(&format!("count --print {method}"), EMPTY_4X4).exits(0);
        let mut lines = ran.lines();
        assert_eq!((lines.pop(), lines.len()), (Some("288"), 288));
        assert_eq!(lines.iter().collect::<BTreeSet<_>>().len(), 288);
        assert_eq!(piped("check", lines.join("\n") + "\n").out, "unique\n".repeat(288));
    }
}

#[test]
fn a_limit_is_exact() {
    for method in ENUMERATORS {
        let ran = piped(&format!("count --print --limit 70 {method}"), ".".repeat(81)).exits(0);
        assert_eq!((ran.lines().len(), ran.lines().pop()), (71, Some("70")));
        assert_eq!(piped(&format!("count --limit 300 {method}"), EMPTY_4X4).out, "288\n");
    }
}

#[test]
fn stats_give_the_fill_factor_and_the_search_space() {
    // Eight cells have two candidates, and the four in the last box have four.
    let ran = piped("count --stats", "12..34..........").exits(0);
    assert_eq!(ran.out, "12 empty_cells=12 fill_factor=0.2500 search_space=65536\n");
}

#[test]
fn an_endless_count_times_out() {
    for method in ENUMERATORS {
        let ran = piped(&format!("count --timeout 20ms {method}"), ".".repeat(81)).exits(1);
        assert_eq!(ran.out, "timeout\n");
    }
}

#[test]
fn auto_and_bands_count_the_boards_that_fool_solvers() {
    let (puzzle, solution) = corpus(1)[0];
    let input = [MANY, UNSOLVABLE, CLASHING, puzzle, solution].join("\n");
    for arguments in ["count", "count --method bands", "count --method bands --threads 1"] {
        let ran = piped(arguments, &input).exits(1).tells("r2c3 and r2c9 both hold 6");
        assert_eq!(ran.lines(), ["148357268", "0", "invalid", "1", "1"]);
    }
}

#[test]
fn the_empty_grid_keeps_every_digit_in_json() {
    let ran = piped("count --format json", ".".repeat(81)).exits(0);
    assert!(ran.out.contains(r#""solutions":"6670903752021072936960""#), "{}", ran.out);
    assert_eq!(ran.err, "", "progress is only for a terminal");
}

#[test]
fn auto_and_bands_honour_the_limit_and_the_timeout() {
    for method in ["auto", "bands"] {
        let ran = piped(&format!("count --method {method} --limit 5000000000 --format csv"), SLOW);
        assert_eq!(ran.exits(0).lines()[1], format!("{SLOW},limit,5000000000"));
        let ran = piped(&format!("count --method {method} --timeout 50ms"), SLOW);
        assert_eq!(ran.exits(1).out, "timeout\n");
    }
}

#[test]
fn auto_counts_and_prints_any_size() {
    assert_eq!(piped("count", EMPTY_4X4).exits(0).out, "288\n");
    let in_order = piped("count --print --method sequential", EMPTY_4X4).out;
    assert_eq!(piped("count --print", EMPTY_4X4).exits(0).out, in_order);
    assert_eq!(piped("count --print", UNSOLVABLE).exits(0).out, "0\n");
}

#[test]
fn bands_says_what_it_cannot_do() {
    let ran = piped(&format!("count --method bands {EMPTY_4X4} {MANY}"), "").exits(1);
    assert_eq!(ran.tells("only 9×9 grids, and this one is 4×4").lines(), ["error", "148357268"]);
    piped("count --method bands --print", MANY).exits(2).tells("--print needs a method");
}

/// Gives `count` a quick board and then `more`, and sends SIGINT once it has answered the first.
/// Returns what it prints after that.
#[cfg(unix)]
fn interrupt(arguments: &str, more: &[&str]) -> String {
    use std::io::{BufRead, BufReader};
    use std::process::Command;

    let arguments = format!("{arguments} {} {} -", corpus(1)[0].1, more.join(" "));
    let mut child = crate::harness::command(&arguments).spawn().unwrap();
    // Standard input stays open, so the command cannot end of its own accord.
    let _stdin = child.stdin.take();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    let mut first = String::new();
    out.read_line(&mut first).unwrap();
    assert_eq!(first, "1\n");
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert!(
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success()
    );
    let rest = std::io::read_to_string(out).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "error: interrupted\n");
    rest
}

#[test]
#[cfg(unix)]
fn ctrl_c_stops_a_count_and_a_wait_for_input() {
    for method in ["auto", "sequential", "parallel", "bands"] {
        let rest = interrupt(&format!("count --threads 1 --method {method}"), &[SLOW, SLOW]);
        assert!(rest.lines().all(|line| line == "interrupted"), "{method}: {rest}");
    }
    assert_eq!(interrupt("count", &[]), "");
}

#[test]
#[ignore = "needs SUDOKU_LAB_DATA"]
fn every_method_gives_every_published_count() {
    let boards = outside_data("boards");
    let counts = std::fs::read_to_string(boards.join("counts.csv")).unwrap();
    let counts: Vec<_> = counts.lines().skip(1).filter_map(|row| row.split_once(',')).collect();
    assert_eq!(counts.len(), 12);
    for (board, solutions) in counts {
        for method in ["auto", "sequential", "parallel", "bands"] {
            let ran = run_in(&boards, &format!("count --method {method} {board}.txt")).exits(0);
            assert_eq!(ran.lines(), [solutions], "{board}, {method}");
        }
    }
}
