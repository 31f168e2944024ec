/* What to fetch, and how. */
#pragma once

#include "model/http/response.h"
#include "model/http/site.h"

#define SC_ACCEPT_DOCUMENT "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
#define SC_ACCEPT_IMAGE "image/avif,image/webp,image/apng,image/svg+xml,image/*,*/*;q=0.8"
#define SC_ACCEPT_ANY "*/*"

/* The pointers are borrowed for the fetcher's life. */
typedef struct {
    int timeout_ms; /* For one request. */
    bool insecure;
    bool mobile;
    char *const *allowed_hosts; /* See sc_hosts_allow. */
    bool browser_is_elsewhere;  /* It may see a network that we do not. */
} ScFetcherSettings;

typedef struct {
    const ScUrl *url;
    const ScSite *site;    /* Whose secrets to send, on the hops that it trusts. Or NULL. */
    const char *accept;    /* NULL means anything. */
    const char *form;      /* URL-encoded fields to POST, or NULL for a GET. A POST is not redirected. */
    size_t max_body_bytes; /* How much of the body to keep. */
    int timeout_ms;        /* Optional. Less than the fetcher's. */
    bool once;             /* Do not retry a 429, a gateway error or a dropped connection. */
    bool alone;            /* Wait until nothing else is asked of the site, and keep it so meanwhile. */
    bool no_redirects;     /* A redirect is the answer. */
    bool external;         /* For a stranger's host, which is left alone once it objects or is silent. */
    bool public_only;      /* No hop may go to a loopback or private address. */
    /* Optional. Start only while the host has fewer open than this. Requests with a higher limit go first. */
    unsigned max_per_host;

    /* Optional. Whether to follow a redirect to `target`. */
    bool (*may_follow)(const ScUrl *target, void *data);
    /* Optional. Takes the body of a 2xx answer piece by piece, in place of `max_body_bytes`. Returning false
     * ends the transfer, as `clipped`. It must not start or cancel a fetch. */
    bool (*on_body)(const char *bytes, size_t length, void *data);
    /* Owns `response`. The fetch no longer exists. */
    void (*on_done)(ScResponse *response, void *data);
    void *data;
} ScRequest;
