/* A site that the run visits: where it is, and the secrets that go to it alone. */
#pragma once

#include "model/secrets/credentials.h"
#include "model/url.h"

typedef struct {
    ScUrl *start; /* Its origin is the site's. It moves if the site redirects to https or "www.". */
    ScCredentials *credentials; /* Borrowed; never NULL. */
    const struct ScSnapshot
        *snapshot;               /* If that answers in its place, and so nobody is contacted. Or NULL. */
    struct ScRecorder *recorder; /* Takes its answers, or NULL. */
} ScSite;

/* Whether `url` is on the site's host, with or without "www.", or on a subdomain of that. */
bool sc_site_owns(const ScSite *site, const ScUrl *url);

/* The same for the site that starts at `start`. False if either is NULL. */
bool sc_url_belongs_to(const ScUrl *url, const ScUrl *start);

/* Whether the site's secrets may go to `url`: its origin, or the same host once upgraded to https. */
bool sc_site_trusts(const ScSite *site, const ScUrl *url);

/* Names the cookie that a Set-Cookie `header` from `url` sets or removes. */
char *sc_cookie_identity(const char *header, const ScUrl *url);

/* The value of the Cookie header for a request to the site, or NULL. It leaves out the cookies in `renewed`,
 * a set of such names. */
char *sc_site_cookie_header(const ScSite *site, const ScUrl *url, GHashTable *renewed);

/* Whether `url` is on one of the NULL-terminated `hosts`, less "www.", or a subdomain. NULL allows all. */
bool sc_hosts_allow(char *const *hosts, const ScUrl *url);
