"""`check DIR`: a build folder, served as Netlify would."""

from harness import same
from sites import OTHER_HOST, PNG, links, page


def build(t, pages, files=None):
    """Writes dist/. `pages` maps a file's name to its body."""
    for name, body in pages.items():
        t.write(f"dist/{name}", page(body, og_url="").replace("@ORIGIN@", "").replace("@PATH@", "/"))
    for name, content in ({"og.png": PNG} | (files or {})).items():
        t.write(f"dist/{name}", content)


def case_awkward_file_names_are_found(t):
    names = ("c++.png", "tea & cake.png", "a;b.png", "café.png", "100%.png")
    images = "".join(f'<img src="/{name}" alt="x">' for name in names)
    module = '<script type="module" src="/app.mjs"></script>'
    build(t, {"index.html": images + module + links("/about", "/docs"), "about.html": "", "docs/index.html": ""},
          dict.fromkeys(names, PNG) | {"app.mjs": "export {};"})
    t.check("dist").exits(0).faults({}).has("/docs", "status/redirect-cosmetic")


def case_missing_page_is_an_error_despite_404_html(t):
    build(t, {"index.html": links("/nope"), "404.html": ""})
    t.check("dist").exits(1).faults({"/nope": "status/http-error"})


def case_nothing_outside_is_served(t):
    build(t, {"index.html": '<img src="/linked.png" alt="x"><img src="/..%2Fprivate.png" alt="x">'})
    (t.dir / "dist/linked.png").symlink_to(t.write("private.png", PNG))
    same(t.check("dist").exits(1).subjects("image/broken"), ["/..%2Fprivate.png", "/linked.png"], "broken images")


def case_proxy_rule_is_neither_followed_nor_blamed(t):
    backend = t.site({}, host=OTHER_HOST)
    build(t, {"index.html": '<img src="/media/a.png" alt="x">'}, {"_redirects": f"/media/* {backend.origin}/:splat 200\n"})
    r = t.run("check", "dist", "--out", t.dir).faults({})
    same((r.paths, backend.requests), (["/"], []), "pages, and requests to the backend")


def case_bad_redirects_line_is_named(t):
    build(t, {"index.html": ""}, {"_redirects": "\ufeff# moved\r\n/lonely\r\n"})
    assert "_redirects:2" in t.check("dist").exits(0).stderr


def case_many_requests_from_five_tabs(t):
    images = "".join(f'<img src="/og.png?{n}" alt="x">' for n in range(100))
    pages = {f"p{n}.html": images for n in range(10)}
    build(t, pages | {"index.html": links(*pages)})
    same(len(t.check("dist").exits(0).faults({}).paths), 11, "pages")


def case_relative_card_blocks_only_a_comparison(t):
    build(t, {"index.html": ""})
    t.write("live/index.html", page(og_url="").replace("@ORIGIN@", "https://shop.example").replace("@PATH@", "/"))
    t.write("live/og.png", PNG)
    t.check("dist").faults({}).has("/", "seo/og-image-relative")
    t.check("dist", "--compare", "live", "--block-third-party").faults({"/": "seo/og-image-relative"})
    t.check("dist", "--compare", "dist").faults({})


def case_netlify_config_may_be_named(t):
    t.write("dist/index.html", page(links("/shop")))
    t.write("rules/netlify.toml", '\ufeff[[redirects]]\r\nfrom = "/shop"\r\nto = "/index.html"\r\nstatus = 200\r\n')
    same(t.check("dist").page("/shop")["status"], 404, "the status without the rules")
    same(t.check("dist", "--netlify-config", "rules/netlify.toml").page("/shop")["status"], 200, "the rewritten page's status")
    t.write("broken.toml", "\n[[redirects]\n")
    t.write("broken.json", "{\n,")
    for name, words in (("broken.toml", "broken.toml:2"), ("broken.json", "broken.json:2"), ("none.toml", "none.toml")):
        said = t.check("dist", "--netlify-config", name).exits(2).stderr
        assert words in said, said
