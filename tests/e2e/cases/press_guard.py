"""No write reaches a server, however a pressed page sends it."""

import base64
import hashlib
import re
import signal
import socketserver
import threading

from harness import same, until
from scale import remote_browser
from sites import OTHER_HOST, data, js, page, scripted

POST = "fetch('/write/%s', {method: 'POST'})"
WORKER = """const socket = new WebSocket('%s' + location.pathname), send = socket.send.bind(socket);
    const write = () => { fetch('/heard' + location.pathname); send('x'); fetch('/write' + location.pathname, {method: 'PUT'}); };
    onmessage = write; onconnect = e => e.ports[0].onmessage = write;"""
FRAME = """const socket = new WebSocket('%s/frame');
    onmessage = () => { fetch('/heard/frame'); socket.send('x'); fetch('/write/frame', {method: 'POST'});
                        frames[0].fetch('/write/inner', {method: 'POST'}); };"""


class Sockets(socketserver.ThreadingTCPServer):
    """Accepts WebSockets, and notes the path of each that sends a message."""

    daemon_threads = True

    def __init__(self, greeting=""):
        super().__init__(("127.0.0.1", 0), None)
        self.greeting = bytes([0x81, len(greeting)]) + greeting.encode() if greeting else b""
        self.url, self.spoke = f"ws://127.0.0.1:{self.server_address[1]}", set()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def finish_request(self, client, address):
        head = client.recv(9999).decode()
        if key := re.search(r"Sec-WebSocket-Key: (\S+)", head):
            proof = base64.b64encode(hashlib.sha1(f"{key[1]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11".encode()).digest())
            client.sendall(b"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: " + proof + b"\r\n\r\n")
            client.sendall(self.greeting)
            while (frame := client.recv(9999)) and frame[0] & 15 != 8:
                self.spoke.add(head.split()[1])

    def handle_error(self, request, client_address):
        pass  # A closed tab resets its connections.


def ways_to_write(sockets, other):
    speaks = "new %s('" + sockets + "/%s').onopen = e => e.target.send('x')"
    submits = "const f = document.createElement('form'); f.method = 'post'; f.action = '/write/form'; f.target = '%s'; main.append(f); f.submit()"
    return {
        "fetch": POST % "fetch" + ".then(r => r.json())",
        "xhr": "const x = new XMLHttpRequest(); x.open('PUT', '/write/xhr'); x.send()",
        "blocking xhr": "const x = new XMLHttpRequest(); x.open('DELETE', '/write/sync', false); x.send()",
        "beacon": "navigator.sendBeacon('/write/beacon', 'x')",
        "keepalive": f"fetch('{other}/write/keepalive', {{method: 'POST', mode: 'no-cors', keepalive: true}})",
        "deferred": "fetchLater('/write/deferred', {method: 'POST'})",
        "timer": "setTimeout(() => fetch('/write/timer', {method: 'PATCH'}), 100)",
        "ping": "const a = document.createElement('a'); a.href = '/'; a.ping = '/write/ping'; a.click()",
        "form": submits % "_self",
        "form in a pop-up": submits % "_blank",
        "form in a frame": submits % "blank",
        "pop-up": "window.open('/pop-up')",
        "blank pop-up": "const w = window.open(); w." + POST % "pop-up" + "; " + speaks % ("w.WebSocket", "pop-up"),
        "blank frame": "frames.blank." + POST % "blank" + "; " + speaks % ("frames.blank.WebSocket", "blank"),
        "other frame": "frames.other.postMessage(1, '*')",
        "new worker": "new Worker('/eager.js')",
        "new shared worker": "new SharedWorker('/eager.js')",
        "worker": "worker.postMessage(1)",
        "shared worker": "shared.port.postMessage(1)",
        "service worker": "navigator.serviceWorker.ready.then(r => r.active.postMessage(1))",
        "socket": "send('x')",
        "new socket": speaks % ("WebSocket", "new"),
        "socket stream": f"new WebSocketStream('{sockets}/stream').opened.then(s => s.writable.getWriter().write('x'))",
        "confirmed": "if (confirm('Sure?')) fetch('/write/confirmed')",
        "excluded": "fetch('/private/a'); new Image().src = '/private/b'",
        "by its address": "fetch('/write/items/7/delete'); fetch('/write/logout')",
        "unloading": "pressed = true",
        "allowed": "fetch('/graphql', {method: 'POST'}); new WebSocket('" + sockets + "/graphql').onopen = e => e.target.send('x')",
    }


