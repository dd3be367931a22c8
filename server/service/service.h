// Everything between a whole message and the store. It knows nothing of libuv or sockets.
#pragma once

#include "proto/args.h"
#include "proto/frame.h"
#include "proto/pack.h"
#include "server/service/access.h"
#include "server/service/holdbacks.h"
#include "server/service/metrics.h"
#include "server/service/subscriptions.h"
#include "store/disk/vault.h"

// What a connection has said about itself, and what it is owed.
struct session {
    struct pack out;
    enum role role;
    struct buffer world, client;
    struct buffer timelines; // see timelines.h
    unsigned job_count;
    bool blocked; // a job must finish before the next message is read
    unsigned subscription_count;
    uint64_t last_lesson; // so that two subscriptions that both fit send it once
    int64_t began_ns;     // about when its current message was first offered
    bool offered;         // that message has had to wait

    // A job or another session has added to `out`, or a job has stopped holding the session up.
    void (*on_progress)(struct session *session);
};

struct service_caps {
    size_t worlds;
    size_t world_bytes;   // above this, writes that add memories are refused
    size_t backlog_bytes; // above this much waiting for the disk, writers are made to wait
    size_t import_bytes;  // the largest message of a METHOD_LARGE
};

// One at a time. The service asks for it, and its host runs it on another thread.
struct backup {
    enum {
        BACKUP_IDLE,
        BACKUP_WANTED,
        BACKUP_RUNNING,
        BACKUP_FINISHED
    } state;
    struct job *owner; // NULL if whoever asked has gone
    char name[128];
    bool done;
    struct fault fault;
};

struct service {
    struct vault *vault;
    struct access access;
    struct service_caps caps;
    struct world *blank_world; // stands in for a world that has had no write
    TAILQ_HEAD(job_list, job) jobs;
    uint64_t urgent_ticket; // somebody is waiting for this commit
    struct backup backup;
    struct holdbacks holdbacks;
    struct subscriptions subscriptions;
    uint64_t run_id, session_count;
    struct metrics metrics;
    bool stopping;

    // Scratch, for one message at a time.
    struct args args;
    term_id item_terms[ARGS_MAX_ITEMS]; // one for each of `args.items`
    struct rpc_error error;
    struct pack unwanted_result, data;
    struct pack lesson, own_lessons; // the latter wait until the caller's own answer is whole
    struct buffer text, arrays;
};

// Borrows the vault. `run_id` must differ from that of any other run of the daemon.
struct service *service_new(struct vault *vault, const struct access *access,
                            struct service_caps caps, uint64_t run_id);
void service_free(struct service *service);

enum service_state {
    SERVICE_RECOVERING,
    SERVICE_READY,
    SERVICE_STORAGE_FAILED,
    SERVICE_STOPPING,
};

// `service` is NULL while the data folder is being read.
enum service_state service_state_of(const struct service *service);
const char *service_state_name(enum service_state state);

void session_open(struct service *service, struct session *session);
void session_close(struct service *service, struct session *session);

enum intake {
    INTAKE_WRITTEN, // it was a write, and so took little time
    INTAKE_HANDLED,
    INTAKE_LATER, // nothing has happened: offer the same message again
};

// Any answer is added to `session->out`, now or by a later service_run_jobs.
enum intake service_take(struct service *service, struct session *session,
                         const struct message *message);

#define WARMUP_MESSAGES 16

// Starts fetching the memory that these messages will need. Only a hint: it changes nothing.
void service_warm_up(struct service *service, const struct session *session,
                     const struct message *messages, size_t count);

// Gives each job a turn. True if one made headway, so that there may be more to do at once.
bool service_run_jobs(struct service *service);

// Adds an `error` notification that belongs to no message.
void session_report(struct service *service, struct session *session,
                    const struct rpc_error *error);
