// A fresh in-memory daemon for each test of the model.
#pragma once

#include "tests/expect/expect.h"
#include "tests/support/rig.h"

extern struct rig rig;
extern struct peer *game;

void fixture_open(void);
void fixture_open_in(const char *folder); // on disk instead
void fixture_close(void);

#define MODEL_SUITE(name) TestSuite(name, .init = fixture_open, .fini = fixture_close)

// Calls that must succeed, with the braces left off their arguments. Most are by or about "ann".
#define ok(method, format, ...) call(game, method, "{" format "}", ##__VA_ARGS__)
#define attempt(method, format, ...) try_call(game, method, "{" format "}", ##__VA_ARGS__)
#define does(format, ...) integer_at(ok("do", "'actor': 'ann', " format, ##__VA_ARGS__), "id")
#define begins(format, ...) integer_at(ok("begin", "'actor': 'ann', " format, ##__VA_ARGS__), "id")
#define recalls(format, ...) ok("recall", "'npc': 'ann', " format, ##__VA_ARGS__)

#define sees(npc, subject, format, ...)                                                            \
    ok("observe", "'npc': '%s', 'subject': '%s', 'sure': true, " format, npc, subject,             \
       ##__VA_ARGS__)
#define tells(npc, to, format, ...)                                                                \
    ok("tell", "'npc': '%s', 'to': '%s', 'truth': true, " format, npc, to, ##__VA_ARGS__)
#define rules_are(format, ...) ok("configure", "'rules': {" format "}", ##__VA_ARGS__)

// The first facet of that attribute, with `truth`, or NULL.
json_t *facet_of(const char *npc, const char *subject, const char *attr);

json_t *memory_of(const char *npc);
void advance_to(int64_t t);
void advance_to_day(int64_t day);
