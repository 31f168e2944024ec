#include "checks/compare/compare.h"

#include "checks/compare/losses.h"
#include "checks/hashes.h"
#include "model/identity.h"
#include "model/text.h"

#define SEO_CHANGED "compare/seo-changed"

/* For the rules whose lesser form is a note. */
static void make_last_a_note(const ScCheck *check)
{
    g_array_index(check->run->findings, ScFinding, check->run->findings->len - 1).severity = SC_SEVERITY_INFO;
}

static int count_images(const ScFacts *facts)
{
    return sc_count_blocks(facts->outline.blocks, SC_BLOCK_IMAGE);
}

static void check_added_images(const ScCheck *check, const ScPairing *pairing)
{
    int added = count_images(pairing->preview) -
                MAX(count_images(pairing->reference), count_images(pairing->reference_again));
    if (added <= 0)
        return;
    sc_check_emit(check, (ScFinding){.rule = "compare/image-count", .subject = "more images"},
                  "Content has %d more image%s", added, sc_text_plural((size_t)added));
    make_last_a_note(check);
}

static GHashTable *class_set(const ScHashFolder *folder, const ScFacts *facts)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < facts->outline.classes->len; i++)
        g_hash_table_add(names, sc_fold_class(folder, facts->outline.classes->pdata[i]));
    g_hash_table_remove(names, "");
    return names;
}

static bool check_classes(const ScCheck *check, const ScPairing *pairing)
{
    g_autoptr(ScHashFolder) folder = sc_hash_folder_new();
    g_autoptr(GHashTable) before = class_set(folder, pairing->reference);
    g_autoptr(GHashTable) again = class_set(folder, pairing->reference_again);
    g_autoptr(GHashTable) after = class_set(folder, pairing->preview);
    unsigned steady = 0;
    unsigned gone = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, before);
    for (gpointer name; g_hash_table_iter_next(&iterator, &name, NULL);) {
        steady += g_hash_table_contains(again, name);
        gone += g_hash_table_contains(again, name) && !g_hash_table_contains(after, name);
    }
    if (gone * 2 > steady)
        sc_check_emit(check, (ScFinding){.rule = "compare/class-names", .subject = "class names"},
                      "%u of the content's %u class names are gone", gone, steady);
    return gone * 2 > steady;
}

static void check_wrappers(const ScCheck *check, const ScPairing *pairing)
{
    int before = pairing->reference->outline.wrappers;
    int after = pairing->preview->outline.wrappers;
    if (before != after && g_str_equal(pairing->reference->text, pairing->preview->text))
        sc_check_emit(check, (ScFinding){.rule = "compare/wrapper", .subject = "wrappers"},
                      "Same content in other wrapper elements (%d, was %d)", after, before);
}

static void check_canonical(const ScCheck *check, const ScPairing *pairing)
{
    g_autoptr(ScUrl) before = sc_url_parse(pairing->reference->canonical);
    g_autoptr(ScUrl) after = sc_url_parse(pairing->preview->canonical);
    /* A page that has moved rightly names its new address. */
    bool has_moved = !sc_url_similar_paths(pairing->preview->final_url, pairing->reference->final_url);
    if (before != NULL && after != NULL && !has_moved && !sc_url_similar_paths(before, after))
        sc_check_emit(check, (ScFinding){.rule = SEO_CHANGED, .subject = "canonical"},
                      "The canonical changed from %s to %s", sc_url_local(before), sc_url_local(after));
}

static bool has_type(const ScFacts *facts, const char *type)
{
    return g_ptr_array_find_with_equal_func(facts->json_ld_types, type, g_str_equal, NULL);
}

static void check_json_ld_types(const ScCheck *check, const ScPairing *pairing)
{
    SC_EACH (const ScJsonLd, block, pairing->preview->json_ld) {
        if (block->error != NULL && pairing->preview->json_ld->len >= pairing->reference->json_ld->len)
            return; /* jsonld/invalid explains it. */
    }
    for (guint i = 0; i < pairing->reference->json_ld_types->len; i++) {
        const char *type = pairing->reference->json_ld_types->pdata[i];
        if (has_type(pairing->reference_again, type) && !has_type(pairing->preview, type))
            sc_check_emit(check, (ScFinding){.rule = SEO_CHANGED, .subject = type},
                          "The JSON-LD type %s is gone", type);
    }
}

