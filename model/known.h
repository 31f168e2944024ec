/* URLs that are known by their looks. */
#pragma once

#include "model/url.h"

/* Whether this is never reported: analytics, ads, chat, icons, source maps, what hosts and dev servers
 * inject. */
bool sc_url_is_noise(const ScUrl *url);
bool sc_url_text_is_noise(const char *href);

bool sc_url_is_sign_in(const ScUrl *url);
bool sc_url_is_sign_out(const ScUrl *url);

/* Whether the host is one deploy's own on Netlify, Vercel or Cloudflare Pages. */
bool sc_url_is_preview(const ScUrl *url);
