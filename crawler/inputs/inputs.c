#include "crawler/inputs/inputs.h"

#include "model/identity.h"
#include "model/text.h"

#define FIRST_CHANCES 4

ScInputs *sc_inputs_new(const ScAnswersSettings *settings, const char *const *folders, bool skips_work)
{
    ScInputs inputs = {.settings = *settings,
                       .skips_work = skips_work,
                       .pages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (skips_work && folders[SC_SIDE_CHECKED] != NULL && folders[SC_SIDE_REFERENCE] != NULL)
        inputs.settings.changes = sc_folder_changes_new(folders[SC_SIDE_CHECKED], folders[SC_SIDE_REFERENCE]);
    return g_memdup2(&inputs, sizeof inputs);
}

void sc_inputs_free(ScInputs *inputs)
{
    if (inputs == NULL)
        return;
    sc_folder_changes_free(inputs->settings.changes);
    g_hash_table_unref(inputs->pages);
    g_free(inputs);
}

static const ScUrl *start_of(const ScInputs *inputs, int side)
{
    return inputs->settings.sites[side]->start;
}

void sc_inputs_begin(ScInputs *inputs, void (*on_answer)(void *data), void *data)
{
    inputs->settings.on_answer = on_answer;
    inputs->settings.data = data;
    inputs->answers = sc_answers_new(&inputs->settings);
    /* A folder may serve the start page again, as its fallback. */
    if (inputs->settings.changes != NULL)
        sc_inputs_of_page(inputs, start_of(inputs, SC_SIDE_CHECKED));
}

void sc_inputs_end(ScInputs *inputs)
{
    g_clear_pointer(&inputs->answers, sc_answers_free);
}

bool sc_inputs_take_chance(ScInputs *inputs)
{
    bool has_chance = inputs->tried < FIRST_CHANCES + 3 * inputs->confirmed + inputs->refuted;
    inputs->tried += has_chance;
    return has_chance;
}

bool sc_inputs_mostly_mislead(const ScInputs *inputs)
{
    return inputs->refuted > inputs->confirmed + 1;
}

static ScAnswered answered(ScInputs *inputs, const ScUrl *url)
{
    bool has_room = g_hash_table_size(inputs->pages) < SC_MAX_COMPARED_PAGES;
    if (!sc_url_same_origin(url, start_of(inputs, SC_SIDE_CHECKED)) ||
        !(has_room || g_hash_table_contains(inputs->pages, url->href)))
        return (ScAnswered){.likeness = SC_LIKENESS_UNKNOWN};
    g_hash_table_add(inputs->pages, g_strdup(url->href));
    ScAnswered page = sc_answers_to(inputs->answers, url, false);
    /* One record cannot stand for both loads of a page that fails. */
    if (page.status >= 400 && page.record == NULL)
        page.likeness = MIN(page.likeness, SC_LIKENESS_UNKNOWN);
    return page;
}

ScLikeness sc_inputs_of_page(ScInputs *inputs, const ScUrl *url)
{
    return answered(inputs, url).likeness;
}

bool sc_inputs_check_host(ScInputs *inputs, const ScUrl *url)
{
    return answered(inputs, url).checks_host;
}

/* The same inputs can still go wrong on one origin alone, as when another site's API lets only production in.
 * And nothing is known of what comes over a socket. */
static bool may_depend_on_origin(const ScInputs *inputs, const ScFacts *facts)
{
    SC_EACH (const ScResource, file, facts->resources) {
        if (!file->noise && file->failure != SC_FAILURE_BLOCKED &&
            (file->failure != SC_FAILURE_NONE ||
             (file->status >= 400 && (!file->own || file->status != 404))))
            return true;
    }
    SC_EACH (const ScSeenLink, link, facts->links) {
        if (sc_url_similar_origins(link->url, start_of(inputs, SC_SIDE_REFERENCE)))
            return true;
    }
    return facts->log->len + facts->mixed->len + facts->held->len > 0 || facts->socket_url != NULL;
}

static bool is_whole(const ScFacts *facts)
{
    return facts->status < 400 && facts->failure == SC_FAILURE_NONE && !facts->off_site && !facts->stalled &&
           facts->flaky == NULL && facts->failed->len == 0 && facts->unfinished_passes == 0 &&
           facts->inputs->len < SC_MAX_INPUTS;
}

/* Our request has none of the page's own headers and cookies, so it must be seen to get what the page got. */
static bool is_what_page_got(const ScFacts *facts, const ScInput *input, const ScAnswered *answer)
{
    const ScResource *got = sc_resource_find(facts, input->url);
    if (answer->status >= 300 && answer->status < 400)
        return true;
    if (input->is_file)
        return got == NULL || got->status == answer->status;
    bool is_document =
        facts->has_document && facts->redirects->len == 0 && g_str_equal(input->url, facts->url->href);
    return answer->status < 300 &&
           (is_document ? facts->bytes == answer->bytes : got == NULL || got->bytes == answer->bytes);
}

static ScLikeness likeness_of_input(ScInputs *inputs, const ScFacts *facts, const ScInput *input)
{
    g_autoptr(ScUrl) url = sc_url_parse(input->url);
    if (url == NULL || input->may_write)
        return SC_LIKENESS_UNKNOWN;
    /* A script may choose its API by the name of its host. */
    if (!sc_url_same_origin(url, start_of(inputs, SC_SIDE_CHECKED)))
        return input->is_file ? SC_LIKENESS_SAME : SC_LIKENESS_UNKNOWN;
    ScAnswered answer = sc_answers_to(inputs->answers, url, input->is_file);
    return answer.likeness < SC_LIKENESS_RENAMED ||
                   (!answer.checks_host && is_what_page_got(facts, input, &answer))
               ? answer.likeness
               : SC_LIKENESS_UNKNOWN;
}

ScLikeness sc_inputs_of_load(ScInputs *inputs, const ScFacts *facts)
{
    if (facts == NULL || !is_whole(facts) || may_depend_on_origin(inputs, facts))
        return SC_LIKENESS_UNKNOWN;
    ScLikeness likeness = facts->inputs->len > 0 ? SC_LIKENESS_SAME : SC_LIKENESS_UNKNOWN;
    SC_EACH (const ScInput, input, facts->inputs) {
        ScLikeness own = likeness_of_input(inputs, facts, input);
        likeness = MIN(likeness, own);
    }
    return likeness;
}

bool sc_inputs_spare_rendering(ScInputs *inputs, const ScUrl *url)
{
    const ScFolderChanges *changes = inputs->settings.changes;
    if (changes == NULL || url->fragment != NULL)
        return false;
    ScAnswered page = answered(inputs, url);
    g_autofree char *name = sc_folder_page_name(url);
    return page.likeness == SC_LIKENESS_SAME && page.record != NULL && !page.mentions &&
           (!page.has_scripts || (changes->has_only_pages && !g_hash_table_contains(changes->aimed, name)));
}

/* The JSON of a record of the preview, with its addresses moved to that side. */
static cJSON *parse_on_side(const ScInputs *inputs, const char *record, int side)
{
    g_autofree char *text =
        sc_text_on_origin(record, start_of(inputs, SC_SIDE_CHECKED)->origin, start_of(inputs, side)->origin);
    return cJSON_Parse(text);
}

ScFacts *sc_inputs_unrendered(ScInputs *inputs, const ScUrl *url, int side)
{
    ScAnswered page = answered(inputs, url);
    inputs->has_passed_scripts |= page.has_scripts;
    g_autoptr(ScUrl) moved = sc_url_on_origin(url, start_of(inputs, side)->origin);
    ScFacts *facts = sc_facts_new(moved);
    sc_record_drop_json(facts);
    g_autofree char *record = sc_packed_text_read(page.record);
    sc_record_add(facts, parse_on_side(inputs, record, side));
    sc_record_set(facts, cJSON_CreateNumber(page.status), "load/status");
    sc_record_set(facts, cJSON_CreateNumber((double)MAX(page.bytes, 0)), "load/bytes");
    sc_record_set(facts, cJSON_CreateTrue(), "crawl/isUnrendered");
    return facts;
}

ScFacts *sc_inputs_stand_in(const ScInputs *inputs, const ScFacts *ours)
{
    g_autofree char *record = cJSON_PrintUnformatted(ours->record);
    ScFacts *theirs = sc_record_read(parse_on_side(inputs, record, SC_SIDE_REFERENCE), NULL);
    if (inputs->settings.is_kept_from_index && sc_text_matches(theirs->header_robots, "^noindex$"))
        sc_record_set(theirs, cJSON_CreateNull(), "load/robots");
    return theirs;
}

bool sc_inputs_vouch_for(ScInputs *inputs, const ScUrl *url)
{
    ScAnswered page = answered(inputs, url);
    /* Its scripts may ask for more, so the rendered pages' must have got the same on both sites. */
    return sc_inputs_spare_rendering(inputs, url) ||
           (page.likeness == SC_LIKENESS_SAME && page.status == 200 &&
            (!page.has_scripts || (inputs->confirmed > 0 && inputs->refuted == 0)));
}

GPtrArray *sc_inputs_take_unseen(ScInputs *inputs)
{
    GPtrArray *urls = g_ptr_array_new_with_free_func((GDestroyNotify)sc_url_free);
    if (!inputs->has_passed_scripts)
        return urls;
    g_autoptr(GList) paths =
        g_list_sort(g_hash_table_get_values(inputs->settings.changes->unseen), (GCompareFunc)g_strcmp0);
    for (const GList *path = paths; path != NULL; path = path->next)
        g_ptr_array_add(urls, sc_url_resolve(start_of(inputs, SC_SIDE_CHECKED), path->data));
    g_hash_table_remove_all(inputs->settings.changes->unseen);
    return urls;
}
