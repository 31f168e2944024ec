"""A suite is a table of pairs of pages that are judged in one run, either live or from its recording."""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, NamedTuple

sys.path.append(str(Path(__file__).resolve().parent.parent / "e2e"))
from harness import Result, Trial, local, same  # noqa: E402
from sites import Route  # noqa: E402


class Pair(NamedTuple):
    """One address on the two sites. Rules are ids with spaces between them."""

    production: Route
    preview: Route
    rules: str = ""  # Exactly those with a new error or warning.
    near: str = ""  # Those that it comes close to, and that must stay quiet.
    existing: str = ""  # Exactly those with an error or warning that production has too.
    excuse: str = ""  # A reason that --verbose gives for not reporting a difference.


@dataclass
class Suite:
    name: str
    command: str
    options: list[str]
    pairs: dict[str, Pair]
    details: Callable[[Result], None]  # Asserts what the table cannot say.
    files: dict[str, tuple[Route | None, Route | None]] = field(default_factory=dict)  # On production, and on the preview.
    blocks: bool = True  # Some pair has an error.

    def run_live(self, t: Trial, *more: str, **options) -> Result:
        routes = self.pairs | self.files
        production, preview = (t.site({path: both[side] for path, both in routes.items() if both[side]}) for side in (0, 1))
        urls = t.write("urls.txt", "\n".join(self.pairs))
        start, out = preview.url(next(iter(self.pairs))), t.new_out()
        arguments = ["--compare", production.url(), "--urls", urls, "--no-link-probe", "--format", "json", "--out", out]
        options["env"] = options.get("env", {}) | {"SITECHECK_STEADY_SITES": "1"}
        return t.finish(t.start(self.command, start, *arguments, *self.options, *more, **options), out, limit=600).exits(int(self.blocks))

    def verify(self, r: Result) -> None:
        same(r.paths, list(self.pairs), "pages")
        r.faults({path: pair.rules for path, pair in self.pairs.items()})
        r.faults({path: pair.existing for path, pair in self.pairs.items()}, "existing")
        same((r.report["meta"]["verdict"], r.report["meta"]["incomplete"]), ("fail" if self.blocks else "pass", False), "verdict, and whether it is incomplete")
        excused = {(local(page), name) for page, name in re.findall(r'^Not reported on (\S+): ".*" \((.*)\)$', r.stderr, re.M)}
        same({(path, pair.excuse) for path, pair in self.pairs.items() if pair.excuse} - excused, set(), "excuses that were not given")
        self.details(r)


def new_faults(r: Result, path: str = "") -> list[dict]:
    """The new errors and warnings of one page, or of all."""
    return [f for f in r.report["findings"] if path in ("", local(f["page"])) and f["state"] == "new" and f["severity"] != "info"]


def on(r: Result, path: str) -> dict:
    return new_faults(r, path)[0]
