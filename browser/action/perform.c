#include "browser/action/outcome.h"
#include "browser/action/verbs.h"
#include "browser/pool/alias.h"
#include "browser/pool/scripts.h"
#include "model/identity.h"
#include "model/text.h"
#include "net/timer.h"

#define POLL_MS 50
#define MAX_MOVES 8
/* A spinner that lies over the target goes away, and a pulsing button never rests. */
#define MAX_UNSTEADY_MS 1000
/* Longer than a clock's tick. */
#define IDLE_MS 1200
/* While one of the action's own timers is due. */
#define MAX_LINGER_MS 6000

/* What the action is waiting for. advance() goes from each to the next. */
typedef enum {
    BETWEEN_TRIES, /* A pause, or a move that clears the way. */
    FINDING_FRAME,
    APPROACHING, /* The page says what to do next about the target. */
    POINTING,
    LOOKING_BEFORE,
    GIVING_INPUT,
    AWAITING_NAVIGATION,
    LOOKING_AT_ONCE,
    SETTLING,
    LOOKING_AFTER,
} State;

typedef struct {
    State state;
    unsigned moves;
    gint64 found_ms;
    bool has_given_input;
} Progress;

static void advance(ScStep *step, cJSON *answer);

bool sc_verb_needs_page(ScVerb verb)
{
    return sc_verb_row(verb)->aim != SC_AIM_AT_TAB;
}

static void go_on(ScStep *step)
{
    advance(step, NULL);
}

static void run(ScStep *step, State state, const ScStepOrder *steps)
{
    ((Progress *)step->state)->state = state;
    sc_step_run(step, steps, go_on);
}

static void pause_briefly(ScStep *step)
{
    ((Progress *)step->state)->state = BETWEEN_TRIES;
    sc_isolated_world_cancel(step->page->frame_world);
    sc_step_wake_in(step, POLL_MS);
}

static void try_again(ScStep *step, const char *problem)
{
    const ScPerformer *performer = sc_performer_of(step);
    if (sc_now_ms() < performer->until_ms)
        pause_briefly(step);
    else
        sc_performer_finish(
            step, g_strdup_printf("%s (waited %g s)", problem, performer->action.patience_ms / 1000.0));
}

static void on_answer(cJSON *answer, const char *error, void *data)
{
    ScStep *step = data;
    if (error == NULL)
        advance(step, answer);
    else if (sc_performer_of(step)->action.watch != SC_WATCH_NONE)
        sc_step_fail(step, SC_FAILURE_OTHER, error);
    else if (((const Progress *)step->state)->has_given_input)
        advance(step, NULL); /* The document that it leaves cannot answer. */
    else
        try_again(step, "the page could not be read");
}

static void ask(ScStep *step, State state, const char *function, cJSON *options)
{
    ((Progress *)step->state)->state = state;
    cJSON_AddItemToObject(options, "barred", sc_json_strings(step->page->settings->never_pressed));
    sc_performer_call(step, function, options, on_answer);
}

static cJSON *for_browser(const ScStep *step, const char *text)
{
    g_autofree char *spelled = text != NULL ? sc_alias_for_browser(step->page->settings, text) : NULL;
    return sc_json_text(spelled);
}

static cJSON *describe_control(const ScStep *step, const ScControl *control)
{
    if (control == NULL)
        return cJSON_CreateNull();
    return sc_params("use", sc_json_text(sc_use_names[control->use]), "name", sc_json_text(control->name),
                     "selector", sc_json_text(control->selector), "address",
                     for_browser(step, control->address), "nth", cJSON_CreateNumber(control->nth), "link",
                     for_browser(step, control->link), "opener", describe_control(step, control->opener),
                     NULL);
}

static void approach(ScStep *step)
{
    const ScPerformer *performer = sc_performer_of(step);
    const ScAction *action = &performer->action;
    cJSON *options = action->details != NULL ? cJSON_Duplicate(action->details, true) : cJSON_CreateObject();
    /* Only the page's own world sees the properties that its scripts have set. */
    if (sc_json_get(options, "properties") != NULL)
        sc_frame_run(step, sc_script_properties, cJSON_Duplicate(sc_json_get(options, "properties"), true),
                     NULL);
    if (action->address != NULL)
        cJSON_ReplaceItemInObjectCaseSensitive(options, "url", for_browser(step, action->address->href));
    if (action->watch != SC_WATCH_NONE)
        sc_live_page_mark(step->page);
    ask(step, APPROACHING, "approach",
        sc_params("verb", sc_json_text(sc_verb_name(action->verb)), "control",
                  describe_control(step, action->control), "details", options, "isFirstMove",
                  cJSON_CreateBool(((Progress *)step->state)->moves++ == 0), NULL));
}

