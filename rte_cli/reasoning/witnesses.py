"""For each word of a hypothesis's argument, the word of the text that strictly bears it out.

The comparator takes an argument as a bag of content words. A proof also needs its function words,
and each word on the same noun: "a man in a hat with a straw" is not "a man in a straw hat".
"""

from typing import NamedTuple

from rte_cli.core.alignment import Basis
from rte_cli.core.semantics import SetRelation
from rte_cli.linguistics.propositions import Argument
from rte_cli.linguistics.tokens import is_punctuation
from rte_cli.linguistics.vocabulary import kinds
from rte_cli.reasoning.arguments import is_strict
from rte_cli.reasoning.comparator import Comparator
from rte_cli.reasoning.statement import Discourse

_PEOPLE = ("male", "female", "male_noun", "female_noun", "PERSON")


class Witness(NamedTuple):
    hypothesis: int
    text: int
    equivalent: bool  # else the text's word is the narrower


def is_neutral(discourse: Discourse, token: int) -> bool:
    """As an article, an auxiliary or a comma, which the other member need not have."""
    own = discourse.document.tokens[token]
    word = discourse.lemmas[token]
    lexical = own.upos in ("VERB", "NOUN", "PROPN") and word != discourse.copula
    return is_punctuation(own) or (word in discourse.words("neutral") and not lexical)


def same_word(comparator: Comparator, have: int, want: int) -> bool:
    """For function words, of which the metric knows nothing."""
    words = {comparator.text.lemmas[have], comparator.hypothesis.lemmas[want]}
    return len(words) == 1 or words <= comparator.words["universal"]


def witnesses(
    comparator: Comparator, have: Argument, want: Argument, exempt: tuple[int, ...]
) -> tuple[list[Witness], list[int]]:
    """The witnesses, and the hypothesis tokens that have none and are not `exempt`."""
    text, hypothesis = comparator.text, comparator.hypothesis
    given, setting = have.tokens or (have.head,), text.is_setting(have.role)
    heads = {have.head, *(each for each in given if _parent(text, each) not in given)}
    heads.update(text.described_as(have.head))

    def in_place(source: int, target: int) -> bool:
        if want.head in _unit(hypothesis, target):
            return not heads.isdisjoint(_unit(text, source))
        parent, wanted = _parent(text, source), _parent(hypothesis, target)
        if _prepositions(text, source) != _prepositions(hypothesis, target):
            return False
        if want.head in _unit(hypothesis, wanted):
            return any(not heads.isdisjoint(_unit(text, each)) for each in (parent, source))
        row = comparator.phrases.row(wanted, setting)
        return parent in row or (parent >= 0 and same_word(comparator, parent, wanted))

    found, missing = [], []
    for target in want.tokens or (want.head,):
        if target != want.head and (target in exempt or is_neutral(hypothesis, target)):
            continue
        options = (_bears_out(comparator, each, target, setting) for each in given)
        placed = [each for each in options if each and in_place(each.text, target)]
        if placed:
            found.append(max(placed, key=lambda each: (each.equivalent, each.text == have.head)))
        else:
            missing.append(target)
    return found, missing


def _bears_out(comparator: Comparator, source: int, target: int, setting: bool) -> Witness | None:
    text, hypothesis = comparator.text, comparator.hypothesis
    match = comparator.phrases.row(target, setting).get(source)
    if match and match.basis is Basis.IDENTITY:
        match = comparator.phrases.guessed.get((source, target), match)
    if target not in hypothesis.counted and not _inflected_alike(comparator, source, target):
        return None
    if match and is_strict(match):
        return Witness(target, source, match.set_relation is SetRelation.EQUIVALENCE)
    counted = target in hypothesis.counted or source in text.counted
    whole = match is not None and match.basis in (Basis.NAMES, Basis.QUANTITIES)
    if same_word(comparator, source, target) and not (counted or whole):
        return Witness(target, source, True)
    word = hypothesis.lemmas[target]
    if word in comparator.words["indefinite"] and (
        word in comparator.words["anything"] or _is_person(comparator, source)
    ):
        return Witness(target, source, False)
    return None


def _inflected_alike(comparator: Comparator, source: int, target: int) -> bool:
    """Lemmas hide that "taller" is not "tall", and that one dog is not "dogs"."""
    have, want = (
        comparator.problem.text.tokens[source],
        comparator.problem.hypothesis.tokens[target],
    )
    if have.text.lower() == want.text.lower():
        return True
    if any((each in have.feats) != (each in want.feats) for each in ("Degree=Cmp", "Degree=Sup")):
        return False
    fewer = have.upos == want.upos == "NOUN" and "Number=Sing" in have.feats
    general = comparator.text.marks[source].cues or source in comparator.text.counted
    return not (fewer and "Number=Plur" in want.feats and not general)


def _is_person(comparator: Comparator, token: int) -> bool:
    text = comparator.text
    words, name = kinds(text.language, "reference.tsv"), text.names.get(token)
    if (name and name.type == "PERSON") or any(text.lemmas[token] in words[k] for k in _PEOPLE):
        return True
    match = comparator.compare_words(text.lemmas[token], min(text.words("person")), "NOUN")
    return text.lemmas[token] in text.words("indefinite") or bool(match and is_strict(match))


def _unit(discourse: Discourse, token: int) -> tuple[int, ...]:
    """The name or quantity that the token is in, or else itself."""
    whole = discourse.names.get(token) or discourse.counted.get(token)
    return whole.tokens if whole else (token,)


def _parent(discourse: Discourse, token: int) -> int:
    """What it modifies. Conjuncts modify the same word, and so do the words of a compound."""
    tokens, unit = discourse.document.tokens, _unit(discourse, token)
    while (head := tokens[token].head) >= 0 and (
        head in unit or tokens[token].deprel == "conj" or tokens[head].deprel == "compound"
    ):
        token = head
    return head


def _prepositions(discourse: Discourse, token: int) -> set[str]:
    unit = _unit(discourse, token)
    found = (t for each in unit for t in discourse.document.dependents(each, "case"))
    return {discourse.lemmas[t] for t in found if t not in unit and not is_neutral(discourse, t)}
