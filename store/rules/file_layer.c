#include "store/rules/file_layer.h"

#include "store/base/heap.h"
#include "store/rules/layer.h"

static void free_file(struct file_layer *file)
{
    json_decref(file->values);
    buffer_close(&file->shared.key);
    heap_free(NULL, file);
}

struct file_layer *file_layer_of(json_t *values)
{
    struct file_layer *file = heap_zeroed(NULL, sizeof *file);
    file->values = values;
    layer_spell(values, &file->shared.key);
    file->shared.bytes = layer_bytes(values) + file->shared.key.size;
    struct file_layer *shared = shared_add(&file->shared);
    if (shared != file)
        free_file(file);
    return shared;
}

struct file_layer *file_layer_take(struct text *text)
{
    // The key of nothing else that is shared starts so.
    struct file_layer *file = text->size > 0 && *text->data == '{' ? shared_find(*text) : NULL;
    size_t size = file ? file->shared.key.size : 0;
    *text = (struct text){text->data + size, text->size - size};
    return file;
}

void file_layer_release(struct file_layer *file)
{
    if (file && shared_release(&file->shared))
        free_file(file);
}
