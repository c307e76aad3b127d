"""What writers of notes mean by signs that say something else. Only a loose dialect uses this."""

import re
from collections.abc import Iterator
from itertools import pairwise

from fisher_lda.checker.latex.brackets import pairs
from fisher_lda.checker.latex.lexer import Token, lex
from fisher_lda.checker.latex.vocabulary import DOTS, OPERATORS, RELATIONS

# What careless typists leave without its backslash.
_BARE_WORDS = re.compile(
    "(?i:argmax|argmin)|arg|[tT]race|[rR]ank|diag|inv|sign|sgn|max|min|exp|log|det|cos|sin|[tT]r|ln|[vV]ar"
    "|[cC]ov|[cC]onst(?:ant)?|Cst|[sS]pan|Pr|[RTEWB]SS|SS[ABEGRTW]|MSE|N?LL|LDA|MLE|opt|[a-zA-Z][a-z]{4,}"
    "|[mM]ean|[cC]ost|[lL]oss"
)
_AFTER_A_FACTOR = re.compile("[NnmK](?:[tT]race|[tT]r|log|ln)")
_BEFORE_A_LETTER = re.compile("(log|ln)[fLNpP]")
_AFTER_A_SCRIPT = re.compile(".(?:[cC]ov|[vV]ar|exp|log|ln|tr)")
_PLAIN_WORDS = re.compile(
    "(?:[wW]h(?:ere|en)|and|for|[iI]ff?|otherwise|else|then|with|[lL]et|since)"
)
_NUMBERED = {*"muNnSsxXwCc", r"\mu", r"\Sigma", r"\sigma", r"\lambda", r"\omega"}
_ARROWS = (r"\longrightarrow", r"\rightarrow", r"\to", "→", "⟶")
_UNDER_A_SUM = re.compile(r"\\sum _ \{ (?:[^{}]|\{[^{}]*\})+$")
_PRIMED_COUNTER = re.compile(r"\\sum _ \{ ([cgijkly]) '")
_BARS = {r"\mid": "|", r"\parallel": r"\|"}
_LONGEST_BARRED = 9  # lexemes
_EITHER_WAY = {r"\gtrless": ">", "≷": ">", r"\lessgtr": "<", "≶": "<"}
_BEFORE_AN_OPERAND = {*RELATIONS, *OPERATORS, *"{([&/,", "", "\\\\"} - {"*"}


def as_intended(lexemes: list[Token], run_together: frozenset[str]) -> list[Token]:
    lexemes = list(_with_plain_counters(lexemes))
    lexemes = list(_with_lowered_digits(_with_bars(_with_likely_signs(lexemes))))
    words = list(_with_bare_functions(lexemes, run_together))
    return list(_with_commas_round_dots(_with_indicators(list(_without_brace_on_extremum(words)))))


def _with_plain_counters(lexemes: list[Token]) -> Iterator[Token]:
    """A sum over k' only needs a second letter for a class, and is given one that is free."""
    texts = [*(token.text for token in lexemes), ""]
    counter = _PRIMED_COUNTER.search(" ".join(texts))
    free = next((letter for letter in "lji" if letter not in texts), "")
    primed = [counter[1], "'"] if counter and free else None
    for at, token in enumerate(lexemes):
        if texts[at : at + 2] == primed:
            yield token._replace(text=free, end=lexemes[at + 1].end)
        elif [texts[at - 1], token.text] != primed:
            yield token


def _with_lowered_digits(lexemes: list[Token]) -> Iterator[Token]:
    """No one writes a factor after its letter, so S1 and μ2 have subscripts."""
    texts = ["", "", "", *(token.text for token in lexemes), ""]
    for at, token in enumerate(lexemes):
        if token.text in ("0", "1", "2", "3") and not token.spaced and texts[at + 2] in _NUMBERED:
            is_a_divisor = texts[at] == r"\frac" and texts[at + 1] != "{"
            is_taken = texts[at + 1] in ("^", "_", r"\frac") or is_a_divisor
            if not (
                is_taken
                or texts[at + 4].isdecimal()
                or texts[at + 4] == "."
                or texts[at : at + 2] == ["_", "{"]
            ):
                yield token._replace(text="_", end=token.start)
        yield token


def _with_indicators(lexemes: list[Token]) -> list[Token]:
    """A plain 1 before a condition in brackets, as in 1\\{y = 0\\}, is an indicator."""
    result = list(lexemes)
    for opener, closer in pairs(lexemes).items():
        one = opener - 1 - (opener > 1 and lexemes[opener - 1].text == "_")
        if (
            one < 0
            or lexemes[one].text != "1"
            or (lexemes[opener].text == "{") == (one == opener - 1)
        ):
            continue
        is_script = one > 0 and lexemes[one - 1].text in ("_", "^")
        inside = {token.text for token in lexemes[opener:closer]}
        if inside & RELATIONS and not is_script and not inside & {r"\sum", r"\prod"}:
            result[one] = lexemes[one]._replace(kind="name", text=r"\mathbb{1}")
    return result


