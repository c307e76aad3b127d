"""Fisher's linear discriminant: a function for each step of the derivation, and `fit`."""

from . import datasets, plots
from .decision import classify, threshold
from .discriminant import Discriminant
from .errors import EqualMeansError, InputError, SingularScatterError
from .explanation import Explanation, explain
from .fitting import fit
from .moments import Moments
from .optimum import direction
from .projection import project
from .separation import between_scatter, criterion, within_scatter
from .spread import covariance, mean, scatter

__all__ = [
    "Discriminant",
    "EqualMeansError",
    "Explanation",
    "InputError",
    "Moments",
    "SingularScatterError",
    "between_scatter",
    "classify",
    "covariance",
    "criterion",
    "datasets",
    "direction",
    "explain",
    "fit",
    "mean",
    "plots",
    "project",
    "scatter",
    "threshold",
    "within_scatter",
]
