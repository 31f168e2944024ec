#include "crawler/inputs/history.h"

#include "crawler/inputs/likeness.h"
#include "model/each.h"
#include "model/identity.h"
#include "model/known.h"
#include "model/text.h"

#include <string.h>

#define MAX_SAVED_NAMES 20
#define MIN_NAME_CHARS 3
/* What makes a page likely to show the fault of a save. A changed file that it shares counts by its share. */
#define NAMED_LIKE_THE_FILE 2000
#define OWN_FILE_CHANGED 1000

struct ScHistory {
    GHashTable *inputs;   /* ScWatched, by address. */
    GPtrArray *pages;     /* ScWatchedPage *, in the order in which they were found. */
    GHashTable *by_local; /* The same. */
    GHashTable *loading;  /* ScWatchedPage: this round's, by `local`. */
    GPtrArray *saved; /* char *: the files saved since the last round that was completed, in lower case. */
    unsigned changes;
    bool awaits_change;
    ScSiteEntry entry;
};

static void free_input(gpointer input)
{
    g_free(((ScWatched *)input)->address);
    g_free(input);
}

static ScWatchedPage *page_new(const char *local)
{
    ScWatchedPage page = {g_strdup(local), g_hash_table_new(NULL, NULL),
                          .pressed = g_hash_table_new(NULL, NULL)};
    return g_memdup2(&page, sizeof page);
}

static void free_page(gpointer data)
{
    ScWatchedPage *page = data;
    g_free(page->local);
    g_hash_table_unref(page->loaded);
    g_hash_table_unref(page->pressed);
    g_free(page);
}

ScHistory *sc_history_new(void)
{
    ScHistory history = {.inputs = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_input),
                         .pages = g_ptr_array_new_with_free_func(free_page),
                         .by_local = g_hash_table_new(g_str_hash, g_str_equal),
                         .loading = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_page),
                         .saved = g_ptr_array_new_with_free_func(g_free)};
    return g_memdup2(&history, sizeof history);
}

void sc_history_free(ScHistory *history)
{
    if (history == NULL)
        return;
    g_hash_table_unref(history->by_local);
    g_hash_table_unref(history->loading);
    g_ptr_array_unref(history->pages);
    g_hash_table_unref(history->inputs);
    g_ptr_array_unref(history->saved);
    g_free(history->entry.prefix);
    g_free(history->entry.origin);
    g_free(history);
}

ScSiteEntry *sc_history_entry(ScHistory *history)
{
    return &history->entry;
}

void sc_history_note_save(ScHistory *history, const char *path)
{
    if (history->saved->len == MAX_SAVED_NAMES)
        g_ptr_array_remove_index(history->saved, 0);
    history->awaits_change = history->pages->len > 0;
    g_ptr_array_add(history->saved, g_ascii_strdown(path, -1));
}

void sc_history_doubt_all(ScHistory *history)
{
    SC_EACH_POINTER (ScWatchedPage, page, history->pages)
        page->is_due = true;
}

unsigned sc_history_changes(const ScHistory *history)
{
    return history->changes;
}

/* A dependency changes with an install, which gives its files other addresses. */
static bool may_change(const ScWatched *input)
{
    return !input->is_fixed && (input->is_document || strstr(input->address, "node_modules") == NULL);
}

GPtrArray *sc_history_to_ask(ScHistory *history, bool only_new)
{
    GPtrArray *asked = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, history->inputs);
    for (gpointer value; g_hash_table_iter_next(&iterator, NULL, &value);) {
        ScWatched *input = value;
        if (!may_change(input) || (only_new && input->is_known))
            continue;
        /* A save came before it could be asked for. */
        input->has_changed |= !only_new && !input->is_known;
        g_ptr_array_add(asked, input);
    }
    return asked;
}

void sc_history_hear(ScHistory *history, ScWatched *watched, const ScResponse *response)
{
    guint64 digest = sc_response_digest(response);
    bool has_changed = watched->is_known && digest != watched->digest;
    history->changes += has_changed;
    watched->has_changed |= has_changed;
    watched->is_known = true;
    watched->status = response->status;
    watched->digest = digest;
    SC_EACH_POINTER (const char, header, response->headers)
        watched->is_fixed |= sc_text_matches(header, "^cache-control:.*immutable");
}

