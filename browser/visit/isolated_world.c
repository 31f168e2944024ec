#include "browser/visit/isolated_world.h"

#include "browser/pool/alias.h"
#include "browser/pool/scripts.h"
#include "cdp/message.h"
#include "model/json.h"

struct ScIsolatedWorld {
    ScTab *tab;
    const ScLoadSettings *settings;
    char *session, *frame;
    int timeout_ms;
    int context;       /* 0 until the world exists. */
    ScScriptCall call; /* The latest. Its argument is NULL once it is sent. */
    bool creating;
};

static void on_result(cJSON *result, const char *error, void *data)
{
    const ScIsolatedWorld *world = data;
    const cJSON *thrown = sc_json_get(result, "exceptionDetails");
    cJSON *returned = cJSON_GetObjectItem(result, "result");
    if (world->call.gives_object && error == NULL && thrown == NULL) {
        world->call.on_value(returned, NULL, world->call.data);
        return;
    }
    cJSON *text = cJSON_GetObjectItem(returned, "value");
    sc_alias_restore(world->settings, text);
    g_autoptr(cJSON) value = thrown == NULL ? sc_message_parse(cJSON_GetStringValue(text)) : NULL;
    if (error == NULL && thrown != NULL)
        error = sc_json_string(sc_json_get(thrown, "exception"), "description");
    if (error == NULL && value == NULL)
        error = thrown != NULL ? "it threw" : "it is too large";
    if (result != NULL && error != NULL)
        sc_connection_log_error(world->tab->target->connection, world->call.function, error);
    world->call.on_value(value, error, world->call.data);
}

/* The visit's deadline ends the wait, since a step may allow itself more time. */
static void send_call(ScIsolatedWorld *world)
{
    cJSON *arguments = cJSON_CreateArray();
    cJSON_AddItemToArray(arguments, sc_params("value", cJSON_CreateString(world->call.function), NULL));
    cJSON_AddItemToArray(arguments, sc_params("value", g_steal_pointer(&world->call.argument), NULL));
    cJSON *params = sc_params(
        "functionDeclaration",
        cJSON_CreateString(world->call.gives_object ? "sitecheck.callForObject" : "sitecheck.call"),
        "executionContextId", cJSON_CreateNumber(world->context), "arguments", arguments, "awaitPromise",
        cJSON_CreateTrue(), "returnByValue", cJSON_CreateBool(!world->call.gives_object), NULL);
    sc_tab_call(world->tab, (ScCall){world->session, "Runtime.callFunctionOn", params, on_result, world,
                                     world->session != NULL ? SC_POP_UP_REPLY_MS : G_MAXINT});
}

/* Only the tab's own session gives its documents the script from their start. */
static void install_script(const ScIsolatedWorld *world)
{
    g_autofree char *source =
        g_strconcat("if (!globalThis.sitecheck?.call) {", sc_script_isolated, "}", NULL);
    cJSON *params = sc_params("expression", cJSON_CreateString(source), "contextId",
                              cJSON_CreateNumber(world->context), NULL);
    sc_tab_call(world->tab,
                (ScCall){.session = world->session, .method = "Runtime.evaluate", .params = params});
}

static void on_created(cJSON *result, const char *error, void *data)
{
    ScIsolatedWorld *world = data;
    world->creating = false;
    world->context = sc_json_int(result, "executionContextId");
    if (world->session != NULL && error == NULL)
        install_script(world);
    if (world->call.argument != NULL && error == NULL)
        send_call(world);
    else if (world->call.argument != NULL)
        world->call.on_value(NULL, error, world->call.data);
}

static void create(ScIsolatedWorld *world)
{
    cJSON *params = sc_params("frameId", cJSON_CreateString(world->frame), "worldName",
                              cJSON_CreateString(SC_ISOLATED_WORLD), NULL);
    world->creating = true;
    sc_tab_call(world->tab, (ScCall){world->session, "Page.createIsolatedWorld", params, on_created, world,
                                     world->timeout_ms});
}

ScIsolatedWorld *sc_isolated_world_new(ScTab *tab, const ScLoadSettings *settings, const char *session,
                                       const char *frame, int timeout_ms)
{
    ScIsolatedWorld *world = g_new(ScIsolatedWorld, 1);
    *world = (ScIsolatedWorld){tab, settings, g_strdup(session), g_strdup(frame), .timeout_ms = timeout_ms};
    create(world);
    return world;
}

void sc_isolated_world_free(ScIsolatedWorld *world)
{
    if (world == NULL)
        return;
    sc_connection_forget(world->tab->target->connection, world);
    cJSON_Delete(world->call.argument);
    g_free(world->session);
    g_free(world->frame);
    g_free(world);
}

void sc_isolated_world_cancel(ScIsolatedWorld *world)
{
    if (world != NULL && world->context != 0)
        sc_connection_forget(world->tab->target->connection, world);
    if (world != NULL)
        g_clear_pointer(&world->call.argument, cJSON_Delete);
}

void sc_isolated_world_call(ScIsolatedWorld *world, const ScScriptCall *call)
{
    sc_isolated_world_cancel(world);
    world->call = *call;
    if (world->call.argument == NULL)
        world->call.argument = cJSON_CreateNull();
    if (world->context != 0)
        send_call(world);
    else if (!world->creating)
        create(world);
}
