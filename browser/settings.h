/* How pages are loaded, and what to load. */
#pragma once

#include "browser/traffic/traffic.h"
#include "model/http/site.h"
#include "model/record/record.h"
#include "model/rule.h"
#include "model/secrets/login.h"

#define SC_ISOLATED_WORLD "sitecheck"

enum {
    SC_SIDE_CHECKED,
    SC_SIDE_REFERENCE,
    SC_SIDE_COUNT
};

/* The pointers are borrowed. */
typedef struct {
    const ScSite *sites[SC_SIDE_COUNT]; /* The reference may be NULL. */
    const ScLogin *login;               /* NULL unless there is a session to keep. */
    char *const *login_origins;
    int timeout_ms;
    const char *wait_for;
    const char *content_selector;
    char *const *masks;         /* Selectors of what the pass look leaves out. Or NULL. */
    char *const *never_pressed; /* Selectors, or NULL. */
    ScTraffic *traffic;
    const char *host_alias;

    char *const *allowed_hosts; /* See sc_hosts_allow. */
    bool browser_blocks_hosts;  /* Its resolver keeps to `allowed_hosts`, so no request is paused. */
    bool binds_cookies;         /* The browser sends a cookie only to the port that it came from. */
    char *const *gatherers;     /* Those to run besides the ones that always do. */
    unsigned passes;            /* ScPass bits. */

    bool keeps_records; /* As JSON too, so that they can be saved. */
    bool no_shortcuts;
    bool links_only; /* No audit follows, so images are not waited for. */
    bool mobile;
    bool insecure;
    bool cache_assets;
} ScLoadSettings;

typedef enum {
    SC_PURPOSE_PAGE,
    SC_PURPOSE_ENTRY,           /* The start page: if it fails, there is no site to go down. */
    SC_PURPOSE_NOT_FOUND_PROBE, /* It may never draw what a real page does, so less is waited for. */
} ScPurpose;

typedef struct ScStepKind ScStepKind;

/* An entry of a list of steps, which ends with one that has no kind. The kinds are in browser/steps/. */
typedef struct {
    const ScStepKind *kind;
    const void *argument; /* Borrowed. */
} ScStepOrder;

/* Such a list, of entries like {&sc_step_load, NULL}. */
#define SC_STEPS(...) ((const ScStepOrder[]){__VA_ARGS__, {0}})

typedef struct {
    const ScSite *site;
    const ScUrl *url;
    ScPurpose purpose;
    bool alone;       /* Load it while nothing else is asked of its site: our own load may have made it fail.
                       */
    bool revalidates; /* It is to confirm something, so it takes no shared file without asking the server. */
    /* The reference is expected to give the same page. So it lists its inputs, keeps its record's JSON, and
     * is not measured as it loaded. */
    bool stands_for_both;
    bool tries_writes;       /* See traffic/trial.h. Only for the preview. */
    const char *tried;       /* The loader sets it, for such a load. */
    unsigned first_unproven; /* See ScSituation. */
    const char *linked_from; /* Optional. The path to send as the Referer. It must outlast the load. */
    /* Optional. The pictures (sc_pictures_new) to take of a gathered state, or NULL for none. */
    GPtrArray *(*plan_picture)(const ScFacts *facts, void *data);
    /* Owns `facts`. */
    void (*on_done)(ScFacts *facts, void *data);
    void *data;
    const ScStepOrder *steps; /* Borrowed. NULL to read the page: load, settle, gather, picture, passes. */
} ScLoad;

/* Whether `url` is on the one of the run's two sites that is not `site`. */
bool sc_is_other_side(const ScLoadSettings *settings, const ScSite *site, const ScUrl *url);
