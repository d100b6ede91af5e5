"""Each form of input gets its answer in the same form, and bad input a ValueError."""

import re
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pytest
from examples import CLASH, PUZZLE, SOLUTION, UNSOLVABLE, cells, rows

import sudoku_solvers as ss


def test_one_puzzle() -> None:
    assert ss.solve(PUZZLE) == ss.solve(PUZZLE.replace(".", "0")) == SOLUTION
    assert ss.solve("1 - | - -\n- - | 2 -\n- 3 | - -\n- - | - 4\n") == SOLUTION
    assert ss.solve(cells(PUZZLE)) == cells(SOLUTION)
    assert ss.solve(rows(PUZZLE)) == rows(SOLUTION)
    for form in (cells, rows):
        solved = ss.solve(np.array(form(PUZZLE), dtype=np.int16))
        assert (solved.dtype, solved.tolist()) == (np.int16, form(SOLUTION))
        assert ss.solve(np.array(form(UNSOLVABLE))) is None
        assert ss.check(np.array(form(PUZZLE))) == "unique"
    assert ss.solve(UNSOLVABLE) is None


def test_a_list_may_mix_forms_and_sizes(corpus: list[dict[str, str]]) -> None:
    mixed = [corpus[0]["puzzle"], rows(PUZZLE), UNSOLVABLE, cells(PUZZLE), PUZZLE.encode()]
    solved = [corpus[0]["solution"], rows(SOLUTION), None, cells(SOLUTION), SOLUTION.encode()]
    assert ss.solve(mixed) == solved
    assert ss.solve([rows(PUZZLE)] * 4) == [rows(SOLUTION)] * 4
    assert ss.solve(np.array([PUZZLE, UNSOLVABLE])).tolist() == [SOLUTION, None]
    assert ss.solve([]) == ss.check([]) == ss.rate([]) == []
    assert ss.solve(np.zeros((0, 81), int)).shape == (0, 81)


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i4", ">i4", "i8", "u8"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_arrays_of_any_integers_and_layout(
    corpus: list[dict[str, str]], dtype: str, shape: tuple[int, ...]
) -> None:
    puzzles, solutions = (
        np.array([cells(row[name]) for row in corpus[:162]], dtype).reshape(shape)
        for name in ("puzzle", "solution")
    )
    assert ss.solve(puzzles).dtype == dtype
    assert np.array_equal(ss.solve(puzzles[::-2]), solutions[::-2])
    assert np.array_equal(ss.solve(np.asfortranarray(puzzles)), solutions)


def test_an_unsolvable_puzzle_in_an_array_is_all_zeros_with_a_warning() -> None:
    puzzles = np.array([cells(UNSOLVABLE), cells(PUZZLE)], np.uint8)
    with pytest.warns(RuntimeWarning, match="1 of the puzzles are unsolvable"):
        assert ss.solve(puzzles).tolist() == [[0] * 16, cells(SOLUTION)]
    assert puzzles.tolist() == [cells(UNSOLVABLE), cells(PUZZLE)]


@pytest.mark.parametrize("shape", [(16,), (4, 4)])
@pytest.mark.parametrize("hidden", [0, -1, 999])
def test_masked_cells_are_blanks(shape: tuple[int, ...], hidden: int) -> None:
    plain = np.reshape(cells(PUZZLE), shape)
    solution = np.reshape(cells(SOLUTION), shape)
    masked = np.ma.array(np.where(plain == 0, hidden or solution, plain), mask=plain == 0)
    canonical = ss.canonical(plain).tolist()
    for one in (masked, list(masked), masked.tolist(), masked.astype(object)):
        assert np.array(ss.canonical(one)).tolist() == canonical
        assert np.array(ss.solve(one)).tolist() == solution.tolist()
        assert ss.draw(one).puzzle == PUZZLE
        assert ss.grade(one, solution).blanks == 1 and ss.grade(plain, one).blanks == 0
    both = [masked, masked]
    for many in (np.ma.stack(both), both, pd.Series(both), pl.Series([masked.tolist()] * 2)):
        assert (
            ss.grade(many, [solution] * 2).blanks == 1 and ss.grade([plain] * 2, many).blanks == 0
        )
        assert ss.draw(ss.canonical(many)[:1]) == ss.draw(canonical)
        assert ss.draw(ss.shuffle(many)[:1]).puzzle.count(".") == 12


