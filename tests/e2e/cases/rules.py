"""Every rule, with pages that fire it and near misses that stay quiet."""

from harness import local, same
from sites import OTHER_HOST, Reply, canonical, data, hub, js, json_ld, links, meta, page, png, prose, redirect, scripted, spa, text

BARE = {"h1": "", "intro": ""}
BROKEN = '<img src="/nope.png" alt="x">'


def judge(t, table, extra=None, *args, **options):
    """Checks a site of `table`, path -> (route, the errors and warnings that it must get)."""
    site = t.site(hub({path: route for path, (route, _) in table.items()}) | (extra or {}), **options)
    return t.check(site.url(), *args).faults({path: rules for path, (_, rules) in table.items()})


def pages_with(r, rule):
    return sorted({local(f["page"]) for f in r.findings(rule)})


def shadow(tag, html):
    return scripted(f"document.body.appendChild(document.createElement('{tag}')).attachShadow({{mode: 'open'}}).innerHTML = `{html}`")


def case_overlays_and_crash_screens(t):
    cover = "position: fixed; inset: 0; width: 100vw; height: 100vh; background: white"
    dialog = (
        f'<div data-nextjs-dialog-overlay style="{cover}"><div data-nextjs-dialog role="dialog" aria-labelledby="nextjs__container_errors_label">'
        '<h1 id="nextjs__container_errors_label">Build Error</h1><p id="nextjs__container_errors_desc">Module not found: ./cart</p></div></div>'
    )
    webpack = f"""const f = document.createElement('iframe'); f.id = 'webpack-dev-server-client-overlay'; f.src = 'about:blank';
        f.onload = () => f.contentDocument.body.innerHTML = '<div>Compiled with problems: ERROR in ./src/App.js</div>';
        f.style.cssText = '{cover}'; document.body.append(f)"""
    next_crash = "Application error: a client-side exception has occurred while loading localhost (see the browser console for more information)."
    overlay = "status/error-overlay"
    r = judge(t, {
        "/next": (shadow("nextjs-portal", dialog), overlay),
        "/next-badge": (shadow("nextjs-portal", '<div data-nextjs-toast><button data-next-mark style="padding: 9px"></button></div>'), ""),
        "/webpack": (scripted(webpack, BROKEN), overlay),
        "/next-crash": (page(f"<div><h2>{next_crash}</h2></div>", **BARE), overlay),
        "/router-crash": (page("<h2>Unexpected Application Error!</h2><h3>x is undefined</h3><pre>TypeError: x is undefined</pre>", **BARE), overlay),
        "/docusaurus-crash": (page("<h1>This page crashed.</h1><button>Try again</button><p>x is undefined</p>", **BARE), overlay),
        "/article": (page(f"{prose('a', 5)}<h2>Unexpected Application Error!</h2><p>You may see: {next_crash}</p>{prose('b', 5)}"), ""),
    })
    messages = " ".join(f["message"] for f in r.findings(overlay))
    assert "Module not found" in messages, messages


def case_soft_404_by_its_wording(t):
    def headed(words):
        return page(h1=f"<h1>{words}</h1>")

    soft = "status/soft-404"
    judge(t, {
        "/number": (headed("404"), soft),
        "/words": (page(BROKEN, h1="<h1>Page Not Found</h1>", description=""), soft),
        "/both": (headed("404 - Page not found"), soft),
        "/next": (page(title="<title>404: This page could not be found.</title>"), soft),
        "/site-name": (page(title="<title>Page not found | Tomato Shop</title>"), soft),
        "/how-to": (headed("How to fix a 404 Not Found error"), ""),
        "/car": (headed("Peugeot 404"), ""),
        "/lost": (headed("Lost and found"), ""),
    })


def case_soft_404_that_quotes_the_path(t):
    loads = iter(range(1000, 9000, 37))
    missing = lambda r: page(f"<p>「@PATH@」は見つかりませんでした。受付番号 {next(loads)}</p>", h1="<h1>おっと</h1>", intro="")
    judge(t, {
        "/gone": (missing, "status/soft-404"),
        "/deep/er/gone-2024": (missing, "status/soft-404"),
        "/real": (page("<p>トマトの苗は五月に届きます。</p>", h1="<h1>おっと</h1>", intro=""), ""),
    }, fallback=missing)


