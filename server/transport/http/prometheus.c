#include "server/transport/http/prometheus.h"

#include "server/service/figures.h"

#include <inttypes.h>

static void describe(struct buffer *out, const char *name, const char *type, const char *meaning)
{
    buffer_print(out, "# HELP hearsay_%s %s\n# TYPE hearsay_%s %s\n", name, meaning, name, type);
}

static void print_figure(struct buffer *out, const char *name, const char *type,
                         const char *meaning, double value)
{
    describe(out, name, type, meaning);
    buffer_print(out, "hearsay_%s %.15g\n", name, value);
}

// `method` may be NULL.
static void print_histogram(struct buffer *out, const char *name, const char *method,
                            const struct histogram *histogram)
{
    char first_label[64] = "";
    char only_label[64] = "";
    if (method) {
        snprintf(first_label, sizeof first_label, "method=\"%s\",", method);
        snprintf(only_label, sizeof only_label, "{method=\"%s\"}", method);
    }
    uint64_t within = 0;
    for (size_t i = 0; i <= HISTOGRAM_BOUNDS; i++) {
        char bound[16] = "+Inf";
        if (i < HISTOGRAM_BOUNDS)
            snprintf(bound, sizeof bound, "%g", seconds_of(histogram_bounds_ns[i]));
        within += histogram->buckets[i];
        buffer_print(out, "hearsay_%s_bucket{%sle=\"%s\"} %" PRIu64 "\n", name, first_label, bound,
                     within);
    }
    buffer_print(out, "hearsay_%s_sum%s %.9f\nhearsay_%s_count%s %" PRIu64 "\n", name, only_label,
                 seconds_of(histogram->sum_ns), name, only_label, histogram->count);
}

static void print_counts(struct buffer *out, const struct metrics *metrics)
{
    describe(out, "calls_total", "counter", "Calls that were served or refused, by method.");
    for (size_t i = 0; i < METHOD_COUNT; i++)
        buffer_print(out, "hearsay_calls_total{method=\"%s\"} %" PRIu64 "\n", methods[i].name,
                     metrics->calls[i]);
    describe(out, "errors_total", "counter", "Refusals, by code.");
    for (enum rpc_code code = RPC_OK + 1; code < RPC_CODE_COUNT; code++)
        buffer_print(out, "hearsay_errors_total{code=\"%s\"} %" PRIu64 "\n", rpc_code_name(code),
                     metrics->errors[code]);
}

static void print_times(struct buffer *out, const struct metrics *metrics)
{
    describe(out, "query_duration_seconds", "histogram",
             "Time to answer a call that is not a write, with any wait for a sweep or the disk.");
    for (size_t i = 0; i < METHOD_COUNT; i++) {
        if (metrics->queries[i].count > 0)
            print_histogram(out, "query_duration_seconds", methods[i].name, &metrics->queries[i]);
    }
    describe(out, "loop_turn_duration_seconds", "histogram", "Time that a turn of the loop took.");
    print_histogram(out, "loop_turn_duration_seconds", NULL, &metrics->turns);
    describe(out, "commit_duration_seconds", "histogram", "Time that a commit to the disk took.");
    print_histogram(out, "commit_duration_seconds", NULL, &metrics->commits);
    describe(out, "mind_fetch_seconds", "histogram", "Time that a read of cold minds took.");
    print_histogram(out, "mind_fetch_seconds", NULL, &metrics->fetches);
}

void prometheus_print(struct buffer *out, const struct service *service)
{
    describe(out, "build_info", "gauge", "Always 1. The label gives the version.");
    buffer_print(out, "hearsay_build_info{version=\"" HEARSAY_VERSION "\"} 1\n");
    describe(out, "state", "gauge", "1 for the state that the daemon is in.");
    for (enum service_state state = SERVICE_READY; state <= SERVICE_STOPPING; state++)
        buffer_print(out, "hearsay_state{state=\"%s\"} %d\n", service_state_name(state),
                     state == service_state_of(service));
    describe(out, "writes_refused", "gauge", "1 for the cause, while writes are being refused.");
    for (enum refusal_cause cause = REFUSAL_NONE + 1; cause < REFUSAL_CAUSE_COUNT; cause++)
        buffer_print(out, "hearsay_writes_refused{cause=\"%s\"} %d\n", refusals_cause_name(cause),
                     cause == refusals_cause(service));
    struct figures figures = figures_of(service);
#define GAUGE(name) #name, "gauge"
#define COUNTER(name) #name "_total", "counter"
#define X(name, kind, meaning) print_figure(out, kind(name), meaning, figures.name);
    FIGURES(X)
#undef X
    print_counts(out, &service->metrics);
    print_times(out, &service->metrics);
}
