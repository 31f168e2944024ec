#include "report/wording.h"

#include "model/each.h"
#include "model/stored/accepted.h"
#include "model/text.h"
#include "model/url.h"
#include "report/escape.h"

#include <string.h>

#define MAX_LINKING_PAGES 10

const char *sc_wording_verdict(ScVerdict verdict)
{
    static const char *const words[] = {"Passed", "Failed", "Incomplete"};
    return words[verdict];
}

char *sc_wording_duration(gint64 duration_ms)
{
    long long seconds = duration_ms / 1000;
    if (seconds == 0)
        return g_strdup_printf("%d ms", (int)duration_ms);
    if (seconds < 10)
        return g_strdup_printf("%lld.%d s", seconds, (int)(duration_ms % 1000 / 100));
    if (seconds < 60)
        return g_strdup_printf("%lld s", seconds);
    if (seconds < 3600)
        return g_strdup_printf("%lld min %lld s", seconds / 60, seconds % 60);
    return g_strdup_printf("%lld h %lld min", seconds / 3600, seconds % 3600 / 60);
}

char *sc_wording_start(const ScRun *run, const char *format, const char *if_unknown)
{
    g_autoptr(GDateTime) start =
        run->started_at != NULL ? g_date_time_new_from_iso8601(run->started_at, NULL) : NULL;
    g_autoptr(GDateTime) utc = start != NULL ? g_date_time_to_utc(start) : NULL;
    return utc != NULL ? g_date_time_format(utc, format) : g_strdup(if_unknown);
}

/* `url` without its origin, if that is also the origin of `context`. */
static const char *short_url(const char *url, const char *context)
{
    if (!sc_is_web_url(url))
        return url;
    const char *path = strchr(strchr(url, '/') + 2, '/');
    return path != NULL && strncmp(url, context, (size_t)(path - url) + 1) == 0 ? path : url;
}

char *sc_wording_urls(const GPtrArray *urls, const char *context, unsigned max_listed)
{
    g_autoptr(GPtrArray) names = g_ptr_array_sized_new(urls->len);
    SC_EACH_POINTER (const char, url, urls)
        g_ptr_array_add(names, (gpointer)short_url(url, context));
    return sc_text_name_some(names, max_listed);
}

const char *sc_wording_culprit(const ScRule *rule, const ScFinding *finding)
{
    bool is_url = sc_is_web_url(finding->subject) && !rule->subject_is_message;
    bool is_repeated =
        sc_text_equal(finding->subject, finding->page) || strstr(finding->message, finding->subject);
    return is_url && !is_repeated ? finding->subject : NULL;
}

const char *sc_wording_cause(const ScCause *cause)
{
    return cause->message != NULL || cause->info->subject_is_message ? cause->first->message : cause->title;
}

const char *sc_wording_cause_subject(const ScCause *cause)
{
    if (cause->subject == NULL || cause->info->subject_is_message)
        return NULL;
    if (cause->message == NULL || sc_wording_culprit(cause->info, cause->first) != NULL)
        return short_url(cause->subject, cause->first->page);
    bool is_in_message = strstr(cause->message, cause->subject) != NULL;
    return cause->is_one_of_many && !is_in_message ? cause->subject : NULL;
}

char *sc_wording_location(const ScFinding *finding)
{
    if (finding == NULL || finding->location.file == NULL)
        return NULL;
    const ScLocation *place = &finding->location;
    const char *file =
        place->is_on_reference ? sc_url_text_local(place->file) : short_url(place->file, finding->page);
    return g_strdup_printf("%s:%u:%u%s", file, place->line, place->column,
                           place->is_on_reference ? " on production" : "");
}

