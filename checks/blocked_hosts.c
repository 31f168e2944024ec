#include "checks/blocked_hosts.h"

#include "model/text.h"

#define MEMORY "blocked_hosts"
#define MAX_HOSTS 1000
#define MAX_TOLD_HOSTS 20
#define MAX_NAMED_PAGES 3

static void add_once(GPtrArray *list, const char *text)
{
    if (list->len < MAX_HOSTS && !g_ptr_array_find(list, text, NULL))
        g_ptr_array_add(list, (gpointer)text);
}

void sc_blocked_hosts_note(ScRun *run, ScPage *page, const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        bool is_blocked = resource->failure == SC_FAILURE_BLOCKED && !resource->own && !resource->noise;
        g_autoptr(ScUrl) url = is_blocked ? sc_url_parse(resource->url) : NULL;
        if (url == NULL)
            continue;
        const char *host = sc_run_intern(run, url->host);
        add_once(run->blocked_hosts, host);
        add_once(sc_run_remember(run, page, MEMORY), host);
    }
}

static void tell_of(ScRun *run, const char *host)
{
    g_autoptr(GString) names = g_string_new(NULL);
    unsigned count = 0;
    for (guint i = 0; i < run->pages->len; i++) {
        const ScPage *page = run->pages->pdata[i];
        const GPtrArray *hosts = sc_page_recall(page, MEMORY);
        if (hosts != NULL && g_ptr_array_find((GPtrArray *)hosts, host, NULL) && count++ < MAX_NAMED_PAGES)
            g_string_append_printf(names, "%s%s", count > 1 ? ", " : "", sc_url_text_local(page->url));
    }
    if (count > MAX_NAMED_PAGES)
        g_string_append_printf(names, " and %u more", count - MAX_NAMED_PAGES);
    sc_run_add_gap(run, "--block-third-party kept the files of %s from %u page%s: %s.", host, count,
                   sc_text_plural(count), names->str);
}

void sc_blocked_hosts_tell(ScRun *run)
{
    const GPtrArray *hosts = run->blocked_hosts;
    for (guint i = 0; i < MIN(hosts->len, MAX_TOLD_HOSTS); i++)
        tell_of(run, hosts->pdata[i]);
    if (hosts->len > MAX_TOLD_HOSTS)
        sc_run_add_gap(run, "It also blocked %u more hosts, which the JSON report lists.",
                       hosts->len - MAX_TOLD_HOSTS);
}
