#include "browser/visit/page_log.h"

#include "browser/visit/stack.h"
#include "model/json.h"
#include "model/known.h"
#include "model/record/record.h"
#include "model/text.h"

#include <string.h>

#define FLOOD_MESSAGES 2000
#define MAX_MIXED 200
#define MAX_SET_ASIDE 100
#define MAX_URL_CHARS 2000
/* This many messages that differ only in their numbers are one flood, and one finding. */
#define MAX_VARIANTS 3

typedef struct {
    ScLogEntry entry;
    const char *shape; /* Its script, and its text with the numbers folded. */
    int exception_id;
} Entry;

struct ScPageLog {
    const ScSite *site;
    const ScFrames *frames;
    GStringChunk *strings;
    GArray *entries;
    GArray *throws; /* ScThrow */
    GPtrArray *mixed;
    cJSON *set_aside; /* The console calls and exceptions of frames that are not, or not yet, part of the
                         page. */
    unsigned volume;
    bool overflowed;
};

ScPageLog *sc_page_log_new(const ScSite *site, const ScFrames *frames)
{
    ScPageLog log = {.site = site,
                     .frames = frames,
                     .strings = g_string_chunk_new(1024),
                     .entries = g_array_new(FALSE, FALSE, sizeof(Entry)),
                     .throws = g_array_new(FALSE, FALSE, sizeof(ScThrow)),
                     .mixed = g_ptr_array_new(),
                     .set_aside = cJSON_CreateArray()};
    return g_memdup2(&log, sizeof log);
}

void sc_page_log_free(ScPageLog *log)
{
    cJSON_Delete(log->set_aside);
    g_ptr_array_unref(log->mixed);
    g_array_unref(log->throws);
    g_array_unref(log->entries);
    g_string_chunk_free(log->strings);
    g_free(log);
}

static char *describe_preview(const cJSON *preview)
{
    bool is_array = sc_text_equal(sc_json_string(preview, "subtype"), "array");
    GString *text = g_string_new(is_array ? "[" : "{");
    SC_JSON_EACH (property, sc_json_get(preview, "properties")) {
        const char *name = sc_json_string(property, "name");
        const char *value = sc_json_string(property, "value");
        if (!is_array && name != NULL)
            g_string_append_printf(text, "%s: ", name);
        g_string_append_printf(text, "%s%s", value != NULL ? value : "…", property->next != NULL ? ", " : "");
    }
    return g_string_free(g_string_append(text, is_array ? "]" : "}"), FALSE);
}

static char *describe(const cJSON *object)
{
    const cJSON *value = sc_json_get(object, "value");
    const char *subtype = sc_json_string(object, "subtype");
    if (cJSON_IsBool(value))
        return g_strdup(cJSON_IsTrue(value) ? "true" : "false");
    if (sc_json_get(object, "preview") != NULL && (subtype == NULL || g_str_equal(subtype, "array")))
        return describe_preview(sc_json_get(object, "preview"));
    const char *const spellings[] = {cJSON_GetStringValue(value), sc_json_string(object, "description"),
                                     subtype, sc_json_string(object, "type")};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (spellings[i] != NULL)
            return g_strdup(spellings[i]);
    }
    return g_strdup("");
}

/* A remote object of the protocol, as a console writes it. An error comes without its stack. */
static char *console_value(const cJSON *object, size_t max_chars)
{
    g_autofree char *described = describe(object);
    char *text = sc_text_clip(described, max_chars);
    char *stack = strstr(text, "\n    at ");
    if (stack != NULL)
        *stack = '\0';
    return text;
}

static const cJSON *append_formatted(GString *text, const cJSON *format, size_t max_chars)
{
    g_autofree char *pattern = console_value(format, max_chars);
    const cJSON *argument = format->next;
    for (const char *at = pattern; *at != '\0'; at++) {
        if (*at != '%' || at[1] == '\0' || strchr("sdifoOc", at[1]) == NULL || argument == NULL) {
            g_string_append_c(text, *at);
            continue;
        }
        g_autofree char *value = console_value(argument, max_chars);
        g_string_append(text, *++at == 'c' ? "" : value);
        argument = argument->next;
    }
    return argument;
}

char *sc_console_text(const cJSON *arguments, size_t max_chars)
{
    GString *text = g_string_new(NULL);
    const cJSON *argument = cJSON_IsArray(arguments) ? arguments->child : NULL;
    if (argument != NULL)
        argument = append_formatted(text, argument, max_chars);
    for (; argument != NULL && text->len <= max_chars * 4; argument = argument->next) {
        g_autofree char *value = console_value(argument, max_chars);
        g_string_append_printf(text, " %s", value);
    }
    return g_strstrip(g_string_free(text, FALSE));
}

static const char *keep(ScPageLog *log, const char *text, size_t max_chars)
{
    g_autofree char *clipped = sc_text_clip(text, max_chars);
    return g_string_chunk_insert_const(log->strings, clipped);
}

