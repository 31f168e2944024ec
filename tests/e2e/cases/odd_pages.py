"""Pages that are hard to judge: by their fields' names, their size, or what they wait for."""

from journeys import click, on, outcomes, recording
from harness import same
from sign_in import FORM, INSIDE, SIGN_IN, members
from sites import OTHER_HOST, Reply, links, page, scripted

MEMBERS = """id attributes checkVisibility childElementCount children classList closest contains firstChild getAttribute
    getAttributeNames getBoundingClientRect getRootNode hasAttribute localName matches nextElementSibling nextSibling nodeType
    parentElement parentNode querySelector querySelectorAll shadowRoot style textContent""".split()
FIELDS = "".join(f'<input type="hidden" name="{name}">' for name in MEMBERS)
NAMED = "".join(f'<form name="{name}"></form>' for name in (
    "body", "createTreeWalker", "documentElement", "elementFromPoint", "evaluate", "images", "querySelector", "querySelectorAll", "title"))


def one(body: str, style: str = "") -> dict[str, str]:
    return {"/": page(body, f"<style>{style}</style>")}


def gate(t, preview, production, *args):
    return t.gate(t.site(preview).url(), t.site(production).url(), *args)


def case_field_names_hide_nothing_from_the_passes(t):
    def body(handler):
        form = f'<form>{FIELDS}<button type="button" class="go">Look up</button><button type="button" onclick="{handler}">Show sizes</button></form>'
        return f'{NAMED}{form}<div><template shadowrootmode="open"><form>{FIELDS}<p>Inside</p></form></template></div>'

    r = gate(t, one(body("sizes.show()"), ".go{display:none}"), one(body("this.after('Small and large')")), "--with", "a11y")
    r.faults({"/": "compare/hidden press/failed"})
    same(r.page("/").get("unfinished"), None, "unfinished passes")


def case_field_names_in_a_shadow_root(t):
    def site(style):
        return one(f'<div><template shadowrootmode="open"><form>{FIELDS}<button style="{style}">Look up</button></form></template></div>')

    gate(t, site("display:none"), site(""), "--without", "press").faults({"/": "compare/hidden"})


def case_field_names_hide_nothing_from_a_journey(t):
    form = f'<form id="f">{FIELDS}<label>Amount <input id="a"></label><button type="button" id="go">Send</button></form>'
    site = t.site({"/": scripted("go.onclick = () => go.after(go.form === f && !(f.matches instanceof Function) ? 'Sent ' + a.value : 'Changed')", form + NAMED)})
    steps = on("change", "aria/Amount", value="12"), click("xpath///button[@id='go']"), on("waitForElement", "text/Sent 12")
    same(outcomes(t.check(site.url(), "--journey", recording(t, "Pay", *steps))), {"Pay": "passed"}, "journeys")


def case_field_names_hide_nothing_from_signing_in(t):
    site = members(t, INSIDE)
    login = site.routes["/login"]
    site.routes["/login"] = lambda request: login(request) if request.method == "POST" else page(NAMED + FORM.replace("<button>", FIELDS + "<button>"))
    t.check(site.url(), *SIGN_IN).faults({"/orders": "image/broken"})


def case_large_page_is_judged(t):
    body = "<p>" + "<i></i>" * 31_000 + '</p><button class="buy">Add to basket</button><button onclick="HANDLER">Show sizes</button>'
    preview, production = one(body.replace("HANDLER", "sizes.show()"), ".buy{display:none}"), one(body.replace("HANDLER", "this.after('Small')"))
    gate(t, preview, production, "--without", "phone").faults({"/": "compare/hidden press/failed"})


def case_control_after_thousands_of_others(t):
    body = '<p><button type="button">Edit</button></p>' * 3_100 + '<button onclick="sizes.show()">Show sizes</button>'
    r = t.check(t.site(one(body)).url(), "--with", "press").faults({"/": "press/failed"})
    assert any("controls and links to press was cut" in gap for gap in r.report["gaps"]), r.report["gaps"]


def case_fifth_kind_of_transparent_section(t):
    body = "".join(f'<div style="height:900px"></div><section class="s{n}"><p>Part {n} of the story</p></section>' for n in range(6))
    r = gate(t, one(body, "section{opacity:0}"), one(body), "--without", "press,phone").faults({"/": "compare/hidden"})
    same(len(r.findings("compare/hidden")), 6, "hidden sections")


def case_page_that_reloads_for_a_new_width(t):
    def site(style):
        return one('<button class="buy">Add to basket</button><script>onresize = () => location.reload()</script>', style)

    gate(t, site(""), site(""), "--timeout", 10).exits(0).faults({})


def case_passes_after_a_step_that_hangs_are_unfinished(t):
    hangs = "<script>addEventListener('sitecheck-ask-clicked', () => { for (;;); })</script>"
    r = t.check(t.site(one(hangs)).url(), "--with", "press,phone", "--timeout", 3).exits(3)
    same(sorted(r.page("/")["unfinished"]), ["look", "phone", "press"], "unfinished passes")


def case_own_script_that_stalls(t):
    other = t.site({"/widget.js": Reply(delay=60)}, host=OTHER_HOST)
    site = t.site({
        "/": page(links("/theirs", "/polls") + '<script async src="/app.js"></script>'),
        "/theirs": page(f'<script async src="{other.url("/widget.js")}"></script>'),
        "/polls": scripted("fetch('/wait'); document.head.append(Object.assign(document.createElement('script'), {src: '/wait?callback=got'}))"),
        "/app.js": Reply(delay=60), "/wait": Reply(delay=60),
    })
    r = t.check(site.url(), "--timeout", 3).exits(3).faults({"/": "status/unverified"})
    same(r.findings("status/unverified")[0]["detail"], site.url("/app.js"), "the file")


def case_gatherer_that_throws_loses_only_its_fact(t):
    # An img of another namespace has no style, which the gatherer of images takes for granted.
    odd = scripted("document.body.append(document.createElementNS('urn:shop', 'img'))", '<img src="/ok.png">' + links("/gone"))
    site = t.site({"/": odd})
    r = t.check(site.url()).faults({"/gone": "status/http-error"})
    assert any('"images" could not be read' in gap for gap in r.report["gaps"]), r.report["gaps"]
    assert t.check(site.url(), "--no-press", "a[").code != 0, "a selector that is not valid was passed over"
