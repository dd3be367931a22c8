#include "client/lib/dialer.h"

// The system's resolver blocks and cannot be cancelled, so a host name gets a thread. The thread
// and the dialer share this, and whichever lets go last frees it.
struct lookup {
    struct platform_job job;
    platform_counter holders;
    size_t count;
    struct address candidates[ADDRESS_MAX_RESULTS];
    struct rpc_error error;
    char address[];
};

static void let_go(struct lookup *lookup)
{
    if (lookup && platform_add(&lookup->holders, -1) == 0)
        free(lookup);
}

static void look_up_aside(struct platform_job *job)
{
    struct lookup *lookup = (struct lookup *)job;
    lookup->count = address_resolve(lookup->address, lookup->candidates, &lookup->error);
    let_go(lookup);
}

static bool needs_resolver(const char *address)
{
    char host[INET_ADDRSTRLEN + 1];
    snprintf(host, sizeof host, "%.*s", (int)strcspn(address, ":"), address);
    struct in_addr number;
    return strcmp(host, "unix") != 0 && inet_pton(AF_INET, host, &number) != 1;
}

static struct lookup *start_lookup(const char *address)
{
    size_t size = strlen(address) + 1;
    struct lookup *lookup = calloc(1, sizeof *lookup + size);
    if (!lookup)
        return NULL;
    memcpy(lookup->address, address, size);
    platform_start_network();
    bool aside = needs_resolver(address);
    lookup->job.run = look_up_aside;
    lookup->holders = aside ? 2 : 1;
    if (!aside) {
        lookup->count = address_resolve(address, lookup->candidates, &lookup->error);
    } else if (!platform_start_thread(&lookup->job)) {
        free(lookup);
        return NULL;
    }
    return lookup;
}

static void abandon_candidate(struct dialer *dialer, int cause)
{
    if (dialer->socket >= 0)
        platform_close(dialer->socket);
    dialer->socket = -1;
    dialer->cause = cause;
}

// 0 once connected, DIALER_PENDING until then, or why it failed.
static int check_candidate(const struct dialer *dialer, int wait_ms)
{
    enum socket_state state = platform_wait(dialer->socket, true, wait_ms);
    if (state == SOCKET_READABLE || state == SOCKET_WRITABLE)
        return platform_connect_cause(dialer->socket);
    bool late = dialer->timeout_ms && platform_now_ms() - dialer->began_ms > dialer->timeout_ms;
    return late ? PLATFORM_TIMED_OUT : DIALER_PENDING;
}

static int try_candidates(struct dialer *dialer, int wait_ms, struct hearsay_error *error)
{
    const struct lookup *lookup = dialer->lookup;
    while (dialer->socket >= 0 || dialer->tried < lookup->count) {
        if (dialer->socket < 0) {
            dialer->socket = platform_connect(&lookup->candidates[dialer->tried++], &dialer->cause);
            dialer->began_ms = platform_now_ms();
            continue;
        }
        int cause = check_candidate(dialer, wait_ms);
        if (cause == DIALER_PENDING)
            return DIALER_PENDING;
        if (cause == 0) {
            int connected = dialer->socket;
            dialer->socket = -1;
            return connected;
        }
        abandon_candidate(dialer, cause);
    }
    if (lookup->count == 0)
        client_fail(error, "connection", "%s", lookup->error.message);
    else
        client_fail(error, "connection", "cannot connect to %s: %s. Is hearsayd running there?",
                    dialer->address, platform_describe(dialer->cause, &(struct cause_words){0}));
    return DIALER_FAILED;
}

struct dialer dialer_to(const struct hearsay_options *options)
{
    return (struct dialer){options->address ? options->address : ADDRESS_DEFAULT,
                           options->timeout_ms > 0 ? options->timeout_ms : 0, .socket = -1};
}

int dialer_step(struct dialer *dialer, int wait_ms, struct hearsay_error *error)
{
    if (!dialer->lookup)
        dialer->lookup = start_lookup(dialer->address);
    if (!dialer->lookup) {
        client_fail(error, "connection", "no memory or thread to look up %s", dialer->address);
        return DIALER_FAILED;
    }
    if (platform_add(&dialer->lookup->holders, 0) > 1) {
        if (wait_ms > 0)
            platform_sleep(1);
        return DIALER_PENDING;
    }
    int outcome = try_candidates(dialer, wait_ms, error);
    if (outcome != DIALER_PENDING)
        dialer_cancel(dialer);
    return outcome;
}

void dialer_cancel(struct dialer *dialer)
{
    abandon_candidate(dialer, 0);
    let_go(dialer->lookup);
    dialer->lookup = NULL;
    dialer->tried = 0;
}
