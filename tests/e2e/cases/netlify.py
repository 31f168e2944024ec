"""A build folder with Netlify's files: its rules, its forms, and what it cannot run."""

from harness import same
from sites import OTHER_HOST, PNG, Reply, data, links, page, prose

MOVED = '[[redirects]]\nfrom = "/prices"\nto = "/pricing"\n'
FIELDS = '<label>Email <input name="email" type="email"></label><button>Send</button>'
NAME_FIELD = '<input type="hidden" name="form-name" value="contact">'
TWIN = '<form name="contact" netlify hidden><input name="email"></form>'


def plain(name, body=""):
    return page(prose(name) + body, og_image="", og_url="", canonical="").replace("@PATH@", name)


def project(t, name, files, toml=""):
    """The publish folder of a repository with these files, and this much more in its netlify.toml."""
    t.write(f"{name}/netlify.toml", '[build]\npublish = "dist"\n\n' + toml)
    for path, content in files.items():
        t.write(f"{name}/dist/{path}", content)
    return t.dir / name / "dist"


def form(mark, field=""):
    return f'<form name="contact" method="POST" action="/thanks" {mark}>{field}{FIELDS}</form>'


def posted_by_script(name="'form-name': 'contact'"):
    send = f"fetch('/', {{method: 'POST', body: new URLSearchParams({{{name}}}) + '&email=' + this.email.value, headers}})"
    return ("<script>const headers = {'Content-Type': 'application/x-www-form-urlencoded'}</script>"
            f'<form onsubmit="event.preventDefault(); {send}">{FIELDS}</form>')


def case_move_passes_and_its_lost_redirect_blocks(t):
    files = {"index.html": plain("Home", links("/pricing")), "pricing.html": plain("Prices")}
    moved = project(t, "moved", files, MOVED)
    t.gate(moved, project(t, "old", {"index.html": plain("Home", links("/prices")), "prices.html": plain("Prices")})).exits(0)
    r = t.gate(project(t, "lost", files), moved).errors({"/": "compare/redirect-lost"})
    same(r.subjects("compare/redirect-lost"), ["/prices"], "lost addresses")


def case_lost_rule_and_its_missing_pages_are_one_root(t):
    files = {"index.html": plain("Home", links("/docs/tea", "/docs/cake")), "v2/tea.html": plain("Tea"), "v2/cake.html": plain("Cake")}
    old = project(t, "old", files | {"v2/archive.html": plain("Archive"), "_redirects": "/docs/* /v2/:splat 200"})
    r = t.gate(project(t, "new", files | {"v2/archive.html": plain("Archive")}), old).exits(1)
    same(r.subjects("compare/redirect-lost"), ["/docs/archive"], "lost addresses")
    same(len({f["root"] for f in r.has("/docs/tea", "compare/page-missing").report["findings"] if f["state"] == "new"}), 1, "roots")


def case_lost_redirect_on_a_live_preview(t):
    files = {"index.html": plain("Home"), "news/tea.html": plain("Tea"), "_redirects": "/blog/* /news/:splat\n/kept /\n"}
    preview = t.site({"/": plain("Home"), "/kept": Reply(status=301, headers={"Location": "/"})})
    r = t.gate(preview.url(), project(t, "old", files)).errors({"/": "compare/redirect-lost"})
    same(r.subjects("compare/redirect-lost"), ["/blog/tea"], "lost addresses")


def case_lost_redirect_behind_a_fallback(t):
    app = "<script>if (!['/', '/pricing'].includes(location.pathname)) main.innerHTML = '<h1>Page not found</h1>'</script>"
    files = {"index.html": plain("App", app)}
    fallback = '[[redirects]]\nfrom = "/*"\nto = "/index.html"\nstatus = 200\n'
    t.gate(project(t, "new", files, fallback), project(t, "old", files, MOVED + fallback)).exits(1).has("/prices", "compare/page-missing")


def case_same_files_under_other_rules_are_not_skipped(t):
    files = {"index.html": plain("Home", links("/hours")), "hours.html": plain("Hours", '<script src="/hours.js"></script>'),
             "hours.js": f"fetch('/hour' + 's.txt').then(r => r.ok && main.insertAdjacentHTML('beforeend', '<h2>Open</h2>{prose('open', 3)}'))",
             "hours.txt": ""}
    hidden = '[[redirects]]\nfrom = "/hours.txt"\nto = "/404"\nstatus = 404\nforce = true\n'
    t.gate(project(t, "new", files, hidden), project(t, "old", files)).exits(1).has("/hours", "compare/section-missing")


