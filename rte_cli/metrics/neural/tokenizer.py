"""A checkpoint's tokenizer, stored once in a form that opens without transformers.

The checkpoint's own `tokenizer.json` would not do: transformers builds some tokenizers anew from
their vocabulary, and older checkpoints have no such file.
"""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from rte_cli.core.code import code_digest
from rte_cli.core.fingerprint import digest
from rte_cli.metrics.neural.batches import Encoding
from rte_cli.metrics.neural.pretrained import Model
from rte_cli.resources.prepared import Prepared

_FACTS, _TOKENIZER = "facts.json", "tokenizer.json"
_FIELDS = {"input_ids": "ids", "token_type_ids": "type_ids", "attention_mask": "attention_mask"}
_PROBE = (" Ann's  café\nsold 1,200 (ﬁne) [SEP] </s> 咖啡。", "It didn't RAIN.")


class Facts(msgspec.Struct, frozen=True):
    family: str  # transformers' `model_type`
    outputs: list[str]  # the names of the classifier's outputs
    inputs: list[str]
    limit: int  # the most tokens that the model reads
    added: int  # the special tokens around a pair
    pad: int | None  # None where the model does not know it, or it would move other tokens


class Tokenizer:
    def __init__(self, model: Model) -> None:
        self._model = model
        key = digest(model.fingerprint, code_digest(__name__))
        folder = Prepared(model.checkpoint, "tokenizer", key, self._store).path()
        self.facts = msgspec.json.decode((folder / _FACTS).read_bytes(), type=Facts)
        self._quick = _open(folder / _TOKENIZER) if (folder / _TOKENIZER).exists() else None

    @cached_property
    def pretrained(self) -> Any:
        """Transformers' tokenizer, which takes seconds to import."""
        return self._model.load_tokenizer()[1]

    def tokens(self, text: str) -> list[int]:
        """Returns the text's own tokens, with no special ones around them."""
        if self._quick:
            return list(self._quick.encode(text, add_special_tokens=False).ids)
        return list(self.pretrained.encode(text, add_special_tokens=False, verbose=False))

    def encode(self, *texts: str) -> Encoding:
        """Returns the model's input for one text, or for a premise and a hypothesis."""
        if self._quick:
            return _encoding(self._quick.encode(*texts), self.facts.inputs)
        return dict(self.pretrained(*texts, verbose=False))

    def _store(self, folder: Path) -> None:
        config, self.pretrained = self._model.load_tokenizer()
        tokenizer, pad = self.pretrained, self.pretrained.pad_token_id
        expected = dict(tokenizer(*_PROBE, verbose=False))
        pads = pad == getattr(config, "pad_token_id", None) and tokenizer.padding_side == "right"
        facts = Facts(
            family=config.model_type,
            outputs=[str(name) for _, name in sorted(config.id2label.items())],
            inputs=list(expected),
            limit=tokenizer.model_max_length,
            added=tokenizer.num_special_tokens_to_add(pair=True),
            pad=pad if pads and "attention_mask" in expected else None,
        )
        (folder / _FACTS).write_bytes(msgspec.json.encode(facts))
        with suppress(Exception):  # a tokenizer that is partly Python cannot be stored
            tokenizer.backend_tokenizer.save(str(draft := folder / "draft"), pretty=False)
            if _encoding(_open(draft).encode(*_PROBE), facts.inputs) == expected:
                draft.rename(folder / _TOKENIZER)


def _open(file: Path) -> Any:
    import tokenizers

    tokenizer = tokenizers.Tokenizer.from_file(str(file))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True  # so that "[SEP]" in a text stays text
    return tokenizer


def _encoding(found: Any, inputs: list[str]) -> Encoding:
    return {name: getattr(found, _FIELDS[name]) for name in inputs}
