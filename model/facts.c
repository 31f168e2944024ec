#include "model/facts.h"

#include "model/known.h"
#include "model/text.h"

#include <string.h>

#define STRING_BLOCK_BYTES 8192
#define MAX_LOGIN_PAGE_CHARS 1200
#define MIN_DRAWN_CHARS 40
#define LIST_OF(Type) g_array_new(FALSE, FALSE, sizeof(Type))

static void clear_link(gpointer link)
{
    sc_url_free(((ScSeenLink *)link)->url);
}

ScFacts *sc_facts_new(const ScUrl *url)
{
    ScFacts *facts = g_new(ScFacts, 1);
    *facts = (ScFacts){
        .url = sc_url_copy(url),
        .final_url = sc_url_copy(url),
        .redirects = LIST_OF(ScHop),
        .resources = LIST_OF(ScResource),
        .held = LIST_OF(ScHeldWrite),
        .log = LIST_OF(ScLogEntry),
        .mixed = g_ptr_array_new(),
        .clipped = g_ptr_array_new(),
        .tags = LIST_OF(ScTag),
        .h1 = g_ptr_array_new(),
        .links = LIST_OF(ScSeenLink),
        .images = LIST_OF(ScImage),
        .json_ld = LIST_OF(ScJsonLd),
        .json_ld_types = g_ptr_array_new(),
        .outline = {NULL, LIST_OF(ScBlock), LIST_OF(ScBlock), g_ptr_array_new(), 0},
        .states = g_ptr_array_new_with_free_func((GDestroyNotify)sc_facts_free),
        .strings = g_string_chunk_new(STRING_BLOCK_BYTES),
    };
    g_array_set_clear_func(facts->links, clear_link);
    return facts;
}

void sc_facts_free(ScFacts *facts)
{
    if (facts == NULL)
        return;
    GArray *lists[] = {facts->redirects, facts->resources,      facts->held,
                       facts->log,       facts->tags,           facts->links,
                       facts->images,

                       facts->json_ld,   facts->outline.blocks, facts->outline.page_blocks};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_array_unref(lists[i]);
    GPtrArray *texts[] = {facts->mixed, facts->clipped, facts->h1, facts->json_ld_types,
                          facts->outline.classes};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_ptr_array_unref(texts[i]);
    g_clear_pointer(&facts->anchors, g_ptr_array_unref);
    g_datalist_clear(&facts->gathered);
    g_ptr_array_unref(facts->states);
    g_clear_pointer(&facts->pictures, g_ptr_array_unref);
    sc_trail_free((ScTrail *)facts->variant.steps);
    sc_url_free(facts->url);
    sc_url_free(facts->final_url);
    g_string_chunk_free(facts->strings);
    g_free(facts);
}

const char *sc_facts_keep(ScFacts *facts, const char *text)
{
    return text != NULL ? g_string_chunk_insert(facts->strings, text) : NULL;
}

void sc_facts_put(ScFacts *facts, const char *name, void *found, GDestroyNotify free_func)
{
    g_datalist_set_data_full(&facts->gathered, name, found, free_func);
}

const void *sc_facts_get(const ScFacts *facts, const char *name)
{
    return g_datalist_get_data((GData **)&facts->gathered, name);
}

GArray *sc_facts_put_elements(ScFacts *facts, const char *name)
{
    GArray *elements = LIST_OF(ScElement);
    sc_facts_put(facts, name, elements, (GDestroyNotify)g_array_unref);
    return elements;
}

const GArray *sc_facts_elements(const ScFacts *facts, const char *name)
{
    static const GArray none = {NULL, 0};
    const GArray *elements = sc_facts_get(facts, name);
    return elements != NULL ? elements : &none;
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
