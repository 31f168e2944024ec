#include "crawler/gather/readers.h"

#include "model/json.h"
#include "model/text.h"

#define EACH_ITEM(item, object, name) \
    for (const cJSON *(item) = first_item(object, name); (item) != NULL; (item) = (item)->next)

static const cJSON *first_item(const cJSON *object, const char *name)
{
    return cJSON_GetArrayItem(sc_json_get(object, name), 0);
}

/* An empty string is as good as none. */
static const char *optional_text(ScFacts *facts, const cJSON *object, const char *name)
{
    const char *text = sc_json_string(object, name);
    return text != NULL && *text != '\0' ? sc_facts_keep(facts, text) : NULL;
}

static const char *text_of(ScFacts *facts, const cJSON *value)
{
    return cJSON_IsString(value) ? sc_facts_keep(facts, value->valuestring) : "";
}

static void read_texts(ScFacts *facts, const cJSON *object, const char *name, GPtrArray *texts)
{
    EACH_ITEM (item, object, name)
        g_ptr_array_add(texts, (gpointer)text_of(facts, item));
}

static void read_elements(ScFacts *facts, const cJSON *document, const char *name)
{
    GArray *elements = sc_facts_put_elements(facts, name);
    EACH_ITEM (item, document, name) {
        ScElement element = {text_of(facts, sc_json_get(item, "text")),
                             optional_text(facts, item, "selector")};
        g_array_append_val(elements, element);
    }
}

static void read_head(ScFacts *facts, const cJSON *document)
{
    facts->title = optional_text(facts, document, "title");
    facts->lang = optional_text(facts, document, "lang");
    facts->canonical = optional_text(facts, document, "canonical");
    facts->robots = optional_text(facts, document, "robots");
    EACH_ITEM (pair, document, "tags") {
        ScTag tag = {text_of(facts, cJSON_GetArrayItem(pair, 0)),
                     text_of(facts, cJSON_GetArrayItem(pair, 1))};
        g_array_append_val(facts->tags, tag);
    }
    EACH_ITEM (item, document, "jsonLd") {
        ScJsonLd block = {optional_text(facts, item, "error"), text_of(facts, sc_json_get(item, "excerpt")),
                          optional_text(facts, item, "selector"), sc_json_bool(item, "lacksContext"),
                          sc_json_bool(item, "lacksType")};
        g_array_append_val(facts->json_ld, block);
        read_texts(facts, item, "types", facts->json_ld_types);
    }
}

static void read_links(ScFacts *facts, const cJSON *document)
{
    EACH_ITEM (pair, document, "links") {
        ScSeenLink link = {sc_url_parse(cJSON_GetStringValue(cJSON_GetArrayItem(pair, 0))),
                           text_of(facts, cJSON_GetArrayItem(pair, 1)), false};
        if (link.url != NULL)
            g_array_append_val(facts->links, link);
    }
    if (cJSON_IsArray(sc_json_get(document, "anchors"))) {
        facts->anchors = g_ptr_array_new();
        read_texts(facts, document, "anchors", facts->anchors);
    }
}

static void read_images(ScFacts *facts, const cJSON *document)
{
    EACH_ITEM (item, document, "images") {
        ScImage image = {text_of(facts, sc_json_get(item, "url")), optional_text(facts, item, "selector"),
                         sc_json_bool(item, "failed"), sc_json_bool(item, "sourceless"),
                         sc_json_bool(item, "needsAlt")};
        g_array_append_val(facts->images, image);
    }
}

static ScBlockKind block_kind(const char *name)
{
    static const char *const names[SC_BLOCK_KIND_COUNT] = {"text", "image", "table", "list",   "code",
                                                           "form", "video", "frame", "drawing"};
    for (int kind = 0; kind < SC_BLOCK_KIND_COUNT; kind++) {
        if (sc_text_equal(names[kind], name))
            return (ScBlockKind)kind;
    }
    return SC_BLOCK_TEXT;
}

static void read_content(ScFacts *facts, const cJSON *content)
{
    const cJSON *outline = sc_json_get(content, "outline");
    facts->text = text_of(facts, sc_json_get(content, "text"));
    facts->text_length = sc_json_int(content, "length");
    facts->structures = sc_json_int(content, "structures");
    facts->content_matched = sc_json_bool(content, "matched");
    facts->asks_password = sc_json_bool(content, "asksPassword");
    facts->outline.selector = optional_text(facts, outline, "selector");
    facts->outline.wrappers = sc_json_int(outline, "wrappers");
    read_texts(facts, outline, "classes", facts->outline.classes);
    EACH_ITEM (item, outline, "blocks") {
        ScBlock block = {block_kind(sc_json_string(item, "kind")), block_kind(sc_json_string(item, "within")),
                         text_of(facts, sc_json_get(item, "text")), sc_json_int(item, "level"),
                         sc_json_bool(item, "teaser")};
        g_array_append_val(facts->outline.page_blocks, block);
        if (sc_json_bool(item, "inside"))
            g_array_append_val(facts->outline.blocks, block);
    }
    if (sc_json_bool(outline, "clipped"))
        g_ptr_array_add(facts->clipped, (gpointer) "blocks of content");
}

void sc_document_fill(const cJSON *document, ScFacts *facts)
{
    const cJSON *overlay = sc_json_get(document, "overlay");
    facts->has_document = true;
    facts->drawn = sc_json_bool(document, "drawn");
    facts->quirks_mode = sc_json_bool(document, "quirks");
    facts->overlay = sc_facts_keep(facts, sc_json_string(overlay, "text"));
    facts->overlay_kind = optional_text(facts, overlay, "kind");
    sc_facts_put(facts, "images", facts->images, NULL);
    sc_facts_put(facts, "json_ld", facts->json_ld, NULL);
    sc_facts_put(facts, "outline", &facts->outline, NULL);
    read_head(facts, document);
    read_links(facts, document);
    read_images(facts, document);
    read_content(facts, sc_json_get(document, "content"));
    read_texts(facts, document, "h1", facts->h1);
    read_texts(facts, document, "clipped", facts->clipped);
    read_elements(facts, document, "candidates");
    read_elements(facts, document, "media");
    read_elements(facts, document, "placeholders");
    read_elements(facts, document, "unnamed");
    read_elements(facts, document, "unlabelled");
    read_elements(facts, document, "leaks");
}
