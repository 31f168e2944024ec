/* One try at one page in one tab: a list of steps, each within a deadline. */
#pragma once

#include "browser/visit/step.h"

typedef enum {
    SC_VISIT_STOPPED,        /* The page can do nothing more, so it may stay while the tab is cleaned. */
    SC_VISIT_CLEAN,          /* The tab can be cleaned and used again. */
    SC_VISIT_NEEDS_NEW_TAB,  /* The tab must be replaced. */
    SC_VISIT_BROWSER_FROZEN, /* The facts say nothing about the page. */
} ScVisitEnd;

/* Owns `facts`, and must free the visit. */
typedef void (*ScVisitDoneFunc)(ScFacts *facts, ScVisitEnd end, void *data);

/* `load` is borrowed; its `on_done` is not called. */
ScVisit *sc_visit_start(uv_loop_t *loop, ScTab *tab, const ScLoadSettings *settings, const ScLoad *load,
                        ScVisitDoneFunc on_done, void *data);
void sc_visit_free(ScVisit *visit);

/* Whether another try could do no harm. */
bool sc_visit_is_repeatable(const ScLoad *load);

/* Whether its page has yet to get its document, or a file. */
bool sc_visit_awaits_server(const ScVisit *visit);
