-- The game's messages, in order, each kept until it is answered and on the daemon's disk.

local OVERHEAD_BYTES = 200
local BATCH_BYTES = 256 * 1024
-- Or a full queue would keep out the very calls that empty it.
local OVERTAKING_BYTES = 256 * 1024

local Outbox = {}
Outbox.__index = Outbox

function Outbox.new(max_bytes)
    return setmetatable({ first = 1, last = 0, size = 0, bytes = 0, max_bytes = max_bytes }, Outbox)
end

function Outbox:count()
    return self.size
end

-- An entry is {method, fields, role, seq?, callback?, opens_timeline?, save_name?}.
function Outbox:add(entry, overtakes)
    entry.cost = #entry.fields + OVERHEAD_BYTES
    if self.bytes + entry.cost > self.max_bytes + (overtakes and OVERTAKING_BYTES or 0) then
        return false
    end
    self.bytes = self.bytes + entry.cost
    self.last, self.size = self.last + 1, self.size + 1
    self[self.last], entry.index = entry, self.last
    return true
end

-- The leading entries, up to `most` of them. One that opens a timeline has a batch to itself.
function Outbox:batch(most)
    local batch, bytes = {}, 0
    for index = self.first, self.last do
        local entry = self[index]
        if entry then
            bytes = bytes + entry.cost
            local full = #batch == most or bytes > BATCH_BYTES
            if batch[1] and (full or entry.opens_timeline or batch[1].opens_timeline) then
                break
            end
            batch[#batch + 1] = entry
        end
    end
    return batch
end

-- It leaves a gap, unless it was the first.
function Outbox:remove(entry)
    entry.through = true
    self.bytes, self.size, self[entry.index] = self.bytes - entry.cost, self.size - 1, nil
    while self.first <= self.last and not self[self.first] do
        self.first = self.first + 1
    end
end

return Outbox
