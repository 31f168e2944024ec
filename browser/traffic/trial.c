#include "browser/traffic/trial.h"

#include "browser/traffic/acting.h"
#include "model/each.h"
#include "model/identity.h"
#include "model/record/record.h"
#include "model/text.h"

/* A picture, a table, a link or a control counts as so many characters. */
#define CHARS_A_THING 20
/* A clock's or a counter's. */
#define SLACK_CHARS 2
/* A page may draw more by chance, so a gain must stand out from this many loads. */
#define LOADS_WITHOUT 3

void sc_trial_clear(ScTrial *trial)
{
    sc_facts_free(trial->without);
    sc_facts_free(trial->with);
    *trial = (ScTrial){0};
}

static const char *next_operation(const ScTraffic *traffic, const ScFacts *facts)
{
    if (facts->held->len == 0 || sc_url_speaks_of_creating(facts->url) ||
        sc_url_speaks_of_creating(facts->final_url))
        return NULL;
    SC_EACH (const ScHeldWrite, write, facts->held) {
        const ScOperation *operation = sc_traffic_operation(traffic, write->operation);
        if (operation != NULL && !operation->is_tried)
            return write->operation;
    }
    return NULL;
}

bool sc_trial_is_due(const ScTraffic *traffic, const ScFacts *facts)
{
    return next_operation(traffic, facts) != NULL;
}

static int amount_drawn(const ScFacts *facts)
{
    int things = facts->structures + (int)facts->links->len + facts->view.controls + facts->view.fields;
    return facts->text_length + CHARS_A_THING * things;
}

static bool is_undrawn(const ScFacts *facts)
{
    return !facts->has_document || !facts->drawn || facts->view.loading ||
           facts->view.vacancy == SC_VACANCY_FRAMED || facts->overlay != NULL ||
           (sc_facts_show_login(facts) && !sc_url_similar_paths(facts->url, facts->final_url));
}

/* Whether all that the page shows was drawn in reaction to a request that we held back. */
static bool shows_only_a_complaint(const ScFacts *facts)
{
    const ScResource *cause =
        facts->view.answers != NULL ? sc_resource_find(facts, facts->view.answers) : NULL;
    return cause != NULL && cause->is_held;
}

static bool is_drawn_only_with_it(const ScTrial *trial)
{
    bool was_complaint = shows_only_a_complaint(trial->without) && !shows_only_a_complaint(trial->with) &&
                         !sc_text_equal(trial->without->text, trial->with->text);
    return (is_undrawn(trial->without) || was_complaint) && !is_undrawn(trial->with);
}

static bool throws_anew(const ScFacts *facts, const ScFacts *earlier)
{
    SC_EACH (const ScLogEntry, entry, facts->log) {
        bool is_new = entry->is_exception && !sc_text_matches(entry->text, "Failed to fetch|Network ?Error");
        SC_EACH (const ScLogEntry, known, earlier->log)
            is_new &= !g_str_equal(entry->text, known->text);
        if (is_new)
            return true;
    }
    return false;
}

static void conclude(ScTrial *trial, ScOperation *operation, bool draws_more)
{
    operation->is_needed = draws_more;
    /* If the request breaks the page, the broken page is reported, since that is what a visitor gets. */
    bool is_broken = operation->status == 500 ||
                     (sc_status_is_success(operation->status) && throws_anew(trial->with, trial->without));
    if (is_broken || (draws_more && !operation->creates)) {
        sc_facts_free(trial->without);
        trial->without = g_steal_pointer(&trial->with);
    } else if (!draws_more && trial->with->held->len == 0) {
        for (guint i = 0; i < trial->without->held->len; i++)
            sc_record_set(trial->without, cJSON_CreateTrue(), "held/%u/harmless", i);
    }
    g_clear_pointer(&trial->with, sc_facts_free);
}

/* Returns whether the operation in question is settled. */
static bool weigh(ScTrial *trial, ScTraffic *traffic, ScFacts *facts)
{
    if (g_steal_pointer(&trial->tried) != NULL) {
        trial->with = facts;
    } else {
        trial->least = MIN(trial->least, amount_drawn(facts));
        trial->most = MAX(trial->most, amount_drawn(facts));
        trial->loads_without++;
        sc_facts_free(facts);
    }
    ScOperation *operation = sc_traffic_operation(traffic, trial->operation);
    bool is_answered = operation->status > 0 && operation->status < 400;
    bool gains = amount_drawn(trial->with) > trial->most + 2 * (trial->most - trial->least) + SLACK_CHARS;
    if (is_answered && gains && !is_drawn_only_with_it(trial) && trial->loads_without < LOADS_WITHOUT)
        return false;
    conclude(trial, operation, is_answered && (gains || is_drawn_only_with_it(trial)));
    traffic->needed += operation->is_needed;
    operation->rank = traffic->needed;
    return true;
}

ScFacts *sc_trial_take(ScTrial *trial, ScTraffic *traffic, ScFacts *facts)
{
    if (trial->operation == NULL)
        trial->without = facts;
    else if (!weigh(trial, traffic, facts))
        return NULL;

    const char *next = next_operation(traffic, trial->without);
    trial->operation = trial->tried = g_intern_string(next);
    if (next == NULL)
        return g_steal_pointer(&trial->without);
    sc_traffic_operation(traffic, next)->is_tried = true;
    trial->least = trial->most = amount_drawn(trial->without);
    trial->loads_without = 1;
    return NULL;
}
