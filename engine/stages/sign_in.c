/* Signs in to the sites, and later makes sure that the sessions have lasted. */
#include "engine/stages/stages.h"

bool sc_job_has_session(const ScJob *job)
{
    return sc_login_is_given(&job->login) || job->login.proof != NULL;
}

void sc_engine_confirm_session(ScEngine *engine, const ScSide *side, void (*on_alive)(void *engine))
{
    if (engine->stopped != NULL)
        return;
    if (side->session != NULL)
        sc_session_confirm(side->session, on_alive, engine);
    else
        on_alive(engine);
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

static void on_signed_in(void *data)
{
    ScEngine *engine = data;
    if (!sc_session_is_proven(sc_stage_side(engine)->session))
        sc_run_add_gap(
            engine->run,
            "The sign-in%s is unproven: it changed nothing on the start page. Start at a page that needs "
            "it, or name with --signed-in what only a signed-in visitor sees.",
            engine->repetition == SC_SIDE_REFERENCE ? " to production" : "");
    sc_stage_done(engine);
}

static void open_session(ScEngine *engine, ScSide *side)
{
    bool is_reference = side != engine->sides;
    side->session =
        sc_session_new(&(ScSignInSettings){.loader = engine->loader,
                                           .site = &side->site,
                                           .login = &engine->job->login,
                                           .checked = &engine->sides->site,
                                           .is_reference = is_reference,
                                           .host_alias = engine->job->load.host_alias,
                                           .secrets = engine->run->secrets},
                       &(ScSessionHandlers){on_notice, is_reference ? on_reference_lost : on_lost, engine});
    sc_engine_confirm_session(engine, side, on_signed_in);
}

static void sign_in(ScEngine *engine)
{
    const ScLogin *login = &engine->job->login;
    ScSide *side = sc_stage_side(engine);
    if (side->site.snapshot != NULL) {
        sc_stage_done(engine);
        return;
    }
    if (login->proof != NULL || side->site.credentials->password != NULL ||
        side->site.credentials->in_recording) {
        open_session(engine, side);
        return;
    }
    if (side->was_given_session)
        sc_run_add_gap(
            engine->run,
            "The sign-in%s is unproven: had it expired, public pages could pass in place of private "
            "ones. Name with --signed-in what only a signed-in visitor sees.",
            engine->repetition == SC_SIDE_REFERENCE ? " to production" : "");
    else if (sc_login_is_given(login))
        sc_run_add_gap(engine->run,
                       "Production was not signed in to. Pass --compare-user and --compare-password.");
    sc_stage_done(engine);
}

const ScStage sc_stage_sign_in = {.repetitions = sc_stage_each_side, .start = sign_in};
