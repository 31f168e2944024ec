"""Protected sites: ways in, being kept out, and where secrets may go."""

import base64
import json
from urllib.parse import parse_qs

from gate import protected
from harness import same
from sites import OTHER_HOST, Reply, hub, js, links, page, prose, redirect, scripted, urlset, xml

BASIC = base64.b64encode(b"qa:pass:w0rd").decode()
SECRETS = (BASIC, "pass:w0rd", "t0ken-value", "c00kie-value")
CREDENTIALS = ("--header", "X-Bypass: t0ken-value", "--cookie", "sid=c00kie-value", "--basic-auth", "qa:pass:w0rd")
FOR_REFERENCE = tuple(arg.replace("--", "--compare-") for arg in CREDENTIALS)
FORM = '<form method="post"><label>Password <input type="password" name="password"></label><button>Submit</button></form>'
LOGIN = page(FORM, h1="<h1>Sign in</h1>", title="<title>Sign in</title>")


def locked(site):
    """Makes `site` ask for all of CREDENTIALS."""

    def guard(r):
        sent = (r.headers.get("authorization"), r.headers.get("x-bypass"), "sid=c00kie-value" in r.headers.get("cookie", ""))
        return None if sent == (f"Basic {BASIC}", "t0ken-value", True) else Reply("no", 401, headers={"WWW-Authenticate": "Basic"})

    site.guard = guard
    return site


def leaks(site):
    return sorted({(r.path, secret) for r in site.requests for secret in SECRETS if secret in repr(r)})


def shown(r):
    output = r.stdout + r.stderr + "".join(path.read_text() for path in r.out.glob("*.*"))
    return [secret for secret in SECRETS if secret in output]


def leaning_on(t, other):
    """A locked site that leads browser and probes to `other`, directly and by redirects."""
    other.routes |= {"/w.js": js(""), "/landing": page(), "/frame": page(), "/card.png": other.routes["/ok.png"], "/hop.png": other.routes["/ok.png"]}
    other.routes["/ask.png"] = Reply(status=401, headers={"WWW-Authenticate": "Basic"})
    body = (f'<script src="{other.url("/w.js")}"></script><iframe title="x" src="{other.url("/frame")}"></iframe>'
            f'<img src="/hop.png" alt="x"><img src="{other.url("/ask.png")}" alt="x">')
    return locked(t.site(hub({
        "/a": page(body, og_image='<meta property="og:image" content="@ORIGIN@/card.png">'), "/out": redirect(other.url("/landing"), 307),
    }) | {path: redirect(other.url(path), 302) for path in ("/hop.png", "/card.png")}))


def case_secrets_skip_another_host(t):
    other = t.site({}, host=OTHER_HOST)
    t.check(leaning_on(t, other).url(), *CREDENTIALS).exits(0)
    assert other.hits("/hop.png") and other.hits("/w.js")
    same(leaks(other), [], "leaks")


def case_secrets_skip_another_port(t):
    other = t.site({})
    t.check(leaning_on(t, other).url(), *CREDENTIALS)
    assert other.hits("/hop.png") and other.hits("/w.js")
    same(leaks(other), [], "leaks")


def case_secrets_reach_probes_sitemaps_and_fetches(t):
    site = locked(t.site({
        "/": page(links("/a")), "/a": scripted("fetch('/api/ready')", links("/deep", "/hop", "/dead") + '<img alt="x" srcset="/ok.png 1x, /og.png 3x">'),
        "/deep": page(), "/hop": redirect("/deep"), "/orphan": page(), "/sitemap.xml": xml(urlset("/orphan")),
    }))
    r = t.check(site.url(), "--sitemap", *CREDENTIALS).faults({"/a": "link/broken"})
    same((r.paths, r.findings("link/unverified"), r.findings("resource/rejected")), (["/", "/a", "/orphan"], [], []), "pages and refusals")
    same(t.sitemap(site.url(), *CREDENTIALS).exits(0).listed, ["/orphan"], "inventory")


def case_sitemap_on_another_host_gets_no_secret(t):
    other = t.site({"/map.xml": xml(urlset("/a"))}, host=OTHER_HOST)
    site = locked(t.site({"/sitemap.xml": redirect(other.url("/map.xml"))}))
    t.sitemap(site.url(), *CREDENTIALS).exits(0)
    same(leaks(other), [], "leaks")


