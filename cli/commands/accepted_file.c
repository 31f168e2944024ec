#include "cli/commands/accepted_file.h"

#include "cli/options/json_file.h"
#include "model/text.h"
#include "model/url.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

#define MAX_LOCK_WAIT_MS 30000
#define LOCK_RETRY_MS 10

static const char *const file_keys[] = {"schema", "accepted", NULL};
static const char *const entry_keys[] = {"id", "rule", "subject", "pages", "seen", "reason", "until", NULL};

/* A mistyped "until" would accept a cause for ever, and writing the file again would drop any other key. */
static bool check_keys(const ScJsonFile *file, const cJSON *object, const char *const *keys, GError **error)
{
    for (const cJSON *item = object->child; item != NULL; item = item->next) {
        if (!g_strv_contains(keys, item->string)) {
            g_autofree char *known = g_strjoinv(", ", (char **)keys);
            return sc_json_file_fail(file, item, error, "unknown key \"%s\"; the keys here are %s",
                                     item->string, known);
        }
        if (!sc_json_file_check_once(file, object, item, error))
            return false;
    }
    return true;
}

static bool check_texts(const ScJsonFile *file, const cJSON *object, GError **error)
{
    for (const cJSON *item = object->child; item != NULL; item = item->next) {
        bool is_list = g_str_equal(item->string, "pages") || g_str_equal(item->string, "seen");
        if (!is_list && !cJSON_IsString(item) && !cJSON_IsNull(item))
            return sc_json_file_fail(file, item, error, "\"%s\" must be a string", item->string);
    }
    return true;
}

static bool read_pages(const ScJsonFile *file, const cJSON *object, ScAccepted *accepted, ScAcceptance *entry,
                       GError **error)
{
    const cJSON *pages = sc_json_get(object, "pages");
    if (!cJSON_IsArray(pages))
        return sc_json_file_fail(file, object, error, "the entry needs \"pages\", an array of paths");
    for (const cJSON *item = pages->child; item != NULL; item = item->next) {
        g_autofree char *page = g_strstrip(g_strdup(cJSON_IsString(item) ? item->valuestring : ""));
        const char *path = sc_url_text_local(page);
        if (*path != '/')
            return sc_json_file_fail(file, item, error, "a page is a path that starts with /");
        sc_accepted_add_page(accepted, entry, path);
    }
    return true;
}

/* `*seen` stays NULL if the entry has none. */
static bool read_seen(const ScJsonFile *file, const cJSON *object, char **seen, GError **error)
{
    const cJSON *list = sc_json_get(object, "seen");
    if (list == NULL || cJSON_IsNull(list))
        return true;
    g_autoptr(GString) lines = g_string_new(NULL);
    bool is_valid = cJSON_IsArray(list) && list->child != NULL;
    for (const cJSON *item = list->child; item != NULL && is_valid; item = item->next) {
        is_valid = sc_text_matches(cJSON_GetStringValue(item), "^(?-i)[0-9a-f]{8}( \\d{1,10})?\\z");
        if (is_valid)
            g_string_append_printf(lines, "%s%s", lines->len > 0 ? "\n" : "", item->valuestring);
    }
    *seen = g_strdup(lines->str);
    return is_valid ||
           sc_json_file_fail(file, list, error,
                             "\"seen\" is not as sitecheck accept wrote it; remove the entry, and "
                             "accept the fault again");
}

