/* What the report says of the pass press on a page. The names are part of the JSON report. */
#pragma once

#include "model/finding.h"

#define SC_PRESSED_FAILED "failed"
#define SC_PRESSED_HELD "held" /* It was tried only as far as a write. */
#define SC_PRESSED_LED "led"
#define SC_PRESSED_SHOWED "showed"
#define SC_PRESSED_ASKED "asked"
#define SC_PRESSED_NOTHING "nothing"

typedef struct {
    const char *name;
    const char *selector;
    const char *outcome;
    ScVariant variant;          /* Its steps end with this press. */
    const char *address, *link; /* As in its ScControl, for pressing it again. Never stored. */
} ScPressed;

/* Why a control was not pressed. */
typedef enum {
    SC_LEFT_REPEATED,
    SC_LEFT_LIMIT,
    SC_LEFT_RISKY,
    SC_LEFT_BARRED,
    SC_LEFT_DISABLED,
    SC_LEFT_UNREACHABLE,
    SC_LEFT_COUNT,
} ScLeft;

extern const char *const sc_left_names[SC_LEFT_COUNT];
