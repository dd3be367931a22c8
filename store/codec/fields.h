// The structures that both the journal and a checkpoint hold.
#pragma once

#include "store/codec/codec.h"
#include "store/names/sorted_map.h"
#include "store/rules/rules.h"
#include "store/world/id_ranges.h"
#include "store/world/profile.h"
#include "store/world/stamps.h"

struct attribute *code_attributes(struct codec *codec, struct attribute *items, uint32_t *count);
void code_profile(struct codec *codec, struct profile *profile);

// When reading, the caller gets one reference, or NULL. For `known`, see rules_spell.
struct rules *code_rules(struct codec *codec, struct rules *rules, struct file_layer *known);

// What is read lasts as long as the codec's arrays.
void code_id_ranges(struct codec *codec, struct imported_id_ranges *imported_ids);

// Codes the key of a sorted map's record, and gives the record. When reading, that is a new
// one, or NULL on failure.
void *code_map_key(struct codec *codec, struct sorted_map *map, size_t record_size, uint32_t index);

void code_stamps(struct codec *codec, struct stamps **stamps);
