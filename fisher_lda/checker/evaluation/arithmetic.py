"""Matrix arithmetic that never broadcasts and that carries a bound on its own error.

The bound is what lets `= 0` be judged by the size of the terms that cancel, and a rounded
decimal by its last digit.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fisher_lda.checker.errors import ShapeError, UndefinedError, UnreadableError

Array = NDArray[np.float64]

RELATIVE_ERROR = 1e-11  # granted to each value that the library supplies
ABSOLUTE_ERROR = 1e-13  # for a supplied value that is zero but for rounding
MAX_ENTRIES = 1_000_000  # of a matrix that a formula makes
ROUNDING = 1e-14
UNDERFLOW = 1e-290
_LARGEST_EXACT = 2.0**50  # whole numbers below this add without rounding
_float: Callable[[Any], Any] = np.float64


class Value(NamedTuple):
    """A number (no axes) or a matrix (two axes), and how far each entry may be off."""

    data: Array
    error: Array

    @property
    def is_number(self) -> bool:
        return self.data.ndim == 0

    @property
    def shape(self) -> str:
        return "a number" if self.is_number else "{}×{}".format(*self.data.shape)

    @property
    def plain(self) -> float | Array:
        """As a library takes it: a float, a 1-D vector or a matrix."""
        if self.is_number:
            return float(self.data)
        return self.data[:, 0] if self.data.shape[1] == 1 else self.data


def value(data: ArrayLike, error: ArrayLike) -> Value:
    """A vector becomes a column, and a 1×1 matrix a number."""
    if isinstance(data, float) and isinstance(error, float):
        return _scalar(data, error)
    data, error = np.asarray(data, dtype=np.float64), np.asarray(error, dtype=np.float64)
    if data.ndim and data.size == 1:
        return _scalar(data.item(), error.item())
    return Value(data[:, None], error[:, None]) if data.ndim == 1 else Value(data, error)


def _scalar(data: Any, error: Any) -> Value:
    """numpy's scalars have all that an array of no axes has, and are many times faster."""
    return Value(_float(data), _float(error))


def supplied(raw: ArrayLike) -> Value:
    """A count is exact. Anything else may be off by rounding."""
    if isinstance(raw, float):
        return _scalar(raw, RELATIVE_ERROR * abs(raw) + ABSOLUTE_ERROR)
    if isinstance(raw, int | np.integer):
        return literal(float(raw))
    data = np.asarray(raw, dtype=np.float64)
    if data.ndim == 1:
        data = data[:, None]
    error = abs(data)
    largest = max(error.flat[error.argmax()], 1.0) if data.ndim and data.size else 1.0
    error *= RELATIVE_ERROR
    error += ABSOLUTE_ERROR * largest
    return Value(data, error) if data.size > 1 else value(data, error)


def supplied_entry(entry: float, array: Array) -> Value:
    largest = np.abs(array).max(initial=1.0, where=np.isfinite(array))
    return _scalar(entry, RELATIVE_ERROR * abs(entry) + ABSOLUTE_ERROR * largest)


@lru_cache(maxsize=1024)
def literal(number: float, slack: float = 0.0) -> Value:
    exact = abs(number) < _LARGEST_EXACT and number == int(number)
    return _scalar(number, slack if exact else ROUNDING * abs(number) + slack)


def require_room(rows: int, columns: int) -> None:
    if rows * columns > MAX_ENTRIES:
        raise UnreadableError(f"a formula may make a matrix of at most {MAX_ENTRIES:,} entries")


def number(a: Value, role: str) -> float:
    if not a.is_number:
        raise ShapeError(f"{role} must be a number, not {a.shape}")
    return float(a.data)


def whole(a: Value, role: str) -> int:
    result = number(a, role)
    if not result.is_integer():
        raise UnreadableError(f"{role} must be a whole number, not {result:.4g}")
    return int(result)


def add(a: Value, b: Value) -> Value:
    if a.data.shape != b.data.shape:
        raise ShapeError(f"cannot add {a.shape} and {b.shape}")
    return Value(a.data + b.data, a.error + b.error)


def negate(a: Value) -> Value:
    return Value(-a.data, a.error)


def multiply(a: Value, b: Value) -> Value:
    (x, x_error), (y, y_error) = a, b
    if x.ndim and y.ndim:
        if x.shape[1] != len(y):
            raise ShapeError(f"cannot multiply {a.shape} by {b.shape}")
        require_room(len(x), y.shape[1])
        product, error = x.dot(y), (abs(x) + x_error).dot(y_error) + x_error.dot(abs(y))
        return Value(product, error) if product.size != 1 else Value(product[0, 0], error[0, 0])
    if x.ndim:  # the number comes first, which leaves the least to do on arrays
        (x, x_error), (y, y_error) = b, a
    product, error = x * y, (abs(x) + x_error) * y_error + x_error * abs(y)
    if not y.ndim and abs(product) >= _LARGEST_EXACT:
        error += ROUNDING * abs(product)
    return Value(product, error)


