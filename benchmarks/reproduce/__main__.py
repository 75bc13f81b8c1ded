"""`python -m benchmarks.reproduce SECTION...` measures, and rewrites those parts of the manual."""

import sys
from functools import partial

from benchmarks.pages import write_section
from benchmarks.reproduce import analyses, applications, hybrids
from benchmarks.reproduce.headline import headline
from benchmarks.reproduce.tables import TABLES, section
from rte_cli.core.errors import RteError, Unavailable

RESULTS, README = "docs/results.md", "README.md"


SECTIONS = {
    **{name: partial(section, command) for name, command in TABLES.items()},
    **{
        each.__name__.replace("_", "-"): each
        for each in (*analyses.ALL, *applications.ALL, *hybrids.ALL)
    },
}


def main(names):
    if unknown := set(names) - set(SECTIONS):
        sys.exit(f"No section {', '.join(sorted(unknown))}. There are {', '.join(SECTIONS)}.")
    for name in names:
        try:
            text = SECTIONS[name]()
        except Unavailable as error:
            print(f"Left out {name}. {error}", file=sys.stderr)
            continue
        except RteError as error:
            sys.exit(f"{name}: {error}")
        write_section(RESULTS, name, text)
        write_section(README, "headline", headline(RESULTS))


if __name__ == "__main__":
    main(sys.argv[1:])
