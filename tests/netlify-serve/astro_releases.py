"""Releases of the site in astro/, and building them."""

import os
import shutil
import subprocess
from pathlib import Path

SITE = Path(__file__).resolve().parent / "astro"
TOML, LAYOUT, CONTACT = "netlify.toml", "src/layouts/Page.astro", "src/pages/contact.astro"
MOVE_PRICES = [("src/pages/prices.astro", "src/pages/pricing.astro"), (LAYOUT, "/prices/", "/pricing/")]
MARK = 'data-netlify="true"'
LINK_TO_FEED = (LAYOUT, "</nav>", '<a href="/api/feed">Feed</a></nav>')


def new_rule(source: str, target: str, status: int) -> tuple:
    return TOML, "[[headers]]", f'[[redirects]]\nfrom = "{source}"\nto = "{target}"\nstatus = {status}\n\n[[headers]]'


# Each has the rule that must block it, or None. An edit is a file with a text and its replacement, or with a new name.
RELEASES = {
    "lost rewrite": ("compare/page-missing", [(TOML, '"/app/*"', '"/apps/*"')]),
    "lost redirect": ("compare/redirect-lost", [(TOML, '"/rates"', '"/rate"')]),
    "lost redirect with a placeholder": ("compare/redirect-lost", [(TOML, '"/blog/:slug/"', '"/posts/:slug/"')]),
    "lost _redirects": ("compare/redirect-lost", [("public/_redirects", "_redirects")]),
    "policy stops the script": ("compare/control-dead", [(TOML, "'unsafe-inline';", ";")]),
    "form loses its mark": ("netlify/form", [(CONTACT, MARK, "")]),
    "form loses its page": ("netlify/form", [("src/pages/thanks.astro", "src/pages/thank-you.astro")]),
    "move without a redirect": ("compare/page-missing", MOVE_PRICES),
    "move with a redirect": (None, [*MOVE_PRICES, new_rule("/prices", "/pricing/", 301)]),
    "redirects change files": (None, [(TOML, '"/rates"', '"/shop"'), ("public/_redirects", "/shop", "/rates")]),
    "stricter policy that breaks nothing": (None, [(TOML, "default-src", "object-src 'none'; default-src")]),
    "form is renamed, with a bare mark": (None, [(CONTACT, '"contact"', '"mail"'), (CONTACT, MARK, "netlify")]),
    "new function": (None, [new_rule("/api/*", "/.netlify/functions/:splat", 200), LINK_TO_FEED]),
    "no change": (None, []),
}


def build(folder: Path, edits: list[tuple]) -> Path:
    """Gives the publish folder."""
    shutil.copytree(SITE, folder, ignore=shutil.ignore_patterns("node_modules"))
    (folder / "node_modules").symlink_to(SITE / "node_modules")
    for name, *change in edits:
        if len(change) == 1:
            (folder / name).rename(folder / change[0])
        else:
            text = (folder / name).read_text()
            assert change[0] in text, f"{name} has no {change[0]}"
            (folder / name).write_text(text.replace(*change))
    env = os.environ | {"ASTRO_TELEMETRY_DISABLED": "1"}
    subprocess.run([SITE / "node_modules/.bin/astro", "build", "--silent"], cwd=folder, check=True, env=env)
    return folder / "dist"
