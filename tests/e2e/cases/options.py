"""Bad input is refused before any request, by name, and without repeating a secret."""

import json

from harness import same
from sites import links, page


def refused(t, site, *args, named, **options):
    r = t.check(site.url(), *args, **options).exits(2)
    assert named in r.stderr and "s3cret" not in r.said, r.stderr
    same((r.stdout, site.requests), ("", []), "stdout and requests")


def case_bad_options(t):
    site = t.site({"/": page()})
    refused(t, site, "--max-dpeth", 2, named="did you mean --max-depth?")
    refused(t, site, "--insecure=false", named="--insecure")
    refused(t, site, "--shard", "1/2", named="--urls")
    refused(t, site, "--severity", "seo/titel-missing=error", named="seo/title-missing")
    assert "no folder" in t.run("check", "./dist").exits(2).stderr
    assert "--help" in t.run().exits(2).stderr


def case_bad_files_are_named_with_their_line(t):
    site = t.site({"/": page()})
    refused(t, site, "--config", t.write("c.json", '{"check": {\r\n"tabs": "two"}}'), named="c.json:2")
    refused(t, site, "--urls", t.write("urls.txt", "/a\n\nmailto:a@shop.example\n"), named="urls.txt:3")
    refused(t, site, "--urls", t.write("none.txt", "# later\n"), named="none.txt")
    refused(t, site, "--urls", "absent.txt", named="absent.txt")
    state = json.dumps({"cookies": [{"name": "sid", "value": "s3cret"}]}, indent=2)
    refused(t, site, "--storage-state", t.write("state.json", state), named="state.json:3")


def case_mistakes_do_not_repeat_secrets(t):
    site = t.site({"/": page()})
    refused(t, site, "--basic-aut=qa:s3cret", named="--basic-auth")
    refused(t, site, "--site-password", "my", "s3cret", named="one too many")
    refused(t, site, "--header", "X-Key: s3cret\r\nX-Other: 1", named="line break")
    refused(t, site, "--cdp-url", "127.0.0.1:1/?token=s3cret", named="--cdp-url")
    refused(t, site, named="SITECHECK_BASIC_AUTH", env={"SITECHECK_BASIC_AUTH": "s3cret"})


def case_arguments_survive_the_c_locale(t):
    site = t.site({"/": page(links("/a", "/café")), "/a": page()})
    out = t.dir / "résultat"
    r = t.run(site.url(), "--exclude", "/café", "--out", out, out=out, env={"LC_ALL": "C"}).exits(0)
    same(r.paths, ["/", "/a"], "pages")


def case_rules_are_explained(t):
    assert "Fix:" in t.run("rules", "status/soft-404").exits(0).stdout
    same({line.split("/")[0] for line in t.run("rules", "seo/*").exits(0).stdout.splitlines()}, {"seo"}, "categories")
    assert "image/broken" in t.run("rules", "image/borken").exits(2).stderr


def case_accept_names_the_format_that_it_needs(t):
    assert "json in --format" in t.run("accept", t.write("out/site-check-report.html", "<p>"), "--all").exits(2).stderr
