#include "report/shortlist.h"

#include "model/each.h"
#include "model/text.h"

#define MAX_NAMED_TAGS 7

/* Pages work despite these. The later in the list, the longer it can wait. */
static const char *const advice[] = {"a11y", "wcag", "jsonld", "seo"};

static int advice_rank(const ScRoot *root)
{
    int rank = G_N_ELEMENTS(advice);
    while (rank > 0 && !sc_rule_in_category(root->cause->first->rule, advice[rank - 1]))
        rank--;
    return rank;
}

/* The sort is stable, so the roots' own order decides the rest. */
static int broken_first(gconstpointer left, gconstpointer right)
{
    const ScRoot *a = *(ScRoot *const *)left;
    const ScRoot *b = *(ScRoot *const *)right;
    if (a->section != b->section || a->severity != b->severity)
        return (int)a->rank - (int)b->rank;
    return advice_rank(a) - advice_rank(b);
}

/* One that fails the run, by --fail-on or --severity, is a fault like any other. */
static bool is_missing_tag(const ScRoot *root)
{
    const char *rule = root->cause->first->rule;
    return root->section == SC_SECTION_REVIEW && root->severity == SC_SEVERITY_WARNING &&
           root->causes->len == 1 && sc_rule_in_category(rule, "seo") && g_str_has_suffix(rule, "-missing");
}

ScShortlist sc_shortlist_init(const ScReport *report)
{
    ScShortlist list = {g_ptr_array_new(), NULL, sc_run_is_of_dev_server(report->run)};
    g_autoptr(GPtrArray) tags = g_ptr_array_new();
    g_autoptr(GHashTable) pages = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH_POINTER (ScRoot, root, report->roots) {
        if (list.is_of_dev_server && is_missing_tag(root)) {
            g_ptr_array_add(tags, (gpointer)root->cause->first->subject);
            SC_EACH_POINTER (char, url, root->pages)
                g_hash_table_add(pages, url);
        } else if (root->section <= SC_SECTION_REVIEW) {
            g_ptr_array_add(list.roots, root);
        }
    }
    if (list.is_of_dev_server)
        g_ptr_array_sort(list.roots, broken_first);
    g_autofree char *names = sc_text_name_some(tags, MAX_NAMED_TAGS);
    unsigned count = g_hash_table_size(pages);
    if (count > 0)
        list.missing_tags =
            g_strdup_printf("SEO tags are missing on %u page%s: %s", count, sc_text_plural(count), names);
    return list;
}

void sc_shortlist_clear(ScShortlist *list)
{
    g_ptr_array_unref(list->roots);
    g_free(list->missing_tags);
}
