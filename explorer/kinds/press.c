/* Pressing a control. One that repeats, such as "Add to basket" on every card, is sampled. */
#include "explorer/action_kind.h"
#include "model/counts.h"
#include "model/pairing/peers.h"

/* Like controls are pressed on this many pages, and in this many places on each. */
#define PAGES_OF_A_KIND 2
#define PLACES_OF_A_KIND 3

extern const ScActionKind sc_kind_press;

typedef struct {
    const ScControl *control;
    char *kind;
    ScRisk risk;
    int place; /* Among the page's controls of its kind. */
    int pages; /* On which its kind has been pressed. */
} Candidate;

static void clear_candidate(gpointer candidate)
{
    g_free(((Candidate *)candidate)->kind);
}

/* One that has lost its handler, say, is of another kind than those that both sites agree on. */
static char *kind_of(const ScChoice *choice, const ScControl *control)
{
    const ScControl *theirs = sc_control_peer(&choice->page->exploration, control, choice->reference);
    return g_strconcat(control->kind, "\n", theirs != NULL ? theirs->kind : "", NULL);
}

static GArray *list_candidates(const ScChoice *choice)
{
    const GPtrArray *controls = choice->page->exploration.controls;
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    g_autoptr(GHashTable) places = sc_counts_new();
    for (guint i = choice->first_control; i < controls->len; i++) {
        const ScControl *control = controls->pdata[i];
        if (control->link != NULL)
            continue;
        if (!sc_control_is_usable(control)) {
            sc_count_left(choice->page, control->barred ? SC_LEFT_BARRED : SC_LEFT_DISABLED, 1);
            continue;
        }
        g_autofree char *kind = kind_of(choice, control);
        int place = sc_counts_add(places, kind, 1) - 1;
        int pages = choice->memory != NULL ? sc_counts_get(choice->memory, kind) : 0;
        ScRisk risk = sc_traffic_risk(choice->settings->scope->traffic, control);
        if (place >= PLACES_OF_A_KIND || pages >= PAGES_OF_A_KIND)
            sc_count_left(choice->page, SC_LEFT_REPEATED, 1);
        else
            g_array_append_val(candidates,
                               ((Candidate){control, g_steal_pointer(&kind), risk, place, pages}));
    }
    return candidates;
}

/* Every kind once before any kind twice, and those first that earlier pages have tried least. */
static int by_worth(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    int order = a->place != b->place ? a->place - b->place : a->pages - b->pages;
    order = order != 0 ? order : (int)b->control->on_phone - (int)a->control->on_phone;
    return order != 0 ? order : a->control->number - b->control->number;
}

/* A page on which a risky control has been pressed can fetch nothing more, so those go last. */
static int by_turn(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    int order = (int)a->control->on_phone - (int)b->control->on_phone;
    order = order != 0 ? order : (int)a->risk - (int)b->risk;
    order = order != 0 ? order : a->control->turn - b->control->turn;
    return order != 0 ? order : a->control->number - b->control->number;
}

static void choose(const ScChoice *choice, GArray *planned)
{
    g_autoptr(GArray) candidates = list_candidates(choice);
    unsigned limit = choice->settings->max_presses;
    if (choice->memory != NULL && candidates->len > limit) {
        g_array_sort(candidates, by_worth);
        sc_count_left(choice->page, SC_LEFT_LIMIT, (int)(candidates->len - limit));
        g_array_set_size(candidates, limit);
    }
    g_array_sort(candidates, by_turn);
    SC_EACH (const Candidate, candidate, candidates) {
        /* What like controls reveal is pressed only behind the first of them on the site. */
        bool explores = choice->memory != NULL && candidate->place == 0 &&
                        sc_counts_add(choice->memory, candidate->kind, 1) == 1;
        g_array_append_val(planned, ((ScPlanned){&sc_kind_press, candidate->control, .explores = explores}));
    }
}

const ScActionKind sc_kind_press = {SC_VERB_PRESS, .is_limited = true, .on_both_sites = true,
                                    .choose = choose};
