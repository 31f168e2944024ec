#include "sitemap/discover.h"

#include "model/each.h"
#include "net/timer.h"
#include "sitemap/read/download.h"
#include "sitemap/read/locate.h"

#include <string.h>

static const char *const usual_names[] = {"sitemap.xml", "sitemap_index.xml", "sitemap-index.xml",
                                          "sitemap/sitemap.xml"};

typedef struct {
    ScUrl *url;
    unsigned level; /* How many indexes led here. */
    bool is_guess;  /* Nothing said that it exists. */
    ScDownload *download;
} File;

struct ScDiscovery {
    ScDiscoverySettings settings;
    ScTimer *start;     /* There may be nothing to request, and on_done must not run within the start. */
    GQueue files;       /* File *, in the order in which their URLs are delivered. */
    GQueue guesses;     /* ScUrl *: tried one by one until some file has given a URL. */
    GHashTable *queued; /* The addresses of all files so far. */
    GHashTable *read;   /* Those that were read, and where they redirected to. */
    bool found;
    bool stopped;
    bool reached_file_limit;
    GPtrArray *problems;
    unsigned problem_count;
    char *failed_guess; /* A problem only if no other guess works. */
};

static void free_file(void *data)
{
    File *file = data;
    sc_download_free(file->download);
    sc_url_free(file->url);
    g_free(file);
}

static char *describe(const char *address, const char *fault)
{
    return g_strdup_printf("The sitemap %s %s.", address, fault);
}

static void add_problem(ScDiscovery *discovery, const char *address, const char *fault)
{
    if (++discovery->problem_count <= SC_MAX_SITEMAP_PROBLEMS)
        g_ptr_array_add(discovery->problems, describe(address, fault));
}

static ScLocator locator_for(const ScDiscovery *discovery, const ScUrl *base)
{
    const ScDiscoverySettings *settings = &discovery->settings;
    return (ScLocator){.base = base,
                       .origin = settings->move_onto_site ? settings->site->start->origin : NULL};
}

/* Adds a file to `queue`, unless it is known, excluded or past a limit. */
static void enqueue(ScDiscovery *discovery, GQueue *queue, const ScUrl *url, File file)
{
    if (g_hash_table_contains(discovery->queued, url->href) ||
        sc_url_matches_glob(url, discovery->settings.excludes))
        return;
    if (file.level > SC_MAX_INDEX_LEVELS) {
        add_problem(discovery, url->href,
                    "lies below more than " G_STRINGIFY(SC_MAX_INDEX_LEVELS) " indexes, and was not read");
    } else if (g_hash_table_size(discovery->queued) < SC_MAX_SITEMAP_FILES) {
        g_hash_table_add(discovery->queued, g_strdup(url->href));
        file.url = sc_url_copy(url);
        g_queue_push_tail(queue, g_memdup2(&file, sizeof file));
    } else if (!discovery->reached_file_limit) {
        discovery->reached_file_limit = true;
        add_problem(discovery, url->href,
                    "and later ones are past the limit of " G_STRINGIFY(SC_MAX_SITEMAP_FILES) " files");
    }
}

/* Generators write paths when they know no base URL. Anything else without a scheme is a mistake, such as
 * "undefined/about" or "example.com/about", and resolving it would invent a URL. */
static bool is_address(const char *loc)
{
    return *loc == '/' || sc_url_text_is_absolute(loc) || g_str_has_prefix(loc, "./") ||
           g_str_has_prefix(loc, "../");
}

static void deliver_records(ScDiscovery *discovery, const File *file)
{
    g_auto(ScLocator) locator = locator_for(discovery, file->download->response->url);
    GQueue children = G_QUEUE_INIT;
    unsigned unusable = 0;
    for (ScRecord record; !discovery->stopped && sc_download_next(file->download, &record);) {
        const ScUrl *url =
            record.is_sitemap || is_address(record.loc) ? sc_locate(&locator, record.loc) : NULL;
        if (url == NULL) {
            unusable++;
        } else if (record.is_sitemap) {
            enqueue(discovery, &children, url, (File){.level = file->level + 1});
        } else {
            discovery->found = true;
            discovery->stopped = !discovery->settings.on_url(url, record.lastmod, discovery->settings.data);
        }
    }
    while (children.length > 0)
        g_queue_push_head(&discovery->files, g_queue_pop_tail(&children));
    if (unusable > 0) {
        g_autofree char *fault = g_strdup_printf("has entries that are not http(s) URLs (%u)", unusable);
        add_problem(discovery, file->url->href, fault);
    }
}

static bool is_superfluous(const ScDiscovery *discovery, const ScUrl *url)
{
    return g_hash_table_contains(discovery->read, url->href) ||
           sc_url_matches_glob(url, discovery->settings.excludes);
}

