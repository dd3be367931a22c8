// The relations, mental models, rumours and lies in a row.
#include "store/mind/belief/facet_codec.h"
#include "store/mind/belief/lies.h"
#include "store/mind/belief/model.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/belief/topics.h"
#include "store/mind/parts.h"

#define MAX_TOLD 4096

// Codes the key of a sorted map's record, and gives the record. When reading, that is a new
// one, or NULL on failure.
static void *code_map_key(struct codec *codec, struct sorted_map *map, size_t record_size,
                          uint32_t index)
{
    if (!codec_is_reading(codec)) {
        struct map_key *record = (void *)((char *)map->records + index * record_size);
        codec_term(codec, TERM_ID, record->id);
        return record;
    }
    term_id id = codec_term(codec, TERM_ID, 0);
    // In order, so that even a hostile row only ever appends.
    const struct map_key *last =
        index > 0 ? (void *)((char *)map->records + (index - 1) * record_size) : NULL;
    codec_require(codec,
                  !last || map_key_compare(codec->terms, *last, map_key_of(codec->terms, id)) < 0);
    return codec->failed ? NULL : sorted_map_open(map, record_size, codec->terms, id);
}

static void code_relations(struct codec *codec, struct sorted_map *relations)
{
    uint32_t count = codec_count(codec, relations->count);
    for (uint32_t i = 0; i < count; i++) {
        struct relation *relation = code_map_key(codec, relations, sizeof *relation, i);
        if (!relation)
            return;
        codec_held_term(codec, TERM_LABEL, &relation->kind);
        relation->affinity = (millionths)codec_int(codec, relation->affinity, MILLION);
        relation->romance = (millionths)codec_uint(codec, (uint64_t)relation->romance, MILLION);
    }
}

static void code_residues(struct codec *codec, struct sorted_map *residues)
{
    uint32_t count = codec_count(codec, residues->count);
    for (uint32_t i = 0; i < count; i++) {
        struct residue *residue = code_map_key(codec, residues, sizeof *residue, i);
        if (!residue)
            return;
        residue->amount = codec_double(codec, residue->amount);
        residue->day = codec_int(codec, residue->day, TICKS_MAX);
    }
}

// Each facet is announced by a 1, and a 0 ends them.
static void code_model(struct codec *codec, struct world *world, struct beliefs *beliefs,
                       struct model *model)
{
    bool has_news = codec_bool(codec, model->news_day != MODEL_NO_NEWS);
    model->news_day = has_news ? codec_int(codec, model->news_day, TICKS_MAX) : MODEL_NO_NEWS;
    for (struct facet_cursor at = facet_cursor_in(model); codec_bool(codec, facet_next(&at));) {
        struct facet facet;
        if (codec_is_reading(codec))
            facet_init(&facet, 0, 0, 0);
        else
            facet_read(&at, &facet);
        code_facet(codec, &facet, TERM_LABEL);
        if (codec_has_read(codec))
            model_store(world, beliefs, &at, &facet);
    }
    codec_require(codec, model->held_count > 0);
}

static void code_models(struct codec *codec, struct world *world, struct entity *entity)
{
    struct beliefs *beliefs = entity->mind->beliefs;
    uint32_t count = codec_count(codec, beliefs->models.count);
    for (uint32_t i = 0; i < count; i++) {
        struct model *model = code_map_key(codec, &beliefs->models, sizeof *model, i);
        if (!model)
            return;
        codec_require(codec, model->subject.id != entity->id);
        code_model(codec, world, beliefs, model);
    }
}

