/* The traffic policy: whether a request, from the browser or from a probe, is sent, held back or answered by
 * us. It is a pure function. traffic.h keeps what a run has learned. */
#pragma once

#include "browser/traffic/request.h"
#include "model/site.h"

/* What is known of the POSTs that share an sc_request_operation. */
typedef struct {
    bool is_tried;
    bool is_needed;     /* A page draws less without it. */
    unsigned rank;      /* How many were needed once it was. */
    bool creates;       /* The preview has answered it with 201. */
    int status;         /* Of the preview's last answer, or 0. */
    GHashTable *bodies; /* The set of the digests of those that were sent. Or NULL. */
} ScOperation;

/* The pointers are borrowed, and all but `preview` may be NULL. */
typedef struct {
    const ScSite *preview;
    const ScSite *reference;
    char *const *excludes;
    char *const *allowed_hosts;
    char *const *allowed_writes;
    char *const *allowed_preview_writes;
    bool has_credentials;
    bool holds_writes; /* Also while a page loads. */

    GHashTable *acting;     /* The set of the sc_policy_address of the links that are known to act. */
    GHashTable *operations; /* ScOperation, by name. */
    GHashTable *persisted;  /* See sc_request_nature. */
} ScPolicy;

typedef enum {
    SC_MOMENT_GONE,    /* The tab is between two pages. */
    SC_MOMENT_PROBING, /* We ask by ourselves, without a browser. */
    SC_MOMENT_LOADING,
    SC_MOMENT_PRESSING,
    SC_MOMENT_PRESSING_CHANGE, /* A control whose ScRisk is CHANGES has been pressed, */
    SC_MOMENT_PRESSING_DANGER, /* or one whose ScRisk is DESTROYS. */
    SC_MOMENT_USER_STEPS,      /* The user's own steps: a journey, or signing in. */
    SC_MOMENT_LANDING,         /* The password has been sent, and the app's first page may follow. */
} ScMoment;

/* The pointers are borrowed. */
typedef struct {
    ScMoment moment;
    const ScSite *site;
    const ScUrl
        *page; /* The one that was asked for; in a tab that runs the user's steps, the latest. Or NULL. */
    const char *tried;       /* The operation that this load tries, or NULL. */
    unsigned first_unproven; /* The `rank` from which the preview has not shown what an operation does on this
                                page, or 0. */
} ScSituation;

typedef enum {
    SC_TREATMENT_SEND,
    SC_TREATMENT_HOLD,
    SC_TREATMENT_ANSWER, /* With "no content", so that the page does not take it for a failure. */
} ScTreatment;

/* Why. */
typedef enum {
    SC_GROUND_READ,
    SC_GROUND_DEV_SERVER,
    SC_GROUND_AS_VISITOR,
    SC_GROUND_ALLOWED,
    SC_GROUND_ALLOWED_ON_PREVIEW,
    SC_GROUND_NEEDED, /* Or it is being tried. */
    SC_GROUND_BANNED,
    SC_GROUND_WRITE,
    SC_GROUND_MAY_WRITE, /* A POST that a trial may show to be needed. */
} ScGround;

typedef struct {
    ScTreatment treatment;
    ScGround ground;
} ScRuling;

ScRuling sc_policy_decide(const ScPolicy *policy, const ScSituation *situation, const ScOutgoing *request);

bool sc_moment_is_pressing(ScMoment moment);

/* Equal for one address on both sites. */
char *sc_policy_address(const ScUrl *url);

bool sc_policy_is_preview(const ScPolicy *policy, const ScSite *site);

/* The paths on which a page that is being pressed may send socket messages. */
char **sc_policy_socket_globs(const ScPolicy *policy, const ScSituation *situation);
