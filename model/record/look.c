/* Reads the sections that inject/look/ sends into an ScLook. */
#include "model/gathered/screen.h"
#include "model/record/sections.h"

/* Chromium lays nothing out beyond this, and it fits an int. */
#define MAX_PIXELS 1e8

/* Reads `count` numbers from `item` on, and returns the item after them. Those that are not there are 0. */
static const cJSON *read_numbers(const cJSON *item, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        numbers[i] = cJSON_IsNumber(item) ? CLAMP(cJSON_GetNumberValue(item), -MAX_PIXELS, MAX_PIXELS) : 0;
        item = item != NULL ? item->next : NULL;
    }
    return item;
}

static const cJSON *read_rect(const cJSON *item, ScRect *rect)
{
    double edges[4];
    item = read_numbers(item, edges, G_N_ELEMENTS(edges));
    *rect = (ScRect){edges[0], edges[1], edges[2], edges[3]};
    return item;
}

static const cJSON *first_of(const cJSON *object, const char *name)
{
    return cJSON_GetArrayItem(sc_json_get(object, name), 0);
}

/* Returns how many it added. */
static guint read_rects(const cJSON *object, const char *name, GArray *rects)
{
    guint first = rects->len;
    for (const cJSON *edge = first_of(object, name); edge != NULL;) {
        ScRect rect;
        edge = read_rect(edge, &rect);
        g_array_append_val(rects, rect);
    }
    return rects->len - first;
}

static int read_index(const cJSON *object, const char *name, int limit, int otherwise)
{
    const cJSON *index = sc_json_get(object, name);
    return cJSON_IsNumber(index) && index->valueint >= 0 && index->valueint < limit ? index->valueint
                                                                                    : otherwise;
}

/* Elements come in drawing order, so a parent is one whose descendants reach to the end so far. */
static int read_parent(const ScLook *look, const cJSON *item)
{
    int index = (int)look->elements->len;
    int parent = read_index(item, "parent", index, 0);
    if (index == 0)
        return SC_NO_ELEMENT;
    return g_array_index(look->elements, ScDrawn, parent).end == index ? parent : 0;
}

static unsigned read_flags(const cJSON *names)
{
    /* In the order of ScDrawnFlag. */
    static const char *const known[] = {"control",         "disabled",      "decorative", "modal",
                                        "toggle",          "masked",        "unsettled",  "glyph",
                                        "layer",           "paintedLayer",  "inlineSize", "switchedDisplay",
                                        "switchedOpacity", "switchedPlace", "inlineStyle"};
    G_STATIC_ASSERT(1U << (G_N_ELEMENTS(known) - 1) == SC_DRAWN_INLINE_STYLE);
    unsigned flags = 0;
    SC_JSON_EACH (name, names) {
        for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
            flags |= g_strcmp0(cJSON_GetStringValue(name), known[i]) == 0 ? 1U << i : 0;
    }
    return flags;
}

static void read_element(ScLook *look, const cJSON *item)
{
    int index = (int)look->elements->len;
    int style = read_index(item, "style", (int)look->styles->len, -1);
    double scroll[2];
    double image[4];
    read_numbers(first_of(item, "scroll"), scroll, G_N_ELEMENTS(scroll));
    read_numbers(first_of(item, "image"), image, G_N_ELEMENTS(image));
    ScDrawn element = {.parent = read_parent(look, item),
                       .uid = sc_json_int(item, "uid"),
                       .step = sc_json_string(item, "step"),
                       .container = read_index(item, "container", index, SC_NO_ELEMENT),
                       .opens = read_index(item, "opens", G_MAXINT, SC_NO_ELEMENT),
                       .hit = read_index(item, "hit", G_MAXINT, SC_NO_ELEMENT),
                       .flags = read_flags(sc_json_get(item, "flags")),
                       .state = sc_json_int(item, "state"),
                       .tag = sc_json_string(item, "tag"),
                       .id = sc_json_string(item, "id"),
                       .classes = sc_json_string(item, "classes"),
                       .role = sc_json_string(item, "role"),
                       .type = sc_json_string(item, "type"),
                       .label = sc_json_string(item, "label"),
                       .text = sc_json_string(item, "text"),
                       .source = sc_json_string(item, "source"),
                       .pixels = sc_json_string(item, "pixels"),
                       .style = style >= 0 ? look->styles->pdata[style] : NULL,
                       .first_line = look->lines->len,
                       .first_layer = look->layers->len,
                       .scroll_x = scroll[0],
                       .scroll_y = scroll[1],
                       .natural_width = image[0],
                       .natural_height = image[1],
                       .drawn_width = image[2],
                       .drawn_height = image[3]};
    element.owner = read_index(item, "owner", index, element.parent);
    read_rect(first_of(item, "box"), &element.box);
    element.line_count = read_rects(item, "lines", look->lines);
    element.layer_count = read_rects(item, "layers", look->layers);
    sc_look_add(look, element);
}

