#include "model/stored/accepted.h"

#include "model/each.h"
#include "model/json.h"
#include "model/text.h"

#include <stdlib.h>
#include <string.h>

static const char *keep(ScAccepted *accepted, const char *text)
{
    return text != NULL ? g_string_chunk_insert_const(accepted->strings, text) : NULL;
}

static void entry_free(gpointer entry)
{
    g_ptr_array_unref(((ScAcceptance *)entry)->pages);
    g_free(entry);
}

ScAccepted *sc_accepted_new(const char *path, const char *today)
{
    ScAccepted *accepted = g_new(ScAccepted, 1);
    accepted->entries = g_ptr_array_new_with_free_func(entry_free);
    accepted->strings = g_string_chunk_new(4096);
    accepted->path = keep(accepted, path);
    accepted->today = keep(accepted, today);
    return accepted;
}

void sc_accepted_free(ScAccepted *accepted)
{
    g_ptr_array_unref(accepted->entries);
    g_string_chunk_free(accepted->strings);
    g_free(accepted);
}

ScAcceptance *sc_accepted_add(ScAccepted *accepted, const ScAcceptance *terms)
{
    ScAcceptance *entry = g_new(ScAcceptance, 1);
    *entry = (ScAcceptance){.id = keep(accepted, terms->id),
                            .rule = keep(accepted, terms->rule),
                            .subject = keep(accepted, terms->subject),
                            .pages = g_ptr_array_new(),
                            .reason = keep(accepted, terms->reason),
                            .until = keep(accepted, terms->until),
                            .seen = keep(accepted, terms->seen)};
    g_ptr_array_add(accepted->entries, entry);
    return entry;
}

void sc_accepted_add_page(ScAccepted *accepted, ScAcceptance *entry, const char *path)
{
    g_ptr_array_add(entry->pages, (gpointer)keep(accepted, path));
}

bool sc_accepted_has_expired(const ScAccepted *accepted, const ScAcceptance *entry)
{
    return entry->until != NULL && strcmp(entry->until, accepted->today) < 0;
}

static int by_rule_and_subject(gconstpointer first, gconstpointer second)
{
    const ScAcceptance *a = *(ScAcceptance *const *)first;
    const ScAcceptance *b = *(ScAcceptance *const *)second;
    const int orders[] = {g_strcmp0(a->rule, b->rule),     g_strcmp0(a->subject, b->subject),
                          g_strcmp0(a->id, b->id),         g_strcmp0(a->until, b->until),
                          g_strcmp0(a->reason, b->reason), g_strcmp0(a->seen, b->seen)};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        if (orders[i] != 0)
            return orders[i];
    }
    return 0;
}

/* cJSON's own layout has a whole array on one line, where a diff would not show which page was added. */
static void append_value(GString *out, const char *before, const char *text)
{
    g_autoptr(cJSON) value = text != NULL ? cJSON_CreateStringReference(text) : cJSON_CreateNull();
    char *json = cJSON_PrintUnformatted(value);
    g_string_append_printf(out, "%s%s", before, json);
    cJSON_free(json);
}

static void append_entry(GString *out, const ScAcceptance *entry)
{
    append_value(out, "\n    {\n      \"id\": ", entry->id);
    append_value(out, ",\n      \"rule\": ", entry->rule);
    append_value(out, ",\n      \"subject\": ", entry->subject);
    g_string_append(out, ",\n      \"pages\": [");
    g_ptr_array_sort(entry->pages, sc_text_order);
    for (guint i = 0; i < entry->pages->len; i++) {
        if (i == 0 || entry->pages->pdata[i] != entry->pages->pdata[i - 1])
            append_value(out, i == 0 ? "\n        " : ",\n        ", entry->pages->pdata[i]);
    }
    g_auto(GStrv) seen = g_strsplit(entry->seen != NULL ? entry->seen : "", "\n", -1);
    for (char **line = seen; *line != NULL; line++)
        append_value(out, line == seen ? "\n      ],\n      \"seen\": [\n        " : ",\n        ", *line);
    append_value(out, "\n      ],\n      \"reason\": ", entry->reason);
    if (entry->until != NULL)
        append_value(out, ",\n      \"until\": ", entry->until);
    g_string_append(out, "\n    }");
}

char *sc_accepted_to_json(ScAccepted *accepted)
{
    GString *out = g_string_new("{\n  \"schema\": " G_STRINGIFY(SC_ACCEPTED_SCHEMA) ",\n  \"accepted\": [");
    g_ptr_array_sort(accepted->entries, by_rule_and_subject);
    const char *separator = "";
    SC_EACH_POINTER (const ScAcceptance, entry, accepted->entries) {
        if (entry->pages->len == 0)
            continue;
        g_string_append(out, separator);
        append_entry(out, entry);
        separator = ",";
    }
    return g_string_free(g_string_append(out, "\n  ]\n}\n"), FALSE);
}

char *sc_accepted_parse_date(const char *text)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^\\s*([1-9]\\d{3})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:[T ]\\d\\d:[\\d:.+Z-]+)?\\s*$",
                             text, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 4)
        return NULL;
    GDateYear year = (GDateYear)strtol(parts[1], NULL, 10);
    int month = (int)strtol(parts[2], NULL, 10);
    GDateDay day = (GDateDay)strtol(parts[3], NULL, 10);
    return g_date_valid_dmy(day, (GDateMonth)month, year) ? g_strdup_printf("%d-%02d-%02d", year, month, day)
                                                          : NULL;
}