static unsigned count_variants(const ScPageLog *log, const char *shape)
{
    unsigned count = 0;
    SC_EACH (const Entry, known, log->entries)
        count += g_str_equal(known->shape, shape);
    return count;
}

static const char *keep_stack(ScPageLog *log, const cJSON *details)
{
    g_autofree char *stack = sc_stack_of(details);
    return stack != NULL ? g_string_chunk_insert_const(log->strings, stack) : NULL;
}

static void add(ScPageLog *log, ScLogEntry entry, const cJSON *details)
{
    if (sc_url_text_is_noise(entry.source, log->site->start))
        return;
    g_autofree char *text = sc_text_clip(entry.text, SC_MAX_LOG_CHARS);
    SC_EACH (const Entry, known, log->entries) {
        if (g_str_equal(known->entry.text, text) && sc_text_equal(known->entry.source, entry.source))
            return;
    }
    g_autofree char *folded = sc_text_fold_digits(text);
    g_autofree char *shape =
        g_strdup_printf("%u %s", g_str_hash(entry.source != NULL ? entry.source : ""), folded);
    if (count_variants(log, shape) > MAX_VARIANTS)
        return;
    log->overflowed |= log->entries->len >= SC_MAX_LOG_ENTRIES;
    if (log->overflowed)
        return;
    entry.text = keep(log, text, SC_MAX_LOG_CHARS);
    entry.source = sc_text_is_blank(entry.source) ? NULL : keep(log, entry.source, MAX_URL_CHARS);
    entry.stack = keep_stack(log, details);
    Entry added = {entry, g_string_chunk_insert_const(log->strings, shape),
                   sc_json_int(details, "exceptionId")};
    g_array_append_val(log->entries, added);
}

static bool set_aside_if_foreign(ScPageLog *log, const cJSON *logged)
{
    if (sc_frames_is_own_context(log->frames, sc_json_int(logged, "executionContextId")))
        return false;
    if (cJSON_GetArraySize(log->set_aside) < MAX_SET_ASIDE)
        cJSON_AddItemToArray(log->set_aside, cJSON_Duplicate(logged, true));
    return true;
}

/* The first frame of the stack that has a script, or else `details`. Our hook and eval have none. */
static const cJSON *first_script_frame(const cJSON *details)
{
    SC_JSON_EACH (frame, sc_json_get(sc_json_get(details, "stackTrace"), "callFrames")) {
        if (!sc_text_is_blank(sc_json_string(frame, "url")))
            return frame;
    }
    return details;
}

static ScLogEntry entry_at(const cJSON *details)
{
    const cJSON *place =
        sc_text_is_blank(sc_json_string(details, "url")) ? first_script_frame(details) : details;
    const cJSON *line = sc_json_get(place, "lineNumber");
    return (ScLogEntry){.source = sc_json_string(place, "url"),
                        .line = cJSON_IsNumber(line) ? line->valueint + 1 : 0};
}

static void on_console_call(ScPageLog *log, const cJSON *params)
{
    const char *type = sc_json_string(params, "type");
    if ((!sc_text_equal(type, "error") && !sc_text_equal(type, "assert")) ||
        set_aside_if_foreign(log, params))
        return;
    g_autofree char *text = sc_console_text(sc_json_get(params, "args"), SC_MAX_LOG_CHARS);
    ScLogEntry entry = entry_at(params);
    entry.text = text;
    add(log, entry, params);
}

/* By where the error was made, since a library may catch it and throw it again. */
static void note_throw(ScPageLog *log, const cJSON *details, const char *message)
{
    const cJSON *place = first_script_frame(details);
    const char *url = sc_json_string(place, "url");
    const char *script_id = sc_json_string(place, "scriptId");
    if (sc_text_is_blank(url) || script_id == NULL || log->throws->len >= SC_MAX_LOG_ENTRIES)
        return;
    g_autofree char *code =
        g_strdup_printf("%.*s:%d:%d", (int)strcspn(url, "?#"), url, sc_json_int(place, "lineNumber"),
                        sc_json_int(place, "columnNumber"));
    ScThrow thrown = {keep(log, message, SC_MAX_LOG_CHARS), keep(log, url, MAX_URL_CHARS),
                      keep(log, script_id, MAX_URL_CHARS), keep(log, code, MAX_URL_CHARS)};
    SC_EACH (const ScThrow, known, log->throws) {
        if (known->message == thrown.message && known->code == thrown.code)
            return;
    }
    g_array_append_val(log->throws, thrown);
}

static void on_exception(ScPageLog *log, const cJSON *details)
{
    if (set_aside_if_foreign(log, details))
        return;
    const cJSON *exception = sc_json_get(details, "exception");
    g_autofree char *described = exception != NULL ? console_value(exception, SC_MAX_LOG_CHARS) : NULL;
    ScLogEntry entry = entry_at(details);
    entry.text = sc_text_is_blank(described) ? sc_json_string(details, "text") : described;
    entry.is_exception = true;
    if (entry.text == NULL)
        return;
    add(log, entry, details);
    note_throw(log, details, entry.text);
}

