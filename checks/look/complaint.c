#include "checks/look/complaint.h"

#include "model/json.h"

static const char *symptom_of(const ScFault *fault)
{
    static const char *const symptoms[SC_LOOK_KIND_COUNT] = {
        [SC_LOOK_SIDEWAYS] = "sideways",   [SC_LOOK_COVERED] = "covered", [SC_LOOK_INVISIBLE] = "invisible",
        [SC_LOOK_DISTORTED] = "distorted", [SC_LOOK_HIDDEN] = "hidden",   [SC_LOOK_LAYOUT] = "unreadable",
        [SC_LOOK_STYLE] = "unstyled"};
    if (fault->kind != SC_LOOK_CHANGED)
        return symptoms[fault->kind];
    /* It stands for many changes. */
    if (fault->reason != NULL)
        return NULL;
    if (fault->aspect != NULL)
        return fault->aspect->property == SC_CSS_DECORATION ? "decoration" : "changed";
    return g_str_has_suffix(fault->key, "hidden → shown") ? "shown" : NULL;
}

/* What is too wide may stretch all that holds it. */
static int innermost_widest(const ScScene *scene, int outer)
{
    int widest = outer;
    for (int i = outer; i < scene->elements[outer].end; i++) {
        if (scene->elements[i].box.right >= scene->elements[widest].box.right &&
            sc_rect_width(scene->elements[i].box) > 0)
            widest = i;
    }
    return widest;
}

static int overlapping_member(const ScScene *scene, const ScFault *fault)
{
    int first = sc_fault_first(fault);
    SC_EACH (const int, member, fault->members) {
        for (guint n = 0; *member != first && n < scene->elements[first].line_count; n++) {
            if (sc_rect_area(sc_rect_shared(sc_scene_line(scene, first, n), scene->elements[*member].box)) >
                0)
                return *member;
        }
    }
    return first;
}

/* The element whose styles may be to blame, if those of the first member and its ancestors are not. */
static int other_party(const ScScene *scene, const ScFault *fault)
{
    if (fault->kind == SC_LOOK_SIDEWAYS)
        return innermost_widest(scene, fault->culprit);
    return fault->kind == SC_LOOK_LAYOUT ? overlapping_member(scene, fault) : fault->culprit;
}

static void add_selector(cJSON *list, const ScScene *scene, int index)
{
    g_autofree char *selector = index != SC_NO_ELEMENT ? sc_scene_selector(scene, index) : NULL;
    cJSON_AddItemToArray(list, sc_json_text(selector));
}

char *sc_fault_complaint(const ScReview *review, const ScFault *fault)
{
    const char *symptom = fault->old == NULL ? symptom_of(fault) : NULL;
    if (symptom == NULL)
        return NULL;
    const int parties[] = {sc_fault_first(fault), other_party(review->now, fault)};
    g_autoptr(cJSON) complaint = cJSON_CreateObject();
    g_autofree char *kind = sc_scene_template_name(review->now, parties[1]);
    sc_json_add_string(complaint, "symptom", symptom);
    sc_json_add_string(complaint, "property",
                       fault->aspect != NULL ? sc_css_names[fault->aspect->property] : "");
    sc_json_add_string(complaint, "kind", kind);
    cJSON *ours = cJSON_AddArrayToObject(complaint, "selectors");
    bool has_peer = review->peers != NULL && review->peers->to_before[parties[0]] != SC_NO_ELEMENT;
    cJSON *theirs = has_peer ? cJSON_AddArrayToObject(complaint, "referenceSelectors") : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(parties); i++) {
        add_selector(ours, review->now, parties[i]);
        if (has_peer)
            add_selector(theirs, review->before, review->peers->to_before[parties[i]]);
    }
    return cJSON_PrintUnformatted(complaint);
}
