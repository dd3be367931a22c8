#include "store/language/render/valency.h"

#include "store/language/render/means.h"
#include "store/language/render/mention.h"
#include "store/language/render/nouns.h"

// Their `objects` are what the deed is done to: one steals a cake, but does not knead a trough.
static const char takes_things[] =
    "accept bake borrow break brew bring build burn bury buy carry carve catch collect confiscate "
    "cook craft deliver destroy dig discard donate drink drop eat embezzle empty equip examine "
    "fetch filch fill find fix forge gather get gift give grab grind harvest hide inspect keep "
    "lend lift light lose make mend mine mix nab nick offer open pack pawn pay pick pilfer pinch "
    "place plant play pocket polish pour prepare purchase put quarry read receive remove rent "
    "repair "
    "repay retrieve return sell send serve shape sharpen shoplift show slice smash smelt smuggle "
    "snatch spill stash steal store swap swipe take teach throw toss trade unequip use wash wear "
    "wield win write";

// These take no object, so whatever comes with them is what they are done with, or on.
static const char takes_nothing[] =
    "argue arrive bathe beg camp chant chat come converse crawl cry dance die dine doze dream duel "
    "exercise faint fall fight fish flee fly gamble garden go gossip haggle jog jump kneel laugh "
    "lie listen live look lounge meditate nap patrol pray relax rest run shop shout shower sit "
    "sleep sneak snooze spar speak stand stay stroll swim talk think train travel wait wake walk "
    "wander work";

// After these, objects beyond the one in the label say which were meant: "buy food (apples)".
static const char hands_over[] = "borrow bring buy carry collect deliver donate drink drop eat "
                                 "fetch find gather get give grab harvest have lend lose offer "
                                 "pack pay pick purchase read receive sell send serve steal take";

// These are unfinished without an object of one kind or the other.
static const char needs_a_thing[] =
    "borrow break bring buy carry catch collect deliver destroy drop examine fetch find fix gather "
    "get give grab inspect lend lose make mend nab nick offer pick place purchase put receive "
    "repair sell send shape show steal swipe take throw use";
static const char needs_a_person[] =
    "accuse ambush arrest assassinate betray blackmail bless bribe capture chase comfort cure "
    "defeat escort follow greet heal help hire hit hug insult interrogate invite kidnap kill kiss "
    "meet murder punch rescue rob stab teach thank threaten warn";

static const char takes_a_place[] = "attack besiege burgle clean defend enter explore guard invade "
                                    "leave loot patrol pillage plunder raid ransack search sweep "
                                    "tidy visit";

// The word before a target. With `always`, even when the verb has no other object.
static const struct {
    const char *verbs, *preposition;
    bool always;
} prepositions[] = {
    {"borrow buy embezzle escape filch flee pilfer purchase receive rent shoplift steal", "from",
     true},
    {"accept collect confiscate demand get grab hide lift nab nick pinch retrieve snatch swipe "
     "take",
     "from"},
    {"apologise apologize bow complain confess donate give go lend lie listen pray propose reply "
     "report return run say sell sing speak surrender talk travel walk whisper write",
     "to", true},
    {"bring deliver gift offer pay read repay send serve set show teach tell", "to"},
    {"aim bark glance laugh look point scream shout smile stare wave yell", "at", true},
    {"fire shoot swing throw toss", "at"},
    {"argue bargain barter brawl chat converse dance dine flirt gamble gossip haggle negotiate "
     "play "
     "quarrel sleep spar trade",
     "with", true},
    {"discuss have share swap", "with"},
    {"care wait work", "for", true},
    {"knock sit spy", "on", true},
    {"cast put use", "on"},
    {"win lose", "against", true},
};

// A label's last word may ask for its own, whatever the verb: "get into a brawl with".
static const struct {
    const char *words, *preposition;
} collocations[] = {
    {"affair alliance along angry argument bargain battle bet brawl chat contract conversation "
     "date deal debate dispute drunk duel even feud fight friends love pact peace quarrel row "
     "scuffle truce wager walk",
     "with"},
    {"amends apology engaged farewell goodbye hello married respects visit", "to"},
    {"curse hex joke prank revenge spell trick vengeance war", "on"},
    {"aim shot swing", "at"},
    {"advantage care charge fun hold rid", "of"},
};

