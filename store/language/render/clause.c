#include "store/language/render/clause.h"

#include "store/language/render/lies.h"
#include "store/language/render/means.h"
#include "store/language/render/mention.h"
#include "store/language/render/valency.h"
#include "store/mind/belief/rumours.h"

term_id clause_teller(const struct voice *voice, const struct episode *episode)
{
    return episode->via == VIA_HEARD ? rumour_source_of(voice->npc, episode->id).teller : 0;
}

struct deed_sketch sketch_of(const struct voice *voice, const struct episode *episode)
{
    return (struct deed_sketch){.task = task_name(&voice->world->terms, episode->task),
                                .actor = episode_actor(episode, voice->npc->id),
                                .target = episode->target,
                                .place = episode->place,
                                .companions =
                                    group_members(&voice->world->terms, episode->companions),
                                .teller = clause_teller(voice, episode),
                                .objects = episode->objects,
                                .is_minor = episode->level > 1 && episode->valence == 0,
                                .is_misdeed = episode->valence < 0,
                                .is_caught_lie = lies_is_caught(episode)};
}

static const json_t *phrase_of(const struct voice *voice, term_id task)
{
    return phrasebook_find(voice->book, PHRASES_TASKS, terms_text(&voice->world->terms, task));
}

bool clause_can_inflect(struct voice *voice, term_id task)
{
    struct label label;
    return phrase_of(voice, task) || label_read(voice, voice_spell(voice, task), &label);
}

static struct predicate forms_of_phrase(struct voice *voice, const json_t *entry, term_id actor,
                                        enum agreement agreement)
{
    static const char *const keys[FORM_COUNT] = {"did", "do", "doing", "does"};
    const char *plain = json_string_value(entry);
    struct label label;
    if (plain && label_read_phrase(voice, plain, &label)) {
        label_adopt_pronouns(voice, &label, actor);
        return label_predicate(voice, &label, agreement);
    }
    struct predicate predicate = {{""}};
    for (enum form form = 0; form < FORM_COUNT; form++) {
        const char *given = plain ? plain : phrasebook_form(entry, keys[form]);
        predicate.form[form] = given ? given : predicate.form[FORM_DID];
    }
    return predicate;
}

// What the phrase has a slot for is struck from the sketch.
static struct predicate fill_phrase(struct voice *voice, struct predicate phrase,
                                    enum agreement agreement, struct deed_sketch *sketch)
{
    term_id ids[OBJECTS_MAX];
    struct term_list objects = objects_list(&sketch->objects, false, ids);
    struct term_list people = sketch->companions;
    const char *values[] = {
        !sketch->target && sketch->is_habit
            ? word(voice, people)
            : mention_in_deed(voice, sketch->target, sketch->actor, 0).text,
        objects.count > 0 ? name_list(voice, objects, ROLE_THING) : word(voice, something),
        people.count > 0 ? name_list(voice, people, ROLE_TARGET) : word(voice, someone),
        sketch->actor == voice->npc->id ? name_place(voice, sketch->place)
                                        : name_place_in_full(voice, sketch->place),
    };
    const char *past = phrase.form[FORM_DID];
    sketch->target = strstr(past, "{target}") ? 0 : sketch->target;
    sketch->companions.count = strstr(past, "{with}") ? 0 : people.count;
    sketch->place = strstr(past, "{place}") ? 0 : sketch->place;
    sketch->object_in_focus = strstr(past, "{objects}") ? 0 : sketch->object_in_focus;
    sketch->objects = (struct objects){0};
    for (enum form form = 0; form < FORM_COUNT; form++)
        phrase.form[form] =
            voice_fill(voice, phrase.form[form], TASK_SLOTS, agreement, values, COUNT_OF(values));
    return phrase;
}

