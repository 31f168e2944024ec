/* Which code threw each of a page's exceptions. Many faults have one message, so that alone tells little. */
#pragma once

/* The name under which a page remembers them. */
#define SC_THROWS "throws"
/* How the `code` of a script without a file starts. */
#define SC_INLINE_CODE "inline "

typedef struct {
    const char *message;
    const char *source;    /* The script's URL, which is the page's for an inline one. */
    const char *script_id; /* The browser's. */
    const char *code;      /* URL:line:column, or SC_INLINE_CODE and a digest of the script. */
} ScThrow;
