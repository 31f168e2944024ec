#include "model/trail.h"

#include "model/each.h"
#include "model/text.h"

#include <string.h>

/* A sentence is the words, then the value and `after_value` if the row has that, then the target. */
static const struct {
    const char *name;
    const char *words;
    const char *after_value;
    /* Only for those that are explored, whose target is always named. */
    const char *doing; /* In place of the words. */
    const char *action;
} verbs[] = {
    [SC_VERB_NAVIGATE] = {"navigate", "Open"},
    [SC_VERB_CLICK] = {"click", "Click"},
    [SC_VERB_DOUBLE_CLICK] = {"doubleClick", "Double-click"},
    [SC_VERB_HOVER] = {"hover", "Point at"},
    [SC_VERB_CHANGE] = {"change", "Fill in"},
    [SC_VERB_SCROLL] = {"scroll", "Scroll"},
    [SC_VERB_KEY_DOWN] = {"keyDown", "Press"},
    [SC_VERB_KEY_UP] = {"keyUp", "Release"},
    [SC_VERB_WAIT_FOR_ELEMENT] = {"waitForElement", "Wait for"},
    [SC_VERB_WAIT_FOR_EXPRESSION] = {"waitForExpression", "Wait until"},
    [SC_VERB_WAIT_FOR_URL] = {"waitForURL", "Wait for"},
    [SC_VERB_SET_VIEWPORT] = {"setViewport", "Resize the window"},
    [SC_VERB_EMULATE_NETWORK] = {"emulateNetworkConditions", "Set the network's speed"},
    [SC_VERB_CLOSE] = {"close", "Close the window"},
    [SC_VERB_PRESS] = {"press", "Press", NULL, "Pressing", "press"},
    [SC_VERB_FOLLOW] = {"follow", "Follow the link", NULL, "Following the link", "press"},
    [SC_VERB_TYPE] = {"type", "Type \"", "\" in", "Typing \"", "type"},
    [SC_VERB_CHOOSE] = {"choose", "Choose \"", "\" in", "Choosing \"", "choose"},
    [SC_VERB_SUBMIT] = {"submit", "Fill in the form and press", NULL, "Filling in the form and pressing",
                        "submit"},
    [SC_VERB_HOVER_OVER] = {"hoverOver", "Hover over", NULL, "Hovering over", "hover"},
    [SC_VERB_DISMISS] = {"dismiss", "Close what opens with", NULL, "Closing what opens with", "close"},
    [SC_VERB_ESCAPE] = {"escape", "Press Escape after", NULL, "Pressing Escape after", "close"},
    [SC_VERB_TAB] = {"tab", "Tab through", NULL, "Tabbing through", "tab"},
    [SC_VERB_BACK] = {"back", "Go back after pressing", NULL, "Going back after pressing", "back"},
    [SC_VERB_OMITTED] = {"omitted", "Steps 1 to ", " of"},
    [SC_VERB_UNKNOWN] = {"unknown", ""},
};

const char *sc_verb_name(ScVerb verb)
{
    return verbs[verb].name;
}

ScVerb sc_verb_parse(const char *name)
{
    ScVerb verb = 0;
    while (verb < SC_VERB_UNKNOWN && !sc_text_equal(verbs[verb].name, name))
        verb++;
    return verb;
}

ScTrail *sc_trail_append(ScTrail *trail, ScTrailStep step)
{
    trail = trail != NULL ? trail : g_new0(ScTrail, 1);
    step.target = g_strdup(step.target);
    step.value = g_strdup(step.value);
    trail->data = g_renew(ScTrailStep, trail->data, trail->len + 1);
    trail->data[trail->len++] = step;
    return trail;
}

/* Adds the step, if `sentence` is one of `verb`. */
static bool read_sentence(ScTrail **trail, ScVerb verb, const char *sentence)
{
    if (!g_str_has_prefix(sentence, verbs[verb].words))
        return false;
    const char *rest = sentence + strlen(verbs[verb].words);
    g_autofree char *value = NULL;
    if (verbs[verb].after_value != NULL) {
        const char *end = strstr(rest, verbs[verb].after_value);
        if (end == NULL)
            return false;
        value = g_strndup(rest, (gsize)(end - rest));
        rest = end + strlen(verbs[verb].after_value);
    }
    bool is_named = g_str_has_prefix(rest, " \"") && g_str_has_suffix(rest + 2, "\"");
    if ((*rest != ' ' && *rest != '\0') || (verbs[verb].action != NULL && !is_named))
        return false;
    g_autofree char *target =
        is_named ? g_strndup(rest + 2, strlen(rest) - 3) : g_strdup(*rest != '\0' ? rest + 1 : NULL);
    *trail = sc_trail_append(*trail, (ScTrailStep){verb, target, is_named, value});
    return true;
}

ScTrail *sc_trail_append_stored(ScTrail *trail, const char *sentence)
{
    /* From the end, so that `Press "Menu"` is a control, and only what is left, `Press Tab`, a key. */
    for (int verb = SC_VERB_UNKNOWN - 1; verb >= 0; verb--) {
        if (read_sentence(&trail, (ScVerb)verb, sentence))
            return trail;
    }
    return sc_trail_append(trail, (ScTrailStep){.verb = SC_VERB_UNKNOWN, .target = sentence});
}

void sc_trail_free(ScTrail *trail)
{
    if (trail == NULL)
        return;
    SC_EACH (const ScTrailStep, step, trail) {
        g_free((char *)step->target);
        g_free((char *)step->value);
    }
    g_free(trail->data);
    g_free(trail);
}

/* A stored trail is only its sentences, so nothing else may tell two apart. */
bool sc_trail_equal(const ScTrail *a, const ScTrail *b)
{
    if (a == b || a == NULL || b == NULL || a->len != b->len)
        return a == b;
    g_autofree char *first = sc_trail_text(a, "\n");
    g_autofree char *second = sc_trail_text(b, "\n");
    return g_str_equal(first, second);
}

bool sc_trail_is_explored(const ScTrail *trail)
{
    return trail != NULL && verbs[trail->data[0].verb].action != NULL;
}

const char *sc_trail_action(const ScTrail *trail)
{
    const char *action = trail != NULL ? verbs[trail->data[trail->len - 1].verb].action : NULL;
    return action != NULL ? action : "press";
}

static char *describe(const ScTrailStep *step, const char *words)
{
    GString *text = g_string_new(words);
    if (verbs[step->verb].after_value != NULL)
        g_string_append_printf(text, "%s%s", step->value != NULL ? step->value : "",
                               verbs[step->verb].after_value);
    if (step->target != NULL)
        g_string_append_printf(text, step->is_named ? "%s\"%s\"" : "%s%s", text->len > 0 ? " " : "",
                               step->target);
    return g_string_free(text, FALSE);
}

char *sc_trail_sentence(const ScTrailStep *step)
{
    return describe(step, verbs[step->verb].words);
}

char *sc_trail_doing(const ScTrail *trail)
{
    if (trail == NULL)
        return g_strdup("An action");
    const ScTrailStep *last = &trail->data[trail->len - 1];
    return describe(last,
                    verbs[last->verb].doing != NULL ? verbs[last->verb].doing : verbs[last->verb].words);
}

char *sc_trail_text(const ScTrail *trail, const char *separator)
{
    if (trail == NULL)
        return NULL;
    g_auto(GStrv) sentences = g_new0(char *, trail->len + 1);
    for (guint i = 0; i < trail->len; i++)
        sentences[i] = sc_trail_sentence(&trail->data[i]);
    return g_strjoinv(separator, sentences);
}
