#include "store/mind/belief/questioning.h"

#include "store/mind/belief/being_asked.h"
#include "store/mind/belief/gossip.h"
#include "store/mind/belief/remarks.h"

bool questioning_check(const struct questioning *questioning, struct fault *fault)
{
    uint32_t listeners = 1 + questioning->bystander_count;
    return (size_t)questioning->point_count * listeners <= SCENE_MAX_HEARD ||
           fault_set(fault, FAULT_TOO_LARGE, "overheard_by",
                     "an answer of %u parts for each of %u listeners is more than the %d that one "
                     "`inquire` carries; name fewer",
                     questioning->point_count, listeners, SCENE_MAX_HEARD);
}

static void make_point(const struct scene *scene, const struct point *point)
{
    struct episode episode;
    if (!point->episode) {
        entity_meet(scene->world, point->subject);
        struct remark remark = remark_make(scene, point->subject, point->attribute, point->motive);
        remarks_deliver(scene, point->subject, &remark, 1);
    } else if (history_find(&scene->speaker->mind->history, point->episode, &episode)) {
        if (point->blame)
            entity_meet(scene->world, point->blame);
        episode.task = point->task;
        gossip_tell_alone(scene, &episode, (struct blame){point->blame, point->motive});
    }
}

void questioning_apply(struct world *world, const struct questioning *questioning, int64_t t)
{
    struct scene scene =
        scene_open(world, t, questioning->place, questioning->other, questioning->npc);
    scene.is_answer = true;
    scene.overhearers = scene_bystanders(
        &scene, (struct term_list){questioning->bystanders, questioning->bystander_count});
    for (uint32_t i = 0; i < scene.overhearers.count; i++)
        entity_edit(world, scene.overhearers.ids[i]);
    for (uint32_t i = 0; i < questioning->point_count; i++)
        make_point(&scene, &questioning->points[i]);
    being_asked_remember(&scene, questioning->about);
    heap_free(NULL, (void *)scene.overhearers.ids);
}
