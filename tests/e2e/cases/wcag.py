"""The a11y pass, which is axe-core."""

import json
import re

from harness import ROOT, local, same
from shop import edited, shop
from sites import Reply, hub, js, page

A11Y = ("--with", "a11y")
AXE = ROOT / "packaging/axe-core/node_modules/axe-core/axe.min.js"
FAINT = '<p class="{}" style="color:#aaa">Delivery takes three days.</p>'
SMALL = "width:10px;height:10px;padding:0;display:block"
SCROLLS = 'style="height:20px;overflow:auto"><p style="height:200px">Terms</p></div>'

# In each, [a|b] is `a` on the faulty page and `b` on the sound one.
IN_BODY = {
    "area-alt": '<img src="/ok.png" alt="Map" usemap="#m"><map name="m"><area href="/" coords="0,0,40,40" [|alt="Home"]></map>',
    "aria-allowed-attr": '<p><button [aria-checked|aria-pressed]="true">Bold</button></p>',
    "aria-command-name": '<div role="menu"><div role="menuitem" [|aria-label="Cut"]></div></div>',
    "aria-conditional-attr": '<p><input type="checkbox" aria-label="Wrap" [aria-checked="true"|checked]></p>',
    "aria-deprecated-role": '<div role="[directory|note]">Teas</div>',
    "aria-hidden-focus": '<p aria-hidden="true"><a href="/" [|tabindex="-1"]>Away</a></p>',
    "aria-input-field-name": '<div role="textbox" [|aria-label="Note"]></div>',
    "aria-meter-name": '<div role="meter" aria-valuenow="3" [|aria-label="Strength"]></div>',
    "aria-progressbar-name": '<div role="progressbar" aria-valuenow="3" [|aria-label="Upload"]></div>',
    "aria-prohibited-attr": '<div aria-label="Stars" [|role="img"]></div>',
    "aria-required-attr": '<div role="checkbox" [|aria-checked="false"]>Gift wrap</div>',
    "aria-required-children": '<div role="list"><div role="[note|listitem]">One</div></div>',
    "aria-required-parent": '<div [|role="list"]><div role="listitem">Two</div></div>',
    "aria-roles": '<div role="[notte|note]">Three</div>',
    "aria-tab-name": '<div role="tablist"><div role="tab" [|aria-label="First"]></div></div>',
    "aria-toggle-field-name": '<div role="switch" aria-checked="true" [|aria-label="Dark"]></div>',
    "aria-tooltip-name": '<div role="tooltip">[|Hint]</div>',
    "aria-valid-attr": '<p aria-[hiden|hidden]="true">Four</p>',
    "aria-valid-attr-value": '<p aria-live="[loudly|polite]">Five</p>',
    "autocomplete-valid": '<p><input aria-label="Mail" autocomplete="[e-mail|email]"></p>',
    "avoid-inline-spacing": '<p style="letter-spacing:0[ !important|]">Six words are set very tight</p>',
    "blink": "<p><[blink|b]>Sale</[blink|b]></p>",
    "button-name": '<p><button style="all:unset">[|Send]</button></p>',
    "color-contrast": '<p style="color:[#aaa|#555]">Seven</p>',
    "definition-list": "<dl><dt>Tea</dt><dd>Leaves</dd>[<p>Loose</p>|]</dl>",
    "dlitem": "[|<dl>]<dt>Pot</dt><dd>Clay</dd>[|</dl>]",
    "frame-title": '<iframe [|title="Empty"]></iframe>',
    "image-alt": '<img src="/ok.png" alt="[ |Leaf]">',
    "input-button-name": '<p><input type="button" style="all:unset" value="[|Go]"></p>',
    "input-image-alt": '<p><input type="image" src="/ok.png" width="0" height="0" [|alt="Go"]></p>',
    "label": '<p><input style="all:unset;width:0" [|aria-label="Town"]></p>',
    "label-content-name-mismatch": '<p><button aria-label="[Forward|Next page]">Next</button></p>',
    "link-in-text-block": '<p style="color:#222">Read all that we know about <a href="/" style="color:#224[;text-decoration:none|]">tea</a> here.</p>',
    "link-name": '<p><a href="/">[|Start]</a></p>',
    "list": "<ul><[p|li]>Eight</[p|li]></ul>",
    "listitem": "[|<ul>]<li>Nine</li>[|</ul>]",
    "marquee": "<[marquee|p]>News</[marquee|p]>",
    "nested-interactive": '<div role="button" tabindex="0" style="padding:30px">Open <[a href="/"|b]>more</[a|b]></div>',
    "object-alt": '<object data="/ok.png" [|aria-label="Leaf"]></object>',
    "role-img-alt": '<div role="img" [|aria-label="Chart"]></div>',
    "scrollable-region-focusable": '<div [|tabindex="0"] ' + SCROLLS,
    "select-name": '<p><select style="all:unset;width:0" [|aria-label="Size"]><option>S</option></select></p>',
    "summary-name": '<details><summary style="display:block">[|More]</summary>Ten</details>',
    "svg-img-alt": '<svg role="img" width="9" height="9">[|<title>Dot</title>]</svg>',
    "target-size": f'<div><button aria-label="Up" style="[{SMALL}|padding:12px]">+</button><button aria-label="Down" style="[{SMALL}|padding:12px]">-</button></div>',
    "td-headers-attr": '<table><tr><th id="h">Tea</th></tr><tr><td id="d" headers="[d|h]">Assam</td></tr></table>',
    "valid-lang": '<p lang="[zzzzq|fr]">Bonjour</p>',
}
WHOLE_PAGE = {
    "aria-hidden-body": page().replace("<body>", '<body aria-hidden="[true|false]">'),
    "document-title": page(title="[|<title>Tea</title>]"),
    "html-lang-valid": page(lang=' lang="[zzzzq|de]"'),
    "html-xml-lang-mismatch": page(lang=' lang="en" xml:lang="[fr|en]"'),
    "meta-refresh": page(head='<meta http-equiv="refresh" content="[600|80000]">'),
    "meta-viewport": page().replace("device-width", "device-width[,user-scalable=no|]"),
}


