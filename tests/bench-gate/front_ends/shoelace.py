"""A plant nursery on Shoelace and Lit, all of it in shadow roots. Its screens are apps/plant-nursery.js."""
from case import BROKEN, HARMLESS, Case
from packages import bundled, installed
from patches import Patch, between
from rest import Row, rest_api
from serving import Site

PAGE = """<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Plant nursery</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="/themes/light.css"><link rel="stylesheet" href="/themes/dark.css"><style>
body { margin: 16px; font-family: sans-serif; background: var(--sl-color-neutral-0); color: var(--sl-color-gray-900) }
</style></head><body><nursery-app></nursery-app><script src="/app.js"></script></body></html>"""
LIT_VERSIONS = {"2.19.1": "3.2.1", "2.20.1": "3.3.0"}
LIST, FORM = ["/plants"], ["/quote"]


def plants(first_id: int, kinds: list[str], varieties: list[str]) -> list[Row]:
    names = [f"{variety} {kind}" for variety in varieties for kind in kinds]
    return [{"id": n, "name": name, "light": ("Sun", "Shade", "Indoors")[n % 3], "price": n * 37 % 41 + 4.5}
            for n, name in enumerate(names, first_id)]


PLANTS = plants(1, ["fern", "maple", "lavender", "ivy", "bamboo"], ["Silver", "Dwarf", "Trailing", "Alpine"])
OTHER_PLANTS = plants(301, ["willow", "aster", "thyme", "orchid"], ["Golden", "Creeping", "Winter", "Marsh"])


def nursery(*patches: Patch, version: str = "2.20.1", rows: list[Row] = PLANTS, light: str = "light") -> Site:
    project = installed(f"shoelace-{version}", {
        "@shoelace-style/shoelace": version, "lit": LIT_VERSIONS[version], "esbuild": "0.25.9"}, "2026-05-01")
    api = rest_api({"plants": [{**row, light: row["light"]} for row in rows]}, filters=(light,))
    return (Site(bundled("plant-nursery.js", patches, project), api, fallback=True).put("/index.html", PAGE)
            .mount("/themes/", project / "node_modules/@shoelace-style/shoelace/dist/themes"))


IN_STEPS = (
    ("outcome: { state: true }", "outcome: { state: true }, contact: { state: true }"),
    ("const answers = serialize(event.target);", """const answers = { ...this.contact, ...serialize(event.target) };
    if (!this.contact) return void (this.contact = answers);"""),
    ("${contact} ${garden}", "<p>Step ${this.contact ? 2 : 1} of 2</p>${this.contact ? garden : contact}"),
    (">Request a quote<", '>${this.contact ? "Request a quote" : "Continue"}<'),
)
LOAD_MORE = (
    ("this.plants = plants;", "this.plants = view.page > 1 ? [...this.plants, ...plants] : plants;"),
    (between('<div class="row pager">', "<sl-dialog"), """${page < this.pages ? html`<div class="row">
        <sl-button @click=${() => this.show({ page: page + 1 })}>Load more</sl-button></div>` : nothing}"""),
)

CASES = [
    Case(HARMLESS, "wc-minor", "Shoelace 2.19.1 to 2.20.1, Lit 3.2.1 to 3.3.0", LIST + FORM,
         lambda: nursery(version="2.19.1"), nursery),
    Case(HARMLESS, "wc-form-steps", "the form is split into two steps", FORM, nursery, lambda: nursery(*IN_STEPS)),
    Case(HARMLESS, "wc-load-more", 'the pager becomes "Load more"', LIST, nursery, lambda: nursery(*LOAD_MORE)),
    Case(HARMLESS, "wc-parameter-renamed", "the Light parameter is renamed together with the API", LIST, nursery,
         lambda: nursery(('query.set("light"', 'query.set("exposure"'), light="exposure")),
    Case(HARMLESS, "wc-other-records", "the preview has other, and fewer, plants", LIST, nursery,
         lambda: nursery(rows=OTHER_PLANTS)),

    Case(BROKEN, "wc-search-dead", "search listens for an event that the field does not send", LIST, nursery,
         lambda: nursery(("@sl-input=", "@sl-search="))),
    Case(BROKEN, "wc-select-ignored", "the Light select listens for `change`, and filters nothing", LIST, nursery,
         lambda: nursery(("clearable @sl-change=", "clearable @change="))),
    Case(BROKEN, "wc-pager-stuck", "Next reloads the first page", LIST, nursery,
         lambda: nursery(("page: 1, ...change", "...change, page: 1"))),
    Case(BROKEN, "wc-form-unvalidated", "an empty form is sent", FORM, nursery,
         lambda: nursery(("<form @submit", "<form novalidate @submit"))),
    Case(BROKEN, "wc-back-dead", "Back changes the address, and not the screen", LIST, nursery,
         lambda: nursery(('addEventListener("popstate"', 'this.addEventListener("popstate"'))),
    Case(BROKEN, "wc-keyboard-lost", '"Delivery times" becomes a div that Tab does not reach', LIST, nursery,
         lambda: nursery(("<sl-button @click=${this.openDelivery}>Delivery times</sl-button>",
                          '<div class="chip" @click=${this.openDelivery}>Delivery times</div>'))),
]
