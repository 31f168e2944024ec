#include "model/page.h"

#include "model/text.h"

ScPage *sc_page_new(void)
{
    ScPage *page = g_new0(ScPage, 1);
    page->seo.h1 = g_ptr_array_new();
    page->seo.og = g_array_new(FALSE, FALSE, sizeof(ScTag));
    page->redirects = g_array_new(FALSE, FALSE, sizeof(ScHop));
    page->links = g_ptr_array_new();
    page->linked_from = g_ptr_array_new();
    return page;
}

void sc_page_free(ScPage *page)
{
    g_ptr_array_unref(page->seo.h1);
    g_array_unref(page->seo.og);
    g_array_unref(page->redirects);
    g_ptr_array_unref(page->links);
    g_ptr_array_unref(page->linked_from);
    g_clear_pointer(&page->anchors, g_ptr_array_unref);
    g_bytes_unref(page->screenshot);
    g_bytes_unref(page->reference_screenshot);
    g_free(page);
}

char *sc_link_selector(const ScLink *link)
{
    if (link->written == NULL)
        return NULL;
    g_autofree char *escaped = sc_text_replace(link->written, "\\", "\\\\");
    g_autofree char *quoted = sc_text_replace(escaped, "\"", "\\\"");
    return g_strdup_printf("a[href=\"%s\"]", g_strdelimit(quoted, "\r\n\f", ' '));
}

bool sc_robots_say_noindex(const char *directives)
{
    return sc_text_matches(directives, "\\bnoindex\\b|(^|,)\\s*none\\s*(,|$)");
}
