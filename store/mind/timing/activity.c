#include "store/mind/timing/activity.h"

const char *const node_kind_names[NODE_KIND_COUNT] = {"task", "object", "person", "place", "part"};

// False if it is not taken.
static bool add_id(struct activity *activity, unsigned room, term_id id)
{
    if (!id || activity->id_count >= room)
        return false;
    activity->ids[activity->id_count++] = id;
    return true;
}

void activity_of(const struct terms *terms, const struct episode *episode,
                 struct activity *activity)
{
    unsigned room = ACTIVITY_MAX_NODES - terms_get(terms, episode->task)->level;
    activity->task = episode->task;
    activity->importance = episode->importance;
    activity->id_count = 0;
    for (size_t offset = 0; offset < episode->objects.own_size;)
        add_id(activity, room, objects_next(&episode->objects, &offset));
    activity->object_count = activity->id_count;
    add_id(activity, room, episode->target);
    struct term_list companions = group_members(terms, episode->companions);
    for (uint32_t i = 0; i < companions.count; i++) {
        struct term_list people = {activity->ids + activity->object_count,
                                   (uint32_t)(activity->id_count - activity->object_count)};
        if (!term_list_has(people, companions.ids[i]))
            add_id(activity, room, companions.ids[i]);
    }
    activity->person_count = (uint8_t)(activity->id_count - activity->object_count);
    add_id(activity, room, episode->place);
}

bool activity_has_same_nodes(const struct activity *a, const struct activity *b)
{
    return a->task == b->task && a->object_count == b->object_count &&
           a->person_count == b->person_count && a->id_count == b->id_count &&
           memcmp(a->ids, b->ids, a->id_count * sizeof *a->ids) == 0;
}

unsigned activity_nodes(const struct terms *terms, const struct activity *activity,
                        struct node nodes[ACTIVITY_MAX_NODES])
{
    term_id names[TASK_MAX_LEVELS];
    unsigned levels = task_path(terms, activity->task, names);
    unsigned count = 0;
    for (unsigned i = 0; i < levels; i++) {
        names[i] = task_name(terms, names[i]);
        if (!term_list_has((struct term_list){names, i}, names[i]))
            nodes[count++] = (struct node){names[i], NODE_TASK};
    }
    for (unsigned i = 0; i < activity->id_count && count < ACTIVITY_MAX_NODES; i++) {
        bool is_person = i < (unsigned)activity->object_count + activity->person_count;
        nodes[count] = (struct node){activity->ids[i], is_person ? NODE_PERSON : NODE_PLACE};
        if (i < activity->object_count)
            nodes[count].kind = NODE_OBJECT;
        count++;
    }
    return count;
}

void activity_retain(struct terms *terms, const struct activity *activity)
{
    terms_retain(terms, activity->task);
    for (unsigned i = 0; i < activity->id_count; i++)
        terms_retain(terms, activity->ids[i]);
}

void activity_release(struct terms *terms, const struct activity *activity)
{
    terms_release(terms, activity->task);
    for (unsigned i = 0; i < activity->id_count; i++)
        terms_release(terms, activity->ids[i]);
}

size_t activity_pack(const struct activity *activity, uint8_t packed[ACTIVITY_PACKED_MAX])
{
    packed[1] = (uint8_t)(activity->object_count | activity->person_count << 4);
    uint8_t *at = varint_put(packed + 2, fraction_shorten(activity->importance));
    at = varint_put(at, activity->task);
    for (unsigned i = 0; i < activity->id_count; i++)
        at = varint_put(at, activity->ids[i]);
    return packed[0] = (uint8_t)(at - packed);
}

void activity_unpack(const uint8_t *packed, struct activity *activity)
{
    activity->object_count = packed[1] & 15;
    activity->person_count = packed[1] >> 4;
    const uint8_t *at = packed + 2;
    activity->importance = fraction_lengthen(varint_take(&at));
    activity->task = (term_id)varint_take(&at);
    for (activity->id_count = 0; at < packed + packed[0];)
        activity->ids[activity->id_count++] = (term_id)varint_take(&at);
}
