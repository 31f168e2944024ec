#include "explorer/session/sign_in.h"

#include "browser/steps/steps.h"
#include "model/identity.h"
#include "model/secrets/redact.h"

static const ScStepOrder signed_out_steps[] = {{&sc_step_load, NULL},
                                               {&sc_step_settle, NULL},
                                               {&sc_step_gather, NULL},
                                               {&sc_step_session_signs, NULL},
                                               {0}};
static const ScStepOrder signed_in_steps[] = {{&sc_step_load, NULL},
                                              {&sc_step_settle, NULL},
                                              {&sc_step_gather, NULL},
                                              {&sc_step_session_signs, "patiently"},
                                              {0}};

static void load(ScSignIn *sign_in, const ScUrl *url, const ScStepOrder *steps,
                 void (*on_done)(ScFacts *, void *))
{
    sign_in->outside = (ScSite){sign_in->settings.site->start, .credentials = sign_in->given};
    sc_loader_add_directly(
        sign_in->settings.loader,
        &(ScLoad){.site = steps == signed_in_steps ? sign_in->settings.site : &sign_in->outside,
                  .url = url,
                  .purpose = SC_PURPOSE_ENTRY,
                  .tries_writes = steps == signed_in_steps && !sign_in->settings.is_reference,
                  .steps = steps,
                  .on_done = on_done,
                  .data = sign_in},
        true);
}

/* Takes `facts`. */
static void keep_signs(ScSessionSigns **kept, ScFacts *facts)
{
    sc_session_signs_free(*kept);
    *kept = sc_session_signs_new(facts);
    sc_facts_free(facts);
}

static void send_form(ScSignIn *sign_in);

static void refuse(ScSignIn *sign_in, const char *why, const char *advice)
{
    /* What we took for the app's first write may have been the last part of signing in. */
    if (sign_in->has_held_a_write && !sign_in->writes_freely) {
        sign_in->writes_freely = true;
        sc_form_try_clear(&sign_in->form);
        send_form(sign_in);
        return;
    }
    char *message = sign_in->form.message;
    if (message != NULL)
        sc_secrets_hide(sign_in->settings.secrets, message);
    g_autofree char *quote = message != NULL ? g_strdup_printf(" (it says \"%s\")", message) : g_strdup("");
    g_autofree char *refusal =
        g_strdup_printf("could not sign in to %s: %s%s%s%s", sign_in->settings.site->start->origin, why,
                        quote, advice != NULL ? ". " : "", advice != NULL ? advice : "");
    sign_in->on_done(refusal, sign_in->data);
}

static char *describe_missing_proof(const ScSignIn *sign_in)
{
    return g_strdup_printf("%s does not show \"%s\" (--signed-in)", sign_in->page->href,
                           sign_in->settings.login->proof);
}

static void on_seen_signed_out(ScFacts *facts, void *data);

/* The page at which signing in ended may be the only one that tells. */
static bool try_landing(ScSignIn *sign_in)
{
    const ScUrl *landing = sign_in->form.landing;
    if (sign_in->has_tried_landing || sign_in->sample.needs_proof ||
        !sc_site_trusts(sign_in->settings.site, landing) || sc_url_similar_paths(landing, sign_in->page))
        return false;
    sign_in->has_tried_landing = true;
    sc_url_free(sign_in->page);
    sign_in->page = sc_url_copy(landing);
    load(sign_in, sign_in->page, signed_out_steps, on_seen_signed_out);
    return true;
}

static void on_seen_signed_in(ScFacts *facts, void *data)
{
    ScSignIn *sign_in = data;
    const ScFormTry *form = &sign_in->form;
    ScSamplePage *sample = &sign_in->sample;
    keep_signs(&sample->in, facts);
    ScPageChange change = sc_sample_page_change(sample);
    bool is_walled = sample->in->signs & sample->out->signs & (SC_SIGN_PASSWORD | SC_SIGN_SENT_AWAY);
    g_autofree char *missing_proof = sample->needs_proof ? describe_missing_proof(sign_in) : NULL;
    const char *advice = sign_in->settings.is_reference ? "Check --compare-user and --compare-password"
                         : sign_in->given->password != NULL
                             ? "Check --user and --password"
                             : "Check the name and password that the recording types";
    if (change != SC_PAGE_CHANGE_CERTAIN && form->is_refused) {
        refuse(sign_in, "the site did not let us in", advice);
    } else if (missing_proof != NULL && !(sample->in->signs & SC_SIGN_PROOF)) {
        refuse(sign_in, missing_proof, NULL);
    } else if (change == SC_PAGE_CHANGE_NONE && try_landing(sign_in)) {
        return;
    } else if (change != SC_PAGE_CHANGE_CERTAIN &&
               (is_walled || !sc_saved_state_grew(form->before, form->after))) {
        refuse(sign_in, "after the password, a new page is still signed out", advice);
    } else {
        sc_form_try_clear(&sign_in->form);
        sign_in->on_done(NULL, sign_in->data);
    }
}