def case_soft_404_of_a_hash_route(t):
    views = {"/": f"<h1>Start</h1>{prose('start')}" + links("#/da", "#/weg"), "/da": f"<h1>Da</h1>{prose('da')}"}
    site = t.site({"/": spa(views, "<h1>Hoppla</h1><p>Diese Seite gibt es leider nicht.</p>", hashed=True)})
    t.check(site.url()).faults({"/#/weg": "status/soft-404"})


def case_unknown_paths_that_redirect_to_a_real_page(t):
    site = t.site({"/": page(links("/welcome", "/a")), "/welcome": page(prose("w")), "/a": page()}, fallback=redirect("/welcome", 302))
    t.check(site.url()).exits(0).faults({})


def case_blank_pages(t):
    judge(t, {
        "/empty": (page(description="", **BARE), "status/blank-page"),
        "/noscript": (page("<noscript>Enable JavaScript</noscript><div id=root></div>", **BARE), "status/blank-page"),
        "/hidden": (page(head="<style>body { display: none }</style>"), "status/blank-page"),
        "/chunk": (page('<script src="/gone.js"></script>', **BARE), "status/blank-page resource/broken"),
        "/image": (page('<img src="/ok.png" alt="x">', **BARE), "seo/h1-count"),
        "/frame": (page('<iframe title="Map" src="/ok.png"></iframe>', **BARE), "seo/h1-count"),
        "/svg": (page('<svg width="99" height="99"><circle r="50"/></svg>', **BARE), "seo/h1-count"),
        "/video": (page("<video controls></video>", **BARE), "seo/h1-count"),
    })


def case_images(t):
    other = t.site({"/410.png": Reply(status=410), "/403.png": Reply(status=403), "/500.png": Reply(status=500)}, host=OTHER_HOST)
    foreign = lambda name: page(f'<img src="{other.url(name)}" alt="x">')
    judge(t, {
        "/their-404": (foreign("/404.png"), "image/broken"),
        "/their-410": (foreign("/410.png"), "image/broken"),
        "/their-403": (foreign("/403.png"), "resource/failed"),
        "/their-500": (foreign("/500.png"), "resource/failed"),
        "/our-500": (page('<img src="/500.png" alt="x">'), "image/broken"),
        "/data": (page('<img src="data:image/png;base64,AAAA" alt="x">'), "image/broken"),
        "/netlify": (page('<img src="/.netlify/images?url=/a.png" alt="x">'), "image/broken"),
        "/moved": (page('<img src="/moved.png" alt="x">'), ""),
        "/no-src": (page('<img alt="x">'), "image/src-empty"),
        "/srcset-only": (page('<img srcset="/ok.png 1x" alt="x">'), ""),
        "/lazy-loaders": (page('<img src="" data-lazy-src="/ok.png" alt="x"><img data-srcset="/ok.png 1x" alt="x"><img data-original="/ok.png" alt="x">'), ""),
    }, {"/500.png": Reply(status=500), "/moved.png": redirect("/ok.png")})


def case_status_that_arrives_before_its_document(t):
    other = t.site({}, host=OTHER_HOST)
    # The renderer's events queue behind the last page's messages, and the network's do not.
    leaves = "onpagehide = () => { for (let n = 0; n < 1500; n++) console.log(n) }; location.replace(location.pathname + '/end')"
    ends = {f"/{n}/end": page(f'<img src="{other.url(f"/{n}.png")}" alt="x">') for n in range(12)}
    r = t.check(t.site(hub({f"/{n}": scripted(leaves) for n in range(12)}) | ends).url())
    same((len(r.subjects("image/broken")), r.subjects("resource/failed")), (12, []), "broken images, and requests without a status")


