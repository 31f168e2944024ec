#include "engine/pictures.h"

#include "checks/registry.h"
#include "model/counts.h"
#include "model/text.h"

#define MAX_MARKED 20
#define MAX_LINES 200
/* What one cause lost may differ from page to page. */
#define MAX_PAGES_A_CAUSE 3
/* For findings without a place, and for warnings that compare nothing, of which an old site has hundreds. */
#define MAX_LESSER_A_RULE 5

/* Each takes a load of both sites, and the twelfth dead button of one script shows nothing new. */
#define MAX_CAUSES_A_ROOT 4

/* So that one page's gallery of broken images leaves pictures for the pages after it. */
#define MAX_PICTURED_A_PAGE 10

#define NOT_DRAWN \
    "^(seo|jsonld|site|security|duplicate)/|^status/(load-failed|unverified|redirect|unsettled|flaky)" \
    "|^compare/(seo-changed|robots-changed|sitemap-lost|header-lost|heavier)"

static bool has_lost_text(const ScFinding *finding)
{
    const char *label = sc_rule_of(finding)->detail_label;
    return finding->detail != NULL && label != NULL && g_str_has_prefix(label, "Lost");
}

bool sc_picture_starts_on_reference(const ScFinding *finding)
{
    return finding->reference_selector != NULL || has_lost_text(finding);
}

static bool has_place(const ScFinding *finding)
{
    return finding->selector != NULL || sc_picture_starts_on_reference(finding);
}

/* An error without a place may still show, as a blank or an unstyled page does. */
static bool is_about_whole_page(const ScFinding *finding)
{
    return !has_place(finding) &&
           (finding->severity == SC_SEVERITY_ERROR || sc_rule_in_category(finding->rule, "look"));
}

unsigned sc_picture_tally_admit(GHashTable *tally, const ScFinding *finding)
{
    if (finding->state != SC_STATE_NEW || finding->severity == SC_SEVERITY_INFO ||
        !(has_place(finding) || is_about_whole_page(finding)) || sc_text_matches(finding->rule, NOT_DRAWN))
        return 0;
    const ScRule *rule = sc_rule_of(finding);
    g_autofree char *key = finding->id != NULL ? g_strdup(finding->id) : sc_picture_key(rule, finding);
    g_autofree char *on_page = g_strconcat(key, "\n", finding->page, NULL);
    if (sc_counts_add(tally, on_page, 1) > 1 ||
        sc_counts_add(tally, key, 1) > (has_lost_text(finding) ? MAX_PAGES_A_CAUSE : 1))
        return 0;
    g_autofree char *of_root = g_strconcat("root ", finding->root, NULL);
    if (finding->root != finding->id && finding->root != NULL &&
        sc_counts_add(tally, of_root, 1) >= MAX_CAUSES_A_ROOT)
        return 0;
    unsigned place = (unsigned)sc_counts_add(tally, finding->rule, 1);
    if (place > MAX_LESSER_A_RULE &&
        (is_about_whole_page(finding) || (finding->severity == SC_SEVERITY_WARNING && rule->pair == NULL)))
        return 0;
    sc_counts_add(tally, SC_ALL_PICTURED, 1);
    return place;
}

static void add_lines(cJSON *list, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", MAX_LINES);
    for (char **line = lines; *line != NULL; line++)
        cJSON_AddItemToArray(list, cJSON_CreateString(*line));
}

ScPicture *sc_picture_aim(const ScRun *run, const ScFinding *finding, bool of_reference)
{
    const ScRule *rule = sc_rule_of(finding);
    const ScFinding *end = &g_array_index(run->findings, ScFinding, run->findings->len);
    cJSON *aim = cJSON_CreateObject();
    cJSON *selectors = cJSON_AddArrayToObject(aim, "selectors");
    cJSON *lines = cJSON_AddArrayToObject(aim, "lines");
    for (const ScFinding *each = finding; each < end && each->page == finding->page; each++) {
        const char *selector = of_reference ? each->reference_selector : each->selector;
        if (selector != NULL && each->rule == finding->rule && each->state == finding->state &&
            g_str_equal(sc_rule_cause(rule, each), sc_rule_cause(rule, finding)) &&
            cJSON_GetArraySize(selectors) < MAX_MARKED)
            cJSON_AddItemToArray(selectors, cJSON_CreateString(selector));
    }
    if (of_reference && finding->reference_selector == NULL && has_lost_text(finding))
        add_lines(lines, finding->detail);
    cJSON_AddStringToObject(aim, "subject", finding->subject);
    cJSON_AddBoolToObject(aim, "isSubjectLost", g_str_equal(finding->rule, "compare/section-missing"));
    cJSON_AddBoolToObject(aim, "mayBeOnBoth", of_reference);
    cJSON_AddBoolToObject(aim, "whole", finding->variant.steps != NULL);
    cJSON_AddBoolToObject(aim, "orTop", !of_reference && is_about_whole_page(finding));
    g_autofree char *key = sc_picture_key(rule, finding);
    ScPicture *picture = sc_picture_new(key, aim);
    picture->of_reference = of_reference;
    picture->screen = sc_finding_screen(finding);
    return picture;
}

GPtrArray *sc_pictures_plan_state(const ScFacts *facts, void *data)
{
    const ScEngine *engine = data;
    /* Such a try is thrown away, and would take its cause's picture with it. */
    if (sc_status_asks_to_retry(facts->status) || !engine->job->screenshots ||
        sc_counts_get(engine->pictured, SC_ALL_PICTURED) >= SC_MAX_PICTURED)
        return NULL;
    g_autoptr(ScRun) scratch = sc_run_new();
    scratch->passes = engine->job->passes;
    g_autoptr(ScAudit) audit = sc_audit_new(&engine->sides[SC_SIDE_CHECKED].audit, scratch, NULL);
    sc_audit_page(audit, facts, false);
    GPtrArray *wanted = sc_pictures_new();
    SC_EACH (const ScFinding, finding, scratch->findings) {
        if (wanted->len < MAX_PICTURED_A_PAGE && sc_picture_tally_admit(engine->pictured, finding) > 0)
            g_ptr_array_add(wanted, sc_picture_aim(scratch, finding, false));
    }
    return wanted;
}

/* Taking them at once saves loading the page again, but only works where any finding is a new one. */
GPtrArray *sc_pictures_plan(const ScFacts *facts, void *data)
{
    const ScEngine *engine = data;
    bool can_tell = engine->side_count == 1 && engine->job->baseline == NULL;
    return can_tell ? sc_pictures_plan_state(facts, data) : NULL;
}
