/* sitecheck accept: adds causes from a report to the file of accepted ones. */
#include "checks/triage/triage.h"
#include "cli/commands/accepted_file.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/staged_file.h"
#include "model/each.h"
#include "model/error.h"
#include "model/stored/run_json.h"
#include "model/text.h"
#include "model/url.h"

#include <string.h>
#include <unistd.h>

static int by_id(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    return strcmp(a, b);
}

/* `causes` maps ids to the findings (const ScFinding *) to accept. */
static void choose(GTree *causes, const ScFinding *finding)
{
    if (g_tree_lookup(causes, finding->id) == NULL)
        g_tree_insert(causes, (gpointer)finding->id, g_ptr_array_new());
    g_ptr_array_add(g_tree_lookup(causes, finding->id), (gpointer)finding);
}

static bool is_root(const ScRun *run, const char *id)
{
    SC_EACH (const ScFinding, finding, run->findings) {
        if (finding->state == SC_STATE_NEW && g_str_equal(sc_finding_root(finding), id))
            return true;
    }
    return false;
}

/* As a report shows the path, or as it is in the address. */
static bool is_on_page(const ScFinding *finding, const char *path)
{
    const char *local = sc_url_text_local(finding->page);
    g_autofree char *decoded = sc_url_decode(local);
    return g_str_equal(local, path) || g_str_equal(decoded, path);
}

/* `wanted` is an id, or ID:PATH for one page. A root stands for all that a report lists under it, and not for
 * the new findings with its id that are listed under another. */
static bool choose_by_id(GHashTable *chosen, const ScRun *run, const char *wanted, GError **error)
{
    const char *path = strchr(wanted, ':');
    g_autofree char *id = g_ascii_strdown(wanted, (gssize)strcspn(wanted, ":"));
    bool is_entry = is_root(run, id);
    bool is_known = false;
    bool is_open = false;
    SC_EACH (const ScFinding, finding, run->findings) {
        bool is_elsewhere = is_entry && finding->state == SC_STATE_NEW;
        bool is_named =
            g_str_equal(sc_finding_root(finding), id) || (g_str_equal(finding->id, id) && !is_elsewhere);
        if (!is_named || (path != NULL && !is_on_page(finding, path + 1)))
            continue;
        is_known = true;
        is_open |= finding->state != SC_STATE_FIXED;
        if (finding->state != SC_STATE_FIXED)
            g_hash_table_add(chosen, (gpointer)finding);
    }
    return is_open ||
           sc_input_fail(error,
                         is_known ? "the report lists %s as fixed; nothing was accepted"
                                  : "the report has no finding with the id %s; nothing was accepted",
                         wanted);
}

static bool choose_causes(GTree *causes, const ScRun *run, const ScOptions *options, GError **error)
{
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    for (char **id = options->arguments + 1; *id != NULL; id++) {
        if (!choose_by_id(chosen, run, *id, error))
            return false;
    }
    SC_EACH (const ScFinding, finding, run->findings) {
        if (g_hash_table_contains(chosen, finding) ||
            (options->accept_all && finding->state == SC_STATE_NEW &&
             finding->severity >= SC_SEVERITY_WARNING))
            choose(causes, finding);
    }
    return true;
}

static bool read_until(const char *typed, const ScAccepted *accepted, char **until, GError **error)
{
    if (typed == NULL)
        return true;
    *until = sc_accepted_parse_date(typed);
    if (*until == NULL)
        return sc_input_fail(error, "--until: \"%s\" is not a date; write it as YYYY-MM-DD", typed);
    return strcmp(*until, accepted->today) >= 0 ||
           sc_input_fail(error, "--until: %s has passed; give today (%s, in UTC) or later", *until,
                         accepted->today);
}

static bool save(ScAccepted *accepted, GError **error)
{
    if (!sc_staged_file_probe(accepted->path, "--accepted", error))
        return false;
    g_autofree char *text = sc_accepted_to_json(accepted);
    g_autoptr(ScStagedFile) file = sc_staged_file_open(accepted->path, "--accepted", error);
    if (file == NULL)
        return false;
    sc_staged_file_write(file, text, strlen(text));
    return sc_staged_file_close(file, error) && sc_staged_file_publish(file, error);
}

static void describe(GString *out, const GPtrArray *findings)
{
    const ScFinding *first = findings->pdata[0];
    g_autoptr(GHashTable) pages = g_hash_table_new(NULL, NULL);
    SC_EACH_POINTER (const ScFinding, finding, findings)
        g_hash_table_add(pages, (gpointer)finding->page);
    g_autofree char *text =
        g_strdup_printf("Accepted %s (%s) on %u page%s", first->id, first->rule, g_hash_table_size(pages),
                        sc_text_plural(g_hash_table_size(pages)));
    g_autofree char *line = sc_text_one_line(text);
    g_string_append_printf(out, "%s\n", line);
}

static int accept_causes(const ScRun *run, GTree *causes, const ScOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScAccepted) accepted = sc_accepted_file_read(options, &error);
    g_autofree char *until = NULL;
    if (accepted == NULL || !read_until(options->until, accepted, &until, &error))
        return sc_console_fail(error);
    if (g_tree_nnodes(causes) == 0)
        return sc_console_print("The report has no new error or warning, so there is nothing to accept.\n",
                                SC_EXIT_PASS);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(ScPrivacy) privacy = sc_privacy_new(run);
    for (GTreeNode *node = g_tree_node_first(causes); node != NULL; node = g_tree_node_next(node)) {
        sc_accept_cause(accepted, privacy, g_tree_node_value(node), options->reason, until);
        describe(out, g_tree_node_value(node));
    }
    if (!save(accepted, &error)) {
        sc_console_say("sitecheck: %s", error->message);
        return SC_EXIT_BAD_INPUT;
    }
    g_string_append_printf(out, "Commit %s, so that later runs see it.\n", accepted->path);
    return sc_console_print(out->str, SC_EXIT_PASS);
}

static ScRun *load_report(const char *path, GError **error)
{
    g_autofree char *folder = g_str_has_suffix(path, ".html") ? g_path_get_dirname(path) : g_strdup(path);
    g_autofree char *file = g_file_test(folder, G_FILE_TEST_IS_DIR)
                                ? g_build_filename(folder, "site-check-report.json", NULL)
                                : g_strdup(path);
    if (!g_str_equal(file, path) && !g_file_test(file, G_FILE_TEST_EXISTS)) {
        sc_input_fail(error, "accept needs %s; run again with json in --format", file);
        return NULL;
    }
    ScRun *run = sc_run_load(file, error);
    if (run != NULL)
        sc_findings_identify(run);
    return run;
}

int sc_cmd_accept(const ScOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScRun) run = load_report(options->arguments[0], &error);
    g_autoptr(GTree) causes = g_tree_new_full(by_id, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    int lock = -1;
    bool is_ready = run != NULL && choose_causes(causes, run, options, &error) &&
                    sc_accepted_file_lock(options, &lock, &error);
    int code = is_ready ? accept_causes(run, causes, options) : sc_console_fail(error);
    if (lock >= 0)
        close(lock);
    return code;
}