static void find_frame(ScStep *step)
{
    ScPerformer *performer = sc_performer_of(step);
    const Progress *progress = step->state;
    if (!progress->has_given_input) {
        sc_step_allow(step, performer->action.patience_ms + step->page->settings->timeout_ms);
        /* A likelier window may yet open. After the input, the window's address may change. */
        g_clear_pointer(&performer->frame.window_id, g_free);
    }
    if (performer->action.control == NULL)
        run(step, FINDING_FRAME, SC_STEPS({&sc_step_find_frame, performer}));
    else if (progress->moves < MAX_MOVES)
        approach(step);
    else
        sc_performer_finish(step, g_strdup("it could not be reached"));
}

static void enter_frame(ScStep *step)
{
    const ScPerformer *performer = sc_performer_of(step);
    const ScFrame *frame = &performer->frame;
    ScVerb verb = performer->action.verb;
    bool is_framed = cJSON_GetArraySize(sc_json_get(performer->action.details, "frame")) > 0;
    bool has_given_input = ((const Progress *)step->state)->has_given_input;
    bool is_gone = frame->document == NULL && (performer->action.window != NULL || is_framed);
    /* A pop-up may close itself, and take with it what was still to be done there. */
    if (is_gone && (has_given_input || verb == SC_VERB_CLOSE || verb == SC_VERB_KEY_UP))
        sc_performer_finish(step, NULL);
    else if (frame->document == NULL)
        try_again(step, is_gone ? "its frame or window did not appear" : "the page could not be read");
    else if (has_given_input)
        ask(step, AWAITING_NAVIGATION, "documentStamp", cJSON_CreateObject());
    else
        approach(step);
}

void sc_performer_hold_back_for(ScStep *step, const ScControl *listed, const cJSON *seen)
{
    ScPerformer *performer = sc_performer_of(step);
    if (seen == NULL)
        return;
    ScControl live = {.name = sc_json_string(seen, "name"),
                      .address = sc_json_string(seen, "address"),
                      .link = sc_json_string(seen, "link"),
                      .opener = listed};
    ScRisk risk = sc_traffic_risk(step->page->settings->traffic, &live);
    performer->risk = MAX(performer->risk, risk);
    sc_guarded_tab_arm(step->page->tab->guarded, performer->risk);
}

static void give_input(ScStep *step)
{
    ScPerformer *performer = sc_performer_of(step);
    g_clear_pointer(&performer->problem, g_free);
    sc_step_allow(step, performer->action.patience_ms + step->page->settings->timeout_ms +
                            (performer->action.watch == SC_WATCH_CAREFULLY ? MAX_LINGER_MS : 0));
    run(step, GIVING_INPUT, SC_STEPS({sc_verb_row(performer->action.verb)->input, performer}));
}

/* Whether the target has been at this point twice, with nothing over it; or has had its time for that. */
static bool is_steady(Progress *progress, ScPointer before, ScPointer now, bool is_covered)
{
    bool is_first = progress->found_ms == 0;
    if (is_first)
        progress->found_ms = sc_now_ms();
    bool rests = ABS(now.x - before.x) + ABS(now.y - before.y) < 1 && !is_covered;
    return !is_first && (rests || sc_now_ms() >= progress->found_ms + MAX_UNSTEADY_MS);
}

static void take_aim(ScStep *step, const cJSON *answer, ScPointer before)
{
    ScPerformer *performer = sc_performer_of(step);
    const ScAction *action = &performer->action;
    /* What a key sets off is often recorded with its release. */
    if (action->verb != SC_VERB_KEY_UP || performer->stamp == NULL) {
        g_free(performer->stamp);
        performer->stamp = g_strdup(sc_json_string(answer, "stamp"));
    }
    cJSON_Delete(performer->field);
    performer->field = cJSON_Duplicate(sc_json_get(answer, "field"), true);
    ScAim aim = sc_verb_row(action->verb)->aim;
    /* On the way to a listed control, animations are brought to their end. */
    if (aim >= SC_AIM_HOLD_STILL && action->control == NULL &&
        !is_steady(step->state, before, performer->pointer, sc_json_bool(answer, "isCovered")))
        pause_briefly(step);
    else
        run(step, POINTING, SC_STEPS({aim == SC_AIM_POINT ? &sc_step_hover : NULL, performer}));
}

