#include "store/mind/group/announcement.h"

#include "store/mind/opinion/opinion.h"

// All but its time, which is when it is heard.
static void code_words(struct codec *codec, term_id speaker, struct evidence *words)
{
    words->source = speaker;
    words->recalled_type = EVIDENCE_STATEMENT;
    words->type =
        codec_bool(codec, words->type == EVIDENCE_LIE) ? EVIDENCE_LIE : EVIDENCE_STATEMENT;
    words->place = codec_optional_term(codec, TERM_ID, words->place);
    words->hops = (uint16_t)codec_uint(codec, words->hops, UINT16_MAX);
    words->strength = codec_float(codec, words->strength, 0, FACET_MAX_STRENGTH);
    words->origin.t = codec_int(codec, words->origin.t, TICKS_MAX);
    words->origin.npc = codec_erasable_id(codec, words->origin.npc);
    words->origin.type = (uint8_t)codec_uint(codec, words->origin.type, EVIDENCE_TYPE_COUNT - 1);
}

static void code_remark(struct codec *codec, term_id speaker, struct remark *remark)
{
    remark->attribute.name = codec_term(codec, TERM_LABEL, remark->attribute.name);
    remark->attribute.value = codec_term(codec, TERM_LABEL, remark->attribute.value);
    remark->attribute.in_list = codec_bool(codec, remark->attribute.in_list);
    remark->is_secret = codec_bool(codec, remark->is_secret);
    code_words(codec, speaker, &remark->words);
}

static void code(struct codec *codec, const struct world *world, struct announcement *all)
{
    codec->format = CODEC_FORMAT;
    all->speaker = codec_term(codec, TERM_ID, all->speaker);
    all->tale_count = (uint32_t)codec_uint(codec, all->tale_count, COUNT_OF(all->tales));
    for (struct tale *tale = all->tales; tale < all->tales + all->tale_count; tale++) {
        code_heard_episode(codec, world, &tale->record);
        code_words(codec, all->speaker, &tale->words);
        tale->hops = (uint16_t)codec_uint(codec, tale->hops, UINT16_MAX);
    }
    all->remarks = codec_array(codec, all->remarks, &all->remark_count, sizeof *all->remarks);
    if (all->remark_count > 0)
        all->subject = codec_term(codec, TERM_ID, all->subject);
    for (uint32_t i = 0; i < all->remark_count; i++)
        code_remark(codec, all->speaker, &all->remarks[i]);
}

void announcement_put(struct world *world, struct announcement *announcement, struct buffer *out)
{
    struct dictionary dictionary = dictionary_for_row();
    struct codec codec = codec_writer(&world->terms, &dictionary, out);
    code(&codec, world, announcement);
    dictionary_finish_row(&dictionary, &world->terms, out);
}

bool announcement_open(struct world *world, struct text bytes, struct announcement *announcement)
{
    *announcement = (struct announcement){0};
    struct codec codec = codec_reader(&world->terms, &announcement->dictionary, bytes);
    code(&codec, world, announcement);
    announcement->arrays = codec.arrays;
    for (size_t i = 0; i < COUNT_OF(announcement->tales); i++) {
        struct objects *objects = &announcement->tales[i].record.objects;
        struct objects read = *objects;
        *objects = objects_copy(&read, NULL); // where an editor expects them
        objects_free(&read, &world->heap);
    }
    return !codec.failed && codec.at == codec.end;
}

void announcement_close(struct world *world, struct announcement *announcement)
{
    for (size_t i = 0; i < COUNT_OF(announcement->tales); i++)
        objects_free(&announcement->tales[i].record.objects, NULL);
    dictionary_close(&announcement->dictionary, &world->terms);
    buffer_free_blocks(&announcement->arrays);
    buffer_close(&announcement->arrays);
}

void announcement_hear(struct world *world, struct entity *member, struct text bytes, int64_t t)
{
    struct announcement all;
    if (announcement_open(world, bytes, &all) && all.speaker != member->id &&
        !profile_is_dead_at(member->profile, t)) {
        entity_touch(world, member);
        struct hearing hearing = {world, member, all.speaker,
                                  opinion_regard(world, member, all.speaker)};
        for (struct tale *tale = all.tales; tale < all.tales + all.tale_count; tale++) {
            tale->words.t = t;
            tale->record.heard_at = max_i64(t, tale->record.start);
            hear_tale(&hearing, tale);
        }
        for (uint32_t i = 0; i < all.remark_count; i++)
            all.remarks[i].words.t = t;
        if (all.remark_count > 0)
            hear_remarks(&hearing, all.subject, all.remarks, all.remark_count);
    }
    announcement_close(world, &all);
}
