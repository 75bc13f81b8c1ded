"""An `rte` command, so that the one printed beside a figure is the one that gave it."""

import sys
from dataclasses import dataclass, field

from rte_cli import api
from rte_cli.corpus.loading import at_hand


@dataclass(frozen=True)
class Command:
    stage: str
    config: str
    train: tuple[str, ...] = ()
    test: str | None = None
    cv: int | None = None
    settings: dict = field(default_factory=dict)

    def __str__(self):
        words = ["rte", self.stage, self.config, *(f"--train {name}" for name in self.train)]
        words += [f"--test {self.test}"] if self.test else []
        words += [f"--cv {self.cv}"] if self.cv else []
        return " ".join(words + [f"--set {key}={value}" for key, value in self.settings.items()])

    def absent(self):
        return [name for name in (*self.train, self.test) if name and not at_hand(name)]

    def run(self):
        """A run that is up to date is only read, which is how `make reproduce` resumes."""
        print(self, file=sys.stderr, flush=True)
        return api.run(
            self.config,
            self.stage,
            train=self.train,
            test=self.test,
            cv=self.cv,
            settings=self.settings,
        )
