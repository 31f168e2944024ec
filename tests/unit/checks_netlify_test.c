/* The rules on Netlify's redirects and forms, for each kind of site. */
#include "tests/unit/checks_facts.h"

#define FORM(members) "{\"selector\": \"form\", \"name\": \"contact\"" members "}"
#define PLAIN FORM("")
#define MARKED FORM(", \"isMarked\": true")
#define DEPLOYED FORM(", \"nameField\": \"contact\"")
#define TWIN "{\"selector\": \"form[hidden]\", \"name\": \"contact\", \"nameField\": \"contact\"}"

typedef struct {
    const char *forms;  /* As the gatherer lists them. */
    const char *folder; /* The name that a folder's files mark, or "" for none. NULL for a live site. */
} Side;

static GHashTable *names_of(const Side *side)
{
    GHashTable *names = side->folder != NULL ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    if (names != NULL && *side->folder != '\0')
        g_hash_table_add(names, (gpointer)side->folder);
    return names;
}

static ScRun *audit_side(const Side *side, ScAuditSettings settings)
{
    g_autoptr(ScUrl) start = sc_url_parse(SITE "/");
    g_autoptr(GHashTable) names = names_of(side);
    g_autoptr(ScFacts) facts = facts_of("/a", "");
    g_autofree char *forms = g_strdup_printf("[%s]", side->forms);
    sc_record_set(facts, cJSON_Parse(forms), "forms");
    settings.site = &(ScSite){.start = start};
    settings.marked_forms = names;
    settings.is_netlify_folder = names != NULL;
    ScRun *run = sc_run_new();
    g_autoptr(ScAudit) audit = sc_audit_new(&settings, run, NULL);
    sc_audit_page(audit, facts, true);
    answer_probes(sc_audit_probes(audit));
    sc_audit_conclude(audit);
    return run;
}

static unsigned count_new(ScRun *run, const char *rule)
{
    sc_checks_finish(run, (const ScRun *const[]){NULL});
    unsigned count = 0;
    SC_EACH (const ScFinding, finding, run->findings)
        count += g_str_equal(finding->rule, rule) && finding->state == SC_STATE_NEW;
    return count;
}

static void test_forms(void)
{
    static const struct {
        Side preview, production;
        bool fires;
    } cases[] = {
        {{PLAIN, ""}, {DEPLOYED, "contact"}, true},
        {{PLAIN, ""}, {DEPLOYED, NULL}, true},
        {{PLAIN, NULL}, {DEPLOYED, NULL}, true},
        {{PLAIN, NULL}, {MARKED, NULL}, true},
        {{PLAIN, ""}, {PLAIN, ""}, false},
        {{DEPLOYED, "contact"}, {DEPLOYED, NULL}, false},
        {{MARKED, NULL}, {DEPLOYED, "contact"}, false},
        {{DEPLOYED, "contact"}, {MARKED, NULL}, false},
        /* The field is written by hand, or a script draws the form. */
        {{DEPLOYED, ""}, {DEPLOYED, NULL}, true},
        {{MARKED, ""}, {MARKED, "contact"}, true},
        {{DEPLOYED, ""}, {DEPLOYED, ""}, false},
        {{TWIN "," MARKED, "contact"}, {TWIN "," DEPLOYED, "contact"}, true},
        {{TWIN "," MARKED, "contact"}, {TWIN "," MARKED, NULL}, false},
        /* It has another name. */
        {{"{\"selector\": \"form\", \"nameField\": \"mail\"}", "mail"}, {DEPLOYED, "contact"}, false},
        {{"{\"selector\": \"form\", \"name\": \"mail\"}", ""}, {DEPLOYED, "contact"}, true},
        /* A search form has taken its place. */
        {{"{\"selector\": \"form\"}," TWIN, "contact"}, {DEPLOYED, "contact"}, false},
        {{FORM(", \"nameField\": \"contact\", \"action\": \"https://forms.example/1\""), ""},
         {FORM(", \"nameField\": \"contact\", \"action\": \"https://forms.example/1\""), NULL},
         false},
        {{FORM(", \"nameField\": \"contact\", \"action\": \"" SITE "/404\""), "contact"},
         {DEPLOYED, NULL},
         true},
        {{FORM(", \"nameField\": \"contact\", \"action\": \"" SITE "/thanks\""), "contact"},
         {DEPLOYED, NULL},
         false},
        {{FORM(", \"action\": \"" SITE "/404\""), ""}, {PLAIN, ""}, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GHashTable) before =
            cases[i].preview.folder != NULL ? names_of(&cases[i].production) : NULL;
        g_autoptr(ScRun) run =
            audit_side(&cases[i].preview, (ScAuditSettings){.forms_on_production = before});
        run->reference = audit_side(&cases[i].production, (ScAuditSettings){0});
        g_test_message("case %zu", i);
        g_assert_cmpuint(count_new(run, "netlify/form"), ==, cases[i].fires);
    }
}

static void test_old_addresses(void)
{
    g_autoptr(ScUrl) lost = sc_url_parse(SITE "/404");
    g_autoptr(ScUrl) kept = sc_url_parse(SITE "/still-redirected");
    g_autoptr(GArray) urls = g_array_new(FALSE, FALSE, sizeof(ScRedirected));
    g_array_append_vals(urls, (ScRedirected[]){{.url = lost}, {.url = kept}}, 2);
    g_autoptr(ScRun) run = audit_side(&(Side){"", NULL}, (ScAuditSettings){.old_addresses = urls});
    g_assert_cmpuint(count_new(run, "compare/redirect-lost"), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/netlify/forms", test_forms);
    g_test_add_func("/netlify/old-addresses", test_old_addresses);
    return g_test_run();
}
