#include "checks/hashes.h"

#include <stdbool.h>
#include <string.h>

enum {
    ORIGIN,
    VOLATILE,
    FILE_HASH,
    TOKEN,
    WORDS,
    MODULE_SUFFIX,
    PATTERN_COUNT
};

static const char *const patterns[PATTERN_COUNT] = {
    [ORIGIN] = "\\b(https?|wss?)://[^/\\s'\")]*",
    [VOLATILE] = "(?<=[?&])(_|_rsc|cb|dpl|hash|rev|t|ts|v|ver|version)=[^&\\s'\"]*"     /* Cache busters */
                 "|(?<=/_next/static/|/_next/data/)[\\w-]{15,}"                         /* Next's build id */
                 "|(:\\d+){1,2}\\b|\\b(line|column|position) \\d+"                      /* Places in a file */
                 "|\\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\\b"                     /* UUIDs */
                 "|\\d{4}-\\d\\d-\\d\\d[T ]\\d+|\\b\\d+(\\.\\d+)? ?ms\\b|\\b\\d{9,}\\b" /* Times */
                 "|(?<![\\w$/.-])[a-zA-Z_$][\\w$]?(?=(\\.[\\w$]+)* is not )",           /* Minified names */
    /* Rollup's are base64url, so they may hold a dash. */
    [FILE_HASH] = "(?<=[-.])[\\w-]{8}(?=(\\.lean)?\\.[a-z0-9]{2,5}\\b(?![.-]\\w))",
    [TOKEN] = "[A-Za-z0-9]{5,}",
    /* What people call things: hero-wide, heroImage, IMG_2041, photo01, 20261225, 640x480. */
    [WORDS] = "^(([a-z]{2,}|[A-Z][a-z]{2,}|[A-Z]{3,})([A-Z][a-z]{2,})*\\d*|\\d+(x\\d+|[a-z]{1,2})?|[a-z]\\d*)"
              "([-_](?1))*$",
    /* CSS modules, styled-components, Emotion, Svelte, Astro and styled-jsx. */
    [MODULE_SUFFIX] =
        "^(css|sc|jsx|svelte|astro|emotion)-.*|_[a-z0-9]{5}_\\d+$|_{1,2}(?=.{0,4}[A-Z0-9])[\\w+-]{4,5}$",
};

struct ScHashFolder {
    GRegex *regexes[PATTERN_COUNT];
};

ScHashFolder *sc_hash_folder_new(void)
{
    ScHashFolder *folder = g_new(ScHashFolder, 1);
    for (int i = 0; i < PATTERN_COUNT; i++)
        folder->regexes[i] = g_regex_new(patterns[i], G_REGEX_RAW, 0, NULL);
    return folder;
}

void sc_hash_folder_free(ScHashFolder *folder)
{
    for (int i = 0; i < PATTERN_COUNT; i++)
        g_regex_unref(folder->regexes[i]);
    g_free(folder);
}

static bool is_hash(const ScHashFolder *folder, const char *token)
{
    size_t length = strlen(token);
    bool is_hex =
        length >= 6 && strspn(token, "0123456789abcdef") == length && strpbrk(token, "0123456789") != NULL;
    bool is_date = strspn(token, "0123456789") == length && (length < 8 || g_str_has_prefix(token, "20"));
    return (is_hex && !is_date) || !g_regex_match(folder->regexes[WORDS], token, 0, NULL);
}

static gboolean keep_unless_hash(const GMatchInfo *match, GString *result, gpointer folder)
{
    g_autofree char *token = g_match_info_fetch(match, 0);
    g_string_append(result, is_hash(folder, token) ? "" : token);
    return FALSE;
}

static char *without(const ScHashFolder *folder, int pattern, const char *text)
{
    char *result = pattern == FILE_HASH || pattern == TOKEN
                       ? g_regex_replace_eval(folder->regexes[pattern], text, -1, 0, 0, keep_unless_hash,
                                              (gpointer)folder, NULL)
                       : g_regex_replace_literal(folder->regexes[pattern], text, -1, 0, "", 0, NULL);
    /* The engine gives up on some text that is very long. */
    return result != NULL ? result : g_strdup(text);
}

char *sc_fold_origins(const ScHashFolder *folder, const char *subject)
{
    return without(folder, ORIGIN, subject);
}

char *sc_fold_subject(const ScHashFolder *folder, const char *subject)
{
    g_autofree char *local = without(folder, ORIGIN, subject);
    g_autofree char *unhashed = without(folder, FILE_HASH, local);
    g_autofree char *steady = without(folder, VOLATILE, unhashed);
    return without(folder, TOKEN, steady);
}

char *sc_fold_class(const ScHashFolder *folder, const char *name)
{
    g_autofree char *stem = without(folder, MODULE_SUFFIX, name);
    g_autofree char *plain = without(folder, TOKEN, stem);
    return g_strdup(g_strstrip(g_strdelimit(plain, "-_", ' ')));
}
