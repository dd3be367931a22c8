// What beliefs cost: a week of Talk of the Town's observations and conversations.
#pragma once

// `xadd_ns` is what Redis spent on one XADD in this run.
void measure_town(int runs, double xadd_ns);
