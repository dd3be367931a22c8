#include "store/base/exponential.h"
#include "tests/expect/expect.h"

#include <math.h>

Test(exponential, it_agrees_with_the_c_library)
{
    for (int step = -2000; step <= 2000; step++) {
        double x = step * 0.0371;
        expect_near(portable_exp(x) / exp(x), 1, 1e-15);
        expect_near(portable_tanh(x), tanh(x), 1e-15);
        expect_near(portable_pow(3, x / 50) / pow(3, x / 50), 1, 1e-14);
        expect_near(portable_pow(fabs(x), 0.7), pow(fabs(x), 0.7), 1e-13);
    }
}

Test(exponential, the_edges_are_exact)
{
    cr_assert(portable_exp(0) == 1 && portable_exp(-1e300) == 0 && isinf(portable_exp(1e300)));
    cr_assert(portable_pow(0, 2) == 0 && portable_pow(1, 7.5) == 1 && portable_pow(3, 0) == 1);
    cr_assert(portable_tanh(0) == 0 && portable_tanh(1e9) == 1 && portable_tanh(-1e9) == -1);
}
