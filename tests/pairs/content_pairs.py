"""What a comparison says of a page's text, structure and tags."""

import zlib

from suite import Pair, Result, Suite, local, new_faults, same
from sites import Reply, article, canonical, json_ld, meta, page, prose

SECTION, SHORTER, TEXT = "compare/section-missing", "compare/content-shorter", "compare/text-missing"
LONG = article("One", "Two", "Three", "Four")
BROKEN = page('<img src="/nope.png" alt="x">')
IMAGE = '<img src="/ok.png" alt="x">'


def unspaced(first, letters):
    """Like `article`, in a script of `letters` characters from code point `first`, with no spaces."""

    def run(seed, length):
        return "".join(chr(first + zlib.crc32(f"{seed}/{n}".encode()) % letters) for n in range(length))

    return lambda *names, paragraphs=4: "".join(
        f"<h2>{run(name, 5)}</h2>" + "".join(f"<p>{run(f'{name}{p}', 90)}</p>" for p in range(paragraphs)) for name in names
    )


def languages_without_spaces():
    table = {}
    for name, write in {"zh": unspaced(0x4E00, 2000), "ja": unspaced(0x3041, 80), "th": unspaced(0x0E01, 46)}.items():
        full = write(*"abcde")
        edited = full.replace("<p>", "<p>" + write("z")[4:7]).replace("</p>", "。</p>")
        table |= {
            f"/{name}-section": (page(full), page(write(*"abde")), SECTION),
            f"/{name}-text": (page(full), page(write(*"abcd") + write("e", paragraphs=3)), TEXT),
            f"/{name}-edited": (page(full), page(edited), ""),
        }
    return table


def sections():
    sub = lambda name: f"<h3>{name}</h3>{prose(name, 2)}"
    twin = lambda name: f"<h2>{name}</h2>{prose(name)}<h3>Example</h3>{prose(name + ' example', 2)}"
    anchored = LONG.replace("</h2>", '<a href="#main" aria-label="Permalink">#</a></h2>')
    rich = f"<h2>Rich</h2>{prose('rich', 2)}{IMAGE}<table><tr><td>a b</td></tr></table><pre>make all</pre>"
    return {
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
    }


def thresholds_and_structure():
    more = lambda html: (page(LONG + html), page(LONG), "compare/structure")
    return {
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
    }


def content_area():
    def laid_out(template, body, aside):
        return page(after=template % ("<h1>Guide</h1>" + body) + f"<div>{aside}</div>", h1="", intro="").replace('<main id="main"></main>', "")

    def pair(template):
        return laid_out(template, LONG, article("Aside", paragraphs=2)), laid_out(template, LONG, "")

    return {
        "/role": (*pair('<div role="main">%s</div>'), ""),
        "/articles": (*pair("<article>Teaser</article><article>%s</article>"), ""),
        "/class": (*pair('<main>Skip</main><div class="content">%s</div>'), ""),
        "/body": (*pair("<div>%s</div>"), SECTION),
    }


def small_sections_and_other_markup():
    short = "<h2>Refunds</h2><p>Send it back within thirty days for a full refund.</p>"
    divs = lambda html: html.replace("<p>", "<div>").replace("</p>", "</div>")
    items = "<h2>Steps</h2><ul>" + prose("steps", 3).replace("p>", "li>") + "</ul>"
    russian = lambda html: html.translate(str.maketrans("bdfgklmnrstvzaeiou", "бдфгклмнрствзаеиоу"))
    return {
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
    }


def pages_that_break():
    return {
        "/boom": (page(LONG), Reply("oops", 500), "compare/page-missing"),
        "/white": (page(LONG), page(h1="", intro=""), "status/blank-page"),
        "/was-broken": (BROKEN, Reply(status=404), "compare/page-missing"),
        "/old-tag": (page("<p>{% a %}</p>"), page("<p>{% a %}</p>"), "", "", "content/raw-template"),
        "/other-image": (BROKEN, page('<img src="/other.png" alt="x">'), "image/broken"),
        "/added": (Reply(status=404), page(description=""), "seo/description-missing"),
    }


def seo_changes():
    item = lambda kind: f'{{"@context": "https://schema.org", "@type": "{kind}"}}'
    graph = '{"@context": "https://schema.org", "@graph": [{"@type": "Offer"}, {"@type": ["Product", "Book"]}]}'
    hidden, changed = page(head=meta("robots", "noindex")), "compare/seo-changed"
    return {
        "/type-gone": (json_ld(f"[{item('Product')}, {item('Offer')}]"), json_ld(item("Offer")), changed),
        "/block-gone": (json_ld(graph), page(), changed),
        "/regrouped": (json_ld(f"[{item('Product')}, {item('Offer')}]"), json_ld(graph), ""),
        "/title": (page(), page(title="<title>Other</title>"), ""),
        "/description": (page(), page(description=meta("description", "Other")), ""),
        "/relative": (page(), canonical("/seo-changes/relative"), ""),
        "/always-hidden": (hidden, hidden, ""),
        "/shown": (hidden, page(), ""),
    }


