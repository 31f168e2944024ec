#include "checks/changes/changes.h"

#include "checks/changes/items.h"
#include "checks/look/screens.h"
#include "model/identity.h"
#include "model/pairing/generated.h"

#include <string.h>

#define MAX_CHANGES_A_PAGE 50
#define MAX_TEXT_CHARS 300
/* Of a long text, so much is kept on either side of what changed. */
#define CONTEXT_BYTES 40

typedef enum {
    CONTROLS,
    TEXTS,
    IMAGES,
    SORT_COUNT,
} Sort;

/* What one load of a page shows. */
typedef struct {
    GArray *items[SORT_COUNT]; /* ScItem */
    GHashTable *names;         /* The set of the controls' and images' texts, which it owns. */
} Contents;

static void contents_clear(Contents *contents)
{
    for (Sort sort = 0; sort < SORT_COUNT; sort++)
        g_array_unref(contents->items[sort]);
    g_hash_table_unref(contents->names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contents, contents_clear)

static const char *take_name(const Contents *contents, char *name)
{
    g_autofree char *owned = name;
    const char *known = g_hash_table_lookup(contents->names, name);
    if (known == NULL)
        g_hash_table_add(contents->names, g_steal_pointer(&owned));
    return known != NULL ? known : name;
}

/* Controls are known from the drawing, so only with the pass look. `scene` may be NULL. */
static Contents contents_of(const ScFacts *facts, const ScScene *scene)
{
    Contents contents = {.names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (Sort sort = 0; sort < SORT_COUNT; sort++)
        contents.items[sort] = g_array_new(FALSE, FALSE, sizeof(ScItem));
    for (int i = 0; scene != NULL && i < scene->count; i++) {
        const ScVisual *visual = &scene->visuals[i];
        if (visual->content == SC_CONTENT_CONTROL && sc_scene_shows_content(scene, i) && !visual->is_left_out)
            sc_items_add(contents.items[CONTROLS],
                         (ScItem){take_name(&contents, sc_scene_name(scene, i)), .shape = visual->kind});
    }
    const char *heading = NULL;
    SC_EACH (const ScBlock, block, facts->outline.page_blocks) {
        ScItem item = {block->text, heading, .shape = (guint)block->shape};
        bool is_control = block->level == 0 && g_hash_table_contains(contents.names, block->text);
        if (block->kind == SC_BLOCK_TEXT && *block->text != '\0' && !is_control)
            sc_items_add(contents.items[TEXTS], item);
        if (block->kind == SC_BLOCK_IMAGE && block->source != NULL) {
            item.text = take_name(&contents, sc_stable_subject(block->source));
            sc_items_add(contents.items[IMAGES], item);
        }
        heading = block->level > 0 && sc_text_matches(block->text, "\\p{L}") ? block->text : heading;
    }
    return contents;
}

/* `text` from the word before byte `start` to the word after the last `tail` bytes begin. */
static char *excerpt(const char *text, size_t start, size_t tail)
{
    size_t length = strlen(text);
    size_t end = length - tail;
    for (start = start > CONTEXT_BYTES ? start - CONTEXT_BYTES : 0; start > 0 && text[start - 1] != ' ';)
        start--;
    for (end = MIN(end + CONTEXT_BYTES, length); end < length && text[end] != ' ';)
        end++;
    g_autofree char *part = g_strdup_printf("%s%.*s%s", start > 0 ? "…" : "", (int)(end - start),
                                            text + start, end < length ? "…" : "");
    return sc_text_clip(part, MAX_TEXT_CHARS);
}

typedef struct {
    const ScCheck *check;
    ScRun *found; /* Has this page's changes, before they are cut to its limit. */
    Sort sort;
} Finder;

static void add(const Finder *finder, const char *before, const char *after, const char *heading)
{
    size_t start = 0;
    size_t tail = 0;
    if (before != NULL && after != NULL && finder->sort == TEXTS) {
        size_t lengths[] = {strlen(before), strlen(after)};
        while (before[start] != '\0' && before[start] == after[start])
            start++;
        while (start + tail < MIN(lengths[0], lengths[1]) &&
               before[lengths[0] - tail - 1] == after[lengths[1] - tail - 1])
            tail++;
    }
    g_autofree char *old = before != NULL ? excerpt(before, start, tail) : NULL;
    g_autofree char *new = after != NULL ? excerpt(after, start, tail) : NULL;
    g_autofree char *title = heading != NULL ? sc_text_clip(heading, MAX_TEXT_CHARS) : NULL;
    const char *kind = finder->sort == IMAGES ? SC_CHANGE_IMAGE : SC_CHANGE_TEXT;
    if (finder->sort == CONTROLS && (before == NULL || after == NULL))
        kind = before == NULL ? SC_CHANGE_CONTROL_ADDED : SC_CHANGE_CONTROL_REMOVED;
    sc_run_add_change(finder->found, &(ScChange){kind, old, new, title, NULL}, finder->check->page->url);
}

static bool read_alike(const char *one, const char *other)
{
    if (g_str_equal(one, other))
        return true;
    g_autofree char *first = sc_item_steady_text(one);
    g_autofree char *second = sc_item_steady_text(other);
    return g_str_equal(first, second);
}

/* Texts that follow each other are one change, and so are the cells of a new column. */
static bool go_together(const ScItem *last, const ScItem *next)
{
    return next == last + 1 || (next->shape == last->shape && next->heading == last->heading);
}

/* Lists what one page has and the other lacks. `steady` is the set of the texts of the reference's second
 * load, or NULL. */
static void add_unpaired(const Finder *finder, const ScPairList *list, bool is_reference, GHashTable *steady)
{
    const ScItem *items = list->items;
    const ScItem *first = NULL;
    const ScItem *last = NULL;
    g_autoptr(GString) passage = g_string_new(NULL);
    for (int i = 0; i <= list->count; i++) {
        const ScItem *item = i < list->count ? &items[i] : NULL;
        if (item != NULL && (!sc_is_unpaired(list, i) ||
                             (steady != NULL && g_hash_table_contains(steady, item->text) != is_reference)))
            continue;
        if (last != NULL && (item == NULL || finder->sort != TEXTS || !go_together(last, item))) {
            add(finder, is_reference ? passage->str : NULL, is_reference ? NULL : passage->str,
                first->heading);
            last = NULL;
            g_string_truncate(passage, 0);
        }
        if (item != NULL)
            g_string_append_printf(passage, "%s%s", last != NULL ? " · " : "", item->text);
        first = last != NULL ? first : item;
        last = item;
    }
}

static GHashTable *text_set(const GArray *items)
{
    GHashTable *texts = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH (const ScItem, item, items)
        g_hash_table_add(texts, (gpointer)item->text);
    return texts;
}

/* `again` is of the reference's second load, or NULL. */
static void compare_items(const Finder *finder, const GArray *now, const GArray *before, const GArray *again)
{
    g_auto(ScPairList) ours = {0};
    g_auto(ScPairList) theirs = {0};
    g_auto(ScPairList) later = {0};
    g_auto(ScPairList) earlier = {0};
    sc_items_pair(now, before, &ours, &theirs);
    if (again != NULL)
        sc_items_pair(again, before, &later, &earlier);
    for (int i = 0; i < theirs.count; i++) {
        const char *old = g_array_index(before, ScItem, i).text;
        const ScItem *item = sc_is_unpaired(&theirs, i) ? NULL : &g_array_index(now, ScItem, theirs.peers[i]);
        bool is_steady =
            again == NULL || (!sc_is_unpaired(&earlier, i) &&
                              read_alike(old, g_array_index(again, ScItem, earlier.peers[i]).text));
        if (item != NULL && is_steady && !read_alike(old, item->text))
            add(finder, old, item->text, item->heading);
    }
    g_autoptr(GHashTable) steady = again != NULL ? text_set(again) : NULL;
    add_unpaired(finder, &theirs, true, steady);
    add_unpaired(finder, &ours, false, steady);
}

static void compare_contents(const ScCheck *check)
{
    const ScReviews *reviews = check->run->passes & SC_PASS_LOOK ? sc_reviews_of(check) : NULL;
    const ScReview *review = reviews != NULL && reviews->count > 0 ? reviews->at[0].review : NULL;
    bool has_again = check->reference_again != check->reference;
    const ScLook *look_again = has_again ? sc_drawing_on(check->reference_again, (ScScreen){0}) : NULL;
    bool is_drawn = review != NULL && review->before != NULL && (!has_again || look_again != NULL);
    g_autoptr(ScScene) scene_again = is_drawn && has_again ? sc_scene_new(look_again) : NULL;
    g_auto(Contents) now = contents_of(check->facts, is_drawn ? review->now : NULL);
    g_auto(Contents) before = contents_of(check->reference, is_drawn ? review->before : NULL);
    g_auto(Contents) again = contents_of(check->reference_again, scene_again);
    g_autoptr(ScRun) all = sc_run_new();
    for (Sort sort = 0; sort < SORT_COUNT; sort++)
        compare_items(&(Finder){check, all, sort}, now.items[sort], before.items[sort],
                      has_again ? again.items[sort] : NULL);
    g_ptr_array_sort(all->changes, sc_change_order);
    for (guint i = 0; i < MIN(all->changes->len, MAX_CHANGES_A_PAGE); i++)
        sc_run_add_change(check->found, all->changes->pdata[i], check->page->url);
    if (all->changes->len > MAX_CHANGES_A_PAGE)
        sc_run_add_gap(check->found, "Some pages have more changes than the %d that are listed of each.",
                       MAX_CHANGES_A_PAGE);
}

void sc_changes_find(const ScCheck *check)
{
    const char *path = sc_url_text_local(check->page->url);
    bool works = check->condition == SC_CONDITION_WORKING;
    bool worked = check->reference_condition == SC_CONDITION_WORKING;
    bool has_moved = works && worked &&
                     sc_url_similar_paths(check->reference->url, check->reference->final_url) &&
                     !sc_url_similar_paths(check->facts->url, check->facts->final_url);
    ScChange change = {0};
    if (works && sc_condition_is_absent(check->reference_condition, check->reference))
        change = (ScChange){SC_CHANGE_PAGE_ADDED, .after = path};
    else if (worked && (has_moved || sc_condition_is_absent(check->condition, check->facts)))
        change = (ScChange){SC_CHANGE_PAGE_REMOVED, path,
                            .after = has_moved ? check->facts->final_url->path : NULL};
    else if (works && worked && sc_facts_get(check->facts, "outline") != NULL &&
             sc_facts_get(check->reference, "outline") != NULL &&
             sc_facts_get(check->reference_again, "outline") != NULL)
        compare_contents(check);
    if (change.kind != NULL)
        sc_run_add_change(check->found, &change, check->page->url);
}

bool sc_changes_need_second_load(const ScRun *found, const ScRun *run)
{
    SC_EACH_POINTER (const ScChange, change, found->changes) {
        g_autofree char *key = sc_change_key(change);
        if (!sc_change_is_of_page(change) && run->changes->len < SC_MAX_CHANGES &&
            !g_hash_table_contains(run->changes_by_key, key))
            return true;
    }
    return false;
}
