#include "browser/traffic/traffic.h"

#include <string.h>

#define READ SC_NATURE_READ
#define UNKNOWN SC_NATURE_UNKNOWN
#define WRITE SC_NATURE_WRITE
#define PREVIEW "https://preview.example"
#define PRODUCTION "https://shop.example"
#define HASHED "\"extensions\":{\"persistedQuery\":{\"sha256Hash\":\"ab\"}}"

static void test_reads_graphql(void)
{
    static const struct {
        const char *document;
        ScNature nature;
    } cases[] = {
        {"{ teas { name } }", READ},
        {"query Teas($f: Filter = {a: \"}\"}) @cached { teas(f: $f) { ...T } } fragment T on Tea { name }",
         READ},
        {"# mutation { x }\nquery { mutation }", READ},
        {"query { find(text: \"} mutation { x\") }", READ},
        {"query { find(text: \"\"\" \\\"\"\" } mutation { x \"\"\") }", READ},
        {"mutation{touch}", WRITE},
        {"query A { a } mutation B { b }", WRITE},
        {"fragment T on Tea { name }, mutation { add { ...T } }", WRITE},
        {"query { find(text: \"\\\\\") } mutation { x }", WRITE},
        {"query { a } # }\rmutation { x }", WRITE},
        {"subscription { news }", UNKNOWN},
        {"fragment T on Tea { name }", UNKNOWN},
        {"query { unclosed", UNKNOWN},
        {"{\"match\": \"tea\"}", UNKNOWN},
        {"query", UNKNOWN},
        {"green tea", UNKNOWN},
        {"", UNKNOWN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (sc_graphql_nature(cases[i].document) != cases[i].nature)
            g_test_fail_printf("%s", cases[i].document);
    }
    g_assert_true(sc_graphql_answer_failed("{\"errors\":[{}]}"));
    g_assert_true(sc_graphql_answer_failed("{\"errors\":[{}],\"data\":{\"add\":null}}"));
    g_assert_false(sc_graphql_answer_failed("{\"errors\":[{}],\"data\":{\"add\":1}}"));
    g_assert_false(sc_graphql_answer_failed("{\"errors\":[],\"data\":null}"));
}

static void test_knows_reads_by_post(void)
{
    static const struct {
        const char *method, *path, *body;
        ScNature nature;
    } cases[] = {
        {"GET", "/a", NULL, READ},
        {"OPTIONS", "/a", NULL, READ},
        {"PUT", "/_search", NULL, WRITE},
        {"PROPPATCH", "/a", NULL, WRITE},
        {"GET", "/graphql?query=mutation+%7Bx%7D", NULL, WRITE},
        {"GET", "/graphql?query=%7Bx%7D", NULL, READ},
        {"GET", "/search?query=mutation", NULL, READ},
        {"GET", "/notes/7?_method=DELETE", NULL, WRITE},
        {"POST", "/notes/7", "a=1&_method=put", WRITE},
        {"POST", "/notes/7/delete", NULL, WRITE},
        {"POST", "/gql", "{\"query\":\"{a}\",\"variables\":{},\"operationName\":null}", READ},
        {"POST", "/gql", "[{\"query\":\"{a}\"},{\"query\":\"query B {b}\"}]", READ},
        {"POST", "/gql", "[{\"query\":\"{a}\"},{\"query\":\"mutation {b}\"}]", WRITE},
        {"POST", "/gql", "{ a }", READ},
        {"POST", "/gql", "{" HASHED "}", UNKNOWN},
        {"POST", "/gql", "--b\r\nContent-Disposition: form-data; name=\"operations\"\r\n\r\n{}", WRITE},
        {"POST", "/saved", "{\"name\":\"Mine\",\"query\":\"{a}\"}", UNKNOWN},
        {"POST", "/gql", "{\"query\":\"{a}\"", UNKNOWN},
        {"POST", "/gql", "{}", UNKNOWN},
        {"POST", "/gql", "[]", UNKNOWN},
        {"POST", "/1/indexes/*/queries", NULL, READ},
        {"POST", "/1/indexes/teas/query", NULL, READ},
        {"POST", "/1/indexes/teas/queries", NULL, UNKNOWN},
        {"POST", "/1/indexes/teas", NULL, WRITE},
        {"POST", "/multi-search", NULL, READ},
        {"POST", "/multi_search", NULL, READ},
        {"POST", "/indexes/teas/search", NULL, READ},
        {"POST", "/api/multi-search/save", NULL, UNKNOWN},
        {"POST", "/_msearch", NULL, READ},
        {"POST", "/teas/_count", NULL, READ},
        {"POST", "/teas/_doc/_search", NULL, UNKNOWN},
        {"POST", "/v1/projects/p/databases/(default)/documents:runQuery", NULL, READ},
        {"POST", "/v1/projects/p/databases/(default)/documents:commit", NULL, WRITE},
        {"POST", "/google.firestore.v1.Firestore/Listen/channel?VER=8", NULL, READ},
        {"POST", "/google.firestore.v1.Firestore/Write/channel", NULL, WRITE},
        {"POST", "/rpc", "{\"jsonrpc\":\"2.0\",\"method\":\"list\"}", UNKNOWN},
    };
    g_autoptr(ScUrl) base = sc_url_parse(PREVIEW);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScUrl) url = sc_url_resolve(base, cases[i].path);
        ScOutgoing request = {
            .method = cases[i].method, .url = url, .kind = SC_REQUEST_DATA, .body = cases[i].body};
        if (sc_request_nature(&request, NULL) != cases[i].nature)
            g_test_fail_printf("%s %s %s", cases[i].method, cases[i].path, cases[i].body);
    }
}

