#include "client/play/talking.h"

#include "client/play/looks.h"
#include "client/play/moving.h"
#include "client/play/story.h"
#include "client/play/witnesses.h"
#include "client/play/words.h"

#include <string.h>

#define USUAL_QUESTION "what does the secret lover look like?"
#define MOST_CLUES_TOLD 3

// The two attributes that are the game's own have no English that the daemon could know.
static const struct topic {
    const char *attr, *openings;
} topics[] = {
    {SEEN_BY, "who saw|who else saw|who has seen|who else has seen|did anyone see|did anybody see|"
              "did anyone else see|did anybody else see|who are the witnesses|"
              "who were the witnesses|any witnesses"},
    {RESEMBLES, "who is|who was|who do you think is|who do you suspect|who looks like|"
                "who looked like|who do you think it is|who do you think it was|"
                "who do you think the lover is|who does the lover look like|"
                "who did the lover look like|do you know who it was|do you know who it is|did you "
                "recognise|did you recognize"},
};

static const struct topic *topic_of(const char *question)
{
    for (int i = 0; i < LENGTH_OF(topics); i++) {
        const char *rest = question;
        if (words_take(&rest, topics[i].openings) &&
            (words_are_over(rest) || words_are(rest, "the lover|the secret lover|them|it")))
            return &topics[i];
    }
    return NULL;
}

// Uses up `args`. NULL if the NPC cannot read the question, which is no failure of the game's; what
// it says to that is then in the error.
static json_t *put(struct sim *sim, const char *method, json_t *args)
{
    bool had_failed = sim->failed;
    json_t *answer = sim_call(sim, method, "o", args);
    if (!had_failed && *sim->error.text)
        sim->failed = false;
    return answer;
}

// `what` is the question's own arguments.
static json_t *inquire(struct game *game, int asker, int other, json_t *what)
{
    json_object_update_new(what,
                           json_pack("{s:s, s:s, s:s}", "npc", id_of(game, asker), "other",
                                     id_of(game, other), "place", id_of_whereabouts(game, other)));
    return put(game->sim, "inquire", what);
}

static json_t *about_the_figure(const char *attr)
{
    return json_pack("{s:s, s:s}", "subject", FIGURE, "attr", attr);
}

// Uses up the answer.
static void hear(struct player *watcher, int other, json_t *answer)
{
    if (watcher) {
        const char *name = watcher->mind.directory->people[other].first_name;
        say(watcher, "%s%s \"%s\"\n", watcher->has_answer ? " " : name,
            watcher->has_answer ? "" : ":", text_at(answer, "text"));
        watcher->has_answer = true;
        if (json_object_get(answer, "thread")) {
            json_decref(watcher->thread);
            watcher->thread = json_incref(json_object_get(answer, "thread"));
        }
    }
    json_decref(answer);
}

static bool hear_if_any(struct player *watcher, int other, json_t *answer)
{
    bool says_anything = json_array_size(json_object_get(answer, "said")) > 0;
    hear(says_anything ? watcher : NULL, other, answer);
    return says_anything;
}

static bool has_mentioned(const json_t *answer, const char *attr)
{
    size_t i;
    json_t *utterance;
    json_array_foreach (json_object_get(answer, "said"), i, utterance) {
        if (strcmp(text_at(utterance, "attr"), attr) == 0)
            return true;
    }
    return false;
}

void talking_ask_for_clues(struct game *game, int asker, int other, struct player *watcher)
{
    json_t *deeds = notes_clue_deeds(&(struct mind){game->sim, &game->directory, other});
    int told = 0;
    size_t i;
    json_t *deed;
    json_array_foreach (deeds, i, deed) {
        // The lover cares only for its own, and nobody else needs to hear their own.
        bool is_askers = strcmp(text_at(deed, "actor"), id_of(game, asker)) == 0;
        if (told < MOST_CLUES_TOLD && is_askers == (asker == game_lover(game)))
            told +=
                hear_if_any(watcher, other,
                            inquire(game, asker, other,
                                    json_pack("{s:O}", "episode", json_object_get(deed, "id"))));
    }
    json_decref(deeds);
}

