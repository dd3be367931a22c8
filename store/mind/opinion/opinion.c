#include "store/mind/opinion/opinion.h"

#include "store/base/exponential.h"
#include "store/mind/belief/relations.h"
#include "store/mind/opinion/amends.h"
#include "store/mind/opinion/masks.h"
#include "store/mind/opinion/residues.h"
#include "store/mind/opinion/tallies.h"

// By kind: all that is held against a subject, and the share of that which counts.
struct reckoning {
    double deeds[WEIGHT_KIND_COUNT], residue[WEIGHT_KIND_COUNT], share[WEIGHT_KIND_COUNT];
};

static bool mask_passes_on(struct mask mask, enum weight_kind kind)
{
    return mask.is_certain || weight_kind_is_bad(kind);
}

static void reckon(struct reckoning *reckoning, const struct world *world, const struct entity *npc,
                   struct mask whose)
{
    struct tally tally = tallies_find(tallies_of(world, npc), whose.id);
    struct residue residue =
        residues_find(world, npc, world_rules_of(world, npc), whose.id, world->today);
    const double left[WEIGHT_KIND_COUNT] = {fmax(residue.amount, 0), fmin(residue.amount, 0),
                                            fmax(residue.small, 0), fmin(residue.small, 0)};
    for (enum weight_kind kind = 0; kind < WEIGHT_KIND_COUNT; kind++) {
        if (mask_passes_on(whose, kind)) {
            reckoning->deeds[kind] += (double)tally.sums[kind] / MILLION;
            reckoning->residue[kind] += left[kind];
        }
    }
}

// It counts in full up to half of the most, and then ever less.
static double pooled(double weight, double most)
{
    double half = most / 2;
    double beyond = fabs(weight) - half;
    if (beyond <= 0)
        return weight;
    return half > 0 ? copysign(half + half * portable_tanh(beyond / half), weight) : 0;
}

// Gives the score.
static double settle(struct reckoning *reckoning, const struct rules *rules)
{
    double sum = 0;
    for (enum weight_kind kind = 0; kind < WEIGHT_KIND_COUNT; kind++) {
        double whole = reckoning->deeds[kind] + reckoning->residue[kind];
        reckoning->share[kind] = 1;
        if (kind >= WEIGHT_SMALL_GOOD && whole != 0)
            reckoning->share[kind] = pooled(whole, rules->opinion.small_deeds) / whole;
        sum += whole * reckoning->share[kind];
    }
    return sum != 0 ? portable_tanh(sum) : 0;
}

// Gives the subject's masks, for the caller to close.
static struct buffer reckon_with_masks(struct reckoning *reckoning, const struct world *world,
                                       const struct entity *npc, term_id subject)
{
    struct buffer masks = masks_of(world, npc, subject);
    for (size_t i = 0; i < BUFFER_COUNT(&masks, struct mask); i++) {
        if (BUFFER_ITEMS(&masks, struct mask)[i].id != subject)
            reckon(reckoning, world, npc, BUFFER_ITEMS(&masks, struct mask)[i]);
    }
    reckon(reckoning, world, npc, (struct mask){subject, true});
    return masks;
}

double opinion_score(const struct world *world, const struct entity *npc, term_id subject)
{
    if (subject == npc->id)
        return 0;
    struct reckoning reckoning = {0};
    struct buffer masks = reckon_with_masks(&reckoning, world, npc, subject);
    buffer_close(&masks);
    return settle(&reckoning, world_rules_of(world, npc));
}

static int weightiest_first(const void *first, const void *second)
{
    const struct reason *a = first;
    const struct reason *b = second;
    int order = ORDER(fabs(b->weight), fabs(a->weight));
    return order ? order : ORDER(b->episode.id, a->episode.id);
}

struct explanation {
    const struct world *world;
    const struct entity *npc;
    term_id subject;
    struct keymap masked_ids;
    struct buffer masks; // one for each of those
    struct reckoning reckoning;
    struct keymap amended_keys;
    struct buffer amends; // an episode for each of those
};

static bool is_own_deed(const struct explanation *all, const struct episode *episode)
{
    return episode->via == VIA_SELF && all->subject == all->npc->id && !episode->amends;
}

// The tallies leave out what an NPC has done itself.
static void reckon_own_deeds(struct explanation *all)
{
    struct history_reader reader = history_read(&all->npc->mind->history);
    while (history_next(&reader)) {
        const struct episode *episode = history_whole(&reader);
        if (!is_own_deed(all, episode))
            continue;
        struct weight_of_deed weight =
            weigh_deed(all->world, all->npc, world_rules_of(all->world, all->npc), episode);
        all->reckoning.deeds[weight.kind] += (double)weight.actor / MILLION;
    }
}

static bool is_held_against(const struct explanation *all, term_id id, enum weight_kind kind)
{
    uint32_t place = keymap_find(&all->masked_ids, id);
    return id == all->subject ||
           (place != KEYMAP_ABSENT &&
            mask_passes_on(BUFFER_ITEMS(&all->masks, const struct mask)[place], kind));
}

static double weight_against(const struct explanation *all, const struct episode *episode)
{
    const struct world *world = all->world;
    struct weight_of_deed weight =
        weigh_deed(world, all->npc, world_rules_of(world, all->npc), episode);
    int64_t sum = 0;
    uint32_t place = 0;
    for (term_id id; (id = deed_next_blamed(&world->terms, episode, all->npc->id, &place));) {
        if (is_held_against(all, id, weight.kind))
            sum += place == 1 ? weight.actor : weight.accomplice;
    }
    return (double)sum / MILLION * all->reckoning.share[weight.kind];
}

