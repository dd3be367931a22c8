#include "store/mind/opinion/liars.h"

#include "store/base/dice.h"
#include "store/mind/opinion/appraisal.h"
#include "store/mind/opinion/opinion.h"
#include "store/mind/opinion/tallies.h"
#include "store/names/spelling.h"

#include <msgpack.h>

// By how sure the NPC is, from 0 to 1: under the first it lets it pass, and under the second it
// only thinks that it was misled.
#define LEAST_CERTAINTY 0.05
#define CERTAINTY_OF_A_LIE 0.5

// Words of this conviction sound sure, as a lie always does. It is under 1 because the hearer's
// trust may have grown since.
#define FIRM_CONVICTION 0.9
// Firm words about what cannot change count as so many slips.
#define SLIPS_IN_A_FIRM_FALSEHOOD 2
// What a falsehood's harm adds to the suspicion of the teller's later ones, and for how long.
#define SUSPICION_FROM_HARM 8
#define SUSPICION_DAYS 28
// One firm falsehood gives this much.
#define SUSPICION_OF_A_HABIT 2

#define LEAST_STAKES 0.15
#define STAKES_OF_A_FACT 0.4
#define STAKES_OF_A_DEED 0.6
#define STAKES_OF_A_HABIT 0.8
// Few catch the same liar twice. A habit only comes out if even a harmless lie is news.
#define IMPORTANCE_OF_A_LIE 0.8

struct falsehood {
    const struct evidence *words;
    int64_t t;     // when it came out
    term_id about; // the subject, or whom it blamed
    const char *field;
    term_id name; // of the attribute or the task
    double certainty, most_stakes;
};

static int append(void *buffer, const char *bytes, size_t size)
{
    buffer_add(buffer, (struct text){bytes, size});
    return 0;
}

// The caller gets one reference to each of these two.
static term_id data_of(struct terms *terms, const struct falsehood *falsehood)
{
    struct text name = terms_text(terms, falsehood->name);
    struct buffer bytes = {0};
    msgpack_packer packer = {&bytes, append};
    msgpack_pack_map(&packer, 1);
    msgpack_pack_str_with_body(&packer, falsehood->field, strlen(falsehood->field));
    msgpack_pack_str_with_body(&packer, name.data, name.size);
    term_id data = terms_intern(terms, TERM_DATA, buffer_text(&bytes));
    buffer_close(&bytes);
    return data;
}

static term_id task_of(struct terms *terms, const struct falsehood *falsehood)
{
    struct buffer spelling = {0};
    spelling_add(&spelling, text_of(falsehood->certainty < CERTAINTY_OF_A_LIE ? "mislead" : "lie"));
    term_id task = terms_intern(terms, TERM_TASK, buffer_text(&spelling));
    buffer_close(&spelling);
    return task;
}

// The same falsehood has the same id, so it counts once for as long as it is remembered.
static uint64_t id_of(const struct terms *terms, const struct entity *npc,
                      const struct falsehood *falsehood, double certainty)
{
    const term_id names[] = {npc->id, falsehood->words->source, falsehood->about, falsehood->name};
    dice_key hash = certainty < CERTAINTY_OF_A_LIE;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        hash = dice_with(hash, terms_fingerprint(terms, names[i]));
    return FIRST_HASHED_ID + hash % FIRST_HASHED_ID;
}

static bool remembers(const struct entity *npc, uint64_t id)
{
    return history_find(&npc->mind->history, id, &(struct episode){0});
}

// It is 1 if the NPC knows of no other recent falsehood of the teller's.
static double suspicion(const struct world *world, const struct entity *npc,
                        const struct falsehood *falsehood)
{
    const struct rules *rules = world_rules_of(world, npc);
    term_id teller = falsehood->words->source;
    struct tally tally = tallies_find(tallies_of(world, npc), teller);
    if (tally.sums[WEIGHT_SMALL_BAD] == 0 && tally.sums[WEIGHT_GRAVE] == 0)
        return 1;
    uint64_t same = id_of(&world->terms, npc, falsehood, 0);
    int64_t since = calendar_days_to_ticks(&rules->calendar, world->today - SUSPICION_DAYS);
    int64_t gravity = 0;
    struct history_reader reader = history_read_recent(&npc->mind->history, since);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (!id_is_hashed(head->id) || head->id == same)
            continue;
        const struct episode *earlier = history_whole(&reader);
        if (earlier->actor == teller && earlier->end >= since)
            gravity += episode_gravity(earlier);
    }
    return 1 - SUSPICION_FROM_HARM * ((double)gravity / MILLION) / rules->opinion.lie;
}

// Its harm is the certainty times the stakes, and its gravity is that times the badness.
static void grade(struct episode *lie, const struct falsehood *falsehood, double badness)
{
    double certainty = falsehood->certainty;
    double stakes = LEAST_STAKES + certainty * (falsehood->most_stakes - LEAST_STAKES);
    double importance = certainty < CERTAINTY_OF_A_LIE ? stakes : IMPORTANCE_OF_A_LIE;
    lie->importance = millionths_from(importance);
    lie->valence = millionths_from(-badness * certainty * stakes / importance);
}

