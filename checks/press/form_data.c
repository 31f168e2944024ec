/* Finds a field of an edit form that no longer shows its record's value. The two sites may have other records
 * under one id, so the form's other texts have to prove that it is the same. */
#include "checks/press/press.h"
#include "model/identity.h"

#define MIN_SAME_FIELDS 2

const ScFormField *sc_blanked_field(const ScAttempt *ours, const ScAttempt *theirs)
{
    const ScFormField *blanked = NULL;
    int same = 0;
    SC_EACH (const ScFormField, field, theirs->outcome.form.fields) {
        const ScFormField *peer = sc_form_field_peer(field, &ours->outcome.form);
        if (peer == NULL || field->was == 0)
            continue;
        if (peer->was != 0 && peer->was != field->was)
            return NULL;
        same += peer->was != 0;
        blanked = blanked == NULL && peer->is_blank ? peer : blanked;
    }
    return same >= MIN_SAME_FIELDS ? blanked : NULL;
}

void sc_check_blanked_fields(const ScCheck *check)
{
    /* Elsewhere a form's values may only be defaults. */
    g_autofree char *record = sc_url_record(check->facts->final_url, true);
    if (record == NULL || sc_exploration_of(check->facts) == NULL)
        return;
    g_autoptr(GPtrArray) results = sc_exploration_results(sc_exploration_of(check->facts));
    SC_EACH_POINTER (const ScAttempt, ours, results) {
        const ScAttempt *theirs = sc_careful_peer(check, ours);
        const ScFormField *field = theirs != NULL ? sc_blanked_field(ours, theirs) : NULL;
        if (field != NULL)
            sc_check_emit(check, (ScFinding){.subject = sc_form_field_title(field), .is_confirmed = true},
                          "The form's field \"%s\" is now blank, although it shows the same record",
                          sc_form_field_title(field));
    }
}
