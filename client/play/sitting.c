#include "client/play/sitting.h"

#include "client/cli/spelling.h"
#include "client/cli/terminal.h"
#include "client/play/commands.h"
#include "client/play/completion.h"
#include "client/play/ending.h"
#include "client/play/plans.h"
#include "client/play/screens.h"
#include "client/play/week.h"
#include "client/play/words.h"

#include <stdlib.h>
#include <unistd.h>

#define CLEAR_SCREEN_AND_SCROLLBACK "\033[H\033[2J\033[3J"

static const struct seating {
    const char *name;
    bool is_person[SIDE_COUNT], is_shown[SIDE_COUNT];
} seatings[] = {
    {"family", {[SIDE_FAMILY] = true}, {[SIDE_FAMILY] = true}},
    {"lover", {[SIDE_LOVER] = true}, {[SIDE_LOVER] = true}},
    {"both", {true, true}, {true, true}},
    {"nobody", {false, false}, {true, true}},
};

// Text that waits until it may be shown.
struct page {
    FILE *file;
    char *text;
    size_t size;
};

struct sitting {
    const struct cli *cli;
    const struct seating *seating;
    struct sim sim;
    struct game game;
    struct computer computers[SIDE_COUNT];
    struct page pages[SIDE_COUNT];

    struct saved saved;
    size_t lines_on_disk;
    char path[PATH_MAX]; // where it was last saved, or empty

    bool on_terminal, is_replaying, has_left, input_is_over;
    struct editor editor;
    int at_keyboard; // the side, or NONE
    char *line;
    size_t capacity;
};

const struct seating *seating_named(const char *name)
{
    for (int i = 0; i < LENGTH_OF(seatings); i++) {
        if (strcmp(name, seatings[i].name) == 0)
            return &seatings[i];
    }
    return NULL;
}

// ---- Output ----

static void print_lines(struct text text)
{
    while (text.size > 0) {
        const char *end = memchr(text.data, '\n', text.size);
        struct text line = {text.data, end ? (size_t)(end - text.data) : text.size};
        text = text_after(text, line.size + (end != NULL));
        bool is_heading = text_starts(line, "== ");
        while (text_ends(line, " "))
            line.size--;
        fputs(is_heading ? terminal_colour(stdout, COLOUR_NAME) : "", stdout);
        terminal_print_wrapped(stdout, line);
        puts(is_heading ? terminal_colour(stdout, COLOUR_OFF) : "");
    }
}

// Empties the page. `side` and `command` may be NULL.
static void show(struct sitting *sitting, struct page *page, const char *side, const char *command)
{
    fflush(page->file);
    struct text text = {page->text, page->size};
    if (sitting->is_replaying || sitting->sim.failed) {
        // What was said after a failure is not to be trusted.
    } else if (!sitting->cli->json) {
        print_lines(text);
    } else if (text.size > 0 || command) {
        json_t *step = json_pack("{s:s*, s:o*, s:s%}", "side", side, "command",
                                 command ? json_of_text(command) : NULL, "text", text.data,
                                 text_valid_size(text));
        print_json(sitting->cli, step);
        json_decref(step);
    }
    fflush(stdout);
    rewind(page->file);
}

static void show_side(struct sitting *sitting, enum side side, const char *command)
{
    if (sitting->pages[side].file)
        show(sitting, &sitting->pages[side], side_names[side], command);
}

static bool is_hot_seat(const struct sitting *sitting)
{
    const bool *is_person = sitting->seating->is_person;
    return sitting->on_terminal && is_person[SIDE_LOVER] && is_person[SIDE_FAMILY];
}

// Neither the screen nor the history keeps anything of the other's turn.
static void hand_over(struct sitting *sitting, const char *words)
{
    editor_forget_history(&sitting->editor);
    fputs(CLEAR_SCREEN_AND_SCROLLBACK, sitting->editor.out);
    fprintf(sitting->editor.out, "%s\n", words);
    if (!editor_read(&sitting->editor, text_of("Press Enter")))
        sitting->input_is_over = true;
}

// ---- Saving ----

static void choose_unused_path(const struct sitting *sitting, char path[PATH_MAX])
{
    int number = 1;
    do
        snprintf(path, PATH_MAX, number == 1 ? "town-%lld.json" : "town-%lld-%d.json",
                 (long long)sitting->saved.seed, number);
    while (access(path, F_OK) == 0 && ++number);
}

