#include "serve/netlify/toml.h"

#include <toml++/toml.h>

extern "C" {
#include "model/error.h"
}

/* Netlify's settings lie a few levels deep. */
static constexpr int MAX_DEPTH = 16;
/* Each dot of a key is a table inside the last, and toml++ goes through them by recursion. */
static constexpr unsigned MAX_DOTS_IN_LINE = 2000;

static cJSON *to_json(const toml::node &node, int depth);

static cJSON *to_object(const toml::table &table, int depth)
{
    cJSON *object = cJSON_CreateObject();
    /* An object has no other use for this member. */
    object->valueint = static_cast<int>(table.source().begin.line);
    for (const auto &[key, value] : table)
        cJSON_AddItemToObject(object, key.data(), to_json(value, depth + 1));
    return object;
}

static cJSON *to_array(const toml::array &items, int depth)
{
    cJSON *array = cJSON_CreateArray();
    for (const toml::node &item : items)
        cJSON_AddItemToArray(array, to_json(item, depth + 1));
    return array;
}

static cJSON *to_json(const toml::node &node, int depth)
{
    if (node.is_table() && depth < MAX_DEPTH)
        return to_object(*node.as_table(), depth);
    if (node.is_array() && depth < MAX_DEPTH)
        return to_array(*node.as_array(), depth);
    if (node.is_string())
        return cJSON_CreateString(node.as_string()->get().c_str());
    if (node.is_boolean())
        return cJSON_CreateBool(node.as_boolean()->get() ? 1 : 0);
    return node.is_integer() ? cJSON_CreateNumber(static_cast<double>(node.as_integer()->get()))
                             : cJSON_CreateNull();
}

static bool check_dots(std::string_view text, const char *name, GError **error)
{
    unsigned line = 1;
    unsigned dots = 0;
    for (const char character : text) {
        line += character == '\n' ? 1 : 0;
        dots = character == '\n' ? 0 : dots + (character == '.' ? 1 : 0);
        if (dots > MAX_DOTS_IN_LINE)
            return sc_input_fail(error, "%s:%u: a line may have at most %u dots", name, line,
                                 MAX_DOTS_IN_LINE);
    }
    return true;
}

cJSON *sc_toml_parse(const char *text, const char *name, GError **error)
{
    if (!check_dots(text, name, error))
        return nullptr;
    try {
        return to_object(toml::parse(std::string_view(text)), 0);
    } catch (const toml::parse_error &fault) {
        sc_input_fail(error, "%s:%u: not valid TOML. %s", name, fault.source().begin.line, fault.what());
        return nullptr;
    }
}

unsigned sc_toml_line(const cJSON *table)
{
    return cJSON_IsObject(table) != 0 ? static_cast<unsigned>(table->valueint) : 0;
}
