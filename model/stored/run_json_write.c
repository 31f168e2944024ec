/* Writes the JSON report. Only one entry at a time is held as a cJSON tree. */
#include "model/stored/run_json.h"

#include "model/each.h"
#include "model/json.h"

typedef struct {
    FILE *out;
    const ScRun *run;
    bool for_merge;
} Writer;

typedef cJSON *(*EntryFunc)(const Writer *writer, guint index);

static void put(const Writer *writer, const char *text)
{
    (void)fputs(text, writer->out);
}

static void put_value_take(const Writer *writer, cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    /* cJSON passes bad bytes through, which would make the whole file unreadable. */
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    put(writer, valid);
    cJSON_free(text);
    cJSON_Delete(value);
}

static void put_name(const Writer *writer, const char *name)
{
    put(writer, ",\n  ");
    put_value_take(writer, cJSON_CreateString(name));
    put(writer, ": ");
}

static void put_member_take(const Writer *writer, const char *name, cJSON *value)
{
    put_name(writer, name);
    put_value_take(writer, value);
}

static void put_list(const Writer *writer, const char *name, guint count, EntryFunc entry)
{
    put_name(writer, name);
    put(writer, "[");
    for (guint i = 0; i < count; i++) {
        put(writer, i == 0 ? "\n    " : ",\n    ");
        put_value_take(writer, entry(writer, i));
    }
    put(writer, count > 0 ? "\n  ]" : "]");
}

static cJSON *strings_json(const GPtrArray *strings)
{
    if (strings == NULL)
        return cJSON_CreateNull();
    cJSON *array = cJSON_CreateArray();
    for (guint i = 0; i < strings->len; i++)
        cJSON_AddItemToArray(array, cJSON_CreateStringReference(strings->pdata[i]));
    return array;
}

static cJSON *append_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void add_status(cJSON *object, int status)
{
    cJSON_AddItemToObject(object, "status", status != 0 ? cJSON_CreateNumber(status) : cJSON_CreateNull());
}

static void add_passes(cJSON *object, const char *name, unsigned passes)
{
    cJSON *names = cJSON_AddArrayToObject(object, name);
    for (unsigned i = 0; sc_pass_names[i] != NULL; i++) {
        if (passes & 1U << i)
            cJSON_AddItemToArray(names, cJSON_CreateStringReference(sc_pass_names[i]));
    }
}

static cJSON *redirects_json(const ScPage *page)
{
    cJSON *array = cJSON_CreateArray();
    SC_EACH (const ScHop, hop, page->redirects) {
        cJSON *object = append_object(array);
        sc_json_add_string(object, "url", hop->url);
        add_status(object, hop->status);
    }
    return array;
}

static cJSON *link_urls_json(const ScPage *page)
{
    cJSON *array = cJSON_CreateArray();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    SC_EACH_POINTER (const ScLink, link, page->links) {
        if (g_hash_table_add(seen, (gpointer)link->url))
            cJSON_AddItemToArray(array, cJSON_CreateStringReference(link->url));
    }
    return array;
}

static cJSON *link_details_json(const ScPage *page)
{
    cJSON *array = cJSON_CreateArray();
    SC_EACH_POINTER (const ScLink, link, page->links) {
        cJSON *object = append_object(array);
        sc_json_add_string(object, "url", link->url);
        if (link->anchor != NULL)
            sc_json_add_string(object, "anchor", link->anchor);
        if (link->written != NULL)
            sc_json_add_string(object, "written", link->written);
    }
    return array;
}

static cJSON *seo_json(const ScSeo *seo)
{
    cJSON *object = cJSON_CreateObject();
    sc_json_add_string(object, "description", seo->description);
    sc_json_add_string(object, "canonical", seo->canonical);
    sc_json_add_string(object, "robots", seo->robots);
    cJSON_AddItemToObject(object, "h1", strings_json(seo->h1));
    cJSON *og = cJSON_AddObjectToObject(object, "og");
    SC_EACH (const ScTag, tag, seo->og)
        sc_json_add_string(og, tag->name, tag->value);
    sc_json_add_string(object, "twitter_card", seo->twitter_card);
    return object;
}

/* Two names were released as fields of the page. */
static void add_remembered(cJSON *object, const ScPage *page)
{
    sc_json_add_string(object, "login_form", sc_page_recall_one(page, SC_LOGIN_FORM));
    cJSON_AddItemToObject(object, "anchors", strings_json(sc_page_recall(page, "anchors")));
    cJSON *others = cJSON_AddObjectToObject(object, "remembered");
    SC_EACH (const ScRemembered, each, page->remembered) {
        if (!g_str_equal(each->name, SC_LOGIN_FORM) && !g_str_equal(each->name, "anchors"))
            cJSON_AddItemToObject(others, each->name, strings_json(each->texts));
    }
}

static cJSON *lines_json(const char *text)
{
    if (text == NULL)
        return cJSON_CreateNull();
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    return cJSON_CreateStringArray((const char *const *)lines, (int)g_strv_length(lines));
}

