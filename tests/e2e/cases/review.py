"""Settling a red gate: pictures of causes, and accepting them."""

import json
import re
import shlex

from github_mock import Api, run_action
from harness import same
from html_report import browser
from shop import edited, shop
from sites import links, page, prose, scripted

# For each cause, by rule: on each site, the colour in the middle of the first mark, what kind that is, and the picture's size.
PICTURES = """Object.fromEntries([...document.querySelectorAll('.pictures')].map(figure => [
  figure.closest('.cause').dataset.rule,
  [...figure.querySelectorAll('.side')].map(side => {
    const image = side.querySelector('img'), mark = side.querySelector('.mark, .ghost');
    const {x, y, width, height} = mark?.getBBox() ?? new DOMRect(0, 0, image.naturalWidth, image.naturalHeight);
    const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext('2d');
    canvas.drawImage(image, 0, 0);
    const colour = [...canvas.getImageData(x + width - 12, y + height / 2, 1, 1).data].slice(0, 3).map(part => part > 127 ? 'f' : '0').join('');
    return {colour, mark: mark?.classList[0], top: y, size: [image.naturalWidth, image.naturalHeight], label: side.textContent};
  })]))"""

FAR_DOWN = '<div style="height:2000px"></div>'
LONG_TEXT = " ".join(f"Leaf number {n} dries in the shade." for n in range(30))
PANEL = """<button onclick="this.nextElementSibling.innerHTML = `%s`">Show the map</button><div></div>"""


def pictures(t, result):
    with browser(t) as tab:
        tab.open(result.out / "site-check-report.html")
        tab.value("document.querySelectorAll('details').forEach(details => details.open = true)")
        return tab.value(PICTURES)


def picked(sides, *names):
    return [tuple(side.get(name) for name in names) for side in sides]


def case_pictures_show_the_place_on_both_sites(t):
    def release(new):
        clipped = f'<div style="overflow:hidden;height:90px"><img src="/{"gone" if new else "ok"}.png" alt="" width="90" height="90"' \
                  f' style="background:#{"ff0" if new else "0ff"};object-position:900px"></div>'
        drying = "" if new else f'<div style="background:#0f0"><h2>Drying</h2><p>{LONG_TEXT}</p></div>'
        kettle = "" if new else '<img src="/ok.png?kettle" alt="A kettle" width="60" height="60" style="background:#f0f;object-position:900px">'
        return {
            "/": page(links("/text", "/image", "/wide", "/press") + prose("Above", 1 + 2 * new) + FAR_DOWN + "<h2>Our tins</h2>" + clipped + FAR_DOWN),
            "/text": page(prose("Long", 30) + "<h2>Picking</h2>" + prose("Picking") + drying + "<h2>Packing</h2>" + prose("Packing", 9)),
            "/image": page(prose("Kettles") + kettle),
            "/wide": page(f'<p style="background:#00f;color:#fff;width:{"600px" if new else "auto"}">Opening hours</p>'),
            "/press": page(PANEL % ("<p style='background:#f00;color:#fff'>Here we are, by the harbour</p>" if not new else "")),
        }

    r = t.gate(t.site(release(True)).url(), t.site(release(False)).url()).exits(1)
    same(r.findings("compare/section-missing")[0]["detail"], LONG_TEXT, "the lost text")
    same(r.findings("compare/image-count")[0]["detail"], "/ok.png?kettle (A kettle)", "the lost image")
    shown = pictures(t, r)
    same(shown["image/broken"][0]["size"][0], 620, "the width of a picture from a desktop's window")
    for rule, sides in shown.items():
        same(len({str(side["size"]) for side in sides}), 1, f"sizes of the pictures of {rule}")
    same(picked(shown["image/broken"], "mark", "colour"), [("mark", "0ff"), ("mark", "ff0")], "an image that moved down")
    same(picked(shown["compare/section-missing"], "mark", "colour"), [("mark", "0f0"), ("ghost", "fff")], "a lost section")
    same(picked(shown["compare/image-count"], "mark", "colour"), [("mark", "f0f"), ("ghost", "fff")], "a lost image")
    same([(side["colour"], side["size"][0]) for side in shown["look/sideways-scroll"]], [("00f", 390)] * 2, "a fault on a phone")
    same(picked(shown["compare/control-dead"], "label"), [("Production, after the steps",), ("Preview, after the steps",)], "a press")


