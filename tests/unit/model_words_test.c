#include "model/json.h"
#include "model/text.h"
#include "model/words.h"

extern const char sc_word_list[];

/* For each meaning, a text that has it and a near miss. */
static const char *const cases[][3] = {
    {"destroy", "Cancel my subscription", "Deleted items"},
    {"pay", "Place your order", "Payload"},
    {"checkout", "Check-out", "Check outlets"},
    {"signOut", "ログアウトする", "Blog outline"},
    {"disconnect", "Disconnect", "Disconnected"},
    {"change", "ZURÜCKSETZEN", "Address"},
    {"create", "Neues Konto", "News"},
    {"edit", "Редактировать", "Editorial"},
    {"all", "Alle", "Allergy"},
    {"afterCommand", "this note", "dark mode"},
    {"signIn", "/users/sign_in", "Design in brief"},
    {"signUp", "Jetzt registrieren", "Joint account"},
    {"besideSignIn", "Forgotten password?", "Feedback"},
    {"userName", "E-Mail", "Mail"},
    {"accountMenu", "My account", "Accounting"},
    {"next", "下一页", "Nextcloud"},
    {"more", "Load more", "Moreover"},
    {"send", "Save changes", "Address"},
    {"goBack", "Zurück", "Backup"},
    {"undo", "Undo", "Undone"},
    {"success", "Your message has been sent", "Successor"},
    {"leaveBlank", "Leave this field empty", "Leave a message"},
    {"email", "E-mail", "Mailing address"},
    {"phone", "Telefon", "Phonetic"},
    {"postcode", "Post code", "Poster"},
    {"birth", "Date of birth", "Berth"},
    {"quantity", "Qty", "Quantum"},
    {"proceed", "Continuer", "Google"},
    {"close", "No, thanks", "Closet"},
    {"postpone", "Maybe later", "Skipper"},
    {"decline", "Only necessary cookies", "Unnecessary"},
    {"agree", "J’accepte", "Disagree"},
    {"acknowledge", "Okay", "Book"},
    {"cookie", "Cookie settings", "Cook"},
    {"consent", "GDPR", "Consensus"},
    {"menu", "☰", "Men"},
    {"search", "Search", "Sear"},
    {"filter", "Filter by name", "Fill"},
    {"loading", "Wird geladen…", "Uploading"},
    {"aboutLoading", "Progress bars", "Uploader"},
    {"apology", "We're sorry, but", "Hoops"},
    {"error", "Couldn’t load", "Terror"},
    {"errorMessage", "Something has gone wrong", "Something went right"},
    {"tryAgain", "Please try again", "Entry again"},
    {"couldNotLoad", "We could not connect", "Could not loan"},
    {"server", "Serveur", "Observer"},
    {"counted", "名", "服务"},
    {"unit", "5kg", "5 keys"},
    {"noRecords", "No orders yet", "Not found"},
    {"notFound", "Seite nicht gefunden", "Content finder"},
    {"notFoundHeading", "This page doesn’t exist", "Lost and found"},
    {"greeting", "Welcome back", "High"},
    {"honorific", "田中さん", "田中"},
    {"aboutValues", "floating-point", "Java"},
    {"aboutTemplates", "Merge tags", "Templates"},
};

static bool has_case(const char *meaning)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (g_str_equal(cases[i][0], meaning))
            return true;
    }
    return false;
}

static void check_line(const cJSON *line)
{
    g_assert_true(cJSON_IsString(line));
    const char *phrases = line->valuestring;
    g_autofree char *lower = g_utf8_strdown(phrases, -1);
    g_assert_cmpstr(phrases, ==, lower);
    /* An empty phrase, a stray space, or a sign that would be read as a regular expression's. */
    if (sc_text_matches(phrases, "^[, ]|^$|[, ]$|,[^ ]| ,|  |[.?+|^$\\\\{}<>]"))
        g_test_fail_printf("%s", phrases);
}

static void test_is_by_meaning_and_language(void)
{
    g_autoptr(cJSON) list = cJSON_Parse(sc_word_list);
    g_assert_true(cJSON_IsObject(list));
    for (const cJSON *meaning = list->child; meaning != NULL; meaning = meaning->next) {
        g_assert_true(cJSON_IsObject(meaning) && has_case(meaning->string));
        for (const cJSON *language = meaning->child; language != NULL; language = language->next) {
            g_assert_true(sc_text_matches(language->string, "^([a-z]{2,3}|signs)$"));
            g_assert_true(sc_json_get(meaning, language->string) == language);
            for (const cJSON *line = language->child; line != NULL; line = line->next)
                check_line(line);
            if (!cJSON_IsArray(language))
                check_line(language);
        }
    }
}

static void test_knows_each_meaning(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *pattern = g_strdup_printf("<%s>", cases[i][0]);
        if (!sc_words_match(cases[i][1], pattern) || sc_words_match(cases[i][2], pattern) ||
            sc_words_match("", pattern))
            g_test_fail_printf("%s", pattern);
    }
}

static void test_finds_part_of_a_word_on_request(void)
{
    g_assert_true(sc_words_match("hamburgerButton", "<*menu>"));
    g_assert_false(sc_words_match("hamburgerButton", "<menu>"));
    g_assert_false(sc_words_match(NULL, "<menu>"));
    g_assert_false(sc_words_match("menu \xff", "<menu>"));
    g_assert_true(sc_words_regex("<menu>") == sc_words_regex("<menu>"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/words/is-by-meaning-and-language", test_is_by_meaning_and_language);
    g_test_add_func("/words/knows-each-meaning", test_knows_each_meaning);
    g_test_add_func("/words/finds-part-of-a-word-on-request", test_finds_part_of_a_word_on_request);
    return g_test_run();
}
