// Writes each fuzz target's first inputs, and a dictionary, into a folder.
#include "store/engine/rows.h"
#include "store/rules/rule_table.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/rig.h"
#include "tests/support/scenario.h"

static const char *folder;

// A negative `lead` puts no byte in front.
static void save(const char *target, int lead, struct text bytes)
{
    static int count;
    struct fault fault;
    REQUIRE(file_make_folders(path_of("%s/%s", folder, target).text, &fault));
    struct buffer seed = {0};
    if (lead >= 0)
        buffer_add(&seed, (struct text){&(char){(char)lead}, 1});
    buffer_add(&seed, bytes);
    write_file(path_of("%s/%s/seed-%d", folder, target, count++).text, seed.data, seed.size);
    buffer_close(&seed);
}

static void save_part(enum stored_part part, struct buffer *bytes)
{
    save("checkpoint", (int)part, buffer_text(bytes));
    buffer_close(bytes);
}

static void save_scenario(uint64_t seed)
{
    struct rig rig;
    REQUIRE(rig_open(&rig, NULL, 1, NULL));
    struct peer *peer = peer_in(&rig);
    struct scenario scenario = scenario_of(seed, 3);
    scenario_stream(&scenario, peer, 1 + (int64_t)seed % 40);
    struct step query = scenario_query(&scenario.dice, 3);
    peer_request(peer, query.method, keep(query.args));
    if (seed % 8 == 0)
        peer_request(peer, seed % 16 ? "sync" : "checkpoint", parse("{}"));
    save("frames", -1, (struct text){peer->out.buffer.data, peer->out.buffer.size});
    peer_flush(peer);

    struct world *world = rig.store->worlds.by_name[0].stored->world;
    struct buffer bytes = {0};
    row_put_header(world, &bytes), save_part(PART_HEADER, &bytes);
    row_put_senders(world, &bytes), save_part(PART_SENDERS, &bytes);
    row_put_census(world, &bytes), save_part(PART_CENSUS, &bytes);
    row_put_summary(world, &bytes), save_part(PART_SUMMARY, &bytes);
    save_part(PART_JOURNAL, &world->journal.pending);
    if (world->entity_count > 0) {
        row_put_entity(world, world->entities[0].entity, &bytes);
        save_part(PART_ENTITY, &bytes);
    }
    peer_close(peer);
    rig_close(&rig);
}

// Each name as a MessagePack string.
static void save_dictionary(void)
{
    FILE *file = fopen(path_of("%s/names.dict", folder).text, "w");
    REQUIRE(file);
    for (size_t i = 0; i < ARG_COUNT + METHOD_COUNT + rule_count; i++) {
        size_t method = i - ARG_COUNT;
        const char *name = i < ARG_COUNT ? arg_names[i] : NULL;
        if (!name)
            name = method < METHOD_COUNT ? methods[method].name
                                         : rule_table[method - METHOD_COUNT].name;
        fprintf(file, "\"\\x%02zx%s\"\n", 0xa0 + strlen(name), name);
    }
    fclose(file);
}

int main(int argc, char **argv)
{
    static const char *const phrases[] = {
        "yesterday evening",
        "the day before yesterday",
        "twenty-one days ago",
        "last Saturday night",
        "day 12",
        "evenings last week",
        "the past week",
        "the last 9007199254740992 days",
        "this morning",
        "tonight",
        "two thousand three hundred and four weeks ago",
        "after lunch on Tuesday",
        "Please, what did the baker do last night?",
        "sum up Marta's week in two sentences",
        "what did you see Wren do today",
        "what did Wren hear about the theft",
        "when did Marta last see the knife",
        "what does Marta usually do in the morning?",
        "where is the knife",
        "why did Wren steal the cake yesterday",
        "what does Nan know about Wren",
        "what do you think of the guard, and why?",
        "who told Old Nan about the theft",
        "who knows about Wren's hair",
        "who stole the cake",
    };
    REQUIRE(argc == 2);
    folder = argv[1];
    for (uint64_t seed = 0; seed < 96; seed++)
        save_scenario(seed);
    save("frames", -1, text_of("GET / HTTP/1.1\r\n\r\n"));
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        save("words", (int)i, text_of(phrases[i]));
        save("words", (int)i ^ WORDS_HAS_HEARER, text_of(phrases[i]));
    }
    save_dictionary();
    return 0;
}
