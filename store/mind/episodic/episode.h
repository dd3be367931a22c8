// One level of one thing that an NPC did, or one deed that it knows of.
#pragma once

#include "store/base/number.h"
#include "store/mind/episodic/objects.h"

#define EPISODE_TERM_COUNT 12
#define EPISODE_MAX_ID (((uint64_t)1 << 53) - 1)

// Saved in checkpoints, as are the flags.
enum via {
    VIA_SELF,
    VIA_SAW,
    VIA_HEARD,
    VIA_COUNT,
};

extern const char *const via_names[VIA_COUNT];

enum episode_flag {
    EPISODE_PINNED = 1 << 0,
    EPISODE_HOLDS_PIN = 1 << 1, // an episode below it is pinned
    EPISODE_SECRET = 1 << 2,
    EPISODE_PARENT = 1 << 3, // it has had children, though they may be forgotten

    // These only matter while a later deed can still change the episode.
    EPISODE_OPEN = 1 << 4,       // on the task stack
    EPISODE_JOINABLE = 1 << 5,   // the latest with its path, and recent enough to continue
    EPISODE_REPEATABLE = 1 << 6, // the latest among its siblings, and plain enough to count
    EPISODE_RATED = 1 << 7,      // its importance was given, so children cannot lower it
    EPISODE_DETAILED = 1 << 8,   // it was given details of its own

    // These last too, but are rare, so only a whole episode has them and its head does not.
    EPISODE_DISGUISED = 1 << 9,      // the NPC did it as somebody else
    EPISODE_HOLDS_SECRET = 1 << 10,  // an episode below it is, or was, a secret
    EPISODE_HOLDS_PRIVATE = 1 << 11, // or a misdeed, or done in disguise
    EPISODE_FATAL = 1 << 12,         // it killed its target
    EPISODE_COMPLICIT = 1 << 13,     // somebody else's misdeed, in which the NPC took part
    EPISODE_AMENDED = 1 << 14,       // the NPC has learnt of amends for it
    EPISODE_DOUBTED = 1 << 15,       // a great deed, for which the NPC has no word that it trusts
};

#define EPISODE_HEAD_FLAGS (EPISODE_PINNED | EPISODE_HOLDS_PIN | EPISODE_SECRET | EPISODE_PARENT)
#define EPISODE_RARE_FLAGS                                                                         \
    (EPISODE_DISGUISED | EPISODE_HOLDS_SECRET | EPISODE_HOLDS_PRIVATE | EPISODE_FATAL |            \
     EPISODE_COMPLICIT | EPISODE_AMENDED | EPISODE_DOUBTED)
#define EPISODE_LASTING_FLAGS (EPISODE_HEAD_FLAGS | EPISODE_RARE_FLAGS)

struct episode {
    uint64_t id, parent;
    int64_t start, end; // while it is open, `end` is the least that it can be
    int64_t heard_at;   // only of hearsay
    union {
        struct {
            term_id task, place;
            term_id actor; // 0 for the NPC itself
            term_id target, why;
            term_id companions; // a group
            term_id text, data, key;
            term_id true_actor; // when the NPC blames the wrong person
            term_id audience;   // a group: the witnesses, if they were few
            term_id amends;     // the key of the deed that it makes up for
        };
        term_id terms[EPISODE_TERM_COUNT];
    };
    struct objects objects;
    uint32_t count;
    millionths importance, valence;
    uint16_t flags;
    uint8_t level; // the top is 1, and so is any deed of somebody else's
    uint8_t via;
    uint8_t
        given_percent; // of another's deed: the importance that the game gave, or 0 for the same
};

extern const enum term_kind episode_term_kinds[EPISODE_TERM_COUNT];

// How many of its terms there are to look at. Most episodes have a task and a place at most.
static inline unsigned episode_term_span(const struct episode *episode)
{
    static const term_id none[EPISODE_TERM_COUNT - 2];
    return memcmp(episode->terms + 2, none, sizeof none) == 0 ? 2 : EPISODE_TERM_COUNT;
}

// A bit for each term that it has.
static inline unsigned episode_term_bits(const struct episode *episode)
{
    unsigned bits = 0;
    for (unsigned i = 0, span = episode_term_span(episode); i < span; i++)
        bits |= (unsigned)(episode->terms[i] != 0) << i;
    return bits;
}

