"""Language codes, as files and users write them."""

_ALIASES = {
    "chinese": "zh",
    "deu": "de",
    "eng": "en",
    "english": "en",
    "german": "de",
    "ita": "it",
    "italian": "it",
    "japanese": "ja",
    "jp": "ja",
    "jpn": "ja",
    "zho": "zh",
}


def normalise_language(code: str) -> str:
    """The bare language in lower case. Chinese keeps its script, which a region may imply."""
    language, *subtags = code.strip().lower().replace("_", "-").split("-")
    language = _ALIASES.get(language, language)
    if language != "zh":
        return language
    traditional = "hans" not in subtags and {"hant", "tw", "hk", "mo"}.intersection(subtags)
    return "zh-hant" if traditional else "zh-hans"
