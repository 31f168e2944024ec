/* The page in a tab, from one step of a visit to the next: its document, requests and console. */
#pragma once

#include "browser/steps/readiness.h"
#include "browser/visit/graphql_answers.h"
#include "browser/visit/isolated_world.h"
#include "browser/visit/navigation.h"
#include "browser/visit/page_log.h"
#include "browser/visit/requests.h"

/* Once time is up, a page that still responds gets this long to be described. */
#define SC_LAST_CHANCE_MS 3000

typedef enum {
    SC_PAGE_LOADING, /* Until DOMContentLoaded. */
    SC_PAGE_READY,
    SC_PAGE_ENDED, /* There is no document to read: a failure, a file, or another site. */
} ScPagePhase;

typedef struct {
    ScTab *tab;
    const ScLoadSettings *settings;
    const ScLoad *load;
    ScNavigation *navigation;
    GHashTable *raw_statuses; /* Request id to an error status, which the page may not be allowed to see. */
    ScFacts *facts;           /* NULL until the page has been gathered. */
    ScIsolatedWorld *frame_world; /* Of the frame that an action was last aimed at, or NULL. */
    bool out_of_time;
    bool needs_new_tab;   /* This tab must not be used for another page. */
    bool runs_user_steps; /* See sc_live_page_begin_user_steps. */
    bool stopped;         /* See sc_step_stop_page. */

    /* Of the current document. The pointers are NULL before the first. */
    ScPagePhase phase;
    ScFrames *frames;
    ScRequests *requests;
    ScGraphqlAnswers *graphql;
    ScPageLog *log;
    ScIsolatedWorld *world;
    ScReadiness readiness; /* The latest. */
    gint64 ready_ms;
    bool scrolled;
    bool seems_busy_at_rest; /* It was waited for in vain when it loaded, so it is not again after input. */
    bool had_input;          /* Which may rightly take away what --wait-for names. */
} ScLivePage;

void sc_live_page_clear(ScLivePage *page);

/* Forgets the document, and follows a navigation to `url`. */
void sc_live_page_expect(ScLivePage *page, const ScUrl *url);

/* Lets the page go wherever the user's own steps lead: to other sites, excluded paths and signing out. */
void sc_live_page_begin_user_steps(ScLivePage *page);

/* Replaces `frame_world`. */
void sc_live_page_enter_frame(ScLivePage *page, const char *session, const char *frame);

/* Forgets the document's requests and console entries, so that facts describe only those from now on. */
void sc_live_page_mark(ScLivePage *page);

ScNavigationChange sc_live_page_event(ScLivePage *page, const char *method, const cJSON *params);

/* Whether a navigation has come to a document, or to its end. */
bool sc_live_page_has_loaded(const ScLivePage *page);

bool sc_live_page_is_on_site(const ScLivePage *page);

/* Whether the current document is about to be replaced. */
bool sc_live_page_is_leaving(const ScLivePage *page);

/* Whether a request that it may need is unanswered, or still arriving while it reads. */
bool sc_live_page_awaits_request(const ScLivePage *page);

/* Why the page cannot be described although its time is up, or NULL if it can. */
const char *sc_live_page_what_is_missing(const ScLivePage *page);

/* A new record, with what the protocol's events have said so far. */
ScFacts *sc_live_page_describe(const ScLivePage *page);

/* The record of the state that was gathered last: one of its `states`, or else the page's own. */
ScFacts *sc_live_page_latest(const ScLivePage *page);
