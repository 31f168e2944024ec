"""Links and controls that act are requested on neither site."""

from harness import local, same
from scale import remote_browser
from sign_in import PASSWORD, SIGN_IN, members
from sites import Reply, data, links, page, redirect, scripted

BOTH = (*SIGN_IN, "--compare-user", "tester@example.test", "--compare-password", PASSWORD)
COOKIE = ("--cookie", "sid=alive-9f8e7d")


def button(name, handler):
    return f'<p><button onclick="{handler}">{name}</button></p>'


def anchors(texts):
    return "".join(f'<p><a href="{href}">{text}</a></p>' for href, text in texts.items())


def asked(site, *targets):
    return sorted({request.target for request in site.requests} & set(targets))


def skipped(result, reason):
    return sorted(local(each["url"]) for each in result.report["skipped"] if each["reason"] == reason)


def case_signed_in_links(t):
    acts = {"/invoices/7/delete": "Delete", "/admin.php?action=delete&id=9": "Trash", "/account/close": "Account", "/r/5": "Genehmigen",
            "/x/3": '<img src="/ok.png" alt="Remove">'}
    pages = {"/notes/new": "Add note", "/notes/3/edit": "Edit", "/admin.php": "Admin", "/issues/4": "Add dark mode"}
    routes = {"/": page(anchors(acts | pages))} | dict.fromkeys(pages, page())
    preview, production = members(t, routes), members(t, routes | {"/": page(anchors(acts | pages | {"/keys/2/revoke": "Key"}))})
    r = t.gate(preview.url(), production.url(), *BOTH).exits(0)
    same(asked(preview, *acts, "/keys/2/revoke") + asked(production, *acts, "/keys/2/revoke"), [], "actions that were requested")
    same((sorted(r.paths), skipped(r, "acts")), (sorted(["/", *pages]), sorted([*acts, "/keys/2/revoke"])), "pages and actions")


def case_anonymous_links_are_neither_rendered_nor_probed(t):
    acts = ("/notes/7/delete", "/by-attribute", "/by-onclick", "/by-listener", "/by-property", "/barred")
    body = """<a href="/notes/7/delete">X</a> <a href="/by-attribute" data-turbo-confirm="Sure?">A</a> <a id="b" href="/by-listener">B</a>
        <a href="/by-onclick" onclick="return confirm('Sure?')">C</a> <a id="d" href="/by-property">D</a> <p class="admin"><a href="/barred">E</a></p>"""
    source = "b.addEventListener('click', e => confirm('Sure?') || e.preventDefault()); d.onclick = () => confirm('Sure?')"
    site = t.site({"/": page(links("/api/delete")), "/api/delete": scripted(source, body)})
    r = t.check(site.url(), "--no-press", ".admin").exits(0)
    same((asked(site, *acts), skipped(r, "acts"), r.paths), ([], sorted(acts), ["/", "/api/delete"]), "requests, actions and pages")
    t.check(site.url(), "--urls", t.write("urls.txt", "/\n/notes/7/delete\n")).errors({"/notes/7/delete": "status/http-error"})


def case_unknown_verbs_are_found_on_the_preview(t):
    def site(first):
        zaps = {f"/notes/{n}/zap": redirect("/", 302) for n in range(first, first + 6)}
        zings = {f"/notes/{name}/zing": Reply(status=204) for name in ("tea", "milk", "sugar")}
        reads = {f"/notes/{n}/print": page() for n in (1, 2, 3)}
        return members(t, {"/": page(links(*zaps, *zings, *reads))} | zaps | zings | reads)

    preview, production = site(1), site(4)
    r = t.gate(preview.url(), production.url(), *BOTH).exits(0)
    same([sorted(q.path.rpartition("/")[2] for q in site.requests if "/z" in q.path and q.path in site.routes) for site in (preview, production)],
         [["zap", "zing"], []], "actions that were requested")
    same((len(r.paths), len(skipped(r, "acts"))), (4, 12), "pages and actions")


def case_unknown_verb_that_only_production_links_to(t):
    zaps = dict.fromkeys(("/notes/1/zap", "/notes/2/zap"), redirect("/", 302))
    preview, production = members(t, {"/": page()}), members(t, {"/": page(links(*zaps, "/reports")), "/reports": page()} | zaps)
    t.gate(preview.url(), production.url(), *BOTH).exits(1).has("/reports", "compare/page-missing")
    same(asked(production, *zaps), [], "actions on production")


