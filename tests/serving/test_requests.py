"""POST /predict, against a running server."""

import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from rte_cli.cli.main import main
from rte_cli.serving.hosts import Hosts
from rte_cli.serving.questions import MAX_BODY, MAX_PAIRS

PAIR = {"text": "Ann bought a poodle.", "hypothesis": "Ann bought a dog."}


def ask(address, body, headers=None, method="POST", path="/predict"):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=120)
    data = body if isinstance(body, bytes) else json.dumps(body)
    connection.request(method, path, data, headers or {})
    response = connection.getresponse()
    answer = json.loads(response.read())
    connection.close()
    return response.status, answer


def test_it_answers_as_predict_does(address):
    options = ["--text", PAIR["text"], "--hypothesis", PAIR["hypothesis"], "--json"]
    done = CliRunner().invoke(
        main, ["predict", "natural-logic", "--train", "sample-en/dev", *options]
    )
    answer = ask(address, {"pairs": [PAIR], "system": "natural-logic"})
    assert answer == (200, {"predictions": [json.loads(done.stdout)]})
    assert answer[1]["predictions"][0]["label"] == "entailment"


def test_the_first_system_is_the_default_and_ids_are_kept(address):
    pairs = [PAIR | {"id": "a"}, PAIR, {"text": ["Bo ran.", "Cy sat."], "hypothesis": "Cy ran."}]
    status, answer = ask(address, {"pairs": pairs})
    assert (status, answer) == ask(address, {"pairs": pairs, "system": "toy.yaml"})
    assert [each["id"] for each in answer["predictions"]] == ["a", "2", "3"]
    assert answer["predictions"][2]["score"] == 1


def test_concurrent_requests_get_their_own_answers(address):
    def body(number):
        words = [f"word{number}x{at}" for at in range(24)]
        if number % 2:
            return {"pairs": [{"text": " ".join(words[:number]), "hypothesis": " ".join(words)}]}
        pair = {"text": f"Ann has {number} dogs.", "hypothesis": "Ann has 8 dogs.", "id": number}
        return {"pairs": [pair], "system": "natural-logic"}

    bodies = [body(number) for number in range(1, 25)]
    with ThreadPoolExecutor(12) as pool:
        together = list(pool.map(lambda each: ask(address, each), bodies))
    assert together == [ask(address, each) for each in bodies]
    assert len({answer["predictions"][0]["score"] for _, answer in together[::2]}) == 12


def test_a_request_leaves_nothing_on_the_disk(address, folder):
    def stored():
        return {path: path.read_bytes() for path in (folder / "cache").rglob("*.sqlite")}

    before = stored()
    assert ask(address, {"pairs": [PAIR | {"text": "A private note."}]})[0] == 200
    assert before and stored() == before


BAD = {
    "no JSON": (b"text=a&hypothesis=b", 400, "malformed"),
    "not UTF-8": (b'{"pairs": [{"text": "\xff", "hypothesis": "a"}]}', 400, "cannot be read"),
    "half a character": ({"pairs": [PAIR | {"text": "\ud800"}]}, 400, "cannot be read"),
    "nested": (b'{"pairs": [{"text": ' + b"[" * 100_000, 400, "cannot be read"),
    "a bare pair": (PAIR, 400, '{"pairs": ['),
    "no pairs": ({"pairs": []}, 400, "0 pairs"),
    "many pairs": ({"pairs": [PAIR] * (MAX_PAIRS + 1)}, 400, "to 1,000"),
    "no hypothesis": ({"pairs": [{"text": "a"}]}, 400, "`hypothesis`"),
    "a number": ({"pairs": [PAIR | {"text": 3}]}, 400, "pairs[0].text"),
    "numbers": ({"pairs": [PAIR | {"text": [3]}]}, 400, "list of passages"),
    "empty": ({"pairs": [PAIR, PAIR | {"text": " "}]}, 400, "pair 2: the text is empty"),
    "long": ({"pairs": [PAIR | {"text": "a " * 50_001}]}, 400, "the limit is 100,000"),
    "long question": ({"pairs": [PAIR | {"question": "a" * 10_001}]}, 400, "question"),
    "a setting": ({"pairs": [PAIR], "settings": {"labels": 3}}, 400, "`settings`"),
    "a config not served": ({"pairs": [PAIR], "system": "boli"}, 400, "not served"),
    "a path": ({"pairs": [PAIR], "system": "./toy.yaml"}, 400, "not served"),
    "another script": (
        {"pairs": [{"text": "他买了书。", "hypothesis": "他有书。"}]},
        422,
        "Chinese",
    ),
    "huge": (b" " * (MAX_BODY + 1), 413, "limit"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_input_is_refused_with_its_cause(address, case):
    body, status, cause = BAD[case]
    found, answer = ask(address, body)
    assert found == status and cause in answer["error"]


def test_only_its_own_routes_exist(address):
    assert ask(address, b"", method="GET")[0] == 405
    assert ask(address, b"", method="GET", path="/static/../toy.yaml")[0] == 404


def test_a_request_from_another_site_is_refused(address):
    port = urlsplit(address).port
    expected = [
        ({"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}, 200),
        ({"Host": f"other.example:{port}"}, 403),
        ({"Host": f"other.example:{port}", "Origin": f"http://other.example:{port}"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": f"http://127.0.0.1:{port + 1}"}, 403),
        ({"Origin": "null"}, 403),
    ]
    assert [(each, ask(address, {"pairs": [PAIR]}, each)[0]) for each, _ in expected] == expected


@pytest.mark.parametrize(
    ("host", "private", "shared"),
    [
        ("127.0.0.1:80", True, True),
        ("[::1]:80", True, True),
        ("LOCALHOST", True, True),
        ("192.0.2.7:80", False, True),
        ("lab.example:80", False, True),
        ("localhost.other.example", False, False),
        ("other.example@localhost", False, False),
        ("[", False, False),
        ("", False, False),
    ],
)
def test_the_names_of_the_server(host, private, shared):
    assert Hosts().admit(host) == private
    assert Hosts("0.0.0.0", ("Lab.example",)).admit(host) == shared


def test_a_busy_port_is_reported(address):
    done = CliRunner().invoke(main, ["serve", "boli", "--port", str(urlsplit(address).port)])
    assert done.exit_code == 1 and "Choose another --port" in done.stderr
