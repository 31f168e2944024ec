#include "model/page.h"

#include "model/each.h"
#include "model/text.h"

#include <string.h>

const char *const sc_left_names[SC_LEFT_COUNT] = {"repeated", "limit",       "risky", "no-press",
                                                  "disabled", "unreachable", "field"};

ScPage *sc_page_new(void)
{
    ScPage *page = g_new0(ScPage, 1);
    page->seo.h1 = g_ptr_array_new();
    page->seo.og = g_array_new(FALSE, FALSE, sizeof(ScTag));
    page->redirects = g_array_new(FALSE, FALSE, sizeof(ScHop));
    page->pressed = g_array_new(FALSE, FALSE, sizeof(ScPressed));
    page->links = g_ptr_array_new();
    page->linked_from = g_ptr_array_new();
    page->remembered = g_array_new(FALSE, FALSE, sizeof(ScRemembered));
    return page;
}

void sc_page_free(ScPage *page)
{
    g_ptr_array_unref(page->seo.h1);
    g_array_unref(page->seo.og);
    g_array_unref(page->redirects);
    g_array_unref(page->pressed);
    g_ptr_array_unref(page->links);
    g_ptr_array_unref(page->linked_from);
    SC_EACH (const ScRemembered, each, page->remembered)
        g_ptr_array_unref(each->texts);
    g_array_unref(page->remembered);
    g_clear_pointer(&page->pictures, g_ptr_array_unref);
    g_free(page);
}

bool sc_page_works(const ScPage *page)
{
    return page->audited || (page->is_file && page->status < 400);
}

const GPtrArray *sc_page_recall(const ScPage *page, const char *name)
{
    SC_EACH (const ScRemembered, each, page->remembered) {
        if (g_str_equal(each->name, name))
            return each->texts;
    }
    return NULL;
}

const char *sc_page_recall_one(const ScPage *page, const char *name)
{
    const GPtrArray *texts = sc_page_recall(page, name);
    return texts != NULL && texts->len > 0 ? texts->pdata[0] : NULL;
}

bool sc_page_recalls(const ScPage *page, const char *name, const char *text)
{
    GPtrArray *texts = (GPtrArray *)sc_page_recall(page, name);
    return texts != NULL && g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL);
}

char *sc_link_selector(const char *written)
{
    if (written == NULL)
        return NULL;
    g_autofree char *quoted = sc_text_escape_quotes(written);
    return g_strdup_printf("a[href=\"%s\"]", g_strdelimit(quoted, "\r\n\f", ' '));
}

/* A crawler's name and a colon start the rules for it alone, which last until the next name. */
static bool line_says_noindex(const char *line)
{
    g_auto(GStrv) parts = g_strsplit(line, ",", -1);
    bool is_for_google = true;
    for (char **part = parts; *part != NULL; part++) {
        const char *rules = *part;
        if (sc_text_matches(rules, "^\\s*(?!max-|unavailable_after)[a-z*][\\w-]*\\s*:")) {
            is_for_google = sc_text_matches(rules, "^\\s*(googlebot|robots|\\*)\\s*:");
            rules = strchr(rules, ':') + 1;
        }
        if (is_for_google && sc_text_matches(rules, "\\bnoindex\\b|^\\s*none\\s*$"))
            return true;
    }
    return false;
}

bool sc_robots_say_noindex(const char *directives)
{
    g_auto(GStrv) lines = g_strsplit(directives != NULL ? directives : "", "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        if (line_says_noindex(*line))
            return true;
    }
    return false;
}
