#include "store/codec/fields.h"

#include <stdlib.h>

#define MAX_TRAIT 1000

struct attribute *code_attributes(struct codec *codec, struct attribute *items, uint32_t *count)
{
    items = codec_array(codec, items, count, sizeof *items);
    for (uint32_t i = 0; i < *count; i++) {
        items[i].name = codec_term(codec, TERM_LABEL, items[i].name);
        items[i].value = codec_optional_term(codec, TERM_LABEL, items[i].value);
        items[i].in_list = codec_bool(codec, items[i].in_list);
        codec_require(codec, items[i].value || items[i].in_list);
    }
    return items;
}

void code_profile(struct codec *codec, struct profile *profile)
{
    profile->name = codec_optional_term(codec, TERM_LABEL, profile->name);
    profile->kind = codec_optional_term(codec, TERM_LABEL, profile->kind);
    profile->archetype = codec_optional_term(codec, TERM_LABEL, profile->archetype);
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        profile->has_trait[i] = codec_bool(codec, profile->has_trait[i]);
        if (!profile->has_trait[i])
            continue;
        profile->trait[i] = codec_double(codec, profile->trait[i]);
        codec_require(codec, profile->trait[i] >= 0 && profile->trait[i] <= MAX_TRAIT);
    }
    profile->has_affords = codec_bool(codec, profile->has_affords);
    if (profile->has_affords)
        profile->affords = codec_terms(codec, TERM_LABEL, profile->affords, &profile->afford_count);
    profile->attributes = code_attributes(codec, profile->attributes, &profile->attribute_count);
}

struct rules *code_rules(struct codec *codec, struct rules *rules)
{
    if (codec_is_reading(codec)) {
        struct text json = codec_bytes(codec, (struct text){0});
        struct fault fault;
        rules = rules_parse(json.data, json.size, &fault);
        codec_require(codec, rules != NULL);
    } else {
        char *json = rules_spell(rules);
        codec_bytes(codec, text_of(json));
        free(json);
    }
    return rules;
}

void code_id_ranges(struct codec *codec, struct imported_id_ranges *imported_ids)
{
    imported_ids->origins = codec_array(codec, imported_ids->origins, &imported_ids->count,
                                        sizeof *imported_ids->origins);
    codec_require(codec, imported_ids->count <= ID_RANGES_MAX);
    for (uint32_t i = 0; i < imported_ids->count; i++)
        imported_ids->origins[i] = codec_uint(codec, imported_ids->origins[i], UINT64_MAX);
}
