/* The parts of the HTML report, for its own files only.
 *
 * The markup holds the pictures and the first entries of each list, for a reader without script. js/lists.js
 * draws the same markup from the data block, which holds them all. */
#pragma once

#include "report/escape.h"
#include "report/wording.h"

typedef struct {
    FILE *out;
    const ScReport *report;
    GHashTable *anchors;  /* ScCause * to the id of its element, which starts with the cause's own. */
    GHashTable *unpaired; /* The set of paths at which the reference has no page. */
    size_t picture_bytes; /* So far. */
} ScHtml;

/* A link if `url`, which may be NULL, is http(s), or else just the label. */
void sc_html_put_link(FILE *out, const char *url, const char *label);

/* `text` without the origins at which build folders were served, since nothing answers there any more. */
char *sc_html_without_servers(const ScRun *run, const char *text);

/* The page's path as a person would type it. */
char *sc_html_page_label(const char *url);

/* Where a reader can open the page on the checked site, and on the reference. Or NULL. */
const char *sc_html_page_link(const ScHtml *html, const char *url);
char *sc_html_reference_link(const ScHtml *html, const char *url);

/* The page's label, with both those links. */
void sc_html_put_where(const ScHtml *html, const char *url);

/* What the finding adds to its cause's heading. May be empty. */
char *sc_html_finding_note(const ScReport *report, const ScCause *cause, const ScFinding *finding);

/* ScEvidence, with a step a line and without the origins of build folders. */
GArray *sc_html_evidence(const ScReport *report, const ScFinding *finding);

/* A cause's heading, and the subject that follows it or NULL. */
char *sc_html_heading(const ScReport *report, const ScCause *cause);
char *sc_html_subject(const ScReport *report, const ScCause *cause);

/* Says how many entries the markup leaves out of a list. The script puts its button there. */
void sc_html_put_rest(FILE *out, unsigned count);

void sc_html_put_section(ScHtml *html, ScSection section);

bool sc_html_has_pictures(const ScReport *report, const ScCause *cause);
void sc_html_put_pictures(ScHtml *html, const ScCause *cause);

void sc_html_put_changes(const ScHtml *html);
void sc_html_put_not_covered(const ScHtml *html);
void sc_html_put_pages(const ScHtml *html);
void sc_html_put_presses(const ScHtml *html);
void sc_html_put_journeys(const ScHtml *html);

void sc_html_put_data(const ScHtml *html);
