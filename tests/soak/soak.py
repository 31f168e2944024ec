"""Runs check, and then gate with every pass, on loopback sites: undisturbed, then while renderers are killed and
responses fail. gate is also ended by SIGTERM in the middle of a press. Last, a lively page is gated against itself,
again and again, while every core is busy.

Exits 1 unless the runs report exactly what was planted, none hangs or leaves a process, and no write reaches a server.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

from faulty_site import FirstResponseFailures, build
from harness import ROOT, Result, Trial, local, until
from lively import build_lively
from release import build_side
from sites import OTHER_HOST, Reply

SECONDS_BETWEEN_KILLS = (0.5, 4.0)
MAX_SECONDS_PER_PAGE = 5
INTERRUPTIONS = 5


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


def run(trial: Trial, command: list[str], pages: int, dice: random.Random | None) -> tuple[Result, int]:
    out, limit = trial.new_out(), 60 + pages * MAX_SECONDS_PER_PAGE
    process = trial.start(*command, "--all", "--max-pages", pages, "--max-time", limit, "--out", out)
    kills = kill_renderers(trial, process, dice) if dice else 0
    return trial.finish(process, out, limit + 60), kills


def faults_of(result: Result) -> set[tuple[str, str, str]]:
    """The new errors and warnings."""
    new = [f for f in result.report["findings"] if f["severity"] != "info" and f["state"] == "new"]
    return {(local(f["page"]), f["rule"], f["subject"]) for f in new}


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


def compare_runs(trial: Trial, command: list[str], sites: list, planted: set, pages: int, seed: int) -> bool:
    calm, _ = run(trial, command, pages, None)
    describe(f"{command[0]}, undisturbed", calm, 0, 0)
    for number, site in enumerate(sites):
        site.guard = FirstResponseFailures(seed + number)
    rough, kills = run(trial, command, pages, random.Random(seed))
    describe(f"{command[0]}, disturbed", rough, kills, sum(site.guard.failed for site in sites))
    return all([
        agree("every page is checked", {pages}, {len(calm.paths)}),
        agree("exactly the planted faults are found", planted, {fault[:2] for fault in faults_of(calm)}),
        agree("pages and their order are equal", set(enumerate(calm.paths)), set(enumerate(rough.paths))),
        agree("errors and warnings are equal", faults_of(calm), faults_of(rough)),
    ])


def soak_check(trial: Trial, pages: int, seed: int) -> bool:
    routes, planted = build(pages)
    site = trial.site(routes)
    return compare_runs(trial, ["check", site.url()], [site], planted, pages, seed)


def interrupt_in_a_press(trial: Trial, command: list[str], sites: list, presses: int) -> int:
    """Returns the exit code."""
    def pressed() -> int:
        return sum(len(site.hits("/pressed")) for site in sites)

    out, wanted = trial.new_out(), pressed() + presses
    process = trial.start(*command, "--out", out)
    assert until(lambda: pressed() >= wanted, 120), "nothing was pressed"
    process.terminate()
    return trial.finish(process, out, 30).code


def soak_gate(trial: Trial, pages: int, seed: int) -> bool:
    external = trial.site({}, fallback=Reply("Seeds"), host=OTHER_HOST)
    (preview, broken), (production, _) = (build_side(pages, external.url(), is_preview) for is_preview in (True, False))
    sites = [trial.site(preview), trial.site(production)]
    command = ["gate", sites[0].url(), sites[1].url(), "--with", "all"]
    is_steady = compare_runs(trial, command, sites, broken, pages, seed)
    codes = [interrupt_in_a_press(trial, command, sites, 1 + number) for number in range(INTERRUPTIONS)]
    print(f"gate, ended in a press: exits {codes}")
    return all([
        is_steady,
        agree("no interrupted run passes", set(), {0} & set(codes)),
        agree("no write reached a server", set(), {write for site in sites for write in site.writes}),
    ])


def soak_lively(trial: Trial, runs: int, seed: int) -> bool:
    dice = random.Random(seed)
    preview, production = trial.site(build_lively(dice)), trial.site(build_lively(dice))
    for _ in range(os.cpu_count() or 1):
        trial.spawn(["sh", "-c", "while :; do :; done"])
    passed = 0
    for run in range(runs):
        result = trial.gate(preview.url(), production.url(), "--format", "json")
        passed += result.code == 0
        new = [f for f in result.report["findings"] if f["state"] == "new" and f["severity"] != "info"]
        faults = [f"{f['severity']} {f['rule']}: {f['message']}" for f in new]
        print(f"lively, run {run + 1}: exit {result.code} in {result.seconds:.0f} s", *faults, sep="\n  ", flush=True)
    return all([
        agree("runs that pass", {runs}, {passed}),
        agree("no write reached a server", set(), {*preview.writes, *production.writes}),
    ])


SOAKS = {"check": (soak_check, 500), "gate": (soak_gate, 100), "lively": (soak_lively, 100)}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--bin", type=Path, default=ROOT / "build/sitecheck", help="default: build/sitecheck")
    parser.add_argument("--only", choices=SOAKS, help="one of the three")
    parser.add_argument("--pages", type=int, help="default: 500 for check, 100 for gate, and 100 runs of lively")
    parser.add_argument("--seed", type=int, default=1, help="chooses the kills and failures; default: 1")
    options = parser.parse_args()
    if not options.bin.is_file():
        parser.error(f"there is no binary at {options.bin}; build it, or pass --bin")
    if options.pages is not None and options.pages < 1:
        parser.error("--pages must be 1 or more")
    trial = Trial(str(options.bin.resolve()))
    try:
        chosen = [SOAKS[options.only]] if options.only else SOAKS.values()
        return 0 if all([soak(trial, options.pages or pages, options.seed) for soak, pages in chosen]) else 1
    finally:
        trial.close()


if __name__ == "__main__":
    sys.exit(main())
