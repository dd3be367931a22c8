// A connection's bytes: the frame reader, every method's arguments, and the handlers behind them.
#include "server/methods/dispatch.h"
#include "server/methods/intake.h"
#include "store/engine/journal.h"
#include "store/engine/sweep.h"
#include "store/engine/write.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/rig.h"

#define MAX_MESSAGE 65536

// The frame must come out the same when it arrives a byte at a time, and msgpack-c must agree
// on where it ends and on what it holds.
static void check_first_frame(struct text input)
{
    struct frame_scanner at_once = {0};
    struct frame_scanner in_drips = {0};
    enum frame_status status = frame_scan(&at_once, input, MAX_MESSAGE);
    if (status != FRAME_WHOLE)
        return;
    for (size_t size = 1; size <= at_once.size; size++) {
        status = frame_scan(&in_drips, (struct text){input.data, size}, MAX_MESSAGE);
        REQUIRE(status == (size < at_once.size ? FRAME_PARTIAL : FRAME_WHOLE));
    }
    msgpack_unpacked oracle;
    msgpack_unpacked_init(&oracle);
    size_t offset = 0;
    msgpack_unpack_return verdict = msgpack_unpack_next(&oracle, input.data, at_once.size, &offset);
    if (verdict != MSGPACK_UNPACK_NOMEM_ERROR) { // its word for more than 32 levels
        REQUIRE(verdict == MSGPACK_UNPACK_SUCCESS && offset == at_once.size);
        struct pack theirs;
        struct pack expected;
        struct pack ours;
        pack_init(&theirs), pack_init(&expected), pack_init(&ours);
        msgpack_pack_object(&theirs.packer, oracle.data);
        pack_canonical(&expected, pack_bytes(&theirs));
        pack_canonical(&ours, (struct text){input.data, offset});
        REQUIRE(ours.buffer.size == expected.buffer.size &&
                memcmp(ours.buffer.data, expected.buffer.data, ours.buffer.size) == 0);
        pack_close(&theirs), pack_close(&expected), pack_close(&ours);
    }
    msgpack_unpacked_destroy(&oracle);
}

// Reading ahead finds where messages end by itself, and must agree with the scanner.
static void check_read_ahead(struct rig *rig, struct text input)
{
    size_t count =
        service_read_ahead(rig->service, &rig->session, input, MAX_MESSAGE, RUN_MESSAGES);
    for (size_t i = 0; i < count; i++) {
        struct frame_scanner scanner = {0};
        REQUIRE(frame_scan(&scanner, input, MAX_MESSAGE) == FRAME_WHOLE);
        REQUIRE(scanner.size == rig->service->readings[i].size);
        input = (struct text){input.data + scanner.size, input.size - scanner.size};
    }
}

// Every answer is a whole message, and every string in it is UTF-8.
static void check_answers(struct text output)
{
    if (output.size > 0 && memmem(output.data, output.size, "HTTP/1.1 400", 12))
        return;
    while (output.size > 0) {
        struct frame_scanner scanner = {0};
        struct message message;
        REQUIRE(frame_scan(&scanner, output, (size_t)1 << 30) == FRAME_WHOLE);
        struct text frame = {output.data, scanner.size};
        REQUIRE(frame_open(frame, &message));
        struct cursor cursor = cursor_over(frame);
        for (struct token token; cursor_next(&cursor, &token) == CURSOR_OK;)
            REQUIRE(token.kind != TOKEN_STR || text_is_utf8(token_text(&token)));
        output = (struct text){output.data + frame.size, output.size - frame.size};
    }
}

static void check_world(struct rig *rig, const struct stored_world *stored)
{
    if (stored->next_batch == 0) { // all of its journal is still pending
        struct world *replayed = world_new(rig->store->default_rules, 7);
        REQUIRE(replay_batch(replayed, buffer_text(&stored->world->journal.pending)));
        require_same_digest(stored->world, rig, replayed);
        require_valid(replayed);
        world_free(replayed);
    }
    require_round_trip(stored->world, rig);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct text input = {(const char *)data, size};
    check_first_frame(input);

    struct rig rig;
    REQUIRE(rig_open(&rig, NULL, 1, NULL));
    check_read_ahead(&rig, input);
    struct frame_scanner scanner = {0};
    for (enum intake_stop stop = STOP_TURN_OVER; stop == STOP_TURN_OVER || stop == STOP_WAITING;) {
        stop = intake_serve(rig.service, &rig.session, &scanner, MAX_MESSAGE, &input);
        REQUIRE(stop != STOP_WAITING || rig_step(&rig));
    }
    while (rig.session.job_count > 0)
        REQUIRE(rig_step(&rig));
    check_answers(pack_bytes(&rig.session.out));
    for (uint32_t i = 0; i < rig.store->worlds.count; i++)
        check_world(&rig, rig.store->worlds.by_name[i].stored);
    rig_close(&rig);
    return 0;
}