def case_unknown_verbs_beyond_the_crawl_are_probed_once(t):
    zaps = {f"/notes/{n}/zap": redirect("/app/", 303) for n in range(8)}
    preview, production = (t.site({"/app/": page(links(*zaps, "/gone"))} | zaps) for _ in range(2))
    r = t.check(preview.url("/app/"), "--compare", production.url("/app/"), *COOKIE, "--compare-cookie", "sid=other-9f8e7d").exits(0)
    same((len(asked(preview, *zaps)), asked(production, *zaps), len(skipped(r, "acts"))), (1, [], 8), "requests and actions")
    same([f["state"] for f in r.findings("link/broken")], ["existing"], "the old broken link")


def case_risky_controls_are_pressed_and_send_nothing(t):
    def site(checkout):
        asks = """add('<p>Sure? <a href=/gone-for-good>Yes</a> <button onclick=fetch(`/api/yes`)>OK</button></p>')"""
        body = (button("Archive", "setTimeout(() => fetch('/api/x?id=1'), 200)") + button("Refund", "location.href = '/orders/8'") +
                button("Delete all", asks) + button("Checkout", checkout) + button("Show sizes", "fetch('/sizes')"))
        return t.site({"/": scripted("", body)}, fallback=data({}))

    preview, production = site("pay.start()"), site("this.after('Your address'); fetch('/api/order', {method: 'POST'})")
    r = t.gate(preview.url(), production.url(), *COOKIE, "--compare-cookie", "sid=other-9f8e7d", "--allow-write", "/api/*")
    same([f["subject"] for f in r.exits(1).findings("press/failed")], ["Checkout"], "controls that fail")
    assert "OK" in [pressed["name"] for pressed in r.page("/")["pressed"]]
    for served in (preview, production):
        same(asked(served, "/api/x?id=1", "/orders/8", "/gone-for-good", "/api/yes", "/api/order", "/sizes"), ["/sizes"], "requests")


def case_nothing_is_prefetched(t):
    rules = '{"prefetch": [{"urls": ["/%s"]}]}'
    source = f"""const s = document.createElement('script'); s.type = 'speculationrules'; s.text = '{rules % "added"}'; document.head.append(s);
        fetch('/logout', {{headers: {{'Next-Router-Prefetch': '1'}}}}).catch(() => {{}}); setTimeout(() => add('<p>Ready</p>'), 700)"""
    home = scripted(source, f'<script type="speculationrules">{rules % "inline"}</script><link rel="prefetch" href="/linked">')
    site = t.site({"/": Reply(home, headers={"Speculation-Rules": '"/rules"'}), "/rules": Reply(rules % "named", type="application/speculationrules+json")})
    site.routes["/next"] = site.routes["/"]
    for options in (("--urls", t.write("urls.txt", "/\n/next\n")), (*COOKIE, "--with", "press"), ("--cdp-url", remote_browser(t, "far")[1])):
        t.check(site.url(), *options).exits(0).faults({})
        same(asked(site, "/added", "/inline", "/linked", "/named", "/logout"), [], f"prefetched with {options}")


def case_links_that_differ_in_their_query(t):
    routes = {"/": page(links("/tea.php?id=1", "/tea.php?id=2", "/?utm_source=mail")), "/tea.php": page()}
    preview, production = t.site(routes | {"/tea.php?id=2": Reply("Fatal error", 500)}), t.site(routes)
    same(t.gate(preview.url(), production.url()).exits(1).paths, ["/", "/tea.php?id=1", "/tea.php?id=2"], "pages")
    same(skipped(t.gate(preview.url(), production.url(), *COOKIE).exits(0), "query"), ["/?utm_source=mail", "/tea.php?id=2"], "left out")


def case_confirming_through_a_function_or_a_parent(t):
    body = """<p><a href="/one" onclick="return ask()">One</a></p><p onclick="return confirm('Sure?')"><a href="/two">Two</a></p>
    <p><a href="/k/12/h" title="Delete">×</a></p><p><a href="/page" onclick="count()">Page</a></p>"""
    code = "function ask() { return confirm('Sure?') } function count() {}"
    targets = ["/one", "/two", "/k/12/h", "/page"]
    site = t.site({"/": scripted(code, body)} | dict.fromkeys(targets, page()))
    t.check(site.url(), *COOKIE)
    same(asked(site, *targets), ["/page"], "requested")


def case_action_that_goes_back_by_the_referer(t):
    routes = {"/": page(links("/list")), "/list": page(links("/flush")),
              "/flush": lambda request: redirect(request.headers.get("referer", "/"), 302)}
    preview, production = t.site(routes), t.site(routes)
    t.gate(preview.url(), production.url(), *COOKIE).exits(0)
    same(asked(production, "/flush"), [], "requested")


