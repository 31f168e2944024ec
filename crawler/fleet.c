#include "crawler/fleet.h"

#include "model/error.h"

#define MAX_FRUITLESS_RESTARTS 3
#define MAX_FRUITLESS_TABS 15

typedef struct {
    ScFleet *fleet;
    ScBrowserSettings settings;
    ScBrowser *browser; /* NULL once it is given up. */
    GPtrArray *seats;
    bool ready;
    bool has_worked;
    unsigned restarts;
    unsigned fruitless_restarts; /* Since a page was last loaded. */
    unsigned fruitless_tabs;
} Station;

typedef struct {
    Station *station;
    ScTab *tab;
    ScVisit *visit;
    const ScLoad *load;
    unsigned pages;
    bool is_free;
} Seat;

struct ScFleet {
    uv_loop_t *loop;
    unsigned tabs;
    const ScLoadSettings *load_settings;
    ScFleetHandlers handlers;
    ScSockets *sockets;
    GPtrArray *stations;
    char **arguments;
};

static void open_browser(Station *station);

static void free_seat(gpointer data)
{
    Seat *seat = data;
    sc_visit_free(seat->visit);
    sc_tab_free(seat->tab);
    g_free(seat);
}

static void close_browser(Station *station)
{
    station->ready = false;
    g_ptr_array_set_size(station->seats, 0);
    g_clear_pointer(&station->browser, sc_browser_free);
}

static void report_fatal(const ScFleet *fleet, ScErrorCode code, const char *message)
{
    g_autoptr(GError) error = g_error_new_literal(SC_ERROR, (int)code, message);
    fleet->handlers.on_fatal(error, fleet->handlers.data);
}

static void give_up(Station *station, const char *reason)
{
    const ScFleet *fleet = station->fleet;
    g_autofree char *message =
        station->has_worked && station->settings.address == NULL
            ? g_strdup_printf(
                  "the browser keeps dying (%s). Check the machine's free memory, or try --tabs 1", reason)
            : g_strdup(reason);
    for (guint i = 0; i < fleet->stations->len; i++) {
        if (((Station *)fleet->stations->pdata[i])->browser != NULL) {
            g_autofree char *notice = g_strconcat(message, ". The other browsers take over.", NULL);
            fleet->handlers.on_notice(notice, fleet->handlers.data);
            return;
        }
    }
    report_fatal(fleet, SC_ERROR_RUN, message);
}

static void on_browser_lost(const char *reason, void *data)
{
    Station *station = data;
    const ScFleetHandlers *handlers = &station->fleet->handlers;
    g_autoptr(GPtrArray) loads = g_ptr_array_new();
    for (guint i = 0; i < station->seats->len; i++) {
        const Seat *seat = station->seats->pdata[i];
        if (seat->visit != NULL)
            g_ptr_array_add(loads, (gpointer)seat->load);
    }
    g_autofree char *notice = g_strconcat(reason, "; trying again.", NULL);
    g_autofree char *kept_reason = g_strdup(reason);
    close_browser(station);
    if (station->has_worked && station->fruitless_restarts++ < MAX_FRUITLESS_RESTARTS &&
        station->restarts++ < SC_MAX_RESTARTS) {
        if (station->fruitless_restarts == 1)
            handlers->on_notice(notice, handlers->data);
        open_browser(station);
    } else {
        give_up(station, kept_reason);
    }
    for (guint i = 0; i < loads->len; i++)
        handlers->on_outcome(loads->pdata[i], SC_OUTCOME_BROWSER_LOST, NULL, handlers->data);
}

static void on_browser_ready(void *data)
{
    Station *station = data;
    station->ready = station->has_worked = true;
    station->fruitless_tabs = 0;
    station->fleet->handlers.on_tab_free(station->fleet->handlers.data);
}

static void on_browser_event(const char *method, cJSON *params, void *data)
{
    Station *station = data;
    /* Backwards, because a tab that the event ends is removed. */
    for (guint i = station->seats->len; i-- > 0;) {
        if (i < station->seats->len)
            sc_tab_browser_event(((Seat *)station->seats->pdata[i])->tab, method, params);
    }
}

static void open_browser(Station *station)
{
    station->browser =
        sc_browser_open(station->fleet->loop, station->fleet->sockets, &station->settings,
                        &(ScBrowserHandlers){on_browser_ready, on_browser_event, on_browser_lost, station});
}

static void on_tab_clean(void *data)
{
    Seat *seat = data;
    const ScFleetHandlers *handlers = &seat->station->fleet->handlers;
    seat->is_free = true;
    handlers->on_tab_free(handlers->data);
}

static void on_tab_lost(ScTabLoss loss, const char *reason, void *data)
{
    Seat *seat = data;
    Station *station = seat->station;
    const ScFleetHandlers *handlers = &station->fleet->handlers;
    const ScLoad *load = seat->visit != NULL ? seat->load : NULL;
    if (loss == SC_TAB_BAD_SELECTOR) {
        bool is_wait_for = reason == station->fleet->load_settings->wait_for;
        g_autofree char *message = g_strdup_printf("%s: \"%s\" is not a CSS selector",
                                                   is_wait_for ? "--wait-for" : "--content", reason);
        report_fatal(station->fleet, SC_ERROR_INPUT, message);
        return;
    }
    if (++station->fruitless_tabs > MAX_FRUITLESS_TABS) {
        station->fruitless_restarts = MAX_FRUITLESS_RESTARTS;
        on_browser_lost(reason, station);
        return;
    }
    g_ptr_array_remove(station->seats, seat);
    if (load != NULL)
        handlers->on_outcome(load, loss == SC_TAB_KILLED ? SC_OUTCOME_KILLED : SC_OUTCOME_CRASHED, NULL,
                             handlers->data);
    handlers->on_tab_free(handlers->data);
}

