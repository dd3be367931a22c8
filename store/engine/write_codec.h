// The arguments of each kind of write, as a journal record holds them.
#pragma once

#include "store/codec/codec.h"
#include "store/engine/write.h"

// The write's kind and time come first, from the record's head.
void code_write_body(struct codec *codec, struct world *world, struct write *write);
