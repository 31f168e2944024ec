/* Pair rules on what changed in a page's markup and tags. */
#include "checks/compare/content_diff.h"
#include "checks/look/look.h"
#include "model/identity.h"
#include "model/pairing/generated.h"
#include "model/text.h"

static GHashTable *class_set(const ScFacts *facts)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < facts->outline.classes->len; i++)
        g_hash_table_add(names, sc_stable_class(facts->outline.classes->pdata[i]));
    g_hash_table_remove(names, "");
    return names;
}

static void check_classes(const ScCheck *check)
{
    if (!sc_same_content_area(check))
        return;
    g_autoptr(GHashTable) before = class_set(check->reference);
    g_autoptr(GHashTable) again = class_set(check->reference_again);
    g_autoptr(GHashTable) after = class_set(check->facts);
    unsigned steady = 0;
    unsigned gone = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, before);
    for (gpointer name; g_hash_table_iter_next(&iterator, &name, NULL);) {
        steady += g_hash_table_contains(again, name);
        gone += g_hash_table_contains(again, name) && !g_hash_table_contains(after, name);
    }
    if (gone * 2 > steady)
        sc_check_emit(check, (ScFinding){.subject = "class names"},
                      "%u of the content's %u class names are gone", gone, steady);
}

static void check_wrappers(const ScCheck *check)
{
    const ScOutline *before = &check->reference->outline;
    const ScOutline *after = &check->facts->outline;
    if (!sc_same_content_area(check))
        sc_check_emit(check, (ScFinding){.subject = "wrappers"}, "The content area is now %s, not %s",
                      after->selector, before->selector);
    else if (before->wrappers != after->wrappers && g_str_equal(check->reference->text, check->facts->text))
        sc_check_emit(check, (ScFinding){.subject = "wrappers"},
                      "Same content in other wrapper elements (%d, was %d)", after->wrappers,
                      before->wrappers);
}

static void check_canonical(const ScCheck *check)
{
    g_autoptr(ScUrl) before = sc_url_parse(check->reference->canonical);
    g_autoptr(ScUrl) after = sc_url_parse(check->facts->canonical);
    /* A page that has moved rightly names its new address. */
    bool has_moved = !sc_url_similar_paths(check->facts->final_url, check->reference->final_url);
    if (before != NULL && after != NULL && !has_moved && !sc_url_similar_paths(before, after))
        sc_check_emit(check, (ScFinding){.subject = "canonical"}, "The canonical changed from %s to %s",
                      sc_url_local(before), sc_url_local(after));
}

static bool has_type(const ScFacts *facts, const char *type)
{
    SC_EACH (const ScJsonLd, block, facts->json_ld) {
        if (g_ptr_array_find_with_equal_func(block->types, type, g_str_equal, NULL))
            return true;
    }
    return false;
}

static unsigned count_invalid_blocks(const ScFacts *facts)
{
    unsigned count = 0;
    SC_EACH (const ScJsonLd, block, facts->json_ld)
        count += block->error != NULL;
    return count;
}

static void check_json_ld_types(const ScCheck *check)
{
    if (count_invalid_blocks(check->facts) > count_invalid_blocks(check->reference) &&
        check->facts->json_ld->len >= check->reference->json_ld->len)
        return; /* jsonld/invalid explains it. */
    SC_EACH (const ScJsonLd, block, check->reference->json_ld) {
        SC_EACH_POINTER (const char, type, block->types) {
            if (has_type(check->reference_again, type) && !has_type(check->facts, type))
                sc_check_emit(check, (ScFinding){.subject = type}, "The JSON-LD type %s is gone", type);
        }
    }
}

static void check_reworded_tag(const ScCheck *check, const char *name, const char *before, const char *after)
{
    if (before == NULL || after == NULL)
        return;
    g_autofree char *old_shape = sc_text_fold_digits(before);
    g_autofree char *new_shape = sc_text_fold_digits(after);
    if (!g_str_equal(old_shape, new_shape))
        sc_check_emit(check, (ScFinding){.subject = name, .is_note = true},
                      "The %s changed from \"%s\" to \"%s\"", name, before, after);
}

