"""Replaying the recordings of Chrome's Recorder."""

import json
from xml.etree import ElementTree

from harness import local, same
from sites import OTHER_HOST, Reply, page, redirect, scripted, text

HOME = "https://shop.invalid"
LEAVES = {"assertedEvents": [{"type": "navigation", "url": f"{HOME}/elsewhere", "title": ""}]}
VOUCHER = {"VOUCHER": "s3cret-voucher"}
OFFLINE = "--block-third-party"


def recording(t, title, *steps, path="/", timeout=10_000):
    start = [
        {"type": "setViewport", "width": 900, "height": 700, "deviceScaleFactor": 1, "isMobile": False, "hasTouch": False, "isLandscape": False},
        {"type": "navigate", "url": "chrome://new-tab-page/"} | LEAVES,
        {"type": "navigate", "url": HOME + path} | LEAVES,
    ]
    return t.write(f"journeys/{title}.json", json.dumps({"title": title, "timeout": timeout, "steps": start + list(steps)}))


def on(kind, *selectors, **more):
    return {"type": kind, "target": "main", "selectors": list(selectors)} | more


def click(*selectors, **more):
    return on("click", *selectors, offsetX=5, offsetY=5, **more)


def holds(expression, **more):
    return {"type": "waitForExpression", "expression": expression} | more


def outcomes(result):
    said = {f["subject"]: f["message"] for f in result.findings("journey/step-failed")}
    return {j["title"]: "passed" if j["passed"] else said[j["title"]] for j in result.report["journeys"]}


CHECKOUT = page("""<form method="post" action="/order"><label>Voucher <input name="code"></label>
<label>Tins <select name="tins"><option>1</option><option>2</option></select></label><button>Place order</button></form>""")
ORDER = (
    on("change", "#gone-since", ["aria/Voucher"], value="${VOUCHER}"),
    on("change", 'xpath///*[@name="tins"]', value="2"),
    click("text/Place order", **LEAVES),
    on("waitForElement", "pierce/#thanks"),
)


def case_order_is_placed_once_on_the_preview_and_audited(t):
    done = scripted("console.error('Used s3cret-voucher')", '<p id="thanks">Thank you</p><img src="/nope.png" alt="x">', canonical="")
    routes = {"/": CHECKOUT, "/order": redirect("/done?order=17", 303), "/done": done}
    preview, production = t.site(routes), t.site(routes)
    r = t.check(preview.url(), "--compare", production.url(), "--journey", recording(t, "Order tea", *ORDER), OFFLINE, env=VOUCHER)
    same([(j["title"], j["passed"], j["steps"], j["failed_step"]) for j in r.report["journeys"]], [("Order tea", True, 7, None)], "journeys")
    same(([q.body for q in preview.hits("/order")], production.writes), ([b"code=s3cret-voucher&tins=2"], []), "orders")
    r.faults({"/done": "image/broken console/error"})
    same(r.findings("image/broken")[0]["steps"][-3:], ['Fill in xpath///*[@name="tins"]', 'Click "Place order"', "Wait for #thanks"], "steps")
    same(len(preview.hits("/done")), 1, "loads of a page that only the journey reaches")
    assert "s3cret" not in r.said + r.file("json") + r.file("html") + r.file("md")
    assert 'alt="Preview of /done"' in r.file("html") and "passed, 7 steps" in r.file("html"), "the picture, and the journey's row"


WIDGETS = scripted(
    """const log = window.log = [];
    for (const type of ['dblclick', 'contextmenu']) pad.addEventListener(type, () => log.push(type));
    pad.onmouseenter = () => log.push('hover');
    host.attachShadow({mode: 'open'}).innerHTML = '<button onclick="log.push(`shadow`)">Inside</button>'; host.state = {open: true};
    note.onkeydown = (event) => { if (event.ctrlKey && event.key === 'k') log.push('shortcut'); };
    far.onclick = () => { if (confirm('Sure?')) { add('<p id="toast">Saved</p>'); setTimeout(() => toast.remove(), 900); } };
    route.onclick = () => history.pushState({}, '', '/next');""",
    """<p id="pad">Pad</p><div id="host"></div><input id="note" aria-label="Note" value="old"><input type="date" id="day" aria-label="Day">
    <div id="editor" contenteditable>draft</div><div id="list" style="height:50px;overflow:auto"><p style="height:500px">Long</p></div>
    <button id="route">On</button><button id="far" style="margin-top:2000px">Save</button>""",
    og_url="",
)


def case_every_kind_of_step(t):
    steps = (
        on("hover", "#pad"), on("doubleClick", "#pad", offsetX=1, offsetY=1), click("#pad", button="secondary"),
        click(["#host", 'aria/Inside[role="button"]']),
        on("change", "aria/Note", value="new é"), on("change", "#day", value="2031-02-03"), on("change", "#editor", value=""),
        click("#note"), *({"type": kind, "key": key} for kind, key in (("keyDown", "Control"), ("keyDown", "k"), ("keyUp", "k"), ("keyUp", "Control"))),
        on("scroll", "#list", y=40), {"type": "scroll", "x": 0, "y": 30},
        holds("innerWidth === 900 && scrollY === 30 && list.scrollTop === 40 && day.value === '2031-02-03' && editor.innerText.trim() === ''"),
        holds("['hover', 'dblclick', 'contextmenu', 'shadow', 'shortcut'].every((event) => log.includes(event))"),
        on("waitForElement", "#note", properties={"value": "new é"}, attributes={"value": "old"}), on("waitForElement", "#host", properties={"state": {"open": True}}),
        click("#far"), on("waitForElement", "#toast"), on("waitForElement", "#toast", visible=False), on("waitForElement", "input", count=2, operator="=="),
        click("#route", **LEAVES), {"type": "waitForURL", "url": f"{HOME}/next"},
        {"type": "emulateNetworkConditions", "download": 0, "upload": 0, "latency": 0}, holds("fetch('/').then(() => false, () => true)"),
        {"type": "close", "target": "main"},
    )
    r = t.check(t.site({"/": WIDGETS}).url(), "--journey", recording(t, "All", *steps), OFFLINE)
    same(outcomes(r), {"All": "passed"}, "journeys")


