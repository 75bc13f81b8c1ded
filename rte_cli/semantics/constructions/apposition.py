"""A second description beside a name: "Ann, a poet", "the poet Ann", "Paris, France"."""

from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import Argument, Clause, Kind, Nominal, Sort


def read(reader: Reader, nominal: Nominal) -> None:
    """Reads appositions.

    Two names or two common nouns side by side are often a list, and stay unread.
    """
    if not nominal.word or nominal.sort not in (Sort.NOUN, Sort.NAME):
        return
    named = nominal.sort is Sort.NAME
    for head in reader.free(nominal.head, "appos", "nmod:desc"):
        tag, entity = reader.tokens[head].upos, reader.entities.get(head)
        title = reader.tokens[head].deprel == "nmod:desc"
        if head in reader.claimed:
            continue
        if reader.free(head, "conj", "cc") or reader.free(nominal.head, "conj"):
            continue
        if title and reader.tokens[head].text.endswith("."):  # "Mr."
            reader.claim([head])
        elif nominal.entity == "GPE" and entity and entity.type == "GPE":
            place = Argument(f"prep:{reader.lexicon.word('location')}", reader.nominal(head))
            nominal.asides.append(aside(reader, nominal, Kind.PLACE, place))
        elif title or tag == ("NOUN" if named else "PROPN"):
            other = reader.nominal(head)
            if title:
                other.sort = Sort.NOUN
            nominal.asides.append(aside(reader, nominal, Kind.NOMINAL, other))


def aside(reader: Reader, nominal: Nominal, kind: Kind, predicate: Nominal | Argument) -> Clause:
    said, gap = (
        predicate if isinstance(predicate, Nominal) else predicate.filler,
        reader.gap(nominal),
    )
    unread = tuple(reader.rest(said.head))
    reader.claim(unread)
    tokens = tuple(sorted([*said.tokens, *unread]))
    arguments = [Argument("subject", gap)]
    return Clause(
        said.head, kind, "", tokens, gap, arguments, predicate, anchor=nominal, unread=unread
    )
