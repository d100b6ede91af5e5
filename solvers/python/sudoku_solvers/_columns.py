"""Columns of pandas and polars. Whoever has one has imported its package, so this never does."""

import sys
from typing import Any

from numpy.typing import NDArray


def is_column(value: Any) -> bool:
    return _is(value, "pandas", "Series") or _is(value, "polars", "Series")


def _is(value: Any, package: str, *classes: str) -> bool:
    module = sys.modules.get(package)
    return module is not None and any(isinstance(value, getattr(module, name)) for name in classes)


def without_nulls(cells: Any) -> Any:
    """`cells` with 0 for each null, if it is a polars table. Nulls would make its array floats."""
    return cells.fill_null(0) if _is(cells, "polars", "DataFrame") else cells


def aligned(others: Any, puzzles: Any) -> Any:
    """`others` in the order of `puzzles`. Two pandas objects are paired by their index labels."""
    if not all(_is(value, "pandas", "Series", "DataFrame") for value in (others, puzzles)):
        return others
    ours, theirs = puzzles.index, others.index
    if ours.equals(theirs):
        return others
    if not (ours.is_unique and theirs.is_unique):
        cause = "they differ and repeat a label"
    elif strays := [*ours.difference(theirs, sort=False), *theirs.difference(ours, sort=False)]:
        cause = f"only one of them has the label {strays[0]!r}"
    else:
        return others.iloc[theirs.get_indexer(ours)]
    advice = "to pair the rows by position, give one with .to_numpy()"
    raise ValueError(f"the two pandas indexes cannot be aligned, as {cause}; {advice}")


def of_boards(source: Any, boards: list[Any], copies: int) -> Any:
    """A column like `source`, with `copies` boards for each of its rows."""
    if _is(source, "pandas", "Series"):
        return type(source)(boards, source.index.repeat(copies), name=source.name)
    polars = sys.modules["polars"]
    is_text = source.dtype in (polars.Categorical, polars.Enum)
    return polars.Series(source.name, boards, polars.String if is_text else source.dtype)


def of_values(source: Any, values: NDArray[Any]) -> Any:
    """A column like `source`. In polars NaN is a number above all others, so it becomes null."""
    if _is(source, "pandas", "Series"):
        dtype = object if values.dtype == object else None
        return type(source)(values, source.index, dtype, source.name)
    polars = sys.modules["polars"]
    if values.dtype == object:
        return polars.Series(source.name, values.tolist(), polars.Object)
    return polars.Series(source.name, values, nan_to_null=True)


def of_counts(source: Any, counts: list[int | None]) -> Any:
    """A column of integers like `source`, which is wider than 64 bits only if a count needs that."""
    is_wide = max(filter(None, counts), default=0) >= 2**63
    if _is(source, "pandas", "Series"):
        return type(source)(counts, source.index, object if is_wide else "Int64", source.name)
    polars = sys.modules["polars"]
    return polars.Series(source.name, counts, polars.Int128 if is_wide else polars.Int64)
