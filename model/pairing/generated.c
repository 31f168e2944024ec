#include "model/pairing/generated.h"

#include <string.h>

#define CONSONANT "[b-df-hj-np-tv-xz]"
#define SCRIPT_END "(?=(\\.lean)?\\.(m?js|css)\\b)"
#define FILE_END "(?=(\\.(lean|min|chunk|bundle|module|_))?\\.[a-z0-9]{2,5}\\b(?![.-]\\w))"

/* A hash that is taken for a name fails a release, while a name that is taken for a hash only matters if
 * a file like it was mended on the same page. So where tools put a hash (a slot), only a very plain name is
 * kept. */
static const char origin[] = "\\b(https?|wss?)://[^/\\s'\")]*";
/* Folders in which a bundler names every file. */
static const char bundled[] =
    "/assets/(chunks/)?[\\w.@-]+[-.]\\K[\\w-]{8}" SCRIPT_END                 /* Vite */
    "|/(_nuxt|_app/immutable)/([\\w./-]*[./])?\\K[\\w-]{8}" SCRIPT_END       /* Nuxt, SvelteKit */
    "|/_astro/[\\w.%@-]+\\.\\K[\\w-]{8}(_[^\\W_]{1,7})?(?=\\.\\w)"           /* Astro */
    "|/_next/static/chunks/(turbopack-)?\\K[0-3][a-z0-9_.~-]{12}" SCRIPT_END /* Turbopack */
    "|/_next/(static|data)/\\K[\\w-]{15,}";                                  /* Next's build id */
/* Rollup's are base64url, so they may hold a dash. */
static const char file_slot[] =
    "(?<=[-.])[\\w-]{8}" FILE_END "|(?<=\\.)[0-9a-f]{5,7}" FILE_END "|(?<=_)[0-9a-f]{8}(?=\\._\\.)";
/* One of Vite's with a capital in it, which a dash or an underscore splits into what would pass for words. */
static const char split_hash[] = "/assets/[\\w.@-]+-\\K(?=[\\w-]*[-_])(?=[\\w-]*[A-Z])[\\w-]{8}" FILE_END;
/* In the name of an image or a font. Findings are named after the rest, so a change here changes their ids.
 */
static const char hash_or_size[] = "^(?=.*\\d).{6}|^(?=.+[A-Z]).{8}$";
static const char changing[] =
    "(?<=[?&])(_|_rsc|cb|dpl|hash|rev|t|ts|v|ver|version)=[^&\\s'\"]*"     /* Cache busters */
    "|(?<=\\?)[0-9a-f]{6,}\\b(?!=)"                                        /* Nameless ones */
    "|(:\\d+){1,2}\\b|\\b(line|column|position) \\d+"                      /* Places in a file */
    "|\\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\\b"                     /* UUIDs */
    "|\\d{4}-\\d\\d-\\d\\d[T ]\\d+|\\b\\d+(\\.\\d+)? ?ms\\b|\\b\\d{9,}\\b" /* Times */
    "|(?<![\\w$/.-])[a-zA-Z_$][\\w$]?(?=(\\.[\\w$]+)* is not )";           /* Minified names */
/* A percent-escape is no part of the word after it, and a colour is no hash. */
static const char long_word[] =
    "(%[0-9A-Fa-f]{2}|(?<= )#[0-9a-f]{6}([0-9a-f]{2})?\\b)(*SKIP)(*FAIL)|[A-Za-z0-9]{5,}";
static const char generated_class[] =
    "^(css|sc|jsx|svelte|astro|emotion)-.*|-sc-.*"
    "|^_.+\\K_[a-z0-9]{1,5}_\\d+$"                      /* Vite's and Vue's CSS modules */
    "|^[^_]+_[^_].*\\K__[\\w+-]{5}$"                    /* Next's */
    "|-module__\\K[\\w-]{6,7}(?=__)"                    /* Turbopack's */
    "|^[a-z]+[A-Z][^\\W_]*\\K_(?!_[a-z]{3})[\\w-]{4}$"; /* Docusaurus's, in camel case */
/* Other CSS modules, and the bare letters of styled-components. */
static const char class_slot[] = "^[^_]+_\\K(?!_[a-z]{3,4}$)[\\w-]{4,5}$|^[a-zA-Z]{5,7}$";
/* It can be pronounced, and is in one case: portrait, Margaret, photo-01,
 * 1200x630, IMG_2041, 20261225. */
