"""What counts as evidence of a slip: an edit that is no accident, or shapes that are sure."""

from collections import Counter

from fisher_lda.checker.latex.tree import INDEX_LETTERS, Node
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.readings.meanings import Arbitrary, Defined, Part, Usual
from fisher_lda.checker.notes.readings.reading import FORM
from fisher_lda.checker.notes.slips.changes import Change
from fisher_lda.checker.notes.slips.edits import Rank
from fisher_lda.checker.notes.slips.misprints import are_twins
from fisher_lda.checker.notes.spelling import POINT
from fisher_lda.checker.notes.symbols.definitions import definition_in, is_a_square
from fisher_lda.checker.notes.symbols.lexicon import Lexicon
from fisher_lda.checker.notes.symbols.shapes import ROWS_IN_WORDS
from fisher_lda.checker.notes.trees import (
    bare,
    has_a_raised_letter,
    is_bold,
    is_capital,
    is_letter,
    is_numeric,
    is_zero,
    key,
    keys,
    symbols,
)
from fisher_lda.checker.notes.trials.attempts import Attempt
from fisher_lda.checker.notes.trials.forms import SENSE
from fisher_lda.checker.notes.trials.search import Search

_NEARBY = 150  # characters


def unknowns(attempt: Attempt) -> set[str]:
    """The symbols that were given random values, for want of a meaning."""
    return {name for name, meaning in attempt.chosen.items() if isinstance(meaning, Arbitrary)}


def may_use_rows(search: Search) -> bool:
    """Then its transposes may rightly be the other way round."""
    link, lexicon = search.options.link, search.options.lexicon
    nearby = lexicon.source[max(0, link.start - _NEARBY) : link.end + _NEARBY]
    before = search.options.knowledge.definitions.before
    given = (bare(each.body) for name in keys(search.node) for each in before(name)[:1])
    is_a_row = any(body.kind == "tuple" and is_numeric(body) for body in given)
    return lexicon.uses_rows or is_a_row or bool(ROWS_IN_WORDS.search(nearby))


def has_sure_shapes(attempt: Attempt, knowledge: Knowledge) -> bool:
    """Whether the document shows the shape of each symbol, so that none was merely guessed."""
    return all(_is_sure(name, meaning, knowledge) for name, meaning in attempt.chosen.items())


def _is_sure(name: str, meaning: object, knowledge: Knowledge) -> bool:
    lexicon = knowledge.lexicon
    if isinstance(meaning, Part) and is_capital(name):
        return False  # Wₖ may be a matrix of its own.
    if not isinstance(meaning, Usual | Arbitrary) or name in lexicon.shapes:
        return True
    if knowledge.settled.get(name) == meaning or (name in lexicon.vectors and not is_capital(name)):
        return True
    if isinstance(meaning, Arbitrary):
        return not meaning.shape
    is_a_label = meaning.term.name == lexicon.subject.label
    return is_a_label or lexicon.is_spelled(name, meaning.term) or name == r"\lambda"


def are_all_known(search: Search) -> bool:
    """Whether each symbol is a strict term by its usual name, the point, a size or the solution."""
    lexicon = search.options.lexicon
    known = (
        name == POINT
        or name[0] == "@"
        or lexicon.axes(name)
        or any(t.strict and lexicon.is_spelled(name, t) for t in lexicon.terms(name)[:1])
        or (name in lexicon.vectors and any(t.scale_free for t in lexicon.terms(name)[:1]))
        for name in keys(search.node)
    )
    return all(known) and not may_use_rows(search)


def tells_of_a_slip(search: Search, change: Change, held: Attempt) -> bool:
    """Whether it is more than chance that the step holds after this change."""
    new = change.edit.new
    reorders = change.edit.turns or (change.edit.reshapes and change.old.kind == "product")
    is_loose = bool(held.chosen[FORM]) or change.node.text not in ("=", SENSE)
    if (reorders and may_use_rows(search)) or _sets_a_definition_aside(held):
        return False
    if change.edit.turns and _is_a_doubtful_turn(change, held, search):
        return False
    if "sphered" in held.circumstance.provisos and is_capital(change.old.text):
        return False  # Where every spread is the identity, any one will do for another.
    is_special = held.circumstance.provisos or (change.edit.turns and search.failures)
    if is_special and _rests_on_a_chosen_matrix(search, held):
        return False
    if change.rank > Rank.USUAL and _is_guesswork(search, change, held):
        return False
    if _may_be_idempotent(change, search) or _may_be_orthogonal(change, held):
        return False
    if _only_respells_a_size(change):
        return False
    is_renamed = new.kind == change.old.kind == "symbol" and new.text != change.old.text
    if _makes_another_symbol(change, search) or (is_renamed and has_a_raised_letter(search.node)):
        return False
    if new.kind == "series" and new.children[0] is change.old and is_loose:
        return False  # A sum of multiples is a multiple.
    if new.kind in ("inverse", "power") and _may_vanish_or_differ(change, held, search):
        return False
    left, right = (keys(side) for side in change.node.children)
    idle = unknowns(held) & (left ^ right) - keys(*held.circumstance.equations)
    if (is_loose or held.circumstance.equations) and any(name[-1] in "#^" for name in idle):
        return False
    return not (_loses_an_unknown(search, change) or _brings_in_an_unknown(change, held))