static bool save(struct sitting *sitting, struct text name)
{
    char path[PATH_MAX], problem[SAVED_PROBLEM_SIZE];
    if (name.size > 0)
        snprintf(path, sizeof path, "%.*s", (int)name.size, name.data);
    else if (*sitting->path)
        memcpy(path, sitting->path, sizeof path);
    else
        choose_unused_path(sitting, path);
    json_t *state = sim_call(&sitting->sim, "digest", "{}");
    sitting->saved.digest = json_string_value(json_object_get(state, "digest"));
    bool is_saved = saved_write(&sitting->saved, path, problem);
    json_decref(state);
    if (!is_saved) {
        print_problem("%s", problem);
        return false;
    }
    memcpy(sitting->path, path, sizeof path);
    sitting->lines_on_disk = json_array_size(sitting->saved.lines);
    if (sitting->sim.failed)
        print_problem("the game is saved, and `--resume %s` goes on with it", path);
    else
        say(game_mover(&sitting->game), "Saved. To go on another time, play with `--resume %s`.\n",
            path);
    return true;
}

static bool has_unsaved_moves(const struct sitting *sitting)
{
    return json_array_size(sitting->saved.lines) > sitting->lines_on_disk;
}

// A person's game is saved. A script that has not saved gets an ending, as if it did nothing more.
static void leave(struct sitting *sitting)
{
    if (sitting->on_terminal)
        sitting->has_left =
            !has_unsaved_moves(sitting) || save(sitting, text_of("")) || sitting->input_is_over;
    else
        sitting->has_left = *sitting->path && !has_unsaved_moves(sitting);
    sitting->input_is_over |= !sitting->on_terminal;
}

// ---- Moves ----

static const char *read_line(struct sitting *sitting)
{
    if (!sitting->on_terminal) {
        ssize_t size = getline(&sitting->line, &sitting->capacity, stdin);
        return size < 0 ? NULL : sitting->line;
    }
    const struct player *player = game_mover(&sitting->game);
    char prompt[64];
    bool is_talking = player->partner != NONE && player->questions > 0 && player->turn < TURNS;
    if (player->turn == TURNS)
        snprintf(prompt, sizeof prompt, "%d look%s left", player->hours,
                 plural((size_t)player->hours));
    else
        snprintf(prompt, sizeof prompt, "%s%s%d hour%s left%s",
                 is_talking ? player->mind.directory->people[player->partner].first_name : "",
                 is_talking ? ", " : "", player->hours, plural((size_t)player->hours),
                 player->hours ? "" : ", Enter for next");
    const char *line = editor_read(&sitting->editor, text_of(prompt));
    return line && strcmp(line, "\n") == 0 && player->hours == 0 ? "next" : line;
}

// At one keyboard the screen is cleared as a turn ends, so its last words wait for the next.
static void run_line(struct sitting *sitting, const char *line, bool is_typed)
{
    struct game *game = &sitting->game;
    enum side side = game->mover;
    if (commands_run(game, line) && is_typed)
        json_array_append_new(sitting->saved.lines, json_string(line));
    if (game->mover == side || !is_hot_seat(sitting))
        show_side(sitting, side, line);
}

static void take_typed_line(struct sitting *sitting)
{
    const char *typed = read_line(sitting);
    enum side side = sitting->game.mover;
    struct text text = spelling_trim(text_of(typed ? typed : "quit")), rest = text;
    char line[COMMAND_MAX_BYTES + 1];
    snprintf(line, sizeof line, "%.*s", (int)text.size, text.data);
    sitting->input_is_over = !typed;
    if (text.size > COMMAND_MAX_BYTES || !text_is_utf8(text)) {
        say(game_mover(&sitting->game), "That line is %s, so nothing was done.\n",
            text.size > COMMAND_MAX_BYTES ? "too long" : "not UTF-8");
    } else if (words_are(line, "quit|exit|q")) {
        leave(sitting);
    } else if (spelling_take_words(&rest, "save")) {
        save(sitting,
             words_are(line, "save game|save the game") ? text_of("") : spelling_trim(rest));
    } else if (text.size > 0 && *line != '#') {
        run_line(sitting, line, true);
        return;
    }
    show_side(sitting, side, typed && text.size > 0 ? line : NULL);
}

static void let_computer_move(struct sitting *sitting)
{
    enum side side = sitting->game.mover;
    const char *line = plans_next_line(&sitting->computers[side]);
    if (!sitting->cli->json)
        say(game_mover(&sitting->game), "%s> %s\n", side_names[side], line);
    run_line(sitting, line, false);
}

// False if it is a person's move.
static bool move_unasked(struct sitting *sitting)
{
    struct game *game = &sitting->game;
    if (!sitting->seating->is_person[game->mover])
        let_computer_move(sitting);
    else if (game->turn < TURNS && (game->has_retired[game->mover] || sitting->input_is_over))
        week_end_turn(game);
    else if (sitting->input_is_over)
        game->is_over = true;
    else
        return false;
    return true;
}

