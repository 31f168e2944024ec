#include "model/record/record.h"

#include "model/error.h"
#include "model/rule.h"

#include <string.h>

#define STRING_BLOCK_BYTES 8192

static ScFacts *empty_view(void)
{
    ScFacts *facts = g_new0(ScFacts, 1);
    sc_fields_init(sc_sections, facts);
    facts->exploration.page = facts;
    facts->strings = g_string_chunk_new(STRING_BLOCK_BYTES);
    return facts;
}

ScFacts *sc_facts_new(const ScUrl *url)
{
    ScFacts *facts = empty_view();
    facts->record = cJSON_CreateObject();
    sc_record_set(facts, cJSON_CreateString(url->href), "load/url");
    return facts;
}

void sc_facts_free(ScFacts *facts)
{
    if (facts == NULL)
        return;
    sc_fields_clear(sc_sections, facts);
    g_datalist_clear(&facts->sections);
    g_clear_pointer(&facts->pictures, g_ptr_array_unref);
    g_string_chunk_free(facts->strings);
    sc_record_drop_json(facts);
    g_free(facts);
}

void sc_record_drop_json(ScFacts *facts)
{
    /* That of a nested record is part of the outer one's. */
    if (facts->outer == NULL)
        cJSON_Delete(facts->record);
    facts->record = NULL;
}

static void read_sections(ScFacts *facts, cJSON *sections, ScFacts *nested)
{
    ScReader reader = {facts, nested};
    for (cJSON *value = cJSON_IsObject(sections) ? sections->child : NULL; value != NULL; value = value->next)
        sc_section_read(&reader, value->string, value);
    g_assert(reader.nested == NULL);
}

static ScFacts *read_whole(cJSON *record)
{
    g_autoptr(ScFacts) facts = empty_view();
    read_sections(facts, record, NULL);
    return facts->url != NULL ? g_steal_pointer(&facts) : NULL;
}

ScFacts *sc_record_read_nested(ScReader *reader, cJSON *record)
{
    ScFacts *nested = reader->nested != NULL ? g_steal_pointer(&reader->nested) : read_whole(record);
    if (nested == NULL)
        return NULL;
    nested->outer = reader->facts;
    sc_record_link_look(nested);
    return nested;
}

/* cJSON lets any byte through, and the rules' expressions may crash on a bad one. What the browser says has
 * been mended by cdp/. */
static bool is_utf8(const cJSON *json)
{
    for (; json != NULL; json = json->next) {
        if (cJSON_IsString(json) ? !g_utf8_validate(json->valuestring, -1, NULL) : !is_utf8(json->child))
            return false;
    }
    return true;
}

ScFacts *sc_record_read(cJSON *record, GError **error)
{
    ScFacts *facts = is_utf8(record) ? read_whole(record) : NULL;
    cJSON_Delete(record);
    if (facts == NULL)
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INPUT,
                            "a page record is UTF-8, and has a URL at load/url");
    return facts;
}

/* Moves the members or items of `added` into `kept`. */
static void merge(cJSON *kept, cJSON *added)
{
    while (added->child != NULL) {
        cJSON *value = cJSON_DetachItemViaPointer(added, added->child);
        bool is_indexed = cJSON_IsArray(kept) && cJSON_IsObject(added);
        cJSON *old = is_indexed ? cJSON_GetArrayItem(kept, (int)g_ascii_strtoll(value->string, NULL, 10))
                                : (cJSON *)sc_json_get(kept, value->string);
        if (cJSON_IsArray(old) ? cJSON_IsArray(value) || cJSON_IsObject(value)
                               : cJSON_IsObject(old) && cJSON_IsObject(value)) {
            merge(old, value);
            cJSON_Delete(value);
        } else if (old != NULL) {
            cJSON_ReplaceItemViaPointer(kept, old, value);
        } else {
            /* A member keeps its name. */
            cJSON_AddItemToArray(kept, value);
        }
    }
}

static void add(ScFacts *facts, cJSON *sections, ScFacts *nested)
{
    read_sections(facts, sections, nested);
    if (facts->record != NULL && cJSON_IsObject(sections))
        merge(facts->record, sections);
    cJSON_Delete(sections);
}

void sc_record_add(ScFacts *facts, cJSON *sections)
{
    add(facts, sections, NULL);
}

/* "a/b" and 1 give {"a": {"b": 1}}. It cuts `path` up. */
static cJSON *wrap(char *path, cJSON *value)
{
    char *slash = strchr(path, '/');
    if (slash != NULL)
        *slash = '\0';
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToObject(object, path, slash != NULL ? wrap(slash + 1, value) : value);
    return object;
}

void sc_record_set(ScFacts *facts, cJSON *value, const char *path_format, ...)
{
    va_list arguments;
    va_start(arguments, path_format);
    g_autofree char *path = g_strdup_vprintf(path_format, arguments);
    va_end(arguments);
    add(facts, wrap(path, value), NULL);
}

static cJSON *list_of(cJSON *item)
{
    cJSON *list = cJSON_CreateArray();
    cJSON_AddItemToArray(list, item);
    return list;
}

void sc_record_append(ScFacts *facts, cJSON *item, const char *path)
{
    sc_record_set(facts, list_of(item), "%s", path);
}

/* The JSON that stands for `nested` in that of `facts`. */
static cJSON *json_to_nest(const ScFacts *facts, ScFacts *nested)
{
    if (facts->record == NULL)
        sc_record_drop_json(nested);
    return nested->record != NULL ? nested->record : cJSON_CreateNull();
}

void sc_record_nest(ScFacts *facts, ScFacts *nested, const char *path_format, ...)
{
    va_list arguments;
    va_start(arguments, path_format);
    g_autofree char *path = g_strdup_vprintf(path_format, arguments);
    va_end(arguments);
    add(facts, wrap(path, json_to_nest(facts, nested)), nested);
}

void sc_record_add_state(ScFacts *facts, ScFacts *state)
{
    add(facts, wrap((char[]){"states"}, list_of(json_to_nest(facts, state))), state);
}

void sc_record_add_screen_load(ScFacts *facts, ScFacts *load)
{
    add(facts, wrap((char[]){"screenLoads"}, list_of(json_to_nest(facts, load))), load);
}

ScFacts *sc_record_take_state(ScFacts *facts)
{
    guint last = facts->states->len - 1;
    ScFacts *state = g_ptr_array_steal_index(facts->states, last);
    cJSON *record = cJSON_DetachItemFromArray((cJSON *)sc_json_get(facts->record, "states"), (int)last);
    if (record != state->record)
        cJSON_Delete(record);
    state->outer = NULL;
    sc_record_link_look(state);
    return state;
}

void sc_record_set_link(ScFacts *facts, const ScSeenLink *link, const char *name, cJSON *value)
{
    sc_record_set(facts, value, "links/links/%td/%s", link - &g_array_index(facts->links, ScSeenLink, 0),
                  name);
}

void sc_record_set_failure(ScFacts *facts, ScFailure failure, const char *reason)
{
    sc_record_set(facts, cJSON_CreateString(sc_failure_names[failure]), "load/failure");
    sc_record_set(facts, sc_json_text(reason), "load/reason");
}

void sc_record_set_unfinished(ScFacts *facts, unsigned passes, bool is_unfinished)
{
    for (unsigned i = 0; sc_pass_names[i] != NULL; i++) {
        if (passes & 1U << i)
            sc_record_set(facts, cJSON_CreateBool(is_unfinished), "unfinished/%s", sc_pass_names[i]);
    }
}
