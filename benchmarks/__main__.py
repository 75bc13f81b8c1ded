"""`python -m benchmarks [GROUP...]` measures, and rewrites its part of docs/performance.md.

The page gets the figures. The terminal also shows each one's target, and whether it is met.
"""

import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks.engine import engine, scale, tables
from benchmarks.harness import Lab
from benchmarks.loops import loops
from benchmarks.neural import fine_tuning, neural, precision
from benchmarks.pages import table, write_section
from benchmarks.scale import large_corpora
from benchmarks.search import search
from benchmarks.systems import systems

GROUPS = {
    group.__name__: group
    for group in (
        engine,
        tables,
        scale,
        large_corpora,
        systems,
        loops,
        search,
        neural,
        precision,
        fine_tuning,
    )
}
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


if unknown := set(sys.argv[1:]) - set(GROUPS):
    sys.exit(f"No group {', '.join(sorted(unknown))}. The groups are {', '.join(GROUPS)}.")
for name in sys.argv[1:] or GROUPS:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for row in GROUPS[name](Lab(folder)):
            rows.append([row.what, row.measured])
            verdict = [row.target, "met" if row.met else "MISSED"] if row.target else []
            print(*rows[-1], *verdict, sep="\t", flush=True)
    if rows:
        write_section(PAGE, name, table(["what", "measured"], rows))
write_section(PAGE, "hardware", hardware())
