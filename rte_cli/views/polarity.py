"""The place from which plugins import `stance`."""

from rte_cli.semantics.stance import stance

__all__ = ["stance"]
