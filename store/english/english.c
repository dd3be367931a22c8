#include "store/english/english.h"

#include "store/base/number.h"
#include "store/english/word_list.h"

#include <ctype.h>
#include <strings.h>

static struct word_list determiners = {
    "a all an another any anything both each eight every everybody everyone everything few five "
    "four her herself him himself his how if it its many me more my myself nine no nothing one "
    "other our seven several six some somebody someone something ten that the their them "
    "themselves these this those three two us what whether your"};

static struct word_list prepositions = {
    "about above across after against along among around at before behind below beside between by "
    "down during for from in inside into near of off on onto out outside over past through to "
    "toward towards under until up upon with within without"};

// With the adjectives that follow "get", "fall" and the like.
static struct word_list adverbs = {
    "abroad again ahead alone aloud apart aside asleep awake away back bad busy clean dead "
    "downstairs drunk early east fast forward free good hard here home ill indoors late lost "
    "north open outdoors quiet ready safe sick south still there together upstairs warm well west"};

// Nouns that need no article.
static struct word_list uncounted = {
    "absinthe acid advice air alcohol ale amber ammo ammunition armor armour art ash bacon bait "
    "bamboo bark barley basalt bedding bedrock beef beer biology blood booze brandy brass bread "
    "breakfast brimstone brine bronze broth brunch business butter canvas cargo cash cattle cement "
    "chainmail chalk champagne charcoal cheese chemistry chess chocolate cider clay cloth clothing "
    "coal cobble cobblestone cocoa coffee cognac compost concrete contraband copper coral corn "
    "cotton cream crockery currency cutlery damage debris dinner dirt dough dung dust dye dynamite "
    "ectoplasm electricity energy equipment essence ether evidence exercise experience fat "
    "fertiliser fertilizer firewood fish flax flesh flint flour fodder food football frisbee fruit "
    "fuel fun fur furniture garbage garlic gear gin ginger glass glue gold golf gossip grain "
    "granite grass gravel gravy grease grog gruel hair ham hay help hemp history homework honey "
    "housework hygiene ice incense information ink iron ivory jam jerky jewellery jewelry juice "
    "junk justice kelp kindling lace lard laudanum laundry lava lead leather lemonade lettuce "
    "limestone "
    "linen liquor litter livestock loot love luggage lumber lunch magic magma mail maize malt mana "
    "manure marble math mead meat medicine merchandise mercury mese metal milk mithril money "
    "moonshine morphine mortar moss mud music mustard mutton nectar netherrack news oatmeal "
    "obsidian oil "
    "ore paper paperwork papyrus parchment pasta peace peat pepper permafrost petrol plaster "
    "plastic platinum plunder poetry poison poker pollen pork porridge pottery poultry powder "
    "produce quartz rain redstone rent research resin revenge rice rubber rubbish rubble rum rye "
    "saffron sake salt sand sandstone sap sauce scrap shelter sherry silk silver sleep slime smoke "
    "snow "
    "soap soccer soil soot soup spice spinach sport stamina steam steel stew straw string stuff "
    "sugar sulfur sulphur supper syrup tallow tar tea television tennis thread timber time tin tnt "
    "tobacco trash treasure trouble tv twine velvet venison venom vinegar vodka voodoo war watch "
    "water wax weaponry weather wheat whiskey whisky wine wire wood wool work xp yarn yeast yoga "
    "yoghurt yogurt"};

static const char odd_plurals[] =
    "children deer dice feet folk geese men mice oxen people police sheep teeth women";

// What people and creatures are called when they have no name.
static struct word_list trades = {
    "adventurer alchemist apprentice archer assassin bailiff baker bandit banker barber bard "
    "barkeep barmaid bartender bear beggar bishop blacksmith boar boss boy brewer brigand broker "
    "butcher captain carpenter cat chicken chief child cleric clerk cobbler cook courier cow "
    "creeper customer demon doctor dog dragon druid drunk dwarf elder elf enemy farmer fisherman "
    "friend ghost ghoul girl gnome goat goblin golem guard guardsman guest halfling healer "
    "herbalist hermit hero horse human hunter imp innkeeper jailer jester judge king knight lady "
    "landlord lawyer lizard lord lover mage maid man marshal mason mayor mercenary merchant "
    "messenger miller "
    "millionaire miner monk monster necromancer neighbor neighbour nun nurse ogre orc paladin "
    "patient peasant peddler pedlar pig pilgrim pirate player priest priestess prince princess "
    "prisoner queen raider ranger rat robber rogue sailor salesman scout secretary sentry servant "
    "shaman sheep shepherd sheriff shopkeeper skeleton smith soldier sorcerer spider spy squire "
    "stranger student tailor tanner teacher thief trader traveler traveller troll vampire vendor "
    "villager waiter warlock warrior watchman weaver werewolf widow witch wizard wolf woman "
    "woodcutter worker zombie"};