static void code_rumour(struct codec *codec, struct world *world, struct rumour *rumour)
{
    terms_replace(codec->terms, &rumour->source, codec_erasable_id(codec, rumour->source));
    rumour->hops = (uint16_t)codec_uint(codec, rumour->hops, UINT16_MAX);
    uint32_t count = (uint32_t)codec_uint(codec, rumour->told_count, MAX_TOLD);
    for (uint32_t i = 0; i < count; i++) {
        term_id hearer = codec_term(codec, TERM_ID, i < rumour->told_count ? rumour->told[i] : 0);
        if (codec_has_read(codec))
            rumour_note_told(world, rumour, hearer, MAX_TOLD);
    }
    if (!codec_bool(codec, rumour->culprit != NULL))
        return;
    struct facet culprit;
    if (rumour->culprit)
        packed_facet_read(rumour->culprit, &culprit);
    else
        facet_init(&culprit, 0, 0, 0);
    code_facet(codec, &culprit, TERM_ID);
    if (codec_has_read(codec))
        rumour_store_culprit(world, rumour, &culprit);
}

static void code_rumours(struct codec *codec, struct world *world, struct entity *entity)
{
    struct beliefs *beliefs = entity->mind->beliefs;
    uint32_t count = codec_count(codec, beliefs->rumour_count);
    uint64_t episode = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t step = codec_is_reading(codec) ? 0 : beliefs->rumours[i].episode - episode - 1;
        episode += 1 + codec_uint(codec, step, EPISODE_MAX_ID);
        codec_require(codec, world_has_numbered(world, episode));
        if (codec->failed)
            return;
        code_rumour(codec, world,
                    codec_is_reading(codec) ? rumour_open(world, entity, episode)
                                            : &beliefs->rumours[i]);
    }
}

static void code_lies(struct codec *codec, struct world *world, struct beliefs *beliefs)
{
    uint32_t count = codec_count(codec, beliefs->lie_count);
    for (uint32_t i = 0; i < count; i++) {
        struct lie lie = codec_is_reading(codec) ? (struct lie){0} : beliefs->lies[i];
        lie.hearer = codec_term(codec, TERM_ID, lie.hearer);
        lie.subject = codec_term(codec, TERM_ID, lie.subject);
        lie.attr = codec_term(codec, TERM_LABEL, lie.attr);
        lie.value = codec_term(codec, TERM_LABEL, lie.value);
        if (codec_has_read(codec))
            lies_append(world, beliefs, lie);
    }
}

static void code_covered(struct codec *codec, struct world *world, struct beliefs *beliefs)
{
    uint32_t count = codec_count(codec, beliefs->covered_count);
    for (uint32_t i = 0; i < count; i++) {
        struct covered_topic topic =
            codec_is_reading(codec) ? (struct covered_topic){0} : beliefs->covered[i];
        topic.partner = codec_term(codec, TERM_ID, topic.partner);
        topic.subject = codec_term(codec, TERM_ID, topic.subject);
        topic.day = codec_int(codec, topic.day, TICKS_MAX);
        if (codec_has_read(codec))
            topics_append(world, beliefs, topic);
    }
}

static void code_shared(struct codec *codec, struct world *world, struct beliefs *beliefs)
{
    uint32_t count = codec_count(codec, beliefs->shared_count);
    uint64_t episode = 0;
    for (uint32_t i = 0; i < count && !codec->failed; i++) {
        struct shared_deed note =
            codec_is_reading(codec) ? (struct shared_deed){episode} : beliefs->shared[i];
        note.episode = episode += codec_uint(codec, note.episode - episode, EPISODE_MAX_ID);
        note.other = codec_term(codec, TERM_ID, note.other);
        note.blamed = codec_optional_term(codec, TERM_ID, note.blamed);
        codec_require(codec, world_has_numbered(world, episode));
        if (codec_has_read(codec))
            shared_deeds_append(world, beliefs, note);
    }
}

void beliefs_code(struct codec *codec, struct world *world, struct entity *entity)
{
    struct beliefs *beliefs =
        entity->mind->beliefs ? entity->mind->beliefs : beliefs_edit(world, entity);
    beliefs->dice_count = codec_uint(codec, beliefs->dice_count, UINT64_MAX);
    code_relations(codec, &beliefs->relations);
    code_models(codec, world, entity);
    code_residues(codec, &beliefs->residues);
    code_rumours(codec, world, entity);
    code_lies(codec, world, beliefs);
    code_covered(codec, world, beliefs);
    if (codec->format >= 2)
        code_shared(codec, world, beliefs);
}
