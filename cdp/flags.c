#include "cdp/flags.h"

#include <string.h>
#include <sys/statvfs.h>
#include <sys/un.h>
#include <unistd.h>

#define MIN_SHARED_MEMORY_BYTES ((guint64)1 << 30)
/* Chromium refuses port 1 before it looks up a name or asks a proxy. */
#define NOWHERE "https://nowhere.invalid:1"
#define SOCKET_BELOW_TMPDIR "/.org.chromium.Chromium.XXXXXX/SingletonSocket"

static const char *const flags[] = {
    "--headless",
    /* Through a port, any user of the machine could drive the browser and read its cookies. */
    "--remote-debugging-pipe",
    /* Nothing that talks to anyone but the site. */
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-client-side-phishing-detection",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-extensions",
    "--disable-field-trial-config",
    "--disable-quic",
    "--disable-sync",
    "--no-default-browser-check",
    "--no-first-run",
    "--no-pings",
    "--password-store=basic",
    "--use-mock-keychain",
    /* Every tab runs as if it were in front. */
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-hang-monitor",
    "--disable-renderer-backgrounding",
    "--disable-back-forward-cache",
    "--disable-gpu",
    /* With no GPU, that process would only put frames together, and be sent each of them. */
    "--in-process-gpu",
    /* Each request then passes through two processes, not three. */
    "--enable-features=NetworkServiceInProcess2",
    /* A page lives too briefly to gain from V8's mid-tier compiler or from parallel garbage collection. */
    "--js-flags=--no-maglev --invocation-count-for-turbofan=40000 --single-threaded-gc",
    /* A machine without a mouse would otherwise get the pages for touch screens. */
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
    /* For workers. Each tab is told too, since a browser that runs elsewhere has its own flags. */
    "--accept-lang=en-US,en",
    "--hide-scrollbars",
    "--mute-audio",
    NULL,
};

static const char disabled_features[] =
    "--disable-features="
    /* With it, an intercepted request loses its Origin when it is redirected to another origin, and CORS
       fails. */
    "AvoidCorsURLLoaderRestartOnRedirect,"
    /* These make each navigation build a new frame or process, which costs a quarter of the speed. */
    "RenderDocument,BackForwardCache,ProactivelySwapBrowsingInstance,"
    /* It parses a bundle again on every page, before V8 finds that it has compiled those very bytes. */
    "ScriptStreaming,"
    /* These hand small jobs to other threads, while the other tabs have the cores. */
    "BackgroundResourceFetch,PrecompileInlineScripts,ThreadedBodyLoader,ThreadedPreloadScanner,"
    /* With it, each frame paints thousands of pixels beyond the window. */
    "ExpandCompositedCullRect,"
    /* The rest are services and windows of full Chromium. */
    "AutofillServerCommunication,HttpsUpgrades,InitialWebUI,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,Prerender2,Translate,WebUIOmniboxAimPopup,WebUIOmniboxPopup,"
    "WebUIReloadButton";

/* Chromium reads only the last of a repeated switch, so lists are joined. */
static void add_argument(GPtrArray *arguments, const char *argument)
{
    bool is_list = g_str_has_prefix(argument, "--disable-features=") ||
                   g_str_has_prefix(argument, "--enable-features=") ||
                   g_str_has_prefix(argument, "--blink-settings=");
    size_t name_length = strcspn(argument, "=") + 1;
    for (guint i = 0; is_list && i < arguments->len; i++) {
        char *earlier = arguments->pdata[i];
        if (strncmp(earlier, argument, name_length) == 0) {
            arguments->pdata[i] = g_strconcat(earlier, ",", argument + name_length, NULL);
            g_free(earlier);
            return;
        }
    }
    g_ptr_array_add(arguments, g_strdup(argument));
}