static void check_reworded_tag(const ScCheck *check, const char *name, const char *before, const char *after)
{
    if (before == NULL || after == NULL)
        return;
    g_autofree char *old_shape = sc_text_fold_digits(before);
    g_autofree char *new_shape = sc_text_fold_digits(after);
    if (g_str_equal(old_shape, new_shape))
        return;
    guint count = check->run->findings->len;
    sc_check_emit(check, (ScFinding){.rule = SEO_CHANGED, .subject = name},
                  "The %s changed from \"%s\" to \"%s\"", name, before, after);
    if (check->run->findings->len > count)
        make_last_a_note(check);
}

static void compare_content(const ScCheck *check, const ScPairing *pairing)
{
    const ScOutline *after = &pairing->preview->outline;
    const ScOutline *before = &pairing->reference->outline;
    const ScOutline *again = &pairing->reference_again->outline;
    /* If a release only turns a div into main, the two content areas are not the same part of the page. */
    if (!sc_text_equal(before->selector, after->selector)) {
        if (!sc_losses_report(check, after->page_blocks, before->page_blocks, again->page_blocks))
            sc_check_emit(check, (ScFinding){.rule = "compare/wrapper", .subject = "wrappers"},
                          "The content area is now %s, not %s", after->selector, before->selector);
        return;
    }
    if (!sc_losses_report(check, after->blocks, before->blocks, again->blocks) &&
        !check_classes(check, pairing))
        check_wrappers(check, pairing);
    check_added_images(check, pairing);
}

static void compare_documents(const ScCheck *check, const ScPairing *pairing)
{
    const ScFacts *before = pairing->reference;
    const ScFacts *after = pairing->preview;
    compare_content(check, pairing);
    if (sc_robots_say_noindex(after->robots) && !sc_robots_say_noindex(before->robots))
        sc_check_emit(check, (ScFinding){.rule = SEO_CHANGED, .subject = "noindex"},
                      "A meta noindex appeared");
    check_canonical(check, pairing);
    check_json_ld_types(check, pairing);
    check_reworded_tag(check, "title", before->title, after->title);
    check_reworded_tag(check, "description", sc_facts_tag(before, "description"),
                       sc_facts_tag(after, "description"));
}

static bool works(ScCondition condition)
{
    return condition == SC_CONDITION_WORKING || condition == SC_CONDITION_FILE ||
           condition == SC_CONDITION_OFF_SITE;
}

static bool is_absent(ScCondition condition, const ScFacts *facts)
{
    return condition == SC_CONDITION_SOFT_404 ||
           (condition == SC_CONDITION_HTTP_ERROR && (facts->status == 404 || facts->status == 410));
}

void sc_compare_page(const ScPairing *pairing, ScRun *run)
{
    ScCondition after = sc_condition_of(pairing->settings, pairing->preview);
    ScCondition before = sc_condition_of(pairing->reference_settings, pairing->reference);
    ScCheck check = {.run = run,
                     .facts = pairing->preview,
                     .page = pairing->preview->url->href,
                     .first_finding = run->findings->len};
    ScPairing steady = *pairing;
    if (steady.reference_again == NULL ||
        sc_condition_of(pairing->reference_settings, steady.reference_again) != SC_CONDITION_WORKING)
        steady.reference_again = steady.reference;

    if (before == SC_CONDITION_WORKING && after == SC_CONDITION_WORKING) {
        compare_documents(&check, &steady);
    } else if (works(before) && (after == SC_CONDITION_HTTP_ERROR || after == SC_CONDITION_SOFT_404)) {
        g_autofree char *outcome = after == SC_CONDITION_SOFT_404
                                       ? g_strdup("shows a not-found view")
                                       : g_strdup_printf("returns %d", pairing->preview->status);
        sc_check_emit(&check, (ScFinding){.rule = "compare/page-missing", .subject = check.page},
                      "Page works on the reference, but %s here", outcome);
    } else if (works(after) && is_absent(before, pairing->reference)) {
        sc_check_emit(&check, (ScFinding){.rule = "compare/page-new", .subject = check.page}, "Page is new");
    }
}

