"""Compare mode and baselines, on the edits that real releases bring."""

import json
import zlib

from gate import BROKEN, IMAGE, article, compare
from harness import local, same
from rules import canonical, json_ld, meta, pages_with
from sites import Reply, hub, links, page, prose, redirect, scripted, spa, urlset, xml

SECTION, SHORTER, TEXT = "compare/section-missing", "compare/content-shorter", "compare/text-missing"
LONG = article("One", "Two", "Three", "Four")


def release(t, table, *args):
    """Compares two sites made of `table`, path -> (production, preview, the new errors and warnings)."""
    production, preview = (hub({path: row[side] for path, row in table.items()}) for side in (0, 1))
    return compare(t, production, preview, *args).faults({path: row[2] for path, row in table.items()})


def subjects(r, rule):
    return [(local(f["page"]), f["subject"]) for f in r.findings(rule)]


def unspaced(first, letters):
    """Like `article`, in a script of `letters` characters from code point `first`, with no spaces."""

    def run(seed, length):
        return "".join(chr(first + zlib.crc32(f"{seed}/{n}".encode()) % letters) for n in range(length))

    return lambda *names, paragraphs=4: "".join(
        f"<h2>{run(name, 5)}</h2>" + "".join(f"<p>{run(f'{name}{p}', 90)}</p>" for p in range(paragraphs)) for name in names
    )


def case_languages_without_spaces(t):
    table = {}
    for name, write in {"zh": unspaced(0x4E00, 2000), "ja": unspaced(0x3041, 80), "th": unspaced(0x0E01, 46)}.items():
        full = write(*"abcde")
        edited = full.replace("<p>", "<p>" + write("z")[4:7]).replace("</p>", "。</p>")
        table |= {
            f"/{name}-section": (page(full), page(write(*"abde")), SECTION),
            f"/{name}-text": (page(full), page(write(*"abcd") + write("e", paragraphs=3)), TEXT),
            f"/{name}-edited": (page(full), page(edited), ""),
        }
    release(t, table)


def case_sections(t):
    sub = lambda name: f"<h3>{name}</h3>{prose(name, 2)}"
    twin = lambda name: f"<h2>{name}</h2>{prose(name)}<h3>Example</h3>{prose(name + ' example', 2)}"
    anchored = LONG.replace("</h2>", '<a href="#main" aria-label="Permalink">#</a></h2>')
    rich = f"<h2>Rich</h2>{prose('rich', 2)}{IMAGE}<table><tr><td>a b</td></tr></table><pre>make all</pre>"
    r = release(t, {
        "/child": (page(LONG + sub("Kept") + sub("Child")), page(LONG + sub("Kept")), SECTION),
        "/family": (page(LONG + "<h2>Parent</h2>" + sub("Son") + sub("Daughter")), page(LONG), SECTION),
        "/same-name": (page(LONG + twin("A") + twin("B")), page(LONG + twin("A") + f"<h2>B</h2>{prose('B')}"), SECTION),
        "/rich": (page(LONG + rich), page(LONG), SECTION),
        "/moved": (page(LONG), page(article("Four", "Two", "One", "Three")), ""),
        "/merged": (page(LONG), page(LONG.replace("<h2>Two</h2>", "")), ""),
        "/demoted": (page(LONG), page(anchored.replace("h2>", "h3>")), ""),
        "/joined": (page(LONG), page(LONG.replace("</p><p>", " ")), ""),
        "/rewritten": (page(LONG), page(LONG.replace(prose("Two", 4), prose("new words", 4))), ""),
        "/folded": (page(LONG), page(article("One", "Two") + f"<details><summary>More</summary>{article('Three', 'Four')}</details>"), ""),
    })
    lost = subjects(r, SECTION)
    assert {("/child", "Child"), ("/same-name", "Example"), ("/rich", "Rich")} <= set(lost), lost
    same([name for path, name in lost if path == "/family"], ["Parent"], "one loss is reported once")


