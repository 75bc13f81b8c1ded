"""A system in one language: whether its components know it, and whether pairs are written in it."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence

from rte_cli.config.system import System
from rte_cli.core.errors import Unsuitable
from rte_cli.core.pair import Pair
from rte_cli.corpus.identification import other_languages, unspaced_language
from rte_cli.corpus.languages import language_name, normalise_language

log = logging.getLogger(__name__)

_MOST_STRAYS = 0.25  # the share of pairs that may seem to be in another language


def in_language(system: System, language: str) -> System:
    """Checked: each component that will run knows the language, and has what it reads."""
    system = system.in_language(language)
    active = system.active()
    if lacking := dict.fromkeys((c.kind, c.label) for c in active if not c.supports(language)):
        named = ", ".join(f"{kind} '{label}'" for kind, label in lacking)
        remedy = "Choose a config for that language (`rte components` lists them)"
        if all(kind == "knowledge" for kind, _ in lacking):
            remedy = (
                f"Add that to the config's `without`, as in {' '.join(_removals(system))} (for one "
                "row of a table, write a config that extends it)"
            )
        raise Unsuitable(
            f"The language '{language}' is not known to the {named}. {remedy}, or correct the "
            "language with --language."
        )
    for component in active:
        for resource in component.own_resources():
            resource.check()
    return system


def _removals(system: System, prefix: str = "") -> Iterator[str]:
    """The settings that remove the sources which lack its language. Each member needs its own."""
    own = system.replace(members={}).active()
    if parts := {f"source:{each.label}": None for each in own if not each.supports(each.language)}:
        yield f"--set '{prefix}without=[{','.join(parts)}]'"
    for name, member in system.members.items():
        yield from _removals(member, f"{prefix}members.{name}.")


def depends_on_language(system: System) -> bool:
    """Whether a parser or a lexicon reads the pairs."""
    return system.parses() or any(each.kind == "knowledge" for each in system.active())


def check_language(system: System, name: str, pairs: Sequence[Pair], insisted: bool = False) -> int:
    """Keeps pairs out of another language's parser and lexicons, and counts the few let through.

    If the user has `insisted` on the language, only another script is refused.
    """
    if not depends_on_language(system):
        return 0
    language = system.language
    declared = Counter(pair.meta["language"] for pair in pairs if "language" in pair.meta)
    strays = Counter({code: count for code, count in declared.items() if code != language})
    if strays and not insisted:
        codes = sorted(declared)
        raise Unsuitable(
            f"{name} has pairs in {', '.join(map(language_name, codes))}, but all would be read "
            f"as '{language}'. Select one language, as in "
            f"{name}@language={language if language in codes else codes[0]}, or insist on one for "
            "all with --language."
        )
    check_script(system, name, pairs)
    strays += _likely_strays([pair for pair in pairs if "language" not in pair.meta], language)
    if not strays:
        return 0
    likeliest = strays.most_common(1)[0][0]
    found, share = (
        language_name(likeliest),
        f"{strays.total()} of its {len(pairs)} pairs seem to be",
    )
    if strays.total() > _MOST_STRAYS * len(pairs) and not insisted:
        raise Unsuitable(
            f"{name} would be read as '{language}', but {share} in another language, most likely "
            f"{found}. Train with --language {likeliest} and a config that knows it, or insist "
            f"with --language {language}."
        )
    log.warning(
        f"{name} is read as '{language}', though {share} in another language, most likely {found}."
    )
    return strays.total()


def check_script(system: System, name: str, pairs: Sequence[Pair]) -> None:
    """Keeps Chinese and Japanese out of another language's parser, and the reverse."""
    if not system.parses():
        return
    expected = _unspaced(system.language)
    found = Counter(map(unspaced_language, pairs))
    if expected == "ja" and found["ja"]:
        found["ja"] += found.pop("zh", 0)  # a short sentence may have no kana
    commonest = found.most_common(1)[0][0]
    if commonest != expected:
        codes = {"zh": "zh-hans or zh-hant", "ja": "ja", None: "en, de..."}[commonest]
        written = f"{'in' if commonest else 'not in'} {language_name(commonest or system.language)}"
        raise Unsuitable(
            f"{name} is {written}, but would be parsed as '{system.language}'. Use data of one "
            f"language, and train on it with --language ({codes})."
        )


def _likely_strays(pairs: Sequence[Pair], language: str) -> Counter[str]:
    """Chinese and Japanese are known by their scripts, and other languages by their words."""
    scripts = [unspaced_language(pair) for pair in pairs]
    alphabetic = [pair for pair, script in zip(pairs, scripts, strict=True) if not script]
    unspaced = [] if _unspaced(language) else map(normalise_language, filter(None, scripts))
    return Counter([*unspaced, *other_languages(alphabetic, language)])


def _unspaced(language: str) -> str | None:
    code = language.partition("-")[0]
    return code if code in ("zh", "ja") else None
