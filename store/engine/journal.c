#include "store/engine/journal.h"

#include "store/engine/sweep.h"
#include "store/engine/warmup.h"
#include "store/engine/write_codec.h"

#define RUN_WRITES 16

// A record starts with these flags, and its kind above them.
enum {
    RECORD_TIMED = 1 << 0,
    RECORD_NUMBERED = 1 << 1,
    RECORD_RESTARTS = 1 << 2,
    RECORD_KIND_SHIFT = 3,
};

void journal_restart(struct world *world)
{
    dictionary_restart_journal(&world->journal.dictionary, &world->terms);
    world->journal.started = false;
    world->journal.last_seq = 0;
}

// Times and sequence numbers are differences from the last, which mostly take one byte.
static void code_write(struct codec *codec, struct world *world, int64_t clock, struct write *write)
{
    struct journal *journal = &world->journal;
    uint64_t head = (uint64_t)write->kind << RECORD_KIND_SHIFT |
                    (write->timed ? RECORD_TIMED : 0U) | (write->client ? RECORD_NUMBERED : 0U) |
                    (journal->started ? 0U : RECORD_RESTARTS);
    head = codec_uint(codec, head, (WRITE_KIND_COUNT << RECORD_KIND_SHIFT) - 1);
    if (head & RECORD_RESTARTS) {
        journal_restart(world);
        journal->started = true;
    }
    codec_require(codec, journal->started);
    write->kind = (enum write_kind)(head >> RECORD_KIND_SHIFT);
    write->timed = head & RECORD_TIMED;
    write->t = clock + (write->timed ? codec_int(codec, write->t - clock, TICKS_MAX) : 0);
    if (head & RECORD_NUMBERED) {
        write->client = codec_term(codec, TERM_CLIENT, write->client);
        journal->last_seq += codec_int(codec, write->seq - journal->last_seq, TICKS_MAX);
        write->seq = journal->last_seq;
    }
    codec_require(codec, write->t >= 0 && write->t <= TICKS_MAX && write->seq >= 0 &&
                             write->seq <= TICKS_MAX);
    if (!codec->failed)
        code_write_body(codec, world, write);
}

void journal_record(struct world *world, struct write *write)
{
    struct journal *journal = &world->journal;
    struct codec codec = codec_writer(&world->terms, &journal->dictionary, &journal->pending);
    code_write(&codec, world, world->clock, write);
}

// These read nothing of the world but its clock, so they can be decoded before those ahead of them
// are applied. Their heads take one byte.
static bool can_be_read_early(uint8_t head)
{
    enum write_kind kind = head >> RECORD_KIND_SHIFT;
    return !(head & RECORD_RESTARTS) &&
           (kind == WRITE_DO || kind == WRITE_BEGIN || kind == WRITE_STOP ||
            kind == WRITE_OBSERVE || kind == WRITE_CONVERSE);
}

// Gives how many are sound.
static size_t read_run(struct codec *codec, struct world *world, struct write run[RUN_WRITES])
{
    size_t count = 0;
    int64_t clock = world->clock;
    bool goes_on = can_be_read_early(*codec->at);
    do {
        memset(&run[count], 0, sizeof *run); // every member of its union
        code_write(codec, world, clock, &run[count]);
        if (codec->failed)
            break;
        clock = max_i64(clock, run[count++].t);
    } while (goes_on && count < RUN_WRITES && codec->at < codec->end &&
             can_be_read_early(*codec->at));
    return count;
}

static void warm_up(const struct world *world, const struct write *run, size_t count)
{
    struct warmup warmup;
    warmup_begin(&warmup, world);
    for (const struct write *write = run; write < run + count; write++) {
        if (write->kind != WRITE_DO && write->kind != WRITE_BEGIN)
            continue;
        warmup_add_known(&warmup, write->deed.actor, WARM_DOER);
        for (uint32_t i = 0; i < write->deed.object_count; i++)
            warmup_add_known(&warmup, write->deed.objects[i], WARM_NAME);
        for (uint32_t i = 0; i < write->deed.witness_count; i++)
            warmup_add_known(&warmup, write->deed.witnesses[i], WARM_WITNESS);
    }
    warmup_run_known(&warmup);
}

// Whoever the disk would not give has been taken for a stranger, and must not be written back so.
static bool has_missed_a_row(const struct world *world)
{
    term_id id = world->cold.failed;
    return id && (terms_get(&world->terms, id)->marks & MARK_UNREADABLE);
}

struct codec journal_read(struct world *world, struct text batch)
{
    return codec_reader(&world->terms, &world->journal.dictionary, batch);
}

bool journal_replay_some(struct codec *codec, struct world *world, struct write *last)
{
    if (world->mingling && !codec->failed) {
        mingling_step(world, true);
        codec_require(codec, !has_missed_a_row(world));
        return true;
    }
    if (codec->at == codec->end || codec->failed || write_is_world_op(last->kind))
        return false;
    struct write run[RUN_WRITES];
    size_t count = read_run(codec, world, run);
    warm_up(world, run, count);
    bool is_readable = true;
    for (size_t i = 0; i < count && is_readable; i++)
        is_readable = write_apply(world, &run[i]) && !has_missed_a_row(world);
    *last = run[count > 0 ? count - 1 : 0];
    codec_require(codec, is_readable && (last->kind != WRITE_IMPORT || last->result));
    if (last->kind == WRITE_RULES || last->kind == WRITE_FILE_RULES)
        rules_release(last->rules);
    buffer_free_blocks(&codec->arrays);
    return true;
}
