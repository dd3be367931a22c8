#include "store/base/vector.h"

#include <math.h>

struct text vector_quantise(const double *numbers, size_t count, int8_t *bytes)
{
    double greatest = 0;
    for (size_t i = 0; i < count; i++)
        greatest = fmax(greatest, fabs(numbers[i]));
    for (size_t i = 0; i < count; i++)
        bytes[i] = (int8_t)(greatest > 0 ? lround(numbers[i] / greatest * INT8_MAX) : 0);
    return (struct text){(const char *)bytes, count};
}

float vector_scale(struct text vector)
{
    const int8_t *bytes = (const int8_t *)vector.data;
    int32_t squares = 0;
    for (size_t i = 0; i < vector.size; i++)
        squares += bytes[i] * bytes[i];
    return squares > 0 ? (float)(1 / sqrt(squares)) : 0;
}

void vector_probe_init(struct vector_probe *probe, struct text vector)
{
    const int8_t *bytes = (const int8_t *)vector.data;
    probe->length = vector.size;
    probe->scale = vector_scale(vector);
    for (size_t i = 0; i < vector.size; i++)
        probe->numbers[i] = (int16_t)bytes[i];
}

// In integers, so that the compiler may add them in any order, and many at once.
float vector_cosine(const struct vector_probe *probe, const char *other, float scale)
{
    const int8_t *bytes = (const int8_t *)other;
    int32_t sum = 0;
    for (size_t i = 0; i < probe->length; i++)
        sum += probe->numbers[i] * (int16_t)bytes[i];
    return (float)sum * probe->scale * scale;
}
