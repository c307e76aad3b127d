"""Figures that the reader can move.

Each is drawn here as a still picture, from the library's numbers, with its moving parts named. The
script of the same name in docs/assets/live/ then moves those parts where they stand.
"""

from ._three_means import three_means
from ._threshold import threshold
from ._turn import turn
from ._whitening import whitening

__all__ = ["three_means", "threshold", "turn", "whitening"]
