/* Names the media type of a file by its extension. */
#pragma once

/* A static value for Content-Type. */
const char *sc_media_type_of(const char *path);
