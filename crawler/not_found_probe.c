#include "crawler/not_found_probe.h"

#include "browser/traffic/scope.h"
#include "model/each.h"
#include "model/identity.h"
#include "model/text.h"
#include "model/words.h"

#include <string.h>

#define MADE_UP_NAME "sitecheck-made-up-address"
/* Documents with hash routes, each of which has a not-found view of its own. */
#define MAX_NOT_FOUND_VIEWS 20
#define MAX_SIBLINGS 10
#define MAX_DEAD_END_CHARS 300
#define MAX_DEAD_END_CONTROLS 3

typedef struct {
    ScNotFoundProbe *probe;
    ScUrl *home; /* The page that this address was made up below. */
    ScUrl *url;
    ScFetch *fetch;
    ScFacts *facts; /* NULL if there is nothing to recognise. */
    bool learned;
    bool is_real_404;
} View;

static void free_view(gpointer data)
{
    View *view = data;
    sc_fetch_cancel(view->fetch);
    sc_loader_cancel(view->probe->loader, view);
    sc_facts_free(view->facts);
    sc_url_free(view->home);
    sc_url_free(view->url);
    g_free(view);
}

GHashTable *sc_not_found_views_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_view);
}

static bool is_recognisable(const ScFacts *facts)
{
    return facts->has_document && facts->status == 200 && facts->drawn && facts->text_length > 0 &&
           !sc_facts_show_login(facts) && !sc_facts_rate_limited(facts) &&
           !sc_text_equal(facts->overlay_kind, "crash");
}

static void on_rendered(ScFacts *facts, void *data)
{
    View *view = data;
    if (facts != NULL && is_recognisable(facts))
        view->facts = facts;
    else
        sc_facts_free(facts);
    view->learned = true;
    view->probe->on_learned(view->probe->data);
}

static void render(View *view)
{
    sc_loader_add(view->probe->loader,
                  &(ScLoad){.site = view->probe->site,
                            .url = view->url,
                            .purpose = SC_PURPOSE_NOT_FOUND_PROBE,
                            .on_done = on_rendered,
                            .data = view},
                  true);
}

static void on_fetched(ScResponse *answer, void *data)
{
    g_autoptr(ScResponse) response = answer;
    View *view = data;
    view->fetch = NULL;
    view->is_real_404 = response->status == 404 || response->status == 410;
    /* Without an answer we ask the browser, which may reach what libcurl cannot. */
    if (response->status == 0 || (response->status == 200 && sc_type_is_html(response->content_type)))
        render(view);
    else
        on_rendered(NULL, view);
}

static bool stays_on_site(const ScUrl *target, void *data)
{
    return sc_url_same_origin(target, ((const View *)data)->url);
}

/* Adds the view that is made up below `home_href`, unless `page` is that home itself. */
static void add_view(ScNotFoundProbe *probe, const char *home_href, const ScUrl *page, GPtrArray *views)
{
    g_autoptr(ScUrl) home = sc_url_parse(home_href);
    g_autofree char *href = g_strconcat(home->href, MADE_UP_NAME, NULL);
    View *view = g_hash_table_lookup(probe->views, href);
    if (sc_url_similar_paths(home, page) ||
        (view == NULL && g_hash_table_size(probe->views) - probe->siblings >= MAX_NOT_FOUND_VIEWS))
        return;
    if (view == NULL) {
        view = g_new(View, 1);
        *view = (View){.probe = probe, .home = g_steal_pointer(&home), .url = sc_url_parse(href)};
        g_hash_table_insert(probe->views, view->url->href, view);
        ScRequest request = {.url = view->url,
                             .site = probe->site,
                             .accept = SC_ACCEPT_DOCUMENT,
                             .may_follow = stays_on_site,
                             .on_done = on_fetched,
                             .data = view};
        if (view->url->fragment != NULL)
            render(view);
        else
            view->fetch = sc_fetch_start(probe->fetcher, &request);
    }
    g_ptr_array_add(views, view);
}