def case_thresholds_and_structure(t):
    more = lambda html: (page(LONG + html), page(LONG), "compare/structure")
    r = release(t, {
        "/quarter": (page(prose("p", 20)), page(prose("p", 15)), TEXT),
        "/third": (page(prose("p", 20)), page(prose("p", 13)), SHORTER),
        "/tiny": (page("<p>Closed on Monday for the harvest fair in the old town hall.</p>"), page(), TEXT),
        "/two": (page(LONG), page(LONG.replace(prose("Two", 4), prose("Two", 2))), TEXT),
        "/counters": (page(LONG + "<p>1,204 views</p><p>Updated 3 May 2026</p>"), page(LONG + "<p>17 views</p><p>Updated 24 December 2026</p>"), ""),
        "/more-images": (page(LONG), page(LONG + IMAGE), ""),
        "/list": (page(LONG + "<ul><li>a b</li></ul>"), page(LONG + "<p>a b</p>"), "compare/structure"),
        "/code": (page(LONG + "<pre>make all</pre>"), page(LONG + "<p>make all</p>"), "compare/structure"),
        "/form": more('<form><input aria-label="Mail"></form>'),
        "/video": more("<video controls></video>"),
        "/frame": more('<iframe title="Map" src="/ok.png"></iframe>'),
        "/navigation": (page(f"<nav>{article('Contents')}<ul><li>a</li></ul>{IMAGE}</nav>{LONG}"), page(LONG), ""),
        "/footer": (page(LONG, after=f"<footer>{article('Legal')}</footer>"), page(LONG), ""),
        "/hashes": (page(f'<div class="svelte-1x8r9z2 _card_1h2k3_5 sc-bdVaJa jsx-392817">{LONG}</div>'),
                    page(f'<div class="svelte-k3j9w0q _card_9zq8w_5 sc-htpNat jsx-110293">{LONG}</div>'), ""),
    })
    assert 'Section "Two" has 2 fewer paragraphs' in [f["message"] for f in r.findings(TEXT)]
    same([f["severity"] for f in r.has("/more-images", "compare/image-count").findings("compare/image-count")], ["info"], "more images")


def case_content_area(t):
    def laid_out(template, body, aside):
        return page(after=template % ("<h1>Guide</h1>" + body) + f"<div>{aside}</div>", h1="", intro="").replace('<main id="main"></main>', "")

    def pair(template):
        return laid_out(template, LONG, article("Aside", paragraphs=2)), laid_out(template, LONG, "")

    release(t, {
        "/role": (*pair('<div role="main">%s</div>'), ""),
        "/articles": (*pair("<article>Teaser</article><article>%s</article>"), ""),
        "/class": (*pair('<main>Skip</main><div class="content">%s</div>'), ""),
        "/body": (*pair("<div>%s</div>"), SECTION),
    })


def case_content_option(t):
    doc = lambda body, rest: page(f'<div id="doc">{body}</div>{rest}')
    release(t, {
        "/outside": (doc(LONG, article("Related")), doc(LONG, ""), ""),
        "/inside": (doc(LONG, ""), doc(article("One", "Two", "Three"), ""), SECTION),
    }, "--content", "#doc")


def case_bad_selector_is_never_a_pass(t):
    r = compare(t, {"/": page(LONG)}, {"/": page(LONG)}, "--content", "div[")
    assert r.code in (2, 3) and "div[" in r.stderr, (r.code, r.stderr)


def case_dropped_page_beyond_the_limit(t):
    kept = {f"/p{n}": page() for n in range(4)}
    r = compare(t, hub(kept | {"/dropped": page()}), hub(kept), "--max-pages", 3)
    r.exits(1).faults({"/dropped": "compare/page-missing"})


def case_dropped_page_when_the_limit_is_just_reached(t):
    kept = {f"/p{n}": page() for n in range(2)}
    compare(t, hub({"/dropped": page()} | kept), hub(kept), "--max-pages", 3).exits(1).faults({"/dropped": "compare/page-missing"})


def case_dropped_page_in_the_references_sitemap(t):
    production = {"/docs/": page(), "/docs/orphan": page(), "/docs/unlisted": page(), "/blog": page(),
                  "/sitemap.xml": xml(urlset("/docs/", "/docs/orphan", "/docs/unlisted", "/docs/stale", "/blog"))}
    preview = t.site({"/docs/": page(), "/docs/unlisted": page(), "/sitemap.xml": xml(urlset("/docs/"))})
    args = (preview.url("/docs/"), "--compare", t.site(production).url())
    t.check(*args, "--sitemap").exits(1).faults({"/docs/orphan": "compare/page-missing"})
    t.check(*args).exits(0)