static bool is_named_like_a_save(const ScHistory *history, const ScWatchedPage *page)
{
    g_autofree char *lower = g_ascii_strdown(page->local, -1);
    g_auto(GStrv) words = g_strsplit_set(lower, "/.?#", -1);
    SC_EACH_POINTER (const char, saved, history->saved) {
        for (char **word = words; *word != NULL; word++) {
            if (strlen(*word) >= MIN_NAME_CHARS && strstr(saved, *word) != NULL)
                return true;
        }
    }
    return false;
}

/* Our request has none of the page's own headers, so a refusal tells nothing of what the page gets. */
static bool is_refused(const ScWatched *input)
{
    return !input->is_document && input->status >= 400 && input->status < 500 && input->status != 404;
}

static void weigh_inputs(ScWatchedPage *page, GHashTable *inputs)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, inputs);
    for (gpointer key; g_hash_table_iter_next(&iterator, &key, NULL);) {
        const ScWatched *input = key;
        page->is_opaque |= is_refused(input);
        /* Following a link loads the files of another page, which is then due itself. */
        if (!input->has_changed || (inputs == page->pressed && input->loads > 0))
            continue;
        page->is_due = true;
        page->likelihood = MAX(page->likelihood, OWN_FILE_CHANGED / MAX(input->loads, 1));
    }
}

bool sc_history_conclude(ScHistory *history)
{
    bool has_changed = false;
    SC_EACH_POINTER (ScWatchedPage, page, history->pages) {
        page->likelihood = 0;
        weigh_inputs(page, page->loaded);
        weigh_inputs(page, page->pressed);
        page->likelihood += is_named_like_a_save(history, page) ? NAMED_LIKE_THE_FILE : 0;
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, history->inputs);
    for (gpointer input; g_hash_table_iter_next(&iterator, NULL, &input);) {
        has_changed |= ((ScWatched *)input)->has_changed;
        ((ScWatched *)input)->has_changed = false;
    }
    SC_EACH_POINTER (ScWatchedPage, page, history->pages)
        page->is_due |= page->is_opaque && !has_changed;
    history->awaits_change &= !has_changed;
    return has_changed;
}

bool sc_history_awaits_change(const ScHistory *history)
{
    return history->awaits_change;
}

static int by_likelihood(gconstpointer a, gconstpointer b)
{
    return (int)(*(ScWatchedPage *const *)b)->likelihood - (int)(*(ScWatchedPage *const *)a)->likelihood;
}

GPtrArray *sc_history_due(const ScHistory *history, const ScUrl *start)
{
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    SC_EACH_POINTER (ScWatchedPage, page, history->pages) {
        if (page->is_due)
            g_ptr_array_add(due, page);
    }
    g_ptr_array_sort(due, by_likelihood); /* It keeps the order otherwise. */
    GPtrArray *urls = g_ptr_array_new_with_free_func((GDestroyNotify)sc_url_free);
    SC_EACH_POINTER (const ScWatchedPage, page, due) {
        g_autofree char *href = g_strconcat(start->origin, page->local, NULL);
        ScUrl *url = sc_url_parse(href);
        if (url != NULL)
            g_ptr_array_add(urls, url);
    }
    return urls;
}

const ScWatchedPage *sc_history_settled(const ScHistory *history, const ScUrl *url)
{
    g_autofree char *href = sc_url_page_href(url);
    const ScWatchedPage *page = g_hash_table_lookup(history->by_local, sc_url_text_local(href));
    return page != NULL && !page->is_due ? page : NULL;
}

bool sc_history_has_settled(const ScHistory *history)
{
    SC_EACH_POINTER (const ScWatchedPage, page, history->pages) {
        if (!page->is_due && page->works)
            return true;
    }
    return false;
}

void sc_history_begin_round(ScHistory *history)
{
    g_hash_table_remove_all(history->loading);
}

static ScWatched *input_at(ScHistory *history, const char *address)
{
    g_autofree char *steady = sc_without_dev_stamps(address, -1);
    steady[strcspn(steady, "#")] = '\0';
    ScWatched *input = g_hash_table_lookup(history->inputs, steady);
    if (input == NULL) {
        input = g_new0(ScWatched, 1);
        input->address = g_steal_pointer(&steady);
        g_hash_table_insert(history->inputs, input->address, input);
    }
    return input;
}

