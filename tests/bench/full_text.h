// SQLite's FTS5 over some lines, as a game would use it: Porter's stems, any word, ranked by BM25.
#pragma once

#include <jansson.h>
#include <sqlite3.h>

// `lines` are the arguments of `say`. Each is indexed with its speaker's name.
sqlite3 *full_text_open(const json_t *lines);

// The keys of the best lines, as a new array.
json_t *full_text_search(sqlite3 *index, const char *query, int limit);
