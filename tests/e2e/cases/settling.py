"""Knowing when a page has finished drawing."""

from harness import local, same
from sites import OTHER_HOST, Reply, data, hub, js, links, page, png, prose, scripted

BAD_IMAGE = "add('<img src=\"/nope.png\" alt=\"x\">')"
FAR = '<div style="height: 9000px"></div>'
EMPTY = {"h1": "", "intro": ""}
DRAW = f"add('<h1>Drawn</h1>{prose('drawn')}'); {BAD_IMAGE}"


def all_find_the_image(t, pages, assets=None, *args):
    return t.check(t.site(hub(pages) | (assets or {})).url(), *args).faults({path: "image/broken" for path in pages})


def case_scheduled_work_of_every_kind(t):
    slices = (
        "const c = new MessageChannel(); let n = 0; c.port1.onmessage = () => { const end = performance.now() + 4;"
        f"while (performance.now() < end); ++n < 40 ? c.port2.postMessage(0) : {BAD_IMAGE} }}; c.port2.postMessage(0)"
    )
    database = (
        "const r = indexedDB.open('db'); r.onupgradeneeded = () => r.result.createObjectStore('s');"
        f"r.onsuccess = () => r.result.transaction('s').objectStore('s').get(1).onsuccess = () => {BAD_IMAGE}"
    )
    all_find_the_image(t, {
        "/second": scripted(f"setTimeout(() => {BAD_IMAGE}, 1000)"),
        "/chain": scripted(f"setTimeout(() => fetch('/api/ready').then(() => setTimeout(() => {BAD_IMAGE}, 700)), 700)"),
        "/sleeps": scripted(f"(async () => {{ for (let n = 0; n < 3; n++) await new Promise(r => setTimeout(r, 600)); {BAD_IMAGE} }})()"),
        "/interval": scripted(f"const i = setInterval(() => {{ clearInterval(i); {BAD_IMAGE} }}, 400)"),
        "/countdown": scripted(f"let n = 0; const i = setInterval(() => {{ if (++n == 5) {{ clearInterval(i); {BAD_IMAGE} }} }}, 100)"),
        "/idle": scripted(f"requestIdleCallback(() => {BAD_IMAGE})"),
        "/slices": scripted(slices),
        "/database": scripted(database),
        "/xhr": scripted(f"const x = new XMLHttpRequest(); x.open('GET', '/api/ready'); x.onload = () => {BAD_IMAGE}; x.send()"),
        "/waterfall": scripted(f"(async () => {{ for (const n of [1, 2, 3]) await fetch('/api/step?' + n); {BAD_IMAGE} }})()"),
        "/onload": scripted(f"onload = () => setTimeout(() => {BAD_IMAGE}, 100)", '<img src="/slow.png" alt="x">'),
        "/worker": scripted(f"new Worker('/worker.js').onmessage = () => {BAD_IMAGE}"),
        "/resize": scripted(f"new ResizeObserver((e, o) => {{ o.disconnect(); {BAD_IMAGE} }}).observe(main)"),
    }, {"/api/step": data({}, delay=1.2), "/slow.png": png(delay=0.5), "/worker.js": js("postMessage(1)", delay=0.3)})


def chain(length, wait):
    return scripted(f"let n = 0; (function step() {{ ++n <= {length} ? {wait} : {BAD_IMAGE} }})()")


