// Kills the daemon at random moments under load, during checkpoints, evictions and recoveries too.
// What survives must be a prefix that holds everything synced, and a resend must apply exactly
// once.
#include "tests/server/harness.h"
#include "tests/support/rig.h"

#include <poll.h>

#define NPCS 300
#define WRITES_A_BURST 150
#define KILLS_A_DATABASE 20
#define RESENT 40

struct history_of_play {
    struct scenario settled; // up to what is known to have survived
    struct scenario rewound; // a little before that, for resends
    struct rig rig;          // a clean run of `settled`
    struct peer *clean;
    struct dice dice;
};

static int64_t read_answers(struct peer *game, int64_t synced, const json_t *seq_of_sync)
{
    while (game->in_offset < game->in.buffer.size ||
           poll(&(struct pollfd){game->socket, POLLIN}, 1, 0) == 1) {
        json_t *message = peer_receive(game);
        if (!message)
            break;
        if (integer_at(message, "0") != MESSAGE_RESPONSE)
            continue;
        expect(message, "[1, %s, null, {}]", spell(at(message, "1")));
        const json_t *seq = json_object_get(seq_of_sync, spell(at(message, "1")));
        if (seq && json_integer_value(seq) > synced)
            synced = json_integer_value(seq);
    }
    return synced;
}

// Returns the highest `seq` that an answered sync covers.
static int64_t stream_and_kill(struct history_of_play *play, struct daemon *daemon,
                               struct peer *game)
{
    struct scenario sending = play->rewound;
    json_t *seq_of_sync = keep(json_object());
    int64_t synced = 0;
    if (one_in(&play->dice, 2)) { // so that the world moves on, however slow the machine is
        scenario_stream(&sending, game, sending.seq + 4 * (int64_t)WRITES_A_BURST);
        call(game, "sync", "{}");
        synced = sending.seq;
    }
    for (int bursts = 1 + roll(&play->dice, 25); bursts > 0; bursts--) {
        scenario_stream(&sending, game, sending.seq + WRITES_A_BURST);
        if (one_in(&play->dice, 3))
            json_object_set_new(seq_of_sync,
                                path_of("%" PRId64, peer_request(game, "sync", parse("{}"))).text,
                                json_integer(sending.seq));
        if (one_in(&play->dice, 3))
            peer_request(game, "checkpoint", parse("{}"));
        REQUIRE(peer_flush(game));
        synced = read_answers(game, synced, seq_of_sync);
    }
    usleep((useconds_t)roll(&play->dice, 8000));
    daemon_kill(daemon);
    return read_answers(game, synced, seq_of_sync);
}

static void catch_up(struct history_of_play *play, int64_t survived)
{
    while (play->rewound.seq < survived - RESENT)
        json_decref(scenario_write(&play->rewound).args);
    scenario_stream(&play->settled, play->clean, survived);
}

// A write that waits for its minds' nights moves the clock first, and only that may have survived.
static void follow_early_clock(struct history_of_play *play, struct peer *game)
{
    struct scenario ahead = play->settled;
    const json_t *next = keep(scenario_write(&ahead).args);
    const char *world = string_at(next, "world");
    json_t *before = call(play->clean, "stats", "{'world': '%s', 'approximate': true}", world);
    json_t *after = call(game, "stats", "{'world': '%s', 'approximate': true}", world);
    if (integer_at(after, "day") > integer_at(before, "day") &&
        json_equal(at(after, "clock"), at(next, "t")))
        call(play->clean, "advance", "{'world': '%s', 't': %" PRId64 "}", world,
             integer_at(next, "t"));
}

static void crash_repeatedly(uint64_t seed, int kills)
{
    struct history_of_play play = {scenario_of(seed, NPCS), scenario_of(seed, NPCS),
                                   .dice = {~seed}};
    REQUIRE(rig_open(&play.rig, NULL, 1, NULL));
    play.clean = peer_in(&play.rig);
    struct daemon daemon = DAEMON_WITH("--checkpoint-after", "1", "--max-memory", "1M");

    struct peer *game = open_daemon(&daemon);
    // A slow machine gets less through between kills, so it needs more of them to outgrow the
    // cache.
    bool has_outgrown = false;
    for (int kill = 0; kill < kills || (!has_outgrown && kill < 4 * KILLS_A_DATABASE); kill++) {
        int64_t synced = stream_and_kill(&play, &daemon, game);
        peer_close(game);
        daemon.flags[1] = one_in(&play.dice, 3) ? "8M" : "1";
        daemon.flags[3] = one_in(&play.dice, 3) ? "1G" : "1M";
        if (one_in(&play.dice, 2)) {
            daemon_launch(&daemon);
            usleep((useconds_t)roll(&play.dice, 15000));
            daemon_kill(&daemon);
        }
        game = open_daemon(&daemon);
        int64_t survived = scenario_last_seq(game);
        cr_assert(survived >= synced && survived >= play.settled.seq,
                  "seed %" PRIu64 ", kill %d: %" PRId64 " was synced but %" PRId64 " survived",
                  seed, kill, synced, survived);
        catch_up(&play, survived);
        follow_early_clock(&play, game);
        expect_text(scenario_digests(game), scenario_digests(play.clean));
        has_outgrown |= play.rig.store->world_bytes > 1 << 20;
    }
    cr_assert(play.settled.seq > (int64_t)kills * WRITES_A_BURST, "too little got through to tell");
    cr_assert(has_outgrown, "it would all have fitted in the cache");
    close_daemon(&daemon, game);
    remove_tree(daemon.folder.text);
    peer_close(play.clean);
    rig_close(&play.rig);
}

Test(crash, every_kill_leaves_a_clean_prefix)
{
    const char *wanted = getenv("HEARSAY_CRASH_KILLS");
    long kills = wanted ? strtol(wanted, NULL, 10) : KILLS_A_DATABASE;
    for (uint64_t seed = 1; kills > 0; kills -= KILLS_A_DATABASE)
        crash_repeatedly(seed++, kills < KILLS_A_DATABASE ? (int)kills : KILLS_A_DATABASE);
}
