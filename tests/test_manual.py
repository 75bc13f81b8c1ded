"""Runs the manual, a page at a time, with the samples standing in for the English corpora.

A block is saved if its fence (```csv mine.csv) or its first comment names a file. In `sh` blocks
each `rte` command is run. In `console` blocks, which need a cluster, a large download or the
reader's own files, it is only parsed.
"""

import re
import shlex
from itertools import takewhile
from pathlib import Path

import pytest
from click import Command, Context, Group
from click.testing import CliRunner

from rte_cli.cli.main import main
from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config, shipped_configs
from rte_cli.core.plugins import load_plugin
from rte_cli.corpus.catalogue import ListedCorpus, catalogue
from tests.experiments import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FENCE = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.fixture
def stand_ins(lab, monkeypatch):
    """Each differs by a pair, since an experiment refuses one corpus given twice."""
    monkeypatch.setattr(ListedCorpus, "check", lambda *_: None)
    monkeypatch.setenv("RTE_CORPORA", str(lab / "corpora"))
    monkeypatch.setenv("RTE_LEXICONS", str(lab))
    for number, (name, entry) in enumerate(catalogue().items()):
        if entry.language != "en":
            continue
        split = "test" if name.endswith("test") else "dev"
        sample = read(ROOT / f"corpora/sample-en/{split}.xml")
        pairs = re.findall(r"<pair.*?</pair>", sample, re.DOTALL)
        path = lab / f"corpora/{name}.xml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(sample.replace(pairs[-1 - number % 20], ""), encoding="utf-8")


def commands(block):
    for line in block.replace("\\\n", " ").splitlines():
        words = shlex.split(line.removeprefix("$ "), comments=True)
        if words[:1] == ["rte"]:
            target = words[words.index(">") + 1] if ">" in words else None
            yield list(takewhile(lambda word: word not in (">", "|"), words[1:])), target


def parse(arguments):
    command: Command = main
    while isinstance(command, Group) and arguments and not arguments[0].startswith("-"):
        command, arguments = command.get_command(Context(command), arguments[0]), arguments[1:]
        assert command
    command.make_parser(Context(command)).parse_args(list(arguments))


@each_page
def test_its_commands_and_configs_work(page, stand_ins):
    for language, named, block in FENCE.findall(read(page)):
        if file := named or "".join(re.findall(r"\A# (\S+\.\w+)\n", block)):
            Path(file).write_text(block, encoding="utf-8")
        if language == "python" and file:
            load_plugin(file)
        elif language == "yaml":
            Path("checked.yaml").write_text(block if file else f"extends: lea\n{block}", "utf-8")
            build_config(read_config("checked.yaml"))
        elif language == "python" and not file:
            exec(block, {"__name__": "manual"})
        elif language in ("sh", "console"):
            for arguments, target in commands(block):
                parse(arguments)
                if language == "sh":
                    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
                    assert done.exit_code == 0, (arguments, done.stderr)
                    if target:
                        Path(target).write_bytes(done.stdout_bytes)


@each_page
def test_its_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)]+)\)", FENCE.sub("", read(page))):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", FENCE.sub("", read(path)), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in slugs, target


def test_the_readme_lists_every_page():
    names = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [name for name in names if f"({name})" not in read(PAGES[0])] == []


def test_every_shipped_config_is_described():
    described = read(ROOT / "docs/systems/index.md")
    assert [name for name in shipped_configs() if f"`{name}`" not in described] == []
