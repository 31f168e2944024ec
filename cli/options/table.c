#include "cli/options/table.h"

#include "cli/options/secrets.h"
#include "cli/options/values.h"

#include <stddef.h>

enum {
    CHECK = SC_COMMAND_BIT(SC_COMMAND_CHECK) | SC_COMMAND_BIT(SC_COMMAND_GATE),
    SITEMAP = SC_COMMAND_BIT(SC_COMMAND_SITEMAP),
    SERVE = SC_COMMAND_BIT(SC_COMMAND_SERVE),
    MERGE = SC_COMMAND_BIT(SC_COMMAND_MERGE),
    ACCEPT = SC_COMMAND_BIT(SC_COMMAND_ACCEPT),
    BROWSING = CHECK | SITEMAP,
    JUDGING = CHECK | MERGE,
    LISTING = SITEMAP | SERVE,
    WORKING = CHECK | SITEMAP | SERVE | MERGE,
};

enum {
    MAX_COUNT = 10000000,
    MAX_PRESSES = 1000,
    MAX_PORT = 65535,
    MAX_SECONDS = 7 * 24 * 60 * 60
};

#define OPTION(name_, placeholder_, kind_, commands_, setter, field) \
    .name = (name_), .placeholder = (placeholder_), .kind = SC_VALUE_##kind_, .commands = (commands_), \
    .set = sc_option_set_##setter, .offset = offsetof(ScOptions, field)
#define FLAG(name_, commands_, field) OPTION(name_, NULL, NONE, commands_, flag, field)

static const ScOptionSpec page_options[] = {
    {OPTION("max-pages", "N", NUMBER, CHECK, count, job.max_pages), .alias = "limit", .fallback = "50",
     .min = 1, .max = MAX_COUNT, .help = "Pages to render, the start page included."},
    {OPTION("max-depth", "N", NUMBER, CHECK, count, job.max_depth), .fallback = "1", .max = MAX_COUNT,
     .help = "Links to follow from the start page: 1 is that page and those it links to."},
    {OPTION("max-pages", "N", NUMBER, SITEMAP, count, job.max_pages), .alias = "limit", .fallback = "200",
     .min = 1, .max = MAX_COUNT, .help = "Pages to crawl. A published sitemap is never cut."},
    {OPTION("max-depth", "N", NUMBER, SITEMAP, count, job.max_depth), .fallback = "3", .max = MAX_COUNT,
     .help = "Links to follow from the start page in a crawl."},
    {OPTION("path", "PREFIX", TEXT, CHECK, path, job.path_prefix), .fallback_text = "the URL's path",
     .help = "Only follow links below this path."},
    {FLAG("sitemap", CHECK, job.use_sitemap), .help = "Also check the sitemap's pages that are in scope."},
    {FLAG("all", CHECK, job.use_sitemap),
     .help = "The whole site: --sitemap, any depth, and 10,000 pages unless --max-pages says otherwise."},
    {OPTION("urls", "FILE", FILE, CHECK, text, urls_file),
     .help = "Check exactly these pages: the JSON that `sitecheck sitemap` writes, a JSON array, one URL or "
             "path a line with # comments, or a CSV or TSV file with a column of them. All of them, unless "
             "--max-pages is given."},
    {OPTION("shard", "I/N", TEXT, CHECK, shard, job.shard),
     .help = "Check the I-th of N parts of --urls. `sitecheck merge` joins the reports."},
    {FLAG("no-link-probe", CHECK, job.no_link_probe),
     .help = "Only list the links that lead beyond the checked pages, without asking for their status."},
    {FLAG("crawl", SITEMAP, job.always_crawl), .help = "Crawl even if the site has a sitemap."},
    {FLAG("include-subdomains", SITEMAP, job.include_subdomains),
     .help = "Also list pages on the host's subdomains."},
    {OPTION("registry", "FILE[=TEMPLATE]", FILE, LISTING, list, job.registries), .repeatable = true,
     .help =
         "Take URLs from a file instead of a site: a path a line, or a JSON array. Objects fill TEMPLATE, "
         "as in `posts.json=/blog/{slug}`. Needs --base-url."},
    {OPTION("exclude", "GLOB", TEXT, BROWSING | SERVE, glob, job.excludes), .repeatable = true,
     .help = "Never request or list a matching path. `*` crosses slashes."},
    {FLAG("keep-query", BROWSING, job.keep_query),
     .help = "URLs that differ in their query are different pages."},
    {FLAG("respect-robots", BROWSING, job.respect_robots),
     .help = "Leave out what robots.txt disallows for the agent `sitecheck`."},
    {0},
};

