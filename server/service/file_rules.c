#include "server/service/file_rules.h"

#include "server/service/log.h"

#define WORLDS_A_STEP 8

void file_rules_set(struct service *service, struct rules *rules)
{
    rules_release(service->store->file_rules);
    service->store->file_rules = rules;
    rules_release(service->blank_world->rules);
    service->blank_world->rules = rules_retain(rules);
}

void file_rules_spread(struct service *service)
{
    const struct world_table *worlds = &service->store->worlds;
    for (uint32_t i = 0; i < worlds->count; i++)
        worlds->by_row[i].stored->has_old_file_rules = true;
    service->worlds_to_offer_rules = worlds->count;
    file_rules_work(service);
}

// From the last, so that a world which goes meanwhile makes it miss none.
bool file_rules_work(struct service *service)
{
    const struct store *store = service->store;
    uint32_t *left = &service->worlds_to_offer_rules;
    unsigned done = 0;
    for (; done<WORLDS_A_STEP && * left> 0 && !store->failing &&
           store_backlog(store) <= service->caps.backlog_bytes / 4;
         done++) {
        if (--*left < store->worlds.count)
            file_rules_offer(service, store->worlds.by_row[*left].stored);
    }
    return done > 0;
}

void file_rules_offer(struct service *service, struct stored_world *stored)
{
    struct fault fault;
    if (!stored->has_old_file_rules || service->store->failing ||
        store_adopt_file_rules(service->store, stored, &fault))
        return;
    log_line(LOG_WARNING, "the world \"%.*s\" %s: %s", TEXT_QUOTE(stored->name),
             fault.kind == FAULT_CONFLICT
                 ? "takes only part of the rules file"
                 : "keeps its old rules, as its overrides do not fit the new",
             fault.message);
}
