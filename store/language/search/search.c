#include "store/language/search/search.h"

#include "store/base/exponential.h"
#include "store/mind/belief/shared_deeds.h"

// What a word counts for if a line lacks it, but it is nearby: an answer seldom repeats its
// question.
#define IN_THE_QUESTION_BEFORE 1.0F
#define IN_THE_NEXT_LINE 0.5F // before or after
#define TWO_LINES_BEFORE 0.5F
#define TWO_LINES_AFTER 0.3F
#define IN_THE_TASK_ABOVE 0.4F

// These are added to that, or to its own 1.
#define IN_THE_CONVERSATION 0.25F
#define TAKEN_UP 0.2F // it is in the line, and in the next

// These multiply a score.
#define BY_WHOM_IT_NAMES 2.0F
#define BY_YOU 1.5F
#define TO_THE_LISTENER 1.3F
#define SAYS_I 1.15F // as people know most about themselves
#define SAYS_YOU 0.9F
#define BELOW_ITS_NEIGHBOUR 0.95F
#define ASKS 0.85F
#define SAYS_WHEN 1.5F
#define IN_THE_PERIOD 2.0F
#define SOON_AFTER_THE_PERIOD 1.6F

// A score moves by at most these shares.
#define MOST_FOR_BREVITY 0.25F
#define MOST_FOR_NEWS 0.3F
#define MOST_FOR_RECENCY 0.05F

// Less counts as none, so that a short correction is not outranked by what it corrects.
#define LEAST_NEWS 40

// A period's own words may also be what was said, as in "the fair on Friday".
#define WORD_OF_A_PERIOD 0.3F

// Of a vector that is the query's own, where a line with all of its words has about 1.
#define VECTOR_WEIGHT 2.0F

// Shares of the weight of a period or of the query: for a line that has words too, and for what is
// found only by its speaker or its time.
#define PERIOD_OF_A_HIT 0.4F
#define BARE_MATCH 0.1F

// What a pair's part in the query does to the score of all that is between them.
struct part {
    float factor, bare_score;
};

struct conversation {
    stem_set stems;
    float weight;
};

struct ranking {
    const struct search_query *query;
    term_id self;
    const struct sought *sought;
    const struct contenders *all;
    float weights[SOUGHT_MAX_STEMS];
    float period_weight;
    float full_weight; // of all that is asked for
    stem_set names;    // of those who spoke or were spoken to
    bool has_subject;  // it has words besides those, and a period's
    stem_set telling;  // those that make a hit: the listener's name alone may not
    struct conversation *conversations;
    struct part *parts;            // for each pair
    float manners[MANNER_ALL + 1]; // a factor for each
    float mean_length;
    float usual_cosine;
};

// BM25's inverse document frequency.
static float rarity(uint32_t holders, uint32_t total)
{
    return (float)portable_log(1 + (total - holders + 0.5) / (holders + 0.5));
}

static float weight_of(const struct ranking *ranking, stem_set stems)
{
    float sum = 0;
    for (; stems; stems &= stems - 1)
        sum += ranking->weights[__builtin_ctzll(stems)];
    return sum;
}

static const struct pair *pair_of(const struct ranking *ranking, const struct contender *contender)
{
    return BUFFER_ITEMS(&ranking->all->pairs, const struct pair) + contender->pair;
}

static void weigh_words(struct ranking *ranking, const uint32_t *holders, uint32_t in_period)
{
    const struct sought *sought = ranking->sought;
    uint32_t total = ranking->all->count - 1;
    ranking->period_weight = sought->has_period ? 1 + rarity(in_period, total) : 0;
    stem_set subject = 0;
    for (uint32_t i = 0; i < sought->stems->count && i < SOUGHT_MAX_STEMS; i++) {
        stem_set each = (stem_set)1 << i;
        ranking->weights[i] = rarity(holders[i], total);
        if (each & sought->of_period)
            ranking->weights[i] =
                WORD_OF_A_PERIOD * fminf(ranking->weights[i], ranking->period_weight);
        else if (!(each & (ranking->names | sought->of_listener)))
            subject |= each;
    }
    ranking->has_subject = subject != 0;
    ranking->telling = subject ? ~sought->of_listener : ~(stem_set)0;
    ranking->full_weight =
        weight_of(ranking, subject ? subject : ranking->names) + ranking->period_weight;
    if (ranking->full_weight == 0)
        ranking->full_weight = 1;
}

