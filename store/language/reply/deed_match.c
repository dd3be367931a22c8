#include "store/language/reply/deed_match.h"

#include "store/language/render/groups.h"
#include "store/language/render/lies.h"
#include "store/language/render/names.h"
#include "store/mind/episodic/recall.h"
#include "store/mind/opinion/masks.h"

#define MATCHES_KEPT 64
#define LEAST_HELP (MILLION / 5) // in gravity, so that a purchase is none

// These say nothing of a deed: what follows them does.
#define EMPTY_VERBS "do|did|done|doing|happen|be"
#define LIGHT_VERBS                                                                                \
    "start|started|cause|caused|commit|committed|set|have|had|make|made|take|took|go|went|get|got"
#define MOTION_VERBS                                                                               \
    "go|went|gone|going|visit|visited|come|came|enter|entered|stay|stayed|attend|attended|"        \
    "watch|watched"

// What the other side of a deed would say that it did. Those without a second are the same for
// both.
static const struct {
    const char *verb, *converse;
} converses[] = {
    {"trade"},
    {"buy", "sell"},
    {"sell", "buy"},
    {"borrow", "lend"},
    {"lend", "borrow"},
    {"get", "give"},
    {"receive", "give"},
    {"learn", "teach"},
    {"die", "kill"},
    {"marry"},
    {"meet"},
    {"talk"},
    {"argue"},
    {"fight"},
    {"dance"},
    {"kiss"},
};

enum part {
    PART_TASK = 1 << 0,
    PART_ACTOR = 1 << 1,
    PART_TARGET = 1 << 2,
    PART_OBJECT = 1 << 3,
    PART_PLACE = 1 << 4,
    PART_COMPANY = 1 << 5,
};

struct matcher {
    struct voice *voice;
    const struct question *question;
    const struct deed_pattern *pattern;
    const struct period *period;
    struct topic actors; // with their masks
    struct cue verb, converse, given[FRAME_MAX_GIVEN];
    bool has_converse, is_mutual, is_fatal, is_empty, is_light, is_motion, is_use, is_presence;
    bool is_help;     // whoever takes part helps
    bool is_suffered; // "did Tom drown?"
    bool has_met_verb;
};

// How much of one given part a deed has, and where.
struct finding {
    unsigned words, parts;
    bool has_id;
};

static void look_in(struct matcher *matcher, size_t given, enum part part, term_id term,
                    struct finding *finding)
{
    const struct referent *referent = &matcher->pattern->given[given];
    const struct world *world = matcher->voice->world;
    bool has_id = part != PART_TASK && topic_has(&referent->topic, term);
    bool is_by_words =
        term && !has_id && referent->way != BY_PRONOUN && !terms_is_someone(&world->terms, term);
    unsigned words = is_by_words ? cue_match(&matcher->given[given], world, term).found : 0;
    words = words && topic_is_a_player(world, term) && referent->topic.count > 0 ? 0 : words;
    finding->has_id |= has_id;
    finding->words |= words;
    finding->parts |= has_id || words ? part : 0;
}

static bool is_onlooker(const struct matcher *matcher, const struct episode *deed, term_id id)
{
    return id == matcher->voice->npc->id
               ? deed->via == VIA_SAW
               : episode_was_seen_by(&matcher->voice->world->terms, deed, id);
}

static struct finding find_given(struct matcher *matcher, size_t given,
                                 const struct deed_match *match)
{
    const struct terms *terms = &matcher->voice->world->terms;
    const struct episode *deed = &match->deed;
    enum joint joint = matcher->pattern->frame.given[given].joint;
    const struct topic *named = &matcher->pattern->given[given].topic;
    struct finding finding = {0};
    if (deed->valence > 0 && matcher->given[given].blames)
        return finding;
    term_id ids[OBJECTS_MAX > TASK_MAX_LEVELS ? OBJECTS_MAX : TASK_MAX_LEVELS];
    for (unsigned i = 0, levels = task_path(terms, deed->task, ids); i < levels; i++)
        look_in(matcher, given, PART_TASK, task_name(terms, ids[i]), &finding);
    look_in(matcher, given, PART_TASK, deed->key, &finding);
    if ((matcher->is_empty || matcher->is_light) && (deed->flags & EPISODE_FATAL))
        finding.words |= cue_match_text(&matcher->given[given], text_of("kill")).found;
    if (deed->valence < 0 && cue_has(&matcher->given[given], "crime"))
        finding.words |= cue_match_text(&matcher->given[given], text_of("crime")).found;
    if (episode_gravity(deed) >= LEAST_HELP && cue_has(&matcher->given[given], "kindness"))
        finding.words |= cue_match_text(&matcher->given[given], text_of("kindness")).found;
    finding.parts |= finding.words ? PART_TASK : 0;
    for (uint32_t i = 0, count = objects_list(&deed->objects, false, ids).count; i < count; i++)
        look_in(matcher, given, PART_OBJECT, ids[i], &finding);
    look_in(matcher, given, PART_TARGET, match->target, &finding);
    if (joint != JOINT_WITH)
        look_in(matcher, given, PART_PLACE, deed->place, &finding);
    for (uint32_t i = 0; matcher->is_presence && joint == JOINT_WITH && i < named->count; i++)
        finding.has_id |= is_onlooker(matcher, deed, named->terms[i]);
    bool takes_company = joint == JOINT_WITH || joint == JOINT_OTHER || matcher->is_mutual;
    struct term_list company = group_members(terms, takes_company ? deed->companions : 0);
    for (uint32_t i = 0; i < company.count; i++)
        look_in(matcher, given, PART_COMPANY, company.ids[i], &finding);
    if (!topic_has(&matcher->actors, match->actor) &&
        (joint == JOINT_WITH || matcher->is_help ||
         (matcher->is_empty && !matcher->is_presence && joint == JOINT_DIRECT)))
        look_in(matcher, given, PART_ACTOR, match->actor, &finding);
    return finding;
}

