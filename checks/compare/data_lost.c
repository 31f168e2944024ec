/* The pair rule on data that no longer arrives: an empty list, a blank column, a chart without marks. Data
 * that was taken out together with its place on the page is left to the other rules. */
#include "checks/compare/blank_fields.h"
#include "checks/compare/content_diff.h"
#include "checks/compare/failed_files.h"
#include "checks/compare/wording.h"
#include "checks/press/press.h"
#include "checks/rules/failed_requests.h"
#include "model/pairing/peers.h"
#include "model/text.h"
#include "model/words.h"

#define MIN_ITEMS 3
#define MARKS_LOST_RATIO 5
#define MAX_NOTICE_CHARS 120

static const ScList *list_at(const ScPairList *lists, int index)
{
    return &((const ScList *)lists->items)[index];
}

static ScKey by_first_item(const ScPairList *lists, int index)
{
    const GArray *items = list_at(lists, index)->items;
    const GPtrArray *cells = items->len > 0 ? g_array_index(items, ScListItem, 0).cells : NULL;
    return cells != NULL && cells->len > 0 ? sc_key_add_text(0, cells->pdata[0]) : 0;
}

static ScKey by_headers(const ScPairList *lists, int index)
{
    ScKey key = 0;
    SC_EACH (const ScListField, field, list_at(lists, index)->fields)
        key = field->name != NULL ? sc_key_add_text(key, field->name) : key;
    return key;
}

static ScKey by_place(const ScPairList *lists, int index)
{
    return sc_key_add_text(0, list_at(lists, index)->place);
}

static ScKey by_name(const ScPairList *lists, int index)
{
    const char *name = list_at(lists, index)->name;
    return name != NULL ? sc_key_add_text(0, name) : 0;
}

static ScKey by_place_and_name(const ScPairList *lists, int index)
{
    return sc_key_add(by_place(lists, index), by_name(lists, index));
}

static ScKey by_place_and_first_item(const ScPairList *lists, int index)
{
    return sc_key_add(by_place(lists, index), by_first_item(lists, index));
}

/* The preview's lists, paired with those of one load of the reference. */
typedef struct {
    const ScFacts *preview, *reference;
    ScPairList now, before;
} Peers;

static void clear_peers(Peers *peers)
{
    sc_pair_list_clear(&peers->now);
    sc_pair_list_clear(&peers->before);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Peers, clear_peers)

static Peers pair_lists(const ScFacts *preview, const ScFacts *reference)
{
    static const ScPairStep steps[] = {
        {by_place_and_first_item, SC_PAIR_IF_AS_MANY, NULL},
        {by_place_and_name, SC_PAIR_IF_AS_MANY, NULL},
        {by_headers, SC_PAIR_IF_AS_MANY, NULL},
        {by_first_item, SC_PAIR_IF_UNIQUE, NULL},
        {by_place, SC_PAIR_IF_UNIQUE, NULL},
        {0},
    };
    Peers peers = {preview, reference,
                   sc_pair_list(preview->lists.found->data, (int)preview->lists.found->len),
                   sc_pair_list(reference->lists.found->data, (int)reference->lists.found->len)};
    sc_pair(&peers.now, &peers.before, steps);
    return peers;
}

static int count_vacancies(const ScFacts *facts, const ScList *list)
{
    int count = 0;
    SC_EACH_POINTER (const char, place, facts->lists.vacancies)
        count += g_str_equal(place, list->place);
    return count;
}

static bool says_nothing_is_here(const char *text)
{
    return g_utf8_strlen(text, -1) <= MAX_NOTICE_CHARS && sc_words_match(text, "<noRecords>");
}

static int count_notices(const ScFacts *facts)
{
    int count = 0;
    SC_EACH (const ScBlock, block, facts->outline.page_blocks)
        count += says_nothing_is_here(block->text);
    return count;
}

/* Whether the heading has nothing below it in the content area. */
static bool heads_nothing(const ScFacts *facts, const char *heading)
{
    SC_EACH (const ScBlock, block, facts->outline.blocks) {
        if (block->level > 1 && !block->closed && sc_text_equal(block->text, heading))
            return block + 1 == block_end || (block[1].level > 0 && block[1].level <= block->level);
    }
    return false;
}

