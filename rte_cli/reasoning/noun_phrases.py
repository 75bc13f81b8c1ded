"""The operators that read statements off a noun phrase, or put another phrase in its place."""

from rte_cli.core.document import Document, per_parse
from rte_cli.linguistics.propositions import Argument
from rte_cli.linguistics.roles import preposition
from rte_cli.linguistics.stance import Stance, is_negator
from rte_cli.linguistics.tokens import lemmas
from rte_cli.linguistics.vocabulary import kinds
from rte_cli.reasoning.statement import Discourse, Statement, Statements
from rte_cli.views.polarity import stance


def appositions(discourse: Discourse) -> list[Statement]:
    return discourse.frames["apposition"]


def appositives(statement: Statement, discourse: Discourse) -> Statements:
    """Either side of an apposition stands for the other, and a place for one that it is in."""
    for argument in statement.arguments:
        for each in discourse.identities_of.get(argument.head, ()):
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


def _also(new: Argument, old: Argument, statement: Statement, discourse: Discourse) -> Argument:
    """What a text says of a thing under one name holds under another, so the words add up."""
    if discourse.is_hypothesis or statement.stance.polarity < 0:
        return new
    described = (each for each in old.tokens if discourse.document.tokens[each].upos != "PRON")
    return new._replace(tokens=tuple(sorted({*new.tokens, *described})))


def modifiers(discourse: Discourse) -> Statements:
    """ "The old mill in Leeds" is old and is in Leeds; "the carmaker Fiat" is a carmaker."""
    document, language = discourse.document, discourse.language
    for index, token in enumerate(document.tokens):
        if token.deprel not in ("nmod", "amod", "compound") or index not in discourse.wanted:
            continue
        noun, name = token.head, discourse.names.get(token.head)
        if name and index in name.tokens:
            continue
        role = ""
        if token.deprel == "nmod":
            role = f"prep:{preposition(document, index)}"
            role = role if discourse.is_setting(role) else ""
        elif token.upos == "ADJ" or (name and token.upos == "NOUN"):
            role = "" if discourse.lemmas[index] in discourse.words("privative") else "attribute"
        # What a hypothesis predicates must hold of its subject, and not of just any such noun.
        predicated = discourse.is_hypothesis and document.dependents(noun, "cop")
        if (
            role
            and noun in discourse.wanted
            and not (predicated or _is_denied(document, noun, language))
        ):
            titled = name and token.upos == "NOUN" and role == "attribute"
            said = discourse.title(index) if titled else discourse.phrase(role, index)
            yield Statement(
                discourse.copula, index, (), (discourse.phrase("subject", noun, index), said)
            )


@per_parse
def _is_denied(document: Document, noun: int, language: str) -> bool:
    return any(is_negator(document.tokens[each], language) for each in document.children[noun])


def parts(statement: Statement, discourse: Discourse) -> Statements:
    yield from _inner_phrases(statement, discourse)
    yield from _relative_adjectives(statement, discourse)
    if statement.predicate == discourse.copula and statement.stance.polarity > 0:
        yield from _qualities(statement, discourse)


def _relative_adjectives(statement: Statement, discourse: Discourse) -> Statements:
    """A dog which is brown is a brown dog."""
    document = discourse.document
    for argument in () if discourse.is_hypothesis else statement.arguments:
        for each in document.dependents(argument.head, "acl:relcl") if argument.tokens else ():
            if each != statement.head and each in discourse.wanted:
                plain = stance(document, each, discourse.language) == Stance()
                if plain and document.tokens[each].upos == "ADJ":
                    tokens = tuple(sorted({*argument.tokens, each}))
                    yield statement.swapping(argument, argument._replace(tokens=tokens))


