"""What a page shows as a whole: a spinner, an error, nothing, or something that only looks like one of those."""

import json

from harness import local, same
from sites import NOT_FOUND, Reply, data, hub, links, page, prose, redirect, scripted, spa

STUCK, ERROR, BLANK = "status/stuck-loading", "status/error-view", "status/blank-page"
BAR = '<header><a href="/">Seed catalogue</a> <label>Find <input></label></header>'
TURN = "<style>@keyframes turn { to { rotate: 1turn } } .x1 { width: 40px; height: 40px; border: 4px solid; animation: turn 1s infinite }</style>"
COVER = '<div id="cover" style="position: fixed; inset: 0; background: white">%s</div>'
SPINNER = '<div class="spinner" style="width: 30px; height: 30px; border: 2px solid"></div>'
API = {"/api/down": data({}, status=500), "/api/empty": data([]), "/api/locked": data({}, status=403)}
ARTICLE = "<h1>Seeds</h1>" + prose("Seeds", 3)


def app(first, then=None, api="/api/ready"):
    """A page under a top bar whose content is `first`, and `then` once `api` has answered."""
    draw = "" if then is None else f"main.innerHTML = {json.dumps(then)}"
    return scripted(f"fetch('{api}').then(() => {{ {draw} }})", first, h1="", intro="").replace("<body>", "<body>" + BAR)


def errors(t, table, *args, **options):
    """Checks a site of `table`, path -> (route, its one error or "")."""
    site = t.site(hub({path: row[0] for path, row in table.items()}) | API, **options)
    r = t.check(site.url(), "--max-pages", 40, "--format", "json", *args)
    got = sorted((local(f["page"]), f["rule"]) for f in r.report["findings"] if f["severity"] == "error" or f["rule"] == "status/unverified")
    same(got, sorted((path, row[1]) for path, row in table.items() if row[1]), "errors")
    return r


def case_stuck_loading(t):
    skeleton = '<h1>Orders</h1><div class="MuiSkeleton-root" style="height: 20px"></div>'
    errors(t, {
        "/word": (app("<p>Loading…</p>", api="/api/down"), STUCK),
        "/japanese": (app("<h1>注文</h1><p>読み込み中</p>", api="/api/empty"), STUCK),
        "/welsh": (app("<p>Wrthi'n llwytho…</p>", api="/api/empty"), STUCK),
        "/skeleton": (app(skeleton, api="/api/empty"), STUCK),
        "/unnamed": (app(TURN + '<div class="x1"></div>', api="/api/empty"), STUCK),
        "/preloader": (scripted("", prose("Under", 3)).replace("<body>", "<body>" + COVER % SPINNER), STUCK),
        "/refused": (app(SPINNER, api="/api/locked"), "status/unverified"),
        "/beside": (app(ARTICLE + SPINNER), ""),
        "/soon": (app("", "<p>More to come…</p>"), ""),
        "/dock": (app("<h1>Loading</h1><p>Use the gate on Harbour Road, before noon.</p>"), ""),
        "/reused": (app('<p id="loading">Loading…</p>', '<p id="loading">No orders yet</p>'), ""),
        "/gallery": (app("<h1>Spinner</h1>" + SPINNER), ""),
        "/mascot": (scripted("", TURN + '<h1>Opening in May</h1><div class="x1"></div>', h1="", intro=""), ""),
        "/lifted": (scripted("setTimeout(() => cover.remove(), 1800)", prose("Under", 3)).replace("<body>", "<body>" + COVER % SPINNER), ""),
    })


def case_error_views(t):
    both = "fetch('/api/gone'); fetch('/api/ready').then(() => add('<h1>Basket</h1><p>It is empty.</p>'))"
    bar = '<div id="blazor-error-ui" style="display: %s">An unhandled error has occurred.</div>'
    r = errors(t, {
        "/finnish": (app("", "<h1>Jokin meni pieleen</h1>", "/api/down"), ERROR),
        "/titled": (app("<h1>Orders</h1>", "<h1>Orders</h1><p>Nie udało się</p><button>Ponów</button>", "/api/gone"), ERROR),
        "/hydrated": (app(ARTICLE, "<h1>500</h1><p>Internal Server Error</p>"), ERROR),
        "/boundary": (app(ARTICLE, "<h2>Oops! Something went wrong.</h2><button>Try again</button>"), ERROR),
        "/unparsed": (app("", "<h3>Unable to render this definition</h3>" + prose("Why", 2)), ERROR),
        "/divs": (app("", "Virhe", "/api/down").replace("<main", "<div").replace("</main>", "</div><div>Made with love, powered by tea</div>"), ERROR),
        "/undefined": ("undefined", ERROR),
        "/php": ("<b>Fatal error</b>: Call to undefined function db() in /srv/index.php on line 3", ERROR),
        "/apache": ("<html><body><h1>It works!</h1></body></html>", ERROR),
        "/blazor": (page(prose("Counter"), after=bar % "block"), "status/error-overlay"),
        "/remix": (page("<h1>Application Error</h1><pre>TypeError: x</pre>", h1="", intro=""), "status/error-overlay"),
        "/forbidden": (app("", "<p>Kein Zugriff</p>", "/api/locked"), "status/unverified"),
        "/blazor-well": (page(prose("Counter"), after=bar % "none"), ""),
        "/article": (app("", "<h1>500 Internal Server Error</h1>" + prose("Causes", 4)), ""),
        "/manual": (app("", '<h1>Help</h1><h2 id="wrong">Something went wrong<a href="#wrong">¶</a></h2><p>Retry.</p>'), ""),
        "/short": (app("<h1>Hours</h1><p>Nine to five.</p>", api="/api/down"), ""),
        "/optional": (scripted(both, h1="", intro=""), ""),
        "/widget": (scripted("fetch('/api/down').then(() => add('<p>Comments failed to load</p>'))"), ""),
        "/form": (app("", "<h1>Join</h1><label>Mail <input></label>", "/api/locked"), ""),
        "/samples/500.html": (page(h1="<h1>Internal Server Error</h1>"), ""),
    })
    assert any("/api/down" in f["message"] and "Jokin meni" in f["message"] for f in r.findings(ERROR))


