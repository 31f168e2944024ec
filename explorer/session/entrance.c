#include "explorer/session/entrance.h"

#include "browser/steps/steps.h"
#include "explorer/session/saved_state.h"
#include "explorer/session/steps.h"
#include "model/each.h"
#include "model/identity.h"
#include "model/secrets/redact.h"

struct ScEntrance {
    ScEntranceSettings settings;
    ScEntranceFunc *on_done;
    void *data;
    ScCredentials *given; /* What the site had before signing in. */
    ScSite outside;       /* The site with those alone. */
    ScUrl *page;          /* The witness's: the start page, unless signing in does not change that. */
    ScWitness witness;
    ScSignIn sign_in;
    ScStepOrder steps[2];
    bool has_tried_landing;
    bool has_held_a_write; /* After the password. */
    bool writes_freely;    /* Signing in has failed without such a write. */
};

static const ScStepOrder signed_out_steps[] = {
    {&sc_step_load, NULL}, {&sc_step_settle, NULL}, {&sc_step_gather, NULL}, {&sc_step_marks, NULL}, {0}};
static const ScStepOrder signed_in_steps[] = {{&sc_step_load, NULL},
                                              {&sc_step_settle, NULL},
                                              {&sc_step_gather, NULL},
                                              {&sc_step_marks, "patiently"},
                                              {0}};

static void load(ScEntrance *entrance, const ScUrl *url, const ScStepOrder *steps,
                 void (*on_done)(ScFacts *, void *))
{
    entrance->outside = (ScSite){entrance->settings.site->start, entrance->given};
    sc_loader_add_directly(
        entrance->settings.loader,
        &(ScLoad){.site = steps == signed_in_steps ? entrance->settings.site : &entrance->outside,
                  .url = url,
                  .purpose = SC_PURPOSE_ENTRY,
                  .tries_writes = steps == signed_in_steps && !entrance->settings.is_reference,
                  .steps = steps,
                  .on_done = on_done,
                  .data = entrance},
        true);
}

/* Takes `facts`. */
static void keep_marks(ScMarks **kept, ScFacts *facts)
{
    sc_marks_free(*kept);
    *kept = sc_marks_new(facts);
    sc_facts_free(facts);
}

static void send_form(ScEntrance *entrance);

static void refuse(ScEntrance *entrance, const char *why, const char *advice)
{
    /* What we took for the app's first write may have been the last part of signing in. */
    if (entrance->has_held_a_write && !entrance->writes_freely) {
        entrance->writes_freely = true;
        sc_sign_in_clear(&entrance->sign_in);
        send_form(entrance);
        return;
    }
    char *message = entrance->sign_in.message;
    if (message != NULL)
        sc_secrets_hide(entrance->settings.secrets, message);
    g_autofree char *quote = message != NULL ? g_strdup_printf(" (it says \"%s\")", message) : g_strdup("");
    g_autofree char *refusal =
        g_strdup_printf("could not sign in to %s: %s%s%s%s", entrance->settings.site->start->origin, why,
                        quote, advice != NULL ? ". " : "", advice != NULL ? advice : "");
    entrance->on_done(refusal, entrance->data);
}

static char *describe_missing_proof(const ScEntrance *entrance)
{
    return g_strdup_printf("%s does not show \"%s\" (--signed-in)", entrance->page->href,
                           entrance->settings.login->proof);
}

static void on_seen_signed_out(ScFacts *facts, void *data);

/* The page at which signing in ended may be the only one that tells. */
static bool try_landing(ScEntrance *entrance)
{
    const ScUrl *landing = entrance->sign_in.landing;
    if (entrance->has_tried_landing || entrance->witness.needs_proof ||
        !sc_site_trusts(entrance->settings.site, landing) || sc_url_similar_paths(landing, entrance->page))
        return false;
    entrance->has_tried_landing = true;
    sc_url_free(entrance->page);
    entrance->page = sc_url_copy(landing);
    load(entrance, entrance->page, signed_out_steps, on_seen_signed_out);
    return true;
}

static void on_seen_signed_in(ScFacts *facts, void *data)
{
    ScEntrance *entrance = data;
    const ScSignIn *sign_in = &entrance->sign_in;
    ScWitness *witness = &entrance->witness;
    keep_marks(&witness->in, facts);
    ScChange change = sc_witness_change(witness);
    bool is_walled = witness->in->signs & witness->out->signs & (SC_SIGN_PASSWORD | SC_SIGN_SENT_AWAY);
    g_autofree char *missing_proof = witness->needs_proof ? describe_missing_proof(entrance) : NULL;
    const char *advice = entrance->settings.is_reference ? "Check --compare-user and --compare-password"
                         : entrance->given->password != NULL
                             ? "Check --user and --password"
                             : "Check the name and password that the recording types";
    if (change != SC_CHANGE_CERTAIN && sign_in->is_refused) {
        refuse(entrance, "the site did not let us in", advice);
    } else if (missing_proof != NULL && !(witness->in->signs & SC_SIGN_PROOF)) {
        refuse(entrance, missing_proof, NULL);
    } else if (change == SC_CHANGE_NONE && try_landing(entrance)) {
        return;
    } else if (change != SC_CHANGE_CERTAIN &&
               (is_walled || !sc_saved_state_grew(sign_in->before, sign_in->after))) {
        refuse(entrance, "after the password, a new page is still signed out", advice);
    } else {
        sc_sign_in_clear(&entrance->sign_in);
        entrance->on_done(NULL, entrance->data);
    }
}

