#include "model/snapshot/recorder.h"

#include "model/each.h"
#include "model/error.h"
#include "model/http/response.h"
#include "model/snapshot/scrub.h"
#include "model/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define TOO_LARGE "the snapshot would be larger than 2 GB. Record less with --exclude, --path or --max-pages"

/* In the temporary file, the entry's JSON is followed by its body. */
typedef struct {
    guint64 request; /* With its variant. It is first, for g_int64_hash. */
    guint64 answer;  /* Equal for the same answer to another variant. */
    gint64 offset;
    size_t entry_bytes, body_bytes;
    int worth;
    bool is_partial;
} Record;

struct ScRecorder {
    int spool;
    gint64 spool_bytes;
    int fault;            /* The first errno. */
    GPtrArray *records;   /* Record *, in the order of their first requests. */
    GHashTable *requests; /* The set of those. */
    GPtrArray *secrets;
    GPtrArray *wanted;
    cJSON *log;
};

ScRecorder *sc_recorder_new(GError **error)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "sitecheck-XXXXXX", NULL);
    int spool = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (spool < 0) {
        sc_input_fail(error, "cannot write in %s: %s; set TMPDIR", g_get_tmp_dir(), g_strerror(errno));
        return NULL;
    }
    /* It holds secrets, so it must not outlive us, however we end. */
    g_unlink(path);
    ScRecorder recorder = {
        .spool = spool,
        .records = g_ptr_array_new_with_free_func(g_free),
        .requests = g_hash_table_new(g_int64_hash, g_int64_equal),
        .secrets = g_ptr_array_new_with_free_func(g_free),
        .wanted = g_ptr_array_new_with_free_func(g_free),
        .log = cJSON_Parse(
            "{\"version\":\"1.2\",\"creator\":{\"name\":\"sitecheck\",\"version\":\"" SC_VERSION "\"}}")};
    return g_memdup2(&recorder, sizeof recorder);
}

void sc_recorder_free(ScRecorder *recorder)
{
    if (recorder == NULL)
        return;
    close(recorder->spool);
    g_hash_table_unref(recorder->requests);
    g_ptr_array_unref(recorder->records);
    g_ptr_array_unref(recorder->secrets);
    g_ptr_array_unref(recorder->wanted);
    cJSON_Delete(recorder->log);
    g_free(recorder);
}

void sc_recorder_hear(ScRecorder *recorder, const cJSON *headers)
{
    sc_scrub_learn(recorder->secrets, headers);
}

static guint64 request_of(const cJSON *entry)
{
    ScEntryKey key = sc_entry_key(entry);
    return key.exact ^ key.variant;
}

static int worth_of(const cJSON *entry, bool is_partial)
{
    int status = sc_entry_status(entry);
    return 2 * (sc_status_is_success(status) ? 3 : status / 100 == 3 ? 2 : status != 0) + !is_partial;
}

static bool replaces(const Record *earlier, int worth, bool is_code)
{
    return earlier == NULL || worth + is_code > earlier->worth;
}

bool sc_recorder_wants(const ScRecorder *recorder, const cJSON *entry, bool is_code)
{
    guint64 request = request_of(entry);
    return sc_entry_status(entry) != 304 &&
           replaces(g_hash_table_lookup(recorder->requests, &request), worth_of(entry, false), is_code);
}

static void spool(ScRecorder *recorder, const char *bytes, size_t length)
{
    for (size_t done = 0; done < length && recorder->fault == 0;) {
        ssize_t written = write(recorder->spool, bytes + done, length - done);
        recorder->fault = written < 0 ? errno : 0;
        done += (size_t)MAX(written, 0);
    }
    recorder->spool_bytes += (gint64)length;
    if (recorder->spool_bytes > SC_MAX_SNAPSHOT_BYTES && recorder->fault == 0)
        recorder->fault = EOVERFLOW;
}

