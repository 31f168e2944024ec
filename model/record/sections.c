#include "model/record/sections.h"

#include "model/gathered/look.h"
#include "model/known.h"
#include "model/rule.h"

#define FACT(member) SC_MEMBER(ScFacts, member)
#define NEVER_NULL .blank = SC_BLANK_IS_EMPTY
#define AS_GIVEN .blank = SC_BLANK_AS_GIVEN

/* What the browser says of the load. */

const char *const sc_failure_names[] = {"none",    "unreachable", "no-host",       "certificate",
                                        "timeout", "dropped",     "redirect-loop", "blocked",
                                        "private", "crashed",     "other",         NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(sc_failure_names) == SC_FAILURE_OTHER + 2);

const ScField sc_hop_fields[] = {
    {"url", SC_MEMBER(ScHop, url), NEVER_NULL},
    {"status", SC_MEMBER(ScHop, status)},
    {0},
};

static const ScField load_fields[] = {
    {"url", FACT(url)},
    {"finalUrl", FACT(final_url)},
    {"redirects", FACT(redirects), SC_ITEMS(ScHop, sc_hop_fields)},
    {"status", FACT(status)},
    {"failure", FACT(failure), .names = sc_failure_names},
    {"reason", FACT(reason)},
    {"retryAfter", FACT(retry_after), AS_GIVEN},
    {"flaky", FACT(flaky)},
    {"robots", FACT(header_robots)},
    {"bytes", FACT(bytes)},
    {"securityHeaders", SC_BITS(ScFacts, security_headers, sc_security_headers)},
    {"isFile", FACT(is_file)},
    {"namelessDownload", FACT(nameless_download)},
    {"offSite", FACT(off_site)},
    {"onNetlify", FACT(on_netlify)},
    {"challenged", FACT(challenged)},
    {"asksBasicAuth", FACT(asks_basic_auth)},
    {"killed", FACT(killed)},
    {"stalled", FACT(stalled)},
    {"unsettled", FACT(unsettled)},
    {"hasDocument", FACT(has_document)},
    {0},
};

static void default_final_url(ScFacts *facts, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED cJSON *value)
{
    if (facts->final_url == NULL && facts->url != NULL)
        facts->final_url = sc_url_copy(facts->url);
}

static const char *const resource_kinds[] = {"image", "script", "stylesheet", "font",
                                             "fetch", "frame",  "media",      NULL};

const ScField sc_resource_fields[] = {
    {"url", SC_MEMBER(ScResource, url), NEVER_NULL},
    {"kind", SC_MEMBER(ScResource, kind), .names = resource_kinds},
    {"status", SC_MEMBER(ScResource, status)},
    {"failure", SC_MEMBER(ScResource, failure), .names = sc_failure_names},
    {"reason", SC_MEMBER(ScResource, reason)},
    {"failedQuery", SC_MEMBER(ScResource, failed_query), AS_GIVEN},
    {"isHtml", SC_MEMBER(ScResource, is_html)},
    {"isMistyped", SC_MEMBER(ScResource, is_mistyped)},
    {"isCorrupt", SC_MEMBER(ScResource, is_corrupt)},
    {"own", SC_MEMBER(ScResource, own)},
    {"noise", SC_MEMBER(ScResource, noise)},
    {"forbidden", SC_MEMBER(ScResource, forbidden)},
    {"isHeld", SC_MEMBER(ScResource, is_held)},
    {"bytes", SC_MEMBER(ScResource, bytes)},
    {0},
};

const ScField sc_input_fields[] = {
    {"url", SC_MEMBER(ScInput, url), NEVER_NULL},
    {"isFile", SC_MEMBER(ScInput, is_file)},
    {"mayWrite", SC_MEMBER(ScInput, may_write)},
    {0},
};

static const ScField requests_fields[] = {
    {"inputs", FACT(inputs), SC_ITEMS(ScInput, sc_input_fields)},
    {"ended", FACT(resources), SC_ITEMS(ScResource, sc_resource_fields)},
    {"stalledFile", FACT(stalled_file)},
    {"socketUrl", FACT(socket_url)},
    {0},
};

const ScField sc_held_write_fields[] = {
    {"name", SC_MEMBER(ScHeldWrite, name), NEVER_NULL},
    {"operation", SC_MEMBER(ScHeldWrite, operation), AS_GIVEN},
    {"harmless", SC_MEMBER(ScHeldWrite, is_harmless_to_hold)},
    {0},
};