def case_media_and_resources(t):
    other = t.site({}, host=OTHER_HOST)
    font = "<style>@font-face { font-family: F; src: url(/gone.woff2) } p { font-family: F }</style>"
    hints = '<link rel="prefetch" href="/gone-next.js"><link rel="icon" href="/favicon.ico">'
    r = judge(t, {
        "/audio": (page('<audio controls src="/gone.mp3"></audio>'), "media/broken"),
        "/poster": (page('<video poster="/gone.jpg"></video>'), "media/broken"),
        "/track": (page('<video controls><track src="/gone.vtt" kind="captions"></video>'), "media/broken"),
        "/video": (page('<video controls preload="none" poster="/ok.png" src="/a.mp4"><track src="/a.vtt"></video>'), ""),
        "/style": (page(head='<link rel="stylesheet" href="/gone.css">'), "resource/broken"),
        "/import": (page('<script type="module">import "/gone.mjs"</script>'), "resource/broken"),
        "/mime": (page('<script type="module" src="/a.vtt"></script>'), "resource/broken"),
        "/their-script": (page(f'<script src="{other.url("/w.js")}"></script>'), "resource/failed"),
        "/font": (page(head=font), "resource/failed"),
        "/frame": (page('<iframe title="Map" src="/gone-frame"></iframe>'), "resource/failed"),
        "/cors": (scripted(f"fetch('{other.url('/ok.png')}').catch(() => {{}})"), "resource/failed"),
        "/xhr": (scripted("const x = new XMLHttpRequest(); x.open('GET', '/api/me'); x.send()"), ""),
        "/never-reported": (page('<script src="/mapped.js"></script><script src="/_vercel/insights/script.js"></script>', head=hints), ""),
    }, {
        "/a.mp4": Reply(b"0", type="video/mp4"), "/a.vtt": Reply("WEBVTT\n", type="text/vtt"),
        "/api/me": data({}, status=401), "/mapped.js": js("//# sourceMappingURL=gone.js.map"),
    })
    same(r.subjects("resource/rejected"), ["/api/me"], "rejected requests")


def case_accessible_names(t):
    name, label = "a11y/name-missing", "a11y/label-missing"
    icon = '<svg width="16" height="16">%s<circle r="8"/></svg>'
    judge(t, {
        "/blank-lang": (page(lang=' lang=""'), "a11y/lang-missing"),
        "/icon-link": (page(f'<a href="/">{icon % ""}</a>'), name),
        "/explained": (page('<a href="/"><img src="/ok.png"></a>'), "a11y/alt-missing"),
        "/svg-title": (page(f'<a href="/">{icon % "<title>Home</title>"}</a>'), ""),
        "/select": (page("<select><option>One</select>"), label),
        "/textarea": (page("<textarea></textarea>"), label),
        "/fields": (page('<input aria-label="Find"><input title="Zip"><input style="display: none"><input type="reset"><div hidden><select></select></div>'), ""),
    })


def case_seo_tags(t):
    og_url = lambda url: page(og_url=meta("og:url", url, "property"))
    card = lambda url: page(og_image=meta("og:image", url, "property"))
    judge(t, {
        "/blank": (page(description=meta("description", " "), og_title=meta("og:title", "", "property")), "seo/description-missing seo/og-title-missing"),
        "/capitals": (page(description=meta("Description", "Capitals"), canonical='<link rel="Canonical" href="@PATH@">'), ""),
        "/svg-title": (page("<svg><title>Chart</title></svg>", title=""), "seo/title-missing"),
        "/hidden-h1": (page('<h1 style="display: none">Phone</h1>'), ""),
        "/only-hidden-h1": (page(h1="<h1 hidden>Phone</h1>"), "seo/h1-count"),
        "/og-query": (og_url("@ORIGIN@/og-query/?ref=x"), ""),
        "/og-html": (og_url("@ORIGIN@/OG-html.html"), ""),
        "/card-html": (card("@ORIGIN@/"), "seo/og-image-broken"),
        "/card-moved": (card("@ORIGIN@/moved.png"), ""),
        "/canonical-404": (canonical("/nowhere"), "seo/canonical-broken"),
        "/canonical-500": (canonical("/boom"), "seo/canonical-broken"),
        "/canonical-file": (canonical("file:///srv/site/index.html"), "seo/canonical-broken"),
        "/canonical-relative": (canonical("capitals"), ""),
    }, {"/moved.png": redirect("/ok.png"), "/boom": Reply(status=500)})


