"""Puzzles in any of their forms, and answers in the same form."""

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _columns
from ._boxes import box_of, check_orientation, get_default_box, with_box
from ._cells import LARGEST_SIDE, Box, WrongTypeError, area_of, as_array, as_bytes, is_missing
from ._native import Grids

Puzzles: TypeAlias = str | Iterable[Any]

# The bytes that making a board takes, as measured: for the board, for each of its cells, and for
# each cell again if a column has to copy it.
TEXT_BYTES = (140, 2, 1)
NUMBERS_BYTES = (330, 18, 26)


class Batch(ABC):
    """The puzzles of one argument."""

    is_single: bool
    _grids: Grids | None = None

    @property
    def grids(self) -> Grids:
        """The puzzles as the library takes them. A bad one raises ValueError."""
        if self._grids is None:
            self._grids = self._read()
        return self._grids

    @abstractmethod
    def _read(self) -> Grids: ...

    @abstractmethod
    def check_box(self) -> None:
        """Raises ValueError if puzzles given as numbers fit only the transpose of their box."""

    @abstractmethod
    def boards(self, grids: Grids, copies: int = 1) -> Any:
        """`grids`, of which there are `copies` for each puzzle, in the form of the puzzles."""

    @abstractmethod
    def bytes_of_boards(self) -> int:
        """About the memory that `boards` takes to give one board for each puzzle."""

    def values(self, values: NDArray[Any]) -> Any:
        """A value for each puzzle, in the container that the puzzles came in."""
        return values.item(0) if self.is_single else values

    def counts(self, counts: list[int | None]) -> Any:
        """The same for integers of any size."""
        return self.values(objects(counts))


class ArrayBatch(Batch):
    """An array of integers, with one or two axes for the cells of a puzzle."""

    def __init__(self, array: NDArray[Any], box: Box, is_single: bool) -> None:
        self.array, self.box, self.is_single = array, box_of(array, box), is_single
        self.cell_axes = array.shape if is_single else array.shape[1:]
        self.area = area_of(self.cell_axes)

    def cells(self) -> NDArray[np.uint8]:
        """The cells of all the puzzles in a flat array."""
        return as_bytes(self.array.reshape(-1, self.area), 0).reshape(-1)

    def _read(self) -> Grids:
        return Grids.from_array(self.cells(), self.area, self.box)

    def check_box(self) -> None:
        box = self.box or get_default_box(math.isqrt(self.area))
        is_transposable = box and box[0] != box[1] and math.prod(box) ** 2 == self.area
        if box and is_transposable and self.array.dtype.kind in "iu":
            check_orientation(self.array, box)

    def boards(self, grids: Grids, copies: int = 1) -> Any:
        return self.shaped(grids.array(self.area), grids.common_box(), copies)

    def shaped(self, cells: NDArray[np.uint8], box: Box, copies: int = 1) -> Any:
        """The same as `boards`, for grids that are in a flat array."""
        array = with_box(cells.reshape(-1, *self.cell_axes), self.array.dtype, box)
        return array[0] if self.is_single and copies == 1 else array

    def bytes_of_boards(self) -> int:
        return self.array.size + (0 if self.array.dtype == np.uint8 else self.array.nbytes)


class MarksBatch(Batch):
    """A boolean array of pencil marks, whose last axes are the row, the column and the digit."""

    def __init__(self, array: NDArray[np.bool_], box: Box) -> None:
        self.array, self.box, self.is_single = array, box_of(array, box), array.ndim == 3
        self.side = array.shape[-1]
        if array.shape[-3:] != (self.side,) * 3 or array.ndim > 4:
            cause = f"have the shape (N, 9, 9, 9) or (9, 9, 9), or the like, not {array.shape}"
            raise ValueError(f"pencil marks {cause}")
        if np.ma.is_masked(array):
            raise ValueError("pencil marks cannot be masked; give each candidate True or False")

    def _read(self) -> Grids:
        return Grids.from_flags(np.ravel(self.array), self.side, self.box)

    def check_box(self) -> None:
        if (box := self.box or get_default_box(self.side)) and box[0] != box[1]:
            self.digits().check_box()

    def boards(self, grids: Grids, copies: int = 1) -> Any:
        flags = grids.flags(self.side).reshape(-1, *self.array.shape[-3:])
        array = with_box(flags, np.bool_, self.box)
        return array[0] if self.is_single and copies == 1 else array

    def bytes_of_boards(self) -> int:
        return self.array.size

    def digits(self) -> ArrayBatch:
        """The grids in which a cell is filled if it has just one candidate."""
        digits = np.where(self.array.sum(axis=-1) == 1, self.array.argmax(axis=-1) + 1, 0)
        return ArrayBatch(digits, self.box, self.is_single)


