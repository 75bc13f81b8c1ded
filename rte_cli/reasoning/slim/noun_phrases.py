"""The operators that read statements off a noun phrase, or put another phrase in its place."""

from rte_cli.core.document import Document, per_parse
from rte_cli.linguistics.tokens import lemmas
from rte_cli.reasoning.slim.discourse import Discourse
from rte_cli.reasoning.slim.statement import Statement, Statements
from rte_cli.semantics.propositions import Filler
from rte_cli.semantics.roles import referent
from rte_cli.semantics.stance import own_stance


def appositions(discourse: Discourse) -> list[Statement]:
    return discourse.frames["apposition"]


def appositives(statement: Statement, discourse: Discourse) -> Statements:
    """Puts one side of an apposition for the other, and a place for a place that is in it."""
    for argument in statement.arguments:
        for each in discourse.identities.get(argument.head, ()):
            first, second = each.arguments
            if each.head == statement.head:
                continue
            if second.role != "attribute" and not discourse.is_setting(argument.role):
                continue
            for alias in (first, second) if second.role == "attribute" else (second,):
                narrower = discourse.is_hypothesis or alias.head != argument.head
                if narrower and discourse.wants_below(alias.head):
                    alias = alias._replace(role=argument.role)
                    if second.role == "attribute":
                        alias = _also(alias, argument, statement, discourse)
                    yield statement.swapping(argument, alias)


def _also(new: Filler, old: Filler, statement: Statement, discourse: Discourse) -> Filler:
    """Adds the old phrase's words to the new one, since both describe the same thing."""
    if discourse.is_hypothesis or statement.stance.polarity < 0:
        return new
    described = (each for each in old.tokens if discourse.document.tokens[each].upos != "PRON")
    return new._replace(tokens=tuple(sorted({*new.tokens, *described})))


def modifiers(discourse: Discourse) -> Statements:
    """Makes statements of modifiers: "the old mill in Leeds" is old, and is in Leeds."""
    document = discourse.document
    for head, noun in discourse.reading.nominals.items():
        # What a hypothesis predicates must hold of its subject, and not of just any such noun.
        predicated = discourse.is_hypothesis and discourse.reading.role(head) == "attribute"
        if head not in discourse.wanted or predicated:
            continue
        if own_stance(document, head, discourse.language).polarity < 0:
            continue
        name = discourse.names.get(head)
        titles = [each.head for each in noun.properties if name and each.tag == "NOUN"]
        said = [
            discourse.title(each, head) for each in titles if document.tokens[each].upos == "NOUN"
        ]
        for each in (*said, *_attributes(head, discourse)):
            if each.head in discourse.wanted and not (name and each.head in name.tokens):
                subject = discourse.phrase("subject", head, each.head)
                yield Statement(discourse.copula, each.head, (), (subject, each))


def _attributes(head: int, discourse: Discourse) -> list[Filler]:
    """Gives a noun's adjectives, and its phrases of place or time, as what "be" may say of it."""
    noun, tokens = discourse.noun(head), discourse.document.tokens
    heads = [
        ("attribute", each.head) for each in noun.properties if tokens[each.head].upos == "ADJ"
    ]
    heads += [(role, each.head) for role, each in noun.phrases if discourse.is_setting(role)]
    privative = discourse.privative(head)
    return [discourse.phrase(r, at) for r, at in heads if tokens[at].text.lower() != privative]


def parts(statement: Statement, discourse: Discourse) -> Statements:
    yield from _inner_phrases(statement, discourse)
    if statement.predicate == discourse.copula and statement.stance.polarity > 0:
        yield from _qualities(statement, discourse)


def _qualities(statement: Statement, discourse: Discourse) -> Statements:
    """Splits an attribute: whoever is a Swedish diplomat is Swedish, and is a diplomat."""
    for argument in statement.filling("attribute"):
        if discourse.is_ranked(argument.head) or discourse.privative(argument.head):
            continue
        for each in _attributes(argument.head, discourse):
            if each.head in argument.tokens and discourse.wants_below(each.head):
                yield statement.swapping(argument, each)
            if each.head in argument.tokens and discourse.is_hypothesis:
                yield statement.swapping(argument, discourse.less(argument, each.head))


