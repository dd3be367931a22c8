#include "store/codec/fields.h"

#include <stdlib.h>

#define ALL_EPISODE_FLAGS (2 * EPISODE_HOLDS_PRIVATE - 1)
#define MAX_TRAIT 1000

// Which of an episode's details follow: these, then a bit for each term after the task.
enum {
    HAS_IMPORTANCE = 1 << 0,
    HAS_FLAGS = 1 << 1,
    HAS_VALENCE = 1 << (EPISODE_TERM_COUNT + 1),
};

void code_details(struct codec *codec, struct episode *episode)
{
    unsigned present = (episode->importance ? HAS_IMPORTANCE : 0U) |
                       (episode->flags ? HAS_FLAGS : 0U) | (episode->valence ? HAS_VALENCE : 0U);
    present |= (episode_term_bits(episode) & ~1U) << 1;
    present = (unsigned)codec_uint(codec, present, 2 * HAS_VALENCE - 1);

    episode->task = codec_term(codec, TERM_TASK, episode->task);
    for (unsigned terms = present >> 1 & EPISODE_ALL_TERMS & ~1U; terms; terms &= terms - 1) {
        int i = __builtin_ctz(terms);
        term_id *term = &episode->terms[i];
        *term = term == &episode->target ? codec_erasable_id(codec, *term)
                                         : codec_optional_term(codec, episode_term_kinds[i], *term);
        codec_require(codec, *term != 0);
    }
    if (present & HAS_IMPORTANCE)
        episode->importance = (millionths)codec_uint(codec, (uint64_t)episode->importance, MILLION);
    if (present & HAS_FLAGS)
        episode->flags = (uint16_t)codec_uint(codec, episode->flags, ALL_EPISODE_FLAGS);
    if (present & HAS_VALENCE)
        episode->valence = (millionths)codec_int(codec, episode->valence, MILLION);
}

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

void code_context(struct codec *codec, struct context_change *change)
{
    for (enum context_part part = 0; part < CONTEXT_PART_COUNT; part++) {
        struct levels *levels = &change->context.parts[part];
        change->given[part] = codec_bool(codec, change->given[part]);
        levels->items = codec_array(codec, levels->items, &levels->count, sizeof *levels->items);
        for (uint32_t i = 0; i < levels->count; i++) {
            struct level *level = &levels->items[i];
            level->name = codec_term(codec, TERM_LABEL, level->name);
            level->amount = (millionths)codec_uint(codec, (uint64_t)level->amount, MILLION);
        }
    }
}

void code_id_ranges(struct codec *codec, struct imported_id_ranges *imported_ids)
{
    imported_ids->origins = codec_array(codec, imported_ids->origins, &imported_ids->count,
                                        sizeof *imported_ids->origins);
    codec_require(codec, imported_ids->count <= ID_RANGES_MAX);
    for (uint32_t i = 0; i < imported_ids->count; i++)
        imported_ids->origins[i] = codec_uint(codec, imported_ids->origins[i], UINT64_MAX);
}
