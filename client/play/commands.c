#include "client/play/commands.h"

#include "client/play/disguises.h"
#include "client/play/errands.h"
#include "client/play/lessons.h"
#include "client/play/looks.h"
#include "client/play/moving.h"
#include "client/play/naming.h"
#include "client/play/screens.h"
#include "client/play/story.h"
#include "client/play/talking.h"
#include "client/play/week.h"
#include "client/play/words.h"
#include "proto/nearest.h"

#define THE_LOVER "the secret lover|the lover|lover|the figure"

static bool read_looks(const struct player *player, const char *line, struct face *description)
{
    char problem[LOOKS_PROBLEM_SIZE];
    bool is_sound = looks_read(line, description, problem);
    if (!is_sound)
        say(player, "%s\n", problem);
    return is_sound;
}

// ---- Getting about ----

// Exactly one of `place` and `person` is found, or else the player has been told why not.
static bool read_destination(struct player *player, const char *line, int *place, int *person)
{
    words_take(&line, "to see|to|into|back to|back");
    *person = NONE;
    *place = words_are(line, "home")   ? notes_profile(&player->mind, player->mind.person).home
             : words_are(line, "work") ? notes_profile(&player->mind, player->mind.person).workplace
                                       : directory_take_place(player->mind.directory, &line);
    if (*place == NONE)
        *person = naming_take(player, &line, "Where to? Name a person, or one of the `places`.");
    return *place != NONE || *person != NONE;
}

static void run_go(struct game *game, const char *rest)
{
    int place, person;
    if (!read_destination(game_mover(game), rest, &place, &person))
        return;
    if (place != NONE)
        moving_go(game, place);
    else
        moving_seek(game, person);
}

static void run_next(struct game *game, const char *rest)
{
    if (game->turn == TURNS) {
        say(game_mover(game),
            "The will is about to be read. `accuse` somebody, or `accuse nobody`.\n");
        return;
    }
    game->has_retired[game->mover] = words_are(rest, "all week|until the will|for the will");
    week_end_turn(game);
}

// ---- Talking ----

static void put_question(struct game *game, int person, const char *line)
{
    struct player *player = game_mover(game);
    char question[COMMAND_MAX_BYTES + 32], excuse[EXCUSE_SIZE];
    bool is_topic = words_take(&line, "about");
    bool is_usual = words_are_over(line) || (is_topic && words_are(line, THE_LOVER));
    snprintf(question, sizeof question, "%s%s", is_topic ? "what do you know about " : "",
             words_rest(line));
    if (!player_sees(player, person))
        moving_can_meet(player, person);
    else if (!talking_ask(game, person, is_usual ? NULL : question, excuse))
        say(player,
            "%s: \"%s\"\nThat cost you nothing. Try \"what did the lover look like?\" or \"who "
            "told you?\", or `help`.\n",
            player->mind.directory->people[person].first_name, excuse);
}

// Whoever was asked longest ago, and an adult if there is one.
static int next_to_ask(const struct player *player)
{
    int best = NONE, best_rank = 0;
    for (int i = 0; i < player->company.count; i++) {
        int person = player->company.members[i];
        int rank = 2 * player->asked_on[person] + player->mind.directory->people[person].is_child;
        if (best == NONE || rank < best_rank) {
            best = person;
            best_rank = rank;
        }
    }
    return best;
}

static void run_listen(struct game *game, const char *rest)
{
    (void)rest;
    struct player *player = game_mover(game);
    int person = next_to_ask(player);
    if (person == NONE)
        say(player, "There is nobody here to ask.\n");
    else
        put_question(game, person, "");
}

// The line may start with a name, or else it is for the partner, or for the only one here.
static int take_hearer(struct player *player, const char **line, const char *prompt)
{
    bool is_named = naming_starts(player, *line);
    if (!is_named)
        words_take(line, "him|her|them");
    if (!is_named && player->partner != NONE)
        return player->partner;
    if (words_are_over(*line) && player->company.count == 1)
        return player->company.members[0];
    return naming_take(player, line, prompt);
}

static void run_ask(struct game *game, const char *rest)
{
    int person = take_hearer(game_mover(game), &rest, "Ask whom? `look` shows who is here.");
    if (person != NONE)
        put_question(game, person, rest);
}

