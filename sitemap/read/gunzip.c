#include "sitemap/read/gunzip.h"

#define ZLIB_CONST
#include <zlib.h>

#define OUTPUT_BYTES (64 * 1024)
#define GZIP_WINDOW_BITS (MAX_WBITS + 16)
/* gzip's first byte. Text and XML cannot start with this control character, in any encoding. */
#define GZIP_MARK 0x1F

typedef enum {
    STATE_UNDECIDED,
    STATE_PLAIN,
    STATE_IN_MEMBER,
    STATE_AFTER_MEMBER,
    STATE_IN_PADDING,
} State;

struct ScGunzip {
    ScByteSink sink;
    void *data;
    State state;
    z_stream stream;
    unsigned char output[OUTPUT_BYTES];
};

ScGunzip *sc_gunzip_new(ScByteSink sink, void *data)
{
    ScGunzip *gunzip = g_new0(ScGunzip, 1);
    gunzip->sink = sink;
    gunzip->data = data;
    if (inflateInit2(&gunzip->stream, GZIP_WINDOW_BITS) != Z_OK)
        g_error("out of memory");
    return gunzip;
}

void sc_gunzip_free(ScGunzip *gunzip)
{
    if (gunzip != NULL)
        inflateEnd(&gunzip->stream);
    g_free(gunzip);
}

/* Unpacks until the input or the member ends. */
static bool inflate_member(ScGunzip *gunzip)
{
    z_stream *stream = &gunzip->stream;
    int result = Z_OK;
    while (result == Z_OK) {
        stream->next_out = gunzip->output;
        stream->avail_out = sizeof gunzip->output;
        result = inflate(stream, Z_NO_FLUSH);
        size_t length = sizeof gunzip->output - stream->avail_out;
        if (length > 0 && !gunzip->sink((const char *)gunzip->output, length, gunzip->data))
            return false;
    }
    if (result == Z_STREAM_END) {
        gunzip->state = STATE_AFTER_MEMBER;
        inflateReset(stream);
    }
    return result == Z_STREAM_END || result == Z_BUF_ERROR;
}

bool sc_gunzip_feed(ScGunzip *gunzip, const char *bytes, size_t length)
{
    if (gunzip->state == STATE_UNDECIDED && length > 0)
        gunzip->state = *bytes == GZIP_MARK ? STATE_IN_MEMBER : STATE_PLAIN;
    if (gunzip->state == STATE_PLAIN)
        return gunzip->sink(bytes, length, gunzip->data);
    z_stream *stream = &gunzip->stream;
    stream->next_in = (const unsigned char *)bytes;
    stream->avail_in = (uInt)length;
    while (stream->avail_in > 0 && gunzip->state != STATE_IN_PADDING) {
        /* Members may be joined, as `cat a.gz b.gz` does. */
        if (gunzip->state == STATE_AFTER_MEMBER)
            gunzip->state = *stream->next_in == GZIP_MARK ? STATE_IN_MEMBER : STATE_IN_PADDING;
        else if (!inflate_member(gunzip))
            return false;
    }
    return true;
}

bool sc_gunzip_is_damaged(const ScGunzip *gunzip)
{
    return gunzip->state == STATE_IN_MEMBER;
}
