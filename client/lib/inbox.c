#include "client/lib/inbox.h"

#define MAX_BYTES ((size_t)16 << 20)

bool inbox_is_full(const struct inbox *inbox)
{
    return inbox->bytes >= MAX_BYTES;
}

// A large answer must not crowd out the notices that arrive with it.
static size_t cost_of(const struct inbox_entry *entry)
{
    return sizeof *entry + (entry->size < MAX_BYTES / 4 ? entry->size : MAX_BYTES / 4);
}

static void append(struct inbox *inbox, enum hearsay_notice_kind kind, uint64_t request,
                   struct text content)
{
    struct inbox_entry *entry = malloc(sizeof *entry + content.size);
    if (!entry) { // as in proto/pack.c: a request would otherwise never end
        fputs("hearsay: out of memory\n", stderr);
        abort();
    }
    *entry = (struct inbox_entry){NULL, kind, request, content.size};
    memcpy(entry->content, content.data, content.size);
    *(inbox->first ? &inbox->last->next : &inbox->first) = entry;
    inbox->last = entry;
    inbox->bytes += cost_of(entry);
}

static void append_error(struct inbox *inbox, enum hearsay_notice_kind kind, uint64_t request,
                         const struct hearsay_error *error)
{
    struct pack packed;
    pack_init(&packed);
    wire_pack_error(&packed, error);
    append(inbox, kind, request, pack_bytes(&packed));
    pack_close(&packed);
}

static bool admits(struct inbox *inbox, enum hearsay_notice_kind kind, uint64_t request)
{
    if (request || kind == HEARSAY_STALE || kind == HEARSAY_LOST || !inbox_is_full(inbox))
        return true;
    if (!inbox->overflowed) {
        struct hearsay_error error;
        client_fail(&error, "overflow",
                    "notices were dropped, because %zu MiB of them were waiting for hearsay_poll",
                    MAX_BYTES >> 20);
        append_error(inbox, HEARSAY_REFUSED, 0, &error);
    }
    inbox->overflowed = true;
    return false;
}

void inbox_add(struct inbox *inbox, enum hearsay_notice_kind kind, uint64_t request,
               struct text content)
{
    if (admits(inbox, kind, request))
        append(inbox, kind, request, content);
}

void inbox_add_error(struct inbox *inbox, enum hearsay_notice_kind kind, uint64_t request,
                     const struct hearsay_error *error)
{
    if (admits(inbox, kind, request))
        append_error(inbox, kind, request, error);
}

struct inbox_entry *inbox_take(struct inbox *inbox, uint64_t request)
{
    struct inbox_entry *before = NULL;
    for (struct inbox_entry *each = inbox->first; each; before = each, each = each->next) {
        if (request && each->request != request)
            continue;
        *(before ? &before->next : &inbox->first) = each->next;
        if (inbox->last == each)
            inbox->last = before;
        inbox->bytes -= cost_of(each);
        inbox->overflowed &= inbox_is_full(inbox);
        return each;
    }
    return NULL;
}

void inbox_entry_read(const struct inbox_entry *entry, struct hearsay_notice *notice)
{
    *notice = (struct hearsay_notice){entry->kind, entry->request};
    if (entry->kind == HEARSAY_ANSWERED || entry->kind == HEARSAY_LEARNED) {
        notice->value = entry->content;
        notice->value_size = entry->size;
    } else {
        wire_read_error((struct text){entry->content, entry->size}, &notice->error);
    }
}

void inbox_close(struct inbox *inbox)
{
    while (inbox->first)
        free(inbox_take(inbox, 0));
    free(inbox->opened);
}
