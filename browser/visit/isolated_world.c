#include "browser/visit/isolated_world.h"

#include "model/json.h"

struct ScIsolatedWorld {
    ScTab *tab;
    int timeout_ms;
    int context;       /* 0 until the world exists. */
    ScScriptCall call; /* The latest. Its argument is NULL once it is sent. */
    bool creating;
};

static void on_result(cJSON *result, const char *error, void *data)
{
    const ScScriptCall *call = &((ScIsolatedWorld *)data)->call;
    const cJSON *thrown = sc_json_get(sc_json_get(result, "exceptionDetails"), "exception");
    cJSON *value =
        cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItemCaseSensitive(result, "result"), "value");
    cJSON nothing = {.type = cJSON_NULL};
    if (error != NULL || thrown != NULL) {
        const char *description = sc_json_string(thrown, "description");
        call->on_value(NULL, error != NULL ? error : (description != NULL ? description : "it threw"),
                       call->data);
    } else {
        call->on_value(value != NULL ? value : &nothing, NULL, call->data);
    }
}

/* The visit's deadline ends the wait, since a step may allow itself more time. */
static void send_call(ScIsolatedWorld *world)
{
    cJSON *arguments = cJSON_CreateArray();
    cJSON_AddItemToArray(arguments, sc_params("value", g_steal_pointer(&world->call.argument), NULL));
    g_autofree char *function = g_strdup_printf("(shieldForms(), %s)", world->call.function);
    cJSON *params = sc_params("functionDeclaration", cJSON_CreateString(function), "executionContextId",
                              cJSON_CreateNumber(world->context), "arguments", arguments, "awaitPromise",
                              cJSON_CreateTrue(), "returnByValue", cJSON_CreateTrue(), NULL);
    sc_tab_call(world->tab, (ScCall){NULL, "Runtime.callFunctionOn", params, on_result, world, G_MAXINT});
}

static void on_created(cJSON *result, const char *error, void *data)
{
    ScIsolatedWorld *world = data;
    world->creating = false;
    world->context = sc_json_int(result, "executionContextId");
    if (world->call.argument != NULL && error == NULL)
        send_call(world);
    else if (world->call.argument != NULL)
        world->call.on_value(NULL, error, world->call.data);
}

static void create(ScIsolatedWorld *world)
{
    cJSON *params = sc_params("frameId", cJSON_CreateString(sc_tab_frame(world->tab)), "worldName",
                              cJSON_CreateString(SC_ISOLATED_WORLD), NULL);
    world->creating = true;
    sc_tab_call(world->tab,
                (ScCall){NULL, "Page.createIsolatedWorld", params, on_created, world, world->timeout_ms});
}

ScIsolatedWorld *sc_isolated_world_new(ScTab *tab, int timeout_ms)
{
    ScIsolatedWorld *world = g_new0(ScIsolatedWorld, 1);
    world->tab = tab;
    world->timeout_ms = timeout_ms;
    create(world);
    return world;
}

void sc_isolated_world_free(ScIsolatedWorld *world)
{
    if (world == NULL)
        return;
    sc_connection_forget(sc_tab_connection(world->tab), world);
    cJSON_Delete(world->call.argument);
    g_free(world);
}

void sc_isolated_world_cancel(ScIsolatedWorld *world)
{
    if (world != NULL && world->context != 0)
        sc_connection_forget(sc_tab_connection(world->tab), world);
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
