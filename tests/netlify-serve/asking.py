"""Starts our server, and asks it or another."""

import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

from generated import HEADER_NAMES


class Answer(NamedTuple):
    status: int
    content: str  # The location of a redirect, or else the body.
    headers: dict[str, str]  # The custom ones.


@contextmanager
def our_server(build: Path, folder: Path) -> Iterator[int]:
    with subprocess.Popen([build / "tests/serve_host", folder], stdout=subprocess.PIPE) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.kill()


def ask(port: int, request: dict, header_names: tuple = HEADER_NAMES) -> Answer:
    with closing(HTTPConnection("localhost", port, timeout=30)) as connection:
        target = request["path"] + "?" * bool(request["query"]) + request["query"]
        connection.request("GET", target, headers=request["headers"])
        response = connection.getresponse()
        content = response.getheader("Location") or response.read().decode(errors="replace")
        headers = {name: value for name in header_names if (value := response.getheader(name))}
        return Answer(response.status, content, headers)


def report(what: str, pairs: list[tuple]) -> bool:
    """Takes each request with our answer and Netlify's. Gives whether all agree."""
    differing = [pair for pair in pairs if pair[1] != pair[2]]
    for request, ours, theirs in differing[:10]:
        print(f"{request}\n   ours:    {str(ours)[:300]}\n   Netlify: {str(theirs)[:300]}")
    agree, count = bool(pairs) and not differing, len(pairs) - len(differing)
    print(f"{'ok  ' if agree else 'FAIL'}  {what}: {count} of {len(pairs)} answers agree", flush=True)
    return agree
