"""Real apps to sign in to: how each is installed, started and given some records, and where it keeps them."""

import base64
import hashlib
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import time
import urllib.error
import urllib.request
from pathlib import Path

USER, PASSWORD = "tester", "c0rrect-horse-9"
# Gitea and JupyterLab refuse root.
ACCOUNT = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


class App:
    """One instance, on loopback and with its calls to other hosts switched off."""

    login: str
    has_user = True
    # What a report must show, as a page's path and a part of its title or of a pressed control's name.
    screens: tuple[tuple[str, str], ...]

    def __init__(self, tools: Path, folder: Path):
        self.tools, self.folder, self.port = tools, folder, free_port()
        self.data = folder / "data"
        self.url = f"http://127.0.0.1:{self.port}"
        self.server: subprocess.Popen | None = None
        self.data.mkdir(parents=True)

    def command(self) -> list[object]:
        """Writes the settings, and gives the command that serves."""
        raise NotImplementedError

    def seed(self) -> None:
        """Adds the records that need a running server."""

    def environment(self) -> dict[str, str]:
        return {"PATH": f"{self.tools}/conda/bin:{os.environ['PATH']}", "HOME": str(self.folder), "USER": "nobody"}

    def spawn(self, command: list[object]) -> subprocess.Popen:
        if ACCOUNT:
            subprocess.run(["chown", "-R", "65534:65534", self.folder], check=True)
        with open(self.folder / "log", "ab") as log:
            return subprocess.Popen(
                list(map(str, command)), cwd=self.folder, env=self.environment(), stdout=log, stderr=log, **ACCOUNT
            )

    def start(self) -> None:
        self.server = self.spawn(self.command())
        for _ in range(600):
            try:
                urllib.request.urlopen(self.url + self.login).close()
                return self.seed()
            except (urllib.error.URLError, ConnectionError):
                if self.server.poll() is not None:
                    break
                time.sleep(0.2)
        raise RuntimeError(f"it did not start; see {self.folder}/log")

    def stop(self) -> None:
        if self.server is not None:
            self.server.terminate()
            self.server.wait()

    def records(self) -> dict[str, str]:
        """Each file's digest, by its path."""
        files = (path for path in self.data.rglob("*") if path.is_file())
        return {str(path.relative_to(self.data)): hashlib.sha1(path.read_bytes()).hexdigest() for path in files}


class Gitea(App):
    login = "/user/login"
    screens = (("/", "Dashboard"), ("/tester/garden", "garden"), ("/user/settings", "Profile"))

    def command(self) -> list[object]:
        settings = self.folder / "app.ini"
        settings.write_text(
            f"""WORK_PATH = {self.folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {self.port}
ROOT_URL = {self.url}/
APP_DATA_PATH = {self.folder}/state
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = {self.folder}/gitea.db
[repository]
ROOT = {self.data}
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
"""
        )
        gitea = [self.tools / "conda/bin/gitea", "--config", settings]
        self.spawn([*gitea, "migrate"]).wait()
        for name, *role in ((USER, "--admin"), ("ada",)):
            account = [
                "--username",
                name,
                "--password",
                PASSWORD,
                "--email",
                f"{name}@example.test",
                "--must-change-password=false",
            ]
            self.spawn([*gitea, "admin", "user", "create", *account, *role]).wait()
        return [*gitea, "web"]

    def call(self, path: str, user: str = USER, method: str = "POST", **fields: object) -> None:
        headers = {
            "Authorization": "Basic " + base64.b64encode(f"{user}:{PASSWORD}".encode()).decode(),
            "Content-Type": "application/json",
        }
        urllib.request.urlopen(
            urllib.request.Request(f"{self.url}/api/v1{path}", json.dumps(fields).encode(), headers, method=method)
        ).close()

    def seed(self) -> None:
        repository = "/repos/tester/garden"
        self.call("/user/repos", name="garden", auto_init=True, readme="Default")
        self.call("/orgs", username="growers")
        self.call(f"{repository}/labels", name="weeds", color="#22aa44")
        self.call(f"{repository}/milestones", title="Spring")
        for title in ("Water the tomatoes", "Add a second bed", "Remove the old shed"):
            self.call(f"{repository}/issues", title=title, body="Before the frost.")
        self.call(f"{repository}/issues/1/comments", "ada", body="Done for today.")
        self.call(
            f"{repository}/contents/beds.txt", content=base64.b64encode(b"Three beds\n").decode(), new_branch="beds"
        )
        self.call(f"{repository}/pulls", title="Plan the beds", head="beds", base="main")
        self.call(f"{repository}/releases", tag_name="v1", name="First harvest")
        time.sleep(8)  # It finishes these in queues.

    def records(self) -> dict[str, str]:
        """Also each value in the database, by table, row and column."""
        values = super().records()
        with sqlite3.connect(f"file:{self.folder}/gitea.db?mode=ro", uri=True) as database:
            for (table,) in database.execute("select name from sqlite_master where type = 'table'").fetchall():
                rows = database.execute(f'select rowid, * from "{table}"')
                for row in rows:
                    values |= {
                        f"{table}/{row[0]}/{column[0]}": repr(value)
                        for column, value in zip(rows.description[1:], row[1:])
                    }
        return values


