"""The browser behaves as a visitor's does, with and without credentials."""

import json

from harness import same
from sites import OTHER_HOST, Reply, data, hub, js, links, page, prose, scripted

BAD_IMAGE = "add('<img src=\"/nope.png\" alt=\"x\">')"
DRAW = f"add('<h1>Drawn</h1>{prose('drawn')}'); {BAD_IMAGE}"
EMPTY = {"h1": "", "intro": ""}
PASS_ON = "onactivate = () => clients.claim(); onfetch = e => e.respondWith(fetch(e.request));"
CONTROLLED = "navigator.serviceWorker.register('%s'); navigator.serviceWorker.oncontrollerchange = async () => { %s }"


def case_credentials_reach_every_kind_of_worker(t):
    other = t.site({}, host=OTHER_HOST, fallback=data({}))
    asks = f"Promise.all([fetch('/api/from' + location.pathname), fetch('{other.url()}', {{mode: 'no-cors'}})])"
    site = t.site(hub({
        "/dedicated": scripted(f"new Worker('/dedicated.js').onmessage = () => {{ {DRAW} }}", **EMPTY),
        "/shared": scripted(f"new SharedWorker('/shared.js').port.onmessage = () => {{ {DRAW} }}", **EMPTY),
        "/shared-again": scripted(f"new SharedWorker('/shared.js').port.onmessage = () => {{ {DRAW} }}", **EMPTY),
        "/service": scripted(CONTROLLED % ("/sw.js", f"await fetch('/api/ready'); {DRAW};"
                                           "add('<iframe title=x src=/private/a></iframe>')"), **EMPTY),
    }) | {
        "/dedicated.js": js(f"{asks}.then(() => postMessage(1))"),
        "/shared.js": js(f"onconnect = e => {asks}.then(() => e.ports[0].postMessage(1))"),
        "/sw.js": js(f"importScripts('/part.js'); oninstall = e => e.waitUntil({asks}); {PASS_ON}"),
        "/part.js": js(""),
    } | {f"/api/from/{name}.js": data({}) for name in ("dedicated", "shared", "sw")})
    site.guard = lambda r: None if r.headers.get("x-key") == "open-sesame" else Reply("locked", 401)
    r = t.check(site.url(), "--header", "X-Key: open-sesame", "--exclude", "/private/*", "--tabs", 1)
    same([q.path for q in site.requests if "x-key" not in q.headers], [], "asked for without the header")
    r.faults(dict.fromkeys(("/dedicated", "/shared", "/shared-again", "/service"), "image/broken"))
    same([len(site.hits(f"/api/from/{name}.js")) for name in ("dedicated", "shared", "sw")], [1, 2, 1], "requests of the workers")
    same(([q for q in other.requests if "x-key" in q.headers], site.hits("/private/a")), ([], []), "leaks, and excluded frames")


def case_pages_that_need_their_service_worker(t):
    reloads = """if (%s) { %s } else navigator.serviceWorker.register('%s').then(() => navigator.serviceWorker.ready).then(() => location.reload())"""
    isolates = """onfetch = e => e.respondWith(fetch(e.request).then(r => new Response(r.body, {status: r.status, headers: [...r.headers,
        ['Cross-Origin-Opener-Policy', 'same-origin'], ['Cross-Origin-Embedder-Policy', 'require-corp']]})))"""
    mocks = "onactivate = () => clients.claim(); onfetch = e => /mocked|gone/.test(e.request.url) && e.respondWith(Response.json({}))"
    needy = {
        "/reloads": scripted(reloads % ("navigator.serviceWorker.controller", DRAW, "/sw.js"), **EMPTY),
        "/isolated": scripted(reloads % ("crossOriginIsolated", DRAW, "/isolates.js"), **EMPTY),
        "/mocks": scripted(CONTROLLED % ("/mocks.js", f"if ((await fetch('/api/mocked')).ok) {{ {DRAW} }}"), **EMPTY),
    }
    site = t.site(hub(needy | {"/gone": Reply("no", 404)}) | {"/sw.js": js(PASS_ON), "/isolates.js": js(isolates), "/mocks.js": js(mocks)})
    t.check(site.url(), "--tabs", 1).faults(dict.fromkeys(needy, "image/broken") | {"/gone": "status/http-error"})


