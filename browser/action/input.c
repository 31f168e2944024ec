/* Gives a page real input, as a mouse and a keyboard do. Events are handled in order, so only the last is
 * waited for. An error is no failure: input that closes a frame or leaves the page may not be acknowledged.
 */
#include "browser/action/verbs.h"
#include "browser/steps/steps.h"
#include "model/text.h"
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
#define SHIFT_BIT 8U

static const char *button_of(const ScAction *action)
{
    static const char *const buttons[][2] = {
        {"auxiliary", "middle"}, {"secondary", "right"}, {"back", "back"}, {"forward", "forward"}};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        if (sc_text_equal(sc_json_string(action->details, "button"), buttons[i][0]))
            return buttons[i][1];
    }
    return "left";
}

static void send_mouse(ScStep *step, const char *type, int clicks, ScReplyFunc on_reply)
{
    const ScPerformer *performer = sc_performer_of(step);
    cJSON *event = sc_params("type", cJSON_CreateString(type), "x", cJSON_CreateNumber(performer->pointer.x),
                             "y", cJSON_CreateNumber(performer->pointer.y), NULL);
    if (clicks > 0) {
        cJSON_AddStringToObject(event, "button", button_of(&performer->action));
        cJSON_AddNumberToObject(event, "clickCount", clicks);
    }
    sc_frame_call(step, "Input.dispatchMouseEvent", event, on_reply);
}

static void hover(ScStep *step)
{
    send_mouse(step, "mouseMoved", 0, sc_step_done_on_reply);
}

static void release_button(ScStep *step)
{
    int clicks = sc_performer_of(step)->action.verb == SC_VERB_DOUBLE_CLICK ? 2 : 1;
    send_mouse(step, "mouseReleased", clicks, sc_step_done_on_reply);
}

static void press_button(ScStep *step)
{
    const ScAction *action = &sc_performer_of(step)->action;
    int hold_ms = sc_json_int(action->details, "duration");
    send_mouse(step, "mousePressed", 1, NULL);
    if (action->verb == SC_VERB_DOUBLE_CLICK) {
        send_mouse(step, "mouseReleased", 1, NULL);
        send_mouse(step, "mousePressed", 2, NULL);
    }
    if (hold_ms > 0) {
        sc_step_allow(step, hold_ms + step->page->settings->timeout_ms);
        sc_step_wake_in(step, hold_ms);
    } else {
        release_button(step);
    }
}

/* The protocol's bit for that key, or 0. */
static unsigned modifier_of(const char *name)
{
    static const char *const names[] = {"Alt", "Control", "Meta", "Shift"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_str_equal(name, names[i]))
            return 1U << i;
    }
    return 0;
}

/* A key of a US keyboard. */
typedef struct {
    const char *code; /* NULL if it has no such key. */
    int number;
    const char *text; /* What it types, or NULL. */
    bool needs_shift;
} Key;

static Key key_called(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++) {
        const char *code = named_keys[i].code != NULL ? named_keys[i].code : name;
        if (g_str_equal(name, named_keys[i].name))
            return (Key){code, named_keys[i].number, named_keys[i].text, false};
    }
    for (size_t i = 0; i < G_N_ELEMENTS(character_keys) && strlen(name) == 1; i++) {
        bool is_shifted = *name == character_keys[i].shifted;
        if (is_shifted || *name == character_keys[i].plain)
            return (Key){character_keys[i].code, character_keys[i].number, name, is_shifted};
    }
    if (strlen(name) == 1 && g_ascii_isalpha(*name)) {
        g_autofree char *code = g_strdup_printf("Key%c", g_ascii_toupper(*name));
        return (Key){g_intern_string(code), g_ascii_toupper(*name), name, g_ascii_isupper(*name)};
    }
    guint64 function = 0;
    if (*name == 'F' && g_ascii_string_to_unsigned(name + 1, 10, 1, 24, &function, NULL))
        return (Key){.code = name, .number = F1_NUMBER + (int)function - 1};
    return (Key){.text = g_utf8_strlen(name, -1) == 1 ? name : NULL};
}

static void send_key(ScStep *step, const char *name, unsigned modifiers, bool is_down, ScReplyFunc on_reply)
{
    cJSON *event =
        sc_params("key", cJSON_CreateString(name), "modifiers", cJSON_CreateNumber(modifiers), NULL);
    Key key = key_called(name);
    if (key.code != NULL) {
        cJSON_AddStringToObject(event, "code", key.code);
        cJSON_AddNumberToObject(event, "windowsVirtualKeyCode", key.number);
    }
    bool types = is_down && key.text != NULL && (modifiers & ~SHIFT_BIT) == 0;
    cJSON_AddStringToObject(event, "type", types ? "keyDown" : (is_down ? "rawKeyDown" : "keyUp"));
    if (types)
        cJSON_AddStringToObject(event, "text", key.text);
    sc_frame_call(step, "Input.dispatchKeyEvent", event, on_reply);
}

void sc_strike_key(ScStep *step, const char *name, ScReplyFunc on_reply)
{
    unsigned modifiers = key_called(name).needs_shift ? SHIFT_BIT : 0;
    send_key(step, name, modifiers, true, NULL);
    send_key(step, name, modifiers, false, on_reply);
}

const char *sc_type_character(ScStep *step, const char *text, ScReplyFunc on_reply)
{
    const char *rest = g_utf8_find_next_char(text, NULL);
    g_autofree char *character = g_strndup(text, (size_t)(rest - text));
    if (*character == '\n' || g_ascii_isprint(*character))
        sc_strike_key(step, *character == '\n' ? "Enter" : character, on_reply);
    else
        sc_frame_call(step, "Input.insertText", sc_params("text", sc_json_text(character), NULL), on_reply);
    return rest;
}

static void move_key(ScStep *step)
{
    ScPerformer *performer = sc_performer_of(step);
    bool is_down = performer->action.verb == SC_VERB_KEY_DOWN;
    const char *name = sc_json_string(performer->action.details, "key");
    unsigned modifier = modifier_of(name);
    performer->modifiers = is_down ? performer->modifiers | modifier : performer->modifiers & ~modifier;
    send_key(step, name, performer->modifiers, is_down, sc_step_done_on_reply);
}

static void settle(ScStep *step)
{
    ScLivePage *page = step->page;
    if (page->phase == SC_PAGE_READY) {
        page->seems_busy_at_rest |= !page->had_input && page->readiness.loading;
        page->scrolled = page->had_input = true;
        sc_requests_renew_patience(page->requests, sc_now_ms());
    }
    sc_step_run(step, SC_STEPS({&sc_step_settle, NULL}), sc_step_done);
}

const ScStepKind sc_step_hover = {.start = hover};
const ScStepKind sc_step_click = {.start = press_button, .on_wake = release_button};
const ScStepKind sc_step_move_key = {.start = move_key};
const ScStepKind sc_step_settle_input = {.repeatable = true, .start = settle};
