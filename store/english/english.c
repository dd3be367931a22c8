#include "store/english/english.h"

#include "store/base/number.h"

#include <ctype.h>
#include <strings.h>

static const char determiners[] =
    "a all an another any anything both each eight every everybody everyone everything few five "
    "four her herself him himself his how if it its many me more my myself nine no nothing one "
    "other our seven several six some somebody someone something ten that the their them "
    "themselves these this those three two us what whether your";

static const char prepositions[] =
    "about above across after against along among around at before behind below beside between by "
    "down during for from in inside into near of off on onto out outside over past through to "
    "toward towards under until up upon with within without";

// With the adjectives that follow "get", "fall" and the like.
static const char adverbs[] =
    "abroad again ahead alone aloud apart aside asleep awake away back bad busy clean dead "
    "downstairs drunk early east fast forward free good hard here home ill indoors late lost "
    "north open outdoors quiet ready safe sick south still there together upstairs warm well west";

// Nouns that need no article.
static const char uncounted[] =
    "advice ale ammo ammunition armor armour art bacon barley beef beer biology blood bread "
    "breakfast brunch business butter cash cattle cheese chemistry chess cider clay cloth coal "
    "coffee copper corn damage dinner dirt dough equipment evidence exercise firewood fish flour "
    "food football frisbee fruit fuel fun furniture gear gold golf gossip grain grass hair hay "
    "help history homework honey housework hygiene ice information ink iron jewellery jewelry "
    "juice justice laundry leather loot love luggage lumber lunch magic mail mana math mead meat "
    "medicine milk money mud music news oil ore paper paperwork pasta peace pepper poetry poison "
    "poker porridge rent research revenge rice rubbish salt sand shelter silk silver sleep smoke "
    "soap soccer soup sport steel stew straw sugar supper tea television tennis timber time "
    "tobacco trash treasure trouble tv voodoo war watch water wheat wine wood wool work yoga";

static const char odd_plurals[] =
    "children deer dice feet folk geese men mice oxen people police sheep teeth women";

// What people and creatures are called when they have no name.
static const char trades[] =
    "alchemist apprentice archer assassin baker bandit barber bard barkeep barmaid bartender bear "
    "beggar bishop blacksmith boar boss boy brewer brigand broker butcher captain cat chicken "
    "chief child clerk cook courier cow customer doctor dog dragon drunk dwarf elder elf enemy "
    "farmer fisherman friend ghost girl goat goblin guard guest healer herbalist hermit hero "
    "horse hunter innkeeper jailer judge king knight lady landlord lord mage maid man mayor "
    "merchant messenger miller millionaire miner monk monster neighbor neighbour nun nurse orc "
    "patient peasant peddler pedlar pig pilgrim pirate player priest priestess prince princess "
    "prisoner queen raider ranger rat robber sailor salesman scout servant shaman shepherd "
    "sheriff shopkeeper smith soldier spy stranger student tailor teacher thief trader traveler "
    "traveller troll vendor villager warrior widow witch wizard wolf woman worker";

// Common nouns, for when an id has a capital or might be a person's.
static const char things[] =
    "altar amulet anvil apple arrow axe bag bakery bank barn barrel basket bathroom bed bedroom "
    "bell bench boat book bottle bow bowl box bridge broom bucket cafe cake camp candle car cart "
    "castle cauldron cave cellar chair chest church cloak coin computer cottage crate crown cup "
    "cupboard dagger den desk dishwasher door drum dungeon farm fence field fire forest forge "
    "freezer fridge garden gate gem hall hammer harbour helmet herb house hut inn key kitchen "
    "knife ladder lake lamp lantern letter library lock map market microwave mill mine necklace "
    "office oven palace pan park phone pie plate pot potion purse ring river road room rope sack "
    "school scroll shield ship shop shovel shower sink smithy spear square stable staff statue "
    "stone stove street sword table tavern temple tent toilet torch tower town tree village wagon "
    "wall wand well window workshop";

bool is_among(const char *word, const char *words)
{
    size_t size = strlen(word);
    for (const char *at = words; size > 0 && (at = strstr(at, word)); at++) {
        if ((at == words || at[-1] == ' ') && (at[size] == ' ' || at[size] == '\0'))
            return true;
    }
    return false;
}

bool mentions(const char *text, const char *word)
{
    size_t size = strlen(word);
    for (const char *at = text; size > 0 && (at = strcasestr(at, word)); at++) {
        struct lower rest = {0};
        for (size_t i = 0; i + 1 < sizeof rest.text && isalpha((unsigned char)at[size + i]); i++)
            rest.text[i] = at[size + i];
        const char *ending = rest.text + (*rest.text == word[size - 1]); // "shopped"
        if ((at == text || !isalpha((unsigned char)at[-1])) &&
            (!*rest.text || is_among(ending, "s es d ed ing")))
            return true;
    }
    return false;
}

bool ends_with(const char *word, const char *ending)
{
    size_t size = strlen(word);
    return size >= strlen(ending) && strcmp(word + size - strlen(ending), ending) == 0;
}

static bool is_plural(const char *word)
{
    return is_among(word, odd_plurals) ||
           (strlen(word) > 3 && ends_with(word, "s") && !ends_with(word, "ss") &&
            !ends_with(word, "us") && !ends_with(word, "is") && !ends_with(word, "'s")) ||
           (ends_with(word, "smen") || ends_with(word, "ermen"));
}

bool english_is(enum word_class class, const char *word)
{
    switch (class) {
    case WORD_DETERMINER:
        return is_among(word, determiners) || isdigit((unsigned char)*word) || *word == '{' ||
               ends_with(word, "'s") || ends_with(word, "s'");
    case WORD_PREPOSITION:
        return is_among(word, prepositions);
    case WORD_ADVERB:
        return is_among(word, adverbs) ||
               (strlen(word) > 5 && ends_with(word, "ly") && !is_among(word, "family supply"));
    case WORD_UNCOUNTED:
        return is_among(word, uncounted);
    case WORD_PLURAL:
        return is_plural(word);
    case WORD_TRADE:
        return is_among(word, trades);
    case WORD_THING:
        return is_among(word, things) || is_among(word, uncounted);
    }
    return false;
}

bool english_takes_an(const char *words)
{
    static const char *const silent[] = {"hour", "heir", "honest", "hono"};
    static const char *const sounded[] = {"uni", "use", "usu", "ute", "eu", "ewe", "one"};
    for (size_t i = 0; i < COUNT_OF(silent); i++) {
        if (strncasecmp(words, silent[i], strlen(silent[i])) == 0)
            return true;
    }
    for (size_t i = 0; i < COUNT_OF(sounded); i++) {
        if (strncasecmp(words, sounded[i], strlen(sounded[i])) == 0)
            return false;
    }
    return *words && strchr("aeiouAEIOU", *words);
}

bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

struct lower lower(const char *word)
{
    struct lower lower = {0};
    size_t size = strlen(word);
    while (size > 0 && strchr(",.;:!?", word[size - 1]))
        size--;
    for (size_t i = 0; i < size && size < sizeof lower.text; i++)
        lower.text[i] = (char)tolower((unsigned char)word[i]);
    return lower;
}

struct lower last_word(const char *words)
{
    const char *space = strrchr(words, ' ');
    return lower(space ? space + 1 : words);
}
