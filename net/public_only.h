/* Keeps a request away from the addresses of this machine and its networks. */
#pragma once

#include "model/url.h"

#include <curl/curl.h>

/* Whether the host shows it without DNS: by its name, or as a number in any spelling. */
bool sc_url_is_private(const ScUrl *url);

typedef struct {
    int port;         /* The URL's. A connection to another one is to a proxy, which may be anywhere. */
    bool has_refused; /* An address that the host's name led to. */
} ScPublicOnly;

/* Lets the transfer of `url` connect to public addresses alone. `guard` must last as long as the transfer. */
void sc_public_only_guard(ScPublicOnly *guard, CURL *easy, const ScUrl *url);
