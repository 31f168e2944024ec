"""Runs the sitecheck binary as a user would, and checks what it leaves behind."""

import json
import os
import re
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from sites import Site

ROOT = Path(__file__).resolve().parents[2]
SANITIZER_EXIT = 99  # The sanitizers' own is 1, which is also a verdict.
SANITIZER_ENV = {"ASAN_OPTIONS": f"exitcode={SANITIZER_EXIT}", "UBSAN_OPTIONS": f"exitcode={SANITIZER_EXIT}:print_stacktrace=1"}
SANITIZER_REPORT = re.compile(r"^(==\d+==ERROR: \w+Sanitizer|\S+:\d+:\d+: runtime error: )", re.MULTILINE)


def same(got: object, want: object, what: str) -> None:
    assert got == want, f"{what}: got {got!r}, want {want!r}"


def local(url: str) -> str:
    """The path, query and fragment of an absolute URL."""
    return "/" + url.split("/", 3)[3]


def until(condition: Callable[[], object], seconds: float) -> bool:
    end = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > end:
            return False
        time.sleep(0.05)
    return True


def alone(case: Callable) -> Callable:
    """Marks a case that needs a quiet machine. These run last, one at a time, so use it sparingly."""
    case.alone = True
    return case


@dataclass
class Result:
    code: int
    stdout: str
    stderr: str
    seconds: float
    out: Path

    @property
    def said(self) -> str:
        return (self.stdout + self.stderr).lower()

    def file(self, extension: str) -> str:
        return self._read(f"site-check-report.{extension}")

    def _read(self, name: str) -> str:
        path = self.out / name
        assert path.exists(), f"no {name} (exit {self.code}): {self.stderr[-300:]}"
        return path.read_text(encoding="utf-8")

    @property
    def report(self) -> dict:
        return json.loads(self.file("json"))

    @property
    def inventory(self) -> dict:
        return json.loads(self._read("inventory"))

    @property
    def listed(self) -> list[str]:
        return [local(entry["url"]) for entry in self.inventory["urls"]]

    @property
    def paths(self) -> list[str]:
        return [local(p["url"]) for p in self.report["pages"]]

    def page(self, path: str) -> dict:
        assert path in self.paths, f"{path} is not among the pages {self.paths}"
        return self.report["pages"][self.paths.index(path)]

    def findings(self, rule: str) -> list[dict]:
        return [f for f in self.report["findings"] if f["rule"] == rule]

    def subjects(self, rule: str) -> list[str]:
        """The subjects of a rule's findings, which must be URLs, without their origin."""
        return sorted(local(f["subject"]) for f in self.findings(rule))

    def exits(self, code: int) -> "Result":
        assert self.code == code, f"exit {self.code}, want {code}: {self.stderr[-300:]}"
        return self

    def _exactly(self, want: dict[str, str], severities: tuple[str, ...], state: str) -> "Result":
        got = {(local(f["page"]), f["rule"]) for f in self.report["findings"] if f["severity"] in severities and f["state"] == state}
        wanted = {(path, rule) for path, rules in want.items() for rule in rules.split()}
        assert got == wanted, f"{state} {'s and '.join(severities)}s: missed {sorted(wanted - got)}, false alarms {sorted(got - wanted)}"
        return self

    def faults(self, want: dict[str, str], state: str = "new") -> "Result":
        """The errors and warnings in `state` are exactly these: path -> rule ids, space-separated."""
        return self._exactly(want, ("error", "warning"), state)

    def errors(self, want: dict[str, str]) -> "Result":
        """The new errors are exactly these, and the exit code agrees."""
        return self._exactly(want, ("error",), "new").exits(1 if want else 0)

    def has(self, path: str, rule: str) -> "Result":
        assert any(local(f["page"]) == path for f in self.findings(rule)), f"no {rule} on {path}"
        return self

    def within(self, seconds: float) -> "Result":
        assert self.seconds < seconds, f"took {self.seconds:.0f} s, want under {seconds} s"
        return self