const char *sc_wording_change(const ScChange *change)
{
    static const char *const words[][4] = {
        /* The kind; and its name if something was added, removed or replaced. */
        {SC_CHANGE_PAGE_ADDED, "New page", NULL, NULL},
        {SC_CHANGE_PAGE_REMOVED, NULL, "Page removed", "Page moved"},
        {SC_CHANGE_CONTROL_ADDED, "New control", NULL, NULL},
        {SC_CHANGE_CONTROL_REMOVED, NULL, "Control removed", NULL},
        {SC_CHANGE_TEXT, "New text", "Text removed", "Text"},
        {SC_CHANGE_IMAGE, "New image", "Image removed", "Image"},
    };
    int way = change->before == NULL ? 1 : change->after == NULL ? 2 : 3;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_str_equal(change->kind, words[i][0]) && words[i][way] != NULL)
            return words[i][way];
    }
    return "Change";
}

static char *describe_redirects(const ScPage *page)
{
    GString *text = g_string_new(NULL);
    SC_EACH (const ScHop, hop, page->redirects) {
        g_string_append(text, short_url(hop->url, page->url));
        if (hop->status / 100 == 3)
            g_string_append_printf(text, " (%d) → ", hop->status);
        else
            g_string_append(text, " (script or meta refresh) → ");
    }
    g_string_append(text, short_url(page->final_url, page->url));
    return g_string_free(text, FALSE);
}

static void clear_evidence(gpointer evidence)
{
    g_free(((ScEvidence *)evidence)->text);
}

static void add_evidence(GArray *list, const char *label, const char *text)
{
    if (text == NULL || *text == '\0')
        return;
    ScEvidence evidence = {label, g_strdup(text)};
    g_array_append_val(list, evidence);
}

const char *sc_wording_device(const ScFinding *finding)
{
    return g_strcmp0(finding->variant.viewport, "tablet") == 0 ? "tablet" : "phone";
}

GArray *sc_wording_evidence(const ScReport *report, const ScFinding *finding, const char *between_steps)
{
    const ScRule *rule = sc_report_rule(report, finding);
    GArray *list = g_array_new(FALSE, FALSE, sizeof(ScEvidence));
    g_array_set_clear_func(list, clear_evidence);
    if (finding->accepted)
        add_evidence(list, "Accepted",
                     sc_text_is_blank(finding->reason) ? "No reason was given" : finding->reason);
    g_autofree char *window = g_strdup_printf("Only at a %s's width", sc_wording_device(finding));
    if (finding->variant.viewport != NULL)
        add_evidence(list, "Window", window);
    g_autofree char *steps = sc_trail_text(finding->variant.steps, between_steps);
    add_evidence(list, SC_EVIDENCE_STEPS, steps);
    add_evidence(list, "Element", finding->selector);
    g_autofree char *location = sc_wording_location(finding);
    add_evidence(list, "Source", location != NULL ? location : finding->source);
    if (rule->blames_page) {
        const ScPage *page = sc_report_page(report, finding->page)->page;
        g_autofree char *redirects = page->redirects->len > 0 ? describe_redirects(page) : NULL;
        g_autofree char *linking = sc_wording_urls(page->linked_from, page->url, MAX_LINKING_PAGES);
        add_evidence(list, "Redirects", redirects);
        add_evidence(list, "Linked from", linking);
    }
    add_evidence(list, rule->detail_label != NULL ? rule->detail_label : "Detail", finding->detail);
    return list;
}

char *sc_wording_journey(const ScJourney *journey)
{
    if (journey->failed_step > 0)
        return g_strdup_printf("failed at step %u of %u", journey->failed_step, journey->steps);
    return journey->passed
               ? g_strdup_printf("passed, %u step%s", journey->steps, sc_text_plural(journey->steps))
               : g_strdup("not replayed to its end");
}

static char *quote_if_needed(const char *word)
{
    return sc_text_matches(word, "^[a-z0-9_./-]+\\z") ? g_strdup(word) : g_shell_quote(word);
}

char *sc_wording_accept_command(const ScRun *run, const char *json_path)
{
    bool is_named = run->accepted != NULL && !g_str_equal(run->accepted->path, SC_ACCEPTED_FILE);
    g_autofree char *list = quote_if_needed(is_named ? run->accepted->path : "");
    g_autofree char *report = quote_if_needed(json_path);
    return is_named ? g_strdup_printf("sitecheck accept --accepted %s %s", list, report)
                    : g_strdup_printf("sitecheck accept %s", report);
}
