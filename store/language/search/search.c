#include "store/language/search/search.h"

#include "store/base/exponential.h"
#include "store/mind/belief/shared_deeds.h"

// What a word counts for if a line lacks it, but it is nearby: an answer seldom repeats its
// question.
#define IN_THE_LINE_BEFORE 0.8F
#define IN_THE_LINE_AFTER 0.5F
#define TWO_LINES_BEFORE 0.5F
#define TWO_LINES_AFTER 0.3F
#define IN_THE_TASK_ABOVE 0.4F
#define IN_THE_CONVERSATION 0.25F // which is added to those

// These multiply a score.
#define BY_WHOM_IT_NAMES 2.0F
#define BY_YOU 1.5F
#define TO_THE_LISTENER 1.3F
#define SAYS_WHEN 1.5F
#define IN_THE_PERIOD 2.0F
#define SOON_AFTER_THE_PERIOD 1.6F

// A score moves by at most these shares.
#define MOST_FOR_BREVITY 0.15F
#define MOST_FOR_RECENCY 0.05F

// A period's own words may also be what was said, as in "the fair on Friday".
#define WORD_OF_A_PERIOD 0.5F

// Of a vector that is the query's own, where a line with all of its words has about 1.
#define VECTOR_WEIGHT 2.0F

// For what is found only by its speaker or its time.
#define BARE_MATCH 0.1F

struct ranking {
    const struct search_query *query;
    term_id self;
    const struct sought *sought;
    const struct contenders *all;
    float weights[SOUGHT_MAX_STEMS];
    float period_weight;
    float full_weight;       // of all that is asked for
    stem_set names;          // of those who spoke or were spoken to
    bool has_subject;        // it has words besides those, and a period's
    stem_set *conversations; // what each has, by its first line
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
    for (uint32_t i = 0; i < sought->stems.count && i < SOUGHT_MAX_STEMS; i++) {
        stem_set each = (stem_set)1 << i;
        ranking->weights[i] = rarity(holders[i], total);
        if (each & sought->of_period)
            ranking->weights[i] =
                WORD_OF_A_PERIOD * fminf(ranking->weights[i], ranking->period_weight);
        else if (!(each & (ranking->names | sought->of_listener)))
            subject |= each;
    }
    ranking->has_subject = subject != 0;
    ranking->full_weight =
        weight_of(ranking, subject ? subject : ranking->names) + ranking->period_weight;
    if (ranking->full_weight == 0)
        ranking->full_weight = 1;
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
        }
        ranking->conversations[each->conversation] |= each->stems;
        if (all->cosines && (each->flags & CONTENDER_HAS_VECTOR)) {
            cosines += all->cosines[i];
            vectors++;
        }
    }
    ranking->mean_length = (float)(length + 1) / (float)(lines + 1);
    ranking->usual_cosine = (float)fmax(cosines / (vectors + 1), 0);
    weigh_words(ranking, holders, in_period);
}

static float score_of_words(const struct ranking *ranking, const struct contender *contender)
{
    const struct contender *items = ranking->all->items;
    if (contender->flags & CONTENDER_IS_DEED) {
        stem_set above =
            BUFFER_ITEMS(&ranking->all->deeds, const struct contender_deed)[contender->place].above;
        return weight_of(ranking, contender->stems) * (1 + IN_THE_CONVERSATION) +
               weight_of(ranking, above & ~contender->stems) * IN_THE_TASK_ABOVE;
    }
    const struct contender *before = &items[contender->before];
    const struct contender *after = &items[contender->after];
    const struct {
        stem_set stems;
        float share;
    } near[] = {{before->stems, IN_THE_LINE_BEFORE},
                {after->stems, IN_THE_LINE_AFTER},
                {items[before->before].stems, TWO_LINES_BEFORE},
                {items[after->after].stems, TWO_LINES_AFTER}};
    stem_set found = contender->stems;
    float score = weight_of(ranking, found);
    for (size_t i = 0; i < COUNT_OF(near); found |= near[i++].stems)
        score += near[i].share * weight_of(ranking, near[i].stems & ~found);
    if (!found)
        return 0;
    float ratio = (float)contender->length / ranking->mean_length;
    score +=
        IN_THE_CONVERSATION * weight_of(ranking, ranking->conversations[contender->conversation]);
    return score * (1 + MOST_FOR_BREVITY * (1 - ratio) / (1 + ratio));
}

// Whether it has anything but a name that the query is not only about.
static bool is_on_subject(const struct ranking *ranking, const struct contender *contender)
{
    const struct contender *items = ranking->all->items;
    const struct contender *before = &items[contender->before];
    const struct contender *after = &items[contender->after];
    stem_set near = contender->stems | before->stems | after->stems | items[before->before].stems |
                    items[after->after].stems;
    return (near & ~ranking->sought->of_listener) != 0 || !ranking->has_subject;
}

static float score_of_text(const struct ranking *ranking, const struct contender *contender)
{
    const struct sought *sought = ranking->sought;
    const struct pair *pair = pair_of(ranking, contender);
    term_id listener = ranking->query->listener;
    bool is_by_named = (pair->from_name & ~sought->of_listener) ||
                       (sought->means_listener && pair->from == listener);
    bool is_by_you = sought->means_npc && pair->from == ranking->self;
    bool is_to_listener = sought->is_to_listener && pair->to == listener;
    float score = is_on_subject(ranking, contender) ? score_of_words(ranking, contender) : 0;
    if (!ranking->has_subject && !sought->has_period &&
        (is_by_named || is_by_you || is_to_listener || pair->to_name ||
         !ranking->query->words.data))
        score += BARE_MATCH * ranking->full_weight;
    if (contender->flags & CONTENDER_IN_PERIOD)
        score = (score + (ranking->has_subject ? BARE_MATCH : 1) * ranking->period_weight) *
                IN_THE_PERIOD;
    else if (contender->flags & CONTENDER_AFTER_PERIOD)
        score *= SOON_AFTER_THE_PERIOD;
    if (sought->asks_when && (contender->flags & CONTENDER_HAS_TIME))
        score *= SAYS_WHEN;
    score *= is_by_named ? BY_WHOM_IT_NAMES : is_to_listener ? TO_THE_LISTENER : 1;
    return (is_by_you ? BY_YOU : 1) * score / ranking->full_weight;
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
    ranking->conversations = heap_zeroed(NULL, all->count * sizeof *ranking->conversations);
    survey(ranking);
    const struct search_query *query = ranking->query;
    bool has_text = query->words.data || query->vector.size == 0;
    // The latest first, as they win ties. Once one is turned away, so is any that is clearly worse.
    double too_low = 0;
    for (uint32_t i = all->count; i-- > 1;) {
        const struct contender *contender = &all->items[i];
        if (!(contender->flags & CONTENDER_IN_RANGE))
            continue;
        float score =
            (has_text ? score_of_text(ranking, contender) : 0) + score_of_vector(ranking, i);
        search->total += score > 0;
        if (score * (1 + MOST_FOR_RECENCY) <= too_low)
            continue;
        struct hit hit = hit_of(ranking, speech_of(search->npc), contender, score);
        if (shortlist_would_take(&search->storage, &hit))
            shortlist_offer(&search->storage, &hit);
        else
            too_low = fmax(too_low, hit.score * (1 - 1e-6));
    }
    heap_free(NULL, ranking->conversations);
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
