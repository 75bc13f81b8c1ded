"""The address of a server, which is used only once the user has named it."""

import os
import re
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from pydantic import ValidationInfo
from pydantic_core import core_schema

from rte_cli.core.component import Resource
from rte_cli.core.errors import Unavailable

VARIABLE = "RTE_LLM_URL"


@dataclass(frozen=True)
class Address(Resource):
    """As the type of an option, it keeps a file from deciding where texts and keys are sent.

    A config may have come from anyone. So an address counts as `named` only if the user gave it
    with `--set` or in the environment. That is settled when the config is read, and travels with
    the component to any worker.
    """

    written: str
    named: bool

    def __str__(self) -> str:
        return self.written

    def url(self) -> str:
        how = f"with --set metrics.llm.url=URL, or in the variable {VARIABLE}"
        if not self.written:
            raise Unavailable(
                f"The config needs a server, and there is no default one. Give its address {how}, "
                "as in http://localhost:8080/v1. The pairs' texts will be sent there."
            )
        if not self.named:
            raise Unavailable(
                f"The config would send the pairs' texts and your key to {self.written}, and a "
                f"file cannot decide that. If you trust that server, name it yourself {how}."
            )
        return self.written

    def is_local(self) -> bool:
        host = (urlsplit(self.written).hostname or "").rstrip(".")
        try:
            number = ip_address(host)
        except ValueError:
            return host.rpartition(".")[2] == "localhost"
        number = getattr(number, "ipv4_mapped", None) or number
        return number.is_loopback or number.is_unspecified

    def hidden_in(self, text: str) -> str:
        """Gives the text with a stand-in wherever it names the server."""
        parts = urlsplit(self.written)
        names = "|".join(map(re.escape, [self.written, parts.netloc, parts.hostname or ""]))
        return re.sub(rf"(?<!\w)(?:{names})(?!\w)", "[server]", text)

    def check(self) -> None:
        self.url()

    def fingerprint(self) -> str:
        return ""  # where a question is asked has no bearing on the answer

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(cls._from_config)

    @classmethod
    def _from_config(cls, value: Any, info: ValidationInfo) -> "Address":
        if isinstance(value, cls):
            return value
        own = os.environ.get(VARIABLE, "")
        if not (written := str(value or own).rstrip("/")):
            return cls("", False)
        parts, what = urlsplit(written), "the address" if value else VARIABLE
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise ValueError(f"{what} may hold no password and no query. Keep keys out of it.")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError(f"{what} should be written as in http://localhost:8080/v1.")
        named = [own, *(info.context or {}).get("typed", ())]
        return cls(written, written in (each.rstrip("/") for each in named))
