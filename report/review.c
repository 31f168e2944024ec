#include "report/review.h"

#include "model/each.h"
#include "model/stored/accepted.h"
#include "model/text.h"

ScSection sc_review_section(const ScReport *report, const ScGroup *group)
{
    static const ScSection by_state[] = {[SC_STATE_EXISTING] = SC_SECTION_EXISTING,
                                         [SC_STATE_FIXED] = SC_SECTION_FIXED,
                                         [SC_STATE_IGNORED] = SC_SECTION_IGNORED};
    if (group->state != SC_STATE_NEW)
        return by_state[group->state];
    if (group->severity >= report->run->fail_on)
        return SC_SECTION_BLOCKS;
    return group->severity == SC_SEVERITY_INFO ? SC_SECTION_NOTES : SC_SECTION_REVIEW;
}

GArray *sc_review_deal(const GPtrArray *groups)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(ScReviewItem));
    for (guint rank = 0, dealt = G_MAXUINT; dealt != items->len; rank++) {
        dealt = items->len;
        SC_EACH_POINTER (const ScGroup, group, groups) {
            if (rank < group->causes->len)
                g_array_append_val(items, ((ScReviewItem){group, group->causes->pdata[rank]}));
        }
    }
    return items;
}

GArray *sc_review_items(const ScReport *report, ScSection section)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    for (guint i = 0; i < report->groups->len; i++) {
        if (sc_review_section(report, report->groups->pdata[i]) == section)
            g_ptr_array_add(groups, report->groups->pdata[i]);
    }
    return sc_review_deal(groups);
}

GPtrArray *sc_review_unchecked(const ScRun *run)
{
    /* In the order of sc_pass_names. */
    static const char *const left_out[] = {
        "Layout and appearance were not judged",
        "No page was looked at again at a phone's width",
        "Pages' weight was not compared",
        "robots.txt, the sitemap and security headers were not examined",
        "No button, menu or tab was pressed",
        "WCAG's rules were not run",
        "Links to other sites were not followed",
    };
    G_STATIC_ASSERT(1 << G_N_ELEMENTS(left_out) == SC_ALL_PASSES + 1);
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    if (run->compare_url == NULL)
        g_ptr_array_add(sentences, g_strdup("Nothing was compared with production: use sitecheck gate."));
    for (unsigned i = 0; i < G_N_ELEMENTS(left_out); i++) {
        bool is_moot = 1U << i == SC_PASS_WEIGHT && run->compare_url == NULL;
        if ((run->passes & 1U << i) == 0 && !is_moot)
            g_ptr_array_add(sentences, g_strdup_printf("%s: add --with %s.", left_out[i], sc_pass_names[i]));
    }
    return sentences;
}

static char *quote_if_needed(const char *word)
{
    return sc_text_matches(word, "^[a-z0-9_./-]+\\z") ? g_strdup(word) : g_shell_quote(word);
}

char *sc_review_accept_command(const ScRun *run, const char *json_path)
{
    bool is_named = run->accepted != NULL && !g_str_equal(run->accepted->path, SC_ACCEPTED_FILE);
    g_autofree char *list = quote_if_needed(is_named ? run->accepted->path : "");
    g_autofree char *report = quote_if_needed(json_path);
    return is_named ? g_strdup_printf("sitecheck accept --accepted %s %s", list, report)
                    : g_strdup_printf("sitecheck accept %s", report);
}