typedef struct {
    ScSite sites[2];
    ScTraffic *traffic;
} Run;

static void run_clear(Run *run)
{
    sc_traffic_free(run->traffic);
    sc_url_free(run->sites[0].start);
    sc_url_free(run->sites[1].start);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static void start(Run *run, ScPolicy policy)
{
    *run = (Run){{{.start = sc_url_parse(PREVIEW)}, {.start = sc_url_parse(PRODUCTION)}}, NULL};
    policy.preview = &run->sites[0];
    policy.reference = &run->sites[1];
    run->traffic = sc_traffic_new(&policy);
}

/* `line` is a method and an address. Gives S, H or A. */
static char treat(const Run *run, ScSituation situation, const char *line, ScOutgoing request)
{
    g_auto(GStrv) parts = g_strsplit(line, " ", 2);
    g_autoptr(ScUrl) url = sc_url_resolve(situation.site->start, parts[1]);
    request.method = parts[0];
    request.url = url;
    return "SHA"[sc_traffic_decide(run->traffic, &situation, &request, NULL).treatment];
}

static void test_decides_by_the_moment(void)
{
    /* A letter for: crawling, loading, pressing, a change, a danger, user steps. On the preview, then on
     * production. */
    static const struct {
        const char *line;
        ScOutgoing request;
        const char *treatments;
    } cases[] = {
        {"GET /api/teas", {.kind = SC_REQUEST_DATA}, "SSSHHS SSSHHS"},
        {"GET /teas", {.kind = SC_REQUEST_PAGE}, "SSHHHS SSHHHS"},
        {"GET /tin.png", {.kind = SC_REQUEST_FILE}, "SSSHHS SSSHHS"},
        {"GET /chunks/delete.js", {.kind = SC_REQUEST_CODE}, "SSSSSS SSSSSS"},
        {"GET https://cdn.example/a.js", {.kind = SC_REQUEST_CODE}, "SSSHHS SSSHHS"},
        {"GET /notes/7/delete", {.kind = SC_REQUEST_FRAME}, "HHHHHS HHHHHS"},
        {"GET /api/notes/7/delete", {.kind = SC_REQUEST_DATA}, "SHHHHS SHHHHS"},
        {"GET /api/archive?id=1", {.kind = SC_REQUEST_DATA}, "SSHHHS SSHHHS"},
        {"GET /account/close", {.kind = SC_REQUEST_DATA, .prefetch = SC_PREFETCH_BY_ROUTER}, "SHHHHS SHHHHS"},
        {"GET /teas", {.kind = SC_REQUEST_DATA, .prefetch = SC_PREFETCH_BY_BROWSER}, "SASAAS SASAAS"},
        {"GET /logout", {.kind = SC_REQUEST_FRAME}, "HHHHHS HHHHHS"},
        {"GET /private/a", {.kind = SC_REQUEST_DATA}, "HSHHHS HSHHHS"},
        {"POST /graphql", {.kind = SC_REQUEST_DATA, .body = "{\"query\":\"{a}\"}"}, "SSSHHS SSSHHS"},
        {"POST /graphql", {.kind = SC_REQUEST_DATA, .body = "{\"query\":\"mutation{a}\"}"}, "HHHHHS HHHHHS"},
        {"POST /rpc", {.kind = SC_REQUEST_DATA}, "HHHHHS HHHHHS"},
        {"PUT /api/layout", {.kind = SC_REQUEST_DATA}, "HHHHHS HHHHHS"},
        {"POST /_search", {.kind = SC_REQUEST_BEACON}, "HHHHHS HHHHHS"},
        {"POST /_search", {.kind = SC_REQUEST_PAGE}, "HHHHHS HHHHHS"},
        {"POST /both/a", {.kind = SC_REQUEST_DATA}, "HSSHHS HSSHHS"},
        {"POST /staging/a", {.kind = SC_REQUEST_DATA}, "HSSSHS HHHHHS"},
        {"POST " PRODUCTION "/staging/a", {.kind = SC_REQUEST_DATA}, "HHHHHH HHHHHS"},
        {"POST https://plausible.io/api/event", {.kind = SC_REQUEST_DATA}, "AAAAAS AAAAAS"},
        {"POST /__nextjs_original-stack-frames", {.kind = SC_REQUEST_DATA}, "ASSSSS ASSSSS"},
    };
    ScSituation situations[] = {{.moment = SC_MOMENT_CRAWLING},
                                {.moment = SC_MOMENT_LOADING},
                                {.moment = SC_MOMENT_PRESSING},
                                {.moment = SC_MOMENT_PRESSING, .risk = SC_RISK_CHANGES},
                                {.moment = SC_MOMENT_PRESSING, .risk = SC_RISK_DESTROYS},
                                {.moment = SC_MOMENT_USER_STEPS}};
    g_auto(GStrv) excludes = g_strsplit("/private/*", " ", -1);
    g_auto(GStrv) both = g_strsplit("/both/*", " ", -1);
    g_auto(GStrv) staging = g_strsplit("/staging/*", " ", -1);
    g_auto(Run) run = {0};
    start(&run, (ScPolicy){.excludes = excludes,
                           .allowed_writes = both,
                           .allowed_preview_writes = staging,
                           .has_credentials = true,
                           .holds_writes = true});
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) got = g_string_new(NULL);
        for (int side = 0; side < 2; side++) {
            for (size_t at = 0; at < G_N_ELEMENTS(situations); at++) {
                situations[at].site = &run.sites[side];
                g_string_append_c(got, treat(&run, situations[at], cases[i].line, cases[i].request));
            }
            g_string_append(got, side == 0 ? " " : "");
        }
        if (!g_str_equal(got->str, cases[i].treatments))
            g_test_fail_printf("%s: %s", cases[i].line, got->str);
    }
}

