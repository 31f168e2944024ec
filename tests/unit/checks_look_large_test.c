/* Pages of the largest size are reviewed in a time that grows with them, and not with their square. */
#include "checks_looks.h"

#define ITEMS (SC_LOOK_MAX_ELEMENTS / 2 - 2)
/* A second or two is usual, also under the sanitizers. The square takes minutes. */
#define MAX_CPU_SECONDS 30

typedef struct {
    const char *name;
    const char *box_tag, *tag;                       /* Of each item's box, and of what is in it. */
    const char *box_before, *before, *box_now, *now; /* Their styles. NULL for what is not displayed. */
    bool keeps_half;
    ScFaultKind wanted;
} Case;

static const Case cases[] = {
    {"hidden", "div", "p", "", "", "", NULL, false, SC_LOOK_HIDDEN},
    {"fields-hidden", "div", "select", "", "", NULL, NULL, false, SC_LOOK_HIDDEN},
    {"recoloured", "div", "p", "", "", "", "color:rgb(200, 0, 0)", false, SC_LOOK_CHANGED},
    {"invisible", "div", "p", "background-color:rgb(0, 0, 0)", "", "background-color:rgb(0, 0, 0)", "", false,
     SC_LOOK_INVISIBLE},
    {"controls-gone", "div", "button", "", "", "", "", true, SC_LOOK_CONTROL},
    {"forms-gone", "form", "button", "", "", "", "", true, SC_LOOK_LANDMARK},
    {"cut", "div", "p", "", "", "overflow-x:hidden", "", false, SC_LOOK_LAYOUT},
    {"purged", "div", "p", "", "width:50%;background-color:rgb(250, 250, 0);padding:4px", "", "", false,
     SC_LOOK_STYLE},
};

static ScLook *list_look(const Case *test, bool is_now)
{
    ScLook *look = page_look("");
    const char *box_css = is_now ? test->box_now : test->box_before;
    const char *css = is_now ? test->now : test->before;
    const ScStyle *box_style = box_css != NULL ? style_of(look, box_css) : NULL;
    const ScStyle *style = css != NULL ? style_of(look, css) : NULL;
    if (!is_now || test->wanted != SC_LOOK_STYLE)
        g_hash_table_add(look->styled_classes, (gpointer) "item");
    int list = draw(look, 1, (ScDrawn){.tag = "main", .style = style_of(look, "")});
    for (int i = 0; i < ITEMS / (is_now && test->keeps_half ? 2 : 1); i++) {
        g_autofree char *text = g_strdup_printf("Tea number %d", i);
        ScRect rect = {0, LINE_PX * (double)i, 100, LINE_PX * (i + 1.0)};
        int box = draw(look, list,
                       (ScDrawn){.tag = test->box_tag, .source = text, .style = box_style, .box = rect});
        rect.right = test->wanted == SC_LOOK_LAYOUT ? 300 : rect.right;
        draw(look, box,
             (ScDrawn){.tag = test->tag,
                       .classes = "item",
                       .text = text,
                       .style = style,
                       .box = rect,
                       .flags = g_str_equal(test->tag, "p") ? 0 : SC_DRAWN_CONTROL});
    }
    return look;
}

static void test_case(gconstpointer data)
{
    const Case *test = data;
    g_autoptr(ScLook) now = list_look(test, true);
    g_autoptr(ScLook) before = list_look(test, false);
    clock_t start = clock();
    g_autoptr(ScReview) review = sc_review_new(now, before, NULL, NULL);
    g_test_message("%.1f s", (double)(clock() - start) / CLOCKS_PER_SEC);
    g_assert_cmpint((clock() - start) / CLOCKS_PER_SEC, <, MAX_CPU_SECONDS);
    g_assert_cmpuint(review->faults->len, ==, 1);
    const ScFault *fault = review->faults->pdata[0];
    g_assert_cmpint(fault->kind, ==, test->wanted);
    g_assert_cmpuint(fault->members->len, >=, ITEMS / 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/look/large/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    return g_test_run();
}
