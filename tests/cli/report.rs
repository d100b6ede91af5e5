//! `report`: the statistics, the figures and the page, from the CSV files alone.

use crate::runs::{EVERY_STUDY, SMALL, Scratch};

const HEADER: &str = "puzzle_id,solver,tier,ser,source_rating,clues,status,median_ns,min_ns,max_ns,guesses,tiered_by\n";

/// Times that grow tenfold with each point of SER, and one time-out.
fn tenfold(solver: &str) -> String {
    let solved = (1..=4)
        .map(|id| format!("{id},{solver},easy,{id}.0,,25,solved,{},,,,ser\n", 10_u64.pow(id + 2)));
    format!("{HEADER}{}5,{solver},easy,2.0,,25,timeout,,,,,ser\n", solved.collect::<String>())
}

#[test]
fn everything_derived_is_rebuilt_to_the_byte() {
    let lab = Scratch::with_boards();
    lab.run(EVERY_STUDY).exits(0);
    let mut original = lab.snapshot(".");
    let figures = original.keys().filter(|name| name.ends_with(".svg")).count();
    assert_eq!((figures, lab.read("results/report.html").matches("<svg").count()), (23, 2 * 23));
    let measured = "solvers isomorphs enumeration parallel generation suites setup memory scaling_times \
         solver_runs suite_runs scaling_runs parallel_runs ablation_times ablation_runs";
    let measured = measured.split(' ').map(|it| format!("results/{it}.csv"));
    for name in measured {
        lab.write(&format!("copy/{name}"), &original[&name]);
    }
    lab.run("report --out copy").exits(0);
    let mut rebuilt = lab.snapshot("copy");
    assert!(rebuilt.remove("results/report.html").unwrap().contains("no run.json"));
    let is_input = |name: &str| {
        ["_runs.csv", "sample.csv", "boards.csv", "puzzles.csv", "run.json", ".html"]
            .iter()
            .any(|it| name.ends_with(it))
    };
    original.retain(|name, _| !is_input(name));
    rebuilt.retain(|name, _| !is_input(name));
    assert_eq!(rebuilt, original);
}

#[test]
fn the_statistics_and_the_findings_come_from_the_data() {
    let lab = Scratch::new();
    lab.write("results/solvers.csv", tenfold("mine") + "\n\n");
    lab.run("report").exits(0);
    let summary =
        lab.columns("results/summary.csv", "tier,n,solved,mean_ns,std_ns,median_ns,max_ns");
    assert_eq!(summary[1], "all,5,4,422200,528875,100000,1000000");
    let fits = lab.columns("results/regression.csv", "predictor,n,slope,r2,censored");
    // The time-out counts at the longest time, which flattens the slope of 1 that the others have.
    assert!(fits[0].starts_with("ser,5,0.84615") && fits[0].ends_with(",1"), "{fits:?}");
    assert_eq!(fits[1..], ["clues,5,,,1"]);
    let page = lab.read("results/report.html");
    assert!(
        page.contains("stopped mine on 1 of 5 puzzles")
            && !page.contains("multiplies the time by 10.0")
    );
}

#[test]
fn rows_whose_cells_run_together_alike_are_no_repeats() {
    let lab = Scratch::new();
    let header = "puzzle_id,isomorph,solver,status,median_ns,guesses\n";
    let rows = "1,12,dlx,solved,500,0\n1,2,dlx,solved,5000,0\n11,2,dlx,solved,500,0\n11,12,dlx,solved,5000,0\n";
    lab.write("results/isomorphs.csv", format!("{header}{rows}"));
    lab.run("report").exits(0);
    assert_eq!(lab.columns("results/isomorph_spread.csv", "puzzles,order_share")[0], "2,1.0");
}

