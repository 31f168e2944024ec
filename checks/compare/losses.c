#include "checks/compare/losses.h"

#include "checks/compare/wording.h"
#include "model/text.h"

#include <string.h>

#define SHORTER_PERCENT 30
#define SHORTER_MIN_CHARS 200
/* Fewer words are a label or a badge, not a paragraph. */
#define MIN_PARAGRAPH_WORDS 4
/* New text of this share of the old is a rewording of it. */
#define REWORDED_PERCENT 85
#define MAX_DETAIL_CHARS 600
#define MAX_HEADING_CHARS 200

/* One of the reference's blocks. */
typedef struct {
    const ScBlock *block;
    glong chars; /* 0 if the reference's own loads differ in it. */
    bool gone;
    bool rarer;     /* Gone, or there once less. */
    bool explained; /* By a finding that has been made. */
} Item;

typedef struct {
    unsigned paragraphs;
    glong chars;
} Amount;

typedef struct {
    const ScCheck *check;
    const GArray *preview;
    GArray *items;
    GHashTable *headings; /* Key to int: how many more of this heading the reference has than the preview. */
    GHashTable *fresh;    /* A heading's key to the Amount of new text below it; "\n" for all new headings. */
    int lost[SC_BLOCK_KIND_COUNT];
} Diff;

static void *entry_for(GHashTable *table, const char *key, size_t size)
{
    if (!g_hash_table_contains(table, key))
        g_hash_table_insert(table, g_strdup(key), g_malloc0(size));
    return g_hash_table_lookup(table, key);
}

static void count_headings(Diff *diff, const GArray *blocks, int sign)
{
    SC_EACH (const ScBlock, block, blocks) {
        g_autofree char *key = block->level > 0 ? sc_heading_key(block->text) : NULL;
        if (key != NULL)
            *(int *)entry_for(diff->headings, key, sizeof(int)) += sign;
    }
}

static int surplus_of(const Diff *diff, const char *key)
{
    const int *surplus = g_hash_table_lookup(diff->headings, key);
    return surplus != NULL ? *surplus : 0;
}

int sc_count_blocks(const GArray *blocks, ScBlockKind kind)
{
    int count = 0;
    SC_EACH (const ScBlock, block, blocks)
        count += block->kind == kind;
    return count;
}

static bool is_paragraph(const ScBlock *block)
{
    return block->level == 0 && sc_word_count(block->text) >= MIN_PARAGRAPH_WORDS;
}

static void measure_fresh_text(Diff *diff, const ScWording *old)
{
    g_autofree char *section = g_strdup("");
    SC_EACH (const ScBlock, block, diff->preview) {
        if (block->level > 0) {
            g_free(section);
            section = sc_heading_key(block->text);
        } else if (is_paragraph(block) && !sc_wording_contains(old, block->text)) {
            Amount *amount =
                entry_for(diff->fresh, surplus_of(diff, section) < 0 ? "\n" : section, sizeof(Amount));
            amount->paragraphs++;
            amount->chars += g_utf8_strlen(block->text, -1);
        }
    }
}

static void measure(Diff *diff, const GArray *reference, const GArray *again)
{
    g_autoptr(ScWording) old = sc_wording_new(reference);
    g_autoptr(ScWording) present = sc_wording_new(diff->preview);
    g_autoptr(ScWording) steady = sc_wording_new(again);
    SC_EACH (const ScBlock, block, reference) {
        bool is_steady = sc_wording_keeps(steady, block->text, old);
        Item item = {block, is_steady ? g_utf8_strlen(block->text, -1) : 0,
                     is_steady && !sc_wording_contains(present, block->text),
                     is_steady && !sc_wording_keeps(present, block->text, old), false};
        g_array_append_val(diff->items, item);
    }
    for (int kind = SC_BLOCK_IMAGE; kind < SC_BLOCK_KIND_COUNT; kind++)
        diff->lost[kind] = MIN(sc_count_blocks(reference, kind), sc_count_blocks(again, kind)) -
                           sc_count_blocks(diff->preview, kind);
    count_headings(diff, reference, 1);
    count_headings(diff, diff->preview, -1);
    measure_fresh_text(diff, old);
}

