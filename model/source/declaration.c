#include "model/source/declaration.h"

#include "model/text.h"

#include <string.h>

#define MAX_NAMESAKES 1000
/* A map may be a few columns off after an escape or a character of several bytes, as Bootstrap's is. */
#define MAX_DRIFT_COLUMNS 8

/* NULL if the text has no such position. */
static const char *text_at(const char *text, ScPosition position)
{
    for (int line = 0; line < position.line && text != NULL; line++) {
        text = strchr(text, '\n');
        text = text != NULL ? text + 1 : NULL;
    }
    for (int column = 0; text != NULL && column < position.column; column++)
        text = *text != '\0' && *text != '\n' ? g_utf8_find_next_char(text, NULL) : NULL;
    return text;
}

static ScPosition position_of(const char *text, const char *at)
{
    ScPosition position = {0};
    for (; text < at; text++) {
        position.line += *text == '\n';
        position.column = *text == '\n' ? 0 : position.column + ((*text & 0xc0) != 0x80);
    }
    return position;
}

static bool starts_with(const char *text, const char *start)
{
    return g_ascii_strncasecmp(text, start, strlen(start)) == 0;
}

static bool declares(const char *text, const char *property)
{
    size_t length = strlen(property);
    return starts_with(text, property) && text[length + strspn(text + length, " ")] == ':';
}

bool sc_declaration_is_at(const char *text, ScPosition position, const char *property)
{
    const char *at = text_at(text, position);
    return at != NULL && declares(at, property);
}

/* The last character of the comment or string that starts at `at`, or else `at`. Sass has comments of a line.
 */
static const char *end_of_token(const char *at, bool starts_statement)
{
    const char *end = NULL;
    if (g_str_has_prefix(at, "/*") && (end = strstr(at + 2, "*/")) != NULL)
        return end + 1;
    if (starts_statement && g_str_has_prefix(at, "//"))
        return at + strcspn(at, "\n") - 1;
    if (*at != '"' && *at != '\'')
        return at;
    end = at + 1 + strcspn(at + 1, *at == '"' ? "\"\n" : "'\n");
    return *end == *at ? end : at;
}

/* The last statement that fits `name` in the rule that starts at `at`, and not in a nested one. Or NULL. */
static const char *find_in_rule(const char *at, const char *name,
                                bool (*fits)(const char *text, const char *name))
{
    const char *found = NULL;
    bool starts_statement = false;
    for (int depth = 0; *at != '\0'; at++) {
        if (depth == 1 && starts_statement && fits(at, name))
            found = at;
        const char *end = end_of_token(at, starts_statement);
        depth += (*at == '{') - (*at == '}');
        if (depth <= 0 && (*at == '}' || *at == ';'))
            return found;
        if (!g_ascii_isspace(*at) && (end == at || *at != '/'))
            starts_statement = strchr("{};", *at) != NULL;
        at = end;
    }
    return NULL;
}

/* Without what minifiers leave out. */
static char *tight_value(const char *value)
{
    g_autofree char *valid = g_utf8_make_valid(value, (gssize)strcspn(value, ";}!"));
    g_autofree char *lower = g_ascii_strdown(valid, -1);
    return g_regex_replace_literal(sc_text_regex("\\s|\\b0(?=\\.)"), lower, -1, 0, "", 0, NULL);
}

static bool has_value(const char *written, const char *value)
{
    g_autofree char *theirs = tight_value(strchr(written, ':') + 1);
    g_autofree char *ours = tight_value(value);
    return sc_text_equal(theirs, ours);
}

/* A minifier joins the rules of one selector, and maps the result to the first. It also joins longhands to
 * their shorthand. So this is the first with that value, or else the only one that could have given it. */
static const char *find_among_namesakes(const char *rule, const ScDeclaration *declaration)
{
    g_autofree char *selector = g_strndup(rule, strcspn(rule, "{;}") + 1);
    g_autofree char *longhand = g_strconcat(declaration->property, "-", NULL);
    const char *own = find_in_rule(rule, declaration->property, declares);
    bool is_alone = true;
    for (int tries = 0; rule != NULL && *selector != '\0' && tries < MAX_NAMESAKES; tries++) {
        const char *found = find_in_rule(rule, declaration->property, declares);
        if (found != NULL && has_value(found, declaration->value))
            return found;
        is_alone &= (found == NULL || found == own) && find_in_rule(rule, longhand, starts_with) == NULL;
        rule = strstr(rule + 1, selector);
    }
    return is_alone ? own : NULL;
}

/* As in "--#{$prefix}gap:" and "#{$property}:". */
static bool may_spell(const char *statement, const char *property)
{
    g_autofree char *name = g_strndup(statement, strcspn(statement, ":\n"));
    const char *end = strrchr(name, '}');
    return g_str_has_prefix(name + strspn(name, "-"), "#{") && end != NULL &&
           g_str_has_suffix(property, end + 1);
}

/* Maps are often wrong about a declaration that a tool has made or rewritten: esbuild's point to the start of
 * the file, and Tailwind's to the line that asks for the utilities. So this is false unless the source bears
 * the map out. */
static bool find_statement(const ScSourceMap *map, ScPosition built, const char *property,
                           ScOriginal *original)
{
    if (!sc_source_map_find(map, built, original) || original->distance > MAX_DRIFT_COLUMNS)
        return false;
    if (original->content == NULL)
        return original->distance == 0 && original->position.column > 0;
    const char *written = text_at(original->content, original->position);
    if (written == NULL)
        return false;
    const char *statement = written;
    while (statement > original->content && strchr("{};\n", statement[-1]) == NULL)
        statement--;
    statement += strspn(statement, " \t");
    if (!declares(statement, property))
        return declares(written, property) || may_spell(written, property) ||
               (original->distance == 0 && g_str_has_prefix(statement, "@apply "));
    original->position = position_of(original->content, statement);
    return true;
}

bool sc_declaration_find(const ScSourceMap *map, const ScDeclaration *declaration, ScOriginal *original)
{
    const char *property = declaration->property;
    ScPosition value = {declaration->position.line, declaration->position.column + (int)strlen(property) + 1};
    if (find_statement(map, declaration->position, property, original) ||
        (find_statement(map, value, property, original) && original->content != NULL))
        return true;
    if (!sc_source_map_find(map, declaration->rule, original) || original->distance > 0 ||
        original->content == NULL)
        return false;
    const char *rule = text_at(original->content, original->position);
    const char *written = rule != NULL ? find_among_namesakes(rule, declaration) : NULL;
    if (written != NULL)
        original->position = position_of(original->content, written);
    return written != NULL;
}
