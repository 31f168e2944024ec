"""Times `sitecheck gate` on real sites, and prints a Markdown table.

Live sites answer as a CDN does: after 40 ms, compressed, and with ETags. Playwright then takes screenshots of the pages
that gate has checked, on both sites. Two folders are timed against one `check --all` of one of them.
Exits 1 if a verdict is wrong. Needs a quiet machine, Node, npm, apt and Chromium.
"""
import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from front_ends.react_admin import ra
from manuals import debian, fastify
from packages import CACHE_VARIABLE, installed
from serving import Site, served

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
SENTENCE = "Reference/Lifecycle.md", "Following the schema of", "This diagram shows"
PYTHON = "python3.11-doc", "usr/share/doc/python3.11/html"
PYTHON_NEEDS = "libjs-sphinxdoc", "libjs-jquery", "libjs-underscore"
SQLITE = "sqlite3-doc", "usr/share/doc/sqlite3"


def sitecheck(program: Path, *arguments: object) -> tuple[float, int, dict[str, Any]]:
    """Its seconds, its exit code and its report."""
    with tempfile.TemporaryDirectory() as out:
        began = time.monotonic()
        done = subprocess.run([program, *map(str, arguments), "--block-third-party", "--out", out], capture_output=True)
        return time.monotonic() - began, done.returncode, json.loads(Path(out, "site-check-report.json").read_text())


def screenshots(urls: list[str], is_app: bool) -> float:
    project = installed("playwright", {"playwright-core": "1.56.1"}, "2025-11-01")
    browser = shutil.which("chromium-headless-shell") or shutil.which("chromium") or "chromium"
    began = time.monotonic()
    subprocess.run(["node", HERE / "screenshots.cjs", browser, "networkidle" if is_app else "load", *urls], check=True,
                   env=os.environ | {"NODE_PATH": str(project / "node_modules")})
    return time.monotonic() - began


def row(report: dict[str, Any], ours: float, theirs: float, traffic: str) -> str:
    unchanged = sum(bool(page.get("unchanged")) for page in report["pages"])
    return f"{len(report['pages'])} | {unchanged} | {ours:.1f} s | {theirs:.1f} s | {theirs / ours:.2f} | {traffic}"


def live(program: Path, new: Site, old: Site, start: str = "/") -> tuple[str, bool]:
    with served(new, like_cdn=True) as preview, served(old, like_cdn=True) as production:
        ours, code, report = sitecheck(program, "gate", preview + start, production)
        traffic = sum(size for _, size in old.sent) / sum(dict(sorted(old.sent)).values())
        paths = [urlsplit(page["url"]).path for page in report["pages"] if page["status"] == 200]
        theirs = screenshots([site + path for path in paths for site in (preview, production)], new.api is not None)
    return row(report, ours, theirs, f"{traffic:.1f}"), code == 0


def folders(program: Path) -> tuple[str, bool]:
    broken = "c3ref/wal_hook.html", "<h2>Write-Ahead Log Commit Hook</h2>", '<img src="lost.png" alt="Diagram">'
    ours, code, report = sitecheck(program, "gate", debian(*SQLITE, broken), debian(*SQLITE))
    once, _, _ = sitecheck(program, "check", debian(*SQLITE), "--all")
    return row(report, ours, once, ""), code == 1


def sphinx(program: Path) -> tuple[str, bool]:
    sentence = "howto/sorting.html", "Python lists have a built-in", "A list has a built-in"
    new, old = (Site(debian(*PYTHON, edit, PYTHON_NEEDS)) for edit in (sentence, None))
    return live(program, new, old, "/howto/")


TRIALS: dict[str, Callable[[Path], tuple[str, bool]]] = {
    "vitepress-edit": lambda program: live(program, Site(fastify("1.6.4", SENTENCE)), Site(fastify("1.6.4"))),
    "vitepress-upgrade": lambda program: live(program, Site(fastify("1.6.4")), Site(fastify("1.5.0"))),
    "sqlite-folders": folders,
    "sphinx-edit": sphinx,
    "react-admin-same": lambda program: live(program, ra(), ra()),
    "react-admin-upgrade": lambda program: live(program, ra(), ra(version="5.13.6")),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench --real", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False)
    parser.add_argument("prefixes", nargs="*", metavar="PREFIX", help=f"only some of: {', '.join(TRIALS)}")
    parser.add_argument("--bin", metavar="FILE", type=Path, default=BUILD / "bench/sitecheck",
                        help="the sitecheck to time (default: a Release build)")
    options = parser.parse_args()
    os.environ.setdefault(CACHE_VARIABLE, str(BUILD / "bench-gate-cache"))
    print("| Release | Pages | Unchanged | gate | The other | Times as fast | Traffic |\n" + "| --- " * 7 + "|")
    are_right = True
    for name, trial in TRIALS.items():
        if name.startswith(tuple(options.prefixes or [""])):
            figures, is_right = trial(options.bin.resolve())
            print(f"| {name} | {figures} |{'' if is_right else ' WRONG VERDICT'}", flush=True)
            are_right &= is_right
    return 0 if are_right else 1


if __name__ == "__main__":
    sys.exit(main())