class ListBatch(Batch):
    """Puzzles that each have their own form and size, in a list, a column or an array."""

    def __init__(self, source: Any, items: list[Any], box: Box, is_single: bool = False) -> None:
        self.source, self.items, self.box, self.is_single = source, items, box, is_single

    @cached_property
    def plain_items(self) -> list[str | tuple[bytes, Box] | None]:
        return [
            item if isinstance(item, str) else plain_item(item, row, self.box)
            for row, item in enumerate(self.items)
        ]

    def _read(self) -> Grids:
        return Grids.from_items(self.plain_items, self.box)

    def check_box(self) -> None:
        groups: dict[tuple[int, Box], list[bytes]] = {}
        for item in self.plain_items:
            if isinstance(item, tuple):
                groups.setdefault((len(item[0]), item[1]), []).append(item[0])
        for (area, box), grids in groups.items():
            cells = np.frombuffer(b"".join(grids), np.uint8).reshape(-1, area)
            ArrayBatch(cells, box, is_single=False).check_box()

    def boards(self, grids: Grids, copies: int = 1) -> Any:
        boards: list[Any] = grids.lines()
        for row, item in enumerate(self.items):
            if not isinstance(item, str):
                places = range(row * copies, (row + 1) * copies)
                boards[places.start : places.stop] = _like(item, grids, places, boards)
        if self.is_single and copies == 1:
            return boards[0]
        if _columns.is_column(self.source):
            return _columns.of_boards(self.source, boards, copies)
        return objects(boards) if isinstance(self.source, np.ndarray) else boards

    def bytes_of_boards(self) -> int:
        is_text = all(isinstance(item, str | bytes | None) for item in self.items)
        board, cell, copy = TEXT_BYTES if is_text else NUMBERS_BYTES
        cell += copy if _columns.is_column(self.source) else 0
        return len(self.items) * board + self.grids.symbols() * cell

    def values(self, values: NDArray[Any]) -> Any:
        if _columns.is_column(self.source):
            return _columns.of_values(self.source, values)
        is_list = self.source is None and not self.is_single
        return values.tolist() if is_list else super().values(values)

    def counts(self, counts: list[int | None]) -> Any:
        if _columns.is_column(self.source):
            return _columns.of_counts(self.source, counts)
        return super().counts(counts)


AnyBatch: TypeAlias = ArrayBatch | MarksBatch | ListBatch


def batch(puzzles: Any, box: Box) -> AnyBatch:
    """Reads one puzzle or many. Without a `box`, givens that suggest another box are an error."""
    given = _read_batch(puzzles, box)
    if box is None:
        given.check_box()
    return given


def _read_batch(puzzles: Any, box: Box, is_many: bool = False) -> AnyBatch:
    """Reads one grid or many. Unless it `is_many`, a list or an array shows which by its shape."""
    box = checked_box(box)
    if isinstance(puzzles, str | bytes) or is_missing(puzzles):
        return ListBatch(None, [puzzles], box, is_single=True)
    if _columns.is_column(puzzles):
        return ListBatch(puzzles, puzzles.to_list(), box)
    if hasattr(puzzles, "__array__"):
        array = np.asanyarray(_columns.without_nulls(puzzles))
        if array.ndim == 1 and array.dtype.kind in "OSUT":
            items = array.tolist()
            if is_many or not _are_cells(items):
                return ListBatch(array, items, box)
        if _are_marks(array):
            return MarksBatch(array, box)
        if array.ndim == 4:
            raise ValueError(f"pencil marks must be booleans, not {array.dtype}; use astype(bool)")
        array = as_array(array, 0)
        is_single = array.ndim < 2 or (not is_many and _is_one_grid(array, box))
        return ArrayBatch(array, box, is_single)
    if not isinstance(puzzles, Iterable) or isinstance(puzzles, dict):
        raise ValueError(f"a puzzle is a string, a list or an array, not {type(puzzles).__name__}")
    items = list(puzzles)
    if items and all(map(_are_marks, items)):
        return MarksBatch(np.ma.stack(items), box_of(items[0], box))
    if not is_many and _is_one_list(items, box):
        return ListBatch(None, [items], box, is_single=True)
    return ListBatch(None, items, box)


