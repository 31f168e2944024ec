/* The faults that a short summary names. Someone at work on a dev server wants to know what is broken, so
 * advice comes last there, and missing SEO tags are only counted. */
#pragma once

#include "report/report.h"

typedef struct {
    GPtrArray *roots;   /* ScRoot *: the new errors and warnings, those that fail the run first. */
    char *missing_tags; /* A sentence on the warnings that `roots` leaves out, or NULL. */
    bool is_of_dev_server;
} ScShortlist;

ScShortlist sc_shortlist_init(const ScReport *report);
void sc_shortlist_clear(ScShortlist *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScShortlist, sc_shortlist_clear)
