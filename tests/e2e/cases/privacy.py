"""What only a signed-in production shows is not published, and tokens are masked."""

from harness import same
from sites import Reply, links, page, prose, scripted

NAME, KEY, INVITE = "Morag", "live_51Zr8KdW3vYqT7uXn2", "9c1a2b3c4d5e6f70819abd"


def text_of(*paths):
    return "".join(path.read_text() for path in paths).replace("\\", "")


def case_signed_in_production_is_not_published(t):
    production = t.site({
        "/": scripted(f"console.error('Hello, {NAME}')", f"<p>Owner: {NAME}</p><p>Uses: {KEY}</p>" + links(f"/people/{NAME}", f"/i/{INVITE}", "/down")
                      + prose("Shared", 9) + f"<h2>Notes of {NAME}</h2>" + prose("Notes")),
        f"/people/{NAME}": page(), f"/i/{INVITE}": page(), "/down": page()})
    preview = t.site({"/": page("<p>Owner: undefined</p><p>Uses: undefined</p>" + links("/down") + prose("Shared", 9)), "/down": Reply(status=500)})
    summary, accepted = t.dir / "summary.md", t.dir / "sitecheck-accepted.json"
    ci, formats = {"CI": "true", "GITHUB_STEP_SUMMARY": str(summary)}, ("--format", "comment,html,md,junit")
    args = (preview.url(), production.url(), "--compare-cookie", "session=1", "--without", "press,a11y,phone", "--verbose", *formats)

    r = t.gate(*args, env=ci).exits(1)
    out = t.new_out()
    merged = t.run("merge", r.out / "site-check-report.json", "--out", out, *formats, out=out, env=ci).exits(1)
    t.run("accept", r.out, "--all").exits(0)
    comment = text_of(r.out / "site-check-comment.md")
    same(text_of(out / "site-check-comment.md"), comment, "the comment of a stored report")
    published = r.said + merged.said + comment + text_of(summary, accepted)
    same([text for text in (NAME, KEY, INVITE) if text.lower() in published.lower()], [], "published")
    assert "compare/section-missing" in comment and "`/down, /[private-" in comment, comment

    assert NAME in r.file("md") and INVITE in r.file("json") and KEY not in r.file("json")
    readable = text_of(*(r.out / f"site-check-report.{kind}" for kind in ("html", "md", "xml")))
    same([text for text in (KEY, INVITE) if text in readable], [], "tokens that are not masked")

    later = t.gate(*args, env=ci).exits(0)
    assert "matched nothing" not in later.said, later.said
    accepted.unlink()
    assert NAME in t.run("merge", r.out / "site-check-report.json", "--out", out, out=out, env={"CI": ""}).exits(1).stdout