static void remember(struct world *world, struct entity *npc, struct falsehood falsehood)
{
    struct terms *terms = &world->terms;
    double badness = world_rules_of(world, npc)->opinion.lie;
    if (falsehood.certainty < LEAST_CERTAINTY || badness == 0 ||
        remembers(npc, id_of(terms, npc, &falsehood, falsehood.certainty)) ||
        remembers(npc, id_of(terms, npc, &falsehood, 1)))
        return;
    double suspected = suspicion(world, npc, &falsehood);
    falsehood.certainty = fmin(falsehood.certainty * suspected, 1);
    if (falsehood.certainty == 1 && suspected >= SUSPICION_OF_A_HABIT)
        falsehood.most_stakes = STAKES_OF_A_HABIT;
    struct episode lie = {id_of(terms, npc, &falsehood, falsehood.certainty),
                          .start = falsehood.t,
                          .end = falsehood.t,
                          .count = 1,
                          .level = 1,
                          .via = VIA_SAW};
    grade(&lie, &falsehood, badness);
    lie.task = task_of(terms, &falsehood);
    lie.actor = falsehood.words->source;
    lie.target = npc->id;
    lie.place = falsehood.words->place;
    lie.data = data_of(terms, &falsehood);
    objects_add(&lie.objects, NULL, falsehood.about, 1);
    lie.objects.own_size = lie.objects.size;
    struct evidence grounds = evidence_first_hand(EVIDENCE_OBSERVATION, lie.start, 0, 0);
    appraisal_add(world, npc, &lie, &grounds);
    objects_free(&lie.objects, NULL);
    terms_release(terms, lie.task);
    terms_release(terms, lie.data);
}

static bool was_told_by_somebody(const struct world *world, const struct entity *npc,
                                 const struct evidence *piece)
{
    return piece->recalled_type == EVIDENCE_STATEMENT && piece->source &&
           piece->source != npc->id && !terms_is_someone(&world->terms, piece->source);
}

// From the conviction of the words: their strength, without the NPC's trust in the teller.
static double certainty_by_tone(const struct world *world, const struct entity *npc,
                                const struct evidence *words, bool is_lasting)
{
    const struct rules *rules = world_rules_of(world, npc);
    double firm = FIRM_CONVICTION * rules->evidence.statement *
                  opinion_trust(rules, opinion_regard(world, npc, words->source));
    if (words->strength < firm)
        return rules->opinion.slip * words->strength / firm;
    return rules->opinion.slip * (is_lasting ? SLIPS_IN_A_FIRM_FALSEHOOD : 1);
}

static void doubt_fact(struct world *world, struct entity *npc, term_id subject, term_id attr,
                       const struct evidence *words, int64_t seen_at)
{
    const struct rules *rules = world_rules_of(world, npc);
    double hours =
        24 * fabs((double)seen_at - (double)words->t) / (double)rules->calendar.day_length;
    bool is_lasting = attribute_table_find(&rules->attributes, &world->terms, attr)->lasting;
    double certainty =
        words->source == subject ? 1 : certainty_by_tone(world, npc, words, is_lasting);
    if (!is_lasting)
        certainty /= 1 + hours / rules->beliefs.change_hours;
    remember(world, npc,
             (struct falsehood){words, max_i64(seen_at, words->t), subject, "attr", attr, certainty,
                                STAKES_OF_A_FACT});
}

// What the NPC has seen for itself was true once, so whoever says it is only behind the times.
static bool was_seen(const struct facet *facet, unsigned candidate)
{
    return facet_has_evidence(facet, candidate, EVIDENCE_OBSERVATION);
}

void liars_compare(struct world *world, struct entity *npc, term_id subject,
                   const struct facet *facet, term_id value, const struct evidence *piece)
{
    if (!facet_value(facet) || (facet->flags & FACET_WHEREABOUTS))
        return;
    if (was_told_by_somebody(world, npc, piece) && facet->observed_at != FACET_NEVER_OBSERVED &&
        was_seen(facet, 0) && !was_seen(facet, facet_find_candidate(facet, value)))
        doubt_fact(world, npc, subject, facet->attr, piece, facet->observed_at);
    for (unsigned i = 0; piece->type == EVIDENCE_OBSERVATION && i < facet->piece_count; i++) {
        const struct evidence *words = &facet->pieces[i];
        if (facet->candidates[words->candidate].value != value &&
            was_told_by_somebody(world, npc, words) && words->t >= facet->observed_at &&
            !was_seen(facet, words->candidate))
            doubt_fact(world, npc, subject, facet->attr, words, piece->t);
    }
}

void liars_doubt_blame(struct world *world, struct entity *npc, const struct episode *seen,
                       term_id blamed, const struct evidence *words)
{
    const struct terms *terms = &world->terms;
    if (!was_told_by_somebody(world, npc, words))
        return;
    term_id teller = words->source;
    bool was_there = teller == seen->actor || episode_is_with(terms, seen, teller) ||
                     episode_was_seen_by(terms, seen, teller);
    remember(world, npc,
             (struct falsehood){words, words->t, blamed, "task", task_name(terms, seen->task),
                                was_there ? 1 : world_rules_of(world, npc)->opinion.slip,
                                STAKES_OF_A_DEED});
}
