"""The pass over the data: class means and a root of the scatter, a cache-sized block at a time.

Each row is measured from an anchor, a row of its own class. That subtraction is exact for data
far from zero, and leaves exact zeros in a column that is constant within the class.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Array, require_finite
from ._labels import Codes
from ._roots import careful_root, quick_root
from .errors import InputError

BLOCK = 32_768  # numbers in a block: it and one temporary stay in the level 2 cache
MANY_CLASSES = 16  # beyond this, visiting rows class by class beats multiplying by indicators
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
        return self.table[part if self.index is None else self.index[part]]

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


def accumulate(rows: Rows, K: int) -> tuple[Array, Array, Array, Array]:
    """Counts (K,), anchors (K, d), means less anchors (K, d) and a root of the pooled scatter."""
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
        for part in rows.parts():
            block = rows.measured_from(anchors, part)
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
        return counts, anchors, offsets, np.vstack(list(deviations()))
    products -= sums.T @ offsets
    root = quick_root(products, scale)
    if root is None:
        root = careful_root(products, scale, deviations)
    return counts, anchors, offsets, root


def _add_by_class(
    block: Array, codes: Codes, weights: Array | None, counts: Array, sums: Array
) -> None:
    K = len(counts)
    if K <= MANY_CLASSES:
        members = (codes == np.arange(K, dtype=codes.dtype)[:, None]).astype(np.float64)
        if weights is not None:
            members *= weights
        counts += members.sum(axis=1)
        sums += members @ block
    else:
        present = np.arange(int(codes[0]), int(codes[-1]) + 1)
        starts = codes.searchsorted(present)
        counts[present] += np.add.reduceat(
            np.ones(len(codes)) if weights is None else weights, starts
        )
        sums[present] += np.add.reduceat(
            block if weights is None else block * weights[:, None], starts
        )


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
