// What the tests of speech share. Most lines are said to "ann", and found in her mind.
#pragma once

#include "tests/unit/fixture.h"

#define says(npc, text, format, ...)                                                               \
    integer_at(ok("say", "'npc': '%s', 'text': '%s', " format, npc, text, ##__VA_ARGS__), "id")
#define hears(npc, text) says(npc, text, "'to': 'ann'")
#define searches(format, ...) ok("search", "'npc': 'ann', " format, ##__VA_ARGS__)
#define briefs(format, ...)                                                                        \
    string_at(ok("brief", "'npc': 'ann', 'max_bytes': 2000, " format, ##__VA_ARGS__), "text")

// The text of the best hit for a query, or "".
#define best_for(query) string_at(searches("'query': '%s'", query), "hits.0.episode.text")

// The texts of all that an NPC remembers, with "|" between them.
const char *texts_in(const char *npc);
