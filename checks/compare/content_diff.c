#include "checks/compare/content_diff.h"

#include "checks/compare/wording.h"
#include "model/counts.h"
#include "model/text.h"

/* Fewer words are a label or a badge, not a paragraph. */
#define MIN_PARAGRAPH_WORDS 4
#define NEW_HEADINGS "\n"

static ScTextAmount *fresh_below(const ScContentDiff *diff, const char *heading)
{
    if (!g_hash_table_contains(diff->fresh, heading))
        g_hash_table_insert(diff->fresh, g_strdup(heading), g_new0(ScTextAmount, 1));
    return g_hash_table_lookup(diff->fresh, heading);
}

static void count_headings(ScContentDiff *diff, const GArray *blocks, int sign)
{
    SC_EACH (const ScBlock, block, blocks) {
        g_autofree char *key = block->level > 0 ? sc_heading_key(block->text) : NULL;
        if (key != NULL)
            sc_counts_add(diff->headings, key, sign);
    }
}

int sc_diff_surplus(const ScContentDiff *diff, const ScBlock *heading)
{
    g_autofree char *key = heading->level > 0 ? sc_heading_key(heading->text) : NULL;
    return key != NULL ? sc_counts_get(diff->headings, key) : 0;
}

int sc_count_blocks(const GArray *blocks, ScBlockKind kind)
{
    int count = 0;
    SC_EACH (const ScBlock, block, blocks)
        count += block->kind == kind;
    return count;
}

bool sc_block_is_paragraph(const ScBlock *block)
{
    return block->level == 0 && sc_word_count(block->text) >= MIN_PARAGRAPH_WORDS;
}

static void measure_fresh_text(ScContentDiff *diff, GHashTable *old)
{
    g_autoptr(GArray) kept_blocks = g_array_new(FALSE, FALSE, sizeof(ScBlock));
    SC_EACH (const ScDiffItem, item, diff->items) {
        if (!item->gone)
            g_array_append_vals(kept_blocks, item->block, 1);
    }
    g_autoptr(GHashTable) kept = sc_phrases_new(kept_blocks);
    g_autofree char *section = g_strdup("");
    SC_EACH (const ScBlock, block, diff->preview) {
        if (block->level > 0) {
            g_free(section);
            section = sc_heading_key(block->text);
        } else if (sc_block_is_paragraph(block) && !sc_phrases_keep(kept, block->text, NULL)) {
            ScTextAmount *amount =
                fresh_below(diff, sc_counts_get(diff->headings, section) < 0 ? NEW_HEADINGS : section);
            bool is_rewritten = sc_phrases_keep(old, block->text, NULL);
            *(is_rewritten ? &amount->rewritten : &amount->paragraphs) += 1;
            *(is_rewritten ? &amount->rewritten_chars : &amount->chars) += g_utf8_strlen(block->text, -1);
        }
    }
}

static bool is_closed_on(const GArray *blocks, const ScBlock *heading)
{
    g_autofree char *key = sc_heading_key(heading->text);
    SC_EACH (const ScBlock, block, blocks) {
        g_autofree char *name = block->closed ? sc_heading_key(block->text) : NULL;
        if (sc_text_equal(name, key))
            return true;
    }
    return false;
}

static void leave_out(ScContentDiff *diff, ScDiffItem *item)
{
    diff->lost[item->block->kind] -= diff->lost[item->block->kind] > 0;
    *item = (ScDiffItem){.block = item->block, .explained = true};
}

/* A section whose heading became a closed control is one press away, although the document lacks it. */
static void leave_out_closed_sections(ScContentDiff *diff, const ScCheck *check)
{
    int closed_level = 0;
    SC_EACH (ScDiffItem, item, diff->items) {
        const ScBlock *block = item->block;
        if (block->level > 0 && (closed_level == 0 || block->level <= closed_level))
            closed_level = !block->closed && is_closed_on(diff->preview, block) &&
                                   sc_check_excuse(check, block->text, "its heading opens it")
                               ? block->level
                               : 0;
        if (closed_level > 0)
            leave_out(diff, item);
    }
}