def case_both_pictures_mark_the_element_at_fault(t):
    def release(new):
        def photo(name, colour):
            return f'<img src="/{name}" alt="" width="90" height="90" style="background:#{colour};object-position:900px;display:block">'

        gallery = "".join(photo("gone.png", "ff0") if n == 17 and new else photo(f"ok.png?{n}", "0ff" if n == 17 else "00f") for n in range(24))
        cards = "".join(f'<p><b style="background:#00f;color:#fff">Tea number {n}</b> <span style="background:#0f0;padding-right:40px">'
                        f'{"NaN" if n == 50 and new else n + 0.5}</span></p>' for n in range(60))
        table = f'<table style="background:#f0f;height:60px;width:{"700px" if new else "200px"}"><tr><td>Steeping</td></tr></table>'
        banner = "<div>" + prose("New", 5) + "</div>" if new else ""
        return {"/": page(links("/prices", "/table") + banner + FAR_DOWN + f"<div>{gallery}</div>"),
                "/prices": page(banner + FAR_DOWN + f"<div>{cards}</div>"),
                "/table": page(prose("Times", 3) + table, head="<style>body{display:grid}</style>")}

    r = t.gate(t.site(release(True)).url(), t.site(release(False)).url(), "--without", "press").exits(1)
    shown = pictures(t, r)
    same(picked(shown["image/broken"], "mark", "colour"), [("mark", "0ff"), ("mark", "ff0")], "an image of a gallery")
    same(picked(shown["compare/text-broken"], "mark", "colour"), [("mark", "0f0")] * 2, "a price far down")
    same(picked(shown["look/sideways-scroll"], "mark", "colour"), [("mark", "f0f")] * 2, "a wide table")


def case_only_what_differs_is_pictured(t):
    old_fault = shop(about='<img src="/nope.png" alt="Our shop">')
    preview = t.site(old_fault)
    r = t.check(preview.url(), "--compare", t.site(old_fault).url()).exits(0)
    assert "data:image/jpeg" not in r.file("html")
    same([request.path for request in preview.requests].count("/about"), 1, "loads of a page with an old fault")

    site = t.site({"/": page(PANEL % "<img src='/map.png' alt='' width='200' height='80' style='background:#0f0'>")})
    shown = pictures(t, t.check(site.url(), "--with", "press").exits(1))
    same(picked(shown["image/broken"], "mark", "colour"), [("mark", "0f0")], "what a press revealed")


def case_picture_after_two_presses(t):
    script = """function menu() { add('<button onclick="map()">Show the map</button>'); }
        function map() { add('<img src="/map.png" alt="" width="200" height="80" style="background:#0f0">'); }"""
    site = t.site({"/": scripted(script, '<button onclick="menu()">Find us</button>')})
    shown = pictures(t, t.check(site.url(), "--with", "press").exits(1))
    same(picked(shown["image/broken"], "mark", "colour"), [("mark", "0f0")], "what the second press revealed")


