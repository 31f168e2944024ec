#include "browser/traffic/verbs.h"

#include "model/words.h"

#include <string.h>

#define MAX_COMMAND_WORDS 5
#define MAX_UNSPACED_COMMAND_CHARS 12

/* Its words with one space between them. deleteItem and sign-out are two. */
static char *words_of(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *words = g_string_new(NULL);
    gunichar last = ' ';
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (!g_unichar_isalpha(letter) && !g_unichar_ismark(letter) && !g_str_has_prefix(at, "🗑"))
            letter = ' ';
        if (g_unichar_isupper(letter) && g_unichar_islower(last))
            g_string_append_c(words, ' ');
        if (letter != ' ' || last != ' ')
            g_string_append_unichar(words, letter);
        last = letter;
    }
    return g_strchomp(g_string_free(words, FALSE));
}

static unsigned count_spaces(const char *start, const char *end)
{
    unsigned count = 0;
    for (const char *at = start; at < end; at++)
        count += *at == ' ';
    return count;
}

static bool stands(const char *words, const GMatchInfo *match, ScWordPlace place)
{
    int start = 0;
    int end = 0;
    g_match_info_fetch_pos(match, 0, &start, &end);
    /* Scripts without capitals may join a verb to its neighbours, so their words cannot be counted. */
    gunichar first = g_utf8_get_char(words + start);
    if (place == SC_WORD_ANYWHERE || !(g_unichar_isupper(first) || g_unichar_islower(first)))
        return place == SC_WORD_ANYWHERE || g_utf8_strlen(words, -1) <= MAX_UNSPACED_COMMAND_CHARS;

    unsigned before = count_spaces(words, words + start);
    unsigned after = count_spaces(words + end, words + strlen(words));
    if (place == SC_WORD_ALONE)
        return before + after == 0;
    if (place == SC_WORD_NAME)
        return before + after <= 1 ||
               (before + after == 2 && sc_words_match(words, "^<destroy> <all> |^<all> .*<destroy>$"));
    if (place == SC_WORD_COMMAND && before + after >= MAX_COMMAND_WORDS)
        return false;
    bool is_english = g_match_info_get_match_count(match) > 1;
    if (!is_english)
        return before == 0 || after == 0 || (before == 1 && place == SC_WORD_COMMAND);
    return before == 0 &&
           (place == SC_WORD_FIRST || after <= 1 || sc_words_match(words + end, "^ <afterCommand>"));
}

bool sc_has_verb(const char *text, const char *meanings, ScWordPlace place)
{
    g_autofree char *words = words_of(text != NULL ? text : "");
    /* One at a time, or "cancel my order" would hide "cancel". */
    g_auto(GStrv) each = g_strsplit(meanings, "|", -1);
    for (char **meaning = each; *meaning != NULL && *words != '\0'; meaning++) {
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(sc_words_regex(*meaning), words, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            if (stands(words, match, place))
                return true;
        }
    }
    return false;
}