def _rests_on_a_chosen_matrix(search: Search, held: Attempt) -> bool:
    """The "some A" of a definition may have been chosen in words so that the step holds."""
    hidden = unknowns(held).union(*map(unknowns, search.failures[:1])) - keys(search.node)
    return any(map(is_capital, hidden))


def _may_be_idempotent(change: Change, search: Search) -> bool:
    """(I − H)² is I − H for the projection that an undefined H mostly is."""
    bases = (bare(each.children[0]) for each in (change.old, change.edit.new) if is_a_square(each))
    is_a_residual = any(base.kind == "add" and base.children[0].text == "I" for base in bases)
    return is_a_residual and any(map(is_capital, unknowns(search.first)))


def _may_be_orthogonal(change: Change, held: Attempt) -> bool:
    """Qᵀ is Q⁻¹ for the Q of most decompositions."""
    is_inverted = (change.old.kind, change.edit.new.kind) == ("transpose", "inverse")
    matrix = change.old.children[0] if is_inverted else change.old
    return is_inverted and matrix.text in ("Q", "U", "V", "P") and key(matrix) in unknowns(held)


def _only_respells_a_size(change: Change) -> bool:
    """Where a step has only N, that may count whatever n does elsewhere."""
    old, new = change.old, change.edit.new
    is_a_size = is_letter(old) and is_letter(new) and {old.text, new.text} == {"n", "N"}
    return is_a_size and key(new) not in keys(change.link) and key(old) not in keys(change.node)


def _is_a_doubtful_turn(change: Change, held: Attempt, search: Search) -> bool:
    """A member of a family that nothing shows to be a vector may be an entry."""
    lexicon, old = search.options.lexicon, change.old
    name = key(old) if old.kind == "symbol" and old.indices and not is_capital(old.text) else ""
    meaning = held.chosen.get(name)
    is_known = isinstance(meaning, Usual) and lexicon.is_spelled(name, meaning.term)
    is_shown = is_known or isinstance(meaning, Defined) or name in lexicon.vectors | lexicon.columns
    may_be_an_entry = bool(name) and not is_shown
    return (
        may_be_an_entry or has_a_doubtful_prime(search) or _may_lie_either_way(change, held, search)
    )


def _makes_another_symbol(change: Change, search: Search) -> bool:
    """A subscript more or less, on what the author defines or on its other name."""
    old, new, sides = change.old, change.edit.new, search.node.children
    if not old.kind == new.kind == "symbol" or len(new.indices) == len(old.indices):
        return False
    is_own = isinstance(search.first.chosen.get(key(old)), Defined)
    if is_own and key(new) not in search.options.lexicon.counts:
        return True  # It would only escape from the author's definition to a usual one.
    is_an_alias = all(side.kind == "symbol" for side in sides)
    return is_an_alias or (old is sides[0] and search.options.link.cue.introduces)


def may_be_its_twin(node: Node, lexicon: Lexicon) -> bool:
    """A plain mₖ may be the projection of a bold one."""
    name = key(node)
    is_plain = name in lexicon.bold and bool(node.tokens) and not is_bold(node)
    is_plain |= name in lexicon.self_projected
    return is_plain and any(term.projected for term in lexicon.terms(name))


def _may_lie_either_way(change: Change, held: Attempt, search: Search) -> bool:
    """Until a step has shown it, the directions may be the rows of W as well as its columns."""
    old = change.old.children[0] if change.old.kind == "transpose" else change.old
    name = key(old) if is_letter(old) and is_capital(old.text) else ""
    meaning, lexicon = held.chosen.get(name), search.options.lexicon
    is_shown = name in search.options.knowledge.settled or name in lexicon.shapes
    is_lone = list(symbols(search.node)).count(old) == 1
    return isinstance(meaning, Usual) and meaning.term.variable and is_lone and not is_shown


