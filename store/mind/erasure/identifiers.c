#include "store/mind/erasure/identifiers.h"

#include "store/mind/belief/model.h"

#include <ctype.h>
#include <xxhash.h>

#define LONG_NUMBER_DIGITS 7

const char *const name_attributes[NAME_ATTRIBUTE_COUNT] = {
    "name",      "nickname",  "username",  "alias",        "surname",    "first_name",
    "last_name", "full_name", "real_name", "display_name", "player_name"};

// A former display name has no attribute.
static bool is_name(struct text attr)
{
    for (size_t i = 0; attr.size > 0 && i < COUNT_OF(name_attributes); i++) {
        if (*attr.data == *name_attributes[i] && text_equal(attr, text_of(name_attributes[i])))
            return true;
    }
    return attr.size == 0;
}

// An address or a long number picks somebody out as a name does, however it is punctuated.
static bool is_an_alias(struct text attr, struct text value)
{
    size_t digits = 0;
    for (size_t i = 0; i < value.size; i++)
        digits += isdigit((unsigned char)value.data[i]) != 0;
    return is_name(attr) || digits >= LONG_NUMBER_DIGITS || text_contains(value, text_of("@"));
}

uint64_t identifiers_hash(struct text attr, struct text value)
{
    return XXH3_64bits_withSeed(value.data, value.size, XXH3_64bits(attr.data, attr.size));
}

void identifiers_mark(struct identifiers *identifiers, uint64_t hash, unsigned flags)
{
    uint32_t place = keymap_add(&identifiers->values, hash);
    if (place == identifiers->flags.size)
        buffer_add(&identifiers->flags, (struct text){"", 1});
    identifiers->flags.data[place] |= (uint8_t)flags;
}

// NULL if it was never theirs.
static uint8_t *flags_of(const struct identifiers *identifiers, struct text attr, struct text value)
{
    uint32_t place = keymap_find(&identifiers->values, identifiers_hash(attr, value));
    return place == KEYMAP_ABSENT ? NULL : &identifiers->flags.data[place];
}

struct identifiers *identifiers_new(struct text id)
{
    struct identifiers *identifiers = heap_zeroed(NULL, sizeof *identifiers);
    buffer_add(&identifiers->id, id);
    identifiers->values = keymap_of(0);
    aliases_add(&identifiers->aliases, id, false);
    if (text_contains(id, text_of(" "))) // and not "player_17"
        aliases_add_parts(&identifiers->aliases, id);
    return identifiers;
}

void identifiers_free(struct identifiers *identifiers)
{
    if (!identifiers)
        return;
    buffer_close(&identifiers->id);
    aliases_close(&identifiers->aliases);
    keymap_close(&identifiers->values);
    buffer_close(&identifiers->flags);
    heap_free(NULL, identifiers);
}

// Without `anywhere`, it is theirs only as a value of that attribute.
static void mark_theirs(struct identifiers *identifiers, struct text attr, struct text value,
                        bool anywhere)
{
    identifiers_mark(identifiers, identifiers_hash(ANY_ATTRIBUTE, value),
                     anywhere ? VALUE_THEIRS : 0);
    if (attr.size > 0)
        identifiers_mark(identifiers, identifiers_hash(attr, value), VALUE_THEIRS);
}

static void claim(struct identifiers *identifiers, struct text attr, struct text value)
{
    if (is_an_alias(attr, value))
        aliases_add(&identifiers->aliases, value, false);
    if (is_name(attr))
        aliases_add_parts(&identifiers->aliases, value);
    // The only miller does not own the word "miller".
    mark_theirs(identifiers, attr, value, !is_ordinary_word(value));
}

void identifiers_spare_former(struct identifiers *identifiers, struct text attr, struct text value)
{
    uint8_t *anywhere = flags_of(identifiers, ANY_ATTRIBUTE, value);
    if (!anywhere)
        return;
    *anywhere |= VALUE_SHARED;
    uint8_t *here = flags_of(identifiers, attr, value);
    if (here)
        *here |= VALUE_SHARED;
}

