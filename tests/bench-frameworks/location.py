"""Plants faults in a shop that real tools build or serve, and counts how often `sitecheck gate` names their line.

A fault is graded "source" for the planted file and line, and "served" for its declaration in the served file if the
tool writes no map for CSS. Exits 0 if at least 90% are one of those and none has a wrong place, 1 if not, and 2 if a
case could not be set up. Needs Node, npm and Chromium.
"""
import argparse
import atexit
import contextlib
import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from faults import SCRIPT, STYLES, Fault
from tools import HERE, TIMEOUT_S, TOOLS, SetupError, Tool, lay_out, read_served

# Beside node_modules, where the tools find their packages.
WORK = HERE / "work"
SOURCE, SERVED, MISSED, WRONG = "source", "served", "missed", "WRONG"


def planted_line(fault: Fault) -> int:
    text = (HERE / "apps/shared" / fault.file).read_text()
    return text[:text.index(fault.old)].count("\n") + fault.new.count("\n") + 1


def is_served_declaration(fault: Fault, at: dict) -> bool:
    with contextlib.suppress(OSError, IndexError):
        text = read_served(at["file"]).split("\n")[at["line"] - 1][at["column"] - 1:]
        return fault.served != "" and text.replace(" ", "").startswith(fault.served)
    return False


def grade(tool: Tool, fault: Fault, at: dict | None) -> str:
    if at is None:
        return MISSED
    if at["on_reference"] != (fault.new == ""):
        return WRONG
    if f"/{at['file']}".endswith(f"/src/{fault.file}") and at["line"] == planted_line(fault):
        return SOURCE
    if is_served_declaration(fault, at):
        return MISSED if tool.maps_css else SERVED
    return WRONG


def new_findings(program: Path, preview: str, production: str, folder: Path) -> list[dict]:
    command = [program, "gate", preview, production, "--out", folder / "report"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=TIMEOUT_S)
    if done.returncode > 1:
        raise SetupError(f"{folder.name} had no verdict:\n{done.stderr[-1500:]}")
    report = json.loads((folder / "report/site-check-report.json").read_text())
    return [each for each in report["findings"] if each["state"] == "new"]


def judge(program: Path, name: str, tool: Tool, styles: str, fault: Fault, production: str) -> str:
    """The grade of the fault's own finding, unless any finding has a wrong place."""
    folder = lay_out(WORK / name.replace("/", "-"), tool, styles, fault)
    with tool.release(folder, styles) as preview:
        findings = new_findings(program, preview, production, folder)
        wrong = [each for each in findings if grade(tool, fault, each["location"]) == WRONG]
        own = [each for each in findings if each["rule"] in (fault.rule, "status/error-overlay")]
        at = next((each["location"] for each in wrong + own), None)
        result = grade(tool, fault, at)
    place = f"{at['file'].removeprefix(f'{WORK}/')}:{at['line']}:{at['column']}" if at else ""
    print(f"{result:<8}{name:<40}{place if wrong or own else f'no {fault.rule}'}", flush=True)
    return result


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench-location", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("prefixes", nargs="*", default=[""], metavar="PREFIX",
                        help="only the cases whose names start so, such as vite-dev/sass")
    parser.add_argument("--bin", metavar="FILE", type=Path, default=HERE.parents[1] / "build/bench/sitecheck",
                        help="the sitecheck to run (default: a Release build)")
    parser.add_argument("--keep", action="store_true",
                        help="keep each case's build and report in tests/bench-frameworks/work")
    arguments = parser.parse_args()
    if not arguments.keep:
        atexit.register(shutil.rmtree, WORK, ignore_errors=True)
    program = arguments.bin.resolve()
    grades: Counter[str] = Counter()
    for tool in TOOLS:
        for styles in tool.styles:
            group = f"{tool.name}/{Path(styles).stem}"
            faults = {f"{group}/{fault.name}": fault for fault in SCRIPT * (styles == tool.styles[0]) + STYLES[styles]}
            names = [name for name in faults if name.startswith(tuple(arguments.prefixes))]
            if names:
                with tool.release(lay_out(WORK / group.replace("/", "-"), tool, styles, None), styles) as production:
                    grades.update(judge(program, name, tool, styles, faults[name], production) for name in names)
    counts = ", ".join(f"{grades[each]} {each.lower()}" for each in (SOURCE, SERVED, MISSED, WRONG))
    print(f"Of {grades.total()} faults: {counts}")
    return int(grades[WRONG] > 0 or grades[SOURCE] + grades[SERVED] < 0.9 * max(grades.total(), 1))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (SetupError, OSError, subprocess.TimeoutExpired) as error:
        print(f"bench-location: {error}", file=sys.stderr)
        sys.exit(2)
