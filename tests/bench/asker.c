#include "tests/bench/asker.h"

#include "tests/bench/redis.h"

#include <sys/socket.h>

struct asker asker_open(const struct server *server, const struct life_plan *plan)
{
    return (struct asker){peer_connect(server->daemon.tcp.text), server_is_redis(server),
                          plan->npcs, dice_seeded(plan->seed, 2)};
}

void asker_close(struct asker *asker)
{
    peer_close(asker->peer);
}

static void write_question(struct asker *asker, int number)
{
    struct path npc = path_of("npc:%d", number);
    if (asker->redis) {
        pack_command(&asker->peer->out,
                     path_of("XRANGE %s - + COUNT %d", npc.text, ASKED_EPISODES).text);
        return;
    }
    json_t *args = json_pack("{s:s, s:i}", "npc", npc.text, "limit", ASKED_EPISODES);
    peer_request(asker->peer, "recall", args);
    json_decref(args);
}

// -1 if the reply is not all there.
static int64_t count_episodes(const struct asker *asker, struct text reply)
{
    if (asker->redis) {
        REQUIRE(reply.data[0] == '*');
        bool whole = redis_skip(reply.data, reply.data + reply.size);
        return whole ? strtoll(reply.data + 1, NULL, 10) : -1;
    }
    if (frame_scan(&(struct frame_scanner){0}, reply, (size_t)1 << 30) == FRAME_PARTIAL)
        return -1;
    struct message message;
    REQUIRE(frame_open(reply, &message));
    struct cursor episodes = cursor_over(cursor_lookup(message.body, "episodes"));
    struct token list = cursor_take(&episodes);
    REQUIRE(list.kind == TOKEN_ARRAY);
    return list.size;
}

struct answer asker_ask_about(struct asker *asker, int npc)
{
    struct peer *peer = asker->peer;
    write_question(asker, npc);
    pack_truncate(&peer->in, 0);
    struct answer answer = {now_seconds()};
    REQUIRE(peer_flush(peer));
    do {
        char chunk[65536];
        ssize_t size = recv(peer->socket, chunk, sizeof chunk, 0);
        answer.answered_at = now_seconds();
        REQUIRE(size > 0);
        pack_raw(&peer->in, (struct text){chunk, (size_t)size});
    } while ((answer.episodes = count_episodes(asker, pack_bytes(&peer->in))) < 0);
    return answer;
}

struct answer asker_ask(struct asker *asker)
{
    return asker_ask_about(asker, dice_below(&asker->dice, asker->npcs));
}

double asker_quantile(const struct server *server, const struct life_plan *plan, int count,
                      double share)
{
    struct asker asker = asker_open(server, plan);
    struct samples microseconds = {0};
    for (int i = 0; i < count; i++) {
        struct answer answer = asker_ask(&asker);
        REQUIRE(answer.episodes == ASKED_EPISODES);
        samples_add(&microseconds, (answer.answered_at - answer.asked_at) * 1e6);
    }
    asker_close(&asker);
    double quantile = samples_quantile(&microseconds, share);
    buffer_close(&microseconds.values);
    return quantile;
}
