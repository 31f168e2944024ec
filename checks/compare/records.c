/* Blocks that one line of a template draws have one shape. Where the preview fills a repeated shape with
 * texts of its own, it has other records; where it only has fewer of the reference's, it has lost some.
 * Accounts always differ, so between two of them less evidence is needed. */
#include "checks/compare/content_diff.h"

#include "checks/compare/wording.h"
#include "model/text.h"
#include "model/words.h"

#define MIN_RECORDS 2

#define A_NAME "(?-i)^\\p{Lu}\\p{Ll}+( \\p{Lu}[\\p{L}'’.-]*){1,3}$|^\\S+@\\S+\\.\\w+$"
/* A name, a number or an address among a heading's words. */
#define HOLDS_DATA "(?-i) \\p{Lu}|[\\d@]|[,:，：] ?\\w|\\w['’]s |<honorific>"

bool sc_is_between_accounts(const ScCheck *check)
{
    const ScSite *site = check->settings->site;
    return site != NULL && site->credentials != NULL && sc_credentials_sign_in(site->credentials);
}

/* The texts of one repeated shape. */
typedef struct {
    GHashTable *before; /* Sets of texts. */
    GHashTable *after;
    unsigned count_before;
    unsigned count_after;
    unsigned fresh; /* How many of `after` are not in `before`. */
    bool is_heading;
} Column;

static void free_column(gpointer data)
{
    Column *column = data;
    g_hash_table_unref(column->before);
    g_hash_table_unref(column->after);
    g_free(column);
}

static Column *column_of(GHashTable *columns, const ScBlock *block)
{
    return block->kind == SC_BLOCK_TEXT ? g_hash_table_lookup(columns, &block->shape) : NULL;
}

/* The shapes (int *) of the reference's list items and cards, to their Column. */
static GHashTable *columns_of(const ScContentDiff *diff)
{
    GHashTable *columns = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, free_column);
    SC_EACH (const ScDiffItem, item, diff->items) {
        const ScBlock *block = item->block;
        if (!block->listed || block->kind != SC_BLOCK_TEXT)
            continue;
        if (!g_hash_table_contains(columns, &block->shape)) {
            Column column = {g_hash_table_new(g_str_hash, g_str_equal),
                             g_hash_table_new(g_str_hash, g_str_equal), .is_heading = block->level > 0};
            g_hash_table_insert(columns, (gpointer)&block->shape, g_memdup2(&column, sizeof column));
        }
        Column *column = g_hash_table_lookup(columns, &block->shape);
        g_hash_table_add(column->before, (gpointer)block->text);
        column->count_before++;
    }
    SC_EACH (const ScBlock, block, diff->preview) {
        Column *column = column_of(columns, block);
        if (column == NULL)
            continue;
        column->count_after++;
        column->fresh += g_hash_table_add(column->after, (gpointer)block->text) &&
                         !g_hash_table_contains(column->before, block->text);
    }
    return columns;
}

/* As "Order 1041" and "Order 7" are. */
static bool are_numbered(const Column *column)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, column->before);
    for (gpointer text; g_hash_table_iter_next(&iterator, &text, NULL);)
        g_hash_table_add(names, sc_text_fold_digits(text));
    return g_hash_table_size(names) == 1 && g_hash_table_size(column->before) > 1;
}

/* The cards of a settings page repeat too, but have the same headings in every account. */
static gboolean holds_no_records(G_GNUC_UNUSED gpointer shape, gpointer data, gpointer check)
{
    const Column *column = data;
    if (column->count_before < MIN_RECORDS || column->count_after == 0)
        return true;
    bool are_others = column->fresh * 2 > g_hash_table_size(column->after);
    if (!sc_is_between_accounts(check))
        return !are_others || column->fresh < MIN_RECORDS;
    return !are_others && column->is_heading && !are_numbered(column);
}

