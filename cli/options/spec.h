/* A row of the option table, and the setters that it can name. */
#pragma once

#include "cli/options/options.h"

/* What an option's value is: this decides its JSON type in a config file, and how a shell completes it. */
typedef enum {
    SC_VALUE_TEXT,
    SC_VALUE_NONE,
    SC_VALUE_NUMBER,
    SC_VALUE_FILE,
    SC_VALUE_RULE,
    SC_VALUE_SECRET, /* Never shown, and may start with dashes. */
} ScValueKind;

typedef struct ScOptionSpec ScOptionSpec;

/* Where an option's value goes. */
typedef struct {
    const ScOptionSpec *spec;
    ScOptions *options;
    void *address; /* Within `options`. */
} ScOptionField;

/* Checks `value`, and stores it. The error does not name the option: the caller knows its source. */
typedef bool ScOptionSetter(const char *value, ScOptionField field, GError **error);

struct ScOptionSpec {
    const char *heading; /* A row with only this starts a section of the help. */
    const char *name;
    const char *placeholder; /* NULL for SC_VALUE_NONE. */
    ScValueKind kind;
    unsigned commands; /* SC_COMMAND_BIT */
    ScOptionSetter *set;
    size_t offset; /* Of the field in ScOptions. */
    const char *help;
    const char *alias;
    const char *variable;      /* In the environment. */
    const char *fallback;      /* The default, as a user would type it. */
    const char *fallback_text; /* A default that can only be described. */
    const char *choices;       /* Separated by ", ", in the order of the field's values. */
    unsigned min, max;
    bool repeatable;
};

/* The setters, by the type of their field. bool: */
ScOptionSetter sc_option_set_flag, sc_option_set_device;
/* unsigned, or an enum */
ScOptionSetter sc_option_set_count, sc_option_set_choice, sc_option_set_choices;
/* gint64, in milliseconds */
ScOptionSetter sc_option_set_duration;
/* char * */
ScOptionSetter sc_option_set_text, sc_option_set_path, sc_option_set_host_name;
/* char **, added to */
ScOptionSetter sc_option_set_list, sc_option_set_glob, sc_option_set_cdp_url, sc_option_set_ignore,
    sc_option_set_severity, sc_option_set_origin;
/* ScUrl *, ScShard, ScSeverity, ScJobSite and ScLogin */
ScOptionSetter sc_option_set_url, sc_option_set_shard, sc_option_set_fail_on, sc_option_set_site,
    sc_option_set_login;
/* GPtrArray * of ScRecording, added to */
ScOptionSetter sc_option_set_journey;
/* ScCredentials *. Their errors never repeat the value. */
ScOptionSetter sc_option_set_header, sc_option_set_cookie, sc_option_set_basic_auth,
    sc_option_set_site_password, sc_option_set_storage_state, sc_option_set_user, sc_option_set_password;

/* Fails if `word`, which is no folder, was meant as one: `pattern` matches how paths start. */
bool sc_option_check_not_a_path(const char *word, const char *pattern, GError **error);
