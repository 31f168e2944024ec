"""GitHub as the action meets it: the REST API on loopback, and a runner for the steps of action.yml."""

import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs

from harness import ROOT
from sites import Reply, data

HEAD, MERGE = "a1" * 20, "b2" * 20
TOKEN = "token-of-this-run"
BOT = "github-actions[bot]"
REPOSITORY = "/repos/acme/shop/"

# Records how it was called, and writes what `sitecheck gate` writes. STAND_IN_EXIT is its verdict.
STAND_IN = f"""#!{sys.executable}
import json, os, pathlib, sys
pathlib.Path("call.json").write_text(json.dumps([sys.argv[1:], dict(os.environ)]))
code = int(os.environ.get("STAND_IN_EXIT", 0))
print("::error::text from a page")
if code < 0:
    os.kill(os.getpid(), -code)
if code != 2:
    out = pathlib.Path(sys.argv[sys.argv.index("--out") + 1])
    (out / "site-check-comment.md").write_text(f"<!-- sitecheck -->\\nVerdict {{code}}\\n")
    (out / "site-check-report.html").write_text("report")
    if "STAND_IN_REPORT" in os.environ:
        (out / "site-check-report.json").write_text(os.environ["STAND_IN_REPORT"])
sys.exit(code)
"""


class Api:
    """One repository, whose pull request 7 has the head HEAD. Ids grow with time, as GitHub's do."""

    def __init__(self, t):
        self.head = HEAD
        self.denied: set[str] = set()  # Permissions that the token lacks.
        self.lists: dict[str, list[dict]] = {}
        self.ids = itertools.count(1)
        self.site = t.site({}, fallback=self.answer)

    def add(self, path: str, **item) -> int:
        self.lists.setdefault(path, []).append({"id": next(self.ids), **item})
        return self.lists[path][-1]["id"]

    def status(self, context, state, description, link=None, commit=HEAD, age_s=0):
        created = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - age_s))
        self.add(f"commits/{commit}/statuses", context=context, state=state, description=description, target_url=link, created_at=created)

    def check_run(self, link, conclusion, title=None):
        status = "completed" if conclusion else "in_progress"
        self.add(f"commits/{HEAD}/check-runs", status=status, conclusion=conclusion, details_url=link, output={"title": title})

    def deployment(self, environment, *statuses, commit=HEAD, creator="vercel[bot]"):
        """Each status is (state, environment_url), oldest first."""
        number = self.add("deployments", sha=commit, environment=environment, creator={"login": creator})
        for state, link in statuses:
            self.add(f"deployments/{number}/statuses", state=state, description="", environment_url=link, target_url=link)

    def comment(self, author, body) -> int:
        return self.add("issues/7/comments", user={"login": author}, body=body)

    @property
    def comments(self) -> list[str]:
        return [comment["body"] for comment in self.lists.get("issues/7/comments", [])]

    def answer(self, request) -> Reply:
        path = request.path.rpartition(REPOSITORY)[2]  # A proxy is asked for the whole URL.
        if request.headers.get("authorization") != f"Bearer {TOKEN}":
            return data({"message": "Bad credentials"}, status=401)
        needs = {"check-runs": "checks"}.get(path.split("/")[-1], "statuses") if path.startswith("commits/") else path.split("/")[0]
        if ("write" if request.method != "GET" else needs) in self.denied:
            return data({"message": "Resource not accessible by integration"}, status=403, headers={"x-ratelimit-remaining": "900"})
        if (request.method, path) == ("POST", "issues/7/comments"):
            return data({"id": self.comment(BOT, json.loads(request.body)["body"])}, status=201)
        if request.method == "PATCH":
            [comment] = [c for c in self.lists["issues/7/comments"] if path == f"issues/comments/{c['id']}"]
            comment["body"] = json.loads(request.body)["body"]
            return data(comment)
        if path == "pulls/7":
            return data({"head": {"sha": self.head}})
        if re.fullmatch(r"commits/\w+/(statuses|check-runs)|deployments(/\d+/statuses)?|issues/7/comments", path):
            return self.page(path, {k: v[0] for k, v in parse_qs(request.target.partition("?")[2]).items()})
        return data({"message": "Not Found"}, status=404)

    def page(self, path: str, query: dict) -> Reply:
        items = [item for item in self.lists.get(path, []) if query.get("sha") in (None, item.get("sha"))]
        items = items if path.endswith("comments") else items[::-1]
        size, number = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
        shown = items[(number - 1) * size:number * size]
        link = {"Link": f'<@ORIGIN@@PATH@?page={number + 1}>; rel="next"'} if number * size < len(items) else {}
        return data({"total_count": len(items), "check_runs": shown} if path.endswith("check-runs") else shown, headers=link)


@cache
def read_action() -> dict:
    convert = [ROOT / "tests/e2e/node_modules/.bin/yaml", "--json", "--single"]
    return json.loads(subprocess.run(convert, input=(ROOT / "action.yml").read_bytes(), check=True, capture_output=True).stdout)