static void offer(struct opinion *opinion, const struct episode *episode, double weight)
{
    if (weight == 0)
        return;
    opinion->total++;
    shortlist_offer(&opinion->storage, &(struct reason){*episode, weight});
}

// While the NPC remembers the amends, they are shown beside the whole of the deed.
static void explain(struct opinion *opinion, const struct explanation *all, struct episode deed)
{
    double weight = weight_against(all, &deed);
    uint32_t place =
        deed.flags & EPISODE_AMENDED ? keymap_find(&all->amended_keys, deed.key) : KEYMAP_ABSENT;
    if (place == KEYMAP_ABSENT) {
        offer(opinion, &deed, weight);
        return;
    }
    struct episode unamended = deed;
    unamended.flags &= (uint16_t)~EPISODE_AMENDED;
    double whole = weight_against(all, &unamended);
    offer(opinion, &deed, whole);
    offer(opinion, BUFFER_ITEMS(&all->amends, struct episode) + place, weight - whole);
}

struct opinion opinion_of(const struct world *world, const struct entity *npc, term_id subject,
                          size_t limit)
{
    struct explanation all = {world, npc, subject, .masked_ids = keymap_of(0)};
    all.masks = reckon_with_masks(&all.reckoning, world, npc, subject);
    for (size_t i = 0; i < BUFFER_COUNT(&all.masks, struct mask); i++)
        keymap_add(&all.masked_ids, BUFFER_ITEMS(&all.masks, struct mask)[i].id);
    all.amended_keys = amends_list(npc, &all.amends);
    if (subject == npc->id)
        reckon_own_deeds(&all);
    struct opinion opinion = {settle(&all.reckoning, world_rules_of(world, npc)),
                              .storage = SHORTLIST(struct reason, limit, weightiest_first)};
    for (enum weight_kind kind = 0; kind < WEIGHT_KIND_COUNT; kind++)
        opinion.residue += all.reckoning.residue[kind] * all.reckoning.share[kind];
    struct history_reader reader = history_read(&npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if ((head->via != VIA_SELF || subject == npc->id) &&
            (weight_counts(history_whole(&reader)) || is_own_deed(&all, head)))
            explain(&opinion, &all, *head);
    }
    opinion.reasons = shortlist_finish(&opinion.storage);
    opinion.count = opinion.storage.count;
    buffer_close(&all.masks);
    buffer_close(&all.amends);
    keymap_close(&all.masked_ids);
    keymap_close(&all.amended_keys);
    return opinion;
}

void opinion_close(struct opinion *opinion)
{
    shortlist_close(&opinion->storage);
}

struct reckonings {
    struct keymap subjects;
    struct buffer items; // one for each of those
};

static struct reckoning *open_reckoning(struct reckonings *all, term_id subject)
{
    uint32_t place = keymap_add(&all->subjects, subject);
    static const struct reckoning blank;
    if (place == BUFFER_COUNT(&all->items, struct reckoning))
        BUFFER_PUSH(&all->items, blank);
    return BUFFER_ITEMS(&all->items, struct reckoning) + place;
}

// It adds up in the same order as opinion_score, but looks for the masks only once.
struct buffer opinion_scores(struct world *world, const struct entity *npc)
{
    struct terms *terms = &world->terms;
    struct reckonings all = {keymap_of(0)};
    struct buffer masks = masks_of_all(world, npc);
    for (size_t i = 0; i < BUFFER_COUNT(&masks, struct mask); i++) {
        struct mask mask = BUFFER_ITEMS(&masks, struct mask)[i];
        struct text name = terms_text(terms, mask.wearer);
        term_id wearer =
            name.size > 0 && name.size <= NAME_MAX_BYTES ? terms_borrow(terms, TERM_ID, name) : 0;
        if (wearer && wearer != mask.id)
            reckon(open_reckoning(&all, wearer), world, npc, mask);
    }
    const struct tallies *tallies = tallies_of(world, npc);
    for (uint32_t i = 0; i < tallies->count; i++)
        open_reckoning(&all, tallies->items[i].subject);
    const struct sorted_map *residues = &beliefs_of(npc)->residues;
    for (uint32_t i = 0; i < residues->count; i++)
        open_reckoning(&all, ((const struct residue *)residues->records)[i].subject.id);

    struct buffer scores = {0};
    for (uint32_t i = 0; i < all.subjects.count; i++) {
        term_id subject = (term_id)all.subjects.keys[i];
        struct reckoning *reckoning = open_reckoning(&all, subject);
        reckon(reckoning, world, npc, (struct mask){subject, true});
        struct scored scored = {subject, settle(reckoning, world_rules_of(world, npc))};
        BUFFER_PUSH(&scores, scored);
    }
    buffer_close(&masks);
    buffer_close(&all.items);
    keymap_close(&all.subjects);
    return scores;
}

double opinion_regard(const struct world *world, const struct entity *npc, term_id other)
{
    double regard = millionths_value(relation_to(world, npc, other).affinity) +
                    world_rules_of(world, npc)->opinion.sway * opinion_score(world, npc, other);
    return fmin(fmax(regard, -1), 1);
}

double opinion_trust(const struct rules *rules, double regard)
{
    return regard != 0 ? portable_pow(rules->evidence.trust_base, regard) : 1;
}
