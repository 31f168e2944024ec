#include "checks/compare/new_page.h"

#include "checks/compare/failed_files.h"
#include "checks/compare/stray_values.h"
#include "model/text.h"

#include <string.h>

#define MAX_FINDINGS 10
#define MIN_STYLED_ASPECTS 2

/* What a page remembers. */
#define STYLING "styling"
#define STYLED_ON_REFERENCE "styled"
#define PLAIN_ON_REFERENCE "plain"
#define NEW_AND_PLAIN "new and plain"

/* A font of its own makes it a plain design, but an inline margin does not. */
static bool has_no_styles(const ScFacts *facts)
{
    const GArray *aspects = sc_facts_get(facts, "styling");
    return aspects != NULL &&
           (aspects->len == 0 ||
            (aspects->len == 1 && !g_str_equal(g_array_index(aspects, ScElement, 0).text, "font")));
}

static bool lacks_blocked_styles(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        bool may_style = resource->kind == SC_RESOURCE_STYLESHEET || resource->kind == SC_RESOURCE_SCRIPT;
        if (may_style && !resource->noise && resource->failure == SC_FAILURE_BLOCKED)
            return true;
    }
    return false;
}

void sc_new_page_judge(const ScCheck *check)
{
    g_autoptr(GArray) values = sc_stray_values_find(check->facts);
    for (guint i = 0; i < MIN(values->len, MAX_FINDINGS); i++) {
        const ScElement *value = &g_array_index(values, ScElement, i);
        sc_check_emit(
            check,
            (ScFinding){.rule = "compare/text-broken", .subject = value->text, .selector = value->selector},
            "The new page shows \"%s\"", value->text);
    }
    if (has_no_styles(check->facts) && !lacks_blocked_styles(check->facts) &&
        !sc_file_newly_fails(check, SC_RESOURCE_STYLESHEET) &&
        !sc_file_newly_fails(check, SC_RESOURCE_SCRIPT))
        sc_check_remember(check, STYLING, NEW_AND_PLAIN);
}

void sc_new_page_learn(const ScCheck *check)
{
    g_autoptr(GArray) values = sc_stray_values_find(check->reference);
    SC_EACH (const ScElement, value, values) {
        g_autofree char *digest = sc_text_shape(value->text);
        sc_check_remember(check, SC_OLD_STRAY_VALUES, digest);
    }
    if (has_no_styles(check->reference))
        sc_check_remember(check, STYLING, PLAIN_ON_REFERENCE);
    else if (sc_facts_elements(check->reference, "styling")->len >= MIN_STYLED_ASPECTS)
        sc_check_remember(check, STYLING, STYLED_ON_REFERENCE);
}

static char *folder_of(const ScPage *page)
{
    const char *local = sc_url_text_local(page->url);
    g_autofree char *path = g_strndup(local, strcspn(local, "?#"));
    if (g_str_has_suffix(path, "/"))
        path[strlen(path) - 1] = '\0';
    return g_path_get_dirname(path);
}

/* A styled site may have a folder of plain pages, such as a generated manual. */
void sc_new_page_conclude(const ScCheck *check)
{
    const GPtrArray *pages = check->run->pages;
    g_autoptr(GHashTable) plain_folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int balance = 0;
    for (guint i = 0; i < pages->len; i++) {
        bool is_plain = sc_page_recalls(pages->pdata[i], STYLING, PLAIN_ON_REFERENCE);
        balance += sc_page_recalls(pages->pdata[i], STYLING, STYLED_ON_REFERENCE) - is_plain;
        if (is_plain)
            g_hash_table_add(plain_folders, folder_of(pages->pdata[i]));
    }
    g_hash_table_remove(plain_folders, "/");
    for (guint i = 0; i < pages->len && balance > 0; i++) {
        const ScPage *page = pages->pdata[i];
        g_autofree char *folder = sc_page_recalls(page, STYLING, NEW_AND_PLAIN) ? folder_of(page) : NULL;
        if (folder != NULL && page->audited && !g_hash_table_contains(plain_folders, folder))
            sc_rule_emit(check->run, "compare/unstyled", (ScFinding){.page = page->url, .subject = "styles"},
                         "The new page has the browser's default styles, on a site that has its own");
    }
}
