/* Pair rules on what a page's content area lost. One analysis assigns each loss to one of them. */
#include "checks/compare/content_diff.h"
#include "checks/compare/wording.h"
#include "checks/look/look.h"
#include "model/pairing/peers.h"
#include "model/text.h"

#include <string.h>

#define SHORTER_PERCENT 30
#define SHORTER_MIN_CHARS 200
/* New text of this share of the old is a rewording of it. */
#define REWORDED_PERCENT 85
/* The same, for as many paragraphs as there were, which begin or end as they did. */
#define REWRITTEN_PERCENT 60
#define MAX_HEADING_CHARS 200
#define OPENING_CHARS 30

static char *gone_text(const ScDiffItem *first, const ScDiffItem *end, bool with_rarer)
{
    GString *text = g_string_new(NULL);
    for (const ScDiffItem *item = first; item < end; item++) {
        if ((item->gone || (item->rarer && with_rarer)) && item->block->level == 0 &&
            *item->block->text != '\0')
            g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", item->block->text);
    }
    return g_string_free(text, FALSE);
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
static bool is_rotated_teaser(const ScContentDiff *diff, const ScBlock *heading)
{
    int balance = 0;
    SC_EACH (const ScBlock, block, diff->preview)
        balance += block->teaser;
    SC_EACH (const ScDiffItem, item, diff->items)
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

static bool is_heading_gone(const ScContentDiff *diff, const ScDiffItem *heading)
{
    return heading->chars > 0 && sc_diff_surplus(diff, heading->block) > 0;
}

/* Positive if most of the text is gone, negative if most is there, 0 if there is none. With a repeated
 * heading, such as "Example", only text that is gone for good tells which of them it was. */
static glong balance_of_loss(const ScDiffItem *first, const ScDiffItem *end, bool is_unique)
{
    glong balance = 0;
    for (const ScDiffItem *item = first; item < end; item++) {
        glong chars = item->block->level == 0 ? g_utf8_strlen(item->block->text, -1) : 0;
        balance += (is_unique ? item->rarer : item->gone) ? chars : -chars;
    }
    return balance;
}

static bool is_missing(const ScContentDiff *diff, const ScDiffItem *heading, const ScDiffItem *end)
{
    if (!is_heading_gone(diff, heading))
        return false;
    const ScDiffItem *first_part = heading + 1;
    while (first_part < end && first_part->block->level == 0)
        first_part++;
    bool is_unique = !has_heading(diff->preview, heading->block);
    glong own = balance_of_loss(heading + 1, first_part, is_unique);
    /* A section that keeps its own text, or has none and keeps a part, was renamed. Its parts are judged
     * next. */
    for (const ScDiffItem *part = first_part; part < end && own == 0; part++)
        own -= part->block->level > 0 && !is_heading_gone(diff, part);
    return own >= 0 && balance_of_loss(heading + 1, end, is_unique) > 0;
}

static const ScDiffItem *section_end(const ScDiffItem *heading, const ScDiffItem *end)
{
    const ScDiffItem *item = heading + 1;
    while (item < end && (item->block->level == 0 || item->block->level > heading->block->level))
        item++;
    return item;
}

static void find_missing_sections(ScContentDiff *diff, const ScCheck *check)
{
    SC_EACH (ScDiffItem, heading, diff->items) {
        const ScDiffItem *end = heading->block->level > 0 ? section_end(heading, heading_end) : NULL;
        if (end == NULL || heading->explained || !is_missing(diff, heading, end))
            continue;
        heading->heads_missing_section =
            !(is_rotated_teaser(diff, heading->block) &&
              sc_check_excuse(check, heading->block->text, "made way for a newer teaser"));
        for (ScDiffItem *item = heading; item < end; item++) {
            item->explained = true;
            diff->lost[item->block->kind] -= diff->lost[item->block->kind] > 0;
        }
    }
}

/* What is only hidden, a leftover's place or another record is no loss, and what went with its section is
 * no second one. */
static void *find_losses(const ScCheck *check)
{
    ScContentDiff *diff = sc_content_diff_new(check);
    sc_look_excuse(diff, check);
    sc_broken_text_excuse(diff, check);
    sc_records_excuse(diff, check);
    sc_emptied_lists_excuse(diff, check);
    find_missing_sections(diff, check);
    return diff;
}

static const ScContentDiff *losses_of(const ScCheck *check)
{
    return sc_check_analysis(check, "losses", find_losses, sc_content_diff_free);
}

static bool is_much_shorter(glong before, glong after)
{
    return before > 0 && before - after >= SHORTER_MIN_CHARS &&
           (before - after) * 100 >= before * SHORTER_PERCENT;
}

/* The characters of the reference's content, and of the preview's. */
static glong measure_content(const ScContentDiff *diff, glong *after)
{
    glong before = 0;
    *after = -diff->record_chars;
    SC_EACH (const ScDiffItem, item, diff->items)
        before += item->chars;
    SC_EACH (const ScBlock, block, diff->preview)
        *after += g_utf8_strlen(block->text, -1);
    return before;
}

/* Clues to the losses that the section accounts for by itself. */
static char *went_with_section(const ScContentDiff *diff, const ScDiffItem *heading, const ScDiffItem *end)
{
    glong after = 0;
    glong before = measure_content(diff, &after);
    bool had_form = false;
    for (const ScDiffItem *item = heading; item < end; item++) {
        after += item->chars;
        had_form |= item->block->kind == SC_BLOCK_FORM;
    }
    g_autofree char *key = sc_section_key(heading->block->text);
    return g_strdup_printf(SC_CLUE_EXPLAINS(SC_SECTION_GONE) "%s%s", key,
                           is_much_shorter(before, after) ? "" : SC_CLUE_EXPLAINS(SC_CONTENT_GONE),
                           had_form && diff->lost[SC_BLOCK_FORM] <= 0 ? SC_CLUE_EXPLAINS(SC_FORM_GONE) : "");
}

static void check_sections(const ScCheck *check)
{
    const ScContentDiff *diff = losses_of(check);
    SC_EACH (const ScDiffItem, heading, diff->items) {
        if (!heading->heads_missing_section)
            continue;
        g_autofree char *name = heading_name(heading->block);
        g_autofree char *detail = gone_text(heading, section_end(heading, heading_end), true);
        /* Its first words tell it from another with that heading, and outlast most edits. */
        g_autofree char *opening = sc_text_clip(detail, OPENING_CHARS);
        g_autofree char *clues = went_with_section(diff, heading, section_end(heading, heading_end));
        sc_check_emit(check, (ScFinding){.subject = name, .detail = detail, .parts = opening, .clues = clues},
                      "Section \"%s\" is missing", name);
    }
}

static void check_length(const ScCheck *check)
{
    const ScContentDiff *diff = losses_of(check);
    glong after = 0;
    glong before = measure_content(diff, &after);
    if (!is_much_shorter(before, after))
        return;
    const ScDiffItem *first = &g_array_index(diff->items, ScDiffItem, 0);
    g_autofree char *detail = gone_text(first, first + diff->items->len, false);
    g_autofree char *parts = g_strdup_printf("characters\t%ld\n%s", before - after, detail);
    sc_check_emit(check, (ScFinding){.subject = "content", .detail = detail, .parts = parts},
                  "Content is %ld%% shorter (%ld characters, down from %ld)", (before - after) * 100 / before,
                  after, before);
}

/* `first` is the section's heading, unless it is the text before any. */
static void report_lost_paragraphs(const ScCheck *check, const ScDiffItem *first, const ScDiffItem *end)
{
    const ScContentDiff *diff = losses_of(check);
    ScTextAmount gone = {0};
    for (const ScDiffItem *item = first; item < end; item++) {
        /* The text of a lost table or list goes with it. */
        if (item->gone && !item->explained && diff->lost[item->block->within] <= 0 &&
            sc_block_is_paragraph(item->block))
            gone = (ScTextAmount){.paragraphs = gone.paragraphs + 1, .chars = gone.chars + item->chars};
    }
    bool is_titled = first->block->level > 0;
    g_autofree char *key = sc_heading_key(is_titled ? first->block->text : "");
    ScTextAmount fresh = sc_diff_fresh_text(diff, key);
    glong percent =
        gone.paragraphs <= fresh.paragraphs + fresh.rewritten ? REWRITTEN_PERCENT : REWORDED_PERCENT;
    bool is_reworded = gone.paragraphs <= fresh.paragraphs ||
                       (fresh.chars + fresh.rewritten_chars) * 100 >= gone.chars * percent;
    g_autofree char *name = is_titled ? heading_name(first->block) : g_strdup("(top)");
    if (gone.paragraphs == 0 || (is_reworded && sc_check_excuse(check, name, "reworded")))
        return;
    unsigned fewer = gone.paragraphs - fresh.paragraphs;
    g_autofree char *detail = gone_text(first, end, false);
    sc_check_emit(check, (ScFinding){.subject = name, .detail = detail, .parts = detail},
                  "Section \"%s\" has %u fewer paragraph%s", name, fewer, sc_text_plural(fewer));
}

static void check_paragraphs(const ScCheck *check)
{
    const ScDiffItem *start = NULL;
    SC_EACH (const ScDiffItem, item, losses_of(check)->items) {
        start = start != NULL ? start : item;
        if (item + 1 == item_end || item[1].block->level > 0) {
            report_lost_paragraphs(check, start, item + 1);
            start = NULL;
        }
    }
}

/* The reference's blocks (const ScBlock *) of this kind whose file the preview does not show as often. */
static GPtrArray *lost_files(const ScContentDiff *diff, ScBlockKind kind)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    SC_EACH (const ScBlock, block, diff->preview) {
        if (block->kind == kind && block->source != NULL)
            g_ptr_array_add(kept, (gpointer)block->source);
    }
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    GPtrArray *lost = g_ptr_array_new();
    SC_EACH (const ScDiffItem, item, diff->items) {
        if (item->block->kind == kind && item->block->source != NULL && !item->explained) {
            g_ptr_array_add(sources, (gpointer)item->block->source);
            g_ptr_array_add(lost, (gpointer)item->block);
        }
    }
    g_autofree int *peers = sc_pair_files(sources, kept, false);
    for (guint i = lost->len; i-- > 0;) {
        if (peers[i] != SC_NO_PEER)
            g_ptr_array_remove_index(lost, i);
    }
    return lost;
}

/* Its files, or else the text that it held. */
static char *describe_loss(const ScContentDiff *diff, ScBlockKind kind, const GPtrArray *files)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        const ScBlock *block = files->pdata[i];
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", block->source);
        if (!sc_text_is_blank(block->label))
            g_string_append_printf(text, " (%s)", block->label);
    }
    SC_EACH (const ScDiffItem, item, diff->items) {
        if (item->gone && !item->explained && item->block->within == kind && *item->block->text != '\0')
            g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", item->block->text);
    }
    return g_string_free(text, text->len == 0);
}

