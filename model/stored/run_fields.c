#include "model/stored/run_fields.h"

#include "model/each.h"
#include "model/text.h"
#include "model/url.h"

#define MAX_STATUS 999

static void map_variant(ScMapping *map, cJSON *json, ScVariant *variant)
{
    sc_map_text(map, json, "viewport", &variant->viewport);
    sc_map_trail(map, json, "steps", &variant->steps);
}

static void map_hop(ScMapping *map, cJSON *json, void *item)
{
    ScHop *hop = item;
    sc_map_required_text(map, json, "url", &hop->url);
    sc_map_optional_count(map, json, "status", (unsigned *)&hop->status, MAX_STATUS);
}

static void map_pressed(ScMapping *map, cJSON *json, void *item)
{
    ScPressed *pressed = item;
    sc_map_required_text(map, json, "name", &pressed->name);
    sc_map_text(map, json, "selector", &pressed->selector);
    sc_map_required_text(map, json, "outcome", &pressed->outcome);
    map_variant(map, json, &pressed->variant);
    if (!map->is_reading)
        sc_json_add_string(json, "action", sc_trail_action(pressed->variant.steps));
}

static void map_presses(ScMapping *map, cJSON *json, ScPage *page)
{
    sc_map_items(map, json, "pressed", page->pressed, map_pressed);
    cJSON *left = sc_map_object(map, json, "not_pressed");
    for (ScLeft why = 0; why < SC_LEFT_COUNT; why++) {
        if (map->is_reading || page->unpressed[why] > 0)
            sc_map_count(map, left, sc_left_names[why], &page->unpressed[why]);
    }
}

static void map_seo(ScMapping *map, cJSON *json, ScSeo *seo)
{
    sc_map_text(map, json, "description", &seo->description);
    sc_map_text(map, json, "canonical", &seo->canonical);
    sc_map_text(map, json, "robots", &seo->robots);
    sc_map_texts(map, json, "h1", seo->h1);
    cJSON *og = sc_map_object(map, json, "og");
    if (map->is_reading) {
        for (const cJSON *item = og != NULL ? og->child : NULL; item != NULL; item = item->next) {
            ScTag tag = {sc_run_intern(map->run, item->string), sc_run_intern(map->run, item->valuestring)};
            if (tag.value != NULL)
                g_array_append_val(seo->og, tag);
        }
    } else {
        SC_EACH (const ScTag, tag, seo->og)
            sc_json_add_string(og, tag->name, tag->value);
    }
    sc_map_text(map, json, "twitter_card", &seo->twitter_card);
}

static void map_link(ScMapping *map, cJSON *json, void *item)
{
    ScLink *link = item;
    sc_map_required_text(map, json, "url", &link->url);
    if (map->is_reading || link->anchor != NULL)
        sc_map_text(map, json, "anchor", &link->anchor);
    if (map->is_reading || link->written != NULL)
        sc_map_text(map, json, "written", &link->written);
}

/* Every report has the links' addresses, each once. They are read only if their details are not stored. */
static void map_link_urls(ScMapping *map, cJSON *json, ScPage *page)
{
    if (map->is_reading && cJSON_GetArraySize(sc_json_get(json, "link_details")) > 0)
        return;
    g_autoptr(GPtrArray) urls = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    SC_EACH_POINTER (const ScLink, link, page->links) {
        if (g_hash_table_add(seen, (gpointer)link->url))
            g_ptr_array_add(urls, (gpointer)link->url);
    }
    sc_map_texts(map, json, "links", urls);
    for (guint i = 0; map->is_reading && i < urls->len; i++)
        g_ptr_array_add(page->links,
                        (gpointer)sc_run_intern_link(map->run, &(ScLink){.url = urls->pdata[i]}));
}

static void map_link_details(ScMapping *map, cJSON *json, ScPage *page)
{
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(ScLink));
    for (guint i = 0; !map->is_reading && i < page->links->len; i++)
        g_array_append_vals(links, page->links->pdata[i], 1);
    sc_map_items(map, json, "link_details", links, map_link);
    for (guint i = 0; map->is_reading && i < links->len; i++)
        g_ptr_array_add(page->links,
                        (gpointer)sc_run_intern_link(map->run, &g_array_index(links, ScLink, i)));
}

