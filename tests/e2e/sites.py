"""Small loopback web sites for the end-to-end cases, and builders for their pages.

In any text body or header, @ORIGIN@ and @PATH@ stand for the origin and path that were requested.
"""

import json
import socket
import ssl
import struct
import subprocess
import tempfile
import threading
import time
import zlib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Callable

OTHER_HOST = "127.0.0.2"  # Loopback too, but a third party to a site on 127.0.0.1.
HTML = "text/html; charset=utf-8"


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    type: str = HTML
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0  # Seconds before the headers are sent.
    hold: bool = False  # Send the body, then keep the response open.
    drop: bool = False  # Close the connection without answering.


@dataclass
class Request:
    method: str
    target: str
    headers: dict[str, str]  # Names in lower case.
    body: bytes
    time: float

    @property
    def path(self) -> str:
        return self.target.partition("?")[0]

    @property
    def is_navigation(self) -> bool:
        return self.headers.get("sec-fetch-dest") == "document"


Route = str | Reply | Callable[[Request], "str | Reply"]


def make_png(colour: bytes = b"\x20\x60\xc0", padding: int = 0) -> bytes:
    """A square of 64 pixels, with `padding` bytes that do not show."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = (b"\0" + colour * 64) * 64
    extra = chunk(b"paDd", bytes(padding)) if padding else b""
    header = struct.pack(">IIBBBBB", 64, 64, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + extra + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


PNG = make_png()
NOT_FOUND = Reply("<!doctype html><title>Not found</title><h1>Not found</h1>", 404)


def png(**options) -> Reply:
    return Reply(PNG, type="image/png", **options)


def js(source: str, **options) -> Reply:
    return Reply(source, type="text/javascript", **options)


def data(value: object, **options) -> Reply:
    return Reply(json.dumps(value), type="application/json", **options)


def text(body: str | bytes, **options) -> Reply:
    return Reply(body, type="text/plain", **options)


def xml(body: str | bytes, **options) -> Reply:
    return Reply(body, type="application/xml", **options)


def redirect(location: str, status: int = 301) -> Reply:
    return Reply(status=status, headers={"Location": location})


def _sitemap(root: str, item: str, locs: tuple[str, ...]) -> str:
    entries = "".join(f"<{item}><loc>{'@ORIGIN@' * loc.startswith('/')}{loc}</loc></{item}>" for loc in locs)
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'<?xml version="1.0" encoding="UTF-8"?><{root} xmlns="{namespace}">{entries}</{root}>'


def urlset(*locs: str) -> str:
    return _sitemap("urlset", "url", locs)


def sitemapindex(*locs: str) -> str:
    return _sitemap("sitemapindex", "sitemap", locs)


def links(*hrefs: str) -> str:
    return "".join(f'<p><a href="{href}">Read part {n}</a></p>' for n, href in enumerate(hrefs, 1))


def prose(seed: str, paragraphs: int = 1) -> str:
    """Paragraphs of 30 words that share no wording with those of another seed."""

    def word(key: str) -> str:
        n = zlib.crc32(key.encode())
        return "".join("bdfgklmnprstvz"[(n >> s) % 14] + "aeiou"[(n >> s + 4) % 5] for s in (0, 8, 16))

    return "".join("<p>" + " ".join(word(f"{seed}/{p}/{w}") for w in range(30)) + ".</p>" for p in range(paragraphs))


def page(body: str = "", head: str = "", after: str = "", **parts: str) -> str:
    """A page with no fault. A keyword replaces one part of it; an empty string leaves that part out."""
    p = {
        "lang": ' lang="en"',
        "charset": '<meta charset="utf-8">',
        "title": "<title>Page @PATH@</title>",
        "description": '<meta name="description" content="All about @PATH@">',
        "og_title": '<meta property="og:title" content="Page @PATH@">',
        "og_description": '<meta property="og:description" content="All about @PATH@">',
        "og_image": '<meta property="og:image" content="@ORIGIN@/og.png">',
        "og_url": '<meta property="og:url" content="@ORIGIN@@PATH@">',
        "canonical": '<link rel="canonical" href="@ORIGIN@@PATH@">',
        "h1": "<h1>Page @PATH@</h1>",
        "intro": "<p>This page belongs to a small site about growing tomatoes on a balcony.</p>",
    }
    assert parts.keys() <= p.keys(), parts.keys() - p.keys()
    p |= parts
    tags = "".join(v for k, v in p.items() if k not in ("lang", "h1", "intro"))
    return (
        f'<!doctype html><html{p["lang"]}><head>{tags}<meta name="twitter:card" content="summary">'
        f'<meta name="viewport" content="width=device-width">{head}</head>'
        f'<body><main id="main">{p["h1"]}{p["intro"]}{body}</main>{after}</body></html>'
    )


def scripted(source: str, body: str = "", **parts: str) -> str:
    """A clean page that runs `source`, in which add(html) appends to the content."""
    add = "const add = h => document.getElementById('main').insertAdjacentHTML('beforeend', h);"
    return page(body, after=f"<script>{add}{source}</script>", **parts)


def article(*sections, paragraphs=4):
    return "".join(f"<h2>{name}</h2>{prose(name, paragraphs)}" for name in sections)


def meta(name, content, key="name"):
    return f'<meta {key}="{name}" content="{content}">'


def canonical(href):
    return page(canonical=f'<link rel="canonical" href="{href}">')


def json_ld(source):
    return page(head=f'<script type="application/ld+json">{source}</script>')


def hub(pages: dict[str, Route]) -> dict[str, Route]:
    """An index page that links to each of `pages`."""
    return {"/": page(links(*pages))} | pages


def spa(views: dict[str, str], missing: str, hashed: bool = False, head: str = "") -> str:
    """An empty shell that fetches /api/ready, then draws the route's view, or `missing`."""
    route = "(location.hash.slice(1) || '/')" if hashed else "location.pathname"
    table = json.dumps(views).replace("</", "<\\/")
    source = f"""const views = {table};
        async function draw() {{
          await fetch('/api/ready');
          document.getElementById('main').innerHTML = views[{route}] ?? {json.dumps(missing)};
        }}
        addEventListener('hashchange', draw); draw();"""
    return page(head=head, after=f"<script>{source}</script>", h1="", intro="", og_url="")


