/* The typed view of a page record: all that was seen on one load of one page. Only model/record/ writes to
 * it, and it owns its strings. */
#pragma once

#include "model/each.h"
#include "model/finding.h"
#include "model/gathered/exploration.h"
#include "model/gathered/lists.h"
#include "model/http/response.h"
#include "model/page.h"

typedef enum {
    SC_RESOURCE_IMAGE,
    SC_RESOURCE_SCRIPT,
    SC_RESOURCE_STYLESHEET,
    SC_RESOURCE_FONT,
    SC_RESOURCE_FETCH,
    SC_RESOURCE_FRAME,
    SC_RESOURCE_MEDIA,
} ScResourceKind;

/* A request that the page made and that has ended. Prefetches and the page's own aborts are left out. */
typedef struct {
    const char *url; /* As requested, before any redirect. */
    ScResourceKind kind;
    int status;
    ScFailure failure;
    const char *reason;
    const char *failed_query; /* If it got a GraphQL answer with errors: what it asked for, or "". */
    bool is_html;
    bool is_mistyped; /* A stylesheet whose Content-Type is not text/css. */
    bool is_corrupt;  /* A font that the browser could not decode. */
    bool own;         /* On the site's host or a subdomain. */
    bool noise;       /* Never reported, but it may explain an error. */
    bool forbidden;   /* The browser did not send it: by the page's CSP, or as mixed content. */
    bool is_held;     /* We did not send it, since it might change something. Its failure is BLOCKED. */
    gint64 bytes;     /* Of the decoded body. */
} ScResource;

#define SC_MAX_INPUTS 2000

/* A request that went out for the page, from any of its documents, frames and workers. */
typedef struct {
    const char *url;
    bool is_file; /* Code, a font, an image, a video or another site's frame. */
    bool may_write;
} ScInput;

typedef struct {
    const char *text;
    const char *source; /* The script's URL, or NULL. */
    int line;           /* From 1; 0 if unknown. */
    const char *stack;  /* A frame a line, the innermost first: "LINE COLUMN URL", counted from 0. Or NULL. */
    bool is_exception;
    bool from_browser;
} ScLogEntry;

/* How the `code` of a script without a file starts. */
#define SC_INLINE_CODE "inline "
/* The name under which a page remembers them. */
#define SC_THROWS "throws"

/* Which code threw an exception. Many faults have one message, so that alone tells little. */
typedef struct {
    const char *message;
    const char *source;    /* The script's URL, which is the page's for an inline one. */
    const char *script_id; /* The browser's. */
    const char *code;      /* URL:line:column, or SC_INLINE_CODE and a digest of the script. */
} ScThrow;

#define SC_VIOLATIONS "violations"

/* What axe-core found. */
typedef struct {
    const char *rule; /* axe-core's id for it. */
    const char *selector;
    const char *tag;
    const char *classes; /* The class attribute, or NULL. */
    const char *name;    /* The element's text or label, or else an attribute that tells it apart. Or NULL. */
    const char *fault;   /* What like elements share, such as their colours. Or NULL. */
    const char *measure; /* How far off it is, or NULL. */
    bool is_basic;       /* The gatherers behind the a11y/ rules list this element for the same lack. */
} ScViolation;

typedef struct {
    const char *text; /* A URL, or a description. */
    const char *selector;
} ScElement;

typedef struct {
    const char *url;
    const char *selector; /* Set if one of the flags is. */
    bool failed;
    bool sourceless;
    bool needs_alt;
    bool is_pixel;   /* Its author made it one pixel or none, as for a counter. */
    bool leaves_gap; /* It failed where a visitor sees its alt text or its empty box. */
} ScImage;

/* A <link hreflang>. */
typedef struct {
    ScUrl *url;           /* NULL if it is none. */
    const char *language; /* As written. */
    const char *selector;
    bool is_relative;
    bool is_in_body;
} ScAlternate;

typedef struct {
    const char *error; /* The parser's message, or NULL. */
    const char *excerpt;
    const char *selector;
    GPtrArray *types; /* const char * */
    bool lacks_context;
    bool lacks_type;
} ScJsonLd;

/* A <form>, as far as it says who takes its submissions. */
typedef struct {
    const char *name;       /* May be empty, */
    const char *name_field; /* as may the value of its field form-name. */
    const char *action;     /* Or NULL. */
    const char *selector;
    bool is_marked; /* For Netlify. */
} ScFormTag;

typedef struct {
    ScUrl *url;
    const char *written;
    const char *names; /* What the page calls it, a line each. NULL unless the run has credentials. */
    bool is_barred;    /* It asks for confirmation, or lies inside --no-press. */
    bool is_headline;  /* It is all of a heading, or has one in it. */
    bool beyond;       /* Set by the crawl: it leads to this site, but to no page that will be rendered. */
} ScSeenLink;