def _inner_phrases(statement: Statement, discourse: Discourse) -> Statements:
    """Moves a noun's prepositional phrase to the verb, and makes "X" of "a group of X".

    Parsers often attach such a phrase to the wrong one of the two.
    """
    for argument in statement.arguments:
        noun = discourse.noun(argument.head)
        for phrase in noun.phrases:
            inner, genitive = phrase.filler.head, phrase.preposition in discourse.words("genitive")
            if inner not in argument.tokens or not discourse.wants_below(inner):
                continue
            placed = discourse.is_setting(phrase.role) and statement.predicate != discourse.copula
            if placed if argument.role == "subject" else not genitive:
                lifted = discourse.phrase(phrase.role, inner)
                yield statement.swapping(argument, discourse.less(argument, inner), lifted)
            elif genitive and (noun.word in discourse.words("container") or noun.amount):
                yield statement.swapping(argument, argument._replace(head=inner))


def possessions(discourse: Discourse) -> Statements:
    have = discourse.reading.lexicon.word("possession")
    for head, noun in discourse.reading.nominals.items():
        if noun.owner and head in discourse.wanted:
            owner = referent(noun.owner).head
            found = discourse.phrase("subject", owner), discourse.phrase("object", head, owner)
            yield Statement(have, noun.owner.head, (), found)


def antecedents(statement: Statement, discourse: Discourse) -> Statements:
    for argument in statement.arguments:
        for mention in argument.tokens:
            head = discourse.antecedents.get(mention)
            if head is None or head in argument.tokens:
                continue
            identities = discourse.identities.get(head, ())
            equated = (each.extent() for each in identities if each.arguments[0].head == head)
            if not (discourse.wants_below(head) or any(map(discourse.wants, equated))):
                continue
            meant = discourse.phrase(argument.role, head)
            if mention == argument.head:
                meant = _also(meant, argument, statement, discourse)._replace(mention=mention)
            else:  # "her farm"
                tokens = {*argument.tokens, *meant.tokens} - {mention}
                meant = argument._replace(tokens=tuple(sorted(tokens)))
            own = discourse.document.tokens[mention].upos == "PRON"
            made = statement.swapping(argument, meant).absorbing([mention] if own else [])
            yield made.assuming(f"{discourse.quoted(mention)} is {discourse.quoted(head)}")


def nominalisations(discourse: Discourse) -> Statements:
    """Makes statements of nouns that name events.

    "Acme's purchase" took place, but "a purchase by Acme" may be only thought of.
    """
    for each in discourse.frames["nominal"]:
        sure = discourse.noun(each.head).is_definite
        yield each if sure else each.assuming(f"{discourse.quoted(each.head)} reports an event")


def contractions(statement: Statement, discourse: Discourse) -> Statements:
    """Shortens a compound that the other side has too to its head: "the (space) shuttle"."""
    for argument in statement.arguments:
        nouns = (
            each.head for each in discourse.noun(argument.head).properties if each.tag == "NOUN"
        )
        parts = [each for each in nouns if each in argument.tokens]
        if not parts or argument.head in discourse.names:
            continue
        short = discourse.less(argument, *parts)
        dropped = [each for each in argument.tokens if each not in short.tokens]
        words = "\t".join(discourse.lemmas[each] for each in (*dropped, argument.head))
        if f"\t{words}\t" in _spelt_out(discourse.other):
            made = statement.swapping(argument, short).absorbing(dropped)
            whole = discourse.quoted(*dropped, argument.head)
            yield made.assuming(f"{discourse.quoted(argument.head)} is short for {whole}")


@per_parse
def _spelt_out(document: Document) -> str:
    return "\t".join(("", *lemmas(document), ""))
