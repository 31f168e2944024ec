/* Finds a list that an action no longer filters, sorts or pages. The two sites may have other records, and
 * show them in other ways, so an action is only blamed where the preview's own records call for a change. */
#include "checks/press/press.h"
#include "model/counts.h"
#include "model/text.h"
#include "model/words.h"

#include <string.h>

/* An item is another site's record too, if that has this many tenths of its words. */
#define SHARED_TENTHS 7

static bool has_word(const char *text, const char *word)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_autofree char *wanted = g_utf8_casefold(word, -1);
    return strstr(folded, wanted) != NULL;
}

static guint count_with(const GPtrArray *items, const char *word)
{
    guint count = 0;
    SC_EACH_POINTER (const char, item, items)
        count += word != NULL && *word != '\0' && has_word(item, word);
    return count;
}

static guint count_among(const GPtrArray *items, const GPtrArray *others)
{
    g_autoptr(GHashTable) left = sc_counts_new();
    SC_EACH_POINTER (const char, other, others)
        sc_counts_add(left, other, 1);
    guint count = 0;
    SC_EACH_POINTER (const char, item, items)
        count += sc_counts_add(left, item, -1) >= 0;
    return count;
}

bool sc_items_are_reordered(const GPtrArray *one, const GPtrArray *other)
{
    return one->len == other->len && count_among(one, other) == one->len;
}

/* Words that most items have, such as "Edit", tell nothing of a record. */
static bool is_same_record(const char *item, const char *other, const GPtrArray *items)
{
    g_auto(GStrv) words = g_strsplit(item, " ", -1);
    int telling = 0;
    int shared = 0;
    for (char **word = words; *word != NULL; word++) {
        guint having = 0;
        SC_EACH_POINTER (const char, each, items)
            having += sc_words_have(each, *word);
        telling += having * 2 <= items->len;
        shared += having * 2 <= items->len && sc_words_have(other, *word);
    }
    return telling > 0 && shared * 10 >= telling * SHARED_TENTHS;
}

/* Whether most of the first items are the same records in the same places, whatever columns came or went. */
static bool start_alike(const GPtrArray *ours, const GPtrArray *theirs)
{
    guint count = MIN(ours->len, theirs->len);
    guint same = 0;
    for (guint i = 0; i < count; i++)
        same += is_same_record(ours->pdata[i], theirs->pdata[i], ours) ||
                is_same_record(theirs->pdata[i], ours->pdata[i], theirs);
    return count > 0 && same * 4 >= count * 3 && count * 2 >= MAX(ours->len, theirs->len);
}

/* The preview's list that showed the same records as `theirs`, or NULL. */
static const ScListChange *peer_list(const ScOutcome *ours, const ScListChange *theirs)
{
    SC_EACH (const ScListChange, list, ours->lists) {
        if (start_alike(list->before, theirs->before))
            return list;
    }
    return NULL;
}

/* The list in which some items, but not all, had the word. Or NULL. */
static const ScListChange *list_to_narrow(const ScOutcome *outcome, const char *word)
{
    SC_EACH (const ScListChange, list, outcome->lists) {
        guint having = count_with(list->before, word);
        if (having > 0 && having < list->before->len)
            return list;
    }
    return NULL;
}

/* Whether the action left, in any list, only items with the word. */
static bool has_narrowed(const ScOutcome *outcome, const char *word)
{
    SC_EACH (const ScListChange, list, outcome->lists) {
        guint having = count_with(list->after, word);
        if (having > 0 && having * 4 >= list->after->len * 3 && sc_list_has_changed(list))
            return true;
    }
    return false;
}

/* One that both sites bring, such as a select's options, takes the place of nothing. */
static bool is_brought_only_here(const ScListChange *list, const ScOutcome *elsewhere)
{
    SC_EACH (const ScListChange, other, elsewhere->lists) {
        if (other->before->len == 0 && sc_items_are_reordered(list->after, other->after))
            return false;
    }
    return list->before->len == 0 && list->after->len > 0;
}

/* Whether a list that the action brought has the word, as suggestions do. */
static bool has_suggested(const ScOutcome *outcome, const char *word, const ScOutcome *elsewhere)
{
    SC_EACH (const ScListChange, list, outcome->lists) {
        if (is_brought_only_here(list, elsewhere) && count_with(list->after, word) > 0)
            return true;
    }
    return false;
}

static const char *nothing_found(const ScOutcome *outcome, const char *otherwise)
{
    SC_EACH_POINTER (const char, text, outcome->came.texts) {
        if (sc_words_match(text, "<error>|<errorMessage>"))
            return "brings an error in place of the list";
    }
    return otherwise;
}

/* Of the document that the search led to. A heading may repeat the word although nothing was found. */
static int count_results(const ScFacts *page, const char *word, bool with_word)
{
    int count = 0;
    SC_EACH (const ScBlock, block, page->outline.blocks)
        count += block->listed && block->text != NULL && (!with_word || has_word(block->text, word));
    return page->status < 400 ? count : 0;
}

