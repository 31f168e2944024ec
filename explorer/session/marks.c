#include "explorer/session/marks.h"

#include "model/identity.h"
#include "model/known.h"

static unsigned signs_of_load(const ScFacts *facts)
{
    bool was_sent_away =
        facts->off_site || (sc_url_is_sign_in(facts->final_url) && !sc_url_is_sign_in(facts->url));
    bool is_unauthorized = facts->status == 401;
    SC_EACH (const ScResource, resource, facts->resources)
        is_unauthorized |= resource->own && (resource->status == 401 || resource->status == 403);
    return (was_sent_away ? SC_SIGN_SENT_AWAY : 0) | (is_unauthorized ? SC_SIGN_UNAUTHORIZED : 0) |
           (facts->status == 403 || facts->status == 404 ? SC_SIGN_REFUSED : 0);
}

ScMarks *sc_marks_new(const ScFacts *facts)
{
    static const struct {
        const char *name;
        ScSign sign;
    } shown_signs[] = {{"asksPassword", SC_SIGN_PASSWORD},
                       {"offersSignIn", SC_SIGN_OFFERS_SIGN_IN},
                       {"offersSignOut", SC_SIGN_OFFERS_SIGN_OUT},
                       {"showsProof", SC_SIGN_PROOF}};
    const cJSON *seen = sc_facts_get(facts, SC_FACTS_MARKS);
    ScMarks marks = {signs_of_load(facts), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(shown_signs); i++)
        marks.signs |= sc_json_bool(seen, shown_signs[i].name) ? shown_signs[i].sign : 0;
    const cJSON *text = NULL;
    cJSON_ArrayForEach (text, sc_json_get(seen, "texts")) {
        if (cJSON_IsString(text))
            g_hash_table_add(marks.texts, g_strdup(text->valuestring));
    }
    return g_memdup2(&marks, sizeof marks);
}

void sc_marks_free(ScMarks *marks)
{
    if (marks != NULL)
        g_hash_table_unref(marks->texts);
    g_free(marks);
}

typedef struct {
    unsigned all;
    unsigned shown;
} Tally;

/* Counts the texts that `one` has and `other` lacks, and those of them that `page` shows. */
static Tally tally(const ScMarks *one, const ScMarks *other, const ScMarks *page)
{
    Tally tally = {0, 0};
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, one->texts);
    for (gpointer text; g_hash_table_iter_next(&iterator, &text, NULL);) {
        bool is_own = !g_hash_table_contains(other->texts, text);
        tally.all += is_own;
        tally.shown += is_own && g_hash_table_contains(page->texts, text);
    }
    return tally;
}

static unsigned signs_of(const ScMarks *marks)
{
    return marks != NULL ? marks->signs : 0;
}

/* Not if a visitor who is signed out sees it too. */
static bool shows_proof(const ScWitness *witness, const ScMarks *marks)
{
    return (marks->signs & ~signs_of(witness->out) & SC_SIGN_PROOF) != 0;
}

ScChange sc_witness_change(const ScWitness *witness)
{
    const ScMarks *out = witness->out;
    const ScMarks *in = witness->in;
    if (shows_proof(witness, in) || (in->signs & ~out->signs & SC_SIGN_OFFERS_SIGN_OUT))
        return SC_CHANGE_CERTAIN;
    /* A wall that only looks different is still a wall. */
    if (in->signs & out->signs & (SC_SIGN_PASSWORD | SC_SIGN_SENT_AWAY | SC_SIGN_REFUSED))
        return SC_CHANGE_NONE;
    if (out->signs & ~in->signs & SC_SIGNS_OUT)
        return SC_CHANGE_CERTAIN;
    bool differs = tally(in, out, in).all + tally(out, in, out).all > 0;
    return differs && !(in->signs & SC_SIGN_OFFERS_SIGN_IN) ? SC_CHANGE_TEXT : SC_CHANGE_NONE;
}

bool sc_witness_confirms(const ScWitness *witness, const ScMarks *marks)
{
    if (witness->needs_proof && !(marks->signs & SC_SIGN_PROOF))
        return false;
    if (witness->in == NULL)
        return true;
    /* An app may draw the visitor's name from a token that its server no longer takes. */
    if (marks->signs & ~witness->in->signs & (signs_of(witness->out) | SC_SIGN_UNAUTHORIZED) & SC_SIGNS_OUT)
        return false;
    if (witness->out == NULL || shows_proof(witness, marks) || sc_witness_change(witness) != SC_CHANGE_TEXT)
        return shows_proof(witness, marks) || !(witness->in->signs & ~marks->signs & SC_SIGN_OFFERS_SIGN_OUT);
    Tally gained = tally(witness->in, witness->out, marks);
    Tally lost = tally(witness->out, witness->in, marks);
    if (gained.all == 0 || lost.all == 0)
        return gained.shown > 0 || lost.shown < lost.all;
    return gained.shown * lost.all > lost.shown * gained.all;
}

bool sc_witness_vouches_for(const ScWitness *witness, const ScMarks *marks)
{
    if (marks->signs & ~signs_of(witness->in) & SC_SIGNS_OUT)
        return false;
    /* Without a way to sign in again, the check at the end is enough. */
    if (witness->out == NULL || shows_proof(witness, marks) || sc_witness_change(witness) == SC_CHANGE_NONE)
        return true;
    unsigned lost = tally(witness->out, witness->in, marks).shown;
    bool has_wall = witness->out->signs & ~witness->in->signs & (SC_SIGN_PASSWORD | SC_SIGN_SENT_AWAY);
    return tally(witness->in, witness->out, marks).shown > lost || (has_wall && lost == 0);
}

bool sc_facts_show_trouble(const ScFacts *facts)
{
    bool has_trouble = facts->status >= 400 || facts->failure != SC_FAILURE_NONE || facts->log->len > 0 ||
                       (facts->has_document && !facts->drawn) || facts->overlay != NULL ||
                       !sc_url_similar_paths(facts->url, facts->final_url);
    SC_EACH (const ScResource, resource, facts->resources)
        has_trouble |= resource->own && !resource->noise && !resource->is_held &&
                       (resource->status >= 400 || resource->failure != SC_FAILURE_NONE);
    for (guint i = 0; i < facts->states->len; i++)
        has_trouble |= sc_facts_show_trouble(facts->states->pdata[i]);
    return has_trouble;
}
