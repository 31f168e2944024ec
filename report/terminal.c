#include "report/terminal.h"

#include "model/each.h"
#include "model/text.h"
#include "report/escape.h"
#include "report/review.h"
#include "report/wording.h"

#include <string.h>

#define MAX_ERROR_CAUSES 6
#define MAX_WARNING_RULES 8
#define MAX_GATE_CAUSES 10
#define MAX_ID_CHARS 16
#define MAX_OMISSIONS 8
#define MAX_EXAMPLE_PAGES 3
#define MIN_MESSAGE_CHARS 40
#define MAX_SUBJECT_CHARS 120
#define MAX_RULE_CHARS 40

#define PLAIN NULL
#define BOLD "\033[1m"
#define DIM "\033[2m"
#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define YELLOW "\033[1;33m"
#define CYAN "\033[36m"

/* Text from a page never starts a line, where a CI runner would read "::" as a command. */
typedef struct {
    GString *text;
    const ScReport *report;
    const ScTerminal *terminal;
} Screen;

static void put_clipped(const Screen *screen, const char *style, const char *text, size_t max_chars)
{
    g_autofree char *line = sc_escape_line(text, max_chars);
    bool styled = style != PLAIN && screen->terminal->colour;
    g_string_append_printf(screen->text, "%s%s%s", styled ? style : "", line, styled ? "\033[0m" : "");
}

G_GNUC_PRINTF(3, 4) static void put(const Screen *screen, const char *style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    put_clipped(screen, style, text, SC_MAX_SHOWN_CHARS);
}

static void end_line(const Screen *screen)
{
    g_string_append_c(screen->text, '\n');
}

static void put_heading(const Screen *screen, const char *style, const char *heading)
{
    end_line(screen);
    put(screen, style, "%s", heading);
    end_line(screen);
}

/* The columns left beside `taken`. A narrow terminal wraps rather than lose the message. */
static size_t room(const Screen *screen, size_t taken)
{
    return MAX(screen->terminal->width, taken + MIN_MESSAGE_CHARS + 1) - taken - 1;
}

static void put_verdict(const Screen *screen)
{
    static const char *const styles[] = {GREEN, RED, YELLOW};
    g_autofree char *outcome = sc_wording_outcome(screen->report);
    put(screen, styles[screen->report->verdict], "%s:", sc_wording_verdict(screen->report->verdict));
    put(screen, PLAIN, " %s.", outcome);
    end_line(screen);
}

static void put_table(const Screen *screen)
{
    const ScReport *report = screen->report;
    const ScSummary *summary = &report->summary;
    g_autofree char *duration = sc_wording_duration(report->run->duration_ms);
    end_line(screen);
    put(screen, DIM, "  %7s %9s %9s %9s   %s", "Pages", "OK", "Warnings", "Errors", "Time");
    end_line(screen);
    put(screen, BOLD, "  %7u", report->run->pages->len);
    put(screen, summary->ok > 0 ? GREEN : PLAIN, " %9u", summary->ok);
    put(screen, summary->warnings > 0 ? YELLOW : PLAIN, " %9u", summary->warnings);
    put(screen, summary->errors > 0 ? RED : PLAIN, " %9u", summary->errors);
    put(screen, PLAIN, "   %s", duration);
    end_line(screen);
    ScPressCounts presses = sc_coverage_presses(report->run);
    if (presses.pressed > 0) {
        put(screen, PLAIN, "  Pressed %u control%s on %u page%s.", presses.pressed,
            sc_text_plural(presses.pressed), presses.pages, sc_text_plural(presses.pages));
        end_line(screen);
    }
    g_autofree char *states = sc_wording_states(report);
    if (states != NULL) {
        put(screen, PLAIN, "  %s", states);
        end_line(screen);
    }
}

/* As many examples as fit, and always one. */
static char *describe_pages(const GPtrArray *pages, size_t max_chars)
{
    for (unsigned listed = MAX_EXAMPLE_PAGES;; listed--) {
        g_autofree char *urls = sc_wording_urls(pages, pages->pdata[0], listed);
        g_autofree char *text = pages->len > 1 ? g_strdup_printf("on %u pages: %s", pages->len, urls)
                                               : g_strconcat("on ", urls, NULL);
        if (listed == 1 || strlen(text) <= max_chars)
            return g_steal_pointer(&text);
    }
}

static void put_id(const Screen *screen, const ScCause *cause)
{
    const char *id = ((const ScFinding *)cause->findings->pdata[0])->id;
    if (id == NULL)
        return;
    put(screen, DIM, "  id ");
    put_clipped(screen, DIM, id, MAX_ID_CHARS);
}

