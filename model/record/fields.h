/* Tables that say which member of a JSON object goes into which member of a struct.
 *
 * Reading never fails. What is absent, unknown or of another type leaves its member as it was, and a name or
 * an index that is out of range is ignored. JSON is read as record.h says that it is added: a list grows,
 * null empties it, and an object whose names are indexes changes those items. */
#pragma once

#include "model/facts.h"
#include "model/json.h"

#include <stddef.h>

typedef enum {
    SC_FIELD_NONE, /* It has no member of its own, and is left to `then`. */
    SC_FIELD_FLAG,
    SC_FIELD_INT,
    SC_FIELD_INT64,
    SC_FIELD_TEXT,
    SC_FIELD_URL,
    SC_FIELD_CHOICE,   /* An enum: one of `names`. */
    SC_FIELD_BITS,     /* An object with a flag for each of `names` that changes. */
    SC_FIELD_TEXTS,    /* A GPtrArray of strings. */
    SC_FIELD_LIST,     /* A GArray of structs with `fields`. */
    SC_FIELD_POINTERS, /* A GPtrArray of such structs, which stay where they are. It only grows. */
    SC_FIELD_OBJECT,   /* A struct with `fields`. */
    SC_FIELD_TRAIL,    /* A list of steps. */
    SC_FIELD_RECORD,   /* A nested record, or NULL. */
    SC_FIELD_RECORDS,
} ScFieldKind;

/* What becomes of a text that is empty or absent. */
typedef enum {
    SC_BLANK_IS_NULL,
    SC_BLANK_IS_EMPTY,
    SC_BLANK_AS_GIVEN, /* Also for SC_FIELD_TEXTS, which is otherwise never NULL. */
} ScBlank;

/* A table of these ends with {0}. */
typedef struct ScField {
    const char *name;
    size_t offset;
    ScFieldKind kind;
    ScBlank blank;
    const char *const *names; /* NULL-terminated. */
    const struct ScField *fields;
    size_t item_size;
    bool (*is_valid)(const void *item); /* A list leaves out the items that are not. */
    /* Runs after each reading of the field, to work out what follows from it. */
    void (*then)(ScFacts *facts, const char *name, cJSON *value);
} ScField;

/* The kind follows from the member's type. */
// clang-format off
#define SC_MEMBER(Type, member) \
    .offset = offsetof(Type, member), \
    .kind = _Generic(((Type *)NULL)->member, bool: SC_FIELD_FLAG, int: SC_FIELD_INT, gint64: SC_FIELD_INT64, \
                     const char *: SC_FIELD_TEXT, ScUrl *: SC_FIELD_URL, unsigned: SC_FIELD_CHOICE, \
                     GPtrArray *: SC_FIELD_TEXTS, GArray *: SC_FIELD_LIST, const ScTrail *: SC_FIELD_TRAIL, \
                     ScFacts *: SC_FIELD_RECORD, default: SC_FIELD_OBJECT)
// clang-format on
#define SC_ITEMS(Type, table) .item_size = sizeof(Type), .fields = (table)
#define SC_POINTERS(Type, member, Item, table) \
    .offset = offsetof(Type, member), .kind = SC_FIELD_POINTERS, SC_ITEMS(Item, table)
#define SC_BITS(Type, member, table) .offset = offsetof(Type, member), .kind = SC_FIELD_BITS, .names = (table)
/* An object whose fields are members of the struct around it. */
#define SC_GROUP(table) .kind = SC_FIELD_OBJECT, .fields = (table)

/* Of the ScTag, the ScVariant and the ScScreen that several sections have. */
extern const ScField sc_tag_fields[], sc_variant_fields[], sc_screen_fields[];

typedef struct {
    ScFacts *facts;  /* Keeps the strings. */
    ScFacts *nested; /* The view of the one nested record in what is read, if it has one already. */
} ScReader;

/* In record.c: the view of a nested record, or NULL. */
ScFacts *sc_record_read_nested(ScReader *reader, cJSON *record);

const ScField *sc_field_find(const ScField *fields, const char *name);

/* Makes the lists and texts of a zeroed struct, and frees what it holds. */
void sc_fields_init(const ScField *fields, void *object);
void sc_fields_clear(const ScField *fields, void *object);

/* Reads `value` into the field's member of `object`. It deletes from `value` the items that it leaves out. */
void sc_field_read(ScReader *reader, const ScField *field, void *object, cJSON *value);

/* The JSON from which a struct like `object` is read. Its fields are flags, numbers, texts, choices and
 * trails. */
cJSON *sc_fields_to_json(const ScField *fields, const void *object);