class Trial:
    """One case's sites, scratch folder and sitecheck processes."""

    def __init__(self, binary: str, sanitized: bool = False):
        self.binary = binary
        self.sanitized = sanitized
        self.dir = Path(tempfile.mkdtemp(prefix="sc"))
        self.tmp = self.dir / "t"  # The tool's TMPDIR, so the browser's profile is below it.
        self.tmp.mkdir()
        self._sites: list[Site] = []
        self._processes: list[subprocess.Popen] = []

    def site(self, routes: dict, **options) -> Site:
        self._sites.append(Site(routes, **options))
        return self._sites[-1]

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def new_out(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="out", dir=self.dir))

    def spawn(self, command: list[str], env: dict | None = None, max_memory_mb: int = 0, **streams) -> subprocess.Popen:
        def cap() -> None:
            resource.setrlimit(resource.RLIMIT_DATA, (max_memory_mb << 20,) * 2)

        logs = self.new_out()
        capped = max_memory_mb and not self.sanitized  # AddressSanitizer maps terabytes of shadow memory.
        clean = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy") and not k.startswith("GITHUB_")}
        clean = (SANITIZER_ENV if self.sanitized else {}) | clean
        with open(logs / "stdout", "wb") as stdout, open(logs / "stderr", "wb") as stderr:
            process = subprocess.Popen(
                command, cwd=self.dir, env=clean | {"TMPDIR": str(self.tmp)} | (env or {}), start_new_session=True,
                preexec_fn=cap if capped else None, **{"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": stderr} | streams,
            )
        process.logs, process.began = logs, time.monotonic()
        self._processes.append(process)
        return process

    def start(self, *args: object, **options) -> subprocess.Popen:
        return self.spawn([self.binary, *map(str, args)], **options)

    def finish(self, process: subprocess.Popen, out: Path, limit: float = 120) -> Result:
        try:
            code = process.wait(limit)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"still running after {limit} s") from None
        seconds = time.monotonic() - process.began
        stdout, stderr = ((process.logs / name).read_text(errors="replace") for name in ("stdout", "stderr"))
        self.assert_no_sanitizer_report()
        assert code >= 0, f"died of signal {-code}: {stderr[-300:]}"
        assert until(lambda: not self.browsers(), 5), "browser processes outlived the run"
        same(os.listdir(self.tmp), [], "left in TMPDIR")
        return Result(code, stdout, stderr, seconds, out)

    def assert_no_sanitizer_report(self) -> None:
        for process in self._processes if self.sanitized else []:
            stderr = (process.logs / "stderr").read_text(errors="replace")
            report = SANITIZER_REPORT.search(stderr)
            assert not report, f"sanitizer report:\n{stderr[report.start():][:4000]}"
            assert process.poll() != SANITIZER_EXIT, f"a sanitizer ended the process: {stderr[-4000:]}"

    def run(self, *args: object, out: Path | None = None, **options) -> Result:
        return self.finish(self.start(*args, **options), out or self.dir)

    def gate(self, preview: object, production: object, *args: object, **options) -> Result:
        return self._judge(["gate", preview, production], args, options)

    def check(self, target: object, *args: object, **options) -> Result:
        return self._judge(["check", target], args, options)

    def _judge(self, command: list, args: tuple, options: dict) -> Result:
        out, began = self.new_out(), time.monotonic()
        result = self.run(*command, "--out", out, *args, out=out, **options)
        if result.code in (0, 1):  # A verdict must rest on pages that a browser asked for.
            asked = [r for site in self._sites for r in site.requests if r.time > began and "sec-fetch-dest" in r.headers]
            assert result.paths and (asked or not self._sites or "--host-alias" in args), "a verdict without a rendered page"
        return result

    def sitemap(self, *args: object, **options) -> Result:
        out = self.new_out()
        return self.run("sitemap", *args, "--output", out / "inventory", out=out, **options)

    def browsers(self) -> dict[int, str]:
        """Command lines, by pid, of the processes that use a profile in this trial's TMPDIR, and of their descendants."""
        lines, parents = {}, {}
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            try:
                line, stat = path.read_bytes().decode(errors="replace"), path.with_name("stat").read_bytes()
            except OSError:
                continue
            pid = int(path.parent.name)
            lines[pid], parents[pid] = line, int(stat.rpartition(b")")[2].split()[1])

        def ours(pid: int) -> bool:  # The headless shell's renderers do not name the profile.
            return pid in lines and (f"{self.tmp}/" in lines[pid] or ours(parents[pid]))

        return {pid: line for pid, line in lines.items() if ours(pid)}

    def close(self) -> None:
        groups = [-p.pid for p in self._processes if p.poll() is None]
        for pid in groups + list(self.browsers()):
            try:
                os.kill(pid, signal.SIGKILL)
            except ProcessLookupError:
                pass
        for process in self._processes:
            process.wait()
        for site in self._sites:
            site.close()
        shutil.rmtree(self.dir, ignore_errors=True)
