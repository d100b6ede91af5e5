"""The functions that give puzzles: new ones, copies, and those of a file."""

import math
import os
import secrets
import warnings
from collections.abc import Iterable
from typing import Any, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Puzzles, batch, checked_box, natural, objects, pair
from ._boxes import with_box
from ._cells import Box
from ._native import Grids, Limits

HIGHEST_SER = 25.5

Names: TypeAlias = str | Iterable[str] | None

CLASSIC_KEYWORDS = ("tier", "ser", "technique", "clues", "minimal", "method", "start")
"""The arguments of `generate` that do not apply to a variant."""


def _seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else natural("seed", seed)


def _list_names(keyword: str, value: Names) -> list[str]:
    """Returns `value`, which is the argument `keyword`, as a list of strings."""
    if value is None:
        return []
    names = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not all(isinstance(name, str) for name in names):
        raise ValueError(f"{keyword}= must be a string or a list of strings, not {value!r}")
    return names


def _list_variants(variant: Names) -> list[str]:
    return [name.strip() for names in _list_names("variant", variant) for name in names.split(",")]


def generate(
    count: int = 1,
    *,
    variant: Names = None,
    tier: str | None = None,
    ser: float | tuple[float | None, float | None] | None = None,
    technique: str | None = None,
    clues: int | None = None,
    minimal: bool = False,
    symmetry: str | int = "none",
    size: int | None = None,
    box: Box = None,
    method: str | None = None,
    start: Puzzles | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> NDArray[Any]:
    """`count` puzzles with one solution each, in an array of shape (count, 81) with 0 for a blank.

    The arguments are the flags of `sudoku-lab generate`, and a seed gives the same puzzles. `ser`
    is a rating or a range such as (7, 8) or (9.5, None), and `start` is the puzzles of `--from`.
    After `timeout` seconds without a new puzzle, it warns and gives those that it has.

    With `variant`, such as "killer" or ["jigsaw", "thermo"], the array holds constraint strings.

    >>> generate(3, size=6, seed=1).shape
    (3, 36)
    >>> generate(3, variant="killer", size=6, seed=1).shape
    (3,)
    """
    ends = ser if isinstance(ser, tuple | list) else (ser, ser)
    if len(ends) != 2:
        raise ValueError(f"ser is a rating or a range such as (7, 8), not {ser!r}")
    highest = HIGHEST_SER if ends[1] is None else ends[1]
    variants = _list_variants(variant)
    arguments = {
        "variant": variants,
        "tier": tier,
        "ser": None if ser is None else (str(ends[0] or 0), str(highest)),
        "technique": technique,
        "clues": None if clues is None else natural("clues", clues),
        "minimal": bool(minimal),
        "symmetry": str(symmetry),
        "size": None if size is None else natural("size", size),
        "boxes": checked_box(box),
        "method": method,
    }
    values = (tier, ser, technique, clues, minimal or None, method, start)
    for keyword, value in zip(CLASSIC_KEYWORDS, values, strict=True):
        if variants and value is not None:
            raise ValueError(f"{keyword}= cannot be combined with variant=")
    starts = None if start is None else batch(start, box).grids
    limits = Limits(timeout, threads)
    made, area = _native.generate(natural("count", count), arguments, starts, _seed(seed), limits)
    if len(made) < count:
        message = f"timed out with {len(made)} of {count} puzzles; ask for less, or raise timeout"
        warnings.warn(message, RuntimeWarning, 2)
    if variants:
        return objects(made.lines())
    return with_box(made.array(area).reshape(-1, area), np.uint8, checked_box(box))


def shuffle(
    puzzles: Puzzles,
    solutions: Puzzles | None = None,
    *,
    copies: int = 1,
    seed: int | None = None,
    box: Box = None,
) -> Any:
    """`copies` random symmetric copies of each puzzle, those of one puzzle next to each other.

    Given `solutions`, it moves them in the same way, and returns both. Each must solve its puzzle
    or be missing. A seed gives the same copies as `sudoku-lab shuffle`.

    >>> puzzles, solutions = shuffle("1.....2..3.....4", "1243342143122134", copies=3)
    >>> len(puzzles), len(solutions)
    (3, 3)
    """
    copies, seed = natural("copies", copies, 1), _seed(seed)
    given, solved = pair(puzzles, solutions, box)
    given.grids.check_none_missing()
    parts = [(given, given.grids)]
    if solutions is not None:
        parts.append((solved, _native.checked_solutions(given.grids, solved.grids)))
    each_copy = sum(form.bytes_of_boards() + grids.memory() for form, grids in parts)
    _native.ensure_room(copies * each_copy, "the copies")
    moved = [form.boards(_native.shuffle(grids, copies, seed), copies) for form, grids in parts]
    return moved[0] if solutions is None else tuple(moved)


def _read_file(
    path: str | os.PathLike[str],
    symbols: str | None,
    box: Box,
    columns: list[str | None],
    ignore_fields: Names,
    input_format: str | None,
    variant: Names,
    *,
    annotations: bool,
    marks: bool,
) -> tuple[Grids, Grids, list[str | None], list[float | None]]:
    """Returns the puzzles, solutions, ids and ratings, and issues the reader's warnings."""
    os.stat(path)
    arguments = {
        "symbols": symbols,
        "boxes": checked_box(box),
        "columns": columns,
        "ignore_fields": _list_names("ignore_fields", ignore_fields),
        "input_format": input_format,
        "variant": _list_variants(variant),
    }
    puzzles, solutions, ids, ratings, messages = _native.read(path, arguments, annotations, marks)
    for message in messages:
        warnings.warn(message, RuntimeWarning, 3)
    return puzzles, solutions, ids, ratings


def read(
    path: str | os.PathLike[str],
    *,
    symbols: str | None = None,
    box: Box = None,
    puzzle_column: str | None = None,
    ignore_fields: Names = None,
    input_format: str | None = None,
    variant: Names = None,
    marks: bool = False,
) -> NDArray[Any]:
    """The puzzles of a file in any format, in an array of shape (N, 81) with 0 for a blank.

    They must be of one size, and `box` must name a box that is not the usual one; `read_table`
    takes any mixture. A bad record raises ValueError, and so do pencil marks. With `marks`, they
    are read, and the array is a boolean one of shape (N, 9, 9, 9).

    If any puzzle is a variant, the array has shape (N,) and holds the text of each puzzle.
    `variant` adds global rules such as "diagonal" to every puzzle. `ignore_fields` names fields
    that do not change the puzzle, and `input_format` is text, csv, json or xml. A zip member that
    is skipped issues a RuntimeWarning.
    """
    box = checked_box(box)
    options = (symbols, box, [puzzle_column, None, None], ignore_fields, input_format, variant)
    grids, *_ = _read_file(path, *options, annotations=False, marks=marks)
    if grids.has_variant() and not marks:
        return objects(grids.lines())
    first, found = grids.get(0), grids.common_box()
    side = math.prod(first[1]) if first else 9
    cells: NDArray[Any]
    if marks:
        cells = grids.flags(side).reshape(-1, side, side, side)
    else:
        cells = grids.array(side**2).reshape(-1, side**2)
    if first and found is None:
        raise ValueError(f"{path}: the puzzles differ in their boxes; read_table takes a mixture")
    if found and found != box and not _native.is_usual_box(found):
        cause = f"the boxes are {found[0]}x{found[1]}, which an array loses when it is converted"
        raise ValueError(f"{path}: {cause}; give box={found} here and later, or use read_table")
    return with_box(cells, cells.dtype, box)


class Table(TypedDict):
    """The columns of a puzzle file. None is a value that the file does not give."""

    id: list[str | None]
    puzzle: list[str | None]
    solution: list[str | None]
    rating: list[float | None]


def read_table(
    path: str | os.PathLike[str],
    *,
    symbols: str | None = None,
    box: Box = None,
    puzzle_column: str | None = None,
    solution_column: str | None = None,
    rating_column: str | None = None,
    ignore_fields: Names = None,
    input_format: str | None = None,
    variant: Names = None,
) -> Table:
    """A file's ids, puzzles, solutions and ratings, as the columns for a `DataFrame`.

    The other arguments are those of `read`.
    """
    columns = [puzzle_column, solution_column, rating_column]
    options = (symbols, box, columns, ignore_fields, input_format, variant)
    puzzles, solutions, ids, ratings = _read_file(path, *options, annotations=True, marks=True)
    return Table(id=ids, puzzle=puzzles.lines(), solution=solutions.lines(), rating=ratings)