def rotating_content():
    loads = iter(range(1000))
    rotating = lambda body: lambda r: page(body + article(f"Pick {chr(65 + next(loads))}"))
    numbered = lambda name: lambda r: page(article("About") + article(f"{name} pick {next(loads)}"))
    return {
        "/real-loss": (rotating(LONG), rotating(article("One", "Two", "Three")), SECTION),
        "/no-loss": (numbered("Live"), numbered("Next"), ""),
    }


def wrappers():
    plain = page(LONG, after=f"<div>{article('Aside')}</div>")
    names = [f"Part {n}" for n in range(30)]
    under_bar = lambda *sections: page(article(*sections)).replace("<body>", '<body><header><div class="content">Docs Blog Search</div></header>')
    return {
        "/becomes-main": (plain.replace("<main", "<div").replace("</main>", "</div>"), plain, ""),
        "/navigation-bar": (under_bar(*names), under_bar(*names[:11], *names[12:]), SECTION),
    }


def lesser_differences():
    body = article("Install", "Usage", "Limits")
    return {
        "/text": (page(body), page(body.replace(prose("Usage", 4), prose("Usage", 2))), TEXT),
        "/images": (page(body + IMAGE * 2), page(body + IMAGE), "compare/image-count"),
        "/table": (page(body + "<table><tr><td>a b</td></tr></table>"), page(body + "<p>a b</p>"), "compare/structure"),
        "/classes": (page(f'<div class="card wide">{body}</div>'), page(f'<div class="panel">{body}</div>'), "compare/class-names"),
        "/wrapper": (page(body), page(f"<div><div>{body}</div></div>"), ""),
    }


def harmless_changes():
    body = article("Install", "Usage")
    word = body.split()[5]
    before = f'<div class="Card_root__x7Gk2 css-1q2w3e4">{body}<p>Built on 2026-12-01 at 09:15</p></div>'
    after = f'<div class="Card_root__Qp91z css-9z8y7x6">{body.replace(word, "reworded", 1)}<p>Built on 2026-12-24 at 17:40</p>{article("News")}</div>'
    renamed = body.replace("<h2>Usage</h2>", "<h2>How to use it</h2>")
    return {"/rebuilt": (page(before), page(after), ""), "/renamed": (page(body), page(renamed), "")}


def text_behind_a_control():
    def sections(wrap):
        return page("".join(wrap.format(name, prose(name, 2)) for name in ("Sowing", "Watering", "Picking")))

    toggle = '<h2><button aria-expanded="false" aria-controls="{0}">{0}</button></h2>'
    pages = {
        "/named": sections(toggle + '<div id="{0}" hidden>{1}</div>'),
        "/plain": sections("<button>{0}</button><div hidden>{1}</div>"),
        "/checkbox": sections('<input type="checkbox" id="{0}"><label for="{0}">{0}</label><div hidden>{1}</div>'),
        "/unmounted": sections(toggle),
        "/no-control": sections("<h2>{0}</h2><div hidden>{1}</div>"),
        "/emptied": sections(toggle + '<div id="{0}" hidden>{1}</div>').replace(prose("Picking", 2), ""),
    }
    return {path: (sections("<h2>{0}</h2>{1}"), preview, SHORTER * (path in ("/no-control", "/emptied"))) for path, preview in pages.items()}


GROUPS = (languages_without_spaces, sections, thresholds_and_structure, content_area, small_sections_and_other_markup, pages_that_break,
          seo_changes, rotating_content, wrappers, lesser_differences, harmless_changes, text_behind_a_control)
PAIRS = {"/" + group.__name__.replace("_", "-") + path: Pair(*row) for group in GROUPS for path, row in group().items()}


def details(r: Result) -> None:
    def said(path, rule, field):
        return [f[field] for f in r.findings(rule) if local(f["page"]) == path]

    for path, name in (("/child", "Child"), ("/same-name", "Example"), ("/rich", "Rich")):
        assert name in said("/sections" + path, SECTION, "subject"), path
    same(said("/sections/family", SECTION, "subject"), ["Parent"], "one loss is reported once")
    same(said("/rotating-content/real-loss", SECTION, "subject"), ["Four"], "lost sections")
    same(said("/wrappers/navigation-bar", SECTION, "severity"), ["error"], "a lost section")
    assert 'Section "Two" has 2 fewer paragraphs' in said("/thresholds-and-structure/two", TEXT, "message")
    same(said("/thresholds-and-structure/more-images", "compare/image-count", "severity"), ["info"], "more images")
    r.faults({"/pages-that-break/other-image": "image/broken"}, "fixed").has("/pages-that-break/added", "compare/page-new")
    changed = {local(f["page"]).removeprefix("/seo-changes") for f in r.findings("compare/seo-changed")}
    same(sorted(changed), ["/block-gone", "/description", "/title", "/type-gone"], "changed pages")
    same({f["severity"] for f in new_faults(r) if "/lesser-differences/" in f["page"]}, {"warning"}, "lesser differences")
    r.has("/lesser-differences/wrapper", "compare/wrapper")


CONTENT = Suite("content", "check", [], PAIRS, details)
