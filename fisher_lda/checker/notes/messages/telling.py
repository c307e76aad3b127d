"""A finding in words: the reading under which it was reached, and a counterexample."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from fisher_lda.checker.errors import FormulaError
from fisher_lda.checker.evaluation.arithmetic import Value
from fisher_lda.checker.evaluation.evaluate import evaluate
from fisher_lda.checker.evaluation.scope import FreeIndexError
from fisher_lda.checker.notes import formats
from fisher_lda.checker.notes.formats.document import Document
from fisher_lda.checker.notes.messages.causes import without_scenes
from fisher_lda.checker.notes.messages.words import say
from fisher_lda.checker.notes.readings.meanings import Arbitrary, Defined, Moment, Usual
from fisher_lda.checker.notes.readings.reading import FORM, LAYOUT, LIE
from fisher_lda.checker.notes.result import Step, Verdict
from fisher_lda.checker.notes.slips.findings import Finding, Hint
from fisher_lda.checker.notes.subject import Term
from fisher_lda.checker.notes.symbols.lexicon import Lexicon
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.trees import key, keys, span, symbols
from fisher_lda.checker.notes.trials.attempts import Attempt

_SYMBOLS_SHOWN = 5
_ENTRIES_SHOWN = 9


class Teller:
    def __init__(self, name: str, document: Document, lang: str) -> None:
        self.name, self.document, self.lang = name, document, lang

    def step(
        self, start: int, end: int, tex: str, verdict: Verdict, reason: str = "", **details: object
    ) -> Step:
        line, column, source = self.document.place(start)
        message = say(self.lang, reason, **details) if reason else ""
        width = min(end - start, len(source) - column)
        return Step(self.name, line, tex, verdict, "", message, {}, "", source, column + 1, width)

    def of(self, link: Link, finding: Finding, lexicon: Lexicon) -> Step:
        details = {name: self._in_words(name, value) for name, value in finding.details.items()}
        start, end = link.place, link.end
        if self._line(link.start) == self._line(start) and not link.earlier:
            start = link.start
        line = self._line(start)
        if finding.place and finding.place.tokens and not link.is_continued:
            first, last = (link.formula.start + at for at in span(finding.place))
            # A slip elsewhere in a long step is told on its own line.
            opening = start if link.earlier else link.start
            is_within = finding.verdict == "false" and opening <= first < end
            start, end = (first, last) if is_within or self._line(first) == line else (start, end)
        step = self.step(start, end, link.tex, finding.verdict, finding.reason, **details)
        attempt = finding.attempt
        reading = self._reading(link, attempt, lexicon) if attempt else ""
        names = (say(self.lang, each) for each in ("worked out", "shown"))
        numbers = dict(zip(names, map(_digits, finding.sides), strict=False))
        failed = attempt and attempt.seen and not step.passed
        return replace(
            step,
            reading=(step.message if step.passed else "")
            or reading
            or say(self.lang, f"plainly {finding.verdict}"),
            message="" if step.passed else step.message + self._advice(finding.hint, lexicon),
            counterexample=self._counterexample(link, attempt) if attempt and failed else numbers,
            repair=finding.repair.tex if finding.repair else "",
        )

    def _advice(self, hint: Hint | None, lexicon: Lexicon) -> str:
        if not hint:
            return ""
        written = [lexicon.written.get(name, name) for name in hint.symbols]
        names, first = [f"${each}$" for each in written], "".join(written[:1])
        words = say(self.lang, hint.declaration, symbol=f"${first}$", tex=first)
        declaration = formats.declaration(self.name, words)
        return say(self.lang, hint.advice, declaration=declaration, symbols=self._listed(names))

    def _listed(self, items: Iterable[object]) -> str:
        return say(self.lang, "pause").join(map(str, items))

    def _line(self, offset: int) -> int:
        return self.document.place(offset)[0]

    def _in_words(self, name: str, value: object) -> object:
        if name == "cause":
            return without_scenes(str(getattr(value, "message", value)))
        if name == "provisos" and isinstance(value, tuple):
            return say(self.lang, "comma").join(say(self.lang, each) for each in value)
        if name == "place" and isinstance(value, int):
            return self._line(value)
        return value.title(self.lang) if isinstance(value, Term) else value

    def _reading(self, link: Link, attempt: Attempt, lexicon: Lexicon) -> str:
        lang, parts, lines = self.lang, [], set()
        own = {key(each): each.tex for each in list(symbols(link.node))[::-1] if each.tokens}
        for name, meaning in attempt.chosen.items():
            symbol = own.get(name) or lexicon.written.get(name, "")
            if isinstance(meaning, Defined):
                lines.add(self._line(meaning.definitions[0].link.start))
            elif not symbol and not isinstance(meaning, Moment):
                continue  # The author never wrote it.
            elif isinstance(meaning, Usual) and _is_worth_telling(name, meaning.term, link):
                variant = attempt.chosen.get(meaning.term.name)
                title = meaning.term.title(lang) + (f" {variant}" if variant else "")
                parts.append(say(lang, "is the", symbol=symbol, term=title))
            elif isinstance(meaning, Arbitrary) and meaning.structure not in ("any", "positive"):
                parts.append(say(lang, meaning.structure, symbol=symbol))
            elif isinstance(meaning, Moment):
                parts.append(say(lang, "moment"))
        if lines:
            parts.insert(0, say(lang, "definitions", lines=self._listed(sorted(lines))))
        if layout := attempt.chosen.get(LAYOUT):
            parts += [say(lang, "given data")] * bool(layout.given)
            parts += [say(lang, "one variable")] * (layout.features == 1)
        circumstance = attempt.circumstance
        parts += [say(lang, name) for name in circumstance.provisos]
        parts += [say(lang, "optimum")] * circumstance.at_optimum
        if supposed := sorted({self._line(place) for place in circumstance.places}):
            parts.append(say(lang, "supposing", lines=self._listed(supposed)))
        parts += [say(lang, way) for way in map(attempt.chosen.get, (LIE, FORM)) if way]
        return say(lang, "semicolon").join(dict.fromkeys(parts)) or say(lang, "any values")

    def _counterexample(self, link: Link, attempt: Attempt) -> dict[str, str]:
        values = dict(islice(_values_of_symbols(link, attempt), _SYMBOLS_SHOWN))
        seen = attempt.seen
        for side, value in (("left", seen and seen.left), ("right", seen and seen.right)):
            values |= {say(self.lang, side): _digits(value)} if isinstance(value, Value) else {}
        return values


def _values_of_symbols(link: Link, attempt: Attempt) -> Iterator[tuple[str, str]]:
    """Of those that are small enough to read, and are no counter and no whole side."""
    counters = [node.children[1] for node in link.node.walk() if node.kind == "series"]
    shown = (each for each in symbols(link.node) if each not in (*counters, *link.node.children))
    for node in dict.fromkeys(each for each in shown if each.kind == "symbol" and each.tokens):
        with suppress(FormulaError, FreeIndexError):
            value = evaluate(node, attempt.scope) if attempt.scope else None
            if value and value.data.size <= _ENTRIES_SHOWN:
                yield node.tex, _digits(value)


def _is_worth_telling(name: str, term: Term, link: Link) -> bool:
    """It has several scalings, or it stands in the step and could be something else."""
    is_own = name in keys(link.node)
    return len(term.variants) > 1 or (is_own and bool(term.words or any(term.variants)))


def _digits(value: Value) -> str:
    text = np.array2string(
        np.asarray(value.plain).round(10) + 0,
        separator=", ",
        threshold=25,
        formatter={"all": "{:.4g}".format},
    )
    return " ".join(text.split())
