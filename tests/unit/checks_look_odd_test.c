/* The pass look on values and trees that nobody planned for. Most of these fail only under the sanitizers. */
#include "checks_looks.h"

#define RANDOM_PAGES 3000

static void test_font_named_like_a_colour(void)
{
    g_autoptr(ScLook) now = page_look("");
    g_autoptr(ScLook) before = page_look("");
    draw(now, 1, (ScDrawn){.tag = "p", .text = "Tea", .style = style_of(now, "font-family:rgbmono")});
    draw(before, 1, (ScDrawn){.tag = "p", .text = "Tea", .style = style_of(before, "font-family:monospace")});
    g_autofree char *found = new_faults(now, before);
    g_assert_cmpstr(found, ==, "font monospace → rgbmono;");
}

static void test_new_root_size_with_a_new_wrapper(void)
{
    g_autoptr(ScLook) now = page_look("font-size:18px");
    g_autoptr(ScLook) before = page_look("");
    int wrapper = draw(now, 1, (ScDrawn){.tag = "div", .style = style_of(now, "font-size:18px")});
    int section = draw(now, wrapper, (ScDrawn){.tag = "section", .style = style_of(now, "font-size:18px")});
    draw(now, section, (ScDrawn){.tag = "p", .text = "Tea", .style = style_of(now, "font-size:15px")});
    section = draw(before, 1, (ScDrawn){.tag = "section", .style = style_of(before, "")});
    draw(before, section, (ScDrawn){.tag = "p", .text = "Tea", .style = style_of(before, "font-size:15px")});
    /* The sanitizer guards as much as a whole element only before a long list. */
    for (int i = 0; i < 500; i++)
        draw(before, 1, (ScDrawn){.tag = "span"});
    g_autofree char *found = new_faults(now, before);
    g_assert_cmpstr(found, ==, "");
}

static void test_no_viewport_tag_beside_a_wide_fault(void)
{
    g_autoptr(ScLook) wide = page_look("");
    g_autoptr(ScLook) narrow = page_look("");
    draw(wide, 1, (ScDrawn){.tag = "p", .text = "Tea", .style = style_of(wide, "color:rgb(255, 255, 255)")});
    narrow->viewport_tag = "";
    narrow->is_phone = narrow->is_resized = true;
    g_autoptr(ScReview) of_wide = sc_review_new(wide, NULL, NULL, NULL);
    g_autoptr(ScReview) of_narrow = sc_review_new(narrow, NULL, NULL, NULL);
    sc_review_drop_repeats(of_narrow, of_wide);
    g_assert_true(sc_fault_is_new(of_wide->faults->pdata[0]));
    g_assert_true(sc_fault_is_new(of_narrow->faults->pdata[0]));
}

/* Two draws with one seed agree, but for the choices that `changes` takes over. */
typedef struct {
    GRand *same, *changes;
    double change_rate;
} Dice;

static int roll(const Dice *dice, int sides)
{
    int usual = (int)(g_rand_int(dice->same) % (guint32)sides);
    return g_rand_double(dice->changes) < dice->change_rate ? g_rand_int_range(dice->changes, 0, sides)
                                                            : usual;
}

/* One of the parts of `choices`, which has "|" between them. */
static const char *pick(const Dice *dice, ScLook *look, const char *choices)
{
    g_auto(GStrv) parts = g_strsplit(choices, "|", -1);
    return sc_look_keep(look, parts[roll(dice, (int)g_strv_length(parts))]);
}

static const ScStyle *random_style(const Dice *dice, ScLook *look)
{
    static const char odd[] = "|rgb|rgbmono|rgb(|rgb()|rgb(1,|rgb(-1, 1e99, nan)|rgba(0, 0, 0, "
                              "9)|url(\"|url(\")|)|(|rect(|inset(|inset(r|"
                              "polygon(|polygon(,)|circle(0px| |1e999px|-5%|nan|0|é|none|auto";
    static const char usual[] =
        "|position:absolute|position:fixed|position:sticky|color:rgb(255, 255, "
        "255)|opacity:0|visibility:hidden|"
        "background-color:rgb(9, 9, 9)|font-size:18px|font-size:4px|overflow-x:hidden;overflow-y:hidden|"
        "overflow-x:auto;overflow-y:auto|cursor:pointer|pointer-events:none|display:flex|width:50%|object-"
        "fit:fill|"
        "border-style:solid;border-width:2px;border-color:rgb(1, 2, "
        "3);padding:4px|border-style:inset;border-width:2px";
    const char *first = pick(dice, look, usual);
    g_autofree char *css = g_strjoin(";", first, pick(dice, look, usual), NULL);
    ScStyle *style = style_of(look, css);
    for (int i = 0; i < 3; i++) {
        int property = roll(dice, SC_CSS_COUNT);
        style->values[property] = pick(dice, look, odd);
    }
    return roll(dice, 8) > 0 ? style : NULL;
}

