"""A labelled pair of releases."""
from collections.abc import Callable
from typing import Literal, NamedTuple

from serving import Site

BROKEN, HARMLESS, REMOVAL = "broken", "harmless", "removal"


class Case(NamedTuple):
    # A removal takes a feature out on purpose. Intent cannot be seen, so it may block, but as one cause.
    label: Literal["broken", "harmless", "removal"]
    name: str
    what: str
    pages: list[str]
    production: Callable[[], Site]
    preview: Callable[[], Site]
    bug_report: str = ""
