#include "explorer/press/choice.h"

#include "model/counts.h"
#include "model/pairing/controls.h"

/* Like controls are pressed on this many pages, and in this many places on each. */
#define PAGES_OF_A_KIND 2
#define PLACES_OF_A_KIND 3

struct ScChooser {
    unsigned max_presses;
    bool has_credentials;
    GHashTable *pages_by_kind;
};

typedef struct {
    ScControl *control;
    char *kind;
    guint index;
    ScRisk risk;
    int place; /* Among the page's controls of its kind. */
} Candidate;

ScChooser *sc_chooser_new(unsigned max_presses, bool has_credentials)
{
    ScChooser chooser = {max_presses, has_credentials, sc_counts_new()};
    return g_memdup2(&chooser, sizeof chooser);
}

void sc_chooser_free(ScChooser *chooser)
{
    g_hash_table_unref(chooser->pages_by_kind);

    g_free(chooser);
}

bool sc_control_is_pressable(const ScControl *control)
{
    return !control->barred && !control->disabled;
}

ScRisk sc_chooser_risk(const ScChooser *chooser, const ScControl *control)
{
    ScRisk own =
        sc_control_risk(control->name, control->address, control->link != NULL, chooser->has_credentials);
    ScRisk inherited = control->opener != NULL ? sc_chooser_risk(chooser, control->opener) : SC_RISK_NONE;
    return MAX(own, inherited);
}

static void clear_candidate(gpointer candidate)
{
    g_free(((Candidate *)candidate)->kind);
}

/* One that has lost its handler, say, is of another kind than those that both sites agree on. */
static char *kind_of(const ScPressing *pressing, const ScControl *control, const ScPressing *reference)
{
    const ScControl *theirs = sc_control_peer(pressing, control, reference);
    return g_strconcat(control->kind, "\n", theirs != NULL ? theirs->kind : "", NULL);
}

static GArray *candidates_from(const ScChooser *chooser, ScPressing *pressing, guint first,
                               const ScPressing *reference)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    g_autoptr(GHashTable) places = sc_counts_new();
    for (guint i = first; i < pressing->controls->len; i++) {
        ScControl *control = pressing->controls->pdata[i];
        if (control->link != NULL)
            continue;
        if (!sc_control_is_pressable(control)) {
            pressing->left[control->barred ? SC_LEFT_BARRED : SC_LEFT_DISABLED]++;
            continue;
        }
        g_autofree char *kind = kind_of(pressing, control, reference);
        int place = sc_counts_add(places, kind, 1) - 1;
        int pages = first == 0 ? sc_counts_get(chooser->pages_by_kind, kind) : 0;
        if (place >= PLACES_OF_A_KIND || pages >= PAGES_OF_A_KIND)
            pressing->left[SC_LEFT_REPEATED]++;
        else
            g_array_append_val(candidates, ((Candidate){control, g_steal_pointer(&kind), i,
                                                        sc_chooser_risk(chooser, control), place}));
    }
    return candidates;
}

/* Every kind once before any kind twice, and those first that earlier pages have tried least. */
static int by_worth(gconstpointer first, gconstpointer second, gpointer pages_by_kind)
{
    const Candidate *a = first;
    const Candidate *b = second;
    int order = a->place - b->place;
    if (order == 0)
        order = sc_counts_get(pages_by_kind, a->kind) - sc_counts_get(pages_by_kind, b->kind);
    if (order == 0)
        order = (int)b->control->on_phone - (int)a->control->on_phone;
    return order != 0 ? order : (int)a->index - (int)b->index;
}

/* A page on which a risky control has been pressed can fetch nothing more, so those go last. */
static int by_turn(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    int order = (int)a->control->on_phone - (int)b->control->on_phone;
    order = order != 0 ? order : (int)a->risk - (int)b->risk;
    order = order != 0 ? order : a->control->turn - b->control->turn;
    return order != 0 ? order : (int)a->index - (int)b->index;
}

static GPtrArray *in_turn(GArray *candidates)
{
    GPtrArray *controls = g_ptr_array_new();
    g_array_sort(candidates, by_turn);
    SC_EACH (const Candidate, candidate, candidates)
        g_ptr_array_add(controls, candidate->control);
    return controls;
}

GPtrArray *sc_chooser_choose(ScChooser *chooser, ScPressing *pressing, const ScPressing *reference)
{
    g_autoptr(GArray) candidates = candidates_from(chooser, pressing, 0, reference);
    g_array_sort_with_data(candidates, by_worth, chooser->pages_by_kind);
    if (candidates->len > chooser->max_presses) {
        pressing->left[SC_LEFT_LIMIT] += candidates->len - chooser->max_presses;
        g_array_set_size(candidates, chooser->max_presses);
    }
    SC_EACH (const Candidate, candidate, candidates) {
        if (candidate->place == 0)
            candidate->control->is_explored = sc_counts_add(chooser->pages_by_kind, candidate->kind, 1) == 1;
    }
    return in_turn(candidates);
}

GPtrArray *sc_chooser_choose_revealed(const ScChooser *chooser, ScPressing *pressing, guint first)
{
    g_autoptr(GArray) candidates = candidates_from(chooser, pressing, first, NULL);
    return in_turn(candidates);
}
