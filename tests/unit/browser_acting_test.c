#include "browser/traffic/acting.h"
#include "browser/traffic/scouting.h"

static ScUrl *at(const char *local)
{
    g_autofree char *href = g_strconcat("https://shop.example", local, NULL);
    return sc_url_parse(href);
}

static void expect_addresses(const char *list, bool anonymously, bool signed_in)
{
    g_auto(GStrv) locals = g_strsplit(list, " ", -1);
    for (char **local = locals; *local != NULL; local++) {
        g_autoptr(ScUrl) url = at(*local);
        if (sc_url_acts(url, false) != anonymously || sc_url_acts(url, true) != signed_in)
            g_test_fail_printf("%s", *local);
    }
}

static void test_knows_addresses_that_destroy_a_record(void)
{
    expect_addresses(
        "/notes/7/delete /notes/7/delete/ /notes/7/destroy.json /delete/7 /notes/delete/7 /7/remove "
        "/users/7/avatar/delete /notes/7/deleteNote /notes/7/confirm-delete /delete-note-7 "
        "/?action=delete&id=9 /list.php?id=9&do=remove /delete.php?id=9 /delete_note.php?file=a.txt "
        "/cart?remove_item=tea /index.php?r=note/delete&id=9 /#/notes/7/delete /notizen/7/l%C3%B6schen "
        "/notes/3f2b8c1e-5a4d-4e6f-9b7a-1c2d3e4f5a6b/supprimer /notes/7/%E5%89%8A%E9%99%A4 /keys/2/revoke "
        "/users/ada/remove /note/my-list/delete /post/ab12cd/destroy /notes/8/del /del.php?id=3 "
        "/?do=deleteuser&uid=4 /admin.php?type=delete&id=9 /?id=9&status=remove /notes/7/delete-all-comments "
        "/notes/7/deleteAllComments /notizen/7/alle-kommentare-loeschen",
        true, true);
}

static void test_knows_addresses_that_change_an_account(void)
{
    expect_addresses(
        "/account/close /unsubscribe /requests/5/approve /cart/add?id=1 /api/delete /follow/ada "
        "/inbox/mark-all-read /?add-to-cart=12 /admin.php?action=publish /orders/8/refund /konto/kuendigen "
        "/commandes/8/annuler /?lang=de /docs/3/api/delete /commands/remove?version=2 "
        "/docs/files/delete /reference/array-buffer/remove /lodash/array/remove "
        "/cart/add/tea/2 /de/cart/add/7/2/",
        false, true);
}

static void test_leaves_pages_alone(void)
{
    expect_addresses(
        "/ /notes/new /notes/3/edit /archive/new /checkout /orders/7 /orders/7/invoice /address /starters "
        "/posts/12/how-to-delete-a-branch /search?q=delete&page=2 /issues?state=close /icons/7/delete.svg "
        "/deleted /settings/payment /notes/7#delete /blog/add-dark-mode "
        "/blog/2024/05/remove-stains /mail/7/deleteditems "
        "/2024/05/delete-your-facebook-account /posts/12/delete-your-facebook-account "
        "/posts/12/delete-all-rows-in-a-table "
        "/log?type=delete /log?type=delete&page=2 /log?type=delete&user_id=9 /users/7/log?type=delete "
        "/?q=delete&id=9 /?view=archive&id=9 /blog/archive/page/2 /blog/archive/2024/05 /archive/news/2 "
        "/docs/install/linux/2 /shop/green/tea/2",
        false, false);
}

static void test_knows_addresses_that_may_be_titles(void)
{
    static const struct {
        const char *local;
        bool may_be_title;
    } cases[] = {
        {"/posts/12/remove-all-stains", true},
        {"/data/posts/12/remove-all-stains.json", true},
        {"/notes/7/delete", false},
        {"/notes/7/delete/remove-all-stains", false},
        {"/?do=delete-all-notes&id=7", false},
        {"/posts/12/remove-all-stains?delete=1", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScUrl) url = at(cases[i].local);
        if (!sc_url_acts(url, false) || sc_url_may_be_title(url) != cases[i].may_be_title ||
            sc_url_destroys_record(url) == cases[i].may_be_title)
            g_test_fail_printf("%s", cases[i].local);
    }
}

