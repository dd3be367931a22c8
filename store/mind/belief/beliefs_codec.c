// The relations, mental models, rumours and lies in a row.
#include "store/codec/fields.h"
#include "store/mind/belief/beliefs_format_1.h"
#include "store/mind/belief/lies.h"
#include "store/mind/belief/model.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/belief/topics.h"
#include "store/mind/parts.h"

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
        if (codec->format != 1)
            residue->small = codec_double(codec, residue->small);
        residue->day = codec_int(codec, residue->day, TICKS_MAX);
    }
}

// The number of SOMEONE among the ids, or 0.
static name_number number_of_someone(const struct world *world, const struct beliefs *beliefs)
{
    return name_table_find(&beliefs->names.ids, terms_find(&world->terms, TERM_ID, SOMEONE));
}

static struct text text_of_bytes(const struct tight_bytes *bytes)
{
    return (struct text){(const char *)bytes->data, bytes->size};
}

static void code_models(struct codec *codec, struct world *world, struct entity *entity)
{
    struct beliefs *beliefs = entity->mind->beliefs;
    name_number someone = number_of_someone(world, beliefs);
    uint32_t count = codec_count(codec, beliefs->models.count);
    for (uint32_t i = 0; i < count; i++) {
        struct model *model = code_map_key(codec, &beliefs->models, sizeof *model, i);
        if (!model)
            return;
        model->names = &beliefs->names;
        bool has_news = codec_bool(codec, model->news_day != MODEL_NO_NEWS);
        model->news_day = has_news ? codec_int(codec, model->news_day, TICKS_MAX) : MODEL_NO_NEWS;
        if (codec->format == 1) {
            format_1_read_facets(codec, world, beliefs, model);
        } else {
            struct text facets = codec_bytes(codec, text_of_bytes(&model->facets));
            if (codec_has_read(codec))
                codec_require(codec, model_adopt(world, beliefs, model, facets, someone));
        }
        codec_require(codec, model->held_count > 0 && model->subject.id != entity->id);
    }
}

static void write_rumours(struct codec *codec, const struct rumour_list *list)
{
    uint32_t size = 0;
    for (uint32_t i = 0; i < list->count; i++)
        size += list->blocks[i].records.size;
    codec_count(codec, size);
    for (uint32_t i = 0; i < list->count; i++)
        buffer_add(codec->out, text_of_bytes(&list->blocks[i].records));
}

static void read_rumours(struct codec *codec, struct world *world, struct beliefs *beliefs)
{
    struct text records = codec_bytes(codec, text_of(""));
    const uint8_t *start = (const uint8_t *)records.data;
    struct byte_reader reader = {start, start + records.size};
    name_number someone = number_of_someone(world, beliefs);
    for (uint64_t previous = 0; reader.at < reader.end && !reader.failed;) {
        struct rumour rumour = rumour_take(&reader);
        reader_require(&reader, rumour.episode > previous &&
                                    world_has_numbered(world, rumour.episode) &&
                                    rumour_adopt(&beliefs->names.ids, someone, &rumour));
        previous = rumour.episode;
    }
    codec_require(codec, !reader.failed);
    if (!codec->failed)
        rumour_list_fill(&beliefs->rumours, &world->heap, records);
}

static void code_rumours(struct codec *codec, struct world *world, struct entity *entity)
{
    if (!codec_is_reading(codec))
        write_rumours(codec, &entity->mind->beliefs->rumours);
    else if (codec->format == 1)
        format_1_read_rumours(codec, world, entity);
    else
        read_rumours(codec, world, entity->mind->beliefs);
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
    if (codec->format != 1) {
        name_table_code(codec, &beliefs->names.ids, TERM_ID);
        name_table_code(codec, &beliefs->names.labels, TERM_LABEL);
    }
    code_models(codec, world, entity);
    code_residues(codec, &beliefs->residues);
    code_rumours(codec, world, entity);
    codec_require(codec, name_table_is_all_used(&beliefs->names.ids) &&
                             name_table_is_all_used(&beliefs->names.labels));
    code_lies(codec, world, beliefs);
    code_covered(codec, world, beliefs);
    if (codec->format == 1)
        return;
    code_shared(codec, world, beliefs);
    told_notes_code(codec, &beliefs->chatted);
    told_notes_code(codec, &beliefs->confided);
}
