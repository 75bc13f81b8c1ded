"""Brings what an earlier release stored into today's terms. The folder itself is never changed.

A component that renames an option says so in its `renamed_options`.
"""

from typing import Any

from rte_cli.core.labels import Label, Task

_BEFORE_THE_OPTION = {"llm": {"constrained": False}}  # what a component did, by its type


def with_earlier_defaults(stored: Any) -> Any:
    """Gives a stored config with the options that were added since, set to what it did then."""
    if isinstance(stored, list):
        return list(map(with_earlier_defaults, stored))
    if not isinstance(stored, dict):
        return stored
    # A variant is stored as it was written, and keeps today's defaults.
    inner = {key: v if key == "ablate" else with_earlier_defaults(v) for key, v in stored.items()}
    return _BEFORE_THE_OPTION.get(str(stored.get("type")), {}) | inner


def states_of_format_1(states: dict[str, Any], task: Task) -> dict[str, Any]:
    """Turns the learned states of a run of format 1 into today's.

    In that format, filters were a component around the decider, and `back_off` had a state of its
    own.
    """
    labels = {"proof": Label.ENTAILMENT, "refutation": task.collapse(Label.CONTRADICTION)}
    migrated: dict[str, Any] = {}
    for path, state in states.items():
        moved = path.replace("decision.decider", "decision", 1)
        if path == "decision":
            verdicts = {f"filter {name}": each for name, each in state["verdicts"].items()}
        elif isinstance(state, dict) and state.keys() == {"precision", "lowest", "highest"}:
            verdicts = {name: [labels[name], each] for name, each in state["precision"].items()}
        else:
            migrated[moved] = state
            continue
        earlier = migrated.get(key := f"{moved}:override_state", {}).get("verdicts", {})
        migrated[key] = {bound: state[bound] for bound in ("lowest", "highest")}
        migrated[key]["verdicts"] = earlier | verdicts
    return migrated
