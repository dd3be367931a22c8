#include "store/language/render/leads.h"

#include "store/language/render/times.h"
#include "store/mind/belief/inquiry.h"

struct shortlist leads_of(const struct voice *voice, term_id subject, const struct period *period,
                          size_t limit)
{
    struct shortlist leads = search_shortlist(limit);
    struct quarry quarry = quarry_of(voice->world, voice->npc, subject, 0);
    search_sightings(voice->npc, &quarry, period, &leads);
    inquiry_whereabouts(voice->world, voice->npc, subject, period, &leads);
    quarry_close(&quarry);
    shortlist_finish(&leads);
    return leads;
}

// Whereabouts are beliefs, so their places are values that spell an id.
const char *lead_place(struct voice *voice, const struct lead *lead)
{
    if (!lead->place)
        return "";
    const struct entity *place =
        world_find(voice->world, terms_text(&voice->world->terms, lead->place));
    return name_place_in_full(voice, place ? place->id : lead->place);
}

const char *lead_subject(struct voice *voice, term_id subject)
{
    struct keymap people = inquiry_acquaintances(voice->world, voice->npc);
    bool is_person = keymap_find(&people, subject) != KEYMAP_ABSENT;
    keymap_close(&people);
    return name_of(voice, subject, is_person ? ROLE_TARGET : ROLE_KNOWN).text;
}

const char *lead_clause(struct voice *voice, const struct lead *lead)
{
    const char *what = lead_subject(voice, lead->subject);
    const char *place = lead_place(voice, lead);
    struct moment moment = moment_at(voice, lead->t);
    if (lead->via == VIA_HEARD)
        return say(voice, heard_was, what, place, times_moment(voice, (struct moment){moment.day}));
    const char *text = say(voice, last_saw, what, place, times_moment(voice, moment));
    if (!lead->state)
        return text;
    struct text state = terms_text(&voice->world->terms, lead->state);
    const char *phrase = name_phrase(voice, state);
    const char *plain = phrase ? phrase : voice_clean(voice, state);
    return say(voice, state, text,
               phrase || words_of(voice, plain).count == 1 ? plain : say(voice, quote, plain));
}
