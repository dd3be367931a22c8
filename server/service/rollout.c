#include "server/service/rollout.h"

#include "server/service/log.h"

void rollout_set_rules(struct service *service, struct rules *rules)
{
    rules_release(service->store->file_rules);
    service->store->file_rules = rules;
    rules_release(service->blank_world->rules);
    service->blank_world->rules = rules_retain(rules);
}

void rollout_begin(struct service *service, struct rules *rules)
{
    rollout_set_rules(service, rules);
    const struct world_table *worlds = &service->store->worlds;
    for (uint32_t i = 0; i < worlds->count; i++) {
        struct stored_world *stored = worlds->by_row[i].stored;
        stored->file_state = stored->world->rules->file == rules->file ? FILE_TAKEN : FILE_DUE;
    }
    service->rollout_left = worlds->count;
    rollout_step(service);
}

// From the last, so that a world which goes meanwhile makes it miss none.
bool rollout_step(struct service *service)
{
    const struct world_table *worlds = &service->store->worlds;
    for (; rollout_is_under_way(service); service->rollout_left--) {
        uint32_t place = service->rollout_left - 1;
        if (place < worlds->count && worlds->by_row[place].stored->file_state == FILE_DUE)
            return rollout_reach(service, worlds->by_row[place].stored);
    }
    return false;
}

bool rollout_reach(struct service *service, struct stored_world *stored)
{
    if (stored->file_state != FILE_DUE || service->store->failing)
        return true;
    if (store_backlog(service->store) > service->caps.backlog_bytes)
        return false;
    rollout_give(service, stored);
    return true;
}

void rollout_give(struct service *service, struct stored_world *stored)
{
    struct fault fault;
    if (store_adopt_file_rules(service->store, stored, &fault))
        return;
    log_line(LOG_WARNING, "the world \"%.*s\" %s: %s", TEXT_QUOTE(stored->name),
             stored->file_state == FILE_UNFIT
                 ? "keeps its old rules, as its overrides do not fit the new"
                 : "takes only part of the rules file",
             fault.message);
}
