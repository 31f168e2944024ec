#include "browser/pool/selector_check.h"

#include "model/json.h"

typedef struct {
    const char *option;
    const char *selector;
} UserSelector;

struct ScSelectorCheck {
    ScConnection *connection;
    char *session;
    GArray *selectors; /* UserSelector */
    unsigned asked;
    int document_node;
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

ScSelectorCheck *sc_selector_check_new(ScConnection *connection, const ScLoadSettings *settings)
{
    g_autoptr(GArray) selectors = list_selectors(settings);
    if (selectors->len == 0)
        return NULL;
    ScSelectorCheck *check = g_new(ScSelectorCheck, 1);
    *check = (ScSelectorCheck){.connection = connection, .selectors = g_array_ref(selectors)};
    return check;
}

void sc_selector_check_free(ScSelectorCheck *check)
{
    if (check == NULL)
        return;
    sc_connection_forget(check->connection, check);
    g_array_unref(check->selectors);
    g_free(check->session);
    g_free(check);
}

static void ask_next(ScSelectorCheck *check);

static void on_answer(cJSON *result, const char *error, void *data)
{
    ScSelectorCheck *check = data;
    const UserSelector *last = &g_array_index(check->selectors, UserSelector, check->asked - 1);
    g_autofree char *refusal =
        g_strdup_printf("%s: \"%s\" is not a CSS selector", last->option, last->selector);
    if (result != NULL)
        ask_next(check);
    else if (g_str_has_prefix(error, "DOM Error"))
        check->on_done(refusal, true, check->data);
    else
        check->on_done(error, false, check->data);
}

static void ask_next(ScSelectorCheck *check)
{
    if (check->asked == check->selectors->len) {
        check->on_done(NULL, false, check->data);
        return;
    }
    const char *selector = g_array_index(check->selectors, UserSelector, check->asked++).selector;
    cJSON *params = sc_params("nodeId", cJSON_CreateNumber(check->document_node), "selector",
                              cJSON_CreateString(selector), NULL);
    sc_connection_call(check->connection,
                       &(ScCall){check->session, "DOM.querySelector", params, on_answer, check, 0});
}

static void on_document(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScSelectorCheck *check = data;
    check->document_node = sc_json_int(sc_json_get(result, "root"), "nodeId");
    ask_next(check);
}

void sc_selector_check_start(ScSelectorCheck *check, const char *session, ScSelectorsCheckedFunc on_done,
                             void *data)
{
    g_free(check->session);
    check->session = g_strdup(session);
    check->on_done = on_done;
    check->data = data;
    sc_connection_call(check->connection, &(ScCall){session, "DOM.getDocument", NULL, on_document, check, 0});
}
