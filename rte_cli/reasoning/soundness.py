"""What several comparisons assume together, when they are to settle a whole hypothesis.

Each may be sound alone. But "every student who studied passed" gives `pass(every student)` only
along with the studying, and two statements about "a man" must be about one man.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from rte_cli.core.semantics import Monotonicity, Projectivity
from rte_cli.linguistics.monotonicity import Operator
from rte_cli.linguistics.vocabulary import kinds
from rte_cli.reasoning.arguments import CONTRADICTS
from rte_cli.reasoning.assumptions import Audit
from rte_cli.reasoning.comparator import Comparator
from rte_cli.reasoning.context import is_predicate
from rte_cli.reasoning.statement import Discourse
from rte_cli.reasoning.witnesses import is_neutral, same_word

_NEGATIVE = (Projectivity.NEGATING, Projectivity.ANTI_ADDITIVE)


def joint_assumptions(comparator: Comparator, audits: Sequence[Audit]) -> list[str]:
    if comparator.phrases.caveats:
        return ["none of the matches that were left out stands against it"]
    sources = {witness.text for each in audits for witness in each.witnesses}
    used = _used(comparator.text, sources, audits)
    found = [
        *_function_words(comparator, audits, used),
        *_monotonicity(comparator, audits, used),
        *_omissions(comparator, sources, used),
        *_alternatives(comparator, sources, used),
        *_individuals(comparator, audits),
        *_connections(comparator, audits),
    ]
    return list(dict.fromkeys(found))


def _used(text: Discourse, sources: set[int], audits: Sequence[Audit]) -> set[int]:
    """The text's tokens that the hypothesis restates, with whole names and quantities."""
    found = set(sources)
    wholes = [whole for each in found if (whole := text.names.get(each) or text.counted.get(each))]
    found.update(token for whole in wholes for token in whole.tokens)
    for each in audits:
        statement = each.comparison.text
        found.update(statement.tokens, statement.stance.cues)
    return found | {t for each in found for t in text.document.dependents(each, "case", "mark")}


def _function_words(
    comparator: Comparator, audits: Sequence[Audit], used: set[int]
) -> Iterator[str]:
    """Those that are in no statement, as "outside" or "again". Their counterparts join `used`."""
    text, hypothesis = comparator.text, comparator.hypothesis
    sources = {w.hypothesis: w.text for each in audits for w in each.witnesses}
    settled: set[int] = set()
    for each in audits:
        goal = each.comparison.hypothesis
        settled.update(goal.extent(), goal.stance.cues)
        for argument in goal.arguments:
            for marker in hypothesis.document.dependents(argument.head, "case", "mark"):
                settled.update(hypothesis.document.subtree(marker))
    tokens = range(len(hypothesis.lemmas))
    for token in sorted(tokens, key=hypothesis.document.depths.__getitem__):
        if token in settled or token in sources or is_neutral(hypothesis, token):
            continue
        head = sources.get(hypothesis.document.tokens[token].head)
        options = () if head is None else text.document.children[head]
        if found := [each for each in options if same_word(comparator, each, token)]:
            sources[token] = found[0]
            used.add(found[0])
        else:
            yield f"{hypothesis.quoted(token)} holds, which the text does not say"


def _monotonicity(comparator: Comparator, audits: Sequence[Audit], used: set[int]) -> Iterator[str]:
    """A word stands under like operators on both sides. Only if it is upward may it be widened."""
    text, hypothesis = comparator.text, comparator.hypothesis
    refuting = any(each.comparison.verdict == CONTRADICTS for each in audits)
    is_bound = cache(partial(_is_bound, text))
    for each in audits:
        for target, source, equivalent in each.witnesses:
            have = _operators(text, source, each.text.top)
            want = _operators(hypothesis, target, each.hypothesis.top)
            (negative, others), (wanted_negative, wanted) = (
                _effect(text, have),
                _effect(hypothesis, want),
            )
            flipped = negative != wanted_negative and not refuting
            if flipped or others != wanted:
                discourse, operators = (text, have) if have else (hypothesis, want)
                cue = discourse.quoted(*operators[0].cue)
                yield f"the scope of {cue} does not matter"
                break
            kept = (used - {source} if not equivalent else used).union(*(o.cue for o in have))
            for operator in have:
                if lost := sorted(filter(is_bound, operator.scope - kept)):
                    cue = text.quoted(*operator.cue)
                    yield f"it holds more widely than of {text.quoted(*lost)}, despite {cue}"


def _is_bound(text: Discourse, token: int) -> bool:
    """Whether it may be neither dropped nor widened."""
    return text.marks[token].direction != Monotonicity.UPWARD and not is_neutral(text, token)


