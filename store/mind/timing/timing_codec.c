// The chronobags and learnt concepts in a row.
#include "store/base/keymap.h"
#include "store/mind/parts.h"
#include "store/mind/timing/timing.h"

#include <float.h>
#include <xxhash.h>

// A node may stand for a target or a companion.
static term_id code_node_id(struct codec *codec, term_id id)
{
    id = codec_erasable_id(codec, id);
    codec_require(codec, id != 0);
    return id;
}

static void code_activity(struct codec *codec, struct activity *activity)
{
    activity->task = codec_term(codec, TERM_TASK, activity->task);
    activity->importance =
        fraction_lengthen(codec_uint(codec, fraction_shorten(activity->importance), 101 + MILLION));
    activity->id_count = (uint8_t)codec_uint(codec, activity->id_count, COUNT_OF(activity->ids));
    activity->object_count = (uint8_t)codec_uint(codec, activity->object_count, activity->id_count);
    activity->person_count = (uint8_t)codec_uint(
        codec, activity->person_count, (uint64_t)(activity->id_count - activity->object_count));
    for (unsigned i = 0; i < activity->id_count; i++)
        activity->ids[i] = code_node_id(codec, activity->ids[i]);
}

static void code_concept(struct codec *codec, struct storing *storing)
{
    uint64_t all = (uint64_t)storing->discretion * CONCEPT_COUNT + storing->concept;
    all = codec_uint(codec, all << 1 | storing->commonplace,
                     (uint64_t)2 * DISCRETION_COUNT * CONCEPT_COUNT - 1);
    storing->commonplace = all & 1;
    storing->concept = (concept_id)((all >> 1) % CONCEPT_COUNT);
    storing->discretion = (uint8_t)((all >> 1) / CONCEPT_COUNT);
}

// Sealing numbers activities by their hashes, so no two may be the same.
static void require_new(struct codec *codec, struct keymap *seen, uint64_t key)
{
    uint32_t count = seen->count;
    codec_require(codec, keymap_add(seen, key) == count);
}

static void code_activities(struct codec *codec, struct diary *diary)
{
    uint32_t count = codec_count(codec, diary->activities.count);
    struct keymap seen = keymap_of(codec_is_reading(codec) ? count : 0);
    for (uint32_t offset = 0; count > 0 && !codec->failed; count--) {
        struct activity activity = {0};
        if (!codec_is_reading(codec))
            diary_next_activity(diary, &offset, &activity);
        code_activity(codec, &activity);
        if (!codec_has_read(codec))
            continue;
        uint8_t packed[ACTIVITY_PACKED_MAX];
        require_new(codec, &seen, XXH3_64bits(packed, activity_pack(&activity, packed)));
        diary_append_activity(diary, codec->terms, &activity);
    }
    keymap_close(&seen);
}

static void read_sealed_of_format_1(struct codec *codec, struct diary *diary)
{
    struct storing storing = {0};
    for (uint32_t left = codec_count(codec, 0); left > 0 && !codec->failed; left--) {
        storing.activity = (uint32_t)codec_uint(codec, 0, UINT32_MAX);
        code_concept(codec, &storing);
        storing.count = (uint32_t)codec_uint(codec, 0, UINT32_MAX);
        storing.arrival += codec_int(codec, 0, TICKS_MAX);
        storing.day = storing.arrival - (int64_t)codec_uint(codec, 0, TICKS_MAX);
        codec_require(codec, diary_admits_sealed(diary, &storing));
        if (!codec->failed)
            diary_append_sealed(diary, codec->terms->heap, &storing);
    }
}

// They name no terms, so a row holds them as they are packed.
static void code_sealed(struct codec *codec, struct diary *diary)
{
    struct text sealed =
        codec_bytes(codec, (struct text){(const char *)diary->sealed.data, diary->sealed.size});
    if (codec_has_read(codec))
        codec_require(codec, diary_adopt_sealed(diary, codec->terms->heap, sealed));
}

static void code_fresh(struct codec *codec, struct diary *diary)
{
    uint32_t count = codec_count(codec, diary->fresh.count);
    for (uint32_t offset = 0, left = count; left > 0 && !codec->failed; left--) {
        struct activity activity = {0};
        struct storing storing = {0};
        if (!codec_is_reading(codec))
            diary_next_fresh(diary, &offset, &activity, &storing);
        code_activity(codec, &activity);
        code_concept(codec, &storing);
        storing.day = codec_int(codec, storing.day, TICKS_MAX);
        if (codec_has_read(codec))
            diary_add(diary, codec->terms, &activity, &storing, INT64_MAX);
    }
    diary->ahead_count = (uint32_t)codec_uint(codec, diary->ahead_count, count);
}

