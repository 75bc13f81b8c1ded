"""The sections of the results that are each one call of `rte table`."""

from benchmarks.reproduce.command import Command
from rte_cli.core.errors import Unavailable

RTE = ("rte1", "rte2", "rte3", "rte4", "rte5")
RITE = ("rite1-cs", "rite2-cs", "rite-val-cs")
THREE_WAY = {"labels": 3}
# The model is not asked which sentence decided, which saves time and changes no decision.
UNEXPLAINED = {"groups.nli.aligner.contenders": 1}
TWO_WAY = {"labels": 2}

WORDS = ("boli", "hypothesis-only", "overlap", "lea", "multi-align")
STRUCTURE = ("tree-edit", "edits", "edits-verbocean", "dependency-features", "dependency-fit")
PROOFS = ("slim", "blue", "commitments", "rewrite", "natural-logic", "natural-logic-aligned")
LEARNED = ("subsumption", "latent-alignment", "tree-kernel")
ALIGNMENT = ("plain-alignment", "labeled-alignment")
HOWNET = ("plain-alignment-hownet", "labeled-alignment-hownet")
ENGLISH = (*WORDS, *STRUCTURE, *PROOFS, *LEARNED, *ALIGNMENT, "classic")
CHINESE = (
    *ALIGNMENT,
    *HOWNET,
    "hypothesis-only",
    "overlap",
    "lea",
    "tree-edit",
    "edits",
    "classic-zh",
)
NEURAL = ("nli", "nli-fast", "nli-multilingual")
HYBRIDS = ("nli", "hybrid", "nli-fast", "hybrid-fast")

# The pairs of MED whose id is no multiple of 5 were not read while the systems were built.
MED_UNREAD = "med/test@id=*1,*2,*3,*4,*6,*7,*8,*9"
REASONING = ("sick/test", "med/test", MED_UNREAD, "fracas/test", "hans-like/dev")

# The large model is slow, so it gets about 300 pairs of each set, by their ids.
_SIX_IN_100 = "@id=*01,*02,*31,*32,*61,*62"
SAMPLES = (
    f"sick/test{_SIX_IN_100}",
    f"med/test{_SIX_IN_100}",
    "fracas/test@premises=1",
    "hans-like/dev@id=*00",
)

TABLES = {
    "rte": Command("table", ENGLISH, RTE, settings=TWO_WAY),
    "rte-three-way": Command(
        "table", (*ENGLISH, "dependency-fit-two-step"), RTE[3:], settings=THREE_WAY
    ),
    "rite": Command("table", CHINESE, RITE),
    "rite-val-balanced": Command(
        "table",
        ("classic-zh",),
        RITE[2:],
        settings={"decision.parameters.class_weight": "balanced"},
    ),
    "japanese": Command(
        "table", ("overlap", "labeled-alignment", "classic-zh"), ("jsick",), settings=THREE_WAY
    ),
    "reasoning": Command(
        "table", ("boli", *PROOFS, "classic"), train=("rte3/dev",), test=REASONING, settings=TWO_WAY
    ),
    "reasoning-three-way": Command(
        "table",
        ("blue", "natural-logic", "classic"),
        train=("rte5/dev",),
        test=("sick/test", "fracas/test@premises=1", "phenomena-en/test"),
        settings=THREE_WAY,
    ),
    "reasoning-samples": Command(
        "table",
        ("boli", "natural-logic", "classic"),
        train=("rte3/dev",),
        test=SAMPLES,
        settings=TWO_WAY,
    ),
    "neural-rte": Command("table", (*HYBRIDS, NEURAL[2]), RTE, settings=UNEXPLAINED),
    "neural-three-way": Command("table", NEURAL, RTE[3:], settings=THREE_WAY | UNEXPLAINED),
    "neural-rite": Command("table", NEURAL[2:], RITE, settings=UNEXPLAINED),
    "neural-rite-english": Command("table", NEURAL[:2], RITE[:1], settings=UNEXPLAINED),
    "neural-reasoning": Command(
        "table", HYBRIDS, train=("rte3/dev",), test=SAMPLES, settings=UNEXPLAINED
    ),
    "neural-multilingual-on-dev": Command(
        "table", ("nli-multilingual", "nli-2mil7"), RITE[::2], cv=5, settings=UNEXPLAINED
    ),
    "neural-contextual": Command("table", ("classic", "classic-contextual"), RTE),
    "neural-contextual-rite": Command("table", ("classic-zh", "classic-zh-contextual"), RITE),
    "neural-tuned-rte": Command(
        "table", ("nli-fast", "nli-tuned"), ("rte3",), settings=UNEXPLAINED
    ),
    "neural-tuned-sick": Command(
        "table",
        ("nli-fast", "nli-tuned"),
        train=("sick/train",),
        test=("sick/test",),
        settings=THREE_WAY | UNEXPLAINED,
    ),
    "neural-tuned-rite-val": Command(
        "table", ("nli-multilingual", "nli-tuned-multilingual"), RITE[2:], settings=UNEXPLAINED
    ),
}


def section(command):
    command = command.at_hand()
    if not (command.on or command.test):
        raise Unavailable("None of its corpora is at hand.")
    matrix = command.run()
    return f"{command.block()}\n\n{matrix.tables()[0].to_markdown()}"