static struct predicate task_of(struct voice *voice, struct deed_sketch *sketch,
                                enum leftovers *leftovers)
{
    *leftovers = LEFTOVERS_TOOLS;
    if (sketch->is_caught_lie)
        return lies_predicate(voice, sketch);
    enum agreement agreement = name_of(voice, sketch->actor, ROLE_ACTOR).agreement;
    const json_t *entry = phrase_of(voice, sketch->task);
    const char *text = entry ? json_string_value(entry) : voice_spell(voice, sketch->task);
    struct label label;
    if (entry ? text && !strpbrk(text, "{[") && label_read_phrase(voice, text, &label)
              : label_read(voice, text, &label)) {
        label_adopt_pronouns(voice, &label, sketch->actor);
        sketch->is_minor |= entry != NULL;
        valency_attach(voice, &label, sketch);
        *leftovers = entry ? LEFTOVERS_TOOLS : LEFTOVERS_LOOSE;
        return label_predicate(voice, &label, agreement);
    }
    if (entry)
        return fill_phrase(voice, forms_of_phrase(voice, entry, sketch->actor, agreement),
                           agreement, sketch);
    *leftovers = LEFTOVERS_ALL;
    const char *name = say(voice, quote, text);
    return (struct predicate){
        {say_of(voice, agreement, did_task, name), say_of(voice, agreement, do_task, name),
         say_of(voice, agreement, doing_task, name), say_of(voice, agreement, does_task, name)}};
}

// "Opened Hobbs Cafe" needs no "at Hobbs Cafe".
static const char *place_of(struct voice *voice, term_id place, term_id actor, const char *task)
{
    struct words name = words_of(voice, name_of(voice, place, ROLE_PLACE).text);
    bool is_said = name.count > 0 && strlen(name.at[name.count - 1]) > 2;
    for (size_t i = 0; i < name.count; i++) {
        struct lower each = lower(name.at[i]);
        is_said &= mentions(task, name.at[i]) || is_among(each.text, "the a an") ||
                   *name.at[i] == NPC_MY[0];
    }
    if (!place || is_said)
        return "";
    return actor == voice->npc->id ? name_place(voice, place) : name_place_in_full(voice, place);
}

static const char *company_of(struct voice *voice, struct term_list all, term_id actor,
                              const char *task)
{
    term_id ids[OBJECTS_MAX];
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count && count < COUNT_OF(ids); i++) {
        if (all.ids[i] != actor)
            ids[count++] = all.ids[i];
    }
    const char *people = name_list(voice, (struct term_list){ids, count}, ROLE_TARGET);
    return count == 0 || is_among(people, task) ? "" : say(voice, with, people);
}

struct predicate clause_of(struct voice *voice, const struct deed_sketch *sketch)
{
    struct deed_sketch left = *sketch;
    enum leftovers leftovers;
    struct predicate predicate = task_of(voice, &left, &leftovers);
    const char *task = predicate.form[FORM_DID];
    const char *target = mention_in_deed(voice, left.target, left.actor, 0).text;
    target = !left.target                  ? ""
             : phrase_of(voice, left.task) ? say(voice, target, target)
                                           : say(voice, to_target, target);
    const char *during = "";
    if (left.during) {
        struct deed_sketch outer = {.task = left.during, .actor = left.actor, .place = left.place};
        struct predicate whole = task_of(voice, &outer, &(enum leftovers){0});
        left.place = outer.place;
        during = say(voice, while, FORMS_OF(whole));
    }
    const char *means = means_of(voice, &left, task, leftovers);
    const char *company = company_of(voice, left.companions, left.actor, task);
    const char *place = place_of(voice, left.omits_place ? 0 : left.place, left.actor, task);
    const char *why = left.why ? clause_of_reason(voice, left.why) : "";
    for (enum form form = 0; form < FORM_COUNT; form++)
        predicate.form[form] = say(voice, deed, predicate.form[form], target, means, company, place,
                                   during, left.often, why);
    return predicate;
}

struct predicate clause_of_task(struct voice *voice, term_id task)
{
    return clause_of(
        voice, &(struct deed_sketch){.task = task, .actor = voice->npc->id, .is_habit = true});
}

