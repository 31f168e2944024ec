/* Page records: how they grow, that a stored one reads as the live one did, and that any JSON is safe. */
#include "model/gathered/look.h"
#include "model/record/record.h"
#include "model/rule.h"

#define LOAD "'load': {'url': 'https://shop.example/a'}"

static cJSON *json(const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    cJSON *parsed = cJSON_Parse(quoted);
    g_assert_nonnull(parsed);
    return parsed;
}

static ScFacts *new_record(const char *sections)
{
    g_autoptr(ScUrl) url = sc_url_parse("https://shop.example/a");
    ScFacts *facts = sc_facts_new(url);
    sc_record_add(facts, json(sections));
    return facts;
}

/* Runs `check` on the live record, and on what is read back from its text. */
static void check_live_and_stored(const ScFacts *live, void (*check)(const ScFacts *facts))
{
    g_autofree char *text = cJSON_PrintUnformatted(live->record);
    g_autoptr(ScFacts) stored = sc_record_read(cJSON_Parse(text), NULL);
    check(live);
    check(stored);
}

static const ScDrawn *element_at(const ScFacts *facts, int index)
{
    return &g_array_index(((const ScLook *)sc_facts_get(facts, SC_FACT_LOOK))->elements, ScDrawn, index);
}

static void check_changes(const ScFacts *facts)
{
    g_assert_cmpstr(facts->final_url->href, ==, "https://shop.example/b");
    g_assert_cmpint(facts->status, ==, 200);
    g_assert_cmpint(facts->failure, ==, SC_FAILURE_TIMEOUT);
    g_assert_cmpuint(facts->unfinished_passes, ==, SC_PASS_PHONE);
    g_assert_cmpuint(facts->log->len, ==, 1);
    g_assert_cmpstr(g_array_index(facts->log, ScLogEntry, 0).text, ==, "late");
    g_assert_cmpuint(facts->links->len, ==, 2);
    g_assert_false(g_array_index(facts->links, ScSeenLink, 0).beyond);
    g_assert_true(g_array_index(facts->links, ScSeenLink, 1).beyond);
    g_assert_cmpstr(facts->canonical, ==, "/from-the-header");
    g_assert_null(sc_facts_get(facts, "images"));
    g_assert_nonnull(sc_facts_get(facts, "leaks"));
}

static void test_later_changes_are_stored(void)
{
    g_autoptr(ScFacts) facts =
        new_record("{'load': {'status': 200}, 'log': {'errors': [{'text': 'early'}]}, 'leaks': [],"
                   " 'header_canonicals': [{'text': '/from-the-header'}], 'head': {'canonical': null},"
                   " 'links': {'links': [{'url': 'mailto:x'}, {'url': 'http://a.example'}, {'url': "
                   "'http://b.example'}]}}");
    sc_record_set(facts, cJSON_CreateString("https://shop.example/b"), "load/finalUrl");
    sc_record_set_failure(facts, SC_FAILURE_TIMEOUT, "no answer");
    sc_record_set_unfinished(facts, SC_PASS_LOOK | SC_PASS_PHONE, true);
    sc_record_set_unfinished(facts, SC_PASS_LOOK, false);
    sc_record_set(facts, cJSON_CreateNull(), "log/errors");
    sc_record_append(facts, json("{'text': 'late'}"), "log/errors");
    sc_record_set_link(facts, &g_array_index(facts->links, ScSeenLink, 1), "beyond", cJSON_CreateTrue());
    check_live_and_stored(facts, check_changes);
}

static void check_state(const ScFacts *facts)
{
    g_assert_cmpuint(facts->states->len, ==, 1);
    const ScFacts *state = facts->states->pdata[0];
    g_autofree char *steps = sc_trail_text(state->variant.steps, "; ");
    g_assert_cmpstr(steps, ==, "Press \"Menu\"");
    g_assert_true(((const ScLook *)sc_facts_get(state, SC_FACT_LOOK))->arrival ==
                  sc_facts_get(facts, SC_FACT_LOOK));
    g_assert_cmpint(element_at(facts, 0)->opens, ==, 1);
    g_assert_cmpint(element_at(facts, 0)->end, ==, 2);
}

