#include "model/record/fields.h"

#include "model/text.h"

/* No page has more, and sums of such numbers do not overflow. */
#define MAX_INT64 1e15

const ScField sc_tag_fields[] = {
    {"name", SC_MEMBER(ScTag, name), .blank = SC_BLANK_IS_EMPTY},
    {"value", SC_MEMBER(ScTag, value), .blank = SC_BLANK_IS_EMPTY},
    {0},
};

const ScField sc_variant_fields[] = {
    {"viewport", SC_MEMBER(ScVariant, viewport)},
    {"steps", SC_MEMBER(ScVariant, steps)},
    {0},
};

const ScField sc_screen_fields[] = {
    {"width", SC_MEMBER(ScScreen, width_px)},
    {"widest", SC_MEMBER(ScScreen, widest_px)},
    {"isDark", SC_MEMBER(ScScreen, is_dark)},
    {0},
};

static void *member_of(const void *object, const ScField *field)
{
    return (char *)object + field->offset;
}

static void *item_at(const ScField *field, const GArray *list, guint index)
{
    return list->data + index * field->item_size;
}

void sc_fields_init(const ScField *fields, void *object)
{
    for (const ScField *field = fields; field->name != NULL; field++) {
        void **member = member_of(object, field);
        if (field->kind == SC_FIELD_OBJECT)
            sc_fields_init(field->fields, member);
        else if (field->kind == SC_FIELD_TEXT && field->blank == SC_BLANK_IS_EMPTY)
            *member = (void *)"";
        else if (field->kind == SC_FIELD_TEXTS && field->blank != SC_BLANK_AS_GIVEN && *member == NULL)
            *member = g_ptr_array_new();
        else if (field->kind == SC_FIELD_LIST)
            *member = g_array_new(FALSE, TRUE, (guint)field->item_size);
        else if (field->kind == SC_FIELD_POINTERS)
            *member = g_ptr_array_new_with_free_func(g_free);
        else if (field->kind == SC_FIELD_RECORDS)
            *member = g_ptr_array_new_with_free_func((GDestroyNotify)sc_facts_free);
    }
}

static void cut_list(const ScField *field, GArray *list, guint length)
{
    for (guint i = length; i < list->len; i++)
        sc_fields_clear(field->fields, item_at(field, list, i));
    g_array_set_size(list, length);
}

void sc_fields_clear(const ScField *fields, void *object)
{
    for (const ScField *field = fields; field->name != NULL; field++) {
        void **member = member_of(object, field);
        if (field->kind == SC_FIELD_OBJECT) {
            sc_fields_clear(field->fields, member);
        } else if (field->kind == SC_FIELD_URL) {
            sc_url_free(*member);
        } else if (field->kind == SC_FIELD_TRAIL) {
            sc_trail_free(*member);
        } else if (field->kind == SC_FIELD_RECORD) {
            sc_facts_free(*member);
        } else if (field->kind == SC_FIELD_TEXTS || field->kind == SC_FIELD_RECORDS) {
            g_clear_pointer((GPtrArray **)member, g_ptr_array_unref);
        } else if (field->kind == SC_FIELD_POINTERS) {
            for (guint i = 0; i < ((GPtrArray *)*member)->len; i++)
                sc_fields_clear(field->fields, ((GPtrArray *)*member)->pdata[i]);
            g_ptr_array_unref(*member);
        } else if (field->kind == SC_FIELD_LIST) {
            cut_list(field, *member, 0);
            g_array_unref(*member);
        }
    }
}

static const char *read_text(const ScReader *reader, ScBlank blank, const cJSON *value)
{
    const char *text = cJSON_GetStringValue(value);
    if (text != NULL && *text != '\0')
        return sc_facts_keep(reader->facts, text);
    return blank == SC_BLANK_IS_EMPTY || (blank == SC_BLANK_AS_GIVEN && text != NULL) ? "" : NULL;
}