#define PASSES "look|phone|weight|site|press|a11y|external|all"

static const ScOptionSpec pass_options[] = {
    {OPTION("with", "PASSES", TEXT, CHECK, choices, passes_on), .choices = PASSES, .repeatable = true,
     .help = "Further checks to run, separated by commas."},
    {OPTION("without", "PASSES", TEXT, CHECK, choices, passes_off), .choices = PASSES, .repeatable = true,
     .help = "Those to leave out."},
    {OPTION("mask", "SELECTOR", TEXT, CHECK, list, job.masks), .repeatable = true,
     .help = "Elements that the passes `look` and `phone` leave out, with all that is inside them."},
    {OPTION("max-presses", "N", NUMBER, CHECK, count, job.max_presses), .fallback = "20", .min = 1,
     .max = MAX_PRESSES, .help = "Controls that the pass `press` tries on each page."},
    {OPTION("no-press", "SELECTOR", TEXT, CHECK, list, job.never_pressed), .repeatable = true,
     .help = "Never press these elements or follow these links, nor any inside them."},
    {OPTION("allow-write", "GLOB", TEXT, CHECK, glob, job.allowed_writes), .repeatable = true,
     .help = "Send requests to a matching path that would be held back, on both sites: for an app that reads "
             "by POST."},
    {OPTION("allow-preview-write", "GLOB", TEXT, CHECK, glob, job.allowed_preview_writes), .repeatable = true,
     .help = "Likewise, on the preview alone. A press fails if such a write does."},
    {0},
};

static const ScOptionSpec verdict_options[] = {
    {OPTION("compare", "URL|DIR", FILE, CHECK, site, job.reference),
     .help = "Render each page on this reference site too. Faults that it shares count as existing, and lost "
             "content is reported."},
    {OPTION("content", "SELECTOR", TEXT, CHECK, text, job.content_selector),
     .fallback_text = "the main content", .help = "The area of each page to compare."},
    {OPTION("baseline", "REPORT.json", FILE, JUDGING, text, baseline_file),
     .help = "Findings in this earlier report count as existing."},
    {OPTION("ignore", "RULE[:GLOB]", RULE, JUDGING, ignore, job.ignores), .repeatable = true,
     .help = "Mark findings as ignored. RULE may be a pattern such as `seo/*`. GLOB matches the page's path, "
             "the subject or the message."},
    {OPTION("accepted", "FILE", FILE, JUDGING, text, accepted_file),
     .fallback_text = "./sitecheck-accepted.json if present",
     .help = "Mark the causes in this file, which `sitecheck accept` writes, as ignored on their pages."},
    {OPTION("severity", "RULE=LEVEL", RULE, JUDGING, severity, job.severities), .repeatable = true,
     .help = "Make a rule, or a pattern of rules, an error, warning or info."},
    {OPTION("fail-on", "LEVEL", TEXT, CHECK, fail_on, job.fail_on), .choices = "error|warning|never",
     .fallback = "error", .help = "The lowest severity at which a new finding gives exit code 1."},
    {OPTION("fail-on", "LEVEL", TEXT, MERGE, fail_on, job.fail_on), .choices = "error|warning|never",
     .fallback_text = "as the shards had it",
     .help = "The lowest severity at which a new finding gives exit code 1."},
    {0},
};

static const ScOptionSpec accept_options[] = {
    {FLAG("all", ACCEPT, accept_all), .help = "Accept every new error and warning of the report."},
    {OPTION("reason", "TEXT", TEXT, ACCEPT, text, reason), .help = "Why. Later reports show it."},
    {OPTION("until", "DATE", TEXT, ACCEPT, text, until),
     .help = "The last day, as YYYY-MM-DD in UTC, on which the causes count as accepted."},
    {OPTION("accepted", "FILE", FILE, ACCEPT, text, accepted_file),
     .fallback_text = "that of the config file's `gate` or `check`, else ./sitecheck-accepted.json",
     .help = "The file to add them to."},
    {0},
};

