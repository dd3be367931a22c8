#include "store/codec/journal.h"

#include "store/codec/write_codec.h"

// A record starts with these flags, and its kind above them.
enum {
    RECORD_TIMED = 1 << 0,
    RECORD_NUMBERED = 1 << 1,
    RECORD_RESTARTS = 1 << 2,
    RECORD_KIND_SHIFT = 3,
};

void journal_close(struct journal *journal)
{
    buffer_close(&journal->pending);
    buffer_close(&journal->dictionary.known);
}

void journal_restart(struct world *world)
{
    dictionary_reset(&world->journal.dictionary, &world->terms, STREAM_JOURNAL);
    world->journal.started = false;
    world->journal.last_seq = 0;
}

// Times and sequence numbers are differences from the last, which mostly take one byte.
static void code_write(struct codec *codec, struct world *world, struct write *write)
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
    write->t =
        world->clock + (write->timed ? codec_int(codec, write->t - world->clock, TICKS_MAX) : 0);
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
    code_write(&codec, world, write);
}

bool journal_replay(struct world *world, struct text batch, struct write *last)
{
    struct codec codec = codec_reader(&world->terms, &world->journal.dictionary, batch);
    last->kind = WRITE_NOTHING;
    while (codec.at < codec.end && !codec.failed && !write_is_milestone(last->kind)) {
        memset(last, 0, sizeof *last); // every member of its union
        code_write(&codec, world, last);
        if (!codec.failed)
            write_apply(world, last);
        codec_require(&codec, last->kind != WRITE_IMPORT || last->result);
        if (last->kind == WRITE_RULES || last->kind == WRITE_FILE_RULES)
            rules_release(last->rules);
        buffer_free_blocks(&codec.arrays);
    }
    // A replay holds up no write, so an erasure must be through before the next.
    if (last->kind == WRITE_ERASE)
        world_finish_sweep(world);
    return codec_finish(&codec);
}
