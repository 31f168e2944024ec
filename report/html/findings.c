/* The HTML report's sections of findings: in each its rules, their causes, and the pages of those. */
#include "report/html/parts.h"

#include "model/each.h"
#include "model/text.h"

#include <string.h>

/* What the markup holds of one rule, besides the causes that have pictures. */
#define MAX_CAUSES 50
#define MAX_FINDINGS 200
/* Of the rules to review that compare nothing, so many start open. */
#define MAX_OPEN_RULES 3

static const char *const severity_labels[] = {"Note", "Warning", "Error"};

static const struct {
    const char *id;
    const char *title;
    const char *lead;
    const char *if_empty; /* NULL to leave the section out. */
} sections[SC_SECTION_COUNT] = {
    {"blocks", "What blocks", "Fix each cause, or accept it if it is intended.", "Nothing blocks."},
    {"review", "What to look at", "These do not fail the run. Some may be what the release is for.",
     "There is nothing to look at."},
    {"notes", "Notes", "For information.", NULL},
    {"fixed", "Fixed", "Production or the baseline has these, and this run does not.", NULL},
    {"ignored", "Accepted or ignored", "Settled earlier, so they do not count.", NULL},
    {"existing", "Existing", "Production or the baseline has these too, so they do not count.", NULL},
};

/* What looks like a leaked template is marked as the quotation that it is. */
static void put_prose(FILE *out, const char *text)
{
    if (text != NULL && (strstr(text, "{%") != NULL || strstr(text, "[object Object]") != NULL))
        sc_escape_html(out, "<samp>%s</samp>", text);
    else
        sc_escape_html(out, "%s", text);
}

static void put_steps(FILE *out, const ScTrail *steps)
{
    sc_escape_html(out, "<ol>");
    SC_EACH (const ScTrailStep, step, steps) {
        g_autofree char *sentence = sc_trail_sentence(step);
        sc_escape_html(out, "<li><samp>%s</samp></li>", sentence);
    }
    sc_escape_html(out, "</ol>");
}

static void put_evidence(FILE *out, const ScReport *report, const ScFinding *finding)
{
    g_autoptr(GArray) evidence = sc_html_evidence(report, finding);
    if (evidence->len == 0)
        return;
    sc_escape_html(out, "<dl>");
    SC_EACH (const ScEvidence, item, evidence) {
        sc_escape_html(out, "<dt>%s</dt><dd>", item->label);
        if (g_str_equal(item->label, SC_EVIDENCE_STEPS))
            put_steps(out, finding->variant.steps);
        else
            sc_escape_html(out, "<code>%s</code>", item->text);
        sc_escape_html(out, "</dd>");
    }
    sc_escape_html(out, "</dl>");
}

static void put_finding(const ScHtml *html, const ScCause *cause, const ScFinding *finding)
{
    g_autofree char *note = sc_html_finding_note(html->report, cause, finding);
    sc_escape_html(html->out, "<li>");
    sc_html_put_where(html, finding->page);
    if (*note != '\0')
        sc_escape_html(html->out, "<samp class=\"note\">%s</samp>", note);
    put_evidence(html->out, html->report, finding);
    sc_escape_html(html->out, "</li>\n");
}

static void put_cause(ScHtml *html, const ScCause *cause)
{
    FILE *out = html->out;
    const ScReport *report = html->report;
    const char *anchor = g_hash_table_lookup(html->anchors, cause);
    g_autofree char *id = g_strndup(anchor, strcspn(anchor, "-"));
    g_autofree char *heading = sc_html_without_servers(report->run, sc_wording_cause(cause));
    g_autofree char *subject = sc_html_without_servers(report->run, sc_wording_cause_subject(cause));
    sc_escape_html(out, "<article class=\"cause\" id=\"%s\"><header><h4><samp>%s</samp>", anchor, heading);
    if (subject != NULL)
        sc_escape_html(out, " <code>%s</code>", subject);
    sc_escape_html(
        out, "</h4><span class=\"extent\">%u page%s</span><a class=\"id\" href=\"#%s\">%s</a></header>\n",
        cause->pages->len, sc_text_plural(cause->pages->len), anchor, id);
    sc_html_put_pictures(html, cause);
    sc_escape_html(out, "<ul class=\"places\">\n");
    unsigned shown = MIN(cause->findings->len, MAX_FINDINGS / MIN(cause->group->causes->len, MAX_CAUSES));
    for (guint i = 0; i < shown; i++)
        put_finding(html, cause, cause->findings->pdata[i]);
    sc_escape_html(out, "</ul>");
    sc_html_put_rest(out, cause->findings->len - shown);
    sc_escape_html(out, "</article>\n");
}

static void put_group_heading(FILE *out, const ScGroup *group)
{
    sc_escape_html(out, "<summary><span class=\"badge\">%s</span><h3>", severity_labels[group->severity]);
    put_prose(out, group->title);
    sc_escape_html(
        out,
        "</h3><code class=\"rule\">%s</code><span class=\"extent\">%u cause%s, %u page%s</span></summary>\n",
        group->rule, group->causes->len, sc_text_plural(group->causes->len), group->pages->len,
        sc_text_plural(group->pages->len));
    if (group->info->id == NULL)
        return;
    sc_escape_html(out, "<div class=\"advice\"><p>");
    put_prose(out, group->info->meaning);
    sc_escape_html(out, "</p><p><strong>How to fix:</strong> ");
    put_prose(out, group->info->fix);
    sc_escape_html(out, "</p></div>\n");
}

static void put_group(ScHtml *html, unsigned index, bool is_open)
{
    const ScGroup *group = html->report->groups->pdata[index];
    sc_escape_html(html->out,
                   "<details class=\"group\" data-index=\"%u\" data-severity=\"%s\" data-state=\"%s\" "
                   "data-rule=\"%s\"%s>",
                   index, sc_severity_name(group->severity), sc_state_name(group->state), group->rule,
                   is_open ? " open" : "");
    put_group_heading(html->out, group);
    sc_escape_html(html->out, "<div class=\"causes\">\n");
    unsigned left_out = 0;
    for (guint i = 0; i < group->causes->len; i++) {
        if (i < MAX_CAUSES || sc_html_has_pictures(html->report, group->causes->pdata[i]))
            put_cause(html, group->causes->pdata[i]);
        else
            left_out++;
    }
    sc_escape_html(html->out, "</div>");
    sc_html_put_rest(html->out, left_out);
    sc_escape_html(html->out, "</details>\n");
}

void sc_html_put_section(ScHtml *html, ScSection section)
{
    const ScReport *report = html->report;
    unsigned count = report->causes[section]->len;
    if (count == 0 && sections[section].if_empty == NULL)
        return;
    sc_escape_html(html->out,
                   "<section class=\"findings\" id=\"%s\"><h2>%s <span class=\"count\">%u</span></h2>\n"
                   "<p class=\"%s\">%s</p>\n",
                   sections[section].id, sections[section].title, count, count > 0 ? "lead" : "card empty",
                   count > 0 ? sections[section].lead : sections[section].if_empty);
    for (guint i = 0, shown = 0; i < report->groups->len; i++) {
        const ScGroup *group = report->groups->pdata[i];
        if (group->section != section)
            continue;
        put_group(html, i,
                  section == SC_SECTION_BLOCKS || (section == SC_SECTION_REVIEW &&
                                                   (group->info->pair != NULL || shown++ < MAX_OPEN_RULES)));
    }
    sc_escape_html(html->out, "</section>\n");
}
