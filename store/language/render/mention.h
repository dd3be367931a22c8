// Pronouns, which come only from what the speaker believes.
#pragma once

#include "store/language/render/names.h"

// In the order of NPC_I, NPC_ME and NPC_MY.
enum pronoun {
    PRONOUN_SUBJECT,
    PRONOUN_OBJECT,
    PRONOUN_POSSESSIVE,
};

// As the NPC believes it to be, or NULL.
const char *mention_attribute(struct voice *voice, term_id id, const char *attribute);

// From the attribute `pronouns`, `gender` or `sex`, as the NPC believes it to be.
enum gender mention_gender(struct voice *voice, term_id id);

// The gender must be known.
const char *mention_pronoun(struct voice *voice, enum gender gender, enum pronoun which);

const char *mention_oneself(struct voice *voice);

// The same, of anybody: "himself".
const char *mention_reflexive(struct voice *voice, term_id id);

// Of the subject of the sentence: "my", "your", "his", "her" or "their".
const char *mention_own(struct voice *voice, term_id id);

// Somebody in a deed, who may be its doer ("herself") or the one who told of it ("her").
struct name mention_in_deed(struct voice *voice, term_id id, term_id actor, term_id teller);
const char *mention_owner_in_deed(struct voice *voice, term_id id, term_id actor, term_id teller);
