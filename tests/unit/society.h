// The murder that most tests of a society start from, and ways to ask about it.
#pragma once

#include "tests/unit/fixture.h"

#define MURDER                                                                                     \
    "'actor': 'kes', 'task': 'kill', 'target': 'tom', 'importance': 1, 'valence': -1, 'key': 'k'"

#define relates(npc, other, format, ...)                                                           \
    ok("relate", "'npc': '%s', 'other': '%s', " format, npc, other, ##__VA_ARGS__)
#define looks(npc, subject)                                                                        \
    ok("observe", "'npc': '%s', 'subject': '%s', 'sure': true", npc, subject)
#define talks(npc, other) ok("converse", "'npc': '%s', 'other': '%s', 'truth': true", npc, other)

static inline json_t *opinion_held(const char *npc, const char *of)
{
    return ok("opinion", "'npc': '%s', 'of': '%s'", npc, of);
}

static inline double score(const char *npc, const char *of)
{
    return number_at(opinion_held(npc, of), "score");
}

// NULL if the NPC does not remember it.
static inline json_t *deed_in(const char *npc, const char *key)
{
    return at(attempt("recall", "'npc': '%s', 'key': '%s'", npc, key), "episodes.0");
}

// The first utterance that fits the pattern, or NULL.
static inline json_t *said_in(const json_t *answer, const char *pattern)
{
    for (size_t i = 0; i < json_array_size(at(answer, "said")); i++) {
        if (json_fits(json_array_get(at(answer, "said"), i), parse("%s", pattern)))
            return json_array_get(at(answer, "said"), i);
    }
    return NULL;
}

// Starts the world afresh with that seed.
static inline void enter_world(int seed)
{
    static int enterings;
    if (enterings++ > 0)
        ok("drop", "'world': 'default'");
    rules_are("'seed': %d", seed);
}
