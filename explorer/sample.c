/* Chooses the controls that a kind of action is tried on. */
#include "explorer/action_kind.h"
#include "model/counts.h"
#include "model/pairing/peers.h"

/* Like controls are tried on this many pages, and in this many places on each. */
#define PAGES_OF_A_KIND 2
#define PLACES_OF_A_KIND 3
/* Of a page's limit, a kind other than pressing may take one part in so many. */
#define PARTS_OF_THE_LIMIT 5

typedef struct {
    const ScControl *control;
    char *kind;
    ScRisk risk;
    int place;   /* Among the page's controls of its kind. */
    int copy;    /* The same, or how many records of its list come first, whose controls have other names. */
    int pages;   /* On which its kind has been tried. */
    int rank;    /* Among those of its region. */
    int worth;   /* Its place in by_worth's order, on a page that has more than fit. */
    int portion; /* Which multiple of the limit it needs. */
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

static GArray *list_candidates(const ScChoice *choice, ScUse use)
{
    const GPtrArray *controls = choice->page->exploration.controls;
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    g_autoptr(GHashTable) places = sc_counts_new();
    for (guint i = choice->first_control; i < controls->len; i++) {
        const ScControl *control = controls->pdata[i];
        if (control->link != NULL || control->use != use)
            continue;
        if (!sc_control_is_usable(control)) {
            sc_count_left(choice->page, control, control->barred ? SC_LEFT_BARRED : SC_LEFT_DISABLED);
            continue;
        }
        g_autofree char *kind = kind_of(choice, control);
        int place = sc_counts_add(places, kind, 1) - 1;
        int pages = choice->memory != NULL ? sc_counts_get(choice->memory, kind) : 0;
        if (place >= PLACES_OF_A_KIND || pages >= (control->shared ? 1 : PAGES_OF_A_KIND)) {
            sc_count_left(choice->page, control, SC_LEFT_REPEATED);
            continue;
        }
        int copy = MAX(place, control->record);
        g_autofree char *region = g_strdup_printf("%d %d %d", control->region, copy, pages);
        Candidate candidate = {control,
                               g_steal_pointer(&kind),
                               sc_traffic_risk(choice->settings->scope->traffic, control),
                               place,
                               copy,
                               pages,
                               .rank = sc_counts_add(places, region, 1)};
        g_array_append_val(candidates, candidate);
    }
    return candidates;
}

/* Every kind once before any kind twice, those first that earlier pages have tried least, and the page's
 * regions by turns. */
static int by_worth(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    int order = a->copy != b->copy ? a->copy - b->copy : a->pages - b->pages;
    order = order != 0 ? order : (int)b->control->on_phone - (int)a->control->on_phone;
    order = order != 0 ? order : a->rank - b->rank;
    return order != 0 ? order : a->control->number - b->control->number;
}

/* A page on which a risky control has been pressed can fetch nothing more, so those go last. Before that, a
 * banner goes while it is open, and the page's own content before what pages share. */
static int by_turn(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    int order = a->portion - b->portion;
    order = order != 0 ? order : (int)a->control->on_phone - (int)b->control->on_phone;
    order = order != 0 ? order : (int)a->risk - (int)b->risk;
    order = order != 0 ? order : (a->control->turn > 0) - (b->control->turn > 0);
    order = order != 0 ? order : (int)a->control->shared - (int)b->control->shared;
    order = order != 0 ? order : a->worth - b->worth;
    order = order != 0 ? order : a->control->turn - b->control->turn;
    return order != 0 ? order : a->control->number - b->control->number;
}

/* What pages share has a limit of its own. A page that stands alone may yet turn out to have many screens, so
 * more is planned for it, after all that fits the limit. */
static void keep_within_limit(const ScActionKind *kind, const ScChoice *choice, const GArray *planned,
                              GArray *candidates)
{
    int limit = (int)MIN(choice->settings->max_presses, G_MAXINT / SC_SCREENS_OF_AN_APP);
    int portions = sc_page_stands_alone(choice->page) ? SC_SCREENS_OF_AN_APP : 1;
    int taken[2] = {0, 0}; /* Of the page's own, and of the shared. */
    if (kind->use != SC_USE_PRESS)
        limit = MAX(limit / PARTS_OF_THE_LIMIT, 1);
    SC_EACH (const ScPlanned, action, planned)
        taken[action->control->shared] +=
            kind->use == SC_USE_PRESS && action->kind->is_limited && !action->is_extra;
    g_array_sort(candidates, by_worth);
    SC_EACH (Candidate, candidate, candidates)
        candidate->portion = taken[candidate->control->shared]++ / limit;
    /* What actions reveal takes the room of those that come last. */
    bool is_crowded = MAX(taken[false], taken[true]) > limit;
    for (guint i = candidates->len; i-- > 0;) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i);
        candidate->worth = is_crowded ? (int)i : 0;
        if (candidate->portion < portions)
            continue;
        sc_count_left(choice->page, candidate->control, SC_LEFT_LIMIT);
        g_array_remove_index_fast(candidates, i);
    }
}

void sc_choose_sample(const ScActionKind *kind, const ScChoice *choice, GArray *planned)
{
    g_autoptr(GArray) candidates = list_candidates(choice, kind->use);
    if (choice->memory != NULL)
        keep_within_limit(kind, choice, planned, candidates);
    g_array_sort(candidates, by_turn);
    SC_EACH (const Candidate, candidate, candidates) {
        /* What like controls reveal is tried only behind the first of them on the site. */
        bool is_first = candidate->place == 0 &&
                        (choice->memory != NULL ? sc_counts_add(choice->memory, candidate->kind, 1) == 1
                                                : candidate->control->opener->opener == NULL &&
                                                      sc_page_stands_alone(choice->page));
        ScPlanned action = {kind, candidate->control, .explores = is_first && kind->use == SC_USE_PRESS,
                            .is_extra = candidate->portion > 0};
        g_array_append_val(planned, action);
    }
}
