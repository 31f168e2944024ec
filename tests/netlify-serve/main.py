"""Runs `netlify serve --offline` beside our server, and gates releases of an Astro site. See scripts/netlify-serve."""

import argparse
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from asking import Answer, ask, our_server, report
from astro_releases import RELEASES, build
from generated import write_project

START_SECONDS = 120


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def get(path: str) -> dict:
    return {"path": path, "query": "", "headers": {}}


@contextmanager
def netlify_serve(project: Path) -> Iterator[int]:
    port, log = free_port(), project / "serve.log"
    command = ["netlify", "serve", "--offline", "--port", str(port)]
    env = os.environ | {"HOME": str(project.parent), "BROWSER": "none"}
    options = {"cwd": project, "env": env, "stdin": subprocess.DEVNULL, "start_new_session": True}
    with open(log, "w") as out, subprocess.Popen(command, stdout=out, stderr=out, **options) as process:
        try:
            end = time.monotonic() + START_SECONDS
            while f"localhost:{port}" not in log.read_text():
                is_starting = process.poll() is None and time.monotonic() < end
                assert is_starting, f"netlify serve did not start:\n{log.read_text()[-2000:]}"
                time.sleep(0.2)
            yield port
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def without_pretty_urls(port: int, request: dict, header_names: tuple) -> Answer:
    """`netlify serve` shows a folder's page without the redirect that Netlify makes to its address with a slash."""
    answer = ask(port, request, header_names)
    if answer.status == 301 and answer.content == request["path"] + "/":
        return ask(port, request | {"path": answer.content}, header_names)
    return answer


def compare_generated(args: argparse.Namespace, top: Path) -> bool:
    requests = write_project(top / "generated", range(args.seeds), True)
    with open(top / "generated/netlify.toml", "a") as toml:
        toml.write("\n[build.processing.html]\npretty_urls = false\n")
    pairs = []
    with netlify_serve(top / "generated") as theirs, our_server(args.build, top / "generated/dist") as ours:
        for request in requests:
            both = [ask(port, request) for port in (ours, theirs)]
            # It picks headers by the file that it ends at, and Netlify by the address that was asked for.
            is_plain = both[0].status == 200 and request["path"].split("/", 2)[2] == both[0].content
            pairs.append((request, *(answer if is_plain else answer[:2] for answer in both)))
    return report("netlify serve, on generated rules", pairs)


def gate(args: argparse.Namespace, top: Path, preview: object, production: object) -> tuple[int, set[str]]:
    """The exit code, and the severity and rule of each new finding."""
    out = tempfile.mkdtemp(dir=top)
    command = [args.build / "sitecheck", "gate", str(preview), str(production), "--out", out]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode in (0, 1), run.stderr
    findings = json.loads(Path(out, "site-check-report.json").read_text())["findings"]
    return run.returncode, {f"{each['severity']} {each['rule']}" for each in findings if each["state"] == "new"}


def say(is_right: bool, name: str, code: int, findings: set[str]) -> bool:
    found = ", ".join(sorted(findings)) or "no finding"
    print(f"{'ok  ' if is_right else 'FAIL'}  {name}: exit {code}, {found}", flush=True)
    return is_right


def comparable(answer: Answer) -> tuple:
    """`netlify serve` sends no custom header with a redirect, and leaves forms as they are written."""
    if answer.status // 100 == 3:
        return answer.status, answer.content
    return (answer.status, answer.headers) if "<form" in answer.content else answer


def compare_astro(args: argparse.Namespace, top: Path) -> bool:
    dist, names = build(top / "served", []), ("Content-Security-Policy", "X-Frame-Options")
    paths = {f"/{file.relative_to(dist)}" for file in dist.rglob("*") if file.name != "_redirects"}
    paths |= {"/", "/prices/", "/app/orders/7", "/rates", "/shop/", "/news/brakes", "/news/a/b", "/nothing"}
    with netlify_serve(dist.parent) as theirs, our_server(args.build, dist) as ours:
        pairs = []
        for path in sorted(paths):
            both = without_pretty_urls(ours, get(path), names), ask(theirs, get(path), names)
            pairs.append((path, *map(comparable, both)))
        results = [report("netlify serve, on the Astro build", pairs)]
        served = f"http://localhost:{theirs}"
        gates = {"the folder against netlify serve": (dist, served), "netlify serve against the folder": (served, dist)}
        for name, sites in gates.items():
            code, findings = gate(args, top, *sites)
            results.append(say(code == 0 and not findings, name, code, findings))
    return all(results)


def gate_releases(args: argparse.Namespace, top: Path) -> bool:
    production, results = build(top / "production", []), []
    for number, (name, (rule, edits)) in enumerate(RELEASES.items()):
        code, findings = gate(args, top, build(top / f"release-{number}", edits), production)
        results.append(say((code == 1 and f"error {rule}" in findings) if rule else code == 0, name, code, findings))
    return all(results)


def main() -> int:
    parts = {"generated": compare_generated, "astro": compare_astro, "releases": gate_releases}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="the folder with sitecheck and tests/serve_host")
    parser.add_argument("--seeds", type=int, default=40, help="how many sets of rules to generate")
    parser.add_argument("--only", choices=parts, help="run this part alone")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as top:
        return not all([run(args, Path(top)) for name, run in parts.items() if args.only in (None, name)])


if __name__ == "__main__":
    sys.exit(main())
