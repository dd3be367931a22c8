// What a rules file says. It may be large, so all the rules that lie over it share it.
#pragma once

#include "store/rules/shared.h"

#include <jansson.h>

struct file_layer {
    struct shared shared; // its key is its JSON
    json_t *values;
};

// Takes the reference to the layer, and gives one to this or to its equal.
struct file_layer *file_layer_of(json_t *values);

// If the text starts with the JSON of one that is in use, takes that off and gives a reference.
struct file_layer *file_layer_take(struct text *text);

static inline struct file_layer *file_layer_retain(struct file_layer *file)
{
    file->shared.references++;
    return file;
}

void file_layer_release(struct file_layer *file);