def _operators(discourse: Discourse, token: int, top: int) -> list[Operator]:
    """Those above a token that are not upward, and do not merely presuppose its clause."""
    document = discourse.document
    inside = top in document.ancestry(token)
    return [
        each
        for each in discourse.marks[token].operators
        if each.projectivity.monotonicity != Monotonicity.UPWARD
        and (not inside or each.kind == "quantifier" or _is_within(discourse, each, top))
    ]


def _is_within(discourse: Discourse, operator: Operator, top: int) -> bool:
    document, cue = discourse.document, operator.cue[-1]
    introduces = document.tokens[cue].head == top and operator.kind == "subordinator"
    past = discourse.lemmas[cue] in discourse.words("temporal")
    return operator.kind == "ranking" or (
        top in document.ancestry(cue) and not (introduces and past)
    )


def _effect(discourse: Discourse, operators: list[Operator]) -> tuple[bool, set[str]]:
    """Whether the negations among them leave it negated, and the words of the others."""
    others = {
        each.kind if each.kind == "generic" else " ".join(discourse.lemmas[t] for t in each.cue)
        for each in operators
        if each.projectivity not in _NEGATIVE
    }
    return sum(each.projectivity in _NEGATIVE for each in operators) % 2 == 1, others


def _omissions(comparator: Comparator, sources: set[int], used: set[int]) -> Iterator[str]:
    """Even upward, a word keeps its particle and its qualifier: "give *up*", "*half*-brother"."""
    text, document = comparator.text, comparator.text.document
    qualifying = text.words("qualifying") | (text.words("privative") - text.words("past"))
    for source in sorted(sources):
        needed = document.dependents(source, "compound:prt") + [
            child
            for child in document.dependents(source, "advmod", "amod", "compound", "nummod")
            if text.lemmas[child] in qualifying or _is_exocentric(comparator, child, source)
        ]
        if source > 1 and text.lemmas[source - 1] == "-":
            joined = document.tokens[source - 2].end + 1 == document.tokens[source].start
            needed += [source - 2] * joined
        yield from (f"it holds without {text.quoted(each)}" for each in needed if each not in used)


def _is_exocentric(comparator: Comparator, modifier: int, head: int) -> bool:
    """Whether the metric opposes the two words together to their head: "hot dog" to "dog"."""
    tokens, noun = comparator.text.document.tokens, comparator.text.lemmas[head]
    if modifier != head - 1 or tokens[head].upos != "NOUN":
        return False
    match = comparator.compare_words(f"{tokens[modifier].text.lower()} {noun}", noun, "NOUN")
    return bool(match and match.score < 0)


def _alternatives(comparator: Comparator, sources: set[int], used: set[int]) -> Iterator[str]:
    """A disjunction gives one of its sides only where it is denied."""
    text, document = comparator.text, comparator.text.document
    disjunctions = kinds(text.language, "polarity.tsv")["disjunction"]
    offered = not disjunctions.isdisjoint(comparator.hypothesis.lemmas)
    for node in sorted({above for each in sources for above in document.ancestry(each)} | used):
        conjuncts = [node, *document.dependents(node, "conj")]
        joiners = (cc for each in conjuncts[1:] for cc in document.dependents(each, "cc"))
        for cue in (each for each in joiners if text.lemmas[each] in disjunctions):
            denied = text.marks[node].direction == Monotonicity.DOWNWARD
            if not (denied or (offered and used.issuperset(conjuncts))):
                yield f"this side of {text.quoted(cue)} is the true one"


def _individuals(comparator: Comparator, audits: Sequence[Audit]) -> Iterator[str]:
    """A man who sang and a man who danced are no "man who sang and danced"."""
    text, hypothesis = comparator.text, comparator.hypothesis
    same = {each.arguments[1].head: each.arguments[0].head for each in text.identities}
    referents: dict[int, set[int]] = {}
    for target, source, _ in (witness for each in audits for witness in each.witnesses):
        noun = hypothesis.document.tokens[target].upos == "NOUN"
        if (noun or is_predicate(hypothesis, target)) and source not in text.names:
            source = same.get(source, source)
            referents.setdefault(target, set()).add(text.antecedents.get(source, source))
    for target, sources in referents.items():
        if len(sources) > 1:
            yield f"the text speaks of one and the same {hypothesis.quoted(target)}"


def _connections(comparator: Comparator, audits: Sequence[Audit]) -> Iterator[str]:
    """Two clauses that the text affirms apart do not give "one because the other"."""
    text, hypothesis = comparator.text.document, comparator.hypothesis.document
    sources = {w.hypothesis: w.text for each in audits for w in each.witnesses}
    for target, source in sources.items():
        main = hypothesis.tokens[target].head
        joined = hypothesis.tokens[target].deprel == "advcl" and main in sources
        if joined and sources[main] not in text.ancestry(source):
            yield " goes with ".join(map(comparator.hypothesis.quoted, (target, main)))
