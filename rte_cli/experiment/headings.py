"""What a table calls its rows and columns, where the user has not named them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from rte_cli.config.yaml_file import CHECKPOINT, config_name
from rte_cli.corpus.frames import is_frame_file
from rte_cli.corpus.selection import Condition, file_named, parse_selection, split_name
from rte_cli.corpus.splits import role_of

_NAMED = re.compile(r"(?P<name>[^=@]+)=(?P<rest>.+)", re.DOTALL)
_LONGEST_SELECTION = 24  # characters


def named(written: str) -> tuple[str | None, str]:
    """Gives the two parts of `[NAME=]CORPUS`, unless it is a path as it stands."""
    corpus = split_name(written)[0]
    match = None if file_named(corpus) or Path(corpus).is_dir() else _NAMED.fullmatch(written)
    return (match["name"].strip(), match["rest"]) if match else (None, written)


def row_headings(paths: Iterable[str]) -> dict[str, str]:
    """Gives each config's or run's own name, and its folder's or owner's too if names are alike."""
    stems = {
        path: "data frame" if is_frame_file(Path(path)) else config_name(path) for path in paths
    }
    counts = Counter(stems.values())
    longer = [
        stem if counts[stem] == 1 else f"{Path(path.removeprefix(CHECKPOINT)).parent.name} {stem}"
        for path, stem in stems.items()
    ]
    return dict(zip(stems, numbered([each.strip() for each in longer]), strict=True))


def corpus_headings(names: Iterable[str]) -> dict[str, str]:
    """Gives `mine` for data/mine.jsonl, and `sick/test (sample)` for sick/test@id=*01."""
    short = {name: _heading(name, False) for name in names}
    counts = Counter(short.values())
    longer = [_heading(name, counts[heading] > 1) for name, heading in short.items()]
    return dict(zip(short, numbered(longer), strict=True))


def numbered(names: Sequence[str]) -> list[str]:
    """Gives the names, with a number after each that occurs more than once."""
    counts, headings = Counter(names), []
    for name in names:
        options = (f"{name} {number}" for number in range(1, 2 * len(names) + 1))
        free = (each for each in options if each not in counts and each not in headings)
        headings.append(name if counts[name] == 1 else next(free))
    return headings


def _heading(name: str, with_folder: bool) -> str:
    corpus, selection = split_name(name)
    path = Path(corpus.removesuffix(".gz"))
    if is_frame_file(path):
        corpus = "data frame"
    elif file_named(corpus) or (path.suffix and not path.is_dir()):
        is_split = role_of(path.stem) and path.stem.isalpha()  # "test" alone says too little
        corpus = f"{path.parent.name} {path.stem}".strip() if with_folder or is_split else path.stem
    elif path.expanduser().is_dir():
        corpus = path.expanduser().resolve().name
    chosen = ", ".join(dict.fromkeys(map(_chosen, parse_selection(selection))))
    return f"{corpus} ({chosen})" if chosen else corpus


def _chosen(condition: Condition) -> str:
    column, written = condition.column, condition.written
    if column.lower() == "id" or "*" in written or len(written) > _LONGEST_SELECTION:
        return "sample"
    return f"{column} {written}" if written[:1].isdigit() else written
