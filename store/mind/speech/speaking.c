#include "store/mind/speech/speaking.h"

#include "store/base/vector.h"
#include "store/codec/codec.h"
#include "store/english/stems.h"
#include "store/mind/belief/deaths.h"
#include "store/mind/episodic/witnessing.h"
#include "store/mind/speech/fading.h"
#include "store/world/truth.h"

#include <inttypes.h>

static bool is_a_note(const struct speaking *speaking)
{
    return !speaking->to && speaking->overhearer_count == 0;
}

static struct kept_line *replaced_note(const struct world *world, const struct speaking *speaking)
{
    return is_a_note(speaking) ? speech_find_note(speech_of(world_entity(world, speaking->npc)),
                                                  terms_text(&world->terms, speaking->key))
                               : NULL;
}

bool speaking_check_vector(const struct world *world, const struct entity *npc, size_t length,
                           struct fault *fault)
{
    uint32_t held = speech_of(npc)->vector_length;
    return length == 0 || held == 0 || length == held ||
           fault_set(fault, FAULT_INVALID, "vector",
                     "`vector` has a length of %zu, but those that \"%.*s\" remembers have %" PRIu32
                     "; use one embedding model for all of them",
                     length, TEXT_QUOTE(terms_text(&world->terms, npc->id)), held);
}

bool speaking_check(struct world *world, const struct speaking *speaking, struct fault *fault)
{
    const term_id pair[] = {speaking->npc, speaking->to};
    for (uint32_t i = 0; i < COUNT_OF(pair) + speaking->overhearer_count; i++) {
        term_id id = i < COUNT_OF(pair) ? pair[i] : speaking->overhearers[i - COUNT_OF(pair)];
        if (!speaking_check_vector(world, world_entity(world, id), speaking->vector.size, fault))
            return false;
    }
    if (speaking->pinning != FLAG_ON)
        return true;
    const struct kept_line *old = replaced_note(world, speaking);
    return (old && old->is_pinned) || pins_check_room(world, speaking->npc, 1, fault);
}

static void keep(struct world *world, struct entity *npc, const struct saying_parts *parts,
                 struct kept_line line)
{
    struct speech *speech = speech_edit(world, npc);
    if (pins_count(npc) >= world->rules->limits.pinned)
        line.is_pinned = false;
    // A note is no small talk, though it may repeat all that it sums up.
    line.novelty =
        (line.is_note ? NOVELTY_MAX : fading_novelty(speech, parts->stems)) & NOVELTY_MAX;
    const struct kept_line *kept = speech_add(world, speech, *parts, line);
    const struct rules *rules = world_rules_of(world, npc);
    if (npc->id != parts->setting.speaker) {
        struct episode record = line_as_episode(npc, kept);
        feed_learned(&world->feed, &(struct learned_event){npc, parts->t, &record});
        struct evidence sight = evidence_first_hand(
            EVIDENCE_OBSERVATION, parts->t, parts->setting.place, rules->evidence.observation);
        deaths_doubt(world, npc, parts->setting.speaker, &sight);
    }
    fading_enforce_cap(world, npc, rules, world->today);
}

// The living among them, each once, and neither of the two. The caller closes the buffer.
static struct buffer list_overhearers(struct world *world, const struct speaking *speaking,
                                      int64_t t)
{
    struct buffer ids = {0};
    world_new_visit_mark(world);
    for (uint32_t i = 0; i < speaking->overhearer_count; i++) {
        term_id id = speaking->overhearers[i];
        if (id != speaking->npc && id != speaking->to && !truth_is_dead_at(world, id, t) &&
            world_mark_visited(world, entity_edit(world, id)))
            BUFFER_PUSH(&ids, id);
    }
    return ids;
}

static void speak(struct world *world, const struct speaking *speaking, struct saying_parts parts,
                  struct kept_line line)
{
    struct buffer ids = list_overhearers(world, speaking, parts.t);
    struct term_list overhearers = term_list_of(&ids);
    parts.setting.audience = witnessing_audience(world, overhearers);
    keep(world, entity_edit(world, speaking->npc), &parts, line);
    if (speaking->to && !truth_is_dead_at(world, speaking->to, parts.t))
        keep(world, entity_edit(world, speaking->to), &parts, line);
    for (uint32_t i = 0; i < overhearers.count; i++)
        keep(world, world_entity(world, overhearers.ids[i]), &parts, line);
    terms_release(&world->terms, parts.setting.audience);
    buffer_close(&ids);
}

uint64_t speaking_apply(struct world *world, const struct speaking *speaking, int64_t t)
{
    if (truth_is_dead_at(world, speaking->npc, t))
        return 0;
    const struct kept_line *old = replaced_note(world, speaking);
    if (old && old->saying->t > t)
        return old->saying->id;
    millionths usual = is_a_note(speaking) ? world->rules->speech.note_importance
                                           : world->rules->speech.importance;
    struct kept_line line = {
        .importance = (speaking->is_rated ? speaking->importance : usual) & LINE_IMPORTANCE_MASK,
        .is_pinned = speaking->pinning ? speaking->pinning == FLAG_ON : old && old->is_pinned,
        .is_secret = speaking->secrecy ? speaking->secrecy == FLAG_ON : old && old->is_secret,
        .is_note = is_a_note(speaking)};
    if (old)
        speech_remove(world, entity_edit(world, speaking->npc)->mind->speech, old->saying->id);
    struct buffer stems = {0};
    struct saying_parts parts = {++world->last_episode_id,
                                 t,
                                 {{speaking->npc, speaking->to, speaking->place}},
                                 terms_text(&world->terms, speaking->key),
                                 speaking->text,
                                 speaking->vector};
    parts.stems = stems_pack(parts.text, &stems, &parts.manner);
    speak(world, speaking, parts, line);
    buffer_close(&stems);
    return parts.id;
}

void code_speaking(struct codec *codec, struct speaking *speaking)
{
    speaking->npc = codec_term(codec, TERM_ID, speaking->npc);
    speaking->to = codec_optional_term(codec, TERM_ID, speaking->to);
    speaking->place = codec_optional_term(codec, TERM_ID, speaking->place);
    speaking->key = codec_optional_term(codec, TERM_KEY, speaking->key);
    speaking->overhearers =
        codec_terms(codec, TERM_ID, speaking->overhearers, &speaking->overhearer_count);
    speaking->text = codec_bytes(codec, speaking->text);
    speaking->vector = codec_bytes(codec, speaking->vector);
    speaking->is_rated = codec_bool(codec, speaking->is_rated);
    if (speaking->is_rated)
        speaking->importance =
            (millionths)codec_uint(codec, (uint64_t)speaking->importance, MILLION);
    speaking->pinning = (enum flag_change)codec_uint(codec, speaking->pinning, FLAG_OFF);
    speaking->secrecy = (enum flag_change)codec_uint(codec, speaking->secrecy, FLAG_OFF);
    if (codec_is_reading(codec))
        codec_require(codec, speaking->npc != speaking->to && text_is_utf8(speaking->text) &&
                                 speaking->vector.size <= VECTOR_MAX_LENGTH);
}
