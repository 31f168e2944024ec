/* Rules on images, video and audio. */
#include "checks/rules/failed_requests.h"

#include <string.h>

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
    g_autoptr(ScUrl) on_site = sc_check_url_on_site(check, url);
    bool is_gone = resource->status == 404 || resource->status == 410;
    if (on_site != NULL && is_gone) {
        sc_check_await(check,
                       &(ScPendingCheck){SC_PROBE_IMAGE, "Image", url, on_site, true, image->selector, NULL});
        return;
    }
    g_autofree char *fault = sc_resource_fault(check->facts, resource);
    g_autofree char *clues = sc_resource_clues(check, resource);
    evidence.clues = clues;
    evidence.rule = sc_resource_is_ours(check, resource) || is_gone ? NULL : "resource/failed";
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

/* A counter's answer need be no image. */
static bool is_counter(const ScImage *image, const ScResource *resource)
{
    return resource != NULL && sc_status_is_success(resource->status) &&
           (image->is_pixel || (resource->status == 204 && !image->leaves_gap));
}

/* A script or a request may have been about to bring the symbols into the page. */
static bool may_lack_its_sprite(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        bool may_bring = resource->kind == SC_RESOURCE_SCRIPT ||
                         (resource->kind == SC_RESOURCE_FETCH && strstr(resource->url, ".svg") != NULL);
        g_autofree char *fault = may_bring && !resource->noise ? sc_resource_fault(facts, resource) : NULL;
        if (fault != NULL)
            return true;
    }
    return facts->unsettled;
}

static void check_sprite(const ScCheck *check, const ScElement *symbol, GHashTable *sprites)
{
    char *file = g_strndup(symbol->text, strcspn(symbol->text, "#"));
    bool is_first = g_hash_table_add(sprites, file);
    g_autoptr(ScUrl) url = sc_url_parse(file);
    if (url != NULL && !sc_url_same_origin(url, check->facts->final_url)) {
        sc_check_emit(check, (ScFinding){.subject = file, .selector = symbol->selector},
                      "Sprite is on another origin, which browsers refuse");
        return;
    }
    if (is_first)
        sc_check_await_file(check, &(ScElement){file, symbol->selector}, SC_PROBE_SPRITE, "Sprite");
    if (strlen(symbol->text) > strlen(file) + 1)
        sc_check_await_file(check, symbol, SC_PROBE_SPRITE, "Sprite");
}

static void check_symbols(const ScCheck *check)
{
    g_autoptr(GHashTable) sprites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SC_EACH (const ScElement, symbol, sc_facts_elements(check->facts, "symbols")) {
        if (*symbol->text != '#')
            check_sprite(check, symbol, sprites);
        else if (!may_lack_its_sprite(check->facts))
            sc_check_emit(check, (ScFinding){.subject = symbol->text, .selector = symbol->selector},
                          "The page has no SVG symbol %s", symbol->text);
    }
}

static void check_broken_images(const ScCheck *check)
{
    SC_EACH (const ScImage, image, check->facts->images) {
        /* A CDN may answer 404 with a placeholder picture, which the browser draws. */
        const ScResource *resource = sc_resource_find(check->facts, image->url);
        if ((image->failed && !is_counter(image, resource)) || (resource != NULL && resource->status >= 400))
            report_failed_image(check, image);
    }
    SC_EACH (const ScElement, candidate, sc_facts_elements(check->facts, "candidates")) {
        if (!is_shown_by_an_image(check->facts, candidate->text))
            sc_check_await_file(check, candidate, SC_PROBE_IMAGE, "Image");
    }
    check_symbols(check);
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
        sc_check_await_file(check, source, SC_PROBE_MEDIA, "Media file");
}

const ScRule sc_media_rules[] = {
    SC_RULE("image/broken", ERROR, "Broken image",
            "An image failed to load or decode, or a srcset or picture candidate, an SVG sprite or one of "
            "its symbols is missing. Another host's image is broken only on 404 or 410. Not a tracking pixel "
            "that was answered.",
            "Add the file to the build, or correct its address.",
            .reads = {"images", "candidates", "symbols"}, .page = check_broken_images),
    SC_RULE("image/src-empty", WARNING, "Image without a source",
            "A shown img has an empty or no src, and no srcset or lazy-loader attribute.",
            "Give it a src, or do not render the element until there is one.", .reads = {"images"},
            .page = check_sourceless_images),
    SC_RULE("media/broken", ERROR, "Broken video or audio",
            "A video or audio source, poster or track is missing, or is not the kind of file that it claims "
            "to be, such as a Git LFS pointer.",
            "Add the file to the build, or correct its address.", .reads = {"media"}, .page = check_media),
    {0},
};
