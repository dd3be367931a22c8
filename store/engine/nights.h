// Takes one mind through the latest crossing of midnight, however many nights that was.
#pragma once

#include "store/world/world.h"

void nights_pass(struct world *world, struct entity *entity);
