#include "store/mind/speech/fading.h"

#include "store/base/shortlist.h"
#include "store/english/stems.h"
#include "store/mind/episodic/forgetting.h"

// A word is new unless it is among about this many that came before.
#define STEMS_RECALLED 3000
#define MOST_LINES_RECALLED 500
#define NOVELTY_OF_A_WORD 10

unsigned fading_novelty(const struct speech *speech, struct text stems)
{
    struct keymap fresh = keymap_of(stems.size); // sparse, as most look-ups fail
    for (size_t at = 0; at < stems.size; at += STEM_BYTES) {
        stem each = stem_load(stems.data + at);
        if (stem_kind_of(each) == STEM_PLAIN)
            keymap_add(&fresh, each);
    }
    uint32_t *uses = heap_zeroed(NULL, (fresh.count + 1) * sizeof *uses);
    for (uint32_t lines = 0, read = 0; fresh.count > 0 && lines < speech->count &&
                                       lines < MOST_LINES_RECALLED && read < STEMS_RECALLED;
         lines++) {
        const struct saying *saying = speech->lines[speech->count - 1 - lines].saying;
        for (size_t at = 0; at < saying->stems_size; at += STEM_BYTES, read++) {
            uint32_t place = keymap_find(&fresh, stem_load(saying->bytes + at));
            if (place != KEYMAP_ABSENT)
                uses[place]++;
        }
    }
    double words = 0;
    for (uint32_t i = 0; i < fresh.count; i++)
        words += 1.0 / (1 + uses[i]);
    heap_free(NULL, uses);
    keymap_close(&fresh);
    return (unsigned)fmin(words * NOVELTY_OF_A_WORD, NOVELTY_MAX);
}

// What stands for its importance in the formula of forgetting, in millionths.
static int64_t weight_of(const struct kept_line *line, const struct rules *rules)
{
    double words = (double)line->novelty / NOVELTY_OF_A_WORD;
    return (int64_t)(line->importance * (1 + rules->speech.novelty * words * words));
}

static int64_t age_of(const struct speech *speech, const struct kept_line *line,
                      const struct rules *rules, int64_t today)
{
    const struct line_exchange *source = speech_source(speech, line);
    return today - calendar_day(&rules->calendar, source ? source->t : line->saying->t);
}

static double strength_of(const struct speech *speech, const struct kept_line *line,
                          const struct rules *rules, int64_t today)
{
    return (double)weight_of(line, rules) / MILLION /
           sqrt((double)max_i64(age_of(speech, line, rules, today), 1));
}

double fading_retention(const struct speech *speech, const struct kept_line *line,
                        const struct rules *rules, int64_t today)
{
    return fmin(strength_of(speech, line, rules, today), 1);
}

struct loss {
    const struct speech *speech;
    const struct rules *rules;
    int64_t today;
};

static bool has_faded(const struct kept_line *line, const void *context)
{
    const struct loss *loss = context;
    return !line->is_pinned && line->importance < loss->rules->forgetting.landmark &&
           age_of(loss->speech, line, loss->rules, loss->today) >
               forgetting_last_age(weight_of(line, loss->rules), 1, loss->rules);
}

bool fading_pass(struct world *world, struct entity *npc, const struct rules *rules, int64_t today)
{
    struct speech *speech = npc->mind->speech;
    return speech_remove_if(world, speech, has_faded, &(struct loss){speech, rules, today}) > 0;
}

// At the cap, a line that the game called important outlasts any that was only new.
enum tier {
    TIER_ORDINARY,
    TIER_IMPORTANT,
    TIER_LANDMARK,
};

struct rank {
    enum tier tier;
    uint32_t place;
    double strength;
    uint64_t id;
};

static enum tier tier_of(const struct kept_line *line, const struct rules *rules)
{
    millionths importance = line->importance;
    return importance >= rules->forgetting.landmark ? TIER_LANDMARK
           : importance > rules->speech.importance  ? TIER_IMPORTANT
                                                    : TIER_ORDINARY;
}

static int weakest_first(const void *first, const void *second)
{
    const struct rank *a = first;
    const struct rank *b = second;
    if (a->tier != b->tier)
        return ORDER(a->tier, b->tier);
    return a->strength != b->strength ? ORDER(a->strength, b->strength) : ORDER(a->place, b->place);
}

static bool is_listed(const struct kept_line *line, const void *ids)
{
    return keymap_find(ids, line->saying->id) != KEYMAP_ABSENT;
}

// The more somebody has talked, the less each of their lines counts. So one who floods a mind
// pushes out their own lines, and not everybody else's.
static struct keymap choose_weakest(const struct entity *npc, const struct loss *loss, size_t count)
{
    const struct speech *speech = loss->speech;
    struct keymap partners = keymap_of(0);
    uint32_t *shares = heap_zeroed(NULL, speech->count * sizeof *shares);
    for (uint32_t i = 0; i < speech->count; i++)
        shares[keymap_add(&partners, line_partner(&speech->lines[i], npc->id))]++;
    struct shortlist weakest = SHORTLIST(struct rank, count, weakest_first);
    for (uint32_t i = 0; i < speech->count; i++) {
        const struct kept_line *line = &speech->lines[i];
        double share = shares[keymap_find(&partners, line_partner(line, npc->id))];
        if (!line->is_pinned)
            shortlist_offer(
                &weakest,
                &(struct rank){tier_of(line, loss->rules), i,
                               fading_retention(speech, line, loss->rules, loss->today) / share,
                               line->saying->id});
    }
    const struct rank *ranks = shortlist_finish(&weakest);
    struct keymap ids = keymap_of(weakest.count);
    for (size_t i = 0; i < weakest.count; i++)
        keymap_add(&ids, ranks[i].id);
    shortlist_close(&weakest);
    heap_free(NULL, shares);
    keymap_close(&partners);
    return ids;
}

bool fading_enforce_cap(struct world *world, struct entity *npc, const struct rules *rules,
                        int64_t today)
{
    struct speech *speech = npc->mind->speech;
    if (speech->count <= rules->limits.lines)
        return false;
    struct keymap ids = choose_weakest(npc, &(struct loss){speech, rules, today},
                                       shortlist_excess(speech->count, rules->limits.lines));
    bool any = speech_remove_if(world, speech, is_listed, &ids) > 0;
    keymap_close(&ids);
    return any;
}