def case_chains_are_waited_for_or_named(t):
    short = {
        "/timers": chain(40, "setTimeout(step, 10)"),
        "/at-once": chain(100, "setTimeout(step)"),
        "/frames": chain(40, "requestAnimationFrame(step)"),
        "/tasks": chain(20, "scheduler.postTask(step, {delay: 10})"),
        "/ticks": scripted(f"let n = 0; const i = setInterval(() => {{ if (++n == 40) {{ clearInterval(i); {BAD_IMAGE} }} }}, 10)"),
    }
    long = {
        "/many-timers": chain(5000, "setTimeout(step, 10)"),
        "/many-frames": chain(5000, "requestAnimationFrame(step)"),
        "/interval": scripted("setInterval(() => {}, 200)"),
        "/silent-worker": scripted("new Worker('/silent.js').postMessage(1)"),
        "/slow-image": page(f'<img src="{t.site({}, host=OTHER_HOST, fallback=png(delay=200)).url()}" alt="x">'),
        "/many-screens": scripted("const o = new IntersectionObserver(() => {}); main.querySelectorAll('hr').forEach(e => o.observe(e))",
                                  (FAR + "<hr>") * 45),
    }
    calm = {"/ended": scripted("const i = setInterval(() => {}, 100); setTimeout(() => clearInterval(i), 300); setInterval(() => {}, 4000)")}
    r = t.check(t.site(hub(short | long | calm) | {"/silent.js": js("")}).url()).faults(dict.fromkeys(short, "image/broken"))
    same(sorted(local(f["page"]) for f in r.findings("status/unsettled")), sorted(long), "pages whose wait was cut short")


def case_every_one_of_many_lazy_images_is_asked_for(t):
    images = "".join(f'<img loading="lazy" src="/i/{n}.png" width="600" height="400" alt="x">' for n in range(2000))
    site = t.site({"/": page(images), "/i/1999.png": Reply("no", 404)}, fallback=png())
    r = t.check(site.url(), "--timeout", 90).faults({"/": "image/broken"})
    same((len({q.path for q in site.requests if q.path.startswith("/i/")}), r.subjects("image/broken")), (2000, ["/i/1999.png"]), "images")


def case_idle_callbacks_run_in_tabs_that_open_together(t):
    for _ in range(6):  # Only a tab's first page is at risk, and only while the cores are busy.
        all_find_the_image(t, {f"/p{n}": scripted(f"requestIdleCallback(() => {BAD_IMAGE})") for n in range(6)})


def case_pages_that_show_next_to_nothing_are_waited_for(t):
    spinner = '<div class="spinner" style="width: 30px; height: 30px; border: 2px solid"></div>'
    header = f"<header>{prose('header')}</header><main"
    all_find_the_image(t, {
        "/timer": scripted(f"setTimeout(() => {{ {DRAW} }}, 3200)", **EMPTY),
        "/text": scripted(f"fetch('/api/slow').then(() => {{ {DRAW} }})", "<p>Laden</p>", **EMPTY),
        "/spinner": scripted(f"fetch('/api/slow').then(() => {{ {DRAW} }})", spinner, **EMPTY).replace("<main", header),
    }, {"/api/slow": data({}, delay=7)})


def case_spinner_that_never_ends(t):
    site = t.site(hub({
        "/stuck": scripted("fetch('/api/never')", "<p>Loading…</p>", **EMPTY),
        "/stuck-body": scripted("fetch('/api/stream').then(r => r.json())", **EMPTY),
        "/small": scripted("fetch('/api/never')", intro=""),
    }) | {"/api/never": data({}, delay=200), "/api/stream": Reply("{", type="application/json", hold=True)})
    r = t.check(site.url(), "--timeout", 7).faults({"/stuck": "status/load-failed", "/stuck-body": "status/load-failed"})
    # One timeout for all, and one for each stuck page when it is tried again by itself.
    r.has("/small", "status/unsettled").within(30)


