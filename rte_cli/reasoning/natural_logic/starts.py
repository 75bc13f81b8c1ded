"""The clauses from which a sequence of edits may start, and those at which it may end.

"Ann thanked the man who left" asserts "the man left", and "Bo knows that Ann left" asserts "Ann
left".
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

from rte_cli.semantics.assertion import assumptions, is_to_come
from rte_cli.semantics.monotonicity import mark
from rte_cli.semantics.structure import (
    Argument,
    Clause,
    Junction,
    Kind,
    Sort,
    Tense,
)
from rte_cli.semantics.word_trees import tree
from rte_cli.semantics.words import Above, Role, Word


class MarkedTree:
    """A marked tree. `assumed` are the operators that only usually leave it asserted."""

    def __init__(self, root: Word, assumed: Above = ()) -> None:
        self.root, self.assumed = root, assumed
        self.words = sorted(root.below(), key=position)
        self.content = [word for word in self.words if word.tag]
        self.keys = {word.key for word in self.content}


def position(word: Word) -> float:
    """Gives a word's place in its sentence.

    A word that is not written stands before the phrase that it belongs to.
    """
    if word.tokens:
        return place(word, word.tokens[0])
    phrase = word.parent if word.parent and word.role is Role.DETERMINER else word
    first = min((i for each in phrase.below() for i in each.tokens), default=word.head)
    return place(word, first) - 0.5


def place(word: Word, token: int) -> int:
    """Gives a number by which the word's token is sorted into its sentence."""
    return token - word.early * len(word.document.tokens)


def asserted(sentence: MarkedTree, things: bool) -> Iterator[MarkedTree]:
    """Gives the sentence and the clauses that it asserts; with `things`, also "there is a dog"."""
    yield sentence
    for word in sentence.words:
        if word.clause and word.clause.repeats:
            if (assumed := assumptions(word.outer)) is not None:
                yield MarkedTree(mark(_in_full(word, word.clause)), assumed)
            continue
        is_clause = word.clause or any(each.clausal for each in word.children)
        is_thing = things and word.tag == "NOUN" and word.nominal and not word.clause
        if not word.parent or not (is_clause or is_thing) or is_to_come(word):
            continue
        assumed = assumptions(word.outer if is_clause else word.above)
        top = _alone(word) if is_clause else _tensed(_bare(word), sentence.root.tense)
        if top and assumed is not None:
            yield MarkedTree(mark(top), assumed)


def _in_full(word: Word, clause: Clause) -> Word:
    """Gives the tree of "Bo left" for the second clause of "Ann left, and so did Bo"."""
    top = tree(word.document, word.lexicon, replace(clause.in_full(), tokens=(), conjuncts=[]))
    for part in (each for each in top.children if each.is_subject or each.role is Role.NEGATION):
        for each in part.below():
            each.early = True
    return top


def conjuncts(sentence: MarkedTree) -> list[MarkedTree]:
    """Gives the clauses that "and" joins, which may follow from different parts of the text."""
    root = sentence.root
    if root.junction is not Junction.AND or root.nominal:
        return []
    if not all(each.is_subject and each.is_definite for each in root.children if each.clausal):
        return []
    tops = [_alone(each) for each in root.children if not each.clausal]
    return [MarkedTree(mark(each)) for each in tops if each] if all(tops) else []


def without_there(sentence: MarkedTree) -> MarkedTree:
    """Reads "There is no man singing" as "No man is singing". Any other sentence stays as it is."""
    root = sentence.root
    if not root.junction or root.nominal:
        top = _without_there(root)
        return MarkedTree(mark(top), sentence.assumed) if top else sentence
    changed = [(each, _without_there(each)) for each in root.children]
    if not any(new for _, new in changed):
        return sentence
    top = _copy(root, root.children)
    for old, new in changed:
        top.adopt(new or _copy(old), old.role, old.clausal)
    return MarkedTree(mark(top), sentence.assumed)


