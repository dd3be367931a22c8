#include "store/language/reply/knowers.h"

#include "store/language/render/clause.h"
#include "store/language/render/names.h"
#include "store/language/render/portrait.h"
#include "store/language/render/times.h"

#define MOST_GROUPS 4 // of each kind
#define MOST_NAMED 4
#define NAMESAKES_SOUGHT 64

enum grouping {
    BY_SIGHT,
    BY_SOURCE,
    BY_VALUE,
};

// Holders who have something in common.
struct group {
    term_id key;
    term_id named[MOST_NAMED];
    size_t count;
};

struct reporter {
    struct voice voice;
    const struct holder *holders;
    size_t count;
};

// Two guards are told apart by their ids.
static const char *name_holder(struct reporter *reporter, term_id id)
{
    struct voice *voice = &reporter->voice;
    const char *name = name_of(voice, id, ROLE_ACTOR).text;
    for (size_t i = 0; id && i < reporter->count && i < NAMESAKES_SOUGHT; i++) {
        term_id other = reporter->holders[i].npc;
        if (other != id && strcmp(name, name_of(voice, other, ROLE_ACTOR).text) == 0)
            return voice_print(voice, "%s (%s)", name, voice_spell(voice, id));
    }
    return name;
}

static struct name name_group(struct reporter *reporter, const struct group *group)
{
    struct voice *voice = &reporter->voice;
    const char *names[MOST_NAMED];
    for (size_t i = 0; i < voice_shown(group->count, MOST_NAMED); i++)
        names[i] = name_holder(reporter, group->named[i]);
    return (struct name){voice_list_some(voice, names, group->count, MOST_NAMED),
                         group->count > 1 ? AGREE_PLURAL
                                          : name_of(voice, group->named[0], ROLE_ACTOR).agreement};
}

// The earliest few groups. By value, those who hold `truth` are left out.
static size_t group_holders(const struct reporter *reporter, enum grouping grouping, term_id truth,
                            struct group groups[MOST_GROUPS])
{
    size_t count = 0;
    for (const struct holder *each = reporter->holders; each < reporter->holders + reporter->count;
         each++) {
        bool belongs = grouping == BY_SIGHT    ? each->first.type == EVIDENCE_OBSERVATION
                       : grouping == BY_SOURCE ? evidence_is_hearsay(each->first.type)
                                               : each->value != truth;
        term_id key = grouping == BY_SIGHT    ? 0
                      : grouping == BY_SOURCE ? each->first.source
                                              : each->value;
        size_t place = 0;
        while (place < count && groups[place].key != key)
            place++;
        if (!belongs || place == MOST_GROUPS)
            continue;
        if (place == count)
            groups[count++] = (struct group){key};
        if (groups[place].count < MOST_NAMED)
            groups[place].named[groups[place].count] = each->npc;
        groups[place].count++;
    }
    return count;
}

static struct reporter reporter_of(const struct world *world, const struct trace *trace)
{
    return (struct reporter){voice_of(world, &entity_nobody, false), shortlist_items(&trace->found),
                             trace->found.count};
}

void knowers_put_deed(const struct world *world, const struct trace *trace,
                      const struct entity *keeper, const struct episode *deed, struct buffer *out)
{
    static const enum wording wordings[] = {SAY_witnesses, SAY_heard_from, SAY_blames};
    struct reporter reporter = reporter_of(world, trace);
    struct voice *voice = &reporter.voice;
    struct deed_sketch sketch = sketch_of(voice, deed);
    sketch.actor = deed->true_actor ? deed->true_actor : episode_actor(deed, keeper->id);
    struct predicate predicate = clause_of(voice, &sketch);
    struct name who = name_of(voice, sketch.actor, ROLE_ACTOR);
    voice_add(voice,
              say_of(voice, who.agreement, did, times_moment(voice, moment_of(voice, deed)),
                     who.text, FORMS_OF(predicate)),
              out);
    for (enum grouping grouping = BY_SIGHT; grouping <= BY_VALUE; grouping++) {
        struct group groups[MOST_GROUPS];
        for (size_t i = 0, count = group_holders(&reporter, grouping, sketch.actor, groups);
             i < count; i++) {
            struct name people = name_group(&reporter, &groups[i]);
            voice_add(voice,
                      voice_say(voice, people.agreement, wordings[grouping],
                                VALUES(people.text, name_holder(&reporter, groups[i].key))),
                      out);
        }
    }
    voice_add(voice,
              trace->total > 1 ? say(voice, knowers, voice_number(voice, (int64_t)trace->total))
                               : word(voice, nobody_else),
              out);
    voice_close(voice);
}

void knowers_put_belief(const struct world *world, const struct trace *trace, struct buffer *out)
{
    struct reporter reporter = reporter_of(world, trace);
    struct voice *voice = &reporter.voice;
    term_id subject = terms_find(&world->terms, TERM_ID, trace->query.subject);
    term_id attr = terms_find(&world->terms, TERM_LABEL, trace->query.attr);
    struct group groups[MOST_GROUPS];
    size_t count = attr ? group_holders(&reporter, BY_VALUE, 0, groups) : 0;
    for (size_t i = 0; i < count; i++) {
        struct name people = name_group(&reporter, &groups[i]);
        voice_add(voice,
                  say_of(voice, people.agreement, believers, people.text,
                         portrait_fact(voice, subject, attr, groups[i].key)),
                  out);
    }
    if (count == 0)
        voice_add(voice, word(voice, nobody_knows), out);
    voice_close(voice);
}
