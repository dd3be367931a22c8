// A treap by attribute, kind and value, in which each node sums the counts below it. Its shape
// depends on secret hashes, but a draw depends only on its order.
#include "store/world/census.h"

#include "store/base/dice.h"

enum {
    KEY_ATTR,
    KEY_KIND,
    KEY_VALUE,
    KEY_PARTS,
};

struct census_key {
    struct map_key parts[KEY_PARTS];
};

struct census_node {
    struct census_node *children[2];
    struct census_key key; // holds its terms
    int32_t count[CENSUS_VIEW_COUNT];
    int64_t sum[CENSUS_VIEW_COUNT];
    uint32_t priority;
};

struct census_deferral {
    struct census_key key; // holds its terms
    int32_t step;
};

static struct census_key key_of(const struct terms *terms, term_id attr, term_id kind,
                                term_id value)
{
    return (struct census_key){
        {map_key_of(terms, attr), map_key_of(terms, kind), map_key_of(terms, value)}};
}

static struct census_key retain_key(struct terms *terms, const struct census_key *key)
{
    for (size_t i = 0; i < KEY_PARTS; i++)
        terms_retain(terms, key->parts[i].id);
    return *key;
}

static void release_key(struct terms *terms, const struct census_key *key)
{
    for (size_t i = 0; i < KEY_PARTS; i++)
        terms_release(terms, key->parts[i].id);
}

static int compare_keys(const struct terms *terms, const struct census_key *a,
                        const struct census_key *b, size_t parts)
{
    int order = 0;
    for (size_t i = 0; i < parts && order == 0; i++)
        order = map_key_compare(terms, a->parts[i], b->parts[i]);
    return order;
}

static int64_t sum_of(const struct census_node *node, enum census_view view)
{
    return node ? node->sum[view] : 0;
}

static struct census_node *summed(struct census_node *node)
{
    for (enum census_view view = 0; view < CENSUS_VIEW_COUNT; view++)
        node->sum[view] =
            node->count[view] + sum_of(node->children[0], view) + sum_of(node->children[1], view);
    return node;
}

// Every key in `low` comes before every key in `high`.
static struct census_node *join(struct census_node *low, struct census_node *high)
{
    if (!low || !high)
        return low ? low : high;
    if (low->priority > high->priority) {
        low->children[1] = join(low->children[1], high);
        return summed(low);
    }
    high->children[0] = join(low, high->children[0]);
    return summed(high);
}

static struct census_node *new_node(struct terms *terms, const struct census_key *key)
{
    struct census_node *node = heap_zeroed(terms->heap, sizeof *node);
    node->key = retain_key(terms, key);
    dice_key priority = terms->seed;
    for (size_t i = 0; i < KEY_PARTS; i++)
        priority = dice_with(priority, key->parts[i].id);
    node->priority = (uint32_t)priority;
    return node;
}

// Returns the subtree's new root.
static struct census_node *add(struct census_node *node, struct terms *terms,
                               const struct census_key *key, const int32_t steps[CENSUS_VIEW_COUNT])
{
    if (!node)
        node = new_node(terms, key);
    int order = compare_keys(terms, key, &node->key, KEY_PARTS);
    if (order != 0) {
        bool side = order > 0;
        struct census_node *child = add(node->children[side], terms, key, steps);
        bool rises = child && child->priority > node->priority;
        node->children[side] = rises ? child->children[!side] : child;
        if (!rises)
            return summed(node);
        child->children[!side] = summed(node);
        return summed(child);
    }
    for (enum census_view view = 0; view < CENSUS_VIEW_COUNT; view++)
        node->count[view] += steps[view];
    if (node->count[CENSUS_NOW] != 0 || node->count[CENSUS_AT_MIDNIGHT] != 0)
        return summed(node);
    struct census_node *rest = join(node->children[0], node->children[1]);
    release_key(terms, &node->key);
    heap_free(terms->heap, node);
    return rest;
}

static void count_key(struct census *census, struct terms *terms, struct census_key key, int step,
                      bool sweeping)
{
    if (sweeping) {
        HEAP_RESERVE(terms->heap, census->deferred, census->deferred_capacity,
                     census->deferred_count + 1);
        census->deferred[census->deferred_count++] =
            (struct census_deferral){retain_key(terms, &key), step};
    }
    census->root = add(census->root, terms, &key, (int32_t[]){step, sweeping ? 0 : step});
}

