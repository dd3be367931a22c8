// For the server: the worlds of a data folder, the writes that change them, and their way to disk.
#pragma once

#include "store/disk/folder.h"
#include "store/disk/mending.h"
#include "store/disk/restore.h"
#include "store/disk/store.h"
#include "store/disk/world_ops.h"
#include "store/engine/digest.h"
#include "store/engine/erasing.h"
#include "store/engine/full_pass.h"
#include "store/engine/mind_copy.h"
#include "store/engine/probe.h"
#include "store/engine/rows.h"
#include "store/engine/warmup.h"
#include "store/engine/write.h"
#include "store/mind/erasure/identifiers.h"
#include "store/mind/mind.h"
#include "store/names/spelling.h"
