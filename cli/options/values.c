/* The setters that turn an option's text into a field of ScOptions. */
#include "cli/options/table.h"
#include "model/each.h"
#include "model/error.h"
#include "model/text.h"

#include <string.h>

enum {
    MAX_SHARDS = 10000,
    MS_PER_SECOND = 1000
};

static bool read_whole(const char *text, unsigned min, unsigned max, unsigned *number)
{
    guint64 parsed = 0;
    bool valid = g_ascii_string_to_unsigned(text, 10, min, max, &parsed, NULL);
    *number = (unsigned)parsed;
    return valid;
}

/* Finds the position of `value` among the option's choices. */
static bool read_choice(const ScOptionSpec *spec, const char *value, unsigned *choice, GError **error)
{
    g_auto(GStrv) choices = g_strsplit(spec->choices, ", ", -1);
    for (*choice = 0; choices[*choice] != NULL; (*choice)++) {
        if (g_ascii_strcasecmp(choices[*choice], value) == 0)
            return true;
    }
    return sc_input_fail(error, "\"%s\" is not one of %s", value, spec->choices);
}

bool sc_option_set_flag(G_GNUC_UNUSED const char *value, ScOptionField field, G_GNUC_UNUSED GError **error)
{
    *(bool *)field.address = true;
    return true;
}

bool sc_option_set_text(const char *value, ScOptionField field, G_GNUC_UNUSED GError **error)
{
    *(char **)field.address = g_string_chunk_insert(field.options->strings, value);
    return true;
}

bool sc_option_set_list(const char *value, ScOptionField field, G_GNUC_UNUSED GError **error)
{
    GHashTable *lists = field.options->lists;
    if (!g_hash_table_contains(lists, field.address))
        g_hash_table_insert(lists, field.address, g_array_new(TRUE, FALSE, sizeof(char *)));
    char *item = g_string_chunk_insert(field.options->strings, value);
    *(void **)field.address = g_array_append_val(g_hash_table_lookup(lists, field.address), item)->data;
    return true;
}

bool sc_option_set_count(const char *value, ScOptionField field, GError **error)
{
    const ScOptionSpec *spec = field.spec;
    return read_whole(value, spec->min, spec->max, field.address) ||
           sc_input_fail(error, "\"%s\" is not a whole number from %u to %u", value, spec->min, spec->max);
}

/* The table's `min` is in milliseconds, and its `max` in seconds. */
bool sc_option_set_duration(const char *value, ScOptionField field, GError **error)
{
    double seconds =
        sc_text_matches(value, "^([0-9]+\\.?[0-9]*|\\.[0-9]+)s?$") ? g_ascii_strtod(value, NULL) : -1;
    if (seconds * MS_PER_SECOND < field.spec->min || seconds > field.spec->max)
        return sc_input_fail(error, "\"%s\" is not a number of seconds from %g to %u, such as 30 or 0.5",
                             value, (double)field.spec->min / MS_PER_SECOND, field.spec->max);
    *(gint64 *)field.address = (gint64)(seconds * G_USEC_PER_SEC + 1) / MS_PER_SECOND;
    return true;
}

bool sc_option_set_choice(const char *value, ScOptionField field, GError **error)
{
    return read_choice(field.spec, value, field.address, error);
}

bool sc_option_set_device(const char *value, ScOptionField field, GError **error)
{
    *(bool *)field.address = g_ascii_strcasecmp(value, "mobile") == 0;
    return read_choice(field.spec, value, &(unsigned){0}, error);
}

bool sc_option_set_fail_on(const char *value, ScOptionField field, GError **error)
{
    return read_choice(field.spec, value, &(unsigned){0}, error) && sc_severity_parse(value, field.address);
}