const ScField sc_log_entry_fields[] = {
    {"text", SC_MEMBER(ScLogEntry, text), NEVER_NULL},
    {"source", SC_MEMBER(ScLogEntry, source)},
    {"line", SC_MEMBER(ScLogEntry, line)},
    {"stack", SC_MEMBER(ScLogEntry, stack)},
    {"isException", SC_MEMBER(ScLogEntry, is_exception)},
    {"fromBrowser", SC_MEMBER(ScLogEntry, from_browser)},
    {0},
};

const ScField sc_throw_fields[] = {
    {"message", SC_MEMBER(ScThrow, message), NEVER_NULL},
    {"source", SC_MEMBER(ScThrow, source), NEVER_NULL},
    {"scriptId", SC_MEMBER(ScThrow, script_id), NEVER_NULL},
    {"code", SC_MEMBER(ScThrow, code), NEVER_NULL},
    {0},
};

static const ScField log_fields[] = {
    {"errors", FACT(log), SC_ITEMS(ScLogEntry, sc_log_entry_fields)},
    {"throws", FACT(throws), SC_ITEMS(ScThrow, sc_throw_fields)},
    {"mixed", FACT(mixed)},
    {"overflowed", FACT(log_overflowed)},
    {0},
};

/* What the gatherers in inject/gatherers/ answer. */

static const ScField head_fields[] = {
    {"title", FACT(title)},
    {"lang", FACT(lang)},
    {"canonical", FACT(canonical)},
    {"robots", FACT(robots)},
    {"tags", FACT(tags), SC_ITEMS(ScTag, sc_tag_fields)},
    {"quirks", FACT(quirks_mode)},
    {"h1", FACT(h1)},
    {0},
};

static void default_canonical(ScFacts *facts, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED cJSON *value)
{
    const GArray *from_header = sc_facts_elements(facts, "header_canonicals");
    if (facts->canonical == NULL && from_header->len > 0)
        facts->canonical = g_array_index(from_header, ScElement, 0).text;
}

static const ScField view_fields[] = {
    {"lines", FACT(view.lines), AS_GIVEN},
    {"answers", FACT(view.answers)},
    {"prose", FACT(view.prose)},
    {"controls", FACT(view.controls)},
    {"fields", FACT(view.fields)},
    {"loading", FACT(view.loading)},
    {"vacancy", FACT(view.vacancy), .names = (const char *const[]){"none", "possible", "framed", NULL}},
    {"routing", FACT(view.routing), .names = (const char *const[]){"likely", "doubtful", "none", NULL}},
    {0},
};

static const ScField content_fields[] = {
    {"drawn", FACT(drawn)},
    {"text", FACT(text), NEVER_NULL},
    {"length", FACT(text_length)},
    {"structures", FACT(structures)},
    {"matched", FACT(content_matched)},
    {"asksPassword", FACT(asks_password)},
    {0},
};

/* A page is not blank just because its content could not be read. */
static void assume_drawn(ScFacts *facts, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED cJSON *value)
{
    facts->drawn |= sc_facts_lost(facts, "content");
}

static const ScField link_fields[] = {
    {"url", SC_MEMBER(ScSeenLink, url)},
    {"written", SC_MEMBER(ScSeenLink, written), NEVER_NULL},
    {"names", SC_MEMBER(ScSeenLink, names)},
    {"isBarred", SC_MEMBER(ScSeenLink, is_barred)},
    {"beyond", SC_MEMBER(ScSeenLink, beyond)},
    {"isHeadline", SC_MEMBER(ScSeenLink, is_headline)},
    {0},
};

static bool has_url(const void *link)
{
    return ((const ScSeenLink *)link)->url != NULL;
}

static const ScField links_fields[] = {
    {"links", FACT(links), SC_ITEMS(ScSeenLink, link_fields), .is_valid = has_url},
    {"anchors", FACT(anchors), AS_GIVEN},
    {0},
};

static const ScField overlay_fields[] = {
    {"text", FACT(overlay), AS_GIVEN},
    {"kind", FACT(overlay_kind)},
    {0},
};

