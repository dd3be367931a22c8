// The English verbs that are known as such, and how they change.
#include "store/base/number.h"
#include "store/words/english.h"
#include "store/words/verbs.h"

// In two parts, because C promises strings of only 4,095 bytes.
static const char regular_to_l[] =
    "abandon accept accompany accuse achieve act add adjust admire adopt advise agree aim alert "
    "ambush amuse analyse analyze announce annoy answer apologise apologize appear applaud apply "
    "appoint approach argue arrange arrest arrive ask assassinate assault assemble assign assist "
    "attach attack attempt attend auction avenge avoid await back bake bandage banish baptise "
    "bargain bark barter bathe battle believe belong besiege betray blackmail blame bless block "
    "board boast boil bolt borrow bounce bow brainstorm breathe brew bribe browse brush burgle "
    "burn bury butcher call calm camp capture care carry carve cause celebrate challenge change "
    "chant charge charm chase cheat check cheer chew choke churn claim clean cleanse clear climb "
    "close coach code collapse collect comb comfort command commute compare compete complain "
    "complete compose conduct confess confirm confront conjure connect conquer consider conspire "
    "construct consult consume contact continue converse convince cook cool copy correct cough "
    "count court cover crack craft crash crave crawl create cross crouch crown crush cry cure "
    "curse cycle damage dance dash debate deceive decide declare decorate defeat defend delete "
    "deliver demand deny depart deposit describe desert design destroy develop devour die dine "
    "disappear disarm discover discuss disguise dismiss dismount display dissolve distract dive "
    "divorce dodge donate doze draft drain dream dress drift drill drown dry duel dump dust dye "
    "earn edit elect embrace empty enchant encounter encourage end engage enjoy enlist ensure "
    "enter entertain escape escort evict examine exchange execute exercise exit experiment "
    "explain explode explore extinguish facilitate fail faint farm fast fasten feast fetch file "
    "fill film finalise finalize finish fire fish fix flirt float flush fold follow forage force "
    "forge frame free frighten fry gamble garden gather gaze glance gossip graze greet groom "
    "guard guess guide haggle hammer hand handle harvest hatch hate haul haunt head heal heat "
    "help herd hike hire host howl hunt hurry ignore imagine import imprison improve increase "
    "infiltrate inform injure inspect install insult interact interrogate interview introduce "
    "invade invent invest investigate invite iron jail join joke journey judge juggle jump kick "
    "kill kiss knead knock land laugh launch learn lecture lick lift like listen live load lock "
    "loiter look loot lounge love lower lure lurk";

static const char regular_from_m[] =
    "mail manage march mark marry measure meditate melt mend mention milk mill mine miss mix mock "
    "mount mourn move mow murder need negotiate note notice nurse obey observe obtain offend "
    "offer open operate order organise organize outline own pace pack paint pardon parry "
    "participate party pass pause peel perform persuade phone photograph pick pickpocket pillage "
    "pitch place plant play plead plough plow pluck plunder poach point poison polish ponder post "
    "pour practice practise praise pray preach prepare present press pretend prevent print "
    "process produce promise promote propose protect protest provide prowl prune publish pull "
    "pump punch punish purchase pursue push question race raid raise rake ransack reach reap "
    "reassure recall receive recite recommend record recover recruit refill reflect refuse "
    "register rehearse reject relax release reload remain remember remind remove renew rent "
    "repair repeat replace reply report request rescue research respond rest restock restore "
    "resume resurrect retire retreat retrieve return reveal review revise revive reward rinse "
    "roam roar roast roll row ruin rule rush sabotage sacrifice sail salute save scare scavenge "
    "scold scout scrape scratch scream scroll seal search secure seduce seem seize select serve "
    "settle sew shape share sharpen shave shear shelter shout show shower sift sigh sign sketch "
    "slaughter slice smash smell smelt smile smoke smuggle snack snatch sneak sneeze snore soak "
    "socialise socialize solve sort sow spare spawn spell spill spy stack stalk stare start "
    "starve stay stitch stock stoke store storm strangle stream stretch stroll struggle study "
    "stumble style suffer suggest summarise summarize summon supervise supply support surf "
    "surrender survey survive swallow switch talk tame taste taunt tease teleport tend test thank "
    "threaten tidy tie till toast torture toss touch tour track trade train transport treat "
    "trespass trick trust try tune turn tutor type undress unload unlock unpack update upgrade "
    "use vacuum vanish visit volunteer vote wade wait walk wander want warm warn wash watch water "
    "wave weed weigh welcome whisper whistle wield wipe wish witness wonder work worry wound "
    "wreck wrestle yawn yell";

static const char doubling[] =
    "admit ban beg brag cancel chat chop clap commit control crop debug dip drag drop drum equip "
    "expel fit flip grab grin grip hop hug hum jog kidnap knit label log map mop mug nap nod pat "
    "patrol pet plan plot prefer quarrel rebel refer repel rip rob rub scan scrub ship shop "
    "shovel signal sip skim skin skip slam slap slip spar spot stab step stir stop strip stun "
    "submit swap tan tap tip transfer trap travel trim trip tug unwrap whip worship wrap";

