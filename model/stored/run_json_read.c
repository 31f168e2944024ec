/* Reads the JSON report. An absent or null field takes its default; one of the wrong type is damage. */
#include "model/stored/run_json.h"

#include "model/error.h"
#include "model/stored/json_outline.h"
#include "model/text.h"
#include "model/url.h"

#include <string.h>

#define MAX_STATUS 999
#define MAX_DURATION_MS 1e15
#define MAX_BYTES 1e15

typedef struct {
    const ScJsonOutline *outline;
    ScRun *run;
    GHashTable *page_urls;
    const char *bad_field; /* The first one. Reading goes on harmlessly to the end of the entry. */
} Reader;

typedef void (*EntryFunc)(Reader *reader, const cJSON *entry);

static void expect(Reader *reader, bool holds, const char *field)
{
    if (!holds && reader->bad_field == NULL)
        reader->bad_field = field;
}

static const cJSON *get(Reader *reader, const cJSON *object, const char *name, int types)
{
    const cJSON *item = sc_json_get(object, name);
    if (item == NULL || cJSON_IsNull(item))
        return NULL;
    bool fits = (item->type & types) != 0;
    expect(reader, fits, name);
    return fits ? item : NULL;
}

static const char *get_text(Reader *reader, const cJSON *object, const char *name)
{
    return sc_run_intern(reader->run, cJSON_GetStringValue(get(reader, object, name, cJSON_String)));
}

static const char *need_text(Reader *reader, const cJSON *object, const char *name)
{
    const char *text = get_text(reader, object, name);
    expect(reader, text != NULL, name);
    return text != NULL ? text : "";
}

static bool get_flag(Reader *reader, const cJSON *object, const char *name)
{
    return cJSON_IsTrue(get(reader, object, name, cJSON_True | cJSON_False));
}

static double get_number(Reader *reader, const cJSON *object, const char *name, double max)
{
    const cJSON *item = get(reader, object, name, cJSON_Number);
    if (item == NULL)
        return 0;
    bool fits = item->valuedouble >= 0 && item->valuedouble <= max;
    expect(reader, fits, name);
    return fits ? item->valuedouble : 0;
}

static unsigned get_count(Reader *reader, const cJSON *object, const char *name)
{
    return (unsigned)get_number(reader, object, name, G_MAXUINT);
}

static const cJSON *first_item(Reader *reader, const cJSON *object, const char *name)
{
    const cJSON *array = get(reader, object, name, cJSON_Array);
    return array != NULL ? array->child : NULL;
}

static void get_texts(Reader *reader, const cJSON *object, const char *name, GPtrArray *texts)
{
    for (const cJSON *item = first_item(reader, object, name); item != NULL; item = item->next) {
        expect(reader, cJSON_IsString(item), name);
        if (cJSON_IsString(item))
            g_ptr_array_add(texts, (gpointer)sc_run_intern(reader->run, item->valuestring));
    }
}

static unsigned get_passes(Reader *reader, const cJSON *object, const char *name)
{
    unsigned passes = 0;
    for (const cJSON *item = first_item(reader, object, name); item != NULL; item = item->next)
        passes |= cJSON_IsString(item) ? sc_pass_parse(item->valuestring) : 0;
    return passes;
}

static void read_seo(Reader *reader, const cJSON *object, ScSeo *seo)
{
    seo->description = get_text(reader, object, "description");
    seo->canonical = get_text(reader, object, "canonical");
    seo->robots = get_text(reader, object, "robots");
    seo->twitter_card = get_text(reader, object, "twitter_card");
    get_texts(reader, object, "h1", seo->h1);
    const cJSON *og = get(reader, object, "og", cJSON_Object);
    for (const cJSON *item = og != NULL ? og->child : NULL; item != NULL; item = item->next) {
        ScTag tag = {sc_run_intern(reader->run, item->string),
                     sc_run_intern(reader->run, cJSON_GetStringValue(item))};
        if (tag.value != NULL)
            g_array_append_val(seo->og, tag);
    }
}

static void read_links(Reader *reader, const cJSON *object, ScPage *page)
{
    for (const cJSON *item = first_item(reader, object, "link_details"); item != NULL; item = item->next) {
        ScLink link = {need_text(reader, item, "url"), get_text(reader, item, "anchor"),
                       get_text(reader, item, "written")};
        g_ptr_array_add(page->links, (gpointer)sc_run_intern_link(reader->run, &link));
    }
    if (page->links->len > 0)
        return;
    get_texts(reader, object, "links", page->links);
    for (guint i = 0; i < page->links->len; i++) {
        ScLink link = {.url = page->links->pdata[i]};
        page->links->pdata[i] = (gpointer)sc_run_intern_link(reader->run, &link);
    }
}

