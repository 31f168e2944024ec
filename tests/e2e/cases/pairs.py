"""Pages that leave the site, new pages, and differences between two sites that are no fault of the release."""

from harness import local, same
from shop import framed, shop
from sites import OTHER_HOST, Reply, hub, js, links, page, prose, redirect, scripted

LEFT = "compare/page-left"


def gate(t, preview, production, *args):
    return t.gate(t.site(preview).url(), t.site(production).url(), *args)


def case_page_leaves_the_site(t):
    parked = t.site({"/": page()}, host=OTHER_HOST)
    production = t.site({})
    alike = {"/partner": redirect(parked.url()), "/old": redirect(production.url("/stays")), "/stays": page()}
    leaving = {
        "/header": redirect(parked.url(), 302),
        "/script": scripted(f"location.replace('{parked.url()}')"),
        "/refresh": page(head=f'<meta http-equiv="refresh" content="0; url={parked.url()}">'),
        "/live": redirect(production.url("/live"), 302),
    }
    production.routes.update(hub(alike | dict.fromkeys(leaving, page())))
    r = t.gate(t.site(hub(alike | leaving)).url(), production.url(), "--without", "all")
    r.exits(1).faults(dict.fromkeys(leaving, LEFT))


def case_every_page_redirects_to_production(t):
    production = t.site(hub({"/a": page()}))
    preview = t.site({}, fallback=lambda request: redirect(production.url(request.path), 302))
    t.gate(preview.url(), production.url()).exits(1).errors({"/": LEFT, "/a": LEFT})
    t.gate(preview.url(), production.url(), "--without", "all", "--ignore", LEFT).exits(3)


def case_old_404_that_only_a_press_reaches(t):
    def site(action):
        form = '<form action="%s"><input name="q" aria-label="Search"><input type="submit" value="%s"></form>'
        menu = '<button onclick="more.hidden = false">More</button><p id="more" hidden><a href="/gone">Archive</a></p>'
        return {"/": page(form % ("/search", "Go") + form % (action, "Look up") + menu), "/find": page(prose("Found"))}

    r = gate(t, site("/fnid"), site("/find"), "--without", "look,phone").exits(1)
    broken = {(local(f["page"]).split("?")[0], f["state"]) for f in r.report["findings"] if f["rule"] == "status/http-error"}
    same(broken, {("/search", "existing"), ("/gone", "existing"), ("/fnid", "new")}, "pages that are 404")


def case_page_that_dies_early_fixes_nothing(t):
    r = gate(t, {"/": scripted("store.open(); legacy.start()")}, {"/": scripted("legacy.start()")}, "--without", "all")
    r.errors({"/": "console/exception"}).faults({}, "fixed")


def case_new_pages_are_held_to_what_nobody_intends(t):
    old = "<p>© undefined</p>"
    new = {
        "/offer": framed("<p>Price: $NaN</p>"),
        "/orders/8": framed("<p>Dear {{ customer.name }}, thank you.</p>"),
        "/plain": page(prose("Plain")),
        "/post": framed(old + "<p>In JavaScript, <code>0/0</code> is <code>NaN</code>.</p>"),
        "/search": framed(old + '<input aria-label="Text" placeholder="Hello {{ name }}">'),
    }
    r = gate(t, shop(about=old + links(*new)) | new, shop(about=old), "--without", "all")
    r.errors({"/offer": "compare/text-broken", "/orders/8": "compare/text-broken", "/plain": "compare/unstyled"})
    gate(t, hub({"/plain": new["/plain"]}), hub({}), "--without", "all").exits(0)


def table(names, more=""):
    rows = "".join(f"<tr><td>{name}</td><td>{prose(name)}</td></tr>" for name in names)
    return f"<table><tr><th>Name</th><th>Note</th></tr>{rows}</table>{more}"


def cards(*names):
    return "".join(f'<div class="card"><h2>{name}</h2>{prose(name)}</div>' for name in names)


def case_other_accounts_are_no_loss(t):
    def profile(name):
        return f"<h2>Profile of {name}</h2><p>Billing address: {name}, {name[::-1]} Road.</p>"

    billing = "<h2>Billing details</h2>" + prose("Billing")
    pages = {
        "/profile": (profile("Tess Tester"), profile("Morag Sinclair")),
        "/name": ("<h2>Tess Tester</h2>" + prose("Short"), "<h2>Morag Sinclair</h2><p>" + "Long life story. " * 40 + "</p>"),
        "/rows": (table("a"), table("abcdefgh")),
        "/projects": (cards("Sandbox"), cards("Harbour", "Lighthouse", "Ferry", "Pier")),
        "/lost": (profile("Tess Tester"), profile("Morag Sinclair") + billing),
        "/failed": ("<h2>Billing unavailable</h2><p>Come back later.</p>", billing),
        "/settings": (cards("Security", "Team"), cards("Security", "Team", "Invoices")),
    }
    sites = (hub({path: page(bodies[side]) for path, bodies in pages.items()}) for side in (0, 1))
    r = gate(t, *sites, "--without", "all", "--cookie", "sid=tess", "--compare-cookie", "sid=morag")
    same(sorted({local(f["page"]) for f in r.report["findings"] if f["severity"] == "error"}), ["/failed", "/lost", "/settings"], "pages that block")


def case_other_records_pages_are_no_loss(t):
    def site(commit, has_tree=True):
        tree = {f"/tree/{commit}": page()} if has_tree else {}
        about = links(f"/commit/{commit}.patch", f"/find/{commit}", f"/blame/{commit}", *tree)
        served = t.site({"/": page(links(f"/commit/{commit}")), f"/commit/{commit}": page(about), f"/commit/{commit}.patch": Reply("diff", type="text/plain")} | tree)
        served.guard = lambda r: Reply(page("" if commit in r.path else "<script>files.list()</script>")) if r.path.startswith("/find/") else None
        return served.url()

    t.gate(site("9fceb02d"), site("55f2fa4a"), "--without", "all").errors({})
    t.gate(site("9fceb02d", has_tree=False), site("55f2fa4a"), "--without", "all").errors({"/tree/55f2fa4a": "compare/page-missing"})


def case_new_page_with_an_old_message(t):
    bind = "document.querySelector('#{}').addEventListener('click', () => {{}})".format
    library = js("function ready(run) { try { run() } catch (error) { setTimeout(() => { throw error }) } }")

    def inline(*names):
        return page(after='<script src="/library.js"></script>' + "".join(f"<script>ready(() => {bind(name)})</script>" for name in names))

    def site(pages, padding):
        bundle = js(f"{padding} if (location.pathname == '/own-chunk') {bind('plan')}; else {bind('legacy')}")
        return hub(pages) | {"/app.js": bundle, "/library.js": library}

    linked = page(after='<script src="/app.js"></script>')
    old = {"/inline": inline("legacy"), "/linked": linked}
    own = {"/own-inline": inline("trial"), "/both": inline("legacy", "trial"), "/own-chunk": linked}
    new = own | {"/same-inline": inline("legacy"), "/same-linked": linked}
    gate(t, site(old | new, "var rebuilt;"), site(old, ""), "--without", "all").errors(dict.fromkeys(own, "console/exception"))


def case_new_page_with_the_layouts_exception(t):
    def site(*names):
        return {f"/{name}": page(links(*(f"/{other}" for other in names)), after=f"<script>var page = '{name}'; legacy.start()</script>") for name in names}

    gate(t, site("", "teas", "new"), site("", "teas"), "--without", "all").exits(0)
