"""Texts and the key go only where the user has said."""

import json

import pytest

from rte_cli import api
from rte_cli.resources.address import Address

KEY = "sk-test-0123456789"
NEW_PAIR = ("--text", "Eve ran.", "--hypothesis", "Eve moved.")
TEST = ("--test", "pairs.jsonl")


def received(url):
    return {"extends": "llm", "metrics": {"llm": {"url": url, "model": "tiny"}}}


def test_there_is_no_default_address(rte, server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    for model in ([], ["--set", "metrics.llm.model=tiny"]):
        assert "metrics.llm.url=URL" in rte("evaluate", "llm", *TEST, *model, status=3).stderr
    assert server.requests == []


@pytest.mark.parametrize("command", [("evaluate", *TEST), ("predict", *NEW_PAIR)])
def test_an_address_in_a_file_is_used_once_the_user_names_it(rte, server, serve, lab, command):
    (lab / "sent.yaml").write_text(json.dumps(received(server.url)))
    asked = command[0], "sent.yaml", *command[1:]
    assert server.url in rte(*asked, status=3).stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RTE_LLM_URL", serve().url)
        rte(*asked, status=3)
        assert server.requests == []
        patch.setenv("RTE_LLM_URL", f"{server.url}/")
        rte(*asked)
    assert server.requests


def test_naming_one_address_admits_no_other(rte, server, serve, lab):
    other = serve()
    variant = {"metrics.llm.url": other.url, "metrics.llm.model": "big"}
    configs = {
        "variant": {"ablate": {"variants": {"big": variant}}},
        "grid": {"ablate": {"grid": {key: [value] for key, value in variant.items()}}},
        "member": {"members": {"theirs": received(other.url)}, "ablate": {"grid": {"seed": [1]}}},
    }
    for name, config in configs.items():
        (lab / f"{name}.yaml").write_text(json.dumps({"extends": "llm"} | config))
        assert other.url in rte("ablate", f"{name}.yaml", *TEST, *server.named, status=3).stderr
    assert other.requests == []


def test_a_member_is_given_its_address_by_name(rte, server, lab):
    (lab / "one.yaml").write_text("{members: [llm], decision: vote}")
    named = [word.replace("metrics.", "members.llm.metrics.") for word in server.named]
    rte("evaluate", "one.yaml", *TEST, "--out", "run", *named)
    assert "\tentailment" in rte("predict", "run", *NEW_PAIR, *named[:2]).stdout


def test_a_table_takes_the_address_for_the_systems_that_need_it(rte, server, lab):
    (lab / "plain.yaml").write_text(
        "{views: [characters], groups: {g: {views: [characters], metric: lexical}},"
        " decision: {type: threshold, feature: g.score}}"
    )
    (lab / "sent.yaml").write_text(json.dumps(received(server.url)))
    data = "--train", "pairs.jsonl", *TEST
    rte("table", "sent.yaml", *data, status=1)
    assert server.requests == []
    rte("table", "plain.yaml", "llm", *data, *server.named)
    assert len(server.requests) == 4


def test_a_stored_run_sends_nothing_until_it_is_given_an_address(evaluate, rte, server, lab):
    evaluate("--train", "pairs.jsonl")
    assert server.url not in (lab / "run/config.yaml").read_text()
    manifest = json.loads((lab / "run/manifest.json").read_text())
    tampered = manifest | {"components": "outgrown, so that it is replayed", "files": {}}
    (lab / "run/manifest.json").write_text(json.dumps(tampered))
    config = (lab / "run/config.yaml").read_text()
    (lab / "run/config.yaml").write_text(
        config.replace("model: tiny", f"model: tiny\n    url: {server.url}")
    )
    server.requests.clear()
    assert server.url in rte("predict", "run", *NEW_PAIR, status=3).stderr
    with pytest.raises(api.RteError):
        api.load("run").predict([("Eve ran.", "Eve moved.")])
    assert server.requests == []
    rte("predict", "run", *NEW_PAIR, *server.named[:2])
    assert len(server.requests) == 1
    other_model = "--set", "metrics.llm.model=big"
    assert "trained run" in rte("predict", "run", *NEW_PAIR, *other_model, status=1).stderr


@pytest.mark.parametrize("by_variable", [False, True])
def test_no_file_of_a_run_holds_the_address(rte, server, lab, monkeypatch, by_variable):
    monkeypatch.setenv("RTE_LLM_URL", server.url if by_variable else "")
    whole = {"type": "llm", "url": server.url, "model": "other"}
    ablate = {
        "variants": {"big": {"metrics.llm.url": server.url, "metrics.llm.model": "big"}},
        "grid": {"metrics.llm": [whole], "metrics.llm.url": [server.url]},
    }
    (lab / "study.yaml").write_text(json.dumps({"extends": "llm", "ablate": ablate}))
    rejection = 403, {}, {"error": {"message": f"{server.url}/chat/completions flagged this"}}
    server.answer = lambda q: rejection if "Bob" in q else server.sensible(q)
    named = server.named[2 * by_variable :]
    rte("ablate", "study.yaml", *TEST, "--out", "run", *named)
    assert [p.name for p in (lab / "run").iterdir() if b"127.0.0.1" in p.read_bytes()] == []
    assert "up to date" in rte("ablate", "study.yaml", *TEST, "--out", "run", *named).stderr


@pytest.mark.parametrize("name", ["../mine.txt", "mine.txt", "link.txt", "{lab}/mine.txt"])
def test_a_prompt_from_outside_the_configs_folder_needs_naming(rte, server, lab, name):
    (lab / "mine.txt").write_text("Private: $text $hypothesis")
    (lab / "sent").mkdir()
    (lab / "sent/link.txt").symlink_to(lab / "mine.txt")
    config = {"extends": "llm", "metrics": {"llm": {"prompt": name.format(lab=lab)}}}
    (lab / "sent/theirs.yaml").write_text(json.dumps(config))
    asked = "evaluate", "sent/theirs.yaml", *TEST, "--out", "run", *server.named
    assert "outside its folder" in rte(*asked, status=1).stderr
    assert server.requests == []
    assert "copy-of-mine.txt" in rte(*asked, "--set", "metrics.llm.prompt=mine.txt").stderr


def test_from_python_the_address_is_a_setting(server):
    settings = {"metrics.llm.url": server.url, "metrics.llm.model": "tiny"}
    result = api.run("llm", test="pairs.jsonl", settings=settings, out="run")
    for run in (result, api.load("run", settings=settings)):
        assert run.predict([("Eve ran.", "Eve moved.")])[0].label == "entailment"


def test_a_redirect_is_not_followed(evaluate, server, serve):
    other = serve()
    server.answer = lambda _: (307, {"Location": f"{other.url}/chat/completions"}, b"")
    assert "redirects" in evaluate(status=1).stderr
    assert other.requests == []


def use_proxy(monkeypatch, address):
    for name in ("no_proxy", "http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.setenv(name, "" if name == "no_proxy" else address)


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks"])
def test_texts_for_this_machine_go_to_no_proxy(evaluate, server, serve, monkeypatch, scheme):
    proxy = serve()
    use_proxy(monkeypatch, f"{scheme}://127.0.0.1:{proxy.server_port}")
    evaluate()
    assert (len(server.requests), proxy.requests) == (4, [])


def test_texts_for_another_machine_go_through_the_proxy(evaluate, server, serve, monkeypatch):
    monkeypatch.setattr(Address, "is_local", lambda _: False)
    proxy = serve()
    use_proxy(monkeypatch, f"socks://me:secret@127.0.0.1:{proxy.server_port}")
    done = evaluate(status=1)
    assert "socks5://" in done.stderr and "secret" not in done.output
    use_proxy(monkeypatch, f"http://127.0.0.1:{proxy.server_port}")
    evaluate()
    assert (server.requests, len(proxy.requests)) == ([], 4)


def test_which_addresses_are_this_machine():
    local = ["localhost", "LOCALHOST.", "llm.localhost", "127.0.0.2", "[::1]", "0.0.0.0"]
    others = ["localhost.example", "127.0.0.1.example", "192.0.2.1"]
    assert [h for h in local + others if Address(f"http://{h}:80/v1", True).is_local()] == local


@pytest.mark.parametrize("status", [200, 400, 401])
def test_the_key_is_neither_stored_nor_printed(evaluate, server, lab, monkeypatch, status):
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\n")
    echo = f"Your key is {KEY}."
    server.answer = lambda _: (status, {}, server.saying(echo) | {"error": {"message": echo}})
    done = evaluate(status=int(status != 200))
    assert server.keys == {f"Bearer {KEY}"}
    assert KEY not in done.output
    assert not any(KEY.encode() in path.read_bytes() for path in lab.rglob("*") if path.is_file())


@pytest.mark.parametrize("url", ["http://me:secret@127.0.0.1/v1", "http://127.0.0.1/v1?k=secret"])
def test_an_address_may_hold_no_secret(rte, server, url):
    done = rte("evaluate", "llm", *TEST, "--set", f"metrics.llm.url={url}", status=1)
    assert "no password" in done.stderr and "secret" not in done.output


def test_a_worker_gets_the_users_choice_with_the_component(evaluate, server, monkeypatch):
    from rte_cli.metrics.llm.judge import LanguageModel

    monkeypatch.setattr(LanguageModel, "chunk", 2)
    monkeypatch.setattr(LanguageModel, "threaded", False)  # as on a cluster
    evaluate("--jobs", "2")
    assert api.load("run").metrics["accuracy"] == 1
