/* Rules on images, video and audio. */
#include "checks/pending.h"
#include "checks/rules/failed_requests.h"

static void report_failed_image(const ScCheck *check, const ScImage *image)
{
    const ScResource *resource = sc_resource_find(check->facts, image->url);
    g_autoptr(ScUrl) url = sc_url_parse(image->url);
    ScFinding evidence = {.subject = image->url,
                          .selector = image->selector != NULL ? image->selector : "img"};
    if (url == NULL) {
        sc_check_emit(check, evidence, "Image cannot be shown");
        return;
    }
    if (resource == NULL || sc_resource_is_excused(check, resource))
        return;
    g_autoptr(ScUrl) twin = sc_check_local_twin(check, url);
    bool is_gone = resource->status == 404 || resource->status == 410;
    if (twin != NULL && is_gone) {
        sc_check_await(check, &(ScPendingCheck){SC_PROBE_IMAGE, "Image", url, twin, true, image->selector});
        return;
    }
    g_autofree char *fault = sc_resource_fault(check->facts, resource);
    evidence.rule = resource->own || is_gone ? NULL : "resource/failed";
    sc_check_emit(check, evidence, "Image %s", fault != NULL ? fault : "cannot be decoded");
}

static bool is_shown_by_an_image(const ScFacts *facts, const char *url)
{
    SC_EACH (const ScImage, image, facts->images) {
        if (g_str_equal(image->url, url))
            return true;
    }
    return false;
}

static void await_element(const ScCheck *check, const ScElement *element, ScProbeKind kind, const char *noun)
{
    const ScResource *resource = sc_resource_find(check->facts, element->text);
    g_autoptr(ScUrl) url = sc_url_parse(element->text);
    if (url == NULL || (resource != NULL && sc_resource_is_excused(check, resource)) ||
        sc_url_text_is_mixed(check->facts, url->href))
        return;
    g_autoptr(ScUrl) twin = sc_check_local_twin(check, url);
    sc_check_await(check, &(ScPendingCheck){kind, noun, url, twin, false, element->selector});
}

static void check_broken_images(const ScCheck *check)
{
    SC_EACH (const ScImage, image, check->facts->images) {
        /* A CDN may answer 404 with a placeholder picture, which the browser draws. */
        const ScResource *resource = sc_resource_find(check->facts, image->url);
        if (image->failed || (resource != NULL && resource->status >= 400))
            report_failed_image(check, image);
    }
    SC_EACH (const ScElement, candidate, sc_facts_elements(check->facts, "candidates")) {
        if (!is_shown_by_an_image(check->facts, candidate->text))
            await_element(check, candidate, SC_PROBE_IMAGE, "Image");
    }
}

static void check_sourceless_images(const ScCheck *check)
{
    SC_EACH (const ScImage, image, check->facts->images) {
        if (image->sourceless)
            sc_check_emit(check, (ScFinding){.subject = "img", .selector = image->selector},
                          "Image has no src");
    }
}

static void check_media(const ScCheck *check)
{
    SC_EACH (const ScElement, source, sc_facts_elements(check->facts, "media"))
        await_element(check, source, SC_PROBE_MEDIA, "Media file");
}

const ScRule sc_media_rules[] = {
    SC_RULE("image/broken", ERROR, "Broken image",
            "An image failed to load or decode, or a srcset or picture candidate is missing. Another host's "
            "image is broken only on 404 or 410.",
            "Add the file to the build, or correct its address.", .reads = {"images", "candidates"},
            .page = check_broken_images),
    SC_RULE("image/src-empty", WARNING, "Image without a source",
            "An img has an empty or no src, and no srcset or lazy-loader attribute.",
            "Give it a src, or do not render the element until there is one.", .reads = {"images"},
            .page = check_sourceless_images),
    SC_RULE("media/broken", ERROR, "Broken video or audio",
            "A video or audio source, poster or track is missing.",
            "Add the file to the build, or correct its address.", .reads = {"media"}, .page = check_media),
    {0},
};
