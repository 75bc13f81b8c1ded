"""Compiles VerbNet's frames into the thematic role of each grammatical one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from rte_cli.resources.download import Download
from rte_cli.resources.index import Index
from rte_cli.resources.nltk_data import NltkData

VERBNET = NltkData("verbnet3")

Frame = dict[str, str]
"""Such as {"subject": "Agent", "object": "Theme", "prep:to": "Recipient"}."""


@dataclass(frozen=True)
class VerbNetIndex(Index):
    """A verb has its frames by class. A subclass has its parent's frames too."""

    def __str__(self) -> str:
        return "index/verbnet"

    def sources(self) -> list[Download]:
        return [VERBNET]

    def entries(self) -> Iterator[tuple[str, Any]]:
        found: dict[str, dict[str, list[Frame]]] = {}
        for path in sorted(VERBNET.path().glob("*.xml")):
            root = ElementTree.parse(path).getroot()
            for verb, frames in _members(root, []):
                found.setdefault(verb, {})[root.attrib["ID"]] = frames
        yield from found.items()


def _members(element: Element, inherited: list[Frame]) -> Iterator[tuple[str, list[Frame]]]:
    frames = inherited + [_frame(each) for each in element.iterfind("FRAMES/FRAME/SYNTAX")]
    for member in element.iterfind("MEMBERS/MEMBER"):
        yield member.attrib["name"].replace("_", " ").replace("-", " "), frames
    for subclass in element.iterfind("SUBCLASSES/VNSUBCLASS"):
        yield from _members(subclass, frames)


def _frame(syntax: Element) -> Frame:
    """A preposition that VerbNet gives only by its features is left out, with its noun phrase."""
    frame: Frame = {}
    roles = ["subject"]
    for element in syntax:
        value = element.get("value", "")
        if element.tag == "VERB":
            roles = ["object"]
        elif element.tag == "PREP":
            roles = [f"prep:{word}" for word in value.replace("|", " ").replace("?", "").split()]
        elif element.tag == "NP":
            if roles == ["object"] and "object" in frame:
                frame["indirect"] = frame["object"]
            frame |= dict.fromkeys(roles, value.lstrip("?"))
    return frame