// A thing can be the subject of what is done to it: "did the barn burn?"
static bool has_actor(struct matcher *matcher, const struct deed_match *match)
{
    const struct episode *deed = &match->deed;
    for (uint32_t i = 0; i < matcher->actors.count; i++) {
        term_id id = matcher->actors.terms[i];
        if (id == match->actor ||
            ((matcher->is_presence || matcher->is_motion) && is_onlooker(matcher, deed, id)) ||
            episode_is_with(&matcher->voice->world->terms, deed, id) || id == deed->place ||
            objects_have(&deed->objects, id) ||
            (id == match->target &&
             (matcher->is_presence || matcher->is_suffered || name_is_a_thing(matcher->voice, id))))
            return true;
    }
    return !matcher->pattern->has_actor;
}

static bool is_named_by(struct matcher *matcher, struct cue *cue, const struct episode *deed)
{
    const struct world *world = matcher->voice->world;
    if (deed->valence > 0 && cue->blames)
        return false;
    return cue_match(cue, world, task_name(&world->terms, deed->task)).found ||
           ((deed->flags & EPISODE_FATAL) && cue_has(cue, "kill")) ||
           (episode_gravity(deed) >= LEAST_HELP && cue_has(cue, "help")) ||
           (deed->valence < 0 && deed->target && cue_has(cue, "harm"));
}

static bool is_notable(const struct matcher *matcher, const struct episode *deed)
{
    return deed->valence != 0 || groups_is_notable(matcher->voice->rules, deed);
}

// By a verb that does not fit. One whose meaning is unknown may well be a word for this deed.
static bool could_be_meant(const struct matcher *matcher, const struct episode *deed,
                           unsigned parts)
{
    bool is_vague = !matcher->verb.has_kin;
    if (parts & ~(unsigned)PART_PLACE)
        return is_vague ||
               (is_notable(matcher, deed) && matcher->pattern->given->way != BY_PRONOUN);
    return is_vague && matcher->pattern->has_actor && deed->via != VIA_SELF &&
           is_notable(matcher, deed);
}

static bool asks_for_a_verdict(const struct matcher *matcher)
{
    return cue_has(matcher->given, "crime") || cue_has(matcher->given, "kindness");
}

static enum fit fit_of(struct matcher *matcher, const struct deed_match *match, bool has_verb)
{
    size_t given = matcher->pattern->frame.count;
    size_t missed = 0;
    bool is_loose = false;
    unsigned parts = 0;
    for (size_t i = 0; i < given; i++) {
        struct finding finding = find_given(matcher, i, match);
        bool is_met = finding.has_id || cue_is_met(&matcher->given[i], finding.words);
        // A word that fits something else is no mere ornament.
        bool is_near = !is_met && finding.words && matcher->pattern->given[i].topic.count == 0;
        is_loose |= is_near;
        missed += !is_met && !is_near;
        parts |= is_met || is_near ? finding.parts : 0;
    }
    has_verb |=
        (matcher->is_empty && !lies_is_caught(&match->deed)) ||
        (matcher->is_light && (parts & PART_TASK)) ||
        (matcher->is_help && (parts & PART_ACTOR) && match->deed.companions) ||
        (matcher->is_motion && (parts & (PART_PLACE | PART_TASK))) ||
        (matcher->is_use && (given > 0 ? parts & PART_OBJECT : match->deed.objects.size > 0));
    bool is_then = episode_is_within(matcher->voice->world, &match->deed, matcher->period);
    bool is_theirs = has_actor(matcher, match);
    if (!has_verb)
        return is_then && is_theirs && missed == 0 && could_be_meant(matcher, &match->deed, parts)
                   ? FIT_OTHER_VERB
                   : FIT_NONE;
    if (is_theirs && missed == 0)
        return !is_then   ? (matcher->is_empty && !(parts & PART_TASK) ? FIT_NONE : FIT_OTHER_TIME)
               : is_loose ? FIT_LOOSE
                          : FIT_EXACT;
    // That another has done wrong is no answer to "has he done anything wrong?".
    if (matcher->is_empty && !matcher->pattern->episode &&
        (!(parts & PART_TASK) || (!is_theirs && asks_for_a_verdict(matcher))))
        return FIT_NONE;
    if (missed == 0)
        return given > 0 || is_notable(matcher, &match->deed) ? FIT_OTHER_ACTOR : FIT_NONE;
    bool has_anchor =
        given > 1 || matcher->pattern->has_actor ||
        (matcher->pattern->given[0].topic.count == 0 && is_notable(matcher, &match->deed));
    return is_theirs && missed == 1 && has_anchor ? FIT_OTHER_PART : FIT_NONE;
}

