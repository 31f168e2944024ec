#include "cli/mcp/faults.h"

#include "checks/check.h"
#include "model/each.h"
#include "model/text.h"
#include "report/shortlist.h"
#include "report/wording.h"

/* The rest of an answer is for our own words, and for what was not covered. */
#define MAX_LIST_BYTES 5000
#define MAX_OMISSIONS 5
#define MAX_CHANGES 5
#define MAX_NOTE_CHARS 250
#define MAX_PICTURE_BYTES 700000

/* How much is told of a fault. */
typedef struct {
    size_t chars; /* Of any one text. */
    unsigned pages;
    unsigned followers;
} Depth;

static const Depth in_short = {300, 3, 3};
static const Depth in_full = {2000, 10, 10};

static char *describe_cause(const ScCause *cause)
{
    const char *subject = sc_wording_cause_subject(cause);
    return g_strconcat(sc_wording_cause(cause), subject != NULL ? ": " : NULL, subject, NULL);
}

static void quote_headline(ScMcpAnswer *answer, const char *before, const ScCause *cause, const Depth *depth)
{
    const ScFinding *first = cause->first;
    g_autofree char *label = g_strdup_printf("%s%s %s, id %s: ", before, sc_severity_name(first->severity),
                                             first->rule, first->id != NULL ? first->id : "none");
    g_autofree char *text = describe_cause(cause);
    sc_mcp_answer_quote(answer, label, text, depth->chars);
}

static void quote_followers(ScMcpAnswer *answer, const ScRoot *root, const Depth *depth)
{
    unsigned shown = MIN(root->causes->len, 1 + depth->followers);
    for (guint i = 1; i < shown; i++) {
        const ScCause *cause = root->causes->pdata[i];
        quote_headline(answer, "  Leads to: ", cause, &in_short);
        g_autofree char *location = sc_wording_location(cause->located);
        sc_mcp_answer_quote(answer, "    Source: ", location, in_short.chars);
    }
    g_autofree char *rest = g_strdup_printf("%u more", root->causes->len - shown);
    sc_mcp_answer_quote(answer, "  Leads to: ", shown < root->causes->len ? rest : NULL, depth->chars);
}

static void quote_cause(ScMcpAnswer *answer, const ScReport *report, const ScCause *cause, const Depth *depth)
{
    const ScFinding *finding = cause->located != NULL ? cause->located : cause->first;
    quote_headline(answer, "", cause, depth);
    g_autofree char *pages = sc_wording_urls(cause->pages, finding->page, depth->pages);
    sc_mcp_answer_quote(answer, cause->pages->len > 1 ? "  Pages: " : "  Page: ", pages, depth->chars);
    if (cause->message == NULL && !cause->info->subject_is_message)
        sc_mcp_answer_quote(answer, "  On one of them: ", finding->message, depth->chars);
    g_autoptr(GArray) evidence = sc_wording_evidence(report, finding, SC_STEP_ARROW);
    SC_EACH (const ScEvidence, item, evidence) {
        g_autofree char *label = g_strdup_printf("  %s: ", item->label);
        g_autofree char *text = sc_text_replace(item->text, "\n", " ⏎ ");
        sc_mcp_answer_quote(answer, label, text, depth->chars);
    }
    if (cause == cause->root->cause)
        quote_followers(answer, cause->root, depth);
    else
        quote_headline(answer, "  Follows from: ", cause->root->cause, &in_short);
}

/* In full while there is room, then by their headlines. Returns how many were named. */
static unsigned quote_roots(ScMcpAnswer *answer, const ScReport *report, const GPtrArray *roots)
{
    unsigned count = 0;
    for (; count < roots->len && answer->quoted->len < MAX_LIST_BYTES; count++) {
        const ScCause *cause = ((const ScRoot *)roots->pdata[count])->cause;
        if (answer->quoted->len < MAX_LIST_BYTES * 2 / 3) {
            quote_cause(answer, report, cause, &in_short);
            continue;
        }
        quote_headline(answer, "", cause, &in_short);
        g_autofree char *location = sc_wording_location(cause->located);
        sc_mcp_answer_quote(answer, "  Source: ", location, in_short.chars);
    }
    return count;
}