class JupyterLab(App):
    login = "/login"
    has_user = False
    screens = (("/", "JupyterLab"), ("/", "New Launcher"))

    def environment(self) -> dict[str, str]:
        kept = {f"JUPYTERLAB_{name.upper()}_DIR": str(self.data / name) for name in ("workspaces", "settings")}
        return super().environment() | kept | {"JUPYTER_RUNTIME_DIR": str(self.data / "runtime")}

    def command(self) -> list[object]:
        cell = {
            "cell_type": "code",
            "id": "a1",
            "metadata": {},
            "source": "6 * 7",
            "outputs": [],
            "execution_count": None,
        }
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
        (self.data / "files").mkdir()
        (self.data / "files/harvest.ipynb").write_text(
            json.dumps({"cells": [cell], "metadata": kernel, "nbformat": 4, "nbformat_minor": 5})
        )
        (self.data / "files/notes.md").write_text("# Notes\n\nWater the tomatoes.\n")
        return [
            self.tools / "conda/bin/jupyter-lab",
            "--no-browser",
            "--ip=127.0.0.1",
            f"--port={self.port}",
            f"--IdentityProvider.token={PASSWORD}",
            f"--ServerApp.root_dir={self.data}/files",
            "--LabApp.news_url=",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]


class NodeRed(App):
    login = "/"
    screens = (("/", "Node-RED"), ("/", "Watering"))

    def command(self) -> list[object]:
        package = self.tools / "node_modules/node-red"
        source = f"console.log(require('bcryptjs').hashSync('{PASSWORD}', 8))"
        hashed = subprocess.check_output(["node", "-e", source], cwd=package, text=True).strip()
        settings = {
            "uiHost": "127.0.0.1",
            "uiPort": self.port,
            "flowFile": "flows.json",
            "credentialSecret": False,
            "telemetry": {"enabled": False},
            "adminAuth": {"type": "credentials", "users": [{"username": USER, "password": hashed, "permissions": "*"}]},
            "editorTheme": {"palette": {"catalogues": []}},
        }
        (self.folder / "settings.js").write_text(f"module.exports = {json.dumps(settings)}")
        (self.data / "flows.json").write_text(
            json.dumps(
                [
                    {"id": "f1", "type": "tab", "label": "Watering"},
                    {"id": "n1", "type": "inject", "z": "f1", "name": "Morning", "x": 160, "y": 100, "wires": [["n2"]]},
                    {
                        "id": "n2",
                        "type": "file",
                        "z": "f1",
                        "filename": str(self.data / "watered.txt"),
                        "x": 420,
                        "y": 100,
                        "wires": [[]],
                    },
                ]
            )
        )
        return [
            shutil.which("node"),
            package / "red.js",
            "--userDir",
            self.data,
            "--settings",
            self.folder / "settings.js",
        ]


APPS = {"gitea": Gitea, "jupyterlab": JupyterLab, "node-red": NodeRed}
