#include "model/facts.h"

#include "model/known.h"
#include "model/text.h"

#include <string.h>

#define MAX_LOGIN_PAGE_CHARS 1200
#define MIN_DRAWN_CHARS 40

const char *sc_facts_keep(ScFacts *facts, const char *text)
{
    return text != NULL ? g_string_chunk_insert(facts->strings, text) : NULL;
}

void sc_facts_put(ScFacts *facts, const char *name, void *found, GDestroyNotify free_func)
{
    g_datalist_set_data_full(&facts->sections, name, found, free_func);
}

const void *sc_facts_get(const ScFacts *facts, const char *name)
{
    return g_datalist_get_data((GData **)&facts->sections, name);
}

const GArray *sc_facts_elements(const ScFacts *facts, const char *name)
{
    static const GArray none = {NULL, 0};
    const GArray *elements = sc_facts_get(facts, name);
    return elements != NULL ? elements : &none;
}

bool sc_facts_lost(const ScFacts *facts, const char *name)
{
    return g_ptr_array_find_with_equal_func(facts->failed, name, g_str_equal, NULL);
}

const char *sc_facts_tag(const ScFacts *facts, const char *name)
{
    SC_EACH (const ScTag, tag, facts->tags) {
        if (g_str_equal(tag->name, name))
            return tag->value;
    }
    return NULL;
}

const ScResource *sc_resource_find(const ScFacts *facts, const char *url)
{
    const ScResource *found = NULL;
    size_t length = strcspn(url, "#");
    SC_EACH (const ScResource, resource, facts->resources) {
        if (strncmp(resource->url, url, length) == 0 && resource->url[length] == '\0')
            found = resource;
    }
    return found;
}

bool sc_facts_rate_limited(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        bool is_needed = resource->kind != SC_RESOURCE_FETCH || facts->text_length < MIN_DRAWN_CHARS;
        if (resource->own && resource->status == 429 && is_needed)
            return true;
    }
    return facts->status == 429 && !facts->off_site;
}

bool sc_facts_show_login(const ScFacts *facts)
{
    if (facts->off_site)
        return sc_url_is_sign_in(facts->final_url);
    return facts->asks_password && facts->text_length <= MAX_LOGIN_PAGE_CHARS;
}

bool sc_facts_show_preview(const ScFacts *facts)
{
    /* Netlify's production sites send the same headers as its previews; a tunnel hides the name. */
    const ScUrl *url = facts->final_url;
    bool is_preview =
        sc_url_is_preview(url) ||
        (facts->on_netlify && (sc_url_is_local(url) || sc_text_matches(url->host, "^(?!xn--)[^.]+--")));
    return is_preview && sc_robots_say_noindex(facts->header_robots);
}
