#include "client/lib/outbox.h"

#define OVERTAKING_BYTES ((size_t)256 << 10)

static size_t cost_of(size_t call_size)
{
    return sizeof(struct outbox_entry) + call_size;
}

static bool is_oversized(const struct outbox *outbox, size_t call_size)
{
    return cost_of(call_size) > outbox->max_bytes;
}

static bool is_through(const struct outbox *outbox, const struct outbox_entry *entry)
{
    return entry->refused || (!entry->wants_answer && entry->seq <= outbox->durable_seq);
}

struct outbox_entry *outbox_add(struct outbox *outbox, struct text call, bool overtakes)
{
    bool oversized = is_oversized(outbox, call.size);
    size_t bytes = outbox->bytes + cost_of(call.size);
    bool fits =
        bytes <= outbox->max_bytes || (overtakes && bytes - outbox->max_bytes <= OVERTAKING_BYTES);
    if (oversized ? outbox->holds_oversized : !fits)
        return NULL;
    struct outbox_entry *entry = malloc(cost_of(call.size));
    if (!entry)
        return NULL;
    *entry = (struct outbox_entry){.previous = outbox->last, .size = call.size};
    memcpy(entry->call, call.data, call.size);
    *(outbox->first ? &outbox->last->next : &outbox->first) = entry;
    outbox->last = entry;
    if (!outbox->unsent)
        outbox->unsent = entry;
    outbox->count++;
    outbox->holds_oversized |= oversized;
    outbox->bytes += oversized ? 0 : cost_of(call.size);
    return entry;
}

bool outbox_is_held_up(const struct outbox *outbox)
{
    const struct outbox_entry *entry = outbox->unsent;
    return entry && entry != outbox->first && (entry->alone || outbox->first->alone);
}

void outbox_await(struct outbox *outbox, struct outbox_entry *entry)
{
    entry->next_awaited = NULL;
    *(outbox->awaited ? &outbox->last_awaited->next_awaited : &outbox->awaited) = entry;
    outbox->last_awaited = entry;
}

struct outbox_entry *outbox_next(struct outbox *outbox)
{
    while (outbox->unsent && is_through(outbox, outbox->unsent))
        outbox->unsent = outbox->unsent->next;
    struct outbox_entry *entry = outbox->unsent;
    if (!entry || outbox_is_held_up(outbox))
        return NULL;
    outbox->unsent = entry->next;
    if (entry->seq)
        outbox->sent_seq = entry->seq;
    if (entry->wants_answer)
        outbox_await(outbox, entry);
    return entry;
}

struct outbox_entry *outbox_walk(struct outbox *outbox)
{
    struct outbox_entry *entry = outbox->last_walked ? outbox->last_walked->next : outbox->first;
    while (entry && is_through(outbox, entry))
        entry = entry->next;
    if (entry)
        outbox->last_walked = entry;
    return entry;
}

void outbox_rewind(struct outbox *outbox)
{
    outbox->unsent = outbox->first;
    outbox->awaited = outbox->last_walked = NULL;
    outbox->sent_seq = outbox->durable_seq;
}

struct outbox_entry *outbox_claim(struct outbox *outbox, uint64_t id)
{
    struct outbox_entry *before = NULL;
    for (struct outbox_entry *each = outbox->awaited; each;
         before = each, each = each->next_awaited) {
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
struct outbox_entry *outbox_find(struct outbox *outbox, uint64_t seq)
{
    struct outbox_entry *each = outbox->last_found;
    if (!each || each->seq > seq)
        each = outbox->first;
    while (each && each->seq < seq)
        each = each->next;
    outbox->last_found = each;
    return each && each->seq == seq ? each : NULL;
}

struct outbox_entry *outbox_largest(const struct outbox *outbox)
{
    struct outbox_entry *largest = NULL;
    size_t most = 0;
    for (struct outbox_entry *each = outbox->first; each != outbox->unsent; each = each->next) {
        // An `import` has a limit of its own, and one that is near it goes alone.
        size_t size = text_is(outbox_entry_method(each), "import") ? 1 : each->size;
        if (size > most && !is_through(outbox, each)) {
            most = size;
            largest = each;
        }
    }
    // Those that have overtaken do not count as sent.
    for (struct outbox_entry *each = outbox->unsent == outbox->first ? outbox->awaited : NULL; each;
         each = each->next_awaited) {
        if (!each->awaits_sync && (!largest || each->size > largest->size))
            largest = each;
    }
    return largest;
}

void outbox_remove(struct outbox *outbox, struct outbox_entry *entry)
{
    *(entry == outbox->first ? &outbox->first : &entry->previous->next) = entry->next;
    *(entry->next ? &entry->next->previous : &outbox->last) = entry->previous;
    if (outbox->last_walked == entry)
        outbox->last_walked = entry->previous;
    if (outbox->unsent == entry)
        outbox->unsent = entry->next;
    if (outbox->last_found == entry)
        outbox->last_found = NULL;
    outbox->count--;
    if (is_oversized(outbox, entry->size))
        outbox->holds_oversized = false;
    else
        outbox->bytes -= cost_of(entry->size);
    free(entry);
}

void outbox_trim(struct outbox *outbox)
{
    while (outbox->first && is_through(outbox, outbox->first))
        outbox_remove(outbox, outbox->first);
}

void outbox_clear(struct outbox *outbox)
{
    while (outbox->first)
        outbox_remove(outbox, outbox->first);
    outbox_rewind(outbox);
}

struct text outbox_entry_method(const struct outbox_entry *entry)
{
    struct cursor cursor = cursor_over((struct text){entry->call, entry->size});
    struct token method = cursor_take(&cursor);
    return token_text(&method);
}

struct text outbox_entry_args(const struct outbox_entry *entry)
{
    struct cursor cursor = cursor_over((struct text){entry->call, entry->size});
    cursor_take(&cursor);
    cursor_take(&cursor);
    return cursor_skip(&cursor);
}