/* An absolute link may lead to the reference, or to where a recording was made: mostly production. */
static bool is_on_forbidden_site(const ScStep *step)
{
    const ScLivePage *page = step->page;
    const ScUrl *here = sc_navigation_url(page->navigation);
    const ScUrl *forbidden = sc_performer_of(step)->forbidden;
    return sc_is_other_side(page->settings, page->load->site, here) ||
           (forbidden != NULL && sc_url_similar_origins(here, forbidden) &&
            !sc_url_similar_origins(here, page->load->site->start));
}

static void strike_escape(ScStep *step)
{
    sc_strike_key(step, "Escape", sc_step_done_on_reply);
}

static void make_move(ScStep *step, const cJSON *answer)
{
    static const ScStepKind escape = {.start = strike_escape};
    static const ScStepOrder settle = {&sc_step_settle_input, NULL};
    ScPerformer *performer = sc_performer_of(step);
    const char *move = sc_json_string(answer, "move");
    ScPointer before = performer->pointer;
    performer->pointer =
        (ScPointer){.x = performer->frame.x + cJSON_GetNumberValue(sc_json_get(answer, "x")),
                    .y = performer->frame.y + cJSON_GetNumberValue(sc_json_get(answer, "y"))};
    if (is_on_forbidden_site(step)) {
        g_autofree char *problem =
            g_strdup_printf("the page has left for %s, where the recording is not to run",
                            sc_navigation_url(step->page->navigation)->origin);
        try_again(step, problem);
    } else if (sc_text_equal(move, "act")) {
        take_aim(step, answer, before);
    } else if (sc_text_equal(move, "click")) {
        sc_performer_hold_back_for(step, performer->action.control->opener, sc_json_get(answer, "opener"));
        run(step, BETWEEN_TRIES, SC_STEPS({&sc_step_hover, performer}, {&sc_step_click, performer}, settle));
    } else if (sc_text_equal(move, "escape")) {
        run(step, BETWEEN_TRIES, SC_STEPS({&escape, performer}, settle));
    } else if (sc_text_equal(move, "settle")) {
        run(step, BETWEEN_TRIES, SC_STEPS(settle));
    } else if (sc_text_equal(move, "wait")) {
        try_again(step, sc_json_string(answer, "problem"));
    } else {
        sc_performer_finish(step, g_strdup(sc_json_string(answer, "problem")));
    }
}

static void look_before(ScStep *step)
{
    ScPerformer *performer = sc_performer_of(step);
    bool is_careful = performer->action.watch == SC_WATCH_CAREFULLY;
    if (is_careful && performer->polled == NULL)
        performer->polled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sc_step_allow(step, step->page->settings->timeout_ms + IDLE_MS);
    ask(step, LOOKING_BEFORE, "beforeAction",
        sc_params(
            "x", cJSON_CreateNumber(performer->pointer.x), "y", cJSON_CreateNumber(performer->pointer.y),
            "idleMs", cJSON_CreateNumber(performer->action.idles ? IDLE_MS : 0), "isCareful",
            cJSON_CreateBool(is_careful), "listsRevealed", cJSON_CreateBool(performer->action.lists_revealed),
            "expected", sc_json_text(performer->action.expected), NULL));
}

static void begin_outcome(ScStep *step, const cJSON *answer)
{
    ScPerformer *performer = sc_performer_of(step);
    sc_outcome_begin(performer, answer);
    sc_performer_hold_back_for(step, performer->action.control, sc_json_get(answer, "control"));
    give_input(step);
}

static void follow_input(ScStep *step)
{
    ScPerformer *performer = sc_performer_of(step);
    if (performer->problem != NULL) {
        try_again(step, performer->problem);
        return;
    }
    ((Progress *)step->state)->has_given_input = true;
    performer->until_ms = sc_now_ms() + performer->action.patience_ms;
    if (performer->action.watch != SC_WATCH_NONE)
        ask(step, LOOKING_AT_ONCE, "justAfterAction", cJSON_CreateObject());
    else if (performer->action.must_navigate && sc_verb_needs_page(performer->action.verb))
        find_frame(step);
    else
        sc_performer_finish(step, NULL);
}

