"""gate leaves out the work whose inputs are the same on both sites, and finds what it would have found without."""

import itertools

from harness import local, same
from shop import CSS, css, framed, shop
from sites import OTHER_HOST, Reply, data, js, links, page, prose, scripted, urlset, xml

NOT_THERE = '<img src="/nope.png" alt="Leaves">'


def guides(count):
    posts = {f"/guide/{n}": framed(prose(f"Guide {n}", 2)) for n in range(count)}
    return shop(about=links(*list(posts)[:10])) | posts | {"/sitemap.xml": xml(urlset("/", "/teas", "/about", *posts))}


def gate(t, preview, production, *options):
    return t.gate(t.site(preview).url(), t.site(production).url(), "--format", "json", *options)


def unchanged(result):
    return sorted(local(each["url"]) for each in result.report["pages"] if each["unchanged"])


def renderings(site, path):
    return sum(request.is_navigation for request in site.hits(path))


def case_page_with_the_same_inputs_is_rendered_once(t):
    routes = guides(3) | {"/guide/1": framed(prose("Guide 1", 2) + NOT_THERE)}
    preview, production = t.site(routes | {"/guide/2": framed(prose("Guide 2", 2) + NOT_THERE)}), t.site(routes)
    r = t.gate(preview.url(), production.url()).errors({"/guide/2": "image/broken"})
    same(unchanged(r), ["/about", "/guide/0", "/guide/1", "/teas"], "unchanged pages")
    same([renderings(production, path) for path in unchanged(r)], [0] * 4, "renderings on production")
    assert r.page("/teas")["pressed"], "the buttons of an unchanged page"
    r.faults({"/guide/1": "image/broken"}, "existing")
    same(unchanged(t.gate(preview.url(), production.url(), "--no-shortcuts")), [], "unchanged pages without shortcuts")


def case_same_document_with_other_files_answers_or_headers(t):
    stock = scripted("fetch('/api/stock').then(r => r.json()).then(s => add(s.teas.length + ' teas'))")
    lazy = scripted("import('/la' + 'zy.js')")
    routes = {"/": page(links("/teas", "/stock", "/lazy", "/strict", "/same")), "/teas": shop()["/teas"], "/about": page(), "/shop.css": css("@import 'more.css';"),
              "/more.css": css(CSS), "/stock": stock, "/api/stock": data({"teas": []}), "/lazy": lazy, "/lazy.js": js(""),
              "/strict": scripted("add('Fresh')"), "/same": page()}
    for path, rule, changes in (("/teas", "compare/hidden", {"/more.css": css(CSS + ".buy{display:none}")}),
                                ("/stock /lazy", "console/exception", {
                                    "/api/stock": data({"items": []}), "/lazy.js": js("boot()"),
                                    "/strict": Reply(routes["/strict"], headers={"Content-Security-Policy": "script-src 'self'"})})):
        r = gate(t, routes | changes, routes).exits(1).has(path.split()[0], rule)
        blocked = {local(finding["page"]) for finding in r.report["findings"] if (finding["state"], finding["severity"]) == ("new", "error")}
        same(blocked, set(path.split()), "blocked pages")
        same(("/same" in unchanged(r), "/strict" in unchanged(r)), (True, "/strict" not in changes), "whether /same and /strict are unchanged")


def case_script_that_checks_its_host_is_run_on_both_sites(t):
    hides = f"if (location.hostname !== '{OTHER_HOST}') document.querySelector('#buy').style.display = 'none'"
    router = "const base = location.origin !== 'null' ? location.origin : 'http://localhost'"
    buy = '<a id="buy" href="/">Buy this tea</a>'
    routes = {"/": page(links("/inline", "/file", "/lazy", "/router")), "/inline": scripted(hides, buy), "/router": scripted(router, buy),
              "/file": page(buy + '<script src="/hides.js"></script>'), "/hides.js": js(hides), "/lazy": scripted("import('/hi' + 'des.js')", buy)}
    r = t.gate(t.site(routes).url(), t.site(routes, host=OTHER_HOST).url(), "--format", "json")
    r.errors(dict.fromkeys(("/inline", "/file", "/lazy"), "compare/hidden"))
    same(unchanged(r), ["/router"], "unchanged pages")


