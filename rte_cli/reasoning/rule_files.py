"""The options by which a config gives a reasoner its rules."""

from contextlib import suppress
from functools import lru_cache
from typing import Self

from pydantic import Field, field_validator

from rte_cli.core.component import Component
from rte_cli.core.errors import Unavailable
from rte_cli.core.language_files import LANGUAGES
from rte_cli.core.options import Misnamed
from rte_cli.reasoning.rule_format import RewriteRule, read_rules
from rte_cli.resources.user_file import UserFile

RULE_FILES = ("verbs", "paraphrases")
USER_RULES = "own_rules"


class WithRules(Component):
    rules: tuple[str, ...] = Field(
        default=(), description=f"Shipped rule files, each a part too: {', '.join(RULE_FILES)}."
    )
    file: UserFile | None = Field(
        default=None, description=f"A file of further rules: the part `rule:{USER_RULES}`."
    )

    @field_validator("rules")
    @classmethod
    def _known_rules(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if name not in RULE_FILES:
                raise Misnamed("rule file", name, RULE_FILES)
        return names

    @field_validator("file")
    @classmethod
    def _well_formed(cls, file: UserFile | None) -> UserFile | None:
        if file:
            with suppress(Unavailable):  # reported with every other resource that is missing
                _read(file, file.fingerprint(), cls.model_fields["language"].default)
        return file

    def parts(self) -> tuple[str, ...]:
        return (*self.rules, *([USER_RULES] if self.file else []))

    def without_part(self, part: str) -> Self:
        rules = tuple(each for each in self.rules if each != part)
        return self.replace(rules=rules, file=None if part == USER_RULES else self.file)

    def rule_sets(self) -> dict[str, list[RewriteRule]]:
        """Gives the rules of each file, by the name of its part."""
        files = {n: UserFile(str(LANGUAGES / self.language / f"{n}.rules")) for n in self.rules}
        files |= {USER_RULES: self.file} if self.file else {}
        return {n: _read(file, file.fingerprint(), self.language) for n, file in files.items()}


@lru_cache(8)
def _read(file: UserFile, _content: str, language: str) -> list[RewriteRule]:
    return read_rules(file.lines(), str(file.path()), language)