static void play_on(struct sitting *sitting)
{
    struct game *game = &sitting->game;
    while (!game->is_over && !sitting->has_left && !sitting->sim.failed) {
        enum side side = game->mover;
        bool is_asked = sitting->seating->is_person[side] && !sitting->input_is_over &&
                        (game->turn == TURNS || !game->has_retired[side]);
        if (is_hot_seat(sitting) && is_asked && sitting->at_keyboard != (int)side) {
            hand_over(sitting, side == SIDE_LOVER ? "It is the lover's turn. Family, look away."
                                                  : "It is the family's turn. Lover, look away.");
            sitting->at_keyboard = (int)side;
        }
        if (sitting->on_terminal && sitting->input_is_over) {
            leave(sitting);
            show_side(sitting, side, NULL);
            return;
        }
        if (!is_hot_seat(sitting) || is_asked)
            show_side(sitting, side, NULL);
        if (!move_unasked(sitting))
            take_typed_line(sitting);
    }
}

// False if the game has come out otherwise than when it was saved.
static bool replay(struct sitting *sitting, const struct saved *saved)
{
    struct game *game = &sitting->game;
    sitting->is_replaying = true;
    for (size_t i = 0; !game->is_over && !sitting->sim.failed;) {
        if (move_unasked(sitting))
            continue;
        if (i == json_array_size(saved->lines))
            break;
        run_line(sitting, json_string_value(json_array_get(saved->lines, i++)), true);
    }
    for (enum side side = 0; side < SIDE_COUNT; side++)
        show_side(sitting, side, NULL);
    sitting->is_replaying = false;
    sitting->lines_on_disk = json_array_size(sitting->saved.lines);
    say(game_mover(game), "You are %s, playing as the %s. `help` and `notebook` will remind you.\n",
        name_of(game_mover(game), game_mover(game)->mind.person), side_names[game->mover]);
    screen_heading(game_mover(game));
    screen_scene(game_mover(game), "You are at");
    json_t *state = saved->digest ? sim_call(&sitting->sim, "digest", "{}") : NULL;
    bool is_same = !state || strcmp(text_at(state, "digest"), saved->digest) == 0;
    json_decref(state);
    return is_same;
}

static void finish(struct sitting *sitting)
{
    json_t *result = NULL;
    struct page page = {0};
    page.file = sitting->game.is_over ? open_memstream(&page.text, &page.size) : NULL;
    if (page.file) {
        result = ending_tell(page.file, &sitting->game);
        sim_sync(&sitting->sim);
        show(sitting, &page, NULL, NULL);
        fclose(page.file);
        free(page.text);
    } else {
        result = json_pack("{s:n, s:o}", "winner", "saved", json_of_text(sitting->path));
    }
    if (sitting->cli->json && !sitting->sim.failed)
        print_json(sitting->cli, result);
    json_decref(result);
}

static void seat_players(struct sitting *sitting)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        struct player *player = &sitting->game.players[side];
        struct page *page = &sitting->pages[side];
        if (sitting->seating->is_shown[side])
            player->screen = page->file = open_memstream(&page->text, &page->size);
        sitting->computers[side] = (struct computer){player};
    }
}

static enum exit_status sit(struct sitting *sitting, const struct saved *saved, const char *path)
{
    week_prepare(&sitting->game, &sitting->sim);
    seat_players(sitting);
    week_begin(&sitting->game);
    if (path && !replay(sitting, saved)) {
        print_problem("cannot resume %s: it was saved with another version of Hearsay, or under "
                      "other rules, and the week would not be the same",
                      path);
        return EXIT_FAILED;
    }
    snprintf(sitting->path, sizeof sitting->path, "%s", path ? path : "");
    play_on(sitting);
    if (!sitting->sim.failed)
        finish(sitting);
    if (!sitting->sim.failed)
        return EXIT_DONE;
    print_error(sitting->cli, &sitting->sim.error);
    if (sitting->on_terminal && has_unsaved_moves(sitting))
        save(sitting, text_of(""));
    return EXIT_FAILED;
}

enum exit_status sitting_play(const struct cli *cli, const struct saved *saved, const char *path)
{
    struct sitting *sitting = calloc(1, sizeof *sitting);
    if (!sitting) {
        print_problem("there is not enough memory for the town");
        return EXIT_FAILED;
    }
    sitting->cli = cli;
    sitting->seating = seating_named(saved->sides);
    sitting->saved = (struct saved){saved->seed, saved->sides, .lines = json_array()};
    sitting->at_keyboard = NONE;
    sitting->on_terminal = editor_is_usable();
    sim_open(&sitting->sim, &cli->options, "play", saved->seed);
    enum exit_status status = EXIT_FAILED;
    if (sitting->sim.failed)
        print_error(cli, &sitting->sim.error);
    else if (sitting->on_terminal &&
             !editor_open(&sitting->editor, play_completion, &sitting->game))
        print_problem("cannot set up the terminal");
    else
        status = sit(sitting, saved, path);
    editor_close(&sitting->editor);
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (sitting->pages[side].file)
            fclose(sitting->pages[side].file);
        free(sitting->pages[side].text);
    }
    week_close(&sitting->game);
    sim_close(&sitting->sim);
    json_decref(sitting->saved.lines);
    free(sitting->line);
    free(sitting);
    return status;
}
