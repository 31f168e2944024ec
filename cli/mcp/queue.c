#include "cli/mcp/queue.h"

#include "cli/mcp/job.h"
#include "model/each.h"
#include "net/timer.h"

/* So that a short run need not wait for a long one. Each takes a browser. */
#define MAX_RUNNING 2
#define MAX_ENTRIES 8
/* A file that changes by itself must not keep a long run from ever ending. */
#define MAX_RESTARTS 2
/* After this long without a call, nobody is coming back. */
#define FORGET_AFTER_MS (5 * 60 * 1000)

/* One job, from the first call that asks for it until its result has been given. */
typedef struct {
    ScMcpQueue *queue;
    ScTool tool;
    char **arguments;
    unsigned folder_number;
    ScMcpJob *job; /* NULL while it waits for its turn. */
    bool is_done;
    bool is_superseded; /* A snapshot was asked for later, so the same call now means another comparison. */
    unsigned restarts;
    GPtrArray *waiters; /* Waiter * */
    ScTimer *forget;
} Entry;

typedef struct {
    Entry *entry;
    ScMcpCall *call;
    ScTimer *deadline;
} Waiter;

struct ScMcpQueue {
    ScMcpContext context;
    GPtrArray *entries; /* Entry *, the oldest first. */
    void (*on_answered)(void *data);
    void *data;
};

static void waiter_free(gpointer data)
{
    Waiter *waiter = data;
    sc_timer_free(waiter->deadline);
    g_free(waiter);
}

static void entry_free(gpointer data)
{
    Entry *entry = data;
    sc_mcp_job_free(entry->job);
    g_strfreev(entry->arguments);
    g_ptr_array_unref(entry->waiters);
    sc_timer_free(entry->forget);
    g_free(entry);
}

/* A snapshot writes the file that a gate reads. */
static bool must_take_turns(const Entry *a, const Entry *b)
{
    return a->tool != SC_TOOL_CHECK && b->tool != SC_TOOL_CHECK &&
           (a->tool == SC_TOOL_SNAPSHOT || b->tool == SC_TOOL_SNAPSHOT);
}

static bool may_start(const Entry *entry)
{
    unsigned running = 0;
    bool is_earlier = true;
    SC_EACH_POINTER (const Entry, other, entry->queue->entries) {
        is_earlier &= other != entry;
        bool is_running = other->job != NULL && !other->is_done;
        if ((is_running || (is_earlier && !other->is_done)) && must_take_turns(entry, other))
            return false;
        running += is_running;
    }
    return running < MAX_RUNNING;
}

static void on_progress(void *data)
{
    const Entry *entry = data;
    SC_EACH_POINTER (const Waiter, waiter, entry->waiters)
        sc_mcp_call_report_progress(waiter->call, sc_mcp_job_progress(entry->job));
}

static void on_done(void *data);

static void start_jobs(ScMcpQueue *queue)
{
    SC_EACH_POINTER (Entry, entry, queue->entries) {
        if (entry->job == NULL && may_start(entry))
            entry->job =
                sc_mcp_job_start(&queue->context, entry->tool, entry->arguments, entry->folder_number,
                                 &(ScMcpJobHandlers){on_progress, on_done, entry});
    }
}

static void forget(void *data)
{
    ScMcpQueue *queue = ((Entry *)data)->queue;
    g_ptr_array_remove(queue->entries, data);
    start_jobs(queue);
}

static void give_result(Entry *entry)
{
    ScMcpQueue *queue = entry->queue;
    const ScMcpAnswer *answer = sc_mcp_job_conclude(entry->job);
    SC_EACH_POINTER (const Waiter, waiter, entry->waiters)
        sc_mcp_call_answer(waiter->call, answer);
    forget(entry);
    queue->on_answered(queue->data);
}

static void on_done(void *data)
{
    Entry *entry = data;
    entry->is_done = true;
    if (entry->waiters->len > 0) {
        give_result(entry);
        return;
    }
    sc_timer_start(entry->forget, FORGET_AFTER_MS);
    start_jobs(entry->queue);
}

static void on_deadline(void *data)
{
    Waiter *waiter = data;
    Entry *entry = waiter->entry;
    ScMcpQueue *queue = entry->queue;
    g_auto(ScMcpAnswer) answer = sc_mcp_answer_init();
    sc_mcp_answer_say(&answer, "Not done yet, so there is no result. %s",
                      entry->job != NULL ? sc_mcp_job_progress(entry->job)
                                         : "It waits for an earlier call's run.");
    if (entry->restarts > 0)
        sc_mcp_answer_say(&answer, "It was started again, since a file of the project had changed.");
    sc_mcp_answer_say(&answer,
                      "The run goes on. Call %s again with the same arguments, and edit nothing until then.",
                      sc_tool_name(entry->tool));
    sc_mcp_call_answer(waiter->call, &answer);
    g_ptr_array_remove(entry->waiters, waiter);
    /* A snapshot is always finished, since the next gate counts on it. */
    if (entry->waiters->len == 0 && entry->tool != SC_TOOL_SNAPSHOT)
        sc_timer_start(entry->forget, entry->is_superseded ? 0 : FORGET_AFTER_MS);
    queue->on_answered(queue->data);
}

