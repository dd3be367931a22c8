// notices: what stands for whoever joins a group.
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "server/methods/results.h"
#include "store/queries.h"

static void add_remarks(struct pack_map *map, const struct terms *terms,
                        const struct announcement *all)
{
    result_term(map, "subject", terms, all->subject);
    struct pack_list attrs = pack_list(pack_key(map, "attrs"));
    for (uint32_t i = 0; i < all->remark_count; i++) {
        struct pack_map attr = pack_map(pack_item(&attrs));
        result_term(&attr, "attr", terms, all->remarks[i].attribute.name);
        result_term(&attr, "value", terms, all->remarks[i].attribute.value);
    }
}

static void pack_notice(struct pack *out, struct call *call, const struct entity *roster,
                        const struct announcement *all, int64_t until)
{
    bool is_lie = all->tale_count > 0 && all->tales[0].words.type == EVIDENCE_LIE;
    for (uint32_t i = 0; i < all->remark_count; i++)
        is_lie |= all->remarks[i].words.type == EVIDENCE_LIE;
    struct pack_map map = pack_map(out);
    result_term(&map, "npc", &call->world->terms, all->speaker);
    pack_int(pack_key(&map, "until"), until);
    pack_bool(pack_key(&map, "lie"), is_lie);
    struct pack_list episodes = pack_list(pack_key(&map, "episodes"));
    for (uint32_t i = 0; i < all->tale_count; i++)
        result_episode(pack_item(&episodes), call, roster, &all->tales[i].record, true);
    add_remarks(&map, &call->world->terms, all);
}

enum outcome handle_notices(struct call *call)
{
    const struct entity *roster;
    enum outcome outcome = read_group(call, &roster);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    const struct group *group = group_of(roster);
    struct pack_list notices = pack_list(pack_key(&call->result, "notices"));
    for (uint32_t i = 0; i < group->notice_count; i++) {
        const struct notice *notice = &group->notices[i];
        struct announcement all;
        if (announcement_open(call->world, notice->announcement, &all) &&
            notice->until > call->world->clock && all.tale_count + all.remark_count > 0)
            pack_notice(pack_item(&notices), call, roster, &all, notice->until);
        announcement_close(call->world, &all);
    }
    return OUTCOME_ANSWERED;
}