def case_soft_404s_on_either_side(t):
    def app(*names):
        views = {f"/{name}": f"<h1>{name}</h1>{prose(name)}" for name in names}
        return t.site({}, fallback=spa(views | {"/": "<h1>Home</h1>" + links("/lost", "/added", "/never")}, "<h1>Hoppla</h1><p>Gibt es nicht.</p>"))

    r = t.check(app("added").url(), "--compare", app("lost").url()).exits(1).has("/added", "compare/page-new")
    r.faults({"/lost": "compare/page-missing"}).faults({"/never": "status/soft-404"}, "existing").faults({}, "fixed")


def case_hash_routes(t):
    def app(views):
        views = {route: f"<h1>View</h1>{body}" for route, body in views.items()}
        return {"/": spa(views | {"/": "<h1>Home</h1>" + prose("home", 4) + links(*("#" + route for route in views))}, "<h1>Hoppla</h1>", hashed=True)}

    r = compare(t, app({"/a": LONG, "/b": LONG, "/c": LONG}), app({"/a": LONG, "/b": article("One", "Two", "Four")}))
    r.faults({"/#/b": SECTION, "/#/c": "compare/page-missing"})


def case_new_link_to_a_page_that_never_existed(t):
    r = compare(t, {"/": page(links("/old-typo"))}, {"/": page(links("/old-typo", "/new-typo"))}).exits(1)
    r.faults({"/new-typo": "status/http-error"}).faults({"/old-typo": "status/http-error"}, "existing")


def case_probed_links_have_states(t):
    production = hub({"/a": page(links("/old-typo", "/deep")), "/b": page(), "/c": page(links("/old-typo"))}) | {"/deep": page()}
    preview = hub({"/a": page(links("/old-typo", "/deep")), "/b": page(links("/old-typo")), "/c": page()})
    r = compare(t, production, preview).exits(1)
    got = sorted((local(f["page"]), local(f["subject"]), f["state"]) for f in r.findings("link/broken"))
    same(got, [("/a", "/deep", "new"), ("/a", "/old-typo", "existing"), ("/b", "/old-typo", "new"), ("/c", "/old-typo", "fixed")], "links")


def case_pages_that_break(t):
    r = release(t, {
        "/boom": (page(LONG), Reply("oops", 500), "compare/page-missing"),
        "/white": (page(LONG), page(h1="", intro=""), "status/blank-page"),
        "/was-broken": (BROKEN, Reply(status=404), "compare/page-missing"),
        "/old-tag": (page("<p>{% a %}</p>"), page("<p>{% a %}</p>"), ""),
        "/other-image": (BROKEN, page('<img src="/other.png" alt="x">'), "image/broken"),
        "/added": (Reply(status=404), page(description=""), "seo/description-missing"),
    })
    r.faults({"/other-image": "image/broken"}, "fixed").has("/added", "compare/page-new")


def case_seo_changes(t):
    item = lambda kind: f'{{"@context": "https://schema.org", "@type": "{kind}"}}'
    graph = '{"@context": "https://schema.org", "@graph": [{"@type": "Offer"}, {"@type": ["Product", "Book"]}]}'
    hidden, changed = page(head=meta("robots", "noindex")), "compare/seo-changed"
    r = release(t, {
        "/type-gone": (json_ld(f"[{item('Product')}, {item('Offer')}]"), json_ld(item("Offer")), changed),
        "/block-gone": (json_ld(graph), page(), changed),
        "/regrouped": (json_ld(f"[{item('Product')}, {item('Offer')}]"), json_ld(graph), ""),
        "/title": (page(), page(title="<title>Other</title>"), ""),
        "/description": (page(), page(description=meta("description", "Other")), ""),
        "/relative": (page(), canonical("/relative"), ""),
        "/always-hidden": (hidden, hidden, ""),
        "/shown": (hidden, page(), ""),
    })
    same(pages_with(r, changed), ["/block-gone", "/description", "/title", "/type-gone"], "changed pages")


def case_noindex_on_every_page(t):
    def site(**parts):
        return {"/": page(links("/a", "/b", "/gone"), **parts), "/a": page(**parts), "/b": page(**parts)}

    r = compare(t, site(), site(head=meta("robots", "noindex")), "--fail-on", "warning").exits(0)
    same({f["severity"] for f in r.findings("compare/seo-changed")}, {"info"}, "severities")


def case_intended_removals(t):
    production = hub({"/retired": page(), "/a": page(LONG), "/b": page(LONG)})
    preview = hub({"/a": page(article("One", "Two", "Three")), "/b": page(article("One", "Three", "Four"))})
    r = compare(t, production, preview, "--ignore", "compare/page-missing:/retired", "--ignore", f"{SECTION}:Four").faults({"/b": SECTION})
    r.faults({"/retired": "compare/page-missing", "/a": SECTION}, "ignored")


