#include "cli/mcp/permissions.h"

#include "model/text.h"

#include <stdlib.h>

static void clear_origins(ScTrustedOrigins *origins)
{
    g_strfreev(origins->named);
    g_free(origins->first_local);
}

void sc_permissions_clear(ScPermissions *permissions)
{
    clear_origins(&permissions->preview);
    clear_origins(&permissions->production);
}

bool sc_permissions_forbid_path(const char *word)
{
    g_autofree char *path = realpath(word, NULL);
    g_autofree char *project = realpath(".", NULL);
    if (path == NULL || sc_text_equal(path, project))
        return false;
    g_autofree char *below = g_strconcat(project != NULL ? project : "", "/", NULL);
    return project == NULL || !g_str_has_prefix(path, below);
}

/* A folder has no URL. It is the project's own, but not the origin that the user named. */
static bool admit(ScTrustedOrigins *origins, const ScUrl *url)
{
    if (url == NULL)
        return origins->named == NULL;
    if (origins->named != NULL)
        return g_strv_contains((const char *const *)origins->named, url->origin);
    if (origins->first_local == NULL && sc_url_is_loopback(url))
        origins->first_local = g_strdup(url->origin);
    return sc_text_equal(origins->first_local, url->origin);
}

static void drop_credentials(ScJobSite *site)
{
    sc_credentials_free(site->credentials);
    site->credentials = sc_credentials_new();
}

static void say_withheld(ScMcpAnswer *answer, const ScTrustedOrigins *origins, const ScJobSite *site,
                         const char *key)
{
    const char *trusted = origins->named != NULL ? origins->named[0] : origins->first_local;
    sc_mcp_answer_say(
        answer,
        "%s was checked without the user's credentials, journeys and permission to write: they are for "
        "%s. Only the user may change that, with \"%s\" in sitecheck.json.",
        site->url != NULL ? site->url->origin : site->folder,
        trusted != NULL ? trusted : "a server on this machine", key);
}

static void restrict_preview(ScTrustedOrigins *origins, ScJob *job, ScMcpAnswer *answer)
{
    bool has_any = !sc_credentials_is_empty(job->site.credentials) || job->journeys != NULL ||
                   job->allowed_writes != NULL || job->allowed_preview_writes != NULL;
    if (!has_any || admit(origins, job->site.url))
        return;
    drop_credentials(&job->site);
    sc_recording_free(job->login.recording);
    job->login = (ScLogin){0};
    /* Production's sign-in page went with that. */
    g_clear_pointer(&job->reference.credentials->password, g_free);
    g_clear_pointer(&job->journeys, g_ptr_array_unref);
    job->allowed_writes = NULL;
    job->allowed_preview_writes = NULL;
    say_withheld(answer, origins, &job->site, "preview-origin");
}

static void restrict_production(ScTrustedOrigins *origins, ScJob *job, ScMcpAnswer *answer)
{
    bool has_any = !sc_credentials_is_empty(job->reference.credentials) || job->allowed_writes != NULL;
    if (!has_any || admit(origins, job->reference.url))
        return;
    drop_credentials(&job->reference);
    /* A snapshot needs none, and nothing that it sends goes anywhere. */
    if (job->reference.url == NULL && job->reference.folder == NULL)
        return;
    /* It holds for both sites. */
    job->allowed_writes = NULL;
    say_withheld(answer, origins, &job->reference, "compare");
}

void sc_permissions_restrict(ScPermissions *permissions, ScJob *job, ScMcpAnswer *answer)
{
    restrict_preview(&permissions->preview, job, answer);
    restrict_production(&permissions->production, job, answer);
}

static void settle(ScTrustedOrigins *origins, const ScUrl *url, bool has_pages)
{
    if (url == NULL || !sc_text_equal(origins->first_local, url->origin))
        return;
    origins->is_settled |= has_pages;
    if (!origins->is_settled)
        g_clear_pointer(&origins->first_local, g_free);
}

void sc_permissions_settle(ScPermissions *permissions, const ScJob *job, bool has_pages)
{
    settle(&permissions->preview, job->site.url, has_pages);
    settle(&permissions->production, job->reference.url, has_pages);
}
