"""The functions that give an answer for each puzzle."""

import warnings
from typing import Any, overload

import numpy as np

from . import _native
from ._batch import ArrayBatch, Batch, MarksBatch, Puzzles, batch, natural, objects, pair
from ._cells import Box
from ._drawing import Board, Step
from ._native import Limits


def report_late(given: Batch, late: int) -> None:
    if late and given.is_single:
        raise TimeoutError("the puzzle timed out")
    if late:
        warnings.warn(f"{late} of the puzzles timed out", RuntimeWarning, 3)


def _report_unsolvable(unsolvable: int) -> None:
    if unsolvable:
        message = f"{unsolvable} of the puzzles are unsolvable, and their rows are all zeros"
        warnings.warn(message, RuntimeWarning, 3)


@overload
def solve(
    puzzles: str,
    *,
    solver: str | None = None,
    box: Box = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> str | None: ...
@overload
def solve(
    puzzles: Puzzles,
    *,
    solver: str | None = None,
    box: Box = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Any: ...
def solve(
    puzzles: Puzzles,
    *,
    solver: str | None = None,
    box: Box = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Any:
    """A solution of each puzzle, in the form of the puzzle.

    One that is unsolvable or late gives None. In an array of many it gives all zeros, and a warning
    counts those rows. `solver` is a name such as "dlx"; the default is the fastest for the size.

    >>> solve("1.....2..3.....4")
    '1243342143122134'
    """
    given, limits = batch(puzzles, box), Limits(timeout, threads)
    if isinstance(given, ArrayBatch) and not given.is_single:
        cells = given.cells().copy()
        unsolvable, late = _native.solve_array(cells, given.area, given.box, solver, limits)
        _report_unsolvable(unsolvable)
        report_late(given, late)
        return given.shaped(cells, given.box)
    solutions, late = _native.solve(given.grids, solver, limits)
    if isinstance(given, MarksBatch) and not given.is_single:
        _report_unsolvable(solutions.lines().count(None) - late)
    report_late(given, late)
    return None if given.is_single and not solutions.get(0) else given.boards(solutions)


def check(
    puzzles: Puzzles,
    *,
    solver: str | None = None,
    box: Box = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Any:
    """The word unique, multiple, unsolvable or timeout, or invalid for givens that clash.

    >>> check(["1.....2..3.....4", "1...............", "11.............."])
    ['unique', 'multiple', 'invalid']
    """
    given, limits = batch(puzzles, box), Limits(timeout, threads)
    if isinstance(given, ArrayBatch):
        words, places = _native.check_array(given.cells(), given.area, given.box, solver, limits)
    else:
        words, places = _native.check(given.grids, solver, limits)
    return given.values(np.array(words).take(places))


def count(
    puzzles: Puzzles,
    *,
    limit: int | None = None,
    box: Box = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Any:
    """The exact number of solutions as a Python integer, or `limit` if that is less.

    A late puzzle among many gives None. A pandas or polars column gets the type Int64, in which a
    late puzzle is null, unless a count needs more bits.

    >>> count("." * 16)
    288
    """
    given = batch(puzzles, box)
    most = None if limit is None else natural("limit", limit, 1)
    totals, late = _native.count(given.grids, most, Limits(timeout, threads))
    report_late(given, late)
    return given.counts([None if total is None else int(total, 16) for total in totals])


def rate(puzzles: Puzzles, *, timeout: float | None = None, threads: int | None = None) -> Any:
    """The Sudoku Explainer Rating (SER) of each 9×9 puzzle, from its pencil marks if it has any.

    One that has no solution or several, or is late, gives NaN, or null in polars.
    """
    given = batch(puzzles, None)
    ratings, late = _native.rate(given.grids, Limits(timeout, threads))
    report_late(given, late)
    return given.values(np.array(ratings, dtype=np.float64))


def explain(puzzles: Puzzles, *, timeout: float | None = None, threads: int | None = None) -> Any:
    """The list of `Step`s that solves each 9×9 puzzle, taking the easiest each time.

    One that has no solution or several, or is late, gives None.
    """
    given = batch(puzzles, None)
    paths, late = _native.explain(given.grids, Limits(timeout, threads))
    report_late(given, late)
    steps = (None if path is None else [Step(**step) for step in path] for path in paths)
    return given.values(objects(steps))


@overload
def canonical(puzzles: str, *, box: Box = None, threads: int | None = None) -> str: ...
@overload
def canonical(puzzles: Puzzles, *, box: Box = None, threads: int | None = None) -> Any: ...
def canonical(puzzles: Puzzles, *, box: Box = None, threads: int | None = None) -> Any:
    """The minlex form of each grid up to 9×9, which just its shuffled copies share.

    >>> canonical("1.....2..3.....4")
    '...1.2....3.4...'
    """
    given = batch(puzzles, box)
    return given.boards(_native.canonical(given.grids, Limits(None, threads)))


def draw(puzzle: Puzzles, solution: Puzzles | None = None, *, box: Box = None) -> Board:
    """One puzzle, with its marks and constraints, as a picture in a notebook.

    The digits of `solution` are blue.
    """
    puzzles, solutions = (part.grids for part in pair(puzzle, solution, box))
    grid = puzzles.get(0)
    if grid is None or len(puzzles) != 1 or len(solutions) != 1:
        raise ValueError("draw takes one puzzle, and at most one solution")
    # A line ends with its box, if that is unusual.
    line = (puzzles.lines()[0] or "").removesuffix(" {}x{}".format(*grid[1]))
    digits = (solutions.lines()[0] or "").partition(" ")[0]
    if filled := solutions.get(0):
        if len(filled[0]) != len(grid[0]):
            cause = f"the puzzle has {len(grid[0])} cells, but the solution {len(filled[0])}"
            raise ValueError(cause)
        if len(digits) != len(grid[0]):
            raise ValueError("the solution has pencil marks or constraints; expected only digits")
    return Board(line, grid[1], digits or None)