/* Two of the names were released as fields of the page. */
static void write_remembered(ScMapping *map, cJSON *json, const ScPage *page)
{
    sc_json_add_string(json, "login_form", sc_page_recall_one(page, SC_LOGIN_FORM));
    sc_map_texts(map, json, "anchors", (GPtrArray *)sc_page_recall(page, "anchors"));
    cJSON *others = sc_map_object(map, json, "remembered");
    SC_EACH (const ScRemembered, each, page->remembered) {
        if (!g_str_equal(each->name, SC_LOGIN_FORM) && !g_str_equal(each->name, "anchors"))
            sc_map_texts(map, others, each->name, each->texts);
    }
}

static void read_remembered(ScMapping *map, cJSON *json, ScPage *page)
{
    const char *login_form = NULL;
    sc_map_text(map, json, "login_form", &login_form);
    if (login_form != NULL)
        g_ptr_array_add(sc_run_remember(map->run, page, SC_LOGIN_FORM), (gpointer)login_form);
    if (sc_map_get(map, json, "anchors", cJSON_Array) != NULL)
        sc_map_texts(map, json, "anchors", sc_run_remember(map->run, page, "anchors"));
    cJSON *others = sc_map_object(map, json, "remembered");
    for (const cJSON *item = others != NULL ? others->child : NULL; item != NULL; item = item->next)
        sc_map_texts(map, others, item->string, sc_run_remember(map->run, page, item->string));
}

static ScPage *add_page(ScMapping *map, const cJSON *json, const char *url_field)
{
    const char *text = sc_json_string(json, url_field);
    g_autoptr(ScUrl) url = sc_url_parse(text);
    sc_map_expect(map, url != NULL, url_field);
    ScPage *page = sc_run_add_page(map->run, text);
    g_hash_table_add(map->page_urls, (gpointer)page->url);
    return page;
}

void sc_map_page(ScMapping *map, cJSON *json, guint index)
{
    ScPage *page = map->is_reading ? add_page(map, json, "url") : map->run->pages->pdata[index];
    sc_map_required_text(map, json, "url", &page->url);
    sc_map_text(map, json, "final_url", &page->final_url);
    sc_map_optional_count(map, json, "status", (unsigned *)&page->status, MAX_STATUS);
    sc_map_count(map, json, "depth", &page->depth);
    sc_map_text(map, json, "title", &page->title);
    sc_map_flag(map, json, "is_file", &page->is_file);
    sc_map_flag(map, json, "unchanged", &page->is_unchanged);
    sc_map_flag(map, json, "noindex", &page->noindex);
    if (map->is_reading || page->weight.requests > 0) {
        cJSON *weight = sc_map_object(map, json, "weight");
        sc_map_int64(map, weight, "bytes", &page->weight.bytes);
        sc_map_count(map, weight, "requests", &page->weight.requests);
    }
    if (map->is_reading || (page->listed && map->run->compare_signed_in))
        sc_map_flag(map, json, "listed", &page->listed);
    if (map->is_reading || page->by_journey)
        sc_map_flag(map, json, "by_journey", &page->by_journey);
    if (map->is_reading || page->unfinished_passes != 0)
        sc_map_passes(map, json, "unfinished", &page->unfinished_passes);
    sc_map_items(map, json, "redirects", page->redirects, map_hop);
    map_link_urls(map, json, page);
    sc_map_texts(map, json, "linked_from", page->linked_from);
    map_seo(map, sc_map_object(map, json, "seo"), &page->seo);
    if (map->is_reading || map->run->passes & SC_PASS_PRESS)
        map_presses(map, json, page);
    if (map->for_merge) {
        sc_map_count(map, json, "position", &page->position);
        sc_map_flag(map, json, "audited", &page->audited);
        if (map->is_reading)
            read_remembered(map, json, page);
        else
            write_remembered(map, json, page);
        map_link_details(map, json, page);
    }
}

static void map_location(ScMapping *map, cJSON *finding, ScLocation *location)
{
    if (!map->is_reading && location->file == NULL) {
        cJSON_AddNullToObject(finding, "location");
        return;
    }
    cJSON *json = sc_map_object(map, finding, "location");
    sc_map_text(map, json, "file", &location->file);
    sc_map_count(map, json, "line", &location->line);
    sc_map_count(map, json, "column", &location->column);
    sc_map_flag(map, json, "on_reference", &location->is_on_reference);
}

