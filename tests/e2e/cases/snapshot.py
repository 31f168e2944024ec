"""Recording a site as a HAR file, and playing one in place of production."""

import base64
import json
import subprocess
import time
from pathlib import Path

from browsers import browser_script
from harness import same
from press_guard import Sockets
from shop import edited, shop
from sign_in import PASSWORD, SIGN_IN, members
from sites import OTHER_HOST, PNG, Reply, data, js, links, make_png, page, prose, redirect, scripted

ROOT = Path(__file__).resolve().parents[3]
DEAD = edited(shop(), "querySelectorAll('.buy')", "querySelectorAll('.add')")
BROKEN = '<img src="/nope.png" alt="x">'


def record(t, site, *options, name="main.har", **how):
    t.run("snapshot", site.url(), "--output", t.dir / name, *options, **how).exits(0)
    return t.dir / name


def entries(file):
    return json.loads(file.read_text())["log"]["entries"]


def states(r):
    return {f["state"] for f in r.report["findings"]}


def playwright(t, *arguments):
    browser = t.write("browser", browser_script())
    browser.chmod(0o755)
    command = ["node", ROOT / "tests/e2e/playwright_har.js", browser, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=60).stdout


def case_gate_alone_compares_with_the_last_snapshot(t):
    site = t.site(shop())
    assert "sitecheck snapshot" in t.run("gate", site.url()).exits(2).stderr
    assert "Recorded 3 pages" in t.run("snapshot", site.url()).exits(0).stdout
    same(sum(e["request"]["url"].endswith("/shop.css") for e in entries(t.dir / ".sitecheck/snapshot.har")), 1, "copies of the stylesheet")
    for routes, faults in ((shop(), {}), (shop(".buy{display:none}"), {"/teas": "compare/hidden"}), (DEAD, {"/teas": "compare/control-dead"})):
        site.routes |= routes
        out = t.new_out()
        r = t.run("gate", site.url(), "--out", out, out=out).errors(faults)
    same(r.report["meta"]["compare_snapshot"], ".sitecheck/snapshot.har", "the report's production")
    assert "not recorded" not in r.said


