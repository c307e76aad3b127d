"""The pass over the data: class means and a root of the scatter, a cache-sized block at a time.

Each row is measured from an anchor, a row of its own class. That subtraction is exact for data
far from zero, and leaves exact zeros in a column that is constant within the class. Data that lie
within a few standard deviations of zero need no anchor.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arrays import Array, require_finite
from ._labels import Codes
from ._roots import careful_root, quick_root
from .errors import InputError

BLOCK = 32_768  # numbers in a block: it and one temporary stay in the level 2 cache
MANY_CLASSES = 16  # beyond this, visiting rows class by class beats multiplying by indicators
PROBE = 64  # rows looked at to see whether the data lie near zero
LARGEST, SMALLEST = 1e140, 1e-140  # the squares of numbers between these fit float64


@dataclass(slots=True)
class Rows:
    """Some rows of a table, with their classes and weights."""

    table: NDArray[Any]
    index: NDArray[np.intp] | None  # which rows, in the order to visit them; None for all
    codes: Codes  # one for each chosen row, as are the weights
    weights: Array | None

    def select(self, chosen: NDArray[np.intp]) -> "Rows":
        index = chosen if self.index is None else self.index[chosen]
        weights = None if self.weights is None else self.weights[chosen]
        return Rows(self.table, index, self.codes[chosen], weights)

    def by_class(self, K: int) -> Iterator["Rows"]:
        """The rows of each class in turn, as a problem with one class."""
        order = self.codes.argsort(kind="stable")
        for chosen in np.split(order, self.codes[order].searchsorted(np.arange(1, K))):
            rows = self.select(chosen)
            rows.codes[:] = 0
            yield rows

    def fetch(self, part: slice | NDArray[np.intp]) -> NDArray[Any]:
        if self.index is None:
            return self.table[part]
        if self.table.flags.c_contiguous:  # take is quicker, but would copy any other table whole
            return self.table.take(self.index[part], axis=0)
        return self.table[self.index[part]]

    def parts(self) -> Iterator[slice]:
        d = self.table.shape[1]
        step = max(BLOCK // d, 8 * min(d, 512))  # a block must outweigh the d x d sum it joins
        return (slice(start, start + step) for start in range(0, len(self.codes), step))

    def measured_from(self, anchors: Array, part: slice) -> Array:
        block = anchors.take(self.codes[part], axis=0)
        np.subtract(self.fetch(part), block, out=block)
        return block

    def weighted(self, block: Array, part: slice) -> Array:
        """The block, scaled in place so that its products with itself carry the weights."""
        if self.weights is not None:
            block *= np.sqrt(self.weights[part])[:, None]
        return block


class Totals(NamedTuple):
    counts: Array  # (K,)
    anchors: Array  # (K, d)
    offsets: Array  # (K, d): the means less the anchors
    root: Array  # of the scatter, pooled over the classes
    is_regular: bool  # True only if that scatter is surely of full rank


def accumulate(rows: Rows, K: int) -> Totals:
    """The totals of rows in which each of K classes occurs."""
    n, d = len(rows.codes), rows.table.shape[1]
    if K > MANY_CLASSES:
        rows = rows.select(rows.codes.argsort(kind="stable"))
        first = rows.codes.searchsorted(np.arange(K))
    else:
        first = np.array([(rows.codes == code).argmax() for code in range(K)])
    anchors = rows.fetch(first).astype(np.float64, order="C", copy=False)
    counts, sums = np.zeros(K), np.zeros((K, d))
    wide = n <= d  # then the centred rows are a smaller root than any d x d matrix
    products = np.zeros((0, d) if wide else (d, d))
    squares = np.zeros(d)

    with np.errstate(invalid="ignore", over="ignore"):
        if in_place := not wide and _is_near_zero(rows, anchors):
            anchors = np.zeros((K, d))
        for part in rows.parts():
            block = rows.fetch(part) if in_place else rows.measured_from(anchors, part)
            weights = None if rows.weights is None else rows.weights[part]
            _add_by_class(block, rows.codes[part], weights, counts, sums)
            rows.weighted(block, part)
            if wide:
                squares += np.einsum("ij,ij->j", block, block)
            else:
                products += block.T @ block
        scale = np.sqrt(squares if wide else products.diagonal())
        offsets = sums / counts[:, None]
        _require_in_range(rows.table, scale + np.abs(offsets).max(axis=0), anchors)

    def deviations() -> Iterator[Array]:
        for part in rows.parts():
            block = rows.measured_from(anchors, part)
            block -= offsets.take(rows.codes[part], axis=0)
            yield rows.weighted(block, part)

    if wide:
        blocks = list(deviations())
        return Totals(
            counts, anchors, offsets, np.vstack(blocks) if blocks[1:] else blocks[0], False
        )
    products -= sums.T @ offsets
    if (root := quick_root(products, scale)) is not None:
        return Totals(counts, anchors, offsets, root, True)
    return Totals(counts, anchors, offsets, careful_root(products, scale, deviations), False)


def _is_near_zero(rows: Rows, anchors: Array) -> bool:
    """Whether the rows can be multiplied where they lie, with no copy and no loss of digits."""
    table = rows.table
    if rows.weights is not None or table.dtype != np.float64 or not table.flags.forc:
        return False
    if len(rows.codes) < 16 * PROBE:
        return False
    probe = rows.measured_from(anchors, slice(PROBE))
    spread = np.sqrt(np.einsum("ij,ij->j", probe, probe) / PROBE)
    return bool((np.abs(anchors) <= 8 * spread).all())


def _add_by_class(
    block: Array, codes: Codes, weights: Array | None, counts: Array, sums: Array
) -> None:
    K = len(counts)
    # With many classes the rows come sorted, so a block holds a run of them.
    low, high = (0, K) if K <= MANY_CLASSES else (int(codes[0]), int(codes[-1]) + 1)
    present = np.arange(low, high, dtype=codes.dtype)
    if len(present) <= 2 * MANY_CLASSES:
        members = (codes == present[:, None]).astype(np.float64)
        if weights is not None:
            members *= weights
        counts[low:high] += members.sum(axis=1)
        sums[low:high] += members @ block
    else:
        starts = codes.searchsorted(present)
        shares = np.ones(len(codes)) if weights is None else weights
        counts[low:high] += np.add.reduceat(shares, starts)
        sums[low:high] += np.add.reduceat(block * shares[:, None], starts)


def _require_in_range(table: NDArray[Any], spread: Array, anchors: Array) -> None:
    """NaN and infinity reach the sums, so clean data needs no pass of its own to rule them out."""
    size = spread + np.abs(anchors).max(axis=0)
    if not size.max() < LARGEST:
        require_finite(table, "X")
        raise InputError(
            f"Column {size.argmax()} of X (counting from 0) is too large to square. Rescale it."
        )
    if size.min() < SMALLEST and (tiny := (size < SMALLEST) & (size > 0)).any():
        raise InputError(
            f"Column {tiny.argmax()} of X (counting from 0) is too small to square. Rescale it."
        )
