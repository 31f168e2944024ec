/* Tells the addresses of the public internet from those of this machine and its networks. */
#pragma once

#include "model/url.h"

#include <sys/socket.h>

bool sc_address_is_private(const struct sockaddr *address);

int sc_address_port(const struct sockaddr *address);

/* Whether the host shows it without DNS: by its name, or as a number in any spelling. */
bool sc_url_is_private(const ScUrl *url);