static void on_form_sent(ScFacts *facts, void *data)
{
    ScSignIn *sign_in = data;
    const ScSignInSettings *settings = &sign_in->settings;
    const ScFormTry *form = &sign_in->form;
    g_autoptr(ScFacts) owned = facts;
    sc_saved_state_add_secrets(form->after, settings->secrets);
    SC_EACH (const ScHeldWrite, write, owned->held)
        sign_in->has_held_a_write |= !write->is_harmless_to_hold;
    if (form->obstacle != NULL || form->landing == NULL) {
        refuse(sign_in, form->obstacle != NULL ? form->obstacle : owned->reason, NULL);
        return;
    }
    sc_saved_state_adopt(form->after, settings->site, sign_in->given, settings->host_alias);
    load(sign_in, sign_in->page, signed_in_steps, on_seen_signed_in);
}

static void send_form(ScSignIn *sign_in)
{
    const ScSignInSettings *settings = &sign_in->settings;
    g_autoptr(ScUrl) named = sc_url_resolve(
        settings->checked->start,
        settings->login->address != NULL ? settings->login->address : sc_url_local(settings->checked->start));
    g_autoptr(ScUrl) url = sc_url_on_origin(named, sc_url_similar_origins(named, settings->checked->start)
                                                       ? settings->site->start->origin
                                                       : named->origin);

    sign_in->form.playback = (ScPlayback){
        .recording = settings->login->recording,
        .holds_landing = !sign_in->writes_freely,
        .performer = {.user = sign_in->given->user,
                      .password = sign_in->given->password,
                      .withholds_secrets = settings->is_reference && settings->login->recording != NULL}};
    sign_in->steps[0] = (ScStepOrder){&sc_step_send_form, &sign_in->form};
    load(sign_in, url, sign_in->steps, on_form_sent);
}

static void on_seen_signed_out(ScFacts *facts, void *data)
{
    ScSignIn *sign_in = data;
    keep_signs(&sign_in->sample.out, facts);
    if (sign_in->form.landing != NULL)
        load(sign_in, sign_in->page, signed_in_steps, on_seen_signed_in);
    else
        send_form(sign_in);
}

void sc_sign_in_start(ScSignIn *sign_in)
{
    if (sign_in->sample.out == NULL)
        load(sign_in, sign_in->page, signed_out_steps, on_seen_signed_out);
    else
        send_form(sign_in);
}

static void on_checked(ScFacts *facts, void *data)
{
    ScSignIn *sign_in = data;
    ScSamplePage *sample = &sign_in->sample;
    g_autoptr(ScFacts) owned = facts;
    g_autoptr(ScSessionSigns) seen = sc_session_signs_new(owned);
    /* A page that is down says nothing about the session. */
    bool is_down = facts->status >= 500 || facts->status == 429 || (facts->status == 0 && !facts->off_site);
    bool is_in = (is_down && !sample->needs_proof) || sc_sample_page_confirms(sample, seen);
    g_autofree char *refusal = NULL;
    if (!is_in)
        refusal = sample->needs_proof && !(seen->signs & SC_SIGN_PROOF)
                      ? describe_missing_proof(sign_in)
                      : g_strdup_printf("%s takes us for a visitor who is signed out", sign_in->page->href);
    if (is_in && sample->in == NULL)
        sample->in = g_steal_pointer(&seen);
    sign_in->on_done(refusal, sign_in->data);
}

void sc_sign_in_check(ScSignIn *sign_in)
{
    load(sign_in, sign_in->page, signed_in_steps, on_checked);
}

bool sc_sign_in_is_possible(const ScSignIn *sign_in)
{
    return sign_in->given->password != NULL || sign_in->given->in_recording;
}

void sc_sign_in_init(ScSignIn *sign_in, const ScSignInSettings *settings, ScSignInFunc *on_done, void *data)
{
    g_autofree char *start = sc_url_page_href(settings->site->start);
    *sign_in = (ScSignIn){.settings = *settings,
                          .on_done = on_done,
                          .data = data,
                          .given = sc_credentials_copy(settings->site->credentials),
                          .page = sc_url_parse(start),
                          .sample.needs_proof = settings->login->proof != NULL};
}

void sc_sign_in_clear(ScSignIn *sign_in)
{
    sc_loader_cancel(sign_in->settings.loader, sign_in);
    sc_form_try_clear(&sign_in->form);
    sc_session_signs_free(sign_in->sample.out);
    sc_session_signs_free(sign_in->sample.in);
    sc_url_free(sign_in->page);
    sc_credentials_free(sign_in->given);
}