/* Whether most of its items are still on the page, in any form, or one click away. */
static bool is_still_shown(const ScList *list, const ScFacts *preview)
{
    g_autoptr(GHashTable) phrases = sc_phrases_new(preview->outline.page_blocks);
    guint shown = 0;
    SC_EACH (const ScListItem, item, list->items) {
        int balance = 0;
        /* Any number would match any other. */
        SC_EACH_POINTER (const char, cell, item->cells) {
            if (sc_text_matches(cell, "\\p{L}"))
                balance += sc_phrases_keep(phrases, cell, NULL) ? 1 : -1;
        }
        shown += balance > 0;
    }
    return shown * 2 > list->items->len;
}

/* As when a table has become cards, with other records. */
static bool has_successor(const Peers *peers, const ScList *list)
{
    for (int i = 0; i < peers->now.count; i++) {
        const ScList *other = list_at(&peers->now, i);
        if (sc_is_unpaired(&peers->now, i) && other->count >= MIN_ITEMS &&
            other->fields->len * 2 > list->fields->len && !g_str_equal(other->place, list->place))
            return true;
    }
    return false;
}

/* A list that is gone is empty if its container, its heading or a notice is left in its place. */
static bool is_emptied(const Peers *peers, int index)
{
    const ScList *list = list_at(&peers->before, index);
    const ScList *peer =
        sc_is_unpaired(&peers->before, index) ? NULL : list_at(&peers->now, peers->before.peers[index]);
    if (list->count < MIN_ITEMS || (peer != NULL && peer->count > 1))
        return false;
    bool is_vacant = count_vacancies(peers->preview, list) > count_vacancies(peers->reference, list);
    bool has_notice = count_notices(peers->preview) > count_notices(peers->reference);
    bool is_bare =
        heads_nothing(peers->preview, list->heading) && !heads_nothing(peers->reference, list->heading);
    bool is_record = peer != NULL && peer->fields->len > 1 && peer->fields->len * 2 > list->fields->len;
    return (is_vacant || has_notice || is_bare) && !is_record && !has_successor(peers, list) &&
           !is_still_shown(list, peers->preview);
}

/* Those (const ScList *) of the reference. */
static GPtrArray *emptied_lists(const ScFacts *preview, const ScFacts *reference)
{
    g_auto(Peers) peers = pair_lists(preview, reference);
    GPtrArray *emptied = g_ptr_array_new();
    for (int i = 0; i < peers.before.count; i++) {
        if (is_emptied(&peers, i))
            g_ptr_array_add(emptied, (gpointer)list_at(&peers.before, i));
    }
    return emptied;
}

void sc_emptied_lists_excuse(ScContentDiff *diff, const ScCheck *check)
{
    if (!sc_is_between_accounts(check) || sc_facts_get(check->facts, "lists") == NULL)
        return;
    g_autoptr(GPtrArray) emptied = emptied_lists(check->facts, check->reference);
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH_POINTER (const ScList, list, emptied) {
        SC_EACH (const ScListItem, item, list->items) {
            SC_EACH_POINTER (const char, cell, item->cells)
                g_hash_table_add(texts, (gpointer)cell);
        }
    }
    SC_EACH (ScDiffItem, item, diff->items) {
        bool is_record = item->block->listed ? item->rarer : g_hash_table_contains(texts, item->block->text);
        if (emptied->len > 0 && is_record)
            *item = (ScDiffItem){.block = item->block, .explained = true};
    }
}

/* As in: table "Orders". */
static char *name_of(const char *noun, const char *name)
{
    return name != NULL ? g_strdup_printf("%s \"%s\"", noun, name) : g_strdup(noun);
}

static char *name_of_list(const ScList *list)
{
    return name_of(list->is_table ? "table" : "list", list->name);
}

