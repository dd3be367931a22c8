// A morning in a village, from a game loop. It is also C++.
//
//   cc example.c $(pkg-config --cflags --libs hearsay) -o example && ./example [ADDRESS]
#include <hearsay.h>

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define sleep_ms(ms) Sleep(ms)
#else
#include <poll.h>
#define sleep_ms(ms) poll(NULL, 0, ms)
#endif

#define HOUR 3600
#define CHORES 3

static void do_chore(struct hearsay *daemon, int number)
{
    static const char *const chores[CHORES] = {"knead", "bake", "sell bread"};
    const char *task[] = {chores[number], NULL};
    const char *witnesses[] = {"tom", NULL};
    struct hearsay_deed deed = hearsay_default_deed();
    deed.actor = "marta";
    deed.task = task;
    deed.witnesses = witnesses;
    deed.t = (int64_t)(6 + number) * HOUR;
    if (!hearsay_do(daemon, &deed))
        fprintf(stderr, "Dropped: %s\n", hearsay_last_error(daemon)->message);
}

static void show(const struct hearsay_notice *notice)
{
    char *json = hearsay_notice_json(notice);
    if (json)
        printf("%s: %s\n", notice->kind == HEARSAY_LEARNED ? "Learned" : "Answer", json);
    else if (notice->kind != HEARSAY_READY)
        fprintf(stderr, "%s: %s\n", notice->error.code, notice->error.message);
    hearsay_free(json);
}

int main(int argc, char **argv)
{
    struct hearsay_options options;
    memset(&options, 0, sizeof options);
    options.address = argc > 1 ? argv[1] : NULL;
    options.world = "c-example";
    struct hearsay_error error;
    struct hearsay *daemon = hearsay_open(&options, &error);
    if (!daemon) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    hearsay_send(daemon, "entity", "{\"id\": \"marta\", \"name\": \"Marta\"}");
    hearsay_send(daemon, "subscribe", "{\"npc\": \"tom\"}");

    uint64_t question = 0;
    bool answered = false;
    for (int tick = 0; !answered; tick++) {
        if (tick < CHORES)
            do_chore(daemon, tick);
        else if (tick == CHORES)
            question = hearsay_request(daemon, "ask", "{\"question\": \"what did Marta do?\"}");

        for (struct hearsay_notice notice; hearsay_poll(daemon, &notice);) {
            show(&notice);
            answered |= question && notice.request == question;
        }
        sleep_ms(16); // the rest of the frame
    }
    hearsay_close(daemon);
    return 0;
}