static struct part part_of(const struct ranking *ranking, const struct pair *pair)
{
    const struct sought *sought = ranking->sought;
    term_id listener = ranking->query->listener;
    bool is_named = (pair->from_name & ~sought->of_listener) ||
                    (sought->means_listener && pair->from == listener);
    bool is_by_you = sought->means_npc && pair->from == ranking->self;
    bool is_to_listener = sought->is_to_listener && pair->to == listener;
    bool is_meant = is_named || is_by_you || is_to_listener || pair->to_name ||
                    (!ranking->query->words.data && ranking->query->vector.size == 0);
    float factor = is_named ? BY_WHOM_IT_NAMES : is_to_listener ? TO_THE_LISTENER : 1;
    return (struct part){factor * (is_by_you ? BY_YOU : 1) / ranking->full_weight,
                         is_meant && !ranking->has_subject && !sought->has_period
                             ? BARE_MATCH * ranking->full_weight
                             : 0};
}

static void work_out_factors(struct ranking *ranking)
{
    const struct contenders *all = ranking->all;
    for (size_t i = 0; i < BUFFER_COUNT(&all->pairs, struct pair); i++)
        ranking->parts[i] = part_of(ranking, BUFFER_ITEMS(&all->pairs, const struct pair) + i);
    for (uint32_t i = 0; i < all->conversation_count; i++)
        ranking->conversations[i].weight = weight_of(ranking, ranking->conversations[i].stems);
    for (unsigned manner = 0; manner <= MANNER_ALL; manner++)
        ranking->manners[manner] =
            (manner & MANNER_ASKS ? ASKS : 1) * (manner & MANNER_SAYS_I ? SAYS_I : 1) *
            (manner & MANNER_SAYS_YOU ? SAYS_YOU : 1) *
            (ranking->sought->asks_when && (manner & MANNER_SAYS_WHEN) ? SAYS_WHEN : 1);
}

// A line that calls its hearer by name is not about them, so it loses that name here.
static void survey(struct ranking *ranking)
{
    const struct contenders *all = ranking->all;
    uint32_t holders[SOUGHT_MAX_STEMS] = {0};
    uint32_t in_period = 0;
    uint32_t lines = 0;
    uint32_t vectors = 0;
    uint64_t length = 0;
    double cosines = 0;
    for (uint32_t i = 1; i < all->count; i++) {
        struct contender *each = &all->items[i];
        for (stem_set stems = each->stems; stems; stems &= stems - 1)
            holders[__builtin_ctzll(stems)]++;
        in_period += (each->flags & CONTENDER_IN_PERIOD) != 0;
        if (!(each->flags & CONTENDER_IS_DEED)) {
            const struct pair *pair = pair_of(ranking, each);
            ranking->names |= pair->from_name | pair->to_name;
            each->stems &= ~pair->to_name;
            length += each->length;
            lines++;
            ranking->conversations[each->conversation].stems |= each->stems;
        }
        if (all->cosines && (each->flags & CONTENDER_HAS_VECTOR)) {
            cosines += all->cosines[i];
            vectors++;
        }
    }
    ranking->mean_length = (float)(length + 1) / (float)(lines + 1);
    ranking->usual_cosine = (float)fmax(cosines / (vectors + 1), 0);
    weigh_words(ranking, holders, in_period);
}

