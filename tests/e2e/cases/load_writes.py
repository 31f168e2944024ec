"""What pages write while they load, and which of it goes out."""

import json
import shutil

from acting import BOTH, button
from harness import same
from press_guard import Sockets
from sign_in import PASSWORD, SIGN_IN, members
from sites import Reply, data, js, links, page, prose, redirect, scripted

NO_PRESS = ("--without", "press")
STOCK = data(f"<h2>In stock</h2>{prose('Stock', 2)}")


def post(path, body="", then=""):
    return f"fetch('{path}', {{method: 'POST', body: {json.dumps(body)}}}){then};"


def draws(path, body=""):
    return post(path, body, ".then(r => r.json()).then(add)")


def gate(t, routes, *options, changes=None):
    preview, production = t.site(routes | (changes or {})), t.site(routes)
    return t.gate(preview.url(), production.url(), *options), preview, production


def sent(result):
    return sorted((each["site"], each["method"], each["route"]) for each in result.report["sent"])


def case_known_writes_are_held_and_named(t):
    source = ("fetch('/api/layout/7', {method: 'PUT'}); navigator.sendBeacon('/api/view'); new Worker('/worker.js');" +
              post("/graphql", '{"query": "mutation { touch }"}') + draws("/graphql", '{"query": "{ stock }"}') + "seen.submit();" +
              "addEventListener('pagehide', () => navigator.sendBeacon('/api/left'))")
    routes = {"/": scripted(source, '<form id="seen" method="post" action="/seen"></form>'), "/graphql": STOCK, "/worker.js": js("fetch('/api/old', {method: 'DELETE'})")}
    r, preview, production = gate(t, routes)
    same({q.body for site in (preview, production) for q in site.requests if q.method != "GET"}, {b'{"query": "{ stock }"}'}, "what went out")
    same(sent(r.exits(0).faults({})), [("preview", "POST", "/graphql"), ("reference", "POST", "/graphql")], "sent")
    assert "PUT /api/layout/:id" in r.stdout and "were not held back" not in r.stdout, r.stdout


def case_plain_check_writes_as_a_visitor_and_says_so(t):
    site = t.site({"/": scripted(post("/api/seen"), links("/desk")), "/desk": scripted("fetch('/api/layout/7', {method: 'PUT'})")}, fallback=data({}))
    r = t.check(site.url()).exits(0)
    same([(each["method"], each["route"]) for each in r.report["sent"]], [("PUT", "/api/layout/:id"), ("POST", "/api/seen")], "sent")
    same(sum(each["count"] for each in r.report["sent"]), len(site.writes), "how many")


def case_each_post_is_tried_once_and_by_itself(t):
    pages = {f"/p{n}": scripted(post("/api/mark-all-read") + draws("/rpc")) for n in range(6)}
    r, preview, production = gate(t, pages | {"/": page(links(*pages)), "/rpc": STOCK, "/api/mark-all-read": data({})},
                                  *NO_PRESS, "--format", "json,md,html,junit,comment")
    same((set(production.writes), preview.writes.count("POST /api/mark-all-read")), ({"POST /rpc"}, 1), "writes")
    assert production.writes.count("POST /rpc") >= len(pages), production.writes
    r.exits(0).faults({})
    for shown in (r.stdout, *map(r.file, ("md", "html", "xml")), (r.out / "site-check-comment.md").read_text()):
        assert "/rpc" in shown, shown


def case_page_that_varies_by_itself_needs_no_post(t):
    loads = []

    def home(request):
        loads.append(request)
        return scripted(post("/api/mark-all-read"), "<p>" + "Tea. " * (10 + 7 * len(loads)) + "</p>")

    preview, production = t.site({"/": home, "/api/mark-all-read": data({})}), t.site({"/": scripted(post("/api/mark-all-read"))})
    t.check(preview.url(), "--compare", production.url()).exits(0)
    same(production.writes, [], "writes on production")


