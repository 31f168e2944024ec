#include "engine/stages/sign_in.h"

#include "engine/stages/stages.h"

bool sc_job_has_session(const ScJob *job)
{
    return sc_login_is_given(&job->login) || job->login.proof != NULL;
}

bool sc_engine_confirm_session(ScEngine *engine, ScSide *side)
{
    if (side->session == NULL || engine->stopped != NULL)
        return engine->stopped == NULL;
    side->is_confirmed = false;
    sc_session_confirm(side->session, &side->is_confirmed);
    return sc_engine_wait(engine, &side->is_confirmed);
}

static void on_notice(const char *text, void *engine)
{
    sc_engine_notify(engine, SC_NOTICE_STATUS, "%s", text);
}

static void on_lost(const char *reason, void *engine)
{
    sc_engine_stop(engine, "%s", reason);
}

static void on_reference_lost(const char *reason, void *engine)
{
    sc_engine_stop(engine, "--compare: %s", reason);
}

static void open_session(ScEngine *engine, ScSide *side)
{
    bool is_reference = side != engine->sides;
    side->session =
        sc_session_new(&(ScEntranceSettings){.loader = engine->loader,
                                             .site = &side->site,
                                             .login = &engine->job->login,
                                             .checked = &engine->sides->site,
                                             .is_reference = is_reference,
                                             .host_alias = engine->job->host_alias,
                                             .secrets = engine->run->secrets},
                       &(ScSessionHandlers){on_notice, is_reference ? on_reference_lost : on_lost, engine});
    if (sc_engine_confirm_session(engine, side) && !sc_session_is_proven(side->session))
        sc_run_add_gap(
            engine->run,
            "The sign-in%s is unproven: it changed nothing on the start page. Start at a page that needs "
            "it, or name with --signed-in what only a signed-in visitor sees.",
            is_reference ? " to the reference" : "");
}

void sc_stage_sign_in(ScEngine *engine)
{
    const ScLogin *login = &engine->job->login;
    for (ScSide *side = engine->sides; side < engine->sides + engine->side_count && engine->stopped == NULL;
         side++) {
        const ScCredentials *credentials = side->site.credentials;
        bool is_reference = side != engine->sides;
        if (login->proof != NULL || credentials->password != NULL || credentials->in_recording)
            open_session(engine, side);
        else if (side->was_given_session)
            sc_run_add_gap(
                engine->run,
                "The sign-in%s is unproven: had it expired, public pages could pass in place of private "
                "ones. Name with --signed-in what only a signed-in visitor sees.",
                is_reference ? " to the reference" : "");
        else if (sc_login_is_given(login))
            sc_run_add_gap(engine->run,
                           "The reference was not signed in to. Pass --compare-user and --compare-password.");
    }
}
