#include "model/gathered/screen.h"

#include "model/each.h"

#define TABLET "tablet"

const ScScreen sc_screen_phone = {.width_px = SC_PHONE_WIDTH_PX};

bool sc_screen_equal(ScScreen one, ScScreen other)
{
    return one.width_px == other.width_px && one.is_dark == other.is_dark;
}

const char *sc_screen_viewport(ScScreen screen)
{
    if (screen.width_px == 0)
        return NULL;
    return screen.width_px == SC_PHONE_WIDTH_PX ? "phone" : TABLET;
}

const char *sc_screen_name(ScScreen screen)
{
    return screen.is_dark ? "dark" : sc_screen_viewport(screen);
}

ScScreenSection sc_screen_section(ScScreen screen)
{
    ScScreenSection section = {SC_FACT_LOOK};
    if (screen.width_px > SC_PHONE_WIDTH_PX)
        g_snprintf(section.name, sizeof section.name, "%d" SC_SCREEN_SECTION_END, screen.width_px);
    else if (sc_screen_name(screen) != NULL)
        g_snprintf(section.name, sizeof section.name, "%s" SC_SCREEN_SECTION_END, sc_screen_name(screen));
    return section;
}

ScScreen sc_screen_of_section(const char *name)
{
    if (g_str_equal(name, SC_FACT_PHONE_LOOK))
        return sc_screen_phone;
    return (ScScreen){.width_px = (int)MIN(g_ascii_strtoull(name, NULL, 10), SC_DESKTOP_WIDTH_PX),
                      .is_dark = g_str_has_prefix(name, "dark")};
}

void sc_screens_add(ScScreens *screens, ScScreen screen, int more_loads)
{
    int at = 0;
    while (at < screens->count && !sc_screen_equal(screens->at[at], screen))
        at++;
    if (at == SC_MAX_SCREENS)
        return;
    screens->count = MAX(screens->count, at + 1);
    screens->at[at] = screen;
    screens->more_loads[at] = MAX(screens->more_loads[at], more_loads);
}

/* A range, and how likely it is to show what no other does. */
typedef struct {
    ScScreen screen;
    int worth;
} Range;

static int by_worth(gconstpointer one, gconstpointer other)
{
    return ((const Range *)other)->worth - ((const Range *)one)->worth;
}

static int by_width(gconstpointer one, gconstpointer other)
{
    return ((const Range *)one)->screen.width_px - ((const Range *)other)->screen.width_px;
}

static void count_breakpoints(const ScLook *look, guint8 *sites_at)
{
    for (guint i = 0; look != NULL && i < look->breakpoints->len; i++) {
        int width = g_array_index(look->breakpoints, int, i);
        if (width > SC_PHONE_WIDTH_PX && width <= SC_DESKTOP_WIDTH_PX)
            sites_at[width]++;
    }
}

/* A breakpoint that only one site has was moved by the release, so the ranges beside it go first. Then the
 * widest do. */
bool sc_screens_add_tablets(ScScreens *screens, const ScLook *now, const ScLook *before)
{
    guint8 sites_at[SC_DESKTOP_WIDTH_PX + 1] = {0};
    count_breakpoints(now, sites_at);
    count_breakpoints(before, sites_at);
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(Range));
    for (int start = 0, next = 0; next <= SC_DESKTOP_WIDTH_PX; next++) {
        if (sites_at[next] == 0)
            continue;
        int moved_ends = (sites_at[start] == 1) + (sites_at[next] == 1);
        Range range = {{start, next - 1, false}, moved_ends * SC_DESKTOP_WIDTH_PX + next - start};
        if (start > 0)
            g_array_append_val(ranges, range);
        start = next;
    }
    bool has_room = ranges->len <= SC_MAX_TABLETS;
    g_array_sort(ranges, by_worth);
    g_array_set_size(ranges, MIN(ranges->len, SC_MAX_TABLETS));
    g_array_sort(ranges, by_width);
    SC_EACH (const Range, range, ranges)
        sc_screens_add(screens, range->screen, 0);
    return has_room;
}