static char *lines_of(const GPtrArray *names)
{
    GString *lines = g_string_new(NULL);
    SC_EACH_POINTER (const char, name, names)
        g_string_append_printf(lines, "%s%s", lines->len > 0 ? "\n" : "", name);
    return g_string_free(lines, FALSE);
}

/* A page has one finding of each kind, which names the first of the things that lost their data. */
static void report(const ScCheck *check, ScFinding evidence, const GPtrArray *names, const char *predicate)
{
    const char *first = names->pdata[0];
    g_autofree char *lines = lines_of(names);
    evidence.cause = evidence.cause != NULL ? evidence.cause : first;
    evidence.parts = lines;
    evidence.detail = names->len > 1 ? lines : NULL;
    sc_check_emit(check, evidence, "The %s %s", first, predicate);
}

static void check_lists(const ScCheck *check)
{
    g_autoptr(GPtrArray) emptied = emptied_lists(check->facts, check->reference);
    g_autoptr(GPtrArray) again = emptied_lists(check->facts, check->reference_again);
    if (emptied->len == 0 || again->len == 0)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    SC_EACH_POINTER (const ScList, list, emptied)
        g_ptr_array_add(names, name_of_list(list));
    const ScList *first = emptied->pdata[0];
    g_autofree char *predicate = g_strdup_printf("is empty, and has %d items on production", first->count);
    ScFinding evidence = {.subject = "list",
                          .reference_selector = first->selector,
                          .for_review = sc_is_between_accounts(check)};
    report(check, evidence, names, predicate);
}

/* The first of the preview's lists with blank fields, or NULL. All such fields are added to `names`. */
static const ScList *find_blank_fields(const ScFacts *preview, const ScFacts *reference, GPtrArray *names,
                                       bool *are_zero)
{
    g_auto(Peers) peers = pair_lists(preview, reference);
    const ScList *first = NULL;
    for (int i = 0; i < peers.before.count; i++) {
        const ScList *before = list_at(&peers.before, i);
        if (sc_is_unpaired(&peers.before, i) || before->count < MIN_ITEMS)
            continue;
        const ScList *now = list_at(&peers.now, peers.before.peers[i]);
        g_autoptr(GArray) blanks = sc_blank_fields_find(now, before);
        SC_EACH (const ScBlankField, blank, blanks) {
            const char *header = blank->before->name;
            g_ptr_array_add(names, header != NULL ? name_of("column", header)
                                                  : name_of("field with", blank->example));
            *are_zero = first == NULL ? blank->is_zero : *are_zero;
            first = first == NULL ? now : first;
        }
    }
    return first;
}

static void check_fields(const ScCheck *check)
{
    bool is_zero = false;
    g_autoptr(GPtrArray) again = g_ptr_array_new_with_free_func(g_free);
    if (find_blank_fields(check->facts, check->reference_again, again, &is_zero) == NULL)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    const ScList *list = find_blank_fields(check->facts, check->reference, names, &is_zero);
    if (list == NULL)
        return;
    g_autofree char *name = name_of_list(list);
    g_autofree char *predicate =
        g_strdup_printf("is %s in every item of the %s", is_zero ? "zero" : "blank", name);
    /* An example is one record's, so it would give each page of a route a cause of its own. */
    const char *cause = g_str_has_prefix(names->pdata[0], "column") ? NULL : list->place;
    report(check, (ScFinding){.subject = "field", .cause = cause, .selector = list->selector}, names,
           predicate);
}

static ScKey by_chart_place(const ScPairList *charts, int index)
{
    return sc_key_add_text(0, ((const ScChart *)charts->items)[index].place);
}

static ScKey by_chart_name(const ScPairList *charts, int index)
{
    const char *name = ((const ScChart *)charts->items)[index].name;
    return name != NULL ? sc_key_add_text(0, name) : 0;
}

static ScKey by_chart_place_and_name(const ScPairList *charts, int index)
{
    return sc_key_add(by_chart_place(charts, index), by_chart_name(charts, index));
}

/* Bars that became a line are fewer marks too, but span as much. */
static bool has_lost_marks(const ScChart *now, const ScChart *before)
{
    return now->marks * MARKS_LOST_RATIO < before->marks && now->cover * MARKS_LOST_RATIO < before->cover;
}

