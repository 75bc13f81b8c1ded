"""The sample logs of lm-evaluation-harness 0.4, which its option `--log_samples` writes.

A line has the pair under `doc`, the requests under `arguments`, and what the model gave for each
under `filtered_resps`: a text, or for each choice its log-likelihood and whether it is the greedy
one. The choices' order varies: RTE has True and False, and WNLI False and True; MNLI and ANLI have
True, Neither and False, and CB True, False and Neither. So each is known by its word.
"""

from collections.abc import Mapping, Sequence
from math import exp, isfinite, isnan
from pathlib import Path
from string import punctuation, whitespace
from typing import Any

import msgspec

from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label
from rte_cli.corpus.columns import find_columns
from rte_cli.corpus.records import Record, text_of
from rte_cli.corpus.spelling import is_label
from rte_cli.evaluation.answers import Answer, Judgment, likeliest, predicted_labels


class _Sample(msgspec.Struct):
    doc_id: int
    doc: dict[str, Any]
    filtered_resps: list[str | tuple[float, Any]]
    arguments: dict[str, dict[str, Any]] | list[list[Any]] = []
    target: Any = None
    filter: str = "none"


def is_sample_log(records: Sequence[Record]) -> bool:
    return bool(records) and {"doc_id", "doc", "filtered_resps"} <= records[0].fields.keys()


def read_samples(
    records: Sequence[Record], path: Path, declared: Mapping[str, str], label_map: Mapping[str, str]
) -> list[Answer]:
    """Reads the samples. A prediction is the likeliest choice, as for `acc`, or else the reply."""
    answers, filters = [], set()
    for record in records:
        place = f"{path}, {record.place}"
        try:
            sample = msgspec.convert(record.fields, _Sample, strict=False)
        except msgspec.ValidationError as error:
            raise RteError(f"{place}: no sample of lm-evaluation-harness ({error}).") from None
        filters.add(sample.filter)
        if len(filters) > 1:
            raise RteError(
                f"{place}: the log has the filters {' and '.join(sorted(filters))}, and so "
                "several answers to a pair. Keep the lines of one."
            )
        if "acc_mutual_info" in record.fields:  # each choice is asked again, with no context
            del sample.filtered_resps[len(sample.filtered_resps) // 2 :]
        gold, judgment = _judged(sample, place, label_map)
        pair = {f: text_of(sample.doc[n]) for f, n in find_columns(sample.doc, declared).items()}
        prediction = Prediction(pair.get("id") or str(sample.doc_id), gold, *judgment)
        answers.append(Answer(place, prediction, pair.get("text", ""), pair.get("hypothesis", "")))
    return answers


def _judged(
    sample: _Sample, place: str, label_map: Mapping[str, str]
) -> tuple[Label | None, Judgment]:
    """Gives the label of the harness's own target, where it is known, and the model's judgment."""
    if len(sample.filtered_resps) == 1 and isinstance(reply := sample.filtered_resps[0], str):
        # A filter that finds no answer in a reply gives "[invalid]".
        word = reply.strip(punctuation + whitespace) or "invalid"
        meanings = {"invalid": "null", "neither": "unknown", **label_map}
        return None, Judgment(predicted_labels([word], [place], meanings)[0])
    likelihoods = [each[0] for each in sample.filtered_resps if not isinstance(each, str)]
    if len(likelihoods) < 2 or any(map(isnan, likelihoods)) or not isfinite(max(likelihoods)):
        raise RteError(
            f"{place}: `filtered_resps` has neither one text nor a log-likelihood for each choice. "
            "Is the task's `output_type` multiple_choice or generate_until?"
        )
    requests = sample.arguments
    if isinstance(requests, dict):
        requests = [list(each.values()) for each in requests.values()]
    words = [text_of(each[1]) for each in requests[: len(likelihoods)] if len(each) > 1]
    numbers = [str(at) for at in range(len(likelihoods))]
    false = Label.CONTRADICTION if len(numbers) == 3 else Label.NON_ENTAILMENT
    meanings = {"neither": "unknown", "false": false, **label_map}
    worded = len(words) == len(numbers) and all(is_label(word, meanings) for word in words)
    labels = predicted_labels(words if worded else numbers, [place] * len(numbers), meanings)
    targets = dict(zip(numbers, labels, strict=True)) | dict(zip(words, labels, strict=False))
    odds = [exp(each - max(likelihoods)) for each in likelihoods]
    return targets.get(text_of(sample.target)), likeliest(labels, [o / sum(odds) for o in odds])