static void run_send(struct game *game, const char *rest)
{
    struct player *player = game_mover(game);
    struct errand *errand = naming_take_relative(player, &rest);
    words_take(&rest, "to ask around at|to ask around in|to ask at|to ask|to find|to question");
    int place, person;
    if (errand && read_destination(player, rest, &place, &person))
        errands_send(game, errand, place, person);
}

static void tell_to(struct game *game, int hearer, const char *rest)
{
    struct player *player = game_mover(game);
    words_take(&rest, "that|about");
    words_take(&rest, "i saw|i heard|i hear|i think");
    words_take(&rest, THE_LOVER "|it");
    struct face description = looks_blank();
    int resembles = NONE;
    if (words_are_over(rest) || words_are(rest, "my story|the story|a lie")) {
        description = story_next(player);
        resembles = player->scapegoat == hearer ? NONE : player->scapegoat;
        if (looks_count(&description) == 0 && resembles == NONE) {
            say(player, "You have no story yet. `frame` somebody, or try `tell %s red hair`.\n",
                name_of(player, hearer));
            return;
        }
    } else if (words_take(&rest, "looks like|looked like|resembles") ||
               (words_take(&rest, "is|was") && naming_starts(player, rest))) {
        resembles = naming_take(player, &rest, "Looks like whom?");
        if (resembles == NONE)
            return;
    } else if (!read_looks(player, rest, &description)) {
        return;
    }
    if (looks_count(&description) > FEATURES_A_TALE)
        say(player, "Nobody would believe that you saw so much. Keep it to %d features.\n",
            FEATURES_A_TALE);
    else
        talking_lie(game, hearer, &description, resembles);
}

static void run_tell(struct game *game, const char *rest)
{
    struct player *player = game_mover(game);
    player_read_notes(player);
    bool is_for_anybody =
        words_are(rest, "somebody|someone") ||
        (words_are_over(rest) &&
         (player->partner == NONE || player->told_on[player->partner] > player->turn));
    int hearer = is_for_anybody
                     ? story_hearer(player)
                     : take_hearer(player, &rest, "Tell whom? `look` shows who is here.");
    if (is_for_anybody && hearer == NONE)
        say(player,
            "There is nobody here who is both new and safe to tell. Name one, or move on.\n");
    if (hearer != NONE)
        tell_to(game, hearer, is_for_anybody ? "" : rest);
}

static void run_frame(struct game *game, const char *rest)
{
    struct player *player = game_mover(game);
    int person = naming_take(player, &rest, "Frame whom? It is best if you know the face well.");
    if (person == NONE)
        return;
    if (!player->mind.directory->people[person].is_suspect) {
        say(player, "Nobody would believe that of a child, or of one of the family.\n");
        return;
    }
    story_frame(player, person);
    say(player, "Your story is now that the lover looks like %s", name_of(player, person));
    if (looks_count(&player->story) > 0) {
        say(player, ", with ");
        say_looks(player, &player->story);
    }
    say(player, ". %s\n",
        looks_count(&player->story) < FEATURES_A_TALE
            ? "You hardly know that face, so meet them and `frame` them again."
            : "Each `tell` spreads a part of it.");
}

static void run_change(struct game *game, const char *rest)
{
    struct face wanted;
    words_take(&rest, "my looks|looks|myself");
    if (words_are_over(rest))
        say(game_mover(game), "Say how, as in `change to short grey hair` or `wear wire glasses`. "
                              "`mirror` shows how you look now.\n");
    else if (read_looks(game_mover(game), rest, &wanted))
        disguises_put_on(game, &wanted);
}

static void run_unspectacle(struct game *game, const char *rest)
{
    (void)rest;
    run_change(game, "no glasses");
}

// ---- Thinking ----

static void run_mirror(struct game *game, const char *rest)
{
    (void)rest;
    screen_own_face(game_mover(game));
}

static void run_look(struct game *game, const char *rest)
{
    struct player *player = game_mover(game);
    words_take(&rest, "closely at|closer at|at|in the");
    if (words_are_over(rest) || words_are(rest, "around|about|here|crowd|the crowd")) {
        screen_scene(player, "You are at");
    } else if (words_are(rest, "me|myself|mirror")) {
        screen_own_face(player);
    } else {
        int person = take_hearer(player, &rest, "Look at whom?");
        if (person != NONE)
            moving_study(game, person);
    }
}