static void test_keeps_made_up_data_from_production(void)
{
    /* A letter for: while a form is filled in, and once it is sent. On the preview, then on production. */
    static const struct {
        const char *line;
        ScRequestKind kind;
        const char *treatments;
    } cases[] = {
        {"GET /subscribe?email=a", SC_REQUEST_DATA, "SHSH"},
        {"GET /subscribe?email=a", SC_REQUEST_PAGE, "HHHH"},
        {"GET /subscribe?callback=f&email=a", SC_REQUEST_CODE, "SHSH"},
        {"GET /chunks/thanks.js?v=1f", SC_REQUEST_CODE, "SSSS"},
        {"GET /sanctum/csrf-cookie", SC_REQUEST_DATA, "SSSS"},
        {"POST /sanctum/csrf-cookie", SC_REQUEST_DATA, "HHHH"},
        {"POST /both/a", SC_REQUEST_DATA, "HHHH"},
        {"POST /staging/a", SC_REQUEST_DATA, "SSHH"},
    };
    g_auto(GStrv) both = g_strsplit("/both/*", " ", -1);
    g_auto(GStrv) staging = g_strsplit("/staging/*", " ", -1);
    g_auto(Run) run = {0};
    start(&run, (ScPolicy){.allowed_writes = both, .allowed_preview_writes = staging, .holds_writes = true});
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (int at = 0; at < 4; at++) {
            ScSituation situation = {.moment = SC_MOMENT_PRESSING,
                                     .site = &run.sites[at / 2],
                                     .risk = at % 2 ? SC_RISK_CHANGES : SC_RISK_NONE,
                                     .has_made_up_data = true};
            if (treat(&run, situation, cases[i].line, (ScOutgoing){.kind = cases[i].kind}) !=
                cases[i].treatments[at])
                g_test_fail_printf("%s in situation %d", cases[i].line, at);
        }
    }
}