def _qualities(statement: Statement, discourse: Discourse) -> Statements:
    """Whoever is a Swedish diplomat is Swedish, and is a diplomat."""
    document = discourse.document
    for argument in statement.filling("attribute"):
        noun = argument.head
        if discourse.is_ranked(noun) or discourse.modified(noun, "privative"):
            continue
        for each in document.dependents(noun, "amod", "nmod"):
            role = "attribute"
            if document.tokens[each].deprel != "amod":
                role = f"prep:{preposition(document, each)}"
            if each in argument.tokens and (role == "attribute" or discourse.is_setting(role)):
                if discourse.wants_below(each):
                    made = statement.swapping(argument, discourse.phrase(role, each))
                    if discourse.lemmas[each] in discourse.words("relative"):
                        quality = discourse.quoted(each), discourse.quoted(noun)
                        made = made.assuming("{} is not relative to {}".format(*quality))
                    yield made
                if discourse.is_hypothesis:
                    yield statement.swapping(argument, discourse.less(argument, each))


def _inner_phrases(statement: Statement, discourse: Discourse) -> Statements:
    """Parsers attach a preposition to the noun or to the verb; "a group of X" gives "X"."""
    document, genitive = discourse.document, kinds(discourse.language, "roles.tsv")["genitive"]
    for argument in statement.arguments:
        for inner in document.dependents(argument.head, "nmod"):
            if inner not in argument.tokens or not discourse.wants_below(inner):
                continue
            word = preposition(document, inner)
            if argument.role == "subject":
                lifts = (
                    word in discourse.words("setting") and statement.predicate != discourse.copula
                )
            else:
                lifts = bool(word) and word not in genitive
            if lifts:
                lifted = discourse.phrase(f"prep:{word}", inner)
                yield statement.swapping(argument, discourse.less(argument, inner), lifted)
            elif word in genitive and (
                discourse.lemmas[argument.head] in discourse.words("container")
                or document.tokens[argument.head].upos == "NUM"
            ):
                yield statement.swapping(argument, argument._replace(head=inner))


def possessions(discourse: Discourse) -> Statements:
    for index, token in enumerate(discourse.document.tokens):
        if token.deprel == "nmod:poss" and token.head in discourse.wanted:
            found = (
                discourse.phrase("subject", index),
                discourse.phrase("object", token.head, index),
            )
            yield Statement(min(discourse.words("possession")), index, (), found)


def antecedents(statement: Statement, discourse: Discourse) -> Statements:
    for argument in statement.arguments:
        for mention in argument.tokens:
            head = discourse.antecedents.get(mention)
            if head is None or head in argument.tokens:
                continue
            identities = discourse.identities_of.get(head, ())
            equated = (each.extent() for each in identities if each.arguments[0].head == head)
            if not (discourse.wants_below(head) or any(map(discourse.wants, equated))):
                continue
            referent = discourse.phrase(argument.role, head)
            if mention == argument.head:
                referent = _also(referent, argument, statement, discourse)._replace(mention=mention)
            else:  # "her farm"
                tokens = {*argument.tokens, *referent.tokens} - {mention}
                referent = argument._replace(tokens=tuple(sorted(tokens)))
            own = discourse.document.tokens[mention].upos == "PRON"
            made = statement.swapping(argument, referent).absorbing([mention] if own else [])
            if mention in discourse.guesses:
                made = made.assuming(f"{discourse.quoted(mention)} is {discourse.quoted(head)}")
            yield made


def nominalisations(discourse: Discourse) -> Statements:
    """ "Acme's purchase" took place, but "a purchase by Acme" may be only thought of."""
    for each in discourse.frames["nominal"]:
        sure = discourse.is_definite(each.head)
        yield each if sure else each.assuming(f"{discourse.quoted(each.head)} reports an event")


def contractions(statement: Statement, discourse: Discourse) -> Statements:
    """A compound that the other member has too is known by its head: "the (space) shuttle"."""
    document = discourse.document
    for argument in statement.arguments:
        parts = [t for t in document.dependents(argument.head, "compound") if t in argument.tokens]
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
