#include "server/service/job.h"

#include "server/service/reply.h"
#include "server/service/residency.h"

void *job_start(struct call *call, const struct job_type *type)
{
    struct job *job = heap_zeroed(NULL, type->size);
    job->type = type;
    job->session = call->session;
    job->envelope = call->envelope;
    job->world = call->world;
    job->began_ns = call->session->began_ns;
    TAILQ_INSERT_TAIL(&call->service->jobs, job, in_order);
    call->session->job_count++;
    call->session->small_job_count += type->is_small;
    call->session->blocked |= type->blocks;
    return job;
}

static void finish(struct service *service, struct job *job)
{
    TAILQ_REMOVE(&service->jobs, job, in_order);
    job->session->job_count--;
    job->session->small_job_count -= job->type->is_small;
    job->session->blocked &= !job->type->blocks;
    if (job->type->close)
        job->type->close(job, service);
    heap_free(NULL, job);
}

void job_cancel_latest(struct service *service)
{
    finish(service, TAILQ_LAST(&service->jobs, job_list));
}

void jobs_cancel(struct service *service, struct session *session)
{
    for (struct job *job = TAILQ_FIRST(&service->jobs), *next; job && session->job_count > 0;
         job = next) {
        next = TAILQ_NEXT(job, in_order);
        if (job->session == session)
            finish(service, job);
    }
}

void job_cancel_query(struct service *service, const struct session *session)
{
    struct job *job;
    TAILQ_FOREACH (job, &service->jobs, in_order) {
        if (job->session == session && job->type->blocks &&
            !(job->envelope.method->flags & METHOD_WRITE)) {
            finish(service, job);
            return;
        }
    }
}

bool service_run_jobs(struct service *service)
{
    bool headway = false;
    for (struct job *job = TAILQ_FIRST(&service->jobs), *next; job; job = next) {
        next = TAILQ_NEXT(job, in_order);
        struct call call = {service, job->session, job->envelope, .world = job->world,
                            .error = &service->error};
        reply_begin(&call);
        cold_forget_failure(job->world);
        enum outcome outcome = residency_follow_step(&call, job->type->step(job, &call));
        reply_end(&call, outcome, text_of(job->envelope.method->name));
        headway |= outcome != OUTCOME_WAIT;
        if (outcome == OUTCOME_ANSWERED || outcome == OUTCOME_REFUSED) {
            metrics_time_query(&service->metrics, job->envelope.method, job->began_ns);
            finish(service, job);
            call.session->on_progress(call.session);
        }
    }
    return headway;
}