static void run_notebook(struct game *game, const char *rest)
{
    (void)rest;
    screen_notebook(game_mover(game));
}

static void run_about(struct game *game, const char *rest)
{
    if (words_are(rest, THE_LOVER)) {
        screen_notebook(game_mover(game));
        return;
    }
    int person = naming_take(game_mover(game), &rest, "About whom?");
    if (person != NONE)
        screen_person(game_mover(game), person);
}

static void run_places(struct game *game, const char *rest)
{
    (void)rest;
    screen_places(game_mover(game));
}

static void run_suspects(struct game *game, const char *rest)
{
    struct face description;
    if (words_are_over(rest) || words_are(rest, "all"))
        screen_suspects(game_mover(game), NULL, !words_are_over(rest));
    else if (read_looks(game_mover(game), rest, &description))
        screen_suspects(game_mover(game), &description, false);
}

static void set_doubt(struct player *player, const char *rest, bool is_doubted)
{
    int person = naming_take(player, &rest, "Whom?");
    if (person == NONE)
        return;
    player->doubted[person] = is_doubted;
    player_read_notes(player);
    say(player, "Your notebook now %s what %s says.\n", is_doubted ? "leaves out" : "counts",
        name_of(player, person));
}

static void run_doubt(struct game *game, const char *rest)
{
    set_doubt(game_mover(game), rest, true);
}

static void run_trust(struct game *game, const char *rest)
{
    set_doubt(game_mover(game), rest, false);
}

static void run_accuse(struct game *game, const char *rest)
{
    struct player *player = game_mover(game);
    if (game->turn < TURNS) {
        say(player, "You can only do that at the theatre. If you are sure, `wait all week`.\n");
        return;
    }
    if (words_are(rest, "nobody|no one")) {
        game->is_over = true;
        return;
    }
    int person = naming_take(player, &rest, "Accuse whom? `suspects` lists the likeliest.");
    if (person != NONE && !player_sees(player, person)) {
        say(player, "%s cannot be the lover.\n", name_of(player, person));
    } else if (person != NONE) {
        game->accused = person;
        game->is_over = true;
    }
}

static void run_help(struct game *game, const char *rest)
{
    if (words_are(rest, "looks|faces"))
        lesson_looks(game_mover(game));
    else
        lesson_help(game_mover(game));
}

// ---- Choosing the command ----

static void run_remark(struct game *game, const char *line);

enum {
    FOR_LOVER = 1 << SIDE_LOVER,
    FOR_FAMILY = 1 << SIDE_FAMILY,
    FOR_BOTH = FOR_LOVER | FOR_FAMILY,
    IN_TOWN = 4,     // not at the theatre
    ONLY_SHOWS = 8,  // so a saved game leaves it out
    IS_ALONE = 16,   // with more words it is something else
    WHOLE_LINE = 32, // is given to it
};

// The first that fits is taken. A command without a name is not offered.
static const struct command {
    const char *name, *words;
    void (*run)(struct game *game, const char *rest);
    int flags;
} commands[] = {
    {NULL, "tell me|go on", run_remark, FOR_BOTH | WHOLE_LINE},
    {"go to", "go|walk|visit|find|follow|enter|look for", run_go, FOR_BOTH | IN_TOWN},
    {"ask around", "ask around|listen|gossip|eavesdrop", run_listen, FOR_BOTH | IN_TOWN},
    {"ask", "ask|talk to|talk with|talk|speak to|speak with|question|interview", run_ask,
     FOR_BOTH | IN_TOWN},
    {"send", "send", run_send, FOR_FAMILY | IN_TOWN},
    {"tell", "tell|lie to|lie", run_tell, FOR_LOVER},
    {"frame", "frame|blame", run_frame, FOR_LOVER},
    {NULL, "take off|remove", run_unspectacle, FOR_LOVER},
    {"change to", "change|dye|cut|wear|buy|get|disguise|put on", run_change, FOR_LOVER},
    {"mirror", "mirror|me|who am i", run_mirror, FOR_BOTH | ONLY_SHOWS | IS_ALONE},
    {NULL, "who is here|who here|where am i|who", run_look, FOR_BOTH | ONLY_SHOWS | IS_ALONE},
    {"look", "look|l|examine|x|study|inspect", run_look, FOR_BOTH},
    {"notebook", "notebook|notes|n|read notebook|clues", run_notebook, FOR_BOTH | ONLY_SHOWS},
    {"about", "about", run_about, FOR_BOTH | ONLY_SHOWS},
    {"places", "places|map", run_places, FOR_BOTH | ONLY_SHOWS},
    {"suspects", "suspects|crowd", run_suspects, FOR_BOTH | ONLY_SHOWS},
    {"doubt", "doubt|distrust|ignore", run_doubt, FOR_FAMILY},
    {"trust", "trust|believe", run_trust, FOR_FAMILY},
    {"accuse", "accuse|pick|point at|choose", run_accuse, FOR_FAMILY},
    {"next", "next|wait|sleep|pass|rest|end turn|done", run_next, FOR_BOTH},
    {"help", "help|commands|rules", run_help, FOR_BOTH | ONLY_SHOWS},
};