void sc_map_finding(ScMapping *map, cJSON *json, guint index)
{
    ScFinding finding =
        map->is_reading ? (ScFinding){0} : g_array_index(map->run->findings, ScFinding, index);
    const char *severity = sc_severity_name(finding.severity);
    const char *state = sc_state_name(finding.state);
    sc_map_text(map, json, "id", &finding.id);
    sc_map_text(map, json, "root", finding.root != NULL || map->is_reading ? &finding.root : &finding.id);
    sc_map_required_text(map, json, "rule", &finding.rule);
    sc_map_required_text(map, json, "severity", &severity);
    sc_map_expect(map,
                  sc_severity_parse(severity, &finding.severity) && finding.severity != SC_SEVERITY_NEVER,
                  "severity");
    sc_map_required_text(map, json, "state", &state);
    sc_map_expect(map, sc_state_parse(state, &finding.state), "state");
    sc_map_required_text(map, json, "page", &finding.page);
    sc_map_text(map, json, "subject", &finding.subject);
    sc_map_required_text(map, json, "message", &finding.message);
    sc_map_text(map, json, "selector", &finding.selector);
    sc_map_text(map, json, "reference_selector", &finding.reference_selector);
    sc_map_text(map, json, "source", &finding.source);
    map_location(map, json, &finding.location);
    sc_map_text(map, json, "cause", &finding.cause);
    sc_map_text(map, json, "detail", &finding.detail);
    map_variant(map, json, &finding.variant);
    sc_map_flag(map, json, "dark_mode", &finding.screen.is_dark);
    sc_map_lines(map, json, "seen", &finding.seen);
    if (map->for_merge && (map->is_reading || finding.clues != NULL))
        sc_map_text(map, json, "clues", &finding.clues);
    sc_map_flag(map, json, "accepted", &finding.accepted);
    sc_map_text(map, json, "reason", &finding.reason);
    if (!map->is_reading)
        return;
    sc_run_add_finding(map->run, &finding);
    /* A baseline may have had its pages taken out to keep it small. */
    if (!g_hash_table_contains(map->page_urls, finding.page))
        add_page(map, json, "page");
}

void sc_map_change(ScMapping *map, cJSON *json, guint index)
{
    g_autoptr(GPtrArray) read_pages = g_ptr_array_new();
    ScChange change =
        map->is_reading ? (ScChange){.pages = read_pages} : *(ScChange *)map->run->changes->pdata[index];
    sc_map_required_text(map, json, "kind", &change.kind);
    sc_map_texts(map, json, "pages", change.pages);
    sc_map_text(map, json, "before", &change.before);
    sc_map_text(map, json, "after", &change.after);
    sc_map_text(map, json, "heading", &change.heading);
    /* A baseline may have had its pages taken out. */
    SC_EACH_POINTER (const char, page, read_pages) {
        if (map->bad_field == NULL && g_hash_table_contains(map->page_urls, page))
            sc_run_add_change(map->run, &change, page);
    }
}

void sc_map_journey(ScMapping *map, cJSON *json, guint index)
{
    ScJourney journey =
        map->is_reading ? (ScJourney){0} : g_array_index(map->run->journeys, ScJourney, index);
    sc_map_required_text(map, json, "title", &journey.title);
    sc_map_required_text(map, json, "file", &journey.file);
    sc_map_flag(map, json, "passed", &journey.passed);
    sc_map_count(map, json, "steps", &journey.steps);
    sc_map_optional_count(map, json, "failed_step", &journey.failed_step, G_MAXUINT);
    if (map->for_merge) {
        sc_map_text(map, json, "failure", &journey.failure);
        sc_map_text(map, json, "page", &journey.page);
        sc_map_trail(map, json, "trail", &journey.trail);
    }
    if (!map->is_reading)
        return;
    sc_map_expect(map, journey.page == NULL || g_hash_table_contains(map->page_urls, journey.page), "page");
    sc_run_add_journey(map->run, &journey);
}

void sc_map_skipped(ScMapping *map, cJSON *json, guint index)
{
    ScSkipped skipped = map->is_reading ? (ScSkipped){0} : g_array_index(map->run->skipped, ScSkipped, index);
    sc_map_required_text(map, json, "url", &skipped.url);
    sc_map_required_text(map, json, "reason", &skipped.reason);
    if (map->is_reading)
        sc_run_add_skipped(map->run, skipped.url, skipped.reason);
}

void sc_map_sent(ScMapping *map, cJSON *json, guint index)
{
    ScSent sent = map->is_reading ? (ScSent){0} : g_array_index(map->run->sent, ScSent, index);
    const char *site = sent.by_reference ? "reference" : "preview";
    sc_map_required_text(map, json, "site", &site);
    sc_map_required_text(map, json, "method", &sent.method);
    sc_map_required_text(map, json, "route", &sent.route);
    sc_map_count(map, json, "count", &sent.count);
    if (!map->is_reading) {
        cJSON_AddBoolToObject(json, "read", sent.is_read);
        return;
    }
    sc_map_expect(map, sent.count <= G_MAXINT, "count");
    sent.by_reference = g_str_equal(site, "reference");
    sent.is_read = sc_json_bool(json, "read");
    sc_run_add_sent(map->run, &sent);
}

