#include "store/engine/delivery.h"

#include "store/engine/catch_up.h"
#include "store/engine/rows.h"
#include "store/mind/belief/edits.h"
#include "store/mind/group/announcement.h"
#include "store/mind/group/group.h"
#include "store/names/spelling.h"

#define EFFORT_OF_A_SEARCH 4
#define ENTITIES_A_STEP 64

static void send(struct world *world, enum broadcast_kind kind, struct buffer *bytes)
{
    struct broadcasts *all = &world->broadcasts;
    broadcasts_add(all, &world->heap,
                   (struct broadcast){kind, world->clock, world->rules, buffer_text(bytes)});
    all->left = world->entity_count;
    all->covers_all = !world_has_cold_minds(world);
    buffer_close(bytes);
}

// The group's name as a spelling, the time, and then the announcement.
void delivery_announce(struct world *world, term_id group, struct text announcement, int64_t t)
{
    struct buffer bytes = {0};
    spelling_add(&bytes, terms_text(&world->terms, group));
    struct codec codec = codec_writer(NULL, NULL, &bytes);
    codec_uint(&codec, (uint64_t)t, TICKS_MAX);
    codec_bytes(&codec, announcement);
    send(world, BROADCAST_ANNOUNCEMENT, &bytes);
}

// Their ids.
void delivery_retract(struct world *world, const uint64_t *episodes, uint32_t count)
{
    struct buffer bytes = {0};
    struct codec codec = codec_writer(NULL, NULL, &bytes);
    for (uint32_t i = 0; i < count; i++)
        codec_uint(&codec, episodes[i], EPISODE_MAX_ID);
    send(world, BROADCAST_RETRACTION, &bytes);
}

// A spelling of the two.
void delivery_merge(struct world *world, term_id id, term_id into)
{
    struct buffer bytes = {0};
    spelling_add(&bytes, terms_text(&world->terms, id));
    spelling_add(&bytes, terms_text(&world->terms, into));
    send(world, BROADCAST_MERGER, &bytes);
}

bool delivery_concerns(const struct world *world, const struct broadcast *broadcast,
                       const struct entity *entity)
{
    if (broadcast->kind != BROADCAST_ANNOUNCEMENT)
        return mind_exists(entity) || entity->mind->group;
    struct term_list groups = profile_groups(entity->profile);
    struct text bytes = broadcast->bytes;
    struct text name;
    if (groups.count == 0 || !spelling_take(&bytes, &name))
        return false;
    for (uint32_t i = 0; i < groups.count; i++) {
        if (text_equal(terms_text(&world->terms, groups.ids[i]), name))
            return true;
    }
    return false;
}

static int64_t announce(struct world *world, struct text bytes, struct entity *member)
{
    spelling_take(&bytes, &(struct text){0});
    struct codec codec = codec_reader(NULL, NULL, bytes);
    int64_t t = (int64_t)codec_uint(&codec, 0, (uint64_t)world->clock);
    announcement_hear(world, member, codec_bytes(&codec, text_of("")), t);
    return EFFORT_OF_HEARING + (int64_t)bytes.size;
}

static int64_t retract(struct world *world, struct text bytes, struct entity *entity)
{
    int64_t effort = 0;
    struct codec codec = codec_reader(NULL, NULL, bytes);
    while (codec.at < codec.end && !codec.failed) {
        uint64_t episode = codec_uint(&codec, 0, EPISODE_MAX_ID);
        group_retract(world, entity, episode);
        effort +=
            wipe_episode(world, entity, episode) ? effort_of_mind(entity) : EFFORT_OF_A_SEARCH;
    }
    return effort;
}

static int64_t merge(struct world *world, struct text bytes, struct entity *entity)
{
    struct terms *terms = &world->terms;
    struct text id;
    struct text into;
    if (!spelling_is_valid(TERM_TASK, bytes) || !spelling_take(&bytes, &id) ||
        !spelling_take(&bytes, &into) || text_equal(id, terms_text(terms, entity->id)))
        return 0;
    bool is_held = terms_find(terms, TERM_ID, id) || terms_find(terms, TERM_LABEL, id);
    if (group_of(entity)->notice_count == 0 && !(is_held && rows_mention(world, entity, id)))
        return is_held ? effort_of_mind(entity) : EFFORT_OF_A_SEARCH;
    struct merger merger = {world, entity, terms_intern(terms, TERM_ID, id),
                            terms_intern(terms, TERM_ID, into)};
    entity_touch(world, entity);
    mind_merge(&merger);
    terms_release(terms, merger.id);
    terms_release(terms, merger.into);
    return 4 * effort_of_mind(entity);
}

static int64_t (*const deliverers[BROADCAST_KIND_COUNT])(struct world *, struct text,
                                                         struct entity *) = {
    [BROADCAST_ANNOUNCEMENT] = announce,
    [BROADCAST_RETRACTION] = retract,
    [BROADCAST_MERGER] = merge,
};

// All that a write would read of the world is put back as it was then. So no other entity may be
// looked up meanwhile.
int64_t delivery_make(struct world *world, const struct broadcast *broadcast, struct entity *entity)
{
    struct rules *rules = world->rules;
    int64_t clock = world->clock;
    int64_t today = world->today;
    struct feed feed = world->feed;
    world->rules = broadcast->rules;
    world->clock = broadcast->clock;
    world->today = entity->day;
    world->feed = world_late_feed(world);
    int64_t effort = deliverers[broadcast->kind](world, broadcast->bytes, entity);
    world->rules = rules;
    world->clock = clock;
    world->today = today;
    world->feed = feed;
    return effort;
}

bool delivery_work(struct world *world)
{
    struct broadcasts *all = &world->broadcasts;
    if (all->left == 0)
        return false;
    int64_t effort = EFFORT_A_STEP;
    for (unsigned i = 0; i < ENTITIES_A_STEP && all->left > 0; i++, all->left--) {
        if (all->left <= world->entity_count &&
            !world_wake(world, world->entities[all->left - 1].entity, &effort))
            return true;
    }
    if (all->left == 0 && all->covers_all)
        broadcasts_drop_until(all, &world->heap, all->end);
    return true;
}
