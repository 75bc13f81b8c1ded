"""Words and lengths that go with one label more often than chance would have it."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, quantiles
from typing import Any

from rte_cli.core.labels import Label
from rte_cli.evaluation.statistics import LEVEL, holm, wilson

_RAREST = 5  # hypotheses with a word, for it to be tested

Words = Sequence[str]


def word_cues(
    hypotheses: Sequence[Words], labels: Sequence[Label]
) -> tuple[list[dict[str, Any]], int]:
    """Gives the significant cues, the most telling first, and the number of tests.

    Each word is tested with each label by Fisher's exact test, one-sided: were the labels dealt at
    random, how often would so many of the word's hypotheses get this one? Holm corrects for all.
    """
    from scipy.stats import hypergeom

    totals = Counter(labels)
    counts: dict[Label, Counter[str]] = {label: Counter() for label in totals}
    for words, label in zip(hypotheses, labels, strict=True):
        counts[label].update(set(words))
    sizes = sum(counts.values(), Counter[str]())
    common = sorted(word for word, size in sizes.items() if size >= _RAREST and len(totals) > 1)
    rows: list[dict[str, Any]] = []
    for label, total in totals.items() if common else ():
        tables = list({(counts[label][word] - 1, sizes[word]) for word in common})
        fewer, drawn = zip(*tables, strict=True)
        tails = dict(
            zip(tables, hypergeom.sf(fewer, len(labels), total, drawn).tolist(), strict=True)
        )
        rows += (
            {
                "word": word,
                "label": label.value,
                "count": count,
                "pairs": size,
                "share": count / size,
                "expected": total / len(labels),
                "p_value": tails[count - 1, size],
            }
            for word in common
            for count, size in [(counts[label][word], sizes[word])]
        )
    cues = [row for row in _corrected(rows) if row["p_holm"] < LEVEL]
    cues.sort(key=lambda row: row["expected"] - wilson(row["count"], row["pairs"])[0])
    return cues, len(rows)


def length_cues(
    pairs: Sequence[tuple[Words, Words]], labels: Sequence[Label]
) -> list[dict[str, Any]]:
    """Gives each label's lengths, and its share of shared words, against those of the other labels.

    `auc` is the chance that a pair of the label has the higher value. The test is Mann and
    Whitney's. With two labels, it is one test for both.
    """
    from scipy.stats import mannwhitneyu

    measures: dict[str, Sequence[float]] = {
        "words in the hypothesis": [len(hypothesis) for _, hypothesis in pairs],
        "words in the text": [len(text) for text, _ in pairs],
        "per cent of the hypothesis in the text": [
            100 * len(set(hypothesis).intersection(text)) / (len(set(hypothesis)) or 1)
            for text, hypothesis in pairs
        ],
    }
    used = [label for label in Label if label in labels]
    rows: list[dict[str, Any]] = []
    for name, values in measures.items() if len(used) > 1 else ():
        for label in used:
            own = [value for value, each in zip(values, labels, strict=True) if each is label]
            rest = [value for value, each in zip(values, labels, strict=True) if each is not label]
            test = mannwhitneyu(own, rest)
            rows.append(
                {
                    "measure": name,
                    "label": label.value,
                    "mean": fmean(own),
                    "quartiles": quantiles(own, method="inclusive") if own[1:] else own * 3,
                    "auc": float(test.statistic) / len(own) / len(rest),
                    "p_value": float(test.pvalue) if len(set(values)) > 1 else 1.0,
                }
            )
    if len(used) != 2:
        return _corrected(rows)
    adjusted = holm([row["p_value"] for row in rows[::2]])
    return [row | {"p_holm": adjusted[at // 2]} for at, row in enumerate(rows)]


def _corrected(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    for row, adjusted in zip(rows, holm([row["p_value"] for row in rows]), strict=True):
        row["p_holm"] = adjusted
    return rows