def case_press_that_gets_another_answer_is_made_on_both_sites(t):
    sizes = scripted("b.onclick = () => fetch('/api/sizes').then(r => r.json()).then(s => add(s.join()))", '<button id="b">Sizes</button>')
    routes = {"/": page(links("/sizes")), "/sizes": sizes, "/api/sizes": data(["Small", "Large"])}
    same(unchanged(gate(t, routes, routes).faults({})), ["/sizes"], "unchanged pages")
    same(unchanged(gate(t, routes | {"/api/sizes": data({})}, routes).errors({"/sizes": "press/failed"})), [], "unchanged pages")


def case_answer_that_only_the_page_can_ask_for_is_not_taken_for_the_same(t):
    orders = scripted("fetch('/api/orders', {headers: {'X-Token': '1'}}).then(r => r.json()).then(all => all.forEach(name => add(name)))")

    def site(*names):
        return {"/": page(links("/orders")), "/orders": orders, "/api/orders": lambda request: data(list(names) if "x-token" in request.headers else [])}

    same(unchanged(gate(t, site("Assam"), site("Sencha"))), [], "unchanged pages")


def case_new_hash_of_a_file_that_the_page_does_not_load(t):
    def build(hash_of_b, code_of_b):
        hashes = f'<script>const hashes = {{a: "Aa1Aa1Aa", b: "{hash_of_b}"}}</script>'
        return {"/": page(links("/a", "/b"), hashes), "/a": page("", hashes + '<script src="/a.Aa1Aa1Aa.js"></script>'), "/a.Aa1Aa1Aa.js": js(""),
                "/b": page(prose(code_of_b), hashes + f'<script src="/b.{hash_of_b}.js"></script>'), f"/b.{hash_of_b}.js": js(code_of_b)}

    r = gate(t, build("Cc3Cc3Cc", "boot()"), build("Bb2Bb2Bb", "")).errors({"/b": "console/exception"})
    same(unchanged(r), ["/a"], "unchanged pages")


def case_pages_that_differ_go_first_and_the_rest_is_no_gap(t):
    production = guides(60)
    r = gate(t, production | {"/guide/57": framed(prose("Guide 57", 2) + NOT_THERE)}, production, "--max-pages", 5).errors({"/guide/57": "image/broken"})
    same(({each["reason"] for each in r.report["skipped"]}, r.report["meta"]["truncated"]), ({"unchanged"}, False), "what was left out")
    assert "over the page limit" not in r.stdout
    r = gate(t, production | {"/shop.css": css(CSS + ".unused{color:red}")}, production, "--max-pages", 2, "--without", "press,look,phone")
    assert "61 URLs over the page limit" in r.stdout and r.report["meta"]["truncated"], r.stdout


def case_what_a_list_leaves_out_is_not_blamed_on_the_path(t):
    r = gate(t, guides(1), guides(1), "--urls", t.write("urls.txt", "/\n"), "--without", "press,look,phone").exits(0)
    assert "linked but not listed" in r.stdout and "--path" not in r.stdout, r.stdout
    assert "Found 1 URL in" in r.stdout + r.stderr and "Checking 1 page (" in r.stdout + r.stderr, r.stdout + r.stderr


def case_shared_file_is_downloaded_once_and_asked_about_again_to_confirm(t):
    def site(*sheets):
        turns, sent = itertools.chain(sheets, itertools.repeat(sheets[-1])), []

        def answer(request):
            sheet = next(turns) if "sec-fetch-dest" in request.headers else sheets[0]
            tag = f'"{len(sheet)}"'
            sent.append(304 if request.headers.get("if-none-match") == tag else 200)
            return Reply(sheet if sent[-1] == 200 else "", sent[-1], "text/css", {"ETag": tag})

        return guides(4) | {"/shop.css": answer}, sent

    hidden = CSS + ".buy{display:none}"
    (preview, _), (production, sent) = site(hidden), site(CSS)
    gate(t, preview, production, "--without", "press").errors({"/teas": "compare/hidden"})
    same((sent.count(200), 304 in sent), (2, True), "downloads by the browser and by the comparison, and whether it was asked about")
    gate(t, site(hidden, CSS)[0], production, "--without", "press").exits(0)


