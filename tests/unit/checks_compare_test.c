#include "checks/compare/compare.h"
#include "model/record/record.h"

#define SOW \
    "Sow the seeds indoors six weeks before the last frost, and keep the tray warm until they sprout.\n"
#define WATER \
    "Water deeply twice a week, early in the morning, so that the leaves are dry well before night.\n"
#define FEED "Feed every fortnight with liquid seaweed once the first yellow flowers have started to open.\n"
#define PICK "Pick each fruit when it gives a little under your thumb, leaving its green stalk attached.\n"
#define PRUNE "Pinch out side shoots while they are small, because big wounds let disease into the stem.\n"
#define REST \
    "# About\nThis guide grew out of notes that we kept over ten summers on a windy balcony facing west, " \
    "where " \
    "nothing but stubborn plants survived. It covers containers, compost, supports and varieties, and it " \
    "assumes no " \
    "greenhouse, no garden and very little patience. Most chapters can be read on their own, in whatever " \
    "order the " \
    "season demands, although beginners will do best to start at the front and work through to the end.\n"
#define JAPANESE_KEPT "# 概要\nこの手引きはベランダで野菜を育てる人のために書かれました。\n"
#define JAPANESE "# 水やり\n朝早くたっぷり水を与え、夜までに葉を乾かしてください。\n"
#define CHINESE "# 浇水\n每周清晨浇透两次，让叶子在天黑之前变干。\n"
#define THAI "# การรดน้ำ\nรดน้ำให้ชุ่มสัปดาห์ละสองครั้งในตอนเช้า\n"
#define RUSSIAN_TEXT "Поливайте обильно два раза в неделю, рано утром, чтобы листья высохли до ночи.\n"

typedef struct {
    const char *name;
    const char *reference;
    const char *preview;
    const char *findings;
} Case;

static void add_line(ScFacts *facts, const char *line)
{
    static const char *const structures[] = {[SC_BLOCK_IMAGE] = "<img>", [SC_BLOCK_TABLE] = "<table>"};
    int level = (int)strspn(line, "#");
    ScBlock block = {.level = level, .text = sc_facts_keep(facts, line + level + (level > 0))};
    for (ScBlockKind kind = SC_BLOCK_IMAGE; kind <= SC_BLOCK_TABLE; kind++) {
        if (g_str_equal(line, structures[kind]))
            block = (ScBlock){.kind = kind, .text = ""};
    }
    block.within = *line == '|' ? SC_BLOCK_TABLE : SC_BLOCK_TEXT;
    block.closed = *line == '+';
    if (*line == '.')
        g_ptr_array_add(facts->outline.classes, (gpointer)(block.text + 1));
    else if (*line != '\0')
        g_array_append_val(facts->outline.blocks, block);
}

/* Each line is a "# heading", "<img>", "<table>", "| table text", ".class", "+closed control" or a paragraph.
 */
static ScFacts *page_of(const char *content)
{
    g_autoptr(ScUrl) url = sc_url_parse("https://shop.example/a");
    ScFacts *facts = sc_facts_new(url);
    facts->status = 200;
    facts->has_document = facts->drawn = true;
    facts->text = content;
    sc_facts_put(facts, "outline", &facts->outline, NULL);
    sc_facts_put(facts, "json_ld", facts->json_ld, NULL);
    g_auto(GStrv) lines = g_strsplit(content, "\n", -1);
    for (char **line = lines; *line != NULL; line++)
        add_line(facts, *line);
    return facts;
}

/* Each finding as "SEVERITY rule(subject)", with the severity's first letter. */
static void expect(const char *name, ScPairing pairing, const char *wanted)
{
    ScAuditSettings settings = {0};
    pairing.settings = pairing.reference_settings = &settings;
    g_autoptr(ScRun) run = sc_run_new();
    sc_run_add_page(run, pairing.preview->url->href);
    sc_compare_page(&pairing, run);
    g_autoptr(GString) found = g_string_new(NULL);
    SC_EACH (const ScFinding, finding, run->findings)
        g_string_append_printf(found, "%s%c %s(%s)", found->len > 0 ? ", " : "", "IWE"[finding->severity],
                               finding -> rule + strlen("compare/"), sc_url_text_local(finding->subject));
    if (!g_str_equal(found->str, wanted)) {
        g_test_message("%s: got \"%s\", want \"%s\"", name, found->str, wanted);
        g_test_fail();
    }
}

