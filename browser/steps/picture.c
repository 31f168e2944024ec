/* The step that photographs the places of findings, which inject/collector/picture.js finds. */
#include "model/gathered/picture.h"
#include "browser/steps/steps.h"

#define PICTURE_TIMEOUT_MS 10000

typedef struct {
    guint next;    /* Among the pictures of the visit's facts, which own them also if the visit fails. */
    ScScreen home; /* The tab's, before and after. */
} Progress;

static void take_next(ScStep *step);

static ScPicture *current(const ScStep *step)
{
    return step->page->facts->pictures->pdata[((const Progress *)step->state)->next];
}

static void go_on(ScStep *step)
{
    ((Progress *)step->state)->next++;
    take_next(step);
}

static void on_screenshot(cJSON *result, const char *error, void *data)
{
    ScStep *step = data;
    const char *encoded = sc_json_string(result, "data");
    gsize length = 0;
    guchar *jpeg = encoded != NULL ? g_base64_decode(encoded, &length) : NULL;
    current(step)->jpeg = jpeg != NULL ? g_bytes_new_take(jpeg, length) : NULL;
    step->page->needs_new_tab |= error != NULL || jpeg == NULL;
    go_on(step);
}

static void on_aimed(cJSON *value, const char *error, void *data)
{
    ScStep *step = data;
    ScPicture *picture = current(step);
    const cJSON *clip = sc_json_get(value, "clip");
    /* A finding stands without its picture. */
    if (error != NULL || clip == NULL) {
        go_on(step);
        return;
    }
    picture->width = sc_json_int(clip, "width");
    picture->height = sc_json_int(clip, "height");
    picture->frame = cJSON_Duplicate(sc_json_get(value, "frame"), true);
    SC_JSON_EACH (item, sc_json_get(value, "marks")) {
        ScPictureMark mark = {sc_json_int(item, "x"), sc_json_int(item, "y"), sc_json_int(item, "width"),
                              sc_json_int(item, "height")};
        g_array_append_val(picture->marks, mark);
    }
    sc_tab_photograph(step->page->tab, clip, on_screenshot, step, PICTURE_TIMEOUT_MS);
}

static void take_next(ScStep *step)
{
    Progress *progress = step->state;
    const ScLivePage *page = step->page;
    bool is_over = progress->next == page->facts->pictures->len;
    const ScScreen *wanted =
        is_over || sc_screen_name(progress->home) != NULL ? &progress->home : &current(step)->screen;
    sc_step_allow(step, MAX(PICTURE_TIMEOUT_MS, page->settings->timeout_ms));
    if (page->phase != SC_PAGE_READY) {
        sc_step_done(step);
    } else if (!sc_screen_equal(*wanted, page->tab->screen)) {
        sc_step_run(step, SC_STEPS({&sc_step_set_screen, wanted}), take_next);
    } else if (is_over) {
        /* The pictures are taken, whether or not this works. */
        sc_step_call(step, "endPictures", NULL, sc_step_done_on_reply);
    } else {
        cJSON *aim = g_steal_pointer(&current(step)->aim);
        cJSON_AddBoolToObject(aim, "mayWait", !sc_navigation_forbids_scripts(page->navigation));
        sc_step_call(step, "aimCamera", aim, on_aimed);
    }
}

static int own_screen_first(gconstpointer a, gconstpointer b)
{
    return (*(ScPicture *const *)a)->screen.width_px - (*(ScPicture *const *)b)->screen.width_px;
}

static void start(ScStep *step)
{
    const ScLoad *load = step->page->load;
    ScFacts *loaded = step->page->facts;
    const ScFacts *facts = sc_live_page_latest(step->page);
    g_autoptr(GPtrArray) wanted =
        load->plan_picture != NULL && facts->has_document ? load->plan_picture(facts, load->data) : NULL;
    if (wanted == NULL || wanted->len == 0) {
        sc_step_done(step);
        return;
    }
    *(Progress *)step->state =
        (Progress){loaded->pictures != NULL ? loaded->pictures->len : 0, step->page->tab->screen};
    g_ptr_array_sort(wanted, own_screen_first);
    sc_pictures_move(&wanted, &loaded->pictures);
    take_next(step);
}

const ScStepKind sc_step_picture = {
    .repeatable = true, .state_size = sizeof(Progress), .start = start, .on_document_end = sc_step_done};