static void read_url(ScUrl **member, const cJSON *value)
{
    ScUrl *url = cJSON_IsString(value) ? sc_url_parse(value->valuestring) : NULL;
    if (url == NULL)
        return;
    sc_url_free(*member);
    *member = url;
}

static void read_names(const ScField *field, unsigned *member, const cJSON *value)
{
    for (unsigned i = 0; field->names[i] != NULL; i++) {
        const cJSON *flag = sc_json_get(value, field->names[i]);
        if (field->kind == SC_FIELD_BITS && flag != NULL)
            *member = cJSON_IsTrue(flag) ? *member | 1U << i : *member & ~(1U << i);
        else if (field->kind == SC_FIELD_CHOICE &&
                 sc_text_equal(cJSON_GetStringValue(value), field->names[i]))
            *member = i;
    }
}

static void read_texts(const ScReader *reader, GPtrArray **texts, const cJSON *value)
{
    if (cJSON_IsNull(value) && *texts != NULL)
        g_ptr_array_set_size(*texts, 0);
    if (cJSON_IsArray(value) && *texts == NULL)
        *texts = g_ptr_array_new();
    SC_JSON_EACH (item, value)
        g_ptr_array_add(*texts, (gpointer)read_text(reader, SC_BLANK_IS_EMPTY, item));
}

static void read_trail(ScTrail **trail, const cJSON *value)
{
    SC_JSON_EACH (step, value)
        *trail = sc_trail_append(
            *trail, (ScTrailStep){sc_verb_parse(sc_json_string(step, "verb")), sc_json_string(step, "target"),
                                  sc_json_bool(step, "isNamed"), sc_json_string(step, "value")});
}

const ScField *sc_field_find(const ScField *fields, const char *name)
{
    while (fields->name != NULL && !g_str_equal(fields->name, name))
        fields++;
    return fields->name != NULL ? fields : NULL;
}

static void read_object(ScReader *reader, const ScField *fields, void *object, cJSON *value)
{
    for (cJSON *member = cJSON_IsObject(value) ? value->child : NULL; member != NULL; member = member->next) {
        const ScField *field = sc_field_find(fields, member->string);
        if (field != NULL)
            sc_field_read(reader, field, object, member);
    }
}

static void append_items(ScReader *reader, const ScField *field, GArray *list, cJSON *items)
{
    for (cJSON *item = items->child, *next = NULL; item != NULL; item = next) {
        guint index = list->len;
        next = item->next;
        g_array_set_size(list, index + 1);
        sc_fields_init(field->fields, item_at(field, list, index));
        read_object(reader, field->fields, item_at(field, list, index), item);
        if (field->is_valid != NULL && !field->is_valid(item_at(field, list, index))) {
            /* Also from the JSON, so that an index means the same item in both. */
            cut_list(field, list, index);
            cJSON_Delete(cJSON_DetachItemViaPointer(items, item));
        }
    }
}

static void read_list(ScReader *reader, const ScField *field, GArray *list, cJSON *value)
{
    if (cJSON_IsNull(value))
        cut_list(field, list, 0);
    if (cJSON_IsArray(value))
        append_items(reader, field, list, value);
    for (cJSON *change = cJSON_IsObject(value) ? value->child : NULL; change != NULL; change = change->next) {
        guint64 index = g_ascii_strtoull(change->string, NULL, 10);
        if (index < list->len)
            read_object(reader, field->fields, item_at(field, list, (guint)index), change);
    }
}

static void read_pointers(ScReader *reader, const ScField *field, GPtrArray *list, const cJSON *value)
{
    for (cJSON *item = value->child; item != NULL; item = item->next) {
        guint64 index = cJSON_IsArray(value) ? list->len : g_ascii_strtoull(item->string, NULL, 10);
        if (cJSON_IsArray(value)) {
            g_ptr_array_add(list, g_malloc0(field->item_size));
            sc_fields_init(field->fields, list->pdata[index]);
        }
        if (index < list->len)
            read_object(reader, field->fields, list->pdata[index], item);
    }
}

