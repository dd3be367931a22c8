// A finished trace in words. Like the trace, they are the truth, and nobody's own.
#pragma once

#include "store/engine/trace.h"

// `deed` is the record that `keeper` has of it.
void knowers_put_deed(const struct world *world, const struct trace *trace,
                      const struct entity *keeper, const struct episode *deed, struct buffer *out);

void knowers_put_belief(const struct world *world, const struct trace *trace, struct buffer *out);
