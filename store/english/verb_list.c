// The English verbs that are known as such, and how they change.
#include "store/base/number.h"
#include "store/english/english.h"
#include "store/english/verbs.h"
#include "store/english/word_list.h"

// In three parts, because C promises strings of only 4,095 bytes.
static struct word_list regular_to_f = {
    "abandon abduct abolish absorb abuse accept accompany accuse achieve act activate add adjust "
    "admire adopt adore adorn advise affirm aggro agree aid aim alert amble ambush amuse analyse "
    "analyze anchor announce annoy anoint answer apologise apologize appear applaud apply appoint "
    "appraise approach approve argue arm arrange arrest arrive ascend ask assassinate assault "
    "assemble assess assign assist attach attack attempt attend auction audit avenge avoid await "
    "babble back badmouth bail bait bake balance bandage banish baptise bargain bark barter bash "
    "bask bathe batter battle beckon befriend behead belch believe bellow belong berate besiege "
    "betray bewitch bicker blackmail blame blast bleach blend bless blink block bludgeon blush "
    "board boast boil bolt bomb bombard borrow bother bottle bounce bow box brace braid brainstorm "
    "brand brandish brawl breach breathe brew bribe broil browse bruise brush buckle buff bully "
    "bump bundle burgle burn burp burrow bury butcher cajole calculate calibrate call calm camp "
    "canoe capture care caress carry cart carve cause celebrate chain challenge change chant char "
    "charge charm chase chastise cheat check cheer chew chime choke chuckle churn circle claim "
    "clash clasp clean cleanse clear clench climb clobber close clutch coach coax code coil "
    "collapse collect comb comfort command commend commission commute compare compete complain "
    "complete compose concoct condemn conduct confess confide confirm confiscate confront "
    "congratulate conjure connect conquer consecrate consider console conspire construct consult "
    "consume contact contemplate continue converse convert convict convince cook cool copy correct "
    "cough count court cover cower crack cradle craft crash crave crawl create cross crouch crown "
    "crumble crush cry cuddle cultivate cure curse curtsy cycle damage dance dangle dash date "
    "daydream deactivate debate decapitate deceive decide decipher declare decline decode decorate "
    "dedicate defeat defend deflect delete deliver demand demolish deny depart deposit descend "
    "describe desert design despawn despise destroy detain detect detonate develop devise devour "
    "diagnose dictate die dine disappear disarm disband discard discover discuss disembark "
    "disenchant disguise dislike dismantle dismiss dismount dispatch disperse display dispose "
    "dispute dissolve distract distribute disturb dive divide divine divorce dock dodge donate "
    "douse download doze draft drain drape dread dream dredge drench dress drift drill drown dry "
    "duck dump dunk dupe dust dye earn ease edit elect electrocute embark embezzle embrace "
    "embroider employ empty enchant encounter encourage end engage engrave enjoy enlist enrage "
    "enslave ensure enter entertain entice erase erect escape escort estimate evacuate evade evict "
    "evolve examine excavate exchange execute exercise exile exit exorcise exorcize experiment "
    "explain explode explore expose extinguish extort extract facilitate fail faint farm fast "
    "fasten fear feast ferment ferry fertilise fertilize fetch fiddle fidget filch file fill film "
    "filter finalise finalize fine finish fire fish fix flank flatten flatter flay fleece flick "
    "flinch "
    "flirt float flour flush flutter foil fold follow forage force forfeit forge fortify frame "
    "free frighten frown fry fumble furnish"};

