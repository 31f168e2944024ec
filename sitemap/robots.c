#include "sitemap/robots.h"

#include "model/each.h"
#include "model/text.h"

#include <string.h>

#define TOKEN_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-"
#define BOM "\xEF\xBB\xBF"

typedef struct {
    char **pieces; /* The text around each "*". */
    size_t length; /* The longest rule that matches wins. */
    bool anchored;
    bool allows;
} Rule;

typedef enum {
    ANYONE, /* Its rules count for an agent that no group names. */
    GOOGLEBOT,
    SITECHECK,
    AGENT_COUNT
} Agent;

static const char *const agent_names[AGENT_COUNT] = {"*", "Googlebot", "sitecheck"};

struct ScRobots {
    GArray *rules[AGENT_COUNT];
    bool named[AGENT_COUNT];
    bool unreachable;
    GPtrArray *sitemaps;
};

typedef struct {
    bool is_for[AGENT_COUNT];
    bool has_rules;
} Group;

static void clear_rule(void *rule)
{
    g_strfreev(((Rule *)rule)->pieces);
}

static GArray *new_rules(void)
{
    GArray *rules = g_array_new(false, false, sizeof(Rule));
    g_array_set_clear_func(rules, clear_rule);
    return rules;
}

/* One spelling for paths and rules. A rule writes a literal "$" as %24 (RFC 9309, 2.2.3). */
static char *normalize(const char *text)
{
    g_autofree char *normal = sc_url_normalize_escapes(text);
    return sc_text_replace(normal, "%24", "$");
}

static void add_rule(GArray *rules, const char *pattern, bool allows)
{
    Rule rule = {.anchored = g_str_has_suffix(pattern, "$"), .allows = allows};
    g_autofree char *body = g_strndup(pattern, strlen(pattern) - rule.anchored);
    if (*body == '\0')
        return;
    rule.pieces = g_strsplit(body, "*", -1);
    for (char **piece = rule.pieces; *piece != NULL; piece++) {
        g_autofree char *written = *piece;
        *piece = normalize(written);
        rule.length += strlen(*piece) + 1;
    }
    rule.length += rule.anchored;
    g_array_append_val(rules, rule);
}

static void read_agent(ScRobots *robots, Group *group, const char *value)
{
    if (group->has_rules)
        *group = (Group){0};
    size_t length = strspn(value, TOKEN_CHARACTERS);
    if (value[0] == '*' && (value[1] == '\0' || g_ascii_isspace(value[1])))
        length = 1;
    for (Agent agent = ANYONE; agent < AGENT_COUNT; agent++) {
        const char *name = agent_names[agent];
        group->is_for[agent] |= length == strlen(name) && g_ascii_strncasecmp(value, name, length) == 0;
        robots->named[agent] |= group->is_for[agent];
    }
}

static void read_line(ScRobots *robots, Group *group, char *line)
{
    line[strcspn(line, "#")] = '\0';
    char *colon = strchr(line, ':');
    if (colon == NULL)
        return;
    *colon = '\0';
    const char *field = g_strstrip(line);
    const char *value = g_strstrip(colon + 1);
    bool allows = g_ascii_strcasecmp(field, "allow") == 0;
    if (g_ascii_strcasecmp(field, "user-agent") == 0) {
        read_agent(robots, group, value);
    } else if (g_ascii_strcasecmp(field, "sitemap") == 0 && *value != '\0') {
        g_ptr_array_add(robots->sitemaps, g_strdup(value));
    } else if (allows || g_ascii_strcasecmp(field, "disallow") == 0) {
        group->has_rules = true;
        for (Agent agent = ANYONE; agent < AGENT_COUNT; agent++) {
            if (group->is_for[agent])
                add_rule(robots->rules[agent], value, allows);
        }
    }
}

