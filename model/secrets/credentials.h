/* The secrets that let us into one site. */
#pragma once

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *name;
    char *value;
} ScPair;

typedef struct {
    char *name;
    char *value;
    char *domain;          /* A host, after a dot if subdomains get it too. NULL: the site's origin alone. */
    char *path;            /* NULL means "/". */
    char *same_site;       /* "Strict", "Lax", "None" or NULL. */
    char *partition;       /* The top-level site under which alone a partitioned cookie is sent, or NULL. */
    bool in_foreign_frame; /* Its partition is that of another site's frames and requests on those pages. */
    bool secure;
    bool http_only;
    bool only_unlocks; /* The site set it in return for the site password. */
} ScCookie;

typedef struct {
    GPtrArray *headers; /* ScPair *; basic auth is an Authorization header. */
    GPtrArray *cookies; /* ScCookie * */
    cJSON *storage;     /* For each origin, its "local" items and Playwright's "indexedDB" as
                           "playwrightDatabases". */
    char *basic_auth;   /* USER:PASSWORD, or NULL. Kept so that reports can leave the password out. */
    char *site_password;
    char *user; /* For the sign-in form, like the next. */
    char *password;
    bool in_recording; /* The recording that signs in has them. */
    cJSON *stored;     /* What signing in left in the site's storage, like one origin's `storage`. Or NULL. */
    unsigned sign_ins; /* How often that and the cookies have been replaced. */
} ScCredentials;

ScCredentials *sc_credentials_new(void);
/* Leaves out what signing in stored. The headers are shared, so add none afterwards. */
ScCredentials *sc_credentials_copy(const ScCredentials *credentials);
void sc_credentials_free(ScCredentials *credentials);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCredentials, sc_credentials_free)

/* These copy what they are given. */
void sc_credentials_add_header(ScCredentials *credentials, const char *name, const char *value);
void sc_credentials_set_basic_auth(ScCredentials *credentials, const char *user_and_password);
void sc_credentials_add_cookie(ScCredentials *credentials, const ScCookie *cookie);
void sc_credentials_add_storage(ScCredentials *credentials, const char *origin, const char *name,
                                const char *value);
void sc_credentials_set_databases(ScCredentials *credentials, const char *origin, const cJSON *databases);

bool sc_credentials_is_empty(const ScCredentials *credentials);
/* Whether they sign in as a user of the site. A site password and basic auth only open a locked preview. */
bool sc_credentials_sign_in(const ScCredentials *credentials);
