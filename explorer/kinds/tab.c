/* Tabbing through a page, which tells nothing without a reference. One of like pages stands for the others.
 */
#include "explorer/action_kind.h"
#include "model/counts.h"
#include "model/pairing/peers.h"

#include <stdlib.h>

/* Where the markup is the same on both sites, only a script can have taken a stop away. */
#define MAX_UNCHANGED_PAGES 4
#define MAX_CHANGED_PAGES 30

extern const ScActionKind sc_kind_tab;

/* A page's kind is its number of stops, and then a hash of their sorts. */
static bool is_in_sample(const ScControl *ours, const ScControl *theirs, GHashTable *memory)
{
    char *our_sorts = NULL;
    char *their_sorts = NULL;
    long their_stops = strtol(theirs->kind, &their_sorts, 10);
    long lost = their_stops - strtol(ours->kind, &our_sorts, 10);
    g_autofree char *sort = g_strdup_printf("%ld%s%s", MAX(lost, 0), our_sorts, their_sorts);
    if (their_stops == 0 || sc_counts_add(memory, sort, 1) > 1)
        return false;
    return g_str_equal(ours->kind, theirs->kind)
               ? sc_counts_add(memory, "unchanged", 1) <= MAX_UNCHANGED_PAGES
               : sc_counts_add(memory, "changed", 1) <= MAX_CHANGED_PAGES;
}

static void choose(const ScActionKind *kind, const ScChoice *choice, GArray *planned)
{
    const ScExploration *own = &choice->page->exploration;
    SC_EACH_POINTER (const ScControl, control, own->controls) {
        if (control->use != kind->use || choice->memory == NULL || !sc_control_is_usable(control))
            continue;
        const ScControl *theirs = sc_control_peer(own, control, choice->reference);
        if (theirs != NULL && is_in_sample(control, theirs, choice->memory))
            g_array_append_val(planned, ((ScPlanned){.kind = kind, .control = control}));
    }
}

const ScActionKind sc_kind_tab = {SC_VERB_TAB, SC_USE_PAGE, .on_both_sites = true, .spoils_page = true,
                                  .choose = choose};