def case_ticked_causes_are_accepted_by_the_copied_command(t):
    production = t.site(shop())
    preview = t.site(edited(shop("footer{background:#7a1fa2}"), "Our story</h2>", 'Our story</h2><img src="/nope.png" alt="Us">'))
    r = t.gate(preview.url(), production.url(), "--without", "press,phone").exits(1)
    cause = r.findings("image/broken")[0]["id"]
    figure = f"document.getElementById('{cause}').querySelector('.pictures')"
    with browser(t) as tab:
        def press(label):
            tab.value(f"[...document.querySelectorAll('dialog button')].concat([...{figure}?.querySelectorAll('button') ?? []])"
                      f".find(button => button.textContent === '{label}').click()")

        visible_sides = f"[...{figure}.querySelectorAll('.site')].filter(site => site.checkVisibility({{visibilityProperty: true}})).map(site => site.textContent)"
        tab.call("Emulation.setDeviceMetricsOverride", width=390, height=800, deviceScaleFactor=1, mobile=True)
        tab.open(r.out / "site-check-report.html")
        tab.value(f"document.getElementById('{cause}').open = true")
        for label, sides in (("Flip", ["Production"]), ("Flip", ["Preview"]), ("Slide", ["Production", "Preview"])):
            press(label)
            tab.expect(visible_sides, sides)
        press("Side by side")
        press("Enlarge")
        assert tab.value("document.querySelector('dialog img').width") > 600, "enlarged on a phone"
        tab.value("document.querySelector('dialog .stage').scrollLeft = 200")
        assert tab.value("[...document.querySelectorAll('dialog .site')].every(site => site.getBoundingClientRect().left >= 0)"), "labels"
        press("Close")
        tab.expect(f"{figure} !== null", True)
        tab.choose(page="/teas")
        tab.expect("[...document.querySelectorAll('.root')].map(root => root.querySelectorAll('.pictures').length)", [1])
        tab.value("document.getElementById('clear').click()")
        tab.value(f"document.querySelector('.tick [value=\"{cause}\"]').click()")
        tab.choose(reason="It's $HOME's photo")
        command = shlex.split(tab.value("document.getElementById('command').textContent"))
    t.run(*command[1:]).exits(0)
    again = t.check(preview.url(), "--format", "json,html").exits(0)
    same([(f["state"], f["reason"]) for f in again.findings("image/broken")], [("ignored", "It's $HOME's photo")], "after accepting")

    report = t.site({"/": r.file("html")})
    t.check(report.url(), "--with", "all", "--max-presses", 3, "--ignore", "seo/*", "--urls", t.write("urls.txt", "/\n"), "--block-third-party").faults({})


def case_merge_keeps_what_a_shard_accepted(t):
    site = t.site({"/a": page('<img src="/nope.png" alt="x">'), "/b": page(), "/": page()})
    urls = ("--urls", t.write("urls.txt", "/a\n/b\n"), "--format", "json")
    t.run("accept", t.check(site.url(), *urls).exits(1).out, "--all", "--accepted", "known.json").exits(0)
    shards = [t.check(site.url(), *urls, "--shard", f"{n}/2", "--accepted", "known.json").exits(0) for n in (1, 2)]
    out = t.new_out()
    merged = t.run("merge", *(shard.out / "site-check-report.json" for shard in shards), "--out", out, out=out).exits(0)
    merged.faults({"/a": "image/broken"}, "ignored")
    assert "matched nothing" not in merged.said


def case_the_action_gates_with_the_real_program(t):
    api = Api(t)
    sites = {"preview": t.site(shop(about='<img src="/nope.png" alt="Us">')).url(), "production": t.site(shop()).url(),
             "program": t.binary, "options": "--without press,phone"}
    job = run_action(t, api, **sites).exits(1, "new faults")
    same(job.artifacts["site-check-report"], ["site-check-comment.md"] + [f"site-check-report.{kind}" for kind in ("html", "json", "md", "xml")],
         "uploads")
    [comment] = api.comments
    [cause] = re.findall(r"### What blocks \(1\)\n\n- \*\*Broken image.*\n  On `/about` .* id `(\w+)`", comment)
    t.run("accept", job.outputs["report"], cause).exits(0)
    same(json.loads((t.dir / "sitecheck-accepted.json").read_text())["accepted"][0]["pages"], ["/about"], "accepted pages")
    run_action(t, api, **sites).exits(0)
    [comment] = api.comments
    assert "Site check: Passed" in comment and "1 ignored" in comment, comment
