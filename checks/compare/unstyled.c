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

/* A script may be what brings the styles. */
static bool is_explained(const ScCheck *check)
{
    SC_EACH (const ScResource, resource, check->facts->resources) {
        bool is_withheld =
            resource->kind == SC_RESOURCE_STYLESHEET && resource->failure == SC_FAILURE_BLOCKED;
        if (is_withheld && sc_resource_find(check->reference, resource->url) == NULL)
            return true;
    }
    return sc_check_found(check, "resource/broken", NULL) &&
           (sc_file_newly_fails(check, SC_RESOURCE_STYLESHEET) ||
            sc_file_newly_fails(check, SC_RESOURCE_SCRIPT));
}

static void check_unstyled(const ScCheck *check)
{
    const GArray *before = sc_facts_elements(check->reference, "styling");
    const GArray *after = sc_facts_elements(check->facts, "styling");
    /* A few inline rules may survive. With a font of its own as well, the page is a plainer design. */
    guint may_remain = has_aspect(after, "font") ? 1 : 2;
    if (before->len < MIN_STYLED_ASPECTS || after->len > may_remain || after->len * 2 >= before->len ||
        is_explained(check))
        return;
    g_autoptr(GString) lost = g_string_new(NULL);
    SC_EACH (const ScElement, aspect, before) {
        if (!has_aspect(after, aspect->text))
            g_string_append_printf(lost, "%s%s", lost->len > 0 ? ", " : "", aspect->text);
    }
    sc_check_emit(check, (ScFinding){.subject = "styles"},
                  "Page fell back to the browser's default styles: %s", lost->str);
}

const ScRule sc_unstyled_rules[] = {
    SC_RULE("compare/unstyled", ERROR, "Page lost its styles",
            "The reference's page is styled, the preview shows mostly the browser's defaults, and no broken "
            "stylesheet or script explains it. Also a new page without styles, on a site that has them.",
            "Check that the build still links its stylesheet, and that the file is not empty." SC_IF_INTENDED,
            .reads = {"styling"}, .one_cause = true, .pair = check_unstyled),
    {0},
};
