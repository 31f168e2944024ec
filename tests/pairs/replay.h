/* Judges saved page records in the order and by the calls that the engine uses for live ones.
 *
 * A recording is {"gate": true, "with": ["look"], "pages": [...]}, where a page is a line of the file that
 * SITECHECK_RECORDS names. It has no probes, so the rules that wait for one stay quiet. */
#pragma once

#include "checks/compare/compare.h"
#include "checks/triage/triage.h"
#include "model/record/record.h"

typedef struct {
    ScSite site;
    ScAuditSettings settings;
    ScRun *run;
    ScAudit *audit;
} Side;

/* NULL if it is absent, or no record. */
static inline ScFacts *take_record(cJSON *page, const char *name)
{
    return sc_record_read(cJSON_IsObject(page) ? cJSON_DetachItemFromObject(page, name) : NULL, NULL);
}

static inline void open_side(Side *side, const cJSON *recording, const char *name)
{
    const cJSON *first = sc_json_get(cJSON_GetArrayItem(sc_json_get(recording, "pages"), 0), name);
    const char *address = sc_json_string(sc_json_get(first, "load"), "url");
    g_autoptr(ScUrl) url = address != NULL ? sc_url_parse(address) : NULL;
    side->site.start = sc_url_resolve(url, url != NULL ? "/" : "http://nowhere.invalid/");
    side->settings.site = &side->site;
    side->run = sc_run_new();
    side->run->start_url = sc_run_intern(side->run, side->site.start->href);
    SC_JSON_EACH (pass, sc_json_get(recording, "with"))
        side->run->passes |= cJSON_IsString(pass) ? sc_pass_parse(pass->valuestring) : 0;
}

static inline void judge_page(const Side *checked, const Side *other, cJSON *page)
{
    g_autoptr(ScFacts) preview = take_record(page, "preview");
    g_autoptr(ScFacts) reference = take_record(page, "reference");
    if (preview == NULL)
        return;
    unsigned position = checked->run->pages->len;
    sc_audit_page(checked->audit, preview, false)->position = position;
    if (reference != NULL)
        sc_audit_page(other->audit, reference, false)->position = position;
    ScPairing pairing = {&checked->settings, &other->settings, .preview = preview, .reference = reference};
    if (sc_compare_unless_lost(&pairing, checked->run, &(ScScreens){0}) == SC_DOUBT_NONE)
        return;
    g_autoptr(ScFacts) preview_again = take_record(page, "previewAgain");
    g_autoptr(ScFacts) reference_again = take_record(page, "referenceAgain");
    g_autoptr(ScFacts) preview_afresh = take_record(page, "previewAfresh");
    g_autoptr(ScFacts) reference_afresh = take_record(page, "referenceAfresh");
    pairing.preview_again = preview_again;
    pairing.reference_again = reference_again;
    pairing.preview_afresh = preview_afresh;
    pairing.reference_afresh = reference_afresh;
    sc_compare_page(&pairing, checked->run);
}

/* The finished run. It takes the records out of `recording`. */
static inline ScRun *replay(cJSON *recording, ScExcuseFunc *on_excuse)
{
    Side checked = {0};
    Side other = {0};
    open_side(&checked, recording, "preview");
    open_side(&other, recording, "reference");
    ScRun *run = checked.run;
    run->gate = sc_json_bool(recording, "gate");
    run->fail_on = SC_SEVERITY_ERROR;
    run->reference = other.run;
    run->compare_url = sc_run_intern(run, other.site.start->href);
    checked.settings.on_excuse = on_excuse;
    checked.settings.production = other.settings.production = other.site.start;
    checked.audit = sc_audit_new(&checked.settings, run, NULL);
    other.audit = sc_audit_new(&other.settings, other.run, checked.audit);
    SC_JSON_EACH (page, sc_json_get(recording, "pages"))
        judge_page(&checked, &other, page);
    sc_audit_free(checked.audit);
    sc_audit_free(other.audit);
    sc_checks_finish(run, (const ScRun *const[]){NULL});
    sc_url_free(checked.site.start);
    sc_url_free(other.site.start);
    return run;
}