def test_a_masked_solution_is_rated_as_its_puzzle(corpus: list[dict[str, str]]) -> None:
    row = corpus[3]
    masked = np.ma.array([cells(row["solution"])], mask=np.equal([cells(row["puzzle"])], 0))
    assert ss.rate(masked).tolist() == [float(row["difficulty"])]
    assert ss.explain(masked[0]) == ss.explain(row["puzzle"])
    assert ss.check(np.ma.array(masked, mask=True)).tolist() == ["multiple"]
    assert ss.count(np.ma.array([cells(SOLUTION)], mask=True)).tolist() == [288]


@pytest.mark.parametrize("size", [4, 6, 8, 12, 16, 25])
def test_every_size(size: int) -> None:
    puzzles = ss.generate(2, size=size, clues=size * size * 3 // 4, seed=1)
    solutions = ss.solve(puzzles.reshape(2, size, size))
    assert ss.grade(puzzles, solutions).puzzles == 1
    assert ss.solve(puzzles[0].reshape(size, size).tolist()) == solutions[0].tolist()


def test_sixteen_small_puzzles_are_not_one_large_one() -> None:
    assert list(ss.check(ss.generate(16, size=4, seed=1))) == ["unique"] * 16
    assert list(ss.count(np.zeros((16, 16), int), box=(2, 2))) == [288] * 16


@pytest.mark.parametrize(
    ("puzzles", "message"),
    [
        ([PUZZLE, "." * 80], "row 1: 80 cells"),
        ([PUZZLE, PUZZLE, CLASH], "row 2: r1c1 and r1c2 both hold 1"),
        ([PUZZLE, None], "row 1: the puzzle is missing"),
        (np.ma.array([PUZZLE] * 2, mask=[False, True]), "row 1: the puzzle is missing"),
        (pd.Series([PUZZLE, None]), "row 1: the puzzle is missing"),
        (pd.Series([1000002003000004]), "row 0: a number is no puzzle"),
        ([PUZZLE, [[1, 2], [3]]], "row 1: the grid's rows differ"),
        (np.array([[0] * 81, [10] + [0] * 80]), "row 1: r1c1 holds `10`"),
        (np.array([[0] * 81, [0] * 80 + [257]]), "row 1: cell 80 holds 257"),
        (np.array([[-1] * 81]), "row 0: cell 0 holds -1"),
        (np.zeros((2, 81)), "must be integers, not float64"),
        (np.zeros((2, 80), int), "80 cells do not make a grid"),
        (np.zeros((2, 3, 27), int), "not (3, 27)"),
        (np.zeros((2, 0), int), "not (0,)"),
        (np.zeros((16, 16), int), "give box="),
        (f"{PUZZLE}\n{PUZZLE}", "more than one puzzle"),
        ("", "row 0"),
        ("\ud800" * 81, "row 0"),
        (5, "not int"),
    ],
)
def test_bad_puzzles(puzzles: Any, message: str) -> None:
    for function in (ss.solve, ss.count):
        with pytest.raises(ValueError, match=re.escape(message)):
            function(puzzles)


def test_no_function_passes_over_a_missing_puzzle() -> None:
    for function in (ss.check, ss.rate, ss.explain, ss.canonical, ss.shuffle):
        with pytest.raises(ValueError, match="row 1: the puzzle is missing"):
            function([PUZZLE, None])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"solver": "nobody"}, "the solvers are backtracking"),
        ({"solver": "simd"}, "row 0: `simd` solves only 9×9"),
        ({"timeout": 0}, "timeout must be"),
        ({"threads": 0}, "threads must be"),
        ({"box": (3, 3)}, "row 0"),
        ({"box": (2**62, 2**62)}, "box"),
        ({"box": 3}, "such as (2, 3)"),
    ],
)
def test_bad_options(options: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=re.escape(message)):
        ss.solve(PUZZLE, **options)
