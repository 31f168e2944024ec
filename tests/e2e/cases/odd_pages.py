"""Pages whose names or size used to keep them from being judged."""

from journeys import click, on, outcomes, recording
from harness import same
from sign_in import FORM, INSIDE, SIGN_IN, members
from sites import page, scripted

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