static void test_parts_and_states_are_stored(void)
{
    g_autoptr(ScFacts) facts =
        new_record("{'states': [], 'look': {'elements': [{'tag': 'html', 'opens': 1}]}}");
    g_autoptr(ScTrail) steps = sc_trail_append(NULL, (ScTrailStep){SC_VERB_PRESS, "Menu", .is_named = true});
    ScFacts *state = new_record("{}");
    sc_record_add(facts, json("{'look': {'elements': [{'tag': 'body', 'parent': 0}], 'rest': {}}}"));
    sc_record_add_state(facts, state);
    sc_record_set(state, sc_fields_to_json(sc_variant_fields, &(ScVariant){.steps = steps}), "variant");
    sc_record_add(state, json("{'look': {'isState': true, 'elements': [{'tag': 'html'}], 'rest': {}}}"));
    sc_record_add_state(facts, new_record("{}"));
    sc_facts_free(sc_record_take_state(facts));
    check_live_and_stored(facts, check_state);
}

static void test_view_outlives_the_json(void)
{
    g_autoptr(ScFacts) facts = new_record("{'head': {'title': 'Tea'}}");
    sc_record_drop_json(facts);
    sc_record_add_state(facts, new_record("{'head': {'title': 'Menu'}}"));
    sc_record_set(facts->states->pdata[0], cJSON_CreateString("en"), "head/lang");
    const ScFacts *state = facts->states->pdata[0];
    g_assert_true(facts->record == NULL && state->record == NULL);
    g_assert_cmpstr(facts->title, ==, "Tea");
    g_assert_cmpstr(state->title, ==, "Menu");
    g_assert_cmpstr(state->lang, ==, "en");
}

static void test_no_record_is_an_error(void)
{
    static const char *const texts[] = {"null",
                                        "[]",
                                        "{}",
                                        "{'load': 3}",
                                        "{'load': {'url': 'ftp://x'}}",
                                        ("{" LOAD ", 'head': {'title': '\xe3s'}}")};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(sc_record_read(json(texts[i]), &error));
        g_assert_nonnull(error);
    }
}

static void test_wrong_values_are_left_out(void)
{
    g_autoptr(ScFacts) facts = sc_record_read(
        json("{" LOAD ", 'content': {'text': 7}, 'view': {'routing': 9}, 'held': {'5': {'harmless': true}},"
             " 'requests': {'ended': [{'kind': 'hologram', 'bytes': -1}, 4]}, 'states': [{}, 1], 'later': [],"
             " 'look': {'elements': [{'parent': 3, 'style': 0, 'opens': 4, 'hit': -2}, {'container': 1},"
             "                       {'parent': 0}, {'parent': 1, 'box': [1e999]}], 'rest': {}}}"),
        NULL);
    g_assert_cmpstr(facts->text, ==, "");
    g_assert_cmpint(facts->view.routing, ==, SC_ROUTING_LIKELY);
    g_assert_cmpuint(facts->held->len + facts->states->len, ==, 0);
    g_assert_cmpstr(g_array_index(facts->resources, ScResource, 1).url, ==, "");
    g_assert_cmpint(g_array_index(facts->resources, ScResource, 0).bytes, ==, 0);
    const ScDrawn *root = element_at(facts, 0);
    g_assert_true(root->parent == SC_NO_ELEMENT && root->opens == SC_NO_ELEMENT &&
                  root->hit == SC_NO_ELEMENT && root->style == NULL);
    g_assert_cmpint(element_at(facts, 1)->container, ==, SC_NO_ELEMENT);
    g_assert_cmpint(element_at(facts, 3)->parent, ==, 0);
    g_assert_cmpfloat(element_at(facts, 3)->box.left, <, G_MAXINT);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/record/later-changes-are-stored", test_later_changes_are_stored);
    g_test_add_func("/record/parts-and-states-are-stored", test_parts_and_states_are_stored);
    g_test_add_func("/record/view-outlives-the-json", test_view_outlives_the_json);
    g_test_add_func("/record/no-record-is-an-error", test_no_record_is_an_error);
    g_test_add_func("/record/wrong-values-are-left-out", test_wrong_values_are_left_out);
    return g_test_run();
}
