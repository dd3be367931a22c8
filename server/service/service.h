// Everything between a whole message and the store. It knows nothing of libuv or sockets.
#pragma once

#include "proto/args.h"
#include "proto/frame.h"
#include "proto/pack.h"
#include "server/service/access.h"
#include "server/service/backups.h"
#include "server/service/event_queue.h"
#include "server/service/holdbacks.h"
#include "server/service/metrics.h"
#include "server/service/offload.h"
#include "server/service/pacing.h"
#include "server/service/recent_copies.h"
#include "server/service/refusals.h"
#include "server/service/subscriptions.h"
#include "store/store.h"

// What a connection has said about itself, and what it is owed.
struct session {
    struct pack out;
    struct event_queue events; // they follow what is in `out`
    enum role role;
    struct buffer world, client;
    term_id client_guess;
    struct buffer timelines;             // see timelines.h
    unsigned job_count, small_job_count; // the first includes the second
    bool blocked;                        // a job must finish before the next message is read
    bool wants_heartbeat;
    unsigned subscription_count;
    uint64_t last_event;         // so that two subscriptions that both fit send it once
    int64_t began_ns;            // about when its current message was first offered
    bool offered;                // that message has had to wait
    struct offload *preparation; // for that message, until it is answered

    struct gathering { // of the minds that it needs; see residency.h
        uint32_t call;
        bool has_had_room, has_passed_backlog;
        bool is_answerable;    // of an `inquire` that waits for its midnight
        unsigned wasted_tries; // at its answer
        unsigned deferrals;
        uint64_t list_awaited;
    } gathering;

    // A job or another session has added to `out` or `events`, or a job has stopped holding the
    // session up.
    void (*on_progress)(struct session *session);
};

struct service_caps {
    size_t worlds;
    size_t world_bytes;   // above this, calls that take more memory wait, or are refused
    size_t backlog_bytes; // above this much waiting for the disk, writers are made to wait
    size_t import_bytes;  // the largest message of a METHOD_LARGE
};

#define RUN_MESSAGES 16

// A message whose arguments have been read.
struct reading {
    struct message message;
    size_t size; // of the whole message, if it was read ahead
    const struct method *method;
    struct args args;
    term_id guesses[ARG_COUNT]; // at the ids in `args`, which save looking them up again
};

struct service {
    struct store *store;
    struct access access;
    struct service_caps caps;
    struct world *blank_world; // stands in for a world that has had no write
    TAILQ_HEAD(job_list, job) jobs;
    uint64_t urgent_ticket; // somebody is waiting for this commit
    struct backup backup;
    struct offloads offloads;
    struct recent_copies recent_copies;
    struct holdbacks holdbacks;
    struct refusals refusals;
    struct subscriptions subscriptions;
    uint64_t run_id, session_count;
    uint32_t last_call;
    uint32_t rollout_left; // of the worlds; see rollout.h
    struct ledger ledger_at_start;
    struct metrics metrics;
    struct traffic traffic;
    const char *http_address; // NULL with --http off
    bool stopping;

    // Scratch, for one run of messages at a time.
    struct reading readings[RUN_MESSAGES];
    struct args_room room;
    term_id item_terms[ARGS_MAX_ITEMS]; // one for each of `room.items`; a guess until it is set

    // Scratch, for one message at a time.
    struct rpc_error error;
    struct pack unwanted_result, data;
    struct pack event, own_events; // the latter wait until the caller's own answer is whole
    struct buffer text, arrays;
};

// Borrows the store. `run_id` must differ from that of any other run of the daemon.
struct service *service_new(struct store *store, const struct access *access,
                            struct service_caps caps, uint64_t run_id);
void service_free(struct service *service);

// Stands in for the service in a call that another thread answers. It has only its `text`.
struct service *service_new_scratch(void);
void service_free_scratch(struct service *scratch);

enum service_state {
    SERVICE_RECOVERING,
    SERVICE_READY,
    SERVICE_OVERLOADED,
    SERVICE_STORAGE_FAILED,
    SERVICE_STOPPING,
};

// `service` is NULL while the data folder is being read.
enum service_state service_state_of(const struct service *service);
const char *service_state_name(enum service_state state);

void session_open(struct service *service, struct session *session);
void session_close(struct service *service, struct session *session);

static inline size_t session_unsent_bytes(const struct session *session)
{
    return pack_bytes(&session->out).size + session->events.bytes;
}

// Gives each job a turn. True if one made headway, so that there may be more to do at once.
bool service_run_jobs(struct service *service);

// Adds an `error` notification that belongs to no message.
void session_report(struct service *service, struct session *session,
                    const struct rpc_error *error);
