/* Rules on what search engines and link previews read. */
#include "checks/pending.h"

#include "model/identity.h"
#include "model/known.h"
#include "model/text.h"

static void check_required_tag(const ScCheck *check)
{
    const ScFacts *facts = check->facts;
    const struct {
        const char *rule, *subject, *name, *value;
    } tags[] = {
        {"seo/title-missing", "title", "title", facts->title},
        {"seo/description-missing", "description", "meta description", sc_facts_tag(facts, "description")},
        {"seo/canonical-missing", "canonical", "canonical link", facts->canonical},
        {"seo/og-title-missing", "og:title", "og:title", sc_facts_tag(facts, "og:title")},
        {"seo/og-description-missing", "og:description", "og:description",
         sc_facts_tag(facts, "og:description")},
        {"seo/og-image-missing", "og:image", "og:image", sc_facts_tag(facts, "og:image")},
        {"seo/twitter-card-missing", "twitter:card", "twitter:card", sc_facts_tag(facts, "twitter:card")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++) {
        if (g_str_equal(tags[i].rule, check->rule->id) && sc_text_is_blank(tags[i].value))
            sc_check_emit(check, (ScFinding){.subject = tags[i].subject}, "Missing %s", tags[i].name);
    }
}

static void check_h1_count(const ScCheck *check)
{
    guint count = check->facts->h1->len;
    if (count == 0)
        sc_check_emit(check, (ScFinding){.subject = "h1"}, "Page has no h1");
    else if (count > 1)
        sc_check_emit(check, (ScFinding){.subject = "h1", .selector = "h1"}, "Page has %u h1 headings",
                      count);
}

static void check_og_image_loads(const ScCheck *check)
{
    const char *selector = "meta[property=\"og:image\"]";
    const char *address = sc_facts_tag(check->facts, "og:image");
    g_autoptr(ScUrl) url = sc_url_parse(address);
    g_autoptr(ScUrl) on_site = url != NULL ? sc_check_url_on_site(check, url) : NULL;
    if (url != NULL) {
        sc_check_await(check,
                       &(ScPendingCheck){SC_PROBE_IMAGE, "og:image", url, on_site, false, selector, NULL});
    } else if (address != NULL) {
        g_autofree char *subject = sc_text_clip(address, 200);
        sc_check_emit(check, (ScFinding){.subject = subject, .selector = selector},
                      "og:image is not an http(s) URL: %s", subject);
    }
}

static void check_og_url(const ScCheck *check)
{
    const ScUrl *page = check->facts->final_url;
    g_autoptr(ScUrl) named = sc_url_parse(sc_facts_tag(check->facts, "og:url"));
    /* No crawler reads a hash route's tags, so they may name the document. */
    g_autoptr(ScUrl) document = sc_url_resolve(page, "");
    if (named != NULL && !sc_url_similar_paths(named, page) && !sc_url_similar_paths(named, document))
        sc_check_emit(check, (ScFinding){.subject = named->href, .selector = "meta[property=\"og:url\"]"},
                      "og:url names another page");
}

static void check_canonical_works(const ScCheck *check)
{
    const ScFacts *facts = check->facts;
    const char *selector = "link[rel=\"canonical\"]";
    g_autoptr(ScUrl) url = sc_url_parse(facts->canonical);
    if (url == NULL) {
        if (facts->canonical != NULL)
            sc_check_emit(check, (ScFinding){.subject = facts->canonical, .selector = selector},
                          "Canonical is not an http(s) URL: %s", facts->canonical);
        return;
    }
    g_autoptr(ScUrl) here = sc_url_on_origin(url, facts->final_url->origin);
    if (!g_str_equal(here->path, facts->final_url->path))
        sc_check_await(check, &(ScPendingCheck){SC_PROBE_LINK, "On this site, the canonical's path", url,
                                                here, true, selector, NULL});
}

/* A folder's Link headers are served as they were built, unlike its tags. */
static char *canonical_key(const ScCheck *check, const char *address)
{
    const ScUrl *moved_from = check->settings->moved_from;
    g_autoptr(ScUrl) url = moved_from != NULL ? sc_url_parse(address) : NULL;
    g_autoptr(ScUrl) moved = url != NULL && sc_url_same_origin(url, moved_from)
                                 ? sc_url_on_origin(url, check->settings->site->start->origin)
                                 : NULL;
    return sc_url_text_key(moved != NULL ? moved->href : address, true);
}

static void check_canonicals_agree(const ScCheck *check)
{
    if (check->facts->canonical == NULL)
        return;
    g_autofree char *first = canonical_key(check, check->facts->canonical);
    const GArray *lists[] = {sc_facts_elements(check->facts, "canonicals"),
                             sc_facts_elements(check->facts, "header_canonicals")};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        SC_EACH (const ScElement, other, lists[i]) {
            g_autofree char *key = canonical_key(check, other->text);
            if (!g_str_equal(key, first))
                sc_check_emit(check, (ScFinding){.subject = "canonical", .selector = other->selector},
                              "The canonical is %s, but %s names %s", check->facts->canonical,
                              other->selector != NULL ? "another tag" : "a Link header", other->text);
        }
    }
}