/* An app may live at the crawl's prefix, or in the folder of its start page. */
static GPtrArray *views_for(ScNotFoundProbe *probe, const ScUrl *url)
{
    GPtrArray *views = g_ptr_array_new();
    const ScUrl *start = probe->site->start;
    const char *route = sc_url_route(url);
    if (!sc_url_same_origin(url, start))
        return views;
    if (route != NULL) {
        const char *style = *route == '/' ? "#/" : (route[1] == '/' ? "#!/" : "#!");
        g_autofree char *home = g_strconcat(url->origin, url->path, style, NULL);
        add_view(probe, home, url, views);
        return views;
    }
    g_autofree char *start_folder =
        g_strndup(start->path, (size_t)(strrchr(start->path, '/') - start->path) + 1);
    g_autofree char *prefix_folder = g_build_path("/", probe->prefix, "/", NULL);
    const char *const folders[] = {prefix_folder, start_folder};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *home = g_strconcat(url->origin, folders[i], NULL);
        if (sc_path_is_within(url->path, folders[i]))
            add_view(probe, home, url, views);
    }
    if (!sc_path_is_within(url->path, prefix_folder) && !sc_path_is_within(url->path, start_folder))
        add_view(probe, url->origin, url, views);
    return views;
}

bool sc_not_found_probe_prepare(ScNotFoundProbe *probe, const ScUrl *url)
{
    g_autoptr(GPtrArray) views = views_for(probe, url);
    for (guint i = 0; i < views->len; i++) {
        if (!((const View *)views->pdata[i])->learned)
            return false;
    }
    return true;
}

static const char *own_path(const ScUrl *url)
{
    const char *route = sc_url_route(url);
    return route != NULL ? route + (*route == '!') : url->path;
}

/* A not-found view may quote the path, and show a time or a request's number. */
static bool has_text_of(const ScFacts *view, const ScFacts *facts, const char *quoted_path)
{
    g_autofree char *expected = sc_text_replace(view->text, own_path(view->url), quoted_path);
    g_autofree char *expected_shape = sc_text_fold_digits(expected);
    g_autofree char *shape = sc_text_fold_digits(facts->text);
    return g_str_equal(expected_shape, shape);
}

/* `view` is what the address that was made up below `home` showed, or NULL if that was nothing to recognise.
 */
static bool shows_made_up_view(const ScFacts *facts, const ScFacts *view, const ScUrl *home)
{
    if (view == NULL || view->structures != facts->structures)
        return false;
    /* Where the made-up address ended is a real page, and so is the home page that a real one leads to. */
    const ScUrl *end = view->final_url;
    if (sc_url_similar_paths(end, facts->url) ||
        (sc_url_similar_paths(home, facts->final_url) && !sc_url_similar_paths(home, end)))
        return false;
    g_autofree char *decoded = sc_url_decode(own_path(facts->url));
    return has_text_of(view, facts, own_path(facts->url)) || has_text_of(view, facts, decoded);
}

/* Whether the page shows next to nothing. Only then is it worth a made-up sibling. */
static bool looks_like_dead_end(const ScFacts *facts)
{
    const ScView *shown = &facts->view;
    return shown->lines != NULL && *shown->lines != '\0' && !shown->loading && shown->fields == 0 &&
           shown->controls <= MAX_DEAD_END_CONTROLS && g_utf8_strlen(shown->lines, -1) <= MAX_DEAD_END_CHARS;
}

static bool has_rejected_request(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        if (resource->kind == SC_RESOURCE_FETCH && resource->status == 404)
            return true;
    }
    return false;
}

/* For an address in the page's own folder. A route such as /orders/:id may draw any id that it is given, so a
 * likeness alone says less there. */
static bool shows_made_up_sibling(const ScFacts *facts, const ScFacts *sibling, const ScUrl *home)
{
    if (sibling == NULL)
        return false;
    if (!has_rejected_request(facts) && !sc_words_match(facts->text, "\\b404\\b|<*notFound>"))
        return shows_made_up_view(facts, sibling, home) && g_str_equal(sibling->text, facts->text) &&
               sc_text_equal(sibling->title, facts->title);
    g_autofree char *name = g_path_get_basename(facts->url->path);
    g_autofree char *decoded = sc_url_decode(name);
    g_autofree char *expected = sc_text_replace(sibling->text, MADE_UP_NAME, decoded);
    return shows_made_up_view(facts, sibling, home) || g_str_equal(expected, facts->text);
}