static void put_places(const Screen *screen, const ScGroup *group, const ScCause *cause)
{
    const ScPage *page = sc_report_page(screen->report, cause->pages->pdata[0])->page;
    g_autofree char *pages = describe_pages(cause->pages, room(screen, 11 + MAX_ID_CHARS));
    const ScFinding *first = cause->findings->pdata[0];
    g_autofree char *steps = sc_wording_steps(first->variant);
    put(screen, PLAIN, "      ");
    put_clipped(screen, PLAIN, pages, MAX(room(screen, 6), MAX_SUBJECT_CHARS));
    if (cause->pages->len == 1 && sc_report_rule(screen->report, group->findings->pdata[0])->blames_page &&
        page->linked_from->len > 0) {
        g_autofree char *linking = sc_wording_urls(page->linked_from, page->url, 1);
        put(screen, PLAIN, ", linked from ");
        put_clipped(screen, PLAIN, linking, MAX_SUBJECT_CHARS);
    }
    if (first->variant.viewport != NULL)
        put(screen, PLAIN, ", at a phone's width");
    if (steps != NULL) {
        put(screen, PLAIN, ", after: ");
        put_clipped(screen, PLAIN, steps, MAX_SUBJECT_CHARS);
    }
    put_id(screen, cause);
    end_line(screen);
}

static void put_cause(const Screen *screen, const ScGroup *group, const ScCause *cause)
{
    const char *subject = sc_wording_cause_subject(screen->report, group, cause);
    size_t taken =
        6 + strlen(group->rule) + (subject != NULL ? MIN(strlen(subject), MAX_SUBJECT_CHARS) + 2 : 0);
    bool is_error = group->severity == SC_SEVERITY_ERROR;
    put(screen, is_error ? RED : YELLOW, "  %s ", is_error ? "✗" : "!");
    put_clipped(screen, BOLD, sc_wording_cause(screen->report, group, cause), room(screen, taken));
    if (subject != NULL) {
        put(screen, PLAIN, ": ");
        put_clipped(screen, CYAN, subject, MAX_SUBJECT_CHARS);
    }
    put(screen, PLAIN, "  ");
    put_clipped(screen, DIM, group->rule, MAX_RULE_CHARS);
    end_line(screen);
    put_places(screen, group, cause);
}

static GPtrArray *new_groups(const ScReport *report, ScSeverity severity)
{
    GPtrArray *groups = g_ptr_array_new();
    SC_EACH_POINTER (ScGroup, group, report->groups) {
        if (group->state == SC_STATE_NEW && group->severity == severity)
            g_ptr_array_add(groups, group);
    }
    return groups;
}

static void put_rest(const Screen *screen, unsigned count, const char *noun)
{
    if (count == 0)
        return;
    put(screen, DIM, "  … and %u more %s%s in the reports", count, noun, sc_text_plural(count));
    end_line(screen);
}

static void put_errors(const Screen *screen)
{
    g_autoptr(GPtrArray) groups = new_groups(screen->report, SC_SEVERITY_ERROR);
    if (groups->len == 0)
        return;
    put_heading(screen, RED, "Errors");
    g_autoptr(GArray) items = sc_review_deal(groups);
    unsigned shown = MIN(items->len, MAX_ERROR_CAUSES);
    for (guint i = 0; i < groups->len; i++) {
        for (guint n = 0; n < shown; n++) {
            const ScReviewItem *item = &g_array_index(items, ScReviewItem, n);
            if (item->group == groups->pdata[i])
                put_cause(screen, item->group, item->cause);
        }
    }
    put_rest(screen, items->len - shown, "cause");
}

static void put_warning_rule(const Screen *screen, const ScGroup *group)
{
    const char *title = group->causes->len == 1
                            ? sc_wording_cause(screen->report, group, group->causes->pdata[0])
                            : sc_report_rule_title(screen->report, group->rule);
    size_t taken = 12 + strlen(group->rule) + MAX_ID_CHARS;
    g_autofree char *shown = sc_escape_line(title, MAX(room(screen, taken) * 2 / 3, MIN_MESSAGE_CHARS));
    size_t left = room(screen, taken + strlen(shown));
    g_autofree char *pages = describe_pages(group->pages, MIN(left, screen->terminal->width / 3));
    put(screen, YELLOW, "  ! ");
    put(screen, BOLD, "%s ", shown);
    put_clipped(screen, PLAIN, pages, left);
    put(screen, PLAIN, "  ");
    put_clipped(screen, DIM, group->rule, MAX_RULE_CHARS);
    if (group->causes->len == 1)
        put_id(screen, group->causes->pdata[0]);
    else
        put(screen, DIM, "  %u causes", group->causes->len);
    end_line(screen);
}

