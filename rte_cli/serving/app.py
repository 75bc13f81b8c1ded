"""The routes of the server."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from rte_cli.core.errors import RteError, TooLong, Unsuitable
from rte_cli.report.page import render
from rte_cli.report.pair_records import pair_record
from rte_cli.runs.format import Explanation
from rte_cli.search.checking import prediction_record
from rte_cli.serving.examples import examples_in
from rte_cli.serving.hosts import Hosts, is_same_site
from rte_cli.serving.panel import Served
from rte_cli.serving.questions import MAX_BODY, read_request

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; img-src data:; connect-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def application(systems: Mapping[str, Served], hosts: Hosts) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY
    examples = examples_in(each.language for each in systems.values())
    page = render("serve.html", systems=list(systems), examples=examples)

    @app.before_request
    def refuse_other_sites() -> None:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if not hosts.admit(host):
            abort(403, "The request's Host is not this server. --allow-host adds a name for it.")
        if origin is not None and not is_same_site(origin, host):
            abort(403, "The request's Origin is another site, which may not use this server.")

    @app.get("/")
    def show_page() -> str:
        return page

    @app.post("/predict")
    def predict() -> Response:
        found = _answers(systems, lambda served, each: prediction_record(each, served.predictor))
        return _json({"predictions": found})

    @app.post("/explain")
    def explain() -> Response:
        found = _answers(
            systems, lambda served, each: pair_record(each, served.narrator, served.language)
        )
        return _json({"pairs": found})

    @app.errorhandler(HTTPException)
    def complain(error: HTTPException) -> Response:
        message = error.description
        if isinstance(error, RequestEntityTooLarge):
            message = f"The request is over the limit of {MAX_BODY:,} bytes. Send fewer pairs."
        response = _json({"error": message}, error.code)
        response.headers.extend(each for each in error.get_headers() if each[0] == "Allow")
        return response

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


def _answers(
    systems: Mapping[str, Served], record: Callable[[Served, Explanation], Any]
) -> list[Any]:
    """Gives a record for each pair of the request, or ends it with the status of its fault."""
    try:
        served, pairs = read_request(request.get_data(), systems)
    except RteError as error:
        abort(400, str(error))
    try:
        return [record(served, each) for each in served.explain(pairs)]
    except RteError as error:
        abort(422 if isinstance(error, Unsuitable | TooLong) else 503, str(error))


def _json(value: Any, status: int | None = 200) -> Response:
    return Response(msgspec.json.encode(value) + b"\n", status, mimetype="application/json")
