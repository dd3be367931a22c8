// Where English puts a deed's target, objects and place, which depends on its verb.
#pragma once

#include "store/language/render/clause.h"
#include "store/language/render/label.h"

// Adds those that the verb takes to the label, and strikes them from the sketch.
void valency_attach(struct voice *voice, struct label *label, struct deed_sketch *sketch);
