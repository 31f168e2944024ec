#include "engine/stages/audit.h"

#include "checks/compare/compare.h"
#include "cli/output/console.h"
#include "cli/output/progress.h"
#include "crawler/health.h"
#include "crawler/prober.h"

#include <string.h>

struct ScRecorder {
    ScRecorderSettings settings;
    int sides;
    ScAudit *audits[SC_SIDE_COUNT];
    ScProber *probers[SC_SIDE_COUNT];
    GHashTable *doubts; /* The set of Doubt, which it owns. */
    ScProgress *progress;
    bool crawl_is_over;
    bool idle;
    bool content_matched;
};

/* A page that seems to have lost something, while the reference is loaded a second time. */
typedef struct {
    ScRecorder *recorder;
    ScCrawlPage *stop;
} Doubt;

static void free_doubt(gpointer data)
{
    sc_crawl_page_free(((Doubt *)data)->stop);
    g_free(data);
}

static void update(void *data)
{
    ScRecorder *recorder = data;
    unsigned answered = 0;
    unsigned wanted = 0;
    for (int side = 0; side < recorder->sides; side++) {
        answered += sc_prober_answered(recorder->probers[side]);
        wanted += sc_audit_probes(recorder->audits[side])->len;
    }
    recorder->idle = answered == wanted && g_hash_table_size(recorder->doubts) == 0;
    if (recorder->crawl_is_over && answered < wanted)
        sc_progress_update(recorder->progress, "links", answered, wanted);
}

ScRecorder *sc_recorder_new(const ScRecorderSettings *settings)
{
    ScRecorder *recorder = g_new(ScRecorder, 1);
    *recorder = (ScRecorder){.settings = *settings,
                             .sides = settings->run->reference != NULL ? SC_SIDE_COUNT : 1,
                             .doubts = g_hash_table_new_full(NULL, NULL, free_doubt, NULL),
                             .progress = sc_progress_new(settings->session->options)};
    for (int side = 0; side < recorder->sides; side++) {
        recorder->audits[side] = sc_audit_new(
            &settings->audits[side], side == SC_SIDE_CHECKED ? settings->run : settings->run->reference);
        recorder->probers[side] = sc_prober_new(settings->session->fetcher, &settings->scopes[side],
                                                sc_audit_probes(recorder->audits[side]), update, recorder);
    }
    return recorder;
}

void sc_recorder_free(ScRecorder *recorder)
{
    for (int side = 0; side < recorder->sides; side++) {
        sc_prober_free(recorder->probers[side]);
        sc_audit_free(recorder->audits[side]);
    }
    g_hash_table_unref(recorder->doubts);
    sc_progress_free(recorder->progress);
    g_free(recorder);
}

static ScPairing pairing_of(const ScRecorder *recorder, const ScCrawlPage *stop, const ScFacts *again)
{
    const ScAuditSettings *audits = recorder->settings.audits;
    return (ScPairing){&audits[SC_SIDE_CHECKED], &audits[SC_SIDE_REFERENCE], stop->facts[SC_SIDE_CHECKED],
                       stop->facts[SC_SIDE_REFERENCE], again};
}

static void on_reference_reloaded(ScFacts *facts, void *data)
{
    g_autoptr(ScFacts) again = facts;
    Doubt *doubt = data;
    ScRecorder *recorder = doubt->recorder;
    ScPairing pairing = pairing_of(recorder, doubt->stop, again);
    sc_compare_page(&pairing, recorder->settings.run);
    g_hash_table_remove(recorder->doubts, doubt);
    update(recorder);
}

static void compare(ScRecorder *recorder, ScCrawlPage *stop)
{
    ScPairing pairing = pairing_of(recorder, stop, NULL);
    bool has_failed = pairing.reference->status >= 500 ||
                      (pairing.reference->failure != SC_FAILURE_NONE && !pairing.reference->off_site);
    if (has_failed && pairing.preview->has_document && pairing.preview->status < 400)
        sc_run_add_gap(recorder->settings.run, "Some pages failed on the reference, so they were not "
                                               "compared and all their findings count as new.");
    if (sc_compare_unless_lost(&pairing, recorder->settings.run)) {
        sc_crawl_page_free(stop);
        return;
    }
    Doubt *doubt = g_new(Doubt, 1);
    *doubt = (Doubt){recorder, stop};
    g_hash_table_add(recorder->doubts, doubt);
    sc_loader_add(recorder->settings.loader,
                  &(ScLoad){pairing.reference_settings->site, pairing.reference->url, SC_PURPOSE_PAGE, NULL,
                            on_reference_reloaded, doubt},
                  true);
}

void sc_recorder_add(ScRecorder *recorder, ScCrawlPage *stop, unsigned total)
{
    const ScOptions *options = recorder->settings.session->options;
    for (int side = 0; side < recorder->sides; side++) {
        ScFacts *facts = stop->facts[side];
        ScPage *page =
            sc_audit_page(recorder->audits[side], facts, stop->position == 0 && options->urls_file == NULL);
        page->depth = stop->depth;
        page->position = stop->position;
        page->listed = stop->listed[side];
        page->screenshot = g_steal_pointer(&facts->screenshot);
        recorder->content_matched |= facts->content_matched;
        sc_prober_resume(recorder->probers[side]);
        /* Without the query, in which a page may have put a secret. */
        if (options->verbose)
            sc_console_say("%3d %.*s %s", facts->status, (int)strcspn(page->url, "?"), page->url,
                           facts->reason != NULL ? facts->reason : "");
    }
    sc_progress_update(recorder->progress, "pages", recorder->settings.run->pages->len, total);
    if (recorder->sides > 1)
        compare(recorder, stop);
    else
        sc_crawl_page_free(stop);
}

typedef struct {
    ScSession *session;
    bool done;
} Pulse;

static void on_health(ScHealth health, const char *reason, void *data)
{
    Pulse *pulse = data;
    pulse->done = true;
    if (health == SC_HEALTH_DOWN)
        sc_session_end(pulse->session, "%s", reason);
}

static bool is_up(ScSession *session, const ScSite *site)
{
    Pulse pulse = {session, false};
    ScHealthCheck *check = sc_health_check_start(&session->loop, session->fetcher, site, on_health, &pulse);
    bool goes_on = sc_session_wait(session, &pulse.done);
    sc_health_check_free(check);
    return goes_on;
}

static void note_unfinished(gpointer doubt, G_GNUC_UNUSED gpointer same, gpointer run)
{
    sc_compare_give_up(((const Doubt *)doubt)->stop->facts[SC_SIDE_CHECKED], run);
}

void sc_recorder_finish(ScRecorder *recorder)
{
    ScSession *session = recorder->settings.session;
    recorder->crawl_is_over = true;
    update(recorder);
    if (!sc_session_wait(session, &recorder->idle))
        sc_loader_halt(recorder->settings.loader);
    g_hash_table_foreach(recorder->doubts, note_unfinished, recorder->settings.run);
    for (int side = 0; side < recorder->sides; side++) {
        if (sc_prober_suspects_outage(recorder->probers[side]) &&
            !is_up(session, recorder->settings.scopes[side].site))
            sc_prober_forget_outage(recorder->probers[side]);
        g_clear_pointer(&recorder->probers[side], sc_prober_free);
        sc_audit_conclude(recorder->audits[side]);
    }
    if (session->options->content_selector != NULL && !recorder->content_matched)
        sc_run_add_gap(recorder->settings.run,
                       "--content matched nothing on any page, so the usual content area was used.");
}
