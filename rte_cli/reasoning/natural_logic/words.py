"""From a document's tokens to the words that an edit can touch.

Auxiliaries, relative pronouns and the like are left out, and what they say is kept as tense. So
"There is no man singing" and "No man is singing" are the same three words.
"""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from rte_cli.core.document import Document
from rte_cli.linguistics.monotonicity import Mark, Operator, marks, operators
from rte_cli.linguistics.scope import is_finite, relation
from rte_cli.linguistics.tokens import is_punctuation, lemma, normal
from rte_cli.reasoning.natural_logic.sentence import DETERMINER, Sentence, Tense, Word, vocabulary

_SUBTYPES = ("nsubj:pass", "obl:agent", "acl:relcl", "nmod:poss", "compound:prt")
_BEFORE_NOUN = ("det", "nummod", "amod", "compound", "case", "advmod")

Phrase = tuple[int, ...]


def is_existential(document: Document, index: int, language: str) -> bool:
    """Whether the token is the verb of "there is"."""
    auxiliary = lemma(document.tokens[index]) in vocabulary(language)["auxiliary"]
    return auxiliary and bool(document.dependents(index, "expl"))


def sentences(document: Document, language: str, longest: int) -> Iterator[Sentence | None]:
    """None for a sentence of more than `longest` words."""
    found = reversed(operators(document, language))
    by_cue = {each.cue[0]: each for each in found}  # of a quantifier, its restrictor
    every = _phrases(document, by_cue, language)
    for _, own in groupby(every, lambda phrase: document.tokens[phrase[0]].sentence):
        phrases = list(own)  # each gives one word or two
        words = (*_words(document, phrases, by_cue, language),) if len(phrases) <= longest else ()
        yield Sentence(document, language, words) if 0 < len(words) <= longest else None


def _words(
    document: Document, phrases: list[Phrase], by_cue: dict[int, Operator], language: str
) -> Iterator[Word]:
    marked = marks(document, language)
    nouns = {each: _noun(document, each, by_cue.get(each[0]), language) for each in phrases}
    ids = {index: _id(phrase) for phrase in phrases for index in phrase}
    for phrase, noun in reversed(nouns.items()):  # "dogs" takes the place of "most of the dogs"
        if noun is not None:
            ids |= dict.fromkeys(phrase, ids.get(noun, -1))
    deepest_first = sorted(map(document.ancestry, ids), key=len, reverse=True)
    paths = {ids[path[0]]: path for path in deepest_first}  # from each word's highest token
    for phrase in phrases:
        id, form, mark = _id(phrase), _form(document, phrase), marked[phrase[0]]
        if nouns[phrase] is not None:
            yield Word(id, phrase, form, form, "DET", DETERMINER, ids[phrase[0]], mark)
            continue
        (top, *above), token = paths[id], document.tokens[phrase[-1]]
        key, tag, role = (
            lemma(token) if len(phrase) == 1 else form,
            token.upos,
            _role(document, top),
        )
        key = _lemmas(language).get(form) or _lemmas(language).get(key, key)
        if form in _pronouns(language):  # "nobody" is "no person"
            quantifier, key = _pronouns(language)[form]
            yield Word(id - 1, phrase, quantifier, quantifier, "DET", DETERMINER, id, mark)
            restrictor = [by_cue[index] for index in phrase[:1] if index in by_cue]
            form, tag, mark = key, "NOUN", Mark((*restrictor, *mark.operators))
        elif "Degree=Cmp" in token.feats and key != form and role not in ("nsubj", "obj"):
            (more,) = vocabulary(language)["comparative"]
            outer = Mark(tuple(each for each in mark.operators if each.kind != "comparison"))
            yield Word(id - 1, phrase, more, more, "ADV", "advmod", id, outer)
        elif "Degree=Sup" in token.feats:
            key = form
        parent = next((ids[each] for each in above if each in ids), -1)
        tense, plural = _tense(document, phrase[-1]), "Number=Plur" in token.feats
        yield Word(id, phrase, key, form, tag, role, parent, mark, tense, plural)


def _id(phrase: Phrase) -> int:
    """It leaves room for a word that is split off before this one."""
    return 2 * phrase[-1] + 1


def _form(document: Document, phrase: Phrase) -> str:
    return " ".join(normal(document.tokens[each].text) for each in phrase)


@cache
def _pronouns(language: str) -> dict[str, list[str]]:
    entries = (each.split("=") for each in vocabulary(language)["pronoun"])
    return {pronoun: parts.split("+") for pronoun, parts in entries}


@cache
def _lemmas(language: str) -> dict[str, str]:
    return dict(each.split("=") for each in vocabulary(language)["lemma"])


