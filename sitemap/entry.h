/* One URL of an inventory. */
#pragma once

/* The strings are borrowed, and are valid UTF-8. What is not known is NULL or 0. */
typedef struct {
    const char *url;
    const char *final_url;
    const char *lastmod; /* A W3C Datetime. */
    const char *title;
    int status;
    unsigned depth;
} ScEntry;