static struct word_list regular_g_to_r = {
    "gallop gamble gank garden garnish gasp gather gaze gesture gift giggle glance glare glaze "
    "glide glue gnaw gore gossip gouge govern grapple grasp grate graze grease greet grief grieve "
    "grill groan groom growl grumble grunt guard guess guide gulp hack haggle hail halt hammer "
    "hand handle harass harm harness harpoon harvest hatch hate haul haunt head heal heat heave "
    "heckle heist help herd hex hijack hike hire hiss hitch hoard hoe hoist holler hook host hover "
    "howl huddle hunt hurl hurry hush identify ignite ignore imagine impale impersonate import "
    "impress imprison improve incite increase infect infiltrate inform infuse inhale inherit "
    "inject injure inquire inscribe inspect install instruct insult interact intercept interpret "
    "interrogate interview intimidate introduce invade invent invest investigate invite invoke "
    "iron irrigate jail jeer join joke journey joust judge juggle jump kick kill kindle kiss knead "
    "knight knock lace ladle lament land lash lasso latch laugh launch launder lean learn lease "
    "lecture levitate liberate lick lift like limp linger listen live load lock loiter look loosen "
    "loot lounge love lower lunge lure lurk lynch mail maim manage march marinate mark marry mash "
    "massacre massage maul measure meddle mediate meditate melt memorise memorize mend mention "
    "milk mill mince mine mingle mint miss mix moan mock moor mould mount mourn move mow mumble "
    "munch murder murmur muse muster mutilate mutter narrate navigate need negotiate nerf nibble "
    "nick note notice nudge nuke nurse nurture obey observe obtain offend offer oil open operate "
    "ordain order organise organize outline overpower owe own pace pacify pack paddle paint pardon "
    "parley parry participate party pass paste pause pawn peck peddle peek peel peer perform "
    "perish persuade petition phone photograph pick pickle pickpocket pierce pile pilfer pillage "
    "pilot pinch pitch place plant plaster play plead pledge plough plow pluck plunder plunge "
    "poach point poison poke polish ponder pose possess post pounce pound pour practice practise "
    "praise prance pray preach prepare present preserve press pretend prevent prick print process "
    "proclaim produce promise promote propose prospect protect protest prove provide provoke prowl "
    "prune pry publish puff pull pump punch punish purchase purge purify pursue push pwn quarry "
    "quench question race raid raise rake rally ramble ransack ransom rant rattle reach reap "
    "reassure rebuke recall receive recharge recite recommend reconcile record recover recruit "
    "recycle refill refine reflect reforge refuse register rehearse reinforce reject rejoice relax "
    "release reload remain remember remind reminisce remove renew renovate rent repair repeat "
    "repent replace replenish reply report request rescue research resign resist respawn respond "
    "rest restock restore restrain resume resurrect retire retreat retrieve return reveal review "
    "revise revive reward rinse riot roam roar roast roll row ruin rule rummage rush rustle"};

static struct word_list regular_from_s = {
    "sabotage sack sacrifice saddle sail salt salute salvage sample sand saunter save scale scare "
    "scatter scavenge scheme scoff scold scoop scorch scour scout scowl scramble scrape scratch "
    "scream scribble scroll scry sculpt seal sear search season secure seduce seem seize select "
    "sentence serenade serve service settle sever sew shackle shank shape share sharpen shatter "
    "shave "
    "shear shelter shelve shield shiver shoplift shout shove show shower shriek shuffle sift sigh "
    "sign "
    "simmer skate sketch skewer ski skirmish skulk slander slash slaughter slice slumber smack "
    "smash smear smell smelt smile smirk smoke smother smuggle snack snarl snatch sneak sneer "
    "sneeze sniff snitch snooze snore snort soak soar socialise socialize solve soothe sort sow "
    "spare spawn spear spell spill splash spook spray sprinkle sprint sprout spy squeeze stack "
    "stagger stain stake stalk stamp stare start startle starve stash stay steam steep steer stew "
    "stitch stock stoke stomp store storm stow strain strangle stream stretch stroke stroll "
    "struggle study stuff stumble style subdue suck suffer suffocate suggest sulk summarise "
    "summarize summon supervise supply support surf surrender surround survey survive suspect "
    "swallow sway sweat swindle swipe switch tackle taint talk tally tame tangle taste tattle "
    "taunt tax tease teleport tempt tend test testify tether thank thatch thaw thrash threaten "
    "thresh thump tickle tidy tie tighten till tinker tiptoe toast toil topple torch torment "
    "torture toss touch tour tow trace track trade train trample transform translate transport "
    "trash treat tremble trespass trick trudge trust try tumble tune turn tutor twist type uncover "
    "undress unearth unfold unhitch unload unlock unmask unpack unroll unseal unsheathe untie "
    "update upgrade uproot urge use vacuum vandalise vandalize vanish vanquish venture visit "
    "volunteer vomit vote vow wade wager wail wait walk wallop wander want ward warm warn wash "
    "waste watch water wave weather weed weigh welcome weld whack whimper whine whisk whisper "
    "whistle whittle wield wink winnow wipe wish witness wonder woo work worry wound wreck wrestle "
    "yank yawn yell yield"};