static char *gone_text(const Item *first, const Item *end, bool with_rarer)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Item *item = first; item < end && text->len < (size_t)MAX_DETAIL_CHARS * 4; item++) {
        if ((item->gone || (item->rarer && with_rarer)) && item->block->level == 0)
            g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", item->block->text);
    }
    return sc_text_clip(text->str, MAX_DETAIL_CHARS);
}

/* Without the sign that links to the heading. */
static char *heading_name(const ScBlock *heading)
{
    char *name = sc_text_clip(heading->text, MAX_HEADING_CHARS);
    if (g_str_has_suffix(name, "¶") || g_str_has_suffix(name, " #"))
        name[strlen(name) - 2] = '\0';
    return g_strstrip(name);
}

/* A list of posts drops its oldest when it gains one. */
static bool is_rotated_teaser(const Diff *diff, const ScBlock *heading)
{
    int balance = 0;
    SC_EACH (const ScBlock, block, diff->preview)
        balance += block->teaser;
    SC_EACH (const Item, item, diff->items)
        balance -= item->block->teaser;
    return heading->teaser && balance >= 0;
}

static bool has_heading(const GArray *blocks, const ScBlock *heading)
{
    SC_EACH (const ScBlock, block, blocks) {
        if (block->level > 0 && g_str_equal(block->text, heading->text))
            return true;
    }
    return false;
}

static bool is_heading_gone(const Diff *diff, const Item *heading)
{
    g_autofree char *key = sc_heading_key(heading->block->text);
    return heading->chars > 0 && surplus_of(diff, key) > 0;
}

/* Positive if most of the text is gone, negative if most is there, 0 if there is none. With a repeated
 * heading, such as "Example", only text that is gone for good tells which of them it was. */
static glong balance_of_loss(const Item *first, const Item *end, bool is_unique)
{
    glong balance = 0;
    for (const Item *item = first; item < end; item++) {
        glong chars = item->block->level == 0 ? g_utf8_strlen(item->block->text, -1) : 0;
        balance += (is_unique ? item->rarer : item->gone) ? chars : -chars;
    }
    return balance;
}

static bool is_missing(const Diff *diff, const Item *heading, const Item *end)
{
    if (!is_heading_gone(diff, heading))
        return false;
    const Item *first_part = heading + 1;
    while (first_part < end && first_part->block->level == 0)
        first_part++;
    bool is_unique = !has_heading(diff->preview, heading->block);
    glong own = balance_of_loss(heading + 1, first_part, is_unique);
    /* A section that keeps its own text, or has none and keeps a part, was renamed. Its parts are judged
     * next. */
    for (const Item *part = first_part; part < end && own == 0; part++)
        own -= part->block->level > 0 && !is_heading_gone(diff, part);
    return own >= 0 && balance_of_loss(heading + 1, end, is_unique) > 0;
}

static void report_missing_sections(Diff *diff)
{
    SC_EACH (Item, heading, diff->items) {
        int level = heading->block->level;
        Item *end = heading + 1;
        while (level > 0 && end < heading_end && (end->block->level == 0 || end->block->level > level))
            end++;
        if (level == 0 || heading->explained || !is_missing(diff, heading, end))
            continue;
        g_autofree char *name = heading_name(heading->block);
        g_autofree char *detail = gone_text(heading, end, true);
        if (!is_rotated_teaser(diff, heading->block))
            sc_check_emit(diff->check,
                          (ScFinding){.rule = "compare/section-missing", .subject = name, .detail = detail},
                          "Section \"%s\" is missing", name);
        for (Item *item = heading; item < end; item++) {
            item->explained = true;
            diff->lost[item->block->kind] -= diff->lost[item->block->kind] > 0;
        }
    }
}

