/* The summary of a page that outlives its visit. Its strings and links belong to the run. */
#pragma once

#include "model/finding.h"

#include <glib.h>
#include <stdbool.h>

/* What the report says of a press. The names are part of the JSON report. */
#define SC_PRESSED_FAILED "failed"
#define SC_PRESSED_HELD "held" /* It was tried only as far as a write. */
#define SC_PRESSED_LED "led"
#define SC_PRESSED_SHOWED "showed"
#define SC_PRESSED_ASKED "asked"
#define SC_PRESSED_NOTHING "nothing"

typedef struct {
    const char *name;
    const char *selector;
    const char *outcome;
    ScVariant variant;          /* Its steps end with this press. */
    const char *address, *link; /* As in its ScControl, for pressing it again. Never stored. */
} ScPressed;

/* Why a control was not pressed. */
typedef enum {
    SC_LEFT_REPEATED,
    SC_LEFT_LIMIT,
    SC_LEFT_RISKY,
    SC_LEFT_BARRED,
    SC_LEFT_DISABLED,
    SC_LEFT_UNREACHABLE,
    SC_LEFT_FIELD, /* A field or a form, for any of these reasons but the first. */
    SC_LEFT_COUNT,
} ScLeft;

extern const char *const sc_left_names[SC_LEFT_COUNT];

typedef struct {
    const char *url; /* Where the hop started. */
    int status;      /* 3xx, or that of the document which redirected by script or meta refresh. */
} ScHop;

typedef struct {
    const char *url;     /* Same origin as the page; has no fragment unless that is a hash route. */
    const char *anchor;  /* The fragment, or NULL. */
    const char *written; /* The href attribute, or NULL if it is not known. */
} ScLink;

typedef struct {
    const char *name;
    const char *value;
} ScTag;

/* What pages remember for triage, or for rules in other files. */
#define SC_LOGIN_FORM "login_form"   /* What tells the sign-in form that it shows from another. */
#define SC_PRESS_LEADS "press_leads" /* The addresses that its presses led to, or revealed links to. */
#define SC_BROKEN_FILES "broken_files"
#define SC_DEV_SERVER "dev_server"             /* Only a page that came from one has it. */
#define SC_OLD_STRAY_VALUES "old_stray_values" /* Digests of values such as "undefined" on the reference. */

/* Strings that a rule keeps of a page for its site function. */
typedef struct {
    const char *name;
    GPtrArray *texts; /* const char * */
} ScRemembered;

/* What is absent is NULL. */
typedef struct {
    const char *description;
    const char *canonical; /* Resolved, if it is a URL. */
    const char *robots;
    const char *twitter_card;
    GPtrArray *h1; /* const char * */
    GArray *og;    /* ScTag, named without "og:". */
} ScSeo;

/* The site's own files that a page loaded, itself included, each once and as decoded. */
typedef struct {
    gint64 bytes;
    unsigned requests; /* 0 if the page was not weighed. */
} ScWeight;

typedef struct {
    const char *url;
    const char *final_url;
    const char *title; /* Or NULL. */
    int status;        /* 0 if there was no answer. */
    unsigned depth;
    ScSeo seo;
    ScWeight weight;
    GArray *redirects;          /* ScHop */
    GPtrArray *links;           /* const ScLink *, in document order. */
    GPtrArray *linked_from;     /* const char *: the URLs of pages. */
    bool is_file;               /* The answer was not an HTML document. */
    bool is_unchanged;          /* It had the same inputs on the reference, which was not rendered. */
    bool by_journey;            /* Only a journey reached it, so it is never loaded again. */
    bool noindex;               /* By a meta tag or a header. */
    unsigned unfinished_passes; /* ScPass bits: those that did not finish here. */
    GArray *pressed;            /* ScPressed */
    unsigned unpressed[SC_LEFT_COUNT];

    /* What rules across pages need. Only a shard's report stores these, for the merge. */
    unsigned position;  /* In the whole run's order. */
    bool audited;       /* A working HTML document of this site was rendered. */
    GArray *remembered; /* ScRemembered */

    /* Never stored in JSON. */
    guint first_finding; /* While pages are added, the run has none of its findings before this. */
    bool listed;         /* Is the start page, or in a sitemap or URL list. */
    GPtrArray *pictures; /* ScPicture *, of both sites. Or NULL. */
} ScPage;

ScPage *sc_page_new(void);
void sc_page_free(ScPage *page);

/* Whether it is a working document, or a file that was served. */
bool sc_page_works(const ScPage *page);

/* A page of a snapshot remembers by this name that some of what it asked for was not recorded. */
#define SC_REMEMBERED_LACK "unrecorded"

/* The strings (const char *) that were remembered by that name, or NULL. */
const GPtrArray *sc_page_recall(const ScPage *page, const char *name);
/* The first of them, or NULL. */
const char *sc_page_recall_one(const ScPage *page, const char *name);
/* Whether `text` is one of them. */
bool sc_page_recalls(const ScPage *page, const char *name, const char *text);

/* A CSS selector for the link with this href attribute. NULL stays NULL. */
char *sc_link_selector(const char *written);

/* Whether robots directives, which may be NULL, keep the page out of Google. Each header is a line. */
bool sc_robots_say_noindex(const char *directives);