def folder(t, name, files):
    for path, content in files.items():
        made = t.write(f"{name}/{path}", content)
    return made.parent


def document(title, body=""):
    return f'<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>{title}</title><main><h1>{title}</h1>{prose(title, 3)}{body}</main>'


def case_folder_renders_only_what_a_changed_file_can_touch(t):
    chain = {f"{n}.html": document(f"Part {n}", links(f"/{n + 1}.html" if n < 8 else "/last.html#end")) for n in range(9)}
    old = chain | {"index.html": document("Home", links("/0.html", "/framed.html")), "framed.html": document("Framed", '<iframe title="Last" src="/last.html"></iframe>'),
                   "last.html": document("Last", '<p id="end">The end</p>')}
    new = old | {"last.html": document("Last", "<p>The end</p>" + NOT_THERE)}
    r = t.gate(folder(t, "new", new), folder(t, "old", old), "--max-pages", 4, "--verbose", "--format", "json").exits(1)
    r.has("/last.html", "image/broken").has("/framed.html", "image/broken").has("/8.html", "link/anchor-missing")
    same(unchanged(r), ["/", *(f"/{name}" for name in chain)], "unchanged pages")


def case_folder_whose_scripts_reach_further_than_its_markup(t):
    reads = "<script>fetch(`/${'prices'}.js` + 'on').then(r => r.json()).then(all => all.forEach(String))</script>"
    leads = "<script>document.querySelector('main').insertAdjacentHTML('beforeend', `<a href='/${'hidden'}'>More</a>`)</script>"
    old = {"index.html": document("Home", links("/reads.html", "/leads.html")), "reads.html": document("Reads", reads), "leads.html": document("Leads", leads),
           "prices.json": "[]", "hidden.html": document("Hidden")}
    production = folder(t, "old", old)
    t.gate(folder(t, "data", old | {"prices.json": "{}"}), production, "--format", "json").errors({"/reads.html": "console/exception"})
    t.gate(folder(t, "page", old | {"hidden.html": document("Hidden", NOT_THERE)}), production, "--format", "json").errors({"/hidden.html": "image/broken"})


def case_old_faults_of_an_untouched_start_page_are_not_fixed(t):
    old = {"index.html": document("Home", '<p style="color:#fff">Hardly seen</p>' + links("/a.html")), "a.html": document("A")}
    r = t.gate(folder(t, "new", old | {"a.html": document("A", "<p>More</p>")}), folder(t, "old", old), "--format", "json").exits(0)
    r.faults({}, "fixed")
    same(unchanged(r), ["/"], "unchanged pages")


def case_each_style_of_a_listing_is_looked_at(t):
    def listing(colour):
        lines = [f'<span class="word">let</span> <span class="word">tea{n}</span> <span class="end">;</span>' for n in range(30)]
        lines[20] = lines[20].replace('"word">tea', '"rare">tea')
        body = "\n".join(f'<span class="line">{line}</span>' for line in lines)
        return {"/": page(f"<pre><code>{body}</code></pre>", f"<style>.word{{color:#036}} .rare{{color:{colour}}}</style>")}

    gate(t, listing("#fff"), listing("#603")).errors({"/": "look/text-invisible"})


def case_links_inside_an_app_are_followed_to_a_few_pages_of_a_kind(t):
    paths = [f"/notes/{name}" for name in "abcdef"] + ["/settings"]
    app = scripted(f"""const draw = () => {{ main.innerHTML = `<h1>Page ${{location.pathname}}</h1>` + {links(*paths)!r} }}; draw(); onpopstate = draw;
                   main.onclick = e => {{ if (e.target.href) {{ e.preventDefault(); history.pushState({{}}, '', e.target.href); draw() }} }}""")
    routes = dict.fromkeys(["/", *paths], app)

    def followed(*options):
        pages = gate(t, routes, routes, "--without", "look,phone", *options).report["pages"]
        return sum(each["steps"][-1].startswith("Follow") for one in pages for each in one["pressed"])

    same((followed(), followed("--no-shortcuts")), (4 + 1, 6 + 1), "links that were followed")
