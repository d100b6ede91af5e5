"""Puzzles with an unusual box go back in as the puzzles that came out."""

import os
import pickle
import subprocess
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pytest

import sudoku_solvers as ss

TALL = ss.generate(20, box=(3, 2), seed=1)
WIDE = ss.generate(20, size=6, seed=1)
BARE = ["".join(map(str, row)).replace("0", ".") for row in TALL]
LINES = [f"{line} 3x2" for line in BARE]


def are_unique(puzzles: Any) -> bool:
    return set(ss.check(puzzles)) == {"unique"}


def test_the_box_matters() -> None:
    assert not are_unique(BARE)
    assert set(ss.check(BARE, box=(3, 2))) == {"unique"}


@pytest.mark.parametrize(
    "puzzles",
    [TALL, TALL[::2].reshape(-1, 6, 6), list(TALL), LINES, pd.Series(LINES), pl.Series(LINES)],
)
def test_every_function_keeps_the_box(puzzles: Any) -> None:
    copies, solutions = ss.shuffle(puzzles, ss.solve(puzzles), seed=1)
    for boards in (puzzles, copies, solutions, ss.solve(puzzles), ss.canonical(puzzles)):
        assert are_unique(boards)
    assert np.array_equal(list(ss.canonical(copies)), list(ss.canonical(puzzles)))
    assert ss.grade(copies, solutions).puzzles == 1
    assert ss.draw(puzzles[0]) == ss.Board(BARE[0], (3, 2))


@pytest.mark.parametrize(
    "convert",
    [
        lambda array: array.astype(int),
        lambda array: array.astype(np.float32).astype(np.int8),
        lambda array: np.concatenate([array, array.astype(int)]),
        lambda array: np.concatenate([array, np.array(array.tolist())]),
        lambda array: np.stack(list(array)),
        lambda array: np.vstack([array[:3], array[3]]),
        lambda array: np.where(array > 0, array, 0),
        lambda array: np.where(array == 0, 0, 7 - array),
        lambda array: np.split(array.astype(int), 2)[1],
        lambda array: np.unique(array, axis=0, return_counts=True)[0],
        lambda array: np.asarray(array * 1),
        lambda array: np.ma.masked_equal(array, 0),
        lambda array: pickle.loads(pickle.dumps(array)).astype(int),
        lambda array: array.reshape(-1, 6, 6, 1) == np.arange(1, 7),
        lambda array: (array[..., None] == np.arange(1, 7)).argmax(axis=-1) + 1,
    ],
)
def test_numpy_functions_keep_the_box(convert: Callable[[Any], Any]) -> None:
    converted = convert(ss.solve(TALL))
    assert converted.dtype.metadata == {"box": (3, 2)}
    assert are_unique(converted)


def test_numpy_results_that_are_not_grids_are_unchanged() -> None:
    plain = np.array(TALL.tolist(), np.uint8)
    assert type((TALL > 0).sum(axis=1)) is np.ndarray
    assert TALL.max() == 6 and np.isscalar(TALL.max())
    assert not np.array_equal(TALL, WIDE)
    assert np.array_equal(np.stack(deque(TALL)), plain)
    assert pd.DataFrame(TALL).shape == pl.DataFrame(TALL).shape == (20, 36)
    copy = alias = TALL.copy()
    copy += 1
    assert np.array_equal(alias, plain + 1)


def test_arrays_with_different_boxes_cannot_be_joined() -> None:
    first, second = (ss.solve(np.zeros((2, 144), int), box=box) for box in [(2, 6), (4, 3)])
    for one, other in [(first, second), (TALL, WIDE), (WIDE, TALL)]:
        for join in (np.concatenate, np.stack, np.vstack, lambda arrays: np.where(True, *arrays)):
            with pytest.raises(ValueError, match=r"box=\(2, \d\) and box="):
                join([one, other])
    with pytest.raises(ValueError, match=r"box=\(2, 3\) and box=\(3, 2\)"):
        TALL.copy()[:] = WIDE


@pytest.mark.parametrize("function", [ss.check, ss.solve, ss.count, ss.canonical, ss.shuffle])
def test_givens_that_fit_only_the_transposed_box_are_an_error(function: Callable[..., Any]) -> None:
    bare = np.array(ss.solve(TALL).tolist())
    marks = bare.reshape(-1, 6, 6, 1) == np.arange(1, 7)
    transposed = WIDE.reshape(-1, 6, 6).swapaxes(1, 2)
    for puzzles in (bare, bare[0], bare.tolist(), TALL.tolist(), marks, transposed):
        with pytest.raises(ValueError, match=r"give box=\(3, 2\)"):
            function(puzzles)
    with pytest.raises(ValueError, match=r"give box=\(2, 3\)"):
        function(TALL.reshape(-1, 6, 6).swapaxes(1, 2))


def test_a_clash_that_does_not_suggest_another_box_is_invalid() -> None:
    solution = ss.solve(TALL)[0].tolist()
    assert ss.check(solution, box=(2, 3)) == "invalid"
    assert ss.check(np.array([1, 1] + [0] * 34)) == "invalid"
    assert list(ss.check(np.array([*WIDE.tolist(), solution]))) == ["unique"] * 20 + ["invalid"]


def test_a_box_that_is_given_once_is_carried_on() -> None:
    assert ss.shuffle(BARE, box=(3, 2), seed=1) == ss.shuffle(LINES, seed=1)
    assert are_unique(ss.canonical(np.array(TALL.tolist()), box=(3, 2)))
    assert ss.shuffle(BARE, box=(2, 3))[0].count(" ") == 0
    assert ss.generate(box=(2, 3)).dtype.metadata is None


def test_a_solution_takes_the_box_of_its_puzzle() -> None:
    lines = [line.split()[0] for line in ss.solve(LINES)]
    for solutions in (lines, np.array(ss.solve(TALL).tolist())):
        assert ss.grade(LINES, solutions).puzzles == 1
        assert are_unique(ss.shuffle(LINES, solutions)[1])


@pytest.mark.parametrize("puzzles", [TALL, list(TALL), LINES])
def test_two_boxes_that_disagree_are_refused(puzzles: Any) -> None:
    with pytest.raises(ValueError, match="box"):
        ss.check(puzzles, box=(2, 3))


def test_the_command_s_lines_are_the_same_puzzles(root: Path) -> None:
    program = os.environ.get("SUDOKU_LAB", root / "target/release/sudoku-lab")
    flags = ["generate", "--box=3x2", "--count=20", "--seed=1"]
    assert subprocess.check_output([program, *flags], text=True).splitlines() == LINES


def test_reading_keeps_the_box_or_asks_for_it(tmp_path: Path) -> None:
    file = tmp_path / "tall.txt"
    file.write_text("\n".join(LINES))
    assert ss.read_table(file)["puzzle"] == LINES
    assert are_unique(ss.read(file, box=(3, 2)))
    with pytest.raises(ValueError, match=r"the boxes are 3x2.*give box=\(3, 2\)"):
        ss.read(file)
    file.write_text("\n".join([*LINES, "." * 36 + " 2x3"]))
    with pytest.raises(ValueError, match="differ in their boxes"):
        ss.read(file)