static const struct irregular_verb irregulars[] = {{"arise", "arose"},
                                                   {"awake", "awoke"},
                                                   {"be", "was"},
                                                   {"bear", "bore"},
                                                   {"beat", "beat"},
                                                   {"become", "became"},
                                                   {"begin", "began", "beginning"},
                                                   {"bend", "bent"},
                                                   {"bet", "bet", "betting"},
                                                   {"bid", "bid", "bidding"},
                                                   {"bind", "bound"},
                                                   {"bite", "bit"},
                                                   {"bleed", "bled"},
                                                   {"blow", "blew"},
                                                   {"break", "broke"},
                                                   {"breed", "bred"},
                                                   {"bring", "brought"},
                                                   {"build", "built"},
                                                   {"burst", "burst"},
                                                   {"buy", "bought"},
                                                   {"cast", "cast"},
                                                   {"catch", "caught"},
                                                   {"choose", "chose"},
                                                   {"cling", "clung"},
                                                   {"come", "came"},
                                                   {"creep", "crept"},
                                                   {"cut", "cut", "cutting"},
                                                   {"deal", "dealt"},
                                                   {"dig", "dug", "digging"},
                                                   {"do", "did"},
                                                   {"draw", "drew"},
                                                   {"drink", "drank"},
                                                   {"drive", "drove"},
                                                   {"eat", "ate"},
                                                   {"fall", "fell"},
                                                   {"feed", "fed"},
                                                   {"feel", "felt"},
                                                   {"fight", "fought"},
                                                   {"find", "found"},
                                                   {"flee", "fled"},
                                                   {"fling", "flung"},
                                                   {"fly", "flew"},
                                                   {"forbid", "forbade", "forbidding"},
                                                   {"forget", "forgot", "forgetting"},
                                                   {"forgive", "forgave"},
                                                   {"freeze", "froze"},
                                                   {"get", "got", "getting"},
                                                   {"give", "gave"},
                                                   {"go", "went"},
                                                   {"grind", "ground"},
                                                   {"grow", "grew"},
                                                   {"hang", "hung"},
                                                   {"have", "had"},
                                                   {"hear", "heard"},
                                                   {"hide", "hid"},
                                                   {"hit", "hit", "hitting"},
                                                   {"hold", "held"},
                                                   {"hurt", "hurt"},
                                                   {"keep", "kept"},
                                                   {"kneel", "knelt"},
                                                   {"know", "knew"},
                                                   {"lay", "laid"},
                                                   {"lead", "led"},
                                                   {"leap", "leapt"},
                                                   {"leave", "left"},
                                                   {"lend", "lent"},
                                                   {"let", "let", "letting"},
                                                   {"lie", "lay"},
                                                   {"light", "lit"},
                                                   {"lose", "lost"},
                                                   {"make", "made"},
                                                   {"mean", "meant"},
                                                   {"meet", "met"},
                                                   {"overhear", "overheard"},
                                                   {"oversee", "oversaw"},
                                                   {"oversleep", "overslept"},
                                                   {"overthrow", "overthrew"},
                                                   {"pay", "paid"},
                                                   {"proofread", "proofread"},
                                                   {"put", "put", "putting"},
                                                   {"quit", "quit", "quitting"},
                                                   {"read", "read"},
                                                   {"rebuild", "rebuilt"},
                                                   {"repay", "repaid"},
                                                   {"reread", "reread"},
                                                   {"rewrite", "rewrote"},
                                                   {"ride", "rode"},
                                                   {"ring", "rang"},
                                                   {"rise", "rose"},
                                                   {"run", "ran", "running"},
                                                   {"say", "said"},
                                                   {"see", "saw"},
                                                   {"seek", "sought"},
                                                   {"sell", "sold"},
                                                   {"send", "sent"},
                                                   {"set", "set", "setting"},
                                                   {"shake", "shook"},
                                                   {"shine", "shone"},
                                                   {"shoot", "shot"},
                                                   {"shut", "shut", "shutting"},
                                                   {"sing", "sang"},
                                                   {"sink", "sank"},
                                                   {"sit", "sat", "sitting"},
                                                   {"slay", "slew"},
                                                   {"sleep", "slept"},
                                                   {"slide", "slid"},
                                                   {"smite", "smote"},
                                                   {"speak", "spoke"},
                                                   {"spend", "spent"},
                                                   {"spin", "spun", "spinning"},
                                                   {"spit", "spat", "spitting"},
                                                   {"split", "split", "splitting"},
                                                   {"spread", "spread"},
                                                   {"stand", "stood"},
                                                   {"steal", "stole"},
                                                   {"stick", "stuck"},
                                                   {"sting", "stung"},
                                                   {"strike", "struck"},
                                                   {"swear", "swore"},
                                                   {"sweep", "swept"},
                                                   {"swim", "swam", "swimming"},
                                                   {"swing", "swung"},
                                                   {"take", "took"},
                                                   {"teach", "taught"},
                                                   {"tear", "tore"},
                                                   {"tell", "told"},
                                                   {"think", "thought"},
                                                   {"throw", "threw"},
                                                   {"understand", "understood"},
                                                   {"undo", "undid"},
                                                   {"wake", "woke"},
                                                   {"wear", "wore"},
                                                   {"weave", "wove"},
                                                   {"weep", "wept"},
                                                   {"win", "won", "winning"},
                                                   {"withdraw", "withdrew"},
                                                   {"write", "wrote"}};

const struct irregular_verb *verb_irregular(const char *word, bool by_past)
{
    for (const struct irregular_verb *verb = irregulars; verb < irregulars + COUNT_OF(irregulars);
         verb++) {
        if (strcmp(by_past ? verb->past : verb->base, word) == 0)
            return verb;
    }
    return NULL;
}

bool verb_doubles(const char *base)
{
    return is_among(base, doubling);
}

bool verb_is_known(const char *base)
{
    return is_among(base, *base < 'm' ? regular_to_l : regular_from_m) || verb_doubles(base) ||
           verb_irregular(base, false);
}