static struct word_list doubling = {
    "admit backstab ban bar beg blot bob brag cancel chat chop clap club commit con control cram "
    "crop dab debug dim dip dispel distil drag drop drug drum dub duel eavesdrop equip expel fan "
    "fit flap flip flog fuel gag grab grin grip gun gut hop hug hum jab jam jog kidnap knit knot "
    "label level lob log lug map mop mug nab nap nip nod pat patrol peg pet pin plan plod plot "
    "plug pop prefer prod prop pummel quarrel ram rebel refer refuel repel rip rob rub sap scam "
    "scan scrub ship shop shovel shred shrug shun signal sin sip skid skim skin skip slam slap "
    "slip slot slug snap snip snub sob spar spot squat stab step stir stop strap strip strum strut "
    "stub stun submit swab swap swat tag tan tap tip transfer trap travel trim trip trot tug "
    "unequip "
    "unplug unravel unwrap wed whip worship wrap zap"};

// clang-format off
static const struct irregular_verb irregulars[] = {
    {"arise", "arose"}, {"awake", "awoke"}, {"babysit", "babysat", "babysitting"}, {"be", "was"},
    {"bear", "bore"}, {"beat", "beat"}, {"become", "became"}, {"begin", "began", "beginning"},
    {"behold", "beheld"}, {"bend", "bent"}, {"bet", "bet", "betting"}, {"bid", "bid", "bidding"},
    {"bind", "bound"}, {"bite", "bit"}, {"bleed", "bled"}, {"blow", "blew"}, {"break", "broke"},
    {"breed", "bred"}, {"bring", "brought"}, {"build", "built"}, {"burst", "burst"},
    {"buy", "bought"}, {"cast", "cast"}, {"catch", "caught"}, {"choose", "chose"},
    {"cling", "clung"}, {"come", "came"}, {"creep", "crept"}, {"cut", "cut", "cutting"},
    {"deal", "dealt"}, {"dig", "dug", "digging"}, {"do", "did"}, {"draw", "drew"},
    {"drink", "drank"}, {"drive", "drove"}, {"dwell", "dwelt"}, {"eat", "ate"}, {"fall", "fell"},
    {"feed", "fed"}, {"feel", "felt"}, {"fight", "fought"}, {"find", "found"}, {"flee", "fled"},
    {"fling", "flung"}, {"fly", "flew"}, {"forbid", "forbade", "forbidding"},
    {"foretell", "foretold"}, {"forget", "forgot", "forgetting"}, {"forgive", "forgave"},
    {"forsake", "forsook"}, {"freeze", "froze"}, {"frolic", "frolicked", "frolicking"},
    {"get", "got", "getting"}, {"give", "gave"},
    {"go", "went"}, {"grind", "ground"}, {"grow", "grew"}, {"hang", "hung"}, {"have", "had"},
    {"hear", "heard"}, {"hide", "hid"}, {"hit", "hit", "hitting"}, {"hold", "held"},
    {"hurt", "hurt"}, {"keep", "kept"}, {"kneel", "knelt"}, {"know", "knew"}, {"lay", "laid"},
    {"lead", "led"}, {"leap", "leapt"}, {"leave", "left"}, {"lend", "lent"},
    {"let", "let", "letting"}, {"lie", "lay"}, {"light", "lit"}, {"lose", "lost"}, {"make", "made"},
    {"mean", "meant"}, {"meet", "met"}, {"mislead", "misled"},
    {"overhear", "overheard"}, {"oversee", "oversaw"},
    {"oversleep", "overslept"}, {"overthrow", "overthrew"}, {"pay", "paid"},
    {"proofread", "proofread"}, {"put", "put", "putting"}, {"quit", "quit", "quitting"},
    {"read", "read"}, {"rebuild", "rebuilt"}, {"repay", "repaid"}, {"reread", "reread"},
    {"rewrite", "rewrote"}, {"ride", "rode"}, {"ring", "rang"}, {"rise", "rose"},
    {"run", "ran", "running"}, {"say", "said"}, {"see", "saw"}, {"seek", "sought"},
    {"sell", "sold"}, {"send", "sent"}, {"set", "set", "setting"}, {"shake", "shook"},
    {"shed", "shed", "shedding"}, {"shine", "shone"}, {"shoe", "shod"}, {"shoot", "shot"},
    {"shut", "shut", "shutting"}, {"sing", "sang"}, {"sink", "sank"}, {"sit", "sat", "sitting"},
    {"slay", "slew"}, {"sleep", "slept"}, {"slide", "slid"}, {"sling", "slung"},
    {"slit", "slit", "slitting"}, {"smite", "smote"}, {"speak", "spoke"}, {"spend", "spent"},
    {"spin", "spun", "spinning"}, {"spit", "spat", "spitting"}, {"split", "split", "splitting"},
    {"spread", "spread"}, {"spring", "sprang"}, {"stand", "stood"}, {"steal", "stole"},
    {"stick", "stuck"}, {"sting", "stung"}, {"stride", "strode"}, {"strike", "struck"},
    {"swear", "swore"}, {"sweep", "swept"}, {"swim", "swam", "swimming"}, {"swing", "swung"},
    {"take", "took"}, {"teach", "taught"}, {"tear", "tore"}, {"tell", "told"}, {"think", "thought"},
    {"throw", "threw"}, {"thrust", "thrust"}, {"tread", "trod"}, {"understand", "understood"},
    {"undo", "undid"}, {"wake", "woke"}, {"wear", "wore"}, {"weave", "wove"}, {"weep", "wept"},
    {"win", "won", "winning"}, {"withdraw", "withdrew"}, {"wring", "wrung"}, {"write", "wrote"},
};