def case_real_loss_beside_rotating_content(t):
    loads = iter(range(1000))
    rotating = lambda body: lambda r: page(body + article(f"Pick {chr(65 + next(loads))}"))
    r = release(t, {"/a": (rotating(LONG), rotating(article("One", "Two", "Three")), SECTION)})
    same(subjects(r, SECTION), [("/a", "Four")], "lost sections")


def case_reference_that_rate_limits_a_page(t):
    busy = Reply(status=429, headers={"Retry-After": "3600"})
    r = compare(t, hub({"/a": busy}), hub({"/a": page()}))
    same((r.findings("compare/page-new"), r.code), ([], 3), "a page that could not be compared")


def case_reference_redirects_to_https(t):
    secure = t.site(hub({"/a": page(LONG)}), tls=True)
    production = t.site({}, fallback=redirect(secure.url("@PATH@")))
    preview = t.site(hub({"/a": page(article("One", "Two", "Three"))}))
    t.check(preview.url(), "--compare", production.url(), "--insecure").faults({"/a": SECTION})


def built(t, names, padding=""):
    """A site whose faults name files with content hashes, and its own origin."""
    pages = {f"/p{n}": page(f'<img src="{name}" alt="x">') for n, name in enumerate(names)}
    return t.site(hub(pages | {"/logs": scripted(padding + "console.error('Cannot reach ' + location.origin + '/api')")}))


def case_baseline_across_rebuilds(t):
    pairs = [
        ("/assets/logo-B4x9Qz1a.png", "/assets/logo-Dk3m_0we.png"),
        ("/assets/logo-BxKqTzLa.png", "/assets/logo-C-fWmPoe.png"),
        ("/static/media/logo.6ce24c58023cc2f8fd88.svg", "/static/media/logo.103b5fa18196d5665a7e.svg"),
        ("/_astro/hero.CwJ3kP9x_Z1mQ8aB.webp", "/_astro/hero.Bq7LmN2d_2fXk9R.webp"),
        ("/img/team-portrait.png", "/img/team-building.png"),
        ("/img/photo-1.png", "/img/photo-2.png"),
    ]
    baseline = t.check(built(t, [old for old, _ in pairs]).url()).out / "site-check-report.json"
    r = t.check(built(t, [new for _, new in pairs], "\n\n").url(), "--baseline", baseline)
    r.faults({"/p4": "image/broken", "/p5": "image/broken"})


def case_baseline_states(t):
    first = t.check(t.site(hub({"/mended": BROKEN, "/still": BROKEN, "/unchecked": BROKEN})).url())
    saved = json.dumps(first.report | {"added_later": {}}, indent=1).replace("\n", "\r\n")
    site = t.site(hub({"/mended": page(), "/still": BROKEN}))
    second = t.check(site.url(), "--baseline", t.write("saved.json", "\ufeff" + saved)).exits(0)
    second.faults({"/mended": "image/broken"}, "fixed").faults({"/still": "image/broken"}, "existing")
    site.routes["/mended"] = BROKEN  # A fixed finding in a baseline excuses nothing.
    t.check(site.url(), "--baseline", second.out / "site-check-report.json").exits(1).faults({"/mended": "image/broken"})

    site.requests.clear()
    for name, content in {"newer.json": json.dumps(first.report | {"schema": 2}), "cut.json": saved[:300], "empty.json": ""}.items():
        assert name in t.check(site.url(), "--baseline", t.write(name, content)).exits(2).stderr
    same(site.requests, [], "requests before the refusal")


def case_baseline_and_reference_together(t):
    baseline = t.check(t.site(hub({"/a": BROKEN})).url()).out / "site-check-report.json"
    production, preview = hub({"/a": page(IMAGE), "/b": BROKEN}), hub({"/a": BROKEN, "/b": BROKEN})
    compare(t, production, preview, "--baseline", baseline).exits(0).faults({"/a": "image/broken", "/b": "image/broken"}, "existing")