static void code_course(struct codec *codec, struct course *course)
{
    course->next = codec_int(codec, course->next, TICKS_FOREVER);
    course->day = codec_int(codec, course->day, TICKS_MAX);
    course->concept = (concept_id)codec_uint(codec, course->concept, CONCEPT_COUNT);
    codec_require(codec, course->next >= -TICKS_MAX);
}

static void code_habits(struct codec *codec, struct habits *habits)
{
    uint32_t count = codec_count(codec, habits->count);
    if (count > 0)
        habits->day = codec_int(codec, habits->day, TICKS_MAX);
    struct keymap seen = keymap_of(codec_is_reading(codec) ? count : 0);
    for (uint32_t i = 0; i < count && !codec->failed; i++) {
        struct habit habit = codec_is_reading(codec) ? (struct habit){0} : habits->items[i];
        uint64_t both = codec_uint(codec, (uint64_t)habit.guarded * NODE_PART + habit.kind,
                                   (UINT8_MAX + 1) * NODE_PART - 1);
        habit.kind = (uint8_t)(both % NODE_PART);
        habit.guarded = (uint8_t)(both / NODE_PART);
        habit.name = habit.kind == NODE_TASK ? codec_term(codec, TERM_LABEL, habit.name)
                                             : code_node_id(codec, habit.name);
        habit.concept = (concept_id)codec_uint(codec, habit.concept, CONCEPT_COUNT - 1);
        habit.count = codec_float(codec, habit.count, 0, FLT_MAX);
        if (!codec_has_read(codec))
            continue;
        require_new(codec, &seen, habit_key(habit));
        habits_append(habits, codec->terms, habit);
    }
    keymap_close(&seen);
}

static void code_context_node(struct codec *codec, struct context_node *node)
{
    codec_held_term(codec, TERM_LABEL, &node->name);
    if (!node->name)
        return;
    node->kind = (uint8_t)codec_uint(codec, node->kind, CONTEXT_KIND_COUNT - 1);
    node->level = codec_float(codec, node->level, 0, 1);
    node->start = codec_int(codec, node->start, TICKS_FOREVER);
    node->end = codec_int(codec, node->end, TICKS_FOREVER);
}

// Most weights are still the initial ones, which come from the dice and are written as 0.
static void code_network(struct codec *codec, struct network *network)
{
    network->dice = codec_uint(codec, network->dice, UINT64_MAX);
    if (codec_is_reading(codec))
        network_init(network, network->dice);
    network->next_step = codec_int(codec, network->next_step, 2 * TICKS_MAX * NETWORK_STEPS_A_DAY);
    for (size_t input = 0; input < NETWORK_INPUTS; input++) {
        for (size_t i = 0; i < NETWORK_CONCEPTS; i++) {
            float *weight = &network->weights[input][i];
            float coded =
                codec_float(codec, *weight == network->initial[input][i] ? 0 : *weight, 0, 1);
            *weight = fmaxf(coded, network->initial[input][i]);
        }
    }
    for (size_t i = 0; i < NETWORK_CONTEXT_NODES; i++)
        code_context_node(codec, &network->contexts[i]);
    for (size_t i = 0; i < NETWORK_RECORDED_STEPS; i++) {
        network->winners[i] =
            (uint8_t)(codec_uint(codec, (uint8_t)(network->winners[i] + 1), NETWORK_CONCEPTS) - 1);
        network->settings[i] =
            (uint32_t)codec_uint(codec, network->settings[i], (1U << NETWORK_CONTEXT_NODES) - 1);
    }
}

void timing_code(struct codec *codec, struct world *world, struct entity *npc)
{
    if (!npc->mind->timing)
        npc->mind->timing = heap_zeroed(&world->heap, sizeof *npc->mind->timing);
    struct timing *timing = npc->mind->timing;
    code_activities(codec, &timing->diary);
    (codec->format == 1 ? read_sealed_of_format_1 : code_sealed)(codec, &timing->diary);
    code_fresh(codec, &timing->diary);
    if (codec_bool(codec, timing->open.task != 0)) {
        code_activity(codec, &timing->open);
        if (codec_is_reading(codec))
            activity_retain(codec->terms, &timing->open);
        code_course(codec, &timing->open_course);
        timing->open_deadline = codec_int(codec, timing->open_deadline, TICKS_FOREVER);
        if (codec->format >= 2)
            timing->open_discretion =
                (uint8_t)codec_uint(codec, timing->open_discretion, DISCRETION_COUNT - 1);
    }
    timing->last_done = codec_uint(codec, timing->last_done, EPISODE_MAX_ID);
    code_course(codec, &timing->last_course);
    timing->busy_until = codec_int(codec, timing->busy_until, TICKS_FOREVER);
    code_habits(codec, &timing->habits);
    if (!codec_bool(codec, timing->network != NULL))
        return;
    if (!timing->network)
        timing->network = heap_zeroed(&world->heap, sizeof *timing->network);
    code_network(codec, timing->network);
}
