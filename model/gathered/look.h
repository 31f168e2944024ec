/* How a page is drawn at one width: its elements, with their boxes and styles. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SC_LOOK_MAX_ELEMENTS 200000
/* The sections of the record with the page as it loaded, and in a phone's window. screen.h has the others. */
#define SC_FACT_LOOK "look"
#define SC_FACT_PHONE_LOOK "phone_look"
#define SC_NO_ELEMENT (-1)

/* In CSS pixels from the corner of the document. */
typedef struct {
    double left, top, right, bottom;
} ScRect;

/* The CSS properties that are read. "decoration" is what ::before and ::after paint, or "none"; it is empty
 * if they were not read. Those after it are empty for a run of text. */
#define SC_CSS_PROPERTIES(ROW) \
    ROW(SC_CSS_DISPLAY, "display") \
    ROW(SC_CSS_VISIBILITY, "visibility") \
    ROW(SC_CSS_OPACITY, "opacity") \
    ROW(SC_CSS_POSITION, "position") \
    ROW(SC_CSS_POINTER_EVENTS, "pointer-events") \
    ROW(SC_CSS_CURSOR, "cursor") \
    ROW(SC_CSS_COLOR, "color") \
    ROW(SC_CSS_TEXT_FILL, "-webkit-text-fill-color") \
    ROW(SC_CSS_TEXT_STROKE, "-webkit-text-stroke-width") \
    ROW(SC_CSS_TEXT_SHADOW, "text-shadow") \
    ROW(SC_CSS_BACKGROUND_COLOR, "background-color") \
    ROW(SC_CSS_BACKGROUND_IMAGE, "background-image") \
    ROW(SC_CSS_BACKGROUND_CLIP, "background-clip") \
    ROW(SC_CSS_FONT_FAMILY, "font-family") \
    ROW(SC_CSS_FONT_SIZE, "font-size") \
    ROW(SC_CSS_FONT_WEIGHT, "font-weight") \
    ROW(SC_CSS_FONT_STYLE, "font-style") \
    ROW(SC_CSS_TEXT_TRANSFORM, "text-transform") \
    ROW(SC_CSS_TEXT_DECORATION, "text-decoration-line") \
    ROW(SC_CSS_LETTER_SPACING, "letter-spacing") \
    ROW(SC_CSS_BORDER_STYLE, "border-style") \
    ROW(SC_CSS_BORDER_WIDTH, "border-width") \
    ROW(SC_CSS_BORDER_COLOR, "border-color") \
    ROW(SC_CSS_BORDER_RADIUS, "border-radius") \
    ROW(SC_CSS_BOX_SHADOW, "box-shadow") \
    ROW(SC_CSS_PADDING, "padding") \
    ROW(SC_CSS_MARGIN, "margin") \
    ROW(SC_CSS_DECORATION, "decoration") \
    ROW(SC_CSS_OVERFLOW_X, "overflow-x") \
    ROW(SC_CSS_OVERFLOW_Y, "overflow-y") \
    ROW(SC_CSS_TEXT_OVERFLOW, "text-overflow") \
    ROW(SC_CSS_LINE_CLAMP, "-webkit-line-clamp") \
    ROW(SC_CSS_CLIP, "clip") \
    ROW(SC_CSS_CLIP_PATH, "clip-path") \
    ROW(SC_CSS_MASK_IMAGE, "mask-image") \
    ROW(SC_CSS_FILTER, "filter") \
    ROW(SC_CSS_BLEND_MODE, "mix-blend-mode") \
    ROW(SC_CSS_TRANSFORM, "transform") \
    ROW(SC_CSS_OBJECT_FIT, "object-fit") \
    ROW(SC_CSS_LINE_HEIGHT, "line-height") \
    ROW(SC_CSS_TEXT_ALIGN, "text-align") \
    ROW(SC_CSS_WIDTH, "width") \
    ROW(SC_CSS_HEIGHT, "height") \
    ROW(SC_CSS_MAX_WIDTH, "max-width") \
    ROW(SC_CSS_MIN_HEIGHT, "min-height") \
    ROW(SC_CSS_FLOAT, "float") \
    ROW(SC_CSS_FLEX_DIRECTION, "flex-direction") \
    ROW(SC_CSS_FLEX_BASIS, "flex-basis") \
    ROW(SC_CSS_JUSTIFY_CONTENT, "justify-content") \
    ROW(SC_CSS_ALIGN_ITEMS, "align-items") \
    ROW(SC_CSS_GRID_COLUMNS, "grid-template-columns") \
    ROW(SC_CSS_GAP, "gap") \
    ROW(SC_CSS_LIST_STYLE, "list-style-type")

#define SC_CSS_CONSTANT(constant, name) constant,
typedef enum {
    SC_CSS_PROPERTIES(SC_CSS_CONSTANT) SC_CSS_COUNT
} ScCss;
#define SC_CSS_INLINE_COUNT (SC_CSS_DECORATION + 1)

extern const char *const sc_css_names[SC_CSS_COUNT];

/* Computed values, with every colour as rgb() or rgba(). */
typedef struct {
    const char *values[SC_CSS_COUNT];
} ScStyle;