def _is_guesswork(search: Search, change: Change, held: Attempt) -> bool:
    """A bolder edit may only make up for a meaning, or a scaling, that was wrongly guessed."""
    knowledge, lexicon = search.options.knowledge, search.options.lexicon
    usual = {name: m.term for name, m in held.chosen.items() if isinstance(m, Usual)}
    guessed = {
        name
        for name, term in usual.items()
        if not (lexicon.is_spelled(name, term) or term.variable)
        if name not in knowledge.settled and name not in lexicon.declared
    }
    left, right = (
        {
            name
            for name in keys(side) - INDEX_LETTERS
            if not lexicon.axes(name.rstrip("#")) or name in guessed
        }
        for side in search.node.children
    )
    if any(side and side <= guessed - other for side, other in ((left, right), (right, left))):
        is_long = len(list(symbols(search.node.children[1]))) > 2 or not right <= guessed
        return not (is_long and definition_in(search.options.link, *search.node.children))
    old, new = (Counter(map(key, symbols(each))) for each in (change.old, change.edit.new))
    differing = (old - new) + (new - old)
    rescales = bool(differing) and all(lexicon.axes(name.rstrip("#")) for name in differing)
    rescales &= "product" in (change.old.kind, change.edit.new.kind)
    return rescales and any(len(usual[name].variants) > 1 for name in usual.keys() & (left | right))


def has_a_doubtful_prime(search: Search) -> bool:
    """An author with another sign for a transpose may mean a second point by x'."""
    is_primed = any(token.text == "'" for side in search.node.children for token in side.tokens)
    return is_primed and any(sign in search.options.lexicon.source for sign in ("^T", r"\top"))


def _may_vanish_or_differ(change: Change, held: Attempt, search: Search) -> bool:
    """A power of a factor keeps a product zero, and may put right a meaning wrongly guessed."""
    left, right = change.link.children
    if is_zero(right) and bare(left).kind == "product" and change.old in bare(left).children:
        return True
    name = key(change.old) if change.old.kind == "symbol" else ""
    meaning, knowledge = held.chosen.get(name), search.options.knowledge
    is_guessed = isinstance(meaning, Usual) and not knowledge.lexicon.is_spelled(name, meaning.term)
    count = list(symbols(change.link)).count(change.old)
    is_open = not (isinstance(meaning, Defined) or is_capital(name))
    if is_open and count == len(change.places) > 1:
        return True  # σ² for every σ only says that it is a variance.
    is_alone = count == 1
    is_unsure = change.edit.new.kind == "inverse" or name not in knowledge.settled
    return is_guessed and is_alone and is_unsure and name[-1] in "#^"


def _loses_an_unknown(search: Search, change: Change) -> bool:
    """A symbol that the author uses elsewhere may be explained in words, and be just right."""
    old, new, counts = change.old, change.edit.new, search.options.lexicon.counts
    later = search.options.link.later
    is_spelled_out = later and new in symbols(later.right)  # as in … = aᵀSₓa = aᵀS_W a
    are_like = old.kind == new.kind == "symbol" and are_twins(old, new)
    if are_like and _has_a_meaning(new, search) and not is_spelled_out:
        return False
    chosen = search.first.chosen
    gone = keys(search.node) - keys(change.node)
    lost = (name for name in gone if not isinstance(chosen.get(name), Usual | Defined))
    own = Counter(map(key, symbols(search.node)))
    return any(counts[name] > own[name] for name in lost)


def _has_a_meaning(node: Node, search: Search) -> bool:
    lexicon, name = search.options.lexicon, key(node)
    defined = search.options.knowledge.definitions.before(name)
    return bool(lexicon.terms(name) or lexicon.axes(name) or defined)


def _brings_in_an_unknown(change: Change, held: Attempt) -> bool:
    """With one more thing to choose, much can be made to hold. A vector may have lost its λ."""
    meanings = [held.chosen.get(name) for name in keys(change.node) - keys(change.link)]
    is_a_factor = change.edit.new.kind == "product" and any(side.ndim for side in held.sides)
    variable = any(isinstance(m, Usual) and m.term.variable for m in meanings)
    solved = held.circumstance.equations and any(isinstance(m, Arbitrary) for m in meanings)
    return bool(variable or solved) and not is_a_factor


def _sets_a_definition_aside(held: Attempt) -> bool:
    """For an older one, or for a projected namesake."""
    for slot, at in held.reading.picks.items():
        *passed, taken = held.reading.options.choice(slot).options[: at + 1]
        is_other = isinstance(taken, Defined) or (isinstance(taken, Usual) and taken.term.projected)
        if is_other and any(isinstance(each, Defined) for each in passed):
            return True
    return False
