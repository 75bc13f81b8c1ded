"""How far the quicker arithmetics move the neural systems' results from those in float32."""

from itertools import chain

from benchmarks.harness import Row
from rte_cli import api
from rte_cli.corpus.loading import at_hand

SETS = ("rte1/dev", "rte2/dev", "rte3/dev")
MOST_CHANGED = 0.005  # of the labels
MOST_SHIFT = 0.3  # points of accuracy


def precision(lab):
    return _against_float32(lab, "nli-fast", every=2)


def precision_large(lab):
    return _against_float32(lab, "nli", every=8)


def _against_float32(lab, config, every):
    """It times nothing, so it works on the usual cache and resumes if it is interrupted."""
    sets = list(filter(at_hand, SETS))
    files = [lab.sample(name, every) for name in sets]
    exact, exact_runs = _results(config, files, "float32")
    for arithmetic in ("bfloat16", "int8"):
        rounded, runs = _results(config, files, arithmetic)
        what = f"`{config}` in {arithmetic}"
        yield _changed(f"{what}: three-way labels changed, untrained", exact, rounded)
        yield _changed("Two-way labels changed, calibrated", chain(*exact_runs), chain(*runs))
        shifts = [_accuracy(a) - _accuracy(b) for a, b in zip(runs, exact_runs, strict=True)]
        yield Row(
            f"Their points of accuracy gained on {', '.join(sets)}",
            ", ".join(f"{shift:+.2f}" for shift in shifts),
            f"within {MOST_SHIFT}",
            max(map(abs, shifts)) <= MOST_SHIFT,
        )
        moved = max(
            abs(share - other.probabilities[label])
            for one, other in zip(exact, rounded, strict=True)
            for label, share in one.probabilities.items()
        )
        yield Row("The largest change in a probability", f"{moved:.3f}")


def _results(config, files, arithmetic):
    """Returns the untrained predictions of all pairs, and each file's cross-validated ones."""
    aligner = {"type": "evidence", "contenders": 1}  # choosing a sentence changes no label
    settings = {"metrics.nli.precision": arithmetic, "groups.nli.aligner": aligner}
    judge, untrained, runs = api.load(config, settings=settings | {"labels": 3}), [], []
    for file in files:
        out = file.with_suffix(f".{config}.{arithmetic}")
        run = api.run(config, train=file, cv=5, settings=settings | {"labels": 2}, out=out)
        untrained += judge.predict([(pair.text, pair.hypothesis) for pair in run.pairs])
        runs.append(run.predictions)
    return untrained, runs


def _changed(what, expected, found):
    changed = [a.label != b.label for a, b in zip(expected, found, strict=True)]
    met = sum(changed) <= MOST_CHANGED * len(changed)
    return Row(what, f"{sum(changed)} of {len(changed):,}", f"at most {MOST_CHANGED:.1%}", met)


def _accuracy(predictions):
    return 100 * sum(each.label == each.gold for each in predictions) / len(predictions)