static const char *preposition_of(const struct label *label, size_t at, bool is_bare,
                                  bool has_object)
{
    const char *verb = label->words.at[at];
    struct lower last = last_word(label->words.at[label->words.count - 1]);
    if (is_among(verb, "run get walk back") && strcmp(last.text, "away") == 0)
        return "from";
    if (is_among(verb, "run knock shoot") && is_among(last.text, "over down out"))
        return "";
    bool is_told = is_among(verb, "tell teach sell buy steal give offer");
    for (size_t i = 0; !is_bare && !has_object && !is_told && i < COUNT_OF(collocations); i++) {
        if (is_among(last.text, collocations[i].words))
            return collocations[i].preposition;
    }
    // "Get into a boat" and "go fishing" have lost the verb's own sense.
    struct lower next = lower(at + 1 < label->words.count ? label->words.at[at + 1] : "");
    if (is_among(verb, "get go run walk travel") &&
        (is_among(next.text, "for in into on to") || ends_with(next.text, "ing")))
        return "with";
    for (size_t i = 0; i < COUNT_OF(prepositions); i++) {
        if (is_among(verb, prepositions[i].verbs) && (prepositions[i].always || !is_bare))
            return prepositions[i].preposition;
    }
    return NULL;
}

static void append(struct voice *voice, struct label *label, const char *lead, const char *words)
{
    if (label->words.count < WORDS_MAX)
        label->words.at[label->words.count++] =
            voice_print(voice, "%s%s%s", lead, *lead ? " " : "", words);
}

enum taking {
    TAKE_ALL,
    TAKE_ALL_BUT_ITS_KIT,
    TAKE_LOOSE_THINGS,
};

static bool is_taken(struct voice *voice, const char *verb, term_id object, enum taking taking)
{
    return taking == TAKE_ALL ||
           (!means_serves(voice, verb, object) &&
            (taking == TAKE_ALL_BUT_ITS_KIT ||
             !(means_is_tool(voice, object) || means_is_fixture(voice, object))));
}

// Those that it does not take stay in the sketch. False if it takes none.
static bool append_objects(struct voice *voice, struct label *label, const char *verb,
                           const char *lead, enum taking taking, struct deed_sketch *sketch)
{
    term_id ids[OBJECTS_MAX];
    struct term_list all = objects_list(&sketch->objects, true, ids);
    uint8_t *bytes = buffer_new_block(&voice->blocks, sketch->objects.own_size + 1U);
    size_t size = 0;
    uint32_t count = 0;
    for (size_t i = 0, from = 0, to = 0; i < all.count; i++, from = to) {
        term_id id = objects_next(&sketch->objects, &to);
        if (is_taken(voice, verb, id, taking)) {
            ids[count++] = id;
        } else {
            memcpy(bytes + size, objects_bytes(&sketch->objects) + from, to - from);
            size += to - from;
        }
    }
    if (count == 0 || label->words.count == WORDS_MAX)
        return false;
    const char *names = name_list(voice, (struct term_list){ids, count}, ROLE_THING);
    struct text stuff = text_of(names); // one throws a stone, but mines stone
    if (count == 1 && is_among(verb, "dig mine quarry") &&
        is_among(noun_head(voice, names).text, "stone rock") && text_take_prefix(&stuff, "a "))
        names = stuff.data;
    append(voice, label, lead, names);
    sketch->objects = objects_view(bytes, size, size);
    if (term_list_has((struct term_list){ids, count}, sketch->object_in_focus))
        sketch->object_in_focus = 0;
    return true;
}