bool sc_recorder_add(ScRecorder *recorder, const cJSON *entry, ScRecordedBody body)
{
    Record record = {request_of(entry), .offset = recorder->spool_bytes, .body_bytes = body.length,
                     .worth = worth_of(entry, body.is_partial), .is_partial = body.is_partial};
    Record *earlier = g_hash_table_lookup(recorder->requests, &record);
    if (sc_entry_status(entry) == 304 || !replaces(earlier, record.worth, body.is_code))
        return false;
    g_autofree char *text = cJSON_PrintUnformatted(entry);
    bool is_socket = sc_json_get(entry, "_webSocketMessages") != NULL;
    record.entry_bytes = strlen(text);
    record.answer = (is_socket ? record.request : sc_entry_key(entry).exact) +
                    (guint64)sc_entry_status(entry) +
                    sc_digest_of(body.length > 0 ? body.bytes : "", (gssize)body.length);
    if (earlier != NULL && earlier->answer == record.answer && earlier->worth == record.worth)
        return false;
    spool(recorder, text, record.entry_bytes);
    spool(recorder, body.bytes, body.length);
    if (earlier == NULL) {
        earlier = g_memdup2(&record, sizeof record);
        g_ptr_array_add(recorder->records, earlier);
        g_hash_table_add(recorder->requests, earlier);
    }
    *earlier = record;
    return true;
}

GPtrArray *sc_recorder_wanted(const ScRecorder *recorder)
{
    return recorder->wanted;
}

void sc_recorder_add_secrets(ScRecorder *recorder, const GPtrArray *secrets)
{
    SC_EACH_POINTER (const char, secret, secrets)
        g_ptr_array_add(recorder->secrets, g_strdup(secret));
}

cJSON *sc_recorder_log(const ScRecorder *recorder)
{
    return recorder->log;
}

/* NULL if the temporary file cannot be read. */
static cJSON *read_entry(const ScRecorder *recorder, const Record *record)
{
    size_t length = record->entry_bytes + record->body_bytes;
    g_autofree char *bytes = g_malloc0(length + 1);
    bool is_read = pread(recorder->spool, bytes, length, record->offset) == (ssize_t)length;
    cJSON *entry = is_read ? cJSON_ParseWithLength(bytes, record->entry_bytes) : NULL;
    if (entry == NULL)
        return NULL;
    char *body = bytes + record->entry_bytes;
    sc_scrub_entry(recorder->secrets, entry);
    sc_scrub_body(recorder->secrets, sc_json_string(sc_entry_content(entry), "mimeType"), body,
                  record->body_bytes);
    sc_entry_set_body(entry, body, record->body_bytes, record->is_partial);
    return entry;
}

static unsigned fail(int cause, GError **error)
{
    if (cause == EOVERFLOW)
        g_set_error_literal(error, SC_ERROR, SC_ERROR_RUN, TOO_LARGE);
    else
        g_set_error(error, SC_ERROR, SC_ERROR_RUN,
                    "cannot keep the responses in %s: %s; free some space, or set TMPDIR", g_get_tmp_dir(),
                    g_strerror(cause));
    return 0;
}

unsigned sc_recorder_write(const ScRecorder *recorder, FILE *out, GError **error)
{
    if (recorder->fault != 0)
        return fail(recorder->fault, error);
    g_autofree char *log = cJSON_PrintUnformatted(recorder->log);
    /* The log stays open for the entries, which get a line each. */
    gint64 bytes = fprintf(out, "{\"log\":%.*s,\"entries\":[", (int)strlen(log) - 1, log);
    g_autoptr(GHashTable) answers = g_hash_table_new(g_int64_hash, g_int64_equal);
    SC_EACH_POINTER (Record, record, recorder->records) {
        if (!g_hash_table_add(answers, &record->answer))
            continue;
        g_autoptr(cJSON) entry = read_entry(recorder, record);
        if (entry == NULL)
            return fail(EIO, error);
        g_autofree char *text = cJSON_PrintUnformatted(entry);
        bytes += fprintf(out, "%s\n%s", g_hash_table_size(answers) > 1 ? "," : "", text);
        if (bytes > SC_MAX_SNAPSHOT_BYTES - (gint64)sizeof "\n]}}\n")
            return fail(EOVERFLOW, error);
    }
    (void)fputs("\n]}}\n", out);
    if (g_hash_table_size(answers) == 0)
        g_set_error_literal(error, SC_ERROR, SC_ERROR_RUN,
                            "this browser does not let sitecheck read its responses. Leave out --cdp-url");
    return g_hash_table_size(answers);
}
