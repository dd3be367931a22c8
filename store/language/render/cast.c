#include "store/language/render/cast.h"

#include "store/language/render/mention.h"
#include "store/language/render/short_names.h"

#include <ctype.h>

#define MAX_CAST 256

struct member {
    term_id id;
    struct text name;
    bool is_person;
    unsigned last_sentence; // that named it, counting from 1; or 0
};

static struct member *first_member(const struct voice *voice)
{
    return BUFFER_ITEMS(&voice->cast, struct member);
}

static size_t member_count(const struct voice *voice)
{
    return BUFFER_COUNT(&voice->cast, struct member);
}

void cast_note(struct voice *voice, term_id id, const char *name, bool is_person)
{
    // The owner in "Ann Lee's hut" is a mention of her, but not in "Ann Lee's Bakery".
    const char *space = strrchr(name, ' ');
    if (!id || !*name ||
        (!is_person && space && strstr(name, "'s ") && islower((unsigned char)space[1])))
        return;
    struct member fresh = {id, text_of(name), is_person};
    for (size_t i = 0; i < member_count(voice); i++) {
        struct member *each = first_member(voice) + i;
        if (each->id == id && text_equal(each->name, fresh.name)) {
            each->is_person |= is_person;
            return;
        }
    }
    if (member_count(voice) < MAX_CAST)
        BUFFER_PUSH(&voice->cast, fresh);
}

void cast_forget(struct voice *voice)
{
    voice->named = false;
    voice->sentences = 0;
    for (size_t i = 0; i < member_count(voice); i++)
        first_member(voice)[i].last_sentence = 0;
}

static bool is_in_a_word(char letter)
{
    return isalnum((unsigned char)letter) || (unsigned char)letter >= 0x80 || letter == '-' ||
           letter == '_';
}

// The one with the longest name that the text starts with, or NULL.
static struct member *member_at(const struct voice *voice, const char *text)
{
    struct member *best = NULL;
    for (size_t i = 0; i < member_count(voice); i++) {
        struct member *each = first_member(voice) + i;
        size_t size = each->name.size;
        if (*text == *each->name.data && (!best || size > best->name.size) &&
            strncmp(text, each->name.data, size) == 0 && !is_in_a_word(text[size]))
            best = each;
    }
    return best;
}

static bool could_mean(struct voice *voice, const char *words, term_id other)
{
    return other && mentions(name_in_full(voice, other, ROLE_ACTOR).text, words);
}

// Whether the words could be taken for anybody but `id`.
static bool is_shared(struct voice *voice, term_id id, const char *words)
{
    bool shared = member_count(voice) == MAX_CAST || // and so somebody may have gone unnoted
                  (id != voice->npc->id && could_mean(voice, words, voice->npc->id)) ||
                  could_mean(voice, words, voice->listener == id ? 0 : voice->listener);
    for (size_t i = 0; !shared && i < member_count(voice); i++) {
        const struct member *each = first_member(voice) + i;
        shared = each->id != id && (each->is_person ? mentions(each->name.data, words)
                                                    : strcmp(each->name.data, words) == 0);
    }
    return shared;
}

static const char *shortened(struct voice *voice, term_id id, const char *full)
{
    const char *name = short_name_of(voice, id, full);
    const char *space = name ? strrchr(name, ' ') : NULL;
    return name && !is_shared(voice, id, space ? space + 1 : name) ? name : full;
}

static bool is_fresh(const struct voice *voice, const struct member *member)
{
    return member->is_person && member->last_sentence &&
           member->last_sentence + 1 >= voice->sentences;
}

// Whether this sentence or the last has named another whom the same pronoun would fit.
static bool has_rival(struct voice *voice, term_id id, enum gender gender, bool might_fit)
{
    for (size_t i = 0; i < member_count(voice); i++) {
        struct member each = first_member(voice)[i];
        if (each.id == id || !is_fresh(voice, &each))
            continue;
        enum gender theirs = mention_gender(voice, each.id);
        if (theirs == gender ||
            (might_fit && theirs == GENDER_UNKNOWN && !name_is_a_thing(voice, each.id)))
            return true;
    }
    return false;
}

