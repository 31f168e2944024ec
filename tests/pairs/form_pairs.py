"""Forms. Like controls are only tried on two pages, so each page's button has a name of its own."""

from sites import scripted
from suite import Pair, Result, Suite, new_faults, on, same

LOST, CHANGED, FAILED = "compare/result-lost", "compare/request-changed", "press/failed"
NOT_GREYED = "<style>button{color:#000;background:#eee;border:1px solid #000}</style>"
FIELDS = '<label>Name <input name="who"></label><label>Email <input name="email"></label>'
CHECK = "if (!f.who.value || !f.email.value.includes('@')) return out.textContent = 'Please fill in both';"
SEND = "fetch('/api/notes/7', {method: 'POST', body: JSON.stringify({who: f.who.value, email: f.email.value})}).catch(() => {});"


def form(name: str, handler: str = CHECK + SEND, fields: str = FIELDS, more: str = "") -> str:
    body = f'<form id="f">{fields}<button id="b">{name}</button></form><p id="out"></p>'
    return scripted(f"f.onsubmit = e => {{ e.preventDefault(); {handler} }}; {more}", body, head=NOT_GREYED)


def edited(html: str, old: str, new: str, rules: str = "", **expected: str) -> Pair:
    assert old in html
    return Pair(html, html.replace(old, new), rules, **expected)


CONSTRAINED = """<label>Code <input name="code" required pattern="[A-Z]{2}-\\d{3}"></label><label>Cups <input type="number" required min="10" step="5"></label>
    <label>Day <input type="date" required max="2020-01-01"></label><label>Size <select required><option></option><option>Tin</option></select></label>
    <label><input type="checkbox" required> Terms</label><label><input type="radio" name="r" required> Post</label>
    <input name="trap" aria-label="Site" style="position:absolute;left:-999px">"""
RECORD = """<label>Email <input name="email" value="a@example.org"></label><label>Tea <input name="tea" value="Assam"></label>
    <label>Name <input name="who" value="Ada"></label><label>City <input name="city" value="Bonn"></label>"""
CONFIRM = f"""out.innerHTML = '<button>Confirm</button>'; out.firstChild.onclick = () => {{ {SEND} }};"""
STEP = "if (two.hidden) return two.hidden = false, b.textContent = 'Finish';"
TO_LIST = """f.outerHTML = '<p role="alert">Saved <button>Undo</button></p><div><button disabled>Next page</button></div>';
    const data = JSON.stringify({who, email}); setTimeout(() => fetch('/api/notes/7', {method: 'POST', body: data}).catch(() => {}), 2500);"""
IN_STEPS = FIELDS.replace("<label>Email", '<label id="two" hidden>Email')
PAIRS = {
    "/unsent": edited(form("Book"), SEND, "out.textContent = 'Thank you';", LOST),
    "/dropped": edited(form("Post"), "email: f.email.value", "email: f.email.text", LOST),
    "/unchecked": edited(form("Apply"), CHECK, "", LOST),
    "/renamed": edited(form("Join"), "email: f", "mail: f", CHANGED, near=LOST),
    "/constrained": edited(form("Order", "if (!f.trap.value) out.append(f.code.value)", CONSTRAINED), "f.code", "f.kode", FAILED),
    "/notes/3": edited(form("Update", SEND, RECORD), 'value="Bonn"', "", "compare/data-lost"),
    "/notes/4": edited(form("Store", SEND, RECORD).replace("Ada", "Eve"), 'Eve"></label><label>City <input name="city" value="Bonn"', 'Bo"></label><label>City <input name="city"', near="compare/data-lost"),
    "/encoded": edited(form("Save"), "email: f.email.value", "email: btoa(f.email.value)", near=f"{LOST} {CHANGED}"),
    "/confirmed": edited(form("Reserve"), SEND, CONFIRM, near=LOST),
    "/in-steps": Pair(form("Finish"), form("Next", "if (!f.who.value) return out.textContent = 'Who are you?';" + STEP + SEND, IN_STEPS),
                      near="compare/hidden", excuse="in a form's later step"),
    "/undoable": edited(form("Keep"), SEND, "const who = f.who.value, email = f.email.value;" + TO_LIST, near=LOST),
    "/new-file": edited(form("Request"), "<button", '<label>Photo <input type="file" required></label><button', near=LOST),
    "/waits": Pair(form("Add"), form("Add", more="b.disabled = true; f.oninput = () => b.disabled = !f.email.value"), near="compare/control-dead"),
}


def details(r: Result) -> None:
    same(on(r, "/dropped")["message"], 'Filling in the form and pressing "Post" sends it without the value of "Email"', "message")
    same(on(r, "/unchecked")["message"], 'Pressing "Apply" no longer refuses the empty form', "message")
    same(len(new_faults(r)), 6, "findings")


FORMS = Suite("forms", "gate", ["--verbose"], PAIRS, details)
