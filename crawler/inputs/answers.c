#include "crawler/inputs/answers.h"

#include "crawler/inputs/markup.h"
#include "model/text.h"

#include <string.h>
#include <zlib.h>

/* One connection stays free for what the crawl itself has to ask. */
#define MAX_OPEN (SC_MAX_FETCHES_PER_HOST - 1)
#define MAX_ADDRESSES 100000
#define MAX_TEXT_BYTES ((size_t)6 * 1024 * 1024)
/* Such a file is compressed, so one that has its length and starts as it does is the same. */
#define COMPRESSED "\\.(avif|gif|gz|jpe?g|m4[av]|mov|mp[34]|ogg|png|webm|webp|woff2?|zip)$"
#define MAX_COMPRESSED_BYTES ((size_t)256 * 1024)
/* The browser is then left to find out what is wrong. */
#define PATIENCE_MS 5000
#define MAX_FAILURES 3

typedef struct Address Address;

typedef struct {
    Address *address;
    ScFetch *fetch;
    ScResponse *response;
} Side;

struct Address {
    ScAnswers *answers;
    char *local;
    bool is_file;
    ScAnswered own;   /* Without what it names. */
    GArray *renames;  /* ScRename: those that are not yet known to be hashes. Or NULL. */
    GPtrArray *named; /* Address *, or NULL. */
    unsigned walk;    /* The last that came by. */
    Side sides[SC_SIDE_COUNT];
};

struct ScAnswers {
    ScAnswersSettings settings;
    GHashTable *addresses; /* By `local`. */
    GHashTable *renames;   /* The reference's hash for each of the preview's. */
    GHashTable *digests;   /* The set of those of the folder's pages. */
    GQueue waiting;
    unsigned open;
    unsigned failures;
    unsigned walks;
};

struct ScPackedText {
    uLong length, packed_length;
    Bytef bytes[];
};

static ScPackedText *pack(const char *text)
{
    uLong room = compressBound(strlen(text));
    ScPackedText *packed = g_malloc(sizeof *packed + room);
    packed->length = strlen(text);
    packed->packed_length = room;
    compress2(packed->bytes, &packed->packed_length, (const Bytef *)text, packed->length, Z_BEST_SPEED);
    return g_realloc(packed, sizeof *packed + packed->packed_length);
}

char *sc_packed_text_read(const ScPackedText *packed)
{
    uLong length = packed->length;
    char *text = g_malloc0(length + 1);
    uncompress((Bytef *)text, &length, packed->bytes, packed->packed_length);
    return text;
}

static void free_address(gpointer data)
{
    Address *address = data;
    for (int side = 0; side < SC_SIDE_COUNT; side++) {
        sc_fetch_cancel(address->sides[side].fetch);
        sc_response_free(address->sides[side].response);
    }
    g_clear_pointer(&address->renames, g_array_unref);
    g_clear_pointer(&address->named, g_ptr_array_unref);
    g_free(address->own.record);
    g_free(address->local);
    g_free(address);
}

ScAnswers *sc_answers_new(const ScAnswersSettings *settings)
{
    ScAnswers answers = {*settings, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_address),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                         .digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&answers, sizeof answers);
}

void sc_answers_free(ScAnswers *answers)
{
    if (answers == NULL)
        return;
    g_queue_clear(&answers->waiting);
    g_hash_table_unref(answers->addresses);
    g_hash_table_unref(answers->renames);
    g_hash_table_unref(answers->digests);
    g_free(answers);
}

/* NULL past the limit. Files go first, so that the pages which name them are decided soon. */
static Address *address_of(ScAnswers *answers, const ScUrl *url, bool is_file)
{
    g_autofree char *local = g_strndup(sc_url_local(url), strcspn(sc_url_local(url), "#"));
    Address *address = g_hash_table_lookup(answers->addresses, local);
    if (address != NULL || g_hash_table_size(answers->addresses) >= MAX_ADDRESSES)
        return address;
    address = g_new(Address, 1);
    *address = (Address){answers, g_steal_pointer(&local), is_file,
                         .sides = {{.address = address}, {.address = address}}};
    g_hash_table_insert(answers->addresses, address->local, address);
    (is_file ? g_queue_push_head : g_queue_push_tail)(&answers->waiting, address);
    return address;
}

