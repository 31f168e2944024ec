/* The causes that a team has accepted, as sitecheck-accepted.json holds them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SC_ACCEPTED_FILE "sitecheck-accepted.json"
#define SC_ACCEPTED_SCHEMA 2

/* The strings belong to the list. */
typedef struct {
    const char *id;
    const char *rule;    /* For the reader of the file, as is the next. */
    const char *subject; /* Without origins. */
    GPtrArray *pages;    /* const char *: each starts with a slash, and may be an sc_private_path. */
    const char *reason;  /* Or NULL. */
    const char *until;   /* The last day on which it counts, as YYYY-MM-DD. Or NULL. */
    const char
        *seen; /* As in a finding: what it excuses on each of its pages. NULL excuses the whole cause. */
} ScAcceptance;

typedef struct ScAccepted {
    const char *path;
    const char *today;  /* As YYYY-MM-DD. */
    GPtrArray *entries; /* ScAcceptance * */
    GStringChunk *strings;
} ScAccepted;

ScAccepted *sc_accepted_new(const char *path, const char *today);
void sc_accepted_free(ScAccepted *accepted);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScAccepted, sc_accepted_free)

/* Adds an entry with copies of the strings of `terms`, and no pages. */
ScAcceptance *sc_accepted_add(ScAccepted *accepted, const ScAcceptance *terms);
void sc_accepted_add_page(ScAccepted *accepted, ScAcceptance *entry, const char *path);

bool sc_accepted_has_expired(const ScAccepted *accepted, const ScAcceptance *entry);

/* The file's text, a value a line. Sorts the entries and their pages, and leaves out those without pages. */
char *sc_accepted_to_json(ScAccepted *accepted);

/* A day with its year first, however it is separated, as YYYY-MM-DD. NULL for any other text. */
char *sc_accepted_parse_date(const char *text);
