"""One release of a front end, and the loopback server for it."""
import contextlib
import fnmatch
import functools
import gzip
import json
import mimetypes
import sys
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from patches import Pattern, SetupError, swap

NOT_FOUND = b"<!doctype html><title>Not found</title><h1>Not found</h1>"
CDN_DELAY_S = 0.04


class Request(NamedTuple):
    method: str
    path: list[str]  # The segments after /api/.
    query: list[tuple[str, str]]
    body: bytes


class Reply(NamedTuple):
    status: int
    value: Any
    headers: dict[str, str] = {}


Api = Callable[[Request], Reply]


class Site:
    """Folders mounted on paths, with patches laid over them in memory.

    `api` answers under /api/. With `fallback`, a path that names no file gets /index.html, as an app's host does.
    """

    def __init__(self, root: Path, api: Api | None = None, fallback: bool = False) -> None:
        self.root, self.api, self.fallback = root, api, fallback
        self.mounts: dict[str, Path | None] = {"/": root}
        self.files: dict[str, bytes] = {}
        self.sent: list[tuple[str, int]] = []  # The address and size of each answer, if it is served like a CDN.

    def read(self, path: str) -> bytes | None:
        if path in self.files:
            return self.files[path]
        for prefix in sorted(self.mounts, key=len, reverse=True):
            if path.startswith(prefix) and ".." not in path.split("/"):
                source = self.mounts[prefix]
                file = source and source / path[len(prefix):].lstrip("/")
                return file.read_bytes() if file and file.is_file() else None
        return None

    def mount(self, prefix: str, source: Path | None) -> "Site":
        """Serves a folder or a file there, or nothing if source is None."""
        if source and not source.exists():
            raise SetupError(f"{source} is missing")
        self.mounts[prefix] = source
        return self

    def put(self, path: str, text: str) -> "Site":
        self.files[path] = text.encode()
        return self

    def edit(self, glob: str, old: Pattern, new: str) -> "Site":
        """Patches the files that match, at least one of which must change."""
        paths = {f"/{file.relative_to(self.root).as_posix()}" for file in self.root.rglob("*" + Path(glob).suffix)}
        hits = 0
        for path in fnmatch.filter(paths | set(self.files), glob):
            with contextlib.suppress(SetupError):
                self.put(path, swap(self.read(path).decode(), old, new))
                hits += 1
        if not hits:
            raise SetupError(f"a patch no longer matches in {glob}: {old}")
        return self

    def style(self, css: str) -> "Site":
        return self.edit("*.html", "</head>", f"<style>{css}</style></head>")


@functools.cache
def compressed(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=1, mtime=0)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "Server"

    def answer(self) -> None:
        site, url = self.server.site, urlsplit(self.path)
        path, sent = unquote(url.path), self.rfile.read(int(self.headers.get("Content-Length") or 0))
        if site.api and path.startswith("/api/"):
            reply = site.api(Request(self.command, path.split("/")[2:], parse_qsl(url.query), sent))
            self.send(reply.status, "application/json", json.dumps(reply.value).encode(), reply.headers)
            return
        if path.endswith("/"):
            path += "index.html"
        if site.fallback and "." not in path:
            path = "/index.html"
        body = site.read(path)
        if body is None:
            self.send(404, "text/html", NOT_FOUND, {})
        else:
            self.send(200, mimetypes.guess_type(path)[0] or "application/octet-stream", body, {})

    def send(self, status: int, kind: str, body: bytes, headers: dict[str, str]) -> None:
        if self.server.is_like_cdn:
            body = compressed(body)
            tag = f'"{zlib.crc32(body)}"'
            headers = headers | {"ETag": tag, "Content-Encoding": "gzip", "Cache-Control": "max-age=0, must-revalidate"}
            if status == 200 and self.headers.get("If-None-Match") == tag:
                status, body = 304, b""
            self.server.site.sent.append((self.path, len(body)))
            time.sleep(CDN_DELAY_S)
        self.send_response(status)
        if kind.startswith("text/"):
            kind += "; charset=utf-8"
        for name, value in {"Content-Type": kind, "Content-Length": str(len(body)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = answer

    def log_message(self, *_: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128
    site: Site
    is_like_cdn: bool

    def handle_error(self, request: Any, address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(request, address)


@contextlib.contextmanager
def served(site: Site, like_cdn: bool = False) -> Iterator[str]:
    """Serves the site on a free port, and gives its origin."""
    with Server(("127.0.0.1", 0), Handler) as server:
        server.site, server.is_like_cdn = site, like_cdn
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