def dot(a: Value, b: Value) -> Value:
    """A centred dot is the inner product between two vectors, and otherwise a product."""
    vectors = a.data.shape[1:] == b.data.shape[1:] == (1,)
    return multiply(transpose(a) if vectors else a, b)


def divide(a: Value, b: Value) -> Value:
    number(b, "a divisor")
    return multiply(a, inverse(b))


def transpose(a: Value) -> Value:
    return Value(a.data.T, a.error.T)


def square(a: Value, role: str) -> Array:
    matrix = np.atleast_2d(a.data)
    if matrix.shape[0] != matrix.shape[1]:
        raise ShapeError(f"{role} needs a square matrix, not {a.shape}")
    return matrix


def inverse(a: Value) -> Value:
    if a.is_number:
        if abs(a.data) <= a.error:
            raise UndefinedError("this divides by zero")
        return value(1 / a.data, (a.error / (abs(a.data) - a.error) + ROUNDING) / abs(a.data))
    matrix = square(a, "an inverse")
    scale = np.sqrt(np.abs(matrix).max(axis=1, keepdims=True))
    singular = np.linalg.svdvals(matrix / scale / scale.T) if scale.all() else None
    if singular is None or singular[0] > 1e13 * singular[-1]:
        raise UndefinedError("this inverts a singular matrix")
    result = np.linalg.inv(matrix)
    error = a.error + ROUNDING * np.abs(matrix)
    return value(result, np.abs(result) @ error @ np.abs(result))


def by_nudging(function: Callable[[Array], ArrayLike], a: Value) -> Value:
    """For a function with no simple rule for its error: see how far an error in `a` moves it."""
    if a.is_number and isinstance(middle := function(a.data), float):
        ends = (_float(function(a.data + error)) for error in (a.error, -a.error))
        moved = max(abs(middle - end) for end in ends)
        return _scalar(middle, supplied(middle).error + moved)
    result = np.asarray(function(a.data), dtype=np.float64)
    moved = max(
        np.abs(result - np.asarray(function(a.data + sign * a.error))).max() for sign in (1, -1)
    )
    return value(result, supplied(result).error.reshape(result.shape) + moved)


def power(a: Value, exponent: Value) -> Value:
    p = number(exponent, "an exponent")
    if a.is_number:
        if p < 0:
            return power(inverse(a), negate(exponent))
        if a.data < -a.error and not p.is_integer():
            raise UndefinedError("this takes a root of a negative number")
        base = a.data if p.is_integer() else abs(a.data)
        size = abs(base) ** p
        spread = (abs(base) + a.error) ** p - size
        drift = size * abs(np.log(abs(base))) * exponent.error if size and exponent.error else 0.0
        return value(base**p, spread + drift + ROUNDING * size + UNDERFLOW * bool(base))
    matrix = square(a, "a power")
    if p.is_integer():
        return by_nudging(
            lambda m: np.linalg.matrix_power(m, int(abs(p))), inverse(a) if p < 0 else a
        )
    if (abs(matrix - matrix.T) > 1e-8 + 1e-5 * abs(matrix)).any() or np.linalg.eigvalsh(matrix)[
        0
    ] <= 0:
        raise UnreadableError("a root needs a symmetric positive definite matrix")

    def root(m: Array) -> Array:
        values, vectors = np.linalg.eigh(m)
        return np.asarray(vectors * values**p @ vectors.T)

    return by_nudging(root, a)


def join(rows: Sequence[Sequence[Value]]) -> Value:
    """A matrix from its entries or its blocks."""
    require_room(1, sum(cell.data.size for row in rows for cell in row))
    if len(set(map(len, rows))) == 1 and not any(cell.data.ndim for row in rows for cell in row):
        cells = np.array(rows)
        return value(cells[..., 0], cells[..., 1]) if cells.size else value([], [])
    try:
        data = np.block([[np.atleast_2d(cell.data) for cell in row] for row in rows])
    except ValueError:
        shapes = "; ".join(", ".join(cell.shape for cell in row) for row in rows)
        raise ShapeError(f"these rows do not make a matrix: {shapes}") from None
    return value(data, np.block([[np.atleast_2d(cell.error) for cell in row] for row in rows]))
