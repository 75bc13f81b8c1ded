"""`python -m benchmarks [--cpu] [SECTION...]` measures, and rewrites docs/performance.md.

The page gets the figures. The terminal also shows each one's target, and whether it is met.
"""

import os
import platform
import tempfile
from pathlib import Path

import click

from benchmarks.engine import engine, scale, start_up, tables
from benchmarks.harness import Lab
from benchmarks.loops import loops
from benchmarks.neural import documents, fine_tuning, neural, neural_large
from benchmarks.pages import table, write_section
from benchmarks.precision import precision, precision_large
from benchmarks.scale import large_corpora
from benchmarks.search import search
from benchmarks.systems import strongest, systems

TIMED = (engine, start_up, tables, scale, large_corpora, strongest, systems, loops)
TIMED += (neural, neural_large, documents, fine_tuning)
SECTIONS = {section.__name__: section for section in (*TIMED, search, precision, precision_large)}
PAGE = "docs/performance.md"


def hardware():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{os.cpu_count()} cores ({names[0] if names else platform.machine()}), {memory:.0f} GiB, "
        f"{platform.system()}, Python {platform.python_version()}."
    )


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--cpu", is_flag=True, help="Count CPU time, because the machine has other work.")
def main(names, cpu):
    for name in names or SECTIONS:
        rows = []
        with tempfile.TemporaryDirectory() as folder:
            for row in SECTIONS[name](Lab(folder, cpu)):
                rows.append([row.what, row.measured])
                verdict = [row.target, "met" if row.met else "MISSED"] if row.target else []
                print(*rows[-1], *verdict, sep="\t", flush=True)
        method = " in CPU time, on a busy machine" if cpu and SECTIONS[name] in TIMED else ""
        if rows:
            write_section(PAGE, name, table(["what", f"measured{method}"], rows))
    write_section(PAGE, "hardware", hardware())


main()
