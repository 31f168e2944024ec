"""What a journey's assertions and keys are worth."""

from harness import same
from journeys import holds, on, outcomes, recording
from sites import data, page, scripted


def replay(t, body, **steps):
    for title, step in steps.items():
        recording(t, title, step)
    return outcomes(t.check(t.site({"/": body}).url(), "--journey", t.dir / "journeys"))


def case_hidden_element_proves_nothing(t):
    ways = {
        "hidden": '<p id="hidden" hidden>Thanks</p>',
        "clear": '<div style="opacity:0"><p id="clear">Thanks</p></div>',
        "folded": '<div style="height:0;overflow:hidden"><p id="folded">Thanks</p></div>',
        "empty": '<div id="empty"></div>',
    }
    steps = {name: on("waitForElement", f"#{name}", timeout=300) for name in ways}
    steps["worded"] = on("waitForElement", "#hidden", properties={"textContent": "Thanks"}, timeout=300)
    got = replay(t, page("".join(ways.values())), **steps)
    same([name for name in steps if "stayed hidden" not in got[name]], [], "journeys that did not fail for a hidden element")


def case_elements_that_count(t):
    body = scripted("new IntersectionObserver(([seen]) => seen.isIntersecting && (late.style.opacity = 1)).observe(late)", """
        <div id="wrapper"><p style="position:fixed;top:0">Thanks</p></div><b id="boxless" style="display:contents">Thanks</b>
        <p id="spinner" hidden>Wait</p><input id="token" type="hidden"><input id="agreed" type="checkbox" checked hidden>
        <p id="status" role="status" style="position:absolute;width:1px;height:1px;overflow:hidden">Saved</p><p id="aside" style="position:absolute;left:-999px">Saved</p>
        <ul><li>Sencha</li><li hidden>Template</li></ul><p id="late" style="margin-top:3000px;opacity:0">Thanks</p>""")
    steps = [on("waitForElement", selector) for selector in ("#wrapper", "#boxless", "#status", "#aside", "#token", "meta[charset]", "#late")] + [
        on("waitForElement", "#spinner", visible=False),
        on("waitForElement", "#agreed", properties={"checked": True}),
        on("waitForElement", "li", count=1, operator="=="),
    ]
    same(outcomes(t.check(t.site({"/": body}).url(), "--journey", recording(t, "All", *steps))), {"All": "passed"}, "journeys")


def case_keys_have_their_codes(t):
    body = scripted("window.keys = []; a.onkeydown = e => keys.push(e.keyCode + (e.shiftKey ? '^' : '') + e.code)", '<label>Amount <input id="a"></label>')
    wanted = "49Digit1,190Period,189Minus,50^Digit2,65^KeyA,222^Quote,113F2"
    steps = on("change", "#a", value='1.-@A"'), {"type": "keyDown", "key": "F2"}, holds(f"""a.value === '1.-@A"' && keys.join() === '{wanted}'""")
    same(outcomes(t.check(t.site({"/": body}).url(), "--journey", recording(t, "Type", *steps))), {"Type": "passed"}, "journeys")


def case_going_offline_and_back(t):
    def network(speed):
        return {"type": "emulateNetworkConditions", "download": speed, "upload": speed, "latency": 0}

    steps = network(0), holds("fetch('/').then(() => false, () => !navigator.onLine)"), network(-1), holds("fetch('/').then(() => navigator.onLine)")
    same(outcomes(t.check(t.site({"/": page()}).url(), "--journey", recording(t, "Away", *steps))), {"Away": "passed"}, "journeys")


def case_page_that_never_loads_fails_its_step(t):
    site = t.site({"/": page('<button id="pay" onclick="location = \'/paid\'">Pay</button>'), "/paid": page('<script src="/never.js"></script>'), "/never.js": data({}, delay=60)})
    step = on("click", "#pay", timeout=300, assertedEvents=[{"type": "navigation"}])
    said = outcomes(t.check(site.url(), "--timeout", 2, "--journey", recording(t, "Pay", step)))["Pay"]
    assert "did not finish loading" in said, said
