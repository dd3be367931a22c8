// The daemon's figures in Prometheus's text format.
#pragma once

#include "server/service/service.h"

#define PROMETHEUS_TYPE "text/plain; version=0.0.4; charset=utf-8"

void prometheus_print(struct buffer *out, const struct service *service);
