"""An exception to "every" or "no": "all the students but Tom", "nobody except the cook"."""

from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import Force, Nominal, Sort


def read(reader: Reader, nominal: Nominal) -> None:
    """Reads "but Tom" after "every" or "no". "All but a few" is not definite, and stays unread."""
    if nominal.determiner.force not in (Force.EVERY, Force.NO) or nominal.determiner.total:
        return
    for head in reader.free(nominal.head, "nmod", "conj", "cc") if not reader.lenient else ():
        start, claimed = min(reader.rest(head), default=head), len(reader.claimed)
        marker = reader.phrase("excepting", start) or reader.around("excepting", start - 1)
        if not marker or head in marker.tokens:
            continue
        reader.claim(marker.tokens)
        excepted = reader.nominal(head)
        members = excepted.members or [excepted]
        if excepted.is_definite and not any(each.plural for each in members):
            nominal.exceptions = members if excepted.sort is Sort.GROUP else [excepted]
            return
        reader.release(list(reader.claimed)[claimed:])