static cJSON *trail_json(const ScTrail *trail)
{
    g_autofree char *lines = sc_trail_text(trail, "\n");
    return lines_json(lines);
}

static void add_presses(cJSON *object, const ScPage *page)
{
    cJSON *presses = cJSON_AddArrayToObject(object, "pressed");
    SC_EACH (const ScPressed, pressed, page->pressed) {
        cJSON *entry = append_object(presses);
        sc_json_add_string(entry, "name", pressed->name);
        sc_json_add_string(entry, "selector", pressed->selector);
        sc_json_add_string(entry, "outcome", pressed->outcome);
        sc_json_add_string(entry, "viewport", pressed->variant.viewport);
        cJSON_AddItemToObject(entry, "steps", trail_json(pressed->variant.steps));
    }
    cJSON *left = cJSON_AddObjectToObject(object, "not_pressed");
    for (ScLeft why = 0; why < SC_LEFT_COUNT; why++) {
        if (page->unpressed[why] > 0)
            cJSON_AddNumberToObject(left, sc_left_names[why], page->unpressed[why]);
    }
}

static cJSON *page_json(const Writer *writer, guint index)
{
    const ScPage *page = writer->run->pages->pdata[index];
    cJSON *object = cJSON_CreateObject();
    sc_json_add_string(object, "url", page->url);
    sc_json_add_string(object, "final_url", page->final_url);
    add_status(object, page->status);
    cJSON_AddNumberToObject(object, "depth", page->depth);
    sc_json_add_string(object, "title", page->title);
    cJSON_AddBoolToObject(object, "is_file", page->is_file);
    cJSON_AddBoolToObject(object, "noindex", page->noindex);
    if (page->weight.requests > 0) {
        cJSON *weight = cJSON_AddObjectToObject(object, "weight");
        cJSON_AddNumberToObject(weight, "bytes", (double)page->weight.bytes);
        cJSON_AddNumberToObject(weight, "requests", page->weight.requests);
    }
    if (page->listed && writer->run->compare_signed_in)
        cJSON_AddTrueToObject(object, "listed");
    if (page->by_journey)
        cJSON_AddTrueToObject(object, "by_journey");
    if (page->unfinished_passes != 0)
        add_passes(object, "unfinished", page->unfinished_passes);
    cJSON_AddItemToObject(object, "redirects", redirects_json(page));
    cJSON_AddItemToObject(object, "links", link_urls_json(page));
    cJSON_AddItemToObject(object, "linked_from", strings_json(page->linked_from));
    cJSON_AddItemToObject(object, "seo", seo_json(&page->seo));
    if (writer->run->passes & SC_PASS_PRESS)
        add_presses(object, page);
    if (writer->for_merge) {
        cJSON_AddNumberToObject(object, "position", page->position);
        cJSON_AddBoolToObject(object, "audited", page->audited);
        add_remembered(object, page);
        cJSON_AddItemToObject(object, "link_details", link_details_json(page));
    }
    return object;
}

static cJSON *finding_json(const Writer *writer, guint index)
{
    const ScFinding *finding = &g_array_index(writer->run->findings, ScFinding, index);
    cJSON *object = cJSON_CreateObject();
    sc_json_add_string(object, "id", finding->id);
    sc_json_add_string(object, "rule", finding->rule);
    sc_json_add_string(object, "severity", sc_severity_name(finding->severity));
    sc_json_add_string(object, "state", sc_state_name(finding->state));
    sc_json_add_string(object, "page", finding->page);
    sc_json_add_string(object, "subject", finding->subject);
    sc_json_add_string(object, "message", finding->message);
    sc_json_add_string(object, "selector", finding->selector);
    sc_json_add_string(object, "reference_selector", finding->reference_selector);
    sc_json_add_string(object, "source", finding->source);
    sc_json_add_string(object, "cause", finding->cause);
    sc_json_add_string(object, "detail", finding->detail);
    sc_json_add_string(object, "viewport", finding->variant.viewport);
    cJSON_AddItemToObject(object, "steps", trail_json(finding->variant.steps));
    cJSON_AddItemToObject(object, "seen", lines_json(finding->seen));
    cJSON_AddBoolToObject(object, "accepted", finding->accepted);
    sc_json_add_string(object, "reason", finding->reason);
    return object;
}

static cJSON *journey_json(const Writer *writer, guint index)
{
    const ScJourney *journey = &g_array_index(writer->run->journeys, ScJourney, index);
    cJSON *object = cJSON_CreateObject();
    sc_json_add_string(object, "title", journey->title);
    sc_json_add_string(object, "file", journey->file);
    cJSON_AddBoolToObject(object, "passed", journey->passed);
    cJSON_AddNumberToObject(object, "steps", journey->steps);
    cJSON_AddItemToObject(object, "failed_step",
                          journey->failed_step > 0 ? cJSON_CreateNumber(journey->failed_step)
                                                   : cJSON_CreateNull());
    if (writer->for_merge) {
        sc_json_add_string(object, "failure", journey->failure);
        sc_json_add_string(object, "page", journey->page);
        cJSON_AddItemToObject(object, "trail", trail_json(journey->trail));
    }
    return object;
}

