"""Who does what to whom, read off a Universal Dependencies tree.

Roles are those of the active, finite form of a clause: the `subject` of "was sold by Ann" is Ann.
"""

from rte_cli.core.document import Document, per_parse
from rte_cli.linguistics.tokens import is_punctuation, lemma
from rte_cli.linguistics.vocabulary import kinds

Role = tuple[str, int]
"""A role's name, and the head of what fills it."""

CORE = ("subject", "object")
ROLES = (*CORE, "indirect", "attribute", "clause", "modifier", "participant")
ACTIVE = {"nsubj": "subject", "obj": "object", "iobj": "indirect"}
PASSIVE = {"nsubj:pass": "object", "obl:agent": "subject"}
COMPLEMENTS = {"obj": "object", "iobj": "indirect", "ccomp": "clause", "xcomp": "clause"}
APART = frozenset({"acl:relcl", "appos", "case", "cc", "conj", "mark", "parataxis", "punct"})
CLAUSAL = frozenset({"advcl", "aux", "cop", "csubj", "expl", "nsubj", "obl"})


def role_of(document: Document, index: int) -> str:
    """The role that a token's own edge gives it, in either voice."""
    relation = document.tokens[index].deprel
    return ACTIVE.get(relation) or PASSIVE.get(relation, "")


def same_role(first: str, second: str) -> bool:
    """A noun's `participant` stands for a subject or an object."""
    return first == second or {first, second} in ({"participant", role} for role in CORE)


def noun_phrase(document: Document, head: int, without: int = -1) -> list[int]:
    """The head and its own modifiers, less the branch that holds the token `without`."""
    tokens = document.tokens
    cut = set(document.ancestry(without)) if without >= 0 else set()
    copular = bool(document.dependents(head, "cop"))
    found = [head]
    for child in document.children[head]:
        relation = tokens[child].deprel
        clausal = copular and relation.partition(":")[0] in CLAUSAL
        if child not in cut and relation not in APART and not clausal:
            found += document.subtree(child)
    return sorted(each for each in found if each == head or not is_punctuation(tokens[each]))


def relative_antecedent(document: Document, index: int) -> int | None:
    """The noun for which a relative pronoun stands."""
    for node in document.ancestry(index)[1:]:
        if document.tokens[node].deprel == "acl:relcl":
            return document.tokens[node].head
    return None


@per_parse
def preposition(document: Document, index: int) -> str:
    words = [each for each in document.dependents(index, "case") if each < index]
    words += [fixed for each in words for fixed in document.dependents(each, "fixed")]
    return " ".join(lemma(document.tokens[each]) for each in sorted(words))


def clause_roles(document: Document, verb: int, language: str) -> list[Role]:
    """The roles of a verb or of a copula's predicate, with those that the tree leaves implicit."""
    tokens = document.tokens
    passive = _is_passive(document, verb)
    surface = "object" if passive else "subject"
    if passive and document.dependents(verb, "obj"):  # "she was given a prize"
        surface = "indirect"
    subjects = _subjects(document, verb, language)
    roles = [(surface, each) for each in subjects]
    for child in document.children[verb]:
        relation = tokens[child].deprel
        if role := COMPLEMENTS.get(relation):
            nominal = relation == "xcomp" and tokens[child].upos != "VERB"
            nominal = nominal and not document.dependents(child, "cop")
            roles.append(("attribute" if nominal else role, child))
        elif relation.startswith("obl"):
            word = preposition(document, child)
            if relation == "obl:agent" or (passive and _is_agent(document, child, language)):
                roles.append(("subject", child))
            else:
                roles.append((f"prep:{word}" if word else "modifier", child))
    if tokens[verb].upos == "VERB" and not passive and not any(r == "object" for r, _ in roles):
        roles += [("object", each) for each in _missing_objects(document, verb, subjects, language)]
    return [(role, _through_relative(document, head, language)) for role, head in roles]


