// Finds whom the words of a frame mean.
#include "store/language/reply/deed_match.h"

#define MAX_NAME_WORDS 8

static bool names_somebody(struct referents *referents, const struct tokens *clause, size_t size)
{
    struct topic topic =
        referent_find(referents, tokens_join(clause, 0, size, &referents->voice->blocks)).topic;
    return topic_id(referents->voice->world, &topic) != 0;
}

// The longest name that a verb follows. "Mark" and "the guard" could be verbs themselves, and a
// game's own word for a task is none.
static size_t size_of_actor(struct referents *referents, const struct tokens *clause)
{
    if (tokens_are(clause, 0, "you|I|we|he|she|they|it|anyone|people"))
        return 1;
    size_t most = clause->count - 1 < MAX_NAME_WORDS ? clause->count - 1 : MAX_NAME_WORDS;
    size_t first_verb = 1;
    while (first_verb <= most && !frame_has_verb_at(clause, first_verb))
        first_verb++;
    for (size_t size = most; size > 0; size--) {
        bool could_end = size >= first_verb ? frame_has_verb_at(clause, size)
                                            : !tokens_lead_to_a_noun(clause, size - 1);
        if (could_end && (size == 1 ? first_verb == 1 : names_somebody(referents, clause, size)))
            return size;
    }
    if (first_verb <= most && !names_somebody(referents, clause, 1))
        return first_verb;
    return tokens_lead_to_a_noun(clause, 0) && most > 1 ? 2 : 1;
}

static void split_clause(struct referents *referents)
{
    struct question *question = referents->question;
    struct tokens clause;
    question->marks &= ~(unsigned)MARK_RUNS_ON;
    if (!tokens_read(question->actor, &clause) || clause.count < 2)
        return;
    size_t size = size_of_actor(referents, &clause);
    question->actor = tokens_join(&clause, 0, size, &question->blocks);
    question->topic = tokens_join(&clause, size, clause.count, &question->blocks);
}

// In "why did he do it?", the deed is the one that was just told, or else one about what was.
static void drop_vague_object(const struct question *question, struct deed_pattern *pattern)
{
    struct frame *frame = &pattern->frame;
    if (frame->count == 0 || !word_is(frame->given[0].words, "it|that|this|so") ||
        !deed_pattern_has_verb(pattern, "do|did|done|happen|cause|caused|start|started"))
        return;
    pattern->episode = question->before.told[0];
    pattern->is_vague = true;
    if (!pattern->episode && question->before.mentions[0].size > 0)
        frame->given[0] = (struct given){JOINT_OTHER, question->before.mentions[0]};
    else
        memmove(frame->given, frame->given + 1, --frame->count * sizeof *frame->given);
}

// "We" is the NPC with its listener, and to meet somebody is to be at any deed of theirs.
static void read_meeting(struct referents *referents, struct deed_pattern *pattern)
{
    struct frame *frame = &pattern->frame;
    if (word_is(referents->question->actor, "we") && frame->count < FRAME_MAX_GIVEN) {
        frame->given[frame->count] = (struct given){JOINT_WITH, text_of("me")};
        pattern->given[frame->count++] = referent_find(referents, text_of("me"));
    }
    if (frame->count == 1 && frame->given->joint != JOINT_AT &&
        topic_has(&pattern->actor.topic, referents->voice->npc->id) &&
        deed_pattern_has_verb(pattern, "meet|met") &&
        (pattern->given->topic.count > 0 || pattern->given->is_stranger))
        *pattern = (struct deed_pattern){{text_of("be")}, pattern->given[0], .has_actor = true};
}

static void prefer_the_dead(const struct voice *voice, struct topic *people)
{
    for (uint32_t i = people->count; i-- > 0;)
        people->terms[0] =
            voice_believes_dead(voice, people->terms[i]) ? people->terms[i] : people->terms[0];
}

// "Did Kes kill him?" can be answered though nobody has been mentioned.
static void drop_lone_pronoun(struct deed_pattern *pattern)
{
    struct frame *frame = &pattern->frame;
    if (frame->count == 1 && pattern->actor.topic.count > 0 && pattern->given->topic.count == 0 &&
        word_is(frame->given->words, "him|her|them"))
        frame->count = 0;
}

// In "was I there when Tom died?", the period says it all.
static void drop_vague_place(const struct question *question, struct frame *frame)
{
    if (frame->count == 1 && word_is(frame->given->words, "there") && question->when.size > 0 &&
        word_is(frame->verb, "be"))
        frame->count = 0;
}

struct deed_pattern deed_pattern_of(struct referents *referents)
{
    struct question *question = referents->question;
    if (question->marks & MARK_SAME_DEED)
        return (struct deed_pattern){{text_of("happen")}, .episode = question->before.told[0]};
    if (question->marks & MARK_RUNS_ON)
        split_clause(referents);
    if (word_is(question->actor, "anyone|people") ||
        (word_is(question->actor, "they") && !question->before.mentions[0].size))
        question->actor = text_of("");
    struct deed_pattern pattern = {frame_of(question->topic, &referents->voice->blocks),
                                   referent_find(referents, question->actor)};
    pattern.has_actor = question->actor.size > 0;
    drop_vague_object(question, &pattern);
    drop_vague_place(question, &pattern.frame);
    struct topic *actors = &pattern.actor.topic;
    if (pattern.actor.way == BY_PRONOUN && deed_pattern_has_verb(&pattern, "die|died"))
        prefer_the_dead(referents->voice, actors);
    actors->count = pattern.actor.way == BY_PRONOUN && actors->count > 1 ? 1 : actors->count;
    for (size_t i = 0; i < pattern.frame.count; i++)
        pattern.given[i] = referent_find(referents, pattern.frame.given[i].words);
    drop_lone_pronoun(&pattern);
    read_meeting(referents, &pattern);
    return pattern;
}
