// For the server: reading minds and the truth as data. An entity must be visited first.
#pragma once

#include "store/codec/codec.h"
#include "store/engine/roster.h"
#include "store/engine/trace.h"
#include "store/mind/belief/beliefs.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/belief/opinion.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/episodic/recall.h"
#include "store/mind/sightings/search.h"
#include "store/mind/timing/blends.h"
#include "store/mind/timing/chronobag.h"
#include "store/mind/timing/concepts.h"
#include "store/mind/timing/timing.h"
#include "store/mind/timing/usual.h"
#include "store/world/truth.h"
