"""From a file to the verdict on each of its steps."""

from pathlib import Path

import numpy as np

from fisher_lda.checker.errors import UnreadableError
from fisher_lda.checker.notes import formats
from fisher_lda.checker.notes.formats import includes
from fisher_lda.checker.notes.formats.document import Document, Piece, RefusedError
from fisher_lda.checker.notes.marks import Marks
from fisher_lda.checker.notes.messages.telling import Teller
from fisher_lda.checker.notes.messages.words import say
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.readings.layouts import Layouts
from fisher_lda.checker.notes.result import Step
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.spelling import Spelling
from fisher_lda.checker.notes.subject import Subject
from fisher_lda.checker.notes.symbols.definitions import Definitions
from fisher_lda.checker.notes.symbols.lexicon import Lexicon
from fisher_lda.checker.notes.text.links import Link, Mention
from fisher_lda.checker.notes.text.parsing import Reader
from fisher_lda.checker.notes.text.prose import Prose
from fisher_lda.checker.notes.trees import is_numeric
from fisher_lda.checker.notes.verdicts.judging import Judge
from fisher_lda.checker.notes.verdicts.suppositions import Suppositions


def check_path(path: Path, subject: Subject, lang: str = "en") -> list[Step]:
    try:
        with path.open("rb") as file:
            data = file.read(formats.MAX_BYTES + 1)
    except OSError as error:
        message = say(lang, "cannot open", cause=error.strerror)
        return [Step(str(path), 1, "", "unreadable", message=message)]
    return check_notes(str(path), data, subject, lang, includes.preamble(path))


def check_notes(
    name: str, data: bytes, subject: Subject, lang: str = "en", preamble: str = ""
) -> list[Step]:
    """Every step of a file, in order. A fault of the file is an unreadable step.

    `preamble` may define macros.
    """
    try:
        document = formats.read(name, data)
        with np.errstate(all="ignore"):
            steps = steps_of(name, document, subject, lang, preamble)
    except RefusedError as error:
        message = say(lang, error.reason, **error.details)
        return [Step(name, error.line, "", "unreadable", message=message)]
    if all(step.verdict == "assumed" for step in steps):
        reason = "only supposed" if steps else "no formula"
        steps.append(Step(name, 1, "", "unreadable", message=say(lang, reason)))
    return steps


def steps_of(
    name: str, document: Document, subject: Subject, lang: str = "en", preamble: str = ""
) -> list[Step]:
    prose, teller = Prose(document), Teller(name, document, lang)
    contents = _contents(document, reader := Reader(document, prose, preamble))
    objectives = {piece: head for piece in contents if (head := reader.objective(piece))}
    links = [each for found in contents.values() if isinstance(found, list) for each in found]
    mentions = [found for found in contents.values() if isinstance(found, Mention)]
    _respell(links, [*mentions, *objectives.values()])
    lexicon = Lexicon(links, mentions, prose, subject)
    knowledge = Knowledge(
        lexicon, Definitions(links, lexicon.is_overruled), Layouts(links, lexicon)
    )
    judge, marks = Judge(knowledge, Suppositions(knowledge, prose)), Marks(subject, teller)
    every: list[Step] = []
    told: dict[Link, Step] = {}
    for piece in document.pieces:
        found = contents.get(piece)
        steps = []
        if piece.kind in ("unclosed", "stray"):
            text = piece.text.strip()
            steps = [
                teller.step(piece.start, piece.end, text, "unreadable", piece.kind, opener=text)
            ]
        elif isinstance(found, UnreadableError):
            start = piece.start + (found.offset or 0)
            tex = piece.text.strip()[:1000]
            steps = [
                teller.step(start, start + 1, tex, "unreadable", "syntax", cause=found.message)
            ]
        elif isinstance(found, Mention):
            slip = judge.judge_mention(piece, found)
            steps = [teller.of(*slip, lexicon)] if slip else []
        elif found:
            for link in found:
                finding = _judged(link, judge)
                told[link] = teller.of(link, finding, lexicon)
                if finding.blames:
                    blamed, before = teller.of(*finding.blames, lexicon), told[finding.blames[0]]
                    every = [blamed if step is before else step for step in every]
                    told[finding.blames[0]] = blamed
            steps = [told[link] for link in found]
            if piece in objectives and (slip := judge.judge_mention(piece, objectives[piece])):
                steps.insert(0, teller.of(*slip, lexicon))
        own = isinstance(found, list) and any(
            knowledge.has_own_symbols(link) or is_numeric(link.node) for link in found
        )
        steps = marks.applied(piece, steps, own_symbols=own)
        every += (step for step in steps if not (piece.declared and step.passed))
        every += (
            teller.step(
                said.start,
                said.end,
                document.text[said.start : said.end],
                "unreadable",
                reason,
                **details,
            )
            for said, reason, details in (lexicon.declarations.faults if piece.declared else ())
            if piece.start <= said.start < piece.end
        )
    return every


def _judged(link: Link, judge: Judge) -> Finding:
    """A fault of the checker's own costs one step, and not a whole class's homework."""
    try:
        return judge.judge(link)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        link.verdict = "unreadable"
        return Finding("unreadable", "own fault", {"error": type(error).__name__})


def _contents(
    document: Document, reader: Reader
) -> dict[Piece, list[Link] | Mention | UnreadableError | None]:
    contents: dict[Piece, list[Link] | Mention | UnreadableError | None] = {}
    for piece in document.pieces:
        if piece.kind in ("inline", "display"):
            try:
                contents[piece] = reader.links(piece) or reader.mention(piece)
            except UnreadableError as error:
                contents[piece] = error
    return contents


def _respell(links: list[Link], mentions: list[Mention]) -> None:
    spelling = Spelling([*(link.node for link in links), *(each.node for each in mentions)])
    for mention in mentions:
        mention.node = spelling.rewrite(mention.node)
    for link in links:
        link.node = spelling.rewrite(link.node)
        link.conditions = tuple(map(spelling.rewrite, link.conditions))
