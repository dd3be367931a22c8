#include "store/language/render/nouns.h"

#include <ctype.h>

static const char tags[] = "npc person player character actor mob item object obj place loc "
                           "location";

// Games sort their items by putting these after the noun.
static const char qualities[] =
    "big black blue brown cooked cyan dark dry east empty flowing full green grey gray large "
    "magenta north orange pink purple raw red small south violet waving west wet white wild "
    "written yellow burning active";
static const char materials[] = "acacia aspen bronze cobble copper diamond glass gold ice iron "
                                "leather mese obsidian pine silver steel stone titanium wood";
static const char made_of_them[] = "axe boots chestplate dagger door fence gate helmet hoe ladder "
                                   "leggings pick pickaxe shears shield shovel slab stair sword";

struct lower noun_head(struct voice *voice, const char *words)
{
    static const char *const joints[] = {" of ", " with ", " from "};
    size_t size = strlen(words);
    for (size_t i = 0; i < COUNT_OF(joints); i++) {
        const char *joint = strstr(words, joints[i]);
        size = joint && (size_t)(joint - words) < size ? (size_t)(joint - words) : size;
    }
    return last_word(words[size] ? voice_keep(voice, (struct text){words, size}) : words);
}

static bool needs_no_article(struct voice *voice, const char *words)
{
    struct lower first = lower(voice_keep(voice, (struct text){words, strcspn(words, " ")}));
    return !is_ascii(words) || !*words || english_is(WORD_DETERMINER, first.text) ||
           english_is(WORD_PREPOSITION, first.text) ||
           isdigit((unsigned char)*last_word(words).text);
}

const char *name_with_article(struct voice *voice, const char *words, bool definite)
{
    if (needs_no_article(voice, words))
        return words;
    if (definite)
        return say(voice, the, words);
    struct lower head = noun_head(voice, words);
    bool is_vessel = ends_with(words, "ing glass") || ends_with(words, "wine glass") ||
                     strstr(words, "glass of ");
    if (!is_vessel && (english_is(WORD_PLURAL, head.text) || english_is(WORD_UNCOUNTED, head.text)))
        return words;
    return english_takes_an(words) ? say(voice, an, words) : say(voice, a, words);
}

// What is before the colon is a kind in `gate:east`, but only a mod's name in `default:dirt`.
static struct words without_prefix(struct voice *voice, const char *id, const char *colon)
{
    struct lower small = lower(voice_keep(voice, (struct text){id, (size_t)(colon - id)}));
    const char *prefix = voice_keep(voice, text_of(small.text));
    struct words rest = words_of(voice, colon + 1);
    if (rest.count == 0 || isdigit((unsigned char)*rest.at[0]))
        return words_of(voice, id);
    bool is_kind = (english_is(WORD_THING, prefix) && !english_is(WORD_UNCOUNTED, prefix)) ||
                   english_is(WORD_TRADE, prefix) || english_is(WORD_PLACE, prefix) ||
                   is_among(rest.at[0], qualities);
    bool is_short = rest.count == 1 || (rest.count == 2 && is_among(rest.at[1], qualities) &&
                                        is_among(rest.at[0], qualities));
    if (is_kind && is_short && *prefix && !is_among(prefix, tags) &&
        strcmp(prefix, rest.at[0]) != 0)
        rest.at[rest.count++] = prefix;
    return rest;
}

static void put_noun_last(struct words *words)
{
    if (words->count < 2 || words->count > 4)
        return;
    const char *last = words->at[words->count - 1];
    const char *noun = words->at[words->count - 2];
    bool is_quality = is_among(last, qualities) &&
                      (english_is(WORD_THING, noun) || english_is(WORD_UNCOUNTED, noun));
    bool is_mounted = is_among(last, "wall ceiling") && is_among(noun, "torch sign lamp");
    if (!is_quality && !is_mounted && !(is_among(last, materials) && is_among(noun, made_of_them)))
        return;
    memmove(words->at + 1, words->at, (words->count - 1) * sizeof *words->at);
    words->at[0] = strcmp(last, "wood") == 0 ? "wooden" : last;
}

struct words noun_words_of_id(struct voice *voice, const char *id, enum name_role role)
{
    const char *colon = strchr(id, ':');
    if (colon && colon > id && strchr(id, ' ')) // "Hobbs Cafe:kitchen" is somewhere in Hobbs Cafe
        return words_of(voice, voice_keep(voice, (struct text){id, (size_t)(colon - id)}));
    struct words words = colon ? without_prefix(voice, id, colon) : words_of(voice, id);
    if (role < ROLE_THING || words.count < 2)
        return words;
    const char *last = words.at[words.count - 1];
    const char *before = words.at[words.count - 2];
    if ((isdigit((unsigned char)*last) && english_is(WORD_THING, before)) ||
        (strcmp(last, "source") == 0 && is_among(before, "water lava")))
        words.count--;
    put_noun_last(&words);
    return words;
}

const char *noun_as_place(struct voice *voice, const char *name)
{
    struct lower head = noun_head(voice, name);
    if (isdigit((unsigned char)*name)) // an address
        return say(voice, at_place, name);
    if (is_among(head.text, "beach bench boat bridge couch deck farm floor grass ground hill "
                            "island mat path road roof rug ship sofa stool throne wall"))
        return say(voice, on_place, name);
    bool is_inside =
        ends_with(head.text, "room") ||
        is_among(head.text, "alley armchair attic barn bath bed bunk cave cellar chair city cot "
                            "courtyard den desert dungeon field fields forest garden hall hallway "
                            "hammock hills hut jail kitchen meadow mountains orchard park pool "
                            "prison square street swamp tent town valley village wood woods yard");
    return is_inside ? say(voice, in_place, name) : say(voice, at_place, name);
}