/* Works out what older reports do not say. */
static void complete_older_meta(ScMapping *map, cJSON *meta)
{
    ScRun *run = map->run;
    const char *verdict = NULL;
    if (!run->incomplete && !run->interrupted && !run->reference_failed)
        sc_map_text(map, meta, "verdict", &verdict);
    run->incomplete |= sc_text_equal(verdict, "incomplete");
    /* They only say whether the run had --login. */
    if (sc_json_get(meta, "compare_signed_in") == NULL)
        run->compare_signed_in = run->compare_url != NULL && run->signed_in;
    run->links_unprobed |= sc_json_get(meta, "links_unprobed") == NULL;
}

static void map_meta(ScMapping *map, cJSON *meta)
{
    ScRun *run = map->run;
    const char *fail_on = sc_severity_name(run->fail_on);
    sc_map_text(map, meta, "start_url", &run->start_url);
    sc_map_text(map, meta, "compare_url", &run->compare_url);
    sc_map_text(map, meta, "folder", &run->folder);
    sc_map_text(map, meta, "compare_folder", &run->compare_folder);
    sc_map_text(map, meta, "compare_snapshot", &run->compare_snapshot);
    sc_map_text(map, meta, "device", &run->device);
    sc_map_text(map, meta, "started_at", &run->started_at);
    sc_map_int64(map, meta, "duration_ms", &run->duration_ms);
    sc_map_count(map, meta, "pages_found", &run->pages_found);
    if (!map->is_reading)
        cJSON_AddNumberToObject(meta, "pages_checked", run->pages->len);
    sc_map_flag(map, meta, "truncated", &run->truncated);
    if (!map->is_reading)
        sc_json_add_string(meta, "verdict", sc_verdict_name(sc_run_verdict(run)));
    sc_map_text(map, meta, "fail_on", &fail_on);
    sc_map_flag(map, meta, "incomplete", &run->incomplete);
    sc_map_flag(map, meta, "interrupted", &run->interrupted);
    if (!map->is_reading)
        sc_json_add_string(meta, "version", SC_VERSION);
    sc_map_flag(map, meta, "gate", &run->gate);
    sc_map_flag(map, meta, "signed_in", &run->signed_in);
    sc_map_flag(map, meta, "compare_signed_in", &run->compare_signed_in);
    sc_map_flag(map, meta, "links_unprobed", &run->links_unprobed);
    sc_map_flag(map, meta, "reference_failed", &run->reference_failed);
    sc_map_texts(map, meta, "blocked_hosts", run->blocked_hosts);
    sc_map_passes(map, meta, "with", &run->passes);
    sc_map_texts(map, meta, "rules", run->rules);
    if (map->is_reading) {
        sc_map_expect(map, sc_severity_parse(fail_on, &run->fail_on), "fail_on");
        complete_older_meta(map, meta);
    }
}

static void write_counts(cJSON *root, ScSummary summary)
{
    cJSON *pages = cJSON_AddObjectToObject(root, "summary");
    cJSON_AddNumberToObject(pages, "ok", summary.ok);
    cJSON_AddNumberToObject(pages, "warnings", summary.warnings);
    cJSON_AddNumberToObject(pages, "errors", summary.errors);
    cJSON *states = cJSON_AddObjectToObject(root, "states");
    for (ScState state = SC_STATE_NEW; state < SC_STATE_COUNT; state++)
        cJSON_AddNumberToObject(states, sc_state_name(state), summary.by_state[state]);
}

void sc_map_description(ScMapping *map, cJSON *root)
{
    map_meta(map, sc_map_object(map, root, "meta"));
    if (!map->is_reading)
        write_counts(root, sc_run_summary(map->run));
    sc_map_texts(map, root, "gaps", map->run->gaps);
}

void sc_map_shard(ScMapping *map, cJSON *root)
{
    ScRun *run = map->run;
    cJSON *json = sc_map_object(map, root, "shard");
    sc_map_count(map, json, "index", &run->shard.index);
    sc_map_count(map, json, "count", &run->shard.count);
    sc_map_expect(map,
                  run->shard.index <= run->shard.count && (run->shard.index > 0 || run->shard.count == 0),
                  "shard");
    sc_map_text(map, json, "list_digest", &run->list_digest);
    sc_map_flag(map, json, "keep_query", &run->keep_query);
    sc_map_texts(map, json, "ignores", run->ignores);
    sc_map_texts(map, json, "severities", run->severities);
}