static void read_merge_fields(Reader *reader, const cJSON *object, ScPage *page)
{
    if (get(reader, object, "position", cJSON_Number) != NULL)
        page->position = get_count(reader, object, "position");
    page->audited = get_flag(reader, object, "audited");
    const char *login_form = get_text(reader, object, "login_form");
    if (login_form != NULL)
        g_ptr_array_add(sc_run_remember(reader->run, page, SC_LOGIN_FORM), (gpointer)login_form);
    if (get(reader, object, "anchors", cJSON_Array) != NULL)
        get_texts(reader, object, "anchors", sc_run_remember(reader->run, page, "anchors"));
    const cJSON *others = get(reader, object, "remembered", cJSON_Object);
    for (const cJSON *item = others != NULL ? others->child : NULL; item != NULL; item = item->next) {
        const char *name = sc_run_intern(reader->run, item->string);
        get_texts(reader, others, name, sc_run_remember(reader->run, page, name));
    }
}

static ScPage *add_page(Reader *reader, const cJSON *object, const char *url_field)
{
    ScPage *page = sc_run_add_page(reader->run, need_text(reader, object, url_field));
    g_autoptr(ScUrl) url = sc_url_parse(page->url);
    expect(reader, url != NULL, url_field);
    g_hash_table_add(reader->page_urls, (gpointer)page->url);
    return page;
}

static const char *get_lines(Reader *reader, const cJSON *object, const char *name)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    get_texts(reader, object, name, lines);
    g_ptr_array_add(lines, NULL);
    g_autofree char *text = lines->len > 1 ? g_strjoinv("\n", (char **)lines->pdata) : NULL;
    return sc_run_intern(reader->run, text);
}

static const ScTrail *get_trail(Reader *reader, const cJSON *object, const char *name)
{
    g_autoptr(ScTrail) trail = NULL;
    for (const cJSON *item = first_item(reader, object, name); item != NULL; item = item->next) {
        expect(reader, cJSON_IsString(item), name);
        if (cJSON_IsString(item))
            trail = sc_trail_append_stored(trail, item->valuestring);
    }
    return sc_run_intern_trail(reader->run, trail);
}

static void read_presses(Reader *reader, const cJSON *object, ScPage *page)
{
    for (const cJSON *item = first_item(reader, object, "pressed"); item != NULL; item = item->next) {
        ScPressed pressed = {
            need_text(reader, item, "name"), get_text(reader, item, "selector"),
            need_text(reader, item, "outcome"),
            .variant = {get_text(reader, item, "viewport"), get_trail(reader, item, "steps")}};
        g_array_append_val(page->pressed, pressed);
    }
    const cJSON *left = get(reader, object, "not_pressed", cJSON_Object);
    for (ScLeft why = 0; why < SC_LEFT_COUNT; why++)
        page->unpressed[why] = get_count(reader, left, sc_left_names[why]);
}

static void read_page(Reader *reader, const cJSON *object)
{
    ScPage *page = add_page(reader, object, "url");
    const char *final_url = get_text(reader, object, "final_url");
    page->final_url = final_url != NULL ? final_url : page->url;
    page->title = get_text(reader, object, "title");
    page->status = (int)get_number(reader, object, "status", MAX_STATUS);
    page->depth = get_count(reader, object, "depth");
    page->is_file = get_flag(reader, object, "is_file");
    page->unfinished_passes = get_passes(reader, object, "unfinished");
    page->by_journey = get_flag(reader, object, "by_journey");
    page->listed = get_flag(reader, object, "listed");
    page->noindex = get_flag(reader, object, "noindex");
    const cJSON *weight = get(reader, object, "weight", cJSON_Object);
    page->weight = (ScWeight){(gint64)get_number(reader, weight, "bytes", MAX_BYTES),
                              get_count(reader, weight, "requests")};
    for (const cJSON *item = first_item(reader, object, "redirects"); item != NULL; item = item->next) {
        ScHop hop = {need_text(reader, item, "url"), (int)get_number(reader, item, "status", MAX_STATUS)};
        g_array_append_val(page->redirects, hop);
    }
    read_links(reader, object, page);
    read_presses(reader, object, page);
    get_texts(reader, object, "linked_from", page->linked_from);
    read_seo(reader, get(reader, object, "seo", cJSON_Object), &page->seo);
    read_merge_fields(reader, object, page);
}