static void on_form_sent(ScFacts *facts, void *data)
{
    ScEntrance *entrance = data;
    const ScEntranceSettings *settings = &entrance->settings;
    const ScSignIn *sign_in = &entrance->sign_in;
    g_autoptr(ScFacts) owned = facts;
    sc_saved_state_add_secrets(sign_in->after, settings->secrets);
    SC_EACH (const ScHeldWrite, write, owned->held)
        entrance->has_held_a_write |= !write->is_harmless_to_hold;
    if (sign_in->obstacle != NULL || sign_in->landing == NULL) {
        refuse(entrance, sign_in->obstacle != NULL ? sign_in->obstacle : owned->reason, NULL);
        return;
    }
    sc_saved_state_adopt(sign_in->after, settings->site, entrance->given, settings->host_alias);
    load(entrance, entrance->page, signed_in_steps, on_seen_signed_in);
}

static void send_form(ScEntrance *entrance)
{
    const ScEntranceSettings *settings = &entrance->settings;
    g_autoptr(ScUrl) named = sc_url_resolve(
        settings->checked->start,
        settings->login->address != NULL ? settings->login->address : sc_url_local(settings->checked->start));
    g_autoptr(ScUrl) url = sc_url_on_origin(named, sc_url_twin_origins(named, settings->checked->start)
                                                       ? settings->site->start->origin
                                                       : named->origin);
    entrance->sign_in = (ScSignIn){.user = entrance->given->user, .password = entrance->given->password};
    entrance->sign_in.playback = (ScPlayback){.recording = settings->login->recording,
                                              .user = entrance->given->user,
                                              .password = entrance->given->password,
                                              .holds_landing = !entrance->writes_freely,
                                              .withholds_secrets = settings->is_reference};
    entrance->steps[0] = (ScStepOrder){&sc_step_sign_in, &entrance->sign_in};
    load(entrance, url, entrance->steps, on_form_sent);
}

static void on_seen_signed_out(ScFacts *facts, void *data)
{
    ScEntrance *entrance = data;
    keep_marks(&entrance->witness.out, facts);
    if (entrance->sign_in.landing != NULL)
        load(entrance, entrance->page, signed_in_steps, on_seen_signed_in);
    else
        send_form(entrance);
}

void sc_entrance_sign_in(ScEntrance *entrance)
{
    if (entrance->witness.out == NULL)
        load(entrance, entrance->page, signed_out_steps, on_seen_signed_out);
    else
        send_form(entrance);
}

static void on_checked(ScFacts *facts, void *data)
{
    ScEntrance *entrance = data;
    ScWitness *witness = &entrance->witness;
    g_autoptr(ScFacts) owned = facts;
    g_autoptr(ScMarks) marks = sc_marks_new(owned);
    /* A page that is down says nothing about the session. */
    bool is_down = facts->status >= 500 || facts->status == 429 || (facts->status == 0 && !facts->off_site);
    bool is_in = (is_down && !witness->needs_proof) || sc_witness_confirms(witness, marks);
    g_autofree char *refusal = NULL;
    if (!is_in)
        refusal = witness->needs_proof && !(marks->signs & SC_SIGN_PROOF)
                      ? describe_missing_proof(entrance)
                      : g_strdup_printf("%s takes us for a visitor who is signed out", entrance->page->href);
    if (is_in && witness->in == NULL)
        witness->in = g_steal_pointer(&marks);
    entrance->on_done(refusal, entrance->data);
}

void sc_entrance_check(ScEntrance *entrance)
{
    load(entrance, entrance->page, signed_in_steps, on_checked);
}

bool sc_entrance_can_sign_in(const ScEntrance *entrance)
{
    return entrance->given->password != NULL || entrance->given->in_recording;
}

const ScWitness *sc_entrance_witness(const ScEntrance *entrance)
{
    return &entrance->witness;
}

bool sc_entrance_is_proven(const ScEntrance *entrance)
{
    return entrance->witness.out == NULL || sc_witness_change(&entrance->witness) != SC_CHANGE_NONE;
}

ScEntrance *sc_entrance_new(const ScEntranceSettings *settings, ScEntranceFunc *on_done, void *data)
{
    g_autofree char *start = sc_url_page_href(settings->site->start);
    ScEntrance entrance = {.settings = *settings,
                           .on_done = on_done,
                           .data = data,
                           .given = sc_credentials_copy(settings->site->credentials),
                           .page = sc_url_parse(start),
                           .witness.needs_proof = settings->login->proof != NULL};
    return g_memdup2(&entrance, sizeof entrance);
}

void sc_entrance_free(ScEntrance *entrance)
{
    sc_loader_cancel(entrance->settings.loader, entrance);
    sc_sign_in_clear(&entrance->sign_in);
    sc_marks_free(entrance->witness.out);
    sc_marks_free(entrance->witness.in);
    sc_url_free(entrance->page);
    sc_credentials_free(entrance->given);
    g_free(entrance);
}
