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
    bool visible, lasting, boast;
    struct mutation_rule *mutations;
    size_t mutation_count;
};

struct attribute_table {
    struct attribute_rule *items;
    size_t count;
    struct attribute_rule otherwise;
    const struct attribute_rule *whereabouts;
    uint64_t filter[4]; // a bit for the low byte of each item's fingerprint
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

// The weight of a name, which is 0 if it has none.
double weight_table_find(const struct weight_table *table, const struct terms *terms, term_id name);

// Its own rules, or else the defaults.
static inline const struct attribute_rule *
attribute_table_find(const struct attribute_table *table, const struct terms *terms, term_id attr)
{
    uint8_t bit = (uint8_t)terms_fingerprint(terms, attr);
    const struct attribute_rule *rule =
        table->filter[bit / 64] >> bit % 64 & 1
            ? named_rules_find(table->items, table->count, sizeof *rule, rule_name_of(terms, attr))
            : NULL;
    return rule ? rule : &table->otherwise;
}

void weight_table_close(struct weight_table *table);
void attribute_table_close(struct attribute_table *table);
