/* The summary that ends a run: failures only, by cause, on one screen. */
#include "report/formats.h"

#include "model/each.h"
#include "model/text.h"
#include "report/escape.h"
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

/* `before` is our own text, and gets no style. */
static void put_clipped(const Screen *screen, const char *before, const char *style, const char *text,
                        size_t max_chars)
{
    g_autofree char *line = sc_escape_line(text, max_chars);
    bool styled = style != PLAIN && screen->terminal->colour;
    g_string_append_printf(screen->text, "%s%s%s%s", before, styled ? style : "", line,
                           styled ? "\033[0m" : "");
}

/* Only a line break at the end of `format` ends the line. Any other becomes a space. */
G_GNUC_PRINTF(3, 4) static void put(const Screen *screen, const char *style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    bool ends_line = g_str_has_suffix(format, "\n");
    text[strlen(text) - ends_line] = '\0';
    put_clipped(screen, "", style, text, SC_MAX_SHOWN_CHARS);
    g_string_append(screen->text, ends_line ? "\n" : "");
}

static void put_heading(const Screen *screen, const char *style, const char *heading)
{
    put(screen, PLAIN, "\n");
    put(screen, style, "%s\n", heading);
}

/* The columns left beside `taken`. A narrow terminal wraps rather than lose the message. */
static size_t room(const Screen *screen, size_t taken)
{
    return MAX(screen->terminal->width, taken + MIN_MESSAGE_CHARS + 1) - taken - 1;
}

static void put_verdict(const Screen *screen)
{
    static const char *const styles[] = {GREEN, RED, YELLOW};
    put(screen, styles[screen->report->verdict], "%s:", sc_wording_verdict(screen->report->verdict));
    put(screen, PLAIN, " %s.\n", screen->report->outcome);
}

static void put_table(const Screen *screen)
{
    const ScReport *report = screen->report;
    const ScSummary *summary = &report->summary;
    g_autofree char *duration = sc_wording_duration(report->run->duration_ms);
    put(screen, PLAIN, "\n");
    put(screen, DIM, "  %7s %9s %9s %9s   %s\n", "Pages", "OK", "Warnings", "Errors", "Time");
    put(screen, BOLD, "  %7u", report->run->pages->len);
    put(screen, summary->ok > 0 ? GREEN : PLAIN, " %9u", summary->ok);
    put(screen, summary->warnings > 0 ? YELLOW : PLAIN, " %9u", summary->warnings);
    put(screen, summary->errors > 0 ? RED : PLAIN, " %9u", summary->errors);
    put(screen, PLAIN, "   %s\n", duration);
    ScPressCounts presses = sc_coverage_presses(report->run);
    if (presses.pressed > 0)
        put(screen, PLAIN, "  Pressed %u control%s on %u page%s.\n", presses.pressed,
            sc_text_plural(presses.pressed), presses.pages, sc_text_plural(presses.pages));
    if (report->states != NULL)
        put(screen, PLAIN, "  %s\n", report->states);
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
    if (cause->first->id == NULL)
        return;
    put(screen, DIM, "  id ");
    put_clipped(screen, "", DIM, cause->first->id, MAX_ID_CHARS);
}

static void put_places(const Screen *screen, const ScCause *cause)
{
    const ScPage *page = sc_report_page(screen->report, cause->pages->pdata[0])->page;
    g_autofree char *pages = describe_pages(cause->pages, room(screen, 11 + MAX_ID_CHARS));
    g_autofree char *steps = sc_trail_text(cause->first->variant.steps, SC_STEP_ARROW);
    put_clipped(screen, "      ", PLAIN, pages, MAX(room(screen, 6), MAX_SUBJECT_CHARS));
    if (cause->pages->len == 1 && cause->group->info->blames_page && page->linked_from->len > 0) {
        g_autofree char *linking = sc_wording_urls(page->linked_from, page->url, 1);
        put_clipped(screen, ", linked from ", PLAIN, linking, MAX_SUBJECT_CHARS);
    }
    if (cause->first->variant.viewport != NULL)
        put(screen, PLAIN, ", at a %s's width", sc_wording_device(cause->first));
    if (steps != NULL)
        put_clipped(screen, ", after: ", PLAIN, steps, MAX_SUBJECT_CHARS);
    put_id(screen, cause);
    put(screen, PLAIN, "\n");
}

static void put_cause(const Screen *screen, const ScCause *cause)
{
    const ScGroup *group = cause->group;
    const char *subject = sc_wording_cause_subject(cause);
    size_t taken =
        6 + strlen(group->rule) + (subject != NULL ? MIN(strlen(subject), MAX_SUBJECT_CHARS) + 2 : 0);
    bool is_error = group->severity == SC_SEVERITY_ERROR;
    put(screen, is_error ? RED : YELLOW, "  %s ", is_error ? "✗" : "!");
    put_clipped(screen, "", BOLD, sc_wording_cause(cause), room(screen, taken));
    if (subject != NULL)
        put_clipped(screen, ": ", CYAN, subject, MAX_SUBJECT_CHARS);
    put_clipped(screen, "  ", DIM, group->rule, MAX_RULE_CHARS);
    put(screen, PLAIN, "\n");
    put_places(screen, cause);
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
    if (count > 0)
        put(screen, DIM, "  … and %u more %s%s in the reports\n", count, noun, sc_text_plural(count));
}

