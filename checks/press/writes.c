/* Compares what one action sends on the two sites. */
#include "checks/press/press.h"
#include "model/identity.h"
#include "model/text.h"

/* Such as the id of a server action, in a route or in a field's name. */
#define HASH "(?=[a-f]*\\d)[0-9a-f]{8,}|\\d+"

bool sc_asked_is_write(const ScAsked *request)
{
    return request->method != NULL && !sc_words_have("GET HEAD OPTIONS", request->method);
}

const ScTag *sc_asked_field(const ScAsked *request, const char *name)
{
    SC_EACH (const ScTag, field, request->fields) {
        if (g_str_equal(field->name, name))
            return field;
    }
    return NULL;
}

bool sc_field_is_unread(const ScTag *field)
{
    return g_str_has_suffix(field->value, SC_UNREAD);
}

static char *without_ids(const char *text)
{
    return g_regex_replace_literal(sc_text_regex(HASH), text, -1, 0, "0", 0, NULL);
}

static char *route_of(const ScAsked *request)
{
    g_autoptr(ScUrl) url = sc_url_parse(request->url);
    return url != NULL ? sc_url_pattern(url, false) : g_strdup("");
}

/* /api/v2 is another route than /api/v1, but a build's id makes none. */
static char *key_of(const ScAsked *request)
{
    g_autofree char *route = route_of(request);
    return g_regex_replace_literal(sc_text_regex("(?=[a-f]*\\d)[0-9a-f]{8,}"), route, -1, 0, "0", 0, NULL);
}

bool sc_asked_alike(const ScAsked *one, const ScAsked *other)
{
    g_autofree char *key = key_of(one);
    g_autofree char *other_key = key_of(other);
    return g_strcmp0(one->method, other->method) == 0 && g_str_equal(key, other_key);
}

/* A read by POST is sent, and judged by what it shows. */
static bool is_held_write(const ScAsked *request)
{
    return request->is_held && request->kind != SC_ASKED_BEACON && sc_asked_is_write(request);
}

static bool has_alike(const ScOutcome *outcome, const ScAsked *like)
{
    SC_EACH (const ScAsked, request, outcome->requests) {
        if (sc_asked_alike(request, like))
            return true;
    }
    return false;
}

static bool may_send(const ScOutcome *outcome, const ScAsked *like, const char *name)
{
    g_autofree char *wanted = without_ids(name);
    SC_EACH (const ScAsked, request, outcome->requests) {
        if (!sc_asked_alike(request, like))
            continue;
        SC_EACH (const ScTag, field, request->fields) {
            g_autofree char *plain = without_ids(field->name);
            if (g_str_equal(plain, wanted) || (*field->name == '\0' && sc_field_is_unread(field)))
                return true;
        }
    }
    return false;
}

static char *lacking_field(const ScOutcome *here, const ScAsked *theirs)
{
    SC_EACH (const ScTag, field, theirs->fields) {
        /* Deploying to Netlify adds this one, and netlify/form says when it is missed. */
        if (*field->name == '\0' || g_str_equal(field->name, "form-name") ||
            may_send(here, theirs, field->name))
            continue;
        g_autofree char *route = route_of(theirs);
        return g_strdup_printf("sends %s %s without the field \"%s\"", theirs->method, route, field->name);
    }
    return NULL;
}

static bool share_a_field(const ScAsked *one, const ScAsked *other)
{
    SC_EACH (const ScTag, field, one->fields) {
        if (sc_asked_field(other, field->name) != NULL)
            return true;
    }
    return false;
}

static char *other_route(const ScOutcome *here, const ScOutcome *there, const ScAsked *theirs)
{
    SC_EACH (const ScAsked, ours, here->requests) {
        /* A form that has lost its method is sent by GET. */
        bool is_form = ours->is_held && ours->kind == SC_ASKED_DOCUMENT && share_a_field(ours, theirs);
        if (!(is_held_write(ours) || is_form) || has_alike(there, ours))
            continue;
        g_autofree char *route = route_of(ours);
        g_autofree char *their_route = route_of(theirs);
        return g_strdup_printf("sends %s %s; on production it sends %s %s", ours->method, route,
                               theirs->method, their_route);
    }
    return NULL;
}

char *sc_request_change(const ScAttempt *ours, const ScAttempt *theirs)
{
    const ScOutcome *here = &ours->outcome;
    /* Part of a form sends part of its fields. */
    bool is_partial = here->fields_left != theirs->outcome.fields_left || ours->control->is_peer_unsure;
    SC_EACH (const ScAsked, request, theirs->outcome.requests) {
        char *change = !is_held_write(request)     ? NULL
                       : !has_alike(here, request) ? other_route(here, &theirs->outcome, request)
                       : is_partial                ? NULL
                                                   : lacking_field(here, request);
        if (change != NULL)
            return change;
    }
    return NULL;
}
