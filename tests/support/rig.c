#include "tests/support/rig.h"

#include "server/methods/dispatch.h"
#include "server/service/world_op.h"
#include "store/engine/journal.h"
#include "store/engine/validation.h"
#include "tests/support/dice.h"
#include "tests/support/system.h"

static void ignore_progress(struct session *session)
{
    (void)session;
}

#define MOST_STEPS_BEFORE_A_READ 64

size_t rig_cache_bytes = SIZE_MAX;

bool rig_open(struct rig *rig, const char *folder, uint64_t hash_seed, struct fault *fault)
{
    rig->store =
        store_open(folder, (struct store_limits){SIZE_MAX, rig_cache_bytes}, hash_seed, fault);
    if (!rig->store)
        return false;
    struct service_caps caps = {.worlds = 16, .world_bytes = SIZE_MAX, .backlog_bytes = SIZE_MAX};
    rig->service = service_new(rig->store, &(struct access){0}, caps, hash_seed);
    session_open(rig->service, &rig->session);
    rig->session.on_progress = ignore_progress;
    return true;
}

void require_valid(struct world *world)
{
    struct fault fault;
    bool is_valid = world_validate(world, &fault);
    if (!is_valid)
        fprintf(stderr, "%s\n", fault.message);
    REQUIRE(is_valid);
}

bool replay_batch(struct world *world, struct text batch)
{
    struct codec codec = journal_read(world, batch);
    for (struct write last = {0}; journal_replay_some(&codec, world, &last);)
        continue;
    return codec_finish(&codec);
}

void rig_validate(struct rig *rig)
{
    for (uint32_t i = 0; i < rig->store->worlds.count; i++)
        require_valid(rig->store->worlds.by_name[i].stored->world);
}

void rig_close(struct rig *rig)
{
    session_close(rig->service, &rig->session); // and with it any job, which may hold terms
    rig_validate(rig);
    service_free(rig->service);
    store_close(rig->store);
}

static void give_up_on(struct text method)
{
    fprintf(stderr, "`%.*s` waits for nothing\n", (int)method.size, method.data);
    abort();
}

size_t rig_feed(struct rig *rig, struct text bytes)
{
    size_t used = 0;
    while (used < bytes.size) {
        struct frame_scanner scanner = {0};
        struct text rest = {bytes.data + used, bytes.size - used};
        struct message message;
        if (frame_scan(&scanner, rest, (size_t)1 << 20) != FRAME_WHOLE ||
            !frame_open((struct text){rest.data, scanner.size}, &message) ||
            message.kind == MESSAGE_RESPONSE)
            break;
        while (service_take(rig->service, &rig->session, &message, 0) == INTAKE_LATER) {
            if (!rig_step(rig))
                give_up_on(message.method);
        }
        used += scanner.size;
    }
    return used;
}

void rig_evict(struct rig *rig, struct dice *dice, int one_in_so_many)
{
    for (uint32_t i = 0; i < rig->store->worlds.count; i++) {
        struct stored_world *stored = rig->store->worlds.by_row[i].stored;
        for (uint32_t left = stored->world->entity_count; left-- > 0;) {
            if (one_in(dice, one_in_so_many))
                cache_evict(stored, stored->world->entities[left].entity);
        }
        store_wake(rig->store, stored);
        store_measure_world(rig->store, stored);
    }
}

void rig_cap_memory(struct rig *rig, size_t bytes)
{
    rig->service->caps.world_bytes = rig->store->cache.max_bytes = bytes;
    while (rig_step(rig))
        continue;
}

void rig_make_all_cold(struct rig *rig)
{
    // Nights may look others up, and pins last for two turns.
    for (int round = 0; round < 3; round++) {
        store_end_turn(rig->store);
        rig_evict(rig, &(struct dice){0}, 1);
        while (rig_step(rig))
            continue;
    }
}

bool rig_read(struct rig *rig)
{
    struct reading_list *list = store_begin_reading(rig->store);
    if (!list)
        return false;
    reader_run(rig->store->cache.off_the_loop, list);
    store_end_reading(rig->store);
    return true;
}

void rig_work(struct rig *rig)
{
    while (store_work(rig->store) || rig_read(rig))
        continue;
}

bool rig_commit(struct rig *rig)
{
    struct commit *commit = store_seal(rig->store);
    if (!commit)
        return false;
    writer_commit(rig->store->writer, commit);
    store_committed(rig->store);
    return true;
}

bool rig_step(struct rig *rig)
{
    world_op_forget_dropped(rig->service);
    bool has_more = store_end_turn(rig->store);
    // A call that waits for a read may make new work at each try. The daemon's reads wait for none.
    has_more |= ++rig->steps % MOST_STEPS_BEFORE_A_READ == 0 && rig_read(rig);
    if (service_run_jobs(rig->service) || store_work(rig->store) || rig_read(rig) || has_more)
        return true;
    struct backup *backup = &rig->service->backup;
    if (backup_begin_try(backup, rig->store)) {
        backup_run_try(backup, rig->store);
        backup_end_try(backup, rig->store);
        return true;
    }
    return rig_commit(rig) || service_run_jobs(rig->service);
}