def case_credentials_for_the_reference(t):
    routes = hub({"/a": page(links("/dead"))})
    production, preview = locked(t.site(routes)), t.site(routes)
    r = t.check(preview.url(), "--compare", production.url(), "--verbose", *FOR_REFERENCE).exits(0).faults({"/a": "link/broken"}, "existing")
    same((leaks(preview), shown(r)), ([], []), "leaks")
    assert "--compare-basic-auth" in t.check(preview.url(), "--compare", production.url()).exits(3).stderr


def case_password_cookie_stays_off_the_reference(t):
    preview, production = protected(t), t.site(hub({"/a": page(), "/b": page()}))
    preview.routes["/a"] = page(links("/dead"))
    t.check(preview.url(), "--compare", production.url(), "--site-password", "open & sesame", "--tabs", 1).faults({"/a": "link/broken"})
    same([r.path for r in production.requests if "gate=ok" in repr(r) or r.method == "POST"], [], "leaks")


def case_production_behind_a_password(t):
    preview, production = t.site(hub({"/a": page(), "/b": page()})), protected(t)
    t.gate(preview.url(), production.url(), env={"SITECHECK_COMPARE_SITE_PASSWORD": "open & sesame"}).errors({})
    same([r.path for r in preview.requests if "gate=ok" in repr(r) or r.method == "POST"], [], "leaks")
    for given in ([], ["--compare-site-password", "wrong"]):
        assert "--compare-site-password" in t.gate(preview.url(), production.url(), *given).exits(3).stderr


def case_password_form_with_status_200(t):
    site = t.site(hub({"/a": page(), "/b": page()}))

    def guard(r):
        if parse_qs(r.body.decode()).get("password") == ["süß+1"]:
            return Reply(status=303, headers={"Location": "/", "Set-Cookie": "1f3a=ok; Path=/; HttpOnly; SameSite=Strict"})
        return None if "1f3a=ok" in r.headers.get("cookie", "") else Reply(f"<title>Password Protection</title><h1>Protected site</h1>{FORM}")

    site.guard, site.headers = guard, {"Server": "Netlify"}
    same(len(t.check(site.url(), "--site-password", "süß+1").exits(0).faults({}).paths), 3, "pages")
    assert "--site-password" in t.check(site.url()).exits(3).stderr
    assert "password" in t.check(site.url(), "--site-password", "wrong").exits(3).stderr


def case_lock_outs_name_the_way_in(t):
    sso = t.site({}, fallback=page("<button>Continue with GitHub</button>"), host=OTHER_HOST)
    walls = [
        ("--basic-auth", Reply(status=401, headers={"WWW-Authenticate": 'Basic realm="x"'})),
        ("--header", Reply(status=307, headers={"Location": sso.url("/sso-api?url=x"), "Server": "Vercel", "x-vercel-id": "1"})),
        ("--header", redirect(sso.url("/cdn-cgi/access/login/shop"), 302)),
        ("--cookie", Reply('<a href="https://app.netlify.com/edge-access?domain=x">Log in</a>', 401, headers={"x-nf-request-id": "1"})),
        ("--", Reply("<title>Just a moment...</title>", 403, headers={"cf-mitigated": "challenge"})),
        ("--cookie", redirect("/login?next=/", 302)),
        ("--cookie", scripted("location.replace('/login')", h1="", intro="")),
    ]
    results = [(option, t.check(t.site({"/login": LOGIN}, fallback=wall).url())) for option, wall in walls]
    same([(n, r.code, r.stderr[-250:]) for n, (option, r) in enumerate(results) if r.code != 3 or option not in r.stderr], [], "walls")


def case_pages_behind_a_wall_are_unverified(t):
    walled = {f"/p{n}": redirect(f"/login?next=/p{n}", 302) for n in range(3)} | {
        "/challenge": Reply("<title>Just a moment...</title>", 403, headers={"cf-mitigated": "challenge"}),
    }
    site = t.site(hub(walled | {"/forbidden": Reply("no", 403)}) | {"/login": LOGIN})
    t.check(site.url()).exits(1).faults({path: "status/unverified" for path in walled} | {"/forbidden": "status/http-error"})


