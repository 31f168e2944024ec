/* What other rules need of the passes look and phone. */
#pragma once

#include "checks/compare/content_diff.h"

/* In a run without a reference, adds what only other screens show, which waits to be confirmed. */
void sc_look_check_screens(const ScCheck *check);

/* Marks in `diff` what is hidden, folded away or gone with its landmark. That is not also lost content. */
void sc_look_excuse(ScContentDiff *diff, const ScCheck *check);

/* For SC_EXPLAINED_BY: the rules that find an element hidden, unstyled or otherwise broken. */
// clang-format off
#define SC_BROKEN_ELEMENT(how) \
    {"look/control-covered", .relation = (how)}, {"look/text-invisible", .relation = (how)}, \
    {"look/image-distorted", .relation = (how)}, {"compare/hidden", .relation = (how)}, \
    {"compare/landmark-missing", .relation = (how)}, {"compare/layout-broken", .relation = (how)}, \
    {"compare/style-lost", .relation = (how)}
// clang-format on
