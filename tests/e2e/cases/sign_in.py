"""Signing in with a form or a recording, and keeping the session alive."""

import json
from urllib.parse import parse_qs

from harness import same
from scale import remote_browser
from sites import OTHER_HOST, Reply, data, links, page, prose, redirect, scripted

PASSWORD = "c0rrect&horse"
SIGN_IN = ("--login", "/login", "--user", "tester@example.test", "--password", PASSWORD)
FORM = """<form method="post" action="@ORIGIN@/login"><label>Email <input type="email" name="who"></label>
<label>Password <input type="password" name="secret"></label><button>Sign in</button></form>"""
NEWSLETTER = '<form method="post" action="/news"><input type="email" name="email" aria-label="Email"><button>Subscribe</button></form>'
BROKEN = '<img src="/nope.png" alt="x">'
INSIDE = {"/": page(links("/orders", "/logout")), "/orders": page(BROKEN)}


def members(t, pages, password=PASSWORD, outside=lambda request: redirect("/login", 302)):
    """A server-rendered app. A session lasts while its token is in `site.sessions`."""

    def login(request):
        if request.method != "POST":
            return page(NEWSLETTER + FORM)
        if parse_qs(request.body.decode()) != {"who": ["tester@example.test"], "secret": [password]}:
            return page('<p role="alert">That password is not right.</p>' + FORM)
        token = f"t0ken-{len(site.writes)}-9f8e7d6c5b4a"
        site.sessions.add(f"sid={token}")
        return Reply(status=303, headers={"Location": "/", "Set-Cookie": f"sid={token}; HttpOnly; Path=/"})

    site = t.site(pages | {"/login": login})
    site.sessions = set()
    site.guard = lambda request: outside(request) if request.path in pages and request.headers.get("cookie") not in site.sessions else None
    return site


def case_form_is_sent_once_and_its_secrets_show_nowhere(t):
    site = members(t, INSIDE | {"/orders": lambda request: scripted(f"console.error('{request.headers['cookie']} {PASSWORD}')", BROKEN)})
    r = t.check(site.url(), *SIGN_IN, "--verbose", "--format", "md,json,html,junit").faults({"/orders": "image/broken console/error"})
    same((site.writes, site.hits("/logout"), r.report["meta"]["signed_in"]), (["POST /login"], [], True), "writes, signing out, and the report")
    everything = r.stdout + r.stderr + "".join(map(r.file, ("md", "json", "html", "xml")))
    assert "c0rrect" not in everything and "t0ken" not in everything
    same(t.sitemap(site.url(), *SIGN_IN[:4], env={"SITECHECK_PASSWORD": PASSWORD}).exits(0).listed, ["/", "/orders"], "inventory")


def case_button_out_of_view_or_under_a_banner_is_pressed(t):
    banner = '<label style="position:fixed;inset:0;background:#fff"><input type="checkbox"> Allow cookies</label>'
    for before, after in (('<p style="height:3000px">Welcome</p>', ""), ("", banner)):
        site = members(t, {"/": page()})
        answer = site.routes["/login"]
        form = page(before + FORM.replace("<button>", '<p style="height:1000px">Terms</p><button>') + after)
        site.routes["/login"] = lambda request: answer(request) if request.method == "POST" else form
        t.check(site.url(), *SIGN_IN).exits(0)
        same(site.writes, ["POST /login"], "writes")


def case_refused_password_is_not_tried_again(t):
    site = members(t, INSIDE, password="another")
    assert "That password is not right" in t.check(site.url(), *SIGN_IN).exits(3).stderr
    same(site.writes, ["POST /login"], "writes")


def case_session_that_ends_behind_public_pages_is_renewed(t):
    def ends_the_first_session(request):
        if len(site.writes) == 1:
            site.sessions.clear()
        return page(prose("b"))

    def outside(request):
        return Reply(page(), 404) if request.path == "/deep" else page("<p>Join us</p>")

    pages = {"/a": page(links("/deep")), "/b": ends_the_first_session, "/c": page(BROKEN), "/deep": page()}
    site = members(t, pages | {"/": page("<p>Your orders</p>" + links("/a", "/b", "/c"))}, outside=outside)
    t.check(site.url(), *SIGN_IN, "--tabs", "1").faults({"/c": "image/broken"})
    same(site.writes, ["POST /login"] * 2, "writes")


def case_cookie_needs_a_proof(t):
    def last(request):
        site.sessions.clear()
        return page()

    site = members(t, {"/": page('<p id="me">Your orders</p>' + links("/last")), "/last": last}, outside=lambda request: page("<p>Join us</p>"))
    assert "sign-in is unproven" in t.check(site.url(), "--cookie", "sid=stale-9f8e7d").exits(0).stdout
    site.sessions.add("sid=alive-9f8e7d")
    assert "ended during the run" in t.check(site.url(), "--cookie", "sid=alive-9f8e7d", "--signed-in", "#me").exits(3).stderr


