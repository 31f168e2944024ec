"""Plants faults in a shop that real tools build or serve, and counts how often `sitecheck gate` names their line.

Exits 0 if at least 90% have their source's file and line and none has a wrong place, 1 if not, and 2 if a case could not
be set up. Needs Node, npm and Chromium.
"""
import argparse
import atexit
import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from faults import SCRIPT, STYLES, Fault
from tools import HERE, TIMEOUT_S, TOOLS, SetupError, Tool, lay_out

# Beside node_modules, where the tools find their packages.
WORK = HERE / "work"
RIGHT, SERVED, NONE, WRONG = "right", "served file", "none", "WRONG"


def planted_line(fault: Fault) -> int:
    text = (HERE / "apps/shared" / fault.file).read_text()
    return text[:text.index(fault.old)].count("\n") + fault.new.count("\n") + 1


def is_served_declaration(fault: Fault, at: dict) -> bool:
    file = Path(at["file"])
    if not fault.served or file.suffix != ".css" or "src" in file.parts[len(WORK.parts):] or not file.is_file():
        return False
    return file.read_text().split("\n")[at["line"] - 1].startswith(fault.served, at["column"] - 1)


def grade(fault: Fault, at: dict | None) -> str:
    if at is None:
        return NONE
    if at["on_reference"] != (fault.new == ""):
        return WRONG
    if f"/{at['file']}".endswith(f"/src/{fault.file}") and at["line"] == planted_line(fault):
        return RIGHT
    return SERVED if is_served_declaration(fault, at) else WRONG


def judge(program: Path, name: str, tool: Tool, styles: str, fault: Fault, production: str) -> str:
    """The grade of the fault's own finding, unless any finding has a wrong place."""
    folder = lay_out(WORK / name.replace("/", "-"), tool, styles, fault)
    with tool.release(folder, styles) as preview:
        done = subprocess.run([program, "gate", preview, production, "--out", folder / "report"], cwd=folder,
                              capture_output=True, text=True, timeout=TIMEOUT_S)
    if done.returncode > 1:
        raise SetupError(f"{name} had no verdict:\n{done.stderr[-1500:]}")
    findings = [each for each in json.loads((folder / "report/site-check-report.json").read_text())["findings"] if each["state"] == "new"]
    own = next((each for each in findings if each["rule"] in (fault.rule, "status/error-overlay")), None)
    shown = next((each for each in findings if grade(fault, each["location"]) == WRONG), own)
    at = shown and shown["location"]
    place = f"{at['file'].removeprefix(f'{WORK}/')}:{at['line']}:{at['column']}" if at else "" if own else f"no {fault.rule}"
    print(f"{grade(fault, at):<12}{name:<40}{place}", flush=True)
    return grade(fault, at)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench-location", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("prefixes", nargs="*", default=[""], metavar="PREFIX", help="only the cases whose names start so, such as vite-dev/sass")
    parser.add_argument("--bin", metavar="FILE", type=Path, default=HERE.parents[1] / "build/bench/sitecheck",
                        help="the sitecheck to run (default: a Release build)")
    parser.add_argument("--keep", action="store_true", help="keep each case's build and report in tests/bench-location/work")
    arguments = parser.parse_args()
    if not arguments.keep:
        atexit.register(shutil.rmtree, WORK, ignore_errors=True)
    grades: Counter[str] = Counter()
    for tool in TOOLS:
        for styles in tool.styles:
            group = f"{tool.name}/{Path(styles).stem}"
            faults = {f"{group}/{fault.name}": fault for fault in SCRIPT * (styles == tool.styles[0]) + STYLES[styles]}
            names = [name for name in faults if name.startswith(tuple(arguments.prefixes))]
            if names:
                with tool.release(lay_out(WORK / group.replace("/", "-"), tool, styles, None), styles) as production:
                    grades.update(judge(arguments.bin.resolve(), name, tool, styles, faults[name], production) for name in names)
    print(f"Of {grades.total()} faults: " + ", ".join(f"{grades[each]} {each.lower()}" for each in (RIGHT, SERVED, NONE, WRONG)))
    return int(grades[WRONG] > 0 or grades[RIGHT] < 0.9 * max(grades.total(), 1))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (SetupError, OSError, subprocess.TimeoutExpired) as error:
        print(f"bench-location: {error}", file=sys.stderr)
        sys.exit(2)
