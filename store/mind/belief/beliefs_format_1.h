// Reads facets and rumours as format 1 holds them: field by field, with each name in its place.
#pragma once

#include "store/codec/codec.h"
#include "store/mind/belief/model.h"

void format_1_read_facets(struct codec *codec, struct world *world, struct beliefs *beliefs,
                          struct model *model);
void format_1_read_rumours(struct codec *codec, struct world *world, struct entity *entity);
