"""The conclusion in words: whose eigenvectors the best directions are, and which of them."""

import re

from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.slips.retyping import Repair
from fisher_lda.checker.notes.symbols.lexicon import Lexicon
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.text.prose import MATHS
from fisher_lda.checker.notes.trees import bare, is_letter, key

_ITS_BEFORE = re.compile(
    rf"eigen[^,;:]{{0,70}} of(?: the)?(?: matrix| product)?[\s{MATHS}]*$", re.IGNORECASE
)
_ITS_AFTER = re.compile(r"\W*(?:矩阵)?(?:的|最[大小]|前).{0,20}特征")
_VECTORS = re.compile(r"eigen-? ?vector|特征[向矢]量", re.IGNORECASE)
_AN_END = rf"\b(?:{{}}) (?:{MATHS} )?(?:\w+ )?eigen|最{{}}[^，；,;]{{{{0,10}}}}特征值|特征值最{{}}"
_LARGEST = re.compile(
    _AN_END.format("largest|greatest|highest|max\\w*|top|leading", "大", "大"), re.IGNORECASE
)
_SMALLEST = re.compile(_AN_END.format("smallest|lowest|min\\w*", "小", "小"), re.IGNORECASE)
# Such a sentence tells of what is left out, of the worst direction, or of a mistake.
_ASIDE = re.compile(
    r"\b(?:not|no|never|instead|rather|wrong\w*|mistake|left|discard\w*|drop\w*|ignor\w+|omit\w*"
    r"|(?<!non-)zero|null|worst|least|little|minimi[sz]\w+|noise|transform\w*|same)\b|n't"
    r"|[不错左舍丢弃差]|而非|为零|去[掉除]|忽略|最小化|极小|变换|相同",
    re.IGNORECASE,
)


def slip_in_a_conclusion(link: Link, lexicon: Lexicon) -> Finding | None:
    """`link` has a formula without a relation for its left side."""
    product = bare(link.left)
    if product.kind != "product" or not (found := _of_the_quotient(product, lexicon)):
        return None
    before, after = lexicon.prose.before(link.start), lexicon.prose.after(link.end - 1)
    sentence = f"{before} {after}"
    is_its_own = _ITS_BEFORE.search(before) or _ITS_AFTER.match(after)
    if not (is_its_own and _VECTORS.search(sentence)) or _ASIDE.search(sentence):
        return None
    above, below = found
    first, second = map(bare, product.children)
    repair = Repair(link.node, product, f"{below.tex}^{{-1}} {above.tex}")
    if first.kind != "inverse" or second.kind == "inverse":
        # Where vectors are rows, the two factors rightly change places.
        may_be_turned = lexicon.uses_rows and first.kind != second.kind
        return None if may_be_turned else Finding.of_a_slip("other matrix", {}, None, repair)
    ends = bool(_LARGEST.search(sentence)), bool(_SMALLEST.search(sentence))
    if second == above:
        return Finding("false", "smallest") if ends == (False, True) else None
    return Finding.of_a_slip("worst", {}, None, repair) if ends == (True, False) else None


def _of_the_quotient(product: Node, lexicon: Lexicon) -> list[Node]:
    """Its two factors, less any inverse, if they are the criterion's upper and lower matrix."""
    typed = map(bare, product.children)
    factors = [bare(each.children[0]) if each.kind == "inverse" else each for each in typed]
    terms = [lexicon.subject.by_name[name] for name in lexicon.subject.quotient]
    if len(factors) != len(terms) or not all(map(is_letter, factors)):
        return []
    for order in (factors, factors[::-1]):
        if all(map(lexicon.is_spelled, map(key, order), terms)):
            return order
    return []
