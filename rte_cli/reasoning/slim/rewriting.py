"""A file of rules as an operator.

A rule whose left side has a role at its top is matched against statements, and so against what
other rules have made. Any other is matched against the dependency tree.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from msgspec.structs import replace

from rte_cli.core.document import Document, per_parse
from rte_cli.linguistics.quantities import quantities
from rte_cli.reasoning.rule_format import Fragment, RewriteRule, Slot
from rte_cli.reasoning.slim.discourse import Discourse
from rte_cli.reasoning.slim.operators import Operator
from rte_cli.reasoning.slim.statement import Statement, Statements, wording
from rte_cli.semantics.analysis import LONGEST
from rte_cli.semantics.propositions import Filler, ordered
from rte_cli.semantics.roles import ROLES
from rte_cli.semantics.stance import stance

MOST_MATCHES = 16  # of one fragment at one place

Dependent = tuple[tuple[str, ...], Filler]
"""The labels by which a rule may ask for a phrase, and the phrase."""


class Binding(NamedTuple):
    variables: dict[str, Filler]
    words: tuple[int, ...]  # the tokens that matched the rule's own words
    used: tuple[Filler, ...]  # the dependents that filled its slots


def rule_operator(name: str, rules: Sequence[RewriteRule]) -> Operator:
    over_tree: list[RewriteRule] = []
    by_verb: dict[str, list[RewriteRule]] = {}
    for rule in rules:
        if any(label in ROLES for label in rule.left.labels()):
            for verb in rule.left.words:
                by_verb.setdefault(verb, []).append(rule)
        else:
            over_tree.append(rule)

    needed = {rule.text: list(_required(rule.left)) for rule in rules}

    def possible(some: Sequence[RewriteRule], discourse: Discourse) -> Iterator[RewriteRule]:
        lacks = discourse.vocabulary.isdisjoint
        return (rule for rule in some if not any(map(lacks, needed[rule.text])))

    def find(discourse: Discourse) -> Statements:
        for rule in possible(over_tree, discourse):
            yield from _in_tree(rule, discourse)

    def rewrite(statement: Statement, discourse: Discourse) -> Statements:
        if statement.predicate not in by_verb:
            return
        for rule in possible(by_verb[statement.predicate], discourse):
            if _holds(rule, discourse, statement.stance.polarity):
                dependents = [(_labels(each.role), each) for each in statement.arguments]
                for binding in _fill(rule.left.slots, dependents, discourse):
                    yield from _apply(rule, binding, statement, discourse)

    return Operator(name, find, rewrite, annotated=True)


def _required(fragment: Fragment) -> Iterator[tuple[str, ...]]:
    """Yields the sets of words below a rule's top. A text must have one word of each set."""
    for slot in (each for each in fragment.slots if not each.optional):
        yield from [slot.filler.words] if slot.filler.words else ()
        yield from _required(slot.filler)


def _labels(role: str) -> tuple[str, ...]:
    return (role, "object") if role == "participant" else (role,)


def _holds(rule: RewriteRule, discourse: Discourse, polarity: int) -> bool:
    """Tells whether a rule may be applied. In a hypothesis or a denial, only an equivalence may."""
    return rule.equivalence or (polarity > 0 and not discourse.is_hypothesis)


def _in_tree(rule: RewriteRule, discourse: Discourse) -> Statements:
    document = discourse.document
    if rule.left.words and discourse.vocabulary.isdisjoint(rule.left.words):
        return
    for head, children in enumerate(document.children):
        if children and _fits(rule.left, head, discourse) and document.sizes[head] <= LONGEST:
            for binding in _match(rule.left, discourse.phrase("", head), discourse):
                if _holds(rule, discourse, stance(document, head, discourse.language).polarity):
                    yield from _apply(rule, binding, Statement("", head, (), ()), discourse)


def _apply(
    rule: RewriteRule, binding: Binding, source: Statement, discourse: Discourse
) -> Statements:
    """Yields the statement that a rule derives, with the circumstances that it does not mention."""
    found = [
        bound._replace(role=slot.labels[0])
        for slot in rule.right.slots
        if (bound := binding.variables.get(slot.filler.variable))
    ]
    if not found:
        return
    taken = {each.head for each in (*binding.used, *binding.variables.values())}
    found += [
        each
        for each in source.arguments
        if each.head not in taken and each.role.startswith(("prep:", "modifier"))
    ]
    made = replace(source, predicate=rule.right.words[0], arguments=ordered(found), rule=rule.text)
    if rule.defeasible:
        made = made.assuming(f"what is usual holds here: {wording(discourse.document, made)}")
    yield made.absorbing(binding.words)


def _fits(fragment: Fragment, token: int, discourse: Discourse) -> bool:
    if fragment.words:
        return discourse.lemmas[token] in fragment.words
    if not fragment.types:
        return True
    name = discourse.names.get(token)
    types = {discourse.document.tokens[token].upos, *(("NAME", name.type) if name else ())}
    types |= {"DATE"} if token in _dates(discourse.document, discourse.language) else set()
    return not types.isdisjoint(fragment.types)


@per_parse
def _dates(document: Document, language: str) -> set[int]:
    return {
        t for each in quantities(document, language) if each.type == "DATE" for t in each.tokens
    }


def _branches(head: int, discourse: Discourse) -> Iterator[Dependent]:
    """Gives a word's dependents, but not the rest of its name: "New" says nothing of "York"."""
    for child in discourse.document.children[head]:
        if child not in discourse.names or discourse.names[child] is not discourse.names.get(head):
            label, role = discourse.document.tokens[child].deprel, discourse.reading.role(child)
            preposition = role if role.startswith("prep:") else ""
            yield (label, label.partition(":")[0], preposition), discourse.phrase("", child)


def _match(fragment: Fragment, phrase: Filler, discourse: Discourse) -> Iterator[Binding]:
    head = phrase.head
    dependents = list(_branches(head, discourse)) if fragment.slots else []
    if fragment.words and discourse.privative(head):
        return
    for variables, words, used in _fill(fragment.slots, dependents, discourse):
        if fragment.variable:
            rest = discourse.less(phrase, *(each.head for each in used))
            yield Binding(variables | {fragment.variable: rest}, words, ())
        else:
            yield Binding(variables, (*words, head), ())


def _fill(
    slots: Sequence[Slot], dependents: list[Dependent], discourse: Discourse
) -> Iterator[Binding]:
    """Yields each way to give every slot a dependent of its own. An optional one may have none."""
    choices = []
    for labels, filler, optional in slots:
        asked = set(labels)
        bindings = [
            binding._replace(used=(phrase,))
            for answers, phrase in dependents
            if not asked.isdisjoint(answers) and _fits(filler, phrase.head, discourse)
            for binding in _match(filler, phrase, discourse)
        ]
        if not bindings and not optional:
            return
        choices.append(bindings or [Binding({}, (), ())])
    for chosen in islice(product(*choices), MOST_MATCHES):
        used = tuple(phrase for each in chosen for phrase in each.used)
        if len(set(used)) == len(used):
            variables = {name: bound for each in chosen for name, bound in each.variables.items()}
            yield Binding(variables, tuple(t for each in chosen for t in each.words), used)
