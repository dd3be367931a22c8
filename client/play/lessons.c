#include "client/play/lessons.h"

#include "client/play/looks.h"
#include "client/play/words.h"

static const char advice_to_family[] =
    "Gossip may have started as a lie, and not all who claim to have seen the lover can say what "
    "they saw. Some witnesses only speak up later. Those whom you have asked will send word if "
    "they "
    "see a likeness, rightly or not. The barbers see who changes.";
static const char advice_to_lover[] =
    "From Thursday, a witness may know you if you spend an hour where they are, even "
    "in disguise. They will catch a lie about what they saw. A chatterbox may come to "
    "swear to your story, and the best scapegoat is one who already fits the talk.";

// The one that the character starts by knowing of.
static const struct resident *first_witness(const struct player *player)
{
    const struct directory *directory = player->mind.directory;
    int person = directory->person_count - 1;
    while (person > FOUNDER && player->notes.leads[person].saw.count == 0)
        person--;
    return &directory->people[person];
}

static void say_relatives(const struct player *player)
{
    for (int i = 0; i < player->relative_count; i++)
        say(player, "%s%s", words_joint(i, player->relative_count),
            player->mind.directory->people[player->errands[i].relative].first_name);
}

static void teach_family(const struct player *player)
{
    const struct resident *witness = first_witness(player);
    say(player,
        "You are %s, an heir. Last night %s, the town's founder, died and left it all to a secret "
        "lover. A few people glimpsed a figure in a long coat, and %s claims to be one. Find that "
        "face before the will is read next Monday. The lover will be lying, and in disguise.\n\n",
        name_of(player, player->mind.person), name_of(player, FOUNDER), witness->name);
    say(player,
        "  go to NAME or PLACE   Takes an hour. You have %d each morning and evening.\n"
        "  ask NAME              An hour. Then go on in your own words: who told you?\n"
        "  send NAME to PLACE    An hour. Your relatives are ",
        HOURS_A_TURN);
    say_relatives(player);
    say(player,
        ".\n"
        "  notebook, suspects    What you have heard and from whom, and who fits it.\n"
        "  next, places, help    `next` lets time pass. Tab completes.\n\n"
        "Try `go to %s`.\n",
        witness->name);
}

static void teach_lover(const struct player *player)
{
    say(player,
        "You are %s. Last night %s, the town's founder, died and left it all to a secret lover: "
        "you. A few people glimpsed your face as you fled, and you do not know who they were. The "
        "will is read next Monday, when the family may point at one person in the crowd.\n\n",
        name_of(player, player->mind.person), name_of(player, FOUNDER));
    say(player,
        "  go to PLACE           Takes an hour. You have %d each morning and evening.\n"
        "  ask NAME              An hour. Learn what is said, and who the witnesses are.\n"
        "  frame NAME            Borrow somebody's looks for your story.\n"
        "  tell NAME             Spread it, or make it up: tell NAME red hair.\n"
        "  change to grey hair   At the barbers. The store has glasses.\n"
        "  notebook, next, help  `next` lets time pass. Tab completes.\n\n"
        "By Thursday the witnesses will be searching faces. Keep away from them then, and never "
        "lie "
        "to one.\n",
        HOURS_A_TURN);
}

void lesson_opening(const struct player *player)
{
    say(player, "== Talk of the Town, seed %lld ==\n", (long long)player->mind.sim->seed);
    if (player->side == SIDE_FAMILY)
        teach_family(player);
    else
        teach_lover(player);
}

static void help_family(const struct player *player)
{
    say(player, "  send NAME to PLACE    A relative asks three people there, or goes to a person,\n"
                "                        and reports next turn. You can send ");
    say_relatives(player);
    say(player, ".\n"
                "These are free:\n"
                "  suspects [LOOKS|all]  Who best fits your notebook, or those looks.\n"
                "  doubt NAME            Leave out all that they say. `trust` puts it back.\n"
                "  accuse NAME           At the theatre, once.\n");
}

static void help_lover(const struct player *player)
{
    say(player, "  tell NAME [LOOKS]     Spread your story, or those looks. It can share an hour\n"
                "                        with `ask`. Also: tell NAME it looks like OTHER.\n"
                "  change to LOOKS       Hair and eyebrows at the barbers, glasses at the store.\n"
                "These are free:\n"
                "  frame NAME            Make your story point at them. Meet them first.\n"
                "  suspects              Whom the talk that you have heard points at.\n"
                "  mirror                Your own face.\n");
}

void lesson_help(const struct player *player)
{
    say(player,
        "These take one of your %d hours:\n"
        "  go to PLACE or NAME   For a person, you try where you expect them to be.\n"
        "  ask NAME [QUESTION]   The usual questions, or your own. The hour holds %d, so\n"
        "                        just go on: who told you? who has green eyes?\n"
        "  ask around            The same, of the next person here.\n"
        "  look at NAME          Every feature. Talking to somebody shows you them too.\n",
        HOURS_A_TURN, QUESTIONS_AN_HOUR);
    if (player->side == SIDE_FAMILY)
        help_family(player);
    else
        help_lover(player);
    say(player,
        "  notebook, about NAME  What you have heard, and from whom.\n"
        "  look, places          Who is here, and where you can go.\n"
        "  next, wait all week   Let this turn pass, or every turn.\n"
        "  save [FILE], quit     `help looks` lists the words for faces.\n\n%s\n",
        player->side == SIDE_FAMILY ? advice_to_family : advice_to_lover);
}

void lesson_looks(const struct player *player)
{
    if (player->screen)
        looks_put_vocabulary(player->screen);
}