static enum fit match_deed(struct matcher *matcher, struct deed_match *match)
{
    const struct episode *deed = &match->deed;
    match->actor = episode_actor(deed, matcher->voice->npc->id);
    match->target = deed->target;
    bool has_verb = is_named_by(matcher, &matcher->verb, deed);
    bool has_converse =
        matcher->has_converse && deed->target && is_named_by(matcher, &matcher->converse, deed);
    matcher->has_met_verb |= has_verb;
    // The killer did not die.
    bool is_one_sided = has_converse && matcher->is_fatal;
    enum fit fit = is_one_sided ? FIT_NONE : fit_of(matcher, match, has_verb);
    if (fit == FIT_EXACT ||
        !(has_converse || (has_verb && deed->target && matcher->pattern->has_actor)))
        return fit;
    struct deed_match turned = {*deed, match->target, match->actor};
    if (!has_converse) // "did you hit Kes?", when it was the other way round
        return fit > FIT_OTHER_ACTOR && fit_of(matcher, &turned, true) == FIT_EXACT
                   ? FIT_OTHER_ACTOR
                   : fit;
    enum fit turned_fit = fit_of(matcher, &turned, true);
    bool is_better = turned_fit < fit && (turned_fit <= FIT_OTHER_TIME || !matcher->is_fatal);
    *match = is_better ? turned : *match;
    return is_better ? turned_fit : fit;
}

static void push(struct term_list *list, term_id room[OBJECTS_MAX], term_id id,
                 const struct voice *voice)
{
    if (id && list->count < OBJECTS_MAX && !terms_is_someone(&voice->world->terms, id) &&
        !term_list_has(*list, id))
        room[list->count++] = id;
}

struct term_list deed_match_values(const struct voice *voice, enum asked asked,
                                   const struct deed_match *match, term_id room[OBJECTS_MAX])
{
    struct term_list values = {room};
    if (asked == ASKED_THING || asked == ASKED_MEANS)
        values = objects_list(&match->deed.objects, false, room);
    if (asked == ASKED_ACTOR || asked == ASKED_PLACE || asked == ASKED_PATIENT)
        push(&values, room,
             asked == ASKED_ACTOR   ? match->actor
             : asked == ASKED_PLACE ? match->deed.place
                                    : match->target,
             voice);
    struct term_list company = group_members(&voice->world->terms, match->deed.companions);
    bool wants_company = asked == ASKED_COMPANY || (asked == ASKED_PATIENT && values.count == 0);
    for (uint32_t i = 0; wants_company && i < company.count; i++)
        push(&values, room, company.ids[i] == voice->npc->id ? match->actor : company.ids[i],
             voice);
    if (values.count == 0 && (asked == ASKED_THING || asked == ASKED_COMPANY))
        push(&values, room, match->target, voice);
    return values;
}

static int best_first(const void *first, const void *second)
{
    const struct deed_match *a = first;
    const struct deed_match *b = second;
    if (a->rank != b->rank)
        return ORDER(b->rank, a->rank);
    return a->deed.start != b->deed.start ? ORDER(b->deed.start, a->deed.start)
                                          : ORDER(b->deed.id, a->deed.id);
}

// Of equal rank, the latest comes first.
static int64_t rank_of(const struct matcher *matcher, const struct episode *deed, bool has_value)
{
    const struct question *question = matcher->question;
    if (question->marks & MARK_FIRST)
        return -deed->start;
    bool is_latest_deed = question->asked == ASKED_REASON && matcher->is_empty &&
                          question->when.size == 0 && matcher->pattern->frame.count == 0;
    if (question->asked == ASKED_TIME || (question->marks & MARK_LAST) || is_latest_deed)
        return 0;
    return (int64_t)has_value * 2 * MILLION + deed->importance;
}

