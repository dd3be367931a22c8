#include "client/lib/outbox.h"

static size_t cost_of(size_t call_size)
{
    return sizeof(struct parcel) + call_size;
}

static bool is_giant(const struct outbox *outbox, size_t call_size)
{
    return cost_of(call_size) > outbox->max_bytes;
}

static bool is_through(const struct outbox *outbox, const struct parcel *parcel)
{
    return parcel->refused || (!parcel->wants_answer && parcel->seq <= outbox->durable_seq);
}

struct parcel *outbox_add(struct outbox *outbox, struct text call)
{
    bool giant = is_giant(outbox, call.size);
    if (giant ? outbox->holds_giant : outbox->bytes + cost_of(call.size) > outbox->max_bytes)
        return NULL;
    struct parcel *parcel = malloc(cost_of(call.size));
    if (!parcel)
        return NULL;
    *parcel = (struct parcel){.size = call.size};
    memcpy(parcel->call, call.data, call.size);
    *(outbox->first ? &outbox->last->next : &outbox->first) = parcel;
    outbox->last = parcel;
    if (!outbox->unsent)
        outbox->unsent = parcel;
    outbox->count++;
    outbox->holds_giant |= giant;
    outbox->bytes += giant ? 0 : cost_of(call.size);
    return parcel;
}

struct parcel *outbox_next(struct outbox *outbox)
{
    while (outbox->unsent && is_through(outbox, outbox->unsent))
        outbox->unsent = outbox->unsent->next;
    struct parcel *parcel = outbox->unsent;
    if (!parcel || (parcel != outbox->first && (parcel->alone || outbox->first->alone)))
        return NULL;
    outbox->unsent = parcel->next;
    parcel->was_sent = true;
    if (parcel->seq)
        outbox->sent_seq = parcel->seq;
    if (parcel->wants_answer) {
        parcel->next_awaited = NULL;
        *(outbox->awaited ? &outbox->last_awaited->next_awaited : &outbox->awaited) = parcel;
        outbox->last_awaited = parcel;
    }
    return parcel;
}

void outbox_rewind(struct outbox *outbox)
{
    outbox->unsent = outbox->first;
    outbox->awaited = NULL;
    outbox->sent_seq = outbox->durable_seq;
}

struct parcel *outbox_claim(struct outbox *outbox, uint64_t id)
{
    struct parcel *before = NULL;
    for (struct parcel *each = outbox->awaited; each; before = each, each = each->next_awaited) {
        if (each->id != id)
            continue;
        *(before ? &before->next_awaited : &outbox->awaited) = each->next_awaited;
        if (outbox->last_awaited == each)
            outbox->last_awaited = before;
        return each;
    }
    return NULL;
}

// Refusals come in order, and may come by the thousand, so each search goes on from the last.
struct parcel *outbox_find(struct outbox *outbox, uint64_t seq)
{
    struct parcel *each = outbox->last_found;
    if (!each || each->seq > seq)
        each = outbox->first;
    while (each && each->seq < seq)
        each = each->next;
    outbox->last_found = each;
    return each && each->seq == seq ? each : NULL;
}

struct parcel *outbox_largest(const struct outbox *outbox)
{
    struct parcel *largest = NULL;
    size_t most = 0;
    for (struct parcel *each = outbox->first; each != outbox->unsent; each = each->next) {
        // An `import` has a limit of its own, and one that is near it goes alone.
        size_t size = text_is(parcel_method(each), "import") ? 1 : each->size;
        if (size > most && !is_through(outbox, each)) {
            most = size;
            largest = each;
        }
    }
    return largest;
}

static void remove_first(struct outbox *outbox)
{
    struct parcel *parcel = outbox->first;
    outbox->first = parcel->next;
    if (outbox->unsent == parcel)
        outbox->unsent = parcel->next;
    if (outbox->last_found == parcel)
        outbox->last_found = NULL;
    outbox->count--;
    if (is_giant(outbox, parcel->size))
        outbox->holds_giant = false;
    else
        outbox->bytes -= cost_of(parcel->size);
    free(parcel);
}

void outbox_trim(struct outbox *outbox)
{
    while (outbox->first && is_through(outbox, outbox->first))
        remove_first(outbox);
}

void outbox_clear(struct outbox *outbox)
{
    while (outbox->first)
        remove_first(outbox);
    outbox_rewind(outbox);
}

struct text parcel_method(const struct parcel *parcel)
{
    struct cursor cursor = cursor_over((struct text){parcel->call, parcel->size});
    struct token method = cursor_take(&cursor);
    return token_text(&method);
}

struct text parcel_args(const struct parcel *parcel)
{
    struct cursor cursor = cursor_over((struct text){parcel->call, parcel->size});
    cursor_take(&cursor);
    cursor_take(&cursor);
    return cursor_skip(&cursor);
}
