"""Servers that fail only under our own load."""

import threading
import time

from harness import same
from sites import Reply, hub, js, links, page, png


def one_at_a_time(reply, refusal):
    """A route that answers slowly, and with `refusal` while it is doing so."""
    free = threading.Lock()

    def answer(request):
        if not free.acquire(blocking=False):
            return refusal
        time.sleep(0.7)
        free.release()
        return reply

    return answer


def case_file_that_is_dropped_only_when_busy(t):
    def site():
        pages = {f"/p{n}": page(f'<button id="b" class="b{n}">Show {"x" * n}</button><script src="/app.js"></script>') for n in range(5)}
        served = t.site(hub(pages) | {"/app.js": one_at_a_time(js("b.onclick = () => b.after('Small and large')"), Reply(drop=True))})
        served.headers["Connection"] = "close"
        return served.url()

    t.gate(site(), site(), "--without", "look,phone", "--tabs", 5).exits(0).faults({}).faults({}, "existing")


def case_pages_and_probes_that_fail_only_when_busy(t):
    gateway, silent = one_at_a_time(page(), Reply("Busy", 503)), one_at_a_time(page(), Reply(delay=60))
    site = t.site(hub({"/a": page(links(*(f"/deep{n}" for n in range(6))))} | {f"/slow{n}": silent for n in range(3)})
                  | {f"/deep{n}": gateway for n in range(6)})
    r = t.check(site.url(), "--timeout", 4).exits(0).faults({})
    same(r.findings("link/unverified"), [], "unverified links")


def case_broken_file_is_blamed_among_busy_ones(t):
    pages = {f"/p{n}": page('<img src="/busy.png" alt="x">') for n in range(4)}
    site = t.site(hub(pages | {"/broken": page('<img src="/broken.png" alt="x">')})
                  | {"/busy.png": one_at_a_time(png(), Reply("", 502)), "/broken.png": Reply("", 502)})
    t.check(site.url()).faults({"/broken": "image/broken"})
