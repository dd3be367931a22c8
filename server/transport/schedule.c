#include "server/transport/schedule.h"

#include "server/service/metrics.h"

#define SLICE_NS 4000000

void schedule_init(struct schedule *schedule, size_t ordinary_bytes, size_t large_bytes)
{
    *schedule =
        (struct schedule){.ordinary.max_bytes = ordinary_bytes, .large.max_bytes = large_bytes};
    TAILQ_INIT(&schedule->queued);
    TAILQ_INIT(&schedule->ordinary.holders);
    TAILQ_INIT(&schedule->large.holders);
}

bool schedule_is_mid_round(const struct schedule *schedule)
{
    return schedule->left_in_round > 0 && schedule->next_to_resume;
}

bool schedule_resume(struct schedule *schedule)
{
    // Those who have had their turn may have been waiting for something that has happened since.
    bool headway = schedule_is_mid_round(schedule);
    if (!headway) {
        schedule->next_to_resume = TAILQ_FIRST(&schedule->queued);
        schedule->left_in_round = schedule->queued_count;
    }
    for (int64_t deadline = metrics_now() + SLICE_NS; schedule_is_mid_round(schedule);) {
        struct scheduled_client *client = schedule->next_to_resume;
        schedule->next_to_resume = TAILQ_NEXT(client, in_queue);
        schedule->left_in_round--;
        headway |= client->type->take_turn(client);
        if (schedule_is_mid_round(schedule) && metrics_now() > deadline)
            return true;
    }
    return headway;
}

void client_enqueue(struct scheduled_client *client)
{
    if (client->queued)
        return;
    client->queued = true;
    client->all->queued_count++;
    TAILQ_INSERT_TAIL(&client->all->queued, client, in_queue);
}

void client_dequeue(struct scheduled_client *client)
{
    struct schedule *schedule = client->all;
    if (!client->queued)
        return;
    if (schedule->next_to_resume == client)
        schedule->next_to_resume = TAILQ_NEXT(client, in_queue);
    client->queued = false;
    schedule->queued_count--;
    TAILQ_REMOVE(&schedule->queued, client, in_queue);
}

static void leave_budget(struct scheduled_client *client)
{
    if (!client->budget)
        return;
    TAILQ_REMOVE(&client->budget->holders, client, in_budget);
    client->budget->bytes -= client->held;
    client->budget = NULL;
    client->held = 0;
}

void client_hold(struct scheduled_client *client, size_t bytes, bool large)
{
    if (bytes <= CLIENT_USUAL_BYTES) {
        leave_budget(client);
        return;
    }
    struct buffer_budget *budget = large ? &client->all->large : &client->all->ordinary;
    if (client->budget != budget) {
        leave_budget(client);
        client->budget = budget;
        TAILQ_INSERT_TAIL(&budget->holders, client, in_budget);
    }
    budget->bytes += bytes - client->held;
    client->held = bytes;
    while (budget->bytes > budget->max_bytes) {
        struct scheduled_client *oldest = TAILQ_FIRST(&budget->holders);
        if (oldest->held == budget->bytes) // what one alone holds has other bounds
            return;
        leave_budget(oldest);
        oldest->type->evict(oldest);
    }
}

void client_leave(struct scheduled_client *client)
{
    client_dequeue(client);
    leave_budget(client);
}
