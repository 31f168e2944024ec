#include "sitemap/read/encoding.h"

#include <errno.h>
#include <string.h>

#define EBCDIC "IBM037"

static const struct {
    const char *bytes;
    size_t length;
    const char *encoding;
} signatures[] = {
    {"\xEF\xBB\xBF", 3, "UTF-8"}, {"\0\0\xFE\xFF", 4, "UTF-32BE"}, {"\xFF\xFE\0\0", 4, "UTF-32LE"},
    {"\0\0\0<", 4, "UTF-32BE"},   {"<\0\0\0", 4, "UTF-32LE"},      {"\xFE\xFF", 2, "UTF-16BE"},
    {"\xFF\xFE", 2, "UTF-16LE"},  {"\0<", 2, "UTF-16BE"},          {"<\0", 2, "UTF-16LE"},
};

static char *declared_encoding(const char *head, size_t length)
{
    g_autofree char *text = g_strndup(head, length);
    g_autoptr(GRegex) declaration =
        g_regex_new("<\\?xml\\s[^>]*encoding\\s*=\\s*[\"']([\\w.:-]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(declaration, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *encoding_of(const char *head, size_t length)
{
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++) {
        if (length >= signatures[i].length && memcmp(head, signatures[i].bytes, signatures[i].length) == 0)
            return g_strdup(signatures[i].encoding);
    }
    if (length >= 4 && memcmp(head, "\x4C\x6F\xA7\x94", 4) == 0) {
        g_autofree char *text = g_convert(head, (gssize)length, "UTF-8", EBCDIC, NULL, NULL, NULL);
        return text != NULL ? declared_encoding(text, strlen(text)) : NULL;
    }
    return declared_encoding(head, length);
}

static void choose_encoding(ScDecoder *decoder, const char *head, size_t length)
{
    decoder->has_chosen = true;
    g_autofree char *encoding = encoding_of(head, length);
    /* .NET declares UTF-16 for text that it then sends as UTF-8. Real UTF-16 markup is full of zero bytes. */
    bool mislabelled =
        encoding != NULL && g_ascii_strncasecmp(encoding, "UTF-16", 6) == 0 && !memchr(head, 0, length);
    if (encoding == NULL || mislabelled || g_ascii_strcasecmp(encoding, "UTF-8") == 0)
        return;
    decoder->converter = g_iconv_open("UTF-8", encoding);
    decoder->converts = (gintptr)decoder->converter != -1;
}

void sc_decoder_clear(ScDecoder *decoder)
{
    if (decoder->converts)
        g_iconv_close(decoder->converter);
    g_string_free(decoder->pending, TRUE);
}

void sc_decoder_convert(ScDecoder *decoder, const char *bytes, size_t length, bool is_last, GString *text)
{
    GString *input = g_string_append_len(decoder->pending, bytes, (gssize)length);
    if (!decoder->has_chosen && input->len < SC_DECODER_HEAD_BYTES && !is_last)
        return;
    if (!decoder->has_chosen)
        choose_encoding(decoder, input->str, MIN(input->len, SC_DECODER_HEAD_BYTES));
    if (!decoder->converts)
        g_string_append_len(text, input->str, (gssize)input->len);
    char *next = input->str;
    gsize left = decoder->converts ? input->len : 0;
    for (int fault = 0; left > 0 && fault != EINVAL;) {
        char buffer[4096];
        char *end = buffer;
        gsize room = sizeof buffer;
        fault = g_iconv(decoder->converter, &next, &left, &end, &room) == (gsize)-1 ? errno : 0;
        g_string_append_len(text, buffer, end - buffer);
        if (fault == EILSEQ && left > 0) {
            g_string_append_c(text, '\xFF');
            next++;
            left--;
        }
    }
    g_string_erase(input, 0, (gssize)(input->len - left));
}