static void read_file(ScDiscovery *discovery, const File *file)
{
    const ScResponse *response = file->download->response;
    g_autoptr(ScUrl) target = sc_url_resolve(response->url, response->location);
    bool is_repeat = is_superfluous(discovery, target != NULL ? target : response->url);
    g_hash_table_add(discovery->read, g_strdup(file->url->href));
    if (is_repeat)
        return;
    /* Dead files often redirect to one error page, and each of them is a problem. */
    bool is_absent = file->download->is_absent;
    if (!is_absent)
        g_hash_table_add(discovery->read, g_strdup(response->url->href));
    const char *fault = file->download->fault;
    if (fault != NULL && (!file->is_guess || (sc_status_is_success(response->status) && !is_absent)))
        add_problem(discovery, file->url->href, fault);
    else if (fault != NULL && !is_absent && discovery->failed_guess == NULL)
        discovery->failed_guess = describe(file->url->href, fault);
    deliver_records(discovery, file);
}

static bool may_follow(const ScUrl *target, void *data)
{
    const ScDiscovery *discovery = data;
    const ScDiscoverySettings *settings = &discovery->settings;
    return !is_superfluous(discovery, target) &&
           (!settings->move_onto_site || sc_site_trusts(settings->site, target));
}

static void advance(void *data);

static void start_downloads(ScDiscovery *discovery)
{
    ScDownloadSettings settings = {discovery->settings.fetcher, discovery->settings.site, may_follow, advance,
                                   discovery};
    GList *link = discovery->files.head;
    for (unsigned i = 0; link != NULL && i < SC_SITEMAPS_AT_ONCE; i++, link = link->next) {
        File *file = link->data;
        if (file->download == NULL)
            file->download = sc_download_start(&settings, file->url);
    }
}

static void advance(void *data)
{
    ScDiscovery *discovery = data;
    for (File *file; !discovery->stopped && (file = g_queue_peek_head(&discovery->files)) != NULL;) {
        if (file->download == NULL || file->download->response == NULL)
            break;
        read_file(discovery, g_queue_pop_head(&discovery->files));
        free_file(file);
    }
    if (discovery->stopped)
        g_queue_clear_full(&discovery->files, free_file);
    while (discovery->files.length == 0 && !discovery->found && discovery->guesses.length > 0) {
        g_autoptr(ScUrl) guess = g_queue_pop_head(&discovery->guesses);
        enqueue(discovery, &discovery->files, guess, (File){.is_guess = true});
    }
    start_downloads(discovery);
    if (discovery->files.length == 0)
        discovery->settings.on_done(discovery->settings.data);
}

static void guess_in(ScDiscovery *discovery, const char *folder)
{
    for (size_t i = 0; i < G_N_ELEMENTS(usual_names); i++) {
        g_autofree char *address =
            g_build_path("/", discovery->settings.site->start->origin, folder, usual_names[i], NULL);
        g_queue_push_tail(&discovery->guesses, sc_url_parse(address));
    }
}

static void plan(ScDiscovery *discovery)
{
    const ScUrl *start = discovery->settings.site->start;
    g_autoptr(ScUrl) root = sc_url_resolve(start, "/");
    g_auto(ScLocator) locator = locator_for(discovery, root);
    const GPtrArray *named = sc_robots_sitemaps(discovery->settings.robots);
    for (guint i = 0; i < named->len; i++) {
        const ScUrl *url = sc_locate(&locator, named->pdata[i]);
        if (url != NULL)
            enqueue(discovery, &discovery->files, url, (File){0});
        else
            add_problem(discovery, named->pdata[i], "in robots.txt is not an http(s) URL");
    }
    guess_in(discovery, "/");
    /* A site below a path, such as /docs/, keeps its sitemap there. */
    bool names_file = strchr(strrchr(start->path, '/'), '.') != NULL;
    g_autofree char *folder = names_file ? g_path_get_dirname(start->path) : g_strdup(start->path);
    guess_in(discovery, folder);
}

ScDiscovery *sc_discovery_start(uv_loop_t *loop, const ScDiscoverySettings *settings)
{
    ScDiscovery *discovery = g_new0(ScDiscovery, 1);
    discovery->settings = *settings;
    discovery->start = sc_timer_new(loop, advance, discovery);
    discovery->queued = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    discovery->read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    discovery->problems = g_ptr_array_new_with_free_func(g_free);
    plan(discovery);
    sc_timer_start(discovery->start, 0);
    return discovery;
}

void sc_discovery_free(ScDiscovery *discovery)
{
    if (discovery == NULL)
        return;
    g_queue_clear_full(&discovery->files, free_file);
    sc_timer_free(discovery->start);
    g_queue_clear_full(&discovery->guesses, (GDestroyNotify)sc_url_free);
    g_hash_table_unref(discovery->queued);
    g_hash_table_unref(discovery->read);
    g_ptr_array_unref(discovery->problems);
    g_free(discovery->failed_guess);
    g_free(discovery);
}

GPtrArray *sc_discovery_problems(const ScDiscovery *discovery)
{
    GPtrArray *problems = g_ptr_array_new_with_free_func(g_free);
    SC_EACH_POINTER (const char, problem, discovery->problems)
        g_ptr_array_add(problems, g_strdup(problem));
    if (discovery->problem_count > problems->len)
        g_ptr_array_add(problems, g_strdup_printf("%u more sitemaps could not be read whole.",
                                                  discovery->problem_count - problems->len));
    if (discovery->failed_guess != NULL && !discovery->found)
        g_ptr_array_add(problems, g_strdup(discovery->failed_guess));
    return problems;
}
