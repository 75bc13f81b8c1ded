import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.core.errors import RteError
from rte_cli.corpus.passages import joined_passages
from rte_cli.documents.claims import claims_of
from rte_cli.documents.locating import Locator
from rte_cli.documents.reading import read_file, read_files, read_text
from rte_cli.documents.structure import as_one_text, standing_alone

PROSE = [
    "The court rejected the rumour that Birch sold boats to Chile.",
    "Dr. Okoro of Alder Corp. founded the mill in March 2015.",
    "Its output fell to 1.",
    "Sales rose - by 3.5% - after Lund et al. (2019) praised it.",
    "Nobody says Mira Holt Lind Left Oslo Harbour early.",
    "She gave one reason: Prices were high.",
    "It was ranked # 4 in the year 2020.",
]


def evidence(text):
    return [each.in_context for each in standing_alone(read_text(text))]


def claims(text):
    return [each.text for each in claims_of(read_text(text), "en") if not each.aside]


@given(st.lists(st.sampled_from(PROSE), min_size=1, max_size=5), st.integers(12, 100))
def test_wrapping_changes_no_claim_and_cuts_no_sentence(sentences, width):
    wrapped = textwrap.fill(" ".join(sentences), width, break_long_words=False)
    assert claims(wrapped) == sentences
    assert [each.text for each in read_text(wrapped)] == sentences


@given(st.lists(st.sampled_from(PROSE[:2]), min_size=1, max_size=3), st.data())
def test_nor_does_a_break_between_any_two_words(sentences, data):
    words = " ".join(sentences).split()
    text = "".join(word + data.draw(st.sampled_from([" ", " ", "\n"])) for word in words)
    assert claims(text) == sentences


@given(st.text("ab1 .:\n#-*>|<`[]&•", max_size=60))
def test_any_text_is_read_and_its_sentences_lie_on_its_lines(text):
    for each in read_text(text):
        assert 1 <= each.line <= each.end_line <= text.count("\n") + 1
        start, end = Locator(text).span(each)
        assert 0 <= start <= end <= len(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "# Plans\n## Small\nIt costs 4 euros.\n## Large\nIt costs 9 euros.",
            ["Plans: Small: It costs 4 euros.", "Plans: Large: It costs 9 euros."],
        ),
        (
            "We lend:\n• Maps\n• Boats\nWe never lend:\n(a) Cars\n\nAsk us.",
            ["We lend: Maps.", "We lend: Boats.", "We never lend: Cars.", "Ask us."],
        ),
        ("We never lend:\nCars\nGuns", ["We never lend: Cars.", "We never lend: Guns."]),
        ("1. Ness:\n- Old\n- Red\n2. Holm:\n- New", ["Ness: Old.", "Ness: Red.", "Holm: New."]),
        ("\x1b[32mWe never lend:\x1b[0m\n- Cars", ["We never lend: Cars."]),
        ("- Fruit\n  - Pears\n- Nuts", ["Fruit.", "Fruit: Pears.", "Nuts."]),
        (
            "**Small**\n\nIt is red.\n\nLarge Size\n\nIt is blue.",
            ["Small: It is red.", "Large Size: It is blue."],
        ),
        ("This is a myth:\n\n> Bats are blind.", ["This is a myth: Bats are blind."]),
        (
            "| Plan | Fee |\n|---|---|\n| Small | 4 |\n| Large | 9 |",
            ["Plan: Small; Fee: 4.", "Plan: Large; Fee: 9."],
        ),
        ("Ann: Hi. I left\nBo: Me too", ["Ann: Hi.", "Ann: I left.", "Bo: Me too."]),
        (
            "They found no sign that\n\n12\n\nYearly Report\n\nthe dam leaks.",
            ["They found no sign that the dam leaks."],
        ),
        ("Nobody said that\n\nBirch sold boats.", ["Nobody said that Birch sold boats."]),
        ("It is 2*3*4, or <your name>, ~~not~~ *now*.", ["It is 2*3*4, or <your name>, now."]),
        ("<!-- It is free. -->\nIt costs <span hidden>not </span>4.", ["It costs 4."]),
        (
            "The following are myths. Beware.\n- Bats are blind.",
            ["The following are myths.", "Beware.", "The following are myths. Bats are blind."],
        ),
        ("Not lent\n- Cars", ["Not lent.", "Not lent: Cars."]),
        ("#\xa0Small\nIt is red.", ["Small: It is red."]),
        ("NOT LENT\n\nCars\nGuns", ["NOT LENT.", "NOT LENT: Cars.", "NOT LENT: Guns."]),
        ("Small\nFee: 4\nSeats: 1", ["Small.", "Small: Fee: 4.", "Small: Seats: 1."]),
        ("**Small**\nIt is red. It is light.", ["Small: It is red.", "Small: It is light."]),
        ("**Small:**\n\nIt is red.\n\nIt is light.", ["Small: It is red.", "Small: It is light."]),
        ("**Not lent:**\n- Cars\n\nAsk us.", ["Not lent: Cars.", "Ask us."]),
        ("- Small boat: Red. It is light.", ["Small boat: Red.", "Small boat: It is light."]),
        ("| Not lent |\n|---|\n| Cars |", ["Not lent: Cars."]),
        (
            "| Boat | Sail | Oars |\n|---|---|---|\n| Small | ❌ | ✔️ |",
            ["Boat: Small; Sail: no; Oars: yes."],
        ),
        (
            "<table><thead><tr><td>Boat<td>Fee</thead><tr><th colspan=2>Sold<tr><td>Small<td>4",
            ["Sold: Boat: Small; Fee: 4."],
        ),
        (
            "<table><tr><td>Boat<td>Fee<td>Sail<tr><td>Small<td>4<td><img alt=none></table>",
            ["Boat: Small; Fee: 4; Sail: none."],
        ),
        ('It costs <span style="text-decoration: line-through">9</span> 4.', ["It costs 4."]),
        ("1984. It was cold.", ["1984. It was cold."]),
        ("山上有\n水。\n火。", ["山上有水。", "火。"]),
    ],
)
def test_each_sentence_is_read_with_what_governs_it(text, expected):
    assert evidence(text) == expected