def case_two_steps_behind_a_button_and_every_kind_of_storage(t):
    app = """const ask = (type, label) => new Promise(done => {
          main.innerHTML = `<h1>Sign in</h1><label>${label} <input type=${type}></label><button disabled>Continue</button>`;
          const [input, go] = main.querySelectorAll('input, button');
          input.onkeyup = () => (go.disabled = !input.value); go.onclick = () => done(input.value); });
        const answer = (request) => new Promise(done => (request.onsuccess = () => done(request.result)));
        (async () => {
          const opening = indexedDB.open('app', 3);
          opening.onupgradeneeded = () => opening.result.createObjectStore('auth', {keyPath: 'id'}).createIndex('until', 'until');
          const database = await answer(opening), store = () => database.transaction('auth', 'readwrite').objectStore('auth');
          const saved = await answer(store().index('until').get(new Date(7)));
          if (!(saved?.key[1] === 2 && localStorage.token && sessionStorage.token)) {
            await new Promise(done => { add('<button id="door">Log in</button>'); door.onclick = done; });
            const body = JSON.stringify([await ask('email', 'Email'), await ask('password', 'Password')]);
            localStorage.token = sessionStorage.token = await (await fetch('/api/session', {method: 'POST', body})).json();
            await answer(store().put({id: 1, until: new Date(7), key: new Uint8Array([1, 2])}));
          }
          main.innerHTML = await (await fetch('/api/view' + location.pathname)).json();
        })()"""
    shell = scripted(app, NEWSLETTER, h1="")
    views = {"/api/view/": data("<h1>Desk</h1>" + prose("a") + links("/stock")), "/api/view/stock": data("<h1>Stock</h1>" + prose("b") + BROKEN)}
    site = t.site(views | {"/": shell, "/stock": shell, "/api/session": data("t0ken-9f8e7d6c5b4a", delay=0.3)})
    t.check(site.url(), "--login", "/", *SIGN_IN[2:]).faults({"/stock": "image/broken"})
    same((site.writes, json.loads(site.hits("/api/session")[0].body)), (["POST /api/session"], ["tester@example.test", PASSWORD]), "sign-ins")


def case_password_is_typed_only_where_allowed(t):
    site = t.site({"/": page(), "/back": Reply(status=302, headers={"Location": "/", "Set-Cookie": "sid=1"})})
    provider = t.site({"/login": lambda r: redirect(site.url("/back"), 303) if r.method == "POST" else page(FORM)}, host=OTHER_HOST)
    site.routes["/login"] = redirect(provider.url("/login"), 302)
    site.guard = lambda r: redirect("/login", 302) if r.path == "/" and "cookie" not in r.headers else None
    assert f"--login-origin {provider.origin}" in t.check(site.url(), *SIGN_IN).exits(3).stderr
    same(provider.writes, [], "writes")
    t.check(site.url(), *SIGN_IN, "--login-origin", provider.origin, "--block-third-party").exits(0).faults({})


def recorded_sign_in(t):
    steps = [
        {"type": "navigate", "url": "https://shop.invalid/login"},
        {"type": "change", "value": "tester@example.test", "selectors": [["[name=who]"]]},
        {"type": "change", "value": "${SHOP_PASSWORD}", "selectors": [["aria/Password"]]},
        {"type": "keyDown", "key": "Enter"},
        {"type": "keyUp", "key": "Enter", "assertedEvents": [{"type": "navigation"}]},
    ]
    return t.write("login.json", json.dumps({"title": "Sign in", "steps": steps}))


def case_recording_signs_in_to_each_site_with_its_own_password(t):
    preview, production = members(t, INSIDE), members(t, INSIDE, password="live-0nly")
    options = ("--compare", production.url(), "--login", recorded_sign_in(t), "--block-third-party")
    env = {"SHOP_PASSWORD": PASSWORD}
    t.check(preview.url(), *options, "--compare-password", "live-0nly", env=env).exits(0).faults({"/orders": "image/broken"}, "existing")
    assert "--compare-password" in t.check(preview.url(), *options, env=env).exits(3).stderr
    assert not any(b"c0rrect" in r.body for r in production.requests), "the preview's password went to production"


def case_browsers_that_run_elsewhere_share_one_sign_in(t):
    browsers = [option for name in ("one", "two") for option in ("--cdp-url", remote_browser(t, name)[1])]
    more = {f"/p{n}": page() for n in range(10)}
    pages = INSIDE | more | {"/": page(links("/orders", "/logout", *more))}
    preview, production = members(t, pages), members(t, pages, password="live-0nly")
    live = ("--compare", production.url(), "--compare-user", "tester@example.test", "--compare-password", "live-0nly")
    t.check(preview.url(), *SIGN_IN, *live, *browsers).exits(0).faults({"/orders": "image/broken"}, "existing")
    same((preview.writes, production.writes), (["POST /login"],) * 2, "writes")
    same({r.headers["user-agent"].split()[0] for r in preview.requests if r.path in more and r.is_navigation}, {"one", "two"}, "browsers used")


def case_browser_in_a_container_signs_in_by_form_and_by_recording(t):
    boxed = ("--cdp-url", remote_browser(t, "boxed", "MAP host.docker.internal 127.0.0.1, ")[1], "--host-alias", "host.docker.internal")
    for login in (SIGN_IN, ("--login", recorded_sign_in(t))):
        site = members(t, INSIDE)
        r = t.check(f"localhost:{site.port}", *login, *boxed, env={"SHOP_PASSWORD": PASSWORD}).faults({"/orders": "image/broken"})
        same((site.writes, r.report["meta"]["signed_in"]), (["POST /login"], True), "writes, and the report")