bool sc_option_set_choices(const char *value, ScOptionField field, GError **error)
{
    g_auto(GStrv) names = g_strsplit(value, ",", -1);
    for (char **name = names; *name != NULL; name++) {
        unsigned choice = 0;
        if (!read_choice(field.spec, g_strstrip(*name), &choice, error))
            return false;
        *(unsigned *)field.address |= 1U << choice;
    }
    return true;
}

bool sc_option_set_shard(const char *value, ScOptionField field, GError **error)
{
    ScShard *shard = field.address;
    g_auto(GStrv) parts = g_strsplit(value, "/", -1);
    if (g_strv_length(parts) == 2 && read_whole(parts[1], 1, MAX_SHARDS, &shard->count) &&
        read_whole(parts[0], 1, shard->count, &shard->index))
        return true;
    return sc_input_fail(error, "\"%s\" is not I/N, such as 2/4, with I from 1 to N and N up to %d", value,
                         MAX_SHARDS);
}

bool sc_option_set_url(const char *value, ScOptionField field, GError **error)
{
    *(ScUrl **)field.address = sc_url_from_user(value, error);
    return *(ScUrl **)field.address != NULL;
}

bool sc_option_check_not_a_path(const char *word, const char *pattern, GError **error)
{
    if (g_file_test(word, G_FILE_TEST_EXISTS) && sc_text_matches(word, "\\.(har|zip|gz)$"))
        return sc_input_fail(
            error, "%s cannot be checked: only production may be a snapshot, as an unpacked .har file", word);
    if (g_file_test(word, G_FILE_TEST_EXISTS))
        return sc_input_fail(
            error, "%s is a file; give the folder that holds the site, or pass a list of pages with --urls",
            word);
    return !sc_text_matches(word, pattern) ||
           sc_input_fail(
               error,
               "there is no folder \"%s\"; build the site first, or give a URL with its http:// or https://",
               word);
}

bool sc_option_set_site(const char *value, ScOptionField field, GError **error)
{
    ScJobSite *site = field.address;
    if (g_file_test(value, G_FILE_TEST_IS_DIR))
        site->folder = g_string_chunk_insert(field.options->strings, value);
    else if (sc_text_matches(value, SC_SNAPSHOT_NAME) && !sc_url_text_is_absolute(value))
        field.options->snapshot_file = g_string_chunk_insert(field.options->strings, value);
    /* Here a bare word, such as "staging", may be a host. */
    else if (sc_option_check_not_a_path(value, "^[./~]", error))
        site->url = sc_url_from_user(value, error);
    return site->folder != NULL || site->url != NULL || field.options->snapshot_file != NULL;
}

/* Users write a path with or without its first slash, or paste a whole URL. */
static char *as_path(const char *value)
{
    const char *local = sc_url_text_local(value);
    return g_strconcat(*local == '/' ? "" : "/", local, NULL);
}

bool sc_option_set_path(const char *value, ScOptionField field, GError **error)
{
    g_autofree char *path = as_path(value);
    g_autofree char *href = g_strconcat("http://localhost", path, NULL);
    g_autoptr(ScUrl) url = strpbrk(path, "*?#") == NULL ? sc_url_parse(href) : NULL;
    if (url == NULL)
        return sc_input_fail(error, "\"%s\" is not a plain path, such as /blog", value);
    return sc_option_set_text(url->path, field, error);
}

bool sc_option_set_glob(const char *value, ScOptionField field, GError **error)
{
    g_autofree char *path = as_path(value);
    return sc_option_set_list(*value == '*' ? value : path, field, error);
}

bool sc_option_set_host_name(const char *value, ScOptionField field, GError **error)
{
    if (!sc_text_matches(value, "^([a-z0-9_.-]+|\\[[0-9a-f:.]+\\])\\z"))
        return sc_input_fail(error,
                             "give a host name alone, such as host.docker.internal, with no scheme or port");
    g_autofree char *lower = g_ascii_strdown(value, -1);
    return sc_option_set_text(lower, field, error);
}

