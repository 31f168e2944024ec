/* The summary that ends a run: failures only, by root, on one screen. */
#include "report/formats.h"

#include "model/each.h"
#include "model/text.h"
#include "report/escape.h"
#include "report/shortlist.h"
#include "report/wording.h"

#include <string.h>

#define MAX_ERROR_ROOTS 6
#define MAX_WARNING_RULES 8
#define MAX_GATE_ROOTS 10
#define MAX_FOLLOWERS 3
#define MAX_CHANGES 5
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
    if (cause->pages->len == 1 && cause->info->blames_page && page->linked_from->len > 0) {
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

/* Neither its message nor its place in the source is ever cut: the terminal wraps them. */
static void put_cause(const Screen *screen, const ScCause *cause, const char *style)
{
    const char *subject = sc_wording_cause_subject(cause);
    put(screen, style, "%s", sc_wording_cause(cause));
    if (subject != NULL)
        put_clipped(screen, ": ", CYAN, subject, SC_MAX_SHOWN_CHARS);
    put_clipped(screen, "  ", DIM, cause->first->rule, MAX_RULE_CHARS);
    put(screen, PLAIN, "\n");
    g_autofree char *location = sc_wording_location(cause->located);
    if (location != NULL) {
        put_clipped(screen, cause == cause->root->cause ? "      at " : "          at ", CYAN, location,
                    G_MAXINT);
        put(screen, PLAIN, "\n");
    }
}

static void put_rest(const Screen *screen, const char *indent, unsigned count, const char *noun)
{
    if (count > 0)
        put(screen, DIM, "%s… and %u more %s%s in the reports\n", indent, count, noun, sc_text_plural(count));
}

static void put_root(const Screen *screen, const ScRoot *root)
{
    bool is_error = root->severity == SC_SEVERITY_ERROR;
    put(screen, is_error ? RED : YELLOW, "  %s ", is_error ? "✗" : "!");
    put_cause(screen, root->cause, BOLD);
    put_places(screen, root->cause);
    unsigned shown = MIN(root->causes->len, 1 + MAX_FOLLOWERS);
    for (guint i = 1; i < shown; i++) {
        put(screen, DIM, "      ↳ ");
        put_cause(screen, root->causes->pdata[i], PLAIN);
    }
    put_rest(screen, "      ↳ ", root->causes->len - shown, "finding");
}

static void put_section(const Screen *screen, const GPtrArray *roots, unsigned max_roots, const char *style,
                        const char *heading)
{
    if (roots->len > 0)
        put_heading(screen, style, heading);
    unsigned shown = MIN(roots->len, max_roots);
    for (guint i = 0; i < shown; i++)
        put_root(screen, roots->pdata[i]);
    put_rest(screen, "  ", roots->len - shown, "fault");
}

/* A list of roots (ScRoot *) for each rule. */
static GPtrArray *split_by_rule(const GPtrArray *roots)
{
    GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_rule = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH_POINTER (ScRoot, root, roots) {
        gpointer rule = (gpointer)root->cause->first->rule;
        if (!g_hash_table_contains(by_rule, rule)) {
            g_ptr_array_add(lists, g_ptr_array_new());
            g_hash_table_insert(by_rule, rule, lists->pdata[lists->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_rule, rule), root);
    }
    return lists;
}

static void put_rule_line(const Screen *screen, const GPtrArray *roots)
{
    const ScCause *first = ((const ScRoot *)roots->pdata[0])->cause;
    g_autoptr(GPtrArray) urls = g_ptr_array_new();
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    SC_EACH_POINTER (const ScRoot, root, roots) {
        SC_EACH_POINTER (char, url, root->pages) {
            if (g_hash_table_add(known, url))
                g_ptr_array_add(urls, url);
        }
    }
    g_autofree char *pages = describe_pages(urls, screen->terminal->width / 3);
    put(screen, YELLOW, "  ! ");
    put(screen, BOLD, "%s ", roots->len == 1 ? sc_wording_cause(first) : first->title);
    put_clipped(screen, "", PLAIN, pages, MAX_SUBJECT_CHARS);
    put_clipped(screen, "  ", DIM, first->first->rule, MAX_RULE_CHARS);
    if (roots->len == 1)
        put_id(screen, first);
    else
        put(screen, DIM, "  %u faults", roots->len);
    put(screen, PLAIN, "\n");
}

/* An audit has warnings by the hundred, so most get a line a rule. */
static void put_warnings(const Screen *screen, const GPtrArray *roots)
{
    g_autoptr(GPtrArray) rules = split_by_rule(roots);
    if (roots->len > 0)
        put_heading(screen, YELLOW, "Warnings");
    unsigned shown = MIN(rules->len, MAX_WARNING_RULES);
    for (guint i = 0; i < shown; i++) {
        const GPtrArray *of_rule = rules->pdata[i];
        const ScRoot *first = of_rule->pdata[0];
        bool is_in_full = of_rule->len > 1 ? roots->len <= MAX_WARNING_RULES
                                           : first->cause->located != NULL || first->causes->len > 1;
        for (guint n = 0; is_in_full && n < of_rule->len; n++)
            put_root(screen, of_rule->pdata[n]);
        if (!is_in_full)
            put_rule_line(screen, of_rule);
    }
    put_rest(screen, "  ", rules->len - shown, "rule");
}

static void put_faults(const Screen *screen, const ScShortlist *list)
{
    bool is_gate = screen->report->run->gate;
    g_autoptr(GPtrArray) worst = g_ptr_array_new();
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    SC_EACH_POINTER (ScRoot, root, list->roots) {
        bool is_worst = is_gate ? root->section == SC_SECTION_BLOCKS : root->severity == SC_SEVERITY_ERROR;
        g_ptr_array_add(is_worst ? worst : rest, root);
    }
    if (is_gate) {
        put_section(screen, worst, MAX_GATE_ROOTS, RED, "What blocks the release");
        put_section(screen, rest, MAX_GATE_ROOTS, YELLOW, "To review");
    } else {
        put_section(screen, worst, MAX_ERROR_ROOTS, RED, "Errors");
        put_warnings(screen, rest);
    }
    if (list->missing_tags == NULL)
        return;
    g_string_append(screen->text, rest->len == 0 ? "\n" : "");
    put(screen, DIM, "  %s. The reports list them.\n", list->missing_tags);
}

static void put_changes(const Screen *screen)
{
    const GPtrArray *changes = screen->report->run->changes;
    /* A release that is blocked has first to be mended. */
    if (changes->len == 0 || screen->report->verdict == SC_VERDICT_FAIL)
        return;
    put_heading(screen, BOLD, "What this release changes");
    unsigned shown = MIN(changes->len, MAX_CHANGES);
    for (guint i = 0; i < shown; i++) {
        const ScChange *change = changes->pdata[i];
        g_autofree char *pages = describe_pages(change->pages, screen->terminal->width / 3);
        put(screen, PLAIN, "  - %s: ", sc_wording_change(change));
        put_clipped(screen, "", PLAIN, change->before, MAX_SUBJECT_CHARS);
        put_clipped(screen, change->before != NULL && change->after != NULL ? SC_STEP_ARROW : "", PLAIN,
                    change->after, MAX_SUBJECT_CHARS);
        put_clipped(screen, "  ", DIM, pages, MAX_SUBJECT_CHARS);
        put(screen, PLAIN, "\n");
    }
    put_rest(screen, "  ", changes->len - shown, "change");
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
    put_rest(screen, "  ", omissions->len - shown, "note");
    for (guint i = 0; i < unchecked; i++)
        put(screen, PLAIN, "  - %s\n", (const char *)screen->report->unchecked->pdata[i]);
}

char *sc_terminal_summary(const ScReport *report, const ScTerminal *terminal, char *const *paths)
{
    const Screen screen = {g_string_new(NULL), report, terminal};
    g_auto(ScShortlist) list = sc_shortlist_init(report);
    if (list.is_of_dev_server)
        put_faults(&screen, &list);
    if (report->run->pages->len > 0)
        put_table(&screen);
    if (!list.is_of_dev_server)
        put_faults(&screen, &list);
    put_changes(&screen);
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

char *sc_terminal_root(const ScReport *report, const ScTerminal *terminal, const ScRoot *root)
{
    const Screen screen = {g_string_new(NULL), report, terminal};
    put_root(&screen, root);
    return g_string_free(screen.text, FALSE);
}

char *sc_terminal_verdict(const ScReport *report, const ScTerminal *terminal)
{
    const Screen screen = {g_string_new(NULL), report, terminal};
    put_verdict(&screen);
    return g_string_free(screen.text, FALSE);
}