static bool report_shorter(const Diff *diff)
{
    glong before = 0;
    glong after = 0;
    SC_EACH (const Item, item, diff->items)
        before += item->chars;
    SC_EACH (const ScBlock, block, diff->preview)
        after += g_utf8_strlen(block->text, -1);
    if (before == 0 || before - after < SHORTER_MIN_CHARS ||
        (before - after) * 100 < before * SHORTER_PERCENT)
        return false;
    const Item *first = &g_array_index(diff->items, Item, 0);
    g_autofree char *detail = gone_text(first, first + diff->items->len, false);
    sc_check_emit(diff->check,
                  (ScFinding){.rule = "compare/content-shorter", .subject = "content", .detail = detail},
                  "Content is %ld%% shorter (%ld characters, down from %ld)", (before - after) * 100 / before,
                  after, before);
    return true;
}

/* `first` is the section's heading, unless it is the text before any. */
static void report_lost_paragraphs(const Diff *diff, const Item *first, const Item *end)
{
    Amount gone = {0};
    for (const Item *item = first; item < end; item++) {
        /* The text of a lost table or list goes with it. */
        if (item->gone && !item->explained && diff->lost[item->block->within] <= 0 &&
            is_paragraph(item->block))
            gone = (Amount){gone.paragraphs + 1, gone.chars + item->chars};
    }
    bool is_titled = first->block->level > 0;
    g_autofree char *key = sc_heading_key(is_titled ? first->block->text : "");
    const Amount *fresh = entry_for(diff->fresh, surplus_of(diff, key) > 0 ? "\n" : key, sizeof(Amount));
    if (gone.paragraphs <= fresh->paragraphs || fresh->chars * 100 >= gone.chars * REWORDED_PERCENT)
        return;
    unsigned fewer = gone.paragraphs - fresh->paragraphs;
    g_autofree char *name = is_titled ? heading_name(first->block) : g_strdup("(top)");
    g_autofree char *detail = gone_text(first, end, false);
    sc_check_emit(diff->check, (ScFinding){.rule = "compare/text-missing", .subject = name, .detail = detail},
                  "Section \"%s\" has %u fewer paragraph%s", name, fewer, sc_text_plural(fewer));
}

static void report_lost_text(const Diff *diff)
{
    const Item *start = NULL;
    SC_EACH (const Item, item, diff->items) {
        start = start != NULL ? start : item;
        if (item + 1 == item_end || item[1].block->level > 0) {
            report_lost_paragraphs(diff, start, item + 1);
            start = NULL;
        }
    }
}

static void report_lost_structures(const Diff *diff)
{
    static const char *const nouns[SC_BLOCK_KIND_COUNT] = {
        [SC_BLOCK_IMAGE] = "image",     [SC_BLOCK_TABLE] = "table", [SC_BLOCK_LIST] = "list",
        [SC_BLOCK_CODE] = "code block", [SC_BLOCK_FORM] = "form",   [SC_BLOCK_VIDEO] = "video",
        [SC_BLOCK_FRAME] = "frame",
    };
    for (int kind = 0; kind < SC_BLOCK_KIND_COUNT; kind++) {
        const char *rule = kind == SC_BLOCK_IMAGE ? "compare/image-count" : "compare/structure";
        if (nouns[kind] != NULL && diff->lost[kind] > 0)
            sc_check_emit(diff->check, (ScFinding){.rule = rule, .subject = nouns[kind]},
                          "Content has %d fewer %s%s", diff->lost[kind], nouns[kind],
                          sc_text_plural((size_t)diff->lost[kind]));
    }
}

bool sc_losses_report(const ScCheck *check, const GArray *preview, const GArray *reference,
                      const GArray *again)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_autoptr(GHashTable) headings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) fresh = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Diff diff = {check, preview, items, headings, fresh, {0}};
    guint findings_before = check->run->findings->len;
    measure(&diff, reference, again);
    report_missing_sections(&diff);
    if (!report_shorter(&diff)) {
        report_lost_text(&diff);
        report_lost_structures(&diff);
    }
    return check->run->findings->len > findings_before;
}