def test_a_text_with_no_full_stop_is_read_in_stretches_that_overlap():
    stretches = evidence(" ".join(f"word{at}" for at in range(1000)))
    assert max(map(len, stretches)) < 700
    assert all(any(f"word{at} word{at + 1}" in each for each in stretches) for at in range(999))


def test_a_heading_is_repeated_only_where_it_changes():
    sentences = standing_alone(read_text("# Small\nIt is red. It is light.\n# Large\nIt is blue."))
    assert as_one_text(sentences) == "Small: It is red. It is light. Large: It is blue."


def test_nothing_reaches_from_one_passage_of_a_list_into_the_next():
    text = joined_passages(["# Small\nIt is made of", "wood is dear."])
    assert evidence(text) == ["Small: It is made of.", "wood is dear."]
    assert read_text(text)[-1].line == text.count("\n") + 1


def test_html_gives_what_a_browser_shows_with_its_lines():
    page = """<!DOCTYPE html><html><head><style>p {}</style><script>"It is free."</script></head>
    <body><nav>Home</nav><h2>Fees</h2><!--
    <p>It is free.</p> -->
    <p style="display: none">It is free.</p><p>It costs &pound;14, or 10<sup>3</sup>
    pence.<sup>2</sup> Ask<br>us.
    <table><tr><th>Who<th>Day<th>Fee
    <tr><td rowspan=2>Child<td>Monday<td>1
    <tr><td colspan=2>Shut</table><dl><dt>Open<dd>Daily</dl>"""
    assert [(each.line, each.in_context) for each in standing_alone(read_text(page))] == [
        (4, "Fees: It costs £14, or 10^3 pence."),
        (5, "Fees: Ask us."),
        (7, "Fees: Ask us. Who: Child; Day: Monday; Fee: 1."),
        (8, "Fees: Ask us. Who: Child; Day: Shut; Fee: Shut."),
        (8, "Fees: Open."),
        (8, "Fees: Open: Daily."),
    ]


