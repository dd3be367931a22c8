#include "store/language/render/answer.h"

#include "store/language/render/names.h"
#include "store/language/render/portrait.h"
#include "store/language/render/story.h"
#include "store/language/render/times.h"
#include "store/mind/belief/whereabouts.h"

static bool put(struct voice *voice, const char *clause, struct buffer *out)
{
    voice_add(voice, clause ? clause : word(voice, declined), out);
    return clause != NULL;
}

bool answer_put_deed(struct voice *voice, uint64_t episode, struct buffer *out)
{
    struct episode deed;
    bool is_held = history_find(&voice->npc->mind->history, episode, &deed);
    return put(voice, is_held ? story_of_episode(voice, &deed) : NULL, out);
}

static const char *whereabouts_of(struct voice *voice, term_id subject, struct half_day half,
                                  term_id value)
{
    struct world *world = (struct world *)voice->world;
    term_id place = terms_borrow(&world->terms, TERM_ID, terms_text(&world->terms, value));
    struct window ticks = half_day_ticks(&world->rules->calendar, half);
    struct moment moment = half.night ? moment_at(voice, ticks.from + (ticks.to - ticks.from) / 2)
                                      : (struct moment){half.day};
    struct name who = name_of(voice, subject, ROLE_ACTOR);
    return say_of(voice, who.agreement, was_at, who.text, name_place_in_full(voice, place),
                  times_moment(voice, moment));
}

// For whereabouts, and whatever else a portrait leaves unsaid.
static const char *plainly(struct voice *voice, term_id subject, term_id attr)
{
    const struct terms *terms = &voice->world->terms;
    struct buffer values = {0};
    struct attribute_list own = profile_find(
        terms, subject == voice->npc->id ? voice->npc->profile : NULL, terms_text(terms, attr));
    for (uint32_t i = 0; i < own.count; i++)
        BUFFER_PUSH(&values, own.items[i].value);
    for (struct facet_cursor at = facet_cursor_in(model_find(voice->world, voice->npc, subject));
         facet_next_of(&at, attr);)
        BUFFER_PUSH(&values, at.head.believed.value);
    struct buffer clauses = {0};
    for (size_t i = 0; i < BUFFER_COUNT(&values, term_id); i++) {
        term_id value = BUFFER_ITEMS(&values, term_id)[i];
        struct half_day half;
        if (!value)
            continue;
        const char *clause = whereabouts_parse(terms_text(terms, attr), &half)
                                 ? whereabouts_of(voice, subject, half, value)
                                 : portrait_fact(voice, subject, attr, value);
        buffer_add(&clauses, (struct text){(const char *)&clause, sizeof clause});
    }
    size_t count = BUFFER_COUNT(&clauses, const char *);
    const char *all =
        count > 0 ? voice_list(voice, BUFFER_ITEMS(&clauses, const char *), count) : NULL;
    buffer_close(&clauses);
    buffer_close(&values);
    return all;
}

bool answer_put_belief(struct voice *voice, term_id subject, struct text attr, struct buffer *out)
{
    const struct terms *terms = &voice->world->terms;
    term_id name = !subject ? 0
                   : text_equal(attr, text_of(WHEREABOUTS))
                       ? whereabouts_latest(terms, model_find(voice->world, voice->npc, subject))
                       : terms_find(terms, TERM_LABEL, attr);
    if (!name)
        return put(voice, NULL, out);
    bool is_place = whereabouts_parse(terms_text(terms, name), &(struct half_day){0});
    const char *clause = is_place ? NULL : portrait_belief(voice, subject, terms_text(terms, name));
    clause = clause ? clause : plainly(voice, subject, name);
    if (clause)
        voice_note_told(voice, (struct told_list){&(struct told){0, subject, name}, 1});
    return put(voice, clause, out);
}
