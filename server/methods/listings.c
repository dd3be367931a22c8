// npcs, groups and worlds: what the daemon holds.
#include "server/methods/bookmarks.h"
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
        if (entry->is_dead)
            pack_bool(pack_key(&npc, "dead"), true);
        if (entry->is_inanimate)
            pack_bool(pack_key(&npc, "inanimate"), true);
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
    struct roster_entry last = more ? found[listing->packed - 1] : (struct roster_entry){0};
    if (roster->query.has_people_first)
        bookmark_put(call, (struct text[]){{&(char){(char)('0' + last.rank)}, 1}, last.id},
                     more ? 2 : 0);
    else
        add_next(call, more, last.id);
    return OUTCOME_ANSWERED;
}

static void close_listing(struct job *job, struct service *service)
{
    (void)service;
    struct npc_listing *listing = (struct npc_listing *)job;
    roster_close(&listing->roster, job->world);
    pack_close(&listing->page);
}

static bool read_roster_query(struct call *call, struct roster_query *query)
{
    bool dead = args_flag(call->args, ARG_dead);
    *query = (struct roster_query){
        .words = call_text(call, ARG_match),
        .group = call_text(call, ARG_group),
        .omits_the_dead = call->args->given[ARG_dead] && !dead,
        .omits_the_living = dead,
        .has_people_first = args_flag(call->args, ARG_people_first),
        .after.id = call_text(call, ARG_after),
        .limit = call_page_size(call),
    };
    if (!query->has_people_first || !query->after.id.data)
        return true;
    struct text parts[2];
    int64_t rank;
    if (!bookmark_read(call, parts, COUNT_OF(parts)))
        return false;
    if (!text_take_digits(&parts[0], &rank))
        return bookmark_refuse(call);
    query->after = (struct roster_entry){parts[1], (unsigned)rank};
    return true;
}

enum outcome handle_npcs(struct call *call)
{
    static const struct job_type type = {sizeof(struct npc_listing), step_listing, close_listing,
                                         .blocks = true};
    struct roster_query query;
    if (!read_roster_query(call, &query))
        return OUTCOME_REFUSED;
    struct npc_listing *listing = job_start(call, &type);
    pack_init(&listing->page);
    roster_init(&listing->roster, &query);
    return OUTCOME_WORKING;
}

struct group_listing {
    struct job job;
    struct group_list list;
};

static enum outcome step_groups(struct job *job, struct call *call)
{
    struct group_list *list = &((struct group_listing *)job)->list;
    enum outcome outcome =
        residency_follow_scan(call, &list->scan, group_list_step(list, call->world));
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    const struct group_entry *found = shortlist_finish(&list->found);
    struct pack_list groups = pack_list(pack_key(&call->result, "groups"));
    struct text last = {0};
    for (size_t i = 0; i < list->found.count && !call_page_is_full(call); i++) {
        struct pack_map group = pack_map(pack_item(&groups));
        last = found[i].name;
        pack_text(pack_key(&group, "name"), last);
        pack_int(pack_key(&group, "members"), found[i].members);
        pack_int(pack_key(&group, "notices"), found[i].notices);
    }
    add_next(call, groups.count < list->total, last);
    return OUTCOME_ANSWERED;
}

static void close_groups(struct job *job, struct service *service)
{
    (void)service;
    group_list_close(&((struct group_listing *)job)->list, job->world);
}

enum outcome handle_groups(struct call *call)
{
    static const struct job_type type = {sizeof(struct group_listing), step_groups, close_groups,
                                         .blocks = true};
    struct group_listing *listing = job_start(call, &type);
    group_list_init(&listing->list, call_text(call, ARG_after), call_page_size(call));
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