static void test_learns_what_a_page_needs(void)
{
    g_auto(Run) run = {0};
    start(&run, (ScPolicy){.holds_writes = true});
    g_autoptr(ScUrl) rpc = sc_url_parse(PREVIEW "/rpc");
    g_autoptr(ScUrl) form = sc_url_parse(PRODUCTION "/notes/new");
    ScOutgoing list = {
        .method = "POST", .url = rpc, .kind = SC_REQUEST_DATA, .body = "{\"method\":\"list\"}"};
    ScOutgoing other_list = {.kind = SC_REQUEST_DATA, .body = "{\"method\":\"list\",\"params\":[1]}"};
    ScOutgoing touch = {.kind = SC_REQUEST_DATA, .body = "{\"method\":\"touch\"}"};
    ScSituation preview = {.moment = SC_MOMENT_LOADING, .site = &run.sites[0]};
    ScSituation production = {.moment = SC_MOMENT_LOADING, .site = &run.sites[1]};
    g_assert_cmpint(treat(&run, preview, "POST /rpc", list), ==, 'H');

    preview.tried = production.tried = "/rpc list";
    g_assert_cmpint(treat(&run, preview, "POST /rpc", list), ==, 'S');
    g_assert_cmpint(treat(&run, preview, "POST /rpc", touch), ==, 'H');
    g_assert_cmpint(treat(&run, preview, "POST " PRODUCTION "/rpc", list), ==, 'H');
    g_assert_cmpint(treat(&run, production, "POST /rpc", list), ==, 'H');

    preview.tried = production.tried = NULL;
    sc_traffic_note_answer(run.traffic, &list, 200);
    sc_traffic_operation(run.traffic, "/rpc list")->is_needed = true;
    g_assert_cmpint(treat(&run, production, "POST /rpc", other_list), ==, 'S');
    g_assert_cmpint(treat(&run, production, "POST /rpc", touch), ==, 'H');
    production.page = form;
    g_assert_cmpint(treat(&run, production, "POST /rpc", list), ==, 'S');
    g_assert_cmpint(treat(&run, production, "POST /rpc", other_list), ==, 'H');

    sc_traffic_note_answer(run.traffic, &list, 201);
    g_assert_cmpint(treat(&run, preview, "POST /rpc", list), ==, 'H');
    g_assert_cmpint(treat(&run, production, "POST /rpc", list), ==, 'H');
}

static void test_knows_a_persisted_query_by_its_text(void)
{
    g_auto(Run) run = {0};
    start(&run, (ScPolicy){.holds_writes = true});
    ScSituation pressing = {.moment = SC_MOMENT_PRESSING, .site = &run.sites[0]};
    ScOutgoing hashed = {.kind = SC_REQUEST_DATA, .body = "{" HASHED "}"};
    g_assert_cmpint(treat(&run, pressing, "POST /graphql", hashed), ==, 'H');
    treat(&run, pressing, "POST /graphql",
          (ScOutgoing){.kind = SC_REQUEST_DATA, .body = "{\"query\":\"{a}\"," HASHED "}"});
    g_assert_cmpint(treat(&run, pressing, "POST /graphql", hashed), ==, 'S');
}