static void read_finding(Reader *reader, const cJSON *object)
{
    ScFinding finding = {.id = get_text(reader, object, "id")};
    finding.rule = need_text(reader, object, "rule");
    bool has_severity = sc_severity_parse(sc_json_string(object, "severity"), &finding.severity);
    expect(reader, has_severity && finding.severity != SC_SEVERITY_NEVER, "severity");
    expect(reader, sc_state_parse(sc_json_string(object, "state"), &finding.state), "state");
    finding.page = need_text(reader, object, "page");
    finding.subject = get_text(reader, object, "subject");
    finding.message = need_text(reader, object, "message");
    finding.selector = get_text(reader, object, "selector");
    finding.reference_selector = get_text(reader, object, "reference_selector");
    finding.source = get_text(reader, object, "source");
    finding.cause = get_text(reader, object, "cause");
    finding.detail = get_text(reader, object, "detail");
    finding.variant = (ScVariant){get_text(reader, object, "viewport"), get_trail(reader, object, "steps")};
    finding.seen = get_lines(reader, object, "seen");
    finding.accepted = get_flag(reader, object, "accepted");
    finding.reason = get_text(reader, object, "reason");
    sc_run_add_finding(reader->run, &finding);
    /* A baseline may have had its pages taken out to keep it small. */
    if (!g_hash_table_contains(reader->page_urls, finding.page))
        add_page(reader, object, "page");
}

static void read_journey(Reader *reader, const cJSON *object)
{
    ScJourney journey = {need_text(reader, object, "title"),       need_text(reader, object, "file"),
                         get_flag(reader, object, "passed"),       get_count(reader, object, "steps"),
                         get_count(reader, object, "failed_step"), get_text(reader, object, "failure"),
                         get_text(reader, object, "page"),         get_trail(reader, object, "trail")};
    expect(reader, journey.page == NULL || g_hash_table_contains(reader->page_urls, journey.page), "page");
    sc_run_add_journey(reader->run, &journey);
}

static void read_skipped(Reader *reader, const cJSON *object)
{
    const char *url = need_text(reader, object, "url");
    sc_run_add_skipped(reader->run, url, need_text(reader, object, "reason"));
}

static void read_sent(Reader *reader, const cJSON *object)
{
    ScSent sent = {.by_reference = sc_text_equal(need_text(reader, object, "site"), "reference"),
                   .is_read = sc_json_bool(object, "read")};
    sent.method = need_text(reader, object, "method");
    sent.route = need_text(reader, object, "route");
    sent.count = (unsigned)get_number(reader, object, "count", G_MAXINT);
    sc_run_add_sent(reader->run, &sent);
}

static void read_meta(Reader *reader, const cJSON *meta)
{
    ScRun *run = reader->run;
    run->start_url = get_text(reader, meta, "start_url");
    run->compare_url = get_text(reader, meta, "compare_url");
    run->folder = get_text(reader, meta, "folder");
    run->compare_folder = get_text(reader, meta, "compare_folder");
    run->device = get_text(reader, meta, "device");
    run->started_at = get_text(reader, meta, "started_at");
    run->duration_ms = (gint64)get_number(reader, meta, "duration_ms", MAX_DURATION_MS);
    run->pages_found = get_count(reader, meta, "pages_found");
    run->gate = get_flag(reader, meta, "gate");
    run->truncated = get_flag(reader, meta, "truncated");
    run->interrupted = get_flag(reader, meta, "interrupted");
    run->reference_failed = get_flag(reader, meta, "reference_failed");
    run->incomplete = get_flag(reader, meta, "incomplete") ||
                      (!run->interrupted && !run->reference_failed &&
                       sc_text_equal(get_text(reader, meta, "verdict"), "incomplete"));
    const char *fail_on = get_text(reader, meta, "fail_on");
    expect(reader, fail_on == NULL || sc_severity_parse(fail_on, &run->fail_on), "fail_on");
    run->passes = get_passes(reader, meta, "with");
    run->signed_in = get_flag(reader, meta, "signed_in");
    /* Older reports only say whether the run had --login. */
    run->compare_signed_in =
        get_flag(reader, meta, "compare_signed_in") ||
        (run->compare_url != NULL && sc_json_get(meta, "compare_signed_in") == NULL && run->signed_in);
    /* Release 1.0.0 did not say. */
    run->links_unprobed =
        get_flag(reader, meta, "links_unprobed") || sc_json_get(meta, "links_unprobed") == NULL;
    get_texts(reader, meta, "rules", run->rules);
    get_texts(reader, meta, "blocked_hosts", run->blocked_hosts);
}

