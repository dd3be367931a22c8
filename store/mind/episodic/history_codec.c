// The episodes in a row.
#include "store/mind/parts.h"

#define ALL_EPISODE_FLAGS (2 * EPISODE_DOUBTED - 1)

// Which of an episode's details follow. The other bits are one for each term after the task.
enum {
    HAS_IMPORTANCE = 1 << 0,
    HAS_FLAGS = 1 << 1,
    HAS_VALENCE = 1 << 11,
    FIRST_TERMS = (1 << 10) - 2, // those whose bits lie below the valence's
    LAST_TERMS = (1 << EPISODE_TERM_COUNT) - (1 << 10),
};

void code_details(struct codec *codec, struct episode *episode)
{
    unsigned present = (episode->importance ? HAS_IMPORTANCE : 0U) |
                       (episode->flags ? HAS_FLAGS : 0U) | (episode->valence ? HAS_VALENCE : 0U);
    unsigned terms = episode_term_bits(episode);
    present |= (terms & FIRST_TERMS) << 1 | (terms & LAST_TERMS) << 2;
    present = (unsigned)codec_uint(codec, present, (4 << EPISODE_TERM_COUNT) - 1);

    episode->task = codec_term(codec, TERM_TASK, episode->task);
    for (terms = (present >> 1 & FIRST_TERMS) | (present >> 2 & LAST_TERMS); terms;
         terms &= terms - 1) {
        int i = __builtin_ctz(terms);
        term_id *term = &episode->terms[i];
        *term = term == &episode->target ? codec_erasable_id(codec, *term)
                                         : codec_optional_term(codec, episode_term_kinds[i], *term);
        codec_require(codec, *term != 0);
    }
    if (present & HAS_IMPORTANCE)
        episode->importance = (millionths)codec_uint(codec, (uint64_t)episode->importance, MILLION);
    if (present & HAS_FLAGS)
        episode->flags = (uint16_t)codec_uint(codec, episode->flags, ALL_EPISODE_FLAGS);
    if (present & HAS_VALENCE)
        episode->valence = (millionths)codec_int(codec, episode->valence, MILLION);
}

// The episode's own objects and then, for a parent, its children's. Each run ends in "none".
static void code_objects(struct codec *codec, struct objects *objects, bool is_parent)
{
    size_t offset = 0;
    for (int run = 0; run <= is_parent; run++) {
        size_t end = codec_is_reading(codec) ? 0 : (run == 0 ? objects->own_size : objects->size);
        for (;;) {
            term_id object = codec_optional_term(codec, TERM_ID,
                                                 offset < end ? objects_next(objects, &offset) : 0);
            if (!object)
                break;
            if (codec_is_reading(codec))
                codec_require(codec, objects_add(objects, codec->terms->heap, object, OBJECTS_MAX));
        }
        if (codec_is_reading(codec) && run == 0)
            objects->own_size = objects->size;
    }
}

// Ids and starts are differences from these.
struct previous_episode {
    uint64_t id;
    int64_t start;
};

static void code_episode(struct codec *codec, struct episode *episode,
                         const struct previous_episode *before)
{
    code_details(codec, episode);
    code_objects(codec, &episode->objects, episode->flags & EPISODE_PARENT);
    int64_t id_step = codec_int(codec, (int64_t)(episode->id - before->id), TICKS_MAX);
    episode->id = before->id + (uint64_t)id_step;
    int64_t duration = episode->end - episode->start;
    episode->start =
        before->start + codec_int(codec, episode->start - before->start, TICKS_FOREVER);
    episode->end = episode->start + (int64_t)codec_uint(codec, (uint64_t)duration, TICKS_FOREVER);
    uint64_t count_and_via = codec_uint(codec, (uint64_t)episode->count << 2 | episode->via,
                                        (uint64_t)UINT32_MAX << 2 | 3);
    episode->count = (uint32_t)(count_and_via >> 2);
    episode->via = count_and_via & 3;
    if (episode->via == VIA_HEARD)
        episode->heard_at =
            episode->start + (int64_t)codec_uint(codec,
                                                 (uint64_t)(episode->heard_at - episode->start),
                                                 TICKS_FOREVER);
    if (episode->via != VIA_SELF && codec->format != 1)
        episode->given_percent = (uint8_t)codec_uint(codec, episode->given_percent, 100);
    if (codec->failed)
        return;
    episode->level =
        episode->via == VIA_SELF ? (uint8_t)terms_get(codec->terms, episode->task)->level : 1;
    if (episode->level > 1)
        episode->parent = episode->id - codec_uint(codec, episode->id - episode->parent, TICKS_MAX);
}

static bool is_sound(const struct world *world, const struct episode *episode, bool live)
{
    bool own = episode->via == VIA_SELF;
    return episode->id > episode->parent && world_has_numbered(world, episode->id) &&
           (episode->level == 1 || episode->parent > 0) && episode->start >= -TICKS_MAX &&
           episode->end <= TICKS_FOREVER && episode->count > 0 && episode->via < VIA_COUNT &&
           own == (episode->actor == 0) &&
           (live ? own : !(episode->flags & ~EPISODE_LASTING_FLAGS));
}

void code_heard_episode(struct codec *codec, const struct world *world, struct episode *episode)
{
    code_episode(codec, episode, &(struct previous_episode){0});
    codec_require(codec, is_sound(world, episode, false) && episode->via == VIA_HEARD);
}

static void code_stack(struct codec *codec, struct task_stack *stack)
{
    if (!codec_bool(codec, stack->deadline != TICKS_FOREVER))
        return;
    stack->start = codec_int(codec, stack->start, TICKS_MAX);
    stack->deadline = codec_int(codec, stack->deadline, TICKS_FOREVER - 1);
    stack->signature = codec_uint(codec, stack->signature, UINT64_MAX);
}

__attribute__((flatten)) static void write_episodes(struct codec *codec,
                                                    const struct history *history)
{
    struct previous_episode before = {0};
    for (struct history_reader reader = history_read(history); history_next(&reader);) {
        history_whole(&reader);
        code_episode(codec, &reader.episode, &before);
        before = (struct previous_episode){reader.episode.id, reader.episode.start};
    }
}

__attribute__((flatten)) static void read_episodes(struct codec *codec, struct world *world,
                                                   struct history *history, uint32_t count,
                                                   uint32_t live_count)
{
    static const struct episode blank;
    struct previous_episode before = {0};
    for (uint32_t left = count; left > 0 && !codec->failed; left--) {
        struct episode episode = blank;
        code_episode(codec, &episode, &before);
        before = (struct previous_episode){episode.id, episode.start};
        codec_require(codec, is_sound(world, &episode, left <= live_count));
        if (!codec->failed && left <= live_count)
            history_add_live(world, history, &episode);
        else if (!codec->failed)
            history_add_settled(world, history, &episode);
        objects_free(&episode.objects, &world->heap);
    }
}

void history_code(struct codec *codec, struct world *world, struct entity *npc)
{
    struct history *history = &npc->mind->history;
    history->latest_start = codec_int(codec, history->latest_start, TICKS_MAX);
    code_stack(codec, &history->stack);
    uint32_t count = codec_count(codec, history->count);
    uint32_t live_count = (uint32_t)codec_uint(codec, history->live_count, count);

    if (codec_is_reading(codec))
        read_episodes(codec, world, history, count, live_count);
    else
        write_episodes(codec, history);
}
