"""The element library, inject/element/, against the tables in tests/inject/."""

import subprocess

from harness import ROOT, same
from html_report import browser


def case_library_in_the_top_frame_and_in_a_child(t):
    bundle = subprocess.check_output(["esbuild", ROOT / "tests/inject/main.js", "--bundle", "--global-name=tests"], text=True)
    page = t.write("page.html", '<!doctype html><iframe srcdoc="<!doctype html>" width="600" height="400"></iframe>')
    with browser(t) as tab:
        tab.open(page)
        top = tab.call("Page.getFrameTree")["frameTree"]
        # The child goes first, because the tests replace the body that they run in.
        for tree in (top["childFrames"][0], top):
            world = tab.call("Page.createIsolatedWorld", frameId=tree["frame"]["id"])["executionContextId"]
            result = tab.value(bundle + "tests.run()", contextId=world, awaitPromise=True)
            same(result["wrong"], [], "wrong answers")
            assert result["count"] > 1000, result
