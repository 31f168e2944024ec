/* What the user asked for: flags, environment and config file, parsed and validated. */
#pragma once

#include "engine/job.h"

/* What `gate` adds to `check`. */
#define SC_GATE_PASSES (SC_PASS_LOOK | SC_PASS_PHONE | SC_PASS_WEIGHT | SC_PASS_SITE | SC_PASS_PRESS)
#define SC_GATE_MAX_PAGES "200"

#define SC_DEFAULT_SNAPSHOT ".sitecheck/snapshot.har"
#define SC_SNAPSHOT_NAME "\\.har$"

typedef enum {
    SC_COMMAND_CHECK,
    SC_COMMAND_GATE,
    SC_COMMAND_ACCEPT,
    SC_COMMAND_SNAPSHOT,
    SC_COMMAND_WATCH,
    SC_COMMAND_SITEMAP,
    SC_COMMAND_SERVE,
    SC_COMMAND_MERGE,
    SC_COMMAND_MCP,
    SC_COMMAND_RULES,
    SC_COMMAND_PRINT, /* Help, the version or a generated manual: `text` holds it. */
} ScCommand;

typedef enum {
    SC_FORMAT_MARKDOWN = 1,
    SC_FORMAT_JSON = 2,
    SC_FORMAT_HTML = 4,
    SC_FORMAT_JUNIT = 8,
    SC_FORMAT_COMMENT = 16,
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
    char **arguments;    /* The reports to merge, a report and ids, or the rule to explain. */
    ScJob job;           /* Without what has to be read from the next three files. */
    char *snapshot_file; /* That stands for production. */
    char *urls_file;
    char *baseline_file;
    unsigned passes_on;  /* ScPass bits as they were named, and the next bit for `all`. */
    unsigned passes_off; /* Likewise. `job.passes` is the outcome. */
    bool fail_on_given;  /* Otherwise a merge keeps the shards' level. */

    char *accepted_file; /* NULL for the default, which need not exist. */
    bool accept_all;
    char *reason;
    char *until;

    char *out_folder;
    unsigned report_formats; /* ScReportFormat bits. */
    ScListingFormat listing_format;
    char *output_file; /* "-" is stdout. */
    char *watched_folder;
    unsigned port;
    char *host;

    char **preview_origins;
    gint64 answer_within_ms;

    char *config_file; /* As given with --config. */
    bool quiet;
    bool verbose;

    GStringChunk *strings; /* Owns the value of every option that is text. */
    GHashTable *lists;     /* The address of a list's field, to the GArray that holds its items. */
} ScOptions;

/* `argv` starts with the program's name. The error is an SC_ERROR_INPUT that names what is wrong. */
ScOptions *sc_options_parse(char **argv, GError **error);
ScOptions *sc_options_new(ScCommand command);
void sc_options_free(ScOptions *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScOptions, sc_options_free)

/* Whether the command has gate's preset, and follows its section of the config file. */
static inline bool sc_command_gates(ScCommand command)
{
    return command == SC_COMMAND_GATE || command == SC_COMMAND_SNAPSHOT || command == SC_COMMAND_WATCH;
}