def case_what_creates_never_reaches_production(t):
    routes = {"/": scripted(draws("/api/drafts"), h1="", intro=""), "/api/drafts": data("<h1>Untitled draft</h1>", status=201)}
    r, preview, production = gate(t, routes, *NO_PRESS)
    same((preview.writes, production.writes), (["POST /api/drafts"], []), "writes")
    assert "--allow-write" in r.exits(3).findings("status/unverified")[0]["message"]
    gate(t, routes, *NO_PRESS, "--allow-write", "/api/drafts")[0].exits(0)


def case_nothing_is_tried_on_pages_for_creating_or_behind_a_press(t):
    routes = {"/": page(links("/notes/new") + button("Start writing", "location.href = '/draft'")), "/notes/new": scripted(draws("/api/notes")),
              "/draft": scripted(draws("/api/drafts")), "/api/notes": STOCK, "/api/drafts": STOCK}
    r, preview, production = gate(t, routes)
    same((sorted(r.exits(0).paths), preview.writes + production.writes), (["/", "/draft", "/notes/new"], []), "pages and writes")


def case_broken_release_is_not_excused_by_a_held_write(t):
    saves = "fetch('/api/layout', {method: 'PUT'}).catch(() => {});"
    routes = {"/": page(links("/desk", "/stock")), "/desk": scripted(saves + "add('<h1>Desk</h1>')", h1="", intro=""), "/stock": scripted(draws("/rpc")), "/rpc": STOCK}
    changes = {"/desk": scripted(saves + "desk.draw()", h1="", intro=""), "/rpc": Reply("Oops", 500)}
    gate(t, routes, *NO_PRESS, changes=changes)[0].exits(1).has("/desk", "status/blank-page").has("/stock", "resource/failed")


def case_writes_for_the_preview_alone(t):
    mutation = post("/api/graphql", '{"query": "mutation { like }"}').replace('"', "&quot;")
    routes = {"/": page(button("Reserve one", "fetch('/api/reserve', {method: 'POST'})") + button("Recommend", mutation)),
              "/api/reserve": data({}), "/api/graphql": data({"data": {"like": 1}})}
    r, preview, production = gate(t, routes, "--allow-preview-write", "/api/*")
    same((set(preview.writes), production.writes), ({"POST /api/reserve", "POST /api/graphql"}, []), "writes")
    r.exits(0).faults({})
    r = gate(t, routes, "--allow-preview-write", "/api/*", changes={"/api/reserve": data({}, status=405), "/api/graphql": data({"errors": [{}]})})[0]
    same(sorted(f["subject"] for f in r.exits(1).findings("press/failed")), ["Recommend", "Reserve one"], "controls that fail")


def case_page_that_signing_in_ends_at_writes_nothing(t):
    home = scripted("fetch('/api/layout', {method: 'PUT'});" + post("/api/sessions") + draws("/rpc"))
    preview, production = (members(t, {"/": home, "/rpc": STOCK, "/api/sessions": data({}, status=201)}) for _ in range(2))
    t.gate(preview.url(), production.url(), *BOTH, *NO_PRESS).exits(0).faults({})
    same(set(production.writes), {"POST /login", "POST /rpc"}, "writes on production")


def case_sign_in_that_needs_a_second_write(t):
    app = """if (localStorage.pass) main.innerHTML = '<h1>Desk</h1><button>Log out</button>';
        else go.onclick = async () => {
          try { await fetch('/api/first', {method: 'POST', body: pw.value}); localStorage.pass = await (await fetch('/api/second', {method: 'PUT'})).json(); }
          catch { return add('<p role=alert>Try again</p>'); }
          location.reload(); };"""
    form = '<label>Name <input></label><label>Password <input id="pw" type="password"></label><button id="go">Sign in</button>'
    site = t.site({"/": scripted(app, form), "/api/first": data({}), "/api/second": data("t0ken-9f8e7d6c5b4a")})
    t.check(site.url(), "--login", "/", *SIGN_IN[2:], "--compare", t.site({"/": page(h1="<h1>Desk</h1>", intro="")}).url()).exits(0)
    same((site.hits("/api/first")[-1].body.decode(), len(site.hits("/api/second"))), (PASSWORD, 1), "the sign-in")


