#include "store/language/render/quoting.h"

#include "store/language/render/names.h"
#include "store/language/render/story.h"
#include "store/mind/speech/speech.h"

static const char *quote_of(struct voice *voice, struct text whole, const struct pick *pick)
{
    const char *words =
        voice_clean_whole(voice, (struct text){whole.data + pick->from, pick->size});
    return say(voice, quote,
               voice_print(voice, "%s%s%s", pick->from > 0 ? ELLIPSIS : "", words,
                           pick->from + pick->size < whole.size ? ELLIPSIS : ""));
}

static const char *opening_of_line(struct voice *voice, const struct kept_line *line)
{
    const union setting *setting = &line->saying->setting;
    const char *when = times_moment(voice, moment_at(voice, line->saying->t));
    if (line->is_note)
        return say(voice, noted, when);
    struct name who = name_of(voice, setting->speaker, ROLE_ACTOR);
    return setting->to ? say_of(voice, who.agreement, said_to, who.text,
                                name_of(voice, setting->to, ROLE_TARGET).text, when)
                       : say_of(voice, who.agreement, said_aloud, who.text, when);
}

const char *quoting_of_line(struct voice *voice, const struct pick *pick)
{
    const struct speech *speech = speech_of(voice->npc);
    const struct kept_line *line = speech_find(speech, pick->id);
    const struct line_exchange *source = speech_source(speech, line);
    const char *clause = opening_of_line(voice, line);
    if (source) {
        struct name teller = name_of(voice, source->other, ROLE_ACTOR);
        clause = say_of(voice, teller.agreement, hearsay, teller.text, clause);
    }
    if (line->is_secret)
        clause = say(voice, in_secret, clause);
    return say(voice, with_text, clause, quote_of(voice, saying_text(line->saying), pick));
}

const char *quoting_of_deed(struct voice *voice, const struct episode *deed)
{
    const char *clause = story_of_episode(voice, deed);
    if (deed->flags & EPISODE_SECRET)
        clause = say(voice, secret, clause);
    struct text text = terms_text(&voice->world->terms, deed->text);
    return text.size > 0 ? say(voice, with_text, clause, voice_quote(voice, text)) : clause;
}