@dataclass
class Job:
    """One use of the action. The steps that use other actions are imitated."""

    inputs: dict[str, str]
    failed: bool = False
    log: str = ""
    steps: dict[str, dict[str, str]] = field(default_factory=dict)
    outputs: dict[str, str] = field(default_factory=dict)
    artifacts: dict[str, list[str]] = field(default_factory=dict)
    call: tuple[list[str], dict[str, str]] | None = None  # The stand-in's arguments and environment.

    def value(self, name: str) -> str:
        match name.split("."):
            case ["steps", step, "outputs", output]:
                return self.steps.get(step, {}).get(output, "")
            case ["github", "token"]:
                return TOKEN
            case ["toJSON(inputs)"]:
                return json.dumps(self.inputs)
        raise AssertionError(f"the runner does not know {name}")

    def evaluate(self, expression: str):
        expression = expression.replace("!cancelled()", "True").replace("&&", "and").replace("||", "or")
        return eval(re.sub(r"toJSON\(inputs\)|\w+\.[\w.-]+", lambda m: repr(self.value(m[0])), expression))

    def fill(self, texts: dict[str, str]) -> dict[str, str]:
        return {name: re.sub(r"\$\{\{ (.*?) \}\}", lambda m: self.evaluate(m[1]), text) for name, text in texts.items()}

    def wants(self, step: dict) -> bool:
        condition = step.get("if", "True").removeprefix("${{ ").removesuffix(" }}")
        return (not self.failed or "cancelled()" in condition) and self.evaluate(condition)

    def imitate(self, t, action: str, given: dict[str, str]) -> dict[str, str]:
        if action == "actions/upload-artifact":
            self.artifacts[given["name"]] = sorted(os.listdir(given["path"]))
            return {"artifact-url": "https://github.test/artifacts/5"} if self.artifacts[given["name"]] else {}
        kept, path = t.dir / "cache" / given["key"], Path(given["path"])
        source, target = {"actions/cache/save": (path, kept), "actions/cache/restore": (kept, path)}[action]
        if not source.exists():
            return {}
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)
        return {"cache-hit": "true"}

    def run_script(self, t, script: str, env: dict[str, str]) -> dict[str, str]:
        assert "${{" not in script, f"an expression in a script becomes code: {script}"
        outputs = t.write("outputs", "")
        result = t.finish(t.spawn(["bash", "-eo", "pipefail", "-c", script], env | {"GITHUB_OUTPUT": str(outputs)}), t.dir)
        self.failed |= result.code != 0
        self.log += result.stdout + result.stderr
        found = re.findall(r"^([\w-]+)(?:=(.*)|<<(.+)\n((?s:.*?))\n\3)$", outputs.read_text(), re.M)
        return {name: line or lines for name, line, _, lines in found}

    @property
    def annotations(self) -> list[str]:
        """The workflow commands that the runner would obey."""
        return re.findall(r"^::.*", re.sub(r"^::stop-commands::(.+)\n(?s:.*?)^::\1::$", "", self.log, flags=re.M), re.M)

    def exits(self, code: int, *saying: str) -> "Job":
        got = (self.outputs["exit-code"], self.failed)
        assert got == (str(code), code != 0), f"exit code and failure {got}, want {code}: {self.log[-600:]}"
        assert all(words in "\n".join(self.annotations) for words in saying), f"{self.annotations} lacks one of {saying}"
        return self


def run_action(t, api: Api, env: dict | None = None, event: str = "pull_request", checkout: Path = ROOT, **inputs) -> Job:
    """Runs the action in t.dir. Inputs are spelt with _ for -; `program` is the stand-in unless it is given."""
    action = read_action()
    t.write("stand-in", STAND_IN).chmod(0o755)
    (t.dir / "call.json").unlink(missing_ok=True)
    defaults = {"production": "https://shop.example", "program": t.dir / "stand-in", "wait": 0}
    given = {name.replace("_", "-"): str(value) for name, value in (defaults | inputs).items()}
    assert given.keys() <= action["inputs"].keys(), given.keys()
    job = Job({name: spec.get("default", "") for name, spec in action["inputs"].items()} | given)
    payload = {"pull_request": {"number": 7, "head": {"sha": HEAD}}} if event == "pull_request" else {}
    env = {
        "GITHUB_ACTION_PATH": str(checkout), "GITHUB_API_URL": api.site.origin, "GITHUB_SERVER_URL": "https://github.test",
        "GITHUB_REPOSITORY": "acme/shop", "GITHUB_RUN_ID": "99", "GITHUB_SHA": MERGE, "GITHUB_EVENT_NAME": event,
        "GITHUB_EVENT_PATH": str(t.write("event.json", json.dumps(payload))), "RUNNER_TEMP": str(t.new_out()),
        "GITHUB_STEP_SUMMARY": str(t.write("summary.md", "")),
    } | (env or {})
    for step in filter(job.wants, action["runs"]["steps"]):
        if "uses" in step:
            job.steps[step.get("id")] = job.imitate(t, step["uses"].partition("@")[0], job.fill(step["with"]))
        else:
            job.steps[step.get("id")] = job.run_script(t, step["run"], env | job.fill(step["env"]))
    job.outputs = job.fill({name: spec["value"] for name, spec in action["outputs"].items()})
    if (t.dir / "call.json").exists():
        job.call = json.loads((t.dir / "call.json").read_text())
    return job