def pdf(*pages):
    """Each page is a list of (height, size, text), where `|` parts cells. Capitals are in bold."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</F<</Subtype/Type1/BaseFont/Helvetica>>/B<</Subtype/Type1/BaseFont/Helvetica-Bold>>>>",
    ]
    for lines in pages:
        drawn = "".join(
            f"BT /{'FB'[text.isupper()]} {size} Tf {72 + 150 * at} {y} Td ({cell}) Tj ET\n"
            for y, size, text in lines
            for at, cell in enumerate(text.split("|"))
        )
        objects.append(f"<</Length {len(drawn)}>>\nstream\n{drawn}endstream")
        page = "/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font 3 0 R>>"
        objects.append(f"<<{page}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{5 + 2 * at} 0 R" for at in range(len(pages)))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    body = "".join(f"{at} 0 obj\n{each}\nendobj\n" for at, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def test_a_pdf_loses_its_furniture_and_keeps_a_sentence_across_pages(tmp_path):
    first = [
        (760, 9, "Review, page 1"),
        (700, 18, "Dams"),
        (660, 10, "The engi-"),
        (648, 10, "neers found no sign that"),
    ]
    second = [
        (760, 9, "Review, page 2"),
        (700, 10, "the dam leaks."),
        (660, 10, "We never lend:"),
        (648, 10, "- Cars"),
        (30, 9, "2"),
    ]
    (tmp_path / "a.pdf").write_bytes(pdf(first, second))
    assert [(e.page, e.in_context) for e in standing_alone(read_file(tmp_path / "a.pdf"))] == [
        (1, "Dams: The engineers found no sign that the dam leaks."),
        (2, "Dams: We never lend: Cars."),
    ]


def test_a_pdfs_line_in_bold_is_a_heading(tmp_path):
    lines = [(700, 10, "NOT LENT"), (670, 10, "Cars"), (640, 10, "Guns")]
    (tmp_path / "a.pdf").write_bytes(pdf(lines))
    assert read_file(tmp_path / "a.pdf")[-1].in_context == "NOT LENT: Guns."


def test_a_pdfs_table_is_read_by_rows(tmp_path):
    rows = [(700, 10, "Plan|Fee|Seats"), (688, 10, "Small|4|1"), (676, 10, "Large|9|5")]
    (tmp_path / "a.pdf").write_bytes(pdf(rows))
    found = [each.text for each in read_file(tmp_path / "a.pdf")]
    assert found == ["Plan: Small; Fee: 4; Seats: 1", "Plan: Large; Fee: 9; Seats: 5"]


@pytest.mark.parametrize(
    ("data", "message"),
    [(pdf([]), "no text.*OCR"), (b"%PDF-1.4 cut", "as a PDF"), (b"\x89PNG\0", "line 1: not UTF-8")],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, data, message):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(RteError, match=message):
        read_files([tmp_path / "file"])


def test_a_folder_gives_its_text_files_once(tmp_path, caplog):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "a.txt").write_bytes(b"\xef\xbb\xbfOne.\r\n\r\n    Two.\r\n")
    (tmp_path / ".hidden").write_text("Three.")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\0")
    found = read_files([tmp_path, tmp_path / "sub" / "a.txt"])
    assert [(each.line, each.text) for each in found] == [(1, "One."), (3, "Two.")]
    assert "picture.png" in caplog.text


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (
            "Sure! Here's a short summary of the text:\n\n1. Alder grew.\n2. Birch shrank.",
            ["Alder grew.", "Birch shrank."],
        ),
        ("Here is my answer: Alder grew. Hope this helps!", ["Alder grew."]),
        ("Based on the provided context, Alder grew [2]. Need more?", ["Alder grew."]),
        (
            "Alder shut these mills:\n- Ness\n- Holm",
            ["Alder shut these mills: Ness", "Alder shut these mills: Holm"],
        ),
        ("## Shut mills\n- Ness", ["Shut mills: Ness"]),
        ("---\ntitle: A\n---\nAlder\n=====\n~~~\nmake\n~~~\nIt grew.", ["It grew."]),
        ("It grew.\n\nSources:\n- Lund, The Mill, 2019\n\n[1] Holt 2020", ["It grew."]),
        ("I'm sorry, but I cannot answer that. The context does not mention Birch.", []),
        ("I don't know the year, but Alder grew.", ["Alder grew."]),
        ("I cannot say why, because Alder hid it.", ["I cannot say why, because Alder hid it."]),
        ("Did you know that Alder grew?", ["Alder grew."]),
        ("Here is the mill that Alder shut.", ["Here is the mill that Alder shut."]),
        ("Alder bought Birch\nThe founder left", ["Alder bought Birch", "The founder left"]),
        ("Sales fell\n\nCosts rose.", ["Sales fell", "Costs rose."]),
        ("**Paris**", ["Paris"]),
        ("Alder grew.\n\n**Total: 4 euros**", ["Alder grew.", "Total: 4 euros"]),
        ("Use a <script> tag. Alder grew.", ["Use a <script> tag.", "Alder grew."]),
        ("<!-- So.\n\nAlder grew.", ["<!-- So.", "Alder grew."]),
        ("<think>\nOr Birch?\n\nNo.</think>\nAlder grew.", ["Alder grew."]),
        ("Alder grew (Source: a.pdf). It shut [b.md, p. 3].", ["Alder grew.", "It shut."]),
        ("## Sources\n- Lund 2019\n\nAlder grew.", ["Alder grew."]),
        ("The text does not say why, it grew.", ["The text does not say why, it grew."]),
    ],
)
def test_only_what_claims_something_is_a_claim(answer, expected):
    assert claims(answer) == expected