static void append_examples(struct voice *voice, struct label *label, struct deed_sketch *sketch)
{
    term_id ids[OBJECTS_MAX];
    struct term_list all = objects_list(&sketch->objects, true, ids);
    for (uint32_t i = 0; i < all.count; i++) {
        if (mentions(words_joined(voice, &label->words),
                     noun_head(voice, name_of(voice, ids[i], ROLE_THING).text).text))
            return;
    }
    if (append_objects(voice, label, "", "", TAKE_LOOSE_THINGS, sketch)) {
        const char **last = &label->words.at[label->words.count - 1];
        *last = say(voice, namely, *last);
    }
}

// "Steal a cake", with the object `seed cake`, is "steal a seed cake".
static bool make_specific(struct voice *voice, struct label *label, size_t verb, const char *name)
{
    struct lower head = noun_head(voice, name);
    for (size_t i = verb + 1; i < label->words.count; i++) {
        const char **each = &label->words.at[i];
        const char *space = strchr(*each, ' ');
        bool is_last = i + 1 == label->words.count || !*each[1] ||
                       english_is(WORD_PREPOSITION, each[1]) || strcmp(each[1], "and") == 0;
        if (!is_last || label->is_verb[i] || strcmp(space ? space + 1 : *each, head.text) != 0)
            continue;
        if (space ? slot_number("a an the", (struct text){*each, (size_t)(space - *each)}) < 0
                  : !is_among(each[-1], "a an the") && !label->is_verb[i - 1])
            continue;
        each[-1] = space || label->is_verb[i - 1] ? each[-1] : "";
        *each = name;
        return true;
    }
    return false;
}

// Whether the name says more than its noun does: "the east gate", but not "the gate".
static bool is_specific(const char *name)
{
    struct text rest = text_of(name);
    if (!text_take_prefix(&rest, "the ") && !text_take_prefix(&rest, "a "))
        text_take_prefix(&rest, "an ");
    return strchr(rest.data, ' ') != NULL;
}

// "Heal a tooth", done to Bo, is "heal Bo's tooth".
static bool make_owner(struct voice *voice, struct label *label, size_t verb, const char *owner)
{
    for (size_t i = verb + 1; i < label->words.count && i <= verb + 2; i++) {
        const char *each = label->words.at[i];
        size_t size = strcspn(each, " ");
        if (slot_number("a an the", (struct text){each, size}) >= 0) {
            label->words.at[i] = voice_print(voice, "%s%s", owner, each + size);
            return true;
        }
        if (!is_among(each, "up down out off"))
            break;
    }
    return false;
}

static bool names_already(struct voice *voice, const struct label *label, size_t verb,
                          const char *name)
{
    const char *rest = words_span(voice, &label->words, verb + 1, label->words.count);
    return is_among(name, rest) || (!is_specific(name) && is_among(last_word(name).text, rest));
}

static void attach_target(struct voice *voice, struct label *label, size_t verb, bool is_bare,
                          bool has_object, const struct deed_sketch *sketch)
{
    const char *target = mention_in_deed(voice, sketch->target, sketch->actor, sketch->teller).text;
    const char *preposition = preposition_of(label, verb, is_bare, has_object);
    bool is_thing = name_is_a_thing(voice, sketch->target);
    if (names_already(voice, label, verb, target) ||
        (!has_object && make_specific(voice, label, verb, target)))
        return;
    if (is_bare && is_thing && is_among(label->words.at[verb], takes_things))
        preposition = NULL;
    if (preposition || is_bare) {
        append(voice, label, preposition ? preposition : "", target);
        return;
    }
    bool is_theirs =
        sketch->is_misdeed || is_among(last_word(words_joined(voice, &label->words)).text,
                                       "tooth toe arm leg hand head wound pocket hair");
    const char *owner = mention_owner_in_deed(voice, sketch->target, sketch->actor, sketch->teller);
    if (is_thing || !is_theirs || !make_owner(voice, label, verb, owner))
        append(voice, label, is_thing ? "at" : sketch->is_misdeed ? "against" : "for", target);
}

