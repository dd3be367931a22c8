#include "store/mind/belief/opinion.h"

#include "store/base/exponential.h"
#include "store/mind/episodic/forgetting.h"

#define FAINTEST_RESIDUE 0.0005

static double weight_of(const struct episode *episode, term_id npc, const struct rules *rules)
{
    return millionths_value(episode->valence) * millionths_value(episode->importance) *
           (episode->via == VIA_HEARD ? rules->opinion.hearsay : 1) *
           (episode->target == npc ? rules->opinion.target : 1);
}

static struct residue *find_residue(const struct world *world, const struct entity *npc,
                                    term_id subject)
{
    return sorted_map_find(&beliefs_of(npc)->residues, sizeof(struct residue), &world->terms,
                           subject);
}

// `residue` may be NULL.
static double amount_on(const struct residue *residue, const struct rules *rules, int64_t day)
{
    double amount =
        residue ? residue->amount * compound(rules->opinion.residue_decay, day - residue->day) : 0;
    return fabs(amount) < FAINTEST_RESIDUE ? 0 : amount;
}

static int weightiest_first(const void *first, const void *second)
{
    const struct reason *a = first;
    const struct reason *b = second;
    int order = ORDER(fabs(b->weight), fabs(a->weight));
    return order ? order : ORDER(b->episode.id, a->episode.id);
}

struct opinion opinion_of(const struct world *world, const struct entity *npc, term_id subject,
                          size_t limit)
{
    struct opinion opinion = {
        .residue =
            amount_on(find_residue(world, npc, subject), world_rules_of(world, npc), world->today),
        .storage = SHORTLIST(struct reason, limit, weightiest_first),
    };
    double sum = opinion.residue;
    struct history_reader reader = history_read(&npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via == VIA_SELF && subject != npc->id)
            continue;
        struct reason reason = {*history_whole(&reader)};
        reason.weight = weight_of(&reason.episode, npc->id, world_rules_of(world, npc));
        if (reason.weight == 0 || episode_actor(&reason.episode, npc->id) != subject)
            continue;
        sum += reason.weight;
        opinion.total++;
        shortlist_offer(&opinion.storage, &reason);
    }
    opinion.score = portable_tanh(sum);
    opinion.reasons = shortlist_finish(&opinion.storage);
    opinion.count = opinion.storage.count;
    return opinion;
}

void opinion_close(struct opinion *opinion)
{
    shortlist_close(&opinion->storage);
}

static void drop_faintest(struct world *world, struct sorted_map *residues,
                          const struct rules *rules, int64_t day)
{
    struct residue *all = residues->records;
    struct residue *faintest = all;
    for (struct residue *each = all; each < all + residues->count; each++) {
        if (fabs(amount_on(each, rules, day)) < fabs(amount_on(faintest, rules, day)))
            faintest = each;
    }
    sorted_map_remove(residues, sizeof *faintest, &world->terms, faintest);
}

void opinion_keep_residue(struct world *world, struct entity *npc, const struct episode *episode,
                          const struct rules *rules, int64_t day)
{
    if (!opinion_would_keep_residue(episode))
        return;
    struct sorted_map *residues = &beliefs_edit(world, npc)->residues;
    struct residue *residue =
        sorted_map_open(residues, sizeof *residue, &world->terms, episode->actor);
    residue->amount = amount_on(residue, rules, day) +
                      rules->opinion.residue * weight_of(episode, npc->id, rules);
    residue->day = day;
    while (residues->count > rules->limits.residues)
        drop_faintest(world, residues, rules, day);
}

void opinion_clear_residue(struct world *world, struct entity *npc, term_id subject)
{
    struct residue *residue = find_residue(world, npc, subject);
    if (residue)
        sorted_map_remove(&beliefs_edit(world, npc)->residues, sizeof *residue, &world->terms,
                          residue);
}

void opinion_tidy(const struct night_pass *night)
{
    const struct sorted_map *residues = &night->npc->mind->beliefs->residues;
    for (uint32_t i = residues->count; i-- > 0;) {
        const struct residue *residue = (const struct residue *)residues->records + i;
        if (amount_on(residue, night->rules, night->morning) == 0)
            opinion_clear_residue(night->world, night->npc, residue->subject.id);
    }
}

int64_t opinion_next_residue_day(const struct entity *npc, const struct rules *rules)
{
    int64_t day = INT64_MAX;
    struct history_reader reader = history_read(&npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via != VIA_SELF && opinion_would_keep_residue(history_whole(&reader)))
            day = min_i64(day, forgetting_day(head, rules));
    }
    return day;
}
