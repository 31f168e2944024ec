"""The HTML report in real Chromium: filters, search, keyboard, phone, and no script."""

import json
import os
import shlex
import shutil
import socket
import subprocess
from contextlib import contextmanager

from harness import ROOT, local, same, until
from sites import Reply

SAMPLE = ROOT / "fixtures/report-v1.json"
SHOWN_RULES = "[...document.querySelectorAll('.root > .cause')].map(cause => cause.dataset.rule).sort()"


class Tab:
    """One tab, driven over Chromium's DevTools pipe."""

    def __init__(self, pipe):
        self.pipe, self.unread, self.last_id, self.complaints, self.session = pipe, b"", 0, [], {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Runtime.enable")
        self.call("Log.enable")

    def call(self, method, **params):
        self.last_id += 1
        self.pipe.sendall(json.dumps({"id": self.last_id, "method": method, "params": params} | self.session).encode() + b"\0")
        while True:
            message = self.receive()
            if message.get("id") == self.last_id:
                assert "result" in message, message
                return message["result"]
            if message.get("method") in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"):
                self.complaints.append(message["params"])

    def receive(self):
        while b"\0" not in self.unread:
            chunk = self.pipe.recv(1 << 16)
            assert chunk, "the browser closed its pipe"
            self.unread += chunk
        message, _, self.unread = self.unread.partition(b"\0")
        return json.loads(message)

    def value(self, expression, **options):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, **options)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def expect(self, expression, want):
        until(lambda: self.value(expression) == want, 20)
        same(self.value(expression), want, expression)

    def open(self, path):
        self.call("Page.navigate", url=path.as_uri())
        self.expect("location.protocol + document.readyState", "file:complete")

    def choose(self, **fields):
        for name, text in fields.items():
            self.value(f"{{ const field = document.getElementById('{name}'); field.value = {json.dumps(text)};"
                       "field.dispatchEvent(new Event('input', {bubbles: true})) }")

    def press(self, *keys):
        for key in keys:
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text="\r" if key == "Enter" else key)
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key)

    def text(self):
        return self.value("document.body.innerText")


