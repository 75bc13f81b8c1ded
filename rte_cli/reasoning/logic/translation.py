"""The logical forms of a pair: its text as premises, and its hypothesis as a goal and as given."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from rte_cli.core.document import Document
from rte_cli.reasoning.logic import clauses, degrees, quantifiers
from rte_cli.reasoning.logic.context import (
    NOW,
    Common,
    Context,
    Member,
    Premise,
    Standing,
    TooLarge,
)
from rte_cli.reasoning.logic.descriptions import noun_phrase
from rte_cli.reasoning.logic.formula import TRUE, Term, all_of, any_of, exists, implies
from rte_cli.reasoning.logic.predicates import verb_phrase
from rte_cli.reasoning.logic.states import is_qualified
from rte_cli.semantics.lexicon import Lexicon
from rte_cli.semantics.structure import Clause, Force, Kind, Nominal, walk

_COUNTING = {*Force} - {*quantifiers.EXISTENTIAL, Force.ANY, Force.DEFINITE, Force.EVERY, Force.NO}


@dataclass(frozen=True)
class Excerpt:
    """A document, those of its sentences that are to be translated, and what its pronouns mean."""

    document: Document
    sentences: Sequence[Clause]
    antecedents: Mapping[int, int]


@dataclass(frozen=True)
class Forms:
    common: Common
    text: Member
    hypothesis: Member
    sentences: list[Premise]
    goal: Term  # it implies the hypothesis
    given: Term  # it follows from the hypothesis

    def supposing(self, switch: Term, sentence: int, ours: Term, theirs: Term) -> "Forms":
        """Lets a sentence say `ours` too, and the hypothesis just `theirs`, under an assumption."""
        premises = [*self.sentences]
        said = all_of(premises[sentence].formula, implies(switch, ours))
        premises[sentence] = premises[sentence]._replace(formula=said)
        goal = any_of(self.goal, all_of(switch, theirs))
        given = all_of(self.given, implies(switch, theirs))
        return replace(self, sentences=premises, goal=goal, given=given)


def translate(
    text: Excerpt, hypothesis: Excerpt, lexicon: Lexicon, is_one_word: Callable[[str, str], bool]
) -> Forms:
    nodes = [n for source in (text, hypothesis) for each in source.sentences for n in walk(each)]
    every = [each for each in nodes if isinstance(each, Clause)]
    aspects = {each.progressive for each in every if each.kind is Kind.VERB}
    counted, wanted = _counts(text), _counts(hypothesis)
    compares = not wanted <= counted or "" in counted
    common = Common(lexicon, is_one_word, len(aspects) > 1, any(map(is_qualified, every)), compares)
    first, second = _member(common, text, hypothesis), _member(common, hypothesis, text)
    first.is_text = True
    common.goals = frozenset(second.wording(each.tokens) for each in hypothesis.sentences)
    stated = (n for each in text.sentences for n in walk(each) if isinstance(n, Clause))
    common.negators = frozenset(first.wording(each.negation) for each in stated)
    told = (n for each in text.sentences for n in walk(each) if isinstance(n, Nominal))
    times = Counter(each.word for each in told if each.determiner.amount)
    common.recounted = frozenset(word for word in times if times[word] > 1)
    ours, theirs = _parses(text, first), _parses(hypothesis, second)
    common.reparsed = frozenset(w for w in ours.keys() & theirs.keys() if ours[w] != theirs[w])
    premises = [
        Premise(Standing.SENTENCE, first.quote(each.tokens), _sentence(each, first))
        for each in text.sentences
    ]
    aim = replace(second, is_goal=True, terms={}, scene={})
    goal = all_of(*(_sentence(each, aim) for each in hypothesis.sentences))
    given = all_of(*(_sentence(each, second) for each in hypothesis.sentences))
    degrees.add_thresholds(common)
    return Forms(common, first, second, premises, goal, given)


def _parses(source: Excerpt, member: Member) -> dict[str, object]:
    """Gives the wording of each verb phrase and noun phrase, with what the parser made of it."""
    tokens, found = source.document.tokens, {}
    for node in (node for each in source.sentences for node in walk(each)):
        own = verb_phrase(node) if isinstance(node, Clause) else noun_phrase(node)
        inner = [(tokens[t].deprel, tokens[t].head - t) for t in own if t != node.head]
        tags = [(tokens[each].upos, tokens[each].lemma.lower()) for each in own]
        found[member.wording(own)] = inner, tags, bool(node.unread)
    return {words: parse for words, parse in found.items() if words}


def _counts(source: Excerpt) -> set[str]:
    nominals = (n for each in source.sentences for n in walk(each) if isinstance(n, Nominal))
    counted = (n for n in nominals if n.determiner.force in _COUNTING or n.determiner.total)
    return set(map(quantifiers.at_least, counted))


def _member(common: Common, source: Excerpt, other: Excerpt) -> Member:
    tenses = frozenset(each.tense for each in other.sentences)
    translators = clauses.translate, quantifiers.quantify
    return Member(common, source.document, *translators, source.antecedents, other_tenses=tenses)


def _sentence(sentence: Clause, member: Member) -> Term:
    """Translates a sentence. A question says nothing but what it presupposes."""
    member.presupposed, member.wanted, member.steps = {}, {}, 0
    context, words = Context(member), member.wording(sentence.tokens)
    same = clauses.same_words(words + "?" * sentence.question, NOW)
    try:
        said = (context.inner() if sentence.question else context).clause(sentence)
    except TooLarge:
        member.unread |= dict.fromkeys(sentence.tokens)
        return same
    if member.is_goal:
        whole = exists(member.wanted, all_of(*member.presupposed, said))
        return same if sentence.question else any_of(whole, same)
    own = same if sentence.question or not member.is_text else TRUE
    return all_of(*member.presupposed, TRUE if sentence.question else said, own)
