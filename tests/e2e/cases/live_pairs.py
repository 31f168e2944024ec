"""The pairs of tests/pairs/ in a browser, so that their recordings cannot part from what the scripts gather unnoticed."""

from suites import SUITES

for each in SUITES:
    globals()[f"case_{each.name}"] = lambda t, suite=each: suite.verify(suite.run_live(t))
