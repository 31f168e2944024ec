/* Finds a form that no longer takes text, refuses to be sent empty, or sends what was filled in. A release
 * may add, rename and encode fields, so a value is looked for in all that is sent, and a form is not blamed
 * for refusing what we made up for a field that the reference lacks. */
#include "checks/press/press.h"
#include "model/text.h"
#include "model/words.h"

#include <string.h>

/* A shorter value, or one without letters, may be in a request by chance, or be written in another way. */
#define MIN_TELLING_CHARS 5
/* A mask or a limit may keep only the start of what was typed. */
#define ARRIVED_CHARS 3

#define NO_VALUE "^(|null|undefined|NaN|\\[object \\w+\\])$"
#define ENCODED "^(?=.*(\\d|=$|(?-i)[a-z][A-Z]))[\\w+/=.$:-]{12,}$"
#define OBJECTS "<error>|<tryAgain>|\\b(not|please|required|must|before|invalid)\\b|n.t\\b"

/* Its letters and digits, in lower case. */
static char *bare(const char *text)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    return g_regex_replace_literal(sc_text_regex("[^\\p{L}\\p{N}]+"), folded, -1, 0, "", 0, NULL);
}

static bool contains(const char *text, const char *value, size_t max_chars)
{
    g_autofree char *whole = bare(text);
    g_autofree char *wanted = bare(value);
    g_autofree char *start = g_strndup(wanted, MIN(strlen(wanted), max_chars));
    return strstr(whole, start) != NULL;
}

static bool is_telling(const ScFormField *field)
{
    return field->kept != NULL && strlen(field->value) >= MIN_TELLING_CHARS &&
           sc_text_matches(field->value, "\\p{L}");
}

static bool holds(const ScTag *sent, const ScFormField *field)
{
    return is_telling(field) ? contains(sent->value, field->value, G_MAXSIZE)
                             : g_str_equal(sent->value, field->value);
}

/* The part of the request that has the field's value, or NULL. */
static const ScTag *carrier_of(const ScAsked *request, const ScFormField *field)
{
    SC_EACH (const ScTag, sent, request->fields) {
        if (!sc_text_is_blank(field->value) && holds(sent, field))
            return sent;
    }
    return NULL;
}

/* A read that went out, such as whether a name is taken, is not the form being sent. */
static bool may_be_submission(const ScAsked *request)
{
    return request->is_held || sc_asked_is_write(request);
}

/* The request with most of the fields, by value or by name, and of those the last. NULL if none has any. */
static const ScAsked *submission_of(const ScOutcome *outcome)
{
    const ScAsked *best = NULL;
    int most = 1;
    SC_EACH (const ScAsked, request, outcome->requests) {
        int count = 0;
        SC_EACH (const ScFormField, field, outcome->form.fields)
            count +=
                carrier_of(request, field) != NULL || (sc_asked_is_write(request) && *field->name != '\0' &&
                                                       sc_asked_field(request, field->name) != NULL);
        if (may_be_submission(request) && count >= most) {
            best = request;
            most = count;
        }
    }
    return best;
}

const ScFormField *sc_form_field_peer(const ScFormField *field, const ScFormResult *other)
{
    const ScFormField *by_label = NULL;
    SC_EACH (const ScFormField, peer, other->fields) {
        bool has_label = *field->label != '\0' && g_str_equal(field->label, peer->label);
        bool has_name = g_str_equal(field->name, peer->name);
        if (has_name && (*field->name != '\0' || g_str_equal(field->label, peer->label)))
            return peer;
        by_label = by_label == NULL && has_label ? peer : by_label;
    }
    return by_label;
}

const char *sc_form_field_title(const ScFormField *field)
{
    return *field->label != '\0' ? field->label : *field->name != '\0' ? field->name : "a field";
}

static char *text_loss(const ScFormResult *here, const ScFormResult *there)
{
    SC_EACH (const ScFormField, field, here->fields) {
        const ScFormField *peer = field->kept != NULL ? sc_form_field_peer(field, there) : NULL;
        if (peer != NULL && peer->kept != NULL && contains(peer->kept, peer->value, G_MAXSIZE) &&
            !contains(field->kept, field->value, ARRIVED_CHARS))
            return g_strdup_printf("fails: the text that is typed into \"%s\" does not arrive",
                                   sc_form_field_title(field));
    }
    return NULL;
}

