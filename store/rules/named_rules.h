// Rules that a designer gives by name: for attributes, kinds of relation and tasks.
#pragma once

#include "store/names/terms.h"

#include <jansson.h>

#define NAMED_RULES_MAX 1024

// The first member of each item of a table. Tables are sorted by it.
struct rule_name {
    uint32_t fingerprint;
    struct text text; // in JSON that the table keeps
};

static inline struct rule_name rule_name_of(const struct terms *terms, term_id id)
{
    return (struct rule_name){terms_fingerprint(terms, id), terms_text(terms, id)};
}

struct weight {
    struct rule_name name;
    double weight;
};

struct weight_table {
    struct weight *items;
    size_t count;
    json_t *json;
};

struct mutation_rule {
    struct rule_name name; // the value that mutates
    struct weight_table alternatives;
};

struct attribute_rule {
    struct rule_name name;
    double salience, volatility;
    bool visible;
    struct mutation_rule *mutations;
    size_t mutation_count;
};

struct attribute_table {
    struct attribute_rule *items;
    size_t count;
    struct attribute_rule otherwise;
    const struct attribute_rule *whereabouts;
    json_t *json;
};

struct archetype {
    struct rule_name name;
    struct rules *rules; // a copy of the world's, which owns nothing and must not be retained
};

struct archetype_table {
    struct archetype *items;
    size_t count;
    json_t *json;
};

#define ARCHETYPE_NONE "none"

void archetype_table_close(struct archetype_table *table);

// The item with that name, or NULL.
const void *named_rules_find(const void *items, size_t count, size_t item_size,
                             struct rule_name name);

void weight_table_close(struct weight_table *table);
void attribute_table_close(struct attribute_table *table);
