// hearsayd: checks its options, recovers the data folder, and serves.
#include "server/daemon/health.h"
#include "server/daemon/loop.h"
#include "server/daemon/memory_limit.h"
#include "server/daemon/pool.h"
#include "server/daemon/rules/file.h"
#include "server/service/damage.h"
#include "server/service/log.h"
#include "server/service/rollout.h"
#include "server/transport/http/http.h"
#include "server/transport/server.h"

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

// What is settled before the data folder is touched.
struct plan {
    struct options options;
    struct access access;
    struct rules *rules; // of the file, or the defaults
    struct address_list addresses, http_addresses;
};

static bool add_addresses(const struct plan *plan, const char *flag, const char *text,
                          struct address_list *list)
{
    struct rpc_error error;
    size_t found = address_resolve(text, list->items + list->count, &error);
    if (found == 0) {
        log_line(LOG_ERROR, "%s: %s", flag, error.message);
        return false;
    }
    bool is_local = true;
    for (; found > 0; found--)
        is_local &= address_is_local(&list->items[list->count++]);
    if (is_local || access_needs_token(&plan->access))
        return true;
    if (plan->options.allow_remote_without_token) {
        log_line(LOG_WARNING, "anyone who can reach %s can read and change every world", text);
        return true;
    }
    log_line(LOG_ERROR,
             "refusing to listen on %s without a token, as other machines could connect. Give "
             "--token-file FILE or, on a network that you trust, --allow-remote-without-token",
             text);
    return false;
}

static bool resolve_addresses(struct plan *plan)
{
    const struct options *options = &plan->options;
    for (size_t i = 0; i < options->listen_count; i++) {
        if (!add_addresses(plan, "--listen", options->listen[i], &plan->addresses))
            return false;
    }
    return !options->http || add_addresses(plan, "--http", options->http, &plan->http_addresses);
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
    uint64_t container = memory_limit_of_cgroups("");
    return (container < machine ? container : machine) / 4 * 3;
}

static void log_damage(const struct stored_world *stored)
{
    if (stored->damage) {
        struct rpc_error error;
        damage_explain(stored, &error);
        log_line(LOG_ERROR, "%s", error.message);
    }
    for (uint32_t i = 0; i < stored->saves.count; i++) {
        if (stored->saves.items[i].damaged)
            log_line(LOG_ERROR, "in the world \"%.*s\", the save \"%.*s\" is damaged; `unsave` it",
                     TEXT_QUOTE(stored->name),
                     TEXT_QUOTE(buffer_text(&stored->saves.items[i].name)));
    }
}

static struct service *recover(struct server *server, const struct plan *plan,
                               struct service_caps caps)
{
    const struct options *options = &plan->options;
    uint64_t random[2];
    if (uv_random(NULL, NULL, random, sizeof random, 0, NULL) != 0) {
        log_line(LOG_ERROR, "the system has no source of random numbers");
        return NULL;
    }
    struct fault fault;
    uint64_t began = uv_hrtime();
    log_line(LOG_INFO, "reading %s, and replaying any journal in it", options->data);
    server_begin_recovery(server);
    // Minds begin to leave a little before anybody has to wait for that.
    struct store_limits limits = {options->checkpoint_after, caps.world_bytes / 16 * 15};
    struct store *store = store_open(options->data, limits, random[0], &fault);
    server_end_recovery(server);
    if (!store) {
        log_line(LOG_ERROR, "%s", fault.message);
        return NULL;
    }
    log_line(LOG_INFO, "hearsayd " HEARSAY_VERSION " read %u worlds from %s in %.0f ms",
             store->worlds.count, options->data, (double)(uv_hrtime() - began) / NANOSECONDS_A_MS);
    for (uint32_t i = 0; i < store->worlds.count; i++)
        log_damage(store->worlds.by_name[i].stored);
    struct service *service = service_new(store, &plan->access, caps, random[1]);
    if (options->rules)
        rollout_begin(service, rules_retain(plan->rules));
    else
        rules_file_keep(service);
    return service;
}

static int serve(const struct plan *plan)
{
    const struct options *options = &plan->options;
    // The worlds get three quarters, as the allocator wastes some and the two queues need the rest.
    size_t memory = options->max_memory ? options->max_memory : default_max_memory();
    struct service_caps caps = {options->max_worlds, memory / 4 * 3,
                                min_size(memory / 16, 16 * MIB), options->max_import};
    static struct server server;
    server.rules_path = options->rules;
    server.max_message = options->max_message;
    server.max_connections = usable_connections(options->max_connections);
    schedule_init(&server.schedule, min_size(memory / 8, 64 * MIB), options->max_import);
    if (!server_open(&server))
        return 1;
    if (!options->http || http_open(&server, options->http, &plan->http_addresses, &plan->access))
        server.service = recover(&server, plan, caps);
    if (server.service)
        pool_attach(&server);
    if (server.service && server.http)
        server.service->http_address = server.http->listeners.first_address;
    int status = server.service ? server_run(&server, &plan->addresses) : 1;
    server_close(&server);
    if (server.service) {
        struct store *store = server.service->store;
        service_free(server.service);
        store_close(store);
    }
    return status;
}

static void prepare_process(void)
{
    // Both come back as errors from the write that caused them.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sigset_t handled_later;
    sigemptyset(&handled_later);
    sigaddset(&handled_later, SIGTERM);
    sigaddset(&handled_later, SIGINT);
    sigaddset(&handled_later, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &handled_later, NULL);
#ifdef M_ARENA_MAX
    // Any of libuv's threads may run a commit, and each would otherwise keep an arena of its own.
    mallopt(M_ARENA_MAX, 2);
    // Small blocks would be merged all at once, long after a world was freed a little at a time.
    mallopt(M_MXFAST, 0);
    // Left alone, these creep up to tens of megabytes, which one turn would then give back.
    mallopt(M_MMAP_THRESHOLD, (int)MIB);
    mallopt(M_TRIM_THRESHOLD, 4 * (int)MIB);
#endif
}

static int check_rules(const char *path)
{
    struct fault fault;
    struct rules *rules = rules_file_read(path, &fault);
    if (!rules) {
        text_print_escaped(stderr, text_of(fault.message), false);
        fputc('\n', stderr);
        return 1;
    }
    printf("%s is sound\n", path);
    rules_release(rules);
    return 0;
}

static bool load_rules(struct plan *plan)
{
    struct fault fault;
    plan->rules =
        plan->options.rules ? rules_file_read(plan->options.rules, &fault) : rules_default();
    if (!plan->rules)
        log_line(LOG_ERROR, "%s", fault.message);
    return plan->rules != NULL;
}

int main(int argc, char **argv)
{
    setvbuf(stderr, NULL, _IOLBF, 0);
    static struct plan plan;
    enum options_outcome outcome = options_parse(&plan.options, argc, argv);
    if (outcome == OPTIONS_PROBE)
        return health_probe(&plan.options) ? 0 : 1;
    if (outcome == OPTIONS_CHECK)
        return check_rules(plan.options.rules);
    if (outcome != OPTIONS_RUN)
        return outcome == OPTIONS_DONE ? 0 : 2;
    prepare_process();
    log_configure(plan.options.log_level, plan.options.log_format);
    if (!load_access(&plan.options, &plan.access) || !resolve_addresses(&plan) ||
        !load_rules(&plan))
        return 1;
    int status = serve(&plan);
    rules_release(plan.rules);
    return status;
}