static void check_navigation(ScStep *step, const cJSON *answer)
{
    ScPerformer *performer = sc_performer_of(step);
    bool has_moved = answer != NULL && !sc_text_equal(sc_json_string(answer, "stamp"), performer->stamp);
    if (has_moved && !sc_json_bool(answer, "isLoading")) {
        g_clear_pointer(&performer->stamp, g_free);
        sc_performer_finish(step, NULL);
    } else if (has_moved || sc_live_page_is_leaving(step->page)) {
        /* A slow page is not the step's fault, so only the deadline of the visit ends this wait. */
        pause_briefly(step);
    } else {
        try_again(step, "it did not lead to another page");
    }
}

static void look_after(ScStep *step)
{
    const ScPerformer *performer = sc_performer_of(step);
    const ScAction *action = &performer->action;
    bool lingers = !performer->has_effect || (action->expects_list && !performer->is_interrupted);
    ask(step, LOOKING_AFTER, "afterAction",
        sc_params("lingerMs", cJSON_CreateNumber(lingers ? action->linger_ms : 0), "expectsList",
                  cJSON_CreateBool(action->expects_list), NULL));
}

/* `answer` is the page's, in a state that asked it something. */
static void advance(ScStep *step, cJSON *answer)
{
    switch (((const Progress *)step->state)->state) {
    case BETWEEN_TRIES:
        find_frame(step);
        break;
    case FINDING_FRAME:
        enter_frame(step);
        break;
    case APPROACHING:
        make_move(step, answer);
        break;
    case POINTING:
        (sc_performer_of(step)->action.watch != SC_WATCH_NONE ? look_before : give_input)(step);
        break;
    case LOOKING_BEFORE:
        if (sc_json_bool(answer, "isAimed"))
            begin_outcome(step, answer);
        else
            find_frame(step);
        break;
    case GIVING_INPUT:
        follow_input(step);
        break;
    case AWAITING_NAVIGATION:
        check_navigation(step, answer);
        break;
    case LOOKING_AT_ONCE:
        run(step, SETTLING, SC_STEPS({&sc_step_settle_input, NULL}));
        break;
    case SETTLING:
        look_after(step);
        break;
    case LOOKING_AFTER:
        sc_outcome_end(sc_performer_of(step), answer);
        sc_performer_finish(step, NULL);
        break;
    }
}

static void start(ScStep *step)
{
    const ScAction *action = &sc_performer_of(step)->action;
    bool closes_tab = action->verb == SC_VERB_CLOSE && action->window == NULL;
    (sc_verb_needs_page(action->verb) && !closes_tab ? find_frame : give_input)(step);
}

static void on_document_end(ScStep *step)
{
    ScPerformer *performer = sc_performer_of(step);
    if (!performer->action.follows_page) {
        performer->has_left = true;
        sc_performer_finish(step, g_strdup("the page was left"));
    } else if (performer->frame.session == NULL) {
        pause_briefly(step); /* A call into the old document may never be answered. */
    }
}

static void forget_result(ScPerformer *performer)
{
    g_clear_pointer(&performer->problem, g_free);
    g_clear_pointer(&performer->outcome, cJSON_Delete);
    g_clear_pointer(&performer->revealed, cJSON_Delete);
    g_clear_pointer(&performer->after, sc_facts_free);
    g_clear_pointer(&performer->idle, sc_facts_free);
    performer->has_left = performer->has_effect = performer->is_interrupted = false;
}

void sc_perform(ScStep *step, ScPerformer *performer, const ScAction *action, ScStepFunc *resume)
{
    static const ScStepKind perform = {
        .state_size = sizeof(Progress), .start = start, .on_wake = go_on, .on_document_end = on_document_end};
    forget_result(performer);
    performer->page = step->page;
    performer->action = *action;
    performer->until_ms = sc_now_ms() + action->patience_ms;
    sc_step_run(step, SC_STEPS({&perform, performer}), resume);
}

void sc_performer_clear(ScPerformer *performer)
{
    forget_result(performer);
    g_free(performer->frame.window_id);
    g_free(performer->frame.document);
    g_clear_pointer(&performer->frame.sessions, g_hash_table_unref);
    cJSON_Delete(performer->field);
    g_free(performer->stamp);
    g_clear_pointer(&performer->polled, g_hash_table_unref);
    *performer = (ScPerformer){0};
}