def case_endless_activity_is_capped(t):
    site = t.site(hub({
        "/tight-poll": scripted("(function poll() { fetch('/api/ready?r=' + Math.random()).then(poll) })()"),
        "/animation": scripted("(function draw() { requestAnimationFrame(draw) })()"),
        "/growing": scripted("setInterval(() => add('<a href=\"#main\">More</a>'), 20)"),
        "/messages": scripted("const c = new MessageChannel(); c.port1.onmessage = () => c.port2.postMessage(0); c.port2.postMessage(0)"),
        "/feed": scripted(f"onscroll = () => add('{FAR}')", FAR),
        "/camera": scripted("(function next() { const i = new Image(); i.onload = next; i.src = '/ok.png?' + Math.random() })()"),
        "/jsonp": scripted("(function next() { const s = document.createElement('script'); s.onload = next;"
                           "s.src = '/tick.js?' + Date.now(); document.head.append(s) })()"),
        "/uploader": scripted("fetch('/api/never')", '<div class="uploader">Drop a file here</div>'),
        "/unread": scripted("fetch('/api/stream')"),
    }) | {"/tick.js": js("", delay=0.2), "/api/never": data({}, delay=200),
          "/api/stream": Reply("{", type="application/json", hold=True)})
    t.check(site.url()).exits(0).faults({}).has("/tight-poll", "status/unsettled").within(20)


def case_scrolling_of_every_kind(t):
    once = f"let done; const show = () => {{ if (!done) {{ done = true; {BAD_IMAGE} }} }};"
    box = f'<div id="box" style="height: 300px; overflow: auto">{FAR}<p id="end">End</p></div>'
    observe = "new IntersectionObserver(e => e[0].isIntersecting && %s).observe(end)"
    all_find_the_image(t, {
        "/listener": scripted(once + "addEventListener('scroll', () => scrollY > 5000 && show())", FAR),
        "/handler": scripted(once + "onscroll = () => scrollY > 5000 && show()", FAR),
        "/box": scripted(once + "box.addEventListener('scroll', () => box.scrollTop > 5000 && show())", box),
        "/observed-in-box": scripted(once + observe % "show()", box),
        "/very-tall": scripted(once + observe % "show()", FAR * 7 + '<p id="end">End</p>' + FAR * 6),
        "/smooth": scripted(once + observe % "fetch('/api/ready').then(show)", FAR + '<p id="end">End</p>',
                            head="<style>html { scroll-behavior: smooth }</style>"),
        "/shadow": scripted("box.attachShadow({mode: 'open'}).innerHTML = '<img loading=lazy src=/nope.png alt=x>'", FAR + '<div id="box"></div>'),
    })


def case_address_that_follows_the_scroll_is_no_redirect(t):
    site = t.site(hub({"/story": scripted("onscroll = () => history.replaceState(null, '', '/next-story')", FAR, og_url="")}))
    t.check(site.url()).faults({})


def case_sandboxed_and_unusual_documents(t):
    xhtml = page().replace("<!doctype html><html", '<html xmlns="http://www.w3.org/1999/xhtml"').replace('">', '"/>')
    site = t.site(hub({
        "/sandbox": Reply(page('<img src="/nope.png" alt="x">'), headers={"Content-Security-Policy": "sandbox allow-same-origin"}),
        "/opaque": Reply(page(description=""), headers={"Content-Security-Policy": "sandbox allow-scripts"}),
        "/trusted-types": Reply(page(description=""), headers={"Content-Security-Policy": "require-trusted-types-for 'script'"}),
        "/clobbered": page('<form><input type="hidden" name="id"><input type="hidden" name="firstChild"><input type="hidden" name="classList">'
                           '<input type="hidden" name="parentElement"><input type="hidden" name="getAttribute"><img src="/nope.png" alt="x"></form>'
                           '<img name="links" src="/ok.png" alt="x"><img name="title" src="/ok.png" alt="x"><i id="settle"></i>'),
        "/rewritten": scripted("onload = () => { const html = document.documentElement.outerHTML.replace(/<script>.*<\\/script>/, '');"
                               "document.open(); document.write('<!doctype html>' + html); document.close() }"),
        "/stopped": scripted("stop()"),
        "/xhtml": Reply(xhtml.replace('lang="en"/>', 'lang="en">').replace('id="main"/>', 'id="main">'), type="application/xhtml+xml"),
    }))
    t.check(site.url()).within(15).faults({
        "/sandbox": "image/broken", "/opaque": "seo/description-missing", "/trusted-types": "seo/description-missing", "/clobbered": "image/broken",
    })


