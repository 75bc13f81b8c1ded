"""The reasoning systems on sentences written out in English, parsed by spaCy."""

from functools import cache

from rte_cli.annotators.spacy import Spacy
from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config
from rte_cli.core.document import Document
from rte_cli.core.pair import Pair
from rte_cli.engine.batch import Batch, decode_alignment, encode
from rte_cli.engine.plan import plan

_SPACY = Spacy()
_source = cache(read_config)


@cache
def _annotation(text):
    return _SPACY.annotate([text])[0]


def parsed(text):
    return Document(text, _annotation(text).tokens, _annotation(text).entities)


def _node(config, group, settings):
    system = build_config(_source(config).overridden(settings or {})).system
    return plan(system.in_language("en"))["groups", group]


_shipped = cache(_node)


def align(text, hypothesis, config="slim", group="proof", settings=None):
    node = (_node if settings else _shipped)(config, group, settings or None)
    annotations = {each: encode(_annotation(each)) for each in (text, hypothesis)}
    ((found,),) = Batch([node], [Pair("1", text, hypothesis)], annotations, {}).run()
    return decode_alignment(found)


def verdict(text, hypothesis, config="slim", settings=None):
    """`proved`, `refuted`, `plausible`, `implausible` or `no proof`."""
    return align(text, hypothesis, config, settings=settings).steps[-1].name
