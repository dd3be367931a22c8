// What `trace` shares with `ask`.
#pragma once

#include "server/service/call.h"
#include "store/queries.h"

#define TRACE_DEFAULT_HOLDERS 10000

// Answers with a trace that has read every mind.
enum outcome result_trace(struct call *call, struct trace *trace);