static void read_shard(Reader *reader, const cJSON *object)
{
    ScRun *run = reader->run;
    run->shard.index = get_count(reader, object, "index");
    run->shard.count = get_count(reader, object, "count");
    expect(reader, run->shard.index <= run->shard.count && (run->shard.index > 0 || run->shard.count == 0),
           "shard");
    run->list_digest = get_text(reader, object, "list_digest");
    run->keep_query = get_flag(reader, object, "keep_query");
    get_texts(reader, object, "ignores", run->ignores);
    get_texts(reader, object, "severities", run->severities);
}

static bool is_whole(const Reader *reader, const char *place, GError **error)
{
    if (reader->bad_field != NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "the report is damaged: \"%s\" is missing or wrong in %s; restore the file, or write it "
                    "again with sitecheck check",
                    reader->bad_field, place);
    return reader->bad_field == NULL;
}

static bool read_list(Reader *reader, const cJSON *root, const char *name, EntryFunc read, GError **error)
{
    const char *const *starts =
        sc_json_outline_entries(reader->outline, get(reader, root, name, cJSON_Array));
    for (unsigned i = 0; starts[i] != NULL; i++) {
        g_autoptr(cJSON) entry = sc_json_outline_read(reader->outline, starts[i], error);
        if (entry == NULL)
            return false;
        read(reader, entry);
        if (reader->bad_field != NULL) {
            g_autofree char *place = g_strdup_printf("entry %u of \"%s\"", i + 1, name);
            return is_whole(reader, place, error);
        }
    }
    return is_whole(reader, "its top level", error);
}

static ScRun *read_run(const ScJsonOutline *outline, const cJSON *root, bool is_reference, GError **error)
{
    g_autoptr(ScRun) run = sc_run_new();
    g_autoptr(GHashTable) page_urls = g_hash_table_new(NULL, NULL);
    Reader reader = {outline, run, page_urls, NULL};
    read_meta(&reader, get(&reader, root, "meta", cJSON_Object));
    expect(&reader, is_reference || run->start_url != NULL, "start_url");
    read_shard(&reader, get(&reader, root, "shard", cJSON_Object));
    get_texts(&reader, root, "gaps", run->gaps);
    expect(&reader, cJSON_IsArray(sc_json_get(root, "findings")), "findings");
    const cJSON *reference = is_reference ? NULL : get(&reader, root, "reference", cJSON_Object);
    if (!is_whole(&reader, "the description of the run", error) ||
        !read_list(&reader, root, "pages", read_page, error) ||
        !read_list(&reader, root, "findings", read_finding, error) ||
        !read_list(&reader, root, "journeys", read_journey, error) ||
        !read_list(&reader, root, "skipped", read_skipped, error) ||
        !read_list(&reader, root, "sent", read_sent, error))
        return NULL;
    if (reference != NULL)
        run->reference = read_run(outline, reference, true, error);
    return reference == NULL || run->reference != NULL ? g_steal_pointer(&run) : NULL;
}

static bool is_known_schema(const cJSON *root, GError **error)
{
    int schema = sc_json_int(root, "schema");
    if (schema > SC_REPORT_SCHEMA)
        g_set_error(
            error, SC_ERROR, SC_ERROR_INPUT,
            "the report has schema %d, but this release reads up to schema %d; install a newer sitecheck",
            schema, SC_REPORT_SCHEMA);
    else if (schema < 1)
        g_set_error_literal(
            error, SC_ERROR, SC_ERROR_INPUT,
            "not a sitecheck report; give a site-check-report.json that sitecheck check wrote");
    return schema >= 1 && schema <= SC_REPORT_SCHEMA;
}

ScRun *sc_run_parse(const char *text, const char *path, GError **error)
{
    static const char *const long_lists[] = {"pages", "findings", "journeys", "skipped", "sent", NULL};
    g_auto(ScJsonOutline) outline = {.text = text, .path = path};
    if (!sc_json_outline_parse(&outline, long_lists, error))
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
