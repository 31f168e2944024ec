/* The values that the user gave for each option, as text, and where they came from. */
#pragma once

#include "cli/options/table.h"

/* A later source wins over an earlier one. */
typedef enum {
    SC_SOURCE_NONE,
    SC_SOURCE_PRESET,
    SC_SOURCE_CHECK_CONFIG, /* The file's `check` section, where it serves another command. */
    SC_SOURCE_GATE_CONFIG,  /* Likewise its `gate` section. */
    SC_SOURCE_CONFIG,
    SC_SOURCE_ENVIRONMENT,
    SC_SOURCE_FLAG,
} ScSource;

typedef struct {
    ScSource source;
    char *label;   /* How a message names it: "--tabs", or "sitecheck.json:3: tabs". */
    char **values; /* A flag without a value has the one value "true". */
} ScGivenOption;

typedef struct {
    ScCommand command;
    GHashTable *options;  /* An option's name to its ScGivenOption *. */
    GPtrArray *arguments; /* char *: the elements of argv that are not options. */
    bool help;
    bool version;
} ScGiven;

ScGiven sc_given_init(ScCommand command);
void sc_given_clear(ScGiven *given);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScGiven, sc_given_clear)

/* Copies `option`, unless a stronger source gave it. With no values, which is `false` or an empty list in a
 * config file, it overrules weaker sources and counts as not given. */
void sc_given_set_values(ScGiven *given, const ScOptionSpec *spec, ScGivenOption option);
/* Likewise, with one value for the command's option `name`. */
void sc_given_set(ScGiven *given, const char *name, ScSource source, const char *label, const char *value);
void sc_given_drop(ScGiven *given, const char *name);

/* NULL if the option was not given. */
const ScGivenOption *sc_given_find(const ScGiven *given, const char *name);
ScSource sc_given_source(const ScGiven *given, const char *name);

/* Reads `argv` from its second element on. The error repeats nothing that could be a secret. */
bool sc_given_read_flags(ScGiven *given, char **argv, GError **error);
void sc_given_read_environment(ScGiven *given);
/* Reads the file that --config names, or else ./sitecheck.json if there is one. Every section's keys and
 * types are checked; the options of the running command's section go to `given`. */
bool sc_given_read_config(ScGiven *given, GError **error);

/* Fills `options` with what was given, and with the table's defaults for the rest. */
bool sc_given_apply(const ScGiven *given, ScOptions *options, GError **error);
/* Likewise with the arguments. A stray one is named by its place in `argv`, as it may be a secret. */
bool sc_given_apply_arguments(const ScGiven *given, char **argv, ScOptions *options, GError **error);