static const ScOptionSpec output_options[] = {
    {OPTION("out", "DIR", FILE, JUDGING, text, out_folder), .fallback_text = ".sitecheck/YYYY-MM-DD",
     .help = "The folder for site-check-report.md, .json, .html and .xml, and site-check-comment.md. An "
             "earlier run's are replaced."},
    {OPTION("format", "LIST", TEXT, JUDGING, choices, report_formats),
     .choices = "md|json|html|junit|comment", .fallback = "md,json,html", .repeatable = true,
     .help = "The reports to write, separated by commas."},
    {OPTION("format", "FORMAT", TEXT, SITEMAP, listing_format, listing_format), .choices = "json|txt|xml",
     .fallback = "json", .help = "How to write the list."},
    {OPTION("output", "FILE", FILE, SITEMAP, text, output_file),
     .fallback_text = ".sitecheck/sitemap/sitemap.EXT",
     .help = "Where to write the list; `-` is stdout. Folders are created."},
    {OPTION("base-url", "URL", TEXT, LISTING, url, job.base_url), .help = "The origin of the URLs written."},
    {OPTION("keep", "GLOB", TEXT, LISTING, glob, job.keeps), .repeatable = true,
     .help =
         "List matching paths in XML even if they would be left out, as redirects, queries and /api/ are."},
    {OPTION("port", "N", NUMBER, SERVE, port, port), .fallback = "8080", .max = MAX_PORT,
     .help = "The port to listen on; 0 picks a free one."},
    {OPTION("host", "ADDRESS", TEXT, SERVE, text, host), .fallback = "127.0.0.1",
     .help = "The address to listen on."},
    {0},
};

static const ScOptionSpec loading_options[] = {
    {OPTION("tabs", "N", NUMBER, BROWSING, count, job.tabs), .fallback = G_STRINGIFY(SC_MAX_TABS), .min = 1,
     .max = SC_MAX_TABS,
     .help = "Pages to load at once in each browser, from 1 to " G_STRINGIFY(SC_MAX_TABS) "."},
    {OPTION("timeout", "SECONDS", NUMBER, BROWSING, timeout, job.timeout_ms), .fallback = "30", .min = 1,
     .max = MAX_SECONDS, .help = "The time allowed for one page or request."},
    {OPTION("max-time", "SECONDS", NUMBER, BROWSING, duration, job.max_time_ms), .min = 1, .max = MAX_SECONDS,
     .help = "End the run after this long, and report what was done until then."},
    {OPTION("wait-for", "SELECTOR", TEXT, BROWSING, text, job.wait_for_selector),
     .help = "A page is not ready before this matches."},
    {OPTION("wait-for-site", "SECONDS", NUMBER, BROWSING, duration, job.wait_for_site_ms), .max = MAX_SECONDS,
     .help =
         "Poll for up to this long until the start URL stops failing: for a dev server that is starting, or "
         "a preview that is still building."},
    {OPTION("device", "DEVICE", TEXT, BROWSING, device, job.mobile), .choices = "desktop|mobile",
     .fallback = "desktop", .help = "Sets the viewport, touch and user agent."},
    {FLAG("cache-assets", CHECK, job.cache_assets),
     .help = "Let pages share cached scripts, styles and images within this run."},
    {FLAG("no-shortcuts", BROWSING, job.no_shortcuts),
     .help =
         "Load pages without the tricks that make it faster, to rule them out as the cause of a finding."},
    {FLAG("block-third-party", BROWSING, job.block_third_party),
     .help = "Contact no host but the checked and reference hosts and their subdomains."},
    {0},
};

