"""Starting where users run it: odd machines, supervisors and browser farms."""

import re
import shlex
import shutil
import socket
import threading
import time
from contextlib import suppress

from browsers import browser_script, without_browsers
from harness import same
from scale import remote_browser
from sites import Reply, data, page, scripted


def case_downloaded_browsers_are_found(t):
    site, env = t.site({"/": page()}), without_browsers(t)
    assert "without root: npx playwright install" in t.check(site.url(), env=env).exits(3).stderr

    def tried(paths, **variables):
        for path in paths:
            t.write(path, "#!/bin/sh\nexit 1\n").chmod(0o755)
        said = t.check(site.url(), env=env | variables).exits(3).stderr
        same(re.findall(rf"{t.dir}/([^,:\n]+)", said), paths, "browsers, in the order tried")

    playwright, puppeteer = "home/.cache/ms-playwright", "home/.cache/puppeteer"
    for other in (f"{playwright}/firefox-1589/firefox/firefox", f"{puppeteer}/chrome/.install-tmp-x/chrome-linux64/chrome"):
        t.write(other, "#!/bin/sh\nexit 1\n").chmod(0o755)
    t.write(f"{playwright}/chromium-1300/chrome-linux64/chrome", "not yet executable")
    defaults = [
        "bin/chromium",
        f"{playwright}/chromium_headless_shell-1260/chrome-headless-shell-linux64/chrome-headless-shell",
        f"{playwright}/chromium_headless_shell-999/chrome-linux/headless_shell",
        f"{puppeteer}/chrome-headless-shell/linux-148.0.7778.100/chrome-headless-shell-linux64/chrome-headless-shell",
        f"{puppeteer}/chrome-headless-shell/linux-148.0.7778.97/chrome-headless-shell-linux64/chrome-headless-shell",
        f"{playwright}/chromium-1260/chrome-linux64/chrome",
        f"{puppeteer}/chrome/linux-148.0.7778.97/chrome-linux64/chrome",
    ]
    tried(defaults)
    tried(["bin/chromium", "named", "play [1]/chromium-1260/chrome-linux/chrome", "puppet/chrome/linux-150.0.1.2/chrome-linux64/chrome"],
          PLAYWRIGHT_BROWSERS_PATH="play [1]", PUPPETEER_CACHE_DIR=str(t.dir / "puppet"), PUPPETEER_EXECUTABLE_PATH=str(t.dir / "named"))
    tried(["bin/chromium", "xdg/ms-playwright/chromium-1/chrome-linux/chrome"], XDG_CACHE_HOME=str(t.dir / "xdg"), PUPPETEER_CACHE_DIR="none")
    tried(["bin/chromium", "node_modules/playwright-core/.local-browsers/chromium-1/chrome-linux/chrome"],
          PLAYWRIGHT_BROWSERS_PATH="0", PUPPETEER_CACHE_DIR="none")
    t.write(defaults[3], browser_script())
    t.check(site.url(), env=env).exits(0).faults({})


def case_next_browser_is_tried(t):
    scripts = {
        "chromium-headless-shell": "echo 'No usable sandbox!' >&2; exit 133",
        "chrome-headless-shell": "kill -s SEGV $$",
        "chromium": "echo 'DevTools listening on ws://127.0.0.1:9/' >&2; exec /bin/sleep 60",
        "google-chrome": browser_script(),
    }
    for name, script in scripts.items():
        t.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)
    site, env = t.site({"/": page()}), without_browsers(t)
    t.check(site.url(), env=env).exits(0).faults({})
    t.check(site.url(), "--browser", "chromium-headless-shell", env=env).exits(3)
    (t.dir / "bin/google-chrome").unlink()
    said = t.check(site.url(), env=env).exits(3).stderr
    assert "--no-sandbox" in said and "Also tried" in said and "bin/chrome-headless-shell" in said, said


def case_closed_standard_streams(t):
    site = t.site({"/": page()})
    for closed in ("<&-", ">&-", "<&- >&- 2>&-"):
        out = t.new_out()
        command = shlex.join([t.binary, "check", site.url(), "--out", str(out)])
        same(t.finish(t.spawn(["sh", "-c", f"exec {command} {closed}"]), out).exits(0).paths, ["/"], f"pages with {closed}")


def case_long_temporary_folder(t):
    t.tmp = t.dir / ("the-folder-of-a-build-" * 5)
    t.tmp.mkdir()
    t.check(t.site({"/": page()}).url(), "--browser", shutil.which("chromium") or "google-chrome", "--block-third-party").exits(0).faults({})


def pipe(source, sink):
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while part := source.recv(65536):
            sink.sendall(part)
        sink.shutdown(socket.SHUT_WR)


def farm(t, delay):
    """Stands before a browser, and shakes hands after `delay` seconds. Returns its listener, and the targets that it was asked for."""
    remote_browser(t, "far")
    port, path = (t.dir / "far/DevToolsActivePort").read_text().split()
    listener, targets = socket.create_server(("127.0.0.1", 0)), []

    def serve(client):
        with client, suppress(OSError):
            head = client.recv(65536)
            target = head.split()[1]
            targets.append(target.decode())
            if target.startswith(b"/json/version"):
                body = data({"webSocketDebuggerUrl": "ws://inside/socket?session=7&region=b"}).body
                return client.sendall(f"HTTP/1.1 200 OK\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
            time.sleep(delay)
            with socket.create_connection(("127.0.0.1", int(port))) as browser:
                browser.sendall(head.replace(target, path.encode(), 1))
                threading.Thread(target=pipe, args=(browser, client), daemon=True).start()
                pipe(client, browser)

    def accept():
        with suppress(OSError):
            while True:
                threading.Thread(target=serve, args=listener.accept()[:1], daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    return listener, targets


def case_slow_farm_that_wants_a_token(t):
    site = t.site({"/": scripted("document.title = navigator.languages")})
    listener, targets = farm(t, delay=5.5)
    with listener:
        r = t.check(site.url(), "--cdp-url", f"http://127.0.0.1:{listener.getsockname()[1]}/?token=farm-token&region=a").exits(0)
    same(targets, ["/json/version?token=farm-token&region=a", "/socket?session=7&region=b&token=farm-token"], "what the farm was asked")
    same(r.page("/")["title"], "en-US,en", "languages of a browser that runs elsewhere")


def case_farm_that_refuses(t):
    site = t.site({"/": page()})
    for scheme in ("ws", "http"):
        for status, advice in ((401, "token"), (403, "token"), (429, "later"), (503, "later"), (404, "--cdp-url")):
            refusing = t.site({}, fallback=Reply("no", status))
            said = t.check(site.url(), "--cdp-url", f"{scheme}://127.0.0.1:{refusing.port}/?key=farm-secret").exits(3).stderr
            assert f"status {status}" in said and advice in said and "farm-secret" not in said, said
    silent = t.site({}, fallback=Reply(delay=200))
    assert "--timeout" in t.check(site.url(), "--cdp-url", f"ws://127.0.0.1:{silent.port}/", "--timeout", 5).exits(3).stderr