def _without_there(noun: Word) -> Word | None:
    if not noun.clause or noun.clause.kind is not Kind.EXISTENCE or noun.clause.complement:
        return None
    last = [e for e in noun.children if e.role is Role.MODIFIER and not e.graded and not e.link]
    places = [
        each for each in noun.children if each.link and each.is_a("preposition") == "circumstance"
    ]
    said = next(iter(last[-1:] + places), None)
    if not said or not (said.link or any(each.gap for each in (said, *said.children))):
        return None
    top = _tensed(_copy(said), noun.tense)
    role = next((Role(e.gap.role) for e in (said, *said.children) if e.gap), Role.SUBJECT)
    top.adopt(_bare(noun, said), role, True).is_subject = True
    top.clause = top.clause if top.junction else top.clause or replace(noun.clause, kind=Kind.PLACE)
    top.gap, top.helpers = None, top.helpers or (noun.clause.head,) * bool(noun.clause.word)
    for each in noun.children:
        if each.clausal and each is not said:
            top.adopt(_copy(each), each.role, True)
    return top


def with_compounds(sentence: MarkedTree, known: Collection[str]) -> MarkedTree:
    """Makes one word of a noun and its modifier, where the lexicon knows them: "pine tree"."""
    if not any(key in known for key, _ in map(compound, sentence.words)):
        return sentence
    root = _copy(sentence.root)
    for word in list(root.below()):
        key, modifier = compound(word)
        if modifier and key in known:
            word.children.remove(modifier)
            word.key, word.tokens = key, (*modifier.tokens, *word.tokens)
    return MarkedTree(mark(root), sentence.assumed)


def compound(noun: Word) -> tuple[str, Word | None]:
    """Gives a noun with the modifier just before it, as in "hot dog", and that modifier."""
    for each in noun.children if noun.tag == "NOUN" else ():
        if each.graded and each.tokens == (noun.head - 1,) and not each.children:
            return f"{each.key} {noun.key}", each
    return "", None


def _tensed(word: Word, tense: Tense) -> Word:
    """Gives a tense to a phrase that has none of its own."""
    for each in (word, *(word.children if word.junction and not word.nominal else ())):
        if each.tense is Tense.NONE and not each.clausal:
            each.tense = tense
    return word


def _copy(word: Word, without: Collection[Word] = ()) -> Word:
    """Gives an unmarked tree of its own, with some dependents of its highest word left out."""
    top = replace(word, parent=None, role=Role.ROOT, clausal=False, children=[], operators={})
    for child in word.children:
        if child not in without:
            top.adopt(_copy(child), child.role, child.clausal)
    return top


def _bare(noun: Word, part: Word | None = None) -> Word:
    """Gives a noun phrase without the clause whose predicate it is, and without one modifier."""
    top = _copy(noun, [each for each in noun.children if each.clausal or each is part])
    top.clause, top.gap, top.tense, top.helpers, top.silent = None, None, Tense.NONE, (), ()
    top.is_subject = False
    return top


def _alone(word: Word) -> Word | None:
    """Gives a clause with its antecedent in the place of its gap; None if it cannot stand alone."""
    written = [e for e in word.children if e.nominal and e.nominal.sort is Sort.GAP and e.clausal]
    gaps = [*filter(None, [word.gap]), *(Argument(e.role, e.nominal) for e in written if e.nominal)]
    top = _copy(word, written)
    if not gaps:
        whole = not (word.clause and word.clause.anchor) and any(e.is_subject for e in top.children)
        return top if whole or (word.clause and word.clause.kind is Kind.EXISTENCE) else None
    noun, path = gaps[0].filler, [word]
    while noun.antecedent:
        noun = noun.antecedent
    while path[-1].parent:
        path.append(path[-1].parent)
    holder = next((each for each in path[-1].below() if each.nominal is noun), None)
    if not holder or len(gaps) > 1 or noun.only is not None:
        return None
    part = next((each for each in path if each.parent is holder), None)
    top.adopt(_bare(holder, part), Role(gaps[0].role), True).is_subject = bool(word.gap)
    top.gap, top.silent = None, ()
    if word.role is Role.CONJUNCT:  # the "is" of "is singing and dancing"
        top.helpers = top.helpers or word.host.children[0].helpers
    return top
