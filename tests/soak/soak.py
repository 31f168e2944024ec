"""Checks one loopback site twice: undisturbed, then while renderers are killed and responses fail.

Exits 1 unless both runs check every page and report exactly the planted errors and warnings.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

from faulty_site import FirstResponseFailures, build
from harness import ROOT, Result, Trial, local
from sites import Site

SECONDS_BETWEEN_KILLS = (0.5, 4.0)
MAX_SECONDS_PER_PAGE = 5


def ends_within(process: subprocess.Popen, seconds: float) -> bool:
    try:
        process.wait(seconds)
    except subprocess.TimeoutExpired:
        return False
    return True


def kill_renderers(trial: Trial, process: subprocess.Popen, dice: random.Random) -> int:
    """Kills a renderer of this trial's browser now and then, until the run ends. Returns how many."""
    kills = 0
    while not ends_within(process, dice.uniform(*SECONDS_BETWEEN_KILLS)):
        renderers = sorted(pid for pid, line in trial.browsers().items() if "--type=renderer" in line)
        try:
            if renderers:
                os.kill(dice.choice(renderers), signal.SIGKILL)
                kills += 1
        except ProcessLookupError:
            pass  # Its page was done.
    return kills


def check(trial: Trial, site: Site, pages: int, dice: random.Random | None) -> tuple[Result, int]:
    out, limit = trial.new_out(), 60 + pages * MAX_SECONDS_PER_PAGE
    process = trial.start("check", site.url(), "--all", "--max-pages", pages, "--max-time", limit, "--out", out)
    kills = kill_renderers(trial, process, dice) if dice else 0
    return trial.finish(process, out, limit + 60), kills


def faults_of(result: Result) -> set[tuple[str, str, str]]:
    return {(local(f["page"]), f["rule"], f["subject"]) for f in result.report["findings"] if f["severity"] != "info"}


def describe(name: str, result: Result, kills: int, failed: int) -> None:
    print(f"{name}: {len(result.paths)} pages in {result.seconds:.1f} s, exit {result.code}, {kills} renderers killed, "
          f"{failed} responses failed, {len(result.findings('status/flaky'))} flaky pages, "
          f"{len(faults_of(result))} errors and warnings", flush=True)


def agree(claim: str, wanted: set, got: set) -> bool:
    print(f"{claim}: " + ("yes" if wanted == got else f"NO, {len(wanted ^ got)} differences"))
    for label, items in (("missing", wanted - got), ("extra", got - wanted)):
        for item in sorted(items)[:20]:
            print(f"  {label}: {item}")
    return wanted == got


def soak(trial: Trial, pages: int, seed: int) -> bool:
    routes, planted = build(pages)
    site = trial.site(routes)
    calm, _ = check(trial, site, pages, None)
    describe("undisturbed", calm, 0, 0)
    failures = site.guard = FirstResponseFailures(seed)
    rough, kills = check(trial, site, pages, random.Random(seed))
    describe("disturbed", rough, kills, failures.failed)
    return all([
        agree("every page is checked", {pages}, {len(calm.paths)}),
        agree("exactly the planted faults are found", planted, {fault[:2] for fault in faults_of(calm)}),
        agree("pages and their order are equal", set(enumerate(calm.paths)), set(enumerate(rough.paths))),
        agree("errors and warnings are equal", faults_of(calm), faults_of(rough)),
    ])


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--bin", type=Path, default=ROOT / "build/sitecheck", help="default: build/sitecheck")
    parser.add_argument("--pages", type=int, default=500, help="default: 500")
    parser.add_argument("--seed", type=int, default=1, help="chooses the kills and failures; default: 1")
    options = parser.parse_args()
    if not options.bin.is_file():
        parser.error(f"there is no binary at {options.bin}; build it, or pass --bin")
    if options.pages < 1:
        parser.error("--pages must be 1 or more")
    trial = Trial(str(options.bin.resolve()))
    try:
        return 0 if soak(trial, options.pages, options.seed) else 1
    finally:
        trial.close()


if __name__ == "__main__":
    sys.exit(main())