static void on_visit_done(ScFacts *facts, ScVisitEnd end, void *data)
{
    Seat *seat = data;
    Station *station = seat->station;
    const ScFleetHandlers *handlers = &station->fleet->handlers;
    const ScLoad *load = seat->load;
    if (end == SC_VISIT_BROWSER_FROZEN) {
        sc_facts_free(facts);
        on_browser_lost("the browser stopped responding", station);
        return;
    }
    station->fruitless_restarts = station->fruitless_tabs = 0;
    g_clear_pointer(&seat->visit, sc_visit_free);
    /* A renderer's memory grows with every page, whatever is cleaned. */
    if (end == SC_VISIT_SPOILED || ++seat->pages >= SC_PAGES_PER_TAB)
        g_ptr_array_remove(station->seats, seat);
    else
        sc_tab_clean(seat->tab, end == SC_VISIT_RETIRED);
    handlers->on_outcome(load, SC_OUTCOME_LOADED, facts, handlers->data);
    handlers->on_tab_free(handlers->data);
}

static void add_station(ScFleet *fleet, const ScBrowserSettings *settings)
{
    Station *station = g_new(Station, 1);
    *station =
        (Station){.fleet = fleet, .settings = *settings, .seats = g_ptr_array_new_with_free_func(free_seat)};
    g_ptr_array_add(fleet->stations, station);
    open_browser(station);
}

static void free_station(gpointer data)
{
    Station *station = data;
    close_browser(station);
    g_ptr_array_unref(station->seats);
    g_free(station);
}

ScFleet *sc_fleet_new(uv_loop_t *loop, const ScFleetSettings *settings, const ScLoadSettings *load_settings,
                      const ScFleetHandlers *handlers)
{
    ScFleet *fleet = g_new(ScFleet, 1);
    *fleet = (ScFleet){loop,
                       settings->tabs,
                       load_settings,
                       *handlers,
                       settings->sockets,
                       g_ptr_array_new_with_free_func(free_station),
                       g_strdupv((char **)settings->arguments)};
    for (char *const *address = settings->addresses; address != NULL && *address != NULL; address++)
        add_station(fleet, &(ScBrowserSettings){.address = *address});
    if (settings->addresses == NULL)
        add_station(fleet, &(ScBrowserSettings){.program = settings->program, .arguments = fleet->arguments});
    return fleet;
}

void sc_fleet_free(ScFleet *fleet)
{
    g_ptr_array_unref(fleet->stations);

    g_strfreev(fleet->arguments);
    g_free(fleet);
}

static unsigned count_visits(const Station *station)
{
    unsigned count = 0;
    for (guint i = 0; i < station->seats->len; i++)
        count += ((const Seat *)station->seats->pdata[i])->visit != NULL;
    return count;
}

unsigned sc_fleet_visits(const ScFleet *fleet)
{
    unsigned count = 0;
    for (guint i = 0; i < fleet->stations->len; i++)
        count += count_visits(fleet->stations->pdata[i]);
    return count;
}

static unsigned count_seats(const ScFleet *fleet)
{
    unsigned count = 0;
    for (guint i = 0; i < fleet->stations->len; i++)
        count += ((const Station *)fleet->stations->pdata[i])->seats->len;
    return count;
}

static Station *emptiest_station(const ScFleet *fleet)
{
    /* A spare tab takes the next page while another is cleaned. But each has a cache of its own to fill. */
    unsigned max_seats = fleet->tabs + (fleet->tabs > 1 && !fleet->load_settings->cache_assets);
    Station *emptiest = NULL;
    for (guint i = 0; i < fleet->stations->len; i++) {
        Station *station = fleet->stations->pdata[i];
        if (station->ready && station->seats->len < (emptiest != NULL ? emptiest->seats->len : max_seats))
            emptiest = station;
    }
    return emptiest;
}

void sc_fleet_reserve(ScFleet *fleet, unsigned wanted)
{
    wanted += sc_fleet_visits(fleet);
    for (Station *station; count_seats(fleet) < wanted && (station = emptiest_station(fleet)) != NULL;) {
        Seat *seat = g_new0(Seat, 1);
        seat->station = station;
        seat->tab = sc_tab_open(station->browser, fleet->load_settings,
                                &(ScTabHandlers){on_tab_clean, on_tab_lost, seat});
        g_ptr_array_add(station->seats, seat);
    }
}

static Seat *vacant_seat(const Station *station)
{
    for (guint i = 0; i < station->seats->len && count_visits(station) < station->fleet->tabs; i++) {
        if (((const Seat *)station->seats->pdata[i])->is_free)
            return station->seats->pdata[i];
    }
    return NULL;
}

bool sc_fleet_visit(ScFleet *fleet, const ScLoad *load)
{
    Seat *seat = NULL;
    for (guint i = 0; i < fleet->stations->len && seat == NULL; i++)
        seat = vacant_seat(fleet->stations->pdata[i]);
    if (seat == NULL)
        return false;
    seat->is_free = false;
    seat->load = load;
    seat->visit = sc_visit_start(fleet->loop, seat->tab, fleet->load_settings, load, on_visit_done, seat);
    return true;
}
