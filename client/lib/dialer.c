#include "client/lib/dialer.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

// The system's resolver blocks and cannot be cancelled, so a host name gets a thread. The thread
// and the dialer share this, and whichever lets go last frees it.
struct lookup {
    atomic_int holders;
    size_t count;
    struct address candidates[ADDRESS_MAX_RESULTS];
    struct rpc_error error;
    char address[];
};

int64_t client_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void let_go(struct lookup *lookup)
{
    if (lookup && atomic_fetch_sub(&lookup->holders, 1) == 1)
        free(lookup);
}

static void *look_up_aside(void *shared)
{
    struct lookup *lookup = shared;
    lookup->count = address_resolve(lookup->address, lookup->candidates, &lookup->error);
    let_go(lookup);
    return NULL;
}

static bool needs_resolver(const char *address)
{
    char host[INET_ADDRSTRLEN + 1];
    snprintf(host, sizeof host, "%.*s", (int)strcspn(address, ":"), address);
    struct in_addr number;
    return strcmp(host, "unix") != 0 && inet_pton(AF_INET, host, &number) != 1;
}

static bool start_thread(struct lookup *lookup)
{
    // The game's signals are not for this thread.
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, look_up_aside, lookup) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started)
        pthread_detach(thread);
    return started;
}

static struct lookup *start_lookup(const char *address)
{
    size_t size = strlen(address) + 1;
    struct lookup *lookup = calloc(1, sizeof *lookup + size);
    if (!lookup)
        return NULL;
    memcpy(lookup->address, address, size);
    bool aside = needs_resolver(address);
    atomic_init(&lookup->holders, aside ? 2 : 1);
    if (!aside) {
        lookup->count = address_resolve(address, lookup->candidates, &lookup->error);
    } else if (!start_thread(lookup)) {
        free(lookup);
        return NULL;
    }
    return lookup;
}

static void abandon_candidate(struct dialer *dialer, int cause)
{
    if (dialer->socket >= 0)
        close(dialer->socket);
    dialer->socket = -1;
    dialer->cause = cause;
}

static void try_candidate(struct dialer *dialer, const struct address *address)
{
    int descriptor = dialer->socket = socket(address->socket.ss_family, SOCK_STREAM, 0);
    dialer->began_ms = client_now_ms();
    if (descriptor < 0 || fcntl(descriptor, F_SETFD, FD_CLOEXEC) != 0 ||
        fcntl(descriptor, F_SETFL, O_NONBLOCK) != 0 ||
        (connect(descriptor, (const struct sockaddr *)&address->socket, address->size) != 0 &&
         errno != EINPROGRESS && errno != EINTR)) {
        abandon_candidate(dialer, errno);
        return;
    }
    int on = 1;
    if (address->socket.ss_family != AF_UNIX)
        setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
#ifdef SO_NOSIGPIPE
    setsockopt(descriptor, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
}

// 0 once connected, EINPROGRESS until then, or why it failed.
static int check_candidate(const struct dialer *dialer, int wait_ms)
{
    if (poll(&(struct pollfd){dialer->socket, POLLOUT, 0}, 1, wait_ms) != 1) {
        bool late = dialer->timeout_ms && client_now_ms() - dialer->began_ms > dialer->timeout_ms;
        return late ? ETIMEDOUT : EINPROGRESS;
    }
    int cause;
    socklen_t size = sizeof cause;
    return getsockopt(dialer->socket, SOL_SOCKET, SO_ERROR, &cause, &size) == 0 ? cause : errno;
}

static int try_candidates(struct dialer *dialer, int wait_ms, struct hearsay_error *error)
{
    const struct lookup *lookup = dialer->lookup;
    while (dialer->socket >= 0 || dialer->tried < lookup->count) {
        if (dialer->socket < 0) {
            try_candidate(dialer, &lookup->candidates[dialer->tried++]);
            continue;
        }
        int cause = check_candidate(dialer, wait_ms);
        if (cause == EINPROGRESS)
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
                    dialer->address, strerror(dialer->cause));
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
    if (atomic_load(&dialer->lookup->holders) > 1) {
        poll(NULL, 0, wait_ms > 0);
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