static void test_knows_links_by_their_text(void)
{
    static const struct {
        const char *names;
        const char *local;
        bool acts;
    } cases[] = {
        {"Approve", "/r/5", true},
        {"Close my account", "/x", true},
        {"Mark all as read", "/n?all=1", true},
        {"Konto löschen", "/x", true},
        {"Antrag jetzt genehmigen", "/x", true},
        {"承認する", "/x", true},
        {"Delete invoice for March 2027 now", "/i?n=3", true},
        {"✕\nRemove", "/x/3", true},
        {"Log out", "/session/end", true},
        {"Delete draft", "/notes/3/edit", true},
        {"Approve leave request", "/r/5/a", true},
        {"Add green tea to cart", "/c?p=1", true},
        {"Submit my order right now", "/x", true},
        {"Add note", "/notes/new", false},
        {"Add dark mode", "/issues/12/add-dark-mode", false},
        {"Add dark mode", "/issues/12", false},
        {"Remove unused imports", "/pulls/12", false},
        {"How to delete a note", "/help/notes", false},
        {"Blog archive", "/old", false},
        {"Cancel\nNotes", "/notes", false},
        {"Checkout", "/checkout", false},
        {NULL, "/x", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScUrl) url = at(cases[i].local);
        if (sc_link_acts(&(ScSeenLink){.url = url, .names = cases[i].names}) != cases[i].acts)
            g_test_fail_printf("%s at %s", cases[i].names, cases[i].local);
        g_assert_true(sc_link_acts(&(ScSeenLink){.url = url, .names = cases[i].names, .is_barred = true}));
    }
}