/* A record's text stays gone, as evidence that a section around it is. */
static void excuse_lists(ScContentDiff *diff, const ScCheck *check)
{
    g_autoptr(GHashTable) columns = columns_of(diff);
    g_hash_table_foreach_remove(columns, holds_no_records, (gpointer)check);
    int record_level = 0;
    bool is_told = false;
    SC_EACH (ScDiffItem, item, diff->items) {
        const ScBlock *block = item->block;
        bool is_record = column_of(columns, block) != NULL;
        if (!block->listed || (block->level > 0 && block->level <= record_level))
            record_level = 0;
        if (is_record && record_level == 0)
            record_level = block->level;
        if (record_level > 0)
            diff->lost[block->kind] -= diff->lost[block->kind] > 0;
        if (is_record && item->gone && !is_told)
            is_told = sc_check_excuse(check, block->text, "the list has other records");
        if (is_record || record_level > 0) {
            item->explained = true;
            item->chars = 0;
        }
    }
    SC_EACH (const ScBlock, block, diff->preview)
        diff->record_chars += column_of(columns, block) != NULL ? g_utf8_strlen(block->text, -1) : 0;
}

/* Whether the preview's section at `heading` is the reference's at `old`, filled in with other data. */
static bool is_refilled(const ScDiffItem *old, const ScDiffItem *old_end, const ScBlock *heading,
                        const ScBlock *end, bool between_accounts)
{
    const ScBlock *was = old->block;
    if (heading->level != was->level || heading->shape != was->shape)
        return false;
    bool is_named_alike = sc_texts_share_a_label(was->text, heading->text);
    unsigned blocks = 0;
    unsigned labelled = 0;
    bool is_built_alike = true;
    const ScBlock *block = heading + 1;
    for (old++; old < old_end && old->block->level == 0; old++, blocks++) {
        bool has_peer = block < end && block->level == 0;
        is_built_alike &= has_peer && block->shape == old->block->shape;
        labelled += has_peer && sc_texts_share_a_label(old->block->text, block->text);
        block += has_peer;
    }
    bool has_same_labels = labelled > 0 && labelled * 2 >= blocks;
    if (!between_accounts)
        return is_named_alike && is_built_alike && has_same_labels && blocks > 1;
    if (is_named_alike)
        return has_same_labels ||
               (sc_words_match(was->text, HOLDS_DATA) && sc_words_match(heading->text, HOLDS_DATA));
    return is_built_alike && ((has_same_labels && blocks > 1) ||
                              (sc_text_matches(was->text, A_NAME) && sc_text_matches(heading->text, A_NAME)));
}

/* Each new heading can stand for one that is gone. The sections below it are judged by themselves. */
static void excuse_named_sections(ScContentDiff *diff, const ScCheck *check)
{
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    SC_EACH (const ScBlock, block, diff->preview) {
        if (sc_diff_surplus(diff, block) < 0)
            g_ptr_array_add(fresh, (gpointer)block);
    }
    SC_EACH (ScDiffItem, item, diff->items) {
        if (fresh->len == 0 || item->explained || sc_diff_surplus(diff, item->block) <= 0)
            continue;
        const ScBlock *end = &g_array_index(diff->preview, ScBlock, diff->preview->len);
        guint n = 0;
        while (n < fresh->len &&
               !is_refilled(item, item_end, fresh->pdata[n], end, sc_is_between_accounts(check)))
            n++;
        if (n == fresh->len)
            continue;
        item->explained = sc_check_excuse(check, item->block->text, "the same section about another record");
        const ScBlock *block = g_ptr_array_remove_index(fresh, n);
        /* A shorter biography in the place of a longer one leaves the page no shorter. */
        for (ScDiffItem *old = item + 1;
             old < item_end && ++block < end && old->block->level + block->level == 0; old++) {
            diff->record_chars += old->chars > 0 ? g_utf8_strlen(block->text, -1) : 0;
            old->chars = 0;
        }
    }
}

void sc_records_excuse(ScContentDiff *diff, const ScCheck *check)
{
    excuse_lists(diff, check);
    excuse_named_sections(diff, check);
}