/// Reports on 40 puzzles, for each of which `cells` gives the cells from `solver` to `median_ns`.
fn report_on(tiered_by: &str, cells: impl Fn(u64) -> Vec<String>) -> (Scratch, String) {
    let lab = Scratch::new();
    let rows = (0..40).flat_map(|id| {
        cells(id).into_iter().map(move |it| format!("{id},{it},,{tiered_by},1000000\n"))
    });
    let header = "puzzle_id,solver,tier,ser,source_rating,clues,status,median_ns,guesses,tiered_by,limit_ns\n";
    lab.write("results/solvers.csv", header.to_owned() + &rows.collect::<String>());
    lab.run("report").exits(0);
    let page = lab.read("results/report.html");
    (lab, page)
}

#[test]
fn a_time_out_is_a_censored_time_and_drops_no_solver_from_the_ranking() {
    let (lab, page) = report_on("ser", |id| {
        let result = if id == 0 { "timeout," } else { "solved,100" };
        let (tier, time) = if id < 20 { ("easy,1.5", 1000) } else { ("expert,7.5", 3000) };
        vec![format!("steady,{tier},,25,solved,{time}"), format!("quick,{tier},,25,{result}")]
    });
    assert!(
        page.contains("The fastest solver is quick") && page.contains("quick on 1 of 40 puzzles")
    );
    assert!(page.contains("step, matters: the median puzzle takes 1 to 3 times as long"));
    assert!(page.contains("Each point of SER multiplies the time by 1.20 for steady"));
    let summary = lab.columns("results/summary.csv", "mean_ns,median_ns,par2_ns");
    assert_eq!(summary[5], format!("25098,100,{}", (39 * 100 + 2_000_000 + 20) / 40));
}

#[test]
fn a_study_by_clues_speaks_of_clues_and_not_of_a_few_ratings() {
    let (_, page) = report_on("clues", |id| {
        let (clues, ser) = (20 + id / 10, if id < 3 { format!("{id}.5") } else { String::new() });
        vec![format!("mine,{clues} clues,{ser},,{clues},solved,{}", 8000 >> (id / 10))]
    });
    assert!(
        page.contains("Each clue multiplies the time by 0.50") && !page.contains("point of SER")
    );
}

#[test]
fn the_findings_hide_no_failure() {
    let lab = Scratch::new();
    let steady = tenfold("steady").replace("timeout,", "solved,5000").replace(HEADER, "");
    lab.write("results/solvers.csv", tenfold("mine") + &steady);
    lab.write(
        "results/isomorphs.csv",
        "puzzle_id,solver,status,median_ns,guesses\n1,steady,timeout,,\n",
    );
    let searches = [
        "case,group,clues,method,threads,status,median_ns,min_ns,max_ns,nodes,speedup,work_ratio,rate_speedup",
        "a,easy,25,backtracking,1,solved,100,,,,1.0,,",
        "a,easy,25,fork-join,2,solved,50,,,,2.0,,",
        "b,easy,25,backtracking,1,solved,100,,,,1.0,,",
        "b,easy,25,fork-join,2,timeout,,,,,,,",
    ];
    lab.write("results/parallel.csv", searches.join("\n"));
    lab.run("report").exits(0);
    let page = lab.read("results/report.html");
    for words in [
        "too few puzzles to call any faster",
        "wrongly: 1 by steady",
        "longer than backtracking on 1 of the 2 sampled puzzles",
        "solved only 1",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("the slowest puzzle of"));
}

#[test]
fn the_page_needs_no_network_and_labels_stay_text() {
    let lab = Scratch::new();
    lab.write("results/solvers.csv", tenfold("<script>&\u{1}"));
    lab.run("report").exits(0);
    for (name, text) in lab.snapshot(".").iter().filter(|(name, _)| !name.ends_with(".csv")) {
        assert!(text.contains("&lt;script&gt;&amp;") && !text.contains("<script"), "{name}");
        assert!(name.ends_with(".html") || !text.contains('\u{1}'), "{name}");
        let text = text.replace("xmlns=\"http://www.w3.org/2000/svg\"", "");
        assert!(
            ["http", "src=", "url(", "@import"].iter().all(|link| !text.contains(link)),
            "{name}"
        );
    }
}