class Site:
    """Serves `routes` on a free port, and records every request. Other paths get `fallback`."""

    def __init__(self, routes: dict[str, Route], fallback: Route = NOT_FOUND, host: str = "127.0.0.1", tls: bool = False, port: int = 0):
        self.routes = {"/og.png": png(), "/ok.png": png(), "/api/ready": data({}, delay=0.25)} | routes
        self.fallback = fallback
        self.guard: Callable[[Request], Reply | None] = lambda request: None
        self.headers: dict[str, str] = {}
        self.requests: list[Request] = []
        self.closed = threading.Event()
        self.scheme = "https" if tls else "http"
        self._server = (_Server6 if ":" in host else _Server)((host, port), _Handler)
        self._server.site = self
        if tls:
            self._server.socket = _tls().wrap_socket(self._server.socket, server_side=True, do_handshake_on_connect=False)
        self.port = self._server.server_address[1]
        self.origin = f"{self.scheme}://{f'[{host}]' if ':' in host else host}:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def url(self, path: str = "/") -> str:
        return self.origin + path

    def hits(self, path: str) -> list[Request]:
        return [r for r in self.requests if r.path == path]

    @property
    def writes(self) -> list[str]:
        return [f"{r.method} {r.path}" for r in self.requests if r.method not in ("GET", "HEAD", "OPTIONS")]

    def close(self) -> None:
        if not self.closed.is_set():
            self.closed.set()
            self._server.shutdown()
            self._server.server_close()

    def answer(self, request: Request) -> Reply:
        self.requests.append(request)
        route = self.guard(request) or self.routes.get(request.target) or self.routes.get(request.path, self.fallback)
        reply = route(request) if callable(route) else route
        return Reply(reply) if isinstance(reply, str) else reply


def _tls() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.TemporaryDirectory() as folder:
        make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout key -out cert"
        subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
        context.load_cert_chain(f"{folder}/cert", f"{folder}/key")
    return context


class _Server(ThreadingHTTPServer):
    request_queue_size = 256
    site: Site

    def handle_error(self, request, client_address) -> None:
        pass  # Browsers abandon connections all the time.


class _Server6(_Server):
    address_family = socket.AF_INET6


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Server

    def version_string(self) -> str:
        return self.server.site.headers.get("Server", "test-site")

    def log_message(self, *args) -> None:
        pass

    def respond(self) -> None:
        site = self.server.site
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.path, {k.lower(): v for k, v in self.headers.items()}, sent, time.monotonic())
        reply = site.answer(request)
        if site.closed.wait(reply.delay) or reply.drop:
            self.close_connection = True
            return

        def fill(value: str) -> str:
            return value.replace("@ORIGIN@", f"{site.scheme}://{self.headers['Host']}").replace("@PATH@", request.path)

        body = fill(reply.body).encode() if isinstance(reply.body, str) else reply.body
        self.send_response(reply.status)
        for name, value in ({"Content-Type": reply.type} | site.headers | reply.headers).items():
            if name != "Server":
                self.send_header(name, fill(value))
        self.send_header(*(("Connection", "close") if reply.hold else ("Content-Length", str(len(body)))))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)
            if reply.hold:
                site.closed.wait(300)

    do_GET = do_HEAD = do_OPTIONS = do_POST = do_PUT = do_PATCH = do_DELETE = respond
