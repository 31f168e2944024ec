"""The demo shop has its four faults, and no other finding of any severity."""

from harness import ROOT, local, same


def case_has_exactly_its_planted_faults(t):
    r = t.check(ROOT / "fixtures/demo-shop").exits(1)
    same(sorted((local(f["page"]), f["rule"]) for f in r.report["findings"]), [
        ("/", "image/broken"),
        ("/basket", "console/exception"),
        ("/brewing", "seo/description-missing"),
        ("/teas/earl-grey", "image/broken"),
        ("/teas/winter-spice", "status/soft-404"),
    ], "findings")
    same(set(r.subjects("image/broken")), {"/images/earl_grey.svg"}, "broken images")
    same(len(r.paths), 9, "pages")