def case_what_a_page_starts_does_not_replace_it(t):
    site = t.site(hub({
        "/download": scripted("location = '/file.zip'", description=""),
        "/mail": scripted("location = 'mailto:shop@example.test'", description=""),
        "/slow-refresh": page(head='<meta http-equiv="refresh" content="600">', description=""),
    }) | {"/file.zip": Reply(b"PK", type="application/zip")})
    t.check(site.url()).within(10).faults({path: "seo/description-missing" for path in ("/download", "/mail", "/slow-refresh")})


def case_delayed_refresh_is_followed(t):
    site = t.site(hub({
        "/meta": page(head='<meta http-equiv="refresh" content="2; url=/end">'),
        "/header": Reply(page(), headers={"Refresh": "1; url=/end"}),
    }) | {"/end": page()})
    t.check(site.url()).faults({"/meta": "status/redirect", "/header": "status/redirect"})


def case_frames(t):
    other = t.site({"/widget": scripted("console.error('their fault')"), "/hang": Reply(delay=200)}, host=OTHER_HOST)

    def framed(url):
        return page(f'<iframe title="Widget" src="{url}"></iframe>')

    site = t.site(hub({
        "/theirs": framed(other.url("/widget")), "/hanging": framed(other.url("/hang")), "/own": framed("/inner"), "/dead": framed("/gone"),
    }) | {"/inner": scripted("console.error('inner fault')", '<img src="/nope.png" alt="x">')})
    t.check(site.url()).faults({"/dead": "resource/failed", "/own": "image/broken console/error"}).within(15)


def case_wait_for_that_never_matches(t):
    site = t.site({"/": page('<p id="ready">Ready</p>' + links("/never", "/gone")), "/never": page()})
    t.check(site.url(), "--wait-for", "#ready", "--timeout", 3).faults({"/never": "status/load-failed", "/gone": "status/http-error"})
    before = len(site.requests)
    assert "--wait-for" in t.check(site.url(), "--wait-for", "p[").exits(2).stderr
    same(len(site.requests), before, "requests with a bad selector")


def case_app_below_a_path_is_not_its_own_soft_404(t):
    home = page(links("/shop/tea", "/shop/typo"), h1="<h1>Shop</h1>")
    t.check(t.site({"/shop/tea": page()}, fallback=home).url("/shop")).faults({"/shop/typo": "status/soft-404"})


def case_scripted_prefetch_is_not_fetched(t):
    link = "{const l = document.createElement('link'); %s; l.href = '%s'; document.head.append(l)}"
    source = link % ("l.rel = 'prefetch'", "/a.js") + link % ("l.setAttribute('rel', 'prefetch')", "/a.js") + link % ("l.rel = 'stylesheet'", "/a.css")
    site = t.site({"/": scripted(source)})
    same((t.check(site.url()).subjects("resource/broken"), site.hits("/a.js")), (["/a.css"], []), "broken files and prefetches")


def case_pages_get_frames_and_see_no_name_of_ours(t):
    names = "['apply', 'builtIn', 'counts', 'wrap', 'listen', 'watch', 'retire', 'settle', 'collect']"
    fades = f"requestAnimationFrame(() => requestAnimationFrame(() => {{ box.style.opacity = 0.5; {BAD_IMAGE} }}))"
    all_find_the_image(t, {
        "/frames": scripted(fades, '<p id="box">Fading</p>'),
        "/names": scripted(f"if ({names}.every(name => eval('typeof ' + name) == 'undefined')) {BAD_IMAGE}"),
    })


def case_shadow_root_that_listens_for_scrolling(t):
    listen = "document.body.appendChild(document.createElement('div')).attachShadow({mode: 'open'}).addEventListener('scroll', () => {}, true)"
    t.check(t.site({"/": scripted(listen)}).url()).exits(0).faults({})