/* Docker's default of 64 MB crashes renderers. */
static bool shared_memory_is_small(void)
{
    struct statvfs space;
    return statvfs("/dev/shm", &space) != 0 ||
           (guint64)space.f_bavail * space.f_frsize < MIN_SHARED_MEMORY_BYTES;
}

char **sc_browser_command_line(const char *program, const char *folder, char *const *extra)
{
    GPtrArray *arguments = g_ptr_array_new();
    add_argument(arguments, program);
    for (const char *const *flag = flags; *flag != NULL; flag++)
        add_argument(arguments, *flag);
    add_argument(arguments, disabled_features);
    /* No switch stops full Chromium from asking Google for updates and for who is signed in. */
    add_argument(arguments, "--component-updater=url-source=" NOWHERE);
    add_argument(arguments, "--gaia-url=" NOWHERE);
    g_ptr_array_add(arguments, g_strdup_printf("--user-data-dir=%s/profile", folder));
    /* Chromium will not start as root with its sandbox on. The variable is for a program that runs us, since
     * --browser-arg would replace the list in its user's config file. */
    if (geteuid() == 0 || g_strcmp0(g_getenv("SITECHECK_NO_SANDBOX"), "1") == 0)
        add_argument(arguments, "--no-sandbox");
    if (shared_memory_is_small())
        add_argument(arguments, "--disable-dev-shm-usage");
    for (char *const *argument = extra; argument != NULL && *argument != NULL; argument++)
        add_argument(arguments, *argument);
    add_argument(arguments, "--no-startup-window");
    g_ptr_array_add(arguments, NULL);
    return (char **)g_ptr_array_free(arguments, FALSE);
}

/* Debian's build blocks third-party cookies, which visitors' Chrome allows and some sign-ins need. */
void sc_browser_write_preferences(const char *folder)
{
    g_autofree char *profile = g_build_filename(folder, "profile", "Default", NULL);
    g_autofree char *path = g_build_filename(profile, "Preferences", NULL);
    g_mkdir_with_parents(profile, 0700);
    if (!g_file_set_contents_full(path, "{\"profile\":{\"cookie_controls_mode\":0}}", -1,
                                  G_FILE_SET_CONTENTS_NONE, 0600, NULL))
        g_debug("cannot write %s", path);
}

/* The browser gets a home of its own, but must still trust the user's certificates, such as mkcert's. */
static void link_certificates(const char *parent, const char *name, const char *folder)
{
    g_autofree char *real = g_build_filename(parent, name, NULL);
    g_autofree char *link = g_build_filename(folder, name, NULL);
    if (g_file_test(real, G_FILE_TEST_IS_DIR) && symlink(real, link) != 0)
        g_debug("cannot link %s", real);
}

bool sc_browser_starts_in(const char *folder)
{
    return strlen(folder) + sizeof SOCKET_BELOW_TMPDIR > sizeof((struct sockaddr_un){0}.sun_path);
}

char **sc_browser_environment(const char *folder)
{
    static const char *const folders[] = {"HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
                                          "XDG_DATA_HOME"};
    /* These would make Chromium prefer the desktop's proxy settings to https_proxy. */
    static const char *const hidden[] = {"XDG_CURRENT_DESKTOP", "DESKTOP_SESSION", "GNOME_DESKTOP_SESSION_ID",
                                         "KDE_FULL_SESSION"};
    link_certificates(g_get_home_dir(), ".pki", folder);
    link_certificates(g_get_user_data_dir(), "pki", folder);
    char **environment = g_get_environ();
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        environment = g_environ_setenv(environment, folders[i], folder, TRUE);
    if (sc_browser_starts_in(folder))
        environment = g_environ_setenv(environment, "TMPDIR", ".", TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(hidden); i++)
        environment = g_environ_unsetenv(environment, hidden[i]);
    /* Ours may hold secrets. */
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name != NULL; name++) {
        if (g_str_has_prefix(*name, "SITECHECK_"))
            environment = g_environ_unsetenv(environment, *name);
    }
    return environment;
}