static bool read_entry(const ScJsonFile *file, const cJSON *object, ScAccepted *accepted, GError **error)
{
    if (!cJSON_IsObject(object))
        return sc_json_file_fail(file, object, error, "an entry is an object with \"id\" and \"pages\"");
    if (!check_keys(file, object, entry_keys, error) || !check_texts(file, object, error))
        return false;
    const char *typed_id = sc_json_string(object, "id");
    if (!sc_text_matches(typed_id, "^\\s*[0-9a-f]{8,}\\s*$"))
        return sc_json_file_fail(file, object, error, "the entry needs an \"id\", as the reports show it");
    const char *typed_date = sc_json_string(object, "until");
    g_autofree char *until = typed_date != NULL ? sc_accepted_parse_date(typed_date) : NULL;
    if (until == NULL && !sc_text_is_blank(typed_date))
        return sc_json_file_fail(file, sc_json_get(object, "until"), error,
                                 "\"%s\" is not a date; write it as YYYY-MM-DD", typed_date);
    g_autofree char *seen = NULL;
    if (!read_seen(file, object, &seen, error))
        return false;
    g_autofree char *id = g_strstrip(g_ascii_strdown(typed_id, -1));
    const ScAcceptance terms = {.id = id,
                                .rule = sc_json_string(object, "rule"),
                                .subject = sc_json_string(object, "subject"),
                                .reason = sc_json_string(object, "reason"),
                                .until = until,
                                .seen = seen};
    return read_pages(file, object, accepted, sc_accepted_add(accepted, &terms), error);
}

static bool read_entries(ScJsonFile *file, ScAccepted *accepted, GError **error)
{
    const char *conflict =
        g_str_has_prefix(file->text, "<<<<<<<") ? file->text : strstr(file->text, "\n<<<<<<<");
    if (conflict != NULL)
        return sc_input_fail(error, "%s:%u: a merge conflict; resolve it", file->path,
                             sc_text_line_at(file->text, conflict + 1));
    if (!sc_json_file_parse(file, error))
        return false;
    int schema = sc_json_int(file->root, "schema");
    const cJSON *list = sc_json_get(file->root, "accepted");
    if (schema > SC_ACCEPTED_SCHEMA)
        return sc_input_fail(error,
                             "%s has schema %d, but this release reads up to schema %d; install a newer "
                             "sitecheck",
                             file->path, schema, SC_ACCEPTED_SCHEMA);
    if (schema < 1 || !cJSON_IsArray(list))
        return sc_input_fail(
            error, "%s is not a list of accepted faults, which has \"schema\": 2 and an array \"accepted\"",
            file->path);
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        if (!read_entry(file, item, accepted, error))
            return false;
    }
    return check_keys(file, file->root, file_keys, error);
}

static const char *path_of(const ScOptions *options)
{
    return options->accepted_file != NULL ? options->accepted_file : SC_ACCEPTED_FILE;
}

/* The lock is on the folder, since saving replaces the file, and a lock file would be left in a repository.
 */
bool sc_accepted_file_lock(const ScOptions *options, int *descriptor, GError **error)
{
    g_autofree char *target = realpath(path_of(options), NULL);
    g_autofree char *folder = g_path_get_dirname(target != NULL ? target : path_of(options));
    g_mkdir_with_parents(folder, 0777);
    *descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int waited_ms = 0; waited_ms < MAX_LOCK_WAIT_MS; waited_ms += LOCK_RETRY_MS) {
        /* Saving says what is wrong with the folder, and a file system without locks must still work. */
        if (*descriptor < 0 || flock(*descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return true;
        g_usleep((gulong)LOCK_RETRY_MS * 1000);
    }
    return sc_input_fail(error, "another program has locked the folder of %s; try again once it has ended",
                         path_of(options));
}

ScAccepted *sc_accepted_file_read(const ScOptions *options, GError **error)
{
    const char *path = path_of(options);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *today = g_date_time_format(now, "%F");
    g_autoptr(ScAccepted) accepted = sc_accepted_new(path, today);
    bool is_needed = options->accepted_file != NULL && options->command != SC_COMMAND_ACCEPT;
    if (!is_needed && !g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&accepted);
    g_auto(ScJsonFile) file = {.path = path, .text = sc_text_read_file(path, error)};
    if (file.text == NULL || (!sc_text_is_blank(file.text) && !read_entries(&file, accepted, error)))
        return NULL;
    return g_steal_pointer(&accepted);
}
