#include "tests/support/rig.h"

#include "server/methods/dispatch.h"
#include "store/engine/validation.h"
#include "tests/support/system.h"

static void ignore_progress(struct session *session)
{
    (void)session;
}

bool rig_open(struct rig *rig, const char *folder, uint64_t hash_seed, struct fault *fault)
{
    rig->store = store_open(folder, SIZE_MAX, hash_seed, fault);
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

void rig_validate(struct rig *rig)
{
    for (uint32_t i = 0; i < rig->store->world_count; i++)
        require_valid(rig->store->worlds[i].stored->world);
}

void rig_close(struct rig *rig)
{
    rig_validate(rig);
    session_close(rig->service, &rig->session);
    service_free(rig->service);
    store_close(rig->store);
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
        while (service_take(rig->service, &rig->session, &message, 0) == INTAKE_LATER)
            REQUIRE(rig_step(rig));
        used += scanner.size;
    }
    return used;
}

void rig_work(struct rig *rig)
{
    while (store_work(rig->store))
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
    if (service_run_jobs(rig->service) || store_work(rig->store))
        return true;
    struct backup *backup = &rig->service->backup;
    if (backup_begin_try(backup, rig->store)) {
        backup_run_try(backup, rig->store);
        backup_end_try(backup, rig->store);
        return true;
    }
    return rig_commit(rig) || service_run_jobs(rig->service);
}
