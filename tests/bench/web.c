#include "tests/bench/web.h"

#include <sys/socket.h>

#define SERVING "serving HTTP on "
#define MISSES "\nhearsay_mind_misses_total "
#define READ_BYTES 65536

static struct peer *connect_to_http(const struct server *server)
{
    char *log = read_file(server->daemon.log.text, NULL);
    const char *address = strstr(log, SERVING);
    REQUIRE(address);
    address += strlen(SERVING);
    struct peer *peer = peer_connect(path_of("%.*s", (int)strcspn(address, "\n"), address).text);
    free(log);
    return peer;
}

// HTTP/1.0, so that the answer is never in chunks, and ends with the connection.
static int request(const struct server *server, const char *verb_and_path, struct text body,
                   struct buffer *answer)
{
    struct peer *peer = connect_to_http(server);
    struct path head =
        path_of("%s HTTP/1.0\r\nContent-Length: %zu\r\n\r\n", verb_and_path, body.size);
    REQUIRE(send_all(peer->socket, head.text, strlen(head.text)) &&
            send_all(peer->socket, body.data, body.size));
    answer->size = 0;
    for (ssize_t size;
         (size = recv(peer->socket, buffer_reserve(answer, READ_BYTES), READ_BYTES, 0));) {
        REQUIRE(size > 0);
        answer->size += (size_t)size;
    }
    peer_close(peer);
    const uint8_t *gap = memmem(answer->data, answer->size, "\r\n\r\n", 4);
    REQUIRE(gap);
    int status = (int)strtol((const char *)answer->data + strlen("HTTP/1.0 "), NULL, 10);
    answer->size -= (size_t)(gap + 4 - answer->data);
    memmove(answer->data, gap + 4, answer->size);
    return status;
}

int web_post(const struct server *server, const char *method, struct text body,
             struct buffer *answer)
{
    return request(server, path_of("POST /v1/%s", method).text, body, answer);
}

double web_count_misses(const struct server *server)
{
    struct buffer page = {0};
    REQUIRE(request(server, "GET /metrics", text_of(""), &page) == 200);
    const char *line = memmem(page.data, page.size, MISSES, strlen(MISSES));
    double misses = line ? strtod(line + strlen(MISSES), NULL) : 0;
    buffer_close(&page);
    return misses;
}
