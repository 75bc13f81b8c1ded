"""Writes generated sections into the manual, between `<!-- name -->` and `<!-- end -->`."""

import re
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).parent.parent


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def write_section(page, name, text):
    path = ROOT / page
    pattern = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    with FileLock(ROOT / "runs/.pages.lock"):  # for `make -j`
        old = path.read_text(encoding="utf-8")
        new, found = pattern.subn(lambda match: f"{match[1]}{text.strip()}\n{match[2]}", old)
        if not found:
            raise SystemExit(f"{page} has no section '{name}'.")
        draft = path.with_suffix(".draft")
        draft.write_text(new, encoding="utf-8")
        draft.replace(path)
