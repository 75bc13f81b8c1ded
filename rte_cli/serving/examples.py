"""The pairs that the page offers to start from."""

from collections.abc import Iterable
from typing import NamedTuple


class Preset(NamedTuple):
    title: str
    text: str
    hypothesis: str


_EXAMPLES = {
    "en": [
        Preset("A broader word", "Ann bought a poodle.", "Ann bought a dog."),
        Preset("Every", "Every dog barked.", "Every poodle barked."),
        Preset("Negation", "No student passed the exam.", "A student passed the exam."),
        Preset("Swapped roles", "The lawyer thanked the doctor.", "The doctor thanked the lawyer."),
        Preset("Numbers", "The museum sold 340 tickets.", "The museum sold more than 300 tickets."),
        Preset(
            "News",
            "Halden Bank, which was founded in Oslo in 1921, said on Monday that it had bought a "
            "Danish rival.",
            "Halden Bank was founded in 1921.",
        ),
    ],
    "zh-hans": [
        Preset("省略", "这家工厂去年生产了三千辆自行车。", "这家工厂生产自行车。"),
        Preset("否定", "小王昨天没有参加会议。", "小王昨天参加了会议。"),
        Preset("年份", "这座大桥于2009年建成。", "这座大桥于2011年建成。"),
    ],
    "zh-hant": [
        Preset("省略", "這家工廠去年生產了三千輛自行車。", "這家工廠生產自行車。"),
        Preset("否定", "小王昨天沒有參加會議。", "小王昨天參加了會議。"),
    ],
    "ja": [
        Preset("省略", "田中さんは昨日、駅の近くで本を買った。", "田中さんは本を買った。"),
        Preset("否定", "田中さんは会議に出席しなかった。", "田中さんは会議に出席した。"),
    ],
    "de": [Preset("Weglassen", "Anna hat gestern ein Buch gekauft.", "Anna hat ein Buch gekauft.")],
    "it": [Preset("Omissione", "Ieri Anna ha comprato un libro.", "Anna ha comprato un libro.")],
}


def examples_in(languages: Iterable[str]) -> list[Preset]:
    return [each for code in dict.fromkeys(languages) for each in _EXAMPLES.get(code, ())]