/* Whether a part of `ours`, in the place of `carrier` or in a new one, may be the value in another form. */
static bool may_be_disguised(const ScFormField *field, const ScAsked *ours, const ScAsked *theirs,
                             const ScTag *carrier)
{
    SC_EACH (const ScTag, sent, ours->fields) {
        if ((!g_str_equal(sent->name, carrier->name) && sc_asked_field(theirs, sent->name) != NULL) ||
            sc_text_matches(sent->value, NO_VALUE))
            continue;
        /* A name may be split in two. */
        bool is_part = strlen(sent->value) > ARRIVED_CHARS && contains(field->value, sent->value, G_MAXSIZE);
        if (!is_telling(field) || is_part || sc_field_is_unread(sent) ||
            sc_text_matches(sent->value, ENCODED))
            return true;
    }
    return false;
}

static bool is_sent(const ScOutcome *outcome, const ScFormField *field)
{
    SC_EACH (const ScAsked, request, outcome->requests) {
        if (may_be_submission(request) &&
            (carrier_of(request, field) != NULL ||
             (is_telling(field) && contains(request->url, field->value, G_MAXSIZE))))
            return true;
    }
    return false;
}

static char *value_loss(const ScOutcome *here, const ScAsked *ours, const ScOutcome *there,
                        const ScAsked *theirs)
{
    /* The first of several requests may only ask whether a name is taken, and the rest wait for its answer.
     */
    if (!sc_asked_alike(ours, theirs))
        return NULL;
    SC_EACH (const ScFormField, field, here->form.fields) {
        const ScFormField *peer =
            sc_text_is_blank(field->value) ? NULL : sc_form_field_peer(field, &there->form);
        const ScTag *carrier = peer != NULL ? carrier_of(theirs, peer) : NULL;
        if (carrier != NULL && !is_sent(here, field) && !may_be_disguised(field, ours, theirs, carrier))
            return g_strdup_printf("sends it without the value of \"%s\"", sc_form_field_title(field));
    }
    return NULL;
}

/* One that may be the form in another shape, or what has to come before it. Those that the reference makes
 * besides its `submission`, such as counting a click, are not. */
static const ScAsked *other_request(const ScOutcome *here, const ScOutcome *there, const ScAsked *submission)
{
    const ScAsked *found = NULL;
    SC_EACH (const ScAsked, request, here->requests) {
        bool is_usual = !may_be_submission(request);
        if (!is_usual && submission != NULL && sc_asked_alike(request, submission))
            return request;
        SC_EACH (const ScAsked, theirs, there->requests)
            is_usual |= sc_asked_alike(request, theirs);
        found = is_usual ? found : request;
    }
    return found;
}

static bool asks_for_more(const ScFormResult *here, const ScFormResult *there)
{
    bool has_objected = here->is_refused || here->is_answered || !here->is_pressed;
    SC_EACH (const ScFormField, field, here->fields) {
        const ScFormField *peer = sc_form_field_peer(field, there);
        if (peer == NULL ? has_objected || field->is_left : field->is_left && !peer->is_left)
            return true;
    }
    return false;
}

static bool is_good_news(const char *text)
{
    return sc_words_match(text, "<success>") && !sc_words_match(text, OBJECTS);
}

static bool announces_success(const ScOutcome *outcome)
{
    bool announces = is_good_news(outcome->alert);
    SC_EACH_POINTER (const char, text, outcome->came.texts)
        announces |= is_good_news(text);
    return announces;
}

static bool shows_a_value(const ScOutcome *outcome)
{
    SC_EACH (const ScFormField, field, outcome->form.fields) {
        SC_EACH_POINTER (const char, text, outcome->came.texts) {
            if (is_telling(field) && contains(text, field->value, G_MAXSIZE))
                return true;
        }
    }
    return false;
}

static bool has_reacted(const ScOutcome *outcome)
{
    return outcome->form.is_answered || outcome->prompts->len > 0 || outcome->leads_on;
}