bool sc_option_set_cdp_url(const char *value, ScOptionField field, GError **error)
{
    g_autofree char *as_http = NULL;
    if (sc_text_matches(value, "^(http|ws)s?://\\S+\\z"))
        as_http = g_strconcat("http", strchr(value, ':'), NULL);
    g_autoptr(ScUrl) url = sc_url_parse(as_http);
    /* The address may hold a token, so the message does not repeat it. */
    if (url == NULL)
        return sc_input_fail(
            error, "give an http://, https://, ws:// or wss:// address, such as http://127.0.0.1:9222");
    return sc_option_set_list(value, field, error);
}

static bool check_rule_pattern(const char *pattern, GError **error)
{
    g_autoptr(GPtrArray) rules = sc_rules_select(pattern, error);
    return rules != NULL;
}

bool sc_option_set_ignore(const char *value, ScOptionField field, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(value, ":", 2);
    if (parts[1] != NULL && *parts[1] == '\0')
        return sc_input_fail(error, "\"%s\" has no GLOB after its colon; add one, or drop the colon", value);
    return check_rule_pattern(parts[0], error) && sc_option_set_list(value, field, error);
}

bool sc_option_set_severity(const char *value, ScOptionField field, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(value, "=", 2);
    ScSeverity level = SC_SEVERITY_NEVER;
    if (!sc_severity_parse(parts[1], &level) || level == SC_SEVERITY_NEVER)
        return sc_input_fail(error, "\"%s\" is not RULE=error, RULE=warning or RULE=info", value);
    g_autofree char *normal = g_strconcat(parts[0], "=", sc_severity_name(level), NULL);
    return check_rule_pattern(parts[0], error) && sc_option_set_list(normal, field, error);
}

bool sc_option_set_login(const char *value, ScOptionField field, GError **error)
{
    ScLogin *login = field.address;
    if (sc_text_matches(value, "\\.json$") && !sc_url_text_is_absolute(value)) {
        login->recording = sc_recording_load(value, error);
        return login->recording != NULL;
    }
    g_autoptr(ScUrl) base = sc_url_parse("http://localhost/");
    bool names_host =
        sc_url_text_is_absolute(value) || sc_text_matches(value, "^([^/#?]+\\.[^/#?]+/|[^/#?]+:\\d)");
    g_autoptr(ScUrl) url = names_host ? sc_url_from_user(value, NULL) : sc_url_resolve(base, value);
    if (url == NULL)
        return sc_input_fail(error, "give the sign-in page's URL, or its path, as in /login");
    login->address =
        g_string_chunk_insert(field.options->strings, names_host ? url->href : sc_url_local(url));
    return true;
}

bool sc_option_set_origin(const char *value, ScOptionField field, GError **error)
{
    g_autoptr(ScUrl) url = sc_url_from_user(value, error);
    return url != NULL && sc_option_set_list(url->origin, field, error);
}

/* Those in the folder `path`, or else `path` itself. */
static GPtrArray *list_recordings(const char *path)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *shown = g_filename_display_name(name);
        if (sc_text_matches(shown, "^[^.].*\\.json$"))
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    }
    if (folder == NULL)
        g_ptr_array_add(paths, g_strdup(path));
    g_ptr_array_sort(paths, sc_text_order);
    return paths;
}

bool sc_option_set_journey(const char *value, ScOptionField field, GError **error)
{
    GPtrArray **journeys = field.address;
    g_autoptr(GPtrArray) paths = list_recordings(value);
    if (*journeys == NULL)
        *journeys = g_ptr_array_new_with_free_func((GDestroyNotify)sc_recording_free);
    SC_EACH_POINTER (const char, path, paths) {
        ScRecording *recording = sc_recording_load(path, error);
        if (recording == NULL)
            return false;
        g_ptr_array_add(*journeys, recording);
    }
    return paths->len > 0 || sc_input_fail(error, "the folder %s holds no .json file", value);
}