/* By the start of the attribute, since a long one was cut. */
static char *selector_of_file(const ScBlock *block)
{
    g_autofree char *source = sc_text_escape_quotes(block->source);
    return g_strdup_printf("[src^=\"%s\"]", source);
}

static void report_fewer(const ScCheck *check, ScBlockKind kind, const char *noun)
{
    const ScContentDiff *diff = losses_of(check);
    int lost = diff->lost[kind];
    if (lost <= 0)
        return;
    g_autoptr(GPtrArray) files = lost_files(diff, kind);
    g_autofree char *detail = describe_loss(diff, kind, files);
    g_autofree char *selector = files->len > 0 ? selector_of_file(files->pdata[0]) : NULL;
    g_autofree char *parts = g_strdup_printf("fewer\t%d\n%s", lost, detail != NULL ? detail : "");
    sc_check_emit(
        check, (ScFinding){.subject = noun, .detail = detail, .parts = parts, .reference_selector = selector},
        "Content has %d fewer %s%s", lost, noun, sc_text_plural((size_t)lost));
}

static int count_images(const ScFacts *facts)
{
    return sc_count_blocks(facts->outline.blocks, SC_BLOCK_IMAGE);
}

static void check_images(const ScCheck *check)
{
    report_fewer(check, SC_BLOCK_IMAGE, "image");
    int added = count_images(check->facts) -
                MAX(count_images(check->reference), count_images(check->reference_again));
    if (added > 0 && sc_same_content_area(check))
        sc_check_emit(check, (ScFinding){.subject = "more images", .is_note = true},
                      "Content has %d more image%s", added, sc_text_plural((size_t)added));
}

