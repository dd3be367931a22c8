#include "store/disk/checkpoint_row.h"

#include "store/disk/spans.h"
#include "store/engine/journal.h"
#include "store/engine/rows.h"
#include "store/engine/sweep.h"

// A save has all but the last.
static const struct {
    void (*put)(struct world *, struct buffer *);
    bool (*load)(struct world *, struct text);
} parts[] = {
    {row_put_header, row_load_header},   {row_put_origins, row_load_origins},
    {row_put_census, row_load_census},   {row_put_summary, row_load_summary},
    {row_put_senders, row_load_senders},
};

bool world_damaged(struct text world_name, const char *what, struct fault *fault)
{
    return fault_set(fault, FAULT_DAMAGED, NULL, "in the world \"%.*s\", %s",
                     TEXT_QUOTE(world_name), what);
}

static uint64_t checksum_of_row(const struct change *row, struct text world_name)
{
    return checksum_of(change_body(row), row->key_size > 0 ? change_key(row) : world_name,
                       row->generation, row->batch);
}

struct change *checkpoint_put(const struct checkpoint *checkpoint, struct text name,
                              struct text world_name)
{
    bool is_save = name.size > 0;
    struct buffer body = {0};
    struct buffer part = {0};
    buffer_add(&body, buffer_text(&checkpoint->spans));
    spans_end(&body, checkpoint->generation);
    struct codec codec = codec_writer(NULL, NULL, &body);
    for (size_t i = 0; i < COUNT_OF(parts) - is_save; i++, part.size = 0) {
        parts[i].put(checkpoint->world, &part);
        codec_bytes(&codec, buffer_text(&part));
    }
    if (!is_save)
        codec_uint(&codec, checkpoint->number, UINT64_MAX);
    struct change *row =
        change_new(is_save ? CHANGE_SAVE : CHANGE_CHECKPOINT, name, buffer_text(&body));
    row->head_size = checkpoint->spans.size;
    row->generation = checkpoint->generation;
    row->base = spans_last_start(change_head(row));
    row->batch = checkpoint->first_batch;
    row->mind_sum = checkpoint->mind_sum;
    row->checksum = checksum_of_row(row, world_name);
    buffer_close(&body);
    buffer_close(&part);
    return row;
}

bool checkpoint_is_intact(const struct change *row, struct text world_name)
{
    return row->checksum == checksum_of_row(row, world_name) && row->base > 0 &&
           row->base == spans_last_start(change_head(row));
}

int64_t checkpoint_clock(const struct change *row)
{
    struct codec codec = codec_reader(NULL, NULL, change_tail(row));
    return row_clock_in_header(codec_bytes(&codec, (struct text){0}));
}

bool checkpoint_load(struct checkpoint *checkpoint, const struct change *row,
                     struct text world_name, struct fault *fault)
{
    bool is_save = row->key_size > 0;
    buffer_add(&checkpoint->spans, change_head(row));
    checkpoint->generation = row->generation;
    checkpoint->first_batch = row->batch;
    checkpoint->mind_sum = row->mind_sum;
    bool sound = checkpoint_is_intact(row, world_name);
    struct codec codec = codec_reader(NULL, NULL, change_tail(row));
    for (size_t i = 0; sound && i < COUNT_OF(parts) - is_save; i++)
        sound = parts[i].load(checkpoint->world, codec_bytes(&codec, (struct text){0}));
    if (!is_save)
        checkpoint->number = codec_uint(&codec, 0, UINT64_MAX);
    return (sound && codec_finish(&codec)) ||
           world_damaged(world_name,
                         is_save ? "a save fails its checks" : "the checkpoint fails its checks",
                         fault);
}

void checkpoint_close(struct checkpoint *checkpoint)
{
    world_free(checkpoint->world);
    buffer_close(&checkpoint->spans);
    checkpoint->world = NULL;
}