/* A rejection that gets its handler late is no fault. */
static void on_exception_revoked(ScPageLog *log, int exception_id)
{
    for (guint i = log->entries->len; i-- > 0;) {
        if (g_array_index(log->entries, Entry, i).exception_id == exception_id)
            g_array_remove_index(log->entries, i);
    }
    for (int i = cJSON_GetArraySize(log->set_aside); i-- > 0;) {
        if (sc_json_int(cJSON_GetArrayItem(log->set_aside, i), "exceptionId") == exception_id)
            cJSON_DeleteItemFromArray(log->set_aside, i);
    }
}

static void on_browser_entry(ScPageLog *log, const cJSON *logged)
{
    ScLogEntry entry = entry_at(logged);
    entry.text = sc_json_string(logged, "text");
    entry.from_browser = true;
    /* A failed request is a finding of its own. */
    if (entry.text != NULL && sc_text_equal(sc_json_string(logged, "level"), "error") &&
        !sc_text_equal(sc_json_string(logged, "source"), "network") &&
        !g_str_has_prefix(entry.text, "Mixed Content:"))
        add(log, entry, logged);
}

static void on_issue(ScPageLog *log, const cJSON *issue)
{
    const cJSON *details = sc_json_get(sc_json_get(issue, "details"), "mixedContentIssueDetails");
    const char *url = sc_json_string(details, "insecureURL");
    if (url == NULL || sc_text_equal(sc_json_string(details, "resourceType"), "Form") ||
        log->mixed->len >= MAX_MIXED)
        return;
    const char *kept = keep(log, url, MAX_URL_CHARS);
    if (!g_ptr_array_find(log->mixed, kept, NULL))
        g_ptr_array_add(log->mixed, (gpointer)kept);
}

void sc_page_log_event(ScPageLog *log, const char *method, const cJSON *params)
{
    log->volume +=
        g_str_equal(method, "Runtime.consoleAPICalled") || g_str_equal(method, "Runtime.exceptionThrown");
    if (g_str_equal(method, "Runtime.consoleAPICalled"))
        on_console_call(log, params);
    else if (g_str_equal(method, "Runtime.exceptionThrown"))
        on_exception(log, sc_json_get(params, "exceptionDetails"));
    else if (g_str_equal(method, "Runtime.exceptionRevoked"))
        on_exception_revoked(log, sc_json_int(params, "exceptionId"));
    else if (g_str_equal(method, "Log.entryAdded"))
        on_browser_entry(log, sc_json_get(params, "entry"));
    else if (g_str_equal(method, "Audits.issueAdded"))
        on_issue(log, sc_json_get(params, "issue"));
}

void sc_page_log_catch_up(ScPageLog *log)
{
    g_autoptr(cJSON) earlier = log->set_aside;
    log->set_aside = cJSON_CreateArray();
    SC_JSON_EACH (logged, earlier)
        (sc_json_get(logged, "exceptionId") != NULL ? on_exception : on_console_call)(log, logged);
}

void sc_page_log_forget(ScPageLog *log)
{
    cJSON_Delete(log->set_aside);
    log->set_aside = cJSON_CreateArray();
    g_array_set_size(log->entries, 0);
    g_array_set_size(log->throws, 0);
    g_ptr_array_set_size(log->mixed, 0);
    log->overflowed = false;
}

bool sc_page_log_is_flooded(const ScPageLog *log)
{
    return log->volume >= FLOOD_MESSAGES;
}

bool sc_page_log_has_exception(const ScPageLog *log)
{
    SC_EACH (const Entry, known, log->entries) {
        if (known->entry.is_exception)
            return true;
    }
    return false;
}

static bool repeats_a_flood(const ScPageLog *log, const Entry *entry)
{
    SC_EACH (const Entry, earlier, log->entries) {
        if (earlier->shape == entry->shape)
            return earlier != entry && count_variants(log, entry->shape) > MAX_VARIANTS;
    }
    return false;
}

void sc_page_log_record(const ScPageLog *log, ScFacts *facts)
{
    bool clipped = log->overflowed || sc_page_log_is_flooded(log);
    sc_record_set(facts, cJSON_CreateBool(clipped), "log/overflowed");
    SC_EACH (const ScThrow, thrown, log->throws)
        sc_record_append(facts, sc_fields_to_json(sc_throw_fields, thrown), "log/throws");
    SC_EACH (const Entry, known, log->entries) {
        if (repeats_a_flood(log, known))
            clipped = true;
        else
            sc_record_append(facts, sc_fields_to_json(sc_log_entry_fields, &known->entry), "log/errors");
    }
    for (guint i = 0; i < log->mixed->len; i++)
        sc_record_append(facts, cJSON_CreateString(log->mixed->pdata[i]), "log/mixed");
    if (clipped)
        sc_record_append(facts, cJSON_CreateString("console errors"), "clipped");
    if (log->mixed->len >= MAX_MIXED)
        sc_record_append(facts, cJSON_CreateString(G_STRINGIFY(MAX_MIXED) " insecure resources"), "clipped");
}
