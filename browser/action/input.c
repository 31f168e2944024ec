#include "browser/action/input.h"

#include "browser/steps/steps.h"
#include "net/timer.h"

#include <string.h>

/* Handlers that read keyCode, and the browser's own editing, go by these numbers. */
static const struct {
    const char *name;
    int number;
    const char *text;
    const char *code; /* If it is not the name. */
} named_keys[] = {
    {"Backspace", 8, NULL, NULL},
    {"Tab", 9, NULL, NULL},
    {"Enter", 13, "\r", NULL},
    {"Shift", 16, NULL, "ShiftLeft"},
    {"Control", 17, NULL, "ControlLeft"},
    {"Alt", 18, NULL, "AltLeft"},
    {"CapsLock", 20, NULL, NULL},
    {"Escape", 27, NULL, NULL},
    {" ", 32, " ", "Space"},
    {"PageUp", 33, NULL, NULL},
    {"PageDown", 34, NULL, NULL},
    {"End", 35, NULL, NULL},
    {"Home", 36, NULL, NULL},
    {"ArrowLeft", 37, NULL, NULL},
    {"ArrowUp", 38, NULL, NULL},
    {"ArrowRight", 39, NULL, NULL},
    {"ArrowDown", 40, NULL, NULL},
    {"Insert", 45, NULL, NULL},
    {"Delete", 46, NULL, NULL},
    {"Meta", 91, NULL, "MetaLeft"},
};

/* The other keys of a US keyboard, besides the letters: what each types alone, and with Shift. */
static const struct {
    char plain, shifted;
    int number;
    const char *code;
} character_keys[] = {
    {'0', ')', 48, "Digit0"},      {'1', '!', 49, "Digit1"},        {'2', '@', 50, "Digit2"},
    {'3', '#', 51, "Digit3"},      {'4', '$', 52, "Digit4"},        {'5', '%', 53, "Digit5"},
    {'6', '^', 54, "Digit6"},      {'7', '&', 55, "Digit7"},        {'8', '*', 56, "Digit8"},
    {'9', '(', 57, "Digit9"},      {';', ':', 186, "Semicolon"},    {'=', '+', 187, "Equal"},
    {',', '<', 188, "Comma"},      {'-', '_', 189, "Minus"},        {'.', '>', 190, "Period"},
    {'/', '?', 191, "Slash"},      {'`', '~', 192, "Backquote"},    {'[', '{', 219, "BracketLeft"},
    {'\\', '|', 220, "Backslash"}, {']', '}', 221, "BracketRight"}, {'\'', '"', 222, "Quote"},
};

#define F1_NUMBER 112

/* An error is no failure: input that closes a frame or leaves the page may not be acknowledged. */
static void on_handled(G_GNUC_UNUSED cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    sc_step_done(data);
}

/* Events are handled in order, so only the last needs `on_reply`. The visit's deadline ends the wait. */
static void send_event(ScStep *step, const char *method, cJSON *event, ScReplyFunc on_reply)
{
    const char *session = step->page->input_session;
    sc_tab_call(step->page->tab, (ScCall){session, method, event, on_reply, step,
                                          session != NULL ? SC_POP_UP_REPLY_MS : G_MAXINT});
}

static void send_mouse(ScStep *step, const char *type, int clicks, ScReplyFunc on_reply)
{
    const ScPointer *pointer = step->argument;
    cJSON *event = sc_params("type", cJSON_CreateString(type), "x", cJSON_CreateNumber(pointer->x), "y",
                             cJSON_CreateNumber(pointer->y), NULL);
    if (clicks > 0) {
        cJSON_AddStringToObject(event, "button", pointer->button != NULL ? pointer->button : "left");
        cJSON_AddNumberToObject(event, "clickCount", clicks);
    }
    send_event(step, "Input.dispatchMouseEvent", event, on_reply);
}

static void hover(ScStep *step)
{
    send_mouse(step, "mouseMoved", 0, on_handled);
}

static void release_button(ScStep *step)
{
    send_mouse(step, "mouseReleased", ((const ScPointer *)step->argument)->twice ? 2 : 1, on_handled);
}

static void press_button(ScStep *step)
{
    const ScPointer *pointer = step->argument;
    send_mouse(step, "mousePressed", 1, NULL);
    if (pointer->twice) {
        send_mouse(step, "mouseReleased", 1, NULL);
        send_mouse(step, "mousePressed", 2, NULL);
    }
    if (pointer->hold_ms > 0)
        sc_step_wake_in(step, pointer->hold_ms);
    else
        release_button(step);
}

unsigned sc_key_modifier(const char *name)
{
    static const char *const names[] = {"Alt", "Control", "Meta", "Shift"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_str_equal(name, names[i]))
            return 1U << i;
    }
    return 0;
}

