// Powers that give the same bits on every machine. The C library's may differ in the last bit from
// one version to the next, and a roll of the dice or a learnt weight would then change the digest.
// These use only operations whose results IEEE 754 defines exactly.
#pragma once

double portable_exp(double x);

// `x` must be positive.
double portable_log(double x);

// `base` must not be negative.
double portable_pow(double base, double exponent);

double portable_tanh(double x);
