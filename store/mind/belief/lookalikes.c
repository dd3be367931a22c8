#include "store/mind/belief/lookalikes.h"

// 0 for a facet that says nothing of what its subject is like.
static uint64_t feature_of(const struct facet_head *head)
{
    bool counts = head->believed.value && !(head->flags & FACET_WHEREABOUTS);
    return counts ? (uint64_t)head->attr << 32 | head->believed.value : 0;
}

static void build(struct lookalikes *lookalikes)
{
    const struct beliefs *beliefs = lookalikes->beliefs;
    struct holding {
        uint32_t feature, model;
    } *holdings = heap_zeroed(NULL, beliefs->held_count * sizeof *holdings);
    uint32_t count = 0;
    lookalikes->features = keymap_of(beliefs->names.labels.count);
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        for (struct facet_cursor at = facet_cursor_in(model_at(beliefs, i)); facet_next(&at);) {
            if (feature_of(&at.head))
                holdings[count++] =
                    (struct holding){keymap_add(&lookalikes->features, feature_of(&at.head)), i};
        }
    }
    size_t features = lookalikes->features.count;
    uint32_t *starts = lookalikes->starts =
        heap_zeroed(NULL, (features + 1 + count + beliefs->models.count) * sizeof *starts);
    lookalikes->holders = starts + features + 1;
    lookalikes->overlaps = lookalikes->holders + count;
    for (uint32_t i = 0; i < count; i++)
        starts[holdings[i].feature]++;
    for (size_t i = 0; i < features; i++)
        starts[i + 1] += starts[i];
    for (uint32_t i = count; i-- > 0;)
        lookalikes->holders[--starts[holdings[i].feature]] = holdings[i].model;
    heap_free(NULL, holdings);
}

void lookalikes_close(struct lookalikes *lookalikes)
{
    keymap_close(&lookalikes->features);
    heap_free(NULL, lookalikes->starts);
}

struct holders {
    const uint32_t *first, *end;
};

static struct holders holders_of(const struct lookalikes *lookalikes, const struct facet_head *head)
{
    const uint32_t *all = lookalikes->holders;
    uint32_t feature = keymap_find(&lookalikes->features, feature_of(head));
    if (feature == KEYMAP_ABSENT)
        return (struct holders){all, all};
    return (struct holders){all + lookalikes->starts[feature],
                            all + lookalikes->starts[feature + 1]};
}

const struct model *lookalikes_find(struct lookalikes *lookalikes, const struct model *model,
                                    struct lookalike_filter filter, dice_key dice)
{
    if (!lookalikes->starts)
        build(lookalikes);
    uint32_t *overlaps = lookalikes->overlaps;
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        for (struct holders left = holders_of(lookalikes, &at.head); left.first < left.end;)
            overlaps[*left.first++]++;
    }
    const struct model *closest = NULL;
    uint32_t most = 1;
    double best = 0;
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        for (struct holders left = holders_of(lookalikes, &at.head); left.first < left.end;
             left.first++) {
            uint32_t overlap = overlaps[*left.first];
            overlaps[*left.first] = 0;
            const struct model *other = model_at(lookalikes->beliefs, *left.first);
            if (overlap < most || other == model)
                continue;
            double score = overlap + dice_roll(dice_with(dice, other->subject.fingerprint)) / 2;
            if ((score > best || (score == best && other > closest)) &&
                (!filter.admits || filter.admits(other->subject.id, filter.context))) {
                closest = other;
                most = overlap;
                best = score;
            }
        }
    }
    return closest;
}