static void test_holds_the_page_that_signing_in_ends_at(void)
{
    g_auto(Run) run = {0};
    start(&run, (ScPolicy){.holds_writes = true, .has_credentials = true});
    g_autoptr(ScUrl) app = sc_url_parse(PRODUCTION "/lab");
    g_autoptr(ScUrl) callback = sc_url_parse(PRODUCTION "/?code=1&state=2");
    ScOutgoing data = {.kind = SC_REQUEST_DATA};
    ScSituation landing = {.moment = SC_MOMENT_LANDING, .site = &run.sites[1]};

    landing.page = callback;
    g_assert_cmpint(treat(&run, landing, "POST /api/exchange", data), ==, 'S');
    landing.page = app;
    g_assert_cmpint(treat(&run, landing, "POST /oauth/token", data), ==, 'S');
    g_assert_cmpint(treat(&run, landing, "PUT /api/workspace", data), ==, 'H');
    g_assert_cmpint(treat(&run, landing, "POST /api/sessions", data), ==, 'H');
}

static char treat_get(const Run *run, ScMoment moment, const char *local, ScOutgoing request)
{
    g_autofree char *line = g_strconcat("GET ", local, NULL);
    return treat(run, (ScSituation){.moment = moment, .site = &run->sites[1]}, line, request);
}

static void note(const Run *run, const char *local, unsigned flags)
{
    g_autoptr(ScUrl) url = sc_url_resolve(run->sites[0].start, local);
    sc_traffic_note_address(run->traffic, url, flags);
}

static void test_holds_other_spellings_of_a_barred_link(void)
{
    static const char *const cases[][2] = {
        {"/zap?n=1", "H"}, {"/zap/?n=1", "H"},     {"/zap?utm_source=mail&n=1", "H"},
        {"/zap?n=2", "S"}, {"/zap/help?n=1", "S"}, {"https://other.example/zap?n=1", "S"},
        {"/about/", "H"},  {"/about", "S"},        {"/notes", "S"},
    };
    g_auto(Run) run = {0};
    start(&run, (ScPolicy){0});
    note(&run, "/zap?n=1", SC_ADDRESS_MET | SC_ADDRESS_ACTS | SC_ADDRESS_BARRED);
    /* A page that is already known stays one. */
    note(&run, "/about", SC_ADDRESS_MET);
    note(&run, "/about/", SC_ADDRESS_MET | SC_ADDRESS_ACTS | SC_ADDRESS_BARRED);
    /* A form's "Cancel" only acts by its text. */
    note(&run, "/notes/", SC_ADDRESS_MET | SC_ADDRESS_ACTS);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (treat_get(&run, SC_MOMENT_CRAWLING, cases[i][0], (ScOutgoing){.kind = SC_REQUEST_PAGE}) !=
            *cases[i][1])
            g_test_fail_printf("%s", cases[i][0]);
    }
}

static void test_holds_a_scripts_fetch_of_a_link_that_acts(void)
{
    g_auto(GStrv) allowed = g_strsplit("/export", " ", -1);
    g_auto(Run) run = {0};
    start(&run, (ScPolicy){.has_credentials = true, .allowed_writes = allowed});
    g_autoptr(ScUrl) url = sc_url_parse(PRODUCTION "/r/5");
    ScOutgoing data = {.kind = SC_REQUEST_DATA};
    ScOutgoing command = {.kind = SC_REQUEST_DATA, .link = &(ScSeenLink){.url = url, .names = "Approve"}};
    ScOutgoing title = {.kind = SC_REQUEST_DATA, .link = &(ScSeenLink){.url = url, .names = "Request 5"}};
    g_assert_cmpint(treat_get(&run, SC_MOMENT_LOADING, "/r/5", command), ==, 'H');
    g_assert_cmpint(treat_get(&run, SC_MOMENT_PRESSING, "/r/5", command), ==, 'H');
    g_assert_cmpint(treat_get(&run, SC_MOMENT_LOADING, "/r/5", title), ==, 'S');
    g_assert_cmpint(treat_get(&run, SC_MOMENT_LOADING, "/r/5", data), ==, 'S');
    g_assert_cmpint(treat_get(&run, SC_MOMENT_LOADING, "/notes/7/delete", data), ==, 'H');

    note(&run, "/r/5", SC_ADDRESS_MET | SC_ADDRESS_ACTS);
    note(&run, "/export", SC_ADDRESS_MET | SC_ADDRESS_ACTS);
    g_assert_cmpint(treat_get(&run, SC_MOMENT_LOADING, "/r/5", data), ==, 'H');
    g_assert_cmpint(treat_get(&run, SC_MOMENT_LOADING, "/r/5", (ScOutgoing){.kind = SC_REQUEST_FILE}), ==,
                    'S');
    g_assert_cmpint(treat_get(&run, SC_MOMENT_LOADING, "/export", data), ==, 'S');
}