def case_playing_contacts_nobody(t):
    sockets, other = Sockets(), t.site({"/lib.js": js("var word = 'Fresh'"), "/frame": page()}, host=OTHER_HOST)
    other.routes["/sizes"] = data("Small and large", headers={"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "*"})
    source = f"""new Worker('/worker.js'); new WebSocket('{sockets.url}/page').onopen = e => e.target.send('x');
        fetch('{other.url("/sizes")}', {{headers: {{'X-Shop': '1'}}}}).then(r => r.json()).then(sizes => add(`<h2>${{word}} ${{sizes}}</h2>`))"""
    home = scripted(source, f'<script src="{other.url("/lib.js")}"></script><iframe title="Map" src="{other.url("/frame")}"></iframe>')
    site = t.site({"/": home, "/worker.js": js(f"new WebSocket('{sockets.url}/worker').onopen = e => e.target.send('x')")})
    file = record(t, site)
    same(sockets.spoke, {"/page", "/worker"}, "the sockets of the live site")
    for server in (site, other):
        server.requests.clear()
    sockets.spoke.clear()
    r = t.gate(t.site({"/": page()}).url(), file, "--no-shortcuts")
    same((site.requests, other.requests, sockets.spoke), ([], [], set()), "who was contacted")
    assert "Fresh Small and large" in r.file("json"), "the page was not drawn from what was recorded"


def case_socket_is_played(t):
    sockets = Sockets(greeting="Opening hours")
    source = f"new WebSocket('{sockets.url}/news').onmessage = e => add(`<h2>${{e.data}}</h2>{prose('hours', 3)}`)"
    file = record(t, t.site({"/": scripted(source + "; setTimeout(() => 0, 500)")}))
    assert "Opening hours" in t.gate(t.site({"/": page()}).url(), file).file("json")


def case_requests_that_differ_only_in_their_time_are_one(t):
    def routes(draw):
        source = f"b.onclick = () => fetch('/api/sizes?at=' + Date.now()).then(r => r.json()).then({draw})"
        return {"/": scripted(source, '<button id="b">Sizes</button>'), "/api/sizes": data("Small and large")}

    file = record(t, t.site(routes("add")))
    t.gate(t.site(routes("add")).url(), file).faults({})
    t.gate(t.site(routes("() => 0")).url(), file).errors({"/": "compare/result-lost"})


def case_old_faults_stay_old(t):
    routes = {"/": page(links("/moved", "/gone", "/big.pdf") + BROKEN + '<script src="http://127.0.0.1:9/lib.js"></script>'),
              "/moved": redirect("/here"), "/here": scripted("missing()"), "/big.pdf": Reply(bytes(300_000), type="application/pdf")}
    r = t.gate(t.site(routes).url(), record(t, t.site(routes)), "--no-shortcuts").faults({}).exits(0)
    same(states(r), {"existing"}, "states")


def case_what_it_lacks_is_not_absent(t):
    late = scripted("fetch('/api/hours').then(r => r.json()).then(add)", h1="", intro="")
    routes = {"/": page(links("/a", "/b")), "/a": late, "/b": page(BROKEN), "/api/hours": data(prose("hours"))}
    file = record(t, t.site(routes), "--urls", t.write("urls.txt", "/\n/a\n"))
    har = json.loads(file.read_text())
    har["log"]["entries"] = [e for e in har["log"]["entries"] if not e["request"]["url"].endswith(("/api/hours", "/robots.txt"))]
    file.write_text(json.dumps(har))
    r = t.gate(t.site(routes).url(), file, "--no-shortcuts").errors({"/b": "image/broken"})
    assert "Not recorded in the snapshot, so not compared: /api/hours, /nope.png." in r.stdout
    assert "fixed" not in states(r) and not r.findings("compare/page-new")
    t.gate(t.site(routes).url("/a"), file).exits(0)
    t.gate(t.site({"/other": page()}).url("/other"), file).exits(0)


def case_page_without_its_stylesheet_is_not_compared(t):
    hidden = page('<link rel="stylesheet" href="/b.css"><button>Export orders</button>')
    routes = {"/": page(links("/b")), "/b": hidden, "/b.css": Reply("button{display:none}", type="text/css")}
    t.gate(t.site(routes).url(), record(t, t.site(routes), "--max-pages", 1), "--no-shortcuts").faults({}).exits(0)


def case_it_keeps_no_secret_and_survives_a_failure(t):
    jwt = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJ0ZXN0ZXIifQ.s1gnedByTheServer"
    app = scripted(f"""fetch('/api/token').then(r => r.json()).then(({{id, key}}) => fetch('/api/orders', {{headers: {{Authorization: 'Bearer ' + key}}}}))
        .then(() => add('<h2>Your orders</h2>')) // {PASSWORD}""")
    pages = {"/": page(links("/orders")), "/orders": lambda request: app + f"<!-- {request.headers['cookie']} -->", "/api/orders": data([]),
             "/api/token": data({"id": jwt, "key": "k3y-of-the-api", "refresh_token": "r3fresh-me"}, headers={"X-Auth-Token": "h3ader-token"})}
    site = members(t, pages)
    file = record(t, site, *SIGN_IN, "--header", "X-Team: t3am-s3cret")
    saved = file.read_text()
    same([s for s in (PASSWORD[:7], "t0ken", "s1gned", "k3y-of", "r3fresh", "h3ader", "t3am", '"Cookie"') if s in saved], [], "secrets")
    same(file.stat().st_mode & 0o777, 0o600, "mode")
    site.requests.clear()
    t.gate(site.url(), file, *SIGN_IN).faults({}).exits(0)
    same(site.writes, ["POST /login"], "sign-ins")
    t.run("snapshot", t.site({"/": Reply("SyntaxError", 500)}).url(), "--output", file).exits(3)
    site.close()
    t.run("snapshot", site.url(), *SIGN_IN, "--output", file).exits(3)
    same((file.read_text(), sorted(p.name for p in t.dir.glob(".sitecheck-*"))), (saved, []), "the snapshot after a failed one")


def case_app_that_keeps_its_session_in_storage_is_played_signed_in(t):
    def app(more):
        return {"/": scripted(f"add(localStorage.token ? '<h2>Your orders</h2>{more}' : '<h2>Please sign in</h2>')")}

    site = t.site(app("<button>Export orders</button>"))
    state = t.write("state.json", json.dumps({"cookies": [], "origins": [{"origin": site.origin, "localStorage": [{"name": "token", "value": "t0ken-1234"}]}]}))
    file = record(t, site, "--storage-state", state)
    site.routes |= app("<button hidden>Export orders</button>")
    t.gate(site.url(), file, "--storage-state", state).errors({"/": "compare/hidden"})


def case_script_larger_than_a_message_of_the_browser(t):
    routes = {"/": page('<script src="/app.js"></script>'), "/app.js": js(f"/*{'x' * 11_000_000}*/ main.append('Opening hours are from nine to six.')")}
    assert "Opening hours" in t.gate(t.site({"/": page()}).url(), record(t, t.site(routes))).file("json")


def case_large_one_takes_little_memory(t):
    count = 6 if t.sanitized else 40
    pictures = {f"/{n}.png": Reply(make_png(bytes([n, 0, 0]), 4_000_000), type="image/png") for n in range(count)}
    site = t.site({"/": page("".join(f'<img src="{path}" alt="Leaf">' for path in pictures))} | pictures)

    def megabytes(*arguments):
        process, peak = t.start(*arguments), 0
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = max([peak] + [int(line.split()[1]) >> 10 for line in status.splitlines() if line.startswith("VmHWM")])
            time.sleep(0.05)
        assert "not recorded" not in t.finish(process, t.dir).exits(0).said
        return 0 if t.sanitized else peak

    assert megabytes("snapshot", site.url()) < 150
    assert (t.dir / ".sitecheck/snapshot.har").stat().st_size > count * 5_000_000
    assert megabytes("gate", site.url(), "--no-shortcuts") < 150


def case_bad_files_are_refused_with_their_cause(t):
    site = t.site({"/": page()})
    saved = record(t, site).read_text()
    site.requests.clear()
    with open(t.dir / "huge.har", "wb") as huge:
        huge.truncate(3 << 30)
    t.write("cut.har", saved[:len(saved) // 2])
    for name, cause in (("huge.har", "larger than 2 GB"), ("cut.har", "cut off"), ("none.har", "No such file")):
        error = t.gate(site.url(), name).exits(2).stderr
        assert name in error and cause in error, error
    t.run("snapshot", site.url(), "--output", "-").exits(2)
    same(site.requests, [], "requests")


def case_playwright_plays_ours_and_we_play_its(t):
    site = t.site(shop())
    ours, theirs, attached = record(t, site), t.dir / "theirs.har", t.dir / "attached/theirs.har"
    for file, content in ((theirs, "embed"), (attached, "attach")):
        playwright(t, "record", file, content, *map(site.url, ("/", "/teas", "/about")))
    site.close()
    assert "Add Sencha to basket" in playwright(t, "play", ours, site.url("/teas"))
    for file in (theirs, attached):
        t.gate(t.site(shop()).url(), file, "--no-shortcuts").faults({}).exits(0)
        t.gate(t.site(shop(".buy{display:none}")).url(), file).errors({"/teas": "compare/hidden"})


def case_har_as_devtools_saves_it(t):
    def entry(path, status, mime, **content):
        headers = [{"name": ":status", "value": str(status)}, {"name": "content-encoding", "value": "br"}]
        return {"request": {"method": "GET", "url": f"https://shop.example{path}", "headers": []},
                "response": {"status": status, "headers": headers + [{"name": "content-type", "value": mime}] * (status != 304),
                             "content": {"size": 9, "mimeType": mime.partition(";")[0]} | content}}

    home = page('<link rel="stylesheet" href="/a.css"><img src="/ok.png" alt="Leaf"><h2>Café hours</h2><button>Order a tin</button>', charset="", og_image="")
    home = home.replace("@ORIGIN@", "https://shop.example").replace("@PATH@", "/")
    har = {"log": {"version": "1.2", "creator": {"name": "WebInspector"}, "pages": [{"title": "https://shop.example/"}], "entries": [
        entry("/", 200, "text/html; charset=iso-8859-1", text=home), entry("/a.css", 304, "text/css", text="h2{color:#900}"),
        entry("/ok.png", 200, "image/png", text=base64.b64encode(PNG).decode(), encoding="base64")]}}
    file = t.write("shop.HAR", "\ufeff" + json.dumps(har, indent=2).replace("\n", "\r\n"))

    def preview(css):
        return t.site({"/": home, "/a.css": Reply("h2{color:#900}" + css, type="text/css")}).url()

    same(t.gate(preview(""), file).faults({}).exits(0).report["changes"], [], "changes")
    t.gate(preview("button{display:none}"), file).errors({"/": "compare/hidden"})


def case_sample_of_the_format_is_played(t):
    sample = ROOT / "fixtures/snapshot-v1.har"
    t.gate(t.site(shop(".buy{display:none}")).url(), sample).errors({"/teas": "compare/hidden"})
