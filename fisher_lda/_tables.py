"""Read X, be it a list, an array or a data frame, and match its columns by name."""

from collections.abc import Hashable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import as_real
from .errors import InputError

Names: TypeAlias = tuple[Hashable, ...] | None


def column_names(X: Any) -> Names:
    """The column names of a frame; None for anything else."""
    columns = getattr(X, "columns", None)
    if columns is None:
        return None
    return tuple(columns.tolist() if hasattr(columns, "tolist") else columns)


def _values(X: Any) -> NDArray[Any]:
    if hasattr(X, "iloc") and X.ndim == 2 and len(X) > 100:
        # pandas would box every cell of a frame that mixes booleans or nullable types with floats.
        dtypes = set(X.dtypes)
        if len(dtypes) > 1 and all(dtype.kind in "biuf" for dtype in dtypes):
            X = X.to_numpy(dtype=np.float64, na_value=np.nan)
    return as_real(X, "X")


def read_table(X: Any) -> NDArray[Any]:
    """X as rows, not copied if it is an array of numbers. A flat X is one column."""
    table = _values(X)
    if table.ndim == 1:
        return table[:, None]
    if table.ndim != 2:
        raise InputError(f"X must have shape (n, d), not {table.shape}.")
    if table.shape[1] == 0:
        raise InputError("X has no columns.")
    return table


def positions(wanted: Names, given: Names) -> list[int] | None:
    """Where each wanted column stands among the given ones; None if they are to stay put."""
    if wanted is None or given is None or wanted == given:
        return None
    missing = [name for name in wanted if name not in given]
    if missing:
        raise InputError(f"The columns {missing} are missing; the data has {list(given)}.")
    for names in (wanted, given):
        repeated = [name for name in wanted if names.count(name) > 1]
        if repeated:
            raise InputError(f"Columns cannot be matched by name: {repeated[0]!r} is repeated.")
    return [given.index(name) for name in wanted]


def read_new_rows(X: Any, features: Names, d: int) -> tuple[NDArray[Any], bool]:
    """Rows for a fitted model, in its order of columns, and whether X was a single point."""
    if features is not None:
        is_pandas_row = d > 1 and hasattr(X, "iloc") and X.ndim == 1
        order = positions(features, tuple(X.index) if is_pandas_row else column_names(X))
        if order is not None:
            X = X.take(order, axis=X.ndim - 1) if hasattr(X, "iloc") else X[:, order]
    table = _values(X)
    if table.ndim == 2 and table.shape[1] == d:
        return table, False
    if table.ndim == 1 and (d == 1 or len(table) == 0):
        return table.reshape(len(table), d), False
    if table.ndim < 2 and table.size == d:
        return table.reshape(1, d), True
    raise InputError(
        f"The model has {d} features, so X must have shape (n, {d}), not {table.shape}."
    )
