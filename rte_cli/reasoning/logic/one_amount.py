"""Two sentences that are the same but for one amount, however little else is understood of them.

"The ratio rose to 8, give or take" and "The ratio rose to more than 5, give or take" are assumed to
speak of one number. Not so under a negation, where a wider bound makes a stronger claim.
"""

from collections.abc import Iterator

from rte_cli.linguistics.quantities import quantities
from rte_cli.reasoning.logic.amounts import unit_of, within
from rte_cli.reasoning.logic.context import Member
from rte_cli.reasoning.logic.formula import real
from rte_cli.reasoning.logic.translation import Excerpt, Forms
from rte_cli.semantics.reader import amount_of
from rte_cli.semantics.structure import Amount, Clause, Force


def with_one_amount(forms: Forms, text: Excerpt, hypothesis: Excerpt, language: str) -> Forms:
    if len(hypothesis.sentences) != 1:
        return forms
    common, value = forms.common, real("number:the amount")
    wanted = dict(_frames(hypothesis.sentences[0], forms.hypothesis, language))
    for at, sentence in enumerate(text.sentences if wanted else ()):
        for frame, have in _frames(sentence, forms.text, language):
            want = wanted.get(frame)
            if want and want != have and unit_of(want) == unit_of(have):
                same = common.assume(
                    "the sentences differ in one amount, and speak of the same one"
                )
                ours, theirs = (within(common, value, each) for each in (have, want))
                return forms.supposing(same, at, ours, theirs)
    return forms


def _frames(sentence: Clause, member: Member, language: str) -> Iterator[tuple[str, Amount]]:
    """Yields each amount before which nothing is denied, with the sentence's other words."""
    lexicon, tokens = member.common.lexicon, member.document.tokens
    for each in quantities(member.document, language):
        if "exact" not in each.attributes or each.tokens[0] not in sentence.tokens:
            continue
        before = [tokens[at] for at in sentence.tokens if at < each.tokens[0]]
        forces = {lexicon.of(name, t).split(" ")[0] for t in before for name in _QUANTIFYING}
        if forces & {Force.NO, Force.FEW} or any(lexicon.of("negator", t) for t in before):
            return
        if before and lexicon.of("temporal", before[-1]) in ("before", "after"):
            continue  # it is itself a bound
        after = member.wording(at for at in sentence.tokens if at >= each.tokens.stop)
        yield f"{member.wording(sentence.tokens[: len(before)])} … {after}", amount_of(each)


_QUANTIFYING = ("determiner", "quantifier_pronoun")
