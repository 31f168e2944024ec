"""What a page's markup and headers name: files, links and directives. Each table has healthy near misses too."""

import io
import wave

from harness import local, same
from plugin_site import plain
from sites import OTHER_HOST, Reply, data, hub, js, links, page, scripted

LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'5e' * 32}\nsize 4821337\n"
SYMBOLS = '<symbol id="leaf"><circle r="9"/></symbol><symbol id=\'empty\'/>'


def judge(t, table, extra=None):
    """Checks a site of `table`, path -> (route, the errors and warnings that it must get)."""
    site = t.site(hub({path: route for path, (route, _) in table.items()}) | (extra or {}))
    return site, t.check(site.url()).faults({path: rules for path, (_, rules) in table.items()})


def pages_with(r, rule):
    return sorted({local(f["page"]) for f in r.findings(rule)})


def icons(*hrefs):
    return "".join(f'<svg width="24" height="24" aria-hidden="true"><use href="{href}"/></svg>' for href in hrefs)


def silence():
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(800))
    return sound.getvalue()


def case_workers_icons_and_sprites(t):
    sprite = Reply(f'<svg xmlns="http://www.w3.org/2000/svg">{SYMBOLS}</svg>', type="image/svg+xml")
    other = t.site({"/icons.svg": sprite}, host=OTHER_HOST)
    inline = f"<svg hidden>{SYMBOLS}</svg>"
    workers = "new Worker('/gone-1.js'); new SharedWorker('/gone-2.js'); navigator.serviceWorker.register('/gone-3.js'); new Worker('/shell.js')"
    named = '<link rel="shortcut icon" href="/gone.ico"><link rel="apple-touch-icon" href="/shell.png"><link rel="manifest" href="/gone.json">'
    whole = (
        '<link rel="icon" href="/plain.ico"><link rel="icon" href="/none"><link rel="icon" href="data:,">'
        '<link rel="manifest" href="/app.json"><link rel="prefetch" href="/gone-next.js">'
    )
    _, r = judge(t, {
        "/workers": (scripted(workers), "resource/broken"),
        "/named": (page(head=named), "resource/failed"),
        "/sprites": (page(icons("/gone.svg#a", "/gone.svg#b", "/icons.svg#pot", "/shell.svg#a")), "image/broken"),
        "/inline": (page(inline + icons("#pot")), "image/broken"),
        "/foreign": (page(icons(other.url("/icons.svg#leaf"))), "image/broken"),
        "/unbuilt": (page(icons("#pot") + '<script src="/gone-symbols.js"></script>'), "resource/broken"),
        "/whole": (scripted(
            "new Worker('/worker.js'); new SharedWorker('/worker.js'); new Worker(URL.createObjectURL(new Blob([''])))",
            inline + icons("#leaf", "#empty", "", "/icons.svg#leaf", "/icons.svg#empty") + f"<div hidden>{icons('#pot')}</div>", head=whole), ""),
    }, {
        "/icons.svg": sprite, "/worker.js": js(""), "/app.json": data({}), "/none": Reply(status=204),
        "/plain.ico": Reply(b"\0\0\1\0" + bytes(40), type="application/octet-stream"),
    } | dict.fromkeys(("/shell.js", "/shell.png", "/shell.svg"), page()))
    same(r.subjects("resource/broken"), ["/gone-1.js", "/gone-2.js", "/gone-3.js", "/gone-symbols.js", "/shell.js"], "broken scripts")
    same(r.subjects("resource/failed"), ["/gone.ico", "/gone.json", "/shell.png"], "failed files")
    subjects = sorted(f["subject"].split("/")[-1] for f in r.findings("image/broken"))
    same(subjects, ["#pot", "gone.svg", "icons.svg", "icons.svg#pot", "shell.svg"], "broken sprites and symbols")


