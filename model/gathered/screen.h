/* The screens on which a page is drawn besides the one that it is checked on: a phone's, a tablet's and a
 * dark one. */
#pragma once

#include "model/gathered/look.h"

#define SC_PHONE_WIDTH_PX 390
#define SC_DESKTOP_WIDTH_PX 1280
/* Bootstrap and Tailwind have three ranges of widths between those two, and MUI has two. */
#define SC_MAX_TABLETS 6
#define SC_MAX_SCREENS (SC_MAX_TABLETS + 2)
/* What a page remembers of the screens that it was drawn on, by sc_screen_name. */
#define SC_REMEMBERED_SCREENS "screens"

/* All zero is the run's own. */
typedef struct {
    int width_px;  /* Of the window, or 0. */
    int widest_px; /* For a tablet: the end of the range of widths that `width_px` starts, and stands for. */
    bool is_dark;  /* The visitor prefers a dark colour scheme. */
} ScScreen;

typedef struct {
    int count;
    ScScreen at[SC_MAX_SCREENS];
    int more_loads[SC_MAX_SCREENS]; /* How often the page is to be loaded on each, beyond once. */
} ScScreens;

extern const ScScreen sc_screen_phone;

bool sc_screen_equal(ScScreen one, ScScreen other);
/* "phone" or "tablet", as a finding's `viewport`; or NULL. */
const char *sc_screen_viewport(ScScreen screen);
/* The same, or "dark". NULL for the run's own. */
const char *sc_screen_name(ScScreen screen);

/* The name of the record's section with the page as that screen draws it. All but the run's own end in
 * SC_SCREEN_SECTION_END. */
#define SC_SCREEN_SECTION_END "_look"
typedef struct {
    char name[32];
} ScScreenSection;

ScScreenSection sc_screen_section(ScScreen screen);
ScScreen sc_screen_of_section(const char *name);

/* Unless the list is full. One that is there already keeps the larger `more_loads`. */
void sc_screens_add(ScScreens *screens, ScScreen screen, int more_loads);

/* Adds a tablet for each range between the breakpoints of the two drawings that holds neither the phone's
 * width nor the desktop's, the narrowest first. `before` may be NULL. False if there were too many. */
bool sc_screens_add_tablets(ScScreens *screens, const ScLook *now, const ScLook *before);