ScRobots *sc_robots_parse(const char *text, size_t length)
{
    ScRobots *robots = g_new(ScRobots, 1);
    *robots = (ScRobots){.rules = {new_rules(), new_rules(), new_rules()},
                         .sitemaps = g_ptr_array_new_with_free_func(g_free)};
    size_t limit = MIN(length, SC_MAX_ROBOTS_BYTES);
    size_t start = limit >= strlen(BOM) && memcmp(text, BOM, strlen(BOM)) == 0 ? strlen(BOM) : 0;
    Group group = {0};
    /* Half a rule would match too much, so a line that the limit cuts is dropped. */
    for (size_t end = start; end <= limit; end++) {
        if (end < length && text[end] != '\n' && text[end] != '\r')
            continue;
        g_autofree char *line = g_strndup(text + start, end - start);
        read_line(robots, &group, line);
        start = end + 1;
    }
    return robots;
}

ScRobots *sc_robots_new_unreachable(void)
{
    ScRobots *robots = sc_robots_parse("", 0);
    add_rule(robots->rules[ANYONE], "/", false);
    robots->unreachable = true;
    return robots;
}

void sc_robots_free(ScRobots *robots)
{
    if (robots == NULL)
        return;
    for (Agent agent = ANYONE; agent < AGENT_COUNT; agent++)
        g_array_unref(robots->rules[agent]);
    g_ptr_array_unref(robots->sitemaps);
    g_free(robots);
}

/* Taking the first occurrence of each piece is never wrong, so there is no backtracking. */
static bool rule_matches(const Rule *rule, const char *text)
{
    if (!g_str_has_prefix(text, rule->pieces[0]))
        return false;
    text += strlen(rule->pieces[0]);
    for (char **piece = rule->pieces + 1; *piece != NULL; piece++) {
        if (rule->anchored && piece[1] == NULL)
            return g_str_has_suffix(text, *piece);
        text = strstr(text, *piece);
        if (text == NULL)
            return false;
        text += strlen(*piece);
    }
    return !rule->anchored || *text == '\0';
}

/* The rule that keeps the agent from `url`, or NULL. */
static const Rule *find_ban(const ScRobots *robots, Agent agent, const ScUrl *url)
{
    const GArray *rules = robots->rules[robots->named[agent] ? agent : ANYONE];
    if (rules->len == 0 || g_str_equal(url->path, "/robots.txt"))
        return NULL;
    g_autofree char *written = g_strconcat(url->path, url->query != NULL ? "?" : NULL, url->query, NULL);
    g_autofree char *text = normalize(written);
    const Rule *best = NULL;
    SC_EACH (const Rule, rule, rules) {
        bool outranks =
            best == NULL || rule->length > best->length || (rule->length == best->length && rule->allows);
        if (outranks && rule_matches(rule, text))
            best = rule;
    }
    return best != NULL && !best->allows ? best : NULL;
}

bool sc_robots_allows(const ScRobots *robots, const ScUrl *url)
{
    return find_ban(robots, SITECHECK, url) == NULL;
}

char *sc_robots_new_ban(const ScRobots *robots, const ScRobots *before, const ScUrl *url)
{
    for (Agent agent = ANYONE; agent <= GOOGLEBOT; agent++) {
        const Rule *ban = find_ban(robots, agent, url);
        if (ban == NULL || find_ban(before, agent, url) != NULL)
            continue;
        g_autofree char *pattern = g_strjoinv("*", ban->pieces);
        return g_strconcat("Disallow: ", pattern, ban->anchored ? "$" : "", NULL);
    }
    return NULL;
}

bool sc_robots_bans_all(const ScRobots *robots, const ScUrl *start)
{
    g_autoptr(ScUrl) made_up = sc_url_resolve(start, "/sitecheck-any-page");
    return find_ban(robots, ANYONE, start) != NULL && find_ban(robots, ANYONE, made_up) != NULL;
}

bool sc_robots_is_unreachable(const ScRobots *robots)
{
    return robots->unreachable;
}

const GPtrArray *sc_robots_sitemaps(const ScRobots *robots)
{
    return robots->sitemaps;
}