static void put_warnings(const Screen *screen)
{
    g_autoptr(GPtrArray) groups = new_groups(screen->report, SC_SEVERITY_WARNING);
    if (groups->len == 0)
        return;
    put_heading(screen, YELLOW, "Warnings");
    unsigned causes = 0;
    for (guint i = 0; i < groups->len; i++)
        causes += ((const ScGroup *)groups->pdata[i])->causes->len;
    unsigned shown = MIN(groups->len, MAX_WARNING_RULES);
    for (guint i = 0; i < shown; i++) {
        const ScGroup *group = groups->pdata[i];
        bool has_room = group->causes->len > 1 && causes <= MAX_WARNING_RULES;
        for (guint n = 0; has_room && n < group->causes->len; n++)
            put_cause(screen, group, group->causes->pdata[n]);
        if (!has_room)
            put_warning_rule(screen, group);
    }
    put_rest(screen, groups->len - shown, "rule");
}

static void put_section(const Screen *screen, ScSection section, const char *style, const char *heading)
{
    g_autoptr(GArray) items = sc_review_items(screen->report, section);
    if (items->len == 0)
        return;
    put_heading(screen, style, heading);
    unsigned shown = MIN(items->len, MAX_GATE_CAUSES);
    for (guint i = 0; i < shown; i++) {
        const ScReviewItem *item = &g_array_index(items, ScReviewItem, i);
        put_cause(screen, item->group, item->cause);
    }
    put_rest(screen, items->len - shown, "cause");
}

static void put_accept_command(const Screen *screen, char *const *paths)
{
    const unsigned *counts = screen->report->new_counts;
    for (char *const *path = paths; *path != NULL; path++) {
        if (!g_str_has_suffix(*path, ".json") || counts[SC_SEVERITY_ERROR] + counts[SC_SEVERITY_WARNING] == 0)
            continue;
        g_autofree char *command = sc_review_accept_command(screen->report->run, *path);
        put(screen, BOLD, "If it is intended: ");
        put(screen, PLAIN, "%s ID", command);
        end_line(screen);
    }
}

static void put_journeys(const Screen *screen)
{
    const GArray *journeys = screen->report->run->journeys;
    if (journeys->len > 0)
        put_heading(screen, BOLD, "Journeys");
    SC_EACH (const ScJourney, journey, journeys) {
        g_autofree char *outcome = sc_wording_journey(journey);
        put(screen, PLAIN, "  - %s: %s", journey->title, outcome);
        end_line(screen);
    }
}

static void put_omissions(const Screen *screen)
{
    const GPtrArray *omissions = screen->report->omissions;
    const ScRun *run = screen->report->run;
    g_autoptr(GPtrArray) unchecked = run->gate ? sc_review_unchecked(run) : g_ptr_array_new();
    if (omissions->len + unchecked->len == 0)
        return;
    put_heading(screen, BOLD, "Not covered");
    unsigned shown = MIN(omissions->len, MAX_OMISSIONS);
    for (guint i = 0; i < shown; i++) {
        put(screen, PLAIN, "  - %s", ((const ScOmission *)omissions->pdata[i])->text);
        end_line(screen);
    }
    put_rest(screen, omissions->len - shown, "note");
    for (guint i = 0; i < unchecked->len; i++) {
        put(screen, PLAIN, "  - %s", (const char *)unchecked->pdata[i]);
        end_line(screen);
    }
}

char *sc_terminal_summary(const ScReport *report, const ScTerminal *terminal, char *const *paths)
{
    const Screen screen = {g_string_new(NULL), report, terminal};
    if (report->run->pages->len > 0)
        put_table(&screen);
    if (report->run->gate) {
        put_section(&screen, SC_SECTION_BLOCKS, RED, "What blocks the release");
        put_section(&screen, SC_SECTION_REVIEW, YELLOW, "To review");
    } else {
        put_errors(&screen);
        put_warnings(&screen);
    }
    put_journeys(&screen);
    put_omissions(&screen);
    end_line(&screen);
    if (report->run->gate)
        put_accept_command(&screen, paths);
    for (char *const *path = paths; *path != NULL; path++) {
        put(&screen, BOLD, "%-9s", path == paths ? "Reports:" : "");
        put(&screen, PLAIN, "%s", *path);
        end_line(&screen);
    }
    put_verdict(&screen);
    return g_string_free(screen.text, FALSE);
}

char *sc_terminal_verdict(const ScReport *report, const ScTerminal *terminal)
{
    const Screen screen = {g_string_new(NULL), report, terminal};
    put_verdict(&screen);
    return g_string_free(screen.text, FALSE);
}
