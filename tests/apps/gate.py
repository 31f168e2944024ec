"""Gates real apps, signed in, against a second instance of each, and lists what changed on that one.

It fails unless each gate passes and shows the signed-in screens, and nothing changed but what a visit leaves.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
from apps import APPS, PASSWORD, USER, App  # noqa: E402

# What the server notes of any visitor who signs in and reads.
LEFT_BY_A_VISIT = re.compile(
    r"\.sessions\.json"  # Node-RED keeps its sessions there.
    r"|user/\d+/(last_login_unix|updated_unix|language|diff_view_style)"  # The last two get their defaults.
    r"|issue_user/\d+/is_read|notification/\d+/(status|updated_unix)"
    r"|(action_runner_token|sqlite_sequence)/.*"  # Gitea makes a token when a page of runners is first shown.
)


def gate(binary: Path, preview: App, production: App, out: Path) -> tuple[int, dict]:
    names = ["--user", USER, "--compare-user", USER] if preview.has_user else []
    command = [
        binary,
        "gate",
        preview.url,
        production.url,
        "--login",
        preview.login,
        *names,
        "--password",
        PASSWORD,
        "--compare-password",
        PASSWORD,
        "--block-third-party",
        "--out",
        out,
    ]
    out.mkdir(parents=True, exist_ok=True)
    with open(out / "output.txt", "wb") as output:
        code = subprocess.run(command, cwd=out, stdout=output, stderr=output).returncode
    return code, json.loads((out / "site-check-report.json").read_text())


def unseen_screens(app: App, report: dict) -> list[str]:
    shown = {
        page["url"].removeprefix(app.url): [
            page["title"] or "",
            *(pressed["name"] for pressed in page.get("pressed", [])),
        ]
        for page in report["pages"]
    }
    return [f"{text} on {path}" for path, text in app.screens if not any(text in name for name in shown.get(path, []))]


def prove(name: str, options: argparse.Namespace, folder: Path) -> bool:
    preview, production = apps = [APPS[name](options.tools, folder / name / side) for side in ("preview", "production")]
    try:
        for app in apps:
            app.start()
        before, is_right = production.records(), True
        for run in range(1, options.runs + 1):
            began = time.monotonic()
            code, report = gate(options.bin, preview, production, options.out / f"{name}-{run}")
            sent = [
                f"{each['method']} {each['route']}" for each in report.get("sent", []) if each["site"] == "reference"
            ]
            unseen = unseen_screens(preview, report)
            presses = sum(len(page.get("pressed", [])) for page in report["pages"])
            seconds, hosts = time.monotonic() - began, report["meta"]["blocked_hosts"]
            print(f"{name} {run}: exit {code}, {len(report['pages'])} pages, {presses} presses, {seconds:.0f} s")
            print(f"  sent to production: {sent}; other hosts: {hosts}; screens not shown: {unseen}", flush=True)
            is_right &= code == 0 and not unseen
        after = production.records()
    finally:
        for app in apps:
            app.stop()
    changed = sorted(key for key in before | after if before.get(key) != after.get(key))
    for key in changed:
        kind = "left by a visit" if LEFT_BY_A_VISIT.fullmatch(key) else "CHANGED"
        print(f"  {kind}: {key}, {before.get(key, 'none'):.40} to {after.get(key, 'none'):.40}")
    return is_right and all(map(LEFT_BY_A_VISIT.fullmatch, changed))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", help=f"any of {', '.join(APPS)} (default: all)")
    parser.add_argument("--bin", type=Path, required=True)
    parser.add_argument("--tools", type=Path, required=True, help="where the apps are installed")
    parser.add_argument("--out", type=Path, required=True, help="for the reports")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        results = [prove(name, options, Path(folder)) for name in options.apps or APPS]
    print(f"{sum(results)} passed, {results.count(False)} failed")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
