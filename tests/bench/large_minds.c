#include "tests/bench/large_minds.h"

#define PLAYERS 10000
#define ACTIVITIES 4096
#define DAYS 8
#define VECTOR_LENGTH 384

static void meet_players(const struct trial *trial, struct peer *feed, const char *npc)
{
    for (int i = 0; i < scaled(trial, PLAYERS); i++) {
        notify(feed, "entity", "{'id': 'player:%d', 'name': 'Player %d', 'kind': 'person'}", i, i);
        notify(feed, "relate",
               "{'npc': '%s', 'other': 'player:%d', 'kind': 'friend', 'affinity': %.2f}", npc, i,
               i % 100 / 100.0);
    }
    for (int i = 0; i < scaled(trial, 1024); i++)
        notify(feed, "entity", "{'id': '%s', 'attrs': {'trait %d': 'value %d'}}", npc, i, i);
}

// Slight deeds are soon forgotten, and leave residues.
static void watch_players(const struct trial *trial, struct peer *feed, const char *npc, int count,
                          double importance)
{
    for (int i = 0; i < scaled(trial, count); i++)
        notify(feed, "do",
               "{'actor': 'player:%d', 'task': ['Quest', 'deed %d'], 'place': 'place:%d', "
               "'importance': %g, 'valence': %g, 'witnesses': '%s'}",
               i, i % 500, i % 100, importance, i % 2 ? 0.8 : -0.8, npc);
}

static void keep_busy(const struct trial *trial, struct peer *feed, const char *npc)
{
    int a_day = scaled(trial, ACTIVITIES);
    for (int day = 0; day < DAYS; day++) {
        for (int i = 0; i < a_day; i++)
            notify(feed, "begin",
                   "{'actor': '%s', 'task': 'chore %d', 'place': 'place:%d', 'objects': 'tool:%d', "
                   "'importance': 0.6, 't': %d}",
                   npc, i, i % 100, i % 1000, day * DAY + i * (DAY / a_day));
    }
}

static void confide(const struct trial *trial, struct peer *feed, const char *npc)
{
    for (int i = 0; i < scaled(trial, 1024); i++) {
        notify(feed, "do",
               "{'actor': '%s', 'task': 'feat %d', 'importance': 0.9, 'key': 'feat:%d', "
               "'text': 'The tale of feat %d.', 'secret': true, 'pinned': %s}",
               npc, i, i, i, i < scaled(trial, 1000) ? "true" : "false");
        notify(feed, "tell", "{'npc': '%s', 'to': 'player:%d', 'episode': 'feat:%d'}", npc, i, i);
    }
    for (int i = 0; i < scaled(trial, 256); i++)
        notify(feed, "tell",
               "{'npc': '%s', 'to': 'player:%d', 'subject': 'player:%d', 'attr': 'hair', "
               "'value': 'green'}",
               npc, i, i + 1);
}

static void look_around(const struct trial *trial, struct peer *feed, const char *npc)
{
    for (int i = 0; i < scaled(trial, 4096); i++)
        notify(feed, "see", "{'npc': '%s', 'objects': ['thing:%d'], 'place': 'nook:%d'}", npc, i,
               i);
    for (int i = 0; i < 2 * scaled(trial, PLAYERS); i++)
        notify(feed, "observe",
               "{'npc': '%s', 'subject': 'player:%d', 'sure': true, "
               "'attrs': {'hair': 'shade %d', 'cloak': 'cut %d'}}",
               npc, i / 2, i / 2 % 50, i / 2 % 70);
}

void add_full_mind(const struct trial *trial, struct peer *feed, const char *npc)
{
    meet_players(trial, feed, npc);
    watch_players(trial, feed, npc, 5000, 0.05);
    keep_busy(trial, feed, npc);
    watch_players(trial, feed, npc, PLAYERS, 0.8);
    look_around(trial, feed, npc);
    confide(trial, feed, npc);
}

void add_long_texts(struct peer *feed, const char *npc, int deeds)
{
    for (int i = 0; i < deeds; i++) {
        json_t *deed = json_pack("{s:s, s:s, s:o}", "actor", npc, "task", "read", "text",
                                 json_sprintf("%*d", LONG_TEXT_BYTES, i));
        peer_notify(feed, "do", deed);
        json_decref(deed);
    }
}

void add_lines(struct peer *feed, const char *npc, int lines)
{
    json_t *vector = json_array();
    for (int i = 0; i < VECTOR_LENGTH; i++)
        json_array_append_new(vector, json_integer(i % 7 - 3));
    for (int i = 0; i < lines; i++) {
        json_t *text = json_sprintf("My cousin sold %d barrels at the northern market, and wants "
                                    "you to carry twice as many to the harbour.",
                                    i);
        json_t *line = json_pack("{s:s, s:s, s:o, s:O}", "npc", "talker", "to", npc, "text", text,
                                 "vector", vector);
        peer_notify(feed, "say", line);
        json_decref(line);
    }
    json_decref(vector);
}