def case_nothing_can_be_seen(t):
    def styled(rule):
        return page(prose("Hidden"), f"<style>{rule}</style>")

    errors(t, {
        "/body": (styled("body { opacity: 0 }"), BLANK),
        "/root": (styled("#main { filter: opacity(0) }"), BLANK),
        "/clipped": (styled("#main { clip-path: circle(0) }"), BLANK),
        "/scaled": (styled("#main { transform: scale(0) }"), BLANK),
        "/inkless": (styled("body { color: transparent }"), BLANK),
        "/covered": (page(prose("Under"), after=COVER % ""), BLANK),
        "/backdrop": (styled("#main { position: relative }").replace("<body>", "<body>" + COVER % ""), ""),
        "/fades-in": (styled("@keyframes in { to { opacity: 1 } } body { opacity: 0; animation: in 1s 2s forwards }"), ""),
        "/anti-flicker": (scripted("setTimeout(() => main.style.opacity = 1, 2000)", prose("Late", 3), head="<style>#main { opacity: 0 }</style>"), ""),
    })


def case_empty_content_area(t):
    def framed(body="", style="", beside="", footer="<footer>Harbour Road</footer>"):
        return page(body, f"<style>{style}</style>", beside + footer, h1="", intro="").replace("<body>", "<body>" + BAR)

    banner = '<div style="position: fixed; bottom: 0">We use cookies. <button>Fine</button></div>'
    late = "<script>setTimeout(() => main.innerHTML = '<h1>Late</h1>', 1500)</script>"
    errors(t, {
        "/empty": (framed(beside=banner), BLANK),
        "/unmarked": (framed().replace("<main", "<div").replace("</main>", "</div>"), BLANK),
        "/divs": (framed(footer="<div>Harbour Road</div>").replace(BAR, '<div><a href="/">Seeds</a></div>'), BLANK),
        "/no-height": (framed(ARTICLE, "main { height: 0; padding: 16px; overflow: hidden }"), BLANK),
        "/threw": (framed("<script>store.open()</script>", footer=""), BLANK),
        "/refused": (framed("<script>fetch('/api/locked')</script>"), "status/unverified"),
        "/awaits-search": (framed(footer=""), ""),
        "/late": (framed(late), ""),
        "/sparse": (framed("<p>None yet</p>"), ""),
        "/canvas": (framed("<canvas></canvas>"), ""),
        "/map-beside": (framed(beside='<canvas width="600" height="400"></canvas>'), ""),
        "/video": (framed('<iframe title="Tour"></iframe>', "main { height: 0; padding-bottom: 56%; overflow: hidden }"), ""),
        "/floats-free": (framed(f'<div style="position: absolute">{ARTICLE}</div>', "main { height: 0; overflow: hidden }"), ""),
        "/board": (framed("<div></div>" * 9, "main div { height: 20px; border: 1px solid }"), ""),
        "/editor": (framed('<div contenteditable style="height: 200px"></div>'), ""),
        "/hero": (framed(style="header { height: 80vh }"), ""),
    })


def case_page_that_is_downloaded(t):
    attached = {"Content-Disposition": "attachment"}
    errors(t, {
        "/bytes": (Reply(page(), type="application/octet-stream"), "status/load-failed"),
        "/v1.2/bucket/": (Reply("\ufeff<!-- built -->\n" + page(), type="binary/octet-stream"), "status/load-failed"),
        "/attached": (Reply(page(), headers=attached), "status/load-failed"),
        "/docs/next.js": (Reply(page(), headers=attached), "status/load-failed"),
        "/docs/v1.x": (Reply(page(), type="application/octet-stream"), "status/load-failed"),
        "/v2.x/index.html": (Reply(page(), headers=attached), "status/load-failed"),
        "/orders.xls": (Reply(page(), type="application/octet-stream"), ""),
        "/app.apk": (Reply(b"PK\x05\x06" + bytes(18), type="application/octet-stream"), ""),
        "/template.html": (Reply(page(), headers=attached), ""),
        "/invoice": (Reply(page(), headers={"Content-Disposition": 'attachment; filename="invoice.html"'}), ""),
        "/export": (Reply(b"PK\x05\x06" + bytes(18), type="application/octet-stream"), ""),
        "/raw": (Reply(page(), type="text/plain"), ""),
    })


