#include "crawler/not_found_likeness.h"

#include "model/identity.h"
#include "model/text.h"
#include "model/words.h"

#define MAX_DEAD_END_CHARS 300
#define MAX_DEAD_END_CONTROLS 3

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

bool sc_shows_made_up_view(const ScFacts *facts, const ScFacts *view, const ScUrl *home)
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

bool sc_looks_like_dead_end(const ScFacts *facts)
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

bool sc_shows_made_up_sibling(const ScFacts *facts, const ScFacts *sibling, const ScUrl *home)
{
    if (sibling == NULL)
        return false;
    if (!has_rejected_request(facts) && !sc_words_match(facts->text, "\\b404\\b|<*notFound>"))
        return sc_shows_made_up_view(facts, sibling, home) && g_str_equal(sibling->text, facts->text) &&
               sc_text_equal(sibling->title, facts->title);
    g_autofree char *name = g_path_get_basename(facts->url->path);
    g_autofree char *decoded = sc_url_decode(name);
    g_autofree char *expected = sc_text_replace(sibling->text, SC_MADE_UP_NAME, decoded);
    return sc_shows_made_up_view(facts, sibling, home) || g_str_equal(expected, facts->text);
}
