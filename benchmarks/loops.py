"""The aligners' own time on the hardest pairs within the limits.

`python -m benchmarks.loops CONFIG...` times these configs on every kind of hard pair.
"""

import json
import random
import sys
import tempfile
from itertools import count, cycle, product
from string import ascii_lowercase

from benchmarks.harness import Lab, Row
from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config
from rte_cli.corpus.limits import MAX_HYPOTHESIS, MAX_TEXT
from rte_cli.corpus.loading import load_corpus


def _names(chance):
    syllables = ["".join(each) for each in product("bdgklmnprstv", "aeiou")]
    while True:
        yield " ".join("".join(chance.sample(syllables, 3)).title() for _ in range(2))


def _prose(corpus, chance):
    texts = [pair.text for pair in load_corpus(corpus).pairs]
    return cycle(chance.sample(texts, len(texts)))


def _words(chance):
    return (word.lower() for text in _prose("rte3/dev", chance) for word in text.split())


# Each gives the pieces of an endless text.
ENGLISH = {
    "prose": lambda chance: (f"{text} " for text in _prose("rte3/dev", chance)),
    "one word": lambda chance: cycle(["dog "]),
    "one letter": lambda chance: cycle(["x "]),
    "no punctuation": lambda chance: (f"{word} " for word in _words(chance) if word.isalpha()),
    "a list": lambda chance: (f"{word}, " for word in _words(chance) if word.isalpha()),
    "one clause": lambda chance: cycle(["the man said that he did not buy a dog and "]),
    "short sentences": lambda chance: cycle(["Ann saw Bo. ", "He ran. ", "It fell. "]),
    "names": lambda chance: (f"{name}, " for name in _names(chance)),
    "numbers": lambda chance: (f"${number}, " for number in count(chance.randrange(999))),
    "made-up words": lambda chance: (
        "".join(chance.sample(ascii_lowercase, 3)) + " " for _ in count()
    ),
}
CHINESE = {
    "prose": lambda chance: _prose("sample-zh/dev", chance),
    "one character": lambda chance: cycle("狗"),
    "one word": lambda chance: cycle(["学生"]),
    "no punctuation": lambda chance: (
        each for text in _prose("sample-zh/dev", chance) for each in text if each.isalpha()
    ),
    "numbers": lambda chance: (f"{number}人、" for number in count(chance.randrange(999))),
}


HARDEST = [("classic", "prose"), ("classic", "one clause"), ("classic", "numbers")]
MINUTE = 60


def loops(lab):
    lab.rte("resources", "fetch", "classic")
    yield from (hard_pair(lab, config, kind) for config, kind in HARDEST)


def hard_pair(lab, config, kind):
    """From cold to the report, with training on a sample corpus."""
    chinese = _is_chinese(config)
    text, hypothesis = longest_pair((CHINESE if chinese else ENGLISH)[kind])
    path = lab.folder / "hard.jsonl"
    path.write_text(json.dumps({"text": text, "hypothesis": hypothesis, "label": "entailment"}))
    sample, language = ("sample-zh/dev", "zh-hans") if chinese else ("sample-en/dev", "en")
    data = ["--train", sample, "--test", path, "--language", language]
    cost = lab.rte("evaluate", config, *data, "--jobs", 1)
    what = f"`evaluate {config}` on a pair at both limits: {kind}"
    measured = f"{cost.seconds:.0f} s, {cost.gigabytes:.1f} GB"
    return Row(what, measured, f"under {MINUTE} s", cost.seconds < MINUTE)


def _is_chinese(config):
    return build_config(read_config(config)).settings.language == "zh-hans"


def longest_pair(pieces):
    """A text and a hypothesis of this kind, each as long as it may be."""
    members = []
    for seed, limit in enumerate((MAX_TEXT, MAX_HYPOTHESIS)):
        member, stream = "", pieces(random.Random(seed))
        while len(member) < limit:
            member += next(stream)
        members.append(member[:limit].strip())
    return members


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(folder)
        for config in sys.argv[1:]:
            for kind in CHINESE if _is_chinese(config) else ENGLISH:
                row = hard_pair(lab, config, kind)
                print(row.what, row.measured, sep="\t", flush=True)
