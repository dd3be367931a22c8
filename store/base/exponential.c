#include "store/base/exponential.h"

#include <math.h>

// The logarithm of 2 in two parts, of which the first can be multiplied without rounding.
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33

// Beyond this, e^x is 0 or infinite as a double.
#define GREATEST_POWER 750

// Enough of each series for every bit of a double.
#define EXP_TERMS 13
#define LOG_TERMS 11

double portable_exp(double x)
{
    static const double reciprocals[EXP_TERMS + 1] = {
        0,       1,       1.0 / 2, 1.0 / 3,  1.0 / 4,  1.0 / 5,  1.0 / 6,
        1.0 / 7, 1.0 / 8, 1.0 / 9, 1.0 / 10, 1.0 / 11, 1.0 / 12, 1.0 / 13};
    x = fmax(fmin(x, GREATEST_POWER), -GREATEST_POWER);
    double doublings = floor(x * M_LOG2E + 0.5);
    double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
    double sum = 1;
    for (int term = EXP_TERMS; term > 0; term--)
        sum = 1 + sum * (rest * reciprocals[term]);
    return ldexp(sum, (int)doublings);
}

// By the series of 2 atanh((x - 1) / (x + 1)), with x brought close to 1.
double portable_log(double x)
{
    int doublings;
    x = frexp(x, &doublings);
    if (x < M_SQRT1_2) {
        x *= 2;
        doublings--;
    }
    double ratio = (x - 1) / (x + 1);
    double sum = 0;
    for (int term = LOG_TERMS; term-- > 0;)
        sum = 1.0 / (2 * term + 1) + sum * (ratio * ratio);
    return doublings * LN2_HIGH + (2 * ratio * sum + doublings * LN2_LOW);
}

double portable_pow(double base, double exponent)
{
    if (exponent == 0)
        return 1;
    if (base == 0)
        return exponent > 0 ? 0 : HUGE_VAL;
    return portable_exp(exponent * portable_log(base));
}

double portable_tanh(double x)
{
    double shrunk = portable_exp(-2 * fabs(x));
    return copysign((1 - shrunk) / (1 + shrunk), x);
}