static const ScField image_fields[] = {
    {"url", SC_MEMBER(ScImage, url), NEVER_NULL},  {"selector", SC_MEMBER(ScImage, selector)},
    {"failed", SC_MEMBER(ScImage, failed)},        {"sourceless", SC_MEMBER(ScImage, sourceless)},
    {"needsAlt", SC_MEMBER(ScImage, needs_alt)},   {"pixel", SC_MEMBER(ScImage, is_pixel)},
    {"leavesGap", SC_MEMBER(ScImage, leaves_gap)}, {0},
};

static const ScField json_ld_fields[] = {
    {"error", SC_MEMBER(ScJsonLd, error)},
    {"excerpt", SC_MEMBER(ScJsonLd, excerpt), NEVER_NULL},
    {"selector", SC_MEMBER(ScJsonLd, selector)},
    {"types", SC_MEMBER(ScJsonLd, types)},
    {"lacksContext", SC_MEMBER(ScJsonLd, lacks_context)},
    {"lacksType", SC_MEMBER(ScJsonLd, lacks_type)},
    {0},
};

static const ScField alternate_fields[] = {
    {"url", SC_MEMBER(ScAlternate, url)},
    {"language", SC_MEMBER(ScAlternate, language), NEVER_NULL},
    {"selector", SC_MEMBER(ScAlternate, selector)},
    {"isRelative", SC_MEMBER(ScAlternate, is_relative)},
    {"isInBody", SC_MEMBER(ScAlternate, is_in_body)},
    {0},
};

static const ScField form_tag_fields[] = {
    {"name", SC_MEMBER(ScFormTag, name), NEVER_NULL},
    {"nameField", SC_MEMBER(ScFormTag, name_field), NEVER_NULL},
    {"action", SC_MEMBER(ScFormTag, action)},
    {"selector", SC_MEMBER(ScFormTag, selector), NEVER_NULL},
    {"isMarked", SC_MEMBER(ScFormTag, is_marked)},
    {0},
};

static const char *const block_kinds[] = {"text", "image", "table", "list",    "code",
                                          "form", "video", "frame", "drawing", NULL};

static const ScField block_fields[] = {
    {"kind", SC_MEMBER(ScBlock, kind), .names = block_kinds},
    {"within", SC_MEMBER(ScBlock, within), .names = block_kinds},
    {"text", SC_MEMBER(ScBlock, text), NEVER_NULL},
    {"level", SC_MEMBER(ScBlock, level)},
    {"teaser", SC_MEMBER(ScBlock, teaser)},
    {"closed", SC_MEMBER(ScBlock, closed)},
    {"source", SC_MEMBER(ScBlock, source), AS_GIVEN},
    {"label", SC_MEMBER(ScBlock, label), AS_GIVEN},
    {"shape", SC_MEMBER(ScBlock, shape)},
    {"listed", SC_MEMBER(ScBlock, listed)},
    {"inside", SC_MEMBER(ScBlock, inside)},
    {"framed", SC_MEMBER(ScBlock, framed)},
    {"foreign", SC_MEMBER(ScBlock, foreign)},
    {0},
};

static const ScField outline_fields[] = {
    {"selector", FACT(outline.selector)},
    {"wrappers", FACT(outline.wrappers)},
    {"classes", FACT(outline.classes)},
    {"blocks", FACT(outline.page_blocks), SC_ITEMS(ScBlock, block_fields)},
    {"", FACT(outline.blocks), SC_ITEMS(ScBlock, block_fields)}, /* finish_outline fills it. */
    {0},
};

static void finish_outline(ScFacts *facts, G_GNUC_UNUSED const char *name, cJSON *value)
{
    g_array_set_size(facts->outline.blocks, 0);
    SC_EACH (const ScBlock, block, facts->outline.page_blocks)
        g_array_append_vals(facts->outline.blocks, block, block->inside);
    if (sc_json_bool(value, "clipped"))
        g_ptr_array_add(facts->clipped, (gpointer) "blocks of content");
}

static const ScField element_fields[] = {
    {"text", SC_MEMBER(ScElement, text), NEVER_NULL},
    {"selector", SC_MEMBER(ScElement, selector)},
    {0},
};

static void read_elements(ScFacts *facts, const char *name, cJSON *value)
{
    static const ScField list = {.kind = SC_FIELD_LIST, SC_ITEMS(ScElement, element_fields)};
    GArray *elements = (GArray *)sc_facts_get(facts, name);
    if (elements == NULL) {
        elements = g_array_new(FALSE, TRUE, sizeof(ScElement));
        sc_facts_put(facts, name, elements, (GDestroyNotify)g_array_unref);
    }
    sc_field_read(&(ScReader){.facts = facts}, &list, &elements, value);
}

