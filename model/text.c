#include "model/text.h"

#include "model/error.h"

#include <glib/gstdio.h>
#include <string.h>

bool sc_text_is_blank(const char *text)
{
    for (const char *at = text; at != NULL && *at != '\0'; at = g_utf8_next_char(at)) {
        if (!g_unichar_isspace(g_utf8_get_char_validated(at, -1)))
            return false;
    }
    return true;
}

bool sc_text_equal(const char *a, const char *b)
{
    return g_strcmp0(a, b) == 0;
}

const char *sc_text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

char *sc_text_clip(const char *text, size_t max_chars)
{
    /* A character takes four bytes at most, so the rest of a huge text need not be read. */
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, (max_chars + 1) * 4));
    if ((size_t)g_utf8_strlen(valid, -1) <= max_chars)
        return g_steal_pointer(&valid);
    *g_utf8_offset_to_pointer(valid, (glong)max_chars - 1) = '\0';
    return g_strconcat(valid, "…", NULL);
}

static bool is_control(gunichar c)
{
    bool reorders_text = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return g_unichar_iscntrl(c) || reorders_text || c == 0x2028 || c == 0x2029;
}

char *sc_text_one_line(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *line = g_string_new(NULL);
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(line, is_control(c) ? ' ' : c);
    }
    g_string_replace(line, "##[", "## [", 0);
    g_string_replace(line, "##vso[", "## vso[", 0);
    return g_string_free(line, FALSE);
}

char *sc_text_fold_digits(const char *text)
{
    GString *folded = g_string_new(NULL);
    for (const char *at = text; *at != '\0'; at++) {
        if (!g_ascii_isdigit(*at))
            g_string_append_c(folded, *at);
        else if (!g_ascii_isdigit(at[1]))
            g_string_append_c(folded, '0');
    }
    return g_string_free(folded, FALSE);
}

char *sc_text_shape(const char *text)
{
    g_autofree char *folded = sc_text_fold_digits(text);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, folded, -1);
}

int sc_text_order(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

char *sc_text_name_some(const GPtrArray *names, unsigned max_named)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, max_named); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", (const char *)names->pdata[i]);
    if (names->len > max_named)
        g_string_append_printf(text, " and %u more", names->len - max_named);
    return g_string_free(text, FALSE);
}

char *sc_text_escape_quotes(const char *text)
{
    g_autofree char *escaped = sc_text_replace(text, "\\", "\\\\");
    return sc_text_replace(escaped, "\"", "\\\"");
}

char *sc_text_replace(const char *text, const char *find, const char *replacement)
{
    GString *result = g_string_new(text);
    if (*find != '\0')
        g_string_replace(result, find, replacement, 0);
    return g_string_free(result, FALSE);
}

/* Text that was pasted, or joined from two files, has no-break spaces, zero-width spaces and BOMs. */
static bool is_padding(const char *character)
{
    gunichar c = g_utf8_get_char(character);
    return g_unichar_isspace(c) || c == 0x200B || c == 0xFEFF;
}

char *sc_text_trim(const char *start, size_t length)
{
    const char *end = start + length;
    while (start < end && is_padding(start))
        start = g_utf8_next_char(start);
    while (end > start && is_padding(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    return g_strndup(start, (size_t)(end - start));
}

char *sc_text_list_entry(const char *line, size_t length)
{
    size_t i = 0;
    while (i < length && !(line[i] == '#' && (i == 0 || is_padding(g_utf8_prev_char(line + i)))))
        i++;
    return sc_text_trim(line, i);
}

/* The traffic policy asks of every request and link, and compiling costs far more than matching. */
static const GRegex *compiled(GHashTable **known, const char *pattern, GRegexCompileFlags flags)
{
    if (*known == NULL)
        *known = g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(*known, pattern))
        g_hash_table_insert(*known, g_strdup(pattern), g_regex_new(pattern, flags, 0, NULL));
    return g_hash_table_lookup(*known, pattern);
}

const GRegex *sc_text_regex(const char *pattern)
{
    static GHashTable *known;
    return compiled(&known, pattern, G_REGEX_CASELESS);
}

const GRegex *sc_text_bytes_regex(const char *pattern)
{
    static GHashTable *known;
    return compiled(&known, pattern, G_REGEX_CASELESS | G_REGEX_RAW);
}

bool sc_text_matches(const char *text, const char *pattern)
{
    return text != NULL && g_utf8_validate(text, -1, NULL) &&
           g_regex_match(sc_text_regex(pattern), text, 0, NULL);
}

bool sc_words_have(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)) != NULL; at++) {
        if ((at == list || at[-1] == ' ') && (at[length] == '\0' || at[length] == ' '))
            return true;
    }
    return false;
}

unsigned sc_text_line_at(const char *text, const char *position)
{
    unsigned line = 1;
    for (const char *at = text; at < position; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return line;
}

char *sc_text_read_file(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) == 0 && (size_t)status.st_size > SC_MAX_INPUT_BYTES) {
        sc_input_fail(error, "%s is larger than the limit of %zu MB", path, SC_MAX_INPUT_BYTES >> 20);
        return NULL;
    }
    g_autofree char *text = NULL;
    g_autoptr(GError) cause = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &text, &length, &cause)) {
        sc_input_fail(error, "%s", cause->message);
        return NULL;
    }
    const char *end = NULL;
    if (!g_utf8_validate_len(text, length, &end)) {
        sc_input_fail(error, "%s:%u: not UTF-8 text; save the file with UTF-8 encoding", path,
                      sc_text_line_at(text, end));
        return NULL;
    }
    return g_str_has_prefix(text, "\xEF\xBB\xBF") ? g_strdup(text + 3) : g_steal_pointer(&text);
}
