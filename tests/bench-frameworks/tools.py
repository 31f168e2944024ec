"""Makes a release of the shop with each tool, and gives what sitecheck is pointed at: a folder or a dev server."""
import contextlib
import os
import shutil
import signal
import socket
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import ContextManager, NamedTuple

from faults import Fault

HERE = Path(__file__).resolve().parent
PROGRAMS = HERE / "node_modules/.bin"
TIMEOUT_S = 300


class SetupError(Exception):
    pass


def environment(styles: str) -> dict[str, str]:
    return os.environ | {"STYLES": styles, "NEXT_TELEMETRY_DISABLED": "1"}


def run(folder: Path, styles: str, program: str, *arguments: str) -> None:
    done = subprocess.run([PROGRAMS / program, *arguments], cwd=folder, env=environment(styles),
                          capture_output=True, text=True, timeout=TIMEOUT_S)
    if done.returncode:
        raise SetupError(f"{program} failed in {folder}:\n{(done.stdout + done.stderr)[-1500:]}")


@contextlib.contextmanager
def vite_build(folder: Path, styles: str) -> Iterator[str]:
    run(folder, styles, "vite", "build")
    yield str(folder / "dist")


@contextlib.contextmanager
def next_build(folder: Path, styles: str) -> Iterator[str]:
    run(folder, styles, "next", "build")
    yield str(folder / "out")


@contextlib.contextmanager
def esbuild(folder: Path, styles: str) -> Iterator[str]:
    if styles.endswith(".scss"):
        run(folder, styles, "sass", "--embed-sources", f"src/{styles}", f"src/{styles}.css")
        replace(folder / "src/main.jsx", styles, f"{styles}.css")
    run(folder, styles, "esbuild", "src/main.jsx", "--bundle", "--minify", "--sourcemap",
        "--jsx=automatic", "--outdir=dist/assets")
    shutil.copy(folder / "index.html", folder / "dist")
    yield str(folder / "dist")


def read_served(address: str) -> str:
    if not address.startswith("http://127.0.0.1:"):
        return Path(address).read_text()
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=TIMEOUT_S) as answer:
        return answer.read().decode()


def await_page(url: str, server: subprocess.Popen) -> None:
    deadline = time.monotonic() + TIMEOUT_S
    while server.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            read_served(url)
            return
        time.sleep(0.2)
    raise SetupError(f"the dev server at {url} did not answer: see its server.log")


def dev_server(program: str, *arguments: str) -> Callable[[Path, str], ContextManager[str]]:
    @contextlib.contextmanager
    def serve(folder: Path, styles: str) -> Iterator[str]:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        with open(folder / "server.log", "w") as log:
            server = subprocess.Popen([PROGRAMS / program, *arguments, "127.0.0.1", "--port", str(port)], cwd=folder,
                                      env=environment(styles), stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                                      start_new_session=True)
        try:
            await_page(f"http://127.0.0.1:{port}/", server)
            yield f"http://127.0.0.1:{port}/"
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()
    return serve


class Tool(NamedTuple):
    name: str
    app: str  # A folder of apps/.
    release: Callable[[Path, str], ContextManager[str]]
    styles: list[str]
    maps_css: bool = True


TOOLS = [
    Tool("vite-build", "vite", vite_build, ["plain.css"], maps_css=False),
    Tool("vite-dev", "vite", dev_server("vite", "--host"), ["plain.css", "sass.scss", "tailwind.css"]),
    Tool("esbuild", "esbuild", esbuild, ["plain.css", "sass.scss"]),
    Tool("next-build", "next", next_build, ["plain.css"]),
    Tool("next-dev", "next", dev_server("next", "dev", "--hostname"), ["plain.css", "sass.scss"]),
    Tool("next-webpack", "next", dev_server("next", "dev", "--webpack", "--hostname"), ["plain.css"], maps_css=False),
]


def replace(file: Path, old: str, new: str) -> None:
    text = file.read_text()
    if text.count(old) != 1:
        raise SetupError(f"{file} has {old!r} {text.count(old)} times")
    file.write_text(text.replace(old, new))


def lay_out(folder: Path, tool: Tool, styles: str, fault: Fault | None) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(HERE / "apps" / tool.app, folder)
    shutil.copytree(HERE / "apps/shared", folder / "src")
    replace(folder / ("app/layout.jsx" if tool.app == "next" else "src/main.jsx"), "STYLES", styles)
    if fault:
        replace(folder / "src" / fault.file, fault.old, fault.new)
    return folder