static void read_records(ScReader *reader, GPtrArray *records, const cJSON *value)
{
    SC_JSON_EACH (item, value) {
        ScFacts *nested = sc_record_read_nested(reader, item);
        if (nested != NULL)
            g_ptr_array_add(records, nested);
    }
}

void sc_field_read(ScReader *reader, const ScField *field, void *object, cJSON *value)
{
    void *member = member_of(object, field);
    ScFieldKind kind = field->kind;
    if (kind == SC_FIELD_FLAG)
        *(bool *)member = cJSON_IsTrue(value);
    else if (kind == SC_FIELD_INT && cJSON_IsNumber(value))
        *(int *)member = value->valueint;
    else if (kind == SC_FIELD_INT64 && cJSON_IsNumber(value))
        *(gint64 *)member = (gint64)CLAMP(value->valuedouble, 0, MAX_INT64);
    else if (kind == SC_FIELD_TEXT)
        *(const char **)member = read_text(reader, field->blank, value);
    else if (kind == SC_FIELD_URL)
        read_url(member, value);
    else if (kind == SC_FIELD_CHOICE || kind == SC_FIELD_BITS)
        read_names(field, member, value);
    else if (kind == SC_FIELD_TEXTS)
        read_texts(reader, member, value);
    else if (kind == SC_FIELD_TRAIL)
        read_trail(member, value);
    else if (kind == SC_FIELD_LIST)
        read_list(reader, field, *(GArray **)member, value);
    else if (kind == SC_FIELD_POINTERS)
        read_pointers(reader, field, *(GPtrArray **)member, value);
    else if (kind == SC_FIELD_OBJECT)
        read_object(reader, field->fields, member, value);
    else if (kind == SC_FIELD_RECORD && *(ScFacts **)member == NULL)
        *(ScFacts **)member = sc_record_read_nested(reader, value);
    else if (kind == SC_FIELD_RECORDS)
        read_records(reader, *(GPtrArray **)member, value);
    if (field->then != NULL)
        field->then(reader->facts, field->name, value);
}

static void add_steps(cJSON *list, const ScTrail *trail)
{
    SC_EACH (const ScTrailStep, step, trail) {
        cJSON *item = cJSON_CreateObject();
        sc_json_add_string(item, "verb", sc_verb_name(step->verb));
        sc_json_add_string(item, "target", step->target);
        cJSON_AddBoolToObject(item, "isNamed", step->is_named);
        sc_json_add_string(item, "value", step->value);
        cJSON_AddItemToArray(list, item);
    }
}

cJSON *sc_fields_to_json(const ScField *fields, const void *object)
{
    cJSON *json = cJSON_CreateObject();
    for (const ScField *field = fields; field->name != NULL; field++) {
        const void *member = member_of(object, field);
        if (field->kind == SC_FIELD_FLAG && *(const bool *)member)
            cJSON_AddTrueToObject(json, field->name);
        else if (field->kind == SC_FIELD_INT)
            cJSON_AddNumberToObject(json, field->name, *(const int *)member);
        else if (field->kind == SC_FIELD_INT64)
            cJSON_AddNumberToObject(json, field->name, (double)*(const gint64 *)member);
        else if (field->kind == SC_FIELD_TEXT && *(const char *const *)member != NULL)
            cJSON_AddStringToObject(json, field->name, *(const char *const *)member);
        else if (field->kind == SC_FIELD_CHOICE)
            cJSON_AddStringToObject(json, field->name, field->names[*(const unsigned *)member]);
        else if (field->kind == SC_FIELD_TRAIL && *(const ScTrail *const *)member != NULL)
            add_steps(cJSON_AddArrayToObject(json, field->name), *(const ScTrail *const *)member);
    }
    return json;
}