// On the way to somewhere, the place in a log is only one end of the journey.
static bool has_destination(const struct label *label, size_t verb)
{
    bool is_past_to = false;
    for (size_t i = verb + 1; i < label->words.count; i++) {
        struct lower each = last_word(label->words.at[i]);
        if ((is_past_to || strcmp(each.text, "home") == 0) && english_is(WORD_PLACE, each.text))
            return true;
        is_past_to |= is_among(each.text, "to towards");
    }
    return false;
}

static void attach_place(struct voice *voice, struct label *label, size_t at,
                         struct deed_sketch *sketch)
{
    const char *verb = label->words.at[at];
    const char *name = name_of(voice, sketch->place, ROLE_PLACE).text;
    struct lower last = last_word(words_joined(voice, &label->words));
    bool travels = is_among(verb, "arrive come commute drive get go head leave return walk");
    if (is_among(last.text, "visit trip journey") ||
        (strcmp(last.text, verb) == 0 && is_among(verb, "go return head travel come")))
        append(voice, label, "to", name);
    else if (!sketch->omits_place && strcmp(last.text, verb) == 0 &&
             is_among(verb, "run flee walk stroll wander"))
        append(voice, label, "near", name);
    else if (!(!sketch->omits_place && is_specific(name) &&
               make_specific(voice, label, at, name)) &&
             !(travels && has_destination(label, at)) &&
             !(label_has(label, "home") &&
               strcmp(name_place(voice, sketch->place), word(voice, at_home)) == 0))
        return;
    sketch->place = 0;
}

// "Lay in the bed", "sat on the bench".
static void attach_seat(struct voice *voice, struct label *label, const char *verb,
                        struct deed_sketch *sketch)
{
    term_id first = objects_next(&sketch->objects, &(size_t){0});
    bool has_seat = sketch->objects.own_size > 0 &&
                    (means_is_for_lying_on(voice, first) ||
                     (strcmp(verb, "lie") != 0 && means_is_fixture(voice, first)));
    const char *seat = name_of(voice, first, ROLE_KNOWN).text;
    label->reclines = has_seat || means_is_for_lying_on(voice, sketch->place);
    if (has_seat && first != sketch->place && !sketch->objects_vary)
        append(voice, label, "", noun_as_place(voice, strcmp(seat, "the bed") ? seat : "bed"));
}

// False if the verb is left without an object.
static bool attach_objects(struct voice *voice, struct label *label, const char *verb,
                           struct deed_sketch *sketch)
{
    if (is_among(verb, takes_things)) {
        bool is_done_to_them =
            sketch->target && is_among(verb, "break build burn carve destroy fix forge light mend "
                                             "open paint repair sharpen smash");
        if (sketch->target && is_among(verb, "break destroy smash") &&
            name_is_a_thing(voice, sketch->target))
            return false;
        return append_objects(
            voice, label, verb, "",
            is_done_to_them && means_is_tool(voice, objects_next(&sketch->objects, &(size_t){0}))
                ? TAKE_LOOSE_THINGS
                : TAKE_ALL_BUT_ITS_KIT,
            sketch);
    }
    bool needs_person =
        is_among(verb, needs_a_person) && !is_among(verb, "bless capture chase follow rescue");
    if (sketch->target || is_among(verb, takes_nothing) || needs_person ||
        (sketch->place && is_among(verb, "loot pillage plunder raid search")))
        return false;
    // With its own kit at hand, even a tool is what it is done to: "cut a rope with a knife".
    bool is_direct = is_among(verb, "clean close dust lock move push scrub unlock wipe");
    term_id ids[OBJECTS_MAX];
    struct term_list all = objects_list(&sketch->objects, true, ids);
    for (uint32_t i = 0; i < all.count; i++)
        is_direct |= means_serves(voice, verb, ids[i]) && !means_is_fixture(voice, ids[0]);
    return append_objects(voice, label, verb, "",
                          is_direct ? TAKE_ALL_BUT_ITS_KIT : TAKE_LOOSE_THINGS, sketch);
}

