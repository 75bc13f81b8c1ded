"""A system as a graph of keyed nodes."""

from rte_cli.config.system import Address, System
from rte_cli.core.code import code_digest
from rte_cli.core.component import Component
from rte_cli.core.fingerprint import digest, is_unstored
from rte_cli.engine.batch import Batch, PlanNode


def plan(system: System) -> dict[Address, PlanNode]:
    """Gives a node for each step, after those that it reads.

    A node's key covers the keys of its inputs, but not the name that the config gives it.
    """
    steps, nodes = system.steps(), dict[Address, PlanNode]()
    for address in system.order():
        step = steps[address]
        inputs = {each: nodes[each] for each in system.inputs(step)}
        parsed = getattr(step, "parsed", False) or any(n.annotator for n in inputs.values())
        annotator = system.annotator if parsed else None
        key = digest(
            [code_digest(each.__module__) for each in (Batch, Component)],
            step.fingerprint,
            annotator and annotator.fingerprint,
            [(each, node.key) for each, node in inputs.items()],
        )
        views, groups = (
            tuple(node for (section, _), node in inputs.items() if section == wanted)
            for wanted in ("views", "groups")
        )
        nodes[address] = PlanNode(address[1], step, step.fingerprint, key, annotator, views, groups)
    return nodes


def is_threaded(node: PlanNode) -> bool:
    """Tells whether a node, or a view that it reads, has a component that uses all the cores.

    A class with no file counts as one, since no other process could import it.
    """
    if is_unstored(node.key):
        return True
    return any(each.threaded for _, each in node.step.walk()) or any(map(is_threaded, node.views))


def turn(node: PlanNode) -> int:
    """Gives the round in which a node runs, which is never before that of its inputs.

    Nodes that use every core run in odd rounds, apart from those that run in workers.
    """
    earliest = max(map(turn, node.groups), default=0)
    return earliest + (earliest % 2 != is_threaded(node))