static void check_og_image_is_absolute(const ScCheck *check)
{
    /* A build folder by itself may have been built before its address was known. */
    bool is_lone_folder = check->settings->unserved_status != 0 && check->settings->production == NULL;
    SC_EACH (const ScElement, tag, sc_facts_elements(check->facts, "cards")) {
        if (*tag->text != '\0' && g_uri_peek_scheme(tag->text) == NULL)
            sc_check_emit(
                check,
                (ScFinding){.subject = "og:image", .selector = tag->selector, .is_note = is_lone_folder},
                "og:image is not an absolute URL: %s", tag->text);
    }
}

static void check_dev_address(const ScCheck *check, const ScUrl *url, const char *where)
{
    const ScUrl *start = check->settings->site->start;
    if (url == NULL || g_str_equal(url->host, start->host))
        return;
    if (sc_url_is_loopback(url) || (sc_url_is_preview(url) && !sc_url_may_be_same_deploy(url, start)))
        sc_check_emit(check, (ScFinding){.subject = url->href}, "%s names %s", where,
                      sc_url_is_loopback(url) ? "a developer's machine" : "another deploy's preview");
}

static void check_dev_urls(const ScCheck *check)
{
    const ScFacts *facts = check->facts;
    if (sc_url_is_local(check->settings->site->start))
        return;
    g_autoptr(ScUrl) canonical = sc_url_parse(facts->canonical);
    check_dev_address(check, canonical, "The canonical");
    SC_EACH (const ScTag, tag, facts->tags) {
        g_autoptr(ScUrl) url = sc_url_parse(tag->value);
        check_dev_address(check, url, tag->name);
    }
    SC_EACH (const ScSeenLink, link, facts->links)
        check_dev_address(check, link->url, "A link");
}

static void check_noindex(const ScCheck *check)
{
    if (sc_robots_say_noindex(check->facts->robots))
        sc_check_emit(
            check,
            (ScFinding){.subject = "noindex", .selector = "meta[name=\"robots\"], meta[name=\"googlebot\"]"},
            "A meta tag says noindex");
    else if (!check->settings->expects_noindex && sc_robots_say_noindex(check->facts->header_robots))
        sc_check_emit(check, (ScFinding){.subject = "noindex"}, "The X-Robots-Tag header says noindex");
}

static bool is_about_titles(const ScCheck *check)
{
    return g_str_equal(check->rule->id, "seo/title-duplicate");
}

/* The page's title or description, if that should be its own. /index.html is known to repeat its folder. */
static const char *own_tag(const ScCheck *check, const ScPage *page)
{
    if (!page->audited || g_str_has_suffix(page->url, "/index.html") ||
        sc_page_index_is_repeat(check->index, page))
        return NULL;
    return is_about_titles(check) ? page->title : page->seo.description;
}

static void check_shared_tag(const ScCheck *check)
{
    g_autoptr(GPtrArray) pages = sc_check_pages_sharing(check, own_tag);
    SC_EACH_POINTER (const ScPage, page, pages)
        sc_rule_emit(check->run, check->rule->id,
                     (ScFinding){.page = page->url, .subject = own_tag(check, page)},
                     "Another page has the same %s: %s", is_about_titles(check) ? "title" : "description",
                     own_tag(check, page));
}

