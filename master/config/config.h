/* Reads a YAML file into structs, as tables of keys describe them. A new key is a field and a row:
 *
 *     typedef struct sea { config_place place; double level; } sea;
 *     const config_section sea_section = {
 *         "sea", sizeof(sea),
 *         CONFIG_KEYS({"level", FIELD(sea, level), KEY_NUMBER, "world Z of the surface, in metres"})};
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/colour.h"
#include "common/error.h"

#define CONFIG_SIZE_LIMIT ((size_t)16 << 20)
#define CONFIG_NESTING_LIMIT 32
#define CONFIG_ANCHOR_LIMIT 1000
#define CONFIG_VALUE_LIMIT 2000000 /* with aliases expanded */
#define CONFIG_KEY_LIMIT 48        /* in one section */
#define CONFIG_NAME_LIMIT 1000     /* in one `.named` list */
#define CONFIG_NUMBER_LIMIT 1e15   /* in size, where a key has no range of its own */

/* The first member of every struct that a section fills. Fields that are not given keep their defaults. */
typedef struct config_place {
    const char *file;
    int line, node;   /* the node is its number in the YAML document */
    const char *name; /* of an item of a `.named` list */
    const struct config_section *section;
    int key_lines[CONFIG_KEY_LIMIT]; /* 0 where the key was not given */
} config_place;

/* A column of a table, as a show names it. */
typedef struct config_column {
    const char *name; /* NULL, with a number of 0, for no column */
    int number;       /* from 1, instead of a name */
    const char *file;
    int line;
} config_column;

typedef enum key_type {
    KEY_NUMBER,  /* double */
    KEY_INTEGER, /* int */
    KEY_FLAG,    /* bool */
    KEY_TEXT,    /* const char *, not empty */
    KEY_PATH,    /* const char *, that exists, resolved against the file's folder */
    KEY_CHOICE,  /* an int or enum: the index among `choices` */
    KEY_COLOUR,  /* colour */
    KEY_COLUMN,  /* config_column */
    KEY_SECTION, /* a pointer to the struct, or NULL; a bare key gives the defaults */
} key_type;

/* The field of a key with `.list`. Sections lie in it as structs, not as pointers. */
#define CONFIG_LIST(type)                                                                                    \
    struct {                                                                                                 \
        type const *items;                                                                                   \
        size_t count;                                                                                        \
    }

typedef struct config_key {
    const char *name;
    size_t offset, size; /* by FIELD() */
    key_type type;
    const char *help;    /* a noun phrase, for messages */
    const char *example; /* a value as YAML, for messages */
    bool required;
    size_t count; /* makes the field an array (or a dvec3) of this many values, written [a, b, c] */
    bool list;    /* makes the field a CONFIG_LIST of any length; a lone value is a list of one */
    bool named;   /* with `.list` and a section: it is written {name: item, ...}, with no name twice */
    struct {
        size_t most;            /* 0 for no limit */
        const char *items;      /* "bodies" */
    } limit;                    /* of a list */
    double low, high;           /* the range of numbers, unless both are 0 */
    const char *const *choices; /* ends with NULL */
    const struct config_section *section;
} config_key;

typedef struct config_section {
    const char *noun; /* "a body" */
    size_t size;
    const config_key *keys; /* by CONFIG_KEYS() */
    const void *defaults;   /* NULL for zeroes */
    /* Optional: checks what single keys cannot, once all are read, and may fill in what follows from them. */
    bool (*finish)(void *fields, error *error);
    bool shorthand; /* a lone value, or a list if that takes one, stands for its first key */
} config_section;

#define FIELD(type, field) .offset = offsetof(type, field), .size = sizeof(__typeof__(((type *)0)->field))
#define CONFIG_KEYS(...)                                                                                     \
    .keys = (const config_key[]) {                                                                           \
        __VA_ARGS__, {                                                                                       \
            0                                                                                                \
        }                                                                                                    \
    }
#define CHOICES(...)                                                                                         \
    .choices = (const char *const[]) {                                                                       \
        __VA_ARGS__, NULL                                                                                    \
    }

/* Owns every struct and text that was read. */
typedef struct config config;

config *config_read(const char *path, const config_section *root, error *error);

/* As if the file at `path` held the text. */
config *config_parse(const char *path, const char *text, size_t size, const config_section *root,
                     error *error);
const void *config_root(const config *config);
void config_free(config *config);

/* Each KEY_PATH that was read, and then NULL. */
const char *config_path_at(const config *config, size_t index);

/* For a pointer to a section's struct and the name of one of its fields: whether the file gave that key; its
 * line, or else the section's; and a failure there, new or passed on. */
#define key_given(fields, field) (config_key_line(&(fields)->place, &(fields)->field) != 0)
#define key_line(fields, field)                                                                              \
    (key_given(fields, field) ? config_key_line(&(fields)->place, &(fields)->field) : (fields)->place.line)
#define fail_at_key(error, fields, field, ...)                                                               \
    fail_at(error, (fields)->place.file, key_line(fields, field), __VA_ARGS__)
#define fail_within_key(error, fields, field)                                                                \
    fail_within_line(error, (fields)->place.file, key_line(fields, field))

int config_key_line(const config_place *place, const void *field);
