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

void opinion_keep_residue(struct new_residues *fresh, struct world *world, struct entity *npc,
                          const struct episode *episode, const struct rules *rules, int64_t day)
{
    if (!opinion_would_keep_residue(episode))
        return;
    beliefs_edit(world, npc);
    if (!fresh->places.keys)
        fresh->places = keymap_of(0);
    uint32_t place = keymap_find(&fresh->places, episode->actor);
    struct residue *residue = place == KEYMAP_ABSENT
                                  ? find_residue(world, npc, episode->actor)
                                  : BUFFER_ITEMS(&fresh->items, struct residue) + place;
    if (!residue) {
        struct residue blank = {
            map_key_of(&world->terms, terms_retain(&world->terms, episode->actor))};
        BUFFER_PUSH(&fresh->items, blank);
        residue = BUFFER_ITEMS(&fresh->items, struct residue) +
                  keymap_add(&fresh->places, episode->actor);
    }
    residue->amount = amount_on(residue, rules, day) +
                      rules->opinion.residue * weight_of(episode, npc->id, rules);
    residue->day = day;
}

static struct ranked rank_of(const struct sorted_map *residues, uint32_t place,
                             const struct rules *rules, int64_t day)
{
    const struct residue *all = residues->records;
    return (struct ranked){fabs(amount_on(&all[place], rules, day)), place};
}

static void drop_up_to(struct world *world, struct entity *npc, struct ranked last_to_go,
                       const struct rules *rules, int64_t day)
{
    struct sorted_map *residues = &npc->mind->beliefs->residues;
    struct residue *all = residues->records;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < residues->count; i++) {
        struct ranked rank = rank_of(residues, i, rules, day);
        if (ranked_weakest_first(&rank, &last_to_go) > 0)
            all[kept++] = all[i];
        else
            terms_release(&world->terms, all[i].subject.id);
    }
    npc->changed |= kept < residues->count;
    residues->count = kept;
}

static void enforce_cap(struct world *world, struct entity *npc, const struct rules *rules,
                        int64_t day)
{
    const struct sorted_map *residues = &npc->mind->beliefs->residues;
    if (residues->count <= rules->limits.residues)
        return;
    size_t excess = (size_t)(residues->count - rules->limits.residues);
    struct shortlist faintest = SHORTLIST(struct ranked, excess, ranked_weakest_first);
    for (uint32_t i = 0; i < residues->count; i++) {
        struct ranked rank = rank_of(residues, i, rules, day);
        shortlist_offer(&faintest, &rank);
    }
    const struct ranked *ranks = shortlist_finish(&faintest);
    drop_up_to(world, npc, ranks[excess - 1], rules, day);
    shortlist_close(&faintest);
}

void opinion_settle_residues(struct new_residues *fresh, struct world *world, struct entity *npc,
                             const struct rules *rules, int64_t day)
{
    if (!fresh->places.keys)
        return;
    sorted_map_add_all(&npc->mind->beliefs->residues, sizeof(struct residue), &world->terms,
                       fresh->items.data, fresh->places.count);
    enforce_cap(world, npc, rules, day);
    keymap_close(&fresh->places);
    buffer_close(&fresh->items);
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
    drop_up_to(night->world, night->npc, (struct ranked){0, UINT32_MAX}, night->rules,
               night->morning);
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