// Common nouns, for when an id has a capital or might be a person's.
static struct word_list things = {
    "altar amulet anvil apple arrow axe bag bakery bank barn barrel basket bathroom bed bedroom "
    "bell bench boat book bottle bow bowl box bridge broom bucket bush cactus cafe cake camp "
    "candle car cart castle cauldron cave cellar chair chest church cloak coin computer cottage "
    "crate crown cup cupboard dagger den desk dishwasher door drum dungeon farm fence fern field "
    "fire flower forest forge freezer fridge furnace garden gate gem hall hammer harbour helmet "
    "herb house hut ingot inn key kitchen knife ladder lake lamp lantern letter library lock map "
    "market microwave mill mine mushroom necklace office oven palace pan park phone pick pickaxe "
    "pie plate pot potion purse ring river road room rope sack sapling school scroll shield ship "
    "shop shovel shower shrub sign sink smithy spear square stable staff statue stone stove street "
    "sword table tavern temple tent toilet torch tower town tree village wagon wall wand waterlily "
    "well window workshop"};

static struct word_list places = {
    "academy alley apartment avenue bakery bank bar barn bathroom bedroom brewery bridge cafe camp "
    "castle cave cellar church city clan classroom college company construction cottage dock docks "
    "dorm empire factory farm field forest forge fort gang garden gate guild gym hall harbor "
    "harbour home hospital hotel house hut inn island keep kingdom kitchen lake library manor "
    "market mill mine mountain office palace park pharmacy port pub realty residence restaurant "
    "river road room school shop shrine smithy square stable store street studio tavern temple "
    "tower town tribe university valley village woods workshop"};

static const char before_a_first_name[] =
    "aunt brother dame king prince princess queen saint sir sister uncle";
static const char before_a_surname[] =
    "admiral baron captain colonel commander count countess doctor dr duke father general judge "
    "lady lieutenant lord madam major master mayor miss mister mistress mother mr mrs ms officer "
    "professor sergeant sheriff";

// These start descriptions, and nicknames that are no use by halves.
static struct word_list epithets = {
    "ancient angry bad big black blind blue brave brown crazy dark dire elite evil fat feral first "
    "frost giant golden good grand granny gray great green grey head high holy hooded imperial "
    "lame lesser little lone long lost lucky mad masked mysterious new night north old poor red "
    "royal shadow sly small south east west tall tiny undead wandering white wild wise young"};

bool is_among(const char *word, const char *words)
{
    size_t size = strlen(word);
    for (const char *at = words; size > 0 && (at = strchr(at, *word)); at++) {
        if ((at == words || at[-1] == ' ') && strncmp(at, word, size) == 0 &&
            (at[size] == ' ' || at[size] == '\0'))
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
            !ends_with(word, "us") && !ends_with(word, "is") && !ends_with(word, "'s") &&
            !is_among(word, "atlas canvas chaos lens")) ||
           (ends_with(word, "smen") || ends_with(word, "ermen"));
}

// Games run their words together: "junglewood", "stardust".
static bool is_uncounted(const char *word)
{
    static const char *const endings[] = {"cobble", "dust", "grass", "meat", "powder",
                                          "sand",   "ware", "water", "weed", "wood"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (ends_with(word, endings[i]) && strcmp(word, "thousand") != 0)
            return true;
    }
    return word_list_has(&uncounted, word);
}

bool english_is(enum word_class class, const char *word)
{
    switch (class) {
    case WORD_DETERMINER:
        return word_list_has(&determiners, word) || isdigit((unsigned char)*word) || *word == '{' ||
               ends_with(word, "'s") || ends_with(word, "s'");
    case WORD_PREPOSITION:
        return word_list_has(&prepositions, word);
    case WORD_ADVERB:
        return word_list_has(&adverbs, word) ||
               (strlen(word) > 5 && ends_with(word, "ly") && !is_among(word, "family supply"));
    case WORD_UNCOUNTED:
        return is_uncounted(word);
    case WORD_PLURAL:
        return is_plural(word);
    case WORD_TRADE:
        return word_list_has(&trades, word);
    case WORD_THING:
        return word_list_has(&things, word) || word_list_has(&uncounted, word);
    case WORD_EPITHET:
        return word_list_has(&epithets, word);
    case WORD_FIRST_NAME_TITLE:
        return is_among(word, before_a_first_name);
    case WORD_SURNAME_TITLE:
        return is_among(word, before_a_surname);
    case WORD_PLACE:
        return word_list_has(&places, word);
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