def _phrases(document: Document, by_cue: dict[int, Operator], language: str) -> Iterator[Phrase]:
    """The tokens of each word. An operator such as "at most three" is one word."""
    tokens, start, quantified = document.tokens, 0, False
    while start < len(tokens):
        end = by_cue[start].cue[-1] + 1 if start in by_cue else start + 1
        while end < len(tokens) and tokens[end].deprel == "fixed":
            end += 1
        partitive = quantified and lemma(tokens[start]) in vocabulary(language)["partitive"]
        quantified = start in by_cue and by_cue[start].kind == "quantifier"
        if end > start + 1 or not (partitive or _is_silent(document, start, language)):
            yield tuple(range(start, end))
        start = end


def _is_silent(document: Document, index: int, language: str) -> bool:
    token, words = document.tokens[index], vocabulary(language)
    key, role = lemma(token), relation(document, index)
    if is_punctuation(token):
        return token.upos not in ("SYM", "NOUN") and key != "?"
    if key in words["relative"] and role in ("nsubj", "obj"):
        return document.tokens[token.head].deprel == "acl:relcl"
    return (
        role == "expl"
        or (role == "case" and token.upos == "PART")  # the possessive ending
        or (role in ("aux", "cop") and key in words["auxiliary"])
        or (role == "cc" and key in words["conjunction"])
        or (role == "mark" and key in words["complementizer"])
        or is_existential(document, index, language)
    )


def _noun(document: Document, phrase: Phrase, cued: Operator | None, language: str) -> int | None:
    """The noun that the phrase determines, if it is a determiner."""
    quantifies = cued is not None and cued.kind in ("quantifier", "free_choice")
    if not (quantifies or relation(document, phrase[0]) == "det"):
        return None
    if _form(document, phrase) in _pronouns(language):
        return None
    for each in reversed(phrase):
        head = document.tokens[each].head
        if head > phrase[-1] and relation(document, each) in _BEFORE_NOUN:
            path = document.ancestry(head)
            return next(i for i in path if relation(document, i) not in ("amod", "advmod"))
    if quantifies and relation(document, phrase[0]) == "discourse":  # "No really big dog barks"
        subjects = document.dependents(document.tokens[phrase[0]].head, "nsubj")
        return next((each for each in subjects if each > phrase[-1]), None)
    partitives = [
        each for each in document.dependents(phrase[-1], "nmod", "obl") if each > phrase[-1]
    ]
    return partitives[0] if partitives and quantifies else None


def _role(document: Document, index: int) -> str:
    """A finite verb that no conjunction or comma joins to its head is a slip of the parser's."""
    token, role = document.tokens[index], relation(document, index)
    if role == "conj" and is_finite(document, index):
        conjuncts = document.dependents(token.head, "conj")
        return role if any(document.dependents(i, "cc", "punct") for i in conjuncts) else "dep"
    if role == "advcl" and "VerbForm=Fin" in token.feats:
        return role if document.dependents(index, "mark", "advmod", "nsubj", "punct") else "dep"
    return token.deprel if token.deprel in _SUBTYPES else role


def _is_only_verb(document: Document, index: int) -> bool:
    """The parser may take "The guest paid in cash" for a noun phrase, but it is a sentence."""
    noun = document.tokens[index].head
    verbless = document.tokens[noun].head < 0 and not is_finite(document, noun)
    return verbless and not document.dependents(index, "obl:agent")


def _tense(document: Document, index: int) -> Tense | None:
    """A second verb with no auxiliary shares those of the first: "was caught and charged"."""
    tokens, token = document.tokens, document.tokens[index]
    auxiliaries = document.dependents(index, "aux", "cop")
    if not auxiliaries and (token.upos != "VERB" or token.deprel in ("amod", "compound")):
        return None
    if token.deprel == "conj" and not is_finite(document, index):
        auxiliaries = auxiliaries or document.dependents(token.head, "aux")
    parts = [tokens[each].feats for each in (*auxiliaries, index)]
    finite = next((each for each in parts if "VerbForm=Fin" in each), "")
    time = next((each for each in ("Past", "Pres") if f"Tense={each}" in finite), "")
    passive = any(tokens[each].deprel == "aux:pass" for each in auxiliaries)
    if any("VerbForm=Ger" in each or "Tense=Pres|VerbForm=Part" in each for each in parts):
        return Tense(time, "progressive", passive)
    if not auxiliaries and "Tense=Past" in token.feats:  # taggers confuse the two uses of "-ed"
        reduced = token.deprel in ("acl", "advcl") and not document.dependents(index, "nsubj")
        return (
            Tense(passive=True) if reduced and not _is_only_verb(document, index) else Tense("Past")
        )
    perfect = any("VerbForm=Part" in each for each in (parts[:-1] if passive else parts))
    return Tense(time, "perfect" if perfect else "", passive)
