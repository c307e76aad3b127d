"""What writers on a subject take for granted. The checker is given this as data."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from fisher_lda.checker.notes.data import Axis, Data
from fisher_lda.checker.scenes import Scenes


class Known(Protocol):
    """What a convention may draw on."""

    @property
    def data(self) -> Data: ...

    @property
    def at_optimum(self) -> bool: ...

    def __call__(self, term: str, *given: Any) -> Any:
        """Another term's value, by the author's own definition of it if there is one."""

    def arbitrary(self, name: str, *axes: Axis) -> Any:
        """Random values, the same for the same name."""


@dataclass(frozen=True, eq=False)
class Term:
    """A quantity that authors may use without defining it, or define in one of its `variants`.

    A variant takes a `Known` and an index for each of `axes`; its key tells it to the reader.
    `spelled` matches the keys of symbols that stand for the term: `S_w`, or `\\mu#` where `#` is a
    subscript, `^` an upper index and `()` a call. `also` matches those that do so only in notes on
    this subject that have no likelier symbol for it. `defined_as` matches those that mean nothing
    until they are defined, and are then often this. `words` matches what prose calls it.

    No author may define a `strict` term in any other way. A `variable` is what the notes solve
    for, so an equation for it is a claim. Any multiple of a `scale_free` term will do. A
    `projected` one is made with the solution, and is not multiplied by it again. With a `context`,
    `also` holds only where the text has just matched that, and then comes first. Its `unit` is a
    power of that of the features.
    """

    name: str
    chinese: str
    variants: Mapping[str, Callable[..., Any]]
    axes: tuple[Axis, ...] = ()
    spelled: str = ""
    also: str = ""
    defined_as: str = ""
    words: str = ""
    strict: bool = False
    variable: bool = False
    scale_free: bool = False
    projected: bool = False
    context: str = ""
    unit: int | None = None

    def title(self, lang: str) -> str:
        return self.chinese if lang == "zh" else self.name


@dataclass(frozen=True, eq=False)
class Subject:
    """`topic` matches notes on this subject. `scenes` loads those that `% @name` may ask for.

    A decision rule is tried by putting each class's `typical` term in place of the `point`.
    Its usual form picks the class with the higher `score`. The best solution makes the
    `criterion` largest, which is a quotient of the forms of the two terms in `quotient`.
    A rule with none of the `weights` in it is for classes of equal size.
    Where a sample's `label` is used as a number, the classes are first taken to be 0 and 1.
    An estimate that is called `unbiased` must be one of the variants with those keys.
    """

    terms: tuple[Term, ...] = ()
    topic: str = "(?!)"
    point: str = ""
    typical: str = ""
    score: str = ""
    criterion: str = ""
    label: str = ""
    quotient: tuple[str, ...] = ()
    weights: tuple[str, ...] = ()
    unbiased: tuple[str, ...] = ()
    scenes: Callable[[], Scenes] = field(default=dict)

    @cached_property
    def by_name(self) -> dict[str, Term]:
        return {term.name: term for term in self.terms}

    def is_topic_of(self, text: str) -> bool:
        return bool(re.search(self.topic, text, re.IGNORECASE))