def nominal_roles(document: Document, noun: int, language: str, doer: bool) -> list[Role]:
    """The roles of "acquisition" or, as a `doer`, of "founder".

    A `participant` is the subject or the object: "Ann's arrival", "Ann's arrest".
    """
    genitive = kinds(language, "roles.tsv")["genitive"]
    owners = document.dependents(noun, "nmod:poss")
    phrases = [each for each in document.dependents(noun, "nmod") if each not in owners]
    agents = [each for each in phrases if _is_agent(document, each, language)]
    themes = [each for each in phrases if preposition(document, each) in genitive]
    compounds = [] if themes else document.dependents(noun, "compound")
    roles = [("subject", each) for each in agents]
    if doer:
        roles += [("object", each) for each in (*themes, *owners, *compounds)]
        roles += [("subject", each) for each in _same_as(document, noun)] if roles else []
    elif agents or (owners and themes):
        roles += [("subject" if themes and not agents else "object", each) for each in owners]
        roles += [("object", each) for each in (*themes, *compounds)]
    else:
        roles += [("participant", each) for each in (*themes, *owners, *compounds)]
    for each in phrases if roles else ():
        if each not in (*agents, *themes) and (word := preposition(document, each)):
            roles.append((f"prep:{word}", each))
    return roles


def _same_as(document: Document, noun: int) -> list[int]:
    """What a copula or an apposition equates with the noun; failing that, the noun itself."""
    token = document.tokens[noun]
    if token.deprel in ("appos", "nmod:desc", "compound"):
        return [token.head]
    return document.dependents(noun, "nsubj", "appos") or [noun]


def _is_agent(document: Document, index: int, language: str) -> bool:
    marked = preposition(document, index) in kinds(language, "roles.tsv")["agent"]
    return marked and document.tokens[index].upos != "NUM"  # "by 1990"


def _is_passive(document: Document, verb: int) -> bool:
    token = document.tokens[verb]
    if document.dependents(verb, "aux:pass", "nsubj:pass", "csubj:pass", "obl:agent"):
        return True
    participle = "VerbForm=Part" in token.feats and "Tense=Past" in token.feats
    if not participle or document.dependents(verb, "aux", "nsubj"):
        return False
    if token.deprel == "conj":
        return _is_passive(document, token.head) and not document.dependents(verb, "obj")
    return token.deprel in ("acl", "advcl", "amod", "xcomp")


def _subjects(document: Document, verb: int, language: str) -> list[int]:
    """The surface subjects, its own or understood."""
    token, governor = document.tokens[verb], document.tokens[verb].head
    if own := document.dependents(verb, "nsubj", "csubj"):
        return own
    if governor < 0:
        return []
    if token.deprel in ("acl", "acl:relcl", "amod"):
        if not document.dependents(verb, "mark") or token.deprel == "acl:relcl":
            return [governor]
        if owners := document.dependents(governor, "nmod:poss"):  # "Ann's plan to leave"
            return owners
        noun = document.tokens[governor]
        if document.dependents(governor, "cop"):  # "Ann was the first to leave"
            return _subjects(document, governor, language)
        return _subjects(document, noun.head, language) if noun.deprel == "obj" else []
    if token.deprel == "xcomp":
        own_control = kinds(language, "roles.tsv")["subject_control"]
        objects = document.dependents(governor, "obj", "iobj")
        if objects and lemma(document.tokens[governor]) not in own_control:
            return objects[:1]
    inherits = token.deprel in ("xcomp", "conj", "advcl")
    return _subjects(document, governor, language) if inherits else []


def _missing_objects(
    document: Document, verb: int, subjects: list[int], language: str
) -> list[int]:
    """The object of "bought" in "bought and sold cars" and in "the car Ann bought"."""
    tokens, token = document.tokens, document.tokens[verb]
    for other in document.dependents(verb, "conj"):
        if all(tokens[between].deprel in ("cc", "punct") for between in range(verb + 1, other)):
            return document.dependents(other, "obj")
    if token.deprel == "conj":
        return [each for each in document.dependents(token.head, "obj") if each > verb]
    if token.deprel != "acl:relcl" or token.head in subjects:
        return []
    relatives = kinds(language, "reference.tsv")["relative"]
    marked = any(
        lemma(tokens[each]) in relatives and tokens[each].deprel != "mark"
        for each in document.subtree(verb)
        if each < verb
    )
    return [] if marked or document.dependents(verb, "ccomp", "xcomp") else [token.head]


def _through_relative(document: Document, head: int, language: str) -> int:
    if lemma(document.tokens[head]) not in kinds(language, "reference.tsv")["relative"]:
        return head
    noun = relative_antecedent(document, head)
    return head if noun is None else noun
