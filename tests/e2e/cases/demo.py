"""The demo shop has its four faults and no other finding, and its release has its own."""

import shutil
import subprocess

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


def case_its_release_is_gated(t):
    release = shutil.copytree(ROOT / "fixtures/demo-shop", t.dir / "release")
    subprocess.run(["sed", "-i", "-f", ROOT / "fixtures/demo-release.sed", *release.glob("*.*")], check=True)
    findings = t.gate(release, ROOT / "fixtures/demo-shop").exits(1).report["findings"]
    same(sorted({(f["severity"], f["rule"]) for f in findings if f["state"] == "new"}), [
        ("error", "compare/control-dead"),
        ("error", "image/broken"),
        ("error", "look/sideways-scroll"),
        ("warning", "compare/look-changed"),
        ("warning", "compare/text-missing"),
    ], "new findings")
    same({f["rule"] for f in findings if f["state"] == "fixed"}, {"image/broken"}, "fixed findings")


def case_shards_of_release_1_0_0_merge(t):
    r = t.run("merge", *ROOT.glob("fixtures/report-v1-demo-shard-*.json"), "--out", t.dir).exits(1)
    same(r.paths, ["/", "/basket", "/brewing", "/teas/winter-spice"], "pages")
    r.faults({"/": "image/broken", "/basket": "console/exception", "/brewing": "seo/description-missing", "/teas/winter-spice": "status/soft-404"})
