// Replies about where somebody or something is, or was.
#include "store/language/render/clause.h"
#include "store/language/render/leads.h"
#include "store/language/render/lies.h"
#include "store/language/render/names.h"
#include "store/language/render/story.h"
#include "store/language/reply/reply.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/mind.h"

#define LEADS_READ 16
#define MOST_PLACES 6

// A sighting's place is an id, and a belief's is a value that spells one.
static bool is_same_place(const struct voice *voice, const struct lead *a, const struct lead *b)
{
    const struct terms *terms = &voice->world->terms;
    return text_equal(terms_text(terms, a->place), terms_text(terms, b->place));
}

// With `wants_place`, a deed that the subject had a part in only counts if it has one.
static bool tell_last_sight(struct reply *reply, term_id subject, bool wants_place)
{
    struct voice *voice = reply->voice;
    struct shortlist leads = leads_of(voice, subject, &reply->period, LEADS_READ);
    const struct lead *all = shortlist_items(&leads);
    struct recollection times = recall_times(voice->world, voice->npc,
                                             terms_text(&voice->world->terms, subject), LEADS_READ);
    const struct episode *deed = NULL;
    for (size_t i = times.count; i-- > 0;) {
        const struct episode *each = &times.episodes[i];
        if (each->via != VIA_HEARD && !lies_is_caught(each) && (each->place || !wants_place) &&
            episode_is_within(voice->world, each, &reply->period))
            deed = each;
    }
    bool by_deed = deed && (leads.count == 0 ||
                            (deed->start > all->t &&
                             (!wants_place || deed->actor == subject || deed->target == subject)));
    if (by_deed) {
        reply_query_when(reply, subject);
        if (deed->id != reply->referent.episode)
            reply_say(reply, story_of_episode(voice, deed));
    } else if (leads.count > 0) {
        reply_query_then(reply, QUERY_WHERE)->subject = reply_subject(reply, subject);
        reply_say(reply, lead_clause(voice, all));
        size_t other = 1;
        while (other < leads.count &&
               (is_same_place(voice, &all[other], all) || all[other].via != VIA_SAW))
            other++;
        if (wants_place && other < leads.count && all[other].place)
            reply_say(reply, say(voice, before_that, lead_subject(voice, subject),
                                 lead_place(voice, &all[other])));
    }
    bool is_told = by_deed || leads.count > 0;
    recollection_close(&times);
    shortlist_close(&leads);
    return is_told;
}

// Of several knives, the one that was seen last.
static term_id choose_subject(struct reply *reply)
{
    term_id subject = topic_id(reply->voice->world, &reply->topic);
    int64_t latest = INT64_MIN;
    for (uint32_t i = 0; reply->topic.count > 1 && i < reply->topic.count; i++) {
        struct shortlist leads = leads_of(reply->voice, reply->topic.terms[i], &reply->period, 1);
        const struct lead *lead = shortlist_items(&leads);
        if (leads.count > 0 && lead->t > latest) {
            latest = lead->t;
            subject = lead->subject;
        }
        shortlist_close(&leads);
    }
    return subject;
}

struct round {
    struct keymap places; // in the order of their first visits
    int64_t first_day, last_day;
};

// Where the NPC was, or saw somebody take part in a deed. With no period, on the latest such day.
static struct round round_of(const struct reply *reply, term_id subject)
{
    const struct voice *voice = reply->voice;
    struct recollection deeds = recall_episodes(
        voice->world, voice->npc,
        &(struct recall_query){reply->period, .vias = 1U << VIA_SELF | 1U << VIA_SAW,
                               .after = RECALL_FROM_THE_START,
                               .limit = voice->npc->mind->history.count + 1});
    struct round round = {keymap_of(0)};
    for (const struct episode *deed = deeds.episodes; deed < deeds.episodes + deeds.count; deed++) {
        if (!deed->place ||
            !(subject == voice->npc->id || subject == deed->actor || subject == deed->target ||
              episode_is_with(&voice->world->terms, deed, subject)))
            continue;
        int64_t day = calendar_day(&voice->world->rules->calendar, deed->start);
        if (reply->question->when.size == 0 && day != round.last_day) {
            keymap_close(&round.places);
            round.places = keymap_of(0);
        }
        round.first_day = round.places.count == 0 ? day : round.first_day;
        round.last_day = day;
        keymap_add(&round.places, deed->place);
    }
    recollection_close(&deeds);
    return round;
}

// Only if there were `least` places.
static bool tell_round(struct reply *reply, term_id subject, uint32_t least)
{
    struct voice *voice = reply->voice;
    struct round round = round_of(reply, subject);
    const char *names[MOST_PLACES];
    uint32_t count = round.places.count;
    for (uint32_t i = 0; i < count && i < MOST_PLACES; i++) {
        term_id place = (term_id)round.places.keys[i];
        names[i] =
            subject == voice->npc->id ? name_place(voice, place) : name_place_in_full(voice, place);
        reply_mention(reply, count >= least ? place : 0);
    }
    keymap_close(&round.places);
    if (count < least)
        return false;
    const char *list = voice_list_some(voice, names, count, MOST_PLACES);
    const char *when =
        reply->period.windowed || reply->has_own_period || round.first_day != round.last_day
            ? ""
            : times_moment(voice, (struct moment){round.first_day});
    reply_query_then(reply, QUERY_RECALL)->about =
        subject == voice->npc->id ? (struct text){0} : reply_subject(reply, subject);
    reply_say(reply, subject == voice->npc->id
                         ? say(voice, went_round, when, list)
                         : say(voice, noticed, lead_subject(voice, subject), list, when));
    return true;
}