/* What the later steps of a visit add, and what the crawl concludes. */

static const ScField violation_fields[] = {
    {"rule", SC_MEMBER(ScViolation, rule), NEVER_NULL},
    {"selector", SC_MEMBER(ScViolation, selector)},
    {"tag", SC_MEMBER(ScViolation, tag), NEVER_NULL},
    {"classes", SC_MEMBER(ScViolation, classes)},
    {"name", SC_MEMBER(ScViolation, name)},
    {"fault", SC_MEMBER(ScViolation, fault)},
    {"measure", SC_MEMBER(ScViolation, measure)},
    {"basic", SC_MEMBER(ScViolation, is_basic)},
    {0},
};

static const ScField violations_fields[] = {
    {"found", FACT(violations), SC_ITEMS(ScViolation, violation_fields)},
    {"clipped", FACT(clipped)},
    {0},
};

static void keep_json(ScFacts *facts, const char *name, cJSON *value)
{
    sc_facts_put(facts, name, cJSON_Duplicate(value, true), (GDestroyNotify)cJSON_Delete);
}

static const ScField crawl_fields[] = {
    {"likeNotFound", FACT(like_not_found)},
    {"amongReal404s", FACT(among_real_404s)},
    {"isUnrendered", FACT(is_unrendered)},
    {0},
};

const ScField sc_sections[] = {
    {"load", SC_GROUP(load_fields), .then = default_final_url},
    {"requests", SC_GROUP(requests_fields)},
    {"held", FACT(held), SC_ITEMS(ScHeldWrite, sc_held_write_fields)},
    {"log", SC_GROUP(log_fields)},
    {"head", SC_GROUP(head_fields), .then = default_canonical},
    {"view", SC_GROUP(view_fields)},
    {"content", SC_GROUP(content_fields)},
    {"links", SC_GROUP(links_fields)},
    {"overlay", SC_GROUP(overlay_fields)},
    {"images", FACT(images), SC_ITEMS(ScImage, image_fields)},
    {"json_ld", FACT(json_ld), SC_ITEMS(ScJsonLd, json_ld_fields)},
    {"alternates", FACT(alternates), SC_ITEMS(ScAlternate, alternate_fields)},
    {"forms", FACT(forms), SC_ITEMS(ScFormTag, form_tag_fields)},
    {"outline", SC_GROUP(outline_fields), .then = finish_outline},
    {"lists", FACT(lists), .fields = sc_lists_fields},
    {"charts", FACT(charts), SC_ITEMS(ScChart, sc_chart_fields)},
    {SC_VIOLATIONS, SC_GROUP(violations_fields)},
    {SC_FACT_LOOK, .then = sc_record_read_look},
    {SC_FACT_EXPLORATION, FACT(exploration), .fields = sc_exploration_fields},
    {"session", .then = keep_json},
    {"crawl", SC_GROUP(crawl_fields)},
    {"clipped", FACT(clipped)},
    {"failed", FACT(failed), .then = assume_drawn},
    {"unfinished", SC_BITS(ScFacts, unfinished_passes, sc_pass_names)},
    {"variant", FACT(variant), .fields = sc_variant_fields},
    {"screens", FACT(screens), SC_ITEMS(ScScreen, sc_screen_fields)},
    {"screenLoads", .offset = offsetof(ScFacts, screen_loads), .kind = SC_FIELD_RECORDS},
    {"states", .offset = offsetof(ScFacts, states), .kind = SC_FIELD_RECORDS},
    {0},
};

void sc_section_read(ScReader *reader, const char *name, cJSON *value)
{
    const ScField *section = sc_field_find(sc_sections, name);
    if (section != NULL)
        sc_field_read(reader, section, reader->facts, value);
    else if (g_str_has_suffix(name, SC_SCREEN_SECTION_END))
        sc_record_read_look(reader->facts, name, value);
    else if (cJSON_IsArray(value))
        read_elements(reader->facts, name, value);
    /* A rule runs only on records that have the sections which it reads. */
    if (section != NULL && section->kind != SC_FIELD_NONE)
        sc_facts_put(reader->facts, name, reader->facts, NULL);
}
