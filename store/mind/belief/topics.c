#include "store/mind/belief/topics.h"

#include "store/mind/belief/model.h"
#include "store/mind/belief/relations.h"
#include "store/mind/belief/salience.h"

struct topic {
    term_id subject;
    double score, tie_breaker;
};

struct agenda {
    struct world *world;
    struct outlook outlooks[2];
    dice_key dice;
    double greatest_factor; // by which salience can be raised
    term_id covered[BELIEFS_MAX_COVERED];
    uint32_t covered_count;
    struct topic topics[CONVERSATION_MAX_TOPICS + 1]; // the best first
    size_t count, limit;
};

static size_t count_topics(const struct world *world, struct entity *const pair[2])
{
    const struct rules *rules = world->rules;
    double warmth = 0;
    for (size_t i = 0; i < 2; i++) {
        millionths affinity = relation_to(world, pair[i], pair[!i]->id).affinity;
        warmth +=
            profile_trait(pair[i]->profile, TRAIT_EXTROVERSION, rules->conversation.extroversion) +
            fmax(millionths_value(affinity), 0);
    }
    int64_t count = lround(rules->conversation.topics_factor * warmth);
    return (size_t)min_i64(max_i64(count, rules->conversation.least_topics),
                           CONVERSATION_MAX_TOPICS);
}

// `score` starts as the subject's salience to both.
static struct topic topic_of(const struct agenda *agenda, struct map_key subject, double score,
                             int64_t news_day)
{
    const struct rules *rules = agenda->world->rules;
    if (agenda->world->today - news_day < rules->conversation.news_days)
        score *= rules->conversation.news_factor;
    if (term_list_has((struct term_list){agenda->covered, agenda->covered_count}, subject.id))
        score *= rules->conversation.repeat_factor;
    return (struct topic){subject.id, score,
                          dice_roll(dice_with(agenda->dice, subject.fingerprint))};
}

static bool beats(struct topic a, struct topic b)
{
    return a.score != b.score ? a.score > b.score : a.tie_breaker > b.tie_breaker;
}

static void offer(struct agenda *agenda, struct topic topic)
{
    size_t place = agenda->count;
    for (; place > 0 && beats(topic, agenda->topics[place - 1]); place--)
        agenda->topics[place] = agenda->topics[place - 1];
    agenda->topics[place] = topic;
    agenda->count += agenda->count < agenda->limit;
}

static bool could_win(const struct agenda *agenda, double salience)
{
    return agenda->count == 0 || agenda->count < agenda->limit ||
           salience * agenda->greatest_factor >= agenda->topics[agenda->count - 1].score;
}

// Both minds keep their models in one order, so this walks them together.
static void offer_third_parties(struct agenda *agenda, struct entity *const pair[2])
{
    const struct beliefs *minds[2] = {beliefs_of(pair[0]), beliefs_of(pair[1])};
    uint32_t next[2] = {0};
    while (next[0] < minds[0]->models.count || next[1] < minds[1]->models.count) {
        int order = next[0] < minds[0]->models.count ? -1 : 1;
        if (order < 0 && next[1] < minds[1]->models.count)
            order = map_key_compare(&agenda->world->terms, model_at(minds[0], next[0])->subject,
                                    model_at(minds[1], next[1])->subject);
        const struct model *model = model_at(minds[order > 0], next[order > 0]++);
        int64_t news_day = model->news_day;
        if (order == 0)
            news_day = max_i64(news_day, model_at(minds[1], next[1]++)->news_day);
        if (model->subject.id == pair[0]->id || model->subject.id == pair[1]->id)
            continue;
        double salience = salience_of_next(&agenda->outlooks[0], model->subject) +
                          salience_of_next(&agenda->outlooks[1], model->subject);
        if (could_win(agenda, salience))
            offer(agenda, topic_of(agenda, model->subject, salience, news_day));
    }
}

// Each is nearly always the other's most salient subject, so together they get half of the topics
// at most, unless there is nobody else to talk about.
static void offer_speakers(struct agenda *agenda, struct entity *const pair[2])
{
    struct topic selves[2];
    size_t count = 0;
    for (size_t i = 0; i < 2; i++) {
        term_id self = pair[i]->id;
        double salience = salience_of_subject(&agenda->outlooks[0], self) +
                          salience_of_subject(&agenda->outlooks[1], self);
        if (profile_attributes(pair[i]->profile).count > 0)
            selves[count++] =
                topic_of(agenda, map_key_of(&agenda->world->terms, self), salience, MODEL_NO_NEWS);
    }
    size_t first = count == 2 && beats(selves[1], selves[0]);
    for (size_t i = 0; i < count; i++) {
        if (i < agenda->limit / 2 || agenda->count < agenda->limit)
            offer(agenda, selves[first ^ i]);
    }
}

static void drop_note(struct terms *terms, struct beliefs *beliefs, uint32_t place)
{
    covered_topic_release(terms, &beliefs->covered[place]);
    array_close_gap(beliefs->covered, &beliefs->covered_count, place, sizeof *beliefs->covered);
}

void topics_append(struct world *world, struct beliefs *beliefs, struct covered_topic topic)
{
    if (beliefs->covered_count == BELIEFS_MAX_COVERED)
        drop_note(&world->terms, beliefs, 0);
    terms_retain(&world->terms, topic.partner);
    terms_retain(&world->terms, topic.subject);
    HEAP_RESERVE(&world->heap, beliefs->covered, beliefs->covered_capacity,
                 beliefs->covered_count + 1);
    beliefs->covered[beliefs->covered_count++] = topic;
}

size_t topics_choose(struct world *world, struct entity *const pair[2], dice_key dice,
                     term_id chosen[CONVERSATION_MAX_TOPICS])
{
    const struct terms *terms = &world->terms;
    size_t keeper = terms_compare(terms, pair[0]->id, pair[1]->id) > 0;
    struct beliefs *notes = beliefs_edit(world, pair[keeper]);
    term_id partner = pair[!keeper]->id;

    struct agenda agenda = {world, .dice = dice, .limit = count_topics(world, pair)};
    agenda.greatest_factor = fmax(world->rules->conversation.news_factor, 1);
    for (size_t i = 0; i < 2; i++)
        agenda.outlooks[i] = outlook_of(world, pair[i], world->rules, EDITION_LATEST);
    for (uint32_t i = 0; i < notes->covered_count; i++) {
        const struct covered_topic *note = &notes->covered[i];
        if (note->partner == partner &&
            world->today - note->day < world->rules->conversation.repeat_days)
            agenda.covered[agenda.covered_count++] = note->subject;
    }
    offer_third_parties(&agenda, pair);
    offer_speakers(&agenda, pair);
    for (size_t i = 0; i < agenda.count; i++) {
        chosen[i] = agenda.topics[i].subject;
        topics_append(world, notes, (struct covered_topic){partner, chosen[i], world->today});
    }
    return agenda.count;
}

void topics_tidy(const struct night_pass *night)
{
    struct beliefs *beliefs = night->npc->mind->beliefs;
    while (beliefs->covered_count > 0 &&
           night->morning - beliefs->covered[0].day >= night->rules->conversation.repeat_days)
        drop_note(&night->world->terms, beliefs_edit(night->world, night->npc), 0);
    beliefs->covered = heap_trim(&night->world->heap, beliefs->covered, &beliefs->covered_capacity,
                                 beliefs->covered_count, sizeof *beliefs->covered);
}
