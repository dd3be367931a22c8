// Finds whom a typed name means, or the names nearest to it. It reads every entity, so it goes in
// steps, and writes may come in between.
#pragma once

#include "server/service/call.h"
#include "store/base.h"
#include "store/language.h"

struct name_search {
    struct buffer typed;      // as it was typed
    struct word_reader words; // without any article
    bool runs_on;             // other words follow the name
    struct scan scan;
    struct name_fit {
        size_t size; // of the words that it accounts for
        unsigned rank;
    } best;
    size_t total;             // of those that fit so well
    struct shortlist found;   // the first of them by id
    struct shortlist nearest; // while nothing fits
    struct buffer texts;      // blocks, for both
};

void name_search_init(struct name_search *search, struct text typed, bool runs_on);
void name_search_close(struct name_search *search);

// OUTCOME_ANSWERED once it is over.
enum outcome name_search_step(struct name_search *search, struct call *call);

// These are for a search that is over. The first gives NULL unless exactly one fits.
struct entity *name_search_result(const struct name_search *search, const struct world *world);
struct text name_search_rest(const struct name_search *search);

// It fits several, or is under one edit in three from a name: "Tom" is no slip for "Bob".
bool name_search_is_near_miss(const struct name_search *search);

// `among` ends "nobody ...", such as "in this world".
enum outcome name_search_refuse(const struct name_search *search, struct call *call,
                                const char *among);
