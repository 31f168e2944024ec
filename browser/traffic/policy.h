/* The traffic policy: whether a request, of the crawl, a probe or a page, is sent, held back or answered by
 * us. It is a pure function. traffic.h keeps what a run has learned. */
#pragma once

#include "browser/traffic/acting.h"
#include "browser/traffic/request.h"
#include "model/http/site.h"

/* What is known of the POSTs that share an sc_request_operation. */
typedef struct {
    bool is_tried;
    bool is_needed;     /* A page draws less without it. */
    unsigned rank;      /* How many were needed once it was. */
    bool creates;       /* The preview has answered it with 201. */
    int status;         /* Of the preview's last answer, or 0. */
    GHashTable *bodies; /* The set of the digests of those that were sent. Or NULL. */
} ScOperation;

/* What the crawl knows of an address, with its query. */
typedef enum {
    SC_ADDRESS_NAMED = 1 << 0, /* By the user, a sitemap or a headline: a page whatever it looks like. */
    SC_ADDRESS_MET = 1 << 1,   /* It was judged when the crawl first came upon it, and that stands. */
    SC_ADDRESS_ACTS = 1 << 2,
    SC_ADDRESS_BARRED = 1 << 3, /* A link to it asks for confirmation, or lies inside --no-press. */
} ScAddressFlag;

/* The pointers are borrowed, and all but `preview` may be NULL. */
typedef struct {
    const ScSite *preview;
    const ScSite *reference;
    char *const *excludes;
    char *const *allowed_hosts;
    char *const *allowed_writes;
    char *const *allowed_preview_writes;
    bool include_subdomains;
    bool has_credentials;
    bool holds_writes; /* Also while a page loads. */

    /* With --respect-robots: the rules of the preview, then of the reference. */
    bool (*robots_allow)(const void *robots, const ScUrl *url);
    const void *robots[2];

    /* If the preview is a folder and production is live: whether the folder leaves this read to Netlify. */
    bool (*is_unserved)(const void *folder, const ScUrl *url, bool is_data);
    const void *folder;

    GHashTable *addresses;  /* ScAddressFlag bits, by sc_policy_address. */
    GHashTable *barred;     /* The set of the sc_policy_plain_address of those that are BARRED. */
    GHashTable *operations; /* ScOperation, by name. */
    GHashTable *persisted;  /* See sc_request_nature. */
} ScPolicy;

typedef enum {
    SC_MOMENT_GONE,     /* The tab is between two pages. */
    SC_MOMENT_CRAWLING, /* We are about to ask by ourselves, for a page or with a probe. */
    SC_MOMENT_LOADING,
    SC_MOMENT_PRESSING,
    SC_MOMENT_USER_STEPS, /* The user's own steps: a journey, or signing in. */
    SC_MOMENT_LANDING,    /* The password has been sent, and the app's first page may follow. */
} ScMoment;

/* The pointers are borrowed. */
typedef struct {
    ScMoment moment;
    const ScSite *site;
    const ScUrl *page;       /* As it was asked for; during the user's steps, the latest. Or NULL. */
    const char *tried;       /* The operation that this load tries, or NULL. */
    unsigned first_unproven; /* The `rank` from which the preview has not shown what an operation does on this
                                page, or 0. */
    ScRisk risk;             /* The highest among the controls that have been pressed. */
    bool has_made_up_data;   /* We have filled in one of the page's forms. */
} ScSituation;

typedef enum {
    SC_TREATMENT_SEND,
    SC_TREATMENT_HOLD,
    SC_TREATMENT_ANSWER, /* With "no content", so that the page does not take it for a failure. */
} ScTreatment;

/* Why a request is treated so. It is sent on the grounds that come before BANNED. */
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
    SC_GROUND_UNSERVED,  /* Production gets the folder's answer, so that both pages lack the same. */
} ScGround;

typedef struct {
    ScTreatment treatment;
    ScGround ground;
} ScRuling;

/* `policy` may be NULL between two pages, and for a request whose `url` is NULL for not being http(s). */
ScRuling sc_policy_decide(const ScPolicy *policy, const ScSituation *at, const ScOutgoing *request);

/* Why it is held while CRAWLING: an SC_SKIP_*, or NULL. */
const char *sc_policy_skip_reason(const ScPolicy *policy, const ScSite *site, const ScOutgoing *request);

bool sc_moment_is_users(ScMoment moment); /* USER_STEPS or LANDING. */

/* Equal for one address on both sites. */
char *sc_policy_address(const ScPolicy *policy, const ScUrl *url);

/* Also equal for addresses that differ in tracking parameters, a trailing slash and the like. */
char *sc_policy_plain_address(const ScUrl *url);

unsigned sc_policy_address_flags(const ScPolicy *policy, const ScUrl *url);

/* Whether `url` is on `site`, or on a subdomain that the run includes. */
bool sc_policy_is_on_site(const ScPolicy *policy, const ScSite *site, const ScUrl *url);

bool sc_policy_is_preview(const ScPolicy *policy, const ScSite *site);

/* The paths on which a page that is being pressed may send socket messages. */
char **sc_policy_socket_globs(const ScPolicy *policy, const ScSituation *situation);