static bool touches(const struct profile_change *change, term_id attr)
{
    for (uint32_t i = 0; i < change->profile.attribute_count; i++) {
        if (change->profile.attributes[i].name == attr)
            return true;
    }
    return term_list_has((struct term_list){change->unset, change->unset_count}, attr);
}

void census_count(struct census *census, struct terms *terms, const struct profile *profile,
                  const struct profile_change *change, int step, bool sweeping)
{
    for (uint32_t i = 0; profile && i < profile->attribute_count; i++) {
        const struct attribute *each = &profile->attributes[i];
        if (!each->value)
            continue;
        bool touched = touches(change, each->name);
        if (touched)
            count_key(census, terms, key_of(terms, each->name, 0, each->value), step, sweeping);
        if (profile->kind && (touched || change->profile.kind))
            count_key(census, terms, key_of(terms, each->name, profile->kind, each->value), step,
                      sweeping);
    }
}

void census_catch_up(struct census *census, struct terms *terms)
{
    for (uint32_t i = 0; i < census->deferred_count; i++) {
        const struct census_deferral *each = &census->deferred[i];
        census->root = add(census->root, terms, &each->key, (int32_t[]){0, each->step});
        release_key(terms, &each->key);
    }
    heap_free(terms->heap, census->deferred);
    *census = (struct census){census->root};
}

// The places, among all the values counted, of those that share the key's first `parts`.
struct places {
    int64_t first, count;
};

static struct places places_of(const struct census *census, const struct terms *terms,
                               enum census_view view, const struct census_key *key, size_t parts)
{
    int64_t bounds[2] = {0};
    for (int past = 0; past <= 1; past++) {
        for (const struct census_node *node = census->root; node;) {
            bool before = compare_keys(terms, &node->key, key, parts) < past;
            if (before)
                bounds[past] += sum_of(node->children[0], view) + node->count[view];
            node = node->children[before];
        }
    }
    return (struct places){bounds[0], bounds[1] - bounds[0]};
}

term_id census_draw(const struct census *census, const struct terms *terms,
                    const struct census_draw *draw, double roll)
{
    struct census_key key = key_of(terms, draw->attr, draw->kind, draw->except);
    struct places all = places_of(census, terms, draw->view, &key, KEY_VALUE);
    struct places excepted = places_of(census, terms, draw->view, &key, KEY_PARTS);
    if (all.count == excepted.count)
        return 0;
    int64_t place = all.first + (int64_t)(roll * (double)(all.count - excepted.count));
    if (place >= excepted.first)
        place += excepted.count;
    for (const struct census_node *node = census->root; node;) {
        int64_t before = sum_of(node->children[0], draw->view);
        int64_t through = before + node->count[draw->view];
        if (place >= before && place < through)
            return node->key.parts[KEY_VALUE].id;
        node = node->children[place >= through];
        place -= place >= through ? through : 0;
    }
    return 0;
}

bool census_dismantle(struct census *census, struct heap *heap)
{
    for (unsigned i = 0; i < FREES_A_STEP && census->root; i++) {
        struct census_node *root = census->root;
        struct census_node *low = root->children[0];
        census->root = low ? low : root->children[1];
        if (low) {
            root->children[0] = low->children[1];
            low->children[1] = root;
        } else {
            heap_free(heap, root);
        }
    }
    census->deferred = heap_resize(heap, census->deferred, 0);
    return !census->root;
}

static void mention_key(const struct census_key *key, uint32_t *mentions)
{
    for (size_t i = 0; i < KEY_PARTS; i++)
        mentions[key->parts[i].id]++;
}

static void mention_nodes(const struct census_node *node, uint32_t *mentions)
{
    for (; node; node = node->children[1]) {
        mention_key(&node->key, mentions);
        mention_nodes(node->children[0], mentions);
    }
}

void census_count_mentions(const struct census *census, uint32_t *mentions)
{
    mention_nodes(census->root, mentions);
    for (uint32_t i = 0; i < census->deferred_count; i++)
        mention_key(&census->deferred[i].key, mentions);
}