const char *deed_converse(const struct cue *verb)
{
    for (size_t i = 0; i < COUNT_OF(converses) && !cue_has(verb, "assault"); i++) {
        if (cue_has(verb, converses[i].verb))
            return converses[i].converse ? converses[i].converse : converses[i].verb;
    }
    return NULL;
}

static void open_matcher(struct matcher *matcher)
{
    const struct deed_pattern *pattern = matcher->pattern;
    struct voice *voice = matcher->voice;
    cue_init(&matcher->verb, pattern->frame.verb);
    for (size_t i = 0; i < pattern->frame.count; i++)
        cue_init(&matcher->given[i], pattern->frame.given[i].words);
    matcher->is_fatal = cue_has(&matcher->verb, "die");
    const char *converse = deed_converse(&matcher->verb);
    matcher->has_converse = converse != NULL;
    matcher->is_mutual = converse && !matcher->is_fatal && cue_has(&matcher->verb, converse);
    cue_init(&matcher->converse, text_of(converse ? converse : ""));
    matcher->is_empty = deed_pattern_has_verb(pattern, EMPTY_VERBS) || pattern->is_vague ||
                        (pattern->frame.count == 0 && deed_pattern_has_verb(pattern, "caused"));
    matcher->is_presence = deed_pattern_has_verb(pattern, "be");
    matcher->is_light = deed_pattern_has_verb(pattern, LIGHT_VERBS);
    matcher->is_motion = deed_pattern_has_verb(pattern, MOTION_VERBS);
    matcher->is_help = cue_has(&matcher->verb, "help");
    matcher->is_suffered = pattern->frame.count == 0 && matcher->question->asked != ASKED_PATIENT &&
                           deed_pattern_has_verb(pattern, "drown|choke|hang|starve");
    matcher->is_use = deed_pattern_has_verb(pattern, "use|used|using|touch|touched");
    matcher->actors = pattern->actor.topic;
    for (uint32_t i = 0; i < pattern->actor.topic.count; i++) {
        struct buffer masks = masks_of(voice->world, voice->npc, pattern->actor.topic.terms[i]);
        for (size_t j = 0;
             j < BUFFER_COUNT(&masks, struct mask) && matcher->actors.count < TOPIC_MAX_TERMS; j++)
            matcher->actors.terms[matcher->actors.count++] =
                BUFFER_ITEMS(&masks, struct mask)[j].id;
        buffer_close(&masks);
    }
}

static void close_matcher(struct matcher *matcher)
{
    cue_close(&matcher->verb);
    cue_close(&matcher->converse);
    for (size_t i = 0; i < FRAME_MAX_GIVEN; i++)
        cue_close(&matcher->given[i]);
}

static bool is_wanted(const struct matcher *matcher, uint64_t episode)
{
    const struct question *question = matcher->question;
    if (matcher->pattern->episode)
        return episode == matcher->pattern->episode;
    return !(question->marks & MARK_ELSE) || !question_has_told(question, episode);
}

static void start_afresh(struct deed_matches *matches, enum fit fit)
{
    deed_matches_close(matches);
    *matches = (struct deed_matches){fit, SHORTLIST(struct deed_match, MATCHES_KEPT, best_first),
                                     keymap_of(0)};
}

struct deed_matches deed_matches_of(struct referents *referents, const struct deed_pattern *pattern,
                                    const struct period *period)
{
    const struct question *question = referents->question;
    struct voice *voice = referents->voice;
    struct matcher matcher = {voice, question, pattern, period};
    open_matcher(&matcher);
    struct deed_matches matches = {0};
    start_afresh(&matches, FIT_NONE);
    struct history_reader reader = history_read(&voice->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (!is_wanted(&matcher, head->id))
            continue;
        struct deed_match match = {*history_whole(&reader)};
        enum fit fit = match_deed(&matcher, &match);
        if (fit == FIT_NONE || fit > matches.fit)
            continue;
        if (fit < matches.fit)
            start_afresh(&matches, fit);
        term_id room[OBJECTS_MAX];
        struct term_list values = deed_match_values(voice, question->asked, &match, room);
        for (uint32_t i = 0; i < values.count; i++)
            keymap_add(&matches.values, values.ids[i]);
        match.rank = rank_of(&matcher, &match.deed, values.count > 0);
        matches.times += match.deed.end > match.deed.start ? 1 : max_i64(match.deed.count, 1);
        shortlist_offer(&matches.best, &match);
    }
    shortlist_finish(&matches.best);
    matches.knows_verb =
        matcher.has_met_verb || matcher.is_empty || word_is_a_verb(pattern->frame.verb);
    matches.knows_meaning = matcher.has_met_verb || matcher.verb.has_kin;
    close_matcher(&matcher);
    return matches;
}

void deed_matches_close(struct deed_matches *matches)
{
    shortlist_close(&matches->best);
    if (matches->values.places)
        keymap_close(&matches->values);
}
