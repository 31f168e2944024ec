"""A shortcut saves time and changes no result: each page here is checked with the shortcuts and without."""

from harness import local, same
from sites import Reply, data, hub, js, page, scripted

FAR = '<div style="height: 9000px"></div>'
BAD_IMAGE = '<img src="/nope.png" alt="x">'


def both_ways(t, site, want, *args):
    """Returns the requests of the run with shortcuts, and of the one without."""
    seen = []
    for option in ((), ("--no-shortcuts",)):
        site.requests.clear()
        r = t.check(site.url(), *args, *option).faults(want)
        findings = sorted((local(f["page"]), f["rule"], f["subject"]) for f in r.report["findings"])
        seen.append(([(p["url"], p["title"]) for p in r.report["pages"]], findings, [q.path for q in site.requests]))
    same(seen[0][:2], seen[1][:2], "pages and findings with and without shortcuts")
    return seen[0][2], seen[1][2]


def case_one_pixel_is_painted(t):
    measure = "requestAnimationFrame(() => document.title = [innerWidth, innerHeight, devicePixelRatio, visualViewport.width, screen.width])"
    both_ways(t, t.site({"/": scripted(measure)}), {})


def case_lazy_elements_and_selective_scrolling(t):
    both_ways(t, t.site(hub({
        "/lazy": page(FAR + BAD_IMAGE.replace("<img", '<img loading="lazy"')),
        "/listens": scripted(f"addEventListener('scroll', () => add('{BAD_IMAGE}'), {{once: true}})", FAR),
        "/deaf": page(FAR),
    })), {"/lazy": "image/broken", "/listens": "image/broken"})


def case_motion_is_watched_only_where_something_is_scheduled(t):
    wide = '<p id="wide" style="position: relative; left: 2000px">Far out</p>'
    moves = "let n = 0; (function step() { wide.style.left = 2000 + ++n % 50 + 'px'; requestAnimationFrame(step) })()"
    site = t.site(hub({"/still": page(wide), "/moving": scripted(moves, wide)}))
    both_ways(t, site, {"/still": "look/sideways-scroll"}, "--with", "phone")


def case_like_elements_are_told_apart_by_all_that_styles_them(t):
    """In each list of like items, the preview hides the words of one in the middle."""
    def listed(item="<li><span>Two</span></li>", css=""):
        return page(f"<ul><li><span>One</span></li>{item}<li><span>Three</span></li><li><span>Four</span></li></ul>", head=f"<style>{css}</style>")

    boxes = "ul{display:grid;grid-template-columns:%s} li{container-type:inline-size} span{display:block;clip-path:inset(calc(200px - 100cqw))}"
    releases = {
        "/place": (listed(), listed(css="li:nth-child(2){color:#fff}")),
        "/inside": (listed(), listed(css="li:first-child + li span{color:#fff}")),
        "/id": (listed('<li id="b"><span>Two</span></li>'), listed('<li id="b"><span>Two</span></li>', "#b{color:#fff}")),
        "/inline": (listed(), listed('<li style="color:#fff"><span>Two</span></li>')),
        "/nested": (listed(), listed(css="ul{& :nth-child(2){color:#fff}}")),
        "/escaped": (listed('<li class="a:b"><span>Two</span></li>'), listed('<li class="a:b"><span>Two</span></li>', ".a\\:b{color:#fff}")),
        "/container": (listed(css=boxes % "200px 200px 200px 200px"), listed(css=boxes % "200px 100px 200px 200px")),
        "/same": (listed(), listed(css="li:nth-child(9){color:#fff}")),
    }
    production, preview = (t.site(hub({path: pair[side] for path, pair in releases.items()})) for side in (0, 1))
    seen = []
    for option in ((), ("--no-shortcuts",)):
        r = t.gate(preview.url(), production.url(), "--without", "press,phone", *option).exits(1)
        seen.append(sorted((local(f["page"]), f["rule"], f["message"]) for f in r.report["findings"] if f["state"] == "new"))
    same(seen[0], seen[1], "findings with and without shortcuts")
    same({path for path, _, _ in seen[0]}, set(releases) - {"/same"}, "pages that look different")