void sc_history_note_request(const ScSituation *at, const ScOutgoing *request, void *data)
{
    ScHistory *history = data;
    const ScUrl *url = request->url;
    bool is_own = sc_url_same_origin(url, at->site->start);
    /* A save does not change another site, unless that runs on this machine. */
    if (at->page == NULL || sc_moment_is_users(at->moment) || !(is_own || sc_url_is_loopback(url)) ||
        sc_url_is_noise(url, at->site->start) || sc_url_is_dev_servers(url))
        return;
    ScWatchedPage *page = g_hash_table_lookup(history->loading, sc_url_local(at->page));
    if (page == NULL) {
        page = page_new(sc_url_local(at->page));
        g_hash_table_insert(history->loading, page->local, page);
    }
    GHashTable *inputs = at->moment == SC_MOMENT_LOADING ? page->loaded : page->pressed;
    if (!g_str_equal(request->method, "GET") || g_hash_table_size(inputs) >= SC_MAX_INPUTS) {
        page->is_opaque = true;
        return;
    }
    /* That a router fetches the data of a linked page says nothing of this one. */
    if (request->prefetch != SC_PREFETCH_NONE || sc_text_matches(url->query, "(^|&)_rsc="))
        return;
    ScWatched *input = input_at(history, is_own ? sc_url_local(url) : url->href);
    input->is_document |= sc_request_is_document(request);
    g_hash_table_add(inputs, input);
}

static void settle(ScHistory *history, const ScPage *gated)
{
    const char *local = sc_url_text_local(gated->url);
    ScWatchedPage *page = g_hash_table_lookup(history->by_local, local);
    if (page == NULL) {
        page = page_new(local);
        g_ptr_array_add(history->pages, page);
        g_hash_table_insert(history->by_local, page->local, page);
    }
    ScWatchedPage *fresh = g_hash_table_lookup(history->loading, local);
    if (fresh != NULL) {
        ScWatchedPage old = *page;
        page->loaded = fresh->loaded;
        page->pressed = fresh->pressed;
        fresh->loaded = old.loaded;
        fresh->pressed = old.pressed;
    }
    page->is_opaque = fresh == NULL || fresh->is_opaque;
    page->works = sc_page_works(gated);
    page->is_due = false;
}

static void count_load(gpointer input, G_GNUC_UNUSED gpointer same, gpointer used)
{
    ((ScWatched *)input)->loads++;
    g_hash_table_add(used, input);
}

static void note_use(gpointer input, G_GNUC_UNUSED gpointer same, gpointer used)
{
    g_hash_table_add(used, input);
}

static void reset_loads(G_GNUC_UNUSED gpointer address, gpointer input, G_GNUC_UNUSED gpointer data)
{
    ((ScWatched *)input)->loads = 0;
}

static gboolean is_unused(G_GNUC_UNUSED gpointer address, gpointer input, gpointer used)
{
    return !g_hash_table_contains(used, input);
}

void sc_history_end_round(ScHistory *history, const ScRun *run)
{
    SC_EACH_POINTER (const ScPage, page, run->pages)
        settle(history, page);
    /* A fault stays in the reports until it is mended, whichever file is saved meanwhile. */
    SC_EACH (const ScFinding, finding, run->findings) {
        ScWatchedPage *page = g_hash_table_lookup(history->by_local, sc_url_text_local(finding->page));
        if (page != NULL && run->reference != NULL && finding->state == SC_STATE_NEW &&
            finding->severity != SC_SEVERITY_INFO)
            page->is_due = true;
    }
    g_hash_table_remove_all(history->loading);
    g_ptr_array_set_size(history->saved, 0);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_hash_table_foreach(history->inputs, reset_loads, NULL);
    SC_EACH_POINTER (const ScWatchedPage, page, history->pages) {
        g_hash_table_foreach(page->loaded, count_load, used);
        g_hash_table_foreach(page->pressed, note_use, used);
    }
    g_hash_table_foreach_remove(history->inputs, is_unused, used);
}
