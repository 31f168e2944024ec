"""What the page record holds of an action's outcome."""

import json

from harness import same
from sites import page, scripted


def outcomes(t, site):
    records = t.write("records.jsonl", "")
    t.check(site.url(), "--with", "press", env={"SITECHECK_RECORDS": str(records)}).exits(0)
    explored = json.loads(records.read_text().splitlines()[0])["preview"]["exploration"]
    return {explored["controls"][each["control"] - 1]["name"]: each["outcome"] for each in explored["attempts"] if each["verb"] == "press"}


def case_what_came_went_and_moved(t):
    site = t.site({"/": page(
        '<p id="closed">The shop is closed</p><p>Green tea</p><input id="note" aria-label="Note">'
        '<button onclick="document.querySelector(\'#closed\').outerHTML = \'<h2>Open</h2><p>Until six</p>\'; note.focus()">Open</button>'
        '<button onclick="history.pushState(0, \'\', \'?sort=name\')">Sort</button>')})
    found = outcomes(t, site)
    opened = found["Open"]
    same((opened["came"]["texts"], opened["went"]["texts"]), (["Open", "Until six"], ["The shop is closed"]), "texts")
    assert "Green tea" in opened["moved"]["texts"], opened["moved"]
    same(opened["focus"], "input#note", "focus")
    same((found["Sort"]["address"], found["Sort"]["isRouted"]), (site.url("/?sort=name"), False), "address")


def case_requests_with_their_fields(t):
    site = t.site({"/": scripted(
        """save.onclick = () => fetch('/api/tea?v=2', {method: 'PUT', body: JSON.stringify({tea: {name: 'Sencha'}})}).catch(() => {});
        upload.onclick = () => fetch('/api/photo', {method: 'POST', body: new FormData(order)}).catch(() => {});""",
        '<button id="save">Keep</button><button id="upload">Attach</button>'
        '<form id="order" method="post" action="/notes"><input name="note" aria-label="Note" value="a b"><button>Note it</button></form>')})
    sent = {name: [(r["method"], r.get("isHeld"), {f["name"]: f["value"] for f in r["fields"]}) for r in outcome["requests"]]
            for name, outcome in outcomes(t, site).items()}
    same(sent, {"Keep": [("PUT", True, {"v": "2", "tea.name": "Sencha"})], "Attach": [("POST", True, {"note": "a b"})],
                "Note it": [("POST", True, {"note": "a b"})]}, "requests")
    same(site.writes, [], "writes")
