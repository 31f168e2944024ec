/* The parts of the HTML report, for its own files only.
 *
 * The markup holds the first entries of each list, for a reader without script. assets/report.js draws the
 * same markup from the data block, which holds them all. */
#pragma once

#include "report/report.h"

#include <stdio.h>

/* Text that may quote a page. What looks like a leaked template is marked as the quotation that it is. */
void sc_html_put_text(FILE *out, const char *text);

/* A link if `url` is http(s), or else just the label. */
void sc_html_put_link(FILE *out, const char *url, const char *label);

/* The page's path as a person would type it. */
char *sc_html_page_label(const char *url);

/* What to say beside a page that its cause's heading does not. May be empty. */
char *sc_html_finding_note(const ScReport *report, const ScCause *cause, const ScFinding *finding);

void sc_html_put_evidence(FILE *out, const ScReport *report, const ScFinding *finding);

void sc_html_put_findings(FILE *out, const ScReport *report);
bool sc_html_has_screenshots(const ScReport *report);
void sc_html_put_screenshots(FILE *out, const ScReport *report);
void sc_html_put_data(FILE *out, const ScReport *report);