static void check_tags(const ScCheck *check)
{
    const ScFacts *before = check->reference;
    const ScFacts *after = check->facts;
    if (sc_robots_say_noindex(after->robots) && !sc_robots_say_noindex(before->robots))
        sc_check_emit(check, (ScFinding){.subject = "noindex"}, "A meta noindex appeared");
    check_canonical(check);
    check_json_ld_types(check);
    check_reworded_tag(check, "title", before->title, after->title);
    check_reworded_tag(check, "description", sc_facts_tag(before, "description"),
                       sc_facts_tag(after, "description"));
}

/* The title that the reference has for a page of its own on both sites, or NULL. */
static const char *old_title(const ScCheck *check, GHashTable *peers, const ScPage *page)
{
    const ScPage *peer = sc_page_at(peers, page->url);
    bool is_paired = page->audited && page->title != NULL && peer != NULL && peer->audited &&
                     !sc_page_index_is_repeat(check->index, page) &&
                     g_str_equal(sc_url_text_local(page->final_url), sc_url_text_local(peer->final_url));
    return is_paired ? peer->title : NULL;
}

/* Reports the pages that now have the title of one from which they used to differ. */
static void check_shared_titles(const ScCheck *check)
{
    g_autoptr(GHashTable) peers = sc_pages_by_path(check->run->reference);
    g_autoptr(GHashTable) first_old = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) merged = g_hash_table_new(NULL, NULL);
    SC_EACH_POINTER (const ScPage, page, check->run->pages) {
        const char *old = old_title(check, peers, page);
        if (old != NULL && !g_hash_table_contains(first_old, page->title))
            g_hash_table_insert(first_old, (gpointer)page->title, (gpointer)old);
        else if (old != NULL && g_hash_table_lookup(first_old, page->title) != old)
            g_hash_table_add(merged, (gpointer)page->title);
    }
    SC_EACH_POINTER (const ScPage, page, check->run->pages) {
        const char *old = g_hash_table_contains(merged, page->title) ? old_title(check, peers, page) : NULL;
        if (old != NULL && !g_str_equal(old, page->title))
            sc_rule_emit(
                check->run, check->rule->id, (ScFinding){.page = page->url, .subject = "shared title"},
                "The title was \"%s\", and is now that of another page too: \"%s\"", old, page->title);
    }
}

/* Markup is expected to change along with what it shows. */
#define LOST_CONTENT_OR_LOOK \
    {.rule = "compare/section-missing"}, {.rule = "compare/content-shorter"}, \
        {.rule = "compare/text-missing"}, {"compare/image-count", .subject = "image"}, \
        {.rule = "compare/structure"}, {"compare/data-lost", .subject = "list"}, \
        {.rule = "look/sideways-scroll"}, {.rule = "compare/look-changed"}, SC_BROKEN_ELEMENT(SC_SAME_PAGE)

const ScRule sc_change_rules[] = {
    SC_RULE("compare/class-names", WARNING, "Class names changed",
            "Most of the content's class names changed, build hashes aside.",
            "Check that the page is still styled." SC_IF_INTENDED, .reads = {"outline"}, .one_cause = true,
            .pair = check_classes, SC_EXPLAINED_BY(LOST_CONTENT_OR_LOOK)),
    SC_RULE("compare/seo-changed", WARNING, "SEO tags changed",
            "A meta noindex appeared, the canonical's path changed, a JSON-LD type is gone, or pages with "
            "titles of their own came to share one. Another changed title or description, and a noindex on "
            "every page, are notes.",
            "Restore the tag." SC_IF_INTENDED, .gate = SC_GATE_ERROR, .reads = {"json_ld"},
            .pair = check_tags, .site = check_shared_titles,
            SC_EXPLAINED_BY({"compare/seo-changed", .subject = "shared title", .only = "title"})),
    SC_RULE("compare/wrapper", INFO, "Wrapper elements changed",
            "The same content is in other wrapper elements.",
            "Nothing, unless styles or scripts rely on the old elements.", .reads = {"outline"},
            .one_cause = true, .pair = check_wrappers,
            SC_EXPLAINED_BY(LOST_CONTENT_OR_LOOK, {.rule = "compare/class-names"})),
    {0},
};
