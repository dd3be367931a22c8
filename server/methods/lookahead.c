// Reads a run of messages before it serves any, so that the waits for their NPCs overlap, both
// for memory and for the disk.
#include "server/methods/dispatch.h"
#include "server/service/call.h"
#include "store/store.h"

// Each item takes at least a byte, so a whole run's lists fit in the room.
#define MAX_BYTES_READ_AHEAD (ARGS_MAX_ITEMS / RUN_MESSAGES)

static const uint8_t roles[ARG_COUNT] = {
    [ARG_actor] = WARM_DOER,    [ARG_witnesses] = WARM_WITNESS, [ARG_npc] = WARM_BELIEVER,
    [ARG_to] = WARM_BELIEVER,   [ARG_other] = WARM_BELIEVER,    [ARG_subject] = WARM_ENTITY,
    [ARG_target] = WARM_ENTITY, [ARG_objects] = WARM_NAME,      [ARG_place] = WARM_NAME,
};

typedef void id_step(void *context, struct text id, enum warming_role role, term_id *guess);

static inline void for_each_id(struct service *service, size_t count, id_step *step, void *context)
{
    for (struct reading *reading = service->readings; reading < service->readings + count;
         reading++) {
        for (size_t i = 0; i < reading->args.given_count; i++) {
            const struct arg_spec *spec = reading->args.in_order[i];
            const union arg *value = &reading->args.value[spec->slot];
            enum warming_role role = roles[spec->slot];
            if (role && spec->type == TYPE_ID) {
                step(context, value->text, role, &reading->guesses[spec->slot]);
            } else if (role && type_infos[spec->type].shape == SHAPE_NAMES) {
                term_id *guesses = service->item_terms + (value->list.items - service->room.items);
                for (size_t item = 0; item < value->list.count; item++)
                    step(context, value->list.items[item], role, &guesses[item]);
            }
        }
    }
}

static void warm(void *warmup, struct text id, enum warming_role role, term_id *guess)
{
    warmup_add(warmup, id, role, guess);
}

static void request(void *context, struct text id, enum warming_role role, term_id *guess)
{
    struct world *world = context;
    if (id.size > (size_t)world->rules->limits.name_bytes)
        return;
    *guess = terms_borrow_guessed(&world->terms, TERM_ID, id, *guess);
    cold_request(world, *guess, role >= WARM_WITNESS);
    terms_return_loans(&world->terms);
}

static void warm_up(struct service *service, const struct session *session, size_t count)
{
    const struct args *first = &service->readings[0].args;
    struct store *store = service->store;
    struct stored_world *stored =
        store_find(store, first->given[ARG_world] ? first->value[ARG_world].text
                                                  : buffer_text(&session->world));
    if (!stored)
        return;
    struct warmup warmup;
    warmup_begin(&warmup, stored->world);
    for_each_id(service, count, warm, &warmup);
    warmup_run(&warmup);
    if (world_has_cold_minds(stored->world) && session->role != ROLE_STRANGER &&
        store->world_bytes < service->caps.world_bytes) {
        for_each_id(service, count, request, stored->world);
        store_wake(store, stored);
    }
}

static bool read_one(struct service *service, struct reading *reading, struct text window)
{
    struct message *message = &reading->message;
    if (!frame_open(window, message) || message->kind == MESSAGE_RESPONSE)
        return false;
    reading->method = method_find(message->method, &service->error);
    if (!reading->method)
        return false;
    message->body.size =
        args_read(&reading->args, &service->room, reading->method, message->body, &service->error);
    reading->size = (size_t)(message->body.data - window.data) + message->body.size;
    return message->body.size > 0;
}

size_t service_read_ahead(struct service *service, const struct session *session, struct text input,
                          size_t max_message, size_t most)
{
    size_t reach = max_message < MAX_BYTES_READ_AHEAD ? max_message : MAX_BYTES_READ_AHEAD;
    size_t count = 0;
    args_room_empty(&service->room);
    for (struct reading *reading = service->readings; count < most; count++, reading++) {
        struct text window = {input.data, input.size < reach ? input.size : reach};
        if (!read_one(service, reading, window))
            break;
        input = (struct text){input.data + reading->size, input.size - reading->size};
    }
    if (count > 1)
        warm_up(service, session, count);
    return count;
}
