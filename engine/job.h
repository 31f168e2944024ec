/* What the engine is asked to do, and how it tells its caller what happens meanwhile. */
#pragma once

#include "browser/settings.h"
#include "model/run.h"
#include "model/secrets/credentials.h"
#include "model/secrets/login.h"
#include "model/url.h"
#include "sitemap/entry.h"

#define SC_MAX_TABS 5

typedef struct ScEngine ScEngine;

/* A site is an address or a build folder, and the reference may be a snapshot. With none of them, the job has
 * no such site. */
typedef struct {
    ScUrl *url;
    char *folder;
    char *netlify_config; /* The folder's netlify.toml, or NULL to look for it. */
    char **built_for;     /* The origins by which the folder's pages may name its files, or NULL. */
    const struct ScSnapshot *snapshot;
    ScCredentials *credentials; /* Never NULL. */
} ScJobSite;

/* The engine borrows all of it. A string or list that is not wanted is NULL; lists are NULL-terminated. */
typedef struct {
    ScJobSite site;
    ScJobSite reference;
    ScLogin login;
    GPtrArray *journeys; /* ScRecording * */

    unsigned max_pages; /* G_MAXUINT for no limit. */
    unsigned max_depth; /* Likewise. */
    char *path_prefix;  /* Starts with a slash. */
    bool use_sitemap;
    const GPtrArray *urls; /* ScUrl *: check exactly these, whatever origin they name. */
    const char *urls_name; /* What messages call that list. */
    ScShard shard;
    char **excludes;
    bool keep_query;
    bool respect_robots;
    bool no_link_probe;

    unsigned passes;        /* ScPass bits. */
    bool external_left_out; /* It was wanted, but other hosts are blocked. */
    bool gate;              /* With gate's severities and its choice of pages. */
    unsigned max_presses;
    char **allowed_writes;
    char **allowed_preview_writes;
    const ScRun *baseline;
    const struct ScAccepted *accepted;
    char **ignores;
    char **severities;
    ScSeverity fail_on;
    bool screenshots;

    /* For `watch`, or NULL. The job checks only the pages that are due there, and adds to it. */
    struct ScHistory *history;
    struct ScRecorder *recorder; /* With one, the job explores the site for it, and judges nothing. */

    /* For an inventory, which is a job with `on_entry`. */
    void (*on_entry)(const ScEntry *entry, const char *source, void *data);
    void *entry_data;
    char **registries; /* In place of a site. */
    bool always_crawl;
    bool include_subdomains;
    bool for_search_engines;
    ScUrl *base_url;
    char **keeps;

    ScLoadSettings load; /* The options that only change how a page is loaded. The engine adds the rest. */
    unsigned tabs;
    gint64 timeout_ms;
    gint64 max_time_ms; /* 0 for none. */
    gint64 wait_for_site_ms;
    bool block_third_party;
    char *browser;
    char **browser_args;
    char **cdp_urls;
    const char *records_file; /* Where the pages' records are appended, for developers. Or NULL. */
    bool has_steady_sites;    /* No site chooses at random, so each is loaded like a folder. */
} ScJob;

typedef enum {
    SC_NOTICE_DETAIL,  /* One of many, such as a line for each page. */
    SC_NOTICE_QUOTE,   /* A detail that may quote the reference. */
    SC_NOTICE_STATUS,  /* What the engine does now. */
    SC_NOTICE_RESULT,  /* Needed to understand the outcome. */
    SC_NOTICE_WARNING, /* Something is missing from the outcome. */
    SC_NOTICE_TROUBLE, /* A fault in the set-up that the job goes on without. */
} ScNoticeKind;

/* Any callback may be NULL. */
typedef struct {
    /* `text` may come from a page. */
    void (*on_notice)(ScNoticeKind kind, const char *text, void *data);
    /* `noun` is static and plural, such as "pages"; or NULL once nothing is being counted. */
    void (*on_progress)(const char *noun, unsigned done, unsigned total, void *data);
    void *data;
    /* Borrows a finished run of one page, long before the job's own. See glimpse.h. */
    void (*on_glimpse)(ScRun *run, void *data);
} ScListener;

/* An inventory's entries are handed on as they come, and only described here. The strings are the engine's.
 */
typedef struct {
    const char *source; /* "registry", "sitemap" or "crawl" */
    size_t count;
    bool truncated;
    char *first_origin; /* Of the first URL listed, or NULL. */
    char *other_host;   /* The first listed host that is not the site's, or NULL. */
    size_t other_count; /* How many URLs have such a host. */
} ScInventory;