static float score_of_deed(const struct ranking *ranking, const struct contender *deed)
{
    stem_set above =
        BUFFER_ITEMS(&ranking->all->deeds, const struct contender_deed)[deed->place].above;
    if (!((deed->stems | above) & ranking->telling))
        return 0;
    return weight_of(ranking, deed->stems) * (1 + IN_THE_CONVERSATION) +
           weight_of(ranking, above & ~deed->stems) * IN_THE_TASK_ABOVE;
}

static float score_of_line(const struct ranking *ranking, const struct contender *line)
{
    const struct contender *items = ranking->all->items;
    const struct contender *before = &items[line->before];
    const struct contender *after = &items[line->after];
    stem_set next = before->stems | after->stems;
    stem_set own = line->stems;
    stem_set asked = before->manner & MANNER_ASKS ? before->stems & ~own : 0;
    stem_set two_before = items[before->before].stems & ~(own | next);
    stem_set two_after = items[after->after].stems & ~(own | next | two_before);
    if (!((own | next | two_before | two_after) & ranking->telling))
        return 0;
    float score = weight_of(ranking, own) + TAKEN_UP * weight_of(ranking, own & next) +
                  IN_THE_QUESTION_BEFORE * weight_of(ranking, asked) +
                  IN_THE_NEXT_LINE * weight_of(ranking, next & ~(own | asked)) +
                  TWO_LINES_BEFORE * weight_of(ranking, two_before) +
                  TWO_LINES_AFTER * weight_of(ranking, two_after) +
                  IN_THE_CONVERSATION * ranking->conversations[line->conversation].weight;
    float length = line->length;
    if (line->novelty > LEAST_NEWS)
        score *=
            1 + MOST_FOR_NEWS / (NOVELTY_MAX - LEAST_NEWS) * (float)(line->novelty - LEAST_NEWS);
    return score * (1 + MOST_FOR_BREVITY * (ranking->mean_length - length) /
                            (ranking->mean_length + length));
}

static float score_of_words(const struct ranking *ranking, const struct contender *contender)
{
    return contender->flags & CONTENDER_IS_DEED
               ? score_of_deed(ranking, contender)
               : score_of_line(ranking, contender) * ranking->manners[contender->manner];
}

// A line that has only its neighbours' words comes after the best of them.
static float ceiling_of(const struct ranking *ranking, const struct contender *line)
{
    const struct contender *items = ranking->all->items;
    const uint32_t near[] = {line->before, line->after, items[line->before].before,
                             items[line->after].after};
    float best = 0;
    for (size_t i = 0; i < COUNT_OF(near); i++) {
        if (items[near[i]].stems)
            best = fmaxf(best, score_of_words(ranking, &items[near[i]]));
    }
    return best * BELOW_ITS_NEIGHBOUR;
}

// `score` is that of its words.
static float in_context(const struct ranking *ranking, const struct contender *contender,
                        float score)
{
    const struct part *part = &ranking->parts[contender->pair];
    score += part->bare_score;
    if (contender->flags & CONTENDER_IN_PERIOD) {
        float share = !ranking->has_subject ? 1 : score > 0 ? PERIOD_OF_A_HIT : BARE_MATCH;
        score = (score + share * ranking->period_weight) * IN_THE_PERIOD;
    } else if (contender->flags & CONTENDER_AFTER_PERIOD) {
        score *= SOON_AFTER_THE_PERIOD;
    }
    return score * part->factor;
}

// Models differ in how alike they make any two texts, so only what is beyond the usual counts.
static float score_of_vector(const struct ranking *ranking, uint32_t place)
{
    const struct contenders *all = ranking->all;
    if (!all->cosines || !(all->items[place].flags & CONTENDER_HAS_VECTOR))
        return 0;
    return VECTOR_WEIGHT * fmaxf(all->cosines[place] - ranking->usual_cosine, 0) /
           (1 - ranking->usual_cosine);
}

static int best_first(const void *first, const void *second)
{
    const struct hit *a = first;
    const struct hit *b = second;
    if (a->score != b->score)
        return ORDER(b->score, a->score);
    return a->t != b->t ? ORDER(b->t, a->t) : ORDER(b->id, a->id);
}

