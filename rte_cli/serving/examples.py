"""The pairs that the page offers to start from."""

from collections.abc import Iterable
from typing import NamedTuple


class Example(NamedTuple):
    title: str
    text: str
    hypothesis: str


_EXAMPLES = {
    "en": [
        Example("A broader word", "Ann bought a poodle.", "Ann bought a dog."),
        Example("Every", "Every dog barked.", "Every poodle barked."),
        Example("Negation", "No student passed the exam.", "A student passed the exam."),
        Example(
            "Swapped roles", "The lawyer thanked the doctor.", "The doctor thanked the lawyer."
        ),
        Example(
            "Numbers", "The museum sold 340 tickets.", "The museum sold more than 300 tickets."
        ),
        Example(
            "News",
            "Halden Bank, which was founded in Oslo in 1921, said on Monday that it had bought a "
            "Danish rival.",
            "Halden Bank was founded in 1921.",
        ),
    ],
    "zh-hans": [
        Example("省略", "这家工厂去年生产了三千辆自行车。", "这家工厂生产自行车。"),
        Example("否定", "小王昨天没有参加会议。", "小王昨天参加了会议。"),
        Example("年份", "这座大桥于2009年建成。", "这座大桥于2011年建成。"),
    ],
    "zh-hant": [
        Example("省略", "這家工廠去年生產了三千輛自行車。", "這家工廠生產自行車。"),
        Example("否定", "小王昨天沒有參加會議。", "小王昨天參加了會議。"),
    ],
    "ja": [
        Example("省略", "田中さんは昨日、駅の近くで本を買った。", "田中さんは本を買った。"),
        Example("否定", "田中さんは会議に出席しなかった。", "田中さんは会議に出席した。"),
    ],
    "de": [
        Example("Weglassen", "Anna hat gestern ein Buch gekauft.", "Anna hat ein Buch gekauft.")
    ],
    "it": [Example("Omissione", "Ieri Anna ha comprato un libro.", "Anna ha comprato un libro.")],
}


def examples_in(languages: Iterable[str]) -> list[Example]:
    return [each for code in dict.fromkeys(languages) for each in _EXAMPLES.get(code, ())]
