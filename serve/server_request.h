/* Reads the head of an HTTP/1 request. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *method;
    char *path;  /* As sent: it starts with a slash, and is still percent-encoded. */
    char *query; /* Without the question mark, or NULL. */
    char *range; /* The Range header, or NULL. */
    bool last;   /* No further request can be read from this connection. */
} ScServerRequest;

/* The length of the head that `bytes` starts with, its blank line included, or 0 if it has not ended. */
size_t sc_server_request_measure(const char *bytes, size_t length);

/* NULL if `head` is malformed. */
ScServerRequest *sc_server_request_parse(const char *head, size_t length);
void sc_server_request_free(ScServerRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScServerRequest, sc_server_request_free)

/* Whether the method is GET or HEAD. */
bool sc_server_request_reads(const ScServerRequest *request);

typedef enum {
    SC_RANGE_WHOLE, /* None was asked for, or one of a kind that a server may ignore. */
    SC_RANGE_PART,
    SC_RANGE_UNSATISFIABLE,
} ScRangeKind;

typedef struct {
    ScRangeKind kind;
    size_t offset;
    size_t length;
} ScRange;

/* What the Range `header` (or NULL) selects from a body of `size` bytes. */
ScRange sc_server_request_range(const char *header, size_t size);
