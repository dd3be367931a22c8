-- The game's messages, in order, each kept until it is answered and on the daemon's disk.

local OVERHEAD_BYTES = 200
local BATCH_BYTES = 256 * 1024

local Outbox = {}
Outbox.__index = Outbox

function Outbox.new(max_bytes)
    return setmetatable({ first = 1, last = 0, bytes = 0, max_bytes = max_bytes }, Outbox)
end

function Outbox:count()
    return self.last - self.first + 1
end

-- An entry is {method, fields, seq?, callback?, opens_timeline?}. Setting its `through` lets it go.
function Outbox:add(entry)
    entry.cost = #entry.fields + OVERHEAD_BYTES
    if self.bytes + entry.cost > self.max_bytes then
        return false
    end
    self.bytes = self.bytes + entry.cost
    self.last = self.last + 1
    self[self.last] = entry
    return true
end

-- The leading entries, up to `most` of them. One that opens a timeline has a batch to itself.
function Outbox:batch(most)
    local batch, bytes = {}, 0
    for index = self.first, self.last do
        local entry = self[index]
        bytes = bytes + entry.cost
        local full = #batch == most or bytes > BATCH_BYTES
        if batch[1] and (full or entry.opens_timeline or batch[1].opens_timeline) then
            break
        end
        if not entry.through then
            batch[#batch + 1] = entry
        end
    end
    return batch
end

function Outbox:trim()
    while self[self.first] and self[self.first].through do
        self.bytes = self.bytes - self[self.first].cost
        self[self.first] = nil
        self.first = self.first + 1
    end
end

return Outbox
