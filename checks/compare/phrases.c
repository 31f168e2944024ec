/* Compares texts by their words, in any script. */
#include "checks/compare/wording.h"

#include "model/pairing/pair.h"

#define TRIPLE 3
#define SECTION_KEY_CHARS 24

/* These scripts have no spaces, so each character stands for a word. */
static bool stands_alone(gunichar c)
{
    static const GUnicodeScript scripts[] = {
        G_UNICODE_SCRIPT_HAN, G_UNICODE_SCRIPT_HIRAGANA, G_UNICODE_SCRIPT_KATAKANA, G_UNICODE_SCRIPT_THAI,
        G_UNICODE_SCRIPT_LAO, G_UNICODE_SCRIPT_KHMER,    G_UNICODE_SCRIPT_MYANMAR,  G_UNICODE_SCRIPT_TIBETAN,
    };
    GUnicodeScript script = c < 0x80 ? G_UNICODE_SCRIPT_LATIN : g_unichar_get_script(c);
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        if (script == scripts[i])
            return true;
    }
    return false;
}

static bool is_in_word(gunichar c)
{
    return g_unichar_isalnum(c) || g_unichar_ismark(c);
}

/* A key (ScKey) for each word. All numbers are one word. */
static GArray *words_of(const char *text)
{
    GArray *words = g_array_new(FALSE, FALSE, sizeof(ScKey));
    gunichar previous = ' ';
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        c = g_unichar_isdigit(c) ? '0' : g_unichar_tolower(c);
        ScKey seed = 1;
        if (is_in_word(c) && (!is_in_word(previous) || stands_alone(c) || stands_alone(previous)))
            g_array_append_val(words, seed);
        if (is_in_word(c) && (c != '0' || previous != '0'))
            g_array_index(words, ScKey, words->len - 1) =
                sc_key_add(g_array_index(words, ScKey, words->len - 1), c);
        previous = c;
    }
    return words;
}

static guint count_of(GHashTable *phrases, gconstpointer phrase)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(phrases, phrase));
}

static gpointer phrase_at(const GArray *words, guint start, guint length)
{
    ScKey hash = length;
    for (guint i = start; i < start + length; i++)
        hash = sc_key_add(hash, g_array_index(words, ScKey, i));
    return GSIZE_TO_POINTER(hash);
}

GHashTable *sc_phrases_new(const GArray *blocks)
{
    /* One run of words, so that splitting a paragraph in two loses nothing. */
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(ScKey));
    SC_EACH (const ScBlock, block, blocks) {
        g_autoptr(GArray) words = words_of(block->text);
        g_array_append_vals(all, words->data, words->len);
    }
    GHashTable *phrases = g_hash_table_new(NULL, NULL);
    for (guint length = 1; length <= TRIPLE; length++) {
        for (guint start = 0; start + length <= all->len; start++) {
            gpointer phrase = phrase_at(all, start, length);
            g_hash_table_insert(phrases, phrase, GUINT_TO_POINTER(count_of(phrases, phrase) + 1));
        }
    }
    return phrases;
}

bool sc_phrases_keep(GHashTable *phrases, const char *passage, GHashTable *before)
{
    g_autoptr(GArray) words = words_of(passage);
    guint length = MIN(words->len, TRIPLE);
    guint found = 0;
    for (guint start = 0; length > 0 && start + length <= words->len; start++) {
        gpointer phrase = phrase_at(words, start, length);
        found += count_of(phrases, phrase) >= (before != NULL ? count_of(before, phrase) : 1);
    }
    return length == 0 || found * 2 >= words->len - length + 1;
}

unsigned sc_word_count(const char *text)
{
    g_autoptr(GArray) words = words_of(text);
    return words->len;
}

bool sc_texts_share_a_label(const char *first, const char *second)
{
    g_autoptr(GArray) a = words_of(first);
    g_autoptr(GArray) b = words_of(second);
    return a->len > 0 && b->len > 0 &&
           (phrase_at(a, 0, 1) == phrase_at(b, 0, 1) ||
            phrase_at(a, a->len - 1, 1) == phrase_at(b, b->len - 1, 1));
}

char *sc_heading_key(const char *heading)
{
    GString *key = g_string_new(NULL);
    for (const char *at = heading; *at != '\0'; at = g_utf8_next_char(at)) {
        if (is_in_word(g_utf8_get_char(at)))
            g_string_append_unichar(key, g_unichar_tolower(g_utf8_get_char(at)));
    }
    return g_string_free(key, FALSE);
}

char *sc_section_key(const char *heading)
{
    g_autofree char *key = sc_heading_key(heading);
    return g_utf8_substring(key, 0, MIN(g_utf8_strlen(key, -1), SECTION_KEY_CHARS));
}