def case_the_sites_cookies_know_no_ports(t):
    def sets(cookie):
        return lambda r: data({}, headers={"Access-Control-Allow-Credentials": "true", "Access-Control-Allow-Origin": site.origin, "Set-Cookie": cookie})

    api = t.site({"/set": sets("csrf=1; Path=/"), "/renew": sets("csrf=2; Path=/"), "/end": sets("csrf=; Path=/; Max-Age=0")})
    source = f"""(async () => {{
        const seen = [];
        document.cookie = 'theme=dark';
        for (const path of ['/set', '/renew', '/end']) {{
            await fetch('{api.origin}' + path, {{credentials: 'include'}});
            seen.push(document.cookie.match(/csrf=\\d/g));
        }}
        document.title = seen.join('|') }})()"""
    site = t.site({"/": scripted(source)})
    for credential in (("--header", "X-Key: open-sesame"), ("--cookie", "sid=c00kie-value")):
        api.requests.clear()
        same(t.check(site.url(), *credential).faults({}).page("/")["title"], "csrf=1|csrf=2|", f"what the page read with {credential[0]}")
        sent = [sorted(r.headers["cookie"].split("; ")) for r in api.requests]
        same(sent, [["theme=dark"], ["csrf=1", "theme=dark"], ["csrf=2", "theme=dark"]], "what the API got")


def case_cookies_that_a_browser_is_strict_about(t):
    names = ["__Http-a", "__Host-Http-b", "__secure-c", "__Host-d"]
    site = t.site({"/": scripted("document.title = document.cookie.match(/[^ ]+(?==)/g).sort()")}, tls=True)
    saved = {"name": "e", "value": "1", "domain": "127.0.0.1", "path": "/", "expires": -1, "secure": False, "sameSite": "None"}
    state = t.write("state.json", json.dumps({"cookies": [saved], "origins": []}))
    r = t.check(site.url(), "--insecure", "--cookie", "; ".join(f"{name}=1" for name in names), "--storage-state", state).faults({})
    sent = next(q for q in site.requests if q.is_navigation).headers["cookie"].split("; ")
    same((sorted(sent), r.page("/")["title"]), (sorted(f"{name}=1" for name in [*names, "e"]), "__Host-d,__secure-c,e"), "sent, and readable")
    refused = t.check(t.site({"/": page()}).url(), "--cookie", "big=" + "x" * 5000).exits(2)
    assert "--cookie" in refused.stderr and "xxxx" not in refused.stderr, refused.stderr


def case_probes_send_a_renewed_cookie_once(t):
    def sets(cookie, target):
        return Reply(status=302, headers={"Location": target, "Set-Cookie": cookie})

    site = t.site(hub({"/a": page(links("/fresh", "/end"))}) | {
        "/fresh": sets("sid=second-value; Path=/", "/renewed"), "/end": sets("sid=; Max-Age=0", "/ended"), "/renewed": page(), "/ended": page(),
    })
    t.check(site.url(), "--cookie", "sid=first-value; theme=dark").exits(0)
    same([site.hits(path)[0].headers["cookie"] for path in ("/renewed", "/ended")], ["sid=second-value; theme=dark", "theme=dark"], "cookies")


def case_language_and_mouse(t):
    queries = "['(hover: hover)', '(pointer: fine)', '(any-hover: hover)', '(pointer: coarse)']"
    source = f"document.title = [navigator.language, ...{queries}.map(q => matchMedia(q).matches)]; new SharedWorker('/shared.js')"
    site = t.site(hub({"/a": scripted(source, links("/probed"))}) | {"/probed": page(), "/shared.js": js("fetch('/api/ready')")})
    for options, title, language in (
        ((), "en-US,true,true,true,false", "en-US,en"),
        (("--device", "mobile", "--header", "Accept-Language: de"), "en-US,false,false,false,true", "de"),
    ):
        site.requests.clear()
        same(t.check(site.url(), *options).faults({}).page("/a")["title"], title, "language and pointer")
        same({r.headers.get("accept-language", "").partition(";")[0] for r in site.requests}, {language}, "languages asked for")
        assert site.hits("/probed")


def case_a_503_that_names_a_pause(t):
    def resting(reply):
        return lambda r: reply if r.time - site.hits(r.path)[0].time > 0.95 else Reply("busy", 503, headers={"Retry-After": "1"})

    site = t.site(hub({
        "/page": resting(page()), "/part": page(links("/probed"), after='<script src="/app.js"></script>'),
        "/closed": Reply("back tomorrow", 503, headers={"Retry-After": "86400"}),
    }) | {"/probed": resting(page()), "/app.js": resting(js(""))})
    t.check(site.url()).faults({"/closed": "status/http-error"})


def case_each_page_has_its_own_history(t):
    tell = "document.title = [history.length, navigation.canGoBack]"
    site = t.site(hub({
        "/first": scripted(tell),
        "/replaces": scripted(f"history.replaceState(1, ''); {tell}"),
        "/pushes": scripted(f"history.pushState(1, ''); {tell}"),
        "/back": scripted(f"history.back(); history.go(-2); {tell}"),
        "/returns": scripted(f"history.pushState(1, ''); onpopstate = () => {{ {tell} }}; history.back(); fetch('/api/ready')"),
    }))
    r = t.check(site.url(), "--tabs", 1).faults({})
    titles = {path: r.page(path)["title"] for path in r.paths if path != "/"}
    same(titles, {"/first": "1,false", "/replaces": "1,false", "/pushes": "2,true", "/back": "1,false", "/returns": "2,false"}, "history")
