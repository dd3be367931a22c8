#include "store/codec/fields.h"

#include <stdlib.h>

#define MAX_TRAIT 1000

enum {
    HAS_AFFORDS = 1 << 0,
    HAS_GROUPS = 1 << 1,
    HAS_DEAD = 1 << 2,
};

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
    uint64_t present = codec_uint(codec,
                                  (profile->has_affords ? HAS_AFFORDS : 0U) |
                                      (profile->has_groups ? HAS_GROUPS : 0U) |
                                      (profile->has_dead ? HAS_DEAD : 0U),
                                  2 * HAS_DEAD - 1);
    profile->has_affords = present & HAS_AFFORDS;
    profile->has_groups = present & HAS_GROUPS;
    profile->has_dead = present & HAS_DEAD;
    if (profile->has_groups)
        profile->groups = codec_terms(codec, TERM_LABEL, profile->groups, &profile->group_count);
    if (profile->has_dead) {
        profile->dead = codec_bool(codec, profile->dead);
        profile->died_at = (int64_t)codec_uint(codec, (uint64_t)profile->died_at, TICKS_MAX);
    }
    if (profile->has_affords)
        profile->affords = codec_terms(codec, TERM_LABEL, profile->affords, &profile->afford_count);
    profile->attributes = code_attributes(codec, profile->attributes, &profile->attribute_count);
}

struct rules *code_rules(struct codec *codec, struct rules *rules, struct file_layer *known)
{
    if (codec_is_reading(codec)) {
        rules = rules_parse(codec_bytes(codec, (struct text){0}), known, &(struct fault){0});
        codec_require(codec, rules != NULL);
    } else {
        struct buffer spelling = {0};
        rules_spell(rules, known, &spelling);
        codec_bytes(codec, buffer_text(&spelling));
        buffer_close(&spelling);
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

void *code_map_key(struct codec *codec, struct sorted_map *map, size_t record_size, uint32_t index)
{
    if (!codec_is_reading(codec)) {
        struct map_key *record = (void *)((char *)map->records + index * record_size);
        codec_term(codec, TERM_ID, record->id);
        return record;
    }
    term_id id = codec_term(codec, TERM_ID, 0);
    // In order, so that even a hostile row only ever appends.
    const struct map_key *last =
        index > 0 ? (void *)((char *)map->records + (index - 1) * record_size) : NULL;
    codec_require(codec,
                  !last || map_key_compare(codec->terms, *last, map_key_of(codec->terms, id)) < 0);
    return codec->failed ? NULL : sorted_map_open(map, record_size, codec->terms, id);
}

void code_stamps(struct codec *codec, struct stamps **stamps)
{
    const struct stamps *written = codec_is_reading(codec) ? NULL : *stamps;
    uint32_t count = (uint32_t)codec_uint(codec, written ? written->count : 0, STAMPS_MAX);
    struct stamp last = {0};
    for (uint32_t i = 0; i < count; i++) {
        struct stamp stamp = written ? written->items[i] : last;
        last.key += (uint32_t)codec_uint(codec, stamp.key - last.key, UINT32_MAX - last.key);
        last.t += codec_int(codec, stamp.t - last.t, TICKS_MAX);
        codec_require(codec, last.t > 0 && last.t <= TICKS_MAX);
        if (codec->failed)
            return;
        if (!written)
            *stamps = stamps_append(*stamps, codec->terms->heap, last);
    }
}
