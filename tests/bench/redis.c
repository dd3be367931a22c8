#include "tests/bench/redis.h"

#include "tests/bench/stream.h"

#include <sys/socket.h>

const char *redis_skip(const char *at, const char *end)
{
    for (long owed = 1; owed > 0; owed--) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        if (!line_end)
            return NULL;
        char mark = *at;
        long count = 0;
        while (*++at >= '0' && *at <= '9' && mark != '+')
            count = count * 10 + (*at - '0');
        long payload = mark == '$' && *at != '-' ? count + 2 : 0;
        if (end - line_end <= payload)
            return NULL;
        at = line_end + 1 + payload;
        owed += mark == '*' ? count : 0;
    }
    return at;
}

void redis_send(struct peer *peer, const char *command)
{
    pack_command(&peer->out, command);
    REQUIRE(peer_flush(peer));
}

static const char *redis_receive(struct peer *peer)
{
    struct text reply;
    pack_truncate(&peer->in, 0);
    do {
        char chunk[65536];
        ssize_t size = recv(peer->socket, chunk, sizeof chunk, 0);
        REQUIRE(size > 0);
        pack_raw(&peer->in, (struct text){chunk, (size_t)size});
        reply = pack_bytes(&peer->in);
    } while (!redis_skip(reply.data, reply.data + reply.size));
    pack_raw(&peer->in, (struct text){"", 1});
    const char *text = pack_bytes(&peer->in).data;
    if (*text == '-')
        give_up(text, __FILE__, __LINE__);
    return text;
}

const char *redis_call(struct peer *peer, const char *command)
{
    redis_send(peer, command);
    return redis_receive(peer);
}

void redis_rewrite_log(const char *address)
{
    struct peer *peer = peer_connect(address);
    REQUIRE(strstr(redis_call(peer, "BGREWRITEAOF"), "started"));
    while (!strstr(redis_call(peer, "INFO persistence"), "aof_rewrite_in_progress:0"))
        sleep_ms(10);
    REQUIRE(strstr(redis_call(peer, "INFO persistence"), "aof_last_bgrewrite_status:ok"));
    peer_close(peer);
}

int64_t redis_count_entries(const char *address)
{
    struct peer *peer = peer_connect(address);
    const char *reply = redis_call(peer, "EVAL local\tn=0;"
                                         "for\t_,key\tin\tipairs(redis.call('KEYS','*'))\tdo\t"
                                         "n=n+redis.call('XLEN',key)\tend;return\tn 0");
    int64_t entries = strtoll(reply + 1, NULL, 10);
    peer_close(peer);
    return entries;
}
