#include "browser/gather/readers.h"

#include "model/json.h"
#include "model/text.h"

const char *sc_read_optional_text(ScFacts *facts, const cJSON *object, const char *name)
{
    const char *text = sc_json_string(object, name);
    return text != NULL && *text != '\0' ? sc_facts_keep(facts, text) : NULL;
}

const char *sc_read_text(ScFacts *facts, const cJSON *value)
{
    return cJSON_IsString(value) ? sc_facts_keep(facts, value->valuestring) : "";
}

void sc_read_texts(ScFacts *facts, const cJSON *object, const char *name, GPtrArray *texts)
{
    EACH_ITEM (item, sc_json_get(object, name))
        g_ptr_array_add(texts, (gpointer)sc_read_text(facts, item));
}

void sc_read_elements(ScFacts *facts, const char *name, const cJSON *found)
{
    GArray *elements = sc_facts_put_elements(facts, name);
    EACH_ITEM (item, found) {
        ScElement element = {sc_read_text(facts, sc_json_get(item, "text")),
                             sc_read_optional_text(facts, item, "selector")};
        g_array_append_val(elements, element);
    }
}

void sc_read_head(ScFacts *facts, const char *name, const cJSON *found)
{
    sc_facts_put(facts, name, facts, NULL);
    facts->title = sc_read_optional_text(facts, found, "title");
    facts->lang = sc_read_optional_text(facts, found, "lang");
    const char *canonical = sc_read_optional_text(facts, found, "canonical");
    facts->canonical = canonical != NULL ? canonical : facts->canonical;
    facts->robots = sc_read_optional_text(facts, found, "robots");
    EACH_ITEM (pair, sc_json_get(found, "tags")) {
        ScTag tag = {sc_read_text(facts, cJSON_GetArrayItem(pair, 0)),
                     sc_read_text(facts, cJSON_GetArrayItem(pair, 1))};
        g_array_append_val(facts->tags, tag);
    }
    facts->quirks_mode = sc_json_bool(found, "quirks");
    sc_read_texts(facts, found, "h1", facts->h1);
}

void sc_read_json_ld(ScFacts *facts, const char *name, const cJSON *found)
{
    sc_facts_put(facts, name, facts->json_ld, NULL);
    EACH_ITEM (item, found) {
        ScJsonLd block = {sc_read_optional_text(facts, item, "error"),
                          sc_read_text(facts, sc_json_get(item, "excerpt")),
                          sc_read_optional_text(facts, item, "selector"), sc_json_bool(item, "lacksContext"),
                          sc_json_bool(item, "lacksType")};
        g_array_append_val(facts->json_ld, block);
        sc_read_texts(facts, item, "types", facts->json_ld_types);
    }
}

void sc_read_links(ScFacts *facts, const char *name, const cJSON *found)
{
    sc_facts_put(facts, name, facts, NULL);
    EACH_ITEM (item, sc_json_get(found, "links")) {
        ScSeenLink link = {.url = sc_url_parse(sc_json_string(item, "url")),
                           .written = sc_read_text(facts, sc_json_get(item, "written")),
                           .names = sc_read_optional_text(facts, item, "names"),
                           .is_barred = sc_json_bool(item, "isBarred")};
        if (link.url != NULL)
            g_array_append_val(facts->links, link);
    }
    if (cJSON_IsArray(sc_json_get(found, "anchors"))) {
        facts->anchors = g_ptr_array_new();
        sc_read_texts(facts, found, "anchors", facts->anchors);
    }
}

void sc_read_images(ScFacts *facts, const char *name, const cJSON *found)
{
    sc_facts_put(facts, name, facts->images, NULL);
    EACH_ITEM (item, found) {
        ScImage image = {.url = sc_read_text(facts, sc_json_get(item, "url")),
                         .selector = sc_read_optional_text(facts, item, "selector"),
                         .failed = sc_json_bool(item, "failed"),
                         .sourceless = sc_json_bool(item, "sourceless"),
                         .needs_alt = sc_json_bool(item, "needsAlt"),
                         .is_pixel = sc_json_bool(item, "pixel"),
                         .leaves_gap = sc_json_bool(item, "leavesGap")};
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

void sc_read_outline(ScFacts *facts, const char *name, const cJSON *found)
{
    sc_facts_put(facts, name, &facts->outline, NULL);
    facts->outline.selector = sc_read_optional_text(facts, found, "selector");
    facts->outline.wrappers = sc_json_int(found, "wrappers");
    sc_read_texts(facts, found, "classes", facts->outline.classes);
    EACH_ITEM (item, sc_json_get(found, "blocks")) {
        ScBlock block = {block_kind(sc_json_string(item, "kind")),
                         block_kind(sc_json_string(item, "within")),
                         sc_read_text(facts, sc_json_get(item, "text")),
                         sc_json_int(item, "level"),
                         sc_json_bool(item, "teaser"),
                         sc_json_bool(item, "closed"),
                         sc_facts_keep(facts, sc_json_string(item, "source")),
                         sc_facts_keep(facts, sc_json_string(item, "label")),
                         sc_json_int(item, "shape"),
                         sc_json_bool(item, "listed")};
        g_array_append_val(facts->outline.page_blocks, block);
        if (sc_json_bool(item, "inside"))
            g_array_append_val(facts->outline.blocks, block);
    }
    if (sc_json_bool(found, "clipped"))
        g_ptr_array_add(facts->clipped, (gpointer) "blocks of content");
}

void sc_read_content(ScFacts *facts, const char *name, const cJSON *found)
{
    sc_facts_put(facts, name, facts, NULL);
    facts->drawn = sc_json_bool(found, "drawn");
    facts->text = sc_read_text(facts, sc_json_get(found, "text"));
    facts->text_length = sc_json_int(found, "length");
    facts->structures = sc_json_int(found, "structures");
    facts->content_matched = sc_json_bool(found, "matched");
    facts->asks_password = sc_json_bool(found, "asksPassword");
}

void sc_read_view(ScFacts *facts, const char *name, const cJSON *found)
{
    sc_facts_put(facts, name, facts, NULL);
    facts->view = (ScView){.lines = sc_facts_keep(facts, sc_json_string(found, "lines")),
                           .answers = sc_read_optional_text(facts, found, "answers"),
                           .prose = sc_json_int(found, "prose"),
                           .controls = sc_json_int(found, "controls"),
                           .fields = sc_json_int(found, "fields"),
                           .loading = sc_json_bool(found, "loading"),
                           .vacancy = (ScVacancy)sc_json_int(found, "vacancy"),
                           .routing = (ScRouting)sc_json_int(found, "routing")};
}

void sc_read_overlay(ScFacts *facts, const char *name, const cJSON *found)
{
    sc_facts_put(facts, name, facts, NULL);
    facts->overlay = sc_facts_keep(facts, sc_json_string(found, "text"));
    facts->overlay_kind = sc_read_optional_text(facts, found, "kind");
}
