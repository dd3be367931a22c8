// The words that a person types for something, matched against names however those are spelt.
#pragma once

#include "store/base/keymap.h"
#include "store/language/render/voice.h"

#define CUE_MAX_WORDS 12

struct cue {
    size_t count;
    struct buffer forms[CUE_MAX_WORDS]; // of each word, and of its kin, with spaces between
    bool has_kin;                       // so what it means is known
    bool blames;                        // as "murder" does, so that slaying a troll is not meant
    bool is_lenient; // set before the first match, it lets a word be misspelt, or half of one
    struct buffer scratch;
    struct keymap seen;    // each term is matched once
    struct buffer matches; // a struct cue_match for each of those
};

// Articles and the like are left out. With too many words, it matches nothing. It must be closed
// before the next write.
void cue_init(struct cue *cue, struct text typed);
void cue_close(struct cue *cue);

struct cue_match {
    unsigned found; // a bit for each of the cue's words
    unsigned extra; // the name's other words
};

// Against the term's text, its display name and its phrase.
struct cue_match cue_match(struct cue *cue, const struct world *world, term_id term);
struct cue_match cue_match_text(struct cue *cue, struct text name);

// Whether the word is one of its own, in any form, or of their kin.
bool cue_has(const struct cue *cue, const char *word);

// Whether the first of the forms is one wrong, missing, extra or swapped letter away from the word.
bool word_is_one_slip_from(const char *forms, const char *word);

// Whether the last word, before any "of", is no common noun and has no kin, so its sense is
// unknown.
bool word_is_strange(struct text words);

static inline bool cue_is_met(const struct cue *cue, unsigned found)
{
    return cue->count > 0 && found == (1U << cue->count) - 1;
}