const ScRule sc_seo_rules[] = {
    SC_RULE("seo/title-missing", WARNING, "No title", "The title is absent or blank.",
            "Give this route its own <title>.", .gate = SC_GATE_ERROR_IF_PAIRED, .page = check_required_tag),
    SC_RULE("seo/description-missing", WARNING, "No meta description",
            "The meta description is absent or blank.",
            "Add <meta name=\"description\" content=\"...\"> with a sentence about the page.",
            .gate = SC_GATE_ERROR_IF_PAIRED, .page = check_required_tag),
    SC_RULE("seo/canonical-missing", WARNING, "No canonical link",
            "Neither the head nor a Link header names a canonical.",
            "Add <link rel=\"canonical\" href=\"...\"> with the page's production address.",
            .gate = SC_GATE_ERROR_IF_PAIRED, .page = check_required_tag),
    SC_RULE("seo/og-title-missing", WARNING, "No og:title", "The og:title tag is absent or blank.",
            "Add <meta property=\"og:title\" content=\"...\">.", .gate = SC_GATE_ERROR_IF_PAIRED,
            .page = check_required_tag),
    SC_RULE("seo/og-description-missing", WARNING, "No og:description",
            "The og:description tag is absent or blank.",
            "Add <meta property=\"og:description\" content=\"...\">.", .gate = SC_GATE_ERROR_IF_PAIRED,
            .page = check_required_tag),
    SC_RULE("seo/og-image-missing", WARNING, "No og:image", "The og:image tag is absent or blank.",
            "Add <meta property=\"og:image\" content=\"...\"> with the absolute address of an image.",
            .gate = SC_GATE_ERROR_IF_PAIRED, .page = check_required_tag),
    SC_RULE("seo/h1-count", WARNING, "Not exactly one h1", "There is not exactly one rendered h1.",
            "Give the page one main heading, and make the others h2.", .one_cause = true,
            .page = check_h1_count),
    SC_RULE("seo/og-image-broken", ERROR, "Broken og:image",
            "The og:image URL does not give an image. One that names production is tried on the checked site "
            "first.",
            "Add the image to the build, or correct its address.", .page = check_og_image_loads),
    SC_RULE("seo/og-image-relative", WARNING, "Relative og:image",
            "og:image is not an absolute URL, which sharing sites do not resolve. A note in a build folder "
            "that is compared with nothing.",
            "Write the image's whole address, from https:// on.", .gate = SC_GATE_ERROR, .reads = {"cards"},
            .page = check_og_image_is_absolute),
    SC_RULE("seo/og-url-mismatch", WARNING, "og:url names another page",
            "og:url names another path than the page's. Origin, query and cosmetic differences do not count.",
            "Set og:url for each route.", .one_cause = true, .page = check_og_url),
    SC_RULE("seo/canonical-broken", WARNING, "Broken canonical link",
            "The canonical is not an http(s) URL, or its path is 4xx or 5xx on the checked site.",
            "Point it at the page's production address.", .gate = SC_GATE_ERROR,
            .page = check_canonical_works),
    SC_RULE(
        "seo/canonical-conflict", WARNING, "Canonicals that disagree",
        "The page's tags and Link headers name two different canonicals, so search engines may ignore both.",
        "Keep one. Often the template and a plugin each write their own.", .reads = {"canonicals"},
        .page = check_canonicals_agree),
    SC_RULE("seo/dev-url", WARNING, "Development address on a public site",
            "A site that is not local names localhost, or another deploy's preview host, in a tag or a link.",
            "Build with the site's public base URL.", .gate = SC_GATE_ERROR, .page = check_dev_urls),
    SC_RULE("seo/noindex", INFO, "Page is noindex",
            "A meta tag or header for all crawlers, or for Googlebot, keeps the page out of search engines. "
            "Not the header that a host adds to previews.",
            "Remove it if the page should be found.", .one_cause = true, .page = check_noindex),
    SC_RULE("seo/twitter-card-missing", INFO, "No twitter:card", "The twitter:card tag is absent or blank.",
            "Add <meta name=\"twitter:card\" content=\"summary_large_image\">.", .page = check_required_tag),
    SC_RULE("seo/title-duplicate", INFO, "Title is shared", "Several pages have the same title.",
            "Give each route its own title.", .site = check_shared_tag),
    SC_RULE("seo/description-duplicate", INFO, "Description is shared",
            "Several pages have the same meta description.", "Give each route its own description.",
            .site = check_shared_tag),
    {0},
};
