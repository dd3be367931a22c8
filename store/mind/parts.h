// The steps that every part of a mind has. For the part `context` they are context_is_present,
// context_code and so on, and mind/context/context.c is a short example of them all.
#pragma once

#include "store/codec/codec.h"
#include "store/mind/erasure/scrub.h"
#include "store/mind/mind.h"

// For NAME_check: returns the condition's text if it does not hold.
#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return #condition;                                                                     \
    } while (0)

// Only NAME_is_present, NAME_absorb, and NAME_code when it reads, are called for a part that is not
// present.
// clang-format off
#define PART(tag, name, type)                                                                      \
    /* Whether the NPC has any of it. In a new mind, its field is zero. It may stay present */     \
    /* once it is empty, and the NPC then still counts as having a mind. */                        \
    bool name##_is_present(const struct entity *npc);                                              \
    /* Saves it or loads it, and so also gives its digest. Code each held term exactly once, as */ \
    /* the validator counts references by this. */                                                 \
    void name##_code(struct codec *codec, struct world *world, struct entity *npc);                \
    /* The memory that it has allocated. */                                                        \
    size_t name##_bytes(const struct entity *npc);                                                 \
    /* Sets npc->changed if it changes anything. Returns whether the next night must be taken */   \
    /* alone, because it has dice to roll; otherwise many may come as one. */                      \
    bool name##_night(const struct night_pass *night);                                             \
    /* Takes out somebody who is being erased. It may read no rules and no clock, and need */      \
    /* not set npc->changed, as every mind is written afresh. A mind is only searched for them */  \
    /* in its terms, unless erasure/scrubbing.c knows of other text. */                            \
    void name##_erase(const struct scrub *scrub);                                                  \
    /* Gives episodes, and the NPC itself, the ids that they have in another world. */             \
    void name##_rename(const struct renaming *renaming);                                           \
    /* Moves every time and day to another world's clock. */                                       \
    void name##_move(const struct shift *shift);                                                   \
    /* Puts one id in place of another. What then makes the NPC its own subject goes. */           \
    void name##_merge(const struct merger *merger);                                                \
    /* Adds to the NPC's part what `other`, whose mind is about to go, has in its own. It is */    \
    /* called if `other` has the part, and NAME_merge follows. */                                  \
    void name##_absorb(const struct merger *merger, struct entity *other);                         \
    /* Releases its terms and takes it out of the world's totals. NAME_free follows. */            \
    void name##_release(struct world *world, struct entity *npc);                                  \
    /* Frees its memory. It is called alone when the whole world goes. */                          \
    void name##_free(struct heap *heap, struct entity *npc);                                       \
    /* NULL, or an invariant that does not hold. See CHECK. */                                     \
    const char *name##_check(const struct world *world, const struct entity *npc);
// clang-format on
#include "store/mind/parts.def"
#undef PART
