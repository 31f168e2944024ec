#include "checks/audit.h"

#include "checks/pending.h"
#include "checks/site/files.h"
#include "model/identity.h"
#include "model/record/record.h"
#include "model/text.h"

#include <string.h>

#define MAX_TAG_CHARS 500
#define BLOCKED_HOSTS "blocked_hosts" /* What a page remembers. */
#define MAX_BLOCKED_HOSTS 1000
#define MAX_NAMED_HOSTS 20
#define MAX_NAMED_PAGES 3

ScAudit *sc_audit_new(const ScAuditSettings *settings, ScRun *run, ScAudit *other)
{
    ScAudit *audit = g_new(ScAudit, 1);
    *audit = (ScAudit){.settings = *settings,
                       .run = run,
                       .probes = g_ptr_array_new_with_free_func((GDestroyNotify)sc_probe_free),
                       .by_request = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .by_link = g_hash_table_new(NULL, NULL),
                       .waiting = g_array_new(FALSE, FALSE, sizeof(ScWaiting)),
                       .external_owner = other != NULL ? other : audit};
    return audit;
}

void sc_audit_free(ScAudit *audit)
{
    if (audit == NULL)
        return;
    g_array_unref(audit->waiting);
    g_hash_table_unref(audit->by_link);
    g_hash_table_unref(audit->by_request);
    g_ptr_array_unref(audit->probes);
    g_free(audit);
}

const GPtrArray *sc_audit_probes(const ScAudit *audit)
{
    return audit->probes;
}

/* The pages were judged without what --block-third-party kept from them. */
static void name_blocked_hosts(ScRun *run)
{
    const GPtrArray *hosts = run->blocked_hosts;
    for (guint i = 0; i < MIN(hosts->len, MAX_NAMED_HOSTS); i++) {
        g_autoptr(GPtrArray) paths = g_ptr_array_new();
        SC_EACH_POINTER (const ScPage, page, run->pages) {
            if (sc_page_recalls(page, BLOCKED_HOSTS, hosts->pdata[i]))
                g_ptr_array_add(paths, (gpointer)sc_url_text_local(page->url));
        }
        g_autofree char *names = sc_text_name_some(paths, MAX_NAMED_PAGES);
        sc_run_add_gap(run, "--block-third-party kept the files of %s from %u page%s: %s.",
                       (const char *)hosts->pdata[i], paths->len, sc_text_plural(paths->len), names);
    }
    if (hosts->len > MAX_NAMED_HOSTS)
        sc_run_add_gap(run, "It also blocked %u more hosts, which the JSON report lists.",
                       hosts->len - MAX_NAMED_HOSTS);
}

void sc_audit_conclude(ScAudit *audit)
{
    sc_pending_conclude(audit);
    name_blocked_hosts(audit->run);
}

static const char *keep_clipped(ScRun *run, const char *text)
{
    g_autofree char *clipped = text != NULL ? sc_text_clip(text, MAX_TAG_CHARS) : NULL;
    return sc_run_intern(run, clipped);
}

static void summarize_tags(ScRun *run, const ScFacts *facts, ScSeo *seo)
{
    seo->description = keep_clipped(run, sc_facts_tag(facts, "description"));
    seo->twitter_card = keep_clipped(run, sc_facts_tag(facts, "twitter:card"));
    seo->canonical = sc_run_intern(run, facts->canonical);
    seo->robots = sc_run_intern(run, facts->robots);
    sc_run_intern_all(run, facts->h1, seo->h1);
    SC_EACH (const ScTag, tag, facts->tags) {
        if (!g_str_has_prefix(tag->name, "og:"))
            continue;
        ScTag kept = {sc_run_intern(run, tag->name + strlen("og:")), keep_clipped(run, tag->value)};
        g_array_append_val(seo->og, kept);
    }
}

static void summarize_links(ScRun *run, const ScFacts *facts, ScPage *page)
{
    SC_EACH (const ScSeenLink, seen, facts->links) {
        if (!sc_url_same_origin(seen->url, facts->final_url))
            continue;
        g_autofree char *href = sc_url_page_href(seen->url);
        ScLink link = {href, sc_url_route(seen->url) == NULL ? seen->url->fragment : NULL, seen->written};
        g_ptr_array_add(page->links, (gpointer)sc_run_intern_link(run, &link));
    }
}

static ScPage *summarize(ScAudit *audit, const ScFacts *facts, ScCondition condition)
{
    ScRun *run = audit->run;
    ScPage *page = sc_run_add_page(run, facts->url->href);
    page->final_url = sc_run_intern(run, facts->final_url->href);
    page->status = facts->status;
    page->title = sc_run_intern(run, facts->title);
    page->is_file = facts->is_file;
    page->audited = condition == SC_CONDITION_WORKING;
    if (page->audited && run->passes & SC_PASS_WEIGHT)
        page->weight = sc_weight_of(facts);
    page->noindex = sc_robots_say_noindex(facts->robots) ||
                    (!audit->settings.expects_noindex && sc_robots_say_noindex(facts->header_robots));
    SC_EACH (const ScHop, hop, facts->redirects) {
        ScHop kept = {sc_run_intern(run, hop->url), hop->status};
        g_array_append_val(page->redirects, kept);
    }
    summarize_tags(run, facts, &page->seo);
    if (facts->status < 400 && !facts->like_not_found && !audit->settings.status_only)
        summarize_links(run, facts, page);
    return page;
}