#[test]
fn figures_stay_small_for_a_large_run() {
    let lab = Scratch::new();
    let row = |id: u64| {
        format!(
            "{id},dlx,easy,{},,25,solved,{},,,{},ser\n",
            id % 80,
            1000 + (id * 7919 % 10007).pow(2),
            id % 977
        )
    };
    lab.write("results/solvers.csv", HEADER.to_owned() + &(0..50_000).map(row).collect::<String>());
    lab.run("report").exits(0);
    assert!(
        lab.snapshot(".").iter().all(|(name, text)| !name.ends_with(".svg") || text.len() < 80_000)
    );
}

#[test]
fn damaged_results_are_refused_with_the_cause() {
    let lab = Scratch::new();
    lab.run("report").exits(2).tells("holds no measurements");
    for (from, to, cause) in [
        ("median_ns", "middle", "no column `median_ns`"),
        ("solved,1000,", "solved,0,", "line 2 is `solved`"),
        ("solved,1000,", "solved,fast,", "fast"),
        ("timeout,", "asleep,", "unknown status `asleep`"),
        ("2.0,,25,solved", "inf,,25,solved", "ser on line 3"),
        ("3,mine", "3,", "line 4 has no solver"),
        ("3,mine", "2,mine", "puzzle 2 twice"),
        ("3,mine", ",mine", "line 4 has no puzzle_id"),
        ("3,mine", "3,yours", "has 4 of the 5 puzzles of “all” for mine"),
    ] {
        lab.write("results/solvers.csv", tenfold("mine").replace(from, to));
        lab.run("report").exits(2).tells("solvers.csv").tells(cause);
    }
}

#[test]
fn a_later_format_is_refused_untouched() {
    let lab = Scratch::new();
    lab.run(SMALL).exits(0);
    lab.edit("results/run.json", |text| {
        text.replace("\"format_version\": 1", "\"format_version\": 2")
    });
    let before = lab.snapshot(".");
    lab.run("report").exits(2).tells("version 2");
    assert_eq!(lab.snapshot("."), before);
}

#[test]
fn the_committed_run_opens_whole_and_its_summary_is_current() {
    let lab = Scratch::new();
    let committed = lab.snapshot(env!("CARGO_MANIFEST_DIR"));
    committed.iter().for_each(|(name, text)| lab.write(name, text));
    lab.run("report").exits(0);
    let rebuilt = lab.snapshot(".");
    assert!(rebuilt.keys().eq(committed.keys()));
    assert_eq!(rebuilt["results/summary.csv"], committed["results/summary.csv"]);
    lab.run("compare . . --fail-above 1").exits(0);
}

#[test]
fn a_table_that_was_saved_again_gives_the_same_summary_or_names_its_separator() {
    let (lab, clean) = (Scratch::new(), tenfold("mine"));
    let summary = |text: String| {
        lab.write("results/solvers.csv", text);
        lab.run("report").exits(0);
        lab.read("results/summary.csv")
    };
    let expected = summary(clean.clone());
    for saved in [
        clean.replacen("easy", "Easy", 2),
        format!("\u{feff}{},,,,,,,,,,,\r\n", clean.replace('\n', "\r\n")),
        clean.replace("000,", "000.0,").replace(",mine", ", mine "),
        clean.replace('\n', ",later\n"),
        clean.replace("min_ns,max_ns,", "").replace(",,,,ser", ",,ser"),
    ] {
        assert_eq!(summary(saved.clone()), expected, "{saved}");
    }
    assert!(summary(tenfold("=1+1")).contains("\n'=1+1,easy,"));
    for (separator, name) in [(";", "semicolons"), ("\t", "tabs")] {
        lab.write("results/solvers.csv", clean.replace(',', separator));
        lab.run("report").exits(2).tells(name);
    }
}