static const char slot_name[] =
    "^(?!(?i).*(" CONSONANT "{4}|[jqz]" CONSONANT "|" CONSONANT "[jq])|[0-9a-f]{5,}$)"
    "([a-z]{2,}\\d*|[a-z]\\d*(?=[-_])|\\d+(x\\d+)?)([-_]([a-z]+|\\d+|v\\d))*$"
    "|^[A-Z](?=[aeiouyhlr])(?!.*(" CONSONANT "{3}|[jqxz]" CONSONANT "))[a-z]+$"
    "|^[A-Z]{3}_\\d+$|^20\\d\\d[01]\\d[0-3]\\d$";
/* Anywhere else: heroImage, userId, XMLHttpRequest, photo01, 12345, 640x480. */
static const char plain_word[] =
    "^(?![0-9a-f]{12,}$|[a-f]{8,}$|(?=.*[a-f])(?=.*\\d)[0-9a-f]{6,}$)"
    "(([a-z]{2,}|[A-Z][a-z]{2,}|[A-Z]{3,})([A-Z][a-z]{2,}|At|By|I[dDns]|O[fn]|To|URL)*\\d*"
    "|\\d+(x\\d+|[a-z]{1,2})?|[a-z]\\d*)$";
/* A page that is taken for a record may go missing unreported, so here the doubt goes the other way. In a
 * token, digits, capitals and small letters take turns four times, which they seldom do in words. */
static const char record_id[] = "^\\d+$|^(?=.{6})[A-Z]+[\\d_-]+$|^[[:xdigit:]]{7,}$|^[[:xdigit:]-]{36}$"
                                "|^(?![[:xdigit:]-]+$|[^A-Z]*-[^A-Z]*$)(?=[\\w-]{7,}$)"
                                "(?>.*?(\\d(?=[A-Za-z])|[A-Za-z](?=\\d)|[a-z](?=[A-Z]))){4}";

/* They match bytes, so that \w is only ASCII, as hashes are. */
static GRegex *regex(const char *pattern)
{
    static GHashTable *compiled;
    compiled = compiled != NULL ? compiled : g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(compiled, pattern))
        g_hash_table_insert(compiled, (gpointer)pattern, g_regex_new(pattern, G_REGEX_RAW, 0, NULL));
    return g_hash_table_lookup(compiled, pattern);
}

static bool has_digit(const char *text)
{
    return strpbrk(text, G_CSET_DIGITS) != NULL;
}

static gboolean keep_if_name(const GMatchInfo *match, GString *result, gpointer names)
{
    g_autofree char *token = g_match_info_fetch(match, 0);
    if (names != NULL && g_regex_match(names, token, 0, NULL))
        g_string_append(result, token);
    return FALSE;
}

/* Removes from `text` (which it takes) the matches of `pattern` that are not `names`, which may be NULL. */
static char *take_without(char *text, const GRegex *pattern, GRegex *names)
{
    g_autofree char *taken = text;
    char *result = g_regex_replace_eval(pattern, taken, -1, 0, 0, keep_if_name, names, NULL);
    /* The engine gives up on some text that is very long. */
    return result != NULL ? result : g_steal_pointer(&taken);
}

char *sc_without_origins(const char *subject)
{
    return take_without(g_strdup(subject), regex(origin), NULL);
}

char *sc_stable_subject(const char *subject)
{
    char *text = take_without(sc_without_origins(subject), regex(bundled), NULL);
    text = take_without(text, regex(file_slot), regex(slot_name));
    text = take_without(text, regex(changing), NULL);
    return take_without(text, regex(long_word), regex(plain_word));
}

char *sc_stable_class(const char *name)
{
    char *text = take_without(g_strdup(name), regex(generated_class), NULL);
    text = take_without(text, regex(class_slot), regex(slot_name));
    text = take_without(text, regex(long_word), regex(plain_word));
    return g_strstrip(g_strdelimit(text, "-_", ' '));
}

char *sc_bare_name(const char *url)
{
    if (g_str_has_prefix(url, "data:") || g_str_has_prefix(url, "blob:"))
        return g_strdup("inline");
    g_autofree char *path =
        take_without(g_strndup(url, strcspn(url, "?#")), regex(split_hash), regex(slot_name));
    char *name = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    name[strcspn(name, ".")] = '\0';
    g_auto(GStrv) words = g_strsplit_set(name, "-_", -1);
    GString *bare = g_string_new(NULL);
    for (char **word = words; *word != NULL; word++) {
        if (**word != '\0' && !g_regex_match(regex(hash_or_size), *word, 0, NULL))
            g_string_append_printf(bare, "%s%s", bare->len > 0 ? "-" : "", *word);
    }
    return g_string_free(bare, FALSE);
}

bool sc_is_stable_id(const char *id)
{
    return *id != '\0' && !has_digit(id);
}

bool sc_is_record_id(const char *word)
{
    return has_digit(word) && g_regex_match(regex(record_id), word, 0, NULL);
}