/* They let an agent see that its edit arrived. */
static void quote_changes(ScMcpAnswer *answer, const GPtrArray *changes)
{
    for (guint i = 0; i < MIN(changes->len, MAX_CHANGES); i++) {
        const ScChange *change = changes->pdata[i];
        g_autofree char *pages = sc_wording_urls(change->pages, change->pages->pdata[0], 1);
        g_autofree char *text =
            g_strdup_printf("%s on %s: %s%s%s", sc_wording_change(change), pages,
                            change->before != NULL ? change->before : "",
                            change->before != NULL && change->after != NULL ? SC_STEP_ARROW : "",
                            change->after != NULL ? change->after : "");
        sc_mcp_answer_quote(answer, "Changed, and no fault: ", text, MAX_NOTE_CHARS);
    }
}

void sc_faults_list(const ScReport *report, ScMcpAnswer *answer)
{
    g_auto(ScShortlist) list = sc_shortlist_init(report);
    unsigned named = quote_roots(answer, report, list.roots);
    if (named < list.roots->len)
        sc_mcp_answer_say(answer, "The first %u of %u faults are below, and the report has all.", named,
                          list.roots->len);
    if (list.missing_tags != NULL)
        sc_mcp_answer_say(answer, "%s. The report lists them.", list.missing_tags);
    if (report->states != NULL)
        sc_mcp_answer_say(answer, "%s", report->states);
    if (named > 0)
        sc_mcp_answer_say(answer, "Call explain with an id for a fault's pictures, and how to fix it.");
    for (guint i = 0; i < MIN(report->omissions->len, MAX_OMISSIONS); i++)
        sc_mcp_answer_quote(answer, "Not covered: ", ((const ScOmission *)report->omissions->pdata[i])->text,
                            MAX_NOTE_CHARS);
    if (report->omissions->len > MAX_OMISSIONS)
        sc_mcp_answer_quote(answer, "Not covered: ", "more, which the report lists.", MAX_NOTE_CHARS);
    if (report->verdict != SC_VERDICT_FAIL)
        quote_changes(answer, report->run->changes);
}

/* The HTML report draws the marks over a picture, so here they are put into words. */
static void add_picture(ScMcpAnswer *answer, const ScPicture *picture, const char *site)
{
    if (picture == NULL || g_bytes_get_size(picture->jpeg) > MAX_PICTURE_BYTES)
        return;
    sc_mcp_answer_add_picture(answer, picture->jpeg);
    g_autoptr(GString) place = g_string_new(NULL);
    if (picture->marks->len > 0) {
        const ScPictureMark *mark = &g_array_index(picture->marks, ScPictureMark, 0);
        g_string_printf(place, " The element is at x %d, y %d, and %d×%d in size.", mark->x, mark->y,
                        mark->width, mark->height);
    }
    sc_mcp_answer_say(answer, "Picture %d, of %d×%d CSS pixels: %s%s.%s",
                      cJSON_GetArraySize(answer->pictures), picture->width, picture->height, site,
                      picture->after_steps ? ", after the steps" : "", place->str);
}

static void add_pictures(ScMcpAnswer *answer, const ScReport *report, const ScCause *cause)
{
    ScPicturePair pair = {0};
    for (guint i = 0; i < cause->findings->len && pair.own == NULL && pair.reference == NULL; i++)
        pair = sc_report_pictures(report, cause->findings->pdata[i]);
    add_picture(answer, pair.reference, "production or the snapshot");
    add_picture(answer, pair.own, "the checked site");
    if (answer->pictures->child == NULL)
        sc_mcp_answer_say(answer, "It has no picture.");
}

static void explain(ScMcpAnswer *answer, const ScReport *report, const ScCause *cause)
{
    const ScFinding *first = cause->first;
    g_autofree char *fix =
        sc_text_replace(cause->info->fix != NULL ? cause->info->fix : "", SC_IF_INTENDED, "");
    sc_mcp_answer_say(answer, "%s (%s, %s): %s", cause->title, first->rule, sc_state_name(first->state),
                      cause->info->meaning != NULL ? cause->info->meaning : "");
    sc_mcp_answer_say(answer, "Fix: %s", fix);
    if (report->run->compare_url != NULL)
        sc_mcp_answer_say(answer,
                          "If the user asked for this change, tell them: only a person can accept it.");
    quote_cause(answer, report, cause, &in_full);
    add_pictures(answer, report, cause);
}

bool sc_faults_explain(const ScReport *report, const char *id, ScMcpAnswer *answer)
{
    SC_EACH_POINTER (const ScRoot, root, report->roots) {
        SC_EACH_POINTER (const ScCause, cause, root->causes) {
            if (sc_text_equal(cause->first->id, id)) {
                explain(answer, report, cause);
                return true;
            }
        }
    }
    return false;
}
