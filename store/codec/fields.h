// The structures that both the journal and a checkpoint hold.
#pragma once

#include "store/codec/codec.h"
#include "store/rules/rules.h"
#include "store/world/id_ranges.h"
#include "store/world/profile.h"

struct attribute *code_attributes(struct codec *codec, struct attribute *items, uint32_t *count);
void code_profile(struct codec *codec, struct profile *profile);

// When reading, the caller gets one reference, or NULL.
struct rules *code_rules(struct codec *codec, struct rules *rules);

// What is read lasts as long as the codec's arrays.
void code_id_ranges(struct codec *codec, struct imported_id_ranges *imported_ids);
