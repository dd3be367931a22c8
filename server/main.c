// hearsayd: checks its options, recovers the data folder, and serves.
#include "server/log.h"
#include "server/net/server.h"

#include <malloc.h>
#include <signal.h>
#include <sys/resource.h>

#define MIB ((size_t)1 << 20)
// For SQLite, the listeners, and connections that are being refused.
#define RESERVED_DESCRIPTORS 160

static bool load_access(const struct options *options, struct access *access)
{
    struct rpc_error error;
    if ((!options->token_file ||
         token_file_read(options->token_file, access->game_token, &error)) &&
        (!options->admin_token_file ||
         token_file_read(options->admin_token_file, access->admin_token, &error)))
        return true;
    log_line(LOG_ERROR, "%s", error.message);
    return false;
}

// Returns how many there are, or 0.
static size_t resolve_addresses(const struct options *options, const struct access *access,
                                struct address addresses[SERVER_MAX_LISTENERS])
{
    size_t count = 0;
    for (size_t i = 0; i < options->listen_count; i++) {
        struct rpc_error error;
        size_t found = address_resolve(options->listen[i], addresses + count, &error);
        if (found == 0) {
            log_line(LOG_ERROR, "--listen: %s", error.message);
            return 0;
        }
        for (; found > 0; found--) {
            if (address_is_local(&addresses[count++]) || access_needs_token(access))
                continue;
            if (options->allow_remote_without_token) {
                log_line(LOG_WARNING, "anyone who can reach %s can read and change every world",
                         options->listen[i]);
                continue;
            }
            log_line(LOG_ERROR,
                     "refusing to listen on %s without a token, as other machines could connect. "
                     "Give --token-file FILE or, on a network that you trust, "
                     "--allow-remote-without-token",
                     options->listen[i]);
            return 0;
        }
    }
    return count;
}

static size_t usable_connections(size_t wanted)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return wanted;
    limit.rlim_cur = limit.rlim_max;
    if (setrlimit(RLIMIT_NOFILE, &limit) != 0)
        getrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_cur >= wanted + RESERVED_DESCRIPTORS)
        return wanted;
    size_t usable =
        limit.rlim_cur > RESERVED_DESCRIPTORS ? limit.rlim_cur - RESERVED_DESCRIPTORS : 1;
    log_line(LOG_WARNING, "the limit on open files leaves room for only %zu connections", usable);
    return usable;
}

static size_t default_max_memory(void)
{
    uint64_t machine = uv_get_total_memory();
    uint64_t container = uv_get_constrained_memory();
    return (container > 0 && container < machine ? container : machine) / 4 * 3;
}

static size_t at_most(size_t amount, size_t most)
{
    return amount < most ? amount : most;
}

static int serve(const struct options *options, const struct access *access, struct vault *vault,
                 uint64_t run_id, const struct address *addresses, size_t address_count)
{
    // The worlds get three quarters, as the allocator wastes some and the two queues need the rest.
    size_t memory = options->max_memory ? options->max_memory : default_max_memory();
    struct service_caps caps = {options->max_worlds, memory / 4 * 3,
                                at_most(memory / 16, 16 * MIB)};
    struct server *server = heap_zeroed(NULL, sizeof *server);
    server->service = service_new(vault, access, caps, run_id);
    server->max_message = options->max_message;
    server->max_connections = usable_connections(options->max_connections);
    server->max_hoarded_bytes = at_most(memory / 8, 64 * MIB);
    int status = server_run(server, addresses, address_count);
    service_free(server->service);
    heap_free(NULL, server);
    return status;
}

static void prepare_process(void)
{
    setvbuf(stderr, NULL, _IOLBF, 0);
    // Both come back as errors from the write that caused them.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sigset_t stop_signals;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGTERM);
    sigaddset(&stop_signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stop_signals, NULL);
#ifdef M_ARENA_MAX
    // Any of libuv's threads may run a commit, and each would otherwise keep an arena of its own.
    mallopt(M_ARENA_MAX, 2);
#endif
}

int main(int argc, char **argv)
{
    prepare_process();
    static struct options options;
    enum options_outcome outcome = options_parse(&options, argc, argv);
    if (outcome != OPTIONS_RUN)
        return outcome == OPTIONS_DONE ? 0 : 2;
    static struct access access;
    static struct address addresses[SERVER_MAX_LISTENERS];
    size_t address_count =
        load_access(&options, &access) ? resolve_addresses(&options, &access, addresses) : 0;
    if (address_count == 0)
        return 1;

    uint64_t random[2];
    if (uv_random(NULL, NULL, random, sizeof random, 0, NULL) != 0) {
        log_line(LOG_ERROR, "the system has no source of random numbers");
        return 1;
    }
    struct fault fault;
    uint64_t began = uv_hrtime();
    struct vault *vault = vault_open(options.data, options.checkpoint_after, random[0], &fault);
    if (!vault) {
        log_line(LOG_ERROR, "%s", fault.message);
        return 1;
    }
    log_line(LOG_INFO, "hearsayd " HEARSAY_VERSION " read %u worlds from %s in %.0f ms",
             vault->shelf_count, options.data, (double)(uv_hrtime() - began) / NANOSECONDS_A_MS);
    int status = serve(&options, &access, vault, random[1], addresses, address_count);
    vault_close(vault);
    return status;
}
