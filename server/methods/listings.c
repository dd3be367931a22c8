// npcs and worlds: what the daemon holds.
#include "server/methods/handlers.h"
#include "server/methods/results.h"
#include "server/service/job.h"
#include "server/service/residency.h"
#include "store/queries.h"

#define NPCS_PACKED_A_STEP 1024

struct npc_listing {
    struct job job;
    struct roster roster;
    struct pack page; // the first `packed` of those found
    size_t packed;
};

static void add_next(struct call *call, bool more, struct text last)
{
    if (more)
        pack_text(pack_key(&call->result, "next"), last);
    else
        pack_nil(pack_key(&call->result, "next"));
}

// True once the page is whole.
static bool pack_some(struct npc_listing *listing, const struct terms *terms)
{
    const struct roster_entry *found = shortlist_finish(&listing->roster.found);
    for (unsigned i = 0; i < NPCS_PACKED_A_STEP; i++) {
        if (listing->packed == listing->roster.found.count ||
            pack_bytes(&listing->page).size >= CALL_PAGE_BYTES)
            return true;
        const struct roster_entry *entry = &found[listing->packed++];
        struct pack_map npc = pack_map(&listing->page);
        pack_text(pack_key(&npc, "id"), entry->id);
        result_term(&npc, "name", terms, entry->name);
        result_term(&npc, "kind", terms, entry->kind);
    }
    return false;
}

static enum outcome step_listing(struct job *job, struct call *call)
{
    struct npc_listing *listing = (struct npc_listing *)job;
    struct roster *roster = &listing->roster;
    enum outcome outcome =
        residency_follow_scan(call, &roster->scan, roster_step(roster, call->world));
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    if (!pack_some(listing, &call->world->terms))
        return OUTCOME_WORKING;
    pack_array(pack_key(&call->result, "npcs"), listing->packed);
    pack_raw(call->result.pack, pack_bytes(&listing->page));
    const struct roster_entry *found = shortlist_items(&listing->roster.found);
    bool more = listing->packed < listing->roster.total;
    add_next(call, more, more ? found[listing->packed - 1].id : (struct text){0});
    return OUTCOME_ANSWERED;
}

static void close_listing(struct job *job, struct service *service)
{
    (void)service;
    struct npc_listing *listing = (struct npc_listing *)job;
    roster_close(&listing->roster, job->world);
    pack_close(&listing->page);
}

enum outcome handle_npcs(struct call *call)
{
    static const struct job_type type = {sizeof(struct npc_listing), step_listing, close_listing,
                                         .blocks = true};
    struct npc_listing *listing = job_start(call, &type);
    pack_init(&listing->page);
    roster_init(&listing->roster, call_text(call, ARG_match), call_text(call, ARG_after),
                call_page_size(call));
    return OUTCOME_WORKING;
}

enum outcome handle_worlds(struct call *call)
{
    const struct store *store = call->service->store;
    struct buffer folded = {0};
    struct text wanted = text_fold(call_text(call, ARG_match), &folded);
    struct pack_list worlds = pack_list(pack_key(&call->result, "worlds"));
    struct text last = call_text(call, ARG_after);
    bool more = false;
    for (uint32_t i = 0; i < store->worlds.count && !more; i++) {
        const struct stored_world *stored = store->worlds.by_name[i].stored;
        if (!stored->world->exists || text_compare(stored->name, last) <= 0 ||
            !text_contains(text_fold(stored->name, &call->service->text), wanted))
            continue;
        more = worlds.count == call_page_size(call) || call_page_is_full(call);
        if (!more) {
            last = stored->name;
            pack_text(pack_item(&worlds), last);
        }
    }
    add_next(call, more, last);
    buffer_close(&folded);
    return OUTCOME_ANSWERED;
}