def case_confirming_in_a_delegated_or_framework_handler(t):
    acts = ["/by-class", "/by-data", "/by-jquery", "/by-react", "/by-selector", "/by-vue"]
    pages = ["/guarded", "/plain", "/tab"]
    body = """<p><a href="/by-selector" class="danger">A</a> <a href="/by-class" class="risky">B</a> <a href="/by-data" data-ask-first>C</a>
        <a href="/by-jquery" class="js-zap">D</a> <a href="/by-react" id="react">E</a> <a href="/by-vue" id="vue">F</a>
        <a href="/tab" class="tab">G</a> <a href="/plain">H</a></p><nav class="side"><a href="/guarded">I</a></nav>"""
    # The last three have the shapes that those libraries leave in a page.
    code = """const on = (handler) => document.addEventListener('click', handler);
        on(e => { if (e.target.closest('.tab')) return; if (e.target.closest('a.danger') && !confirm('Sure?')) e.preventDefault() });
        on(e => { if (e.target.classList.contains('risky')) window.confirm('Sure?') });
        on(e => { if (e.target.dataset.askFirst) confirm('Sure?') });
        on(e => { if (e.target.closest('.side a[href]:not(.new)') && window.isDirty) confirm('Leave?') });
        document.jQuery3711 = {events: {click: [{selector: '.js-zap', handler: () => confirm('Sure?')}, {selector: 'a', handler: () => confirm('Leave?')}]}};
        react.onclick = () => {};
        react.__reactFiber$x = {type: 'a', stateNode: react, memoizedProps: {}, return: {type: {}, memoizedProps: {onClick: () => confirm('Sure?')}}};
        vue.addEventListener('click', Object.assign(() => {}, {value: () => confirm('Sure?')}))"""
    site = t.site({"/": scripted(code, body)} | dict.fromkeys(acts + pages, page()))
    r = t.check(site.url()).exits(0)
    same((asked(site, *acts, *pages), skipped(r, "acts")), (pages, acts), "requests and actions")


def case_other_spellings_of_a_barred_link(t):
    spellings = ["/zap", "/zap/", "/zap?utm_source=mail"]
    site = t.site({"/": page(links(*spellings[1:], "/zap/help") + '<a href="/zap" data-confirm="Sure?">Zap</a>'), "/zap/help": page()})
    r = t.check(site.url()).exits(0)
    same((asked(site, *spellings), r.paths), ([], ["/", "/zap/help"]), "requests and pages")


def case_script_that_fetches_its_pages_links(t):
    def site():
        body = anchors({"/r/5": "Approve", "/account/close": "Account", "/help": "Help"}) + '<a href="/zap" data-confirm="Sure?">Zap</a>'
        code = """for (const {href} of document.links) {
                fetch(href).catch(() => {}); fetch(new Request(href)).catch(() => {});
                const request = new XMLHttpRequest(); request.open('GET', href); request.send();
            }
            fetch(Object.create(Request.prototype, {toString: {value: () => '/help'}})).then(({url}) => url === location.origin + '/help' && fetch('/api/archive'))"""
        return t.site({"/": scripted(code, body), "/api/archive": data([])} | dict.fromkeys(("/help", "/r/5", "/account/close"), page()))

    targets = ("/r/5", "/account/close", "/zap", "/help", "/api/archive")
    preview, production, public = site(), site(), site()
    t.check(preview.url(), "--compare", production.url(), *COOKIE, "--compare-cookie", "sid=other-9f8e7d").exits(0)
    same([asked(each, *targets) for each in (preview, production)], [["/api/archive", "/help"]] * 2, "requests")
    t.check(public.url()).exits(0)
    same(asked(public, "/zap"), [], "requests of a plain check")


def case_article_whose_title_sounds_like_a_command(t):
    listed, moved, action = "/posts/12/remove-all-stains", "/posts/13/delete-all-cookies", "/notes/7/delete-all-comments"
    body = f"""<h2><a href="{listed}">Remove all stains</a></h2><p><a href="/posts/13">Cookies</a></p>
        <h2>Comments <a href="{action}">Delete all comments</a></h2>"""
    site = t.site(
        {
            "/": scripted("", body),
            listed: scripted(f"fetch('/data{listed}.json')", "<p>Soak it first.</p>"),
            f"/data{listed}.json": data([]),
            "/posts/13": redirect(moved),
            moved: page(),
        }
    )
    result = t.check(site.url()).exits(0)
    wanted = [f"/data{listed}.json", listed, moved]
    same(asked(site, action, *wanted), wanted, "requests")
    same(skipped(result, "acts"), [action], "links that act")
