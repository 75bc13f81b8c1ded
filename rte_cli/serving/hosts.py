"""Which names a request may call the server by.

A page on another site can make a browser send requests to this machine. Such a request names that
site in its Origin, or, where the site has pointed its own name at this machine, in its Host.
"""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Hosts:
    address: str = "127.0.0.1"  # that the server listens on
    names: tuple[str, ...] = ()  # further ones, as that of a proxy

    @property
    def is_private(self) -> bool:
        """Tells whether only this machine can reach the server."""
        return _is_loopback(self.address)

    def admit(self, host: str) -> bool:
        """Says whether a Host header names this server. Its port may differ, as in a tunnel."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if "@" in host or "/" in host:
            return False
        named = name in (each.lower() for each in (self.address, *self.names))
        return named or _is_loopback(name) or (not self.is_private and bool(_numeric(name)))


def is_same_site(origin: str, host: str) -> bool:
    """Says whether an Origin header is that of the server's own page."""
    return origin.lower() in (f"{scheme}://{host.lower()}" for scheme in ("http", "https"))


def _is_loopback(name: str) -> bool:
    return address.is_loopback if (address := _numeric(name)) else name.lower() == "localhost"


def _numeric(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None
