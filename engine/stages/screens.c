/* Has a page of each kind drawn on the screens that its styles provide for: tablets and dark mode. That takes
 * loads of its own, since both sites are measured between the breakpoints of either, and since a script may
 * choose a theme only while the page loads. */
#include "checks/condition.h"
#include "engine/stages/stages.h"
#include "explorer/repeat/repeat.h"
#include "model/counts.h"
#include "model/text.h"

#include <string.h>

#define MAX_PAGES_OF_A_KIND 2
/* These do not shrink as text does. */
#define WIDE_TAGS "canvas form iframe img pre svg table video"

/* A page that waits for those loads. */
typedef struct {
    ScScreener *screener;
    ScCrawlPage *page;
    ScRepeat *repeats[SC_SIDE_COUNT];
    int awaited; /* Its loads, and the page itself, which is being explored meanwhile. */
} Waiting;

void sc_screener_init(ScScreener *screener, ScComparer *comparer)
{
    const ScEngine *engine = comparer->engine;
    /* Listed pages may be anywhere. */
    const char *prefix = engine->job->urls == NULL ? engine->prefix : "/";
    *screener = (ScScreener){.comparer = comparer,
                             .kinds = sc_spread_new(prefix, engine->run->keep_query),
                             .taken = sc_counts_new(),
                             .seen = sc_counts_new()};
}

/* Notes the page's wide elements, web components, styled classes and screens, and says whether any is new. */
static bool note_parts(GHashTable *seen, const ScLook *look, const ScScreens *screens)
{
    bool is_any_new = false;
    SC_EACH (const ScDrawn, element, look->elements)
        is_any_new |= sc_counts_add(seen, element->tag, 1) == 1 &&
                      (sc_words_have(WIDE_TAGS, element->tag) || strchr(element->tag, '-') != NULL);
    GHashTableIter classes;
    g_hash_table_iter_init(&classes, look->styled_classes);
    for (gpointer name; g_hash_table_iter_next(&classes, &name, NULL);)
        is_any_new |= sc_counts_add(seen, name, 1) == 1;
    for (int i = 0; i < screens->count; i++) {
        ScScreenSection section = sc_screen_section(screens->at[i]);
        is_any_new |= sc_counts_add(seen, section.name, 1) == 1;
    }
    return is_any_new;
}

/* The first page of a kind is, and so is one more that has something which no earlier one had. */
static bool is_sampled(ScScreener *screener, const ScUrl *url, const ScLook *look, const ScScreens *screens)
{
    g_autofree char *kind = sc_spread_kind_of(screener->kinds, url);
    int taken = sc_counts_get(screener->taken, kind);
    if (taken == MAX_PAGES_OF_A_KIND || (!note_parts(screener->seen, look, screens) && taken > 0))
        return false;
    sc_counts_add(screener->taken, kind, 1);
    return true;
}

static const ScLook *look_of(const ScEngine *engine, const ScCrawlPage *page, int side)
{
    const ScFacts *facts = side < engine->side_count ? page->facts[side] : NULL;
    const ScLook *look = facts != NULL ? sc_facts_get(facts, SC_FACT_LOOK) : NULL;
    return look != NULL && look->is_whole &&
                   sc_condition_of(&engine->sides[side].audit, facts) == SC_CONDITION_WORKING
               ? look
               : NULL;
}

static ScScreens screens_for(const ScEngine *engine, const ScLook *now, const ScLook *before)
{
    ScScreens screens = {0};
    if (engine->job->passes & SC_PASS_PHONE && !now->is_phone && sc_look_fits_device(now) &&
        !sc_screens_add_tablets(&screens, now, before))
        sc_run_add_gap(engine->run, "Some pages have more ranges of widths than the %d that were looked at.",
                       SC_MAX_TABLETS);
    if (now->has_dark_mode || (before != NULL && before->has_dark_mode))
        sc_screens_add(&screens, (ScScreen){.is_dark = true}, 0);
    return screens;
}

static ScCrawlPage *stop_waiting(Waiting *waiting)
{
    ScCrawlPage *page = waiting->page;
    for (int side = 0; side < SC_SIDE_COUNT; side++)
        sc_repeat_free(waiting->repeats[side]);
    g_free(waiting);
    return page;
}

/* In their order, whichever was loaded first. */
static void pass_on(ScScreener *screener)
{
    for (const Waiting *first;
         (first = g_queue_peek_head(&screener->waiting)) != NULL && first->awaited == 0;)
        sc_comparer_take(screener->comparer, stop_waiting(g_queue_pop_head(&screener->waiting)));
}

static void on_loaded(ScRepeat *repeat)
{
    Waiting *waiting = repeat->data;
    ScScreener *screener = waiting->screener;
    waiting->awaited--;
    pass_on(screener);
    screener->comparer->on_settled(screener->comparer->data);
}

void sc_screener_prepare(ScScreener *screener, ScCrawlPage *page)
{
    ScEngine *engine = screener->comparer->engine;
    const ScLook *looks[] = {look_of(engine, page, SC_SIDE_CHECKED),
                             look_of(engine, page, SC_SIDE_REFERENCE)};
    ScScreens screens = looks[0] != NULL ? screens_for(engine, looks[0], looks[1]) : (ScScreens){0};
    if (screens.count == 0 || !is_sampled(screener, page->facts[SC_SIDE_CHECKED]->url, looks[0], &screens))
        return;
    Waiting *waiting = g_new(Waiting, 1);
    *waiting = (Waiting){.screener = screener, .page = page, .awaited = 1};
    g_queue_push_tail(&screener->waiting, waiting);
    for (int side = 0; side < SC_SIDE_COUNT && looks[side] != NULL; side++) {
        waiting->awaited++;
        waiting->repeats[side] = sc_repeat_start(&(ScRepeat){.settings = sc_engine_explore_settings(engine),
                                                             .side = side,
                                                             .screens = screens,
                                                             .shares_loads = true,
                                                             .page = page->facts[side],
                                                             .on_done = on_loaded,
                                                             .data = waiting});
    }
}

void sc_screener_take(ScScreener *screener, ScCrawlPage *page)
{
    for (const GList *link = screener->waiting.head; link != NULL; link = link->next) {
        Waiting *waiting = link->data;
        if (waiting->page == page) {
            waiting->awaited--;
            pass_on(screener);
            return;
        }
    }
    sc_comparer_take(screener->comparer, page);
}

void sc_screener_finish(ScScreener *screener)
{
    /* The screens that a page lacks mark its passes as unfinished. */
    for (const GList *link = screener->waiting.head; link != NULL; link = link->next)
        ((Waiting *)link->data)->awaited = 0;
    pass_on(screener);
    sc_spread_free(screener->kinds);
    g_hash_table_unref(screener->taken);
    g_hash_table_unref(screener->seen);
}
