"""Axioms for the pair's own words and names, from the group's metric: ∀x (poodle(x) → dog(x)).

A match that is weak or tentative, such as one by a rare sense, is only an assumption.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from msgspec.structs import replace as changed

from rte_cli.core.alignment import Basis, Match, Problem
from rte_cli.core.document import Constituent
from rte_cli.core.language import table
from rte_cli.core.semantics import SetRelation
from rte_cli.metrics.base import Edges, Metric
from rte_cli.reasoning.logic.context import NOW, Common, Member, Symbol, Use
from rte_cli.reasoning.logic.descriptions import related
from rte_cli.reasoning.logic.events import INTRANSITIVE, MARKS, role
from rte_cli.reasoning.logic.formula import (
    Term,
    all_of,
    any_of,
    apply,
    atom,
    exists,
    forall,
    implies,
    negation,
    thing,
    variable,
)
from rte_cli.reasoning.logic.referents import name
from rte_cli.reasoning.logic.translation import Forms
from rte_cli.semantics.structure import Nominal, Tense

CERTAIN = 0.7  # the least score of a match that is no assumption
MOST_WORDS = 40  # of a text whose words are compared with each other too
_X, _Y, _E, _F, _K, _S = map(variable, "xyefks")
_NAME = "PROPN"


def add_axioms(forms: Forms, problem: Problem, edges: Edges, metric: Metric) -> None:
    text, hypothesis, common = forms.text, forms.hypothesis, forms.common
    pairs = [(text, hypothesis), (hypothesis, text)]
    pairs += [(text, text)] * (len(forms.sentences) > 1 and len(text.words) <= MOST_WORDS)
    verbs = [each for each in hypothesis.words if each.tag == "VERB"]
    kinds: set[tuple[str, str]] = set()
    for first, second in pairs:
        for word, other, match in _matches(_words(first), _words(second), problem, metric):
            if word.tag == _NAME:
                _of_name(common, word, other, match)
            elif other.tag == _NAME or other in (word, *word.parts) or word in other.parts:
                continue
            elif word.lemma == other.lemma and (word.tag, other.tag) != ("NOUN", "VERB"):
                _same_word(common, word, other)
            elif (word.tag, other.tag) == ("NOUN", "VERB"):
                _nominalisation(first, word, other, match)
            elif _class(word) == _class(other) and (first is not second or match.score > 0):
                both = match.score < 0 and (other in first.words or word in second.words)
                _between(
                    common, word, other, changed(match, tentative=True) if both else match, verbs
                )
                kinds |= {(word.lemma, other.lemma)} if match.set_relation.entails else set()
    nouns = {Symbol(w.lemma, "VERB"): at for w, at in text.words.items() if w in text.nominalised}
    for word, other, match in _matches(nouns, dict.fromkeys(verbs, 0), problem, metric):
        if match.set_relation.entails:
            _nominalisation(text, word._replace(tag="NOUN"), other, match)
    _one_scene(forms, kinds)
    _nationalities(forms, problem, metric)
    _names(forms, problem, edges)


def _words(member: Member) -> dict[Symbol, int]:
    return member.words | {Symbol(words, _NAME): each.head for words, each in member.names.items()}


def _class(word: Symbol) -> str:
    return word.tag if word.tag in ("NOUN", "VERB") else "property"


def _matches(
    words: Mapping[Symbol, int], others: Mapping[Symbol, int], problem: Problem, metric: Metric
) -> Iterator[tuple[Symbol, Symbol, Match]]:
    def constituents(some: list[Symbol]) -> list[Constituent]:
        tags = (each.tag.replace("MODIFIER", "NOUN") for each in some)
        return [
            Constituent("words", (), (), 0, t, w.lemma) for w, t in zip(some, tags, strict=True)
        ]

    first, second = list(words), list(others)
    if first and second:
        posed = replace(problem, sources=constituents(first), targets=constituents(second))
        for (i, j), match in sorted(metric.edges(posed).items()):
            yield first[i], second[j], match


def _add(common: Common, wording: str, formula: Term, is_certain: bool) -> None:
    if is_certain:
        common.state(wording, formula)
    else:
        common.assume(wording, formula)


def _between(
    common: Common, word: Symbol, other: Symbol, match: Match, verbs: list[Symbol]
) -> None:
    first, second = (each.of(_X, _S, _K) for each in (word, other))
    variables = [_X, _S, *[_K] * (word.relative or other.relative)]
    plain = not match.tentative and abs(match.score) >= CERTAIN and word.tag == other.tag
    if match.set_relation.entails and match.basis is not Basis.EVENTS:
        certain = plain and word.tag != "MODIFIER"
        _add(common, match.reason, forall(variables, implies(first, second)), certain)
    elif not match.set_relation.excludes:
        return
    elif word.tag == "VERB":
        same = all_of(role("object", _E, _Y), role("object", _F, _Y))
        alike = any_of(same, all_of(atom(INTRANSITIVE, _E), atom(INTRANSITIVE, _F)))
        common.assume(match.reason, _never(word.of(_E, _S), other.of(_F, _S), alike))
    elif word.tag == "ADV":
        manners = all_of(word.of(_E, NOW), other.of(_F, NOW))
        twice = (_never(verb.of(_E, _S), verb.of(_F, _S), manners) for verb in verbs)
        common.assume(f"{match.reason}, and it is done just once", all_of(*twice))
    else:
        apart = forall(variables, negation(all_of(first, second)))
        _add(common, match.reason, apart, plain and word.tag == "ADJ")


def _same_word(common: Common, word: Symbol, other: Symbol) -> None:
    """Relates one word's uses as a noun and as a modifier.

    A tree trunk is the trunk of a tree, and who is Italian is an Italian.
    """
    if word.tag != "NOUN" or other.relative or word.parts or other.tag not in ("MODIFIER", "ADJ"):
        return
    links = (related(each, _X, _Y, _S) for each in common.lexicon.words("compounding"))
    of = all_of(related(common.lexicon.word("partitive"), _X, _Y, _S), word.of(_Y, _S))
    both_ways = all_of(
        forall([_X, _Y, _S], implies(all_of(any_of(*links), word.of(_Y, _S)), other.of(_X, _S))),
        forall([_X, _S], implies(other.of(_X, _S), exists([_Y], of))),
    )
    if other.tag == "MODIFIER":
        common.assume(f"“{word.lemma} X” is “X of {word.lemma}”", both_ways)
    else:
        same = forall([_X, _S], apply("=", word.of(_X, _S), other.of(_X, _S)))
        common.assume(f"“{word.lemma}” means the same as a noun and as an adjective", same)


def _never(*facts: Term) -> Term:
    """Says that no two events with one subject are so."""
    shared = all_of(role("subject", _E, _X), role("subject", _F, _X))
    return forall([_E, _F, _X, _Y, _S], negation(all_of(*facts, shared)))


def _nominalisation(member: Member, noun: Symbol, verb: Symbol, match: Match) -> None:
    """Assumes that a noun names an event of its verb.

    "The purchase of the firm by Ann" is an event of buying, with an object and a subject.
    """
    if not (roles := member.nominalised.get(noun)) or match.score < 0:
        return
    times = NOW, thing(f"situation:{Tense.PAST}", NOW)
    filled = (implies(related(p, _E, _Y, NOW), role(r, _E, _Y)) for p, r in roles.items())
    marks = [*MARKS, *[INTRANSITIVE] * ("object" not in roles.values())]
    event = all_of(*(verb.of(_E, each) for each in times), *filled, *(atom(m, _E) for m in marks))
    wording = f"the “{noun.lemma}” is a real case of “to {verb.lemma}”"
    member.common.assume(wording, forall([_E, _Y], implies(noun.of(_E, NOW), event)))


def _one_scene(forms: Forms, kinds: set[tuple[str, str]]) -> None:
    """Assumes, for a refutation, that like phrases in both sentences mean the same thing.

    "A man is singing" contradicts "the man is not singing" only if they are one man.
    """

    def alike(first: Nominal, second: Nominal) -> bool:
        words = first.word, second.word
        same = words[0] == words[1] or words in kinds or words[::-1] in kinds
        return same and first.plural == second.plural

    ours, theirs = forms.text.scene, forms.hypothesis.scene
    for constant, nominal in theirs.items():
        if not (nominal.is_definite or forms.common.denies):
            continue  # "a black dog" may well be a new one
        found = [each for each in ours if alike(ours[each], nominal)]
        rivals = [each for each in theirs.values() if found and alike(ours[found[0]], each)]
        if len(found) == len(rivals) == 1 and constant not in ours and found[0] not in theirs:
            wording = f"both sentences mean the same “{forms.hypothesis.quote([nominal.head])}”"
            forms.common.assume(wording, apply("=", constant, found[0]), Use.REFUTATION)


def _of_name(common: Common, word: Symbol, other: Symbol, match: Match) -> None:
    """Assumes what is known of a name: Paris is a city, and what is in Paris is in France."""
    if match.score < 0 or word == other:
        return
    if other.tag == "NOUN" and (
        match.set_relation is SetRelation.FORWARD or word.lemma == other.lemma
    ):
        wording = f"“{word.lemma}” is no name" if word.lemma == other.lemma else match.reason
        common.assume(wording, forall([_S], other.of(name(word.lemma), _S)))
    elif other.tag == _NAME and match.set_relation is SetRelation.INDEPENDENCE:
        part, whole = name(word.lemma), name(other.lemma)
        carried = (
            implies(related(each, _X, part, _S), related(each, _X, whole, _S))
            for each in common.lexicon.words("origin")
        )
        common.assume(match.reason, forall([_X, _S], all_of(*carried)))


def _nationalities(forms: Forms, problem: Problem, metric: Metric) -> None:
    """Assumes a nationality from a place: what is in Houston or "Houston-based" is American."""
    common, places = forms.common, {}
    for words in forms.text.names:
        links = (related(each, _X, name(words), _S) for each in common.lexicon.words("origin"))
        places[Symbol(words, _NAME)] = any_of(*links)
    for word in forms.text.words:
        town, _, ending = word.lemma.rpartition("-")
        if town and common.lexicon.signature("placing", ending):
            places[Symbol(town, _NAME)] = word.of(_X, _S)
    for word in (each for each in forms.hypothesis.words if places and each.tag == "ADJ"):
        rows = (row for row in table(metric.language, "aliases.tsv") if word.lemma in row[1:])
        country = {Symbol(each, _NAME): 0 for row in rows for each in row}
        for place, _, match in _matches(dict.fromkeys(places, 0), country, problem, metric):
            if match.score > 0:
                holds = forall([_X, _S], implies(places[place], word.of(_X, _S, _K)))
                common.assume(f"what belongs to “{place.lemma}” is “{word.lemma}”", holds)


def _names(forms: Forms, problem: Problem, edges: Edges) -> None:
    """States which names are the same, which differ, and what kind of thing each stands for."""
    common, linked = forms.common, set()
    ours, theirs = ({n.head: w for w, n in m.names.items()} for m in (forms.text, forms.hypothesis))
    for (i, j), match in sorted(edges.items()):
        first = next((ours[t] for t in problem.sources[i].tokens if t in ours), "")
        second = next((theirs[t] for t in problem.targets[j].tokens if t in theirs), "")
        if match.basis is not Basis.NAMES or not first or not second or first == second:
            continue
        if match.set_relation in (SetRelation.EQUIVALENCE, SetRelation.REVERSE):
            linked.add(frozenset((first, second)))
            longer = {*first.split()} < {*second.split()}  # not every Ford is a Ford Focus
            certain = match.set_relation.entails and not (match.tentative or longer)
            _add(common, match.reason, apply("=", name(first), name(second)), certain)
    names = forms.hypothesis.names | forms.text.names
    nouns = {w.lemma for m in (forms.text, forms.hypothesis) for w in m.words if w.tag == "NOUN"}
    for words, nominal in names.items():
        quoted = words.title()
        for noun in sorted(nouns):
            types = common.lexicon.signature("named", noun).split()
            if nominal.entity in types or "ANY" in types:
                holds = forall([_S], Symbol(noun, "NOUN").of(name(words), _S))
                _add(common, f"{quoted} is a {noun}", holds, types[0] == nominal.entity == "PERSON")
    for first, second in combinations(names if common.tells_apart and len(names) < 9 else (), 2):
        if frozenset((first, second)) not in linked and not {*first.split()} & {*second.split()}:
            apart = apply("distinct", name(first), name(second))
            common.assume(f"{first.title()} is not {second.title()}", apart)
