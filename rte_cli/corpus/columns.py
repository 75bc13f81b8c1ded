"""Which of a file's columns, keys or attributes holds what."""

import re
from collections.abc import Iterable, Mapping, Sequence

# The first that a file has wins. GLUE's `index` is unique where the `pairID` beside it is not.
_NAMES = {
    "text": "premise text sentence1 sentencea t t1 text1 texta",
    "hypothesis": "hypothesis sentence2 sentenceb h t2 text2 textb",
    "label": "goldlabel gold entailment label entailmentjudgment entailmentlabel value judgment",
    "id": "id idx index pairid sentencepairid uid guid",
    "language": "language lang",
    "links": "goldlinks",
}
# These mean a text and a hypothesis only together, and where the names above give no pair.
_TOGETHER = (
    ("context", "hypothesis"),  # ANLI
    ("sentence", "question"),  # QNLI
    ("premise", "hypo"),  # XNLI's translated training sets
    ("context", "query"),  # NLI-FEVER
    ("evidence", "claim"),  # VitaminC
    ("doc", "claim"),  # LLM-AggreFact
    ("reference", "translation"),
)
# The log of a system that answers from passages. RAGAS's names come first, and then DeepEval's.
_LOG = {
    "text": "retrievedcontexts contexts retrievalcontext context passages documents document",
    "hypothesis": "response answer actualoutput summary",
    "question": "question userinput input query",
}
_NLI_FEVER = {"cid", "fid", "verifiable"}  # its other columns
_ANSWER = re.compile(r"answer|response|reply|output|completion|generat")
_READ = {key for field, keys in _NAMES.items() if field != "id" for key in keys.split()} | {"id"}
_OURS = ("task", "length", "category")

HOW_TO_DECLARE = (
    "Name them with `--column text=NAME --column hypothesis=NAME`, or with a config "
    "`--set data.columns.text=NAME --set data.columns.hypothesis=NAME`."
)


def column_key(name: str) -> str:
    return re.sub(r"[\s_\ufeff-]+", "", name.casefold())


def find_columns(names: Iterable[str], declared: Mapping[str, str]) -> dict[str, str]:
    """Gives the file's name for each of our fields. A declared column that is absent is skipped."""
    free = {column_key(name): name for name in names}
    columns = {
        field: free[column_key(name)]
        for field, name in declared.items()
        if column_key(name) in free
    }
    for field, keys in _NAMES.items():
        usual = (free[key] for key in keys.split() if key in free)
        if name := next((name for name in usual if name not in columns.values()), None):
            columns.setdefault(field, name)
    columns = _as_log(free, columns) or columns
    for text, hypothesis in _TOGETHER:
        both = {"text": free.get(text), "hypothesis": free.get(hypothesis)}
        lacking = {field: name for field, name in both.items() if name and field not in columns}
        taken = {name for field, name in columns.items() if field != "question"}
        if all(both.values()) and taken.isdisjoint(lacking.values()):
            columns |= lacking
    if "question" in free and free["question"] not in columns.values():
        columns.setdefault("question", free["question"])
    return columns


def _as_log(free: Mapping[str, str], found: dict[str, str]) -> dict[str, str] | None:
    """Gives the columns if they are those of a log: retrieved passages, and an answer."""
    spare = {key: name for key, name in free.items() if name not in found.values()}
    named = {
        field: name
        for field, keys in _LOG.items()
        if (name := next((spare[key] for key in keys.split() if key in spare), None))
    }
    columns = named | found
    is_log = "text" not in found or column_key(found["text"]) not in _NAMES["text"].split()
    return columns if is_log and {"text", "hypothesis"} <= columns.keys() else None


def rival_of_question(columns: Mapping[str, str], others: Sequence[str]) -> str | None:
    """Names a column that may hold the hypothesis, if a column of questions was taken for it.

    QNLI's `question` and NLI-FEVER's `query` are hypotheses, but in the log of a system that
    answers questions, the hypothesis is the answer. So `query` stands only in NLI-FEVER's layout.
    """
    key = column_key(columns.get("hypothesis", ""))
    rivals = [
        name for name in others if key in ("query", "question") and _ANSWER.search(column_key(name))
    ]
    if key == "query":
        rivals += [name for name in others if column_key(name) not in _NLI_FEVER]
    return next(iter(rivals), None)


def further_name(name: str) -> str:
    """Gives the name under which a further column is kept.

    It is never that of one of our fields.
    """
    key = column_key(name)
    if key in _READ:
        return f"original_{name}"
    return key if key in _OURS else name
