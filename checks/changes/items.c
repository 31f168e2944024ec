#include "checks/changes/items.h"

#include "model/pairing/generated.h"
#include "model/text.h"

#define MONTH \
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t(ember)?)?|oct(ober)?|(nov|" \
    "dec)(ember)?)\\b\\.?"
#define WEEKDAY "((mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?,? )?"
#define DAY "\\d\\d?(st|nd|rd|th|\\.)?"
#define YEAR "(19|20)\\d\\d"
#define DATE \
    WEEKDAY "(" YEAR "[-/.年]\\d\\d?[-/.月]\\d\\d?日?|\\d\\d?[-/.]\\d\\d?[-/.]" YEAR \
            "|\\d\\d?/\\d\\d?/\\d\\d|" DAY " (de )?\\p{L}+\\.? (de )?" YEAR "|" MONTH " " DAY "(,? " YEAR \
            ")?\\b|" DAY " " MONTH " ?(" YEAR ")?)"
#define TIME "\\d\\d?:\\d\\d(:\\d\\d(\\.\\d+)?)?( ?[ap]m)?(Z| ?(UTC|GMT))?([+-]\\d\\d:?\\d\\d)?"
/* A time of day by itself is an opening hour, unless it has seconds. */
#define MOMENT \
    "\\b" DATE "((T|,? (at )?)" TIME ")?|\\b(?=\\d+:\\d+:\\d)" TIME \
    "|\\b(\\d+|an?) (second|minute|hour|day|week|month|year)s? ago\\b|(©|\\bcopyright) ?" YEAR \
    "( ?[-–] ?" YEAR ")?"
#define HASH \
    "\\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\\b|\\b(?=\\d*[a-f])(?=[a-f]*\\d)[0-9a-f]{7,}\\b|\\b1\\d{" \
    "9}(\\d{3})?\\b"

char *sc_item_steady_text(const char *text)
{
    g_autofree char *local = sc_without_origins(text);
    char *steady = g_regex_replace_literal(sc_text_regex(MOMENT "|" HASH), local, -1, 0, "#", 0, NULL);
    return steady != NULL ? steady : g_strdup(text);
}

static bool is_all_words(const char *text)
{
    int letters = 0;
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        if (g_unichar_isdigit(g_utf8_get_char(at)))
            return false;
        letters += g_unichar_isalpha(g_utf8_get_char(at));
    }
    return letters > 0;
}

void sc_items_add(GArray *items, ScItem item)
{
    const ScItem *last = items->len > 0 ? &g_array_index(items, ScItem, items->len - 1) : NULL;
    if (last != NULL)
        item.label = is_all_words(last->text) ? last->text : last->label;
    g_array_append_val(items, item);
}

static const ScItem *item_at(const ScPairList *list, int index)
{
    return (const ScItem *)list->items + index;
}

static ScKey by_text(const ScPairList *list, int index)
{
    return sc_key_add_text(0, item_at(list, index)->text);
}

static ScKey by_words(const ScPairList *list, int index)
{
    g_autofree char *steady = sc_item_steady_text(item_at(list, index)->text);
    g_autofree char *words = g_regex_replace_literal(sc_text_regex("\\d+([.,\\x{a0}\\x{202f}']\\d+)*"),
                                                     steady, -1, 0, "0", 0, NULL);
    return sc_key_add_text(0, words != NULL ? words : steady);
}

static ScKey in_context(const ScItem *item, ScKey key)
{
    key = sc_key_add_text(key, item->heading != NULL ? item->heading : "");
    return sc_key_add_text(key, item->label != NULL ? item->label : "");
}

static ScKey by_text_in_context(const ScPairList *list, int index)
{
    return in_context(item_at(list, index), by_text(list, index));
}

static ScKey by_words_in_context(const ScPairList *list, int index)
{
    return in_context(item_at(list, index), by_words(list, index));
}

/* Looking further for an item of the same shape would take time in the square of a rewritten page. */
#define MAX_SKIPPED 20

/* What is left of each list after the same pair has taken the other's place, if it has its shape. */
static void pair_by_place(ScPairList *ours, ScPairList *theirs)
{
    int next = 0;
    for (int i = 0; i < ours->count; i++) {
        for (int other = next; other < MIN(theirs->count, next + MAX_SKIPPED) && sc_is_unpaired(ours, i) &&
                               sc_is_unpaired(theirs, other);
             other++) {
            if (item_at(ours, i)->shape == item_at(theirs, other)->shape)
                sc_pair_items(ours, i, theirs, other);
        }
        next = sc_is_unpaired(ours, i) ? next : ours->peers[i] + 1;
    }
}

void sc_items_pair(const GArray *now, const GArray *before, ScPairList *ours, ScPairList *theirs)
{
    /* The context comes first, or two products that swap their prices would show no change. */
    static const ScPairStep steps[] = {{by_text_in_context, SC_PAIR_ALWAYS, NULL},
                                       {by_words_in_context, SC_PAIR_IF_AS_MANY, NULL},
                                       {by_text, SC_PAIR_ALWAYS, NULL},
                                       {by_words, SC_PAIR_IF_AS_MANY, NULL},
                                       {0}};
    *ours = sc_pair_list(now->data, (int)now->len);
    *theirs = sc_pair_list(before->data, (int)before->len);
    sc_pair(ours, theirs, steps);
    pair_by_place(ours, theirs);
}
