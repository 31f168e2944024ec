/* The pair rule on a page that fell back to the browser's default styles. */
#include "checks/compare/failed_files.h"

#define MIN_STYLED_ASPECTS 2

static bool has_aspect(const GArray *aspects, const char *name)
{
    SC_EACH (const ScElement, aspect, aspects) {
        if (g_str_equal(aspect->text, name))
            return true;
    }
    return false;
}

static bool had_styles_withheld(const ScCheck *check)
{
    SC_EACH (const ScResource, resource, check->facts->resources) {
        bool is_withheld =
            resource->kind == SC_RESOURCE_STYLESHEET && resource->failure == SC_FAILURE_BLOCKED;
        if (is_withheld && sc_resource_find(check->reference, resource->url) == NULL)
            return true;
    }
    return false;
}

bool sc_page_lost_styles(const ScCheck *check)
{
    if (check->reference == NULL || check->reference_condition != SC_CONDITION_WORKING ||
        sc_facts_get(check->facts, "styling") == NULL)
        return false;
    guint before = sc_facts_elements(check->reference, "styling")->len;
    const GArray *after = sc_facts_elements(check->facts, "styling");
    /* A few inline rules may survive. With a font of its own as well, the page is a plainer design. */
    guint may_remain = has_aspect(after, "font") ? 1 : 2;
    return before >= MIN_STYLED_ASPECTS && after->len <= may_remain && after->len * 2 < before &&
           !had_styles_withheld(check);
}

static void check_unstyled(const ScCheck *check)
{
    if (!sc_page_lost_styles(check))
        return;
    g_autoptr(GString) lost = g_string_new(NULL);
    SC_EACH (const ScElement, aspect, sc_facts_elements(check->reference, "styling")) {
        if (!has_aspect(sc_facts_elements(check->facts, "styling"), aspect->text))
            g_string_append_printf(lost, "%s%s", lost->len > 0 ? ", " : "", aspect->text);
    }
    sc_check_emit(check, (ScFinding){.subject = "styles", .lacks_a_file = sc_code_newly_fails(check)},
                  "Page fell back to the browser's default styles: %s", lost->str);
}

const ScRule sc_unstyled_rules[] = {
    SC_RULE("compare/unstyled", ERROR, "Page lost its styles",
            "Production's page is styled, the preview shows mostly the browser's defaults, and no broken "
            "stylesheet or script explains it. Also a new page without styles, on a site that has them.",
            "Check that the build still links its stylesheet, and that the file is not empty." SC_IF_INTENDED,
            .reads = {"styling"}, .one_cause = true, .pair = check_unstyled,
            /* A script may be what brings the styles. */
            SC_EXPLAINED_BY({"resource/broken", .relation = SC_SAME_LOAD})),
    {0},
};