def case_frames_and_pop_ups(t):
    form = '<!doctype html><form action="/paid"><input name="card" aria-label="Card"><button>Pay</button></form>'
    bank = t.site({"/form": form, "/paid": "<p>Paid</p>", "/window": '<button onclick="opener.postMessage(1, `*`); window.close()">Allow</button>'}, host=OTHER_HOST)
    frames = f'<iframe title="Own" src="/form" style="margin-left:200px"></iframe><iframe title="Bank" src="{bank.url("/form?at=2")}" style="margin:1500px 0 0 90px"></iframe>'
    opener = f'<button onclick="window.open(`{bank.url("/window")}`); onmessage = () => (window.allowed = true)">Connect</button>'
    site = t.site({"/": page(opener + frames), "/form": form, "/paid": "<p>Paid</p>"})
    card = on("change", "aria/Card", value="${VOUCHER}")
    there = {"target": bank.url("/form?at=1")}
    recording(t, "1 own", card | {"frame": [0]}, click("aria/Pay", frame=[0], **LEAVES))
    recording(t, "2 by index", on("change", "aria/Card", value="4242", frame=[1]), click("aria/Pay", frame=[1], **LEAVES))
    recording(t, "3 by address", card | there, click("aria/Pay", **LEAVES) | there)
    window = {"target": bank.url("/window")}
    recording(t, "4 pop-up", click("aria/Connect"), click("aria/Allow") | window, {"type": "close"} | window, holds("window.allowed"))
    # The bank's frame is in the page's process, and then in one of its own.
    for isolation in ("--disable-site-isolation-trials", "--site-per-process"):
        site.requests.clear(), bank.requests.clear()
        r = t.check(site.url(), "--journey", t.dir / "journeys", "--login-origin", bank.origin, "--browser-arg", isolation, env=VOUCHER)
        same(outcomes(r), dict.fromkeys(("1 own", "2 by index", "3 by address", "4 pop-up"), "passed"), f"journeys with {isolation}")
        same([q.target for q in site.hits("/paid") + bank.hits("/paid")], [f"/paid?card={c}" for c in ("s3cret-voucher", "4242", "s3cret-voucher")], "payments")
    r = t.check(site.url(), "--journey", t.dir / "journeys/3 by address.json", env=VOUCHER).exits(1)
    assert f"--login-origin {bank.origin}" in outcomes(r)["3 by address"] and len(bank.hits("/paid")) == 2


def case_failures_name_their_step_in_every_report_and_shard(t):
    production = t.site({"/": CHECKOUT}, fallback=text("ok"))
    dead = f'<button disabled>Pay</button><p hidden id="unseen">x</p><button>Dead</button><a href="{production.url()}">Live</a>'
    site = t.site({"/": CHECKOUT, "/dead": page(dead), "/order": redirect("/done", 303), "/done": Reply(page("<p>Try later</p>"), 500)})
    soon = {"timeout": 300}
    recording(t, "a", *ORDER[:3], ORDER[3] | soon)
    recording(t, "b", click("aria/Pay", **soon), path="/dead")
    recording(t, "c", click("#unseen", **soon), path="/dead")
    recording(t, "d", click("aria/Dead", **LEAVES, **soon), path="/dead")
    recording(t, "e", click("aria/Live", **LEAVES), click("text/Place order", **soon), path="/dead")
    common = ("--urls", t.write("urls.txt", "/\n/dead\n"), "--compare", production.url(), "--journey", t.dir / "journeys", OFFLINE)
    shards = [t.check(site.url(), *common, "--shard", f"{n}/2", env=VOUCHER).exits(1) for n in (1, 2)]
    assert "data:image/jpeg" in shards[1].file("html") and "b: failed at step 4 of 4" in shards[1].stdout
    out = t.new_out()
    r = t.run("merge", *(s.out / "site-check-report.json" for s in shards), "--out", out, "--format", "json,md,junit", out=out).exits(1)
    same(outcomes(r), {
        "a": "Step 7 of 7 (Wait for #thanks) failed: its element did not appear (waited 0.3 s)",
        "b": 'Step 4 of 4 (Click "Pay") failed: its element stayed disabled (waited 0.3 s)',
        "c": "Step 4 of 4 (Click #unseen) failed: its element stayed hidden (waited 0.3 s)",
        "d": 'Step 4 of 4 (Click "Dead") failed: it did not lead to another page (waited 0.3 s)',
        "e": f'Step 5 of 5 (Click "Place order") failed: the page has left for {production.origin}, where the recording is not to run (waited 0.3 s)',
    }, "journeys")
    same((site.writes, production.writes, r.paths), (["POST /order"], [], ["/", "/dead", "/done"]), "writes and pages")
    same({local(f["page"]) for f in r.findings("journey/step-failed")}, {"/dead", "/done"}, "pages at fault")
    cases = ElementTree.fromstring(r.file("xml").encode()).findall(".//testcase[@classname='sitecheck.journeys'][failure]")
    same(sorted(case.get("name") for case in cases), list("abcde"), "failing JUnit cases")
    assert "failed at step 7 of 7" in r.file("md")