static void expect_cases(const Case *cases, size_t count)
{
    for (const Case *each = cases; each < cases + count; each++) {
        g_autoptr(ScFacts) reference = page_of(each->reference);
        g_autoptr(ScFacts) preview = page_of(each->preview);
        expect(each->name, (ScPairing){.reference = reference, .preview = preview}, each->findings);
    }
}

static void test_edits_are_no_loss(void)
{
    static const Case cases[] = {
        {"added", REST, REST "## Sowing\n" SOW, ""},
        {"renamed", REST "## Sowing\n" SOW, REST "## Seeds\n" SOW, ""},
        {"moved", REST "## Sowing\n" SOW "## Care\n" WATER, "## Care\n" WATER REST "### Sowing\n" SOW, ""},
        {"merged", REST "## Care\n" WATER "## Food\n" FEED, REST "## Care\n" WATER FEED, ""},
        {"rewritten", REST "## Care\n" WATER, REST "## Care\n" PRUNE, ""},
        {"half rewritten",
         REST "## Care\nWater deeply twice a week, early in the morning, so that the leaves are quite dry "
              "well before the night comes.\n",
         REST
         "## Care\nWater deeply twice a week, early in the morning, using collected rainwater if possible.\n",
         ""},
        {"in an unopened panel", REST "## Care\n" WATER FEED "### Harvest\n" PICK "<img>\n", REST "+Care\n",
         ""},
        {"renamed and reworded", REST "## Care\n" WATER,
         REST
         "## Watering\nWater deeply twice a week, early in the day, so that the leaves are dry by dusk.\n",
         ""},
        {"date and counter", REST "Updated on 3 May 2026, read 17 times\n",
         REST "Updated on 21 June 2026, read 1,204 times\n", ""},
        {"numbered headings", REST "## 1. Care\n" WATER, REST "## 1. Sowing\n" SOW "## 2. Care\n" WATER, ""},
        {"short page", "# Care\n" WATER "Back to top\n", "# Care\n" WATER, ""},
        {"hashed classes", REST ".Home_main__aB3dE\n.css-1x2y3z", REST ".Home_main__Zk_9q\n.css-q8w7e6", ""},
        {"Japanese reworded", JAPANESE_KEPT JAPANESE,
         JAPANESE_KEPT "# 水の与え方\n朝早くたっぷり水を与えて、夜までに葉を乾かしましょう。\n", ""},
        {"Chinese reworded", REST CHINESE, REST "# 如何浇水\n每周清晨浇透两次，让叶子在天黑以前变干。\n", ""},
        {"Thai reworded", REST THAI, REST "# น้ำ\nรดน้ำให้ชุ่มสัปดาห์ละสามครั้งในตอนเช้า\n", ""},
        {"Russian renamed", REST "# Полив\n" RUSSIAN_TEXT, REST "# Как поливать\n" RUSSIAN_TEXT, ""},
    };
    expect_cases(cases, G_N_ELEMENTS(cases));
}

