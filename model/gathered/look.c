#include "model/gathered/look.h"

#include "model/text.h"

#define NAME(constant, name) name,
const char *const sc_css_names[SC_CSS_COUNT] = {SC_CSS_PROPERTIES(NAME)};

ScLook *sc_look_new(void)
{
    ScLook *look = g_new0(ScLook, 1);
    look->elements = g_array_new(FALSE, FALSE, sizeof(ScDrawn));
    look->lines = g_array_new(FALSE, FALSE, sizeof(ScRect));
    look->layers = g_array_new(FALSE, FALSE, sizeof(ScRect));
    look->styles = g_ptr_array_new_with_free_func(g_free);
    look->strings = g_string_chunk_new(4096);
    look->styled_classes = g_hash_table_new(g_str_hash, g_str_equal);
    look->breakpoints = g_array_new(FALSE, FALSE, sizeof(int));
    look->viewport_tag = look->color_scheme = look->tone = "";
    return look;
}

void sc_look_free(ScLook *look)
{
    if (look == NULL)
        return;
    g_array_unref(look->elements);
    g_array_unref(look->lines);
    g_array_unref(look->layers);
    g_array_unref(look->breakpoints);
    g_ptr_array_unref(look->styles);
    g_string_chunk_free(look->strings);
    g_hash_table_unref(look->styled_classes);
    g_clear_pointer(&look->peers, g_hash_table_unref);
    g_free(look);
}

const char *sc_look_keep(ScLook *look, const char *text)
{
    return text == NULL || *text == '\0' ? "" : g_string_chunk_insert_const(look->strings, text);
}

int sc_look_add(ScLook *look, ScDrawn element)
{
    int index = (int)look->elements->len;
    const char **strings[] = {&element.tag,    &element.id,    &element.classes, &element.role,
                              &element.type,   &element.label, &element.text,    &element.source,
                              &element.pixels, &element.step};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        *strings[i] = sc_look_keep(look, *strings[i]);
    g_array_append_val(look->elements, element);
    for (int at = index; at != SC_NO_ELEMENT; at = g_array_index(look->elements, ScDrawn, at).parent)
        g_array_index(look->elements, ScDrawn, at).end = index + 1;
    return index;
}

int sc_look_body(const ScLook *look)
{
    return look->elements->len > 1 && sc_drawn_is(&g_array_index(look->elements, ScDrawn, 1), "body");
}

bool sc_look_fits_device(const ScLook *look)
{
    return sc_text_matches(look->viewport_tag, "device-width|initial-scale|width\\s*=\\s*[34]\\d\\d\\b");
}

bool sc_look_is_recoloured(const ScLook *look)
{
    return look->arrival != NULL && !g_str_equal(look->tone, look->arrival->tone);
}

bool sc_look_is_dark(const ScLook *look)
{
    return look->is_dark ||
           (sc_look_is_recoloured(look) && g_str_equal(look->arrival->tone, "dark on light"));
}

ScContent sc_drawn_content(const ScDrawn *element)
{
    if (element->flags & SC_DRAWN_CONTROL)
        return SC_CONTENT_CONTROL;
    if (*element->text != '\0')
        return SC_CONTENT_TEXT;
    return sc_words_have("img svg canvas iframe", element->tag) ? SC_CONTENT_IMAGE : SC_CONTENT_NONE;
}

bool sc_drawn_is(const ScDrawn *element, const char *tag)
{
    return g_str_equal(element->tag, tag);
}

bool sc_drawn_alike(const ScDrawn *one, const ScDrawn *other)
{
    if (!sc_drawn_is(one, other->tag))
        return false;
    if (g_str_equal(one->classes, other->classes))
        return true;
    g_auto(GStrv) classes = g_strsplit(one->classes, " ", -1);
    for (char **name = classes; *name != NULL; name++) {
        if (sc_words_have(other->classes, *name))
            return true;
    }
    return false;
}
