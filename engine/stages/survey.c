/* For the pass `site`: has the checked pages remember what robots.txt and the sitemaps say of them. */
#include "checks/site/survey.h"
#include "engine/stages/stages.h"
#include "model/identity.h"
#include "model/text.h"

#define MAX_SHUT_OUT 1000

void sc_survey_add_entry(ScSurvey *survey, const ScUrl *url)
{
    if (survey->entries == NULL) {
        survey->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        survey->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    if (g_hash_table_size(survey->entries) >= SC_MAX_KNOWN_URLS)
        return;
    g_autofree char *key = sc_url_key(url, true);
    g_hash_table_add(survey->entries, g_strdup(sc_url_text_local(key)));
    g_hash_table_add(survey->paths, sc_url_plain_path(url));
}

static void remember(ScRun *run, ScPage *page, const char *name, const char *text)
{
    g_ptr_array_add(sc_run_remember(run, page, name), (gpointer)sc_run_intern_verbatim(run, text));
}

static bool lists_similar(const ScSurvey *survey, const char *href)
{
    g_autoptr(ScUrl) url = sc_url_parse(href);
    g_autofree char *path = url != NULL ? sc_url_plain_path(url) : NULL;
    /* No sitemap lists a hash route. */
    return path == NULL || sc_url_route(url) != NULL || g_hash_table_contains(survey->paths, path);
}

static const char *entry_for(const ScSurvey *survey, const ScPage *page)
{
    g_autofree char *key = sc_url_text_key(page->url, true);
    if (g_hash_table_contains(survey->entries, sc_url_text_local(key)))
        return SC_ENTRY_EXACT;
    bool is_whole = survey->problem == NULL && g_hash_table_size(survey->entries) < SC_MAX_KNOWN_URLS;
    return is_whole && !lists_similar(survey, page->url) && !lists_similar(survey, page->final_url)
               ? SC_ENTRY_NONE
               : SC_ENTRY_SIMILAR;
}

static void remember_sitemap(ScRun *run, const ScSurvey *survey)
{
    const char *state = survey->entries != NULL ? SC_SITEMAP_WHOLE : SC_SITEMAP_NONE;
    remember(run, run->pages->pdata[0], SC_SURVEY_SITEMAP,
             survey->problem != NULL ? sc_run_intern(run, survey->problem) : state);
    for (guint i = 0; i < run->pages->len && survey->entries != NULL; i++)
        remember(run, run->pages->pdata[i], SC_SURVEY_ENTRY, entry_for(survey, run->pages->pdata[i]));
}

/* The paths (char *) of the pages that the reference showed or lists. A new page may well be disallowed. */
static GPtrArray *reference_paths(const ScEngine *engine)
{
    const ScRun *reference = engine->run->reference;
    GHashTable *entries = engine->sides[SC_SIDE_REFERENCE].survey.entries;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    SC_EACH_POINTER (const ScPage, page, reference->pages) {
        g_autofree char *key = sc_url_text_key(page->url, reference->keep_query);
        if (page->audited)
            g_ptr_array_add(paths, g_strdup(sc_url_text_local(key)));
    }
    g_autofree const char **listed =
        entries != NULL ? (const char **)g_hash_table_get_keys_as_array(entries, NULL) : NULL;
    for (const char **path = listed; path != NULL && *path != NULL; path++) {
        if (sc_path_is_within(*path, engine->prefix))
            g_ptr_array_add(paths, g_strdup(*path));
    }
    g_ptr_array_sort(paths, sc_text_order);
    return paths;
}

static void remember_robots(const ScEngine *engine)
{
    ScRun *run = engine->run;
    ScPage *first = run->pages->pdata[0];
    const ScSide *side = &engine->sides[SC_SIDE_CHECKED];
    const ScRobots *before = engine->sides[SC_SIDE_REFERENCE].robots;
    if (sc_robots_is_unreachable(before))
        sc_run_add_gap(run, "Production's robots.txt could not be read, so it was not compared.");
    if (sc_robots_bans_all(side->robots, side->site.start))
        remember(run, first, SC_SURVEY_CLOSED,
                 sc_robots_is_unreachable(side->robots)
                     ? "robots.txt cannot be read, which keeps search engines from every page"
                     : "robots.txt now disallows every page");
    g_autoptr(GPtrArray) paths = reference_paths(engine);
    for (guint i = 0, count = 0; i < paths->len && count < MAX_SHUT_OUT; i++) {
        g_autofree char *href = g_strconcat(side->site.start->origin, paths->pdata[i], NULL);
        g_autoptr(ScUrl) url = sc_url_parse(href);
        g_autofree char *line = url != NULL ? sc_robots_new_ban(side->robots, before, url) : NULL;
        if (line == NULL)
            continue;
        remember(run, first, SC_SURVEY_SHUT_OUT, sc_run_intern(run, line));
        remember(run, first, SC_SURVEY_SHUT_OUT, sc_run_intern(run, paths->pdata[i]));
        count++;
    }
}

static void survey_sites(ScEngine *engine)
{
    ScRun *run = engine->run;
    if (!engine->is_surveyed || run->pages->len == 0)
        return;
    remember_sitemap(run, &engine->sides[SC_SIDE_CHECKED].survey);
    if (run->reference != NULL) {
        remember_sitemap(run->reference, &engine->sides[SC_SIDE_REFERENCE].survey);
        remember_robots(engine);
    }
}

const ScStage sc_stage_survey = {.finish = survey_sites};