bool sc_compare_unless_lost(const ScPairing *pairing, ScRun *run)
{
    guint first = run->findings->len;
    bool preview_works = sc_condition_of(pairing->settings, pairing->preview) == SC_CONDITION_WORKING;
    sc_compare_page(pairing, run);
    for (guint i = first; i < run->findings->len && preview_works; i++) {
        if (g_array_index(run->findings, ScFinding, i).severity > SC_SEVERITY_INFO) {
            g_array_set_size(run->findings, first);
            return false;
        }
    }
    return true;
}

void sc_compare_give_up(const ScFacts *preview, ScRun *run)
{
    sc_rule_emit(run, "status/unverified",
                 (ScFinding){.page = preview->url->href, .subject = preview->url->href},
                 "The page seems to have lost content, but the run ended before that was confirmed");
}

#define ACCEPT " If it is intended, accept it with --ignore."

const ScRule sc_compare_rules[] = {
    {{"compare/page-missing", SC_SEVERITY_ERROR, "Page is gone",
      "The page works on the reference, and is an error or a soft 404 on the preview.",
      "Restore the page, or redirect its address." ACCEPT},
     SC_NEEDS_LOAD,
     NULL},
    {{"compare/section-missing", SC_SEVERITY_ERROR, "Section is gone",
      "A heading and most of the text below it are gone. A renamed or moved section is not missing.",
      "Restore the section." ACCEPT},
     SC_NEEDS_DOCUMENT,
     NULL},
    {{"compare/content-shorter", SC_SEVERITY_ERROR, "Content is much shorter",
      "The content lost 30% or more of its text, and at least 200 characters.",
      "Look for a failed include or an unclosed tag." ACCEPT},
     SC_NEEDS_DOCUMENT,
     NULL},
    {{"compare/text-missing", SC_SEVERITY_WARNING, "Paragraphs are gone",
      "A section lost paragraphs. Rewording is no loss.", "Restore the text." ACCEPT},
     SC_NEEDS_DOCUMENT,
     NULL},
    {{"compare/image-count", SC_SEVERITY_WARNING, "Number of images changed",
      "The content has fewer images. More images are a note.", "Restore the images." ACCEPT},
     SC_NEEDS_DOCUMENT,
     NULL},
    {{"compare/structure", SC_SEVERITY_WARNING, "Structure is gone",
      "The content has fewer tables, lists, code blocks, forms, videos or frames.",
      "Check that the markup still renders as it did." ACCEPT},
     SC_NEEDS_DOCUMENT,
     NULL},
    {{"compare/class-names", SC_SEVERITY_WARNING, "Class names changed",
      "Most of the content's class names changed, build hashes aside.",
      "Check that the page is still styled." ACCEPT},
     SC_NEEDS_DOCUMENT,
     NULL},
    {{SEO_CHANGED, SC_SEVERITY_WARNING, "SEO tags changed",
      "A meta noindex appeared, the canonical's path changed, or a JSON-LD type is gone. A changed title or "
      "description, and a noindex on every page, are notes.",
      "Restore the tag." ACCEPT},
     SC_NEEDS_DOCUMENT,
     NULL},
    {{"compare/wrapper", SC_SEVERITY_INFO, "Wrapper elements changed",
      "The same content is in other wrapper elements.",
      "Nothing, unless styles or scripts rely on the old elements."},
     SC_NEEDS_DOCUMENT,
     NULL},
    {{"compare/page-new", SC_SEVERITY_INFO, "New page", "Only the preview has the page.", "Nothing."},
     SC_NEEDS_LOAD,
     NULL},
    {{0}, 0, NULL},
};