/* Those (const ScChart *) of the preview. */
static GPtrArray *emptied_charts(const GArray *charts, const GArray *reference)
{
    static const ScPairStep steps[] = {{by_chart_place_and_name, SC_PAIR_IF_AS_MANY, NULL},
                                       {by_chart_place, SC_PAIR_IF_AS_MANY, NULL},
                                       {by_chart_name, SC_PAIR_IF_UNIQUE, NULL},
                                       {0}};
    g_auto(ScPairList) now = sc_pair_list(charts->data, (int)charts->len);
    g_auto(ScPairList) before = sc_pair_list(reference->data, (int)reference->len);
    sc_pair(&now, &before, steps);
    GPtrArray *emptied = g_ptr_array_new();
    for (int i = 0; i < now.count; i++) {
        const ScChart *chart = &g_array_index(charts, ScChart, i);
        if (!sc_is_unpaired(&now, i) &&
            has_lost_marks(chart, &g_array_index(reference, ScChart, now.peers[i])))
            g_ptr_array_add(emptied, (gpointer)chart);
    }
    return emptied;
}

static void check_charts(const ScCheck *check)
{
    g_autoptr(GPtrArray) emptied = emptied_charts(check->facts->charts, check->reference->charts);
    g_autoptr(GPtrArray) again = emptied_charts(check->facts->charts, check->reference_again->charts);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    const ScChart *first = NULL;
    SC_EACH_POINTER (const ScChart, chart, emptied) {
        if (!g_ptr_array_find(again, chart, NULL))
            continue;
        g_ptr_array_add(names, name_of("chart", chart->name));
        first = first != NULL ? first : chart;
    }
    if (first != NULL)
        report(check, (ScFinding){.subject = "chart", .selector = first->selector}, names,
               first->marks == 0 ? "draws no data" : "draws under a fifth of production's marks");
}

/* Whether one of its own requests for data failed in a way that is resource/failed. */
static bool lacks_an_answer(const ScCheck *check, const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        bool counts = resource->kind == SC_RESOURCE_FETCH && sc_resource_is_ours(check, resource) &&
                      !sc_resource_is_rejected(resource) && !sc_resource_is_excused(check, resource);
        g_autofree char *fault = counts ? sc_resource_fault(facts, resource) : NULL;
        if (fault != NULL)
            return true;
    }
    return false;
}

static int count_withheld(const ScCheck *check, const ScFacts *facts)
{
    int count = 0;
    SC_EACH (const ScResource, resource, facts->resources)
        count += resource->kind == SC_RESOURCE_FETCH && !resource->noise && !resource->is_held &&
                 sc_was_withheld(check->settings, resource->failure, resource->status);
    return count;
}

static void check_data(const ScCheck *check)
{
    /* The request that failed says where to look. */
    if (sc_file_newly_fails(check, SC_RESOURCE_SCRIPT) ||
        (lacks_an_answer(check, check->facts) && !lacks_an_answer(check, check->reference)))
        return;
    /* The preview's API may be on a host that we were told to block. */
    if (count_withheld(check, check->facts) > count_withheld(check, check->reference))
        return;
    check_lists(check);
    check_fields(check);
    check_charts(check);
    sc_check_blanked_fields(check);
}

const ScRule sc_data_rules[] = {
    SC_RULE("compare/data-lost", WARNING, "Data is gone",
            "A list or table with three items or more is now empty, a column or field is blank or zero in "
            "every item, or a chart draws under a fifth of production's marks. With credentials an empty "
            "list is only to review.",
            "Check that the data arrives, and that the page reads the fields that it has." SC_IF_INTENDED,
            .gate = SC_GATE_ERROR, .reads = {"outline", "lists", "charts"}, .detail_label = "Lost",
            .clues = SC_FOLLOWS_FAILED_CODE, .pair = check_data,
            SC_EXPLAINED_BY({"compare/content-shorter", .only = "list"},
                            {"compare/content-shorter", .only = "field"},
                            {"compare/section-missing", .only = "list"})),
    {0},
};