bool reply_tell_daytime_place(struct reply *reply)
{
    struct voice *voice = reply->voice;
    const struct calendar *calendar = &voice->world->rules->calendar;
    const struct period daytime = {-TICKS_FOREVER,
                                   TICKS_FOREVER,
                                   true,
                                   {calendar->day_length / 3, calendar->day_length * 2 / 3}};
    struct keymap places = keymap_of(0);
    unsigned *visits = heap_zeroed(NULL, (voice->npc->mind->history.count + 1) * sizeof *visits);
    term_id usual = 0;
    unsigned most = 0;
    struct history_reader reader = history_read(&voice->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via != VIA_SELF || !episode_is_within(voice->world, head, &daytime) ||
            !history_whole(&reader)->place)
            continue;
        uint32_t number = keymap_add(&places, reader.episode.place);
        if (++visits[number] > most) {
            most++;
            usual = reader.episode.place;
        }
    }
    if (usual)
        reply_say(reply, say(voice, mostly_at, name_place_in_full(voice, usual)));
    heap_free(NULL, visits);
    keymap_close(&places);
    return usual != 0;
}

static bool tell_haunts(struct reply *reply, term_id subject)
{
    bool has_work = reply_tell_attribute(reply, subject, text_of("workplace"));
    return reply_tell_attribute(reply, subject, text_of("home")) || has_work;
}

void reply_where(struct reply *reply)
{
    struct voice *voice = reply->voice;
    term_id subject = choose_subject(reply);
    bool wants_place = reply->question->kind == QUESTION_WHERE;
    bool has_period = reply->question->when.size > 0;
    if (subject == voice->npc->id) {
        reply->question->topic = text_of("");
        struct story_query own = reply_story_query(reply);
        own.vias = 1U << VIA_SELF;
        if (!tell_round(reply, subject, 1)) {
            reply_query_then(reply, QUERY_RECALL)->vias = own.vias;
            story_put(voice, &own, &reply->text);
        }
        reply->question->topic = text_of(voice->agreement == AGREE_FIRST ? "you" : "");
        return;
    }
    reply_mention(reply, subject);
    if (subject && reply->referent.way != BY_RELATION)
        reply_tell_ground(reply, &reply->referent, subject);
    if (reply->referent.way == BY_OWNER &&
        slot_number("home residence workplace",
                    terms_text(&voice->world->terms, reply->referent.attr)) >= 0)
        return;
    reply_tell_death(reply, subject);
    if (subject && wants_place && has_period && tell_round(reply, subject, 2))
        return;
    // One looks for the smith at the forge, and for Tom where he was last.
    bool could_be_in =
        subject && wants_place && !has_period && !voice_believes_dead(voice, subject);
    if ((could_be_in && reply->referent.way == BY_ATTRIBUTE && tell_haunts(reply, subject)) ||
        (subject && tell_last_sight(reply, subject, wants_place)) ||
        (could_be_in && tell_haunts(reply, subject)))
        return;
    reply_query_then(reply, QUERY_WHERE)->subject = reply_subject(reply, subject);
    if (!voice_believes_dead(voice, subject) && (subject || !reply_tell_nearest(reply)))
        reply_say(reply,
                  wants_place && !has_period ? word(voice, unknown_place) : word(voice, not_seen));
    if (could_be_in && !reply->referent.episode) {
        // Hearsay is better than nothing.
        struct story_query query = {PERIOD_ALL_TIME, &(struct topic){{subject}, 1, true},
                                    .sentences = 1, .omits_lies = true};
        story_put_if_any(voice, &query, &reply->text);
    }
}

static bool is_at_given_place(const struct reply *reply, const struct lead *lead)
{
    const struct terms *terms = &reply->voice->world->terms;
    term_id place = terms_find(terms, TERM_ID, terms_text(terms, lead->place));
    for (size_t i = 0; i < reply->pattern.frame.count; i++) {
        if (topic_has(&reply->pattern.given[i].topic, place))
            return true;
    }
    return false;
}

bool reply_tell_presence(struct reply *reply)
{
    struct voice *voice = reply->voice;
    struct keymap people = inquiry_acquaintances(voice->world, voice->npc);
    size_t told = 0;
    for (uint32_t i = 0; i < people.count && told < MOST_PLACES; i++) {
        term_id subject = (term_id)people.keys[i];
        if (reply->pattern.has_actor
                ? !topic_has(&reply->pattern.actor.topic, subject)
                : topic_has(&reply->mentions, subject) || subject == voice->npc->id)
            continue;
        struct shortlist leads = leads_of(voice, subject, &reply->period, LEADS_READ);
        const struct lead *lead = shortlist_items(&leads);
        size_t at = 0;
        while (at < leads.count && !is_at_given_place(reply, lead + at))
            at++;
        if (at < leads.count) {
            reply_query_then(reply, QUERY_WHERE)->subject = reply_subject(reply, subject);
            reply_say(reply, lead[at].via == VIA_HEARD
                                 ? lead_clause(voice, lead + at)
                                 : say(voice, noticed, lead_subject(voice, subject),
                                       lead_place(voice, lead + at),
                                       times_moment(voice, moment_at(voice, lead[at].t))));
            told++;
        }
        shortlist_close(&leads);
    }
    keymap_close(&people);
    return told > 0;
}
