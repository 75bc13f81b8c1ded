"""The passages that a search ranks: runs of whole sentences, each after what governs it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rte_cli.documents.structure import Sentence, standing_alone

LONGEST = 500  # characters: about as long as the texts that the systems are trained on

Passage = Sequence[Sentence]


def passages(sentences: Sequence[Sentence]) -> Iterator[Passage]:
    """Gives each paragraph or item; a long one in runs, of which neighbours share a sentence."""
    alone = standing_alone(sentences)
    for _, block in groupby(alone, lambda each: (each.file, each.block, each.governors)):
        run: list[Sentence] = []
        for sentence in block:
            if run and sentence.line > run[-1].end_line:  # as in a file of one sentence a line
                yield run
                run = []
            elif run and _size([*run, sentence]) > LONGEST:
                yield run
                run = run[-1:] if len(run) > 1 and _size([run[-1], sentence]) <= LONGEST else []
            run = [*run, sentence]
        yield run


def _size(sentences: Passage) -> int:
    return sum(len(each.text) + 1 for each in sentences)
