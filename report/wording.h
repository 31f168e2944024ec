/* The phrases that several formats share. All are plain text that a format has yet to escape. */
#pragma once

#include "report/report.h"

typedef struct {
    const char *label;
    char *text;
} ScEvidence;

/* "Passed", "Failed" or "Incomplete". */
const char *sc_wording_verdict(ScVerdict verdict);

/* Such as "850 ms", "8.1 s" or "2 min 5 s". */
char *sc_wording_duration(gint64 duration_ms);

/* When the run started, in UTC and in a format of g_date_time_format. */
char *sc_wording_start(const ScRun *run, const char *format, const char *if_unknown);

/* The first `max_listed` of `urls`, without their origin if `context` has it too: "/a, /b and 7 more". */
char *sc_wording_urls(const GPtrArray *urls, const char *context, unsigned max_listed);

/* The URL at fault, or NULL if there is none but the page's own, or the message has it. */
const char *sc_wording_culprit(const ScRule *rule, const ScFinding *finding);

/* A cause's message, or its rule's title where the messages differ in more than their numbers. */
const char *sc_wording_cause(const ScCause *cause);

/* What must follow that to tell the cause from others of its rule, or NULL. */
const char *sc_wording_cause_subject(const ScCause *cause);

/* As in "src/basket.js:7:3", or "/shop.css:12:5 on production". NULL without a finding or a location. */
char *sc_wording_location(const ScFinding *finding);

/* What sort of change it is, such as "New page". */
const char *sc_wording_change(const ScChange *change);

#define SC_STEP_ARROW " → "
#define SC_EVIDENCE_STEPS "Steps"

/* ScEvidence: why the finding was accepted, how it was reached, and its element, source, redirects, linking
 * pages and detail, as far as it has them. */
GArray *sc_wording_evidence(const ScReport *report, const ScFinding *finding, const char *between_steps);

/* For a finding with a `viewport`: "phone" or "tablet", whatever a stored report says. */
const char *sc_wording_device(const ScFinding *finding);

/* How it went, as in "passed, 6 steps". */
char *sc_wording_journey(const ScJourney *journey);

/* The start of the command that accepts causes of the JSON report at `json_path`, to be followed by ids. */
char *sc_wording_accept_command(const ScRun *run, const char *json_path);
