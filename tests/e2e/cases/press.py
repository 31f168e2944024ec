"""The pass press: what it finds, what it leaves in peace, and how it samples."""

from harness import same
from sites import data, links, page, prose, scripted

PRESS = ("--with", "press")


def button(name, handler, more=""):
    return f'<p><button onclick="{handler}" {more}>{name}</button></p>'


def blamed(result, rule, state="new"):
    return {f["subject"]: f for f in result.findings(rule) if f["state"] == state}


def case_presses_that_fail(t):
    dialog = "add('<div role=dialog aria-label=Sizes><img src=/chart.png alt=Chart><a href=/fit>Fit</a><button onclick=units.flip()>Inches</button></div>')"
    site = t.site({
        "/": scripted("more.addEventListener('click', () => rows.push(1)); onerror = () => { fetch('/log', {method: 'POST'}); }", "".join((
            '<div id="more">More rows</div>', button("Show map", "import('/map.js')"), button("Open order", "fetch('/orders/' + this.order)"),
            button("Filters", "document.body.replaceChildren()"), button("Size guide", dialog), button("Help", "location.assign('/help')"),
            button("Star", "fetch('/star', {method: 'POST'}).catch(e => { main.innerHTML = '<h1>Something went wrong</h1>'; throw e })"),
            button("Copy", "navigator.clipboard.readText()"), button("Print", "print()"), button("Back", "history.back()"),
        ))),
        "/help": page(), "/fit": page(),
    })
    r = t.check(site.url(), *PRESS).exits(1).faults({"/": "press/failed image/broken"})
    failed = blamed(r, "press/failed")
    same(sorted(failed), ["Filters", "Inches", "More rows", "Open order", "Show map"], "controls")
    same(failed["Inches"]["steps"], ['Press "Size guide"', 'Press "Inches"'], "steps")
    same(r.findings("image/broken")[0]["steps"], ['Press "Size guide"'], "steps")
    same((sorted(r.paths), site.writes), (["/", "/fit", "/help"], []), "pages and writes")
    same({p["name"]: p["outcome"] for p in r.page("/")["pressed"]}["Star"], "held", "outcome")
    assert "Pressed 11 controls on 1 page" in r.stdout and "tried only as far as a write" in r.stdout, r.stdout


def case_press_that_hangs(t):
    site = t.site({"/": page(button("Recalculate", "for (;;);") + button("Sort", "fetch('/api/ready')"))})
    same(sorted(blamed(t.check(site.url(), *PRESS, "--timeout", 3), "press/failed")), ["Recalculate"], "controls")
    assert site.hits("/api/ready"), "the next control was not pressed"


def case_dead_controls(t):
    def site(alive):
        def does(handler):
            return handler if alive else "this.classList.toggle('on')"

        banner = '<div style="position: fixed; inset: 0; background: #fff8">We use cookies. <button onclick="this.parentNode.remove()">Accept</button></div>'
        ticks = "let n = 0; setInterval(() => ticker.textContent = 'Offer ' + 'abcdefg'[n++ % 7], 40);"
        menu = f"function list() {{ add('<div id=box><button onclick=\"box.remove(); {'rename()' if alive else ''}\">Rename</button></div>') }}"
        return t.site({"/": scripted(ticks + menu + "const rename = () => add('<p>Type the new name</p>'); const tab = text => panel.textContent = text;", "".join((
            '<p id="ticker">Offer</p>', button("Add to basket" if alive else "Add to bag", does("add('<p>In your basket</p>')")),
            button("Notify me", does("fetch('/api', {method: 'POST'})")), button("Actions", "list()"), button("Compare", "", "" if alive else "disabled"),
            button("Idle", ""), button("Slow", f"setTimeout(() => add('<p>Here at last</p>'), {0 if alive else 1300})"),
            button("Delivery", "tab('Sent within two days')"), f'<p id="panel">{"Picked in spring" if alive else "Sent within two days"}</p>', banner,
        )))})

    r = t.check(site(False).url(), "--compare", site(True).url(), *PRESS).exits(1)
    same(sorted(blamed(r, "compare/control-dead")), ["Add to bag", "Compare", "Notify me", "Rename"], "dead controls")


def case_navigation_inside_the_app(t):
    router = """const views = {'/': () => '%s', '/fine': () => 'Fine', '/report': () => preloaded.total + ' sold', '/broken': () => lost.total};
        if (location.pathname == '/report') window.preloaded = {total: 12};
        const draw = () => { main.innerHTML = '<h1>Shop ' + location.pathname + '</h1>%s'; add('<p>' + views[location.pathname]() + '</p>'); };
        onclick = e => { if (e.target.href) { e.preventDefault(); history.pushState({}, '', e.target.href); draw(); } }; onpopstate = draw; draw();"""
    shell = scripted(router % (links("/fine", "/broken", "/report"), prose("shop")), h1="", intro="")
    r = t.check(t.site(dict.fromkeys(("/", "/fine", "/report", "/broken"), shell)).url(), *PRESS)
    r.faults({"/": "press/failed", "/broken": "console/exception"})
    same([f["steps"] for f in r.findings("press/failed")], [['Follow the link "Read part 3"']], "steps")


def case_shared_controls_are_sampled_alike(t):
    theme = "<nav>" + button("Theme", "document.cookie = localStorage.theme = 'dark=1'; paint()") + "</nav>"
    pages = {f"/p{n}": scripted("if (localStorage.theme || document.cookie) add('<img src=/leak.png alt=x>')", theme) for n in range(5)}
    rows = "".join(f"<li>Row {n} <button onclick=\"fetch('/star?{n}')\">Star</button></li>" for n in range(30))
    site = t.site(pages | {"/": page(links(*pages) + f"<ul>{rows}</ul>"), "/star": data({})})
    first = t.check(site.url(), *PRESS).faults(dict.fromkeys(("/p0", "/p1"), "press/failed"))
    same((len(site.hits("/star")), first.page("/")["not_pressed"]), (3, {"repeated": 27}), "places")
    urls = t.write("urls.txt", "/p4\n/p3\n")
    shards = [t.check(site.url(), *PRESS, "--urls", urls, "--shard", f"{n}/2", "--tabs", 1).out / "site-check-report.json" for n in (1, 2)]
    out = t.new_out()
    merged = t.run("merge", *shards, "--baseline", first.out / "site-check-report.json", "--out", out, out=out).exits(0)
    merged.faults({"/p3": "press/failed", "/p4": "press/failed"}, "existing")
    same([p["name"] for p in merged.page("/p4")["pressed"]], ["Theme"], "pressed")


def case_page_that_opens_a_window_goes_on(t):
    t.check(t.site({"/": scripted("window.open('/ok.png')")}).url(), "--timeout", 10).exits(0).faults({})