def case_a_kept_stylesheet_is_read_again_when_it_grows(t):
    rule = "li:nth-child(2){position:relative;left:2000px}"
    grows = f"(onresize = () => innerWidth < 600 && document.styleSheets[0].insertRule('{rule}'))()"
    items = '<link rel="stylesheet" href="/a.css"><ul><li>One</li><li>Two</li><li>Three</li></ul>'
    site = t.site({"/": scripted(grows, items), "/a.css": Reply("li{margin:0}", type="text/css")})
    both_ways(t, site, {"/": "look/sideways-scroll"}, "--with", "phone")


def case_prefetches_are_dropped(t):
    hint = "document.head.append(Object.assign(document.createElement('link'), {rel: 'prefetch', href: '/next.js'})); fetch('/api/slow')"
    site = t.site({"/": scripted(hint), "/next.js": js(""), "/api/slow": data({}, delay=0.3)})
    same(["/next.js" in requests for requests in both_ways(t, site, {})], [False, True], "prefetched")


def case_lazy_elements_look_untouched(t):
    watch = """new MutationObserver(() => console.error('changed')).observe(main, {attributes: true, subtree: true});
        const before = main.innerHTML;
        new IntersectionObserver(([seen]) => seen.isIntersecting && main.innerHTML != before && console.error('differs')).observe(end)"""
    lazy = '<img loading="LAZY" src="/nope.png" alt="x"><iframe loading="lazy" src="/gone" title="x" id="end"></iframe>'
    own = f"new MutationObserver(() => add('{BAD_IMAGE}')).observe(photo, {{attributes: true}}); photo.loading = 'eager'"
    swaps = "photo.onload = () => photo.src = '/nope.png'"
    photo = FAR + '<img id="photo" loading="lazy" src="/ok.png" alt="x">'
    both_ways(t, t.site(hub({"/watched": scripted(watch, FAR + lazy), "/own-change": scripted(own, photo), "/swaps": scripted(swaps, photo)})),
              {"/watched": "image/broken resource/failed", "/own-change": "image/broken", "/swaps": "image/broken"})


def case_prefetches_that_a_page_waits_for(t):
    def hints(listen, *hrefs):
        return scripted(f"""Promise.all({list(hrefs)}.map(href => new Promise(done => {{
            const link = Object.assign(document.createElement('link'), {{rel: 'prefetch', href}});
            document.head.append(link);
            if (link.rel == 'prefetch' && link.getAttribute('rel') == 'prefetch') {listen} }}))).then(() => add('{BAD_IMAGE}'))""")

    pages = {
        "/handler": hints("link.onload = done", "/route.js"),
        "/listener": hints("link.addEventListener('load', done)", "/route.js"),
        "/fails": hints("link.onerror = done", "/gone.js"),
        "/many": hints("link.onload = done", *(f"/many.js?{n}" for n in range(10))),
    }
    site = t.site(hub(pages) | {"/route.js": js("", delay=0.2), "/many.js": js("")})
    t.check(site.url()).faults(dict.fromkeys(pages, "image/broken"))
    same(len(site.hits("/many.js")), 4, "prefetches of a page that has many")


def case_stopped_page_and_reused_tab_leave_nothing_behind(t):
    tells = "document.title = JSON.stringify([window.name, document.cookie, localStorage.length, sessionStorage.length]);"
    stores = "addEventListener('pagehide', () => { localStorage.a = sessionStorage.a = window.name = 'a'; document.cookie = 'a=1' })"
    both_ways(t, t.site(hub({f"/p{n}": scripted(tells + stores) for n in range(3)})), {}, "--tabs", 1)
