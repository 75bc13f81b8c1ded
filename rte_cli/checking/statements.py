"""Makes each claim of an answer into a statement that can be judged by itself."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rte_cli.checking.clauses import clauses_of
from rte_cli.checking.evidence import Source
from rte_cli.checking.pronouns import BETWEEN, has_pronoun, resolved
from rte_cli.checking.questions import Question, is_assertion, is_fragment
from rte_cli.core.document import Document
from rte_cli.documents.claims import HEADING, Claim
from rte_cli.documents.framing import pattern

Parse = Callable[[str], Document]

_FEW_WORDS = 3  # with no parser, an answer of no more is taken for a phrase
_LONGEST_QUESTION = 500  # characters, from the end of a long prompt


@dataclass(frozen=True)
class Statement:
    claim: Claim
    text: str  # what the judge reads in its place
    clauses: Sequence[str] = ()  # its parts, where it has several


@dataclass(frozen=True)
class Restater:
    """Without `parse`, a short answer is only set after its question, and pronouns stay."""

    language: str
    parse: Parse | None = None
    splits_clauses: bool = False

    def statements(
        self, claims: Sequence[Claim], source: Source, question: str = ""
    ) -> list[Statement]:
        """Gives one for each claim that asserts something."""
        claims = [each for each in claims if not each.aside or self._is_headline(each)]
        claims, asked = (
            self._with_reply_apart(claims) if question else claims,
            self._asked(question),
        )
        texts = [self._completed(each, asked, is_first=not at) for at, each in enumerate(claims)]
        # "It is in Paris" may refer to the question, unless it has been made of the question.
        refers = bool(asked and claims) and texts[0] == claims[0].text
        if self.parse and any(has_pronoun(each, self.language) for each in texts[not refers :]):
            told = [self.open_statement(asked), *texts] if refers else texts
            texts = resolved(self.parse(BETWEEN.join(told)), self.language)[refers:]
        headlines = {f"{each.text}:" for each in claims if each.aside}
        found = []
        for claim, text in zip(claims, texts, strict=True):
            topic = "" if claim.topic in headlines else self._topic(claim, text, source, asked)
            whole, *parts = (f"{topic} {each}".lstrip() for each in (text, *self._clauses(text)))
            found.append(Statement(claim, whole, parts))
        return found

    def _topic(self, claim: Claim, text: str, source: Source, question: str) -> str:
        """Gives what narrows a claim: its heading, or else the section that the question names.

        A heading that the source does not speak of, as "Background", counts only over a phrase.
        """
        if claim.topic and (
            source.speaks_of(claim.topic) or (claim.is_listed and self._is_phrase(text))
        ):
            return claim.topic
        return source.topic(question, text) if question else ""

    def _is_headline(self, claim: Claim) -> bool:
        """Says whether it is a heading that asserts something, as "Acme went bankrupt" does."""
        if claim.aside != HEADING or not self.parse or claim.text.istitle():
            return False
        return is_assertion(self.parse(claim.text), self.language)

    def _is_phrase(self, text: str) -> bool:
        return bool(self.parse and is_fragment(self.parse(text)))

    def open_statement(self, question: str) -> str:
        """Gives "Someone founded Acme." for "Who founded Acme?"."""
        asked = self._question(self._asked(question))
        return (asked and (asked.answered(None) or asked.replied(True))) or question

    def _with_reply_apart(self, claims: Sequence[Claim]) -> Sequence[Claim]:
        """Makes two claims of "No, it is in Rome."."""
        for first in claims[:1]:
            if (reply := self._reply(first.text)) and (rest := first.text[reply.end() :]):
                return [
                    replace(first, text=reply[0].strip()),
                    replace(first, text=rest),
                    *claims[1:],
                ]
        return claims

    def _completed(self, claim: Claim, question: str, is_first: bool) -> str:
        """Gives the claim as a sentence, with the words of its lead-in or its question."""
        item = claim.text.removeprefix(claim.lead_in).strip()
        if topic := pattern(self.language, "topic").match(claim.text):
            return claim.text[topic.end() :]
        if claim.lead_in:
            gap = pattern(self.language, "announcement").search(claim.lead_in)
            fits = gap and self._is_phrase(item)
            return f"{claim.lead_in[: gap.start()]}{item}" if gap and fits else claim.text
        if not question or not (is_first or claim.is_listed):
            return claim.text
        asked, together = self._question(question), f"{question.rstrip('?？. ')}: {item}"
        if self._reply(item):
            is_yes = bool(pattern(self.language, "yes").match(item))
            return (asked and asked.replied(is_yes)) or together
        if asked:
            return (asked.answered(item) or together) if self._is_phrase(item) else item
        return together if len(item.split()) <= _FEW_WORDS else item

    def _asked(self, question: str) -> str:
        question = " ".join(question.split())[-_LONGEST_QUESTION:]
        request = pattern(self.language, "request").match(question)
        return question[request.end() :] if request else question

    def _question(self, text: str) -> Question | None:
        return Question(self.parse(text), self.language) if self.parse and text else None

    def _reply(self, text: str) -> re.Match[str] | None:
        return pattern(self.language, "yes").match(text) or pattern(self.language, "no").match(text)

    def _clauses(self, text: str) -> list[str]:
        return (
            clauses_of(self.parse(text), self.language)
            if self.parse and self.splits_clauses
            else []
        )