/* Another site's file has one address for both. */
static void add_named(Address *address, const GPtrArray *urls, bool are_files)
{
    SC_EACH_POINTER (const ScUrl, url, urls) {
        if (!sc_url_same_origin(url, address->answers->settings.sites[SC_SIDE_CHECKED]->start))
            continue;
        Address *named = address_of(address->answers, url, are_files);
        if (named == NULL)
            address->own.likeness = SC_LIKENESS_UNKNOWN;
        else
            g_ptr_array_add(address->named, named);
    }
}

/* Whether the folder has served it under no other address. One that it has may be its fallback. */
static bool note_page(ScAnswers *answers, const ScResponse *page)
{
    char *digest = sc_page_digest(page->body->str, page->body->len);
    g_hash_table_remove(answers->settings.changes->unseen, digest);
    return g_hash_table_add(answers->digests, digest);
}

static void read_answer(Address *address, const ScResponse *ours)
{
    ScAnswers *answers = address->answers;
    const ScFolderChanges *changes = answers->settings.changes;
    bool is_page = sc_type_is_html(ours->content_type);
    bool is_first = changes != NULL && is_page && ours->status == 200 && note_page(answers, ours);
    if (address->own.likeness < SC_LIKENESS_RENAMED ||
        (ours->location == NULL && !sc_type_is_text(ours->content_type)))
        return;
    /* Two folders are served on one host, which is neither's own. */
    const char *production_host =
        changes == NULL ? answers->settings.sites[SC_SIDE_REFERENCE]->start->host : NULL;
    g_auto(ScMarkup) markup = sc_markup_read(ours, changes != NULL ? changes->names : NULL, production_host);
    address->own.checks_host = markup.checks_host;
    address->own.has_scripts = markup.has_scripts;
    address->own.mentions = markup.mentions;
    g_autofree char *record =
        is_first && markup.record != NULL ? cJSON_PrintUnformatted(markup.record) : NULL;
    address->own.record = record != NULL ? pack(record) : NULL;
    address->named = g_ptr_array_new();
    add_named(address, markup.files, true);
    add_named(address, markup.frames, address->is_file);
}

static void compare(Address *address, const ScResponse *ours, const ScResponse *theirs)
{
    ScAnswers *answers = address->answers;
    g_autoptr(GArray) renames = sc_renames_new();
    address->own =
        (ScAnswered){sc_likeness_of(ours, theirs, answers->settings.is_kept_from_index, renames),
                     .status = ours->status, .bytes = ours->clipped ? -1 : (gint64)ours->body->len};
    SC_EACH (const ScRename, rename, renames) {
        if (rename->is_in_name && !g_hash_table_contains(answers->renames, rename->ours))
            g_hash_table_insert(answers->renames, g_strdup(rename->ours), g_strdup(rename->theirs));
    }
    address->renames = address->own.likeness == SC_LIKENESS_RENAMED ? g_steal_pointer(&renames) : NULL;
    read_answer(address, ours);
    if (answers->settings.changes != NULL && ours->status == 200 && !sc_type_is_html(ours->content_type))
        address->own.record = pack("{\"load\":{\"isFile\":true}}");
    /* With scripts, a host's page for a missing file may be the whole app. */
    else if (answers->settings.changes != NULL && ours->status == 404 && !address->own.has_scripts)
        address->own.record = pack("{}");
}

static void ask_waiting(ScAnswers *answers);

static void on_response(ScResponse *response, void *data)
{
    Side *side = data;
    Address *address = side->address;
    ScAnswers *answers = address->answers;
    side->fetch = NULL;
    side->response = response;
    /* A site that asks for a pause needs all its patience for the pages. */
    answers->failures +=
        response->status == 429
            ? MAX_FAILURES
            : (response->status == 0 && response->failure != SC_FAILURE_BLOCKED) || response->status == 503;
    if (address->sides[SC_SIDE_CHECKED].response == NULL ||
        address->sides[SC_SIDE_REFERENCE].response == NULL)
        return;
    g_autoptr(ScResponse) ours = g_steal_pointer(&address->sides[SC_SIDE_CHECKED].response);
    g_autoptr(ScResponse) theirs = g_steal_pointer(&address->sides[SC_SIDE_REFERENCE].response);
    compare(address, ours, theirs);
    answers->open--;
    ask_waiting(answers);
    answers->settings.on_answer(answers->settings.data);
}