/* A write that the page made while it loaded, and that we held back. */
typedef struct {
    const char *name;         /* Its method and route, as in "PUT /api/layout". */
    const char *operation;    /* What like POSTs share, if it may only read. NULL if it is known to write. */
    bool is_harmless_to_hold; /* The page is known to draw no more with it. */
} ScHeldWrite;

typedef enum {
    SC_BLOCK_TEXT,
    SC_BLOCK_IMAGE,
    SC_BLOCK_TABLE,
    SC_BLOCK_LIST,
    SC_BLOCK_CODE,
    SC_BLOCK_FORM,
    SC_BLOCK_VIDEO,
    SC_BLOCK_FRAME,
    SC_BLOCK_DRAWING,
    SC_BLOCK_KIND_COUNT,
} ScBlockKind;

/* A run of text, or the start of a structure, whose text follows in blocks of its own. */
typedef struct {
    ScBlockKind kind;
    ScBlockKind within; /* The outermost structure around it, or SC_BLOCK_TEXT. */
    const char *text;
    int level;          /* Of a heading; else 0. */
    bool teaser;        /* A heading that links to another page. */
    bool closed;        /* It names a control whose panel is not in the document until it is opened. */
    const char *source; /* The src of an image, video or frame, as it is written. Or NULL. */
    const char *label;  /* Its alt text or title, or NULL. */
    int shape;          /* Equal for blocks that the same tags and classes lead to. */
    bool listed;        /* It is in a row, a list item, or one of several like cards. */
    bool inside;        /* It is in the content area. */
    bool framed;        /* It is in one of the page's own frames. */
    bool foreign;       /* A frame that was given another origin, so that it cannot be read. */
} ScBlock;

/* The content area as a flat list of blocks, for comparing two versions of it. */
typedef struct {
    const char *selector; /* That found the content area. */
    GArray *blocks;       /* ScBlock */
    GArray *page_blocks;  /* ScBlock: those of the whole page, but for its navigation. */
    GPtrArray *classes;   /* const char *, each once. */
    int wrappers;         /* How many div, section and article elements there are. */
} ScOutline;

/* With this much prose, a page is something to read. */
#define SC_ARTICLE_CHARS 400

typedef enum {
    SC_ROUTING_LIKELY,
    SC_ROUTING_DOUBTFUL, /* A script hears of moves in the history, and there is no other sign. */
    SC_ROUTING_NONE,     /* No script listens for a change of address. */
} ScRouting;

/* Whether the content area draws nothing, while other parts of the page do. */
typedef enum {
    SC_VACANCY_NONE,
    SC_VACANCY_POSSIBLE, /* It is not between a header and a footer: an app may wait for a search or a choice.
                          */
    SC_VACANCY_FRAMED,
} ScVacancy;

/* What a page shows between its header and footer, read only as far as is needed to see that there is
 * content. */
typedef struct {
    const char *lines; /* Its headings and prose, one a line. NULL if it has much text or a large picture. */
    const char *answers; /* The URL of the request in answer to which they were drawn, or NULL. */
    int prose;           /* Characters outside headings and controls. Counting stops past 600. */
    int controls;        /* Links and buttons. */
    int fields;
    bool loading; /* It is a spinner, a skeleton or a word for loading, and at most a heading. */
    ScVacancy vacancy;
    ScRouting routing;
} ScView;

