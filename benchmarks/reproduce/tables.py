"""The sections of the results that are each one call of `rte table`."""

from dataclasses import replace

from benchmarks.reproduce.command import Command
from rte_cli.core.errors import Unavailable

RTE = ("rte1", "rte2", "rte3", "rte4", "rte5")
RITE = ("rite1-cs", "rite2-cs", "rite-val-cs")
THREE_WAY = {"labels": 3}
# The model is not asked which sentence decided, which saves time and changes no decision.
UNEXPLAINED = {"groups.nli.aligner.contenders": 1}
EXACT = UNEXPLAINED | {"metrics.nli.precision": "float32"}  # alike on every processor
TWO_WAY = {"labels": 2}

WORDS = ("boli", "hypothesis-only", "overlap", "lea", "multi-align")
STRUCTURE = ("tree-edit", "edits", "edits-verbocean", "dependency-features", "dependency-fit")
PROOFS = ("slim", "blue", "commitments", "rewrite", "natural-logic-aligned")
PROVERS = ("logic", "natural-logic")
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

# The pairs of MED whose id is no multiple of 5 were not read while the systems were built.
MED_UNREAD = "med/test@id=*1,*2,*3,*4,*6,*7,*8,*9"
UNREAD = ("sick/test", "nan-nli/dev", "negated-snli/dev", "mnli/dev", "chaosnli/dev")
UNREAD_TWO_WAY = (MED_UNREAD, "equate-news/dev")
DEVELOPED = (
    *("fracas/test", "cad/dev", "equate-bounds/dev", "equate-sums/dev"),
    *("temporal/dev", "imppres/dev", "veridicality/dev", "conjnli/dev"),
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
        "table", (*PROVERS, "blue", "classic"), train=("rte5/dev",), test=UNREAD, settings=THREE_WAY
    ),
    "reasoning-two-way": Command(
        "table",
        (*PROVERS, "boli", "classic"),
        train=("rte3/dev",),
        test=UNREAD_TWO_WAY,
        settings=TWO_WAY,
    ),
    "reasoning-developed": Command("table", PROVERS, test=DEVELOPED),
    "neural-rte": Command("table", NEURAL, RTE, settings=EXACT),
    "neural-three-way": Command("table", NEURAL, RTE[3:], settings=THREE_WAY | EXACT),
    "neural-rite": Command("table", NEURAL[2:], RITE, settings=EXACT),
    "neural-rite-english": Command("table", NEURAL[:2], RITE[:1], settings=EXACT),
    "neural-multilingual-on-dev": Command(
        "table", ("nli-multilingual", "nli-2mil7"), RITE[::2], cv=5, settings=EXACT
    ),
    "neural-contextual": Command("table", ("classic", "classic-contextual"), RTE),
    "neural-contextual-rite": Command("table", ("classic-zh", "classic-zh-contextual"), RITE),
    "neural-tuned-rte": Command("table", ("nli-fast", "nli-tuned"), ("rte3",), settings=EXACT),
    "neural-tuned-sick": Command(
        "table",
        ("nli-fast", "nli-tuned"),
        train=("sick/train",),
        test=("sick/test",),
        settings=THREE_WAY | EXACT,
    ),
    "neural-tuned-rite-val": Command(
        "table", ("nli-multilingual", "nli-tuned-multilingual"), RITE[2:], settings=EXACT
    ),
}


def section(command):
    command = command.at_hand()
    if not (command.on or command.test):
        raise Unavailable("None of its corpora is at hand.")
    # The page explains the marks once, so no table needs its note.
    shown = replace(command.run().tables()[0], note="")
    return f"{command.block()}\n\n{shown.to_markdown()}"
