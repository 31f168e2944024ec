/* Keeps a request away from the addresses of this machine and its networks. */
#include "net/hop.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <string.h>

typedef struct {
    guint8 start[16];
    unsigned bits;
} Range;

/* From IANA's registries of special-purpose addresses. */
static const Range private_v4[] = {
    {{0}, 8},        {{10}, 8},         {{100, 64}, 10},  {{127}, 8},      {{169, 254}, 16},
    {{172, 16}, 12}, {{192, 0, 0}, 24}, {{192, 168}, 16}, {{198, 18}, 15}, {{224}, 3},
};
static const Range public_v6 = {{0x20}, 3};
/* IPv4-mapped and NAT64 addresses end in an IPv4 address. */
static const Range holding_v4[] = {{{[10] = 0xff, 0xff}, 96}, {{0, 0x64, 0xff, 0x9b}, 96}};

static bool is_in(const guint8 *bytes, const Range *ranges, size_t count)
{
    for (const Range *range = ranges; range < ranges + count; range++) {
        unsigned whole = range->bits / 8;
        unsigned rest = range->bits % 8;
        if (memcmp(bytes, range->start, whole) == 0 &&
            (rest == 0 || (bytes[whole] ^ range->start[whole]) >> (8 - rest) == 0))
            return true;
    }
    return false;
}

static bool is_private_address(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET)
        return is_in((const guint8 *)&((const struct sockaddr_in *)address)->sin_addr, private_v4,
                     G_N_ELEMENTS(private_v4));
    const guint8 *bytes = ((const struct sockaddr_in6 *)address)->sin6_addr.s6_addr;
    return is_in(bytes, holding_v4, G_N_ELEMENTS(holding_v4))
               ? is_in(bytes + 12, private_v4, G_N_ELEMENTS(private_v4))
               : !is_in(bytes, &public_v6, 1);
}

static int port_of(const struct sockaddr *address)
{
    return ntohs(address->sa_family == AF_INET ? ((const struct sockaddr_in *)address)->sin_port
                                               : ((const struct sockaddr_in6 *)address)->sin6_port);
}

bool sc_url_is_private(const ScUrl *url)
{
    g_autofree char *name = g_strstrip(g_strdelimit(g_strdup(url->host), "[]", ' '));
    struct addrinfo *number = NULL;
    if (getaddrinfo(name, NULL, &(struct addrinfo){.ai_flags = AI_NUMERICHOST}, &number) != 0)
        return sc_url_is_local(url);
    bool is_private = is_private_address(number->ai_addr);
    freeaddrinfo(number);
    return is_private;
}

/* Judged here, the address is the very one that is used, whatever DNS answers the next time. */
static curl_socket_t open_socket(void *data, G_GNUC_UNUSED curlsocktype purpose, struct curl_sockaddr *peer)
{
    ScPublicOnly *guard = data;
    if (port_of(&peer->addr) != guard->port || !is_private_address(&peer->addr))
        return socket(peer->family, peer->socktype | SOCK_CLOEXEC, peer->protocol);
    guard->has_refused = true;
    return CURL_SOCKET_BAD;
}

void sc_public_only_guard(ScPublicOnly *guard, CURL *easy, const ScUrl *url)
{
    *guard = (ScPublicOnly){.port = url->port};
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETDATA, guard);
    /* A connection that is open already may have been made for a local site. */
    curl_easy_setopt(easy, CURLOPT_FRESH_CONNECT, 1L);
    curl_easy_setopt(easy, CURLOPT_FORBID_REUSE, 1L);
}