def case_small_sections_and_other_markup(t):
    short = "<h2>Refunds</h2><p>Send it back within thirty days for a full refund.</p>"
    divs = lambda html: html.replace("<p>", "<div>").replace("</p>", "</div>")
    items = "<h2>Steps</h2><ul>" + prose("steps", 3).replace("p>", "li>") + "</ul>"
    russian = lambda html: html.translate(str.maketrans("bdfgklmnrstvzaeiou", "бдфгклмнрствзаеиоу"))
    release(t, {
        "/short": (page(LONG + short), page(LONG), SECTION),
        "/divs": (page(divs(LONG)), page(divs(article("One", "Two", "Three"))), SECTION),
        "/items": (page(LONG + items), page(LONG), SECTION),
        "/russian": (page(russian(LONG)), page(russian(article("One", "Two", "Three"))), SECTION),
        "/css-hidden": (page(LONG), page(article("One", "Two", "Three") + f'<div style="display: none">{article("Four")}</div>'), SECTION),
        "/emptied": (page(LONG), page(article("One", "Two", "Three") + "<h2>Four</h2>"), TEXT),
        "/upper-case": (page(LONG), page(LONG, head="<style>h2, p { text-transform: uppercase }</style>"), ""),
        "/emphasis": (page(LONG), page(LONG.replace("a ", "<b>a</b> ")), ""),
        "/dated": (page(LONG + "<h2>Week 51</h2><p>Sold 1,204 of 2,000 tickets by 18 December 2026</p>"),
                   page(LONG + "<h2>Week 52</h2><p>Sold 1,377 of 2,000 tickets by 25 December 2026</p>"), ""),
    })


def case_messages_that_vary_still_match(t):
    def build(chunk, line):
        fail = f"console.error(new Error('Loading failed: ' + location.origin + '/assets/{chunk}.js:{line}:7'))"
        return hub({"/message": scripted(fail), "/query": page(f'<script src="/app.js?v={zlib.crc32(chunk.encode()):x}"></script>'),
                    "/next": page(f'<script src="/_next/static/chunks/app/page-{zlib.crc32(chunk.encode()):08x}a1b2c3d4.js"></script>'),
                    "/moved-down": page(prose("x", line) + f'<div>{IMAGE * line}<button style="padding: 9px"></button><img src="/ok.png"></div>')})

    compare(t, build("Cart-B4x9Qz1a", 1), build("Cart-Dk3mP0we", 3), "--fail-on", "warning").faults({}).exits(0)


def case_pretty_urls_on_one_side(t):
    production = hub({"/a.html": page(LONG), "/b": page(LONG)})
    preview = hub({"/a": page(LONG), "/b/": page(LONG)}) | {"/a.html": redirect("/a"), "/b": redirect("/b/")}
    compare(t, production, preview, "--fail-on", "warning").faults({}).exits(0)


def case_dropped_file(t):
    manual = {"/manual.pdf": Reply(b"%PDF-1.4", type="application/pdf")}
    compare(t, hub(manual), {"/": page(links("/manual.pdf"))}).exits(1).faults({"/manual.pdf": "compare/page-missing"})


def case_reference_respects_exclusions(t):
    production = t.site(hub({"/admin/a": page(), "/logout": page(), "/a": page()}))
    t.check(t.site(hub({"/a": page()})).url(), "--compare", production.url(), "--exclude", "/admin/*").exits(0)
    same(production.hits("/admin/a") + production.hits("/logout"), [], "forbidden requests")


def case_new_section_of_the_site(t):
    preview = t.site({"/new/": page(links("a")), "/new/a": page()})
    r = t.check(preview.url("/new/"), "--compare", t.site({"/": page()}).url()).exits(0)
    same(pages_with(r, "compare/page-new"), ["/new/", "/new/a"], "new pages")


def case_canonical_names_production_on_both_sides(t):
    production = t.site({})
    routes = {"/": page(links(production.url("/a")), canonical=f'<link rel="canonical" href="{production.origin}/">',
                        og_image=meta("og:image", production.url("/card.png"), "property")), "/a": page()}
    production.routes |= routes
    t.check(t.site(routes | {"/card.png": production.routes["/og.png"]}).url(), "--compare", production.url()).exits(0).faults({})


def case_wrapper_that_becomes_main(t):
    plain = page(LONG, after=f"<div>{article('Aside')}</div>")
    release(t, {"/a": (plain.replace("<main", "<div").replace("</main>", "</div>"), plain, "")})


def case_dropped_page_that_redirects_home(t):
    r = compare(t, hub({"/a": page(LONG)}), {"/": page(links("/a")), "/a": redirect("/")}).exits(1)
    assert any(local(f["page"]) == "/a" and f["severity"] == "error" for f in r.report["findings"])