def case_notes(t):
    twin = page(title="<title>Twin</title>", description=meta("description", "Twin"))
    r = judge(t, {path: (route, "") for path, route in {
        "/noindex": page(head=meta("robots", "NOINDEX, follow")),
        "/none": page(head=meta("robots", "none")),
        "/index": page(head=meta("robots", "index, nofollow, max-image-preview:none")),
        "/no-card": page().replace(meta("twitter:card", "summary"), ""),
        "/twin-1": twin, "/twin-2": twin,
        "/no-context": json_ld('{"@type": "Thing"}'),
        "/no-type": json_ld('[{"@context": "https://schema.org", "name": "x"}]'),
        "/nested": json_ld('{"@context": "https://schema.org", "@type": "Book", "author": {"name": "x"}}'),
    }.items()}, None, "--fail-on", "warning").exits(0)
    same(pages_with(r, "seo/noindex"), ["/noindex", "/none"], "noindex")
    same(pages_with(r, "seo/twitter-card-missing"), ["/no-card"], "no card")
    same(pages_with(r, "jsonld/incomplete"), ["/no-context", "/no-type"], "incomplete")
    for rule in ("seo/title-duplicate", "seo/description-duplicate"):
        assert pages_with(r, rule) in (["/twin-2"], ["/twin-1", "/twin-2"]), (rule, pages_with(r, rule))


def public_check(t, routes):
    """Checks `routes` as shop.example. The site is its own proxy and answers for every name, so none is looked up."""
    site, out = t.site(routes), t.new_out()

    def as_proxy(request):
        request.target = local(request.target) if request.target.startswith("http") else request.target

    site.guard = as_proxy
    resolver = f"--host-resolver-rules=MAP * 127.0.0.1:{site.port}"
    return t.run("check", "http://shop.example/", "--out", out, "--no-link-probe", "--browser-arg", resolver,
                 out=out, env={"http_proxy": site.origin, "https_proxy": site.origin})


def case_dev_urls(t):
    leaks = {
        "/link": page(links("http://localhost:3000/cart")),
        "/address": page(links("http://127.0.0.1:5173/")),
        "/og-url": page(og_url=meta("og:url", "http://localhost:3000/og-url", "property")),
        "/preview": page(links("https://deploy-preview-7--shop.netlify.app/a")),
    }
    quiet = {"/sample": page("<p>Open <code>http://localhost:3000</code></p>" + links("https://localhost.example/", "https://tool.netlify.app/"))}
    public_check(t, hub(leaks | quiet)).faults({path: "seo/dev-url" for path in leaks})
    t.check(t.site({"/": leaks["/link"]}).url()).faults({})


def case_console_and_content(t):
    csp = {"Content-Security-Policy": "script-src 'self'"}
    r = judge(t, {
        "/csp": (Reply(scripted("1"), headers=csp), "console/error"),
        "/syntax": (page('<script src="/bad.js"></script>'), "console/exception"),
        "/caught": (scripted("try { null.x } catch {} Promise.reject(1).catch(() => {})"), ""),
        "/caught-later": (scripted("const p = Promise.reject(new Error('late')); setTimeout(() => p.catch(() => {}), 50)"), ""),
        "/role-button": (page('<a href="javascript:void(0)" role="button">Open</a><a name="spot">Spot</a>'), ""),
        "/script-link": (page(links(" JavaScript:;")), "link/placeholder"),
        "/split-tag": (page('<p>{% callout type="note" title="See <em>this</em>" %}</p>'), "content/raw-template"),
        "/lines": (page("<p>{%- if user\n and cart -%}</p>"), "content/raw-template"),
        "/samples": (page('<kbd>{% a %}</kbd><samp>[object Object]</samp><textarea aria-label="x">{% b %}</textarea><pre><b>{% c %}</b></pre>'), ""),
        "/unseen": (page("<p hidden>{% a %} [object Object]</p><!-- {% b %} --><p>Save 5% on {all} at 50%}</p>"), ""),
        "/ld-newline": (json_ld('{"@context": "https://schema.org", "@type": "Thing", "name": "a\nb' + "x" * 300 + 'TAIL"}'), "jsonld/invalid"),
        "/ld-entities": (json_ld("{&quot;@type&quot;: 1}"), "jsonld/invalid"),
    }, {"/bad.js": js("\n\nlet = = 1")})
    exception = str(r.findings("console/exception"))
    assert "bad.js" in exception and "3" in exception.partition("bad.js")[2][:16], exception
    assert "schema.org" in str(r.findings("jsonld/invalid")[0]) and "TAIL" not in r.file("json")


