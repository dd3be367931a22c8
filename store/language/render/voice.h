// One NPC speaking, or being spoken of: fills in the phrasebook's wordings and finishes sentences.
// Every string that comes of a voice lasts until it is closed.
#pragma once

#include "store/english/verbs.h"
#include "store/mind/mind.h"
#include "store/rules/phrasebook.h"

enum gender {
    GENDER_UNKNOWN,
    GENDER_MALE,
    GENDER_FEMALE,
};

// A sentence is built from the inside out, so only its finish can tell where the NPC is first
// mentioned, and must be named. These stand for it until then.
#define NPC_I "\x01"
#define NPC_ME "\x02"
#define NPC_MY "\x03"

#define ELLIPSIS "…"

// Something that has been put into words: a deed, or else a belief.
struct told {
    uint64_t episode;
    term_id subject, attr;
};

struct told_list {
    const struct told *items;
    size_t count;
};

struct voice {
    const struct world *world;
    const struct entity *npc;
    const struct rules *rules; // the NPC's own, which its archetype may change
    const struct phrasebook *book;
    enum agreement agreement; // the NPC's own
    enum gender gender;       // the same, in the third person
    bool named;               // in the third person, by an earlier sentence
    term_id last_teller;      // of the sentence before
    term_id listener;         // who is "you", or 0
    struct buffer told;       // of struct told: what is behind its paragraphs, in order
    struct buffer cast;       // whom its sentences may name
    unsigned sentences;       // in the paragraph so far
    struct buffer blocks;
};

// A deed, or a list of them, with its verbs in each form.
struct predicate {
    const char *form[FORM_COUNT];
};

#define FORMS_OF(predicate)                                                                        \
    (predicate).form[FORM_DID], (predicate).form[FORM_DO], (predicate).form[FORM_DOING],           \
        (predicate).form[FORM_DOES]

// The NPC must be visited.
struct voice voice_of(const struct world *world, const struct entity *npc, bool first_person);
void voice_close(struct voice *voice);

const char *voice_keep(struct voice *voice, struct text text);
__attribute__((format(printf, 2, 3))) const char *voice_print(struct voice *voice,
                                                              const char *format, ...);

// Text from the game or its players, as one line of bounded length with no quotation marks in it.
const char *voice_clean(struct voice *voice, struct text text);

// The same, however long it is.
const char *voice_clean_whole(struct voice *voice, struct text shown);

// voice_clean, of a term.
const char *voice_spell(struct voice *voice, term_id term);

// The same, in quotation marks that nothing in it can close.
const char *voice_quote(struct voice *voice, struct text text);

struct quotation_marks {
    const char *opener, *closer;
};

struct quotation_marks voice_quotation_marks(struct voice *voice);

// `values` are in the order of `slots`. An empty one takes a space with it.
const char *voice_fill(struct voice *voice, const char *phrase, const char *slots,
                       enum agreement agreement, const char *const *values, size_t count);
const char *voice_say(struct voice *voice, enum agreement agreement, enum wording wording,
                      const char *const *values, size_t count);

// The same two, of somebody. If the NPC believes them dead, each word takes any past tense that it
// has.
const char *voice_fill_about(struct voice *voice, term_id about, const char *phrase,
                             const char *slots, enum agreement agreement, const char *const *values,
                             size_t count);
const char *voice_say_about(struct voice *voice, term_id about, enum agreement agreement,
                            enum wording wording, const char *const *values, size_t count);

bool voice_believes_dead(const struct voice *voice, term_id id);

#define VALUES(...) (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__}))

// A wording with its slots filled, whose subject is the NPC; one with another subject; and one that
// has no slots.
#define say(voice, key, ...) voice_say(voice, (voice)->agreement, SAY_##key, VALUES(__VA_ARGS__))
#define say_of(voice, agreement, key, ...)                                                         \
    voice_say(voice, agreement, SAY_##key, VALUES(__VA_ARGS__))
#define word(voice, key) voice_say(voice, (voice)->agreement, SAY_##key, NULL, 0)

#define say_about(voice, about, agreement, key, ...)                                               \
    voice_say_about(voice, about, agreement, SAY_##key, VALUES(__VA_ARGS__))

const char *voice_number(struct voice *voice, int64_t number);

// "a, b and c", or "" for none.
const char *voice_list(struct voice *voice, const char *const *items, size_t count);

// "a, b and three others". `items` has room for `most`, and holds as many as voice_shown gives.
const char *voice_list_some(struct voice *voice, const char **items, size_t total, size_t most);

// Never leaves just one out, as "one other" is no shorter than its name.
static inline size_t voice_shown(size_t total, size_t most)
{
    return total <= most ? total : most - 1;
}

struct predicate voice_list_predicates(struct voice *voice, const struct predicate *items,
                                       size_t count);

// With its capital and full stop, and the NPC's name or pronouns in their places. It stands
// alone, so it names everybody in full.
const char *voice_finish(struct voice *voice, const char *clause);

void voice_note_told(struct voice *voice, struct told_list told);

// Finishes the clause, adds it to a paragraph, and returns it. Whoever the paragraph has
// named already gets a shorter name or a pronoun.
const char *voice_add(struct voice *voice, const char *clause, struct buffer *paragraph);
