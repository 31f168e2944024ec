#include "checks/blocked_hosts.h"

#include "model/each.h"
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
        bool is_blocked = resource->failure == SC_FAILURE_BLOCKED && !resource->is_held && !resource->own &&
                          !resource->noise;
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
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        if (sc_page_recalls(page, MEMORY, host))
            g_ptr_array_add(paths, (gpointer)sc_url_text_local(page->url));
    }
    g_autofree char *names = sc_text_name_some(paths, MAX_NAMED_PAGES);
    sc_run_add_gap(run, "--block-third-party kept the files of %s from %u page%s: %s.", host, paths->len,
                   sc_text_plural(paths->len), names);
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