/* Of a form that only reads, or that the page deals with itself. Its answer may now come while one types. */
static char *answer_loss(const ScOutcome *here, const ScOutcome *there, bool was_sent)
{
    const ScListChange *list = sc_outcome_changed_list(there);
    if (!here->form.is_pressed || here->form.is_refused || there->form.is_refused || here->leads_on ||
        sc_outcome_changed_list(here) != NULL)
        return NULL;
    if (list != NULL && list->after->len > list->before->len && shows_a_value(there) && !shows_a_value(here))
        return g_strdup("no longer adds to the list");
    bool is_silent = !has_reacted(here) && here->came.texts->len == 0;
    return is_silent && (was_sent || has_reacted(there)) ? g_strdup("no longer does anything") : NULL;
}

static char *sending_loss(const ScOutcome *here, const ScOutcome *there)
{
    const ScAsked *theirs = submission_of(there);
    const ScAsked *ours = submission_of(here);
    ours = ours != NULL ? ours : other_request(here, there, theirs);
    if (ours != NULL)
        return theirs != NULL ? value_loss(here, ours, there, theirs) : NULL;
    if (!here->form.is_finished || asks_for_more(&here->form, &there->form) ||
        (here->prompts->len > there->prompts->len && here->alert == NULL))
        return NULL;
    bool is_taken =
        theirs != NULL || (!there->form.is_refused && (announces_success(there) || shows_a_value(there)));
    if (is_taken && !here->form.is_pressed)
        return g_strdup("fails: the button stays disabled");
    if (is_taken && here->form.is_refused)
        return g_strdup("fails: the form is refused");
    if (theirs != NULL && sc_asked_is_write(theirs))
        return g_strdup("no longer sends it");
    return answer_loss(here, there, theirs != NULL);
}

/* Whether the request is the form, and not a count of the click. */
static bool is_empty_form(const ScAsked *request, const ScFormResult *form)
{
    bool is_form = sc_asked_is_write(request) && request->fields->len == 0;
    SC_EACH (const ScTag, sent, request->fields) {
        SC_EACH (const ScFormField, field, form->fields)
            is_form |= sc_text_matches(sent->value, NO_VALUE) &&
                       (*field->name == '\0' || contains(sent->name, field->name, G_MAXSIZE));
    }
    return is_form && request->kind != SC_ASKED_BEACON && may_be_submission(request);
}

static bool sends_empty_form(const ScOutcome *outcome)
{
    SC_EACH (const ScAsked, request, outcome->requests) {
        if (is_empty_form(request, &outcome->form))
            return true;
    }
    return false;
}

static bool refuses(const ScOutcome *outcome)
{
    bool has_message = outcome->alert != NULL || (outcome->came.texts->len > 0 && outcome->new_controls == 0);
    return !sends_empty_form(outcome) && !outcome->leads_on && !outcome->form.is_gone &&
           !announces_success(outcome) &&
           (outcome->form.is_refused || (has_message && !outcome->is_interrupted));
}

static bool have_same_fields(const ScFormResult *here, const ScFormResult *there)
{
    SC_EACH (const ScFormField, field, there->fields) {
        if (sc_form_field_peer(field, here) == NULL)
            return false;
    }
    return here->fields->len == there->fields->len;
}

char *sc_refusal_loss(const ScAttempt *ours, const ScAttempt *theirs)
{
    const ScOutcome *here = &ours->outcome;
    const ScOutcome *there = &theirs->outcome;
    if (ours->verb != SC_VERB_PRESS || !here->form.is_empty || !there->form.is_empty || !refuses(there))
        return NULL;
    /* The first step of a form that has been split may need nothing. */
    bool goes_on = here->form.is_gone && there->form.is_refused &&
                   have_same_fields(&here->form, &there->form) &&
                   g_str_equal(ours->control->label, theirs->control->label) && here->new_controls > 0;
    bool is_taken = sends_empty_form(here) || goes_on || (!here->form.is_refused && announces_success(here));
    return is_taken ? g_strdup("no longer refuses the empty form") : NULL;
}

char *sc_submit_loss(const ScAttempt *ours, const ScAttempt *theirs)
{
    char *loss = text_loss(&ours->outcome.form, &theirs->outcome.form);
    return loss != NULL ? loss : sending_loss(&ours->outcome, &theirs->outcome);
}