static cJSON *sent_json(const Writer *writer, guint index)
{
    const ScSent *sent = &g_array_index(writer->run->sent, ScSent, index);
    cJSON *object = cJSON_CreateObject();
    sc_json_add_string(object, "site", sent->by_reference ? "reference" : "preview");
    sc_json_add_string(object, "method", sent->method);
    sc_json_add_string(object, "route", sent->route);
    cJSON_AddNumberToObject(object, "count", sent->count);
    cJSON_AddBoolToObject(object, "read", sent->is_read);
    return object;
}

static cJSON *skipped_json(const Writer *writer, guint index)
{
    const ScSkipped *skipped = &g_array_index(writer->run->skipped, ScSkipped, index);
    cJSON *object = cJSON_CreateObject();
    sc_json_add_string(object, "url", skipped->url);
    sc_json_add_string(object, "reason", skipped->reason);
    return object;
}

static cJSON *meta_json(const ScRun *run)
{
    cJSON *object = cJSON_CreateObject();
    sc_json_add_string(object, "start_url", run->start_url);
    sc_json_add_string(object, "compare_url", run->compare_url);
    sc_json_add_string(object, "folder", run->folder);
    sc_json_add_string(object, "compare_folder", run->compare_folder);
    sc_json_add_string(object, "device", run->device);
    sc_json_add_string(object, "started_at", run->started_at);
    cJSON_AddNumberToObject(object, "duration_ms", (double)run->duration_ms);
    cJSON_AddNumberToObject(object, "pages_found", run->pages_found);
    cJSON_AddNumberToObject(object, "pages_checked", run->pages->len);
    cJSON_AddBoolToObject(object, "truncated", run->truncated);
    sc_json_add_string(object, "verdict", sc_verdict_name(sc_run_verdict(run)));
    sc_json_add_string(object, "fail_on", sc_severity_name(run->fail_on));
    cJSON_AddBoolToObject(object, "incomplete", run->incomplete);
    cJSON_AddBoolToObject(object, "interrupted", run->interrupted);
    sc_json_add_string(object, "version", SC_VERSION);
    cJSON_AddBoolToObject(object, "gate", run->gate);
    cJSON_AddBoolToObject(object, "signed_in", run->signed_in);
    cJSON_AddBoolToObject(object, "compare_signed_in", run->compare_signed_in);
    cJSON_AddBoolToObject(object, "links_unprobed", run->links_unprobed);
    cJSON_AddBoolToObject(object, "reference_failed", run->reference_failed);
    cJSON_AddItemToObject(object, "blocked_hosts", strings_json(run->blocked_hosts));
    add_passes(object, "with", run->passes);
    cJSON_AddItemToObject(object, "rules", strings_json(run->rules));
    return object;
}

static cJSON *shard_json(const ScRun *run)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "index", run->shard.index);
    cJSON_AddNumberToObject(object, "count", run->shard.count);
    sc_json_add_string(object, "list_digest", run->list_digest);
    cJSON_AddBoolToObject(object, "keep_query", run->keep_query);
    cJSON_AddItemToObject(object, "ignores", strings_json(run->ignores));
    cJSON_AddItemToObject(object, "severities", strings_json(run->severities));
    return object;
}

static void put_counts(const Writer *writer)
{
    ScSummary summary = sc_run_summary(writer->run);
    cJSON *pages = cJSON_CreateObject();
    cJSON_AddNumberToObject(pages, "ok", summary.ok);
    cJSON_AddNumberToObject(pages, "warnings", summary.warnings);
    cJSON_AddNumberToObject(pages, "errors", summary.errors);
    put_member_take(writer, "summary", pages);

    cJSON *states = cJSON_CreateObject();
    for (ScState state = SC_STATE_NEW; state < SC_STATE_COUNT; state++)
        cJSON_AddNumberToObject(states, sc_state_name(state), summary.by_state[state]);
    put_member_take(writer, "states", states);
}

/* All but the closing brace, so that a reference run can follow. */
static void put_members(const Writer *writer)
{
    const ScRun *run = writer->run;
    put(writer, "{\n  \"schema\": " G_STRINGIFY(SC_REPORT_SCHEMA));
    put_member_take(writer, "meta", meta_json(run));
    put_counts(writer);
    put_member_take(writer, "gaps", strings_json(run->gaps));
    put_list(writer, "pages", run->pages->len, page_json);
    put_list(writer, "findings", run->findings->len, finding_json);
    put_list(writer, "journeys", run->journeys->len, journey_json);
    put_list(writer, "skipped", run->skipped->len, skipped_json);
    put_list(writer, "sent", run->sent->len, sent_json);
    if (writer->for_merge)
        put_member_take(writer, "shard", shard_json(run));
}

void sc_run_write_json(const ScRun *run, FILE *out)
{
    const Writer writer = {out, run, run->shard.count > 0};
    put_members(&writer);
    if (writer.for_merge && run->reference != NULL) {
        put_name(&writer, "reference");
        put_members(&(Writer){out, run->reference, true});
        put(&writer, "\n  }");
    }
    put(&writer, "\n}\n");
}