static void test_knows_risky_controls(void)
{
    static const struct {
        const char *name;
        const char *address;
        ScRisk anonymously, signed_in;
    } cases[] = {
        {"Delete account", "", SC_RISK_DESTROYS, SC_RISK_DESTROYS},
        {"SIGN OUT", "", SC_RISK_DESTROYS, SC_RISK_DESTROYS},
        {"Konto LÖSCHEN", "", SC_RISK_DESTROYS, SC_RISK_DESTROYS},
        {"Удалить", "", SC_RISK_DESTROYS, SC_RISK_DESTROYS},
        {"ログアウトする", "", SC_RISK_DESTROYS, SC_RISK_DESTROYS},
        {"🗑️", "", SC_RISK_DESTROYS, SC_RISK_DESTROYS},
        {"Checkout", "", SC_RISK_DESTROYS, SC_RISK_DESTROYS},
        {"Cancel my subscription", "", SC_RISK_DESTROYS, SC_RISK_DESTROYS},
        {"Tidy up", "/posts/7/delete", SC_RISK_DESTROYS, SC_RISK_DESTROYS},
        {"✕", "btn removeRow", SC_RISK_DESTROYS, SC_RISK_DESTROYS},
        {"Bye", "/users/sign_out", SC_RISK_DESTROYS, SC_RISK_DESTROYS},
        {"Deutsch", "/?lang=de-DE", SC_RISK_CHANGES, SC_RISK_CHANGES},
        {"Archive", "", SC_RISK_NONE, SC_RISK_CHANGES},
        {"Add to basket", "/basket", SC_RISK_NONE, SC_RISK_CHANGES},
        {"Display", "", SC_RISK_NONE, SC_RISK_NONE},
        {"Payload", "", SC_RISK_NONE, SC_RISK_NONE},
        {"Silver", "", SC_RISK_NONE, SC_RISK_NONE},
        {"Sign in", "/login", SC_RISK_NONE, SC_RISK_NONE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ScControl control = {.name = cases[i].name, .address = cases[i].address};
        if (sc_control_risk(&control, false) != cases[i].anonymously ||
            sc_control_risk(&control, true) != cases[i].signed_in)
            g_test_fail_printf("%s at %s", cases[i].name, cases[i].address);
    }
}

static ScGo ask(ScScouting *scouting, bool of_reference, const char *local)
{
    g_autoptr(ScUrl) url = at(local);
    return sc_scouting_ask(scouting, of_reference, url);
}

static void tell(ScScouting *scouting, bool of_reference, const char *local, ScAnswer answer)
{
    g_autoptr(ScUrl) url = at(local);
    sc_scouting_tell(scouting, of_reference, url, answer);
}

static void test_one_link_of_a_route_goes_first(void)
{
    ScScouting *scouting = sc_scouting_new();
    g_assert_cmpint(ask(scouting, true, "/about"), ==, SC_GO_NEVER);
    g_assert_cmpint(ask(scouting, false, "/notes/1/zap"), ==, SC_GO_NOW);
    g_assert_cmpint(ask(scouting, false, "/notes/2/zap"), ==, SC_GO_LATER);
    g_assert_cmpint(ask(scouting, true, "/notes/1/zap"), ==, SC_GO_LATER);
    g_assert_cmpint(ask(scouting, false, "/notes/1/print"), ==, SC_GO_NOW);
    tell(scouting, false, "/notes/1/zap", SC_ANSWER_ACTION);
    tell(scouting, false, "/notes/1/print", SC_ANSWER_PAGE);
    g_assert_cmpint(ask(scouting, false, "/notes/tea/zap"), ==, SC_GO_NEVER);
    g_assert_cmpint(ask(scouting, true, "/notes/1/zap"), ==, SC_GO_NEVER);
    g_assert_cmpint(ask(scouting, false, "/notes/2/print"), ==, SC_GO_NOW);
    g_assert_cmpint(ask(scouting, true, "/notes/2/print"), ==, SC_GO_NOW);
    g_assert_cmpint(ask(scouting, true, "/notes/3/print"), ==, SC_GO_LATER);

    /* An error on the preview proves nothing about a word, but a lost page must still be found. */
    tell(scouting, false, "/keys/9/zap", SC_ANSWER_ERROR);
    tell(scouting, false, "/reports", SC_ANSWER_ERROR);
    g_assert_cmpint(ask(scouting, true, "/keys/9/zap"), ==, SC_GO_NEVER);
    g_assert_cmpint(ask(scouting, true, "/reports"), ==, SC_GO_NOW);
    sc_scouting_free(scouting);
}

static void test_a_folder_of_actions_is_one_route(void)
{
    static const char *const acting[] = {"/zap/tea", "/zap/coffee", "/zap/cocoa"};
    ScScouting *scouting = sc_scouting_new();
    tell(scouting, false, "/account/profile", SC_ANSWER_PAGE);
    for (size_t i = 0; i < G_N_ELEMENTS(acting); i++) {
        g_assert_cmpint(ask(scouting, false, acting[i]), ==, SC_GO_NOW);
        g_assert_cmpint(ask(scouting, false, "/zap/milk"), ==, SC_GO_LATER);
        tell(scouting, false, acting[i], SC_ANSWER_ACTION);
        tell(scouting, false, "/account/flush", SC_ANSWER_ACTION);
    }
    g_assert_cmpint(ask(scouting, false, "/zap/milk"), ==, SC_GO_NEVER);
    g_assert_cmpint(ask(scouting, false, "/account/orders"), ==, SC_GO_NOW);
    g_assert_cmpint(ask(scouting, false, "/account/keys"), ==, SC_GO_NOW);
    sc_scouting_free(scouting);
}

static void test_knows_the_answer_of_an_action(void)
{
    static const struct {
        const char *link;
        const char *end;
        int status;
        ScAnswer answer;
    } cases[] = {
        {"/zap", "/zap", 204, SC_ANSWER_ACTION},
        {"/zap", "/list?done=1", 200, SC_ANSWER_ACTION},
        {"/list?do=zap&n=3", "/list", 200, SC_ANSWER_ACTION},
        {"/notes/7/zap", "/notes/7", 200, SC_ANSWER_ACTION},
        {"/notes/7/zap", "/", 200, SC_ANSWER_ACTION},
        {"/list?page=2", "/list?page=2", 200, SC_ANSWER_PAGE},
        {"/list", "/list/", 200, SC_ANSWER_PAGE},
        {"/old", "/moved", 200, SC_ANSWER_PAGE},
        {"/notes/7/zap", "/notes/7/zap", 404, SC_ANSWER_ERROR},
        {"/notes/7/zap", "/login", 200, SC_ANSWER_ERROR},
    };
    g_autoptr(ScUrl) page = at("/list");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ScScouting *scouting = sc_scouting_new();
        g_autoptr(ScUrl) link = at(cases[i].link);
        g_autoptr(ScUrl) end = at(cases[i].end);
        sc_scouting_note_link(scouting, link, page);
        if (sc_scouting_read(scouting, link, end, cases[i].status) != cases[i].answer)
            g_test_fail_printf("%s to %s", cases[i].link, cases[i].end);
        sc_scouting_free(scouting);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/acting/knows-addresses-that-destroy-a-record",
                    test_knows_addresses_that_destroy_a_record);
    g_test_add_func("/acting/knows-addresses-that-change-an-account",
                    test_knows_addresses_that_change_an_account);
    g_test_add_func("/acting/leaves-pages-alone", test_leaves_pages_alone);
    g_test_add_func("/acting/knows-links-by-their-text", test_knows_links_by_their_text);
    g_test_add_func("/acting/knows-risky-controls", test_knows_risky_controls);
    g_test_add_func("/scouting/one-link-of-a-route-goes-first", test_one_link_of_a_route_goes_first);
    g_test_add_func("/scouting/a-folder-of-actions-is-one-route", test_a_folder_of_actions_is_one_route);
    g_test_add_func("/scouting/knows-the-answer-of-an-action", test_knows_the_answer_of_an_action);
    g_test_add_func("/acting/addresses-that-may-be-titles", test_knows_addresses_that_may_be_titles);
    return g_test_run();
}