static bool applies(const ScCheck *check, bool as_loaded)
{
    ScNeeds needs = check->rule->needs;
    if (needs == SC_NEEDS_LOAD)
        return as_loaded;
    bool can_be_read = check->condition == SC_CONDITION_WORKING ||
                       (sc_condition_is_empty(check->condition) && needs == SC_NEEDS_LOG);
    return can_be_read && !check->settings->status_only &&
           ((as_loaded && needs == SC_NEEDS_LOG) || sc_check_has_facts(check, check->facts));
}

static void note_gaps(ScRun *run, const ScFacts *facts, ScCondition condition)
{
    SC_EACH_POINTER (const char, list, facts->clipped)
        sc_run_add_gap(run, "On some pages the list of %s was cut at its limit; the rest were not checked.",
                       list);
    if (condition == SC_CONDITION_NOT_REQUESTED)
        sc_run_add_gap(
            run, "Some pages were not checked because they lead to an excluded path, a sign-out link or "
                 "what needs a function or a proxy.");
}

static void note_blocked_hosts(ScRun *run, ScPage *page, const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        bool is_blocked = resource->failure == SC_FAILURE_BLOCKED && !resource->is_held && !resource->own &&
                          !resource->noise;
        g_autoptr(ScUrl) url = is_blocked ? sc_url_parse(resource->url) : NULL;
        if (url == NULL)
            continue;
        if (run->blocked_hosts->len < MAX_BLOCKED_HOSTS)
            sc_run_keep_once(run, url->host, run->blocked_hosts);
        sc_run_keep_once(run, url->host, sc_run_remember(run, page, BLOCKED_HOSTS));
    }
}

static void judge(ScCheck check, bool as_loaded, bool by_journey)
{
    GData *analyses = NULL;
    check.analyses = &analyses;
    if (check.condition == SC_CONDITION_WORKING)
        check.page->unfinished_passes |= check.facts->unfinished_passes;
    g_autoptr(GPtrArray) rules = sc_rules_chosen(check.run->passes);
    for (guint i = 0; i < rules->len; i++) {
        check.rule = rules->pdata[i];
        /* Search engines do not see the states that a journey reaches. */
        if (!applies(&check, as_loaded) || (by_journey && sc_rule_in_category(check.rule->id, "seo")))
            continue;
        if (check.rule->page != NULL && (!check.facts->is_unrendered || check.rule->needs == SC_NEEDS_LOAD))
            check.rule->page(&check);
        if (check.rule->remember != NULL && as_loaded)
            check.rule->remember(&check);
    }
    g_datalist_clear(&analyses);
    if (as_loaded && sc_is_from_dev_server(check.facts))
        sc_check_remember(&check, SC_DEV_SERVER, "yes");
    note_gaps(check.run, check.facts, check.condition);
    sc_check_note_lost_facts(&check, check.facts);
    if (!check.settings->status_only)
        note_blocked_hosts(check.run, check.page, check.facts);
}

static ScCheck check_of(ScAudit *audit, const ScFacts *facts, ScPage *page)
{
    return (ScCheck){.run = audit->run,
                     .settings = &audit->settings,
                     .facts = facts,
                     .condition = sc_condition_of(&audit->settings, facts),
                     .page = page,
                     .audit = audit};
}

ScPage *sc_audit_page(ScAudit *audit, const ScFacts *facts, bool is_start)
{
    ScCheck check = check_of(audit, facts, NULL);
    check.is_start = is_start;
    check.page = summarize(audit, facts, check.condition);
    judge(check, true, false);
    for (guint i = 0; i < facts->states->len && check.page->audited; i++)
        judge(check_of(audit, facts->states->pdata[i], check.page), false, false);
    return check.page;
}

static ScPage *find_page(const ScRun *run, const ScUrl *url)
{
    g_autofree char *wanted = sc_url_key(url, run->keep_query);
    SC_EACH_POINTER (ScPage, page, run->pages) {
        g_autofree char *key = sc_url_text_key(page->url, run->keep_query);
        if (g_str_equal(key, wanted))
            return page;
    }
    return NULL;
}

/* A form may well answer 401 or 422, and a spinner that the next step got past was not stuck. */
static bool is_broken(const ScCheck *check, bool is_last)
{
    int status = check->facts->status;
    if (check->condition == SC_CONDITION_HTTP_ERROR)
        return status >= 500 || status == 404 || status == 410;
    return check->condition == SC_CONDITION_LOAD_FAILED || check->condition == SC_CONDITION_OVERLAY ||
           (is_last &&
            (sc_condition_is_empty(check->condition) || check->condition == SC_CONDITION_SOFT_404));
}

ScPage *sc_audit_journey_state(ScAudit *audit, ScFacts *state, bool is_last)
{
    ScRun *run = audit->run;
    if (state->off_site)
        return NULL;
    /* The query of such a page often holds a token or an order's number. */
    g_autofree char *address = state->final_url->query != NULL ? sc_url_key(state->final_url, run->keep_query)
                                                               : g_strdup(state->final_url->href);
    sc_record_set(state, cJSON_CreateString(address), "load/url");
    sc_record_set(state, cJSON_CreateString(address), "load/finalUrl");
    sc_record_set(state, cJSON_CreateNull(), "load/redirects");
    ScCheck check = check_of(audit, state, find_page(run, state->url));
    if (check.page == NULL) {
        check.page = summarize(audit, state, check.condition);
        check.page->by_journey = true;
        check.page->audited = false;
        check.page->position = G_MAXINT + check.page->position;
        run->pages_found++;
    }
    judge(check, is_broken(&check, is_last), true);
    return check.page;
}