static char *results_page_loss(const ScAttempt *ours, const ScAttempt *theirs)
{
    if (ours->fresh_load == NULL || theirs->fresh_load == NULL || ours->fresh_load->status == 0 ||
        count_results(theirs->fresh_load, theirs->value, true) == 0)
        return NULL;
    if (ours->fresh_load->status >= 400)
        return g_strdup_printf("leads to a page that returns %d", ours->fresh_load->status);
    /* A new design may put its results in no list, but would still show the word several times. */
    int mentions = 0;
    SC_EACH (const ScBlock, block, ours->fresh_load->outline.blocks)
        mentions += block->text != NULL && has_word(block->text, ours->value);
    int their_others = -count_results(theirs->fresh_load, theirs->value, true);
    SC_EACH (const ScBlock, block, theirs->fresh_load->outline.blocks)
        their_others += block->text != NULL && has_word(block->text, theirs->value);
    bool is_empty =
        count_results(ours->fresh_load, ours->value, true) == 0 &&
        (mentions <= their_others || ours->fresh_load->text_length * 2 < theirs->fresh_load->text_length);
    return is_empty ? g_strdup("no longer finds anything") : NULL;
}

char *sc_search_loss(const ScAttempt *ours, const ScAttempt *theirs)
{
    const ScOutcome *here = &ours->outcome;
    const ScOutcome *there = &theirs->outcome;
    if (ours->value == NULL || theirs->value == NULL)
        return NULL;
    if (ours->verb == SC_VERB_TYPE && ours->fresh_load != NULL && theirs->fresh_load != NULL)
        return results_page_loss(ours, theirs);
    if (!has_narrowed(there, theirs->value) || has_narrowed(here, ours->value) ||
        has_suggested(here, ours->value, there) ||
        (here->is_interrupted && sc_outcome_changed_list(here) == NULL))
        return NULL;
    const ScListChange *list = list_to_narrow(here, ours->value);
    if (list == NULL) {
        bool is_empty =
            ours->verb == SC_VERB_TYPE && g_str_equal(ours->value, theirs->value) &&
            has_suggested(there, theirs->value, here) && here->came.count * 3 < there->came.count &&
            count_with(here->came.texts, ours->value) < count_with(there->came.texts, ours->value);
        return is_empty ? g_strdup(nothing_found(here, "no longer finds anything")) : NULL;
    }
    if (list->is_gone || count_with(list->after, ours->value) == 0)
        return list->is_gone && count_with(here->came.texts, ours->value) > 1
                   ? NULL
                   : g_strdup(nothing_found(here, "no longer finds anything"));
    bool is_unfiltered = sc_items_are_reordered(list->before, list->after) &&
                         count_with(list->after, ours->value) * 4 < list->after->len * 3;
    return is_unfiltered && sc_outcome_changed_list(here) == NULL ? g_strdup("no longer filters the list")
                                                                  : NULL;
}

static const char *verb_for(const ScAttempt *attempt, const ScListChange *list)
{
    guint kept = count_among(list->after, list->before);
    if (sc_items_are_reordered(list->before, list->after))
        return "sorts";
    if (kept == list->before->len)
        return "adds to";
    if (kept == list->after->len)
        return "filters";
    return attempt->verb == SC_VERB_PRESS && sc_control_is_pager(attempt->control) ? "pages" : "changes";
}

/* Such as details that open beside the list, and no longer as a row of it. */
static bool shows_it_elsewhere(const ScOutcome *here, const ScOutcome *there)
{
    SC_EACH (const ScListChange, list, here->lists) {
        if (is_brought_only_here(list, there))
            return true;
    }
    guint came = there->came.texts->len;
    const ScListChange *list = sc_outcome_changed_list(there);
    bool only_grew =
        count_among(list->before, list->after) == list->before->len && list->after->len > list->before->len;
    return only_grew && came > 0 && here->came.texts->len * 2 >= came;
}

/* A next page has other records, whichever those are. */
static const ScListChange *paged_list(const ScAttempt *ours, const ScListChange *theirs)
{
    bool was_paged = ours->verb == SC_VERB_PRESS && sc_control_is_pager(ours->control) &&
                     count_among(theirs->after, theirs->before) == 0;
    SC_EACH (const ScListChange, list, ours->outcome.lists) {
        if (was_paged && list->before->len == theirs->before->len)
            return list;
    }
    return NULL;
}

char *sc_list_loss(const ScAttempt *ours, const ScAttempt *theirs)
{
    const ScOutcome *here = &ours->outcome;
    const ScListChange *wanted = sc_outcome_changed_list(&theirs->outcome);
    if (wanted == NULL || wanted->is_gone || wanted->after->len == 0 || theirs->outcome.is_interrupted ||
        (ours->control->use != SC_USE_PRESS && ours->control->use != SC_USE_CHOICE &&
         ours->control->use != SC_USE_SEARCH) ||
        (ours->control->use == SC_USE_PRESS && ours->verb != SC_VERB_PRESS) ||
        g_strcmp0(ours->value, theirs->value) != 0 || ours->control->current ||
        ours->control->is_peer_unsure || shows_it_elsewhere(here, &theirs->outcome))
        return NULL;
    const ScListChange *list = peer_list(here, wanted);
    if (list != NULL && list->after->len == 0 && !here->is_interrupted && !here->is_routed &&
        (!list->is_gone || here->came.count * 4 < theirs->outcome.came.count + (int)wanted->after->len))
        return g_strdup(nothing_found(here, "leaves the list empty"));
    list = list != NULL ? list : paged_list(ours, wanted);
    if (list == NULL || sc_outcome_changed_list(here) != NULL || sc_attempt_takes_a_detour(ours, theirs))
        return NULL;
    return g_strdup_printf("no longer %s the list", verb_for(theirs, wanted));
}
