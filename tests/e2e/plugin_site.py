"""A small site that uses the Netlify plugin: its live version and its build folder."""

from sites import PNG, links, page


def plain(name, body="", **parts):
    """A clean page that reads the same from a folder as from a server."""
    left_out = dict.fromkeys(("og_title", "og_description", "og_image", "og_url", "canonical"), "")
    return page(body, **left_out | parts).replace("@PATH@", name)


HEALTHY = {"index.html": plain("home", links("/teas/")), "teas/index.html": plain("teas", '<img src="/ok.png" alt="Tea">'), "ok.png": PNG}
BROKEN = HEALTHY | {"ok.png": None, "index.html": plain("home", links("/teas/") + "<script>brew()</script>")}


def live_site(t, files=HEALTHY):
    site = t.site({"/" + name.removesuffix("index.html"): body for name, body in files.items() if name.endswith(".html")})
    site.headers = {"Server": "Netlify"}
    return site


def write_build(t, folder, files):
    for name, body in files.items():
        if body is None:
            (t.dir / folder / name).unlink(missing_ok=True)
        else:
            t.write(f"{folder}/{name}", body)
