#include "crawler/inputs/host_checks.h"

#include "model/identity.h"
#include "model/text.h"

#include <string.h>

#define QUOTES "\"'`"
#define HOST "(?:location\\??\\.(?:hostname|host|origin|port)|document\\.domain)\\b"
#define EQUALS "\\s*+[!=]==?+\\s*+"
/* An empty name and the origin "null" are those of a file or a sandbox, and so of neither site. */
#define NAME "[" QUOTES "](?![" QUOTES "]|null\\b)"
#define NAME_END "(?<![" QUOTES "]|null)[" QUOTES "]"
#define SEARCH "\\??\\.(?:includes|indexOf|startsWith|endsWith|match|search)\\(\\s*+(?:/|" NAME ")"
#define HOST_FIRST HOST "(?:" EQUALS NAME "|" SEARCH "|\\s*+\\)\\s*+\\{\\s*+case\\b)"
#define HOST_LAST \
    "(?:" NAME_END EQUALS "|/[a-z]?\\.test\\(\\s*+|" NAME_END "\\s*+\\]\\.(?:includes|indexOf)\\(\\s*+)" \
    "(?:(?:window|self|document|globalThis)\\.)?" HOST
#define READS_ADDRESS "\\blocation\\b|document\\.domain"

/* As a whole string. Within a longer one, it is most likely the address of a link or a file. */
static bool has_as_string(const char *code, const char *host)
{
    for (const char *found = code; (found = strstr(found, host)) != NULL; found++) {
        const char *start = found - code >= 4 && g_str_has_prefix(found - 4, "www.") ? found - 4 : found;
        if (start > code && strchr(QUOTES, start[-1]) != NULL && found[strlen(host)] == start[-1])
            return true;
    }
    return false;
}

bool sc_script_checks_host(const char *code, const char *production_host)
{
    return sc_text_matches(code, HOST_FIRST) || sc_text_matches(code, HOST_LAST) ||
           (has_as_string(code, sc_host_without_www(production_host)) &&
            sc_text_matches(code, READS_ADDRESS));
}
