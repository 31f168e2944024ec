/* Tells a control that has nothing to act on from one that is dead. */
#include "checks/press/press.h"

#include "checks/compare/content_diff.h"
#include "model/text.h"
#include "model/words.h"

#include <stdlib.h>

#define MIN_ROWS 3

#define PAGER \
    "<next>|<more>|\\bpage \\d+\\b|^[\\s\\d›»>→⟩❯▶]+$|(chevron|arrow|angle|caret)[-_]?right|navigate_?next"
/* "1–10 of 25", "Page 1 / 3" */
#define TOTAL "\\d(?: \\p{L}{1,4} | ?/ ?)(\\d+)\\D{0,20}$"

static long total_of(const GArray *blocks)
{
    const GRegex *pattern = sc_text_regex(TOTAL);
    SC_EACH (const ScBlock, block, blocks) {
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *total = !block->listed && g_regex_match(pattern, block->text, 0, &match)
                                     ? g_match_info_fetch(match, 1)
                                     : NULL;
        if (total != NULL)
            return strtol(total, NULL, 10);
    }
    return 0;
}

/* How many texts (int *) each shape (int *) has. */
static GHashTable *count_shapes(const GArray *blocks)
{
    GHashTable *counts = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_free);
    SC_EACH (const ScBlock, block, blocks) {
        if (!g_hash_table_contains(counts, &block->shape))
            g_hash_table_insert(counts, (gpointer)&block->shape, g_new0(int, 1));
        *(int *)g_hash_table_lookup(counts, &block->shape) += block->kind == SC_BLOCK_TEXT;
    }
    return counts;
}

static int count_listed(const GArray *blocks)
{
    int count = 0;
    SC_EACH (const ScBlock, block, blocks)
        count += block->listed && block->kind == SC_BLOCK_TEXT;
    return count;
}

/* A shape that is gone altogether may only have other classes now. */
static bool has_fewer_of_a_shape(const GArray *before, const GArray *after)
{
    g_autoptr(GHashTable) counts_before = count_shapes(before);
    g_autoptr(GHashTable) counts_after = count_shapes(after);
    SC_EACH (const ScBlock, block, before) {
        int had = *(const int *)g_hash_table_lookup(counts_before, &block->shape);
        const int *has = g_hash_table_lookup(counts_after, &block->shape);
        if (had >= MIN_ROWS && has != NULL && *has < had)
            return true;
    }
    return false;
}

bool sc_control_is_pager(const ScControl *control)
{
    return sc_words_match(control->name, PAGER) || sc_words_match(control->address, PAGER);
}

bool sc_control_lacks_records(const ScCheck *check, const ScControl *control)
{
    const GArray *before = check->reference->outline.blocks;
    const GArray *after = check->facts->outline.blocks;
    /* What is left of an empty table is its head. */
    bool is_emptied = count_listed(after) * 2 < count_listed(before) && !has_fewer_of_a_shape(before, after);
    /* "Export" and "Check out" need a record, which another account may lack. */
    if (!sc_control_is_pager(control))
        return control->disabled && is_emptied && sc_is_between_accounts(check) &&
               sc_check_excuse(check, control->name, "this account has no record for it");
    long total = total_of(after);
    return (is_emptied || has_fewer_of_a_shape(before, after) || (total > 0 && total < total_of(before))) &&
           sc_check_excuse(check, control->name, "too few records for another page");
}
