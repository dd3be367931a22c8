#include "store/mind/speech/retelling.h"

#include "store/mind/speech/fading.h"

static bool comes_up(const struct scene *scene, const struct kept_line *line, dice_key dice)
{
    const struct rules *rules = scene_rules(scene);
    const struct speech *speech = speech_of(scene->speaker);
    const struct line_exchange *source = speech_source(speech, line);
    int64_t age_days =
        scene->world->today - calendar_day(&rules->calendar, source ? source->t : line->saying->t);
    return dice_roll(dice_with(dice, line->saying->id)) <
               millionths_value(line->importance) * compound(rules->rumours.interest, age_days) &&
           (!line->is_secret || scene_is_confidential(scene)) &&
           !speech_known_to(&scene->world->terms, speech, line, scene->hearer->id);
}

size_t retelling_choose(const struct scene *scene, dice_key dice,
                        const struct kept_line *chosen[CONVERSATION_MAX_REMARKS])
{
    const struct rules *rules = scene_rules(scene);
    const struct speech *speech = speech_of(scene->speaker);
    size_t limit = (size_t)rules->rumours.per_conversation;
    size_t count = 0;
    millionths least = rules->rumours.importance;
    for (uint32_t i = speech->count; limit > 0 && i-- > 0;) {
        const struct kept_line *line = &speech->lines[i];
        if (line->importance < least || line->is_note || !comes_up(scene, line, dice))
            continue;
        count += count < limit;
        size_t place = count - 1;
        for (; place > 0 && line->importance > chosen[place - 1]->importance; place--)
            chosen[place] = chosen[place - 1];
        chosen[place] = line;
        if (count == limit) // of equals, the later stays
            least = chosen[count - 1]->importance + 1;
    }
    return count;
}

// A source lasts as long as its line. Of the other exchanges, those of the earliest lines go first.
static void note_exchange(struct world *world, struct entity *npc, const struct kept_line *line,
                          struct line_exchange exchange)
{
    struct speech *speech = npc->mind->speech;
    if (!speech_known_to(&world->terms, speech, line, exchange.other))
        speech_add_exchange(world, speech, exchange);
    for (uint32_t i = 0;
         speech->exchange_count - speech->hearsay_count > world->rules->limits.shared_deeds;) {
        if (exchange_is_source(&speech->exchanges[i]))
            i++;
        else
            speech_remove_exchange(world, speech, i);
    }
}

static void hear(const struct scene *scene, struct entity *listener, const struct kept_line *told,
                 struct line_exchange exchange)
{
    struct world *world = scene->world;
    struct saying_parts parts = saying_parts_of(told->saying);
    if (listener->id == parts.setting.speaker) // it knows best what it said
        return;
    const struct kept_line *known = speech_find(speech_of(listener), parts.id);
    if (known) {
        note_exchange(
            world, listener, known,
            (struct line_exchange){parts.id, exchange.t, exchange.other, .kind = LINE_HEARD_AGAIN});
        return;
    }
    struct speech *speech = speech_edit(world, listener);
    millionths importance = millionths_from(millionths_value(told->importance) *
                                            millionths_value(scene_rules(scene)->rumours.fading));
    struct kept_line line = {.importance = importance & LINE_IMPORTANCE_MASK,
                             .novelty = fading_novelty(speech, parts.stems) & NOVELTY_MAX,
                             .is_secret = told->is_secret,
                             .is_hearsay = true};
    speech_add_exchange(world, speech, exchange);
    struct episode record = line_as_episode(listener, speech_add(world, speech, parts, line));
    feed_learned(&world->feed, &(struct learned_event){listener, scene->t, &record});
    fading_enforce_cap(world, listener, world_rules_of(world, listener), world->today);
}

void retelling_tell(const struct scene *scene, const struct kept_line *line)
{
    struct world *world = scene->world;
    const struct saying *saying = line->saying;
    const struct line_exchange *source = speech_source(speech_of(scene->speaker), line);
    struct line_exchange heard = {saying->id, max_i64(scene->t, saying->t), scene->speaker->id,
                                  hops_after(source ? source->hops : 0), LINE_SOURCE};
    hear(scene, scene->hearer, line, heard);
    heard.kind = LINE_OVERHEARD;
    for (uint32_t i = 0; i < scene->overhearers.count; i++)
        hear(scene, world_entity(world, scene->overhearers.ids[i]), line, heard);
    note_exchange(
        world, scene->speaker, line,
        (struct line_exchange){saying->id, heard.t, scene->hearer->id, .kind = LINE_TOLD});
    feed_said(&world->feed, &(struct utterance){scene->speaker->id, scene->hearer->id, .line = line,
                                                .overheard_by = scene->overhearers});
}

struct evidence retelling_grounds(const struct entity *npc, const struct kept_line *line)
{
    const struct saying *saying = line->saying;
    const struct line_exchange *source = speech_source(speech_of(npc), line);
    if (!source)
        return evidence_first_hand(saying->setting.speaker == npc->id ? EVIDENCE_REFLECTION
                                                                      : EVIDENCE_OBSERVATION,
                                   saying->t, saying->setting.place, 0);
    uint8_t type = source->kind == LINE_SOURCE ? EVIDENCE_STATEMENT : EVIDENCE_EAVESDROPPING;
    return (struct evidence){.t = source->t,
                             .source = source->other,
                             .recalled_type = type,
                             .type = type,
                             .hops = source->hops,
                             .origin = {saying->t, saying->setting.speaker, EVIDENCE_REFLECTION}};
}