static ScDrawn random_element(const Dice *dice, ScLook *look)
{
    ScDrawn element = {0};
    element.tag =
        pick(dice, look, "div|div|p|a|button|input|img|nav|form|header|label|details|dialog|main|body");
    element.classes = pick(dice, look, "||a|a b|close|cookie");
    element.text = pick(dice, look, "|||×|Tea|Add to basket");
    element.role = pick(dice, look, "|||||tab|tabpanel|dialog|search");
    element.type = pick(dice, look, "|||checkbox|search");
    element.source = pick(dice, look, "||#|/a.png|data:");
    element.pixels = pick(dice, look, "||0|00ff|zz00");
    element.style = random_style(dice, look);
    element.flags = (unsigned)roll(dice, 2);
    element.flags |= 1U << roll(dice, 30);
    element.box.left = 700.0 * roll(dice, 4) - 700;
    element.box.top = 10.0 * roll(dice, 8);
    element.box.right = element.box.left + 400.0 * roll(dice, 4);
    element.box.bottom = element.box.top + 15.0 * roll(dice, 4);
    element.scroll_y = 50.0 * (roll(dice, 9) == 0);
    element.natural_width = element.natural_height = element.drawn_height = 40.0 * (roll(dice, 6) == 0);
    element.drawn_width = sc_rect_width(element.box);
    return element;
}

static ScLook *random_look(guint32 seed, guint32 variant)
{
    g_autoptr(GRand) same = g_rand_new_with_seed(seed);
    g_autoptr(GRand) changes = g_rand_new_with_seed(seed * 8 + variant + RANDOM_PAGES);
    const Dice dice = {same, changes, seed % 2 == 0 ? 0.02 : 0.1};
    ScLook *look = empty_look();
    look->viewport_tag = pick(&dice, look, "|width=device-width|width=device-width");
    look->scroll_x = 100.0 * roll(&dice, 2);
    g_hash_table_add(look->styled_classes, (gpointer)pick(&dice, look, "a|b"));
    int count = 1 + roll(&dice, 24);
    for (int index = 0; index < count; index++) {
        int parent = index - 1;
        for (int up = roll(&dice, 3); up > 0 && parent > 0; up--)
            parent = g_array_index(look->elements, ScDrawn, parent).parent;
        ScDrawn element = random_element(&dice, look);
        element.tag = index == 1 && seed % 5 > 0 ? "body" : element.tag;
        draw(look, parent, element);
        ScDrawn *drawn = &g_array_index(look->elements, ScDrawn, index);
        drawn->hit = roll(&dice, 2) > 0 ? index : roll(&dice, count + 1) - 1;
        drawn->opens = roll(&dice, 3) == 0 ? roll(&dice, count) : SC_NO_ELEMENT;
        drawn->container = roll(&dice, index + 1) - 1;
    }
    return look;
}

static void test_random_pages_get_worded_faults(void)
{
    unsigned kinds = 0;
    for (guint32 seed = 0; seed < RANDOM_PAGES; seed++) {
        g_autoptr(ScLook) now = random_look(seed, 0);
        g_autoptr(ScLook) before = random_look(seed, 1);
        g_autoptr(ScLook) other = random_look(seed, 2);
        other->is_state = seed % 3 == 0;
        other->arrival = other->is_state ? now : NULL;
        other->is_phone = other->is_resized = !other->is_state;
        g_autoptr(ScReview) wide = sc_review_new(now, before, seed % 7 == 0 ? other : NULL, NULL);
        g_autoptr(ScReview) second = sc_review_new(other, before, NULL, NULL);
        for (guint i = 0; i < wide->faults->len + second->faults->len; i++) {
            const ScFault *fault =
                i < wide->faults->len ? wide->faults->pdata[i] : second->faults->pdata[i - wide->faults->len];
            g_assert_true(g_utf8_validate(fault->subject, -1, NULL) &&
                          g_utf8_validate(fault->message, -1, NULL));
            kinds |= 1U << fault->kind;
        }
        sc_review_drop_repeats(second, wide);
        sc_review_drop_unconfirmed(wide, second);
    }
    g_assert_cmphex(kinds, ==, (1U << SC_LOOK_KIND_COUNT) - 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/look/font-named-like-a-colour", test_font_named_like_a_colour);
    g_test_add_func("/look/new-root-size-with-a-new-wrapper", test_new_root_size_with_a_new_wrapper);
    g_test_add_func("/look/no-viewport-tag-beside-a-wide-fault", test_no_viewport_tag_beside_a_wide_fault);
    g_test_add_func("/look/random-pages-get-worded-faults", test_random_pages_get_worded_faults);
    return g_test_run();
}
