#include "tests/server/harness.h"

#include <poll.h>

#define PUSH_BACK_MS 1500

struct peer *open_daemon(struct daemon *daemon)
{
    daemon_start(daemon);
    return peer_connect(daemon->tcp.text);
}

void close_daemon(struct daemon *daemon, struct peer *peer)
{
    peer_close(peer);
    daemon_stop(daemon);
}

struct peer *crash_daemon(struct daemon *daemon, struct peer *peer)
{
    daemon_kill(daemon);
    peer_close(peer);
    return open_daemon(daemon);
}

struct peer *restore_daemon(struct daemon *daemon, struct peer *peer, const char *backup)
{
    daemon_kill(daemon);
    peer_close(peer);
    const char *steps = "cd \"$0\" && rm hearsay.db* && cp \"backups/$1.db\" hearsay.db";
    const char *argv[] = {"/bin/sh", "-c", steps, daemon->data.text, backup, NULL};
    REQUIRE(run_program(argv).status == 0);
    return open_daemon(daemon);
}

void use_faulty_disk(struct daemon *daemon)
{
    daemon_prepare(daemon);
    daemon->program = "hearsayd-faulty";
    setenv("FAULTY_DISK_SWITCHES", daemon->folder.text, 1);
}

void set_disk(const struct daemon *daemon, const char *condition, bool on)
{
    struct path path = path_of("%s/%s", daemon->folder.text, condition);
    if (on)
        write_file(path.text, "", 0);
    else
        REQUIRE(unlink(path.text) == 0);
}

void expect_peak_memory_below(const struct daemon *daemon, int64_t bytes)
{
    int64_t peak = process_bytes(daemon->pid, "VmHWM");
    cr_assert(!MEMORY_IS_MEASURABLE || peak < bytes, "the daemon grew to %" PRId64 " kB",
              peak >> 10);
}

int64_t send_until_pushed_back(int socket, struct text bytes, int64_t most)
{
    int64_t total = 0;
    while (total < most && poll(&(struct pollfd){socket, POLLOUT}, 1, PUSH_BACK_MS) == 1) {
        size_t offset = (size_t)total % bytes.size;
        ssize_t sent =
            send(socket, bytes.data + offset, bytes.size - offset, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent < 0)
            break;
        total += sent;
    }
    return total;
}

struct finished run_program(const char *const *argv)
{
    struct path log = path_of("%s/output", scratch_folder().text);
    int status = process_stop(process_start(argv, log.text), 0);
    char *output = read_file(log.text, NULL);
    json_t *copy = keep(json_string_nocheck(output));
    free(output);
    return (struct finished){status, json_string_value(copy)};
}
