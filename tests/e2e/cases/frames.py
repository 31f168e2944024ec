"""Frames of the site's own origin are part of the page. tests/pairs/frame_pairs.py has those that a release breaks."""

from frame_pairs import document, frame, inline
from harness import same
from sites import Reply, hub, js, page, png

BAD_IMAGE = '<img src="nope.png" alt="x">'
DRAW = f"document.body.insertAdjacentHTML('beforeend', '{BAD_IMAGE}')"


def site_of(t, documents, pages=None, files=None):
    """Each of `documents` is in the frame of a page of its own."""
    framing = {f"/{name}": page(frame(f'src="/in/{name}"')) for name in documents}
    inner = {f"/in/{name}": body if isinstance(body, Reply) else document(body) for name, body in documents.items()}
    return t.site(hub(framing | (pages or {})) | inner | (files or {}))


def case_check(t):
    documents = {
        "own-head": '<title>undefined</title><h1>One</h1><h1>Two</h1><script type="application/ld+json">{</script><input type="password" aria-label="PIN">',
        "own-links": '<a href="#end">End</a><a href="?month=2">Next</a><p id="end"><img srcset="ok.png 1x, ok.png?2 2x" alt="">',
        "link": '<a href="/gone" target="_top">Terms</a>',
        "slow": Reply(document(BAD_IMAGE), delay=1),
        "timer": f"<body><script>setTimeout(() => {DRAW}, 600)</script>",
        "long-timer": f"<body>Loading…<script>setTimeout(() => {DRAW}, 1500)</script>",
        "script": '<body><script src="slow.js"></script>',
        "fetch": "<script>fetch('/in/api')</script>",
        "throws": "<script>boot()</script>",
        "form": '<form><input name="matches" aria-label="Matches"><input name="parentElement" aria-label="Parent"></form>',
    }
    written = "<script>const d = document.querySelector('iframe').contentDocument; d.write('<img src=/ad.png><a href=/ad></a>'); d.close()</script>"
    shadow = f"""<div><template shadowrootmode="open">{frame('src="/in/timer"')}</template></div>"""
    touched = "<script>const f = document.createElement('iframe'); f.src = '/in/timer'; main.append(f); f.contentWindow.name = 'f'</script>"
    pages = {
        "/srcdoc": page(inline('<a href="#end">End</a><p id="end">' + BAD_IMAGE)),
        "/shadow": page(shadow),
        "/touched": page(touched),
        "/lazy": page('<div style="height:9000px"></div>' + frame('src="/in/timer"', 'loading="lazy"')),
        "/hidden": page(frame('src="/in/throws"', "hidden") + frame('src="/in/slow"', "hidden")),
        "/sandboxed": page(frame('src="/in/throws"', 'sandbox="allow-scripts"')),
        "/scriptless": page(frame('src="/in/own-links"', 'sandbox="allow-same-origin"')),
        "/written": page(frame("") + written),
    }
    r = t.check(site_of(t, documents, pages, {"/in/api": Reply(status=500), "/in/ok.png": png(), "/in/slow.js": js(DRAW, delay=1)}).url())
    broken = "slow timer long-timer script srcdoc shadow touched lazy".split()
    r.faults({f"/{name}": "image/broken" for name in broken} | {"/link": "link/broken", "/fetch": "resource/failed", "/throws": "console/exception"})
    same([path for path in r.paths if path.startswith("/in/")], [], "frames that were crawled")


def case_wcag(t):
    documents = {"faint": '<div style="height:900px"></div><p style="color:#bbb">Breakfast is included</p>', "fine": "<p>Breakfast is included</p>"}
    pages = {"/dark": page('<div style="background:#111">' + inline('<p style="color:#fff">Breakfast is included</p>') + "</div>")}
    r = t.check(site_of(t, documents, pages).url(), "--with", "a11y")
    r.faults({"/faint": "wcag/color-contrast"})
    same(r.findings("wcag/color-contrast")[0]["selector"], "main#main > iframe >>> body > p", "selector")


def case_actions_send_nothing(t):
    documents = {
        "post": '<form method="post" action="/sent"><button>Go on</button></form>',
        "get": '<form action="/sent"><input type="hidden" name="day" value="1"><button>Choose</button></form>',
        "script": """<button onclick="location = '/sent'">Next</button><button onclick="fetch('/sent', {method: 'PUT'})">More</button>""",
    }
    site = site_of(t, documents)
    r = t.check(site.url(), "--with", "press").faults({})
    same([request.target for request in site.requests if request.path == "/sent"], [], "requests")
    same(sum(len(each.get("pressed", [])) for each in r.report["pages"]), 4, "presses")
