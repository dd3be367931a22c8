#include "server/transport/http/conversions.h"

#include "server/transport/http/body.h"

static void run_parsing(struct offload *offload)
{
    struct body_parsing *parsing = (struct body_parsing *)offload;
    struct body body = body_over(buffer_text(&parsing->input));
    do
        parsing->is_sound =
            parsing->is_batch
                ? body_read_item(&body, &parsing->calls, &parsing->error)
                : body_read_args(&body, text_of(parsing->method), &parsing->calls, &parsing->error);
    while (parsing->is_sound && !body.is_read);
    buffer_close(&parsing->input);
    if (!parsing->is_sound)
        pack_close(&parsing->calls);
}

static void free_parsing(struct offload *offload)
{
    struct body_parsing *parsing = (struct body_parsing *)offload;
    buffer_close(&parsing->input);
    pack_close(&parsing->calls);
    heap_free(NULL, parsing);
}

struct body_parsing *body_parsing_new(const char *method, bool is_batch, struct buffer *input)
{
    struct body_parsing *parsing = heap_zeroed(NULL, sizeof *parsing);
    *parsing =
        (struct body_parsing){{run_parsing, free_parsing}, .is_batch = is_batch, .input = *input};
    *input = (struct buffer){0};
    snprintf(parsing->method, sizeof parsing->method, "%s", method);
    pack_init(&parsing->calls);
    return parsing;
}

static void run_printing(struct offload *offload)
{
    struct answer_printing *printing = (struct answer_printing *)offload;
    answers_add(&printing->answers, pack_bytes(&printing->messages));
    pack_close(&printing->messages);
}

static void free_printing(struct offload *offload)
{
    struct answer_printing *printing = (struct answer_printing *)offload;
    pack_close(&printing->messages);
    answers_close(&printing->answers);
    heap_free(NULL, printing);
}

struct answer_printing *answer_printing_new(struct pack *messages, struct answers *answers)
{
    struct answer_printing *printing = heap_zeroed(NULL, sizeof *printing);
    *printing = (struct answer_printing){{run_printing, free_printing}, .answers = *answers};
    *answers = (struct answers){0};
    pack_init(&printing->messages);
    pack_swap(&printing->messages, messages);
    return printing;
}
