/* The pair rule on words and numbers that gave way to what a program left in their place. */
#include "checks/compare/content_diff.h"

#include "checks/compare/wording.h"
#include "model/counts.h"

#include <string.h>

#define MAX_SUSPECTS 200
#define MAX_FINDINGS 10
/* So few words beside a leftover may have been reworded too. */
#define MAX_LABEL_WORDS 3

typedef struct {
    const GArray *before; /* ScElement */
    const GArray *after;
    GHashTable *surplus; /* A text to how many more times the reference has it than the preview. */
} Wording;

static const char *text_at(const GArray *texts, long index)
{
    return index >= 0 && index < texts->len ? g_array_index(texts, ScElement, index).text : "";
}

/* The reference's text that is gone, and that stood beside the same unchanged text on the side `step`. */
static const char *text_in_same_place(const Wording *wording, long index, int step)
{
    long neighbour = index + step;
    while (sc_counts_get(wording->surplus, text_at(wording->after, neighbour)) < 0)
        neighbour += step;
    const char *anchor = text_at(wording->after, neighbour);
    for (long i = -1; i <= (long)wording->before->len; i++) {
        const char *old = text_at(wording->before, i - (neighbour - index));
        if (g_str_equal(text_at(wording->before, i), anchor) && sc_counts_get(wording->surplus, old) > 0)
            return old;
    }
    return NULL;
}

/* What the reference says in place of the preview's text, or NULL if that is an addition. */
static const char *replaced_text(const Wording *wording, long index, const GArray *leftovers)
{
    const char *text = text_at(wording->after, index);
    unsigned context = sc_leftovers_context(text, leftovers);
    if (context > 0) {
        SC_EACH (const ScElement, old, wording->before) {
            if (sc_counts_get(wording->surplus, old->text) > 0 &&
                sc_leftovers_fit(text, leftovers, old->text))
                return old->text;
        }
    }
    if (context > (sc_leftovers_have_value(leftovers) ? MAX_LABEL_WORDS : 0))
        return NULL;
    const char *old = text_in_same_place(wording, index, -1);
    return old != NULL ? old : text_in_same_place(wording, index, 1);
}

static unsigned occurrences(const GArray *texts, const char *token)
{
    unsigned found = 0;
    SC_EACH (const ScElement, each, texts)
        found += strstr(each->text, token) != NULL;
    return found;
}

/* As nav.home does "Home". */
static bool ends_with_words_of(const char *token, const char *old)
{
    g_autofree char *key = sc_heading_key(token);
    g_autofree char *words = sc_heading_key(old);
    size_t length = strlen(words);
    return length > 0 && strlen(key) > length && g_str_has_suffix(key, words);
}

static bool is_broken(const ScCheck *check, const Wording *wording, ScLeftoverKind kind, const char *token,
                      const char *old)
{
    if (occurrences(wording->after, token) <=
        MAX(occurrences(wording->before, token),
            occurrences(sc_facts_elements(check->reference_again, "wording"), token)))
        return false;
    /* One identifier in place of another is an edit. */
    g_autoptr(GArray) earlier = sc_leftovers_find(old);
    if (strstr(old, token) != NULL ||
        (kind != SC_LEFTOVER_VALUE && earlier->len > 0 && !g_str_equal(token, "null")))
        return false;
    return kind != SC_LEFTOVER_NAME || ends_with_words_of(token, old);
}

typedef struct {
    const ScElement *element;
    ScLeftover leftover;
    const char *old; /* What the reference says there. */
} BrokenText;

static char *token_of(const BrokenText *text)
{
    return g_strndup(text->element->text + text->leftover.start, text->leftover.end - text->leftover.start);
}

static void judge_text(const ScCheck *check, const Wording *wording, long index, const GArray *leftovers,
                       GArray *broken)
{
    const char *old = replaced_text(wording, index, leftovers);
    SC_EACH (const ScLeftover, leftover, leftovers) {
        BrokenText text = {&g_array_index(wording->after, ScElement, index), *leftover, old};
        g_autofree char *token = token_of(&text);
        if (old != NULL && is_broken(check, wording, leftover->kind, token, old))
            g_array_append_val(broken, text);
    }
}

static void *find_broken_texts(const ScCheck *check)
{
    g_autoptr(GHashTable) surplus = sc_counts_new();
    Wording wording = {sc_facts_elements(check->reference, "wording"),
                       sc_facts_elements(check->facts, "wording"), surplus};
    SC_EACH (const ScElement, each, wording.before)
        sc_counts_add(surplus, each->text, 1);
    SC_EACH (const ScElement, each, wording.after)
        sc_counts_add(surplus, each->text, -1);
    unsigned suspects = 0;
    GArray *broken = g_array_new(FALSE, FALSE, sizeof(BrokenText));
    for (long i = 0; i < wording.after->len && suspects < MAX_SUSPECTS; i++) {
        if (sc_counts_get(surplus, text_at(wording.after, i)) >= 0)
            continue;
        g_autoptr(GArray) leftovers = sc_leftovers_find(text_at(wording.after, i));
        suspects += leftovers->len > 0;
        if (leftovers->len > 0)
            judge_text(check, &wording, i, leftovers, broken);
    }
    return broken;
}

static const GArray *broken_texts(const ScCheck *check)
{
    return sc_check_analysis(check, "broken texts", find_broken_texts, (GDestroyNotify)g_array_unref);
}

void sc_broken_text_excuse(ScContentDiff *diff, const ScCheck *check)
{
    SC_EACH (const BrokenText, text, broken_texts(check)) {
        g_autofree char *key = sc_heading_key(text->old);
        SC_EACH (ScDiffItem, item, diff->items) {
            g_autofree char *words =
                item->gone && item->block->level == 0 ? sc_heading_key(item->block->text) : NULL;
            item->explained |= words != NULL && *key != '\0' && g_str_has_prefix(words, key);
        }
    }
}

static void check_broken_text(const ScCheck *check)
{
    unsigned made = 0;
    SC_EACH (const BrokenText, text, broken_texts(check)) {
        g_autofree char *token = token_of(text);
        if (made < MAX_FINDINGS)
            made +=
                sc_check_emit(check, (ScFinding){.subject = token, .selector = text->element->selector},
                              "\"%s\" is shown where production has \"%s\"", text->element->text, text->old);
    }
}

const ScRule sc_broken_text_rules[] = {
    SC_RULE("compare/text-broken", WARNING, "Text gave way to a key or NaN",
            "Where production has words or a number, the preview has a translation key, NaN, undefined, "
            "null, Invalid Date or a template's braces, outside code samples. On a new page, one of these "
            "but a key or null that stands as a value. A page's first 10 are named.",
            "Add the missing translation, or fix the data that the text is made from." SC_IF_INTENDED,
            .gate = SC_GATE_ERROR, .reads = {"wording", "outline"}, .pair = check_broken_text,
            SC_EXPLAINED_BY({"content/placeholder", .relation = SC_SAME_SUBJECT})),
    {0},
};