static ScUrl *url_on(const Address *address, int side)
{
    const ScAnswers *answers = address->answers;
    g_autofree char *renamed = sc_text_renamed(address->local, answers->renames);
    g_autofree char *href = g_strconcat(answers->settings.sites[side]->start->origin,
                                        side == SC_SIDE_REFERENCE ? renamed : address->local, NULL);
    return sc_url_parse(href);
}

static bool may_ask(const Address *address, int side)
{
    const ScAnswersSettings *settings = &address->answers->settings;
    g_autoptr(ScUrl) url = url_on(address, side);
    /* No browser may ever have asked for what a document names, so only a file's name is taken at its word.
     */
    bool is_file =
        address->is_file && sc_text_matches(address->local, "^[^?]*\\.(?!php|aspx?|jsp|cgi)\\w+($|\\?)");
    ScOutgoing request = {.method = "GET", .url = url, .kind = is_file ? SC_REQUEST_FILE : SC_REQUEST_PAGE};
    return url != NULL && address->answers->failures < MAX_FAILURES &&
           sc_policy_skip_reason(&settings->traffic->policy, settings->sites[side], &request) == NULL;
}

static void ask(Address *address, int side)
{
    const ScAnswersSettings *settings = &address->answers->settings;
    g_autoptr(ScUrl) url = url_on(address, side);
    bool is_compressed = address->is_file && sc_text_matches(url->path, COMPRESSED);
    ScRequest request = {.url = url,
                         .site = settings->sites[side],
                         .accept = address->is_file ? SC_ACCEPT_ANY : SC_ACCEPT_DOCUMENT,
                         .max_body_bytes = is_compressed ? MAX_COMPRESSED_BYTES : MAX_TEXT_BYTES,
                         .timeout_ms = PATIENCE_MS,
                         .once = true,
                         .no_redirects = true,
                         .on_done = on_response,
                         .data = &address->sides[side]};
    address->sides[side].fetch = sc_fetch_start(settings->fetcher, &request);
}

static void ask_waiting(ScAnswers *answers)
{
    for (Address *address;
         answers->open < MAX_OPEN && (address = g_queue_pop_head(&answers->waiting)) != NULL;) {
        if (!may_ask(address, SC_SIDE_CHECKED) || !may_ask(address, SC_SIDE_REFERENCE)) {
            address->own.likeness = SC_LIKENESS_UNKNOWN;
            continue;
        }
        answers->open++;
        for (int side = 0; side < SC_SIDE_COUNT; side++)
            ask(address, side);
    }
}

/* A table of hashes names no files, so it waits for the answers that do. */
static ScLikeness own_likeness(Address *address)
{
    const ScAnswers *answers = address->answers;
    for (guint i = 0; address->renames != NULL && i < address->renames->len; i++) {
        const ScRename *rename = &g_array_index(address->renames, ScRename, i);
        if (sc_text_equal(g_hash_table_lookup(answers->renames, rename->ours), rename->theirs))
            continue;
        if (answers->open > 0)
            return SC_LIKENESS_PENDING;
        address->own.likeness = SC_LIKENESS_DIFFERENT;
    }
    g_clear_pointer(&address->renames, g_array_unref);
    return address->own.likeness;
}

ScAnswered sc_answers_to(ScAnswers *answers, const ScUrl *url, bool is_file)
{
    Address *first = address_of(answers, url, is_file);
    if (first == NULL)
        return (ScAnswered){.likeness = SC_LIKENESS_UNKNOWN};
    ask_waiting(answers);
    ScAnswered all = first->own;
    all.likeness = SC_LIKENESS_SAME;
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, first);
    first->walk = ++answers->walks;
    for (guint i = 0; i < reached->len && all.likeness != SC_LIKENESS_PENDING; i++) {
        Address *address = reached->pdata[i];
        ScLikeness own = own_likeness(address);
        /* A document's own hashes only matter for the files that it loads, which are judged by themselves. */
        all.likeness =
            MIN(all.likeness, own == SC_LIKENESS_RENAMED && i == 0 && !is_file ? SC_LIKENESS_SAME : own);
        all.has_scripts |= address->own.has_scripts;
        all.checks_host |= address->own.checks_host;
        all.mentions |= address->own.mentions;
        for (guint n = 0; address->named != NULL && n < address->named->len; n++) {
            Address *named = address->named->pdata[n];
            if (named->walk != answers->walks)
                g_ptr_array_add(reached, named);
            named->walk = answers->walks;
        }
    }
    return all;
}
