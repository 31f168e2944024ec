/* What follows from a pass that did not finish on a page. */
#include "checks/triage/steps.h"

#include "checks/check.h"
#include "checks/registry.h"
#include "checks/triage/findings.h"
#include "model/each.h"

/* A page that does not work has a finding, or on the reference is named as not compared. */
static unsigned unfinished_on(const ScPage *page)
{
    return page != NULL && (page->audited || page->by_journey) ? page->unfinished_passes : 0;
}

static void name_passes(ScRun *run, unsigned passes, const char *whose, const ScPage *page)
{
    for (unsigned i = 0; sc_pass_names[i] != NULL; i++) {
        if (passes & 1U << i)
            sc_run_add_gap(
                run, "The %s pass did not finish on %s%s. Run again, with more --timeout if it is slow.",
                sc_pass_names[i], whose, sc_url_text_local(page->url));
    }
    run->incomplete |= passes != 0;
}

/* The reference may well have the same fault, so the release is neither excused nor blocked for it. */
static void leave_for_review(ScRun *run, GHashTable *peers)
{
    SC_EACH (ScFinding, finding, run->findings) {
        unsigned passes = unfinished_on(sc_page_at(peers, finding->page));
        if (passes == 0 || finding->state != SC_STATE_NEW || sc_rule_of(finding)->pair != NULL ||
            !(passes & sc_finding_passes(finding)))
            continue;
        finding->severity = MIN(finding->severity, SC_SEVERITY_WARNING);
    }
}

void sc_unfinished_apply(ScRun *run)
{
    g_autoptr(GHashTable) peers = sc_pages_by_path(run->reference);
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        const ScPage *peer = sc_page_at(peers, page->url);
        name_passes(run, unfinished_on(page), "", page);
        if (page->audited)
            name_passes(run, unfinished_on(peer) & ~page->unfinished_passes, "the reference's ", page);
    }
    leave_for_review(run, peers);
}