def variant(markup, faulty):
    return re.sub(r"\[([^][|]*)\|([^][]*)\]", r"\1" if faulty else r"\2", markup)


def violated(result):
    return {f["rule"].removeprefix("wcag/") for f in result.report["findings"] if f["rule"].startswith("wcag/")}


def case_each_rule_fires_and_its_near_miss_is_quiet(t):
    roomy = "<style>main>*{margin:30px 0} button,input{min-height:0}</style>"
    pages = {"/body": page("".join(IN_BODY.values()), head=roomy)} | {f"/{rule}": markup for rule, markup in WHOLE_PAGE.items()}
    faulty, sound = (t.site(hub({path: variant(markup, side) for path, markup in pages.items()})) for side in (True, False))
    listed = {word.removeprefix("wcag/") for word in t.run("rules").stdout.split() if word.startswith("wcag/")}
    same(listed ^ (IN_BODY.keys() | WHOLE_PAGE.keys()), set(), "rules without a sample")
    same(listed ^ violated(t.check(faulty.url(), *A11Y)), set(), "rules that did not fire")
    same(violated(t.check(sound.url(), *A11Y)), set(), "rules that fired on sound pages")


def case_rules_are_axes_and_block_by_its_impact(t):
    script = f"console.log(JSON.stringify(require({json.dumps(str(AXE))})._audit.rules, ['id', 'impact', 'tags', 'reviewOnFail']))"
    rules = json.loads(t.finish(t.spawn(["node", "-e", script]), t.dir).stdout)
    levels = {"wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"}
    decisive = {r["id"]: r["impact"] for r in rules
                if levels & set(r["tags"]) and not {"experimental", "deprecated"} & set(r["tags"]) and not r.get("reviewOnFail")}
    # The first needs the inside of frames, a11y/lang-missing is the second, and the others only ask for a review.
    left_out = {"frame-focusable-content", "html-has-lang", "form-field-multiple-labels", "server-side-image-map", "th-has-data-cells", "video-caption"}
    same(decisive.keys() ^ (IN_BODY.keys() | WHOLE_PAGE.keys()), left_out, "rules that differ")
    worse = t.site({"/": page(variant("".join(IN_BODY.values()), True))})
    r = t.gate(worse.url(), t.site({"/": page()}).url(), "--without", "look,phone,press", *A11Y)
    for f in r.report["findings"]:
        if f["rule"].startswith("wcag/"):
            same(f["severity"], "error" if decisive[f["rule"][5:]] in ("serious", "critical") else "warning", f["rule"])


def case_strict_policy_and_no_second_finding(t):
    trap = '<script src="/trap.js"></script><p id="axe">Axes</p>'
    site = t.site({"/": page(trap + '<ul><p>Not an item</p></ul><img src="/ok.png">', lang=""), "/trap.js": js("Array.prototype.map = null")})
    site.headers = {"Content-Security-Policy": "default-src 'self'"}
    r = t.check(site.url(), *A11Y).exits(0).faults({"/": "a11y/alt-missing a11y/lang-missing wcag/list"})
    assert r.findings("wcag/list")[0]["selector"] and "1.3.1" in r.findings("wcag/list")[0]["detail"]


def case_only_new_violations_block_and_a_footer_is_one_cause(t):
    production = t.site(shop("footer p{color:#456}", about=FAINT.format("note_x7Gk2")))
    rebuilt = shop("footer p{color:#456}", about="<p>New this week.</p>" + FAINT.format("note_Qp91z"))
    worse = t.site(edited(rebuilt, 'class="price"', 'class="price" style="color:#bbb"'))
    r = t.gate(worse.url(), production.url(), "--without", "look,phone,press", *A11Y).errors({"/teas": "wcag/color-contrast"})
    causes = {}
    for f in r.findings("wcag/color-contrast"):
        causes.setdefault((f["id"], f["state"]), []).append(local(f["page"]))
    same(sorted((state, sorted(pages)) for (_, state), pages in causes.items()),
         [("existing", ["/", "/about", "/teas"]), ("existing", ["/about"]), ("new", ["/teas"] * 3)], "causes")


def case_page_too_large_for_the_time_is_named(t):
    # For each of these lines axe sorts all that lie in the same place, so the page loads at once and takes minutes to audit.
    huge = page("".join(f'<p style="position:absolute;top:99px;color:#aaa">Line {n}</p>' for n in range(4000)), lang="")
    r = t.check(t.site(hub({"/huge": Reply(huge)})).url(), *A11Y, "--timeout", "4").has("/huge", "a11y/lang-missing")
    assert "a11y pass did not finish on /huge" in r.stdout and not r.findings("status/load-failed"), r.stdout
