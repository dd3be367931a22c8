// A world's rules: the defaults, then the rules file, then its overrides, in a form that is quick
// to read.
#pragma once

#include "store/base/fault.h"
#include "store/rules/calendar.h"
#include "store/rules/file_layer.h"
#include "store/rules/named_rules.h"

#include <jansson.h>

// The most that any rules allow.
#define OBJECTS_MAX 1024
#define FACET_MAX_LISTED 16

#define CONVERSATION_MAX_TOPICS 64
#define CONVERSATION_MAX_REMARKS 16

#define TIMING_MAX_BAGS 64 // of one kind

struct phrasebook;

struct bag_rules {
    int64_t kept;
    double factor, closed_factor, threshold;
};

// Never changed once built, so a night that is still being swept can keep the rules it began with.
// rule_table.c says what each one means.
struct rules {
    struct shared shared;
    int64_t seed; // read it from the world's own rules, as an archetype's may be borrowed
    int64_t max_jump_days, max_skip_days;
    struct calendar calendar;
    struct {
        millionths importance;
        double continue_minutes;
    } episodes;
    struct {
        bool as_in_paper;
        millionths threshold, landmark;
    } forgetting;
    struct {
        int64_t per_look;
        millionths salience;
        millionths threshold;
        double minutes;
    } attention;
    struct {
        bool chronobags, learn, only_uncommon;
        struct bag_rules day, pair, week, usual;
        double slope, gain, importance_gain, plain_importance, commonplace, commonplace_scale;
        double rate, clock_budget, context_budget, after_hours;
        struct weight_table during, after; // only their names count
    } timing;
    struct {
        double fallibility, lying;
        bool eyes_win;
        double decay, rival_share, notice_chance, volatility, peak_divisor;
        double mutation, transference, confabulation;
        double change_hours;
        int64_t whereabouts_days;
    } beliefs;
    struct {
        double reflection, observation, implant, statement, error, retelling;
        double trust_base, least_conviction, most_conviction;
        double distrust, own_word, one_voice;
    } evidence;
    struct {
        struct weight_table kinds;
        double affinity, romance, prestige, own_place;
    } salience;
    struct attribute_table attributes;
    struct {
        int64_t least_topics, attributes, news_days, repeat_days;
        double topics_factor, extroversion, news_factor, repeat_factor;
        double lie_chance, spite, vanity, denial, shielding, slander;
        millionths asked;
        double eavesdropping, strangers;
    } conversation;
    struct {
        millionths importance, fading, secret_affinity;
        double interest, transference, loyalty;
        int64_t per_conversation;
    } rumours;
    struct {
        millionths importance, note_importance;
        double novelty;
    } speech;
    struct {
        double hearsay, target, residue, residue_decay;
        millionths grave, great;
        double small_deeds, accomplice, amends, sway, lie, slip;
        struct weight_table ties;
    } opinion;
    struct phrasebook *phrases;
    struct archetype_table archetypes;
    struct {
        int64_t episodes, lines, pinned, held_objects, attributes;
        int64_t sightings, storings, activities, habits, routines, levels;
        int64_t facets, evidence, relations, residues, lies, told, shared_deeds, saves;
        int64_t audience, groups, members, notices;
        int64_t name_bytes, text_bytes, data_bytes, nesting, path_levels, objects, with, witnesses;
    } limits;

    int64_t continue_ticks, attention_ticks, max_jump_ticks; // derived
    struct dial dial;                                        // derived
    uint64_t serial; // no other rules in this process have had it
    struct file_layer *file;
    json_t *overrides, *fixed; // dotted name to value. The second has each fixed rule
    struct rules *lender; // held, or NULL: the file's rules alone, whose large tables these may use
};

// The caller gets one reference.
struct rules *rules_default(void);

// `base` with `changes` merged in, or NULL with a fault. Keys may be nested or dotted, and a null
// removes an override.
struct rules *rules_with(const struct rules *base, json_t *changes, struct fault *fault);

// The defaults with a rules file, which is a map like `changes` above.
struct rules *rules_of_file(json_t *map, struct fault *fault);

// `rules` with the file of `filed` in place of its own, or NULL if the overrides do not fit that.
// Once the world has `begun`, fixed rules stay as they are. If either happens, `*whole` is false
// and the fault says why.
struct rules *rules_with_file(struct rules *rules, struct rules *filed, bool begun, bool *whole,
                              struct fault *fault);

// What it counts for to keep both, against RULE_CHANGES_MANY. Another file may be megabytes.
#define RULE_CHANGES_MANY 32
static inline unsigned rules_weigh_change(const struct rules *a, const struct rules *b)
{
    return a == b ? 0 : a->file == b->file ? 1 : RULE_CHANGES_MANY / 4;
}

struct rules *rules_retain(struct rules *rules);
void rules_release(struct rules *rules);

// The name of a rule that a world may not change once time has begun and that differs, or NULL.
const char *rules_fixed_difference(const struct rules *a, const struct rules *b);

// Every rule, nested. The caller gets the reference.
json_t *rules_in_full(struct rules *rules);

// Appends the file and the overrides as JSON, equal if they are. It only refers to the `known`
// file, which may be NULL.
void rules_spell(const struct rules *rules, const struct file_layer *known, struct buffer *out);

// Reads what rules_spell wrote, or gives NULL with a fault.
struct rules *rules_parse(struct text spelling, struct file_layer *known, struct fault *fault);