def case_mixed_content_of_each_kind(t):
    plain = t.site({"/a.css": Reply("", type="text/css"), "/frame": page(), "/a.txt": text("x")}, host=OTHER_HOST)
    url, mixed = "http://cdn.test", "security/mixed-content"
    judge(t, {
        "/style": (page(head=f'<link rel="stylesheet" href="{url}/a.css">'), mixed),
        "/frame": (page(f'<iframe title="Map" src="{url}/frame"></iframe>'), mixed),
        "/fetch": (scripted(f"fetch('{url}/a.txt').catch(() => {{}})"), mixed),
        "/background": (page(f'<p style="background: url({url}/ok.png)">Text</p>'), mixed),
        "/audio": (page(f'<audio controls src="{url}/a.mp3"></audio>'), mixed),
        "/namespace": (page('<svg xmlns="http://www.w3.org/2000/svg"></svg>', head=f'<link rel="profile" href="{plain.url()}">'), ""),
    }, None, "--insecure", "--block-third-party", tls=True)


def case_card_on_the_production_origin(t):
    production = t.site({"/live.png": png()}, host=OTHER_HOST)
    tags = lambda name: page(canonical=f'<link rel="canonical" href="{production.origin}@PATH@">', og_image=meta("og:image", production.url(name), "property"))
    judge(t, {"/live": (tags("/live.png"), ""), "/new": (tags("/new.png"), ""), "/nowhere": (tags("/no.png"), "seo/og-image-broken")}, {"/new.png": png()})
    same(production.hits("/new.png"), [], "requests for a card that the checked site has")


def case_widgets_that_real_sites_use(t):
    element = "customElements.define('%s', class extends HTMLElement { constructor() { super(); this.attachShadow({mode: 'open'}).innerHTML = `%s` } })"
    judge(t, {
        "/slot": (scripted(element % ("x-button", "<button><slot></slot></button>"), "<x-button>Buy</x-button>"), ""),
        "/shadow-label": (scripted(element % ("x-field", '<label for="a">Mail</label><input id="a">'), "<x-field></x-field>"), ""),
        "/shadow-code": (scripted(element % ("x-code", "<pre><slot></slot></pre>"), "<x-code>{% tabs %}</x-code>"), ""),
        "/shadow-tag": (scripted(element % ("x-note", "<p>{% note %}</p>"), "<x-note></x-note>"), "content/raw-template"),
        "/css-name": (page('<style>.shut::before { content: "Close" }</style><button class="shut"></button>'), ""),
        "/image-input": (page('<input type="image" src="/ok.png" alt="Send"><input type="button" value="Go">'), ""),
        "/hidden-from-all": (page('<a href="/" aria-hidden="true" tabindex="-1"><img src="/ok.png" alt=""></a>'), ""),
        "/closed": (page("<dialog><h1>Offer</h1><input><button></button></dialog><details><summary>More</summary><input></details>"), ""),
        "/contents": (page(h1='<div style="display: contents"><h1 style="display: contents">Hello</h1></div>'), ""),
        "/svg-link": (page('<svg width="99" height="20"><a href="/slot"><text y="15">Go</text></a></svg>'), ""),
        "/field-names": (page('<form><input name="id" aria-label="a"><input name="children" aria-label="b"><input name="parentNode" aria-label="c">'
                              f'<input name="tagName" aria-label="d">{BROKEN}</form>'), "image/broken"),
        "/blob": (scripted("fetch('/ok.png').then(r => r.blob()).then(b => { const i = new Image(); i.alt = 'x'; i.src = URL.createObjectURL(b);"
                           "i.onload = () => URL.revokeObjectURL(i.src); main.append(i) })"), ""),
        "/noscript": (page(f"<noscript>{BROKEN}</noscript><template>{BROKEN}</template>"), ""),
        "/nomodule": (page('<script nomodule src="/legacy.js"></script>'), ""),
        "/preloaded": (page(BROKEN, head='<link rel="preload" as="image" href="/nope.png">'), "image/broken"),
        "/preloaded-script": (page('<script type="module" src="/gone.js"></script>', head='<link rel="modulepreload" href="/gone.js">'), "resource/broken"),
        "/touch-icon": (page(head='<link rel="shortcut icon" href="/gone.ico">'), "resource/failed"),
    })


