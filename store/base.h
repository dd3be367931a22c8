// For the server: buffers, faults and counted allocation.
#pragma once

#include "store/base/buffer.h"
#include "store/base/fault.h"
#include "store/base/heap.h"
#include "store/base/number.h"
#include "store/base/shortlist.h"
