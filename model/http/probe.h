/* A URL that rules want checked without a browser, and the answer. */
#pragma once

#include "model/http/response.h"

#define SC_MAX_PROBES 5000

typedef enum {
    SC_PROBE_LINK,
    SC_PROBE_IMAGE,
    SC_PROBE_MEDIA,    /* Any other file that is no HTML: a video, a manifest, a worker's script. */
    SC_PROBE_ICON,     /* An image, or a 204 that says there is none. */
    SC_PROBE_SPRITE,   /* An SVG file, with enough of its body to find symbols in. */
    SC_PROBE_EXTERNAL, /* A link to another site. */
} ScProbeKind;

typedef struct {
    ScProbeKind kind;
    ScUrl *url;
    ScUrl *fallback;      /* Asked if `url` does not give what is wanted. Or NULL. */
    ScResponse *response; /* The last one, with the first bytes of its body. NULL until there is one. */
    bool public_only;     /* A site that is not local asked for it. */
} ScProbe;

void sc_probe_free(ScProbe *probe);

/* Whether the response is what the probe asked for. */
bool sc_probe_succeeded(const ScProbe *probe);

/* What is wrong with a file that came with status 200 and is not what was asked for. */
const char *sc_probe_content_fault(const ScProbe *probe);

/* Whether a sprite was read to its end, and has no element with the id that `fragment` names. */
bool sc_probe_lacks_symbol(const ScProbe *probe, const char *fragment);