static void read_part(ScLook *look, const cJSON *part)
{
    SC_JSON_EACH (row, sc_json_get(part, "styles")) {
        ScStyle *style = g_new0(ScStyle, 1);
        const cJSON *value = row->child;
        for (size_t i = 0; i < SC_CSS_COUNT && value != NULL; i++, value = value->next)
            style->values[i] = sc_look_keep(look, cJSON_GetStringValue(value));
        g_ptr_array_add(look->styles, style);
    }
    SC_JSON_EACH (item, sc_json_get(part, "elements"))
        read_element(look, item);
}

/* What the last part says of the whole page. */
static void read_rest(ScLook *look, const cJSON *found)
{
    /* Only now is it known how many elements there are to point ahead to. */
    SC_EACH (ScDrawn, element, look->elements) {
        element->opens = element->opens < (int)look->elements->len ? element->opens : SC_NO_ELEMENT;
        element->hit = element->hit < (int)look->elements->len ? element->hit : SC_NO_ELEMENT;
    }
    SC_JSON_EACH (name, sc_json_get(found, "styledClasses"))
        g_hash_table_add(look->styled_classes, (gpointer)sc_look_keep(look, cJSON_GetStringValue(name)));
    double scroll[2];
    read_numbers(first_of(found, "scroll"), scroll, G_N_ELEMENTS(scroll));
    read_rect(first_of(found, "window"), &look->window);
    look->scroll_x = scroll[0];
    look->scroll_y = scroll[1];
    look->is_whole = look->elements->len > 0;
    look->unread_sheets = sc_json_int(found, "unreadSheets");
    look->is_right_to_left = g_strcmp0(sc_json_string(found, "direction"), "rtl") == 0;
    look->viewport_tag = sc_look_keep(look, sc_json_string(found, "viewportTag"));
    look->color_scheme = sc_look_keep(look, sc_json_string(found, "colorScheme"));
    look->tone = sc_look_keep(look, sc_json_string(found, "tone"));
    look->has_dark_mode = sc_json_bool(found, "hasDarkMode");
    SC_JSON_EACH (width, sc_json_get(found, "breakpoints"))
        g_array_append_val(look->breakpoints, width->valueint);
}

void sc_record_link_look(ScFacts *state)
{
    ScLook *look = (ScLook *)sc_facts_get(state, SC_FACT_LOOK);
    const char *name = state->variant.viewport != NULL ? SC_FACT_PHONE_LOOK : SC_FACT_LOOK;
    if (look == NULL || !look->is_state)
        return;
    look->arrival = state->outer != NULL ? sc_facts_get(state->outer, name) : NULL;
    /* Without the page as it loaded, nothing tells what the steps revealed. */
    if (look->arrival != NULL && !look->arrival->is_whole)
        look->is_whole = false;
}

void sc_record_read_look(ScFacts *facts, const char *name, cJSON *part)
{
    ScLook *look = (ScLook *)sc_facts_get(facts, name);
    const cJSON *rest = sc_json_get(part, "rest");
    if (look == NULL) {
        ScScreen screen = sc_screen_of_section(name);
        look = sc_look_new();
        look->is_resized = screen.width_px != 0;
        look->is_dark = screen.is_dark;
        look->is_phone = screen.width_px == SC_PHONE_WIDTH_PX || sc_json_bool(part, "isPhone");
        look->is_state = sc_json_bool(part, "isState");
        sc_facts_put(facts, name, look, (GDestroyNotify)sc_look_free);
    }
    if (look->is_whole)
        return;
    look->is_too_large = sc_json_bool(part, "isTooLarge");
    read_part(look, part);
    if (rest != NULL)
        read_rest(look, rest);
    SC_JSON_EACH (limit, sc_json_get(rest, "clipped"))
        g_ptr_array_add(facts->clipped, (gpointer)sc_look_keep(look, cJSON_GetStringValue(limit)));
    sc_record_link_look(facts);
    /* A stored record may have its states before its look. */
    for (guint i = 0; i < facts->states->len && look->is_whole; i++)
        sc_record_link_look(facts->states->pdata[i]);
}