static const ScOptionSpec login_options[] = {
    {OPTION("login", "URL|PATH|FILE.json", TEXT, BROWSING, login, job.login),
     .help = "Sign in with this page's form, as --user with --password, or by replaying this recording."},
    {OPTION("user", "NAME", TEXT, BROWSING, user, job.site.credentials), .variable = "SITECHECK_USER",
     .help = "The name or address to sign in with."},
    {OPTION("password", "PASSWORD", SECRET, BROWSING, password, job.site.credentials),
     .variable = "SITECHECK_PASSWORD", .help = "Its password. One that is refused is not tried again."},
    {OPTION("signed-in", "TEXT|SELECTOR", TEXT, BROWSING, text, job.login.proof),
     .help =
         "What only a signed-in visitor sees on the start page. Without it there, the run does not pass."},
    {OPTION("login-origin", "ORIGIN", TEXT, BROWSING, origin, job.login.origins), .repeatable = true,
     .help = "Another origin on which the password, or a recording's secret, may be typed: an identity or "
             "payment provider's."},
    {OPTION("compare-user", "NAME", TEXT, CHECK, user, job.reference.credentials),
     .variable = "SITECHECK_COMPARE_USER", .help = "As --user, for the reference site."},
    {OPTION("compare-password", "PASSWORD", SECRET, CHECK, password, job.reference.credentials),
     .variable = "SITECHECK_COMPARE_PASSWORD", .help = "As --password, for the reference site."},
    {OPTION("journey", "FILE.json", FILE, CHECK, journey, job.journeys), .repeatable = true,
     .help = "After the crawl, replay this recording of Chrome's Recorder as a test. It really submits. A "
             "folder means its .json files."},
    {0},
};

static const ScOptionSpec access_options[] = {
    {OPTION("header", "'NAME: VALUE'", SECRET, BROWSING, header, job.site.credentials), .repeatable = true,
     .help = "Send this header, to the checked origin only."},
    {OPTION("cookie", "NAME=VALUE", SECRET, BROWSING, cookie, job.site.credentials), .repeatable = true,
     .help = "Send this cookie, or several as in `a=1; b=2`, to the checked origin only."},
    {OPTION("basic-auth", "USER:PASSWORD", SECRET, BROWSING, basic_auth, job.site.credentials),
     .variable = "SITECHECK_BASIC_AUTH", .help = "HTTP basic authentication for the checked origin."},
    {OPTION("site-password", "PASSWORD", SECRET, BROWSING, site_password, job.site.credentials),
     .variable = "SITECHECK_SITE_PASSWORD", .help = "Post Netlify's password form, and keep its cookie."},
    {OPTION("storage-state", "FILE", FILE, BROWSING, storage_state, job.site.credentials),
     .help = "Start each page with the cookies and storage in this file: Playwright's state, or a Netscape "
             "cookies.txt."},
    {OPTION("compare-header", "'NAME: VALUE'", SECRET, CHECK, header, job.reference.credentials),
     .repeatable = true, .help = "As --header, for the reference site."},
    {OPTION("compare-cookie", "NAME=VALUE", SECRET, CHECK, cookie, job.reference.credentials),
     .repeatable = true, .help = "As --cookie, for the reference site."},
    {OPTION("compare-basic-auth", "USER:PASSWORD", SECRET, CHECK, basic_auth, job.reference.credentials),
     .variable = "SITECHECK_COMPARE_BASIC_AUTH", .help = "As --basic-auth, for the reference site."},
    {OPTION("compare-storage-state", "FILE", FILE, CHECK, storage_state, job.reference.credentials),
     .help = "As --storage-state, for the reference site."},
    {FLAG("insecure", BROWSING, job.insecure), .help = "Accept any certificate."},
    {0},
};

static const ScOptionSpec browser_options[] = {
    {OPTION("browser", "PATH", FILE, BROWSING, text, job.browser), .variable = "SITECHECK_BROWSER",
     .fallback_text = "found on PATH, the headless shell first", .help = "The Chromium or Chrome to start."},
    {OPTION("browser-arg", "ARG", SECRET, BROWSING, list, job.browser_args), .repeatable = true,
     .help = "Add this to the browser's command line."},
    {OPTION("cdp-url", "URL", SECRET, BROWSING, cdp_url, job.cdp_urls), .repeatable = true,
     .help = "Use the running browser at this http, https, ws or wss address, and leave it running."},
    {OPTION("host-alias", "NAME", TEXT, BROWSING, host_name, job.host_alias),
     .help = "The name by which that browser reaches this machine, such as `host.docker.internal`."},
    {0},
};