typedef enum {
    SC_DRAWN_CONTROL = 1 << 0,
    SC_DRAWN_DISABLED = 1 << 1,   /* Or inert. */
    SC_DRAWN_DECORATIVE = 1 << 2, /* Hidden from screen readers. */
    SC_DRAWN_MODAL = 1 << 3,      /* An open modal dialog or popover. */
    SC_DRAWN_TOGGLE = 1 << 4,     /* Says that it opens something, or is a closed <details>. */
    SC_DRAWN_MASKED = 1 << 5,
    SC_DRAWN_UNSETTLED = 1 << 6,         /* Moving, not loaded, or drawn only once it is scrolled to. */
    SC_DRAWN_GLYPH = 1 << 7,             /* Its ::before or ::after shows something. */
    SC_DRAWN_LAYER = 1 << 8,             /* One of those is laid over or under it, */
    SC_DRAWN_PAINTED_LAYER = 1 << 9,     /* and has a background. */
    SC_DRAWN_INLINE_SIZE = 1 << 10,      /* Its style attribute has a size, as scripts set from data. */
    SC_DRAWN_SWITCHED_DISPLAY = 1 << 11, /* Pointing at or ticking another element changes its display, */
    SC_DRAWN_SWITCHED_OPACITY = 1 << 12, /* its opacity or visibility, */
    SC_DRAWN_SWITCHED_PLACE = 1 << 13,   /* or its place. */
    SC_DRAWN_INLINE_STYLE = 1 << 14,
} ScDrawnFlag;

/* Other elements are named by their index, or SC_NO_ELEMENT. No string is NULL. */
typedef struct {
    int parent;    /* As drawn, with shadow roots and slots resolved. */
    int end;       /* Its descendants are the elements after it and before this one. */
    int owner;     /* Whose selector its `step` goes on from. */
    int uid;       /* What every pass calls it in this document, from 1. */
    int container; /* What it is positioned in, if it is out of the flow. */
    int opens;     /* What this control says that it shows. */
    int hit;       /* What takes a click on it: itself if any click does. Only a sample is tried. */
    unsigned flags;
    int state; /* A hash of the attributes by which scripts show and hide it, but for its classes. */
    const char *tag, *id, *classes, *role, *type;
    const char *step;     /* The end of its selector, or the whole if it starts with no space. */
    const char *label;    /* From its attributes or its <label>. */
    const char *text;     /* The start of its own text, without that of its children. */
    const char *source;   /* Its src, href, action or name. */
    const char *pixels;   /* An image's fingerprint: bytes in hex. */
    const ScStyle *style; /* NULL when it is not laid out. */
    ScRect box;
    guint first_line, line_count;   /* Of its own text, in ScLook.lines. */
    guint first_layer, layer_count; /* Of its ::before and ::after, in ScLook.layers. */
    double scroll_x, scroll_y;      /* How far it can be scrolled. */
    double natural_width, natural_height, drawn_width, drawn_height; /* Of an image that loaded. */
} ScDrawn;

typedef struct ScLook {
    GArray *elements;  /* ScDrawn, in drawing order from <html>. */
    GArray *lines;     /* ScRect */
    GArray *layers;    /* ScRect, each from the inner corner of what it is positioned in. */
    GPtrArray *styles; /* ScStyle */
    GStringChunk *strings;
    GHashTable *styled_classes; /* Those on the page that a stylesheet has a rule for. */
    int unread_sheets;          /* Those from another origin. */
    bool is_whole;              /* Until then it is of no use. */
    bool is_too_large;
    ScRect window;
    double scroll_x, scroll_y; /* How far the page can be scrolled. */
    bool is_right_to_left;
    bool is_phone;                /* The window is a phone's. */
    bool is_resized;              /* It is narrower than the run's own. */
    bool is_dark;                 /* The visitor prefers a dark colour scheme. */
    bool is_state;                /* After a press or a recorded step. */
    const struct ScLook *arrival; /* Then that of the outer record, at this width. Or NULL. */
    const char *viewport_tag, *color_scheme;
    const char *tone;    /* As in "dark on light". */
    bool has_dark_mode;  /* Its styles or scripts ask which scheme the visitor prefers. */
    GArray *breakpoints; /* int: each width at which a media query answers otherwise than a pixel below. */
    GHashTable *peers;   /* What sc_look_peers has worked out, or NULL. */
} ScLook;

ScLook *sc_look_new(void);
void sc_look_free(ScLook *look);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLook, sc_look_free)

/* A copy of `text` that lives as long as `look`. Equal strings get the same address. */
const char *sc_look_keep(ScLook *look, const char *text);
/* Adds the next element in drawing order, and returns its index. */
int sc_look_add(ScLook *look, ScDrawn element);
/* Its <body>, or else its root. */
int sc_look_body(const ScLook *look);
/* Whether a phone lays the page out at its own width. */
bool sc_look_fits_device(const ScLook *look);
/* Whether the steps that led to this state have switched the page's theme. */
bool sc_look_is_recoloured(const ScLook *look);
/* Whether the page is in dark mode, by the visitor's preference or by such steps. */
bool sc_look_is_dark(const ScLook *look);

/* What an element gives a visitor by itself. A container gives nothing. */
typedef enum {
    SC_CONTENT_NONE,
    SC_CONTENT_TEXT,
    SC_CONTENT_IMAGE,
    SC_CONTENT_CONTROL
} ScContent;

ScContent sc_drawn_content(const ScDrawn *element);
bool sc_drawn_is(const ScDrawn *element, const char *tag);
/* The same tag and a class in common, or no class on either. */
bool sc_drawn_alike(const ScDrawn *one, const ScDrawn *other);

/* `tree` has an array of ScDrawn called `elements`. */
// NOLINTBEGIN(bugprone-macro-parentheses): `child` is a name to declare.
#define SC_EACH_CHILD(tree, parent, child) \
    for (int child = (parent) + 1; (child) < (tree)->elements[parent].end; \
         (child) = (tree)->elements[child].end)
// NOLINTEND(bugprone-macro-parentheses)
