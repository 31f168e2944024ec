/* Unpacks a stream if its first bytes say that it is gzip, and passes it on as it is otherwise. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Takes the next piece of a stream. Returns false if it wants no more. */
typedef bool (*ScByteSink)(const char *bytes, size_t length, void *data);

typedef struct ScGunzip ScGunzip;

ScGunzip *sc_gunzip_new(ScByteSink sink, void *data);
void sc_gunzip_free(ScGunzip *gunzip);

/* Returns false once the sink has, or the packed data has proved corrupt. */
bool sc_gunzip_feed(ScGunzip *gunzip, const char *bytes, size_t length);

/* Whether the packed data is corrupt, or stops short of its end. */
bool sc_gunzip_is_damaged(const ScGunzip *gunzip);