static void add_position(cJSON *event, const char *code, int number)
{
    cJSON_AddStringToObject(event, "code", code);
    cJSON_AddNumberToObject(event, "windowsVirtualKeyCode", number);
}

static void describe_character(cJSON *event, char character)
{
    if (g_ascii_isalpha(character)) {
        g_autofree char *code = g_strdup_printf("Key%c", g_ascii_toupper(character));
        add_position(event, code, g_ascii_toupper(character));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(character_keys); i++) {
        if (character == character_keys[i].plain || character == character_keys[i].shifted)
            add_position(event, character_keys[i].code, character_keys[i].number);
    }
}

static bool needs_shift(char character)
{
    for (size_t i = 0; i < G_N_ELEMENTS(character_keys); i++) {
        if (character == character_keys[i].shifted)
            return true;
    }
    return g_ascii_isupper(character);
}

/* Adds the key's code and number, as on a US keyboard. Returns the text that it types, or NULL. */
static const char *describe_key(cJSON *event, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++) {
        if (!g_str_equal(name, named_keys[i].name))
            continue;
        add_position(event, named_keys[i].code != NULL ? named_keys[i].code : name, named_keys[i].number);
        return named_keys[i].text;
    }
    guint64 function = 0;
    if (strlen(name) == 1)
        describe_character(event, *name);
    else if (*name == 'F' && g_ascii_string_to_unsigned(name + 1, 10, 1, 24, &function, NULL))
        add_position(event, name, F1_NUMBER + (int)function - 1);
    return g_utf8_strlen(name, -1) == 1 ? name : NULL;
}

static cJSON *key_event(const ScKeystroke *key, bool is_down)
{
    cJSON *event = sc_params("key", cJSON_CreateString(key->name), "modifiers",
                             cJSON_CreateNumber(key->modifiers), NULL);
    const char *text = describe_key(event, key->name);
    bool types = is_down && text != NULL && (key->modifiers & ~(unsigned)SC_MODIFIER_SHIFT) == 0;
    cJSON_AddStringToObject(event, "type", types ? "keyDown" : (is_down ? "rawKeyDown" : "keyUp"));
    if (types)
        cJSON_AddStringToObject(event, "text", text);
    return event;
}

static void send_key(ScStep *step, const ScKeystroke *key, ScReplyFunc on_reply)
{
    if (key->motion == SC_KEY_STROKE)
        send_event(step, "Input.dispatchKeyEvent", key_event(key, true), NULL);
    send_event(step, "Input.dispatchKeyEvent", key_event(key, key->motion == SC_KEY_DOWN), on_reply);
}

static void move_key(ScStep *step)
{
    send_key(step, step->argument, on_handled);
}

/* Each key waits for the one before, since its handler may move the focus. */
static void type_next(G_GNUC_UNUSED cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    size_t *typed = step->state;
    const char *rest = (const char *)step->argument + *typed;
    if (*rest == '\0') {
        sc_step_done(step);
        return;
    }
    g_autofree char *character = g_strndup(rest, (size_t)(g_utf8_find_next_char(rest, NULL) - rest));
    *typed += strlen(character);
    if (*character == '\n' || g_ascii_isprint(*character))
        send_key(step,
                 &(ScKeystroke){.name = *character == '\n' ? "Enter" : character,
                                .modifiers = needs_shift(*character) ? SC_MODIFIER_SHIFT : 0},
                 type_next);
    else
        send_event(step, "Input.insertText", sc_params("text", cJSON_CreateString(character), NULL),
                   type_next);
}

static void type_text(ScStep *step)
{
    type_next(NULL, NULL, step);
}

static void insert_text(ScStep *step)
{
    send_event(step, "Input.insertText", sc_params("text", cJSON_CreateString(step->argument), NULL),
               on_handled);
}

static void settle(ScStep *step)
{
    ScLivePage *page = step->page;
    if (page->phase == SC_PAGE_READY) {
        page->scrolled = page->had_input = true;
        sc_requests_renew_patience(page->requests, sc_now_ms());
    }
    sc_step_run(step, SC_STEPS({&sc_step_settle, NULL}), sc_step_done);
}

const ScStepKind sc_step_hover = {.start = hover};
const ScStepKind sc_step_click = {.start = press_button, .on_wake = release_button};
const ScStepKind sc_step_key = {.start = move_key};
const ScStepKind sc_step_type = {.state_size = sizeof(size_t), .start = type_text};
const ScStepKind sc_step_insert = {.start = insert_text};
const ScStepKind sc_step_settle_input = {.repeatable = true, .start = settle};
