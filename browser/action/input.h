/* Steps that give a page real input, as a mouse and a keyboard do. Each ends once the page's handlers have
 * run, fails at the visit's deadline if they hang, and is not repeatable. */
#pragma once

#include "browser/visit/step.h"

/* In CSS pixels from the corner of the main frame's viewport. */
typedef struct {
    double x, y;
    const char *button; /* left, middle, right, back or forward. NULL for left. */
    bool twice;         /* A double click. */
    int hold_ms;        /* How long the button stays down. */
} ScPointer;

/* Moves the mouse to its ScPointer. */
extern const ScStepKind sc_step_hover;

/* Presses and releases a button at its ScPointer. A hand gets there first, so run sc_step_hover before. */
extern const ScStepKind sc_step_click;

/* The protocol's bits. */
enum {
    SC_MODIFIER_ALT = 1,
    SC_MODIFIER_CONTROL = 2,
    SC_MODIFIER_META = 4,
    SC_MODIFIER_SHIFT = 8,
};

typedef enum {
    SC_KEY_STROKE, /* Down, then up. */
    SC_KEY_DOWN,
    SC_KEY_UP,
} ScKeyMotion;

typedef struct {
    const char *name; /* As in KeyboardEvent.key: "Enter", "a". */
    ScKeyMotion motion;
    unsigned modifiers; /* Those that are held. */
} ScKeystroke;

/* The SC_MODIFIER bit of the key of that name, or 0. */
unsigned sc_key_modifier(const char *name);

/* Moves its ScKeystroke. */
extern const ScStepKind sc_step_key;

/* Types its text (UTF-8) into what has the focus, a key at a time. */
extern const ScStepKind sc_step_type;

/* The same all at once, as if it were pasted, so that none of it can go to another field or page. */
extern const ScStepKind sc_step_insert;

/* Waits for what input has set off: requests, timers, a new document. It does not scroll the same document.
 * To read only the requests and console entries that follow the input, call sc_live_page_mark before it. */
extern const ScStepKind sc_step_settle_input;
