"""Columns of pandas and polars come back as columns that their package can work with."""

import io
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pytest
from examples import PUZZLE, SOLUTION, UNSOLVABLE, cells

import sudoku_solvers as ss

OTHER_PUZZLE, OTHER_SOLUTION = PUZZLE[::-1], SOLUTION[::-1]


def test_pandas_keeps_its_index() -> None:
    column = pd.Series([PUZZLE, UNSOLVABLE], index=[7, 3], name="p")
    assert ss.solve(column).dropna().to_dict() == {7: SOLUTION}
    assert ss.check(column).to_dict() == {7: "unique", 3: "unsolvable"}
    assert ss.count(column).to_dict() == {7: 1, 3: 0}
    assert ss.shuffle(column, copies=2).index.tolist() == [7, 7, 3, 3]
    assert ss.grade(column, ss.solve(column)).causes.to_dict() == {7: "", 3: "no answer"}


def test_polars_gives_polars(corpus: list[dict[str, str]]) -> None:
    column = pl.Series("p", [PUZZLE, UNSOLVABLE])
    assert ss.solve(column).equals(pl.Series("p", [SOLUTION, None]))
    assert ss.check(column).to_list() == ["unique", "unsolvable"]
    assert ss.count(column).to_list() == [1, 0]
    assert ss.solve(pl.Series([cells(PUZZLE)])).to_list() == [cells(SOLUTION)]
    assert ss.rate(pl.Series([corpus[0]["puzzle"]])).dtype == pl.Float64


@pytest.mark.parametrize("kind", ["series", "frame"])
def test_pandas_rows_are_paired_by_their_labels(kind: str) -> None:
    def table(lines: list[str], index: list[Any]) -> Any:
        if kind == "series":
            return pd.Series(lines, index)
        return pd.DataFrame([cells(line) for line in lines], index)

    puzzles = table([PUZZLE, OTHER_PUZZLE], ["a", "b"])
    solutions = table([OTHER_SOLUTION, SOLUTION], ["b", "a"])
    assert ss.grade(puzzles, solutions).puzzles == 1
    assert ss.grade(*ss.shuffle(puzzles, solutions, copies=3)).puzzles == 1
    assert ss.grade(puzzles, solutions.to_numpy()).puzzles == 0
    for function in (ss.grade, ss.shuffle):
        with pytest.raises(ValueError, match="only one of them has the label 'a'.*to_numpy"):
            function(puzzles, solutions.reset_index(drop=True))
        with pytest.raises(ValueError, match="repeat a label"):
            function(puzzles, table([SOLUTION, OTHER_SOLUTION], ["a", "a"]))


def test_null_cells_are_blanks() -> None:
    grid = [cell or None for cell in cells(PUZZLE)]
    assert ss.solve(pd.DataFrame([grid], dtype="Int64")).tolist() == [cells(SOLUTION)]
    assert (
        ss.solve(pl.DataFrame([grid, cells(PUZZLE)], orient="row")).tolist()
        == [cells(SOLUTION)] * 2
    )
    column = pl.Series([grid, cells(UNSOLVABLE)], dtype=pl.Array(pl.UInt8, 16))
    solved = ss.solve(column)
    assert (solved.dtype, solved.to_list()) == (column.dtype, [cells(SOLUTION), None])


def test_an_unratable_puzzle_is_null_in_polars(corpus: list[dict[str, str]]) -> None:
    ratings = ss.rate(pl.Series([corpus[0]["puzzle"], "." * 81]))
    assert ratings.to_list() == [float(corpus[0]["difficulty"]), None]
    assert (ratings > 11).sum() == 0


@pytest.mark.parametrize("lines", [[], ["." * 72 + "12345678."], [".12345678" + "9" + "." * 71]])
def test_a_polars_type_does_not_depend_on_the_answers(lines: list[str]) -> None:
    column = pl.Series(lines, dtype=pl.String)
    marks = ss.grade(column, ss.solve(column))
    texts = [ss.solve(column), ss.check(column), ss.canonical(column), ss.shuffle(column)]
    assert {text.dtype for text in [*texts, marks.causes]} == {pl.String}
    others = [ss.rate(column), ss.count(column, limit=2), marks.right]
    assert [other.dtype for other in others] == [pl.Float64, pl.Int64, pl.Boolean]
    assert ss.solve(column.cast(pl.Categorical)).dtype == pl.String


@pytest.mark.parametrize(("empty", "total"), [(16, 288), (81, 6_670_903_752_021_072_936_960)])
def test_counts_can_be_compared_and_saved(empty: int, total: int) -> None:
    lines = [PUZZLE, "." * empty]
    counts = ss.count(pl.Series("n", lines))
    assert (counts > 1).to_list() == [False, True]
    file = io.BytesIO()
    counts.to_frame().write_parquet(file)
    assert pl.read_parquet(file.getvalue())["n"].to_list() == [1, total]
    assert counts.to_frame().write_csv().split() == ["n", "1", str(total)]
    assert ss.count(pd.Series(lines)).to_csv(index=False).split()[1:] == ["1", str(total)]
    assert (ss.count(np.array(lines)) > 1).tolist() == [False, True]


def test_a_late_count_is_null() -> None:
    lines = ["." * 256, "." * 16]
    with pytest.warns(RuntimeWarning, match="1 of the puzzles timed out"):
        assert ss.count(pl.Series(lines), timeout=0.5).to_list() == [None, 288]
    with pytest.warns(RuntimeWarning, match="1 of the puzzles timed out"):
        counts = ss.count(pd.Series(lines), timeout=0.5)
    assert (counts.isna().tolist(), counts.nlargest(1).tolist()) == ([True, False], [288])
