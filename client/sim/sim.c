#include "client/sim/sim.h"

#include "proto/json.h"

#include <stdarg.h>
#include <stdlib.h>

void sim_fail(struct sim *sim, const struct hearsay_error *error)
{
    if (!sim->failed)
        sim->error = *error;
    sim->failed = true;
}

static void on_refusal(const struct hearsay_error *error, void *sim)
{
    sim_fail(sim, error);
}

static void fail_for_memory(struct sim *sim)
{
    sim_fail(sim, &(struct hearsay_error){"too_large", "the simulation ran out of memory"});
}

static void fail_as_taken(struct sim *sim, const char *world)
{
    struct hearsay_error error = {"conflict", .field = "world"};
    snprintf(error.message, sizeof error.message,
             "the world \"%.*s\" is not empty, and a simulation writes only to new worlds; give "
             "--world another name, or leave it out",
             TEXT_QUOTE(text_of(world)));
    sim_fail(sim, &error);
}

void *sim_allocate(struct sim *sim, size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        fail_for_memory(sim);
    return memory;
}

// Unpacking the format comes first even after a failure, as it takes over the values given by "o".
static json_t *transmit(struct sim *sim, const char *method, bool wait, const char *format,
                        va_list values)
{
    json_t *args = json_vpack_ex(NULL, 0, format, values);
    json_t *result = NULL;
    if (!args)
        fail_for_memory(sim);
    if (!sim->failed) {
        struct pack packed;
        pack_init(&packed);
        pack_json(&packed, args);
        struct text bytes = pack_bytes(&packed);
        const void *answer;
        size_t size;
        if (wait ? !hearsay_call_packed(sim->connection, method, bytes.data, bytes.size, &answer,
                                        &size)
                 : !hearsay_send_packed(sim->connection, method, bytes.data, bytes.size))
            sim_fail(sim, hearsay_last_error(sim->connection));
        else if (wait)
            result = json_from_packed((struct text){answer, size});
        pack_close(&packed);
    }
    json_decref(args);
    return result;
}

void sim_send(struct sim *sim, const char *method, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    transmit(sim, method, false, format, values);
    va_end(values);
}

json_t *sim_call(struct sim *sim, const char *method, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    json_t *result = transmit(sim, method, true, format, values);
    va_end(values);
    return result;
}

void sim_sync(struct sim *sim)
{
    if (!sim->failed && !hearsay_sync(sim->connection))
        sim_fail(sim, hearsay_last_error(sim->connection));
}

static void connect_to(struct sim *sim, const char *world)
{
    if (sim->failed)
        return;
    hearsay_close(sim->connection);
    struct hearsay_options options = sim->options;
    options.world = world;
    struct hearsay_error error;
    sim->connection = hearsay_connect(&options, &error);
    if (!sim->connection)
        sim_fail(sim, &error);
}

// The name of a world that is `world` or one of its WORLD.SUFFIX, or NULL. The caller owns it.
static json_t *find_holder(struct sim *sim, const char *world)
{
    json_t *page = sim_call(sim, "worlds", "{s:s, s:i}", "match", world, "limit", 10000);
    json_t *holder = NULL;
    size_t size = strlen(world);
    size_t i;
    json_t *each;
    json_array_foreach (json_object_get(page, "worlds"), i, each) {
        const char *name = json_string_value(each);
        if (!holder && name && strncmp(name, world, size) == 0 && strchr(".", name[size]))
            holder = json_incref(each);
    }
    json_decref(page);
    return holder;
}

// Two runs can find the same name unused at once. Both then send this as the same client's first
// write, and the daemon skips the later one as a duplicate.
static bool claim(struct sim *sim)
{
    // A refused write uses up its number too, so first see whether the token is good for it.
    json_decref(sim_call(sim, "configure", "{}"));
    json_t *result = sim_call(sim, "configure", "{s:s, s:i, s:{s:I, s:I}}", "client", "hearsay sim",
                              "seq", 1, "rules", "seed", (json_int_t)sim->seed,
                              "calendar.day_length", (json_int_t)SIM_DAY);
    bool ours = result && !json_object_get(result, "duplicate");
    json_decref(result);
    return ours;
}

static bool take(struct sim *sim, const char *world, bool insist)
{
    connect_to(sim, world);
    json_t *holder = find_holder(sim, world);
    bool ours = !holder && claim(sim);
    if (!ours && insist)
        fail_as_taken(sim, holder ? json_string_value(holder) : world);
    json_decref(holder);
    return ours;
}

void sim_open(struct sim *sim, const struct hearsay_options *options, const char *name,
              int64_t seed)
{
    *sim = (struct sim){seed, .options = *options};
    sim->options.on_refusal = on_refusal;
    sim->options.context = sim;
    const char *stem = options->world ? options->world : name;
    size_t size = strlen(stem) + sizeof "-2147483647";
    sim->world = sim_allocate(sim, size);
    for (int number = 1; !sim->failed; number++) {
        snprintf(sim->world, size, number == 1 ? "%s" : "%s-%d", stem, number);
        if (take(sim, sim->world, options->world != NULL))
            return;
    }
}

void sim_enter(struct sim *sim, const char *suffix)
{
    sim_sync(sim); // or a refusal would be lost with the connection
    json_t *world = json_sprintf("%s.%s", sim->world, suffix);
    if (world)
        take(sim, json_string_value(world), true);
    else
        fail_for_memory(sim);
    json_decref(world);
}

void sim_print_heading(const json_t *figures)
{
    fputs("World \"", stdout);
    text_print_escaped(stdout, text_of(text_at(figures, "world")), false);
    printf("\", seed %.0f\n\n", number_at(figures, "seed"));
}

// Nothing escapes a quote inside single quotes, so each one stands between two pairs of them.
static void print_for_the_shell(const char *word)
{
    putchar('\'');
    while (*word) {
        size_t size = strcspn(word, "'");
        text_print_escaped(stdout, (struct text){word, size}, false);
        word += size;
        for (; *word == '\''; word++)
            fputs("'\\''", stdout);
    }
    putchar('\'');
}

void sim_print_command(const json_t *figures, const char *format, ...)
{
    fputs("  hearsay --world ", stdout);
    print_for_the_shell(text_at(figures, "world"));
    putchar(' ');
    va_list values;
    va_start(values, format);
    vprintf(format, values);
    va_end(values);
    putchar('\n');
}

void sim_close(struct sim *sim)
{
    hearsay_close(sim->connection);
    free(sim->world);
}
