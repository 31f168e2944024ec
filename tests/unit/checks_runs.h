/* Builds runs from a line of text, for the tests of what happens once all pages are in. */
#pragma once

#include "checks/check.h"
#include "checks/triage/triage.h"

#include <stdlib.h>

#define PREVIEW "http://localhost:3000"
#define LIVE "https://shop.example"

static inline const char *on_origin(ScRun *run, const char *path)
{
    g_autofree char *url = g_strconcat(run->start_url, path, NULL);
    return sc_run_intern(run, *path == '/' ? url : path);
}

static inline ScFinding *last_finding(const ScRun *run)
{
    return &g_array_index(run->findings, ScFinding, run->findings->len - 1);
}

static inline void add_trait(ScRun *run, ScPage *page, const char *name, const char *value)
{
    if (g_str_equal(name, "title")) {
        page->title = sc_run_intern(run, value);
    } else if (g_str_equal(name, "form")) {
        g_ptr_array_add(sc_run_remember(run, page, "login_form"), (gpointer)sc_run_intern(run, value));
    } else if (g_str_equal(name, "id")) {
        g_ptr_array_add(sc_run_remember(run, page, "anchors"), (gpointer)sc_run_intern(run, value));
    } else if (g_str_equal(name, "ends")) {
        g_array_append_val(page->redirects, ((ScHop){page->url, 301}));
        page->final_url = on_origin(run, value);
    } else if (g_str_equal(name, "link")) {
        g_auto(GStrv) parts = g_strsplit(value, "#", 2);
        ScLink link = {.url = on_origin(run, parts[0]), .anchor = parts[1]};
        g_ptr_array_add(page->links, (gpointer)sc_run_intern_link(run, &link));
    } else if (g_str_equal(name, "status")) {
        page->status = (int)strtol(value, NULL, 10);
        page->audited = false;
    } else if (g_str_equal(name, "robots")) {
        page->seo.robots = sc_run_intern(run, value);
    } else if (g_str_equal(name, "unfinished")) {
        page->unfinished_passes |= sc_pass_parse(value);
    } else if (g_str_equal(name, "cause")) {
        last_finding(run)->cause = sc_run_intern(run, value);
    } else if (g_str_equal(name, "elements")) {
        g_autofree char *lines = g_strdelimit(g_strdup(value), ",", '\n');
        last_finding(run)->elements = sc_run_intern(run, lines);
    } else if (g_str_equal(name, "clue")) {
        const char *known = last_finding(run)->clues;
        g_autofree char *clues = g_strconcat(known != NULL ? known : "", value, "\n", NULL);
        last_finding(run)->clues = sc_run_intern(run, g_strdelimit(clues, "_", ' '));
    } else if (g_str_equal(name, "lacks_a_file")) {
        last_finding(run)->lacks_a_file = true;
    } else if (g_str_equal(name, "viewport")) {
        last_finding(run)->variant.viewport = sc_run_intern(run, value);
    } else if (g_str_equal(name, "steps")) {
        ScTrailStep step = {sc_verb_parse(value), "Menu", true, NULL};
        last_finding(run)->variant.steps = sc_run_intern_trail(run, &(ScTrail){&step, 1});
    } else {
        page->audited &= !g_str_equal(name, "status/http-error");
        sc_rule_emit(run, name, (ScFinding){.page = page->url, .subject = on_origin(run, value)},
                     "It failed");
    }
}

/* `site` is pages with ";" between them: a path, then traits such as title=A, link=/b#c or RULE=SUBJECT. */
static inline ScRun *run_of(const char *origin, const char *site)
{
    ScRun *run = sc_run_new();
    run->start_url = sc_run_intern(run, origin);
    g_auto(GStrv) lines = g_strsplit(site, ";", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        ScPage *page = sc_run_add_page(run, on_origin(run, words[0]));
        page->audited = true;
        page->status = 200;
        sc_run_remember(run, page, "anchors");
        for (char **word = words + 1; *word != NULL; word++) {
            g_auto(GStrv) trait = g_strsplit(*word, "=", 2);
            add_trait(run, page, trait[0], trait[1]);
        }
    }
    return run;
}

/* Each finding as "PATH RULE STATE;". */
static inline void expect_findings(const ScRun *run, const char *wanted)
{
    g_autoptr(GString) found = g_string_new(NULL);
    SC_EACH (const ScFinding, finding, run->findings)
        g_string_append_printf(found, "%s %s %s;", sc_url_text_local(finding->page), finding->rule,
                               sc_state_name(finding->state));
    g_assert_cmpstr(found->str, ==, wanted);
}

static inline void finish(ScRun *run, const ScRun *baseline)
{
    sc_checks_finish(run, (const ScRun *const[]){baseline, NULL});
}
