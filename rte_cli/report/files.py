"""The reports in a run's folder."""

from rte_cli.report import summary
from rte_cli.report.ablation import ablation_table
from rte_cli.report.page import render_page
from rte_cli.report.table import Table, markdown_sections, markdown_text
from rte_cli.runs.format import Run


def write_reports(run: Run, table_page: str = "") -> None:
    """Writes a run's reports. `table_page` leads from its folder to the page of its table."""
    ablation = ablation_table(run) if run.reached("ablate") else None
    (run.folder / "report.html").write_bytes(render_page(run, ablation, table_page))
    files = {"report.md": _markdown(run, ablation)}
    if ablation:
        cautions = summary.cautions(run.metrics)
        files["ablation.csv"] = ablation.to_csv()
        files["ablation.md"] = "\n".join([ablation.to_markdown(), *(f"{c}\n" for c in cautions)])
        files["ablation.tex"] = ablation.to_latex() + "".join(f"% {c}\n" for c in cautions)
    for name, content in files.items():
        (run.folder / name).write_text(content, encoding="utf-8", newline="\n")


def _markdown(run: Run, ablation: Table | None) -> str:
    figures = "".join(
        f"- {name}: **{value}**" + (f" ({', '.join(remarks)})\n" if remarks else "\n")
        for name, value, remarks in summary.headline(run.metrics)
    )
    tables = [*summary.tables(run.metrics), *([ablation] if ablation else [])]
    blocks = [
        f"# {markdown_text(run.manifest.name)}\n",
        f"{markdown_text(summary.setting(run.manifest))}.\n",
        figures,
        *(f"{caution}\n" for caution in summary.cautions(run.metrics)),
        markdown_sections(tables),
    ]
    return "\n".join(filter(None, blocks))
