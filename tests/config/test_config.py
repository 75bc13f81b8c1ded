import re

import pytest
import yaml

from rte_cli.config.ablation import fitting_ablation, variants
from rte_cli.config.language import in_language
from rte_cli.config.lexicons import lexicons
from rte_cli.config.removal import without
from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import parse_setting, read_config, shipped_configs, to_yaml
from rte_cli.core.errors import RteError, Unsuitable
from rte_cli.core.fingerprint import digest
from rte_cli.core.labels import Task

GOOD = """\
data: {train: rte3/dev, test: rte3/test}
views: [words, idioms, entities]
metrics:
  word: {type: lexical, knowledge: [wordnet.synonym, wordnet.hypernym]}
  name: {type: entity}
groups:
  lexical: {views: [words, idioms], metric: word, aligner: {type: exact, locality: 0.01}}
  names: {views: [entities], metric: name}
features:
  kinds: {type: link_types, group: names}
decision: {type: threshold, feature: lexical.score, require: [names.all_matched]}
ablate:
  without: [wordnet.synonym, view:idioms, group:names]
"""


def load(folder, text=GOOD, *settings, name="c.yaml"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    config = build_config(read_config(folder / name).overridden(dict(map(parse_setting, settings))))
    fitting_ablation(config)
    return config


@pytest.mark.parametrize(
    ("old", "new", "mentions"),
    [
        ("decision:", "decison:", ["line 11", "'decision'"]),
        ("locality", "localty", ["line 7", "'locality'"]),
        ("locality: 0.01", "locality: -1", ["line 7", "locality", "-1"]),
        ("metric: word", "metric: wrod", ["line 7", "groups.lexical.metric", "'word'"]),
        ("metric: name", "metrik: name", ["line 8", "'metric'"]),
        (", metric: name", "", ["line 8", "'metric' is missing"]),
        ("wordnet.hypernym", "wordnet.hypernim", ["line 4", "'wordnet.hypernym'"]),
        ("type: entity", "type: entitty", ["line 5", "'entity'"]),
        ("wordnet.hypernym", "lexicon.brod", ["line 4", "'lexicon.broad'"]),
        ("require: [names.all_matched]", "rules: [{when: x.y, then: unknown}]", ["'x.y'"]),
        ("require: [names.all_matched]", "rules: [{if: x.y}]", ["line 11", "'if'", "when"]),
        ("require: [names.all_matched]", "rules: [{when: x, then: no}]", ["'contradiction'"]),
        ("views: [entities]", "views: [words]", ["line 8", "entities"]),
        ("views: [entities]", "views: [entitys]", ["line 8", "'entities'"]),
        ("group: names}", "group: name}", ["line 10", "'names'"]),
        ("lexical.score", "lexical.scor", ["line 11", "'lexical.score'"]),
        ("names.all_matched", "names.all_match", ["line 11", "'names.all_matched'"]),
        ("feature: lexical", "featur: lexical", ["line 11", "decision.featur", "'feature'"]),
        ("view:idioms", "view:idiom", ["line 13", "'view:idioms'"]),
        ("view:idioms", "names.all_matched", ["line 13", "filter:names.all_matched"]),
        ("view:idioms", "wordnet.synonym", ["two rows"]),
        ("test: rte3", "tset: rte3", ["line 1", "'test'"]),
        ("  name: {", "  word: {", ["line 5", "'word' is repeated"]),
        ("  name: {", "\tname: {", ["line 5", "tabs"]),
        ("  name: {", "\xa0\xa0name: {", ["line 5", "no-break"]),
        ("data: {", "data:\xa0{", ["no-break"]),
        ("data:", "labels: 4\ndata:", ["line 1", "'rite'"]),
        ("data:", "labels: rite\ndata:", ["threshold", "classifier"]),
        ("data:", "extends: c.yaml\ndata:", ["circle"]),
        ("data:", "extends: bolli\ndata:", ["'boli'"]),
        ("data:", "seed: !!python/name:os.getcwd\ndata:", ["line 1"]),
        ("data:", f"seed: {'[' * 5000}\ndata:", ["nested"]),
        ("data:", "seed: &a [*a]\ndata:", ["nested"]),
        (GOOD, "", ["mapping"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_named_with_its_place(tmp_path, old, new, mentions):
    with pytest.raises(RteError) as caught:
        load(tmp_path, GOOD.replace(old, new))
    for mention in ["c.yaml", *mentions]:
        assert mention in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_from_a_windows_editor(tmp_path, encoding):
    saved = ("# Café\n" + GOOD).replace("\n", "\r\n").encode(encoding)
    assert load(tmp_path, saved).system == load(tmp_path).system


def test_a_legacy_encoding_is_named_as_the_cause(tmp_path):
    with pytest.raises(RteError, match="UTF-8"):
        load(tmp_path, ("# Café\n" + GOOD).encode("cp1252"))


def test_set_reaches_into_lists_names_and_dotted_names(tmp_path):
    config = load(
        tmp_path,
        GOOD,
        "labels=3",
        "annotator=stanza",
        "views.words.stopwords=true",
        "groups.lexical.aligner.locality=1e-3",
        "metrics.word.knowledge.wordnet.hypernym.senses=2",
        "data.label_map.no=contradiction",
    )
    aligner = config.system.groups["lexical"].aligner
    assert (config.settings.labels, config.system.annotator.name) == (Task.THREE_WAY, "stanza")
    assert (aligner.locality, aligner.metric.knowledge[1].senses) == (0.001, 2)
    assert config.system.views[0].stopwords
    assert config.settings.data.label_map == {"no": "contradiction"}


def test_views_that_the_groups_need_are_inferred_and_take_options(tmp_path):
    bare = GOOD.replace("views: [words, idioms, entities]\n", "")
    assert load(tmp_path, bare).system == load(tmp_path).system
    views = load(tmp_path, bare, "views.words.stopwords=true").system.views
    assert [each.name for each in views] == ["words", "idioms", "entities"]
    assert views[0].stopwords


def sources(config):
    return {each.label: each for each in config.system.groups["lexical"].aligner.metric.knowledge}


def test_a_lexicon_stands_for_its_sources_and_each_can_be_changed(tmp_path):
    listed = "[lexicon.broad, stem, {type: wordnet.antonym, score: -1}]"
    text = GOOD.replace("[wordnet.synonym, wordnet.hypernym]", listed)
    config = load(tmp_path, text, "metrics.word.knowledge.wordnet.hypernym.senses=1")
    found = sources(config)
    assert (found["wordnet.synonym"].senses, found["wordnet.hypernym"].senses) == (3, 1)
    assert [*found][-2:] == ["wordnet.antonym", "stem"] and found["wordnet.antonym"].score == -1
    assert len(config.system.groups["lexical"].aligner.metric.knowledge) == len(found)
    assert "lexicon." not in to_yaml(config.resolved(config.settings))
    assert sources(load(tmp_path, text))["wordnet.hypernym"].senses == 2


def test_the_named_sources_of_a_lexicon_merge_with_those_of_the_config(tmp_path):
    text = GOOD + "knowledge: {antonym: {senses: 1}}\n"
    found = sources(load(tmp_path, text, "metrics.word.knowledge=lexicon.strict", "ablate={}"))
    assert (found["antonym"].senses, found["antonym"].score) == (1, -0.9)
    assert "rare_synonym" in found


def test_a_named_source_is_the_same_in_every_lexicon():
    named = [(n, s) for each in lexicons().values() for n, s in each.items() if "type" in s]
    assert [name for name, source in named if source != dict(named)[name]] == []


@pytest.mark.parametrize("setting", ["anotator=stanza", "views.word.x=1", "labels", "seed=[1"])
def test_a_bad_setting_is_blamed_on_the_setting(tmp_path, setting):
    with pytest.raises(RteError, match=f"--set {setting.partition('=')[0]}"):
        load(tmp_path, GOOD, setting)


def test_extends_merges_mappings_but_replaces_another_type(tmp_path):
    load(tmp_path, name="base.yaml")
    child = "extends: base\ngroups: {lexical: {aligner: {distance: tree}}}\n"
    config = load(tmp_path, child + "decision: {type: classifier}")
    aligner = config.system.groups["lexical"].aligner
    assert (aligner.name, aligner.locality, aligner.distance) == ("exact", 0.01, "tree")
    assert (config.settings.name, config.system.decision.filters) == ("c", ())


def test_three_dots_in_a_list_stand_for_the_inherited_items(tmp_path):
    load(tmp_path, name="base.yaml")
    config = load(tmp_path, "extends: base\nmetrics: {word: {knowledge: [stem, ..., spelling]}}")
    assert [*sources(config)] == ["stem", "wordnet.synonym", "wordnet.hypernym", "spelling"]


def test_null_takes_an_inherited_key_out(tmp_path):
    load(tmp_path, name="base.yaml")
    nulls = "groups: {names: null}\nfeatures: null\ndecision: {require: null}"
    config = load(tmp_path, f"extends: base\n{nulls}")
    assert (list(config.system.groups), config.system.decision.filters) == (["lexical"], ())


def test_a_variant_of_a_replaced_part_is_left_out_not_refused(tmp_path):
    ablation, dropped = fitting_ablation(load(tmp_path, GOOD, "metrics.word.knowledge=[lin]"))
    assert dropped == ["without wordnet.synonym"]
    assert ablation.without == (("view:idioms",), ("group:names",))


@pytest.mark.parametrize("part", ["view:entities", "metric:name", "group:names", "names"])
def test_removing_a_part_removes_what_depends_on_it(tmp_path, part):
    system = without(load(tmp_path).system, [part])
    assert (list(system.groups), system.features, system.decision.filters) == (["lexical"], {}, ())


def test_removing_one_of_several_keeps_the_rest(tmp_path):
    names = ["idioms", "wordnet.syn*", "feature:kinds.unmatched.ORG", "filter:names.all_matched"]
    system = without(load(tmp_path).system, names)
    lexical = system.groups["lexical"]
    assert lexical.views == ("words",)
    assert [each.name for each in lexical.aligner.metric.knowledge] == ["wordnet.hypernym"]
    assert system.ignores("kinds.unmatched.ORG")
    assert not system.ignores("kinds.unmatched.GPE")
    assert ("names" in system.groups, system.decision.filters) == (True, ())


def test_add_one_in_and_grids(tmp_path):
    grid = {"seed": [1, 2], "labels": {"two": 2, "three": 3}}
    ablate = {"add": ["wordnet.synonym", "wordnet.hypernym"], "grid": grid}
    config = load(tmp_path, GOOD, f"ablate={ablate}")
    found = {change.name: each for change, each in variants(config, config.settings.ablate)}

    def sources(name):
        return [each.name for each in found[name].system.groups["lexical"].aligner.metric.knowledge]

    assert (sources("bare"), sources("bare + wordnet.hypernym")) == ([], ["wordnet.hypernym"])
    last = found["seed=2, three"].settings
    assert (len(found), last.seed, last.labels) == (7, 2, Task.THREE_WAY)


@pytest.mark.parametrize("name", shipped_configs())
def test_a_shipped_config_is_valid_two_way_and_equal_to_its_resolved_form(tmp_path, name):
    config = build_config(read_config(name))
    assert fitting_ablation(config)[1] == []
    assert build_config(read_config(name).set("labels", 2, "")).settings.labels is Task.TWO_WAY
    resolved = config.resolved(config.settings)
    again = load(tmp_path, yaml.safe_dump(resolved, sort_keys=False))
    assert (again.system, again.resolved(again.settings)) == (config.system, resolved)
    assert digest(again.resolved(again.settings)) == digest(resolved)  # which tells 2 from 2.0


def test_the_advice_on_a_source_that_lacks_the_language_can_be_followed(tmp_path):
    member = {"extends": "boli", "metrics": {"word": {"knowledge": ["lin", "spelling"]}}}
    ensemble = {"members": {"one": member, "two": member}, "decision": "vote"}
    for name, config in (("alone", member), ("ensemble", ensemble)):
        (tmp_path / name).write_text(to_yaml(config))
        raw = read_config(tmp_path / name)
        with pytest.raises(Unsuitable) as refusal:
            in_language(build_config(raw).system, "it")
        advice = dict(map(parse_setting, re.findall("--set '(.*?)'", str(refusal.value))))
        system = in_language(build_config(raw.overridden(advice)).system, "it")
        assert {each.name for each in system.active() if each.kind == "knowledge"} == {"spelling"}
