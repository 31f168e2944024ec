/* Pointing at what may show a menu. Each sort of target is tried once for the site. */
#include "explorer/action_kind.h"
#include "model/counts.h"
#include "model/pairing/peers.h"

#define MAX_ON_A_PAGE 8
#define MAX_IN_A_MENU 3

extern const ScActionKind sc_kind_hover;

static void choose(const ScActionKind *kind, const ScChoice *choice, GArray *planned)
{
    const ScExploration *own = &choice->page->exploration;
    int room = choice->memory != NULL ? MAX_ON_A_PAGE : MAX_IN_A_MENU;
    for (guint i = choice->first_control; i < own->controls->len && room > 0; i++) {
        const ScControl *control = own->controls->pdata[i];
        if (control->use != kind->use || !sc_control_is_usable(control))
            continue;
        /* The preview may have lost all that made it listen. */
        const ScControl *theirs = sc_control_peer(own, control, choice->reference);
        g_autofree char *sort = g_strconcat(control->kind, "\n", theirs != NULL ? theirs->kind : "", NULL);
        if (!(control->listens || (theirs != NULL && theirs->listens)) ||
            (choice->memory != NULL && sc_counts_add(choice->memory, sort, 1) > 1))
            continue;
        g_array_append_val(planned, ((ScPlanned){.kind = kind, .control = control}));
        room--;
    }
}

const ScActionKind sc_kind_hover = {SC_VERB_HOVER_OVER, SC_USE_HOVER, .on_both_sites = true,
                                    .choose = choose};