static Entry *find_entry(const ScMcpQueue *queue, ScTool tool, char *const *arguments)
{
    SC_EACH_POINTER (Entry, entry, queue->entries) {
        if (entry->tool == tool && !entry->is_superseded &&
            g_strv_equal((const char *const *)entry->arguments, (const char *const *)arguments))
            return entry;
    }
    return NULL;
}

/* Answers that are read together must not name the same report. */
static unsigned free_folder_number(const ScMcpQueue *queue)
{
    gulong taken = 0;
    SC_EACH_POINTER (const Entry, entry, queue->entries)
        taken |= entry->tool != SC_TOOL_SNAPSHOT ? 1UL << entry->folder_number : 0;
    return (unsigned)g_bit_nth_lsf(~taken, -1);
}

static void supersede_gates(const ScMcpQueue *queue)
{
    SC_EACH_POINTER (Entry, entry, queue->entries) {
        entry->is_superseded |= entry->tool == SC_TOOL_GATE && entry->arguments[1] == NULL;
        if (entry->is_superseded && entry->waiters->len == 0)
            sc_timer_start(entry->forget, 0);
    }
}

static Entry *add_entry(ScMcpQueue *queue, ScTool tool, char *const *arguments)
{
    if (tool == SC_TOOL_SNAPSHOT)
        supersede_gates(queue);
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){queue,
                     tool,
                     g_strdupv((char **)arguments),
                     free_folder_number(queue),
                     .waiters = g_ptr_array_new_with_free_func(waiter_free),
                     .forget = sc_timer_new(&queue->context.main_loop->loop, forget, entry)};
    g_ptr_array_add(queue->entries, entry);
    return entry;
}

/* A snapshot is wanted of the site before the edit, so starting it again would lose what it has of that. */
static void restart_if_outdated(Entry *entry)
{
    if (entry->job == NULL || entry->tool == SC_TOOL_SNAPSHOT || entry->restarts == MAX_RESTARTS ||
        !sc_mcp_job_is_outdated(entry->job))
        return;
    g_clear_pointer(&entry->job, sc_mcp_job_free);
    entry->is_done = false;
    entry->restarts++;
}

static void wait_for(Entry *entry, ScMcpCall *call)
{
    const ScMcpContext *context = &entry->queue->context;
    Waiter *waiter = g_new(Waiter, 1);
    *waiter = (Waiter){entry, call, sc_timer_new(&context->main_loop->loop, on_deadline, waiter)};
    sc_timer_start(waiter->deadline, context->options->answer_within_ms);
    g_ptr_array_add(entry->waiters, waiter);
    sc_timer_stop(entry->forget);
    restart_if_outdated(entry);
    if (entry->is_done)
        give_result(entry);
    else
        start_jobs(entry->queue);
}

void sc_mcp_queue_add(ScMcpQueue *queue, ScMcpCall *call, ScTool tool, char *const *arguments)
{
    Entry *entry = find_entry(queue, tool, arguments);
    if (tool != SC_TOOL_EXPLAIN && (entry != NULL || queue->entries->len < MAX_ENTRIES)) {
        wait_for(entry != NULL ? entry : add_entry(queue, tool, arguments), call);
        return;
    }
    g_auto(ScMcpAnswer) answer = sc_mcp_answer_init();
    if (tool == SC_TOOL_EXPLAIN)
        sc_mcp_context_explain(&queue->context, arguments[0], &answer);
    else
        sc_mcp_answer_fail(&answer, "%d other calls have yet to get their results. Get those first.",
                           MAX_ENTRIES);
    sc_mcp_call_answer(call, &answer);
}

void sc_mcp_queue_cancel(ScMcpQueue *queue, const ScMcpCall *call)
{
    SC_EACH_POINTER (Entry, entry, queue->entries) {
        SC_EACH_POINTER (Waiter, waiter, entry->waiters) {
            if (waiter->call != call)
                continue;
            g_ptr_array_remove(entry->waiters, waiter);
            if (entry->waiters->len == 0)
                forget(entry);
            return;
        }
    }
}

ScMcpQueue *sc_mcp_queue_new(ScMainLoop *main_loop, const ScOptions *options, void (*on_answered)(void *data),
                             void *data)
{
    ScMcpQueue queue = {sc_mcp_context_init(main_loop, options), g_ptr_array_new_with_free_func(entry_free),
                        on_answered, data};
    return g_memdup2(&queue, sizeof queue);
}

void sc_mcp_queue_free(ScMcpQueue *queue)
{
    g_ptr_array_unref(queue->entries);
    sc_mcp_context_clear(&queue->context);
    g_free(queue);
}
