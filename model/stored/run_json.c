/* The layout of the JSON report's file. Of its long lists, only one entry at a time is held as a cJSON tree.
 */
#include "model/stored/run_json.h"

#include "model/error.h"
#include "model/stored/json_outline.h"
#include "model/stored/run_fields.h"
#include "model/text.h"

#include <string.h>

static const char *const list_names[] = {"pages", "findings", "changes", "journeys", "skipped", "sent", NULL};
static ScEntryMapper *const list_mappers[] = {sc_map_page,    sc_map_finding, sc_map_change,
                                              sc_map_journey, sc_map_skipped, sc_map_sent};

static void put_value(FILE *out, const char *before, const cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    /* cJSON passes bad bytes through, which would make the whole file unreadable. */
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    (void)fprintf(out, "%s%s", before, valid);
    cJSON_free(text);
}

static void put_members(FILE *out, ScMapping *map, void (*map_members)(ScMapping *map, cJSON *root))
{
    g_autoptr(cJSON) root = cJSON_CreateObject();
    map_members(map, root);
    for (const cJSON *member = root->child; member != NULL; member = member->next) {
        (void)fprintf(out, ",\n  \"%s\"", member->string);
        put_value(out, ": ", member);
    }
}

/* All but the closing brace, so that a reference run can follow. */
static void put_run(FILE *out, const ScRun *run, bool for_merge)
{
    ScMapping map = {.run = (ScRun *)run, .for_merge = for_merge};
    const guint lengths[] = {run->pages->len,    run->findings->len, run->changes->len,
                             run->journeys->len, run->skipped->len,  run->sent->len};
    (void)fprintf(out, "{\n  \"schema\": %d", SC_REPORT_SCHEMA);
    put_members(out, &map, sc_map_description);
    for (size_t list = 0; list < G_N_ELEMENTS(lengths); list++) {
        (void)fprintf(out, ",\n  \"%s\": [", list_names[list]);
        for (guint i = 0; i < lengths[list]; i++) {
            g_autoptr(cJSON) entry = cJSON_CreateObject();
            list_mappers[list](&map, entry, i);
            put_value(out, i == 0 ? "\n    " : ",\n    ", entry);
        }
        (void)fputs(lengths[list] > 0 ? "\n  ]" : "]", out);
    }
    if (for_merge)
        put_members(out, &map, sc_map_shard);
}

void sc_run_write_json(const ScRun *run, FILE *out)
{
    put_run(out, run, run->shard.count > 0);
    if (run->shard.count > 0 && run->reference != NULL) {
        (void)fputs(",\n  \"reference\": ", out);
        put_run(out, run->reference, true);
        (void)fputs("\n  }", out);
    }
    (void)fputs("\n}\n", out);
}

static bool is_whole(const ScMapping *map, const char *place, GError **error)
{
    return map->bad_field == NULL ||
           sc_input_fail(
               error,
               "the report is damaged: \"%s\" is missing or wrong in %s; restore the file, or write it "
               "again with sitecheck check",
               map->bad_field, place);
}

static bool read_list(ScMapping *map, const ScJsonOutline *outline, const cJSON *root, size_t list,
                      GError **error)
{
    const char *const *starts =
        sc_json_outline_entries(outline, sc_map_get(map, root, list_names[list], cJSON_Array));
    for (unsigned i = 0; starts[i] != NULL; i++) {
        g_autoptr(cJSON) entry = sc_json_outline_read(outline, starts[i], error);
        if (entry == NULL)
            return false;
        list_mappers[list](map, entry, i);
        if (map->bad_field != NULL) {
            g_autofree char *place = g_strdup_printf("entry %u of \"%s\"", i + 1, list_names[list]);
            return is_whole(map, place, error);
        }
    }
    return is_whole(map, "its top level", error);
}

static ScRun *read_run(const ScJsonOutline *outline, cJSON *root, bool is_reference, GError **error)
{
    g_autoptr(ScRun) run = sc_run_new();
    g_autoptr(GHashTable) page_urls = g_hash_table_new(NULL, NULL);
    ScMapping map = {.run = run, .is_reading = true, .for_merge = true, .page_urls = page_urls};
    sc_map_description(&map, root);
    sc_map_expect(&map, is_reference || run->start_url != NULL, "start_url");
    sc_map_shard(&map, root);
    sc_map_expect(&map, cJSON_IsArray(sc_json_get(root, "findings")), "findings");
    cJSON *reference = is_reference ? NULL : sc_map_object(&map, root, "reference");
    if (!is_whole(&map, "the description of the run", error))
        return NULL;
    for (size_t list = 0; list_names[list] != NULL; list++) {
        if (!read_list(&map, outline, root, list, error))
            return NULL;
    }
    if (reference != NULL)
        run->reference = read_run(outline, reference, true, error);
    return reference == NULL || run->reference != NULL ? g_steal_pointer(&run) : NULL;
}

static bool is_known_schema(const cJSON *root, GError **error)
{
    int schema = sc_json_int(root, "schema");
    if (schema > SC_REPORT_SCHEMA)
        return sc_input_fail(
            error,
            "the report has schema %d, but this release reads up to schema %d; install a newer sitecheck",
            schema, SC_REPORT_SCHEMA);
    return schema >= 1 ||
           sc_input_fail(error,
                         "not a sitecheck report; give a site-check-report.json that sitecheck check wrote");
}

ScRun *sc_run_parse(const char *text, const char *path, GError **error)
{
    g_auto(ScJsonOutline) outline = {.text = text, .path = path};
    if (!sc_json_outline_parse(&outline, list_names, error))
        return NULL;
    ScRun *run = is_known_schema(outline.root, error) ? read_run(&outline, outline.root, false, error) : NULL;
    /* A fault of syntax already names file and line. */
    if (run == NULL && error != NULL && strstr((*error)->message, SC_JSON_INVALID) == NULL)
        g_prefix_error(error, "%s: ", path);
    return run;
}

ScRun *sc_run_load(const char *path, GError **error)
{
    g_autofree char *text = sc_text_read_file(path, error);
    return text != NULL ? sc_run_parse(text, path, error) : NULL;
}
