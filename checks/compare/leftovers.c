
/* Finds NaN, translation keys and the like in a text. */
#include "checks/compare/wording.h"
#include "model/each.h"
#include "model/text.h"

#include <string.h>

#define VALUE \
    "(?<![A-Za-z])NaN(?![a-z]{3}|[a-z][A-Z][a-z])|\\b(?:undefined)+\\b|\\bInvalid [Dd]ate(?:Time)?\\b|" \
    "\\{\\{.{1,80}?\\}\\}|[$#%]\\{.{1,80}?\\}|\\{[\\w.]{1,40}\\}|<%.{1,80}?%>|(?<![\\w%])%(?:\\d\\$|\\(\\w+" \
    "\\))?[sd]\\b|" \
    "(?i:translation missing: )[\\w.]+|\\[missing \".{1,80}?\" \\w+\\]|\\?\\?\\?[\\w.]+\\?\\?\\?"
/* Names joined by dots, colons or underscores, but no address, file or call. */
#define KEY \
    "(?<![\\w./@:#=-])(?!www\\.)[A-Za-z][A-Za-z0-9-]+(?:[._:][A-Za-z0-9][A-Za-z0-9-]*)+(?![\\w/" \
    "@(-]|[.:]\\w)"
#define NO_KEY \
    "\\.([a-z]{1,2}|com|org|net|edu|gov|dev|app|info|html?|php|css|[jt]sx|mjs|vue|json|xml|ya?ml|toml|txt|" \
    "csv|pdf|" \
    "docx?|xlsx?|zip|png|jpe?g|gif|svg|webp|mp[34]|exe|log)$|^[^._:]*([._:][^._:]*\\d[^._:]*)+$"
#define PART_OF_A_KEY \
    "[._:].*[._:]|(^|[._:])(nav|menu|common|header|footer|buttons?|btn|actions?|labels?|errors?|messages?|" \
    "form)[._:]|" \
    "(title|heading|label|button|text|description|message|placeholder|cta)$"

GArray *sc_leftovers_find(const char *text)
{
    const GRegex *pattern = sc_text_regex("(?-i)(" VALUE ")|(\\bnull\\b)|" KEY);
    GArray *leftovers = g_array_new(FALSE, FALSE, sizeof(ScLeftover));
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0;
        int end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_autofree char *token = g_match_info_fetch(match, 0);
        int groups = g_match_info_get_match_count(match) - 1;
        if (groups == 0 && sc_text_matches(token, NO_KEY))
            continue;
        ScLeftover leftover = {groups == 1 ? SC_LEFTOVER_VALUE : SC_LEFTOVER_WORD, (size_t)start,
                               (size_t)end};
        if (groups == 0 && !sc_text_matches(token, PART_OF_A_KEY))
            leftover.kind = SC_LEFTOVER_NAME;
        g_array_append_val(leftovers, leftover);
    }
    return leftovers;
}

bool sc_leftovers_have_value(const GArray *leftovers)
{
    SC_EACH (const ScLeftover, leftover, leftovers) {
        if (leftover->kind == SC_LEFTOVER_VALUE)
            return true;
    }
    return false;
}

/* The text before, between and after the leftovers. */
static char **pieces_around(const char *text, const GArray *leftovers)
{
    char **pieces = g_new0(char *, leftovers->len + 2);
    size_t from = 0;
    for (guint i = 0; i <= leftovers->len; i++) {
        const ScLeftover *next = i < leftovers->len ? &g_array_index(leftovers, ScLeftover, i) : NULL;
        g_autofree char *piece = g_strndup(text + from, (next != NULL ? next->start : strlen(text)) - from);
        pieces[i] = sc_text_fold_digits(g_strstrip(piece));
        from = next != NULL ? next->end : from;
    }
    return pieces;
}

bool sc_leftovers_fit(const char *text, const GArray *leftovers, const char *other)
{
    g_auto(GStrv) pieces = pieces_around(text, leftovers);
    g_autofree char *shape = sc_text_fold_digits(other);
    if (!g_str_has_prefix(shape, pieces[0]))
        return false;
    const char *rest = shape + strlen(pieces[0]);
    for (guint i = 1; i < leftovers->len; i++) {
        rest = strstr(rest, pieces[i]);
        if (rest == NULL)
            return false;
        rest += strlen(pieces[i]);
    }
    return g_str_has_suffix(rest, pieces[leftovers->len]);
}

unsigned sc_leftovers_context(const char *text, const GArray *leftovers)
{
    g_auto(GStrv) pieces = pieces_around(text, leftovers);
    g_autofree char *rest = g_strjoinv(" ", pieces);
    return sc_word_count(rest);
}
