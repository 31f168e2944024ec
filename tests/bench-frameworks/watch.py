"""Times `sitecheck watch` beside the dev servers of Vite and Next.js, on an app of 24 routes.

Each edit is saved, judged and undone. The times are medians, from the save to the first line that names the fault,
and to the verdict. Then one file is saved 200 times, to see whether memory grows, and watch is left alone, to see
whether it uses the processor. Exits 1 if a verdict is wrong, and 2 if an app could not be set up. Needs Linux, Node
and Chromium.
"""
import argparse
import os
import queue
import shutil
import signal
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple

from routes import write_app
from tools import HERE, TIMEOUT_S, SetupError, dev_server

SERVERS = {"vite": dev_server("vite", "--host"), "next": dev_server("next", "dev", "--hostname")}
IDLE_S = 10


class Edit(NamedTuple):
    name: str
    file: str
    old: str
    new: str
    verdict: str = "Failed"


EDITS = [
    Edit("One route, harmless", "app/taxes/page.jsx", "can find", "can quickly find", "Passed"),
    Edit("One route, a button hidden", "app/brands/Help.jsx", "<aside>", '<aside style={{ display: "none" }}>'),
    Edit("One route, a button dead", "app/roles/Help.jsx", "setOpen(!isOpen)", "setOpen(isOpen)"),
    Edit("One route, an exception", "app/staff/Help.jsx", "  return (", "  isOpen.missing.name;\n  return ("),
    Edit("One route, a syntax error", "app/orders/page.jsx", "</h1>", "</h2>"),
    Edit("Every route, the menu hidden", "styles.css", "display: flex", "display: none"),
]


class Watch:
    def __init__(self, program: Path, url: str, folder: Path):
        self.process = subprocess.Popen([program, "watch", url], cwd=folder, stdout=subprocess.PIPE,
                                        stderr=subprocess.STDOUT, text=True)
        self.lines: queue.Queue[tuple[float, str]] = queue.Queue()
        self.log = open(folder / "watch.log", "w", buffering=1)
        threading.Thread(target=self.read, daemon=True).start()

    def read(self) -> None:
        for line in self.process.stdout or ():
            self.log.write(f"{time.monotonic():.2f} {line}")
            self.lines.put((time.monotonic(), line))
        self.lines.put((time.monotonic(), ""))

    def until(self, *starts: str) -> list[tuple[float, str]]:
        """The lines, with their times, up to one that starts with one of those."""
        lines = [self.lines.get(timeout=TIMEOUT_S)]
        while not lines[-1][1].startswith(starts):
            if lines[-1][1] == "":
                raise SetupError(f"watch has ended: see {self.log.name}")
            lines.append(self.lines.get(timeout=TIMEOUT_S))
        return lines

    def save(self, file: Path, text: str) -> tuple[str, float | None, float]:
        """The verdict, and the seconds until the first fault and until the verdict."""
        began = time.monotonic()
        file.write_text(text)
        lines = self.until("Passed", "Failed", "Incomplete")
        first = next((at - began for at, line in lines if line.startswith("  ✗")), None)
        return lines[-1][1].split(":")[0], first, lines[-1][0] - began

    def processes(self) -> list[Path]:
        found = [Path(f"/proc/{self.process.pid}")]
        for process in found:
            for children in process.glob("task/*/children"):
                found += [Path(f"/proc/{child}") for child in children.read_text().split()]
        return found

    def megabytes(self) -> tuple[float, float]:
        """Of sitecheck, and of its browser. Shared pages are counted in equal parts."""
        sizes = [next(int(line.split()[1]) for line in (process / "smaps_rollup").read_text().splitlines()
                      if line.startswith("Pss:")) / 1024 for process in self.processes()]
        return sizes[0], sum(sizes[1:])

    def processor_seconds(self) -> float:
        fields = [(process / "stat").read_text().rpartition(")")[2].split() for process in self.processes()]
        return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


def time_edits(watch: Watch, source: Path, edits: list[Edit], runs: int) -> bool:
    are_right = True
    for edit in edits:
        text = (source / edit.file).read_text()
        results = []
        for _ in range(runs):
            results.append(watch.save(source / edit.file, text.replace(edit.old, edit.new)))
            is_right = (results[-1][0], watch.save(source / edit.file, text)[0]) == (edit.verdict, "Passed")
            are_right &= is_right
        firsts = [first for _, first, _ in results if first is not None]
        first = f"{statistics.median(firsts):4.1f} s" if firsts else "     -"
        verdict = statistics.median(result[2] for result in results)
        remark = "" if is_right else "   WRONG"
        print(f"  {edit.name:30} first fault {first}   verdict {verdict:4.1f} s{remark}", flush=True)
    return are_right


def measure_growth(watch: Watch, source: Path, saves: int) -> None:
    file = source / "app/page.jsx"
    text = file.read_text()
    for count in range(1, saves + 1):
        watch.save(file, f"{text}// {count}\n".replace("latest", f"{count} latest"))
        if count in (10, saves):
            time.sleep(2)  # The round's tabs are closing.
            own, browser = watch.megabytes()
            print(f"  After {count} saves: sitecheck {own:.0f} MB, its browser {browser:.0f} MB", flush=True)
    before = watch.processor_seconds()
    time.sleep(IDLE_S)
    print(f"  Idle: {(watch.processor_seconds() - before) / IDLE_S:.1%} of a core, the browser included")


def bench(framework: str, options: argparse.Namespace) -> bool:
    folder = HERE / "work" / f"watch-{framework}"
    write_app(folder, framework)
    with SERVERS[framework](folder, "") as url:
        began = time.monotonic()
        watch = Watch(options.bin, url, folder)
        try:
            print(f"{framework}: watching after {watch.until('Watching')[-1][0] - began:.0f} s", flush=True)
            edits = [edit for edit in EDITS if options.only in edit.name]
            are_right = time_edits(watch, folder / "src", edits, options.runs)
            if options.saves:
                measure_growth(watch, folder / "src", options.saves)
        finally:
            watch.process.send_signal(signal.SIGINT)
            watch.process.wait()
    if not options.keep:
        shutil.rmtree(folder)
    return are_right


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench --watch", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("frameworks", nargs="*", default=list(SERVERS), help="vite, next, or by default both")
    parser.add_argument("--bin", type=lambda path: Path(path).resolve(),
                        default=HERE.parents[1] / "build/bench/sitecheck")
    parser.add_argument("--runs", type=int, default=3, help="of each edit (default: 3)")
    parser.add_argument("--only", default="", metavar="WORDS", help="the edits whose names have these")
    parser.add_argument("--saves", type=int, default=200, help="for the memory (default: 200)")
    parser.add_argument("--keep", action="store_true",
                        help="keep each app and its watch.log in tests/bench-frameworks/work")
    options = parser.parse_args()
    try:
        return 0 if all([bench(framework, options) for framework in options.frameworks]) else 1
    except (SetupError, queue.Empty) as error:
        print(f"bench: {error or 'watch fell silent'}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