def case_headers_apply(t):
    files = {"index.html": plain("Home", '<script src="/app.js"></script>'), "app.js": f"main.innerHTML += '<h2>Hours</h2>{prose('a', 3)}'"}

    def with_policy(name, policy):
        return project(t, name, files | {"_headers": f"\ufeff/*\r\n  Content-Security-Policy: {policy}\r\n"})

    safe = with_policy("safe", "default-src https: 'unsafe-inline'; upgrade-insecure-requests")
    t.gate(with_policy("strict", "script-src 'none'"), safe).exits(1)
    t.gate(project(t, "none", files), safe).exits(0).faults({"/": "compare/header-lost"})


def case_functions_and_proxies_are_named_and_not_contacted(t):
    backend = t.site({}, host=OTHER_HOST)
    t.write("site/netlify/functions/menu.mts", "export default () => new Response('');\nexport const config = { path: '/menu' };")
    toml = f'[[edge_functions]]\npath = "/geo"\nfunction = "geo"\n[[redirects]]\nfrom = "/api/*"\nto = "{backend.origin}/key/:splat"\nstatus = 200\n'
    body = "<script>fetch('/api/a'); fetch('/.netlify/functions/hours')</script>" + links("/menu", "/geo", "/api/b")
    r = t.run("check", project(t, "site", {"index.html": plain("Home", body)}, toml), "--out", t.dir).errors({})
    for named in ("a function was not covered: /.netlify/functions/hours", "/menu", "edge function was not covered: /geo", "host was not covered: /api/*"):
        assert named in " ".join(r.said.split()), named
    same((backend.requests, "/key/" in r.file("json")), ([], False), "requests to the proxy's target, and its address in the report")


def case_page_that_needs_a_function_against_its_deploy(t):
    draw = "fetch('/api/menu').then(r => r.json()).then(menu => main.insertAdjacentHTML('beforeend', menu.html))"
    body = f'<script>{draw}</script><button onclick="{draw}">More</button><img src="/media/tea.png" alt="Tea">'
    rules = "/api/* /.netlify/functions/:splat 200\n/media/* https://media.invalid/:splat 200\n"
    folder = project(t, "site", {"index.html": plain("Home", body), "_redirects": rules})
    live = t.site({"/": plain("Home", body), "/api/menu": data({"html": f"<h2>Menu</h2>{prose('menu', 4)}"}),
                   "/media/tea.png": Reply(PNG, type="image/png")})
    t.gate(folder, live.url()).faults({}).exits(0)
    t.gate(project(t, "broken", {"index.html": plain("Home", f"{body}<script>tea()</script>"), "_redirects": rules}), live.url()).exits(1)
    t.run("gate", folder, project(t, "old", {"index.html": plain("Home")}), "--out", t.dir).errors({})


def case_names_as_deployed(t):
    body = '<img src="/a/.pnpm/icon.png" alt="Icon"><img src="/A/logo.png" alt="Logo">' + links("/old/")
    files = {"index.html": plain("Home", body), "a/.pnpm/icon.png": PNG, "a/Logo.PNG": PNG, "old/index.htm": plain("Old")}
    same(t.check(project(t, "site", files)).errors({"/": "image/broken"}).subjects("image/broken"), ["/a/.pnpm/icon.png"], "broken images")


def case_unreadable_toml(t):
    assert "netlify.toml:4" in t.check(project(t, "site", {"index.html": plain("Home")}, "[[redirects]\n")).exits(2).stderr


def case_form_between_folders(t):
    def site(name, mark, thanks="thanks.html"):
        return project(t, name, {"index.html": plain("Home", form(mark)), thanks: plain("Thanks")})

    old = site("old", 'data-netlify="true"')
    t.gate(site("bare", "netlify"), old, "--allow-preview-write", "/thanks").faults({})
    t.gate(site("unmarked", ""), old).faults({"/": "netlify/form"}).exits(1)
    same(t.gate(site("moved", "netlify", "thank-you.html"), old).exits(1).subjects("netlify/form"), ["/thanks"], "missing pages")


def case_form_against_its_deploy(t):
    live = t.site({"/": plain("Home", form("", NAME_FIELD)), "/thanks": plain("Thanks")})
    for name, body, faults in (("same", form("netlify"), {}), ("unmarked", form(""), {"/": "netlify/form"}),
                               ("field", form("", NAME_FIELD), {"/": "netlify/form"})):
        t.gate(project(t, name, {"index.html": plain("Home", body), "thanks.html": plain("Thanks")}), live.url()).faults(faults)


def case_form_that_a_script_sends(t):
    def site(name, body, twin):
        return project(t, name, {"index.html": plain("Home", links("/mail")), "mail.html": plain("Mail", body), "__forms.html": twin})

    old = site("old", posted_by_script(), TWIN)
    t.gate(site("same", posted_by_script() + " ", TWIN), old).faults({})
    t.gate(site("no-twin", posted_by_script(), ""), old).errors({"/mail": "netlify/form"})
    t.gate(site("no-name", posted_by_script(""), TWIN), old).errors({"/mail": "netlify/form"})