// Who did it, as far as the NPC `self` knows.
static inline term_id episode_actor(const struct episode *episode, term_id self)
{
    return episode->via == VIA_SELF ? self : episode->actor;
}

// Whether it was given more than a task: a parent mostly has only what its children lend it.
static inline bool episode_has_own_details(const struct episode *episode)
{
    unsigned details = 1U + (episode->audience != 0);
    return (unsigned)__builtin_popcount(episode_term_bits(episode)) > details || episode->valence ||
           episode->objects.own_size > 0;
}

#define PERCENT (MILLION / 100)

// Before hearsay lowered it, or a tie to the target raised it.
static inline millionths episode_given_importance(const struct episode *episode)
{
    return episode->given_percent ? episode->given_percent * PERCENT : episode->importance;
}

static inline void episode_set_importance(struct episode *episode, millionths importance)
{
    episode->given_percent = (uint8_t)((episode_given_importance(episode) + PERCENT / 2) / PERCENT);
    episode->importance = importance;
}

// How good or bad it is, from -1 to 1, for whoever knows of it and however they came to.
static inline millionths episode_gravity(const struct episode *episode)
{
    return (millionths)((int64_t)episode->valence * episode_given_importance(episode) / MILLION);
}

static inline bool episode_is_with(const struct terms *terms, const struct episode *episode,
                                   term_id id)
{
    return episode->companions && term_list_has(group_members(terms, episode->companions), id);
}

// Whether the NPC saw that they were there.
static inline bool episode_was_seen_by(const struct terms *terms, const struct episode *episode,
                                       term_id id)
{
    return episode->audience && term_list_has(group_members(terms, episode->audience), id);
}

void episode_retain(struct terms *terms, const struct episode *episode);
void episode_release(struct terms *terms, const struct episode *episode);

// The packed form is a lead and a body of about 17 bytes. The body starts with what forgetting and
// recall by period need, so both can step over most episodes. It holds term ids, so it stays in
// memory.
struct __attribute__((packed)) episode_lead {
    uint32_t id_low;
    uint8_t percent : 7;    // its importance, rounded up
    uint8_t is_inexact : 1; // the body has the id's high half and the importance
    uint8_t body_size;      // 0 if it is too large, and the body starts with it
};

struct packed_episode {
    const struct episode_lead *lead;
    const uint8_t *body;
};

#define EPISODE_BODY_MAX (176 + OBJECTS_MAX * 5)

// Returns the body's size.
size_t episode_pack(const struct episode *episode, struct episode_lead *lead,
                    uint8_t body[EPISODE_BODY_MAX]);

static inline size_t episode_body_size(struct packed_episode packed)
{
    return packed.lead->body_size ? packed.lead->body_size
                                  : packed.body[0] | (size_t)packed.body[1] << 8;
}

static inline const uint8_t *episode_body_fields(struct packed_episode packed)
{
    return packed.body + (packed.lead->body_size ? 0 : sizeof(uint16_t));
}

static inline uint64_t episode_packed_id(struct packed_episode packed)
{
    const uint8_t *at = episode_body_fields(packed);
    return (packed.lead->is_inexact ? varint_take(&at) << 32 : 0) | packed.lead->id_low;
}

// Reads the id, times, importance, EPISODE_HEAD_FLAGS, level and via. Returns where the rest
// starts.
const uint8_t *episode_unpack_head(struct packed_episode packed, struct episode *episode);
void episode_unpack_rest(const uint8_t *rest, const uint8_t *end, struct episode *episode);

static inline void episode_unpack(struct packed_episode packed, struct episode *episode)
{
    episode_unpack_rest(episode_unpack_head(packed, episode),
                        packed.body + episode_body_size(packed), episode);
}

// Its terms, importance, valence and flags, as both a row and the journal hold them.
struct codec;
void code_details(struct codec *codec, struct episode *episode);

// All of one that the NPC has only heard of. What is read owns its objects, on the world's heap.
struct world;
void code_heard_episode(struct codec *codec, const struct world *world, struct episode *episode);
