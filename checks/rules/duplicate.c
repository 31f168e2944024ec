/* Rules on tags that should differ from page to page. */
#include "checks/check.h"

/* /index.html is known to repeat its folder. */
static bool counts_as_its_own(const ScCheck *check, const ScPage *page)
{
    return page->audited && !g_str_has_suffix(page->url, "/index.html") &&
           !sc_page_index_is_repeat(check->index, page);
}

static const char *title_of(const ScCheck *check, const ScPage *page)
{
    return counts_as_its_own(check, page) ? page->title : NULL;
}

static const char *description_of(const ScCheck *check, const ScPage *page)
{
    return counts_as_its_own(check, page) ? page->seo.description : NULL;
}

static void report_shared(const ScCheck *check, const char *noun, ScTraitFunc trait_of)
{
    g_autoptr(GPtrArray) pages = sc_check_pages_sharing(check, trait_of);
    SC_EACH_POINTER (const ScPage, page, pages)
        sc_rule_emit(check->run, check->rule->id,
                     (ScFinding){.page = page->url, .subject = trait_of(check, page)},
                     "Another page has the same %s: %s", noun, trait_of(check, page));
}

static void check_titles(const ScCheck *check)
{
    report_shared(check, "title", title_of);
}

static void check_descriptions(const ScCheck *check)
{
    report_shared(check, "description", description_of);
}

const ScRule sc_duplicate_rules[] = {
    SC_RULE("seo/title-duplicate", INFO, "Title is shared", "Several pages have the same title.",
            "Give each route its own title.", .site = check_titles),
    SC_RULE("seo/description-duplicate", INFO, "Description is shared",
            "Several pages have the same meta description.", "Give each route its own description.",
            .site = check_descriptions),
    {0},
};