static struct hit hit_of(const struct ranking *ranking, const struct speech *speech,
                         const struct contender *contender, float score)
{
    const struct world *world = ranking->sought->world;
    struct hit hit = {0};
    if (contender->flags & CONTENDER_IS_DEED) {
        const struct contender_deed *deed =
            BUFFER_ITEMS(&ranking->all->deeds, const struct contender_deed) + contender->place;
        hit = (struct hit){.t = deed->t, .id = deed->id};
    } else {
        const struct kept_line *line = &speech->lines[contender->place];
        hit = (struct hit){.t = line->saying->t, .id = line->saying->id, .line = line};
    }
    const struct calendar *calendar = &world->rules->calendar;
    double weeks = (double)max_i64(world->clock - hit.t, 0) / (double)calendar->day_length /
                   (double)calendar->weekday_count;
    hit.score = score * (1 + MOST_FOR_RECENCY / (1 + weeks));
    return hit;
}

static void rank(struct search *search, struct ranking *ranking)
{
    const struct contenders *all = ranking->all;
    ranking->conversations =
        heap_zeroed(NULL, all->conversation_count * sizeof *ranking->conversations);
    ranking->parts =
        heap_zeroed(NULL, BUFFER_COUNT(&all->pairs, struct pair) * sizeof *ranking->parts);
    survey(ranking);
    work_out_factors(ranking);
    // The latest first, as they win ties. Once one is turned away, so is any that is clearly worse.
    double too_low = 0;
    for (uint32_t i = all->count; i-- > 1;) {
        const struct contender *contender = &all->items[i];
        if (!(contender->flags & CONTENDER_IN_RANGE))
            continue;
        float words = score_of_words(ranking, contender);
        float likeness = score_of_vector(ranking, i);
        float score = in_context(ranking, contender, words) + likeness;
        search->total += score > 0;
        if (score * (1 + MOST_FOR_RECENCY) <= too_low)
            continue;
        if (!contender->stems && !(contender->flags & CONTENDER_IS_DEED))
            score = in_context(ranking, contender, fminf(words, ceiling_of(ranking, contender))) +
                    likeness;
        struct hit hit = hit_of(ranking, speech_of(search->npc), contender, score);
        if (shortlist_would_take(&search->storage, &hit))
            shortlist_offer(&search->storage, &hit);
        else
            too_low = fmax(too_low, hit.score * (1 - 1e-6));
    }
    heap_free(NULL, ranking->conversations);
    heap_free(NULL, ranking->parts);
}

struct search search_mind(struct world *world, const struct entity *npc,
                          const struct search_query *query)
{
    struct search search = {
        .npc = npc,
        .filter = {query->is_guarded ? withholding_open(world, npc, query->listener) : NULL,
                   query->listener,
                   !query->is_guarded ||
                       shared_deeds_trust(world, npc, query->listener) != DISCRETION_NONE,
                   query->period, query->vector},
        .storage = SHORTLIST(struct hit, query->limit, best_first)};
    struct sought sought;
    sought_open(&sought, world, query->words, query->listener);
    struct contenders all = contenders_gather(npc, &sought, &search.filter);
    rank(&search, &(struct ranking){query, npc->id, &sought, &all});
    contenders_close(&all);
    sought_close(&sought);
    search.hits = shortlist_finish(&search.storage);
    search.count = search.storage.count;
    return search;
}

void search_close(struct search *search)
{
    withholding_close(search->filter.withholding);
    shortlist_close(&search->storage);
}

struct episode search_episode(const struct search *search, const struct hit *hit)
{
    if (hit->line)
        return line_as_episode(search->npc, hit->line);
    struct episode deed;
    history_find(&search->npc->mind->history, hit->id, &deed);
    if (search->filter.withholding)
        withholding_shows(search->filter.withholding, &deed);
    return deed;
}
