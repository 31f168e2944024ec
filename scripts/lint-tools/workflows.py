"""Fills a folder with what actionlint should read: the workflows in the docs, and the action's steps as one more."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def action_as_workflow() -> dict:
    """actionlint checks the steps of workflows only."""
    convert = [ROOT / "tests/e2e/node_modules/.bin/yaml", "--json", "--single"]
    action = json.loads(subprocess.check_output(convert, input=(ROOT / "action.yml").read_bytes()))
    job = {
        "runs-on": "ubuntu-24.04",
        "outputs": {name: output["value"] for name, output in action["outputs"].items()},
        "steps": action["runs"]["steps"],
    }
    inputs = {name: {"type": "string"} for name in action["inputs"]}
    return {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}


def main(folder: Path) -> None:
    workflows = folder / ".github/workflows"
    workflows.mkdir(parents=True)
    (folder / ".git").mkdir()
    shutil.copy(ROOT / "action.yml", folder)
    (workflows / "action-steps.yml").write_text(json.dumps(action_as_workflow(), indent=2))
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for number, block in enumerate(re.findall(r"^```yaml\n(.*?)^```", page.read_text(), re.M | re.S), 1):
            if block.startswith("- "):
                steps = re.sub(r"(?m)^(?=.)", "      ", block)
                block = f"on: pull_request\njobs:\n  job:\n    runs-on: ubuntu-24.04\n    steps:\n{steps}"
            if re.search(r"^jobs:", block, re.M):
                # As a local action, its inputs are checked against action.yml.
                (workflows / f"{page.stem}-{number}.yml").write_text(re.sub(r"OWNER/sitecheck@\S+", "./", block))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