@contextmanager
def browser(t):
    found = map(shutil.which, (os.environ.get("SITECHECK_BROWSER", ""), "chromium-headless-shell", "chromium", "google-chrome"))
    flags = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--no-first-run", "--disable-background-networking",
             "--disable-component-update", "--disable-sync", f"--user-data-dir={t.new_out()}"] + ["--no-sandbox"] * (os.geteuid() == 0)
    ours, theirs = socket.socketpair()
    ours.settimeout(60)
    with ours, theirs:
        # Chromium reads the protocol from descriptor 3 and writes it to 4.
        process = subprocess.Popen(["sh", "-c", 'exec "$@" 3<&0 4<&0 </dev/null', "sh", next(filter(None, found)), *flags],
                                   stdin=theirs, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            tab = Tab(ours)
            yield tab
            same(tab.complaints, [], "console messages and exceptions")
        finally:
            process.terminate()
            process.wait(30)


def render(t, stored, *options):
    out = t.new_out()
    t.run("merge", stored, "--out", out, *options, out=out).exits(1)
    return out / "site-check-report.html"


def store(t, pages, findings):
    report = {"schema": 1, "meta": {"start_url": pages[0], "pages_found": len(pages)},
              "pages": [{"url": url, "status": 200, "title": "Herbal blends" if url == pages[0] else None} for url in pages],
              "findings": [{"severity": "error", "state": "new"} | finding for finding in findings]}
    return t.write("stored.json", json.dumps(report))


def case_filters(t):
    report = render(t, SAMPLE)
    with browser(t) as tab:
        tab.open(report)
        everything = tab.value(SHOWN_RULES)
        same(len(everything), 9, "roots")
        for fields, rules in (
            ({"severity": "warning"}, ["a11y/lang-missing", "console/exception", "status/redirect"]),
            ({"severity": "warning", "state": "new"}, ["status/redirect"]),
            ({"state": "ignored"}, ["seo/noindex"]),
            ({"rule": "image/broken"}, ["image/broken"]),
            ({"path": "/docs", "severity": "error"}, ["compare/section-missing", "content/raw-template", "image/broken"]),
            ({"search": "GRIND size"}, ["compare/section-missing"]),
            ({"search": "app.js:12"}, ["console/exception"]),
            ({"search": "no such thing"}, []),
        ):
            tab.choose(**fields)
            tab.expect(SHOWN_RULES, rules)
            tab.value("document.getElementById('clear').click()")
            tab.expect(SHOWN_RULES, everything)


def case_keyboard(t):
    report = render(t, SAMPLE)
    with browser(t) as tab:
        tab.open(report)
        tab.press("/", *"logo", "Enter")
        tab.expect("document.getElementById('matches').textContent", "1 of 9 faults match.")
        tab.value("document.querySelector('.root > summary').focus()")
        tab.press("Enter")
        tab.expect("document.querySelector('.root').open", False)


def case_every_finding_of_a_large_run_can_be_reached(t):
    pages = [f"https://shop.example/p{n}" for n in range(10_000)]
    report = render(t, store(t, pages, [
        {"rule": "image/broken", "page": url, "subject": f"{url}-{n}.png", "message": "Image returned 404", "selector": f"#photo-{n}"}
        for url in pages for n in range(7)]))
    causes = "document.querySelectorAll('.cause').length"
    with browser(t) as tab:
        tab.open(report)
        assert tab.value("document.querySelectorAll('*').length") < 2000, "only the first entries are drawn"
        before = tab.value(causes)
        tab.value("document.querySelector('.findings > .rest button').click()")
        assert tab.value(causes) > before
        tab.choose(search="p9999-6.png")
        tab.expect(causes, 1)
        assert "#photo-6" in tab.text()


def case_page_text_stays_text(t):
    said = '</script><!--<blink>"&amp; {% x %}'
    home = "https://shop.example/"
    report = render(t, store(t, [home], [{"rule": "console/error", "page": home, "subject": said, "message": said, "detail": said}]))
    with browser(t) as tab:
        tab.open(report)
        same(tab.value("document.querySelectorAll('.root .tick').length"), 1, "roots that the script drew")
        same((tab.text().count(said), tab.value("document.querySelectorAll('blink').length")), (2, 0), "quotations and elements")


def case_reads_the_same_without_script(t):
    report = render(t, SAMPLE)
    lists = ("[...document.querySelectorAll('.findings, tbody, nav')].map(list => list.cloneNode(true)).map(list => {"
             "list.querySelectorAll('.control').forEach(control => control.remove()); return list.textContent.replace(/\\s/g, '') })")
    with browser(t) as tab:
        tab.open(report)
        drawn = tab.value(lists)
        tab.call("Emulation.setScriptExecutionDisabled", value=True)
        tab.open(report)
        tab.expect("document.getElementById('filters')?.hidden && document.readyState", "complete")
        same(tab.value(lists), drawn, "the lists")
        tab.value("document.querySelectorAll('details').forEach(details => details.open = true)")
        assert "/logo.png" in tab.text() and "header > img" in tab.text()


def case_fits_a_phone(t):
    report = render(t, SAMPLE)
    with browser(t) as tab:
        tab.call("Emulation.setDeviceMetricsOverride", width=320, height=640, deviceScaleFactor=2, mobile=True)
        tab.open(report)
        tab.value("document.querySelectorAll('details').forEach(details => details.open = true)")
        same(tab.value("document.documentElement.scrollWidth"), 320, "page width")


def case_passes_its_own_audit(t):
    site = t.site({"/": Reply(render(t, SAMPLE).read_text(encoding="utf-8"))})
    findings = t.check(site.url()).exits(0).report["findings"]
    same([f["rule"] for f in findings if not f["rule"].startswith("seo/") or f["rule"] == "seo/h1-count"], [], "faults")


def case_the_address_holds_the_filters_and_leads_to_a_cause(t):
    pages = ["https://shop.example/a", "https://shop.example/a/b"]
    report = render(t, store(t, pages, [{"rule": "image/broken", "page": pages[n > 1], "subject": f"/{n}.png", "message": "Gone"} for n in range(30)]
                             + [{"rule": "seo/title-missing", "severity": "warning", "page": pages[1], "message": "No title"}]))
    last = json.loads(report.with_suffix(".json").read_text())["findings"][29]["id"]
    counts = "[...document.querySelectorAll('nav .count, #pages .count, #pages td.error')].map(count => count.textContent).join()"
    with browser(t) as tab:
        tab.open(report)
        tab.expect(counts, "30,1,2,2,28")
        tab.value("document.querySelector('.where button').click()")
        tab.expect(counts, "2,0,1,2")
        tab.choose(search="1.png")
        tab.expect("location.hash", "#search=1.png&page=/a")
        address = tab.value("location.href")
        for target, question, want in ((address, counts, "1,0,1,1"), (f"{report.as_uri()}#{last}", "document.querySelector('.linked')?.id", last)):
            tab.call("Page.navigate", url="about:blank")
            tab.expect("location.href", "about:blank")
            tab.call("Page.navigate", url=target)
            tab.expect(question, want)


def case_prints_every_finding(t):
    pages = [f"https://shop.example/p{n}" for n in range(40)]
    report = render(t, store(t, pages, [{"rule": "image/broken", "state": state, "page": url, "subject": f"/{n}.png", "message": "Gone"}
                                        for url in pages for n, state in enumerate(["new"] * 12 + ["existing"])]))
    with browser(t) as tab:
        tab.open(report)
        tab.value("addEventListener('beforeprint', () => window.printed ="
                  "[...document.querySelectorAll('.places > li, tbody tr')].filter(entry => entry.checkVisibility()).length)")
        tab.call("Page.printToPDF", pageRanges="1")
        same(tab.value("printed"), 40 * 13 + 40, "findings and pages on paper")


SHOP = [f"https://shop.example/p{n}" for n in range(12)]
LOGO = [{"rule": "image/broken", "page": url, "subject": "https://shop.example/cr%C3%A8me.png", "message": "Image returned 404"} for url in SHOP]
DEAD = [{"rule": "status/http-error", "page": url, "subject": url, "message": "Page returned 404"} for url in SHOP[-2:]]
COMMAND = "document.getElementById('command').textContent"


def case_the_first_screen_lists_the_worst_roots(t):
    dead = [{"rule": "compare/control-dead", "page": SHOP[0], "id": f"{n:012x}", "root": "0" * 12, "subject": f"B{n}", "message": "Dead"} for n in range(30)]
    report = render(t, store(t, SHOP, LOGO + dead + DEAD))
    in_sight = "[...document.querySelectorAll('.root')].filter(root => root.getBoundingClientRect().bottom < innerHeight).map(root => root.children[1].dataset.rule)"
    with browser(t) as tab:
        for width, height in ((1280, 720), (390, 664)):
            tab.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=width < 500)
            tab.open(report)
            tab.expect(in_sight, ["status/http-error", "compare/control-dead", "image/broken"])
        assert "3 errors" in tab.text() and "29 related" in tab.text()