/* content/garbled says why the text no longer reads the same. */
static void leave_out_garbled_text(ScContentDiff *diff, const ScCheck *check)
{
    bool is_unreadable = sc_facts_elements(check->facts, "unreadable")->len !=
                         sc_facts_elements(check->reference, "unreadable")->len;
    bool is_garbled = sc_facts_elements(check->facts, "garbled")->len !=
                      sc_facts_elements(check->reference, "garbled")->len;
    SC_EACH (ScDiffItem, item, diff->items) {
        if (item->block->kind == SC_BLOCK_TEXT &&
            (is_unreadable || (is_garbled && item->gone && !g_str_is_ascii(item->block->text))))
            leave_out(diff, item);
    }
}

static int count_foreign_frames(const GArray *blocks)
{
    int count = 0;
    SC_EACH (const ScBlock, block, blocks)
        count += block->foreign;
    return count;
}

static bool has_failed_frame(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        bool has_failed = resource->failure != SC_FAILURE_NONE && resource->failure != SC_FAILURE_BLOCKED;
        if (resource->kind == SC_RESOURCE_FRAME && !resource->noise &&
            (has_failed || resource->status >= 404))
            return true;
    }
    return false;
}

/* A frame whose address names production's host is only production's own. */
static void leave_out_unread_frames(ScContentDiff *diff, const ScCheck *check, const GArray *reference)
{
    if (count_foreign_frames(diff->preview) <= count_foreign_frames(reference) ||
        has_failed_frame(check->facts))
        return;
    SC_EACH (ScDiffItem, item, diff->items) {
        if (item->block->framed && sc_check_excuse(check, item->block->text, "its frame has another origin"))
            leave_out(diff, item);
    }
}

static void leave_out_later_steps(ScContentDiff *diff, const ScCheck *check)
{
    SC_EACH (ScDiffItem, item, diff->items) {
        if (item->gone && sc_later_step_shows(sc_exploration_of(check->facts), item->block->text) &&
            sc_check_excuse(check, item->block->text, "in a form's later step"))
            leave_out(diff, item);
    }
}

static void measure(ScContentDiff *diff, const GArray *reference, const GArray *again)
{
    g_autoptr(GHashTable) old = sc_phrases_new(reference);
    g_autoptr(GHashTable) present = sc_phrases_new(diff->preview);
    g_autoptr(GHashTable) steady = sc_phrases_new(again);
    SC_EACH (const ScBlock, block, reference) {
        bool is_steady = sc_phrases_keep(steady, block->text, old);
        ScDiffItem item = {block, is_steady ? g_utf8_strlen(block->text, -1) : 0,
                           is_steady && !sc_phrases_keep(present, block->text, NULL),
                           is_steady && !sc_phrases_keep(present, block->text, old), .explained = false};
        g_array_append_val(diff->items, item);
    }
    for (int kind = SC_BLOCK_IMAGE; kind < SC_BLOCK_KIND_COUNT; kind++)
        diff->lost[kind] = MIN(sc_count_blocks(reference, kind), sc_count_blocks(again, kind)) -
                           sc_count_blocks(diff->preview, kind);
    count_headings(diff, reference, 1);
    count_headings(diff, diff->preview, -1);
    measure_fresh_text(diff, old);
}

ScTextAmount sc_diff_fresh_text(const ScContentDiff *diff, const char *key)
{
    return *fresh_below(diff, sc_counts_get(diff->headings, key) > 0 ? NEW_HEADINGS : key);
}

bool sc_same_content_area(const ScCheck *check)
{
    return sc_text_equal(check->reference->outline.selector, check->facts->outline.selector);
}

static const GArray *blocks_of(const ScCheck *check, const ScFacts *facts)
{
    return sc_same_content_area(check) ? facts->outline.blocks : facts->outline.page_blocks;
}

ScContentDiff *sc_content_diff_new(const ScCheck *check)
{
    ScContentDiff diff = {.preview = blocks_of(check, check->facts),
                          .items = g_array_new(FALSE, FALSE, sizeof(ScDiffItem)),
                          .headings = sc_counts_new(),
                          .fresh = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    measure(&diff, blocks_of(check, check->reference), blocks_of(check, check->reference_again));
    leave_out_closed_sections(&diff, check);
    leave_out_later_steps(&diff, check);
    leave_out_garbled_text(&diff, check);
    leave_out_unread_frames(&diff, check, blocks_of(check, check->reference));
    return g_memdup2(&diff, sizeof diff);
}

void sc_content_diff_free(void *data)
{
    ScContentDiff *diff = data;
    g_array_unref(diff->items);
    g_hash_table_unref(diff->headings);
    g_hash_table_unref(diff->fresh);
    g_free(diff);
}