def _with_commas_round_dots(lexemes: list[Token]) -> Iterator[Token]:
    """In a list such as (a, b, ... z) one of the two is often left out."""
    texts = ["", *(token.text for token in lexemes), ""]
    for before, token, after in zip(texts, lexemes, texts[2:], strict=False):
        lopsided = token.text == DOTS and (before == ",") != (after == ",")
        if lopsided and after == "," and before not in _BEFORE_AN_OPERAND:
            yield token._replace(text=",", end=token.start)
        yield token
        if lopsided and before == "," and after not in ("", ")", "]", r"\}", "}", "\\\\"):
            yield token._replace(text=",", start=token.end)


def _with_bars(lexemes: list[Token]) -> list[Token]:
    """A \\mid or a \\parallel opens a pair of bars with nothing on its left, or a power after."""
    result: list[Token] = []
    opened: set[str] = set()
    for at, token in enumerate(lexemes):
        before = result[-1].text if result else ""
        ahead = [each.text for each in lexemes[at + 1 : at + _LONGEST_BARRED]]
        is_scripted = any(a == token.text and b in "^_" for a, b in pairwise(ahead))
        opens = is_scripted or before in _BEFORE_AN_OPERAND
        is_bar = token.text in _BARS and (token.text in opened or opens)
        opened ^= {token.text} if is_bar else set()
        result.append(token._replace(text=_BARS[token.text]) if is_bar else token)
    return result


def _without_brace_on_extremum(lexemes: list[Token]) -> Iterator[Token]:
    """\\underbrace{arg max}_w only serves to put the w underneath."""
    for at, token in enumerate(lexemes):
        ahead = lexemes[at + 1 : at + 5] if token.text == r"\underbrace" else ()
        if not re.match(r"\{(?:\S*arg\}?)?\\m(?:ax|in)\}", "".join(each.text for each in ahead)):
            yield token


def _with_likely_signs(lexemes: list[Token]) -> list[Token]:
    """An arrow stands for "implies", and an epsilon before a set's name for "in"."""
    result = list(lexemes)
    for at, token in enumerate(lexemes):
        before = [each.text for each in lexemes[max(0, at - 8) : at]]
        after = lexemes[at + 1].text if at + 1 < len(lexemes) else ""
        if token.text in _ARROWS and "_" not in before[-3:-1]:
            result[at] = token._replace(text=r"\implies")
        elif token.text in _EITHER_WAY:
            result[at] = token._replace(text=_EITHER_WAY[token.text])
        elif token.text in (r"\epsilon", r"\varepsilon") and after not in ("}", "_", "^"):
            member = _UNDER_A_SUM.search(" ".join(before)) or after.startswith(r"\mathbb")
            result[at] = token._replace(kind="sign", text=r"\in") if member else token
    return result


def _with_bare_functions(lexemes: list[Token], run_together: frozenset[str]) -> Iterator[Token]:
    """`tr(A)` and `log p` are functions, where the word is all that was typed in one go."""
    at = 0
    while at < len(lexemes):
        end = at
        while end < len(lexemes) and re.fullmatch("[a-zA-Z]", lexemes[end].text):
            if end > at and lexemes[end].spaced:
                break
            end += 1
        word = "".join(token.text for token in lexemes[at:end])
        if _AFTER_A_FACTOR.fullmatch(word):  # the N of NTrace(A)
            end, word = at + 1, word[0]
        if before_a_letter := _BEFORE_A_LETTER.fullmatch(word):  # the log of logN(x)
            end, word = end - 1, before_a_letter[1]
        in_script = at > 0 and lexemes[at - 1].text in ("^", "_")
        if in_script and _AFTER_A_SCRIPT.fullmatch(word):  # the T of w^Tcov(x)
            end, word = at + 1, word[0]
        if (
            _PLAIN_WORDS.fullmatch(word)
            and not in_script
            and (at < 2 or lexemes[at - 2].text != "_")
        ):
            yield Token("words", rf"\text{{{word}}}", lexemes[at].start, lexemes[end - 1].end, True)
        elif word in run_together and len(word) == 2:
            letter, label = lexemes[at:end]
            yield from (letter, label._replace(kind="sign", text="_", end=label.start), label)
        elif (word in run_together or _BARE_WORDS.fullmatch(word)) and not in_script:
            tex = rf"\operatorname{{{word}}}"
            function = next(lex(tex, 0, len(tex), loose=True))
            yield function._replace(start=lexemes[at].start, end=lexemes[end - 1].end)
        else:
            end = max(end, at + 1)
            yield from lexemes[at:end]
        at = end
