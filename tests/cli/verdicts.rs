//! `report`: who is ranked, who is called faster, and by how much. The times are made up.

use crate::runs::Scratch;

/// Reports on `n` puzzles of one suite with a limit of 1 ms. For each solver, its function gives the
/// cells `status,median_ns,setup_ns` of a puzzle.
fn report(n: u64, solvers: &[(&str, &dyn Fn(u64) -> String)]) -> (Scratch, String) {
    let lab = Scratch::new();
    let mut times = "case,suite,solver,status,median_ns,limit_ns\n".to_owned();
    let mut setups = "case,solver,status,median_ns\n".to_owned();
    for id in 0..n {
        for (solver, cells) in solvers {
            let cells = cells(id);
            let (result, setup) = cells.rsplit_once(',').unwrap();
            times += &format!("{id},only,{solver},{result},1000000\n");
            setups += &format!("{id},{solver},solved,{setup}\n");
        }
    }
    lab.write("results/suites.csv", times);
    lab.write("results/setup.csv", setups);
    let said = lab.run("report").exits(0).out;
    let answer = said.rsplit("\n\n").next().unwrap().to_owned();
    (lab, answer)
}

/// About `time` on each puzzle.
fn taking(time: u64) -> impl Fn(u64) -> String {
    move |id| format!("solved,{},", time * (90 + (id * time / 7) % 21) / 100)
}

fn ranks(lab: &Scratch) -> Vec<String> {
    lab.columns("results/suite_summary.csv", "solver,rank,unranked")
}

#[test]
fn ten_puzzles_show_a_large_lead_and_close_rivals_share_a_rank() {
    let (lab, answer) = report(
        10,
        &[
            ("a", &taking(36_000)),
            ("b", &taking(1000)),
            ("c", &taking(37_000)),
            ("d", &taking(400_000)),
        ],
    );
    assert_eq!(ranks(&lab), ["a,2,", "b,1,", "c,2,", "d,4,"]);
    assert!(answer.starts_with("The fastest solver is b on “only” puzzles."), "{answer}");
}

#[test]
fn the_headline_factor_is_that_of_the_medians_and_names_the_rival() {
    let skewed = |id| format!("solved,{},", if id < 30 { 5000 } else { 500_000 });
    let (_, answer) = report(40, &[("a", &|_| "solved,1000,".into()), ("b", &skewed)]);
    assert!(answer.contains("At the median it is 5 times as fast as the next, b."), "{answer}");
}

#[test]
fn a_factor_over_a_solver_that_timed_out_is_a_lower_bound() {
    let (lab, answer) =
        report(10, &[("a", &|_| "solved,1000,".into()), ("b", &|_| "timeout,,".into())]);
    assert!(answer.contains("at least 1,000 times as fast as the next, b"), "{answer}");
    assert_eq!(lab.columns("results/pairs.csv", "censored,bound"), ["10,upper"]);
}

#[test]
fn a_lead_that_rests_on_the_limit_is_not_claimed() {
    // With a longer limit, the 50 time-outs of `a` could outweigh all its wins.
    let gambler = |id| if id < 50 { "solved,10," } else { "timeout,," }.to_owned();
    let (lab, _) = report(100, &[("a", &gambler), ("b", &|_| "solved,900000,".into())]);
    assert_eq!(ranks(&lab), ["a,1,", "b,1,"]);
}

