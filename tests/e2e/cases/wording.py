"""Text that is there but is nonsense, and text that only seems to be lost."""

from harness import local, same
from sites import Reply, hub, page, scripted

RUSSIAN = "<p>Поливайте обильно два раза в неделю, рано утром, чтобы листья высохли до ночи.</p>"
JAPANESE = "<p>朝早くたっぷり水を与え、夜までに葉を乾かしてください。</p>"


def judge(t, table, *args):
    """Checks a site of `table`, path -> (route, its rules)."""
    site = t.site(hub({path: row[0] for path, row in table.items()}))
    return t.check(site.url(), "--max-pages", 40, *args).faults({path: row[1] for path, row in table.items()})


def case_placeholders_in_the_head(t):
    def titled(title, body="", **parts):
        return page(body, title=f"<title>{title}</title>", **parts)

    rule = "content/placeholder"
    judge(t, {
        "/object": (scripted("document.title = `${{}} | Tomatoes`"), rule),
        "/mustache": (titled("{{ page.title }} - Shop"), rule),
        "/vite": (titled("%VITE_APP_TITLE%"), rule),
        "/no-name": (titled("undefined | Shop"), rule),
        "/literal": (page(description='<meta name="description" content="Buy ${name} today">'), rule),
        "/card": (page(og_title='<meta property="og:title" content="%s | Shop">'), rule),
        "/about-it": (titled("Why {{ name }} stays empty", "<pre>{{ user }}</pre>"), ""),
        "/glossary/undefined": (titled("undefined - Glossary", h1="<h1>undefined</h1>"), ""),
        "/words": (titled("Undefined behaviour, null results and 100%-50% {sic}"), ""),
    })


def case_wrong_encodings(t):
    def sent(body, written, declared):
        return Reply(page(body, charset="").replace("@ORIGIN@", "").encode(written), type=f"text/html; charset={declared}")

    def twice(body, through="cp1252"):
        return page(body.encode().decode(through))

    pages = {
        "/french": (twice("<p>Un café</p>"), "warning"),
        "/quote": (twice("<p>It’s ripe</p>"), "warning"),
        "/emoji": (twice("<p>Ripe 😀</p>"), "warning"),
        "/polish": (sent("<p>Zażółć gęślą jaźń</p>", "utf-8", "iso-8859-2"), "warning"),
        "/latin": (sent("<p>Crème brûlée</p>", "latin-1", "utf-8"), "warning"),
        "/title": (page(title="<title>CafÃ©</title>"), "warning"),
        "/russian": (twice(RUSSIAN * 2, "cp1251"), "error"),
        "/japanese": (sent(JAPANESE * 2, "utf-8", "iso-8859-1"), "error"),
        "/legacy": (sent(RUSSIAN * 2, "cp1251", "utf-8"), "error"),
        "/wide": (sent("", "utf-8", "utf-16"), "error"),
        "/declared": (sent(RUSSIAN, "cp1251", "windows-1251"), None),
        "/kanji": (sent(JAPANESE, "shift_jis", "shift_jis"), None),
        "/languages": (page("<p>“IRMÃ” NÃO À CÂMARA, „Spaß“, «&nbsp;un café&nbsp;», ÉTÉ&nbsp;: Úžasný, PÅ… 2×½, Ні, Ріі</p>" + RUSSIAN), None),
        "/about-it": (page("<p>You may see <code>cafÃ©</code>, “Ã©” or the sign \ufffd instead.</p>"), None),
    }
    r = t.check(t.site(hub({path: row[0] for path, row in pages.items()})).url(), "--max-pages", 20)
    same({local(f["page"]): f["severity"] for f in r.findings("content/garbled")}, {path: row[1] for path, row in pages.items() if row[1]}, "garbled")


def case_text_that_a_program_left(t):
    def site(link, price, hint, sample, story):
        return t.site(hub({
            "/menu": page(f'<nav><a href="/">Home</a><a href="/">{link}</a></nav>'),
            "/price": page(f"<p><span>Total</span><b>{price}</b></p>"),
            "/field": page(f'<input aria-label="Find" placeholder="{hint}">'),
            "/docs": page(f"<p>It gives <code>{sample}</code>.</p>"),
            "/story": page("<h2>Полив</h2>".encode().decode(story) + (RUSSIAN * 3).encode().decode(story)),
        }))

    r = t.check(site("nav.about", "undefined", "search.box.hint", "NaN", "cp1251").url(), "--compare", site("Our story", "12", "Find seeds", "42", "utf-8").url())
    r.faults(dict.fromkeys(("/menu", "/price", "/field"), "compare/text-broken") | {"/story": "content/garbled"})
    same(sorted(f["subject"] for f in r.findings("compare/text-broken")), ["nav.about", "search.box.hint", "undefined"], "subjects")
