/* The protocol calls that turn a new target into one of our tabs. */
#include "browser/pool/scripts.h"
#include "browser/pool/tab.h"
#include "browser/visit/frames.h"

static const struct {
    const char *method;
    const char *params;
} fixed_calls[] = {
    {"Page.enable", "{}"},
    {"Runtime.enable", "{}"},
    {"Runtime.addBinding",
     "{\"name\":\"" SC_FRAME_BINDING "\",\"executionContextName\":\"" SC_ISOLATED_WORLD "\"}"},
    {"Runtime.setMaxCallStackSizeToCapture", "{\"size\":4}"},
    {"Log.enable", "{}"},
    /* We ask only for the bodies of GraphQL answers, as they end, so the renderer need keep little. */
    {"Network.enable",
     "{\"maxTotalBufferSize\":2097152,\"maxResourceBufferSize\":262144,\"maxPostDataSize\":65536}"},
    {"Network.setBypassServiceWorker", "{\"bypass\":true}"},
    {"Emulation.setFocusEmulationEnabled", "{\"enabled\":true}"},
};

cJSON *sc_tab_screen(const ScTab *tab)
{
    bool mobile = tab->settings->mobile;
    int width = mobile ? SC_PHONE_WIDTH_PX : tab->screen.width_px;
    width = width != 0 ? width : SC_DESKTOP_WIDTH_PX;
    cJSON *screen = sc_params("width", cJSON_CreateNumber(width), "height",
                              cJSON_CreateNumber(width == SC_PHONE_WIDTH_PX ? 844 : 800), "deviceScaleFactor",
                              cJSON_CreateNumber(mobile ? 2 : 1), "mobile", cJSON_CreateBool(mobile), NULL);
    /* Nobody looks, so one pixel is drawn. The page cannot tell, and it saves a tenth of
     * the browser's work. */
    if (!tab->is_painted && !tab->settings->no_shortcuts)
        cJSON_AddItemToObject(screen, "viewport",
                              cJSON_Parse("{\"x\":0,\"y\":0,\"width\":1,\"height\":1,\"scale\":1}"));
    return screen;
}

/* An empty `user_agent` keeps the browser's. The headless shell names no language of its own accord. */
static cJSON *identify_as(const char *user_agent)
{
    return sc_params("userAgent", cJSON_CreateString(user_agent), "acceptLanguage",
                     cJSON_CreateString("en-US,en"), NULL);
}

static void emulate_phone(ScTab *tab)
{
    g_autoptr(GRegex) desktop = g_regex_new("^.*?(Chrome/\\S+).*$", 0, 0, NULL);
    g_autofree char *phone = g_regex_replace(
        desktop, tab->user_agent, -1, 0,
        "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) \\1 Mobile Safari/537.36",
        0, NULL);
    cJSON *hints = cJSON_Parse("{\"platform\":\"Android\",\"platformVersion\":\"10\",\"architecture\":\"\","
                               "\"model\":\"K\",\"mobile\":true}");
    cJSON *identity = identify_as(phone);
    cJSON_AddItemToObject(identity, "userAgentMetadata", hints);
    sc_tab_await(tab, "Emulation.setUserAgentOverride", identity);
    sc_tab_await(tab, "Emulation.setTouchEmulationEnabled",
                 cJSON_Parse("{\"enabled\":true,\"maxTouchPoints\":5}"));
}

char *sc_script_with_options(const char *script, cJSON *options)
{
    g_autofree char *literal = cJSON_PrintUnformatted(options);
    cJSON_Delete(options);
    return g_strdup_printf("%s(%s)", script, literal);
}

/* `world` is NULL for the page's own. */
static void add_script(ScTab *tab, const char *source, const char *world)
{
    cJSON *params = sc_params("source", cJSON_CreateString(source), NULL);
    if (world != NULL)
        cJSON_AddStringToObject(params, "worldName", world);
    sc_tab_await(tab, "Page.addScriptToEvaluateOnNewDocument", params);
}

/* Given this way, V8 compiles them once a tab and not once a page. */
static void add_scripts(ScTab *tab, const ScLoadSettings *settings)
{
    g_autofree char *hook = sc_script_with_options(
        sc_script_hook, sc_params("shortcuts", cJSON_CreateBool(!settings->no_shortcuts), "clicks",
                                  cJSON_CreateBool((settings->passes & SC_PASS_PRESS) != 0), NULL));
    add_script(tab, hook, NULL);
    add_script(tab, sc_script_isolated, SC_ISOLATED_WORLD);
    g_autofree char *links =
        sc_script_with_options("sitecheck.answerAboutLinks",
                               sc_params("barred", sc_json_strings(settings->never_pressed), "namesLinks",
                                         cJSON_CreateBool(settings->traffic->policy.has_credentials), NULL));
    add_script(tab, links, SC_ISOLATED_WORLD);
    if (settings->passes & SC_PASS_A11Y) {
        g_autofree char *internals =
            sc_script_with_options(sc_script_internals, cJSON_CreateRaw(sc_script_axe_internals));
        add_script(tab, internals, NULL);
        add_script(tab, sc_script_axe, SC_ISOLATED_WORLD);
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

void sc_tab_set_up(ScTab *tab)
{
    const ScLoadSettings *settings = tab->settings;
    for (size_t i = 0; i < G_N_ELEMENTS(fixed_calls); i++)
        sc_tab_await(tab, fixed_calls[i].method, cJSON_Parse(fixed_calls[i].params));
    sc_tab_await(tab, "Network.setCacheDisabled",
                 sc_params("cacheDisabled", cJSON_CreateBool(!settings->cache_assets), NULL));
    if (tab->is_offline)
        sc_tab_play_sockets(tab);
    add_scripts(tab, settings);
    sc_tab_await(tab, "Emulation.setDeviceMetricsOverride", sc_tab_screen(tab));
    if (settings->mobile)
        emulate_phone(tab);
    else
        sc_tab_await(tab, "Emulation.setUserAgentOverride", identify_as(""));
    if (settings->insecure)
        sc_tab_await(tab, "Security.setIgnoreCertificateErrors",
                     sc_params("ignore", cJSON_CreateTrue(), NULL));
    /* For mixed content. */
    if (may_use_https(settings))
        sc_tab_await(tab, "Audits.enable", NULL);
}
