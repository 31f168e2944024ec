/* Tells what has moved to a form's later step from what is lost. Filling in the form says so where it can.
 * But a step may need the server, and like forms are only tried on two pages, so a new "Next" counts too. */
#include "checks/look/rules/detectors.h"
#include "model/gathered/exploration.h"
#include "model/words.h"

#include <string.h>

static bool is_in_form(const ScScene *scene, int index)
{
    while (index > 0 && !sc_drawn_is(&scene->elements[index], "form"))
        index = scene->elements[index].parent;
    return index > 0;
}

static bool has_button(const ScScene *scene, const char *name)
{
    for (int i = 0; i < scene->count; i++) {
        g_autofree char *own = scene->visuals[i].content == SC_CONTENT_CONTROL && scene->visuals[i].shows
                                   ? sc_scene_name(scene, i)
                                   : NULL;
        if (own != NULL && strstr(own, name) != NULL)
            return true;
    }
    return false;
}

/* Once all steps have been seen, a field that was in none is lost. */
static bool may_have_moved(const ScReview *review, const ScControl *form, bool is_field)
{
    const ScAttempt *filled = sc_attempt_find(form, SC_VERB_SUBMIT);
    bool went_on = filled != NULL && filled->outcome.form.later_texts->len > 0;
    if (went_on && filled->outcome.form.is_finished && is_field)
        return false;
    return (went_on || sc_words_match(form->name, "^(<next>|continu)")) &&
           !has_button(review->before, form->name);
}

bool sc_review_is_in_later_step(const ScReview *review, const ScScene *scene, int index)
{
    const ScExploration *exploration = sc_exploration_of(review->pressed);
    const ScDrawn *element = &scene->elements[index];
    if (exploration == NULL)
        return false;
    bool is_field = sc_drawn_is_field(element);
    if (sc_later_step_shows(exploration, element->text) || sc_later_step_shows(exploration, element->label) ||
        (is_field && sc_later_step_shows(exploration, element->source)))
        return true;
    if (!is_in_form(scene, index))
        return false;
    SC_EACH_POINTER (const ScControl, form, exploration->controls) {
        if (form->use == SC_USE_FORM && form->opener == NULL && may_have_moved(review, form, is_field))
            return true;
    }
    return false;
}