#define PICK(random, list) ((list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))])

/* Whatever was tried or allowed on the preview, and whatever the page sends. */
static void test_nothing_but_a_read_reaches_production(void)
{
    static const char *const methods[] = {"GET",   "HEAD",   "POST", "POST", "PUT",
                                          "PATCH", "DELETE", "post", "LOCK"};
    static const char *const paths[] = {
        "/",     "/rpc", "/graphql", "/_search", "/notes/7", "/notes/7/delete",
        "/a.js", "/new", "/a.map",   "/logout"};
    static const char *const pieces[] = {"{",      "}", "[",         "]",     "\"",       "\\", ",",
                                         ":",      "#", "\"query\"", "query", "mutation", " ",  "a",
                                         "\"\"\"", "(", ")",         "&",     "=",        "%"};
    g_autoptr(GRand) random = g_rand_new_with_seed(22);
    g_auto(GStrv) all = g_strsplit("*", " ", -1);
    g_auto(Run) run = {0};
    start(&run, (ScPolicy){.allowed_preview_writes = all, .holds_writes = true});
    unsigned sent = 0;
    for (int i = 0; i < 5000; i++) {
        g_autoptr(GString) body = g_string_new(NULL);
        for (int n = g_rand_int_range(random, 0, 12); n > 0; n--)
            g_string_append(body, PICK(random, pieces));
        g_autoptr(ScUrl) url = sc_url_resolve(run.sites[1].start, PICK(random, paths));
        ScOutgoing request = {.method = PICK(random, methods),
                              .url = url,
                              .body = body->str,
                              .kind = (ScRequestKind)g_rand_int_range(random, 0, SC_REQUEST_BEACON + 1)};
        g_autofree char *operation = sc_request_operation(&request);
        ScSituation situation = {(ScMoment)g_rand_int_range(random, 0, SC_MOMENT_USER_STEPS),
                                 &run.sites[g_rand_boolean(random)],
                                 url,
                                 operation,
                                 0,
                                 (ScRisk)g_rand_int_range(random, 0, SC_RISK_DESTROYS + 1),
                                 false};
        if (sc_policy_decide(&run.traffic->policy, &situation, &request).treatment != SC_TREATMENT_SEND)
            continue;
        sent++;
        g_assert_cmpint(sc_request_nature(&request, NULL), ==, READ);
        g_assert_true(sc_method_is_safe(request.method) || g_str_equal(request.method, "POST"));
        g_assert_true(situation.moment != SC_MOMENT_PRESSING || situation.risk == SC_RISK_NONE ||
                      request.kind == SC_REQUEST_CODE);
    }
    g_assert_cmpuint(sent, >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/policy/reads-graphql", test_reads_graphql);
    g_test_add_func("/policy/knows-reads-by-post", test_knows_reads_by_post);
    g_test_add_func("/policy/decides-by-the-moment", test_decides_by_the_moment);
    g_test_add_func("/policy/keeps-made-up-data-from-production", test_keeps_made_up_data_from_production);
    g_test_add_func("/policy/learns-what-a-page-needs", test_learns_what_a_page_needs);
    g_test_add_func("/policy/knows-a-persisted-query-by-its-text", test_knows_a_persisted_query_by_its_text);
    g_test_add_func("/policy/holds-the-page-that-signing-in-ends-at",
                    test_holds_the_page_that_signing_in_ends_at);
    g_test_add_func("/policy/nothing-but-a-read-reaches-production",
                    test_nothing_but_a_read_reaches_production);
    g_test_add_func("/policy/holds-other-spellings-of-a-barred-link",
                    test_holds_other_spellings_of_a_barred_link);
    g_test_add_func("/policy/holds-a-scripts-fetch-of-a-link-that-acts",
                    test_holds_a_scripts_fetch_of_a_link_that_acts);
    return g_test_run();
}
