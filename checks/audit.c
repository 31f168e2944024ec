#include "checks/audit.h"

#include "checks/pending.h"
#include "model/identity.h"
#include "model/known.h"
#include "model/text.h"

#include <string.h>

#define MAX_TAG_CHARS 500

struct ScAudit {
    ScAuditSettings settings;
    ScRun *run;
    ScClaims *claims;
};

ScAudit *sc_audit_new(const ScAuditSettings *settings, ScRun *run)
{
    ScAudit *audit = g_new(ScAudit, 1);
    *audit = (ScAudit){*settings, run, sc_claims_new(&audit->settings, run)};
    return audit;
}

void sc_audit_free(ScAudit *audit)
{
    if (audit != NULL)
        sc_claims_free(audit->claims);
    g_free(audit);
}

ScClaims *sc_audit_claims(const ScAudit *audit)
{
    return audit->claims;
}

const GPtrArray *sc_audit_probes(const ScAudit *audit)
{
    return sc_claims_probes(audit->claims);
}

void sc_audit_conclude(ScAudit *audit)
{
    sc_claims_conclude(audit->claims);
}

static const char *keep_clipped(ScRun *run, const char *text)
{
    g_autofree char *clipped = text != NULL ? sc_text_clip(text, MAX_TAG_CHARS) : NULL;
    return sc_run_intern(run, clipped);
}

static void keep_all(ScRun *run, const GPtrArray *texts, GPtrArray *kept)
{
    for (guint i = 0; i < texts->len; i++)
        g_ptr_array_add(kept, (gpointer)sc_run_intern(run, texts->pdata[i]));
}

static void summarize_tags(ScRun *run, const ScFacts *facts, ScSeo *seo)
{
    seo->description = keep_clipped(run, sc_facts_tag(facts, "description"));
    seo->twitter_card = keep_clipped(run, sc_facts_tag(facts, "twitter:card"));
    seo->canonical = sc_run_intern(run, facts->canonical);
    seo->robots = sc_run_intern(run, facts->robots);
    keep_all(run, facts->h1, seo->h1);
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
    if (facts->anchors != NULL) {
        page->anchors = g_ptr_array_sized_new(facts->anchors->len);
        keep_all(run, facts->anchors, page->anchors);
    }
}

/* A page that redirects to a form is known by where it ends; one that shows it in place, by its text. */
static char *login_form_of(const ScFacts *facts)
{
    if (!sc_facts_show_login(facts) || sc_url_is_sign_in(facts->url))
        return NULL;
    if (!sc_url_similar_paths(facts->url, facts->final_url) || facts->off_site)
        return sc_url_key(facts->final_url, false);
    g_autofree char *text =
        sc_text_replace(facts->text, strlen(facts->url->path) > 1 ? facts->url->path : "", "");
    g_autofree char *shape = sc_text_fold_digits(text);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, shape, -1);
}

static ScPage *summarize(ScAudit *audit, const ScFacts *facts, ScCondition condition)
{
    ScRun *run = audit->run;
    ScPage *page = sc_run_add_page(run, facts->url->href);
    g_autofree char *login_form = login_form_of(facts);
    page->final_url = sc_run_intern(run, facts->final_url->href);
    page->status = facts->status;
    page->title = sc_run_intern(run, facts->title);
    page->is_file = facts->is_file;
    page->audited = condition == SC_CONDITION_WORKING;
    page->login_form = sc_run_intern(run, login_form);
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

static bool applies(const ScRule *rule, const ScCheck *check)
{
    if (rule->check_page == NULL || rule->needs == SC_NEEDS_LOAD)
        return rule->check_page != NULL;
    return !check->settings->status_only &&
           (check->condition == SC_CONDITION_WORKING ||
            (check->condition == SC_CONDITION_BLANK && rule->needs == SC_NEEDS_LOG));
}

static void note_gaps(ScRun *run, const ScFacts *facts, ScCondition condition)
{
    for (guint i = 0; i < facts->clipped->len; i++)
        sc_run_add_gap(run, "On some pages the list of %s was cut at its limit; the rest were not checked.",
                       (const char *)facts->clipped->pdata[i]);
    if (condition == SC_CONDITION_NOT_REQUESTED)
        sc_run_add_gap(
            run, "Some pages were not checked because they lead to an excluded path, a sign-out link or "
                 "a proxy rule of _redirects.");
}

ScPage *sc_audit_page(ScAudit *audit, const ScFacts *facts, bool is_start)
{
    ScCondition condition = sc_condition_of(&audit->settings, facts);
    ScPage *page = summarize(audit, facts, condition);
    ScCheck check = {audit, &audit->settings,         audit->run, facts, condition, is_start, page->url,
                     NULL,  audit->run->findings->len};
    for (const ScRule *const *table = sc_rule_tables; *table != NULL; table++) {
        for (const ScRule *rule = *table; rule->info.id != NULL; rule++) {
            check.rule = &rule->info;
            if (applies(rule, &check))
                rule->check_page(&check);
        }
    }
    note_gaps(audit->run, facts, condition);
    return page;
}
