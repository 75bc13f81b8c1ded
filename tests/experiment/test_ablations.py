import re
from pathlib import Path

from click.testing import CliRunner

from rte_cli import api
from rte_cli.cli.main import main
from tests import toys
from tests.experiments import write_config


def test_one_table_sums_up_the_runs_that_ablate_gives_and_names_what_is_skipped(lab):
    configs = [
        write_config(lab, "one.yaml", ablate={"without": ["group:back", "group:lexical"]}),
        write_config(lab, "two.yaml", ablate={"add": ["group:back"]}),
        write_config(lab, "licensed.yaml", data={"train": "rte5/dev", "test": "rte5/test"}),
    ]
    alone = [api.run(each, "ablate").ablation() for each in configs[:2]]
    toys.work.clear()
    done = CliRunner().invoke(main, ["ablations", *map(str, configs), "--out", "all"])
    assert done.exit_code == 0 and "licensed.yaml is skipped" in done.stdout and not toys.work
    overview = api.ablations(configs, out="all")
    assert list(overview.to_frame().accuracy) == [*alone[0].accuracy, *alone[1].accuracy]
    first = overview.table().rows[0]
    assert (first["accuracy"], first["delta"]) == (alone[0].accuracy[0], alone[0].delta[1:].min())
    links = re.findall(r'<a href="([^"]+)"', Path("all/report.html").read_text())
    assert len(links) == 2 and all(Path("all", link).is_file() for link in links)
