"""--urls as people and their tools save it."""

from harness import same
from sites import Reply, page


def case_export_of_a_crawler(t):
    site = t.site({"/": page(), "/teas,green": Reply("Oops", 500)})
    export = f'"Internal - All"\r\n"Status Code","Address"\r\n"200","{site.url()}"\r\n"200","{site.url("/teas,green")}"\r\n'
    same(t.check(site.url(), "--urls", t.write("pages.csv", export)).errors({"/teas,green": "status/http-error"}).paths, ["/", "/teas,green"], "pages")


def case_list_of_which_no_page_works_is_no_pass(t):
    sites = [t.site({"/": page(), "/teas": page()}).url() for _ in range(2)]
    typos = t.write("typos.txt", "/taes\n/abuot\n")
    assert "no page of the list" in t.check(sites[0], "--compare", sites[1], "--urls", typos).exits(3).said
    t.check(sites[0], "--compare", sites[1], "--urls", t.write("one-typo.txt", "/teas\n/abuot\n")).exits(0)

    shards = [t.check(sites[0], "--compare", sites[1], "--urls", typos, "--shard", f"{n}/2").out / "site-check-report.json" for n in (1, 2)]
    t.run("merge", *shards, "--out", t.new_out()).exits(3)