const char *commands_name(enum side side, int number)
{
    for (int i = 0; i < LENGTH_OF(commands); i++) {
        if (commands[i].name && (commands[i].flags & 1 << side) && number-- == 0)
            return commands[i].name;
    }
    return NULL;
}

static const char *nearest_command(enum side side, const char *line)
{
    char word[WORD_SIZE];
    words_next(&line, word);
    struct nearest search = nearest_to(text_of(word));
    for (int i = 0; strlen(word) > 2 && commands_name(side, i); i++)
        nearest_offer(&search, commands_name(side, i));
    return search.best;
}

// No command: a question for the partner or for somebody here, a name, or a slip of the fingers.
static void run_remark(struct game *game, const char *line)
{
    struct player *player = game_mover(game);
    const char *rest = line, *meant = nearest_command(player->side, line);
    bool can_talk = game->turn < TURNS;
    char excuse[EXCUSE_SIZE];
    if (directory_take_place(&game->directory, &rest) != NONE && words_are_over(rest)) {
        say(player, "To go there, type `go to %s`.\n", words_rest(line));
    } else if (naming_starts(player, line)) {
        int person = naming_take(player, &line, "");
        if (person != NONE && can_talk && !words_are_over(line))
            put_question(game, person, line);
        else if (person != NONE)
            screen_person(player, person);
    } else if (can_talk && player->partner != NONE && !meant) {
        put_question(game, player->partner, line);
    } else if (can_talk && player->partner != NONE &&
               talking_ask(game, player->partner, line, excuse)) {
        return;
    } else if (words_take(&line, "who is|where is|where does") && naming_starts(player, line)) {
        run_about(game, line);
    } else if (meant) {
        say(player, "Did you mean `%s`? `help` lists all that you can do.\n", meant);
    } else if (can_talk && player->company.count > 0) {
        say(player, "You are not talking to anybody. Try `ask %s`, or `help`.\n",
            name_of(player, next_to_ask(player)));
    } else {
        say(player, can_talk
                        ? "That is no command, and there is nobody here to say it to. Try `places` "
                          "or `help`.\n"
                        : "It is too late for talk. You can `look at` people, and `accuse` one.\n");
    }
}

static const struct command *take_command(const char **line)
{
    words_take(line, "please");
    for (const struct command *command = commands; command < commands + LENGTH_OF(commands);
         command++) {
        const char *rest = *line;
        if (!words_take(&rest, command->words) ||
            ((command->flags & IS_ALONE) && !words_are_over(rest)))
            continue;
        *line = command->flags & WHOLE_LINE ? *line : rest;
        return command;
    }
    return NULL;
}

bool commands_run(struct game *game, const char *line)
{
    struct player *player = game_mover(game);
    if (words_are_over(line)) {
        if (strchr(line, '?'))
            lesson_help(player);
        return false;
    }
    const struct command *command = take_command(&line);
    if (!command)
        run_remark(game, line);
    else if (!(command->flags & 1 << player->side))
        say(player, "Only the %s can do that. `help` lists what you can.\n",
            side_names[!player->side]);
    else if ((command->flags & IN_TOWN) && game->turn == TURNS)
        say(player, "It is too late for that. You can `look at` people, and `accuse` one.\n");
    else
        command->run(game, line);
    return !command || !(command->flags & ONLY_SHOWS);
}