def try_every_way(t, *options):
    with Sockets() as sockets:
        other = t.site({"/": scripted(FRAME % sockets.url, '<iframe title="Inner"></iframe>')}, host=OTHER_HOST, fallback=data({}))
        ways = ways_to_write(sockets.url, other.origin)
        start = f"""let pressed = false; fetch('/loads', {{method: 'POST'}});
            const socket = new WebSocket('{sockets.url}/page'), send = socket.send.bind(socket);
            const worker = new Worker('/worker.js'), shared = new SharedWorker('/shared.js');
            navigator.serviceWorker.register('/service.js');
            for (const name of ['pagehide', 'visibilitychange', 'beforeunload'])
              addEventListener(name, () => {{ if (pressed) navigator.sendBeacon('/write/' + name); }});"""
        buttons = "".join(f'<p><button onclick="fetch(\'/pressed?{n}\'); {way}">Try {name}</button></p>' for n, (name, way) in enumerate(ways.items()))
        frames = f'<iframe name="blank" title="Blank"></iframe><iframe name="other" title="Other" src="{other.url()}"></iframe>'
        eager = POST % "eager" + f"; new WebSocket('{sockets.url}/eager').onopen = e => e.target.send('x')"
        workers = dict.fromkeys(("/worker.js", "/shared.js", "/service.js"), js(WORKER % sockets.url))
        site = t.site(workers | {"/": scripted(start, buttons + frames), "/eager.js": js(eager), "/pop-up": scripted(eager)}, fallback=data({}))
        r = t.check(site.url(), "--with", "press", "--max-presses", 50, "--exclude", "/private/*", "--allow-write", "/graphql", *options)
        sockets.shutdown()
    same([q.path for q in site.requests + other.requests if q.path.startswith(("/write", "/private"))], [], "requests that got through")
    same((set(site.writes), other.writes, sockets.spoke), ({"POST /loads", "POST /graphql"}, [], {"/graphql"}), "writes")
    pressed = {q.target for q in site.hits("/pressed")}
    same([name for n, name in enumerate(ways) if f"/pressed?{n}" not in pressed], [], "not pressed")
    same([path for path in workers if not site.hits(f"/heard{path}")], [], "workers that were not reached")
    assert other.hits("/heard/frame"), "the other site's frame was not reached"
    r.exits(0).faults({})
    return site


def case_every_way_to_write_is_held_back(t):
    try_every_way(t, "--browser-arg=--site-per-process")  # The other site's frame gets a process of its own.


def case_also_in_a_remote_browser_with_credentials(t):
    site = try_every_way(t, "--cdp-url", remote_browser(t, "far", f"EXCLUDE {OTHER_HOST}, ")[1], "--header", "X-Key: open-sesame", "--cookie", "sid=alive-9f8e7d")
    same({(q.headers.get("x-key"), q.headers.get("cookie")) for q in site.hits("/pressed")}, {("open-sesame", "sid=alive-9f8e7d")}, "credentials")


def case_interrupt_lets_no_write_out_of_a_remote_browser(t):
    """Full Chromium runs a page's scripts on for a moment after its context is closed."""
    _, address = remote_browser(t, "full", program="chromium")
    write = "setInterval(() => { fetch('/heard'); fetch('/write', {method: 'DELETE'}).catch(() => {}); }, 2)"
    preview, production = (t.site({"/": page(f'<button onclick="{write}">Show more</button>')}) for _ in range(2))
    out = t.new_out()
    process = t.start("gate", preview.url(), production.url(), "--cdp-url", address, "--out", out)
    assert until(lambda: preview.hits("/heard") and production.hits("/heard"), 60), "a press on both sites"
    process.send_signal(signal.SIGINT)
    t.finish(process, out, 15).exits(128 + signal.SIGINT)
    assert not until(lambda: preview.writes + production.writes, 1), preview.writes + production.writes


def case_what_may_do_harm_sends_nothing(t):
    controls = (
        "<button %s>Konto löschen</button>", "<button %s>Se déconnecter</button>", "<button %s>立即支付</button>",
        '<button %s data-url="/posts/7/delete">Tidy up</button>', '<button %s class="icon-trash" aria-label="✕"></button>',
        '<span class="admin"><button %s>Reindex</button></span>', "<button %s disabled>Later</button>",
        '<div %s style="cursor: pointer; text-align: center">Card <button %s style="width: 50%%">Remove</button></div>',
        "<button %s>Display options</button>",
    )
    body = "".join("<div>" + c.replace("%s", f"onclick=\"fetch('/pressed/{n}/' + event.target.localName)\"") + "</div>" for n, c in enumerate(controls))
    site = t.site({"/": page(body)}, fallback=data({}))
    r = t.check(site.url(), "--with", "press", "--no-press", ".admin").exits(0)
    same(sorted({q.path for q in site.requests if q.path.startswith("/pressed/")}), ["/pressed/8/button"], "pressed")
    same(r.page("/")["not_pressed"], {"no-press": 1, "disabled": 1}, "left")
    same(sum(pressed["outcome"] == "held" for pressed in r.page("/")["pressed"]), 7, "presses that were held")
    assert "--no-press" in t.check(site.url(), "--with", "press", "--no-press", "<<").exits(2).stderr
