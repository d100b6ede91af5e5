"""The cells of grids that are given as numbers, in arrays or in lists."""

import math
import sys
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Box: TypeAlias = tuple[int, int] | None

LARGEST_SIDE = 25

BLOCK = 512
"""The rows of wide integers that are checked and narrowed together, while they are in the cache."""


class WrongTypeError(ValueError):
    """A grid is given in a type that cannot hold one, such as floats."""


def is_missing(value: Any) -> bool:
    """Whether `value` is how Python, NumPy or pandas writes that there is no value."""
    if isinstance(value, float | np.floating):
        return math.isnan(value)
    pandas_na = getattr(sys.modules.get("pandas"), "NA", None)
    return value is None or value is np.ma.masked or value is pandas_na


def as_array(cells: Any, row: int) -> NDArray[Any]:
    """`cells` as a plain array, with 0 for each one that is masked or missing."""
    try:
        array = np.asarray(_with_zeros(cells))
        return np.asarray(_with_zeros(array.tolist())) if array.dtype == object else array
    except ValueError:
        raise ValueError(f"row {row}: the grid's rows differ in length") from None


def _with_zeros(cells: Any, axes: int = 3) -> Any:
    if isinstance(cells, list | tuple):
        is_done = axes == 0 or set(map(type, cells)) == {int}
        return cells if is_done else [_with_zeros(part, axes - 1) for part in cells]
    if is_missing(cells):
        return 0
    return cells.filled(0) if isinstance(cells, np.ma.MaskedArray) else cells


def area_of(axes: tuple[int, ...], where: str = "") -> int:
    """The number of cells in a grid with these `axes`."""
    if len(axes) not in (1, 2) or axes[0] != axes[-1] or axes[0] == 0:
        raise ValueError(f"{where}a grid has the shape (81,) or (9, 9), or the like, not {axes}")
    return math.prod(axes)


def as_bytes(rows: NDArray[Any], first_row: int) -> NDArray[np.uint8]:
    """The cells of `rows`, which has a puzzle in each, as contiguous bytes."""
    if rows.dtype.kind not in "iu":
        raise WrongTypeError(f"row {first_row}: cells must be integers, not {rows.dtype}")
    if rows.dtype == np.uint8:
        return np.ascontiguousarray(rows)
    # Read as unsigned, a negative number is large, so one pass finds both faults.
    unsigned = rows.view(rows.dtype.str.replace("i", "u"))
    cells = np.empty(rows.shape, np.uint8)
    for start in range(0, len(rows), BLOCK):
        block = unsigned[start : start + BLOCK]
        if block.max() > LARGEST_SIDE:
            row, cell = np.argwhere(unsigned > LARGEST_SIDE)[0]
            cause = f"holds {rows[row, cell]}, which is neither a digit nor 0 for a blank"
            raise ValueError(f"row {first_row + row}: cell {cell} {cause}")
        cells[start : start + BLOCK] = block
    return cells
