// One NPC tells another the one thing that the game says it does.
#include "store/mind/belief/gossip.h"
#include "store/mind/belief/lies.h"
#include "store/mind/belief/remarks.h"
#include "store/mind/belief/talk.h"
#include "store/mind/belief/whereabouts.h"
#include "store/mind/speech/retelling.h"
#include "store/world/truth.h"

// `whereabouts` alone means the latest known, or for a claim the present.
static term_id resolve_attr(struct world *world, const struct talk *talk, int64_t t)
{
    struct terms *terms = &world->terms;
    if (!text_equal(terms_text(terms, talk->attr), text_of(WHEREABOUTS)))
        return terms_retain(terms, talk->attr);
    if (talk->value_count > 0)
        return whereabouts_name(terms, half_day_at(&world->rules->calendar, t));
    term_id latest =
        whereabouts_latest(terms, model_find(world, world_entity(world, talk->npc), talk->subject));
    return terms_retain(terms, latest ? latest : talk->attr);
}

static void add_value(struct buffer *values, struct attribute value)
{
    if (value.value)
        BUFFER_PUSH(values, value);
}

static void add_believed(const struct world *world, const struct talk *talk, term_id attr,
                         struct buffer *values)
{
    const struct terms *terms = &world->terms;
    if (talk->subject == talk->npc) {
        struct attribute_list own =
            profile_find(terms, truth_profile(world, talk->npc), terms_text(terms, attr));
        for (uint32_t i = 0; i < own.count; i++)
            add_value(values, own.items[i]);
    }
    const struct model *model = model_find(world, world_entity(world, talk->npc), talk->subject);
    for (struct facet_cursor at = facet_cursor_in(model); facet_next_of(&at, attr);)
        add_value(values,
                  (struct attribute){attr, at.head.believed.value, at.head.flags & FACET_MEMBER});
}

// One value given for what is known to be a list is a member of it.
static bool is_list(const struct world *world, const struct talk *talk, term_id attr)
{
    struct facet_cursor at =
        facet_cursor_in(model_find(world, world_entity(world, talk->npc), talk->subject));
    if (facet_next_of(&at, attr))
        return at.head.flags & FACET_MEMBER;
    struct attribute_list truth = profile_find(&world->terms, truth_profile(world, talk->subject),
                                               terms_text(&world->terms, attr));
    return truth.count > 0 && truth.items->in_list;
}

// Fills `storage`, which the caller closes. The values borrow their terms.
static struct attribute_list values_to_say(const struct world *world, const struct talk *talk,
                                           term_id attr, struct buffer *storage)
{
    if (talk->value_count == 0)
        add_believed(world, talk, attr, storage);
    bool in_list = talk->value_count > 0 && (talk->values->in_list || is_list(world, talk, attr));
    for (uint32_t i = 0; i < talk->value_count; i++)
        add_value(storage, (struct attribute){attr, talk->values[i].value, in_list});
    return (struct attribute_list){BUFFER_ITEMS(storage, struct attribute),
                                   (uint32_t)BUFFER_COUNT(storage, struct attribute)};
}

bool telling_check(struct world *world, const struct talk *talk, struct fault *fault)
{
    if (talk->episode)
        return true;
    struct terms *terms = &world->terms;
    term_id attr = resolve_attr(world, talk, world->clock);
    struct buffer storage = {0};
    size_t count = values_to_say(world, talk, attr, &storage).count;
    buffer_close(&storage);
    terms_release(terms, attr);
    if (count == 0 && talk->value_count == 0)
        return fault_set(fault, FAULT_NOT_FOUND, "attr",
                         "\"%.*s\" holds no belief about the \"%.*s\" of \"%.*s\"; give a `value` "
                         "for it to say something all the same",
                         TEXT_QUOTE(terms_text(terms, talk->npc)),
                         TEXT_QUOTE(terms_text(terms, talk->attr)),
                         TEXT_QUOTE(terms_text(terms, talk->subject)));
    return count * (1 + talk->bystander_count) <= SCENE_MAX_HEARD ||
           fault_set(fault, FAULT_TOO_LARGE, "overheard_by",
                     "%zu values for each of %u listeners is more than the %d that one `tell` "
                     "carries; split it",
                     count, 1 + talk->bystander_count, SCENE_MAX_HEARD);
}

static void tell_attribute(const struct scene *scene, const struct talk *talk)
{
    struct world *world = scene->world;
    entity_meet(world, talk->subject);
    term_id attr = resolve_attr(world, talk, scene->t);
    struct buffer storage = {0};
    struct attribute_list values = values_to_say(world, talk, attr, &storage);
    lies_give_up(world, scene->speaker, (struct lie){talk->other, talk->subject, attr});
    struct remark *remarks = heap_zeroed(NULL, values.count * sizeof *remarks);
    for (uint32_t i = 0; i < values.count; i++)
        remarks[i] = remark_make(scene, talk->subject, values.items[i], MOTIVE_DICTATED);
    remarks_deliver(scene, talk->subject, remarks, values.count);
    heap_free(NULL, remarks);
    buffer_close(&storage);
    terms_release(&world->terms, attr);
}

// The write's own `t` may have brought a night in which the NPC forgot. It then says nothing.
void telling_apply(struct world *world, const struct talk *talk, int64_t t)
{
    struct scene scene = scene_open(world, t, talk->place, talk->npc, talk->other);
    scene.overhearers =
        scene_bystanders(&scene, (struct term_list){talk->bystanders, talk->bystander_count});
    for (uint32_t i = 0; i < scene.overhearers.count; i++)
        entity_edit(world, scene.overhearers.ids[i]);
    if (talk->blame)
        entity_meet(world, talk->blame);
    struct episode episode;
    const struct kept_line *line =
        talk->episode ? speech_find(speech_of(scene.speaker), talk->episode) : NULL;
    if (!talk->episode)
        tell_attribute(&scene, talk);
    else if (line)
        retelling_tell(&scene, line);
    else if (history_find(&scene.speaker->mind->history, talk->episode, &episode))
        gossip_tell(&scene, &episode, (struct blame){talk->blame, MOTIVE_DICTATED});
    heap_free(NULL, (void *)scene.overhearers.ids);
}
