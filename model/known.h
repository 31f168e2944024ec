/* URLs that are known by their looks. */
#pragma once

#include "model/url.h"

/* Whether this is never reported: analytics, ads, chat, icons, source maps, what hosts and dev servers
 * inject. A service's hosts do count when `site` is one of them. */
bool sc_url_is_noise(const ScUrl *url, const ScUrl *site);
bool sc_url_text_is_noise(const char *href, const ScUrl *site);

/* The response headers that protect visitors; then NULL. */
extern const char *const sc_security_headers[];

bool sc_url_is_sign_in(const ScUrl *url);
bool sc_url_is_sign_out(const ScUrl *url);

/* Whether the host is one deploy's own on Netlify, Vercel or Cloudflare Pages. */
bool sc_url_is_preview(const ScUrl *url);

/* Whether the preview `url` may be the checked one under its other name: a permalink and a branch's alias. */
bool sc_url_may_be_same_deploy(const ScUrl *url, const ScUrl *start);

/* The path or the subprotocol of the socket by which a dev server reloads a page. JavaScript reads it too. */
#define SC_DEV_SOCKET \
    "^vite-(hmr|ping)$|/_next/(webpack-)?hmr$|^/" \
    "(__webpack_hmr|ng-cli-ws|livereload|sockjs-node|browser-sync)(/|$)"

/* Whether a dev server's own client makes this request, to reload the page or to show an error. */
bool sc_url_is_dev_servers(const ScUrl *url);
