"""Counts the broken and the harmless releases of real front ends that `sitecheck gate` blocks.

Exits 0 if at least 90% of the broken releases are blocked and no harmless one is, 1 if not, and 2 if a case could not
be set up or gate gave no verdict. Needs Node, npm and Chromium.
"""
import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from case import BROKEN, REMOVAL, Case
from front_ends import FRONT_ENDS
from packages import CACHE_VARIABLE
from patches import SetupError
from serving import served

BUILD = Path(__file__).resolve().parents[2] / "build"
GATE_TIMEOUT_S = 1800
FAILURES = SetupError, OSError, subprocess.TimeoutExpired


class Result(NamedTuple):
    case: Case
    exit_code: int
    seconds: float
    errors: list[str]  # The rule of each new cause.
    warnings: list[str]

    @property
    def is_blocked(self) -> bool:
        return self.exit_code == 1 and (self.case.label != REMOVAL or len(self.errors) > 1)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench-gate", usage="%(prog)s [OPTION...] [PREFIX...] [-- SITECHECK_ARGUMENT...]",
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False)
    parser.add_argument("prefixes", nargs="*", metavar="PREFIX", help="only the cases whose names start so")
    parser.add_argument("--list", action="store_true", help="list the cases")
    parser.add_argument("--prepare", action="store_true", help="only fetch, build and patch")
    parser.add_argument("--bin", metavar="FILE", type=Path, default=BUILD / "bench/sitecheck",
                        help="the sitecheck to run (default: a Release build)")
    parser.add_argument("--out", metavar="FOLDER", type=Path, default=BUILD / "bench-gate",
                        help="where each case's report is kept (default: build/bench-gate)")
    parser.add_argument("--cache", metavar="FOLDER", default=os.environ.get(CACHE_VARIABLE, BUILD / "bench-gate-cache"),
                        help=f"where packages are kept (default: ${CACHE_VARIABLE}, or build/bench-gate-cache)")
    parser.add_argument("--same-as", metavar="FOLDER", type=Path,
                        help="the --out of an earlier run: list the new findings that only one of the two has")
    words = sys.argv[1:]
    end = words.index("--") if "--" in words else len(words)
    options = parser.parse_intermixed_args(words[:end])
    options.sitecheck_arguments = words[end + 1:]
    options.cases = [case for cases in FRONT_ENDS.values() for case in cases
                     if case.name.startswith(tuple(options.prefixes or [""]))]
    for prefix in options.prefixes:
        if not any(case.name.startswith(prefix) for case in options.cases):
            parser.error(f'no case starts with "{prefix}"; --list names them')
    if not (options.list or options.prepare or os.access(options.bin, os.X_OK)):
        parser.error(f"{options.bin} is not a program")
    return options


def new_causes(report: Path, severity: str) -> list[str]:
    findings = json.loads(report.read_text()).get("findings", []) if report.exists() else []
    return list({finding.get("root", finding["id"]): finding["rule"] for finding in findings
                 if finding["state"] == "new" and finding["severity"] == severity}.values())


def new_findings(folder: Path) -> set[str]:
    findings = json.loads((folder / "site-check-report.json").read_text())["findings"]
    return {f"{finding['severity']} {finding['rule']} {finding['id']} on {urlsplit(finding['page']).path}"
            for finding in findings if finding["state"] == "new" and finding["severity"] != "info"}


def differences(case: Case, options: argparse.Namespace) -> str:
    now, before = new_findings(options.out / case.name), new_findings(options.same_as / case.name)
    return "".join(f"\n    only {'now' if each in now else 'before'}: {each}" for each in sorted(now ^ before))


def gate(case: Case, options: argparse.Namespace) -> Result:
    out = options.out.resolve() / case.name
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir(parents=True)
    (out / "urls.txt").write_text("\n".join(case.pages) + "\n")
    with served(case.production()) as production, served(case.preview()) as preview:
        command = [options.bin.resolve(), "gate", preview, production, "--block-third-party", "--format", "json",
                   "--urls", "urls.txt", "--out", ".", *options.sitecheck_arguments]
        began = time.monotonic()
        done = subprocess.run(command, cwd=out, capture_output=True, text=True, timeout=GATE_TIMEOUT_S)
        seconds = time.monotonic() - began
    (out / "output.txt").write_text(done.stdout + done.stderr)
    report = out / "site-check-report.json"
    return Result(case, done.returncode, seconds, new_causes(report, "error"), new_causes(report, "warning"))


def describe(result: Result) -> str:
    verdict = {0: "review" if result.warnings else "passed", 1: "blocked"}.get(result.exit_code, "no verdict")
    wrong = "" if result.is_blocked == (result.case.label == BROKEN) else "WRONG"
    rules = " ".join(sorted(set(result.errors or result.warnings)))
    return (f"exit {result.exit_code} {verdict:7} {wrong:5} {len(result.errors):3} errors "
            f"{len(result.warnings):3} warnings {result.seconds:4.0f} s  {rules}")


def tally(title: str, results: list[Result]) -> bool:
    """Prints how many were blocked, and tells whether that meets the goal."""
    broken = [result.is_blocked for result in results if result.case.label == BROKEN]
    harmless = [result.is_blocked for result in results if result.case.label != BROKEN]
    if results:
        print(f"{title:28} blocked {sum(broken)} of {len(broken)} broken, {sum(harmless)} of {len(harmless)} harmless; "
              f"median {statistics.median(result.seconds for result in results):.0f} s")
    return sum(broken) * 10 >= len(broken) * 9 and not any(harmless)


def main() -> int:
    options = parse_arguments()
    os.environ[CACHE_VARIABLE] = str(options.cache)
    results: list[Result] = []
    has_failed = False
    for case in options.cases:
        try:
            if options.list:
                line = f"{case.what} {case.bug_report}"
            elif options.prepare:
                case.production()
                case.preview()
                line = "ready"
            else:
                results.append(gate(case, options))
                line = describe(results[-1]) + (differences(case, options) if options.same_as else "")
        except FAILURES as error:
            line, has_failed = f"COULD NOT RUN: {error}", True
        print(f"{case.name:28} {case.label:8} {line}".rstrip(), flush=True)
    for title, cases in FRONT_ENDS.items():
        tally(title, [result for result in results if result.case in cases])
    meets_goal = tally("All", results)
    if has_failed or any(result.exit_code not in (0, 1) for result in results):
        return 2
    return 0 if meets_goal else 1


if __name__ == "__main__":
    sys.exit(main())
