#include "store/engine/announcing.h"

#include "store/engine/delivery.h"
#include "store/mind/belief/gossip.h"
#include "store/mind/belief/remarks.h"
#include "store/mind/group/announcement.h"
#include "store/mind/group/group.h"

#include <inttypes.h>

// The deed, or the subject with the names of the attributes.
static uint64_t topic_of(const struct terms *terms, const struct announcing *announcing)
{
    dice_key subject =
        dice_with(announcing->episode, terms_fingerprint(terms, announcing->subject));
    uint64_t topic = subject;
    struct attribute_list left = {announcing->attributes, announcing->attribute_count};
    while (left.count > 0)
        topic += dice_with(subject, terms_fingerprint(terms, attributes_take(&left).items->name));
    return topic;
}

bool announcing_check(struct world *world, const struct announcing *announcing, int64_t t,
                      struct fault *fault)
{
    const struct group *group = group_of(world_entity(world, announcing->roster));
    int64_t clock = max_i64(t, world->clock);
    return announcing->until <= clock ||
           group_count_other_notices(group, topic_of(&world->terms, announcing), clock) <
               world->rules->limits.notices ||
           fault_set(fault, FAULT_TOO_LARGE, "until",
                     "the group \"%.*s\" already has the %" PRId64
                     " standing announcements that the rule `limits.notices` allows; announce one "
                     "of them again without `until` to end it",
                     TEXT_QUOTE(terms_text(&world->terms, announcing->group)),
                     world->rules->limits.notices);
}

// The write's own `t` may have brought a night in which the NPC forgot. It then says nothing.
static void tell_deed(const struct scene *scene, const struct announcing *announcing,
                      struct announcement *all)
{
    struct episode deed;
    struct episode amends;
    if (!history_find(&scene->speaker->mind->history, announcing->episode, &deed))
        return;
    all->tales[all->tale_count++] = gossip_make_tale(scene, &deed, announcing->blame);
    if (gossip_find_amends(scene, &deed, announcing->blame, &amends))
        all->tales[all->tale_count++] = gossip_make_tale(scene, &amends, 0);
}

static void tell_facts(const struct scene *scene, const struct announcing *announcing,
                       struct announcement *all)
{
    all->remarks = heap_zeroed(NULL, announcing->attribute_count * sizeof *all->remarks);
    for (uint32_t i = 0; i < announcing->attribute_count; i++) {
        if (announcing->attributes[i].value)
            all->remarks[all->remark_count++] =
                remark_make(scene, all->subject, announcing->attributes[i], MOTIVE_DICTATED);
    }
}

uint64_t announcing_apply(struct world *world, const struct announcing *announcing, int64_t t)
{
    struct scene scene = {world, t, announcing->place, entity_edit(world, announcing->npc)};
    scene.hearer = entity_meet(world, announcing->roster);
    struct group *group = group_edit(world, scene.hearer, announcing->group);
    if (announcing->subject || announcing->blame)
        entity_meet(world, announcing->episode ? announcing->blame : announcing->subject);
    struct announcement all = {announcing->npc, announcing->subject};
    (announcing->episode ? tell_deed : tell_facts)(&scene, announcing, &all);
    struct buffer bytes = {0};
    announcement_put(world, &all, &bytes);
    for (uint32_t i = 0; i < all.remark_count; i++)
        remark_release(&world->terms, &all.remarks[i]);
    heap_free(NULL, all.remarks);
    group_post(world, group,
               (struct notice){announcing->until, topic_of(&world->terms, announcing),
                               buffer_text(&bytes)});
    if (group->members.count > 0)
        delivery_announce(world, announcing->group, buffer_text(&bytes), t);
    buffer_close(&bytes);
    return group->members.count;
}
