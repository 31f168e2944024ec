/* Turns the dates of sitemaps, feeds and registries into W3C Datetime. Each function gives a new string, or
 * NULL for NULL and for text that is no date. None reads the clock or the local time zone. */
#pragma once

/* `text` as written, if it is a W3C Datetime. */
char *sc_date_w3c(const char *text);

/* Also converts the RFC 822 dates of RSS, and other spellings of ISO 8601. */
char *sc_date_from_feed(const char *text);

/* Also converts what people type, such as "May 1, 2026" or "2026/5/1". 01/05/2026 is ambiguous: NULL. */
char *sc_date_from_user(const char *text);

/* A W3C Datetime in a form that the sitemap schema accepts. A year or a month alone has none. */
char *sc_date_for_schema(const char *w3c);
