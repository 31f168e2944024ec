/* What the user asked for: flags, environment and config file, parsed and validated. */
#pragma once

#include "model/run.h"
#include "model/secrets/credentials.h"
#include "model/url.h"

#define SC_MAX_TABS 5

typedef enum {
    SC_COMMAND_CHECK,
    SC_COMMAND_SITEMAP,
    SC_COMMAND_SERVE,
    SC_COMMAND_MERGE,
    SC_COMMAND_RULES,
    SC_COMMAND_PRINT, /* Help, the version or a generated manual: `text` holds it. */
} ScCommand;

typedef enum {
    SC_FORMAT_MARKDOWN = 1,
    SC_FORMAT_JSON = 2,
    SC_FORMAT_HTML = 4,
    SC_FORMAT_JUNIT = 8,
} ScReportFormat;

typedef enum {
    SC_LISTING_JSON,
    SC_LISTING_TEXT,
    SC_LISTING_XML,
} ScListingFormat;

/* Defaults are filled in. A string or list that was not given is NULL; lists are NULL-terminated. */
typedef struct {
    ScCommand command;
    char *text;
    char **arguments; /* The reports to merge, or the rule to explain. */
    ScUrl *url;       /* NULL for a folder, and for a sitemap from registries. */
    char *folder;

    unsigned max_pages; /* G_MAXUINT for no limit. */
    unsigned max_depth; /* Likewise. */
    char *path_prefix;  /* Starts with a slash. */
    bool use_sitemap;
    char *urls_file;
    ScShard shard;
    char **excludes;
    bool keep_query;
    bool respect_robots;
    bool no_link_probe;

    ScUrl *compare_url;
    char *content_selector;
    char *baseline_file;
    char **ignores;
    char **severities;
    ScSeverity fail_on;
    bool fail_on_given; /* Otherwise a merge keeps the shards' level. */
    char *out_folder;
    unsigned report_formats; /* ScReportFormat bits. */

    bool include_subdomains;
    bool crawl;
    ScListingFormat listing_format;
    char *output_file; /* "-" is stdout. */
    ScUrl *base_url;
    char **keeps;
    char **registries;
    int port;
    char *host;

    unsigned tabs;
    int timeout_ms;
    gint64 max_time_ms; /* 0 for none. */
    gint64 wait_for_site_ms;
    char *wait_for_selector;
    bool mobile;
    bool insecure;
    bool block_third_party;
    bool cache_assets;
    char *browser;
    char **browser_args;
    char **cdp_urls;
    char *host_alias;
    ScCredentials *credentials;         /* Never NULL. Includes the storage state. */
    ScCredentials *compare_credentials; /* Never NULL. */

    char *config_file; /* As given with --config. */
    bool quiet;
    bool verbose;
} ScOptions;

/* `argv` starts with the program's name. The error is an SC_ERROR_INPUT that names what is wrong. */
ScOptions *sc_options_parse(char **argv, GError **error);
void sc_options_free(ScOptions *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScOptions, sc_options_free)
