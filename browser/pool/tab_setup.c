#include "browser/pool/tab_setup.h"

#include "browser/pool/scripts.h"
#include "cdp/message.h"

static const struct {
    const char *method;
    const char *params;
} fixed_calls[] = {
    {"Page.enable", "{}"},
    {"Runtime.enable", "{}"},
    {"Runtime.setMaxCallStackSizeToCapture", "{\"size\":4}"},
    {"Log.enable", "{}"},
    /* We never ask for a body, so the renderer need not keep any. */
    {"Network.enable", "{\"maxTotalBufferSize\":0,\"maxResourceBufferSize\":0,\"maxPostDataSize\":65536}"},
    {"Network.setBypassServiceWorker", "{\"bypass\":true}"},
    {"Emulation.setFocusEmulationEnabled", "{\"enabled\":true}"},
};

void sc_tab_setup_screen(bool mobile, bool is_narrow, bool is_painted, ScSendFunc send, void *data)
{
    cJSON *screen =
        cJSON_Parse(mobile      ? "{\"width\":390,\"height\":844,\"deviceScaleFactor\":2,\"mobile\":true}"
                    : is_narrow ? "{\"width\":390,\"height\":844,\"deviceScaleFactor\":1,\"mobile\":false}"
                                : "{\"width\":1280,\"height\":800,\"deviceScaleFactor\":1,\"mobile\":false}");
    /* Nobody looks, so one pixel is drawn. The page cannot tell, and it saves a tenth of
     * the browser's work. */
    if (!is_painted)
        cJSON_AddItemToObject(screen, "viewport",
                              cJSON_Parse("{\"x\":0,\"y\":0,\"width\":1,\"height\":1,\"scale\":1}"));
    send("Emulation.setDeviceMetricsOverride", screen, data);
}

/* An empty `user_agent` keeps the browser's. The headless shell names no language of its own accord. */
static cJSON *identify_as(const char *user_agent)
{
    return sc_params("userAgent", cJSON_CreateString(user_agent), "acceptLanguage",
                     cJSON_CreateString("en-US,en"), NULL);
}

static void emulate_phone(const char *user_agent, ScSendFunc send, void *data)
{
    g_autoptr(GRegex) desktop = g_regex_new("^.*?(Chrome/\\S+).*$", 0, 0, NULL);
    g_autofree char *phone = g_regex_replace(
        desktop, user_agent, -1, 0,
        "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) \\1 Mobile Safari/537.36",
        0, NULL);
    cJSON *hints = cJSON_Parse("{\"platform\":\"Android\",\"platformVersion\":\"10\",\"architecture\":\"\","
                               "\"model\":\"K\",\"mobile\":true}");
    cJSON *identity = identify_as(phone);
    cJSON_AddItemToObject(identity, "userAgentMetadata", hints);
    send("Emulation.setUserAgentOverride", identity, data);
    send("Emulation.setTouchEmulationEnabled", cJSON_Parse("{\"enabled\":true,\"maxTouchPoints\":5}"), data);
}

/* `world` is NULL for the page's own. */
static void add_script(const char *source, const char *world, ScSendFunc send, void *data)
{
    cJSON *params = sc_params("source", cJSON_CreateString(source), NULL);
    if (world != NULL)
        cJSON_AddStringToObject(params, "worldName", world);
    send("Page.addScriptToEvaluateOnNewDocument", params, data);
}

bool sc_tab_setup_has_axe(void)
{
    return sc_script_axe[0] != '\0';
}

/* Given this way, V8 compiles them once a tab and not once a page. */
static void add_scripts(const ScLoadSettings *settings, ScSendFunc send, void *data)
{
    g_autofree char *hook = sc_script_with_options(
        sc_script_hook, sc_params("shortcuts", cJSON_CreateBool(!settings->no_shortcuts), "clicks",
                                  cJSON_CreateBool((settings->passes & SC_PASS_PRESS) != 0), NULL));
    add_script(hook, NULL, send, data);
    add_script(sc_script_isolated, SC_ISOLATED_WORLD, send, data);
    g_autofree char *links = sc_script_with_options(
        "sitecheck.answerAboutLinks",
        sc_params("barred", sc_json_strings(settings->never_pressed), "namesLinks",
                  cJSON_CreateBool(sc_traffic_policy(settings->traffic)->has_credentials), NULL));
    add_script(links, SC_ISOLATED_WORLD, send, data);
    if (settings->passes & SC_PASS_A11Y) {
        g_autofree char *internals =
            sc_script_with_options(sc_script_internals, cJSON_CreateRaw(sc_script_axe_internals));
        add_script(internals, NULL, send, data);
        add_script(sc_script_axe, SC_ISOLATED_WORLD, send, data);
    }
}

static bool may_use_https(const ScLoadSettings *settings)
{
    for (int side = 0; side < SC_SIDE_COUNT && settings->sites[side] != NULL; side++) {
        const ScUrl *start = settings->sites[side]->start;
        if (start->secure || start->port == 80)
            return true;
    }
    return false;
}

void sc_tab_setup(const ScLoadSettings *settings, const char *user_agent, ScSendFunc send, void *data)
{
    for (size_t i = 0; i < G_N_ELEMENTS(fixed_calls); i++)
        send(fixed_calls[i].method, cJSON_Parse(fixed_calls[i].params), data);
    send("Network.setCacheDisabled",
         sc_params("cacheDisabled", cJSON_CreateBool(!settings->cache_assets), NULL), data);
    add_scripts(settings, send, data);
    sc_tab_setup_screen(settings->mobile, false, settings->no_shortcuts, send, data);
    if (settings->mobile)
        emulate_phone(user_agent, send, data);
    else
        send("Emulation.setUserAgentOverride", identify_as(""), data);
    if (settings->insecure)
        send("Security.setIgnoreCertificateErrors", sc_params("ignore", cJSON_CreateTrue(), NULL), data);
    /* For mixed content. */
    if (may_use_https(settings))
        send("Audits.enable", NULL, data);
}