def case_files_that_answer_and_are_unusable(t):
    def font(url):
        return page(head=f"<style>@font-face {{ font-family: Brand; src: url({url}) }} body {{ font-family: Brand }}</style>")

    bad = {
        "/lfs.mp4": Reply(LFS_POINTER, type="video/mp4"), "/lfs.mp3": Reply(LFS_POINTER, type="audio/mpeg"),
        "/empty.webm": Reply(b"", type="video/webm"), "/noise.mp4": Reply(bytes(range(200)), type="video/mp4"),
    }
    good = {
        "/bell.wav": Reply(silence(), type="audio/wav"), "/live.m3u8": Reply("#EXTM3U\n#EXT-X-VERSION:3\n", type="application/x-mpegurl"),
        "/other-codec.mp4": Reply(b"\0\0\0\x18ftyphvc1" + bytes(99), type="video/mp4"), "/radio": Reply(bytes(range(99)), type="audio/mpeg"),
    }
    _, r = judge(t, {
        "/font": (font("/brand.woff2"), "resource/failed"),
        "/lfs-font": (font("/lfs.ttf#brand"), "resource/failed"),
        "/bad": (page("".join(f'<video preload="none" src="{path}"></video>' for path in bad)), "media/broken"),
        "/good": (page("".join(f'<video preload="none" src="{path}"></video>' for path in good)), ""),
    }, bad | good | {"/brand.woff2": Reply(b"wOF2" + bytes(200), type="font/woff2"), "/lfs.ttf": Reply(LFS_POINTER, type="font/ttf")})
    same(r.subjects("media/broken"), sorted(bad), "broken media")


def case_images_not_meant_to_be_seen(t):
    swap = "fetch('/api/ready').then(() => { photo.src = photo.dataset.src; delete photo.dataset.src })"
    counters = '<img src="/204" width="1" height="1"><img src="/204?b" alt=""><img src="/200" style="width: 0; height: 0" alt="">'
    waiting = '<img src="data:," alt=""><img src="about:blank" alt=""><img src="#" data-src="/ok.png" alt="x"><p hidden><img src=""></p>'
    judge(t, {
        "/unseen": (page(counters + waiting), ""),
        "/dummy": (scripted(swap, '<img id="photo" src="/gone.gif" data-src="/ok.png" alt="x">'), ""),
        "/real": (scripted(swap, '<img id="photo" src="/ok.png" data-src="/gone.png" alt="x">'), "image/broken"),
        "/fallback": (page('<img src="/gone.png" onerror="this.src = \'/ok.png\'" alt="x">'), "resource/failed"),
        "/no-content": (page('<img src="/204" width="200" height="200" alt="A pea pod">'), "image/broken"),
        "/dead-counter": (page('<img src="/gone.gif" width="1" height="1" alt="">'), "image/broken"),
    }, {"/204": Reply(status=204), "/200": Reply("ok")})


def case_links_and_controls(t):
    methods = ['data-method="DELETE"', 'data-turbo-method="post"', 'hx-put="/x"', 'data-hx-delete="/x"', 'onclick="out.submit(); return false"']
    writes = "".join(f'<a href="/posts/{n}" {how}>Change</a>' for n, how in enumerate(methods))
    controls = (
        '<a href="#a" onclick="return false">A</a><a href="#b" id="one">B</a><a href="#c" id="two">C</a><a href="#d" role="tab">D</a>'
        '<a href="#e" data-bs-toggle="modal">E</a><a href="" role="menuitem">F</a><a href="javascript:;" onclick="return false">G</a>'
    )
    care = '<a href="#care">Care</a><h2 id="care">Care</h2>'
    site, r = judge(t, {
        "/writes": (page(writes + '<a href="/gone" data-method="get">Archive</a>'), "link/broken"),
        "/controls": (scripted("one.addEventListener('click', () => {}); two.onclick = () => {}", controls), ""),
        "/watched": (scripted("document.addEventListener('click', () => {})", '<a href="#gone">Gone</a>'), "link/anchor-missing"),
        "/drawn": (page('<svg width="99" height="40"><a xlink:href="/gone"><text y="20">Map</text></a></svg>'), "link/broken"),
        "/leaves": (page(care, '<base href="/">'), "link/anchor-missing"),
        "/stays": (page(care, '<base href="/stays">'), ""),
        "/mail": (page(links("mailto:mailto:help@shop.example")), "link/malformed"),
        "/hidden-mail": (page('<a href="mailto:" onclick="this.href += who">Write</a>' + links("MAILTO:a@shop.example", "tel:+15550100")), ""),
    })
    same([q.path for q in site.requests if q.path.startswith("/posts/")], [], "requested with GET")
    same([f["subject"] for f in r.findings("link/unverified")], ["#a", "#b", "#c", "#d", "#e"], "unverified fragments")