/* An app at /shop may show its home for every other path. Its links say that it does live there. */
static bool is_home_of_its_section(const ScNotFoundProbe *probe, const ScFacts *facts)
{
    if (!g_str_equal(facts->url->path, probe->site->start->path) || sc_url_route(facts->url) != NULL)
        return false;
    SC_EACH (const ScSeenLink, link, facts->links) {
        if (*link->written == '/' && sc_url_same_origin(link->url, facts->url) &&
            sc_path_is_within(link->url->path, facts->url->path) &&
            !sc_url_similar_paths(link->url, facts->url))
            return true;
    }
    return false;
}

/* An app may show its list of plants for every unknown path. At /plants, under the heading "Plants", that is
 * the page itself. */
static bool is_named_after_its_heading(const ScFacts *facts)
{
    g_autofree char *name = g_strdelimit(g_path_get_basename(own_path(facts->url)), "-_", ' ');
    return facts->h1->len > 0 && g_ascii_strcasecmp(facts->h1->pdata[0], name) == 0 &&
           !looks_like_dead_end(facts);
}

/* The view that is made up in the page's own folder, or NULL if the limit is reached. */
static const View *sibling_of(ScNotFoundProbe *probe, const ScUrl *url)
{
    g_autofree char *home = g_strconcat(url->origin, url->path, NULL);
    if (g_str_has_suffix(home, "/") && strlen(url->path) > 1)
        home[strlen(home) - 1] = '\0';
    strrchr(home, '/')[1] = '\0';
    g_autofree char *href = g_strconcat(home, MADE_UP_NAME, NULL);
    g_autoptr(GPtrArray) views = g_ptr_array_new();
    guint known = g_hash_table_size(probe->views);
    if (probe->siblings < MAX_SIBLINGS || g_hash_table_contains(probe->views, href))
        add_view(probe, home, url, views);
    probe->siblings += g_hash_table_size(probe->views) - known;
    return views->len > 0 ? views->pdata[0] : NULL;
}

/* Whether a fragment like #/x is an anchor of this document, or state that no router reads. */
static bool is_no_route(const ScFacts *facts, const ScUrl *url)
{
    const ScUrl *own = facts->final_url;
    if (sc_url_route(url) == NULL || !sc_url_same_origin(url, own) || !g_str_equal(url->path, own->path))
        return false;
    g_autofree char *anchor = sc_url_decode(url->fragment);
    return facts->view.routing == SC_ROUTING_NONE ||
           (facts->anchors != NULL &&
            g_ptr_array_find_with_equal_func(facts->anchors, anchor, g_str_equal, NULL));
}

/* Whether its fragment points into a full page, as Swagger UI's do, which an unknown one leaves as it is. */
static bool is_deep_link(const ScFacts *facts)
{
    return sc_url_route(facts->url) != NULL && facts->view.routing == SC_ROUTING_DOUBTFUL &&
           g_str_equal(facts->url->href, facts->final_url->href) && !looks_like_dead_end(facts);
}

static void drop_false_routes(ScFacts *facts)
{
    SC_EACH (const ScSeenLink, link, facts->links) {
        if (!is_no_route(facts, link->url))
            continue;
        g_autofree char *href = g_strndup(link->url->href, strcspn(link->url->href, "#"));
        sc_record_set_link(facts, link, "url", cJSON_CreateString(href));
    }
}

bool sc_not_found_probe_judge(ScNotFoundProbe *probe, ScFacts *facts)
{
    if (!sc_not_found_probe_prepare(probe, facts->url))
        return false;
    drop_false_routes(facts);
    if (!facts->has_document || facts->status != 200 || is_home_of_its_section(probe, facts) ||
        is_no_route(facts, facts->url) || is_deep_link(facts))
        return true;
    g_autoptr(GPtrArray) views = views_for(probe, facts->url);
    SC_EACH_POINTER (const View, view, views) {
        if (shows_made_up_view(facts, view->facts, view->home) && !is_named_after_its_heading(facts))
            sc_record_set(facts, cJSON_CreateTrue(), "crawl/likeNotFound");
        if (view->is_real_404)
            sc_record_set(facts, cJSON_CreateTrue(), "crawl/amongReal404s");
    }
    if (facts->like_not_found || views->len == 0 || sc_url_route(facts->url) != NULL ||
        !looks_like_dead_end(facts))
        return true;
    const View *sibling = sibling_of(probe, facts->url);
    if (sibling != NULL && shows_made_up_sibling(facts, sibling->facts, sibling->home))
        sc_record_set(facts, cJSON_CreateTrue(), "crawl/likeNotFound");
    return sibling == NULL || sibling->learned;
}
