#include "store/mind/sightings/sightings_codec.h"

#include "store/mind/sightings/sightings.h"

// Its time is a difference from the latest.
static void code_sighting(struct codec *codec, struct sighting *sighting, int64_t latest)
{
    sighting->object = codec_term(codec, TERM_ID, sighting->object);
    sighting->place = codec_optional_term(codec, TERM_ID, sighting->place);
    sighting->state = codec_optional_term(codec, TERM_LABEL, sighting->state);
    uint64_t lingering = (uint64_t)(sighting->attended_at - sighting->t);
    sighting->t =
        latest - (int64_t)codec_uint(codec, (uint64_t)(latest - sighting->t), 2 * TICKS_MAX);
    sighting->attended_at = sighting->t + (int64_t)codec_uint(codec, lingering, 2 * TICKS_MAX);
    sighting->saliency = codec_uint(codec, sighting->saliency, INT32_MAX) & INT32_MAX;
    uint64_t both = codec_uint(codec, (uint64_t)sighting->discretion << 1 | sighting->recalled,
                               2 * DISCRETION_COUNT - 1);
    sighting->recalled = both & 1;
    sighting->discretion = (uint8_t)(both >> 1);
}

void code_sightings(struct codec *codec, struct world *world, struct entity *entity)
{
    if (!codec_bool(codec, entity->sightings != NULL))
        return;
    struct sightings *sightings = sightings_edit(world, entity);
    sightings->latest = codec_int(codec, sightings->latest, TICKS_MAX);
    sightings->has_states = codec_bool(codec, sightings->has_states);
    for (uint32_t i = 0, count = codec_count(codec, sightings->count); i < count; i++) {
        struct sighting sighting =
            codec_is_reading(codec) ? (struct sighting){0} : sightings->items[i];
        code_sighting(codec, &sighting, sightings->latest);
        if (codec_has_read(codec))
            sightings_append(world, sightings, sighting);
    }
    for (uint32_t i = 0, count = codec_count(codec, sightings->use_count); i < count; i++) {
        struct use use = codec_is_reading(codec) ? (struct use){0} : sightings->uses[i];
        use.object = codec_term(codec, TERM_ID, use.object);
        use.task = codec_term(codec, TERM_TASK, use.task);
        use.day = codec_int(codec, use.day, TICKS_MAX);
        if (codec_has_read(codec))
            sightings_append_use(world, sightings, use);
    }
}
