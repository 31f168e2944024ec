#include "model/words.h"

#include "model/json.h"
#include "model/text.h"

#include <string.h>

extern const char sc_word_list[];

/* The scripts that have capitals are those in which a word never runs into its neighbours. */
#define LETTER "[\\p{Lu}\\p{Ll}]"
#define WORD_EDGE "(?!(?<=" LETTER ")" LETTER ")"

/* What the signs of docs/words.md mean. inject/words.js has the same table. */
static const char *const notation[][2] = {
    {", ", "|"}, {" … ", "( \\S+){1,8} "}, {" ", "[ ,_-]{0,2}"}, {"/", "|"}, {")", ")?"}, {"[", "("},
    {"]", ")"},  {"*", LETTER "*"},        {"'", "."},
};

static void append_phrases(GString *pattern, const char *phrases)
{
    while (*phrases != '\0') {
        size_t sign = 0;
        while (sign < G_N_ELEMENTS(notation) && !g_str_has_prefix(phrases, notation[sign][0]))
            sign++;
        if (sign < G_N_ELEMENTS(notation)) {
            g_string_append(pattern, notation[sign][1]);
            phrases += strlen(notation[sign][0]);
        } else {
            g_string_append_c(pattern, *phrases++);
        }
    }
}

/* `words` is a meaning, one of its languages, or one line of that. */
static void append_words(GString *pattern, const cJSON *words)
{
    g_string_append(pattern, g_strcmp0(words->string, "en") == 0 ? "(?<english>" : "(");
    if (cJSON_IsString(words))
        append_phrases(pattern, words->valuestring);
    for (const cJSON *part = words->child; part != NULL; part = part->next) {
        append_words(pattern, part);
        g_string_append(pattern, part->next != NULL ? "|" : "");
    }
    g_string_append_c(pattern, ')');
}

static gboolean append_meaning(const GMatchInfo *placeholder, GString *pattern, gpointer list)
{
    g_autofree char *name = g_match_info_fetch(placeholder, 1);
    bool may_be_part = *name == '*';
    const cJSON *meaning = sc_json_get(list, name + may_be_part);
    g_assert(meaning != NULL);
    g_string_append(pattern, may_be_part ? "(" : "(" WORD_EDGE);
    append_words(pattern, meaning);
    g_string_append(pattern, may_be_part ? ")" : WORD_EDGE ")");
    return FALSE;
}

const GRegex *sc_words_regex(const char *pattern)
{
    static GHashTable *compiled;
    if (compiled == NULL)
        compiled = g_hash_table_new(g_str_hash, g_str_equal);
    GRegex *regex = g_hash_table_lookup(compiled, pattern);
    if (regex != NULL)
        return regex;

    g_autoptr(cJSON) list = cJSON_Parse(sc_word_list);
    g_autofree char *expanded =
        g_regex_replace_eval(sc_text_regex("<(\\*?\\w+)>"), pattern, -1, 0, 0, append_meaning, list, NULL);
    regex = g_regex_new(expanded, G_REGEX_CASELESS | G_REGEX_NO_AUTO_CAPTURE | G_REGEX_DUPNAMES, 0, NULL);
    g_hash_table_insert(compiled, g_strdup(pattern), regex);
    return regex;
}

bool sc_words_match(const char *text, const char *pattern)
{
    return text != NULL && g_utf8_validate(text, -1, NULL) &&
           g_regex_match(sc_words_regex(pattern), text, 0, NULL);
}
