#include "server/service/progress.h"

#include "proto/base64.h"
#include "store/queries.h"

#define RECEIPT_MAX_LETTERS BASE64_ROOM((size_t)8 * VARINT_MAX_SIZE)

static void code_receipt(struct codec *codec, struct receipt *receipt)
{
    codec_require(codec, codec_uint(codec, receipt->owner, UINT64_MAX) == receipt->owner);
    receipt->run_id = codec_uint(codec, receipt->run_id, UINT64_MAX);
    receipt->ledger.lineage =
        (int64_t)codec_uint(codec, (uint64_t)receipt->ledger.lineage, UINT64_MAX);
    int64_t *counts[] = {&receipt->ledger.commits, &receipt->timeline, &receipt->clock,
                         &receipt->progress.highest, &receipt->progress.complete};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        *counts[i] = (int64_t)codec_uint(codec, (uint64_t)*counts[i], TICKS_MAX);
}

static bool decode_receipt(struct text letters, struct receipt *receipt)
{
    char bytes[RECEIPT_MAX_LETTERS];
    size_t size = letters.size <= sizeof bytes ? base64_decode(letters, bytes) : 0;
    struct codec codec = codec_reader(NULL, NULL, (struct text){bytes, size});
    code_receipt(&codec, receipt);
    return codec_finish(&codec);
}

bool progress_read_receipt(struct call *call, struct receipt *receipt)
{
    *receipt = (struct receipt){call->args->given[ARG_receipt],
                                checksum_of(call_client_name(call), call_world_name(call), 0, 0)};
    return !receipt->given || decode_receipt(args_text(call->args, ARG_receipt), receipt) ||
           rpc_fail(call->error, RPC_BAD_REQUEST, "receipt",
                    "`receipt` must be one that `hello` or `sync` gave to the client \"%.*s\" in "
                    "the world \"%.*s\"",
                    TEXT_QUOTE(call_client_name(call)), TEXT_QUOTE(call_world_name(call)));
}

// The database's own ledger belongs to the disk's thread.
static struct ledger current_ledger(const struct service *service)
{
    struct ledger first = service->ledger_at_start;
    return (struct ledger){first.lineage, first.commits + (int64_t)service->store->commits_done};
}

// Commits that this run has made cannot stand in for those of an earlier one.
static bool database_follows_from(const struct service *service, const struct receipt *receipt)
{
    struct ledger ledger =
        receipt->run_id == service->run_id ? current_ledger(service) : service->ledger_at_start;
    return ledger.lineage == receipt->ledger.lineage && ledger.commits >= receipt->ledger.commits;
}

// Whether something that the receipt vouches for is gone. If so, `kept` is the last `seq` before.
static bool is_lost(const struct call *call, const struct sender *sender,
                    const struct receipt *receipt, int64_t *kept)
{
    if (!receipt->given)
        return false;
    struct seq_set seqs = sender ? sender->seqs : (struct seq_set){0};
    int64_t complete = seq_set_complete(&seqs);
    *kept = complete < receipt->progress.complete
                ? complete
                : seq_set_highest_up_to(&seqs, receipt->progress.highest);
    if (*kept == receipt->progress.highest && call->world->timeline >= receipt->timeline)
        return false;
    // A sound database forgets silent clients and dropped worlds too, but from the first write on.
    return !database_follows_from(call->service, receipt) ||
           (complete > 0 && *kept < receipt->progress.highest);
}

void progress_report(struct call *call, struct text client, const struct receipt *earlier)
{
    const struct sender *sender = senders_find(&call->world->terms, client);
    struct progress durable = sender ? sender->durable : (struct progress){0};
    // Gaps are taken for skipped numbers, until a client has shown that its own are late writes.
    pack_int(pack_key(&call->result, "last_seq"),
             sender && sender->out_of_order ? durable.complete : durable.highest);
    if (durable.complete < durable.highest)
        pack_int(pack_key(&call->result, "first_missing"), durable.complete + 1);
    int64_t kept;
    if (is_lost(call, sender, earlier, &kept))
        pack_int(pack_key(&call->result, "lost_after"), kept);
}

void progress_give_receipt(struct call *call, struct text client, const struct receipt *earlier)
{
    struct service *service = call->service;
    const struct sender *sender = senders_find(&call->world->terms, client);
    struct receipt receipt = {.owner = earlier->owner,
                              .run_id = service->run_id,
                              .ledger = current_ledger(service),
                              .timeline = call->world->timeline,
                              .clock =
                                  max_i64(call->world->clock, progress_known_clock(call, earlier)),
                              .progress = sender ? sender->durable : (struct progress){0}};
    // The writes of a client that has been forgotten can still be lost later.
    int64_t kept;
    if (receipt.progress.highest < earlier->progress.highest &&
        !is_lost(call, sender, earlier, &kept))
        receipt.progress = earlier->progress;

    service->text.size = 0;
    struct codec codec = codec_writer(NULL, NULL, &service->text);
    code_receipt(&codec, &receipt);
    char letters[RECEIPT_MAX_LETTERS];
    size_t size = base64_encode(buffer_text(&service->text), letters);
    pack_text(pack_key(&call->result, "receipt"), (struct text){letters, size});
}
