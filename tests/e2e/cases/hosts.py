"""Each host has its own queue, throttle and cookies."""

from threading import Event

from harness import same
from sites import OTHER_HOST, Reply, hub, page, png, redirect


def card(url):
    return page(og_image=f'<meta property="og:image" content="{url}">')


def case_slow_host_holds_up_no_other_probe(t):
    own_asked, in_time = Event(), []
    slow = t.site({}, fallback=lambda r: in_time.append(own_asked.wait(10)) or png(), host=OTHER_HOST)
    cards = {f"/p{n}": card(slow.url(f"/{n}.png")) for n in range(7)}
    site = t.site(hub(cards | {"/z": card("@ORIGIN@/own.png")}) | {"/own.png": lambda r: own_asked.set() or png()})
    t.check(site.url()).exits(0).faults({})
    same(in_time, [True] * 7, "the site was probed while the other host kept silent")


def case_throttled_reference_holds_up_no_page(t):
    pages = hub({f"/p{n}": page() for n in range(6)})
    site, reference = t.site(pages), t.site(pages)
    refusals = iter([Reply("slow down", 429, headers={"Retry-After": "8"})])
    reference.guard = lambda r: next(refusals, None) if r.path == "/p0" else None
    t.check(site.url(), "--compare", reference.url(), "--tabs", 2).exits(0).faults({})
    refused, retried = reference.hits("/p0")
    assert retried.time - refused.time >= 7.9, "Retry-After is honoured"
    assert site.hits("/p5")[0].time < retried.time, "the site's pages waited for the reference"


def case_probes_keep_cookies_to_their_origin(t):
    other_port = t.site({"/card.png": png()})
    site = t.site({
        "/": card("@ORIGIN@/first"),
        "/first": Reply(status=302, headers={"Location": "/second", "Set-Cookie": "hop=1"}),
        "/second": redirect(other_port.url("/card.png")),
    })
    given = [f"part{n}={'x' * 3500}" for n in range(3)]
    t.check(site.url(), "--cookie", "; ".join(given)).exits(0)
    same(site.hits("/second")[0].headers["cookie"].split("; "), ["hop=1", *given], "cookies of the second hop")
    same([r.headers.get("cookie") for r in other_port.requests], [None], "cookies on another port")
