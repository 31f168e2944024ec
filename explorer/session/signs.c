#include "explorer/session/signs.h"

#include "browser/steps/steps.h"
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

ScSessionSigns *sc_session_signs_new(const ScFacts *facts)
{
    static const struct {
        const char *name;
        ScSign sign;
    } shown_signs[] = {{"asksPassword", SC_SIGN_PASSWORD},
                       {"offersSignIn", SC_SIGN_OFFERS_SIGN_IN},
                       {"offersSignOut", SC_SIGN_OFFERS_SIGN_OUT},
                       {"showsProof", SC_SIGN_PROOF}};
    const cJSON *answer = sc_facts_get(facts, SC_FACTS_SESSION);
    ScSessionSigns seen = {signs_of_load(facts),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(shown_signs); i++)
        seen.signs |= sc_json_bool(answer, shown_signs[i].name) ? shown_signs[i].sign : 0;
    SC_JSON_EACH (text, sc_json_get(answer, "texts")) {
        if (cJSON_IsString(text))
            g_hash_table_add(seen.texts, g_strdup(text->valuestring));
    }
    return g_memdup2(&seen, sizeof seen);
}

void sc_session_signs_free(ScSessionSigns *seen)
{
    if (seen != NULL)
        g_hash_table_unref(seen->texts);
    g_free(seen);
}

typedef struct {
    unsigned all;
    unsigned shown;
} Tally;

/* Counts the texts that `one` has and `other` lacks, and those of them that `page` shows. */
static Tally tally(const ScSessionSigns *one, const ScSessionSigns *other, const ScSessionSigns *page)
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

static unsigned signs_of(const ScSessionSigns *seen)
{
    return seen != NULL ? seen->signs : 0;
}

/* Not if a visitor who is signed out sees it too. */
static bool shows_proof(const ScSamplePage *sample, const ScSessionSigns *seen)
{
    return (seen->signs & ~signs_of(sample->out) & SC_SIGN_PROOF) != 0;
}

ScPageChange sc_sample_page_change(const ScSamplePage *sample)
{
    const ScSessionSigns *out = sample->out;
    const ScSessionSigns *in = sample->in;
    if (shows_proof(sample, in) || (in->signs & ~out->signs & SC_SIGN_OFFERS_SIGN_OUT))
        return SC_PAGE_CHANGE_CERTAIN;
    /* A wall that only looks different is still a wall. */
    if (in->signs & out->signs & (SC_SIGN_PASSWORD | SC_SIGN_SENT_AWAY | SC_SIGN_REFUSED))
        return SC_PAGE_CHANGE_NONE;
    if (out->signs & ~in->signs & SC_SIGNS_OUT)
        return SC_PAGE_CHANGE_CERTAIN;
    bool differs = tally(in, out, in).all + tally(out, in, out).all > 0;
    return differs && !(in->signs & SC_SIGN_OFFERS_SIGN_IN) ? SC_PAGE_CHANGE_TEXT : SC_PAGE_CHANGE_NONE;
}

bool sc_sample_page_confirms(const ScSamplePage *sample, const ScSessionSigns *seen)
{
    if (sample->needs_proof && !(seen->signs & SC_SIGN_PROOF))
        return false;
    if (sample->in == NULL)
        return true;
    /* An app may draw the visitor's name from a token that its server no longer takes. */
    if (seen->signs & ~sample->in->signs & (signs_of(sample->out) | SC_SIGN_UNAUTHORIZED) & SC_SIGNS_OUT)
        return false;
    if (sample->out == NULL || shows_proof(sample, seen) ||
        sc_sample_page_change(sample) != SC_PAGE_CHANGE_TEXT)
        return shows_proof(sample, seen) || !(sample->in->signs & ~seen->signs & SC_SIGN_OFFERS_SIGN_OUT);
    Tally gained = tally(sample->in, sample->out, seen);
    Tally lost = tally(sample->out, sample->in, seen);
    if (gained.all == 0 || lost.all == 0)
        return gained.shown > 0 || lost.shown < lost.all;
    return gained.shown * lost.all > lost.shown * gained.all;
}

bool sc_sample_page_vouches_for(const ScSamplePage *sample, const ScSessionSigns *seen)
{
    if (seen->signs & ~signs_of(sample->in) & SC_SIGNS_OUT)
        return false;
    /* Without a way to sign in again, the check at the end is enough. */
    if (sample->out == NULL || shows_proof(sample, seen) ||
        sc_sample_page_change(sample) == SC_PAGE_CHANGE_NONE)
        return true;
    unsigned lost = tally(sample->out, sample->in, seen).shown;
    bool has_wall = sample->out->signs & ~sample->in->signs & (SC_SIGN_PASSWORD | SC_SIGN_SENT_AWAY);
    return tally(sample->in, sample->out, seen).shown > lost || (has_wall && lost == 0);
}
