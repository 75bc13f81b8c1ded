"""The word "only", before a noun phrase or before a verb phrase."""

from rte_cli.semantics.constructions.determiners import first_word
from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import Clause, Nominal


def in_nominal(reader: Reader, nominal: Nominal) -> None:
    """Reads "only" before a noun phrase. In "only two dogs" it belongs to the number."""
    start = first_word(reader, nominal.head)
    counted = start + 1 in reader.quantities
    if start < nominal.head and reader.phrase("exclusive", start) and not counted:
        nominal.only = start
        reader.claim([start])


def in_clause(reader: Reader, clause: Clause) -> None:
    for each in reader.free(clause.head, "advmod"):
        after_subject = clause.subject and clause.subject.head < each < clause.head
        if after_subject and reader.is_a("exclusive", each) and each + 1 not in reader.quantities:
            clause.only = each
            reader.claim([each])
            return