typedef struct ScFacts {
    /* The load */
    ScUrl *url;
    ScUrl *final_url;
    GArray *redirects; /* ScHop */
    int status;
    ScFailure failure;
    const char *reason;
    const char *retry_after;   /* Of the last 429, be it the page's or a resource's. */
    const char *flaky;         /* What went wrong on an earlier try, or NULL. */
    const char *stalled_file;  /* One of its own scripts or stylesheets that never came, or NULL. */
    const char *header_robots; /* X-Robots-Tag */
    const char *socket_url;    /* Of the first WebSocket, or NULL. */
    gint64 bytes;              /* Of the decoded document. */
    unsigned security_headers; /* A bit for each of sc_security_headers that the document came with. */
    bool is_file;
    bool off_site;
    bool on_netlify;
    bool challenged;
    bool killed; /* The tab did not crash by itself: it, or the browser, was ended from outside. */
    bool asks_basic_auth;
    bool unsettled;
    /* We gave up waiting for its document, its own code or styles, or the data for a spinner. */
    bool stalled;
    bool log_overflowed;
    bool nameless_download; /* Untyped bytes or attached HTML, with no file name: it may be a page. */
    bool among_real_404s;   /* Set by the crawl: the site answers a made-up address with a 404. */
    bool like_not_found;    /* Set by the crawl: it shows what the site shows for a made-up address. */
    bool is_unrendered;     /* Set by the crawl: no browser saw it, and it has only what its markup says. */
    GArray *inputs;         /* ScInput. Only of a load that may stand for both sites. */
    GArray *resources;      /* ScResource, by URL. */
    GArray *held;           /* ScHeldWrite, each once. */
    GArray *log;            /* ScLogEntry: errors only. */
    GArray *throws;         /* ScThrow */
    GPtrArray *mixed;       /* const char *: http URLs that the browser called mixed content. */
    GPtrArray *clipped;     /* const char *: each limit that was reached, as "200 media sources". */
    GPtrArray *failed;      /* const char *: the gatherers that threw. */

    /* The document, from the gatherers that always run. The rest is empty unless `has_document`. */
    bool has_document;
    bool drawn;
    bool quirks_mode;
    bool asks_password;
    bool content_matched; /* By --content. */
    const char *title;
    const char *lang;
    const char *canonical; /* The head's first, or else the Link header's. */
    const char *robots;
    const char *overlay;      /* Its text, or NULL. */
    const char *overlay_kind; /* vite, next, webpack or crash. */
    const char *text;         /* Of the content area; the middle of a long one is left out. */
    ScView view;
    int text_length;
    int structures;     /* Images, tables, forms and the like in the content area. */
    GArray *tags;       /* ScTag: description, og:* and twitter:*. */
    GPtrArray *h1;      /* const char * */
    GPtrArray *anchors; /* const char *; NULL if there were too many. */
    GArray *links;      /* ScSeenLink */

    /* From the gatherers of the same names. For the others, see sc_facts_elements. */
    GArray *images;     /* ScImage */
    GArray *json_ld;    /* ScJsonLd */
    GArray *alternates; /* ScAlternate */
    GArray *forms;      /* ScFormTag */
    ScOutline outline;
    ScLists lists;
    GArray *charts;             /* ScChart */
    GArray *violations;         /* ScViolation */
    ScExploration exploration;  /* See sc_exploration_of. */
    unsigned unfinished_passes; /* ScPass bits: those that could not do all their work on this page. */

    ScVariant variant;       /* How the page was brought into this state. Empty as it loaded. */
    GPtrArray *states;       /* ScFacts *: the same page after later steps, each with its variant. */
    GArray *screens;         /* ScScreen: those on which the page was to be loaded again. */
    GPtrArray *screen_loads; /* ScFacts *: those loads, each with its drawings on one or more of them. */

    /* Not part of the record, and no rule reads them. */
    GPtrArray *pictures;         /* ScPicture *, of all its states. Or NULL. */
    struct cJSON *record;        /* NULL once it has been dropped. */
    const struct ScFacts *outer; /* The record that this one is nested in, or NULL. */
    GData *sections;             /* See sc_facts_get. */
    GStringChunk *strings;
} ScFacts;

/* Starts a record of a load of `url`. model/record/record.h adds to it. */
ScFacts *sc_facts_new(const ScUrl *url);
void sc_facts_free(ScFacts *facts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScFacts, sc_facts_free)

/* A copy of `text` that lives as long as the facts. NULL stays NULL. */
const char *sc_facts_keep(ScFacts *facts, const char *text);

/* Keeps the view of the section `name`. `free_func` may be NULL. */
void sc_facts_put(ScFacts *facts, const char *name, void *found, GDestroyNotify free_func);

/* NULL unless the record has that section. Of one that no member above holds, its view. */
const void *sc_facts_get(const ScFacts *facts, const char *name);

/* The same for a section that lists ScElement. One that is absent is empty. */
const GArray *sc_facts_elements(const ScFacts *facts, const char *name);

/* Whether the gatherer `name` threw, so that its section is missing. */
bool sc_facts_lost(const ScFacts *facts, const char *name);

/* The content of a meta tag, or NULL. */
const char *sc_facts_tag(const ScFacts *facts, const char *name);

/* The page's request for `url`, or NULL. Of several, a failed one. */
const ScResource *sc_resource_find(const ScFacts *facts, const char *url);

/* Whether a 429 kept the page, one of its own files, or the data that it draws from us. */
bool sc_facts_rate_limited(const ScFacts *facts);

/* Whether the page is a sign-in form and little else, or is another site's sign-in page. */
bool sc_facts_show_login(const ScFacts *facts);

/* Whether this start page shows that its host marks the whole deploy as noindex, as it does a preview. */
bool sc_facts_show_preview(const ScFacts *facts);