#[test]
fn a_solver_that_was_wrong_or_never_ran_or_never_searched_is_nobodys_rival() {
    let liar = |id| if id == 3 { "wrong,," } else { "solved,10," }.to_owned();
    let (lab, answer) = report(
        10,
        &[
            ("liar", &liar),
            ("crash", &|_| "error,,".into()),
            ("builder", &|_| "timeout,,990000".into()),
            ("a", &taking(1000)),
            ("b", &taking(50_000)),
        ],
    );
    assert_eq!(ranks(&lab), ["liar,,wrong", "crash,,failed", "builder,,set-up", "a,1,", "b,2,"]);
    assert_eq!(lab.columns("results/pairs.csv", "first,second"), ["a,b"]);
    assert_eq!(lab.columns("results/leaderboard.csv", "solver,rank")[..3], ["a,1", "b,2", "liar,"]);
    assert!(answer.contains("is a on") && !answer.contains("liar"), "{answer}");
    assert!(!lab.read("figures/suites.svg").contains("liar"));

    // A wrong answer in another study counts too.
    lab.write("results/solvers.csv", "puzzle_id,solver,tier,status,median_ns\n1,a,easy,wrong,\n");
    lab.run("report").exits(0);
    assert_eq!(ranks(&lab)[3..], ["a,,wrong", "b,1,"]);
}

#[test]
fn when_every_solver_times_out_the_advice_is_a_longer_limit() {
    let late = |_| "timeout,,".to_owned();
    let (_, answer) = report(10, &[("a", &late), ("b", &late)]);
    assert!(answer.contains("a longer limit") && !answer.contains("fastest"), "{answer}");

    let lab = Scratch::new();
    let times = "puzzle_id,solver,tier,status,median_ns,limit_ns\n1,a,easy,timeout,,1000\n";
    lab.write("results/solvers.csv", times);
    let searches = "case,group,method,threads,status,median_ns,limit_ns\n\
                    1,easy,backtracking,1,timeout,,1000\n1,easy,fork-join,2,timeout,,1000\n";
    lab.write("results/parallel.csv", searches);
    lab.run("report").exits(0);
    let page = lab.read("results/report.html");
    assert!(page.contains("a longer limit") && !page.contains("are too few"));
}

#[test]
fn every_section_of_a_tiny_run_has_a_sentence() {
    let lab = Scratch::new();
    let sizes = "--per-tier 1 --per-suite 1 --only-suites ordinary --repeats 1 --work 10000";
    lab.run(&format!("bench --study suites,ablation --solvers dlx,mrv {sizes}")).exits(0);
    let page = lab.read("results/report.html");
    let sections = Vec::from_iter(page.split("<h2").filter(|section| section.contains(">Why: ")));
    let whys = Vec::from_iter(sections.iter().filter_map(|section| section.split_once("</h2>")));
    assert_eq!(whys.len(), 4);
    for (heading, rest) in whys {
        assert!(rest[..80].contains("too few puzzles to say"), "{heading}");
    }
}

#[test]
fn the_answer_on_threads_keeps_real_puzzles_apart_from_random_boards() {
    let lab = Scratch::new();
    let mut text = "case,group,method,threads,status,median_ns,speedup\n".to_owned();
    for id in 0..100 {
        let (group, time) = if id < 40 { ("easy", 250) } else { ("random 5", 4000) };
        text += &format!(
            "{id},{group},backtracking,1,solved,1000,1\n{id},{group},fork-join,2,solved,{time},{}\n",
            1000.0 / f64::from(time)
        );
    }
    lab.write("results/parallel.csv", text);
    lab.run("report").exits(0);
    let page = lab.read("results/report.html");
    assert!(page.contains("On the 40 sampled puzzles, where the median of backtracking is 1.00 µs, fork-join is 4 times as fast"));
    assert!(page.contains("On the 60 random boards, where the median of backtracking is 1.00 µs, fork-join takes 4 times as long"));
}

#[test]
fn counting_keeps_its_finding_when_a_board_times_out() {
    let lab = Scratch::new();
    let rows = [
        "board,method,threads,solutions,median_ns,status",
        "small,sequential,1,1000,8000,solved",
        "small,bands,1,1000,2000,solved",
        "huge,sequential,1,,,timeout",
        "huge,bands,1,9000000,5000,solved",
    ];
    lab.write("results/enumeration.csv", rows.join("\n"));
    lab.run("report").exits(0);
    let page = lab.read("results/report.html");
    assert!(
        page.contains("The speed-up is 4.00× for bands")
            && page.contains("9,000,000 solutions, which bands")
    );
}
