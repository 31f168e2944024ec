"""Fetches packages from npm and bundles apps, each once, into a cache folder."""
import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
import tarfile
from collections.abc import Callable, Iterable
from pathlib import Path

from patches import Patch, SetupError, swap

APPS = Path(__file__).resolve().parent / "apps"
CACHE_VARIABLE = "SITECHECK_BENCH_CACHE"
COMMAND_TIMEOUT_S = 1800


def run(command: list[str | Path], folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=COMMAND_TIMEOUT_S)
    if done.returncode:
        raise SetupError(f"{' '.join(map(str, command))[:200]} failed:\n{(done.stdout + done.stderr)[-1500:]}")
    return done.stdout


def cached(name: str, inputs: object, make: Callable[[Path], None]) -> Path:
    """The folder that make(folder) fills, made once for these inputs."""
    cache = Path(os.environ[CACHE_VARIABLE]).resolve()
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()[:8]
    folder = cache / f"{re.sub(r'[^A-Za-z0-9.]+', '-', name).strip('-')}-{digest}"
    cache.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Runs that share the cache take turns.
        if not (folder / ".done").exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            (folder / ".done").touch()
    return folder


def package(spec: str) -> Path:
    """One package, unpacked, without its dependencies."""
    def make(folder: Path) -> None:
        archive = folder / run(["npm", "pack", "--silent", spec], folder).split()[-1]
        with tarfile.open(archive) as tar:
            for member in tar:
                parts = Path(member.name).parts[1:]
                if member.isfile() and ".." not in parts and not member.name.endswith(".map"):
                    target = folder.joinpath(*parts)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    target.write_bytes(tar.extractfile(member).read())
        archive.unlink()
    return cached(spec, spec, make)


def installed(name: str, dependencies: dict[str, str], before: str) -> Path:
    """A project with these dependencies. The date pins the ones that they bring."""
    def make(folder: Path) -> None:
        (folder / "package.json").write_text(json.dumps({"private": True, "dependencies": dependencies}))
        run(["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--legacy-peer-deps",
             "--before", before], folder)
    return cached(name, (dependencies, before), make)


def bundled(app: str, patches: Iterable[Patch], project: Path, *options: str) -> Path:
    """A folder with app.js, and app.css if there are styles: a file of apps/, patched and bundled by esbuild."""
    source = (APPS / app).read_text()
    for old, new in patches:
        source = swap(source, old, new)

    def make(folder: Path) -> None:
        (folder / app).write_text(source)
        (folder / "node_modules").symlink_to(project / "node_modules")
        run([project / "node_modules/.bin/esbuild", app, "--bundle", "--minify", "--main-fields=browser,module,main",
             "--outfile=dist/app.js", *options], folder)
    return cached(app, (project.name, source, options), make) / "dist"
