#include "model/finding.h"

static const char *const severity_names[] = {"info", "warning", "error", "never", NULL};
static const char *const state_names[] = {"new", "existing", "fixed", "ignored", NULL};

static int index_of(const char *const *names, const char *name)
{
    for (int i = 0; name != NULL && names[i] != NULL; i++) {
        if (g_ascii_strcasecmp(names[i], name) == 0)
            return i;
    }
    return -1;
}

const char *sc_severity_name(ScSeverity severity)
{
    return severity_names[severity];
}

const char *sc_state_name(ScState state)
{
    return state_names[state];
}

bool sc_severity_parse(const char *name, ScSeverity *severity)
{
    int index = index_of(severity_names, name);
    if (index >= 0)
        *severity = (ScSeverity)index;
    return index >= 0;
}

bool sc_state_parse(const char *name, ScState *state)
{
    int index = index_of(state_names, name);
    if (index >= 0)
        *state = (ScState)index;
    return index >= 0;
}

const char *sc_finding_root(const ScFinding *finding)
{
    return finding->root != NULL ? finding->root : finding->id;
}

bool sc_variant_is_loaded(ScVariant variant)
{
    return variant.viewport == NULL && variant.steps == NULL;
}

ScScreen sc_finding_screen(const ScFinding *finding)
{
    if (sc_finding_is_on_sampled_screen(finding))
        return finding->screen;
    return finding->variant.viewport != NULL ? sc_screen_phone : (ScScreen){0};
}

bool sc_finding_is_on_sampled_screen(const ScFinding *finding)
{
    return finding->variant.steps == NULL &&
           (finding->screen.is_dark || g_strcmp0(finding->variant.viewport, "tablet") == 0);
}