static void put_errors(const Screen *screen)
{
    g_autoptr(GPtrArray) groups = new_groups(screen->report, SC_SEVERITY_ERROR);
    if (groups->len == 0)
        return;
    put_heading(screen, RED, "Errors");
    g_autoptr(GPtrArray) causes = sc_group_interleave(groups);
    unsigned count = causes->len;
    g_ptr_array_set_size(causes, (int)MIN(count, MAX_ERROR_CAUSES));
    SC_EACH_POINTER (const ScGroup, group, groups) {
        SC_EACH_POINTER (const ScCause, cause, causes) {
            if (cause->group == group)
                put_cause(screen, cause);
        }
    }
    put_rest(screen, count - causes->len, "cause");
}

static void put_warning_rule(const Screen *screen, const ScGroup *group)
{
    const char *title = group->causes->len == 1 ? sc_wording_cause(group->causes->pdata[0]) : group->title;
    size_t taken = 12 + strlen(group->rule) + MAX_ID_CHARS;
    g_autofree char *shown = sc_escape_line(title, MAX(room(screen, taken) * 2 / 3, MIN_MESSAGE_CHARS));
    size_t left = room(screen, taken + strlen(shown));
    g_autofree char *pages = describe_pages(group->pages, MIN(left, screen->terminal->width / 3));
    put(screen, YELLOW, "  ! ");
    put(screen, BOLD, "%s ", shown);
    put_clipped(screen, "", PLAIN, pages, left);
    put_clipped(screen, "  ", DIM, group->rule, MAX_RULE_CHARS);
    if (group->causes->len == 1)
        put_id(screen, group->causes->pdata[0]);
    else
        put(screen, DIM, "  %u causes", group->causes->len);
    put(screen, PLAIN, "\n");
}

static void put_warnings(const Screen *screen)
{
    g_autoptr(GPtrArray) groups = new_groups(screen->report, SC_SEVERITY_WARNING);
    if (groups->len == 0)
        return;
    put_heading(screen, YELLOW, "Warnings");
    unsigned causes = 0;
    SC_EACH_POINTER (const ScGroup, group, groups)
        causes += group->causes->len;
    unsigned shown = MIN(groups->len, MAX_WARNING_RULES);
    for (guint i = 0; i < shown; i++) {
        const ScGroup *group = groups->pdata[i];
        bool has_room = group->causes->len > 1 && causes <= MAX_WARNING_RULES;
        for (guint n = 0; has_room && n < group->causes->len; n++)
            put_cause(screen, group->causes->pdata[n]);
        if (!has_room)
            put_warning_rule(screen, group);
    }
    put_rest(screen, groups->len - shown, "rule");
}

static void put_section(const Screen *screen, const GPtrArray *causes, const char *style, const char *heading)
{
    if (causes->len > 0)
        put_heading(screen, style, heading);
    unsigned shown = MIN(causes->len, MAX_GATE_CAUSES);
    for (guint i = 0; i < shown; i++)
        put_cause(screen, causes->pdata[i]);
    put_rest(screen, causes->len - shown, "cause");
}

static void put_accept_command(const Screen *screen, char *const *paths)
{
    const unsigned *counts = screen->report->new_counts;
    for (char *const *path = paths; *path != NULL; path++) {
        if (!g_str_has_suffix(*path, ".json") || counts[SC_SEVERITY_ERROR] + counts[SC_SEVERITY_WARNING] == 0)
            continue;
        g_autofree char *command = sc_wording_accept_command(screen->report->run, *path);
        put(screen, BOLD, "If it is intended: ");
        put(screen, PLAIN, "%s ID\n", command);
    }
}

static void put_journeys(const Screen *screen)
{
    const GArray *journeys = screen->report->run->journeys;
    if (journeys->len > 0)
        put_heading(screen, BOLD, "Journeys");
    SC_EACH (const ScJourney, journey, journeys) {
        g_autofree char *outcome = sc_wording_journey(journey);
        put(screen, PLAIN, "  - %s: %s\n", journey->title, outcome);
    }
}

static void put_omissions(const Screen *screen)
{
    const GPtrArray *omissions = screen->report->omissions;
    guint unchecked = screen->report->run->gate ? screen->report->unchecked->len : 0;
    if (omissions->len + unchecked == 0)
        return;
    put_heading(screen, BOLD, "Not covered");
    unsigned shown = MIN(omissions->len, MAX_OMISSIONS);
    for (guint i = 0; i < shown; i++)
        put(screen, PLAIN, "  - %s\n", ((const ScOmission *)omissions->pdata[i])->text);
    put_rest(screen, omissions->len - shown, "note");
    for (guint i = 0; i < unchecked; i++)
        put(screen, PLAIN, "  - %s\n", (const char *)screen->report->unchecked->pdata[i]);
}

char *sc_terminal_summary(const ScReport *report, const ScTerminal *terminal, char *const *paths)
{
    const Screen screen = {g_string_new(NULL), report, terminal};
    if (report->run->pages->len > 0)
        put_table(&screen);
    if (report->run->gate) {
        put_section(&screen, report->causes[SC_SECTION_BLOCKS], RED, "What blocks the release");
        put_section(&screen, report->causes[SC_SECTION_REVIEW], YELLOW, "To review");
    } else {
        put_errors(&screen);
        put_warnings(&screen);
    }
    put_journeys(&screen);
    put_omissions(&screen);
    put(&screen, PLAIN, "\n");
    if (report->run->gate)
        put_accept_command(&screen, paths);
    for (char *const *path = paths; *path != NULL; path++) {
        put(&screen, BOLD, "%-9s", path == paths ? "Reports:" : "");
        put(&screen, PLAIN, "%s\n", *path);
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