static void tell_lies(struct game *game, int hearer, const struct face *description, int resembles)
{
    const char *liar = id_of(game, game_lover(game));
    const char *place = id_of_whereabouts(game, game_lover(game));
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (description->values[i] != NONE)
            sim_send(game->sim, "tell", "{s:s, s:s, s:s, s:s, s:s, s:s}", "npc", liar, "to",
                     id_of(game, hearer), "subject", FIGURE, "attr", features[i].name, "value",
                     face_value(description, i), "place", place);
    }
    if (resembles != NONE)
        sim_send(game->sim, "tell", "{s:s, s:s, s:s, s:s, s:[s], s:s}", "npc", liar, "to",
                 id_of(game, hearer), "subject", FIGURE, "attr", RESEMBLES, "value",
                 id_of(game, resembles), "place", place);
}

// A lover who is asked about the figure gives the story, and the daemon then keeps to it.
static void brace_lover(struct game *game, int asker, int other)
{
    struct player *lover = &game->players[SIDE_LOVER];
    if (other != game_lover(game))
        return;
    struct face story = story_next(lover);
    say(lover, "%s has been to ask you about the lover", name_of(lover, asker));
    if (looks_count(&story) > 0 && !lover->told_on[asker]) {
        lover->told_on[asker] = game->turn + 1;
        tell_lies(game, asker, &story, NONE);
        say(lover, ", and you spoke of ");
        say_looks(lover, &story);
    }
    say(lover, ".\n");
}

// An answer in English is kept short, so it may leave out what matters most here.
static bool is_worth_adding(const json_t *facet)
{
    const json_t *first_piece = json_array_get(json_object_get(facet, "evidence"), 0);
    return feature_find(text_at(facet, "attr")) == NONE || !*text_at(first_piece, "source");
}

void talking_interview(struct game *game, int asker, int other, struct player *watcher)
{
    brace_lover(game, asker, other);
    json_t *looks = inquire(game, asker, other, json_pack("{s:s}", "question", USUAL_QUESTION));
    bool knows_anything = hear_if_any(watcher, other, json_incref(looks));
    json_t *page = game_beliefs_of_figure(game, other);
    const char *previous = "";
    size_t i;
    json_t *facet;
    json_array_foreach (json_object_get(page, "facets"), i, facet) {
        const char *attr = text_at(facet, "attr");
        if (strcmp(attr, previous) != 0 && is_worth_adding(facet) && !has_mentioned(looks, attr))
            knows_anything |=
                hear_if_any(watcher, other, inquire(game, asker, other, about_the_figure(attr)));
        previous = attr;
    }
    json_decref(page);
    json_decref(looks);
    if (!knows_anything && watcher)
        say(watcher, "%s has nothing to tell you about the lover.\n", name_of(watcher, other));
    talking_ask_for_clues(game, asker, other, watcher);
    const struct witness *witness = witnesses_find(game, other);
    if (!watcher || !witness || witness->speaks_from <= game->turn)
        return;
    say(watcher, "%s starts to say something more, and thinks better of it.\n",
        game->directory.people[other].first_name);
    if (watcher->side == SIDE_LOVER)
        witnesses_give_away(game, other);
}

// `ask` changes nothing, so it shows for free whether a question can be read. NULL if it cannot.
static json_t *rehearse(struct game *game, int other, const char *question, json_t *thread)
{
    return put(game->sim, "ask",
               json_pack("{s:s, s:s, s:s, s:O*}", "npc", id_of(game, other), "listener",
                         id_of(game, game_mover(game)->mind.person), "question", question, "thread",
                         thread));
}

// The arguments for `inquire`, or NULL. At the start of a talk, "they" can only be the lover.
static json_t *phrase(struct game *game, int other, const char *question, char excuse[EXCUSE_SIZE])
{
    const struct topic *topic = topic_of(question);
    if (topic)
        return about_the_figure(topic->attr);
    const struct player *player = game_mover(game);
    json_t *opening = NULL, *thread = player->partner == other ? player->thread : NULL;
    if (!thread) {
        opening = rehearse(game, other, USUAL_QUESTION, NULL);
        thread = json_object_get(opening, "thread");
    }
    json_t *answer = rehearse(game, other, question, thread);
    json_t *what = answer ? json_pack("{s:s, s:O*}", "question", question, "thread", thread) : NULL;
    memcpy(excuse, game->sim->error.text, EXCUSE_SIZE);
    json_decref(answer);
    json_decref(opening);
    return what;
}

static void use_a_question(struct player *player)
{
    if (--player->questions == 0)
        say(player, "Your hour with %s is up.\n", name_of(player, player->partner));
}