// An NPC of unknown gender is named again in each sentence, as "they" would be taken for others.
static const char *npc_for(struct voice *voice, char mark, bool in_this_sentence)
{
    enum pronoun which = (enum pronoun)(mark - NPC_I[0]);
    term_id id = voice->npc->id;
    if (voice->agreement == AGREE_FIRST)
        return voice_say(voice, AGREE_FIRST, (enum wording[]){SAY_I, SAY_me, SAY_my}[which], NULL,
                         0);
    if (voice->gender != GENDER_UNKNOWN && voice->named &&
        (in_this_sentence || !has_rival(voice, id, voice->gender, false)))
        return mention_pronoun(voice, voice->gender, which);
    if (which == PRONOUN_POSSESSIVE && in_this_sentence)
        return word(voice, their);
    struct name name = name_in_full(voice, id, which == PRONOUN_OBJECT ? ROLE_TARGET : ROLE_ACTOR);
    name.text = voice->named ? shortened(voice, id, name.text) : name.text;
    voice->named = true;
    return which == PRONOUN_POSSESSIVE ? name_possessive(voice, name) : name.text;
}

static enum gender pronoun_gender(struct voice *voice, const struct member *member)
{
    enum gender gender = is_fresh(voice, member) ? mention_gender(voice, member->id) : 0;
    bool fits_npc = voice->agreement != AGREE_FIRST && voice->named &&
                    (voice->gender == gender || voice->gender == GENDER_UNKNOWN);
    return gender == GENDER_UNKNOWN || fits_npc || has_rival(voice, member->id, gender, true) ||
                   is_shared(voice, member->id, member->name.data)
               ? GENDER_UNKNOWN
               : gender;
}

// Steps past the name. Its spelling shows the case of a pronoun only in an owner, and at the start.
static const char *member_for(struct voice *voice, const struct member *member, const char **at,
                              bool is_first)
{
    const char *start = *at;
    *at += member->name.size;
    bool runs_on = **at == ' ' && isupper((unsigned char)(*at)[1]);
    if (!member->is_person || !member->last_sentence || runs_on)
        return member->name.data;
    const char *owner = say(voice, possessive, member->name.data);
    bool owns = strlen(owner) > member->name.size && strncmp(start, owner, strlen(owner)) == 0 &&
                start[strlen(owner)] == ' ';
    const char *listed = say(voice, and, member->name.data, "");
    bool acts = is_first && **at == ' ' && strncmp(start, listed, strlen(listed)) != 0;
    enum gender gender = owns || acts ? pronoun_gender(voice, member) : GENDER_UNKNOWN;
    if (gender == GENDER_UNKNOWN)
        return shortened(voice, member->id, member->name.data);
    *at = owns ? start + strlen(owner) : *at;
    return mention_pronoun(voice, gender, owns ? PRONOUN_POSSESSIVE : PRONOUN_SUBJECT);
}

const char *cast_resolve(struct voice *voice, const char *clause)
{
    struct quotation_marks marks = voice_quotation_marks(voice);
    struct buffer out = {0};
    bool has_npc = false;
    bool is_quoted = false;
    voice->sentences++;
    for (const char *at = clause; *at;) {
        bool starts = !is_quoted && (at == clause || !is_in_a_word(at[-1]));
        struct member *member = starts ? member_at(voice, at) : NULL;
        const char *mark = is_quoted ? marks.closer : marks.opener;
        if (strchr(NPC_I NPC_ME NPC_MY, *at)) {
            buffer_add(&out, text_of(npc_for(voice, *at++, has_npc)));
            has_npc = true;
        } else if (member) {
            size_t index = (size_t)(member - first_member(voice));
            struct member copy = *member;
            buffer_add(&out, text_of(member_for(voice, &copy, &at, at == clause)));
            first_member(voice)[index].last_sentence = voice->sentences;
        } else {
            bool is_mark = *mark && strncmp(at, mark, strlen(mark)) == 0;
            size_t size = is_mark ? strlen(mark) : 1;
            is_quoted ^= is_mark;
            buffer_add(&out, (struct text){at, size});
            at += size;
        }
    }
    const char *text = voice_keep(voice, buffer_text(&out));
    buffer_close(&out);
    return text;
}
