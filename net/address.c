#include "net/address.h"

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

bool sc_address_is_private(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET)
        return is_in((const guint8 *)&((const struct sockaddr_in *)address)->sin_addr, private_v4,
                     G_N_ELEMENTS(private_v4));
    const guint8 *bytes = ((const struct sockaddr_in6 *)address)->sin6_addr.s6_addr;
    return is_in(bytes, holding_v4, G_N_ELEMENTS(holding_v4))
               ? is_in(bytes + 12, private_v4, G_N_ELEMENTS(private_v4))
               : !is_in(bytes, &public_v6, 1);
}

int sc_address_port(const struct sockaddr *address)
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
    bool is_private = sc_address_is_private(number->ai_addr);
    freeaddrinfo(number);
    return is_private;
}