def pair(puzzles: Any, others: Any, box: Box) -> tuple[Batch, AnyBatch]:
    """Reads puzzles, and the solutions or answers that go with them."""
    given = batch(puzzles, box)
    is_many = len(given.grids) != 1
    # One 16×16 grid is told from sixteen 4×4 ones by its puzzle.
    only = None if is_many else given.grids.get(0)
    if only and len(only[0]) == 256:
        box = only[1]
    return given, _read_batch(_columns.aligned(others, puzzles), box, is_many)


def objects(items: Iterable[Any]) -> NDArray[np.object_]:
    """An array with one axis, whatever the items are."""
    return np.fromiter(items, dtype=object)


def natural(name: str, value: Any, least: int = 0) -> int:
    """The argument `name` as an integer that the library takes."""
    if not isinstance(value, int | np.integer) or not least <= value < 2**64:
        raise ValueError(f"{name} must be an integer from {least} to 2**64 - 1, not {value!r}")
    return operator.index(value)


def checked_box(box: Any) -> Box:
    if box is None:
        return None
    if not isinstance(box, tuple | list) or len(box) != 2:
        raise ValueError(f"box is a height and a width, such as (2, 3), not {box!r}")
    return natural("a box's height", box[0]), natural("a box's width", box[1])


def plain_item(item: Any, row: int, box: Box) -> str | tuple[bytes, Box] | None:
    """A grid that is no string as the library takes it: text, its cells and box, or None."""
    if isinstance(item, bytes):
        return item.decode(errors="replace")
    if is_missing(item):
        return None
    if isinstance(item, int | float):
        advice = "read that column as text (dtype=str)"
        raise WrongTypeError(f"row {row}: a number is no puzzle; {advice}")
    array = as_array(item, row)
    cells = as_bytes(array.reshape(1, area_of(array.shape, f"row {row}: ")), row)
    return cells.tobytes(), box_of(array, box)


def _are_marks(item: Any) -> bool:
    return isinstance(item, np.ndarray) and item.dtype == np.bool_ and item.ndim >= 3


def _are_cells(items: list[Any]) -> bool:
    first = next((item for item in items if not is_missing(item)), None)
    return isinstance(first, int | np.integer)


def _is_one_list(items: list[Any], box: Box) -> bool:
    """Whether `items` are the cells or the rows of one grid."""
    if _are_cells(items):
        return True
    if not 0 < len(items) <= LARGEST_SIDE or any(map(is_missing, items)):
        return False
    first = items[0]
    is_row = isinstance(first, list | tuple) or (isinstance(first, np.ndarray) and first.ndim > 0)
    if not is_row or len(first) != len(items):
        return False
    if not isinstance(first[0], int | float | np.number) and not is_missing(first[0]):
        return False
    return len(items) != 16 or _is_one_grid(as_array(items, 0), box)


def _is_one_grid(array: NDArray[Any], box: Box) -> bool:
    if array.shape != (16, 16):
        return array.ndim == 2 and len(array) == array.shape[1] <= LARGEST_SIDE
    if box := box_of(array, box):
        return box != (2, 2)
    cells = as_bytes(array.reshape(1, 256), 0).reshape(-1)
    if cells.max() > 4:
        return True
    if Grids.from_array(cells, 256, None).has_clash():
        return False
    raise ValueError("this may be one 16×16 puzzle or sixteen 4×4 ones; give box=(4, 4) or (2, 2)")


def _like(item: Any, grids: Grids, places: range, lines: list[Any]) -> Iterator[Any]:
    """The grids at `places`, whose text is in `lines`, in the form of `item`."""
    model = as_array(item, 0)
    for place in places:
        grid = grids.get(place)
        if grid is None:
            yield None
        elif isinstance(item, bytes):
            yield lines[place].encode()
        else:
            cells = np.frombuffer(grid[0], np.uint8).reshape(model.shape)
            is_array = isinstance(item, np.ndarray)
            yield with_box(cells.copy(), model.dtype, grid[1]) if is_array else cells.tolist()
