"""What a comparison makes of an API's errors, of another account's data, and of a server that chooses at random."""

import itertools
import json

from harness import same
from sites import Reply, page, prose

ASK = "const ask = query => fetch('/api', {method: 'POST', body: JSON.stringify({query})}).then(r => r.json());"
OFFER = '<p class="offer">Free delivery on your first order this week</p>'


def graphql(request):
    query = json.loads(request.body)["query"]
    message = "PersistedQueryNotFound" if "hashed" in query else "No such field"
    answer = {"data": {"price": 8}} | ({} if "price" in query else {"errors": [{"message": message}]})
    return Reply(json.dumps(answer), status=400 if "invalid" in query else 200, type="application/json")


def asking(*fields, pressed="price"):
    calls = "".join(f"ask('{{ {field} }}');" for field in fields)
    button = f"""<button onclick="ask('{{ {pressed} }}').then(() => this.textContent = 'Asked')">Ask</button>"""
    return page(f"{prose('Tea', 2)}{button}<script>{ASK}{calls}</script>")


def case_graphql_errors_fail_whatever_the_status(t):
    before = {path: asking("me") for path in ("/", "/partial", "/invalid", "/pressed")}
    after = {
        "/": asking("me", "price", "hashed"),
        "/partial": asking("me", "cost"),
        "/invalid": asking("me", "invalid"),
        "/pressed": asking("me", pressed="stock"),
    }
    preview, production = (t.site(pages | {"/api": graphql}) for pages in (after, before))
    r = t.gate(preview.url(), production.url(), "--urls", t.write("urls.txt", "\n".join(after))).exits(1)
    r.faults({path: "resource/failed" for path in after if path != "/"})
    same({f["subject"].split("#")[1] for f in r.findings("resource/failed") if f["state"] == "new"}, {"cost", "invalid", "stock"}, "queries")


def case_empty_list_of_another_account_is_to_review(t):
    def orders(*names):
        return {"/": page("<h2>Orders</h2><div>" + "".join(f"<article><h3>{name}</h3>{prose(name, 2)}</article>" for name in names) + "</div>")}

    preview, production = t.site(orders()), t.site(orders("Sencha", "Assam", "Mint"))
    t.gate(preview.url(), production.url(), "--cookie", "session=abcdef123456").exits(0).faults({"/": "compare/data-lost"})


def case_blank_field_of_a_record_blocks_between_live_sites(t):
    def record(city):
        values = {"Name": "Ada", "Tea": "Assam", "Street": "Mill Lane", "City": city}
        fields = "".join(f'<label>{name} <input name="{name}" value="{value}"></label>' for name, value in values.items())
        return {"/customers/3": page(f'<form method="post">{fields}<button>Save</button></form>')}

    preview, production = t.site(record("")), t.site(record("Bonn"))
    r = t.gate(preview.url("/customers/3"), production.url(), "--urls", t.write("urls.txt", "/customers/3"))
    r.exits(1).faults({"/customers/3": "compare/data-lost"})


def case_five_loads_agree_once_a_cause(t):
    shown, hidden = (page(prose("Tea", 2) + OFFER, style) for style in ("", "<style>.offer{display:none}</style>"))
    paths = ["/", "/a", "/b"]

    def gate(variants):
        turns = {path: variants() for path in paths}
        preview = t.site({path: lambda request, path=path: next(turns[path]) for path in paths})
        production = t.site(dict.fromkeys(paths, shown))
        urls = t.write("urls.txt", "\n".join(paths))
        r = t.check(preview.url(), "--compare", production.url(), "--urls", urls, "--with", "look", "--fail-on", "warning", "--format", "json")
        return r, sorted(len(preview.hits(path)) for path in paths)

    r, loads = gate(lambda: itertools.repeat(hidden))
    r.exits(1).faults(dict.fromkeys(paths, "compare/hidden"))
    same(loads, [2, 2, 5 + 2], "loads of the preview's pages, of which two find the line to fix")
    r, loads = gate(lambda: itertools.chain([hidden] * 4, itertools.repeat(shown)))
    r.exits(0).faults({})
    same(loads, [2, 2, 5], "loads of the preview's pages")