def case_links_to_production(t):
    production = t.site({}, host=OTHER_HOST)
    absolute, relative = links(production.url("/prices")), links("/prices")
    production.routes |= hub({"/changed": page(relative), "/always": page(absolute), "/both": page(relative + absolute), "/prices": page()})
    preview = t.site(hub({"/changed": page(absolute), "/always": page(absolute), "/both": page(relative + absolute), "/prices": page()}))
    t.check(preview.url(), "--compare", production.url()).exits(0).faults({"/changed": "link/to-reference"})


def case_folder_that_names_production(t):
    """As a build of Hugo's does. Production has neither the new files nor the new page."""
    production = t.site({}, host=OTHER_HOST)
    origin = production.origin

    def build(release, *names):
        head = f'<link rel="stylesheet" href="{origin}/{release}.css"><script src="{origin}/{release}.js"></script>'
        menu = links(*(f"{origin}/{name}" for name in names)) + '<a href="/terms/">Terms</a>'
        return {name: plain(name or "home", menu, head=head, canonical=f'<link rel="canonical" href="{origin}/{name}">') for name in (*names, "terms/")}

    def gate(name, pages, script=""):
        files = {f"{path}index.html": text for path, text in pages.items()} | {"v2.css": "body { background: #eee }", "v2.js": script}
        made = [t.write(f"{name}/{path}", text) for path, text in files.items()]
        t.write(f"{name}/_headers", f'/teas/\n  Link: <{origin}/teas/>; rel="canonical"')
        return t.gate(made[-1].parent, production.url(), "--format", "json")

    production.routes |= {f"/{path}": text for path, text in build("v1", "", "teas/").items()}
    production.routes |= {"/v1.css": Reply("body { background: #eee }", type="text/css"), "/v1.js": Reply("", type="text/javascript")}
    new = build("v2", "", "teas/", "new/")
    share = "onload = () => document.querySelector('main').append(Object.assign(document.createElement('a'), {href: origin + '/terms/', text: 'Share'}))"
    assert gate("healthy", new, share).exits(0).faults({}).page("/new/")
    same(production.hits("/v2.js") + production.hits("/v2.css"), [], "requests for the new files")
    broken = new | {"": new[""].replace('"/terms/"', f'"{origin}/terms/"'), "new/": new["new/"].replace("</main>", "<script>brew()</script></main>")}
    gate("broken", broken).errors({"/": "link/to-reference", "/new/": "console/exception"})


def case_directives_in_tags_and_headers(t):
    def sending(headers, **parts):
        return Reply(page(**parts), headers=headers)

    def canonical(path):
        return f'<@ORIGIN@{path}>; rel="canonical"'

    _, r = judge(t, {
        "/googlebot": (page(head='<meta name="GoogleBot" content="none">'), ""),
        "/news": (page(head='<meta name="googlebot-news" content="noindex">'), ""),
        "/second": (sending({"X-Robots-Tag": "otherbot: noarchive", "x-robots-tag": "noindex"}), ""),
        "/other": (sending({"X-Robots-Tag": "noarchive", "x-robots-tag": "otherbot: nofollow, noindex"}), ""),
        "/header": (sending({"Link": "</ok.png>; rel=prefetch", "link": canonical("/header")}, canonical=""), ""),
        "/dead": (sending({"Link": canonical("/gone")}, canonical=""), "seo/canonical-broken"),
        "/agree": (sending({"Link": canonical("/agree")}, head='<link rel="canonical" href="agree">'), ""),
        "/differ": (sending({"Link": canonical("/agree")}), "seo/canonical-conflict"),
        "/two": (page(head='<link rel="canonical" href="/agree">'), "seo/canonical-conflict"),
        "/card": (page(og_image='<meta property="og:image" content="/og.png">'), "seo/og-image-relative"),
    })
    same(pages_with(r, "seo/noindex"), ["/googlebot", "/second"], "pages with seo/noindex")