def case_dev_servers_socket_hides_no_crash(t):
    with Sockets() as sockets:
        router = f"""const socket = new WebSocket('{sockets.url}/_next/webpack-hmr');
            if (location.pathname == '/report') window.sold = {{total: 12}};
            const draw = () => main.innerHTML = location.pathname == '/' ? '<h1>Home</h1><a href="/report">Report</a>' : '<h1>' + sold.total + ' sold</h1>';
            onclick = e => {{ e.preventDefault(); socket.send('ping'); history.pushState({{}}, '', e.target.href); setTimeout(draw, 100); }}; draw();"""
        shell = scripted(router, h1="", intro="")
        t.check(t.site({"/": shell, "/report": shell}).url(), "--with", "press").errors({"/": "press/failed"})
        sockets.shutdown()


def case_script_that_fails_after_its_first_load(t):
    def site(handler, answers, status):
        served = t.site({"/": page('<button id="b">Show sizes</button><script src="/app.js"></script>')})
        served.routes["/app.js"] = lambda request: js(f"b.onclick = () => {handler}") if len(served.hits("/app.js")) <= answers else Reply("No", status)
        return served.url()

    works = "b.after('Small, medium and large')"
    t.gate(site("0", 1, 503), site(works, 99, 503)).exits(3)
    t.gate(site("0", 99, 404), site(works, 1, 404)).exits(3)


REFUSING_BROWSER = """#!/usr/bin/env python3
import os, sys
ours, theirs = os.pipe()
if os.fork() == 0:
    os.close(4)
    while calls := os.read(3, 1 << 20):
        os.write(theirs, calls.replace(b"%s", b"refused"))
    sys.exit()
os.dup2(ours, 3)
os.execv("%s", ["browser", *sys.argv[1:]])
"""


def refusing(t, method):
    browser = t.write("browser", REFUSING_BROWSER % (method, shutil.which("chromium-headless-shell") or shutil.which("google-chrome") or shutil.which("chromium")))
    browser.chmod(0o755)
    return browser


def case_refused_set_up_call_gives_no_page(t):
    site = t.site({"/": page()})
    for method in ("setDownloadBehavior", "setDiscoverTargets"):
        r = t.check(site.url(), "--browser", refusing(t, method), "--verbose", "--tabs", "1").exits(3)
        same((f"{method} failed in the browser" in r.stderr, site.hits("/")), (True, []), "the log and the requests")


def case_browser_that_refuses_the_guard(t):
    browser = refusing(t, "attachToBrowserTarget")
    r, preview, production = gate(t, {"/": scripted("fetch('/api/layout', {method: 'PUT'})", button("Save", "fetch('/pressed')"))}, "--browser", browser)
    same((r.exits(3).page("/")["unfinished"], preview.writes + production.writes + preview.hits("/pressed")), (["press"], []), "passes and writes")


def case_page_that_creates_through_a_route_that_others_need(t):
    def rpc(request):
        return data(prose("Stock", 2), status=201 if request.body == b"make" else 200)

    # So many pages that the reference's is still waiting when the route is found to be needed.
    for others in ({}, {f"/about-{name}": page() for name in "abcdefghijklmnop"}):
        pages = {"/list": scripted(draws("/rpc", "read")), **others, "/scratch": scripted(draws("/rpc", "make"))}
        _, preview, production = gate(t, {"/": page(links(*pages)), "/rpc": rpc} | pages, *NO_PRESS)
        same([any(each.body == b"make" for each in site.requests) for site in (preview, production)], [True, False], "made")


def case_writes_in_disguise(t):
    form = "const form = new FormData(); form.set('query', 'mutation { touch }');"
    pages = {
        "/moved": scripted(draws("/drafts")),
        "/multipart": scripted(form + "fetch('/graphql', {method: 'POST', body: form}).then(r => r.json()).then(add)"),
        "/create-a-document": scripted(draws("/documents")),
        "/new/list/blank": scripted(draws("/lists")),
    }
    api = {"/drafts": redirect("/drafts/", 308), "/drafts/": data(prose("Draft", 2), status=201)}
    api |= dict.fromkeys(["/graphql", "/documents", "/lists"], STOCK)
    _, preview, production = gate(t, {"/": page(links(*pages))} | pages | api, *NO_PRESS)
    same((preview.writes, production.writes), (["POST /drafts", "POST /drafts/"], []), "writes")
