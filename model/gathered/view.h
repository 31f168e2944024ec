/* What a page shows between its header and footer, read only as far as is needed to see that there is
 * content. */
#pragma once

#include <stdbool.h>

/* With this much prose, a page is something to read. */
#define SC_ARTICLE_CHARS 400

typedef enum {
    SC_ROUTING_LIKELY,
    SC_ROUTING_DOUBTFUL, /* A script hears of moves in the history, and there is no other sign. */
    SC_ROUTING_NONE,     /* No script listens for a change of address. */
} ScRouting;

/* Whether the content area draws nothing, while other parts of the page do. */
typedef enum {
    SC_VACANCY_NONE,
    SC_VACANCY_POSSIBLE, /* It is not between a header and a footer: an app may wait for a search or a choice.
                          */
    SC_VACANCY_FRAMED,
} ScVacancy;

typedef struct {
    const char *lines; /* Its headings and prose, one a line. NULL if it has much text or a large picture. */
    const char *answers; /* The URL of the request in answer to which they were drawn, or NULL. */
    int prose;           /* Characters outside headings and controls. Counting stops past 600. */
    int controls;        /* Links and buttons. */
    int fields;
    bool loading; /* It is a spinner, a skeleton or a word for loading, and at most a heading. */
    ScVacancy vacancy;
    ScRouting routing;
} ScView;
