#include "server/net/guest.h"

void guests_init(struct guests *guests, size_t ordinary_bytes, size_t large_bytes)
{
    *guests = (struct guests){.ordinary.max_bytes = ordinary_bytes, .large.max_bytes = large_bytes};
    TAILQ_INIT(&guests->queued);
    TAILQ_INIT(&guests->ordinary.guests);
    TAILQ_INIT(&guests->large.guests);
}

bool guests_resume(struct guests *guests)
{
    bool headway = false;
    guests->next_to_resume = TAILQ_FIRST(&guests->queued);
    for (size_t left = guests->queued_count; left > 0 && guests->next_to_resume; left--) {
        struct guest *guest = guests->next_to_resume;
        guests->next_to_resume = TAILQ_NEXT(guest, in_queue);
        headway |= guest->type->take_turn(guest);
    }
    return headway;
}

void guest_enqueue(struct guest *guest)
{
    if (guest->queued)
        return;
    guest->queued = true;
    guest->all->queued_count++;
    TAILQ_INSERT_TAIL(&guest->all->queued, guest, in_queue);
}

void guest_dequeue(struct guest *guest)
{
    struct guests *guests = guest->all;
    if (!guest->queued)
        return;
    if (guests->next_to_resume == guest)
        guests->next_to_resume = TAILQ_NEXT(guest, in_queue);
    guest->queued = false;
    guests->queued_count--;
    TAILQ_REMOVE(&guests->queued, guest, in_queue);
}

static void leave_hoard(struct guest *guest)
{
    if (!guest->hoard)
        return;
    TAILQ_REMOVE(&guest->hoard->guests, guest, in_hoard);
    guest->hoard->bytes -= guest->hoarded;
    guest->hoard = NULL;
    guest->hoarded = 0;
}

void guest_hold(struct guest *guest, size_t bytes, bool large)
{
    if (bytes <= GUEST_HOARD_BYTES) {
        leave_hoard(guest);
        return;
    }
    struct hoard *hoard = large ? &guest->all->large : &guest->all->ordinary;
    if (guest->hoard != hoard) {
        leave_hoard(guest);
        guest->hoard = hoard;
        TAILQ_INSERT_TAIL(&hoard->guests, guest, in_hoard);
    }
    hoard->bytes += bytes - guest->hoarded;
    guest->hoarded = bytes;
    while (hoard->bytes > hoard->max_bytes) {
        struct guest *oldest = TAILQ_FIRST(&hoard->guests);
        if (oldest->hoarded == hoard->bytes) // what one alone holds has other bounds
            return;
        leave_hoard(oldest);
        oldest->type->evict(oldest);
    }
}

void guest_leave(struct guest *guest)
{
    guest_dequeue(guest);
    leave_hoard(guest);
}