def case_pages_behind_single_sign_on_are_unverified(t):
    sso = t.site({"/login": LOGIN}, host=OTHER_HOST)
    walled = {f"/p{n}": redirect(sso.url(f"/login?state={n}"), 302) for n in range(3)}
    t.check(t.site(hub(walled)).url()).exits(3).faults({path: "status/unverified" for path in walled})


def case_login_forms_that_are_no_wall(t):
    with_box = lambda name: page(prose(name, 5), after=f"<aside>{FORM}</aside>")
    site = t.site({"/": page(links("/login", "/account", "/a", "/b") + FORM), "/login": LOGIN, "/account": redirect("/login", 302),
                   "/a": with_box("a"), "/b": with_box("b")})
    t.check(site.url()).exits(0).faults({"/account": "status/redirect"})
    t.check(site.url("/login")).exits(0)


def case_secrets_echoed_by_a_page(t):
    def echo(r):
        said = " ".join(r.headers.get(name, "") for name in ("authorization", "x-bypass", "cookie"))
        body = '<img src="/no.png?t=t0ken-value" alt="x">' + links("/b?t=c00kie-value")
        return scripted(f"console.error({json.dumps(said)})", body, title=f"<title>{said}</title>", h1=f"<h1>{said}</h1>")

    site = locked(t.site({"/": echo, "/b": page()}))
    r = t.check(site.url(), *CREDENTIALS, "--format", "md,json,html,junit").exits(1).has("/", "console/error")
    same(shown(r), [], "secrets in the output")


def case_bearer_token_echoed_without_its_scheme(t):
    site = t.site({"/": lambda r: scripted(f"console.error('bad token {r.headers['authorization'].split()[1]}')")})
    same(shown(t.check(site.url(), "--header", "Authorization: Bearer t0ken-value").has("/", "console/error")), [], "secrets in the output")


def case_password_in_the_start_url(t):
    site = t.site(hub({"/a": page()}))
    r = t.check(site.url().replace("//", "//qa:t0ken-value@"), "--verbose")
    same(shown(r), [], "secrets in the output")


def case_secrets_are_not_on_the_browsers_command_line(t):
    lines = []
    site = locked(t.site({"/": lambda r: lines.extend(t.browsers().values()) or page()}))
    t.check(site.url(), *CREDENTIALS).exits(0)
    assert lines, "no browser was seen"
    same([secret for secret in SECRETS if secret in "".join(lines)], [], "secrets")


def case_secrets_are_not_in_the_browsers_environment(t):
    browser = t.write("browser", f'#!/bin/sh\nenv > {t.dir}/environment\nexit 1\n')
    browser.chmod(0o755)
    site = t.site({"/": page()})
    secrets = {f"SITECHECK_{name}": "qa:s3cret-value" for name in ("BASIC_AUTH", "SITE_PASSWORD", "COMPARE_BASIC_AUTH")}
    t.check(site.url(), "--compare", t.site({"/": page()}).url(), "--browser", browser, env=secrets).exits(3)
    assert "s3cret-value" not in (t.dir / "environment").read_text()


def case_apps_own_authorization_header_survives(t):
    site = t.site({"/": scripted("fetch('/api/me', {headers: {Authorization: 'Bearer app'}})"), "/api/me": js("")})
    t.check(site.url(), "--basic-auth", "qa:pass:w0rd").exits(0)
    same(site.hits("/api/me")[0].headers["authorization"], "Bearer app", "the app's header")


def case_verbose_log_hides_secrets(t):
    site = locked(t.site({"/": page(links("/b?t=c00kie-value")), "/b": page()}))
    same(shown(t.check(site.url(), *CREDENTIALS, "--verbose")), [], "secrets in the output")


def case_page_whose_url_holds_a_secret_keeps_its_findings(t):
    site = locked(t.site({"/": page(links("/b?t=c00kie-value")), "/b": page(links("#nowhere"), description="")}))
    r = t.check(site.url(), *CREDENTIALS).faults({"/b?t=************": "link/anchor-missing seo/description-missing"})
    same(shown(r), [], "secrets in the output")
