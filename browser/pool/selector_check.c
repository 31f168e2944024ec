#include "browser/pool/selector_check.h"

#include "model/each.h"
#include "model/json.h"

typedef struct {
    const char *option;
    const char *selector;
} UserSelector;

struct ScSelectorCheck {
    const ScTarget *target;
    GArray *selectors; /* UserSelector */
    unsigned answered;
    ScSelectorsCheckedFunc on_done;
    void *data;
};

static void add_selector(GArray *selectors, const char *option, const char *selector)
{
    if (selector != NULL)
        g_array_append_vals(selectors, &(UserSelector){option, selector}, 1);
}

static GArray *list_selectors(const ScLoadSettings *settings)
{
    GArray *selectors = g_array_new(FALSE, FALSE, sizeof(UserSelector));
    add_selector(selectors, "--wait-for", settings->wait_for);
    add_selector(selectors, "--content", settings->content_selector);
    for (char *const *mask = settings->masks; mask != NULL && *mask != NULL; mask++)
        add_selector(selectors, "--mask", *mask);
    for (char *const *each = settings->never_pressed; each != NULL && *each != NULL; each++)
        add_selector(selectors, "--no-press", *each);
    return selectors;
}

static void call(ScSelectorCheck *check, const char *method, cJSON *params, ScReplyFunc on_reply)
{
    sc_connection_call(sc_target_connection(check->target),
                       &(ScCall){sc_target_session(check->target), method, params, on_reply, check, 0});
}

/* The answers come in the order of the selectors, and then that to DOM.disable. */
static void on_answer(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    ScSelectorCheck *check = data;
    if (check->answered == check->selectors->len ||
        (error != NULL && !g_str_has_prefix(error, "DOM Error"))) {
        check->on_done(error, false, check->data);
        return;
    }
    const UserSelector *given = &g_array_index(check->selectors, UserSelector, check->answered++);
    g_autofree char *refusal =
        g_strdup_printf("%s: \"%s\" is not a CSS selector", given->option, given->selector);
    if (error != NULL) {
        sc_connection_forget(sc_target_connection(check->target), check);
        check->on_done(refusal, true, check->data);
    }
}

static void on_document(cJSON *result, const char *error, void *data)
{
    ScSelectorCheck *check = data;
    if (error != NULL) {
        check->on_done(error, false, check->data);
        return;
    }
    int node = sc_json_int(sc_json_get(result, "root"), "nodeId");
    SC_EACH (const UserSelector, given, check->selectors)
        call(check, "DOM.querySelector",
             sc_params("nodeId", cJSON_CreateNumber(node), "selector", cJSON_CreateString(given->selector),
                       NULL),
             on_answer);
    call(check, "DOM.disable", NULL, on_answer);
}

ScSelectorCheck *sc_selector_check_start(const ScTarget *target, const ScLoadSettings *settings,
                                         ScSelectorsCheckedFunc on_done, void *data)
{
    g_autoptr(GArray) selectors = list_selectors(settings);
    if (selectors->len == 0)
        return NULL;
    ScSelectorCheck *check = g_new(ScSelectorCheck, 1);
    *check = (ScSelectorCheck){target, g_array_ref(selectors), 0, on_done, data};
    call(check, "DOM.getDocument", NULL, on_document);
    return check;
}

void sc_selector_check_free(ScSelectorCheck *check)
{
    sc_connection_forget(sc_target_connection(check->target), check);
    g_array_unref(check->selectors);
    g_free(check);
}