static void check_structures(const ScCheck *check)
{
    report_fewer(check, SC_BLOCK_TABLE, "table");
    report_fewer(check, SC_BLOCK_LIST, "list");
    report_fewer(check, SC_BLOCK_CODE, "code block");
    report_fewer(check, SC_BLOCK_FORM, "form");
    report_fewer(check, SC_BLOCK_VIDEO, "video");
    report_fewer(check, SC_BLOCK_FRAME, "frame");
}

const ScRule sc_loss_rules[] = {
    SC_RULE("compare/section-missing", ERROR, "Section is gone",
            "A heading and most of the text below it are gone. A renamed or moved section is not missing.",
            "Restore the section." SC_IF_INTENDED, .reads = {"outline"}, .detail_label = "Lost text",
            .pair = check_sections),
    SC_RULE("compare/content-shorter", ERROR, "Content is much shorter",
            "The content lost 30% or more of its text, and at least 200 characters.",
            "Look for a failed include or an unclosed tag." SC_IF_INTENDED, .reads = {"outline"},
            .one_cause = true, .clues = SC_CLUE_FOLLOWS(SC_CONTENT_GONE) SC_CLUE_FOLLOWS(SC_REQUEST_FAILED),
            .detail_label = "Lost text", .pair = check_length),
    SC_RULE("compare/text-missing", WARNING, "Paragraphs are gone",
            "A section lost paragraphs. Rewording is no loss.", "Restore the text." SC_IF_INTENDED,
            .reads = {"outline"}, .detail_label = "Lost text", .pair = check_paragraphs,
            SC_EXPLAINED_BY({.rule = "compare/content-shorter"}, {"compare/data-lost", .subject = "list"},
                            {"compare/data-lost", .subject = "field"})),
    SC_RULE("compare/image-count", WARNING, "Number of images changed",
            "The content has fewer images. More images are a note.", "Restore the images." SC_IF_INTENDED,
            .reads = {"outline"}, .detail_label = "Lost", .pair = check_images,
            SC_EXPLAINED_BY({"compare/content-shorter", .only = "image"},
                            {"compare/data-lost", .subject = "list", .only = "image"})),
    SC_RULE("compare/structure", WARNING, "Structure is gone",
            "The content has fewer tables, lists, code blocks, forms, videos or frames.",
            "Check that the markup still renders as it did." SC_IF_INTENDED, .reads = {"outline"},
            .detail_label = "Lost", .pair = check_structures,
            SC_EXPLAINED_BY({.rule = "compare/content-shorter"},
                            {"compare/data-lost", .subject = "list", .only = "list"},
                            {"compare/data-lost", .subject = "list", .only = "table"})),
    {0},
};
