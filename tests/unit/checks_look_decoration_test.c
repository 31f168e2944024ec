/* Decoration that is recoloured, clipped or gone is a change of look. */
#include "checks_looks.h"

#define NOTE "position:relative;border-style:solid;border-width:3px;"
#define STRIPE "decoration:rgb(194, 65, 12);"
#define CLIPS "overflow-x:hidden;overflow-y:hidden;"
#define RED "background-color:rgb(200, 0, 0);"

/* A note whose ::before lies over its left border. */
static ScLook *note_look(const char *css)
{
    ScLook *look = page_look("");
    ScDrawn note = {.tag = "div",
                    .classes = "note",
                    .text = "Closed",
                    .style = style_of(look, css),
                    .box = {20, 20, 320, 120},
                    .layer_count = strstr(css, "none") == NULL};
    g_array_append_val(look->layers, ((ScRect){-3, -3, 3, 97}));
    draw(look, 1, note);
    return look;
}

static void test_before_and_after(void)
{
    static const char *const cases[][3] = {
        {NOTE STRIPE, NOTE STRIPE, ""},
        {NOTE STRIPE, NOTE "decoration:rgb(0, 0, 255)", "decoration #c2410c → #0000ff;"},
        {NOTE STRIPE, NOTE "decoration:rgb(194, 66, 12)", ""},
        {NOTE STRIPE, NOTE "decoration:none", "decoration #c2410c → none;"},
        {NOTE STRIPE, NOTE STRIPE CLIPS, "decoration of div.note shown → clipped;"},
        {NOTE STRIPE CLIPS, NOTE STRIPE CLIPS, ""},
        {NOTE STRIPE, NOTE "decoration:", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScLook) before = note_look(cases[i][0]);
        g_autoptr(ScLook) now = note_look(cases[i][1]);
        g_autofree char *found = new_faults(now, before);
        g_assert_cmpstr(found, ==, cases[i][2]);
    }
}

/* A letter for each child of a section: a word's paragraph, or a rule that is red (-), blue (=), not
 * displayed (_), mostly outside the section (>), or sized by a script (%). */
static ScLook *section_look(const char *children)
{
    ScLook *look = page_look("");
    int section =
        draw(look, 1, (ScDrawn){.tag = "section", .style = style_of(look, CLIPS), .box = {0, 0, 400, 400}});
    for (const char *at = children; *at != '\0'; at++) {
        g_autofree char *text = g_strdup_printf("Paragraph %c", *at);
        double top = LINE_PX * (double)look->elements->len;
        ScDrawn rule = {.tag = "div",
                        .classes = "rule",
                        .flags = *at == '%' ? SC_DRAWN_INLINE_SIZE : 0,
                        .box = {*at == '>' ? 300 : 0, top, *at == '>' ? 600 : 300, top + 1}};
        rule.style = *at == '_' ? NULL : style_of(look, *at == '=' ? "background-color:rgb(0, 0, 200)" : RED);
        draw(look, section,
             g_ascii_isalpha(*at) ? (ScDrawn){.tag = "p", .text = text, .style = style_of(look, "")} : rule);
    }
    return look;
}

static void test_empty_boxes(void)
{
    static const char *const cases[][3] = {
        {"a-b", "a-b", ""},
        {"a-b", "a=b", "background #c80000 → #0000c8;"},
        {"a-b", "a_b", "decoration of div.rule shown → gone;"},
        {"a-b", "ab", "decoration of div.rule shown → gone;"},
        {"a-b", "a>b", "decoration of div.rule shown → clipped;"},
        {"a-b", "a", ""},
        {"a---", "a--", ""},
        {"a-b_", "a_b-", ""},
        {"a%b", "ab", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScLook) before = section_look(cases[i][0]);
        g_autoptr(ScLook) now = section_look(cases[i][1]);
        g_autofree char *found = new_faults(now, before);
        g_assert_cmpstr(found, ==, cases[i][2]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/look/decoration/before-and-after", test_before_and_after);
    g_test_add_func("/look/decoration/empty-boxes", test_empty_boxes);
    return g_test_run();
}
