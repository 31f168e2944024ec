"""Gating after each save."""

import json
import signal
import time

from harness import local, same, until
from shop import edited, framed, shop
from sign_in import SIGN_IN, members
from sites import Reply, Site, data, links, page, scripted

DEAD = edited(shop(), "querySelectorAll('.buy')", "querySelectorAll('.add')")
VERDICTS = ("Passed", "Failed", "Incomplete")


class Watch:
    def __init__(self, t, site, *options):
        self.t, self.site, self.out, self.saves = t, site, t.dir / "app/report", 0
        t.write("app/src/page.txt", "")
        self.process = t.start("watch", site.url(), *options, "--dir", "app", "--out", self.out)
        assert until(lambda: any(line.startswith("Watching") for line in self.lines()), 90), self.lines()

    def lines(self):
        return (self.process.logs / "stdout").read_text().splitlines()

    def verdicts(self):
        return [line.split(":")[0] for line in self.lines() if line.startswith(VERDICTS)]

    def save(self, routes, file="src/page.txt"):
        self.seen = len(self.verdicts())
        self.saves += 1
        self.site.routes |= routes
        self.t.write(f"app/{file}", str(self.saves))
        return self

    def ends(self, verdict):
        """The pages of the round."""
        assert until(lambda: self.verdicts()[self.seen:], 90), self.lines()
        same(self.verdicts()[self.seen:], [verdict], "verdicts")
        return [local(each["url"]) for each in json.loads((self.out / "site-check-report.json").read_text())["pages"]]

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.t.finish(self.process, self.out).exits(130)


def case_only_touched_pages_are_gated_and_a_fault_stays_until_mended(t):
    watch = Watch(t, t.site(shop()))
    browser = min(t.browsers())
    same(watch.save({"/teas": DEAD["/teas"]}).ends("Failed"), ["/teas"], "pages")
    early, again = (n for n, line in enumerate(watch.lines()) if "Add Assam to basket\" does nothing" in line)
    assert early < watch.lines().index("What blocks the release") < again
    same(watch.save({"/about": shop(about="<p>Since 1921.</p>")["/about"]}).ends("Failed"), ["/about", "/teas"], "pages")
    same(watch.save({"/teas": shop()["/teas"]}).ends("Passed")[0], "/teas", "the first page")
    same(watch.save(shop(".buy{display:none}"), "src/teas.css").ends("Failed"), ["/teas", "/about", "/"], "pages, the likeliest first")
    same(min(t.browsers()), browser, "the browser")
    watch.stop().faults({"/teas": "compare/hidden"})


def case_new_page_and_changed_data(t):
    home = scripted("fetch('/api/hours').then(r => r.json()).then(hours => add(hours.open.toUpperCase()))")
    watch = Watch(t, t.site({"/": home, "/api/hours": data({"open": "nine"})}))
    watch.save({"/api/hours": data({"opens": "nine"})}, "src/new/hours.json").ends("Failed")
    routes = {"/": home.replace("</main>", '<a href="/new">News</a></main>'), "/api/hours": data({"open": "ten"}), "/new": scripted("missing()")}
    same(watch.save(routes, "src/new/hours.json").ends("Failed"), ["/", "/new"], "pages")
    watch.stop().faults({"/new": "console/exception"})


def case_save_in_mid_round_starts_it_again(t):
    site = t.site(shop())
    watch = Watch(t, site)
    watch.save({"/teas": Reply(DEAD["/teas"], delay=1)})
    site.requests.clear()
    assert until(lambda: any(r.is_navigation for r in site.requests), 30)
    watch.save(shop()).ends("Passed")
    watch.stop()


def case_dependencies_logs_and_its_own_output_are_no_saves(t):
    site = t.site(shop())
    t.write("app/node_modules/lib/index.js", "")
    watch = Watch(t, site)
    watch.save({"/about": framed("")}).ends("Failed")
    site.requests.clear()
    for name in ("node_modules/lib/index.js", "server.log", ".git/index", "src/.page.txt.swp"):
        t.write(f"app/{name}", "changed")
    time.sleep(1)
    same(site.requests, [], "requests")
    watch.stop()


def case_server_that_writes_with_each_request_lets_rounds_end(t):
    site = t.site({"/": page()})
    watch = Watch(t, site)
    site.guard = lambda request: t.write("app/visits.json", str(request.time)) and None
    watch.save({"/": scripted("missing()")})
    assert until(lambda: "Failed" in watch.verdicts() and time.monotonic() - site.requests[-1].time > 3, 90), watch.lines()
    watch.stop()


def case_restart_and_syntax_error(t):
    site = t.site(shop())
    watch = Watch(t, site)
    watch.save({path: Reply("SyntaxError", 500) for path in ("/", "/teas", "/about")}).ends("Failed")
    site.close()
    site.guard = lambda request: Reply(drop=True)  # On the connections that are still open.
    watch.save({})
    assert until(lambda: "Waiting for" in (watch.process.logs / "stderr").read_text(), 30)
    again = Site(shop(), port=site.port)
    try:
        watch.ends("Passed")
        watch.stop()
    finally:
        again.close()


def case_named_production_is_gated_first_and_no_snapshot_is_taken(t):
    production = t.site(shop())
    watch = Watch(t, t.site(shop()), production.url())
    same(watch.verdicts(), ["Passed"], "verdicts")
    watch.save(DEAD).ends("Failed")
    watch.stop()
    assert not (t.dir / ".sitecheck").exists()


def case_signed_in(t):
    site = members(t, {"/": page(links("/orders")), "/orders": page()})
    watch = Watch(t, site, *SIGN_IN)
    same(watch.save({"/orders": scripted("missing()")}).ends("Failed"), ["/orders"], "pages")
    watch.stop()
    same(set(site.writes), {"POST /login"}, "writes")


def case_bad_start(t):
    site = t.site(shop())
    assert "--dir" in t.run("watch", site.url(), "--dir", "nowhere").exits(2).stderr
    site.close()
    t.run("watch", site.url()).exits(3)
