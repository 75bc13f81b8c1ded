"""English phrases that UD builds in its own way: fixed expressions, amounts, names and dates."""

from collections.abc import Sequence

from rte_cli.annotators.tree import Word, head_first

# The relation of the whole, where the parser's does not serve.
FIXED = {
    ("as", "well", "as"): "cc",
    ("as", "well"): "advmod",
    ("of", "course"): "advmod",
    ("so", "that"): "mark",
    ("as", "if"): "mark",
    ("as", "though"): "mark",
    ("according", "to"): "",
    ("because", "of"): "",
    ("due", "to"): "",
    ("instead", "of"): "",
    ("next", "to"): "",
    ("prior", "to"): "",
    ("rather", "than"): "",
    ("such", "as"): "",
    ("each", "other"): "",
}
BOUNDS = {("more", "than"), ("less", "than"), ("fewer", "than"), ("up", "to")}
OPENERS = {phrase[0] for phrase in [*FIXED, *BOUNDS]}


def join_fixed(words: Sequence[Word]) -> None:
    for first in words:
        if first.lower not in OPENERS or first.deprel == "fixed":
            continue
        for size in (3, 2):
            run = words[first.index : first.index + size]
            phrase = tuple(word.lower for word in run)
            bound = phrase in BOUNDS and run[1].label == "quantmod"
            if (phrase in FIXED or bound) and _join(run, FIXED.get(phrase, "advmod")):
                break


def _join(run: Sequence[Word], deprel: str) -> bool:
    """Put the run under its first word, if the parser has it in one place in the tree."""
    first, *rest = run
    tops = [word for word in run if word.head not in run]
    if any(top.head is not tops[0].head for top in tops) or run[-1].sentence != first.sentence:
        return False
    top = tops[-1]
    first.attach(top.head, deprel or top.deprel)
    if first.lower == "each":  # it stands for the noun now
        first.label, first.upos = top.label, "PRON"
    for word in rest:
        word.attach(first, "fixed")
    for word in rest:
        for child in word.dependents():
            child.attach(first)
    return True


def amount(word: Word) -> None:
    """A currency sign heads its number, and "at least" is a phrase with a preposition."""
    if not (head := word.head):
        return
    if word.xpos == "$" and word.label in ("nmod", "quantmod") and head.upos == "NUM":
        head.demote(word, "nummod", keep=["compound"])
        if word.deprel == "nummod":
            word.deprel = "compound"
    elif word.lower == "at" and head.lower in ("least", "most") and head.index == word.index + 1:
        word.deprel = "case"
        if head.deprel == "advmod":
            head.deprel = "obl"


def name(word: Word) -> None:
    """A person's name is flat. Other names keep their structure, as "World Bank" does."""
    if word.entity == "I-PERSON" and word.deprel != "flat":
        parts = [each for each in word.dependents("compound") if each.index < word.index]
        if word.deprel == "compound" and word.head and word.head.entity == "I-PERSON":
            for part in parts:
                part.attach(word.head)
        else:
            _titles(word)
            head_first(word, [each for each in parts if each.entity.endswith("PERSON")], "flat")
    elif word.entity == "B-PERSON":
        _titles(word)


def _titles(word: Word) -> None:
    for title in word.dependents("compound"):
        if not title.entity.endswith("PERSON") and title.index < word.index:
            title.deprel = "nmod:desc"


def date(word: Word) -> None:
    """The day heads "May 5, 2003", and a number after any other name is a part of it."""
    if word.upos != "PROPN":
        return
    dated = word.entity.endswith("DATE")
    later = word.dependents("nummod", "appos") if dated else word.dependents("nummod")
    numbers = [each for each in later if each.index > word.index and each.upos == "NUM"]
    for number in numbers:
        number.deprel = "nmod:unmarked" if dated else "flat"
    if dated and (days := [each for each in word.dependents() if _is_day(each)]):
        word.demote(days[0], "nmod:unmarked")


def _is_day(word: Word) -> bool:
    return word.label == "nummod" and word.text.isdecimal() and len(word.text) <= 2