def case_catch_all_below_a_path(t):
    shell = spa({"/app/peas": ARTICLE, "/app/cart": "<h1>Korb</h1>"}, "<h1>Hoppla</h1>").replace("@PATH@", "/app")

    def serve(request):
        name = request.path.rpartition("/")[2]
        folders = {"/app/": shell, "/orders/": page(), "/users/": page(h1=f"<h1>No such user: {name}</h1>", title="<title>Users</title>")}
        return next((body for folder, body in folders.items() if request.path.startswith(folder)), NOT_FOUND)

    table = {"/app/peas": "", "/app/cart": "", "/app/nope": "status/soft-404", "/users/ann": "status/soft-404", "/orders/7": ""}
    errors(t, {path: (serve, rule) for path, rule in table.items()}, fallback=serve)


def case_made_up_siblings_are_bounded(t):
    site = t.site(hub({"/long/page": page(prose("Long", 3))} | {f"/d{n}/page": page() for n in range(13)}))
    t.check(site.url(), "--max-pages", 20).exits(0)
    same([r.path.split("/")[1] for r in site.requests if "made-up" in r.path][1:], [f"d{n}" for n in range(10)], "folders tried")


def case_article_titled_not_found(t):
    titled = {"title": "<title>Page not found - Wiki</title>", "h1": "<h1>Page not found</h1>"}
    errors(t, {"/article": (page(prose("Advice", 3), **titled), ""), "/stub": (page(**titled), "status/soft-404")})


def case_slash_fragments_that_are_no_routes(t):
    plain = t.site({"/": page(links("#/pet", "#!/store"))})
    same(t.check(plain.url()).faults({}).paths, ["/"], "pages without a router")
    t.check(plain.url("/#/pet")).exits(0)
    anchored = scripted("addEventListener('popstate', () => {})", links("#/definitions/Seed") + '<h2 id="/definitions/Seed">Seed</h2>')
    same(t.check(t.site({"/": anchored}).url()).faults({}).paths, ["/"], "pages where the fragment is an anchor")
    deep = scripted("addEventListener('popstate', () => {})", links("#/pet") + ARTICLE)
    t.check(t.site({"/": deep}).url()).exits(0)
    t.check(t.site({"/": deep.replace("addEventListener", "history.replaceState({}, ''); addEventListener")}).url()).errors({"/#/pet": "status/soft-404"})


def case_session_id_in_the_path(t):
    def serve(request):
        session = f";jsessionid={len(site.requests):032X}.node1"
        return page(links(*(path + session for path in ("/", "/a", "/b;v=2")))) if "made-up" not in request.path else NOT_FOUND

    site = t.site({}, fallback=serve)
    same(t.check(site.url(), "--max-depth", 4).faults({}).paths, ["/", "/a", "/b;v=2"], "pages")


def case_what_is_no_login_wall(t):
    def entered_at(path, body):
        return t.check(t.site({"/": redirect(path, 302), path: body}).url())

    entered_at("/guides/auth/intro", page(prose("Tokens", 4) + links("/"))).exits(0)
    entered_at("/auth/start", page("<button>Continue with GitHub</button>")).exits(3)
    twice = page('<form><label>New <input type="password"></label><label>Again <input type="password"></label></form>', h1="<h1>Reset</h1>")
    once = page('<form><label>New <input type="password" autocomplete="new-password"></label></form>', h1="<h1>Choose</h1>")
    t.check(t.site(hub({"/a": twice, "/b": twice, "/c": once, "/d": once})).url()).exits(0)


def case_release_lost_its_styles(t):
    theme = "body { margin: 0; font: 18px/1.6 sans-serif; color: %s; background: #eee } main { max-width: 640px }"
    sheets = {
        "/site.css": Reply(theme % "#223", type="text/css"),
        "/red.css": Reply(theme % "#a21", type="text/css"),
        "/empty.css": Reply("", type="text/css"),
        "/plain.css": Reply(theme % "#223", type="text/plain", headers={"X-Content-Type-Options": "nosniff"}),
    }

    def linking(sheet, more=""):
        return page(prose("Care", 2), f'<link rel="stylesheet" href="{sheet}" {more}>')

    table = {
        "/unlinked": (page(prose("Care", 2)), "compare/unstyled"),
        "/empty": (linking("/empty.css"), "compare/unstyled"),
        "/print": (linking("/site.css", 'media="print"'), "compare/unstyled"),
        "/refused": (linking("/plain.css"), "resource/broken"),
        "/refused-in-quirks": (linking("/plain.css").replace("<!doctype html>", ""), "resource/broken"),
        "/script": (linking("/site.css") + '<script src="/plain.css"></script>', "resource/broken"),
        "/recoloured": (linking("/red.css"), ""),
    }
    production = t.site(hub(dict.fromkeys(table, linking("/site.css"))) | sheets)
    errors(t, table, "--compare", production.url(), fallback=lambda request: sheets.get(request.path, NOT_FOUND))
