#include "store/mind/opinion/residues.h"

#include "store/base/shortlist.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/opinion/weight.h"

#define FAINTEST_RESIDUE 0.0005
// More than so many times the rule `opinion.small_deeds` would add nothing, and only last longer.
#define MOST_POOLS 3

static struct residue *find_residue(const struct world *world, const struct entity *npc,
                                    term_id subject)
{
    return sorted_map_find(&beliefs_of(npc)->residues, sizeof(struct residue), &world->terms,
                           subject);
}

static struct residue aged(struct residue residue, const struct rules *rules, int64_t day)
{
    double factor = compound(rules->opinion.residue_decay, day - residue.day);
    double *amounts[] = {&residue.amount, &residue.small};
    for (size_t i = 0; i < COUNT_OF(amounts); i++)
        *amounts[i] = fabs(*amounts[i] * factor) < FAINTEST_RESIDUE ? 0 : *amounts[i] * factor;
    residue.day = day;
    return residue;
}

struct residue residues_find(const struct world *world, const struct entity *npc,
                             const struct rules *rules, term_id subject, int64_t day)
{
    const struct residue *residue = find_residue(world, npc, subject);
    return residue ? aged(*residue, rules, day) : (struct residue){0};
}

static void add_to(struct residue *residue, const struct rules *rules, struct residue added)
{
    double most = MOST_POOLS * rules->opinion.small_deeds;
    *residue = aged(*residue, rules, added.day);
    residue->amount += added.amount;
    residue->small = fmin(fmax(residue->small + added.small, -most), most);
}

static struct residue *open_residue(struct new_residues *fresh, struct world *world,
                                    const struct entity *npc, term_id subject)
{
    if (!fresh->places.keys)
        fresh->places = keymap_of(0);
    struct residue *residue = find_residue(world, npc, subject);
    if (residue)
        return residue;
    uint32_t place = keymap_add(&fresh->places, subject);
    if (place == BUFFER_COUNT(&fresh->items, struct residue)) {
        struct residue blank = {map_key_of(&world->terms, terms_retain(&world->terms, subject))};
        BUFFER_PUSH(&fresh->items, blank);
    }
    return BUFFER_ITEMS(&fresh->items, struct residue) + place;
}

void residues_keep(struct new_residues *fresh, struct world *world, struct entity *npc,
                   const struct episode *episode, const struct rules *rules, int64_t day)
{
    if (!weight_counts(episode))
        return;
    beliefs_edit(world, npc);
    struct weight_of_deed weight = weigh_deed(world, npc, rules, episode);
    uint32_t place = 0;
    for (term_id id; (id = deed_next_blamed(&world->terms, episode, npc->id, &place));) {
        struct residue added = {.day = day};
        *(weight.kind >= WEIGHT_SMALL_GOOD ? &added.small : &added.amount) =
            rules->opinion.residue * (double)(place == 1 ? weight.actor : weight.accomplice) /
            MILLION;
        add_to(open_residue(fresh, world, npc, id), rules, added);
    }
}

static struct ranked rank_of(const struct sorted_map *residues, uint32_t place,
                             const struct rules *rules, int64_t day)
{
    struct residue residue = aged(((const struct residue *)residues->records)[place], rules, day);
    return (struct ranked){fabs(residue.amount) + fabs(residue.small), place};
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

void residues_settle(struct new_residues *fresh, struct world *world, struct entity *npc,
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

void residues_add(struct world *world, struct entity *npc, term_id subject, struct residue added)
{
    const struct rules *rules = world_rules_of(world, npc);
    struct sorted_map *residues = &beliefs_edit(world, npc)->residues;
    add_to(sorted_map_open(residues, sizeof added, &world->terms, subject), rules,
           aged(added, rules, world->today));
    enforce_cap(world, npc, rules, world->today);
}

void residues_clear(struct world *world, struct entity *npc, term_id subject)
{
    struct residue *residue = find_residue(world, npc, subject);
    if (residue)
        sorted_map_remove(&beliefs_edit(world, npc)->residues, sizeof *residue, &world->terms,
                          residue);
}

void residues_tidy(const struct night_pass *night)
{
    drop_up_to(night->world, night->npc, (struct ranked){0, UINT32_MAX}, night->rules,
               night->morning);
}

int64_t residues_next_day(const struct entity *npc, const struct rules *rules)
{
    int64_t day = INT64_MAX;
    struct history_reader reader = history_read(&npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via != VIA_SELF && weight_counts(history_whole(&reader)))
            day = min_i64(day, forgetting_day(head, rules));
    }
    return day;
}
