// A call that cannot be answered at once: it waits for the disk, or works in steps.
#pragma once

#include "server/service/call.h"

// More would let a client queue up work without bound. Its next message waits instead.
#define JOBS_A_SESSION 64
#define SMALL_JOBS_A_SESSION 1024

struct job;

struct job_type {
    size_t size; // of the handler's own struct, which starts with a `struct job`
    enum outcome (*step)(struct job *job, struct call *call);
    void (*close)(struct job *job, struct service *service); // optional; also runs on a cancel
    bool blocks;   // it reads the world as it goes, so the session's later writes must wait
    bool is_small; // it only waits, for work that many such calls share
};

struct job {
    TAILQ_ENTRY(job) in_order;
    const struct job_type *type;
    struct session *session;
    struct envelope envelope;
    struct world *world;
    int64_t began_ns;
};

static inline bool jobs_have_room(const struct session *session)
{
    return session->job_count - session->small_job_count < JOBS_A_SESSION &&
           session->small_job_count < SMALL_JOBS_A_SESSION;
}

// Returns the zeroed job. The handler fills it in and returns OUTCOME_WORKING.
void *job_start(struct call *call, const struct job_type *type);

void job_cancel_latest(struct service *service);
void jobs_cancel(struct service *service, struct session *session);

// The one that holds the session up, if that only reads. For when nobody would get the answer.
void job_cancel_query(struct service *service, const struct session *session);