void identifiers_spare_value(struct identifiers *identifiers, struct text attr, struct text value)
{
    identifiers_spare_former(identifiers, attr, value);
    (is_an_alias(attr, value) ? aliases_note_name : aliases_note_word)(&identifiers->aliases,
                                                                       value);
}

void identifiers_spare_word(struct identifiers *identifiers, struct text attr, struct text value)
{
    (void)attr;
    aliases_note_word(&identifiers->aliases, value);
}

static void claim_each(struct identifiers *identifiers, const struct terms *terms,
                       struct attribute_list list)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.items[i].value)
            claim(identifiers, terms_text(terms, list.items[i].name),
                  terms_text(terms, list.items[i].value));
    }
}

bool candidate_is_grounded(const struct facet *facet, unsigned candidate)
{
    for (unsigned i = 0; i < facet->piece_count; i++) {
        unsigned origin = facet->pieces[i].origin.type;
        if (facet->pieces[i].candidate == candidate && evidence_is_first_hand(origin) &&
            origin != EVIDENCE_RETELLING)
            return true;
    }
    return false;
}

// What was seen of them counts as theirs, though the game may never have stated it.
static void gather_seen(struct identifiers *identifiers, const struct terms *terms,
                        const struct model *model)
{
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        if (at.head.flags & FACET_WHEREABOUTS)
            continue;
        struct facet facet;
        facet_read(&at, &facet);
        for (unsigned i = 0; i < facet.candidate_count; i++) {
            struct text value = terms_text(terms, facet.candidates[i].value);
            if (value.data && candidate_is_grounded(&facet, i))
                mark_theirs(identifiers, terms_text(terms, facet.attr), value, false);
        }
    }
}

void identifiers_gather(struct identifiers *identifiers, const struct world *world,
                        const struct entity *entity)
{
    const struct terms *terms = &world->terms;
    term_id id = terms_find(terms, TERM_ID, buffer_text(&identifiers->id));
    const struct profile *profile = entity->profile;
    if (id && entity->id != id)
        gather_seen(identifiers, terms, model_find(world, entity, id));
    if (entity->id != id || !profile)
        return;
    if (profile->name)
        claim(identifiers, ANY_ATTRIBUTE, terms_text(terms, profile->name));
    claim_each(identifiers, terms, profile_attributes(profile));
    claim_each(identifiers, terms, profile_former_values(profile));
}

bool identifiers_have_attribute(const struct identifiers *identifiers, struct text attr,
                                struct text value)
{
    const uint8_t *flags = flags_of(identifiers, attr, value);
    if (!flags || *flags != VALUE_THEIRS)
        return false;
    // The name Baker is theirs, though another may have it as a job.
    const uint8_t *anywhere = flags_of(identifiers, ANY_ATTRIBUTE, value);
    return is_name(attr) || !(anywhere && (*anywhere & VALUE_SHARED));
}

bool identifiers_have_value(const struct identifiers *identifiers, struct text value,
                            enum alias_search search)
{
    return text_equal(value, buffer_text(&identifiers->id)) ||
           identifiers_have_attribute(identifiers, ANY_ATTRIBUTE, value) ||
           aliases_are_in(&identifiers->aliases, value, search);
}

bool entity_goes_by(const struct world *world, const struct entity *entity, struct text name)
{
    const struct terms *terms = &world->terms;
    struct attribute_list all = profile_attributes(entity->profile);
    bool found = is_same_name(terms_text(terms, entity->id), name) ||
                 (entity->profile && is_same_name(terms_text(terms, entity->profile->name), name));
    for (uint32_t i = 0; i < all.count && !found; i++)
        found = is_name(terms_text(terms, all.items[i].name)) &&
                is_same_name(terms_text(terms, all.items[i].value), name);
    return found;
}
