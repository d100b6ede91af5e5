"""The box of the grids in an array: keeping it through NumPy's functions, and detecting its loss."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._cells import BLOCK, Box
from ._native import is_usual_box


class BoxedArray(np.ndarray[Any, np.dtype[Any]]):
    """An array that copies the box in `dtype.metadata` to the results of NumPy's functions.

    The box is stored in the dtype, and not in an attribute, so that `np.asarray` preserves it too.
    """

    def __array_function__(
        self,
        func: Callable[..., Any],
        types: Iterable[type],
        args: Iterable[Any],
        kwargs: Mapping[str, Any],
    ) -> Any:
        # Calling `func` would dispatch here again if a container such as a deque holds `self`.
        def call_implementation(*args: Any, **kwargs: Any) -> Any:
            return np.ndarray.__array_function__(self, func, types, args, kwargs)

        is_joining = func in _JOINING_FUNCTIONS
        return _call_keeping_box(call_implementation, tuple(args), kwargs, is_joining)

    def __array_ufunc__(self, *args: Any, **kwargs: Any) -> Any:
        ufunc, method, *inputs = args
        return _call_keeping_box(getattr(ufunc, method), tuple(inputs), kwargs)

    def __setitem__(self, key: Any, value: Any, /) -> None:
        _get_common_box([self, value], is_joining=True)
        super().__setitem__(key, value)

    def astype(self, *args: Any, **kwargs: Any) -> Any:
        return _call_keeping_box(np.ndarray.astype, (self, *args), kwargs)

    def argmax(self, *args: Any, **kwargs: Any) -> Any:
        """The same as `ndarray.argmax`, which converts pencil marks to digits."""
        return _call_keeping_box(np.ndarray.argmax, (self, *args), kwargs)


_JOINING_FUNCTIONS = {
    np.append,
    np.concatenate,
    np.hstack,
    np.insert,
    np.stack,
    np.vstack,
    np.where,
}
"""The functions that copy whole grids from several arrays into one."""


def with_box(cells: NDArray[Any], dtype: DTypeLike, box: Box) -> NDArray[Any]:
    """`cells` as `dtype`. An unusual `box` is noted in the dtype, where `box_of` finds it."""
    array = cells.astype(dtype, copy=False)
    if box is None or is_usual_box(box):
        return array
    return array.view(np.dtype(array.dtype.str, metadata={"box": box}), BoxedArray)


def box_of(array: NDArray[Any], asked: Box) -> Box:
    """The box that `array` carries, or else the one that was `asked` for."""
    carried: Box = array.dtype.metadata.get("box") if array.dtype.metadata else None
    if carried and asked and carried != asked:
        cause = f"the array holds puzzles with box={carried}, but box={asked} was given"
        raise ValueError(f"{cause}; array.tolist() has no box")
    return carried or asked


def get_default_box(side: int) -> Box:
    """Returns the usual box of a grid with `side` rows, or None if there is no such grid."""
    boxes = ((height, side // height) for height in range(2, math.isqrt(side) + 1))
    return next((box for box in boxes if math.prod(box) == side and is_usual_box(box)), None)


def check_orientation(grids: NDArray[Any], box: tuple[int, int]) -> None:
    """Raises ValueError if some of `grids` fit only the transpose of `box`, and none only `box`."""
    height, width = box
    if _fit_only(grids, (width, height), box):
        raise ValueError(
            f"the givens clash in boxes of {height}x{width}, but fit boxes of {width}x{height}; "
            f"give box={(width, height)}, or box={box} if the clash is intended"
        )


def _fit_only(grids: NDArray[Any], box: tuple[int, int], other_box: tuple[int, int]) -> bool:
    """Whether some of `grids` fit `box` but not `other_box`, and none does the reverse."""
    side, is_found = math.prod(box), False
    grids = np.asarray(grids).reshape(-1, side, side)
    for start in range(0, len(grids), BLOCK):
        block = grids[start : start + BLOCK]
        if block.min() < 0 or block.max() > side:
            return False
        masks = (1 << block.astype(np.int64)) >> 1
        fits_lines = _test_houses(masks, (1, side)) & _test_houses(masks, (side, 1))
        fits, fits_other = (fits_lines & _test_houses(masks, size) for size in (box, other_box))
        if (fits_other & ~fits).any():
            return False
        is_found |= bool((fits & ~fits_other).any())
    return is_found


def _test_houses(masks: NDArray[np.int64], size: tuple[int, int]) -> NDArray[np.bool_]:
    """Whether each grid of digit `masks` has no repeat in any rectangle of this `size`."""
    height, width = size
    houses = masks.reshape(-1, width, height, height, width)
    is_distinct = houses.sum(axis=(2, 4)) == np.bitwise_or.reduce(houses, axis=(2, 4))
    return cast(NDArray[np.bool_], is_distinct.all(axis=(1, 2)))


def _get_common_box(arrays: Iterable[Any], is_joining: bool) -> Box:
    """Returns the box that `arrays` carry, and raises ValueError if they carry different ones.

    An array with the usual box carries none, so if `is_joining`, its givens are tested instead.
    """
    arrays = [array for array in arrays if isinstance(array, np.ndarray)]
    boxes = {box for array in arrays if (box := box_of(array, None))}
    if is_joining and len(boxes) == 1:
        (box,) = boxes
        side = math.prod(box)
        default_box = get_default_box(side)
        for array in arrays:
            is_grids = array.shape[-1:] == (side**2,) or array.shape[-2:] == (side, side)
            is_bare = is_grids and array.dtype.kind in "iu" and not box_of(array, None)
            if default_box and is_bare and _fit_only(array, default_box, box):
                boxes.add(default_box)
    if len(boxes) > 1:
        names = " and ".join(f"box={box}" for box in sorted(boxes))
        raise ValueError(f"one array cannot hold puzzles with {names}; use a list")
    return boxes.pop() if boxes else None


def _call_keeping_box(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: Mapping[str, Any],
    is_joining: bool = False,
) -> Any:
    """Calls `function` on plain arrays, and gives their box to each result that can hold grids."""
    operands: list[NDArray[Any]] = []

    def unwrap(array: NDArray[Any]) -> NDArray[Any]:
        operands.append(array)
        return array.view(np.ndarray) if isinstance(array, BoxedArray) else array

    def wrap(array: NDArray[Any]) -> NDArray[Any]:
        is_numeric = type(array) is np.ndarray and array.dtype.kind in "biuf"
        has_grids = box is not None and is_numeric and array.size % math.prod(box) ** 2 == 0
        return with_box(array, array.dtype, box) if has_grids else array

    args = _map_arrays(unwrap, args)
    kwargs = {name: _map_arrays(unwrap, value) for name, value in kwargs.items()}
    box = _get_common_box(operands, is_joining)
    return _map_arrays(wrap, function(*args, **kwargs))


def _map_arrays(function: Callable[[NDArray[Any]], Any], value: Any) -> Any:
    """Applies `function` to each array in `value`, which may be nested lists and tuples."""
    if isinstance(value, np.ndarray):
        return function(value)
    if not isinstance(value, list | tuple):
        return value
    items = [_map_arrays(function, item) for item in value]
    return getattr(value, "_make", list if isinstance(value, list) else tuple)(items)