bool talking_ask(struct game *game, int person, const char *question, char excuse[EXCUSE_SIZE])
{
    struct player *player = game_mover(game);
    json_t *what = question ? phrase(game, person, question, excuse) : NULL;
    if (question && !what)
        return false;
    if (!moving_can_meet(player, person)) {
        json_decref(what);
        return true;
    }
    bool is_first = player->asked_on[person] != game->turn + 1;
    moving_meet(game, person);
    player->asked_on[person] = game->turn + 1;
    player->has_answer = false;
    if (what && is_first)
        brace_lover(game, player->mind.person, person);
    if (what)
        hear(player, person, inquire(game, player->mind.person, person, what));
    else
        talking_interview(game, player->mind.person, person, player);
    if (!player->has_been_taught && player->side == SIDE_FAMILY && !question)
        say(player, "(The hour holds a few more questions, such as \"what did you see?\")\n");
    player->has_been_taught = true;
    use_a_question(player);
    return true;
}

// The features on which a hearer now disagrees, which shows in their face.
struct doubts {
    struct face saw, heard;
};

static struct doubts doubts_of(struct game *game, int hearer, const struct face *description)
{
    struct doubts doubts = {looks_blank(), looks_blank()};
    json_t *page = game_beliefs_of_figure(game, hearer);
    size_t i, j;
    json_t *facet, *piece;
    json_array_foreach (json_object_get(page, "facets"), i, facet) {
        int feature = feature_find(text_at(facet, "attr"));
        if (feature == NONE || description->values[feature] == NONE)
            continue;
        int value = feature_find_value(feature, text_at(facet, "value"));
        if (value == description->values[feature])
            continue;
        doubts.heard.values[feature] = value;
        json_array_foreach (json_object_get(facet, "evidence"), j, piece) {
            if (strcmp(text_at(piece, "type"), "observation") == 0)
                doubts.saw.values[feature] = value;
        }
    }
    json_decref(page);
    return doubts;
}

// Whoever objects says what they believe, so that goes into the liar's mind too.
static void object(struct game *game, int hearer, const struct face *believed)
{
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (believed->values[i] != NONE)
            sim_send(game->sim, "tell", "{s:s, s:s, s:s, s:s}", "npc", id_of(game, hearer), "to",
                     id_of(game, game_lover(game)), "subject", FIGURE, "attr", features[i].name);
    }
    say_looks(game_mover(game), believed);
}

static void react(struct game *game, int hearer, const struct face *description)
{
    static const char *const agreements[] = {"drinks in every word", "leans closer, and nods",
                                             "promises not to tell a soul",
                                             "can hardly wait to pass it on"};
    const struct player *player = game_mover(game);
    const char *name = game->directory.people[hearer].first_name;
    struct doubts doubts = doubts_of(game, hearer, description);
    if (looks_count(&doubts.saw) > 0) {
        say(player, "%s gives you a hard look. \"I was there, and I saw ", name);
        object(game, hearer, &doubts.saw);
        say(player, ".\"\n");
        witnesses_give_away(game, hearer);
    } else if (witnesses_recruit(game, hearer, description)) {
        say(player, "%s's eyes shine. \"Now that you say it, I believe I saw that myself!\"\n",
            name);
    } else if (looks_count(&doubts.heard) > 0 && hearer != game->players[SIDE_FAMILY].mind.person) {
        say(player, "%s frowns. \"Are you sure? I thought that it was ", name);
        object(game, hearer, &doubts.heard);
        say(player, ".\"\n");
    } else {
        say(player, "%s %s.\n", name, agreements[(hearer + game->turn) % LENGTH_OF(agreements)]);
    }
}

void talking_lie(struct game *game, int person, const struct face *description, int resembles)
{
    struct player *player = game_mover(game);
    if (player->partner == person && player->told_on[person] == game->turn + 1)
        player->questions = 0; // an hour holds one tale
    if (!moving_can_meet(player, person))
        return;
    moving_meet(game, person);
    say(player, "You tell %s that the lover", name_of(player, person));
    if (looks_count(description) > 0) {
        say(player, " has ");
        say_looks(player, description);
        say(player, resembles == NONE ? "" : ", and");
    }
    if (resembles != NONE)
        say(player, " looks like %s", resembles == person ? "them" : name_of(player, resembles));
    say(player, ".\n");
    tell_lies(game, person, description, resembles);
    story_add(player, description);
    player->told_on[person] = game->turn + 1;
    react(game, person, description);
}