def case_what_is_shown_is_what_is_accepted(t):
    report = render(t, store(t, SHOP, LOGO + DEAD))
    with browser(t) as tab:
        tab.open(report)
        tab.value("document.querySelector('.where .tick input').click()")
        tab.choose(page="/p3")
        tab.expect("document.querySelector('.gist samp').textContent", "1 of 12 pages")
        tab.value("document.querySelector('.names .tick input').click()")
        command = tab.value(COMMAND)
        tab.call("Page.navigate", url="about:blank")
        tab.expect("location.href", "about:blank")
        tab.open(report)
        tab.expect(COMMAND, command)
        tab.value("document.querySelectorAll('details').forEach(details => details.open = true)")
        covered = ("[...document.querySelectorAll('.root a, .root summary')].filter(stop => (stop.focus(),"
                   "stop.getBoundingClientRect().top > document.querySelector('.tray').getBoundingClientRect().top)).length")
        same(tab.value(covered), 0, "stops of the keyboard behind the tray")
    t.run(*shlex.split(command)[1:]).exits(0)
    findings = json.loads(render(t, report.with_suffix(".json")).with_suffix(".json").read_text())["findings"]
    same(sorted((f["rule"], local(f["page"])) for f in findings if f["state"] == "ignored"),
         [("image/broken", "/p3"), ("status/http-error", "/p10")], "accepted")
    t.run("accept", report.parent, findings[0]["id"] + ":/nowhere").exits(2)


def case_nothing_to_tick_without_the_json_report(t):
    report = render(t, store(t, SHOP, LOGO), "--format", "html")
    with browser(t) as tab:
        tab.open(report)
        same(tab.value("document.querySelectorAll('.tick').length"), 0, "ticks")
        assert "did not write" in tab.text() and "site-check-report.json" not in tab.text()


def case_search_finds_what_the_report_shows(t):
    report = render(t, store(t, SHOP, LOGO + DEAD))
    logo = json.loads(report.with_suffix(".json").read_text())["findings"][0]["id"]
    with browser(t) as tab:
        tab.open(report)
        for words in (f"#{logo}", "broken image", "herbal", "CRÈME", "creme"):
            tab.choose(search=words)
            tab.expect(SHOWN_RULES, ["image/broken"])
            tab.value("document.getElementById('clear').click()")
            tab.expect(SHOWN_RULES, ["image/broken", "status/http-error"])
