#include "store/language/render/valency.h"

#include "store/language/render/mention.h"

// Their `objects` are what the deed is done to: one steals a cake, but does not knead a trough.
static const char takes_things[] =
    "bake borrow break brew bring build burn bury buy carry carve catch collect cook craft deliver "
    "destroy dig donate drink drop eat empty equip examine fetch fill find fix forge gather give "
    "grab grind harvest hide inspect keep lend light lose make mend mine mix offer open pack pay "
    "pick place plant play polish pour prepare purchase put read receive repair return sell send "
    "serve shape sharpen show slice smash smuggle snatch spill steal take throw trade use wash "
    "wear write";

// These are unfinished without an object of one kind or the other.
static const char needs_a_thing[] =
    "borrow break bring buy carry catch collect deliver destroy drop examine fetch find fix gather "
    "get give grab inspect lend lose make mend offer pick purchase put receive repair sell send "
    "shape show steal take throw use";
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
    {"borrow buy escape flee purchase receive steal", "from", true},
    {"collect demand get grab hide snatch take", "from"},
    {"apologise apologize bow complain confess donate give go lend lie listen pray propose reply "
     "report return run say sell sing speak surrender talk travel walk whisper write",
     "to", true},
    {"bring deliver offer pay read send serve set show teach tell", "to"},
    {"aim bark glance laugh look point scream shout smile stare wave yell", "at", true},
    {"fire shoot swing throw", "at"},
    {"argue bargain barter chat converse dance dine flirt gamble gossip haggle negotiate play "
     "quarrel sleep spar trade",
     "with", true},
    {"discuss have share", "with"},
    {"care wait work", "for", true},
    {"knock sit spy", "on", true},
    {"cast put use", "on"},
};

static const char *preposition_of(const char *verb, bool is_bare)
{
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

static void append_objects(struct voice *voice, struct label *label, const char *lead,
                           struct deed_sketch *sketch)
{
    term_id ids[OBJECTS_MAX];
    append(voice, label, lead,
           name_list(voice, objects_list(&sketch->objects, true, ids), ROLE_THING));
    sketch->objects = (struct objects){0};
    sketch->object_in_focus = 0;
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

static void attach_target(struct voice *voice, struct label *label, size_t verb, bool is_bare,
                          const struct deed_sketch *sketch)
{
    struct name target = name_of(voice, sketch->target, ROLE_TARGET);
    if (sketch->target == sketch->actor && sketch->actor == voice->npc->id)
        target.text = mention_oneself(voice);
    enum gender gender =
        sketch->target == sketch->teller ? mention_gender(voice, sketch->teller) : GENDER_UNKNOWN;
    const char *owner = name_possessive(voice, target);
    if (gender != GENDER_UNKNOWN) {
        target.text = gender == GENDER_MALE ? word(voice, him) : word(voice, her);
        owner = gender == GENDER_MALE ? word(voice, his) : word(voice, her_own);
    }
    const char *preposition = preposition_of(label->words.at[verb], is_bare);
    bool is_thing = name_is_a_thing(voice, sketch->target);
    const char *so_far = words_span(voice, &label->words, verb, label->words.count);
    if (label_has(label, last_word(target.text).text) || ends_with(so_far, target.text))
        return;
    if (is_bare && is_thing && is_among(label->words.at[verb], takes_things))
        preposition = NULL;
    if (preposition || is_bare) {
        append(voice, label, preposition ? preposition : "", target.text);
        return;
    }
    bool is_theirs = sketch->is_misdeed ||
                     is_among(last_word(so_far).text, "tooth toe arm leg hand head wound pocket");
    if (is_thing || !is_theirs || !make_owner(voice, label, verb, owner))
        append(voice, label, is_thing ? "at" : sketch->is_misdeed ? "against" : "for", target.text);
}

static void attach_place(struct voice *voice, struct label *label, const char *verb,
                         struct deed_sketch *sketch)
{
    const char *name = name_of(voice, sketch->place, ROLE_PLACE).text;
    struct lower last = last_word(words_joined(voice, &label->words));
    if (is_among(last.text, "visit trip journey") ||
        (strcmp(last.text, verb) == 0 && is_among(verb, "go return head")))
        append(voice, label, "to", name);
    else if (!sketch->omits_place && strcmp(last.text, verb) == 0 &&
             is_among(verb, "run flee walk stroll wander"))
        append(voice, label, "near", name);
    else if (!label_has(label, "at home in inside into") &&
             !(label_has(label, "out") && label_has(label, "of")) &&
             !(is_among(verb, "go get head leave walk return come") && label_has(label, "to for")))
        return;
    sketch->place = 0;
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

    if (dangles && sketch->target) {
        append(voice, label, "", name_of(voice, sketch->target, ROLE_TARGET).text);
        sketch->target = 0;
    } else if (has_objects && (dangles || (is_bare && is_among(verb, takes_things)))) {
        append_objects(voice, label, "", sketch);
        is_bare = false;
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
    if (sketch->target)
        attach_target(voice, label, at, is_bare, sketch);
    sketch->target = 0;
    term_id first = objects_next(&sketch->objects, &(size_t){0});
    if (is_bare && sketch->objects.own_size > 0 &&
        is_among(verb, "rob raid loot plunder pillage") && !valency_is_tool(voice, first))
        append_objects(voice, label, strcmp(verb, "rob") == 0 ? "of" : "for", sketch);
    if (sketch->place)
        attach_place(voice, label, verb, sketch);
}

bool valency_is_tool(struct voice *voice, term_id object)
{
    return is_among(
        last_word(name_of(voice, object, ROLE_THING).text).text,
        "axe bow broom brush bucket chisel club crossbow crowbar dagger gun hammer hoe "
        "key knife lantern lockpick mace needle net pickaxe pistol pliers rifle rod rope "
        "saw scythe shovel sickle spade spear staff stick sword tongs torch torches "
        "wand axes swords knives");
}