const char *clause_of_reason(struct voice *voice, term_id why)
{
    const char *phrase = name_phrase(voice, terms_text(&voice->world->terms, why));
    if (phrase)
        return say(voice, because_of, phrase);
    const char *spelt = voice_spell(voice, why);
    struct words words = words_of(voice, spelt);
    const char *text = words_joined(voice, &words);
    if (!phrase_of(voice, why)) {
        if (is_among(lower(text).text,
                     "anger boredom curiosity desperation duty envy fear gratitude greed grief "
                     "guilt habit "
                     "hatred hunger jealousy kindness loneliness love loyalty necessity pity pride "
                     "revenge spite thirst"))
            return say(voice, out_of, voice_print(voice, "%s", lower(text).text));
        if (is_among(lower(text).text, "afraid angry bored cold curious dirty drunk hungry ill "
                                       "jealous lonely scared sick sleepy thirsty tired weary"))
            return say(voice, because_was, voice_print(voice, "%s", lower(text).text));
        if (strncmp(text, "to ", 3) == 0 || strncmp(text, "for ", 4) == 0 ||
            strncmp(text, "because ", 8) == 0)
            return text;
        if (is_among(
                lower(text).text,
                "arson assault fraud murder poaching robbery smuggling theft treason trespass"))
            return say(voice, because_of,
                       say(voice, the, voice_print(voice, "%s", lower(text).text)));
        if (words.count > 1 && (is_among(lower(words.at[0]).text, "he she it they we") ||
                                is_among("was", text) || is_among("were", text)))
            return say(voice, because, text);
        // Somebody else's deed, which is the cause and not the aim.
        if (is_among(
                lower(words.count > 0 ? words.at[0] : "").text,
                "attacking brawling cheating insulting lying rescuing saving stealing trespassing"))
            return say(voice, for_deed, text);
        if (words.count > 1 && is_among(lower(words.at[0]).text, "a an the his her my their"))
            return say(voice, because_of, text);
    }
    bool is_noun = words.count == 1 && english_is(WORD_UNCOUNTED, lower(text).text);
    if (phrase_of(voice, why) || (!is_noun && clause_can_inflect(voice, why))) {
        struct predicate goal = clause_of_task(voice, why);
        return say(voice, in_order_to, FORMS_OF(goal));
    }
    bool is_plain = is_ascii(spelt) && words.count > 0 && words.count <= 4;
    return say(voice, because_of,
               !is_plain ? say(voice, quote, spelt)
               : is_noun ? text
                         : name_with_article(voice, text, true));
}

const char *clause_as_known(struct voice *voice, const struct episode *episode, const char *when,
                            struct predicate predicate)
{
    voice->last_teller = episode->via == VIA_HEARD ? voice->last_teller : 0;
    term_id self = voice->npc->id;
    struct name who = name_of(voice, episode_actor(episode, self), ROLE_ACTOR);
    bool took_part = episode->target == self ||
                     term_list_has(group_members(&voice->world->terms, episode->companions), self);
    if (episode->via == VIA_SELF || (episode->via == VIA_SAW && took_part))
        return say_of(voice, who.agreement, did, when, who.text, FORMS_OF(predicate));
    if (episode->via == VIA_SAW)
        return say(voice, saw, when, name_of(voice, episode->actor, ROLE_TARGET).text,
                   FORMS_OF(predicate));
    term_id teller = clause_teller(voice, episode);
    struct name source = name_of(voice, teller, ROLE_ACTOR);
    struct facet culprit;
    rumour_read_culprit(voice->npc, episode, voice->rules, voice->world->today, &culprit);
    enum wording wording = teller && teller == episode->actor       ? SAY_confided
                           : teller && teller == voice->last_teller ? SAY_also_told
                                                                    : SAY_told;
    voice->last_teller = teller;
    if (culprit.piece_count > 0 && culprit.pieces[0].recalled_type == EVIDENCE_EAVESDROPPING)
        wording = SAY_overheard;
    return voice_say(voice, wording == SAY_overheard ? voice->agreement : source.agreement, wording,
                     VALUES(source.text, when, who.text, FORMS_OF(predicate)));
}
