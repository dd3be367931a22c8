#include "store/language/render/lies.h"

#include "store/language/render/mention.h"

#define MOST_SUBJECTS 3

static const char *name_within(struct voice *voice, const struct deed_sketch *sketch, term_id id)
{
    // "Lied about themselves" sounds like several people.
    if (id == sketch->actor && id != voice->npc->id && id != voice->listener &&
        mention_gender(voice, id) == GENDER_UNKNOWN)
        return word(voice, own_affairs);
    return mention_in_deed(voice, id, sketch->actor, sketch->teller).text;
}

struct predicate lies_predicate(struct voice *voice, struct deed_sketch *sketch)
{
    static const enum wording wordings[][FORM_COUNT] = {
        {SAY_did_mislead, SAY_do_mislead, SAY_doing_mislead, SAY_does_mislead},
        {SAY_did_lie, SAY_do_lie, SAY_doing_lie, SAY_does_lie},
    };
    term_id ids[OBJECTS_MAX];
    struct term_list subjects = objects_list(&sketch->objects, true, ids);
    const char *names[MOST_SUBJECTS];
    for (size_t i = 0; i < voice_shown(subjects.count, MOST_SUBJECTS); i++)
        names[i] = name_within(voice, sketch, ids[i]);
    const char *what = subjects.count > 0
                           ? voice_list_some(voice, names, subjects.count, MOST_SUBJECTS)
                           : word(voice, something);
    const char *who = name_within(voice, sketch, sketch->target);
    bool is_lie = text_equal(terms_text(&voice->world->terms, sketch->task), text_of("lie"));
    enum agreement agreement = name_of(voice, sketch->actor, ROLE_ACTOR).agreement;
    struct predicate predicate;
    for (enum form form = 0; form < FORM_COUNT; form++)
        predicate.form[form] =
            voice_say(voice, agreement, wordings[is_lie][form], VALUES(who, what));
    sketch->target = sketch->object_in_focus = 0;
    sketch->objects = (struct objects){0};
    return predicate;
}
