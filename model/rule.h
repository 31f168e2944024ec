/* What reports and triage know of a rule, and the passes that rules belong to. */
#pragma once

#include <stdbool.h>

typedef enum {
    SC_PASS_LOOK = 1 << 0,
    SC_PASS_PHONE = 1 << 1,
    SC_PASS_WEIGHT = 1 << 2,
    SC_PASS_SITE = 1 << 3,
    SC_PASS_PRESS = 1 << 4,
    SC_PASS_A11Y = 1 << 5,
    SC_PASS_EXTERNAL = 1 << 6,
} ScPass;