def case_errors_in_another_sites_frame(t):
    other = t.site({"/embed": scripted("console.error('theirs'); null.x", BROKEN)}, host=OTHER_HOST)
    judge(t, {"/embed": (page(f'<iframe title="Video" src="{other.url("/embed")}"></iframe>'), "")})


def case_media_behind_a_fallback(t):
    judge(t, {
        "/srcset": (page('<img alt="x" src="/ok.png" srcset="/ok.png 1x, /gone.png 3x">'), "image/broken"),
        "/poster": (page('<video poster="/gone.jpg"></video>'), "media/broken"),
        "/source": (page('<video controls preload="none" src="/gone.mp4"></video>'), "media/broken"),
        "/classic": (page('<script src="/gone.js"></script>'), "resource/broken"),
    }, fallback=spa({}, "<h1>Page not found</h1>"))


def case_analytics_are_never_reported(t):
    trackers = ("www.googletagmanager.com/gtag/js", "connect.facebook.net/en_US/fbevents.js", "static.hotjar.com/c/h.js",
                "widget.intercom.io/widget/a", "plausible.io/js/script.js", "vercel.live/_next-live/feedback/feedback.js",
                "pagead2.googlesyndication.com/pagead/js/adsbygoogle.js", "static.cloudflareinsights.com/beacon.min.js")
    pages = {f"/p{n}": page(f'<script async src="https://{tracker}"></script>') for n, tracker in enumerate(trackers)}
    public_check(t, hub(pages | {"/cdn": page('<script src="http://cdn.example/lib.js"></script>')})).faults({"/cdn": "resource/failed"})


def case_script_with_a_wrong_integrity_hash(t):
    judge(t, {"/a": (page(f'<script src="/a.js" integrity="sha256-{"A" * 43}="></script>'), "resource/broken")}, {"/a.js": js("1")})


def case_stylesheet_with_a_wrong_type(t):
    tell = "onload = () => document.title = getComputedStyle(document.querySelector('p')).color"
    site = t.site({"/": scripted(tell, head='<link rel="stylesheet" href="/a.css">'), "/a.css": text("p { color: red }")})
    r = t.check(site.url())
    same(r.page("/")["title"], "rgb(0, 0, 0)", "the browser refused the stylesheet")
    r.faults({"/": "resource/broken"})


def case_webpack_overlay_has_its_message(t):
    source = """const f = document.createElement('iframe'); f.id = 'webpack-dev-server-client-overlay'; f.src = 'about:blank';
        f.onload = () => {
          f.contentDocument.body.innerHTML = '<div id="webpack-dev-server-client-overlay-div">Compiled with problems: ERROR in ./src/App.js</div>';
          document.title = f.contentDocument.body.innerText };
        f.style.cssText = 'position: fixed; inset: 0; width: 100vw; height: 100vh'; document.body.append(f)"""
    r = t.check(t.site({"/": scripted(source)}).url())
    assert "App.js" in r.page("/")["title"], "the overlay was drawn"
    message = r.findings("status/error-overlay")[0]["message"]
    assert "./src/App.js" in message, repr(message)
