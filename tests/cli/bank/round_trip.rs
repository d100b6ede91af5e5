//! `bank export` followed by `bank import`.

use super::Desk;
use crate::harness::{command, corpus, finish};

/// Creates a bank with rated, unrated, generated and 6×6 puzzles, and ids that look like formulas.
fn create_bank() -> Desk {
    let (desk, puzzles) = (Desk::new(), corpus(4));
    let [first, second, third, fourth] = [0, 1, 2, 3].map(|index| puzzles[index].0);
    let table = format!("id,puzzle,rating\nk7,{first},0.3\n=1+1,{second},\n007,{third},-2\n");
    desk.write("=killer list.csv", table);
    finish(
        command("bank import --rate --db b.db").arg("=killer list.csv").current_dir(desk.path("")),
        "",
    )
    .exits(0);
    desk.run(&format!("bank import --db b.db {fourth}")).exits(0);
    desk.run("generate --box 3x2 --seed 1 --db b.db").exits(0);
    desk.run("generate --method template --seed 1 --db b.db").exits(0);
    desk
}

#[test]
fn an_export_imports_unchanged() {
    let desk = create_bank();
    let expected = desk.run("bank export --db b.db --format json").exits(0).out;
    assert!(expected.contains(r#""source_rating":null,"source_id":"=1+1","origin":"=killer"#));
    for format in ["csv", "json"] {
        desk.write("export", desk.run(&format!("bank export --db b.db --format {format}")).out);
        desk.run(&format!("bank import --db {format}.db export")).exits(0);
        let actual = desk.run(&format!("bank export --db {format}.db --format json")).exits(0);
        assert_eq!(actual.out, expected, "{format}");
    }
}

#[test]
fn an_invalid_ser_in_an_export_refuses_its_row() {
    let desk = Desk::new();
    let header = "puzzle,ser,tier,source_rating,source_id,origin";
    desk.write("export", format!("{header}\n{},7.25,expert,,,a.txt\n", corpus(1)[0].0));
    desk.run("bank import --db b.db export").exits(1).tells("export:2: invalid `ser`: `7.25`");
}

#[test]
fn a_bank_supplies_its_columns_as_fields() {
    let desk = create_bank();
    let output = desk.run("canon --format csv --ids b.db").exits(0);
    let header =
        "id,puzzle,status,canonical,solution,clues,ser,tier,source_rating,source_id,origin";
    assert_eq!(output.lines()[0], header);
    assert!(output.lines()[1].ends_with(",0.3,k7,'=killer list.csv"), "{}", output.out);
    let output = desk.run("grade --by source_id b.db").exits(0);
    assert!(output.out.contains("source_id k7: puzzles 1 of 1"), "{}", output.out);
    desk.run("check --variant diagonal b.db").exits(2).tells("the rule `diagonal`");
}
