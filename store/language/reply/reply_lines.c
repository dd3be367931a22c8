// Replies that quote what was said. A note to oneself is never read out.
#include "store/language/render/quoting.h"
#include "store/language/reply/reply.h"
#include "store/mind/speech/speech.h"

#define MOST_QUOTED 2
#define ROOM_FOR_PICKS 480 // as a brief's bytes

void reply_pick_lines(struct picks *picks, struct mind_copy *copy, struct world *world,
                      const struct entity *npc, const struct question *question, term_id listener)
{
    bool is_about_talk = question->kind == QUESTION_TOLD_BY || question->kind == QUESTION_TOLD_TO;
    bool is_about_listener = is_about_talk && word_is(question->topic, "I|me");
    bool may_need_lines = is_about_talk || question->kind == QUESTION_KNOWS ||
                          question->kind == QUESTION_WHO_IS || question->kind == QUESTION_WHERE ||
                          question->kind == QUESTION_HEARD;
    if (speech_of(npc)->count == 0 || !may_need_lines || question->topic.size == 0)
        return;
    struct pick_query query = {.listener = listener, .max_bytes = ROOM_FOR_PICKS};
    if (is_about_listener && listener)
        query.recent = ROOM_FOR_PICKS;
    else if (is_about_talk)
        query.about = question->topic;
    else
        query.words = question->topic;
    picks_make(picks, copy, world, npc, &query);
}

// With `cue`, those that have all of its words. `speaker` and `to` may be 0 for anybody.
static bool tell_fitting(struct reply *reply, term_id speaker, term_id to, struct cue *cue)
{
    struct voice *voice = reply->voice;
    if (!reply->picks)
        return false;
    const struct buffer *list =
        reply->picks->recent.size > 0 ? &reply->picks->recent : &reply->picks->best;
    const struct pick *picks = BUFFER_ITEMS(list, const struct pick);
    size_t told = 0;
    for (size_t i = 0; i < BUFFER_COUNT(list, struct pick) && told < MOST_QUOTED; i++) {
        const struct kept_line *line = speech_find(speech_of(voice->npc), picks[i].id);
        if (!picks[i].is_line || line->is_note)
            continue;
        const struct saying *saying = line->saying;
        struct text quoted = {saying_text(saying).data + picks[i].from, picks[i].size};
        if ((speaker && saying->setting.speaker != speaker) || (to && saying->setting.to != to) ||
            (cue && !cue_is_met(cue, cue_match_text(cue, quoted).found)) ||
            !period_overlaps(&reply->period, &voice->world->rules->calendar, saying->t,
                             saying->t + 1))
            continue;
        reply_say(reply, quoting_of_line(voice, &picks[i]));
        told++;
    }
    return told > 0;
}

bool reply_tell_lines_with(struct reply *reply, term_id partner, bool are_own)
{
    return tell_fitting(reply, are_own ? reply->voice->npc->id : partner, are_own ? partner : 0,
                        NULL);
}

bool reply_tell_lines_on_topic(struct reply *reply)
{
    struct cue cue;
    cue_init(&cue, reply->question->topic);
    bool is_told = tell_fitting(reply, 0, 0, &cue);
    cue_close(&cue);
    return is_told;
}
