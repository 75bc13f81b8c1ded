"""Groups inputs into batches that are sized by tokens.

The last bits of a sum depend on how many terms it has, even where some are padding. So an input is
padded to a width that its own length decides, and not to the longest input beside it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Encoding = dict[str, list[int]]
"""What a tokenizer makes of one text, or of one premise and hypothesis."""

Batch = dict[str, NDArray[np.int64]]
Output = NDArray[np.float32]


@dataclass(frozen=True)
class Batching:
    tokens: int  # the most in a batch, padding included; a longer input runs alone
    step: int  # widths are multiples of this
    limit: int  # the most tokens that the model reads
    pad: int | None  # with None, each input runs alone and unpadded

    def shared(self, inputs: Sequence[Encoding], cores: int) -> "Batching":
        """Returns a copy whose batches are small enough for these inputs to occupy every core."""
        return replace(self, tokens=min(self.tokens, sum(map(self._width, inputs)) // cores))

    def groups(self, inputs: Sequence[Encoding]) -> list[list[int]]:
        """Returns the positions of each batch's inputs, the widest batches first."""
        by_width: dict[int, list[int]] = {}
        for position, encoding in enumerate(inputs):
            by_width.setdefault(self._width(encoding), []).append(position)
        return [
            positions[start : start + rows]
            for _, positions in sorted(by_width.items(), reverse=True)
            for rows in [self.rows(inputs[positions[0]])]
            for start in range(0, len(positions), rows)
        ]

    def rows(self, encoding: Encoding) -> int:
        """Returns how many inputs of this one's width fill a batch."""
        return 1 if self.pad is None else max(1, self.tokens // self._width(encoding))

    def padded(self, inputs: Sequence[Encoding]) -> Batch:
        width, batch = max(map(self._width, inputs)), {}
        for name in inputs[0]:
            filler = [self.pad if name == "input_ids" else 0]
            rows = [each[name] + filler * (width - len(each[name])) for each in inputs]
            batch[name] = np.array(rows, np.int64)
        return batch

    def _width(self, encoding: Encoding) -> int:
        length = len(encoding["input_ids"])
        if self.pad is None:
            return length
        return max(length, min(length + -length % self.step, self.limit))
