"""An encoder at work on texts: a vector for each word piece, with its place in the text."""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rte_cli.core.errors import RteError
from rte_cli.core.pair import Span
from rte_cli.documents.sentences import windows
from rte_cli.metrics.neural.pretrained import Model
from rte_cli.metrics.neural.runtime import Network, Precision
from rte_cli.metrics.neural.tokenizer import Tokenizer

Floats = NDArray[np.float32]

_MOST_BYTES = 2**28  # of remembered vectors: with a small encoder, those of one RTE corpus


class Pieces(NamedTuple):
    """The word pieces of one text. Where two windows overlap, a piece stands twice."""

    spans: NDArray[np.int64]  # [piece, start or end], in characters
    vectors: Floats  # [piece, unit]

    def pooled(self, spans: Iterable[Span]) -> Floats:
        """Gives the mean of the pieces that reach into the spans, scaled to length 1.

        The vector is 0 where the tokenizer has dropped all their characters.
        """
        starts, ends = self.spans.T
        inside = np.zeros(len(starts), bool)
        for start, end in spans:
            inside |= (starts < end) & (start < ends)
        total = self.vectors[inside].sum(axis=0)
        return np.asarray(total / (np.linalg.norm(total) or 1))


class _Locating(Tokenizer):
    def spans(self, text: str) -> list[Span]:
        """Gives the characters of each token that `encode` gives. A special token has none."""
        if not self._quick:
            raise RteError(
                f"The tokenizer of {self._model.checkpoint} does not say where its tokens stand "
                "in the text. Use another encoder."
            )
        return list(self._quick.encode(text).offsets)


class Encoder:
    """Reads texts at the model's one layer, and remembers the latest, which groups then share."""

    def __init__(self, model: Model, precision: Precision) -> None:
        self.network, self._tokenizer = Network(model, precision), _Locating(model)
        self._remembered: OrderedDict[str, Pieces] = OrderedDict()
        self._bytes = 0

    def read(self, texts: Iterable[str]) -> dict[str, Pieces]:
        """Gives the pieces of each text."""
        known, wanted = self._remembered, dict.fromkeys(texts)
        new = [text for text in wanted if text not in known]
        known.update(zip(new, self._encode(new), strict=True))
        self._bytes += sum(known[text].vectors.nbytes for text in new)
        found = {text: known[text] for text in wanted}
        while self._bytes > _MOST_BYTES and len(known) > len(found):
            self._bytes -= known.popitem(last=False)[1].vectors.nbytes
        return found

    def _encode(self, texts: Sequence[str]) -> list[Pieces]:
        """Runs the model. A text that is too long for it is read in windows."""
        tokenizer = self._tokenizer
        room = tokenizer.facts.limit - tokenizer.facts.added
        cuts = [windows(text, lambda part: len(tokenizer.tokens(part)), room) for text in texts]
        parts = [text[a:b] for text, cut in zip(texts, cuts, strict=True) for a, b in cut]
        outputs: dict[int, Floats] = {}
        for batch in self.network.outputs([tokenizer.encode(each) for each in parts]):
            outputs |= batch
        if not all(np.isfinite(each).all() for each in outputs.values()):
            checkpoint = self.network.model.checkpoint
            raise RteError(f"{checkpoint} gives vectors that are no numbers. Use another model.")
        read = ((tokenizer.spans(part), outputs.pop(at)[:, 0]) for at, part in enumerate(parts))
        return [_joined([(start, *next(read)) for start, _ in cut]) for cut in cuts]


def _joined(parts: Sequence[tuple[int, list[Span], Floats]]) -> Pieces:
    """Joins windows, each with its offset, and leaves out their special tokens."""
    spans = np.concatenate([np.array(own, np.int64).reshape(-1, 2) + at for at, own, _ in parts])
    real = spans[:, 0] < spans[:, 1]
    return Pieces(spans[real], np.concatenate([vectors for *_, vectors in parts])[real])


@lru_cache(maxsize=2)
def open_encoder(model: Model, precision: Precision) -> Encoder:
    return Encoder(model, precision)