// The past participles that are not simply the past.
static const struct irregular_verb participles[] = {
    {"arise", "arisen"}, {"awake", "awoken"}, {"be", "been"}, {"bear", "borne"}, {"beat", "beaten"},
    {"become", "become"}, {"begin", "begun"}, {"bite", "bitten"}, {"blow", "blown"},
    {"break", "broken"}, {"burn", "burnt"}, {"choose", "chosen"}, {"come", "come"}, {"do", "done"},
    {"draw", "drawn"}, {"dream", "dreamt"}, {"drink", "drunk"}, {"drive", "driven"},
    {"eat", "eaten"}, {"fall", "fallen"}, {"fly", "flown"}, {"forbid", "forbidden"},
    {"forget", "forgotten"}, {"forgive", "forgiven"}, {"forsake", "forsaken"}, {"freeze", "frozen"},
    {"get", "got"}, {"get", "gotten"}, {"give", "given"}, {"go", "gone"}, {"grow", "grown"},
    {"hang", "hanged"}, {"hang", "hung"}, {"hide", "hidden"}, {"know", "known"},
    {"learn", "learnt"}, {"lie", "lain"}, {"lie", "lied"}, {"mow", "mown"}, {"oversee", "overseen"},
    {"overthrow", "overthrown"}, {"prove", "proven"}, {"rewrite", "rewritten"}, {"ride", "ridden"},
    {"ring", "rung"}, {"rise", "risen"}, {"run", "run"}, {"see", "seen"}, {"sew", "sewn"},
    {"shake", "shaken"}, {"shear", "shorn"}, {"show", "shown"}, {"sing", "sung"}, {"sink", "sunk"},
    {"slay", "slain"}, {"smite", "smitten"}, {"sneak", "snuck"}, {"sow", "sown"},
    {"speak", "spoken"}, {"spill", "spilt"}, {"spring", "sprung"}, {"steal", "stolen"},
    {"stride", "stridden"}, {"swear", "sworn"}, {"swim", "swum"}, {"take", "taken"},
    {"tear", "torn"}, {"throw", "thrown"}, {"tread", "trodden"}, {"undo", "undone"},
    {"wake", "woken"}, {"wear", "worn"}, {"weave", "woven"}, {"withdraw", "withdrawn"},
    {"write", "written"},
};
// clang-format on

static const struct irregular_verb *find(const struct irregular_verb *verbs, size_t count,
                                         const char *word, bool by_past)
{
    for (const struct irregular_verb *verb = verbs; verb < verbs + count; verb++) {
        const char *form = by_past ? verb->past : verb->base;
        if (*form == *word && strcmp(form, word) == 0) // the first letter saves most calls
            return verb;
    }
    return NULL;
}

const struct irregular_verb *verb_odd_participle(const char *word, bool by_participle)
{
    return find(participles, COUNT_OF(participles), word, by_participle);
}

const struct irregular_verb *verb_irregular(const char *word, bool by_past)
{
    return find(irregulars, COUNT_OF(irregulars), word, by_past);
}

static void mark_initials(const struct irregular_verb *verbs, size_t count, bool *initials)
{
    for (const struct irregular_verb *verb = verbs; verb < verbs + count; verb++)
        initials[(unsigned char)*verb->past] |= initials[(unsigned char)*verb->base];
}

void verbs_mark_irregular_initials(bool *initials)
{
    mark_initials(irregulars, COUNT_OF(irregulars), initials);
    mark_initials(participles, COUNT_OF(participles), initials);
}

bool verb_doubles(const char *base)
{
    return word_list_has(&doubling, base);
}

bool verb_is_known(const char *base)
{
    struct word_list *regular = *base < 'g'   ? &regular_to_f
                                : *base < 's' ? &regular_g_to_r
                                              : &regular_from_s;
    return word_list_has(regular, base) || verb_doubles(base) || verb_irregular(base, false);
}
