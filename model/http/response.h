/* The answer to a plain HTTP request, or why there was none. */
#pragma once

#include "model/url.h"

/* A folder's answer where Netlify would run a function or proxy to another host, which is never contacted. */
#define SC_STATUS_NOT_PROXIED 501
#define SC_NOT_PROXIED_BODY "501 Not Implemented\n"

typedef enum {
    SC_FAILURE_NONE,
    SC_FAILURE_UNREACHABLE, /* Refused, or no route. */
    SC_FAILURE_NO_HOST,
    SC_FAILURE_CERTIFICATE,
    SC_FAILURE_TIMEOUT,
    SC_FAILURE_DROPPED,
    SC_FAILURE_REDIRECT_LOOP,
    SC_FAILURE_BLOCKED, /* By us: --block-third-party or --exclude. */
    SC_FAILURE_PRIVATE, /* By us: the address is not a public one. */
    SC_FAILURE_CRASHED,
    SC_FAILURE_OTHER,
} ScFailure;

typedef struct {
    ScUrl *url;         /* The last one requested. */
    int status;         /* 0 if there was no answer. A 3xx is a redirect that was not followed. */
    ScFailure failure;  /* May be set beside a status, if the body broke off. */
    char *reason;       /* The failure in words, or NULL. */
    char *content_type; /* Lower case and without parameters; empty if none was sent. */
    char *location;     /* Of a redirect that was not followed, or NULL. */
    bool challenged;    /* A bot protection answered in the site's place. */
    GPtrArray *cookies; /* char *: the Set-Cookie headers. */
    GPtrArray *headers; /* char *: all of them, as "Name: value". */
    GString *body;      /* As much as was asked for. */
    bool clipped;       /* There was more. */
} ScResponse;

void sc_response_free(ScResponse *response);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScResponse, sc_response_free)

/* The value of the `index`-th header of that name, or NULL. */
const char *sc_headers_find(const GPtrArray *lines, const char *name, size_t index);

bool sc_status_is_success(int status);
bool sc_type_is_html(const char *content_type);
