/* How findings speak of an element. */
#include "checks/look/scene/scene.h"

#include "model/pairing/generated.h"

#include <string.h>

#define MAX_NAME_CHARS 60

/* Needs no escaping in a selector. */
static bool is_plain(const char *name)
{
    return (g_ascii_isalpha(*name) || *name == '_') &&
           name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_")] == '\0';
}

char *sc_drawn_tag_and_classes(const ScDrawn *element)
{
    GString *text = g_string_new(is_plain(element->tag) ? element->tag : "*");
    g_auto(GStrv) classes = g_strsplit(element->classes, " ", -1);
    int count = 0;
    for (char **name = classes; *name != NULL && count < 2; name++) {
        if (is_plain(*name) && ++count > 0)
            g_string_append_printf(text, ".%s", *name);
    }
    return g_string_free(text, FALSE);
}

char *sc_scene_selector(const ScScene *scene, int index)
{
    GString *selector = g_string_new(scene->elements[index].step);
    while (*selector->str == ' ' && (index = scene->elements[index].owner) != SC_NO_ELEMENT)
        g_string_prepend(selector, scene->elements[index].step);
    return g_string_free(selector, FALSE);
}

char *sc_scene_short_selector(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    if (is_plain(element->id) && sc_is_stable_id(element->id))
        return g_strconcat("#", element->id, NULL);
    return sc_scene_template_name(scene, index);
}

char *sc_scene_template_name(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    g_autofree char *own = sc_drawn_tag_and_classes(element);
    if (strchr(own, '.') != NULL || index <= scene->body)
        return g_steal_pointer(&own);
    g_autofree char *parent = sc_drawn_tag_and_classes(&scene->elements[element->parent]);
    return g_strconcat(parent, " > ", own, NULL);
}

/* NULL if it has no words. */
static char *words_of(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    if (scene->visuals[index].content == SC_CONTENT_NONE)
        return NULL;
    if (*element->label != '\0' && g_utf8_strlen(element->text, -1) < 3)
        return g_strdup(element->label);
    for (int i = index; i < element->end; i++) {
        const char *words =
            *scene->elements[i].text != '\0' ? scene->elements[i].text : scene->elements[i].label;
        if (*words != '\0')
            return sc_text_clip(words, MAX_NAME_CHARS);
    }
    return NULL;
}

char *sc_scene_name(const ScScene *scene, int index)
{
    char *words = words_of(scene, index);
    return words != NULL ? words : sc_scene_short_selector(scene, index);
}

static const char *noun_of(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    switch (scene->visuals[index].content) {
    case SC_CONTENT_CONTROL:
        return sc_drawn_is_link(element) ? "link" : sc_drawn_is_field(element) ? "field" : "button";
    case SC_CONTENT_IMAGE:
        return "image";
    case SC_CONTENT_TEXT:
        return "text";
    default:
        return "element";
    }
}

char *sc_scene_phrase(const ScScene *scene, const GArray *members)
{
    int first = g_array_index(members, int, 0);
    g_autofree char *words = words_of(scene, first);
    g_autofree char *name =
        words != NULL ? g_strdup_printf("\"%s\"", words) : sc_scene_short_selector(scene, first);
    if (members->len == 1)
        return g_steal_pointer(&name);
    const char *noun = noun_of(scene, first);
    for (guint i = 1; i < members->len; i++)
        noun = g_str_equal(noun, noun_of(scene, g_array_index(members, int, i))) ? noun : "element";
    return g_strdup_printf("%s and %u more %s%s", name, members->len - 1, noun, members->len > 2 ? "s" : "");
}
