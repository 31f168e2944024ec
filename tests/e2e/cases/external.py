"""The external pass. Other hosts are other loopback addresses, or names behind a proxy."""

from harness import local, same
from sites import OTHER_HOST, Reply, links, page, png, redirect

EXTERNAL = ("--with", "external")


def case_only_what_is_gone_is_broken(t):
    other = t.site({
        "/fine": page(links("/never")), "/moved": redirect("/gone-too"), "/wall": Reply("no bots", 403), "/down": Reply("oops", 500),
        "/retired": Reply("", 410), "/loop": redirect("/loop"),
    }, host=OTHER_HOST)
    outward = links(*map(other.url, ("/fine", "/gone", "/moved", "/wall", "/down", "/retired", "/loop")))
    site = t.site({"/": page(outward + links("/a")), "/a": page(links(other.url("/gone#part")))})
    t.check(site.url()).faults({})
    same(other.requests, [], "requests without the pass")
    r = t.check(site.url(), *EXTERNAL, "--header", "X-Key: s3cret", "--cookie", "sid=s3cret").exits(0)
    same(r.subjects("link/external-broken"), ["/gone", "/gone", "/moved", "/retired"], "broken")
    same(r.subjects("link/unverified"), ["/down", "/loop", "/wall"], "unverified")
    same((len(other.hits("/gone")), other.hits("/never")), (1, []), "requests")
    assert not any("s3cret" in str(q.headers) for q in other.requests), "a secret left the site"


def case_two_sites_ask_once_and_only_a_new_link_is_new(t):
    other = t.site({}, host=OTHER_HOST)
    production = t.site({"/": page(links(other.url("/old"), other.url("/removed")))})
    preview = t.site({"/": page(links(other.url("/old"), other.url("/new")))})
    r = t.check(preview.url(), "--compare", production.url(), *EXTERNAL)
    same({local(f["subject"]): f["state"] for f in r.findings("link/external-broken")},
         {"/old": "existing", "/new": "new", "/removed": "fixed"}, "states")
    same(sorted(q.path for q in other.requests), ["/new", "/old", "/removed"], "requests")


def case_hosts_are_not_hammered(t):
    slow = t.site({}, fallback=Reply("ok", delay=0.3), host=OTHER_HOST)
    closed = t.site({}, fallback=Reply("later", 429, headers={"Retry-After": "3600"}), host="127.0.0.3")
    busy = t.site({"/x": lambda _: Reply("soon", 503, headers={"Retry-After": "1"}) if len(busy.requests) == 1 else "ok"}, host="127.0.0.4")
    site = t.site({"/": page(links(busy.url("/x"), *(host.url(f"/{n}") for host in (slow, closed) for n in range(6))))})
    r = t.check(site.url(), *EXTERNAL).exits(0).faults({})
    times = sorted(q.time for q in slow.requests)
    assert len(times) == 6 and all(later - first > 0.25 for first, later in zip(times, times[2:])), "more than two at a time"
    same((len(closed.requests), len(r.findings("link/unverified"))), (2, 6), "requests to a host that asked for an hour, and unverified links")
    assert len(busy.requests) == 2 and busy.requests[1].time - busy.requests[0].time > 0.95, "the pause was not kept"


def case_public_site_cannot_reach_private_addresses(t):
    inside = t.site({}, host=OTHER_HOST)
    spellings = [inside.url("/direct"), inside.url("/number").replace(OTHER_HOST, "2130706434"),
                 inside.url("/mapped").replace(OTHER_HOST, f"[::ffff:{OTHER_HOST}]")]
    proxy = t.site({
        "http://shop.example/": page(links("http://other.example/jump", "http://other.example/gone", *spellings)),
        "http://shop.example/og.png": png(), "http://other.example/jump": redirect(inside.url("/redirected")),
    })
    out = t.new_out()
    r = t.run("check", "http://shop.example/", *EXTERNAL, "--out", out, out=out, env={"http_proxy": proxy.origin})
    same(inside.requests, [], "requests to a private address")
    same((r.subjects("link/external-broken"), len(r.findings("link/unverified"))), (["/gone"], 4), "broken and unverified")