static const ScOptionSpec general_options[] = {
    {OPTION("config", "FILE", FILE, WORKING | ACCEPT, text, config_file),
     .fallback_text = "./sitecheck.json if present",
     .help = "Read options from this JSON file. Flags win over it."},
    {FLAG("quiet", WORKING, quiet), .help = "Print no progress."},
    {FLAG("verbose", WORKING, verbose), .help = "Print more detail."},
    {0},
};

const ScOptionGroup *sc_option_groups(void)
{
    static const ScOptionGroup groups[] = {
        {"Which pages", page_options},
        {"Passes", pass_options},
        {"What fails the run", verdict_options},
        {"Accepting", accept_options},
        {"Output", output_options},
        {"Loading", loading_options},
        {"Signing in, and journeys", login_options},
        {"Protected sites", access_options},
        {"Browser", browser_options},
        {"General", general_options},
        {0},
    };
    return groups;
}

static const char *const check_examples[] = {
    "A dev server's start page, and the pages it links to",
    "sitecheck localhost:3000",
    "Every page of a build folder",
    "sitecheck check ./dist --all",
    "Fail only on what a release broke",
    "sitecheck check https://preview.shop.example --compare https://shop.example",
    "Accept old faults, and write JUnit for CI",
    "sitecheck check shop.example --baseline known.json --format json,junit",
    NULL,
};

static const char *const gate_examples[] = {
    "Block a release that breaks the site",
    "sitecheck gate https://preview.shop.example https://shop.example",
    "Two build folders, without the phone's width",
    "sitecheck gate ./dist ./dist-main --without phone",
    NULL,
};

static const char *const accept_examples[] = {
    "A change that was intended, by the id that the reports show",
    "sitecheck accept report/site-check-report.json 3f9a61c07be2 --reason 'New brand colour'",
    "Everything that is new, for a time",
    "sitecheck accept report/site-check-report.json --all --until 2030-01-31",
    NULL,
};

static const char *const sitemap_examples[] = {
    "Print a site's URLs",
    "sitecheck sitemap shop.example --format txt --output -",
    "Crawl a dev server, and write the sitemap for production",
    "sitecheck sitemap localhost:3000 --crawl --format xml --base-url https://shop.example",
    NULL,
};

static const char *const serve_examples[] = {
    "List every post, as soon as it is in posts.json",
    "sitecheck serve --base-url https://shop.example --registry 'posts.json=/blog/{slug}'",
    NULL,
};

static const char *const merge_examples[] = {
    "Join the shards into one report and one exit code",
    "sitecheck merge shard-*/site-check-report.json --out report",
    NULL,
};

static const char *const rules_examples[] = {
    "When a rule fires, and how to fix it",
    "sitecheck rules status/soft-404",
    "One category",
    "sitecheck rules 'seo/*'",
    NULL,
};

const ScCommandSpec *sc_command_spec(ScCommand command)
{
    static const ScCommandSpec commands[SC_COMMAND_COUNT] = {
        [SC_COMMAND_CHECK] = {"check", "URL|DIR", "Render pages in Chromium, audit them and write reports.",
                              check_examples},
        [SC_COMMAND_GATE] = {"gate", "PREVIEW PRODUCTION",
                             "Fail on what a release broke. Each site is a URL or a build folder.",
                             gate_examples},
        [SC_COMMAND_ACCEPT] = {"accept", "REPORT.json ID...",
                               "Have later runs ignore these causes on their pages.", accept_examples},
        [SC_COMMAND_SITEMAP] = {"sitemap", "[URL]", "List a site's URLs as JSON, text or sitemap.xml.",
                                sitemap_examples},
        [SC_COMMAND_SERVE] = {"serve", "", "Serve /sitemap.xml and /robots.txt from registry files.",
                              serve_examples},
        [SC_COMMAND_MERGE] = {"merge", "REPORT.json...", "Join the reports of a sharded run.",
                              merge_examples},
        [SC_COMMAND_RULES] = {"rules", "[RULE]", "List the rules, or explain one.", rules_examples},
    };
    g_assert(command < SC_COMMAND_COUNT);
    return &commands[command];
}