static void test_reports_each_loss_once(void)
{
    static const Case cases[] = {
        {"section", REST "## Care\n" WATER "<img>\n<table>\n", REST, "E section-missing(Care)"},
        {"nested", REST "## Care\n" WATER "### Food\n" FEED, REST, "E section-missing(Care)"},
        {"inner", REST "## Care\n" WATER "### Food\n" FEED, REST "## Care\n" WATER,
         "E section-missing(Food)"},
        {"inner of a renamed one", REST "## Care\n" WATER "### Food\n" FEED PICK, REST "## Tending\n" WATER,
         "E section-missing(Food)"},
        {"twin", REST "## Linux\n" WATER "## Mac\n" WATER, REST "## Linux\n" WATER, "E section-missing(Mac)"},
        {"repeated", REST "## Tip\n" WATER "## Tip\n" FEED, REST "## Tip\n" WATER, "E section-missing(Tip)"},
        {"replaced", REST "## Care\n" WATER, REST "## Harvest\n" PICK, "E section-missing(Care)"},
        {"section and length", REST "## Care\n" WATER FEED PICK PRUNE, REST,
         "E section-missing(Care), E content-shorter(content)"},
        {"length", REST WATER FEED PICK "<img>\n", REST, "E content-shorter(content)"},
        {"under 200 characters", "# Care\n" WATER FEED PICK, "# Care\n" WATER, "W text-missing(Care)"},
        {"cut short", REST "## Care\n" WATER, REST "## Care\nWater deeply twice a week, early.\n",
         "W text-missing(Care)"},
        {"loss beside an edit", REST "## Care\n" WATER FEED,
         REST "## Care\nWater deeply twice a week, early in the day, so that the leaves are dry by dusk.\n",
         "W text-missing(Care)"},
        {"beside an unopened panel", REST "## Care\n" WATER "## Food\n" FEED, REST "+Care\n",
         "E section-missing(Food)"},
        {"emptied", REST "## Care\n" WATER, REST "## Care\n", "W text-missing(Care)"},
        {"loss beside an addition", REST "## Care\n" WATER FEED, REST SOW "## Care\n" WATER,
         "W text-missing(Care)"},
        {"table", REST "<table>\n| " WATER, REST, "W structure(table)"},
        {"fewer images", REST "<img>\n<img>\n", REST "<img>\n", "W image-count(image)"},
        {"more images", REST, REST "<img>\n", "I image-count(more images)"},
        {"classes", REST ".card\n.card__title\n.wide", REST ".tile\n.tile__title\n.wide",
         "W class-names(class names)"},
        {"Japanese", JAPANESE_KEPT JAPANESE, JAPANESE_KEPT, "E section-missing(水やり)"},
        {"Chinese", JAPANESE_KEPT CHINESE, JAPANESE_KEPT, "E section-missing(浇水)"},
        {"Thai", REST THAI, REST, "E section-missing(การรดน้ำ)"},
        {"Russian", REST "# Полив\n" RUSSIAN_TEXT, REST, "E section-missing(Полив)"},
    };
    expect_cases(cases, G_N_ELEMENTS(cases));
}

static void test_leaves_out_what_changes_by_itself(void)
{
    g_autoptr(ScFacts) reference = page_of(REST "## Sowing\n" SOW "## Water tip\n" WATER "<img>\n");
    g_autoptr(ScFacts) again = page_of(REST "## Sowing\n" SOW "## Food tip\n" FEED);
    g_autoptr(ScFacts) whole = page_of(REST "## Sowing\n" SOW "## Harvest tip\n" PICK);
    g_autoptr(ScFacts) damaged = page_of(REST "## Harvest tip\n" PICK);
    ScPairing pairing = {.reference = reference, .reference_again = again, .preview = whole};
    expect("rotating tip", pairing, "");
    pairing.preview = damaged;
    expect("loss beside a rotating tip", pairing, "E section-missing(Sowing)");
}

static void test_pairs_pages_by_status(void)
{
    static const struct {
        int reference, preview;
        const char *findings;
    } cases[] = {{200, 404, "E page-missing(/a)"},
                 {200, 500, "E page-missing(/a)"},
                 {404, 200, "I page-new(/a)"},
                 {404, 404, ""},
                 {500, 200, ""},
                 {200, 429, ""}};
    g_autoptr(ScFacts) reference = page_of(REST);
    g_autoptr(ScFacts) preview = page_of(SOW);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        reference->status = cases[i].reference;
        preview->status = cases[i].preview;
        expect("status", (ScPairing){.reference = reference, .preview = preview}, cases[i].findings);
    }
}

static void test_notices_changed_tags(void)
{
    g_autoptr(ScFacts) reference = page_of(REST);
    g_autoptr(ScFacts) preview = page_of(REST);
    ScPairing pairing = {.reference = reference, .preview = preview};
    reference->canonical = "https://shop.example/a";
    reference->title = "Basket (2)";
    preview->canonical = "http://localhost:3000/a/";
    preview->title = "Basket (13)";
    expect("origin and counter", pairing, "");
    preview->canonical = "https://shop.example/";
    preview->title = "Cart";
    preview->robots = "NOINDEX, follow";
    sc_record_append(reference, cJSON_Parse("{\"types\": [\"Product\"]}"), "json_ld");
    expect("all", pairing,
           "W seo-changed(noindex), W seo-changed(canonical), W seo-changed(Product), I seo-changed(title)");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/compare/edits-are-no-loss", test_edits_are_no_loss);
    g_test_add_func("/compare/reports-each-loss-once", test_reports_each_loss_once);
    g_test_add_func("/compare/leaves-out-what-changes-by-itself", test_leaves_out_what_changes_by_itself);
    g_test_add_func("/compare/pairs-pages-by-status", test_pairs_pages_by_status);
    g_test_add_func("/compare/notices-changed-tags", test_notices_changed_tags);
    return g_test_run();
}
