"""The reasoning systems on sentences written out in English, parsed by spaCy."""

from functools import cache

from rte_cli.core.pair import Pair
from rte_cli.experiment.config import build_config
from rte_cli.experiment.plan import plan
from rte_cli.experiment.source import read_source
from rte_cli.experiment.workbench import Bench, decode_alignment, encode
from rte_cli.views.annotators.spacy import Spacy

_SPACY = Spacy()
_source = cache(read_source)


@cache
def _parsed(text):
    return encode(_SPACY.annotate([text])[0])


def align(text, hypothesis, config="slim", group="proof", settings=None):
    system = build_config(_source(config).overridden(settings or {})).system
    node = plan(system.in_language("en"))["groups", group]
    annotations = {each: _parsed(each) for each in (text, hypothesis)}
    ((found,),) = Bench([node], [Pair("1", text, hypothesis)], annotations, {}).run()
    return decode_alignment(found)


def verdict(text, hypothesis, config="slim", settings=None):
    """`proved`, `refuted` or `no proof`."""
    return align(text, hypothesis, config, settings=settings).steps[-1].name
