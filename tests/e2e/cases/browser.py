"""The browser that we start: its pipe, its version, its settings and what it needs of the machine."""

import json
import os
import re
import shutil
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path

from harness import same, until
from scale import remote_browser
from sites import OTHER_HOST, Reply, data, links, page, redirect, scripted
from start_up import pipe

FULL = shutil.which("chromium") or shutil.which("google-chrome")
FASTEST = shutil.which("chromium-headless-shell") or FULL


def wrapper(t, script):
    path = t.write("bin/browser", f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def listening_sockets(pids):
    tables = [path for path in (Path("/proc/net/tcp"), Path("/proc/net/tcp6")) if path.exists()]
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    held = set()
    for descriptor in (path for pid in pids for path in Path(f"/proc/{pid}/fd").glob("*")):
        with suppress(OSError):
            held.add(os.readlink(descriptor))
    return held & {f"socket:[{row[9]}]" for row in rows if row[3] == "0A"}


def case_listens_on_no_port(t):
    for browser in (FASTEST, FULL):
        looked = threading.Event()
        site = t.site({"/": page(links("/held")), "/held": lambda r, looked=looked: looked.wait(20) and page()})
        out = t.new_out()
        process = t.start("check", site.url(), "--out", out, "--browser", wrapper(t, f'{browser} "$@"'))
        assert until(lambda site=site: site.hits("/held"), 30), "the second page was never asked for"
        same(listening_sockets([process.pid, *t.browsers()]), set(), f"listening sockets of {browser}")
        looked.set()
        t.finish(process, out).exits(0)


def case_port_that_is_asked_for_is_refused(t):
    site = t.site({"/": Reply(page(), delay=2)})
    assert "--cdp-url" in t.check(site.url(), "--browser-arg=--remote-debugging-port=0").exits(2).stderr
    opens_port = wrapper(t, f'exec {FASTEST} --remote-debugging-port=0 "$@"')
    assert "opened a debugging port" in t.check(site.url(), "--browser", opens_port).exits(3).stderr


def case_wrapper_that_drops_the_pipe(t):
    said = t.check(t.site({}).url(), "--browser", wrapper(t, f'exec {FULL} "$@" 3<&- 4>&-')).exits(3).stderr
    assert "descriptors 3 and 4" in said, said


def case_old_browser_is_named(t):
    stand_in = t.write("old.py", """import json, os
os.read(3, 65536)
for number in range(1, 10):
    os.write(4, json.dumps({"id": number, "result": {"product": "HeadlessChrome/125.0.6422.60", "userAgent": "Old"}}).encode() + b"\\0")
while os.read(3, 65536):
    pass
""")
    said = t.check(t.site({}).url(), "--browser", wrapper(t, f"exec {sys.executable} {stand_in}")).exits(3).stderr
    assert "version 125" in said and "126 or newer" in said, said


def case_old_remote_browser_is_named(t):
    remote_browser(t, "far")
    port, path = (t.dir / "far/DevToolsActivePort").read_text().split()

    def pose_as_old(listener):
        with suppress(OSError), listener.accept()[0] as client, socket.create_connection(("127.0.0.1", int(port))) as browser:
            threading.Thread(target=pipe, args=(client, browser), daemon=True).start()
            while part := browser.recv(65536):
                client.sendall(re.sub(rb"Chrome/\d{3}", b"Chrome/110", part))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=pose_as_old, args=(listener,), daemon=True).start()
        said = t.check(t.site({}).url(), "--cdp-url", f"ws://127.0.0.1:{listener.getsockname()[1]}{path}").exits(3).stderr
    assert "version 110" in said, said


def case_too_few_file_descriptors(t):
    site = t.site({"/": page()})

    def check(limit):
        out = t.new_out()
        return t.finish(t.spawn(["sh", "-c", f'ulimit {limit}; exec "$@"', "sh", t.binary, "check", site.url(), "--out", str(out)]), out)

    said = check("-n 128").exits(3).stderr
    assert "ulimit -n" in said and "memory" not in said, said
    check("-S -n 64").exits(0)


def case_cors_after_a_redirect(t):
    api = t.site({"/items": lambda r: data([], headers={"Access-Control-Allow-Origin": r.headers.get("origin", "none")})}, host=OTHER_HOST)
    site = t.site({"/": scripted("fetch('/api/items')"), "/api/items": redirect(api.url("/items"), 302)})
    t.check(site.url(), "--with", "press").exits(0).faults({})
    same({r.headers.get("origin") for r in api.hits("/items")}, {site.origin}, "origins")


def case_full_chromium_takes_third_party_cookies(t):
    allow = {"Access-Control-Allow-Credentials": "true", "Set-Cookie": "id=7; SameSite=None; Secure"}
    api = t.site({}, fallback=lambda r: data({}, headers=allow | {"Access-Control-Allow-Origin": r.headers["origin"]}), host=OTHER_HOST)
    ask = f"const ask = path => fetch({json.dumps(api.origin)} + path, {{credentials: 'include'}});"
    t.check(t.site({"/": scripted(ask + "ask('/enter').then(() => ask('/me'))")}).url(), "--browser", FULL).exits(0)
    same({r.headers.get("cookie") for r in api.hits("/me")}, {"id=7"}, "cookies")


def case_full_chromium_calls_nobody_else(t):
    asked = []

    def note_requests(proxy):
        with suppress(OSError):
            while True:
                with proxy.accept()[0] as client:
                    asked.append(client.recv(100))

    with socket.create_server(("127.0.0.1", 0)) as proxy:
        threading.Thread(target=note_requests, args=(proxy,), daemon=True).start()
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        site = t.site({"/": Reply(page(), delay=5)})
        t.check(site.url(), "--browser", FULL, env={"http_proxy": address, "https_proxy": address}).exits(0)
    same(asked, [], "requests for other hosts")


def case_download_is_an_effect(t):
    def site(source):
        return t.site({"/": scripted(source, '<button id="save">Export</button>')}).url()

    download = "save.onclick = () => Object.assign(document.createElement('a'), {href: URL.createObjectURL(new Blob(['1'])), download: 'a.csv'}).click()"
    t.gate(site("save.onclick = () => {}"), site(download), "--without", "look,phone").has("/", "compare/control-dead")


def case_web_components_have_their_roles(t):
    source = """const define = (tag, traits) => customElements.define(tag, class extends HTMLElement {
            static formAssociated = true;
            #internals = Object.assign(this.attachInternals(), traits);
        });
        define('tea-item', {role: 'listitem'}); define('tea-list', {role: 'list'}); define('tea-tab', {role: 'tab'});
        define('tea-switch', {role: 'switch', ariaChecked: 'true'}); define('tea-plain', {});"""
    valid = """<ul><tea-item>Sencha</tea-item></ul><tea-list><li>Assam</li></tea-list><div role="tablist"><tea-tab>Green</tea-tab></div>
        <label for="s">Milk</label><tea-switch id="s" tabindex="0" aria-checked="true"></tea-switch>"""
    site = t.site({"/": scripted(source, valid + "<ul><tea-plain>Oolong</tea-plain></ul>")})
    r = t.check(site.url(), "--with", "a11y").exits(0).faults({"/": "wcag/list"})
    same(["Oolong" in f["message"] for f in r.findings("wcag/list")], [True], "lists with a child that is no item")