// "Robbed Tom of a purse", "talked to Tom about the weather".
static void attach_indirect_objects(struct voice *voice, struct label *label, const char *verb,
                                    struct deed_sketch *sketch)
{
    if (strcmp(verb, "rob") == 0)
        append_objects(voice, label, verb, "of", TAKE_LOOSE_THINGS, sketch);
    else if (is_among(verb, "loot mug pickpocket pillage plunder raid"))
        append_objects(voice, label, verb, "for", TAKE_LOOSE_THINGS, sketch);
    else if (is_among(verb, "ask beg fish pray search shop wait"))
        append_objects(voice, label, verb, "for", TAKE_ALL_BUT_ITS_KIT, sketch);
    else if (strcmp(verb, "look") == 0)
        append_objects(voice, label, verb, "at", TAKE_ALL_BUT_ITS_KIT, sketch);
    else if (is_among(verb, "argue complain dream gossip haggle lie quarrel talk think warn") &&
             !label->reclines)
        append_objects(voice, label, verb, "about", TAKE_LOOSE_THINGS, sketch);
}

void valency_attach(struct voice *voice, struct label *label, struct deed_sketch *sketch)
{
    size_t count = label->words.count;
    size_t at = count - 1;
    while (!label->is_verb[at])
        at--;
    const char *verb = label->words.at[at];
    const char *last = label->words.at[count - 1];
    bool has_objects = sketch->objects.own_size > 0;
    bool dangles =
        at + 1 < count && at + 3 >= count && is_among(last, "about at for from into of to with");
    bool is_bare = at + 1 == count || (at + 2 == count && is_among(last, "up down out off away"));
    const char *anyone = sketch->is_habit ? word(voice, people) : word(voice, someone);
    const char *anything = sketch->is_habit ? word(voice, things) : word(voice, something);
    bool has_object = false;

    if (is_bare && !sketch->target && is_among(verb, "doze lie lounge nap rest sit sleep"))
        attach_seat(voice, label, verb, sketch);
    if (dangles && sketch->target) {
        append(voice, label, "",
               mention_in_deed(voice, sketch->target, sketch->actor, sketch->teller).text);
        sketch->target = 0;
    } else if (has_objects && (dangles ? append_objects(voice, label, verb, "", TAKE_ALL, sketch)
                                       : is_bare && attach_objects(voice, label, verb, sketch))) {
        is_bare = false;
        has_object = true;
    } else if (dangles) {
        append(voice, label, "", is_among(last, "to with") ? anyone : anything);
    } else if (is_bare && !sketch->target && sketch->place && is_among(verb, takes_a_place) &&
               !(sketch->omits_place && is_among(verb, "attack defend"))) {
        append(voice, label, "", name_of(voice, sketch->place, ROLE_PLACE).text);
        sketch->place = 0;
    } else if (is_bare && !sketch->target && is_among(verb, needs_a_person)) {
        append(voice, label, "", anyone);
    } else if (is_bare && is_among(verb, needs_a_thing) &&
               (at + 1 == count || !is_among(verb, "gather get give grab")) &&
               (!sketch->target || (is_among(verb, "buy give lend offer sell send") &&
                                    !name_is_a_thing(voice, sketch->target)))) {
        append(voice, label, "", anything);
        is_bare = false;
    }
    term_id first = objects_next(&sketch->objects, &(size_t){0});
    if (has_objects && !is_bare && !has_object && !sketch->objects_vary && !sketch->is_minor &&
        !means_is_fixture(voice, first)) {
        const char *name = name_of(voice, first, ROLE_THING).text;
        has_object = is_specific(name) && make_specific(voice, label, at, name);
        if (!has_object && is_among(verb, hands_over))
            append_examples(voice, label, sketch);
    }
    if (sketch->target)
        attach_target(voice, label, at, is_bare, has_object, sketch);
    sketch->target = 0;
    if (is_bare && has_objects)
        attach_indirect_objects(voice, label, verb, sketch);
    if (sketch->place)
        attach_place(voice, label, at, sketch);
}
