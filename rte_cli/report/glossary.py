"""What each feature of a system means, as its own component describes it."""

from dataclasses import replace

from rte_cli.config.system import System
from rte_cli.core.description import Description, Descriptions, look_up

MEMBER: Descriptions = {
    "score": "the score that the member {group} gives",
    "confidence": "the confidence of the member {group} in its own label",
    "probability": Description(
        "the confidence of the member {group} in entailment",
        high="the member {group} answers {steps}",
        low="the member {group} answers {steps}",
    ),
    "label.*": Description(
        "1 if the member {group} answers {name}",
        high="the member {group} answers {steps}",
        zero="the member {group} does not answer {name}",
    ),
}
"""The features of an ensemble's member."""


def describe(system: System, feature: str) -> Description | None:
    """None where the component, perhaps a plugin, does not describe it."""
    for name in (*system.groups, *system.features, *system.members):
        if (key := feature.removeprefix(f"{name}.")) == feature:
            continue
        if name in system.features:
            return system.features[name].describe(key)
        found = system.groups[name].describe(key) if name in system.groups else look_up(MEMBER, key)
        return found and replace(found.filled({"group": name}), group=name)
    return None
