/* What axe-core found on a page. */
#pragma once

#include <stdbool.h>

/* The section of the record. */
#define SC_VIOLATIONS "violations"

typedef struct {
    const char *rule; /* axe-core's id for it. */
    const char *selector;
    const char *tag;
    const char *classes; /* The class attribute, or NULL. */
    const char *name;    /* The element's text or label, or else an attribute that tells it apart. Or NULL. */
    const char *fault;   /* What like elements share, such as their colours. Or NULL. */
    const char *measure; /* How far off it is, or NULL. */
    bool is_basic;       /* The gatherers behind the a11y/ rules list this element for the same lack. */
} ScViolation;
